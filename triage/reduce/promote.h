// Turns a variable into SSA values, as a compiler will anyway.
#pragma once

#include "program/module.h"

// Whether it belongs to one invocation and one function, and is only loaded and stored whole.
bool variable_can_promote(const Module *module, const Inst *variable);
void variable_promote(Module *module, Inst *variable);
// Each that can be.
void variable_promote_all(Module *module);

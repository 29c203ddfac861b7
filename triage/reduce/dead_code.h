// Removes the code that no output depends on.
#pragma once

#include "program/module.h"

// The module has been through `repair`. With `constructs`, idle ifs, switches and loops are
// skipped, and it must go through that again.
void remove_dead_code(Module *module, bool constructs);

// Mends a module after its branches have been edited, so that a pass need not.
#pragma once

#include "program/module.h"

// Removes unreachable blocks, gives phis their blocks' predecessors, puts zero for values that no
// longer dominate their uses, and orders the blocks. The result may still be invalid.
bool repair(Module *module);

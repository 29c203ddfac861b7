// Arithmetic within a lane, which stands between subgroup ops as it does in real shaders.
#pragma once

#include "generator/values.h"

bool statement_alu(Generator *gen);
// Uses the value once, where a compiler may be tempted to compute it for only some lanes: as one
// arm of a select, or the second operand of && or ||.
Value use_conditionally(Generator *gen, Value value);

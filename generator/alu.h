// Arithmetic within a lane, which stands between subgroup ops as it does in real shaders.
#pragma once

#include "generator/values.h"

// The same choice gives the same operation, where the operands allow it.
uint32_t pick_operation(Generator *gen);
// Some exact operation on two values of one type. Neither is a special float.
Value combine(Generator *gen, uint32_t choice, Value a, Value b);
// Some exact operation on one value. Further operands, if it has any, meet the needs.
Value modify(Generator *gen, Value a, Needs needs);
// Uses the value once, where a compiler may be tempted to compute it for only some lanes: as one
// arm of a select, or the second operand of && or ||.
Value use_conditionally(Generator *gen, Value value);

bool statement_alu(Generator *gen);
// A few operations of two kinds, on two values and on constants: what algebraic rules match.
bool statement_expression(Generator *gen);

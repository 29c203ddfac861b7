// Integer arithmetic that is defined for every value of its operands.
#pragma once

#include "generator/values.h"

// u32; with the trait for it, often another of the program's integer types that is in `allowed`.
Scalar pick_integer_scalar(Generator *gen, ScalarSet allowed);
// The same for a lane's index. SPV 3.3.24: it may have any unsigned type.
Scalar pick_index_scalar(Generator *gen);
// See combine() and modify() in alu.c.
Value integer_combine(Generator *gen, uint32_t choice, Value a, Value b);
Value integer_modify(Generator *gen, Value a, Needs needs);

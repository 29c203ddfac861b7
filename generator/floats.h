// Floats whose results are the same bits however a device orders, fuses or rounds the arithmetic:
// whole numbers that stay within the significand (docs/oracle.md, Floats).
#pragma once

#include "generator/values.h"

// The largest magnitude that is exact in the type, and is no more than `most` unless that is 0.
uint32_t float_limit(Scalar scalar, uint32_t most);
// A small number from the integer's low bits.
Value float_from_integer(Generator *gen, Value value, Scalar scalar, uint32_t most);
// See combine() and modify() in alu.c.
Value float_combine(Generator *gen, uint32_t choice, Value a, Value b);
Value float_modify(Generator *gen, Value a);
// An operand that keeps the op exact at any subgroup size.
Value float_operand(Generator *gen, GroupOp op, ValueType type, Needs needs);
// Corrects the facts that an arithmetic subgroup op's result took from its operand.
void float_account(const Generator *gen, const OpRequest *request, Facts *facts);
// An integer that is exact if the float is, though a zero's sign or a NaN's payload be free.
Value float_to_integer(Generator *gen, Value value);

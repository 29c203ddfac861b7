// From any type to any other, without making a value undefined or inexact.
#pragma once

#include "generator/values.h"

// The result meets the needs if `value` does. It depends on the value, but need not equal it.
Value convert(Generator *gen, Value value, ValueType type, Needs needs);
// Between integer types: truncates, extends or reinterprets.
Value convert_integer(Generator *gen, Value value, Scalar scalar);
// Whether the float may be converted to an integer: out of range, that is undefined behaviour.
bool float_is_convertible(const Generator *gen, Value value);
// Some comparison of two integers or two floats.
Value pick_comparison(Generator *gen, Value a, Value b);
// Some components of two vectors of one scalar type.
Value pick_swizzle(Generator *gen, Value first, Value second, uint32_t components);

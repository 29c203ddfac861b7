// Shorthand for the formulas by which Vulkan defines float instructions. Building an instruction
// from its formula also gives it the precision that Vulkan says it inherits from that formula.
// Each macro needs `decoder` in scope.
#pragma once

#include "oracle/code/decoder.h"

#define PLUS(a, b) emit_float(decoder, FLOAT_ADD, a, b)
#define MINUS(a, b) emit_float(decoder, FLOAT_SUBTRACT, a, b)
#define TIMES(a, b) emit_float(decoder, FLOAT_MULTIPLY, a, b)
#define OVER(a, b) emit_float(decoder, FLOAT_DIVIDE, a, b)
#define NEGATED(a) emit_float(decoder, FLOAT_NEGATE, a, 0)
#define SMALLER(a, b) emit_float(decoder, FLOAT_MIN, a, b)
#define LARGER(a, b) emit_float(decoder, FLOAT_MAX, a, b)
#define LESS(a, b) emit_compare(decoder, ORDER_LESS, a, b)
#define APPLY(function, a) emit_function(decoder, GLSLstd450##function, a)
// A constant as wide as `like`.
#define NUMBER(like, value) slot_float_like(decoder, like, value)

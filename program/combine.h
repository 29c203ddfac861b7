// The step that a reduction or a scan repeats, as an instruction within one lane.
#pragma once

#include "program/ops.h"

// `op` has SHAPE_ARITHMETIC. FMin and FMax are GLSL.std.450's, whose result for a NaN is undefined.
Id build_combination(Builder *builder, GroupOp op, ValueType type, Id a, Id b);

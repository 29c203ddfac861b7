#include "program/combine.h"

static const struct {
    SpvOp op;
    enum GLSLstd450 extended;
} STEPS[GROUP_OP_COUNT] = {
    [GROUP_IADD] = {SpvOpIAdd, 0},
    [GROUP_IMUL] = {SpvOpIMul, 0},
    [GROUP_FADD] = {SpvOpFAdd, 0},
    [GROUP_FMUL] = {SpvOpFMul, 0},
    [GROUP_AND] = {SpvOpBitwiseAnd, 0},
    [GROUP_OR] = {SpvOpBitwiseOr, 0},
    [GROUP_XOR] = {SpvOpBitwiseXor, 0},
    [GROUP_LOGICAL_AND] = {SpvOpLogicalAnd, 0},
    [GROUP_LOGICAL_OR] = {SpvOpLogicalOr, 0},
    [GROUP_LOGICAL_XOR] = {SpvOpLogicalNotEqual, 0},
    [GROUP_SMIN] = {SpvOpExtInst, GLSLstd450SMin},
    [GROUP_SMAX] = {SpvOpExtInst, GLSLstd450SMax},
    [GROUP_UMIN] = {SpvOpExtInst, GLSLstd450UMin},
    [GROUP_UMAX] = {SpvOpExtInst, GLSLstd450UMax},
    [GROUP_FMIN] = {SpvOpExtInst, GLSLstd450FMin},
    [GROUP_FMAX] = {SpvOpExtInst, GLSLstd450FMax},
};

Id build_combination(Builder *builder, GroupOp op, ValueType type, Id a, Id b) {
    Id result = declare_type(builder->module, type);
    if (STEPS[op].op != SpvOpExtInst) {
        return BUILD(builder, STEPS[op].op, result, ID(a), ID(b));
    }
    Id set = declare_import(builder->module, "GLSL.std.450");
    return BUILD(builder, SpvOpExtInst, result, ID(set), LITERAL(STEPS[op].extended), ID(a), ID(b));
}

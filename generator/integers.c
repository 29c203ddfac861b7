#include "generator/integers.h"

enum {
    WORD_BITS = 32,
};

Scalar pick_integer_scalar(Generator *gen, ScalarSet allowed) {
    ScalarSet choices = (gen->plan.scalars & allowed) | SCALAR_BIT(SCALAR_U32);
    bool mixes = trait_chance(gen, TRAIT_MIXED_INTEGERS, 50);
    return mixes ? (Scalar)tape_member(gen->tape, choices) : SCALAR_U32;
}

Scalar pick_index_scalar(Generator *gen) {
    return pick_integer_scalar(gen, SCALAR_BIT(SCALAR_U8) | SCALAR_BIT(SCALAR_U16) |
                                        SCALAR_BIT(SCALAR_U64));
}

Value integer_combine(Generator *gen, uint32_t choice, Value a, Value b) {
    static const SpvOp BINARY[] = {SpvOpIAdd,       SpvOpIAdd,      SpvOpISub,      SpvOpIMul,
                                   SpvOpBitwiseXor, SpvOpBitwiseOr, SpvOpBitwiseAnd};
    static const enum GLSLstd450 EXTREMES[] = {GLSLstd450UMin, GLSLstd450UMax, GLSLstd450SMin,
                                               GLSLstd450SMax};
    uint32_t form = choice / COUNT_OF(EXTREMES) % (COUNT_OF(BINARY) + 1);
    return form < COUNT_OF(BINARY) ? gen_binary(gen, BINARY[form], a, b)
                                   : EXTENDED(gen, EXTREMES[choice % COUNT_OF(EXTREMES)], a, b);
}

// SPV 3.3.14: a shift by the width or more is undefined.
static Value shift(Generator *gen, Value a, Needs needs) {
    static const SpvOp SHIFTS[] = {SpvOpShiftLeftLogical, SpvOpShiftRightLogical,
                                   SpvOpShiftRightArithmetic};
    uint32_t width = scalar_bits(a.type.scalar);
    ValueType type = a.type;
    if (trait_chance(gen, TRAIT_MIXED_INTEGERS, 60)) {
        type.scalar = pick_integer_scalar(gen, SCALARS_INTEGER);
    }
    Value amount = constant(type, below(gen, width));
    if (chance(gen, 40)) {
        amount = gen_immediate(gen, SpvOpBitwiseAnd, pick(gen, type, needs), width - 1);
    }
    return gen_binary(gen, ONE_OF(gen, SHIFTS), a, amount);
}

// SPV 3.3.13: the divisor is neither 0 nor -1. Vulkan leaves a negative number's remainder open.
static Value divide(Generator *gen, Value a) {
    Value divisor = constant(a.type, 1 + below(gen, chance(gen, 25) ? INT8_MAX : 9));
    if (chance(gen, 30) && a.type.components == 1) {
        divisor = gen_immediate(gen, SpvOpBitwiseAnd, pick(gen, a.type, needs_safe(gen)), 15);
        divisor = gen_immediate(gen, SpvOpIAdd, divisor, 1);
    }
    bool remainder = chance(gen, 40);
    if (!scalar_is_signed(a.type.scalar) && !trait_chance(gen, TRAIT_MIXED_INTEGERS, 30)) {
        return gen_binary(gen, remainder ? SpvOpUMod : SpvOpUDiv, a, divisor);
    }
    if (!remainder) {
        return gen_binary(gen, SpvOpSDiv, a, divisor);
    }
    a = gen_immediate(gen, SpvOpBitwiseAnd, a, bits_mask(scalar_bits(a.type.scalar) - 1));
    return gen_binary(gen, chance(gen, 50) ? SpvOpSRem : SpvOpSMod, a, divisor);
}

// SPV 3.3.14: the field ends within the word.
static Value bit_field(Generator *gen, Value a, Needs needs) {
    bool computed = chance(gen, 40);
    Value offset = word(below(gen, computed ? WORD_BITS / 2 : WORD_BITS));
    Value count = word(below(gen, WORD_BITS - (uint32_t)offset.bits + 1));
    if (computed) {
        offset = chance(gen, 70) ? pick_masked(gen, WORD_BITS / 2 - 1, needs) : offset;
        count = pick_masked(gen, WORD_BITS / 2 - 1, needs);
    }
    if (chance(gen, 35)) {
        Value inserted = pick(gen, a.type, needs);
        return APPLY(gen, SpvOpBitFieldInsert, a.type, a, inserted, offset, count);
    }
    SpvOp op = chance(gen, 50) ? SpvOpBitFieldUExtract : SpvOpBitFieldSExtract;
    return APPLY(gen, op, a.type, a, offset, count);
}

// The carry or the high half, from an instruction that gives a pair.
static Value upper_part(Generator *gen, Value a, Needs needs) {
    static const SpvOp UNSIGNED[] = {SpvOpIAddCarry, SpvOpISubBorrow, SpvOpUMulExtended};
    SpvOp op = scalar_is_signed(a.type.scalar) ? SpvOpSMulExtended : ONE_OF(gen, UNSIGNED);
    Value b = pick(gen, a.type, needs);
    Operand half = ID(type_id(gen, a.type));
    Id type = declare_global(gen->builder.module, SpvOpTypeStruct, 0, OPERANDS(half, half));
    Id first = value_id(gen, a);
    Id second = value_id(gen, b);
    Id pair = AGGREGATE(gen, op, type, ID(first), ID(second));
    Facts facts = facts_merge(a.facts, b.facts);
    Value upper = gen_member(gen, pair, 1, a.type, facts);
    if (chance(gen, 50)) {
        return upper;
    }
    return gen_binary(gen, SpvOpBitwiseXor, upper, gen_member(gen, pair, 0, a.type, facts));
}

// The bounds are constants, since they must be in order.
static Value clamp(Generator *gen, Value a) {
    bool is_signed = chance(gen, 50);
    int32_t least = (int32_t)below(gen, 64) - (is_signed ? 48 : 0);
    int32_t most = least + (int32_t)below(gen, 64);
    return EXTENDED(gen, is_signed ? GLSLstd450SClamp : GLSLstd450UClamp, a,
                    integer_constant(a.type, least), integer_constant(a.type, most));
}

static Value bit_op(Generator *gen, Value a, Needs needs) {
    static const enum GLSLstd450 FINDS[] = {GLSLstd450FindILsb, GLSLstd450FindUMsb,
                                            GLSLstd450FindSMsb};
    // VUID-RuntimeSpirv-None-10824 and GLSL.std.450: the later forms take only 32 bits.
    switch (below(gen, scalar_bits(a.type.scalar) == WORD_BITS ? 8 : 3)) {
    case 0:
        return EXTENDED(gen, GLSLstd450SAbs, a);
    case 1:
        return EXTENDED(gen, GLSLstd450SSign, a);
    case 2:
        return clamp(gen, a);
    case 3:
    case 4:
        return EXTENDED(gen, ONE_OF(gen, FINDS), a);
    case 5:
        return upper_part(gen, a, needs);
    default:
        return bit_field(gen, a, needs);
    }
}

Value integer_modify(Generator *gen, Value a, Needs needs) {
    static const SpvOp UNARY[] = {SpvOpNot, SpvOpSNegate, SpvOpBitCount, SpvOpBitReverse};
    if (trait_chance(gen, TRAIT_BIT_OP, 60)) {
        return bit_op(gen, a, needs);
    }
    uint32_t form = below(gen, 3);
    if (form > 0) {
        return form == 1 ? shift(gen, a, needs) : divide(gen, a);
    }
    // VUID-RuntimeSpirv-None-10824: the last two take only 32 bits.
    SpvOp op = UNARY[below(gen, scalar_bits(a.type.scalar) == WORD_BITS ? 4 : 2)];
    return APPLY(gen, op, a.type, a);
}

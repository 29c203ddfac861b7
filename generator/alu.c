#include "generator/alu.h"

#include "generator/convert.h"
#include "generator/floats.h"

static Value pick_second(Generator *gen, ValueType type, Needs needs) {
    needs.varying = false;
    return pick(gen, type, needs);
}

// SPV 3.3.14: a shift by the width or more is undefined.
static Value shift(Generator *gen, Value a, Needs needs) {
    static const SpvOp SHIFTS[] = {SpvOpShiftLeftLogical, SpvOpShiftRightLogical,
                                   SpvOpShiftRightArithmetic};
    uint32_t width = scalar_bits(a.type.scalar);
    Value amount = constant(a.type, below(gen, width));
    if (chance(gen, 40)) {
        amount = gen_immediate(gen, SpvOpBitwiseAnd, pick_second(gen, a.type, needs), width - 1);
    }
    return gen_binary(gen, ONE_OF(gen, SHIFTS), a, amount);
}

// SPV 3.3.13: the divisor is neither 0 nor -1, and no signed remainder is taken.
static Value divide(Generator *gen, Value a) {
    Value divisor = constant(a.type, 1 + below(gen, 9));
    if (chance(gen, 30) && a.type.components == 1) {
        divisor = gen_immediate(gen, SpvOpBitwiseAnd, pick(gen, a.type, needs_safe(gen)), 15);
        divisor = gen_immediate(gen, SpvOpIAdd, divisor, 1);
    }
    SpvOp op = chance(gen, 50) ? SpvOpUDiv : SpvOpUMod;
    return gen_binary(gen, scalar_is_signed(a.type.scalar) ? SpvOpSDiv : op, a, divisor);
}

static Value integer_arithmetic(Generator *gen, ValueType type, Needs needs) {
    static const SpvOp BINARY[] = {SpvOpIAdd,       SpvOpIAdd,      SpvOpISub,      SpvOpIMul,
                                   SpvOpBitwiseXor, SpvOpBitwiseOr, SpvOpBitwiseAnd};
    static const SpvOp UNARY[] = {SpvOpNot, SpvOpSNegate, SpvOpBitCount, SpvOpBitReverse};
    static const enum GLSLstd450 EXTREMES[] = {GLSLstd450UMin, GLSLstd450UMax, GLSLstd450SMin,
                                               GLSLstd450SMax};
    uint32_t form = below(gen, 10);
    Value a = pick(gen, type, needs);
    if (form == 9) {
        return shift(gen, a, needs);
    }
    if (form == 8) {
        return divide(gen, a);
    }
    if (form == 7) {
        // VUID-RuntimeSpirv-None-10824: the last two take only 32 bits.
        SpvOp op = UNARY[below(gen, scalar_bits(type.scalar) == 32 ? 4 : 2)];
        return APPLY(gen, op, type, a);
    }
    Value b = pick_second(gen, type, needs);
    return form == 6 ? gen_extended(gen, ONE_OF(gen, EXTREMES), a, b)
                     : gen_binary(gen, ONE_OF(gen, BINARY), a, b);
}

static Value logic(Generator *gen, ValueType type, Needs needs) {
    static const SpvOp BINARY[] = {SpvOpLogicalAnd, SpvOpLogicalOr, SpvOpLogicalEqual,
                                   SpvOpLogicalNotEqual};
    uint32_t form = below(gen, 6);
    Scalar compared = pick_type(gen).scalar;
    if (form < 2 && compared != SCALAR_BOOL) {
        Value a = pick(gen, retyped(type, compared), needs);
        return pick_comparison(gen, a, pick_second(gen, a.type, needs));
    }
    Value a = pick(gen, type, needs);
    if (form == 2) {
        return APPLY(gen, SpvOpLogicalNot, type, a);
    }
    Value b = pick_second(gen, type, needs);
    return gen_binary(gen, ONE_OF(gen, BINARY), a, b);
}

Value use_conditionally(Generator *gen, Value value) {
    Needs needs = {.exact = !gen->context.in_region};
    Value condition = pick_condition(gen, VARIES_BY_LANE);
    bool either_way = chance(gen, 50);
    if (types_equal(value.type, TYPE_BOOL)) {
        return gen_binary(gen, either_way ? SpvOpLogicalAnd : SpvOpLogicalOr, condition, value);
    }
    // A computed zero has either sign, which the bits of a special float would show.
    Value other =
        value.facts.special ? pick_constant(gen, value.type) : pick(gen, value.type, needs);
    return either_way ? gen_select(gen, condition, value, other)
                      : gen_select(gen, condition, other, value);
}

bool statement_alu(Generator *gen) {
    ValueType type = pick_type(gen);
    Needs needs = needs_data(gen);
    Value result;
    if (chance(gen, 15)) {
        result = use_conditionally(gen, pick(gen, type, needs));
    } else if (type.scalar == SCALAR_BOOL) {
        result = logic(gen, type, needs);
    } else if (scalar_is_float(type.scalar)) {
        result = float_arithmetic(gen, type, needs);
    } else {
        result = integer_arithmetic(gen, type, needs);
    }
    produce(gen, result, NULL);
    return true;
}

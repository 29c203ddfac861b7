#include "generator/floats.h"

#include "generator/convert.h"
#include "generator/inputs.h"

#include <math.h>

enum {
    LARGEST_FACTOR = 3,
};

typedef struct {
    uint32_t limit;   // Vulkan promises a double no more precision than a float
    uint32_t factors; // LARGEST_FACTOR to this power is within the limit
    Scalar bits;
    Feature preserve;
} FloatInfo;

static const FloatInfo FLOATS[SCALAR_COUNT] = {
    [SCALAR_F16] = {1 << 11, 6, SCALAR_U16, FEATURE_PRESERVE_FLOAT16},
    [SCALAR_F32] = {1 << 24, 15, SCALAR_U32, FEATURE_PRESERVE_FLOAT32},
    [SCALAR_F64] = {1 << 24, 15, SCALAR_U64, FEATURE_PRESERVE_FLOAT64},
};

uint32_t float_limit(Scalar scalar, uint32_t most) {
    return most ? MIN(most, FLOATS[scalar].limit) : FLOATS[scalar].limit;
}

// At any subgroup size, since a program also runs on other routes.
static uint32_t most_lanes(const Generator *gen) {
    return is_fragment(gen) ? MAX_SUBGROUP_SIZE : MIN(gen->plan.invocations, MAX_SUBGROUP_SIZE);
}

Value float_from_integer(Generator *gen, Value value, Scalar scalar, uint32_t most) {
    uint32_t mask = 127U >> below(gen, 6);
    while (mask > float_limit(scalar, most)) {
        mask /= 2;
    }
    value = gen_immediate(gen, SpvOpBitwiseAnd, value, mask);
    SpvOp op = SpvOpConvertUToF;
    if (chance(gen, 60)) {
        value = gen_immediate(gen, SpvOpISub, value, mask / 2);
        op = SpvOpConvertSToF;
    }
    value = APPLY(gen, op, retyped(value.type, scalar), value);
    value.facts.magnitude = mask;
    return value;
}

Value float_combine(Generator *gen, uint32_t choice, Value a, Value b) {
    static const SpvOp OPS[] = {SpvOpFAdd, SpvOpFSub, SpvOpFMul};
    uint32_t form = choice / 2 % (COUNT_OF(OPS) + 1);
    uint64_t magnitude = a.facts.magnitude;
    magnitude = form == 2 ? magnitude * b.facts.magnitude : magnitude + b.facts.magnitude;
    if (form == COUNT_OF(OPS) || magnitude > FLOATS[a.type.scalar].limit) {
        return EXTENDED(gen, choice % 2 ? GLSLstd450FMin : GLSLstd450FMax, a, b);
    }
    Value result = gen_binary(gen, OPS[form], a, b);
    result.facts.magnitude = (uint32_t)magnitude;
    return result;
}

Value float_modify(Generator *gen, Value a) {
    static const enum GLSLstd450 FUNCTIONS[] = {GLSLstd450FAbs, GLSLstd450FSign, GLSLstd450Floor,
                                                GLSLstd450Trunc};
    if (!trait_chance(gen, TRAIT_BIT_OP, 70)) {
        return APPLY(gen, SpvOpFNegate, a.type, a);
    }
    return EXTENDED(gen, ONE_OF(gen, FUNCTIONS), a);
}

// 1 or -1, but for a run of lanes short enough that their product fits.
static Value pick_factor(Generator *gen, ValueType type, Needs needs) {
    static const int32_t FACTORS[] = {2, -2, LARGEST_FACTOR, -LARGEST_FACTOR};
    uint32_t factors = FLOATS[type.scalar].factors;
    Value negative = pick(gen, retyped(type, SCALAR_BOOL), needs);
    Value factor = float_constant(type, ONE_OF(gen, FACTORS));
    if (most_lanes(gen) > factors) {
        uint32_t start = below(gen, MAX(gen->plan.subgroup.size, factors) - factors + 1);
        Value place = gen_immediate(gen, SpvOpISub, frame_value(gen, FRAME_LANE), start);
        Value in_run = gen_compare(gen, SpvOpULessThan, place, word(factors));
        factor = gen_select(gen, in_run, factor, float_constant(type, 1));
    }
    return gen_select(gen, negative, float_constant(type, -1), factor);
}

// The ordinary lanes are converted afresh: a zero that a sum gave would have either sign.
static Value pick_special(Generator *gen, ValueType type, Needs needs) {
    static const double SPECIALS[] = {INFINITY, -INFINITY, -0.0, NAN, NAN};
    Value integer = pick(gen, retyped(type, SCALAR_U32), needs);
    Value value = float_from_integer(gen, integer, type.scalar, 0);
    for (uint32_t left = 1 + below(gen, 2); left > 0; left--) {
        uint64_t bits = float_to_bits(ONE_OF(gen, SPECIALS), scalar_bits(type.scalar));
        value = gen_select(gen, pick(gen, TYPE_BOOL, needs), constant(type, bits), value);
    }
    value.facts.special = true;
    gen->preserved_floats |= SCALAR_BIT(type.scalar);
    return value;
}

Value float_operand(Generator *gen, GroupOp op, ValueType type, Needs needs) {
    const FloatInfo *info = &FLOATS[type.scalar];
    if (op == GROUP_FMUL) {
        return pick_factor(gen, type, needs);
    }
    if (op == GROUP_FADD) {
        needs.magnitude = info->limit / most_lanes(gen);
    } else if (trait_chance(gen, TRAIT_FLOAT_SPECIAL, 40) && op != GROUP_PARTITION &&
               target_has(gen->target, info->preserve) &&
               target_has_scalar(gen->target, info->bits)) {
        return pick_special(gen, type, needs);
    }
    return pick(gen, type, needs);
}

void float_account(const Generator *gen, const OpRequest *request, Facts *facts) {
    if (request->op == GROUP_FADD) {
        facts->magnitude *= most_lanes(gen);
    } else if (request->op == GROUP_FMUL) {
        facts->magnitude = FLOATS[request->operand.type.scalar].limit;
    } else {
        // SPV 3.3.24: a minimum of nothing but NaNs is undefined. That of no lanes is infinite.
        facts->poison |= facts->special || request->form == FORM_EXCLUSIVE ||
                         request->form == FORM_PARTITIONED_EXCLUSIVE;
    }
}

Value float_to_integer(Generator *gen, Value value) {
    if (float_is_convertible(gen, value) && chance(gen, 60)) {
        return APPLY(gen, SpvOpConvertFToS, retyped(value.type, SCALAR_I32), value);
    }
    if (value.type.scalar != SCALAR_F32 && !value.facts.special) {
        value = APPLY(gen, SpvOpFConvert, retyped(value.type, SCALAR_F32), value);
    }
    ValueType type = retyped(value.type, FLOATS[value.type.scalar].bits);
    Value bits = APPLY(gen, SpvOpBitcast, type, value);
    if (value.facts.special) {
        Value is_nan = APPLY(gen, SpvOpIsNan, retyped(type, SCALAR_BOOL), value);
        bits = gen_select(gen, is_nan, constant(type, 1), bits);
    }
    // Only a special value that was merely moved is sure of its zero's sign.
    if (!value.facts.special || value.facts.poison) {
        Value is_zero = gen_compare(gen, SpvOpFOrdEqual, value, float_constant(value.type, 0));
        bits = gen_select(gen, is_zero, constant(type, 0), bits);
    }
    return bits;
}

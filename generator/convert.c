#include "generator/convert.h"

#include "generator/floats.h"

Value convert_integer(Generator *gen, Value value, Scalar scalar) {
    if (value.type.scalar == scalar) {
        return value;
    }
    SpvOp op = SpvOpBitcast;
    if (scalar_bits(value.type.scalar) != scalar_bits(scalar)) {
        // SPV 3.3.11: OpUConvert gives only unsigned types.
        bool extends_sign = scalar_is_signed(scalar) || scalar_is_signed(value.type.scalar);
        op = extends_sign ? SpvOpSConvert : SpvOpUConvert;
    }
    return APPLY(gen, op, retyped(value.type, scalar), value);
}

bool float_is_convertible(const Generator *gen, Value value) {
    return !value.facts.open && !value.facts.poison && !value.facts.special &&
           !gen->context.in_region;
}

Value pick_comparison(Generator *gen, Value a, Value b) {
    static const SpvOp INTEGER[] = {
        SpvOpULessThan, SpvOpULessThanEqual, SpvOpUGreaterThan, SpvOpUGreaterThanEqual,
        SpvOpSLessThan, SpvOpSLessThanEqual, SpvOpSGreaterThan, SpvOpSGreaterThanEqual,
        SpvOpIEqual,    SpvOpINotEqual,
    };
    static const SpvOp FLOAT[] = {
        SpvOpFOrdLessThan,    SpvOpFOrdLessThanEqual,
        SpvOpFOrdGreaterThan, SpvOpFOrdGreaterThanEqual,
        SpvOpFOrdEqual,       SpvOpFOrdNotEqual,
        SpvOpFUnordEqual,     SpvOpFUnordNotEqual,
        SpvOpFUnordLessThan,  SpvOpFUnordGreaterThanEqual,
    };
    SpvOp op = scalar_is_float(a.type.scalar) ? ONE_OF(gen, FLOAT) : ONE_OF(gen, INTEGER);
    return gen_compare(gen, op, a, b);
}

// These tests come out both ways for small numbers, such as lane ids, and for random ones.
static Value integer_to_bool(Generator *gen, Value value, Needs needs) {
    uint32_t form = below(gen, 10);
    SpvOp equality = chance(gen, 50) ? SpvOpIEqual : SpvOpINotEqual;
    if (form == 9) {
        return pick_comparison(gen, value, pick(gen, value.type, needs));
    }
    if (form < 4) {
        Value bit = gen_immediate(gen, SpvOpBitwiseAnd, value, 1U << form % 3);
        return gen_compare(gen, equality, bit, constant(value.type, 0));
    }
    if (form < 7 && !scalar_is_signed(value.type.scalar)) {
        Value remainder = gen_immediate(gen, SpvOpUMod, value, 3);
        return gen_compare(gen, equality, remainder, constant(value.type, form % 3));
    }
    Value low = gen_immediate(gen, SpvOpBitwiseAnd, value, 7);
    SpvOp order = form % 2 ? SpvOpULessThan : SpvOpUGreaterThanEqual;
    return gen_compare(gen, order, low, constant(value.type, 2 + below(gen, 5)));
}

static Value from_bool(Generator *gen, Value value, ValueType type) {
    Value if_true = pick_constant(gen, type);
    Value if_false = pick_constant(gen, type);
    return gen_select(gen, value, if_true, if_false);
}

static Value from_integer(Generator *gen, Value value, Scalar scalar, Needs needs) {
    if (scalar == SCALAR_BOOL) {
        return integer_to_bool(gen, value, needs);
    }
    if (scalar_is_float(scalar)) {
        return float_from_integer(gen, value, scalar, needs.magnitude);
    }
    uint32_t old_width = scalar_bits(value.type.scalar);
    uint32_t width = scalar_bits(scalar);
    value = convert_integer(gen, value, scalar);
    if (width > old_width && chance(gen, 60)) {
        // Fills the new bits, where a lowering to halves would lose a carry or a whole half.
        return gen_immediate(gen, SpvOpIMul, value, 0x9E3779B97F4A7C15 >> (64 - width) | 1);
    }
    return value;
}

static Value convert_scalar(Generator *gen, Value value, Scalar scalar, Needs needs) {
    ValueType type = retyped(value.type, scalar);
    if (scalar_is_float(value.type.scalar)) {
        if (scalar_is_float(scalar) &&
            value.facts.magnitude <= float_limit(scalar, needs.magnitude)) {
            return value.type.scalar == scalar ? value : APPLY(gen, SpvOpFConvert, type, value);
        }
        if (scalar != SCALAR_BOOL && float_is_convertible(gen, value)) {
            value = APPLY(gen, SpvOpConvertFToS, retyped(type, SCALAR_I32), value);
        } else {
            value = pick_comparison(gen, value, pick_constant(gen, value.type));
        }
    }
    if (value.type.scalar == scalar) {
        return value;
    }
    return value.type.scalar == SCALAR_BOOL ? from_bool(gen, value, type)
                                            : from_integer(gen, value, scalar, needs);
}

Value pick_swizzle(Generator *gen, Value first, Value second, uint32_t components) {
    Operand operands[6] = {ID(value_id(gen, first))};
    operands[1] = ID(value_id(gen, second));
    for (uint32_t i = 0; i < components; i++) {
        operands[2 + i] = LITERAL(below(gen, first.type.components + second.type.components));
    }
    ValueType type = {first.type.scalar, components};
    Inst *inst =
        build(&gen->builder, SpvOpVectorShuffle, type_id(gen, type), operands, 2 + components);
    return emitted(gen, inst->id, type, facts_merge(first.facts, second.facts));
}

// The other components are chosen apart, so that some are uniform or constant and some not.
static Value widen(Generator *gen, Value first, uint32_t components, Needs needs) {
    Value parts[4] = {first};
    if (first.type.scalar != SCALAR_U32) {
        parts[0] = convert_scalar(gen, first, SCALAR_U32, needs);
    }
    needs.varying = false;
    for (uint32_t i = 1; i < components; i++) {
        parts[i] = pick(gen, TYPE_U32, needs);
    }
    return gen_instruction(gen, SpvOpCompositeConstruct, (ValueType){SCALAR_U32, components}, parts,
                           components);
}

Value convert(Generator *gen, Value value, ValueType type, Needs needs) {
    uint32_t components = value.type.components;
    if (components > 1 && type.components == 1) {
        // A ballot's later words are zero at most subgroup sizes.
        value = gen_extract(gen, value, chance(gen, 50) ? below(gen, components) : 0);
    } else if (components == 1 && type.components > 1) {
        value = widen(gen, value, type.components, needs);
    } else if (components != type.components) {
        value = pick_swizzle(gen, value, value, type.components);
    }
    return convert_scalar(gen, value, type.scalar, needs);
}

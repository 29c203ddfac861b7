#include "generator/alu.h"

#include "generator/conditions.h"
#include "generator/convert.h"
#include "generator/floats.h"
#include "generator/integers.h"

uint32_t pick_operation(Generator *gen) {
    return below(gen, 1 << 16);
}

Value combine(Generator *gen, uint32_t choice, Value a, Value b) {
    static const SpvOp LOGIC[] = {SpvOpLogicalAnd, SpvOpLogicalOr, SpvOpLogicalEqual,
                                  SpvOpLogicalNotEqual};
    if (a.type.scalar == SCALAR_BOOL) {
        return gen_binary(gen, LOGIC[choice % COUNT_OF(LOGIC)], a, b);
    }
    return scalar_is_float(a.type.scalar) ? float_combine(gen, choice, a, b)
                                          : integer_combine(gen, choice, a, b);
}

Value modify(Generator *gen, Value a, Needs needs) {
    if (a.type.scalar == SCALAR_BOOL) {
        return APPLY(gen, SpvOpLogicalNot, a.type, a);
    }
    needs.varying = false;
    return scalar_is_float(a.type.scalar) ? float_modify(gen, a) : integer_modify(gen, a, needs);
}

// SPIR-V lets the operands of most integer instructions differ in signedness.
static Value pick_second(Generator *gen, ValueType type, Needs needs) {
    if (trait_chance(gen, TRAIT_MIXED_INTEGERS, 40) && scalar_is_integer(type.scalar)) {
        type.scalar = scalar_is_signed(type.scalar) ? type.scalar - 1 : type.scalar + 1;
    }
    needs.varying = false;
    return pick(gen, type, needs);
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
    uint32_t form = below(gen, 100);
    Value a = pick(gen, type, needs);
    Value result;
    if (form < 15) {
        result = use_conditionally(gen, a);
    } else if (form < 50) {
        result = modify(gen, a, needs);
    } else {
        Value b = pick_second(gen, type, needs);
        bool compares = form < 58 && type.scalar != SCALAR_BOOL;
        result = compares ? pick_comparison(gen, a, b) : combine(gen, pick_operation(gen), a, b);
    }
    produce(gen, result, NULL);
    return true;
}

typedef struct {
    Value leaves[2];
    uint32_t operations[2];
} Expression;

static Value pick_leaf(Generator *gen, const Expression *expression) {
    return chance(gen, 50) ? pick_constant(gen, expression->leaves[0].type)
                           : ONE_OF(gen, expression->leaves);
}

static Value grow(Generator *gen, const Expression *expression, Value a, Value b) {
    uint32_t operation = ONE_OF(gen, expression->operations);
    return chance(gen, 35) ? combine(gen, operation, b, a) : combine(gen, operation, a, b);
}

bool statement_expression(Generator *gen) {
    if (!has_trait(gen, TRAIT_EXPRESSION)) {
        return false;
    }
    ValueType type = pick_type(gen);
    Needs needs = needs_data(gen);
    Expression expression;
    for (size_t i = 0; i < COUNT_OF(expression.leaves); i++) {
        expression.leaves[i] = chance(gen, 25) ? pick_constant(gen, type) : pick(gen, type, needs);
        expression.operations[i] = pick_operation(gen);
    }
    Value result = expression.leaves[0];
    for (uint32_t left = 2 + below(gen, 3); left > 0; left--) {
        uint32_t form = below(gen, 10);
        if (form >= 7) {
            result = modify(gen, result, needs);
            continue;
        }
        Value other = pick_leaf(gen, &expression);
        if (form >= 5) {
            other = grow(gen, &expression, other, pick_leaf(gen, &expression));
        }
        result = grow(gen, &expression, result, other);
    }
    if (chance(gen, 20) && type.scalar != SCALAR_BOOL) {
        result = pick_comparison(gen, result, pick_leaf(gen, &expression));
    }
    produce(gen, result, NULL);
    return true;
}

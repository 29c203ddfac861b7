#include "generator/counter.h"

#include "generator/convert.h"
#include "generator/integers.h"
#include "generator/lvalues.h"

// None tests for equality: a miscompiled counter that skips its end must still stop.
typedef struct {
    SpvOp stays;
    SpvOp leaves;
    int32_t direction;
    bool inclusive; // the end is a value that the counter stays for
} Ending;

static const Ending ENDINGS[] = {
    {SpvOpULessThan, SpvOpUGreaterThanEqual, 1, false},
    {SpvOpSGreaterThan, SpvOpSLessThanEqual, -1, false},
    {SpvOpSLessThan, SpvOpSGreaterThanEqual, 1, false},
    {SpvOpSLessThanEqual, SpvOpSGreaterThan, 1, true},
    {SpvOpSGreaterThanEqual, SpvOpSLessThan, -1, true},
};

static Value scaled(Generator *gen, Value trips, ValueType type, int32_t stride, int32_t offset) {
    if (!trips.id) {
        return integer_constant(type, (int32_t)trips.bits * stride + offset);
    }
    Value value = convert_integer(gen, trips, type.scalar);
    if (stride != 1) {
        value = gen_binary(gen, SpvOpIMul, value, integer_constant(type, stride));
    }
    return offset ? gen_binary(gen, SpvOpIAdd, value, integer_constant(type, offset)) : value;
}

Counter counter_begin(Generator *gen, Value trips, Uniformity exits, bool plain) {
    const Ending *ending = &ENDINGS[chance(gen, 15) && !plain];
    ValueType type = TYPE_U32;
    int32_t stride = 1;
    int32_t low = 0;
    if (trait_chance(gen, TRAIT_LOOP_FORM, 70) && !plain) {
        ending = &ONE_OF(gen, ENDINGS);
        type.scalar = chance(gen, 50) ? SCALAR_I32 : pick_integer_scalar(gen, SCALARS_INTEGER);
        stride = chance(gen, 50) ? 1 : 2 + (int32_t)below(gen, 2);
        low = (int32_t)below(gen, 6) - (ending->stays == SpvOpULessThan ? 0 : 3);
    }
    bool rises = ending->direction > 0;
    Value high = scaled(gen, trips, type, stride, low - (rises && ending->inclusive));
    Facts facts = {.uniformity = MAX(exits, UNIFORM_IN_TANGLE), .open = plain, .tainted = !plain};
    if (!rises) {
        facts.uniformity = MIN(facts.uniformity, trips.facts.uniformity);
    }
    LvalueKind kind = plain ? LVALUE_PHI : pick_lvalue_kind(gen);
    return (Counter){
        .lvalue = lvalue_declare(gen, kind, rises ? integer_constant(type, low) : high, facts),
        .step = ending->direction * stride,
        .end = rises ? high : integer_constant(type, low + ending->inclusive),
        .stays = ending->stays,
        .leaves = ending->leaves,
    };
}

Value counter_test(Generator *gen, const Counter *counter, bool to_leave) {
    Value value = lvalue_read(gen, counter->lvalue);
    return gen_compare(gen, to_leave ? counter->leaves : counter->stays, value, counter->end);
}

void counter_step(Generator *gen, const Counter *counter) {
    Value value = lvalue_read(gen, counter->lvalue);
    bool subtracts = counter->step < 0 && !trait_chance(gen, TRAIT_LOOP_FORM, 40);
    Value step = integer_constant(value.type, subtracts ? -counter->step : counter->step);
    lvalue_write(gen, counter->lvalue,
                 gen_binary(gen, subtracts ? SpvOpISub : SpvOpIAdd, value, step));
}

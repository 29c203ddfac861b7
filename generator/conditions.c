#include "generator/conditions.h"

#include "generator/convert.h"
#include "generator/flags.h"
#include "generator/inputs.h"
#include "generator/subgroup.h"

static Needs needs_of_condition(const Generator *gen, Uniformity uniformity) {
    Needs needs = needs_safe(gen);
    needs.uniformity = uniformity;
    return needs;
}

Value pick_id_test(Generator *gen) {
    bool in_subgroup = chance(gen, 80);
    Value id = frame_value(gen, in_subgroup ? FRAME_LANE : FRAME_LOCAL_INDEX);
    uint32_t count = in_subgroup ? gen->plan.subgroup.size : gen->plan.invocations;
    uint32_t form = below(gen, 10);
    Value bound = word(form < 2 ? 0 : 1 + below(gen, MAX(count, 3) - 2));
    if (form >= 8) {
        Needs needs = needs_of_condition(gen, UNIFORM_IN_TANGLE);
        needs.untainted = true;
        bound = pick_masked(gen, gen->plan.subgroup.size - 1, needs);
    }
    if (form < 2 || chance(gen, 15)) {
        return gen_compare(gen, chance(gen, 50) ? SpvOpIEqual : SpvOpINotEqual, id, bound);
    }
    return pick_comparison(gen, id, bound);
}

Value pick_condition(Generator *gen, Uniformity uniformity) {
    Needs needs = needs_of_condition(gen, uniformity);
    // A test of the counter sets some iterations apart, which a compiler may then peel off.
    Value counter = gen->context.counter;
    bool splits_first = uniformity == VARIES_BY_LANE && gen->context.spread != VARIES_BY_LANE;
    if (trait_chance(gen, TRAIT_ID_TEST, splits_first ? 8 : 25) && counter.id &&
        needs_met(needs, counter.facts)) {
        return pick_comparison(gen, counter, constant(counter.type, below(gen, 3)));
    }
    needs.varying = uniformity == VARIES_BY_LANE;
    if (trait_chance(gen, TRAIT_ID_TEST, 20) && needs.varying) {
        return pick_id_test(gen);
    }
    // An old condition has often been decided by an enclosing branch, and computed values are
    // often lopsided. Inputs split lanes best.
    if (needs.varying && chance(gen, 72)) {
        return convert(gen, fresh_input(gen, needs), TYPE_BOOL, needs);
    }
    return pick(gen, TYPE_BOOL, needs);
}

static Value tested_op(Generator *gen, GroupOp op, Value operand) {
    Value result = gen_op(gen, op, operand);
    if (!trait_chance(gen, TRAIT_SINGLE_USE, 30)) {
        produce(gen, result, NULL);
    }
    return result;
}

// Where a key equals a constant or an op's result, a compiler may put that in the key's place.
static Value test_key(Generator *gen) {
    Needs needs = needs_safe(gen);
    needs.varying = true;
    Value key = pick_masked(gen, chance(gen, 50) ? 3 : 1, needs);
    uint64_t ops = ops_taking(gen, chance(gen, 50) ? SHAPE_READ_FIRST : SHAPE_ARITHMETIC, TYPE_U32);
    Value other = word(below(gen, 2));
    if (chance(gen, 70) && ops && !ops_are_open(gen)) {
        other = tested_op(gen, (GroupOp)tape_member(gen->tape, ops), key);
    }
    remember(gen, key);
    return gen_compare(gen, chance(gen, 75) ? SpvOpIEqual : SpvOpINotEqual, key, other);
}

static Value pick_term(Generator *gen, Uniformity uniformity) {
    bool varies = uniformity == VARIES_BY_LANE;
    Value flag;
    if (maybe_read_flag(gen, needs_of_condition(gen, uniformity), &flag)) {
        return flag;
    }
    if (trait_chance(gen, TRAIT_RELATED_CONDITION, 15) && varies) {
        return test_key(gen);
    }
    GroupOp op = varies ? GROUP_ELECT : chance(gen, 50) ? GROUP_ANY : GROUP_ALL;
    if (!chance(gen, varies ? 10 : 40) || uniformity == UNIFORM_IN_WORKGROUP || ops_are_open(gen) ||
        !gen->plan.op_weights[op]) {
        return pick_condition(gen, uniformity);
    }
    Value operand = varies ? constant(TYPE_BOOL, 1) : pick_condition(gen, VARIES_BY_LANE);
    return tested_op(gen, op, operand);
}

Value pick_branch_condition(Generator *gen, Uniformity uniformity) {
    Value last = gen->context.condition;
    bool repeats = trait_chance(gen, TRAIT_RELATED_CONDITION, 20) && last.id &&
                   needs_met(needs_of_condition(gen, uniformity), last.facts);
    Value condition = repeats ? last : pick_term(gen, uniformity);
    if (trait_chance(gen, TRAIT_RELATED_CONDITION, repeats ? 35 : 10)) {
        condition = APPLY(gen, SpvOpLogicalNot, TYPE_BOOL, condition);
    }
    if (trait_chance(gen, TRAIT_RELATED_CONDITION, 25)) {
        remember(gen, condition);
        Value other = pick_term(gen, uniformity);
        condition =
            gen_binary(gen, chance(gen, 50) ? SpvOpLogicalAnd : SpvOpLogicalOr, condition, other);
    }
    gen->context.condition = condition;
    return condition;
}

Value pick_open_condition(Generator *gen) {
    static const GroupOp VOTES[] = {GROUP_ELECT, GROUP_ANY, GROUP_ALL, GROUP_BROADCAST_FIRST};
    GroupOp op = ONE_OF(gen, VOTES);
    Value condition = pick(gen, TYPE_BOOL, (Needs){.untainted = true, .varying = true});
    if (can_use(gen, op, SCALAR_BOOL)) {
        condition = gen_op(gen, op, op == GROUP_ELECT ? constant(TYPE_BOOL, 1) : condition);
    }
    condition.facts.uniformity = VARIES_BY_LANE;
    return condition;
}

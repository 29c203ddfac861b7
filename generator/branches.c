#include "generator/branches.h"

#include "generator/conditions.h"
#include "generator/lanes.h"
#include "generator/lvalues.h"
#include "generator/selection.h"
#include "generator/statements.h"

bool statement_if(Generator *gen) {
    if (!has_trait(gen, TRAIT_IF) || !can_nest(gen)) {
        return false;
    }
    bool region = chance(gen, 60) && can_open_region(gen) && gen->context.tangle == TANGLE_OPEN;
    Value condition =
        region ? pick_open_condition(gen) : pick_branch_condition(gen, pick_uniformity(gen));
    // A value that is defined only in the lanes that take the first arm.
    Value half_defined = {0};
    if (trait_chance(gen, TRAIT_UNDEFINED, 30) && !region && !gen->context.in_region) {
        Value value = pick(gen, pick_type(gen), needs_safe(gen));
        half_defined = gen_select(gen, condition, value, undefined_value(gen, value.type));
        half_defined.facts.poison = false;
    }
    bool has_else = chance(gen, 45);
    Value postponed = region ? (Value){0} : postpone_result(gen);
    Selection selection;
    Construct *construct = &selection.construct;
    selection_begin(gen, &selection, CONSTRUCT_SELECTION, condition.facts.uniformity, region);
    Join first = join_new(gen);
    Join second = has_else ? join_new(gen) : (Join){0};
    gen_selection_merge(gen, construct);
    branch_conditional(gen, condition, &first, has_else ? &second : &construct->merge);

    construct_enter(gen, construct, &first);
    if (half_defined.id) {
        remember(gen, half_defined);
    }
    resume_result(gen, postponed);
    fill_arm(gen, &selection, 5);
    bool jumped = end_arm(gen, &construct->merge, half_defined.id ? 0 : 12);
    if (has_else) {
        construct_enter(gen, construct, &second);
        fill_arm(gen, &selection, 4);
        end_arm(gen, &construct->merge, has_trait(gen, TRAIT_JUMP_FORM) && !jumped ? 25 : 0);
    }
    selection_end(gen, &selection);
    return true;
}

// In the arm of a second branch on the condition, the value is as good as any other.
static void use_where_defined(Generator *gen, Value partial, Value defined) {
    Selection selection;
    arm_begin(gen, &selection, defined);
    partial.facts.poison = false;
    produce(gen, partial, NULL);
    fill_arm(gen, &selection, 3);
    arm_end(gen, &selection);
}

// A value that only one arm sets, used afterwards in just the lanes that took that arm.
bool statement_partial_value(Generator *gen) {
    if (!has_trait(gen, TRAIT_UNDEFINED) || !has_trait(gen, TRAIT_IF) || !can_nest(gen) ||
        gen->context.keep_together || gen->context.in_region) {
        return false;
    }
    Value condition = pick_condition(gen, VARIES_BY_LANE);
    Value nothing = undefined_value(gen, pick_type(gen));
    uint32_t lvalue =
        lvalue_declare(gen, pick_lvalue_kind(gen), nothing, facts_forget(nothing.facts));
    Construct construct;
    construct_begin(gen, &construct, CONSTRUCT_SELECTION, condition.facts.uniformity);
    Join arm = join_new(gen);
    gen_selection_merge(gen, &construct);
    branch_conditional(gen, condition, &arm, &construct.merge);

    construct_enter(gen, &construct, &arm);
    statements(gen, below(gen, 3));
    Needs needs = needs_safe(gen);
    needs.uniformity = chance(gen, 40) ? UNIFORM_IN_TANGLE : VARIES_BY_LANE;
    Value value = pick(gen, nothing.type, needs);
    lvalue_write(gen, lvalue, value);
    join_branch(gen, &construct.merge);
    construct_end(gen, &construct);

    Value partial = lvalue_release(gen);
    partial.facts = facts_merge(partial.facts, value.facts);
    if (chance(gen, 50) && can_nest(gen)) {
        use_where_defined(gen, partial, condition);
    } else {
        read_defined_lanes(gen, partial, condition);
    }
    return true;
}

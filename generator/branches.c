#include "generator/branches.h"

#include "generator/lanes.h"
#include "generator/outputs.h"
#include "generator/slots.h"
#include "generator/statements.h"
#include "generator/subgroup.h"

enum {
    MAX_CASES = 4,
    MAX_SELECTOR_VALUES = 8,
};

// What the arms of one selection share.
typedef struct {
    Construct construct;
    uint32_t carry;
    // Replayed in each arm: the same op in all of them tempts a compiler to hoist or sink it.
    Record twin;
    bool twin_first;
    bool twin_last;
} Selection;

static Uniformity pick_uniformity(Generator *gen) {
    if (chance(gen, 85) && !gen->context.keep_together) {
        return VARIES_BY_LANE;
    }
    return chance(gen, 50) ? UNIFORM_IN_WORKGROUP : UNIFORM_IN_TANGLE;
}

static void selection_begin(Generator *gen, Selection *selection, ConstructKind kind,
                            Uniformity split, bool region) {
    selection->carry = carry_begin(gen, region);
    uint32_t twin = below(gen, 10);
    selection->twin_first = twin == 9;
    selection->twin_last = twin == 8;
    selection->twin = gen->tape->record;
    construct_begin(gen, &selection->construct, kind, split);
    if (region) {
        construct_open_region(&selection->construct);
    }
}

static void replay_op(Generator *gen, Record record) {
    Record own = gen->tape->record;
    gen->tape->record = record;
    statement_op(gen);
    gen->tape->record = own;
}

static void fill_arm(Generator *gen, const Selection *selection, uint32_t most) {
    if (selection->twin_first) {
        replay_op(gen, selection->twin);
    }
    statements(gen, 1 + below(gen, most));
    if (selection->twin_last) {
        replay_op(gen, selection->twin);
    }
    if (chance(gen, 85)) {
        slot_assign(gen, selection->carry);
    }
}

static void selection_end(Generator *gen, const Selection *selection) {
    construct_end(gen, &selection->construct);
    carry_end(gen, selection->carry);
}

// Lanes that take a jump here never come back to a loop that keeps its lanes together.
static void end_arm(Generator *gen, Join *next, uint32_t jump_percent) {
    bool jumps = chance(gen, jump_percent) && !gen->context.keep_together;
    Jump jump = jumps ? pick_jump(gen, UNIFORM_IN_WORKGROUP) : JUMP_NONE;
    if (jump == JUMP_NONE) {
        join_branch(gen, next);
    } else {
        gen_jump(gen, jump);
    }
}

bool statement_if(Generator *gen) {
    if (!has_trait(gen, TRAIT_IF) || !can_nest(gen)) {
        return false;
    }
    bool region = chance(gen, 60) && can_open_region(gen) && gen->context.tangle == TANGLE_OPEN;
    Value condition =
        region ? pick_open_condition(gen) : pick_branch_condition(gen, pick_uniformity(gen));
    // In the lanes that take the first arm, this is as good as any value.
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
    if (half_defined.id) {
        join_branch(gen, &construct->merge);
    } else {
        end_arm(gen, &construct->merge, 12);
    }
    if (has_else) {
        construct_enter(gen, construct, &second);
        fill_arm(gen, &selection, 4);
        join_branch(gen, &construct->merge);
    }
    selection_end(gen, &selection);
    return true;
}

// A value that only one arm sets, used afterwards in just the lanes that took that arm.
bool statement_partial_value(Generator *gen) {
    if (!has_trait(gen, TRAIT_UNDEFINED) || !has_trait(gen, TRAIT_IF) || !can_nest(gen) ||
        gen->context.keep_together || gen->context.in_region) {
        return false;
    }
    Value condition = pick_condition(gen, VARIES_BY_LANE);
    Value nothing = undefined_value(gen, pick_type(gen));
    uint32_t slot = slot_declare(gen, pick_slot_kind(gen), nothing, facts_forget(nothing.facts));
    Construct construct;
    construct_begin(gen, &construct, CONSTRUCT_SELECTION, condition.facts.uniformity);
    Join arm = join_new(gen);
    gen_selection_merge(gen, &construct);
    branch_conditional(gen, condition, &arm, &construct.merge);

    construct_enter(gen, &construct, &arm);
    statements(gen, below(gen, 3));
    Value value = pick(gen, nothing.type, needs_safe(gen));
    slot_write(gen, slot, value);
    join_branch(gen, &construct.merge);
    construct_end(gen, &construct);

    Value partial = slot_release(gen);
    partial.facts = facts_merge(partial.facts, value.facts);
    read_defined_lanes(gen, partial, condition);
    return true;
}

void gen_jump_if(Generator *gen, Value condition, Jump jump, uint32_t statement_count) {
    Value postponed = postpone_result(gen);
    flush(gen);
    Construct construct;
    construct_begin(gen, &construct, CONSTRUCT_SELECTION, condition.facts.uniformity);
    // Without maximal reconvergence, the arm may run as if after the loop, with other iterations'
    // lanes. Those that leave no longer concern the loop.
    if (gen->context.keep_together) {
        construct.inner.tangle = TANGLE_OPEN;
        construct.inner.keep_together = condition.facts.uniformity != VARIES_BY_LANE;
    }
    Join arm = join_new(gen);
    gen_selection_merge(gen, &construct);
    branch_conditional(gen, condition, &arm, &construct.merge);

    construct_enter(gen, &construct, &arm);
    resume_result(gen, postponed);
    // Whatever these did to the arm's uniformity, the jump after them would still have to be made.
    construct.sealed = true;
    statements(gen, statement_count);
    gen_jump(gen, jump);
    construct_end(gen, &construct);
}

bool statement_jump_if(Generator *gen) {
    Uniformity uniformity = chance(gen, 80) ? VARIES_BY_LANE : UNIFORM_IN_TANGLE;
    Jump jump = can_nest(gen) ? pick_jump(gen, uniformity) : JUMP_NONE;
    if (jump == JUMP_NONE && can_nest(gen) && chance(gen, 30)) {
        uniformity = UNIFORM_IN_WORKGROUP;
        jump = pick_jump(gen, uniformity);
    }
    if (jump == JUMP_NONE) {
        return false;
    }
    Value condition = pick_branch_condition(gen, uniformity);
    uint32_t most = gen->context.keep_together || gen->context.tangle == TANGLE_OPEN ? 1 : 3;
    gen_jump_if(gen, condition, jump, below(gen, most + 1));
    return true;
}

void gen_final_return(Generator *gen) {
    if (!trait_chance(gen, TRAIT_RETURN, 40) || !has_trait(gen, TRAIT_IF) || !can_nest(gen) ||
        !can_jump(gen, JUMP_RETURN, VARIES_BY_LANE)) {
        gen_jump(gen, JUMP_RETURN);
        return;
    }
    Value condition = pick_condition(gen, VARIES_BY_LANE);
    flush(gen);
    Construct construct;
    construct_begin(gen, &construct, CONSTRUCT_SELECTION, condition.facts.uniformity);
    Join arms[2];
    arms[0] = join_new(gen);
    arms[1] = join_new(gen);
    gen_selection_merge(gen, &construct);
    branch_conditional(gen, condition, &arms[0], &arms[1]);
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        construct_enter(gen, &construct, &arms[i]);
        statements(gen, 1 + below(gen, 2));
        gen_jump(gen, JUMP_RETURN);
    }
    block_begin(gen, construct.merge.block);
    gen_effect(gen, SpvOpUnreachable, NULL, 0);
}

typedef struct {
    uint32_t value_count; // the selector is below this
    uint32_t case_count;
    uint32_t default_case;               // case_count: the merge block
    uint32_t cases[MAX_SELECTOR_VALUES]; // by selector value
    uint32_t values_in[MAX_CASES + 1];   // how many selector values lead to each
    Join arms[MAX_CASES];
} Switch;

// Mostly one value a case, since how several values that share one are grouped is left open.
static void plan_cases(Generator *gen, Switch *table) {
    table->case_count = 2 + below(gen, MAX_CASES - 1);
    table->default_case = below(gen, table->case_count + 1);
    bool has_default = table->default_case < table->case_count;
    table->value_count = table->case_count + (chance(gen, 18) ? 1 + below(gen, 3) : !has_default);
    uint32_t turn = below(gen, table->case_count);
    for (uint32_t value = 0; value < table->value_count; value++) {
        uint32_t target = (value + turn) % table->case_count;
        if (value >= table->case_count) {
            target = chance(gen, 30) ? below(gen, table->case_count) : table->default_case;
        }
        table->cases[value] = target;
        table->values_in[target]++;
    }
}

// SPV 2.11.3: a case comes just before the one that it falls through to.
static void gen_switch(Generator *gen, Value selector, Switch *table, Join *merge) {
    Operand operands[2 + 2 * MAX_SELECTOR_VALUES] = {ID(selector.id)};
    size_t count = 2;
    for (uint32_t target = 0; target < table->case_count; target++) {
        table->arms[target] = join_new(gen);
        join_add(gen, &table->arms[target]);
        for (uint32_t value = 0; value < table->value_count; value++) {
            if (table->cases[value] == target && target != table->default_case) {
                operands[count++] = LITERAL(value);
                operands[count++] = ID(table->arms[target].block->label->id);
            }
        }
    }
    Join *fallback = merge;
    if (table->default_case < table->case_count) {
        fallback = &table->arms[table->default_case];
    } else {
        join_add(gen, merge);
    }
    operands[1] = ID(fallback->block->label->id);
    gen_effect(gen, SpvOpSwitch, operands, count);
}

bool statement_switch(Generator *gen) {
    if (!has_trait(gen, TRAIT_SWITCH) || !can_nest(gen)) {
        return false;
    }
    Switch table = {0};
    plan_cases(gen, &table);
    Needs needs = needs_safe(gen);
    needs.uniformity = pick_uniformity(gen);
    needs.varying = needs.uniformity == VARIES_BY_LANE;
    Value selector = gen_immediate(gen, SpvOpUMod, pick(gen, TYPE_U32, needs), table.value_count);
    Selection selection;
    Construct *construct = &selection.construct;
    selection_begin(gen, &selection, CONSTRUCT_SWITCH, selector.facts.uniformity, false);
    gen_selection_merge(gen, construct);
    gen_switch(gen, selector, &table, &construct->merge);

    for (uint32_t target = 0; target < table.case_count; target++) {
        const Join *arm = &table.arms[target];
        construct_enter(gen, construct, arm);
        bool fallen_into = arm->edge_count > 1;
        if (construct->split == VARIES_BY_LANE && (fallen_into || table.values_in[target] > 1)) {
            gen->context.tangle = TANGLE_OPEN;
        } else if (fallen_into) {
            gen->context.tangle = construct->split < rejoin_uniformity(gen)
                                      ? MIN(arm->tangle, TANGLE_EXACT)
                                      : MIN(arm->tangle, gen->context.tangle);
        }
        fill_arm(gen, &selection, gen->context.tangle == TANGLE_OPEN ? 1 : 3);
        bool last = target + 1 == table.case_count;
        bool falls = !last && trait_chance(gen, TRAIT_FALLTHROUGH, 25);
        end_arm(gen, falls ? &table.arms[target + 1] : &construct->merge, last ? 0 : 10);
    }
    selection_end(gen, &selection);
    return true;
}

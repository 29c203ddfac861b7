#include "generator/selection.h"

#include "generator/flags.h"
#include "generator/lvalues.h"
#include "generator/statements.h"
#include "generator/subgroup.h"

Uniformity pick_uniformity(Generator *gen) {
    if (chance(gen, has_trait(gen, TRAIT_UNIFORM_DATA) ? 75 : 88) && !gen->context.keep_together) {
        return VARIES_BY_LANE;
    }
    return chance(gen, 50) ? UNIFORM_IN_WORKGROUP : UNIFORM_IN_TANGLE;
}

void selection_begin(Generator *gen, Selection *selection, ConstructKind kind, Uniformity split,
                     bool region) {
    selection->carry = carry_begin(gen, region);
    uint32_t common_op = below(gen, 10);
    selection->common_op_first = common_op == 9;
    selection->common_op_last = common_op == 8;
    selection->choice_only =
        trait_chance(gen, TRAIT_EMPTY_ARM, 25) && selection->carry != NO_LVALUE;
    selection->common_op = gen->tape->record;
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

void fill_arm(Generator *gen, const Selection *selection, uint32_t most) {
    if (selection->common_op_first) {
        replay_op(gen, selection->common_op);
    }
    bool empty = trait_chance(gen, TRAIT_EMPTY_ARM, 10) || selection->choice_only;
    statements(gen, empty ? 0 : 1 + below(gen, most));
    if (selection->common_op_last) {
        replay_op(gen, selection->common_op);
    }
    if (chance(gen, 85)) {
        lvalue_assign(gen, selection->carry);
    }
    maybe_set_flag(gen);
}

void selection_end(Generator *gen, const Selection *selection) {
    construct_end(gen, &selection->construct);
    carry_end(gen, selection->carry);
}

// Lanes that take a jump here never come back to a loop that keeps its lanes together.
bool end_arm(Generator *gen, Join *next, uint32_t jump_percent) {
    bool jumps = chance(gen, jump_percent) && !gen->context.keep_together;
    Jump jump = jumps ? pick_jump(gen, UNIFORM_IN_WORKGROUP) : JUMP_NONE;
    if (jump == JUMP_NONE) {
        join_branch(gen, next);
    } else {
        gen_jump(gen, jump);
    }
    return jump != JUMP_NONE;
}

void arm_begin(Generator *gen, Selection *selection, Value condition) {
    Construct *construct = &selection->construct;
    selection_begin(gen, selection, CONSTRUCT_SELECTION, condition.facts.uniformity, false);
    Join arm = join_new(gen);
    gen_selection_merge(gen, construct);
    branch_conditional(gen, condition, &arm, &construct->merge);
    construct_enter(gen, construct, &arm);
}

void arm_end(Generator *gen, Selection *selection) {
    join_branch(gen, &selection->construct.merge);
    selection_end(gen, selection);
}

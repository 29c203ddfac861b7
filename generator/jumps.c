#include "generator/jumps.h"

#include "generator/conditions.h"
#include "generator/flags.h"
#include "generator/loops.h"
#include "generator/lvalues.h"
#include "generator/outputs.h"
#include "generator/selection.h"
#include "generator/statements.h"

// The negation lets the arm that jumps be the second one.
static Value pick_sense(Generator *gen, Value condition, bool *inverted) {
    *inverted = trait_chance(gen, TRAIT_JUMP_FORM, 35);
    return *inverted ? APPLY(gen, SpvOpLogicalNot, TYPE_BOOL, condition) : condition;
}

void gen_jump_if(Generator *gen, Value condition, Jump jump, uint32_t statement_count,
                 const Value *agreed) {
    bool inverted = false;
    condition = pick_sense(gen, condition, &inverted);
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
    branch_conditional(gen, condition, inverted ? &construct.merge : &arm,
                       inverted ? &arm : &construct.merge);

    construct_enter(gen, &construct, &arm);
    resume_result(gen, postponed);
    if (agreed && !ops_are_open(gen)) {
        Value uniform = *agreed;
        uniform.facts.uniformity = UNIFORM_IN_TANGLE;
        remember(gen, uniform);
    }
    // These statements may not jump: that could make the arm less uniform than its own jump needs.
    construct.sealed = true;
    statements(gen, statement_count);
    if (chance(gen, 35) && jump != JUMP_RETURN) {
        lvalue_assign(gen, gen->context.carry);
    }
    maybe_set_flag(gen);
    gen_jump(gen, jump);
    construct_end(gen, &construct);
}

// A jump with no block of its own. SPV 2.11.2: such a branch needs no merge instruction.
static void gen_bare_jump(Generator *gen, Value condition, Jump jump) {
    bool inverted = false;
    condition = pick_sense(gen, condition, &inverted);
    flush(gen);
    Construct construct;
    construct_begin(gen, &construct, CONSTRUCT_SELECTION, condition.facts.uniformity);
    gen->context = construct.inner;
    Join *target = jump_begin(gen, jump);
    if (chance(gen, 40)) {
        gen_selection_merge(gen, &construct);
    }
    branch_conditional(gen, condition, inverted ? &construct.merge : target,
                       inverted ? target : &construct.merge);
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
    if (trait_chance(gen, TRAIT_JUMP_FORM, 40) && jump != JUMP_RETURN) {
        gen_bare_jump(gen, condition, jump);
        return true;
    }
    uint32_t most = gen->context.keep_together || gen->context.tangle == TANGLE_OPEN ? 1 : 3;
    gen_jump_if(gen, condition, jump, below(gen, most + 1), NULL);
    return true;
}

// SPV 2.11.3: there, every block leads to the back edge, so none can be OpUnreachable.
static bool may_be_in_continue(const Generator *gen) {
    const Construct *at = gen->context.construct;
    while (at->kind != CONSTRUCT_FUNCTION && !(at->kind == CONSTRUCT_LOOP && at->sealed)) {
        at = at->outer.construct;
    }
    return at->kind == CONSTRUCT_LOOP;
}

bool gen_fork(Generator *gen, Jump first, Jump second) {
    Uniformity uniformity = pick_uniformity(gen);
    if (!has_trait(gen, TRAIT_IF) || !can_nest(gen) || gen->context.keep_together ||
        may_be_in_continue(gen) || !can_jump(gen, first, uniformity) ||
        !can_jump(gen, second, uniformity)) {
        return false;
    }
    Value condition = pick_branch_condition(gen, uniformity);
    flush(gen);
    Construct construct;
    construct_begin(gen, &construct, CONSTRUCT_SELECTION, condition.facts.uniformity);
    Join arms[2];
    arms[0] = join_new(gen);
    arms[1] = join_new(gen);
    gen_selection_merge(gen, &construct);
    branch_conditional(gen, condition, &arms[0], &arms[1]);
    construct.sealed = first != JUMP_RETURN;
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        construct_enter(gen, &construct, &arms[i]);
        statements(gen, 1 + below(gen, 2));
        gen_jump(gen, i == 0 ? first : second);
    }
    block_begin(gen, construct.merge.block);
    gen_effect(gen, SpvOpUnreachable, NULL, 0);
    return true;
}

static void fill_breakable_block(Generator *gen, Selection *block, const Join *body) {
    construct_enter(gen, &block->construct, body);
    fill_arm(gen, block, 2);
    statement_jump_if(gen);
    fill_arm(gen, block, 3);
}

static void gen_single_pass(Generator *gen, Selection *block) {
    Block *header = block_new(gen->builder.module);
    Block *continue_target = block_new(gen->builder.module);
    EFFECT(gen, SpvOpBranch, ID(header->label->id));
    block_begin(gen, header);
    Join body = join_new(gen);
    join_add(gen, &body);
    gen_loop_merge(gen, &block->construct, continue_target);
    EFFECT(gen, SpvOpBranch, ID(body.block->label->id));

    fill_breakable_block(gen, block, &body);
    if (!trait_chance(gen, TRAIT_JUMP_FORM, 40) || !gen_fork(gen, JUMP_BREAK, JUMP_BREAK)) {
        join_branch(gen, &block->construct.merge);
    }
    block_begin(gen, continue_target);
    EFFECT(gen, SpvOpBranch, ID(header->label->id));
}

static void gen_default_only(Generator *gen, Selection *block) {
    Id selector = value_id(gen, word(0));
    Join body = join_new(gen);
    join_add(gen, &body);
    gen_selection_merge(gen, &block->construct);
    EFFECT(gen, SpvOpSwitch, ID(selector), ID(body.block->label->id));

    fill_breakable_block(gen, block, &body);
    join_branch(gen, &block->construct.merge);
}

bool statement_breakable_block(Generator *gen) {
    bool as_switch = trait_chance(gen, TRAIT_SWITCH, 70);
    if (!has_trait(gen, TRAIT_BREAKABLE_BLOCK) || !has_trait(gen, TRAIT_BREAK) || !can_nest(gen) ||
        !(as_switch || (has_trait(gen, TRAIT_LOOP) && spend_iterations(gen, 1)))) {
        return false;
    }
    Selection block;
    selection_begin(gen, &block, as_switch ? CONSTRUCT_SWITCH : CONSTRUCT_LOOP,
                    UNIFORM_IN_WORKGROUP, false);
    if (as_switch) {
        gen_default_only(gen, &block);
    } else {
        gen_single_pass(gen, &block);
    }
    selection_end(gen, &block);
    return true;
}

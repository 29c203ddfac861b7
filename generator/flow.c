#include "generator/flow.h"

#include "generator/outputs.h"
#include "generator/statements.h"

enum {
    MAX_DEPTH = 5, // with main itself
    // A construct that starts later than this before the planned end would be all but empty.
    CONSTRUCT_INSTRUCTIONS = 25,
};

// Under maximal reconvergence every merge rejoins, so the result does not matter.
Uniformity rejoin_uniformity(const Generator *gen) {
    const Uniformity needed[] = {
        [MODE_CORE] = UNIFORM_IN_WORKGROUP,
        [MODE_SUBGROUP_UNIFORM] = UNIFORM_IN_TANGLE,
        [MODE_MAXIMAL] = VARIES_BY_LANE,
    };
    return needed[gen->plan.mode];
}

bool can_nest(const Generator *gen) {
    const Context *context = &gen->context;
    return !context->single_block && context->depth < MAX_DEPTH &&
           context->lvalue_count + 2 <= MAX_LVALUES &&
           instructions_left(gen) > CONSTRUCT_INSTRUCTIONS;
}

bool can_open_region(const Generator *gen) {
    return has_trait(gen, TRAIT_OPEN_BRANCH) && !gen->context.keep_together &&
           !gen->context.in_region;
}

void block_begin(Generator *gen, Block *block) {
    builder_enter(&gen->builder, block);
    gen->instructions++;
}

Join join_new(Generator *gen) {
    return (Join){
        .block = block_new(gen->builder.module),
        .first_entry = gen->frame->entries.count,
        .lvalue_count = gen->context.lvalue_count,
        .tangle = TANGLE_CONVERGED,
    };
}

// Entries are a stack, so those that dominate every edge are a prefix common to all of them.
static void keep_common_entries(Generator *gen, Join *join) {
    const LiveValue *entries = gen->frame->entries.items;
    size_t count = gen->frame->entries.count - join->first_entry;
    if (join->edge_count == 0) {
        join->common = POOL_NEW(&gen->pool, LiveValue, count);
        join->common_count = count;
        for (size_t i = 0; i < count; i++) {
            join->common[i] = entries[join->first_entry + i];
        }
        return;
    }
    size_t same = 0;
    while (same < MIN(count, join->common_count) &&
           join->common[same].value.id == entries[join->first_entry + same].value.id) {
        same++;
    }
    join->common_count = same;
}

void join_add(Generator *gen, Join *join) {
    keep_common_entries(gen, join);
    Edge *edge = POOL_NEW(&gen->pool, Edge, 1);
    *edge = (Edge){.from = gen->builder.block, .next = join->edges};
    for (uint32_t i = 0; i < join->lvalue_count; i++) {
        edge->lvalues[i] = gen->frame->lvalues[i].value.id;
    }
    join->edges = edge;
    join->edge_count++;
    join->tangle = MIN(join->tangle, gen->context.tangle);
}

void join_branch(Generator *gen, Join *join) {
    flush(gen);
    join_add(gen, join);
    EFFECT(gen, SpvOpBranch, ID(join->block->label->id));
}

static Id join_lvalue(Generator *gen, const Join *join, uint32_t index) {
    Id only = 0;
    bool same = true;
    for (const Edge *edge = join->edges; edge; edge = edge->next) {
        same &= !only || edge->lvalues[index] == only;
        only = edge->lvalues[index];
    }
    if (same) {
        return only;
    }
    Operand *operands = POOL_NEW(&gen->pool, Operand, 2 * (size_t)join->edge_count);
    size_t count = 0;
    for (const Edge *edge = join->edges; edge; edge = edge->next) {
        operands[count++] = ID(edge->lvalues[index]);
        operands[count++] = ID(edge->from->label->id);
    }
    gen->instructions++;
    Id type = type_id(gen, gen->frame->lvalues[index].value.type);
    return build(&gen->builder, SpvOpPhi, type, operands, count)->id;
}

void join_enter(Generator *gen, const Join *join) {
    Frame *frame = gen->frame;
    block_begin(gen, join->block);
    gen->context.lvalue_count = join->lvalue_count;
    for (uint32_t i = 0; i < join->lvalue_count; i++) {
        frame->lvalues[i].value.id = join_lvalue(gen, join, i);
    }
    frame->entries.count = join->first_entry;
    for (size_t i = 0; i < join->common_count; i++) {
        // Lanes may bring it from different iterations.
        Value value = join->common[i].value;
        value.facts.uniformity = value.facts.fixed ? value.facts.uniformity : VARIES_BY_LANE;
        VEC_PUSH(&frame->entries, (LiveValue){.value = value, .origin = join->common[i].origin});
    }
}

void branch_conditional(Generator *gen, Value condition, Join *if_true, Join *if_false) {
    Id id = value_id(gen, condition);
    join_add(gen, if_true);
    join_add(gen, if_false);
    EFFECT(gen, SpvOpBranchConditional, ID(id), ID(if_true->block->label->id),
           ID(if_false->block->label->id));
}

// Whether a branch that is so uniform keeps each derivative group in one piece.
static bool keeps_quads_whole(const Generator *gen, Uniformity split) {
    return split >= (gen->plan.quad_derivatives ? UNIFORM_IN_TANGLE : UNIFORM_IN_WORKGROUP);
}

void construct_begin(Generator *gen, Construct *construct, ConstructKind kind, Uniformity split) {
    Context inner = gen->context;
    inner.construct = construct;
    inner.depth++;
    inner.spread = MIN(inner.spread, split);
    // Some lanes may leave a case that falls through.
    inner.whole_quads &= keeps_quads_whole(gen, split) && kind != CONSTRUCT_SWITCH;
    if (split < rejoin_uniformity(gen)) {
        inner.tangle = MIN(inner.tangle, TANGLE_EXACT);
    }
    *construct = (Construct){
        .kind = kind,
        .outer = gen->context,
        .inner = inner,
        .merge = join_new(gen),
        .split = split,
        .exit_needs = inner.keep_together ? UNIFORM_IN_TANGLE : VARIES_BY_LANE,
    };
}

void construct_open_region(Construct *construct) {
    construct->inner.in_region = true;
    construct->inner.tangle = TANGLE_OPEN;
}

void construct_enter(Generator *gen, const Construct *construct, const Join *arm) {
    gen->context = construct->inner;
    join_enter(gen, arm);
    gen->context.unflushed = gen->frame->entries.count;
}

static TangleKind tangle_after(const Generator *gen, const Construct *construct) {
    TangleKind before = construct->outer.tangle;
    bool left_together = !construct->escaped || construct->split >= rejoin_uniformity(gen);
    if (gen->plan.mode == MODE_MAXIMAL || (before == TANGLE_CONVERGED && left_together)) {
        return before;
    }
    bool one_path = construct->split >= UNIFORM_IN_TANGLE ||
                    (construct->merge.edge_count == 1 && construct->kind != CONSTRUCT_LOOP);
    return one_path ? MIN(construct->merge.tangle, MIN(before, TANGLE_EXACT)) : TANGLE_OPEN;
}

void construct_end(Generator *gen, const Construct *construct) {
    gen->context = construct->outer;
    gen->context.tangle = tangle_after(gen, construct);
    gen->context.whole_quads &= !construct->escaped || keeps_quads_whole(gen, construct->split);
    join_enter(gen, &construct->merge);
}

void gen_selection_merge(Generator *gen, const Construct *construct) {
    uint32_t hint = SpvSelectionControlMaskNone;
    if (trait_chance(gen, TRAIT_CONTROL_HINT, 60)) {
        hint =
            chance(gen, 60) ? SpvSelectionControlFlattenMask : SpvSelectionControlDontFlattenMask;
    }
    EFFECT(gen, SpvOpSelectionMerge, ID(construct->merge.block->label->id), LITERAL(hint));
}

void gen_loop_merge(Generator *gen, const Construct *construct, const Block *continue_target) {
    uint32_t hint = SpvLoopControlMaskNone;
    if (trait_chance(gen, TRAIT_CONTROL_HINT, 70)) {
        hint = chance(gen, 50) ? SpvLoopControlUnrollMask : SpvLoopControlDontUnrollMask;
    }
    EFFECT(gen, SpvOpLoopMerge, ID(construct->merge.block->label->id),
           ID(continue_target->label->id), LITERAL(hint));
}

static bool is_target(const Construct *construct, Jump jump) {
    static const ConstructKind TARGETS[] = {
        [JUMP_BREAK] = CONSTRUCT_LOOP,
        [JUMP_CONTINUE] = CONSTRUCT_LOOP,
        [JUMP_SWITCH_BREAK] = CONSTRUCT_SWITCH,
        [JUMP_RETURN] = CONSTRUCT_FUNCTION,
    };
    return construct->kind == TARGETS[jump];
}

bool can_jump(const Generator *gen, Jump jump, Uniformity condition) {
    Uniformity path = condition;
    for (const Construct *at = gen->context.construct; !at->sealed; at = at->outer.construct) {
        if (is_target(at, jump)) {
            return jump == JUMP_CONTINUE ? at->next_iteration && path >= at->continue_needs
                                         : path >= at->exit_needs;
        }
        // SPV 2.11.3: only a return leaves more than one loop.
        bool holds = at->kind == CONSTRUCT_LOOP && (jump != JUMP_RETURN || path < at->exit_needs);
        if (holds || at->kind == CONSTRUCT_FUNCTION || at->inner.in_region != at->outer.in_region) {
            return false;
        }
        path = MIN(path, at->split);
    }
    return false;
}

Jump pick_jump(Generator *gen, Uniformity condition) {
    // Unless every merge rejoins, nothing is exact after lanes leave main. So they leave it late.
    bool late = !gen->frame->is_main || gen->plan.mode == MODE_MAXIMAL ||
                gen->instructions > gen->plan.instructions / 4 * 3;
    // A program that relies on helpers chooses who leaves main: see statement_terminate.
    late &= !gen->frame->is_main || !gen->plan.relies_on_helpers;
    uint32_t weights[] = {
        [JUMP_BREAK] = has_trait(gen, TRAIT_BREAK) ? 5 : 0,
        [JUMP_CONTINUE] = has_trait(gen, TRAIT_CONTINUE) ? 5 : 0,
        [JUMP_SWITCH_BREAK] = has_trait(gen, TRAIT_BREAK) ? 4 : 0,
        [JUMP_RETURN] = has_trait(gen, TRAIT_RETURN) && late ? 2 : 0,
        [JUMP_NONE] = 0,
    };
    for (Jump jump = 0; jump < JUMP_NONE; jump++) {
        weights[jump] *= can_jump(gen, jump, condition);
    }
    return (Jump)tape_weighted(gen->tape, weights, COUNT_OF(weights));
}

static void gen_return(Generator *gen, Construct *function) {
    Value *result = &gen->frame->result;
    function->merge.tangle = MIN(function->merge.tangle, gen->context.tangle);
    if (result->type.components == 0) {
        flush_for_return(gen);
        gen_effect(gen, SpvOpReturn, NULL, 0);
        return;
    }
    Value value = pick(gen, result->type, needs_data(gen));
    result->facts = facts_forget(facts_merge(result->facts, value.facts));
    flush_for_return(gen);
    Id id = value_id(gen, value);
    EFFECT(gen, SpvOpReturnValue, ID(id));
}

// Tells the constructs that the jump leaves, and gives the outermost.
static Construct *leave_constructs(Generator *gen, Jump jump) {
    Construct *target = gen->context.construct;
    Uniformity path = UNIFORM_IN_WORKGROUP;
    for (; !is_target(target, jump); target = target->outer.construct) {
        path = target->split = MIN(path, target->split);
        target->escaped = true;
    }
    target->split = MIN(path, target->split);
    return target;
}

Join *jump_begin(Generator *gen, Jump jump) {
    Construct *target = leave_constructs(gen, jump);
    flush_for_jump(gen, target->merge.first_entry);
    return jump == JUMP_CONTINUE ? target->next_iteration : &target->merge;
}

void gen_jump(Generator *gen, Jump jump) {
    if (jump == JUMP_RETURN) {
        gen_return(gen, leave_constructs(gen, jump));
    } else {
        join_branch(gen, jump_begin(gen, jump));
    }
}

#include "generator/loops.h"

#include "generator/chains.h"
#include "generator/conditions.h"
#include "generator/counter.h"
#include "generator/flags.h"
#include "generator/jumps.h"
#include "generator/lvalues.h"
#include "generator/outputs.h"
#include "generator/statements.h"
#include "generator/subgroup.h"

enum {
    // lavapipe limits the sum of all loops' iterations, in all arms. This is a quarter of
    // SIM_PROVED_ITERATIONS.
    MAX_ITERATIONS = 4096,
    MAX_REPEATS = 32,
    MOST_TRIPS = 4,
};

// Where a loop tests its counter.
typedef enum {
    TEST_IN_HEADER,
    TEST_IN_BODY, // by a break
    TEST_AT_BOTTOM,
    TEST_IN_ONLY_BLOCK, // the header is its own continue target
    TEST_NOWHERE,       // a waterfall ends by itself
} TestPlace;

// Without maximal reconvergence, what a loop's body may contain decides how exact its tangles are.
// The first statement is affected by the last, so this is settled on entry.
typedef enum {
    LOOP_LOCKSTEP, // its lanes leave together, and the body is as converged as the entry
    LOOP_PEELING,  // lanes leave one by one, but never split and merge: the body is exact
    LOOP_FREE,     // anything goes, and the body is open
    LOOP_REGION,   // its exits may depend on open values too
} Discipline;

typedef struct {
    Construct construct;
    TestPlace test;
    Discipline discipline;
    Counter counter;
    uint32_t carry;   // lvalues
    uint32_t partner; // holds what `carry` held an iteration before
    Value postponed;  // until after the loop
    Block *header;
    Inst *phis[MAX_LVALUES];
    Join latch; // the continue target
} Loop;

bool spend_iterations(Generator *gen, uint32_t iterations) {
    uint32_t total = gen->iterations + iterations * gen->context.repeats;
    if (total <= MAX_ITERATIONS) {
        gen->iterations = total;
    }
    return total <= MAX_ITERATIONS;
}

static bool reserve_loop(Generator *gen) {
    return can_nest(gen) && gen->context.repeats * MOST_TRIPS <= MAX_REPEATS &&
           spend_iterations(gen, MOST_TRIPS + 1);
}

static Discipline pick_discipline(Generator *gen) {
    const Context *context = &gen->context;
    bool diverges = has_trait(gen, TRAIT_DIVERGENT_EXIT) && !context->keep_together;
    bool maximal = gen->plan.mode == MODE_MAXIMAL;
    bool exact = context->tangle != TANGLE_OPEN;
    uint32_t weights[] = {
        [LOOP_LOCKSTEP] = 4,
        [LOOP_PEELING] = diverges && exact && !maximal ? 12 : 0,
        [LOOP_FREE] = !diverges           ? 0
                      : exact && !maximal ? 3
                                          : 16,
        [LOOP_REGION] = diverges && can_open_region(gen) && !(maximal && exact) ? 6 : 0,
    };
    return (Discipline)tape_weighted(gen->tape, weights, COUNT_OF(weights));
}

static Uniformity exit_needs(const Generator *gen, Discipline discipline) {
    if (discipline != LOOP_LOCKSTEP) {
        return VARIES_BY_LANE;
    }
    bool converged = gen->context.tangle == TANGLE_CONVERGED;
    return converged ? MAX(rejoin_uniformity(gen), UNIFORM_IN_TANGLE) : UNIFORM_IN_TANGLE;
}

static void apply_discipline(const Generator *gen, Loop *loop) {
    Construct *construct = &loop->construct;
    Context *inner = &construct->inner;
    construct->exit_needs = construct->split;
    construct->continue_needs = construct->split;
    if (loop->discipline == LOOP_REGION) {
        construct_open_region(construct);
    } else if (gen->plan.mode == MODE_MAXIMAL) {
        return;
    } else if (loop->discipline == LOOP_FREE) {
        inner->tangle = TANGLE_OPEN;
    } else if (inner->tangle == TANGLE_EXACT) {
        inner->keep_together = true;
        construct->continue_needs = UNIFORM_IN_TANGLE;
    }
}

// From 1 to MOST_TRIPS, or from 0 where the test comes first.
static Value pick_trips(Generator *gen, const Loop *loop, Uniformity uniformity) {
    if (chance(gen, uniformity == VARIES_BY_LANE ? 12 : 45) || loop->test == TEST_NOWHERE) {
        return word(1 + below(gen, MOST_TRIPS));
    }
    Needs needs = needs_safe(gen);
    needs.untainted |= loop->discipline == LOOP_REGION;
    needs.uniformity = uniformity;
    needs.varying = uniformity == VARIES_BY_LANE;
    Value limit = pick_masked(gen, MOST_TRIPS - 1, needs);
    bool may_skip = loop->test == TEST_IN_HEADER && chance(gen, 50);
    return may_skip ? limit : gen_immediate(gen, SpvOpIAdd, limit, 1);
}

static void enter_header(Generator *gen, Loop *loop) {
    Context *inner = &loop->construct.inner;
    Id preheader = gen->builder.block->label->id;
    Join header = join_new(gen);
    loop->header = header.block;
    join_add(gen, &header);
    EFFECT(gen, SpvOpBranch, ID(header.block->label->id));

    // Each lvalue that the body may assign costs a phi.
    uint32_t own = 1U << loop->counter.lvalue | 1U << loop->carry | 1U << loop->partner |
                   gen->frame->has_checksum;
    inner->writable &= below(gen, 1 << MAX_LVALUES) | own;
    inner->repeats *= MOST_TRIPS;
    construct_enter(gen, &loop->construct, &header);
    for (uint32_t i = 0; i < gen->context.lvalue_count; i++) {
        Lvalue *lvalue = &gen->frame->lvalues[i];
        bool assigned = !lvalue->reserved || own >> i & 1;
        if (!assigned || !lvalue_is_writable(gen, i)) {
            inner->writable &= ~(1U << i);
        } else if (lvalue->kind == LVALUE_PHI) {
            Id type = type_id(gen, lvalue->value.type);
            loop->phis[i] =
                build(&gen->builder, SpvOpPhi, type, OPERANDS(ID(lvalue->value.id), ID(preheader)));
            lvalue->value.id = loop->phis[i]->id;
            gen->instructions++;
        }
    }
    gen->context.writable = inner->writable;
    loop->latch = join_new(gen);
}

static void loop_begin(Generator *gen, Loop *loop) {
    Uniformity uniformity = exit_needs(gen, loop->discipline);
    bool region = loop->discipline == LOOP_REGION;
    Value trips = pick_trips(gen, loop, uniformity);
    loop->carry = carry_begin(gen, region);
    loop->partner = partner_begin(gen, loop->carry);
    loop->counter = counter_begin(gen, trips, uniformity, region || gen->context.in_region);
    construct_begin(gen, &loop->construct, CONSTRUCT_LOOP, uniformity);
    loop->construct.inner.carry = loop->carry;
    apply_discipline(gen, loop);
    enter_header(gen, loop);
    Value counter = lvalue_read(gen, loop->counter.lvalue);
    gen->context.counter = loop->construct.inner.counter = counter;
    remember(gen, counter);
    if (loop->carry != NO_LVALUE) {
        remember(gen, lvalue_read(gen, loop->carry));
    }
}

// Ends the block with a branch to `stay` or out of the loop. The header also declares the loop.
static void branch_on_counter(Generator *gen, Loop *loop, Join *stay,
                              const Block *continue_target) {
    Value further = {0};
    if (trait_chance(gen, TRAIT_LOOP_FORM, 25)) {
        further = pick_branch_condition(gen, loop->construct.exit_needs);
    }
    // What comes before the first exit dominates the merge block.
    if (loop->construct.merge.edge_count == 0 && has_trait(gen, TRAIT_LOOP_VALUE)) {
        loop->postponed = postpone_result(gen);
    }
    flush(gen);
    bool to_leave = chance(gen, 35);
    Value condition = counter_test(gen, &loop->counter, to_leave);
    if (further.id) {
        condition =
            gen_binary(gen, to_leave ? SpvOpLogicalOr : SpvOpLogicalAnd, condition, further);
    }
    if (continue_target) {
        gen_loop_merge(gen, &loop->construct, continue_target);
    }
    Join *leave = &loop->construct.merge;
    branch_conditional(gen, condition, to_leave ? leave : stay, to_leave ? stay : leave);
}

// Within one iteration no lanes join, so values stay as uniform as they were.
static void branch_within(Generator *gen, Loop *loop, bool tests, bool is_header) {
    Join next = join_new(gen);
    if (tests) {
        branch_on_counter(gen, loop, &next, is_header ? loop->latch.block : NULL);
    } else {
        gen_loop_merge(gen, &loop->construct, loop->latch.block);
        join_add(gen, &next);
        EFFECT(gen, SpvOpBranch, ID(next.block->label->id));
    }
    join_enter(gen, &next);
}

static void straight_statements(Generator *gen, uint32_t count) {
    gen->context.single_block = true;
    statements(gen, count);
    gen->context.single_block = false;
}

static void enter_body(Generator *gen, Loop *loop) {
    if (loop->test == TEST_IN_HEADER && chance(gen, 25)) {
        straight_statements(gen, 1 + below(gen, 2));
    }
    branch_within(gen, loop, loop->test == TEST_IN_HEADER, true);
    if (loop->test == TEST_IN_BODY) {
        // A continue here would skip the test.
        statements(gen, below(gen, 3));
        if (chance(gen, 40) || gen->context.in_region) {
            branch_within(gen, loop, true, false);
        } else {
            Value done = counter_test(gen, &loop->counter, true);
            gen_jump_if(gen, done, JUMP_BREAK, chance(gen, 20), NULL);
        }
    }
    loop->construct.next_iteration = &loop->latch;
}

static void close_back_edge(Generator *gen, Loop *loop) {
    Module *module = gen->builder.module;
    counter_step(gen, &loop->counter);
    if (loop->test == TEST_AT_BOTTOM || loop->test == TEST_IN_ONLY_BLOCK) {
        Join again = {.block = loop->header, .first_entry = gen->frame->entries.count};
        branch_on_counter(gen, loop, &again, loop->test == TEST_AT_BOTTOM ? NULL : loop->header);
    } else {
        flush(gen);
        EFFECT(gen, SpvOpBranch, ID(loop->header->label->id));
    }
    for (uint32_t i = 0; i < MAX_LVALUES; i++) {
        if (loop->phis[i]) {
            inst_add_operand(module, loop->phis[i], ID(gen->frame->lvalues[i].value.id));
            inst_add_operand(module, loop->phis[i], ID(gen->builder.block->label->id));
        }
    }
}

static void end_body(Generator *gen, Loop *loop) {
    carry_advance(gen, loop->carry, loop->partner);
    maybe_set_flag(gen);
    Jump other = trait_chance(gen, TRAIT_BREAK, 60) ? JUMP_BREAK : JUMP_CONTINUE;
    bool forks = trait_chance(gen, TRAIT_JUMP_FORM, 30) && has_trait(gen, TRAIT_CONTINUE);
    if (!forks || !gen_fork(gen, JUMP_CONTINUE, other)) {
        join_branch(gen, &loop->latch);
    }
    construct_enter(gen, &loop->construct, &loop->latch);
    if (gen->plan.mode != MODE_MAXIMAL) {
        gen->context.tangle = MIN(gen->context.tangle, loop->latch.tangle);
    }
    // SPV 2.11.3: a continue construct is left only from its last block.
    loop->construct.sealed = true;
    if (trait_chance(gen, TRAIT_CONTINUE_WORK, 50)) {
        statements(gen, 1 + below(gen, 2));
    }
    close_back_edge(gen, loop);
}

// What was uniform in each iteration now differs by when its lane left.
static void loop_end(Generator *gen, Loop *loop) {
    Join *merge = &loop->construct.merge;
    bool keeps_values = has_trait(gen, TRAIT_LOOP_VALUE);
    merge->common_count *= keeps_values;
    construct_end(gen, &loop->construct);
    Value counter = lvalue_release(gen); // at once, or a later operand could take it for uniform
    if (merge->common_count > 0 && chance(gen, 50)) {
        size_t survivor = merge->first_entry + below(gen, (uint32_t)merge->common_count);
        produce(gen, maybe_chain(gen, gen->frame->entries.items[survivor].value), NULL);
    }
    resume_result(gen, loop->postponed);
    carry_end(gen, loop->partner);
    carry_end(gen, loop->carry);
    if (keeps_values) {
        counter.facts.uniformity = VARIES_BY_LANE;
        Value chained = maybe_chain(gen, counter);
        remember(gen, counter);
        if (chained.id != counter.id) {
            produce(gen, chained, NULL);
        }
    }
}

bool statement_loop(Generator *gen) {
    static const uint32_t PLACES[] = {
        [TEST_IN_HEADER] = 5, [TEST_IN_BODY] = 6, [TEST_AT_BOTTOM] = 6, [TEST_IN_ONLY_BLOCK] = 2};
    if (!has_trait(gen, TRAIT_LOOP) || !reserve_loop(gen)) {
        return false;
    }
    Loop loop = {.discipline = pick_discipline(gen)};
    loop.test = (TestPlace)tape_weighted(gen->tape, PLACES, COUNT_OF(PLACES));
    loop_begin(gen, &loop);
    if (loop.test == TEST_IN_ONLY_BLOCK) {
        straight_statements(gen, 1 + below(gen, 3));
        carry_advance(gen, loop.carry, loop.partner);
        maybe_set_flag(gen);
        close_back_edge(gen, &loop);
    } else {
        enter_body(gen, &loop);
        statements(gen, 1 + below(gen, gen->context.tangle == TANGLE_OPEN ? 3 : 5));
        end_body(gen, &loop);
    }
    loop_end(gen, &loop);
    return true;
}

bool statement_waterfall(Generator *gen) {
    const Context *context = &gen->context;
    GroupOp read = chance(gen, 20) ? GROUP_KHR_READ_FIRST : GROUP_BROADCAST_FIRST;
    // If the choice of the first lane is open, so is the loop's exit.
    bool open = ops_are_open(gen);
    if (!has_trait(gen, TRAIT_WATERFALL) || !has_trait(gen, TRAIT_DIVERGENT_EXIT) ||
        !can_use(gen, read, SCALAR_U32) || context->keep_together ||
        (open && !can_open_region(gen)) || !reserve_loop(gen)) {
        return false;
    }
    Loop loop = {.discipline = open ? LOOP_REGION : LOOP_PEELING};
    bool returns = trait_chance(gen, TRAIT_RETURN, 60) && !open && !gen->frame->is_main &&
                   can_jump(gen, JUMP_RETURN, VARIES_BY_LANE);
    // An open exit needs a bound as well, and the merge block needs some way in.
    loop.test =
        open || returns || !has_trait(gen, TRAIT_UNCOUNTED_LOOP) ? TEST_AT_BOTTOM : TEST_NOWHERE;
    Needs needs = {.exact = true, .untainted = open, .varying = true};
    Value key = pick_masked(gen, MOST_TRIPS - 1, needs);
    loop_begin(gen, &loop);
    branch_within(gen, &loop, false, true);
    Value first = gen_op(gen, read, key);
    produce(gen, first, NULL);
    // No other jump may come before the exit, or the first lane might never leave.
    loop.construct.sealed = true;
    statements(gen, below(gen, 3));
    uint32_t served = 1 + below(gen, gen->plan.mode == MODE_MAXIMAL ? 3 : 1);
    gen_jump_if(gen, gen_compare(gen, SpvOpIEqual, key, first), returns ? JUMP_RETURN : JUMP_BREAK,
                served, &key);
    end_body(gen, &loop);
    loop_end(gen, &loop);
    return true;
}

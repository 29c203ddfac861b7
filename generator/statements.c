#include "generator/statements.h"

#include "generator/alu.h"
#include "generator/atomics.h"
#include "generator/ballots.h"
#include "generator/branches.h"
#include "generator/calls.h"
#include "generator/chains.h"
#include "generator/composites.h"
#include "generator/derivatives.h"
#include "generator/descriptors.h"
#include "generator/dot_products.h"
#include "generator/flags.h"
#include "generator/helpers.h"
#include "generator/inputs.h"
#include "generator/jumps.h"
#include "generator/loops.h"
#include "generator/lvalues.h"
#include "generator/memory.h"
#include "generator/ordering.h"
#include "generator/outputs.h"
#include "generator/packed.h"
#include "generator/pressure.h"
#include "generator/subgroup.h"
#include "generator/switches.h"

enum {
    MOST_UNFLUSHED = 24, // entries
    // Closing a construct, and sinking its values, takes about this many.
    CLOSING_INSTRUCTIONS = 14,
};

// Subgroup ops belong where some lanes are inactive, and the result can still be exact.
typedef enum {
    IN_UNIFORM,
    IN_DIVERGENT,
    IN_OPEN,
    SURROUNDINGS_COUNT,
} Surroundings;

static bool statement_flush(Generator *gen) {
    flush(gen);
    return true;
}

static bool hold_over_switch(Generator *gen) {
    return hold_result_over(gen, statement_switch);
}

static bool hold_over_loop(Generator *gen) {
    return hold_result_over(gen, statement_loop);
}

static bool hold_over_call(Generator *gen) {
    return hold_result_over(gen, statement_call);
}

static bool hold_over_breakable_block(Generator *gen) {
    return hold_result_over(gen, statement_breakable_block);
}

// Each gives false, having emitted nothing, where it does not fit.
static const struct {
    bool (*write)(Generator *gen);
    uint32_t weights[SURROUNDINGS_COUNT];
} KINDS[] = {
    {statement_op, {8, 92, 17}},
    {statement_alu, {5, 10, 20}},
    {statement_load, {3, 4, 6}},
    {statement_mask, {1, 1, 1}},
    {statement_declare, {4, 1, 1}},
    {statement_assign, {3, 5, 8}},
    {statement_flush, {2, 1, 1}},
    {statement_if, {32, 10, 11}},
    {statement_partial_value, {6, 2, 0}},
    {statement_jump_if, {8, 12, 16}},
    {hold_over_switch, {10, 3, 3}},
    {hold_over_loop, {26, 9, 7}},
    {statement_waterfall, {10, 4, 8}},
    {hold_over_call, {7, 6, 4}},
    {statement_call_again, {8, 10, 10}},
    {statement_atomic, {3, 8, 8}},
    {statement_exchange, {8, 0, 0}},
    {statement_expression, {3, 8, 10}},
    {statement_composite, {3, 7, 8}},
    {statement_ballot_arithmetic, {2, 12, 3}},
    {hold_over_breakable_block, {6, 5, 4}},
    {statement_dot_product, {4, 14, 12}},
    {statement_image, {5, 16, 12}},
    {statement_indexed_buffer, {5, 16, 12}},
    {statement_fence, {3, 8, 8}},
    {statement_message, {14, 0, 0}},
    {statement_pressure, {300, 20, 0}},
    {statement_use_held, {2, 14, 12}},
    {statement_chain, {3, 30, 0}},
    {statement_flags, {40, 8, 4}},
    {statement_uniform_atomic, {5, 30, 20}},
    {statement_shared_tallies, {80, 0, 0}},
    {statement_packed_move, {8, 45, 0}},
    {statement_without_helpers, {30, 14, 0}},
    {statement_demote, {12, 12, 8}},
    {statement_terminate, {8, 8, 5}},
    {statement_derivative, {20, 24, 0}},
    {statement_quad_op, {10, 12, 0}},
    {statement_whole_quads, {10, 5, 0}},
};

enum {
    FRAGMENT_KINDS = 6 // the last ones
};

static void statement(Generator *gen) {
    const Context *context = &gen->context;
    Surroundings surroundings = context->tangle == TANGLE_OPEN      ? IN_OPEN
                                : context->spread == VARIES_BY_LANE ? IN_DIVERGENT
                                                                    : IN_UNIFORM;
    uint32_t weights[COUNT_OF(KINDS)];
    size_t count = COUNT_OF(KINDS) - (is_fragment(gen) ? 0 : FRAGMENT_KINDS);
    for (size_t i = 0; i < count; i++) {
        weights[i] = KINDS[i].weights[surroundings];
    }
    // Arithmetic always fits, so this ends.
    size_t kind = tape_weighted(gen->tape, weights, count);
    while (!KINDS[kind].write(gen)) {
        weights[kind] = 0;
        kind = tape_weighted(gen->tape, weights, count);
    }
    if (gen->frame->entries.count - context->unflushed > MOST_UNFLUSHED) {
        flush(gen);
    }
}

uint32_t instructions_left(const Generator *gen) {
    uint32_t spent = gen->instructions + CLOSING_INSTRUCTIONS * gen->context.depth;
    return gen->plan.instructions - MIN(spent, gen->plan.instructions);
}

void statements(Generator *gen, uint32_t count) {
    Record own = gen->tape->record;
    for (uint32_t i = 0; i < count; i++) {
        if ((i > 0 && instructions_left(gen) == 0) || !tape_advance(gen->tape)) {
            break;
        }
        statement(gen);
    }
    gen->tape->record = own;
}

#include "generator/flags.h"

#include "generator/alu.h"
#include "generator/conditions.h"
#include "generator/flow.h"
#include "generator/lvalues.h"
#include "generator/moves.h"
#include "generator/statements.h"

enum {
    MOST_FLAGS = 3,
    CLOSING_INSTRUCTIONS = 10, // for each
    LEAST_INSTRUCTIONS = 60,
    MOST_EARLIER_LVALUES = 3, // the constructs within need the rest
};

// A bit for each lvalue.
static uint32_t flags_in_scope(const Generator *gen, bool writable) {
    uint32_t flags = 0;
    for (uint32_t i = 0; i < gen->context.lvalue_count; i++) {
        bool fits = gen->frame->lvalues[i].is_flag && (!writable || lvalue_is_writable(gen, i));
        flags |= (uint32_t)fits << i;
    }
    return flags;
}

bool maybe_read_flag(Generator *gen, Needs needs, Value *value) {
    uint32_t flags = flags_in_scope(gen, false);
    if (!flags || !chance(gen, 35)) {
        return false;
    }
    uint32_t index = tape_member(gen->tape, flags);
    bool fits = needs_met(needs, gen->frame->lvalues[index].value.facts);
    if (fits) {
        *value = lvalue_read(gen, index);
    }
    return fits;
}

// An exact op's result, or else the value itself.
static Value through_op(Generator *gen, Value value, MoveKind kind) {
    return ops_are_open(gen) ? value : move_and_guard(gen, value, kind);
}

// Constant, uniform and divergent ones each take other code.
static Value pick_flag_value(Generator *gen) {
    Value value;
    if (maybe_read_flag(gen, needs_safe(gen), &value)) {
        return chance(gen, 40) ? through_op(gen, value, MOVE_ANY) : value;
    }
    uint32_t form = below(gen, 10);
    if (form < 3) {
        return constant(TYPE_BOOL, below(gen, 2));
    }
    value = pick_condition(gen, form < 5 ? UNIFORM_IN_TANGLE : VARIES_BY_LANE);
    return form >= 8 ? through_op(gen, value, MOVE_TO_UNIFORM) : value;
}

void maybe_set_flag(Generator *gen) {
    uint32_t flags = flags_in_scope(gen, true);
    if (!flags || !chance(gen, 70)) {
        return;
    }
    uint32_t index = tape_member(gen->tape, flags);
    Value value = pick_flag_value(gen);
    if (chance(gen, 40)) {
        Value old = lvalue_read(gen, index);
        value = combine(gen, pick_operation(gen), old, value);
    }
    lvalue_write(gen, index, value);
}

bool statement_flags(Generator *gen) {
    uint32_t first = gen->context.lvalue_count;
    if (!has_trait(gen, TRAIT_BOOL_PHI) || !can_nest(gen) || first > MOST_EARLIER_LVALUES ||
        gen->context.in_region || instructions_left(gen) < LEAST_INSTRUCTIONS) {
        return false;
    }
    uint32_t end = first + 1 + below(gen, MOST_FLAGS);
    for (uint32_t index = first; index < end; index++) {
        Value initial = pick_flag_value(gen);
        lvalue_declare(gen, pick_lvalue_kind(gen), initial,
                       (Facts){.tainted = true, .from_op = true});
        gen->frame->lvalues[index].reserved = false;
        gen->frame->lvalues[index].is_flag = true;
    }
    uint32_t closing = (end - first) * CLOSING_INSTRUCTIONS;
    gen->instructions += closing; // so that the statements leave room for them
    statements(gen, 1 + below(gen, 3));
    gen->instructions -= closing;
    for (uint32_t index = first; index < end; index++) {
        Value flag = lvalue_read(gen, index);
        Moved moved = move_across_lanes(gen, flag, MOVE_ANY);
        produce(gen, moved_guard(gen, &moved, moved.value), NULL);
        if (chance(gen, 50) || ops_are_open(gen)) {
            produce(gen, flag, NULL);
        }
    }
    gen->context.lvalue_count = first;
    return true;
}

// The ops that make up most of a run. Each is one loop over the chunks of active lanes, without
// branches, which the compiler turns into vector instructions.
#include "oracle/machine/machine.h"

INLINED Row chunk_of(Row row, size_t first) {
    return (Row){row.values + (first & row.varying), .states = row.states + (first & row.varying)};
}

INLINED void run_chunks(const Machine *machine, const Op *op, IntegerOp code, bool masked) {
    Active active = machine->active;
    Row left = *machine->rows[op->a];
    Row right = *machine->rows[op->b];
    Row result = *machine->rows[op->result];
    uint32_t bits = info_of(machine, op->a)->bits;
    uint64_t width = bits_mask(info_of(machine, op->result)->bits);
    FOR_EACH_CHUNK (first, &active) {
        Row a = chunk_of(left, first);
        Row b = chunk_of(right, first);
        uint64_t *values = result.values + first;
        State *states = result.states + first;
        FOR_CHUNK_LANES (i) {
            uint64_t value = integer_evaluate(code, a.values[i], b.values[i], bits) & width;
            values[i] =
                masked ? BLEND(uint64_t, active.value_mask[first + i], value, values[i]) : value;
        }
        FOR_CHUNK_LANES (i) {
            State state = state_join(a.states[i], b.states[i]);
            states[i] =
                masked ? BLEND(State, active.state_mask[first + i], state, states[i]) : state;
        }
    }
}

// For the ops that no vector instruction does.
INLINED void run_lanes(const Machine *machine, const Op *op, IntegerOp code) {
    Row a = *machine->rows[op->a];
    Row b = *machine->rows[op->b];
    Row result = *machine->rows[op->result];
    uint32_t bits = info_of(machine, op->a)->bits;
    uint64_t width = bits_mask(info_of(machine, op->result)->bits);
    FOR_EACH_LANE (lane, &machine->active) {
        result.values[lane] = integer_evaluate(code, a.values[lane], b.values[lane], bits) & width;
        result.states[lane] = state_join(a.states[lane], b.states[lane]);
    }
}

#define X(name, value)                                                        \
    VECTORIZED static void run_##name(const Machine *machine, const Op *op) { \
        if (integer_is_slow(INTEGER_##name)) {                                \
            run_lanes(machine, op, INTEGER_##name);                           \
        } else if (machine->rows[op->result]->scratch) {                      \
            run_chunks(machine, op, INTEGER_##name, false);                   \
        } else {                                                              \
            run_chunks(machine, op, INTEGER_##name, true);                    \
        }                                                                     \
    }
INTEGER_OPS(X)
#undef X

void run_integer(Machine *machine, const Op *op) {
    switch ((IntegerOp)op->code) {
#define X(name, value)           \
    case INTEGER_##name:         \
        run_##name(machine, op); \
        break;
        INTEGER_OPS(X)
#undef X
    }
}

// The result takes its Rounding from `chosen` or, where op->a is false, from `other`.
static void copy_roundings(Machine *machine, const Op *op, Slot chosen, Slot other) {
    const State *states = states_of(machine, op->result);
    const uint64_t *conditions = values_of(machine, op->a);
    Rounding *roundings = roundings_of(machine, op->result);
    const Rounding *sources[] = {roundings_of(machine, other), roundings_of(machine, chosen)};
    FOR_EACH_LANE (lane, &machine->active) {
        if (state_has_rounding(states[lane])) {
            roundings[lane] = sources[conditions[lane] & 1][lane];
        }
    }
}

void run_move(Machine *machine, const Op *op) {
    if (op->a == op->result) {
        return;
    }
    run_ZERO_EXTEND(machine, op);
    if (any_rounding(machine, op->a)) {
        copy_roundings(machine, op, op->a, op->a);
    }
}

// An open condition could have chosen the other operand too.
INLINED State selected_state(State condition, State chosen, State other) {
    State either = state_join(condition, state_perhaps(other));
    return condition >= STATE_OPEN ? state_join(chosen, either) : chosen;
}

VECTORIZED static void select_chunks(const Machine *machine, const Op *op) {
    Active active = machine->active;
    Row conditions = *machine->rows[op->a];
    Row if_true = *machine->rows[op->b];
    Row if_false = *machine->rows[op->c];
    Row result = *machine->rows[op->result];
    FOR_EACH_CHUNK (first, &active) {
        Row a = chunk_of(conditions, first);
        Row b = chunk_of(if_true, first);
        Row c = chunk_of(if_false, first);
        uint64_t *values = result.values + first;
        State *states = result.states + first;
        FOR_CHUNK_LANES (i) {
            uint64_t chosen = BLEND(uint64_t, -(a.values[i] & 1), b.values[i], c.values[i]);
            values[i] = BLEND(uint64_t, active.value_mask[first + i], chosen, values[i]);
        }
        FOR_CHUNK_LANES (i) {
            State chosen = BLEND(State, -(a.values[i] & 1), b.states[i], c.states[i]);
            State state = selected_state(a.states[i], chosen, b.states[i] ^ c.states[i] ^ chosen);
            states[i] = BLEND(State, active.state_mask[first + i], state, states[i]);
        }
    }
}

void run_select(Machine *machine, const Op *op) {
    select_chunks(machine, op);
    if (any_rounding(machine, op->b) || any_rounding(machine, op->c)) {
        copy_roundings(machine, op, op->b, op->c);
    }
}

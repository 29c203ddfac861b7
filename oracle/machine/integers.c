// The ops that make up most of a run. Each is one loop over the span of active lanes, without
// branches, which the compiler turns into vector instructions.
#include "oracle/machine/machine.h"

// `taken` where the lane is active, else `kept`.
#define BLEND(Type, mask, taken, kept) ((Type)((kept) ^ (((taken) ^ (kept)) & (Type)(mask))))

VECTORIZED static void join_states(const Machine *machine, const Op *op) {
    const Mask *mask = machine->active.mask;
    const State *a = states_of(machine, op->a);
    const State *b = states_of(machine, op->b);
    State *restrict out = states_of(machine, op->result);
    for (size_t lane = machine->active.first, end = machine->active.end; lane < end; lane++) {
        out[lane] = BLEND(State, mask[lane], state_join(a[lane], b[lane]), out[lane]);
    }
}

#define X(name, value)                                                                             \
    VECTORIZED static void run_##name(const Machine *machine, const Op *op) {                      \
        const Mask *mask = machine->active.mask;                                                   \
        const uint64_t *left = values_of(machine, op->a);                                          \
        const uint64_t *right = values_of(machine, op->b);                                         \
        uint64_t *restrict out = values_of(machine, op->result);                                   \
        uint32_t bits = info_of(machine, op->a)->bits;                                             \
        uint64_t width = bits_mask(info_of(machine, op->result)->bits);                            \
        for (size_t lane = machine->active.first, end = machine->active.end; lane < end; lane++) { \
            uint64_t result = integer_evaluate(INTEGER_##name, left[lane], right[lane], bits);     \
            out[lane] = BLEND(uint64_t, mask[lane], result & width, out[lane]);                    \
        }                                                                                          \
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
    join_states(machine, op);
}

void run_move(Machine *machine, const Op *op) {
    if (op->a == op->result) {
        return;
    }
    if (machine->roundings[op->a]) {
        FOR_EACH_LANE (lane, &machine->active) {
            copy_lane(machine, op->result, lane, op->a, lane);
        }
        return;
    }
    run_ZERO_EXTEND(machine, op);
    join_states(machine, op);
}

// An open condition could have chosen the other operand too.
static inline State selected_state(State condition, State chosen, State other) {
    State either = state_join(condition, state_perhaps(other));
    return condition >= STATE_OPEN ? state_join(chosen, either) : chosen;
}

VECTORIZED static void select_lanes(const Machine *machine, const Op *op) {
    const Mask *mask = machine->active.mask;
    const uint64_t *condition = values_of(machine, op->a);
    const uint64_t *b = values_of(machine, op->b);
    const uint64_t *c = values_of(machine, op->c);
    uint64_t *restrict out = values_of(machine, op->result);
    const State *condition_states = states_of(machine, op->a);
    const State *b_states = states_of(machine, op->b);
    const State *c_states = states_of(machine, op->c);
    State *restrict states = states_of(machine, op->result);
    size_t first = machine->active.first;
    size_t end = machine->active.end;
    for (size_t lane = first; lane < end; lane++) {
        uint64_t chosen = BLEND(uint64_t, -(condition[lane] & 1), b[lane], c[lane]);
        out[lane] = BLEND(uint64_t, mask[lane], chosen, out[lane]);
    }
    for (size_t lane = first; lane < end; lane++) {
        State chosen = BLEND(State, -(condition[lane] & 1), b_states[lane], c_states[lane]);
        State other = b_states[lane] ^ c_states[lane] ^ chosen;
        State state = selected_state(condition_states[lane], chosen, other);
        states[lane] = BLEND(State, mask[lane], state, states[lane]);
    }
}

void run_select(Machine *machine, const Op *op) {
    select_lanes(machine, op);
    if (machine->roundings[op->b] || machine->roundings[op->c]) {
        FOR_EACH_LANE (lane, &machine->active) {
            Slot chosen = values_of(machine, op->a)[lane] & 1 ? op->b : op->c;
            roundings_of(machine, op->result)[lane] = roundings_of(machine, chosen)[lane];
        }
    }
}

// Bounding a float op's error costs many times what the op does, and the lanes of a dispatch often
// hold the same few values. So results are remembered by their operands. All that an evaluation
// does besides, which is to take notes, matters only the first time.
#include "oracle/machine/real.h"

enum {
    CACHE_BITS = 11
};

struct FloatResult {
    uint64_t a;
    uint64_t b;
    uint64_t context; // the op, by its result's slot, and the states of a and b
    uint64_t value;
    State state;
};

// Fibonacci hashing. A double differs from its neighbours mostly in its high word.
static size_t place_of(uint64_t a, uint64_t b, uint64_t context) {
    return ((a ^ a >> 32) + context + b * GOLDEN_RATIO) * GOLDEN_RATIO >> (64 - CACHE_BITS);
}

// Whether, in each active lane, its value and state are all that the op can learn of an operand.
// Conversions and comparisons look at its error, but not at the terms that it is a sum of.
static bool is_plain(const Machine *machine, const Op *op, Slot slot) {
    if (!any_rounding(machine, slot)) {
        return true;
    }
    const Row *row = machine->rows[slot];
    bool plain = op->code >= FLOAT_RESIZE;
    FOR_EACH_LANE (lane, &machine->active) {
        plain &= !state_has_rounding(row->states[lane]) | (row->roundings[lane].error == 0);
    }
    return plain;
}

void run_float(Machine *machine, const Op *op) {
    if (!machine->float_results) {
        machine->float_results = POOL_NEW(&machine->storage, FloatResult, 1 << CACHE_BITS);
    }
    FloatResult *cache = machine->float_results;
    Row left = *machine->rows[op->a];
    Row right = *machine->rows[op->b];
    Row result = *machine->rows[op->result];
    uint64_t which = (uint64_t)op->result << 32;
    bool plain = is_plain(machine, op, op->a) && is_plain(machine, op, op->b);
    FOR_EACH_LANE (lane, &machine->active) {
        uint64_t a = left.values[lane];
        uint64_t b = right.values[lane];
        uint64_t context = which | (uint64_t)left.states[lane] << 16 | right.states[lane];
        FloatResult *known = &cache[place_of(a, b, context)];
        if (plain && ((known->a ^ a) | (known->b ^ b) | (known->context ^ context)) == 0) {
            result.values[lane] = known->value;
            result.states[lane] = known->state;
            continue;
        }
        evaluate_float(machine, op, lane);
        if (plain && machine_running(machine) && !state_has_rounding(result.states[lane])) {
            *known = (FloatResult){a, b, context, result.values[lane], result.states[lane]};
        }
    }
}

// Bounding a float op's error costs many times what the op does, and the lanes of a dispatch often
// hold the same few values. So results are remembered by their operands. All that an evaluation
// does besides, which is to take notes, matters only the first time.
#include "oracle/machine/real.h"

enum {
    CACHE_BITS = 11
};

typedef struct {
    const Op *op;
    uint64_t a;
    uint64_t b;
    uint32_t states; // of both
} Operands;

struct FloatResult {
    Operands operands;
    uint64_t value;
    State state;
    Rounding rounding;
};

// Whether its value and state are all that the op can learn of an operand. Conversions and
// comparisons look at its error, but not at the terms that it is a sum of.
INLINED bool is_plain(const Op *op, const Row *row, uint32_t lane) {
    return !state_has_rounding(row->states[lane]) ||
           (op->code >= FLOAT_RESIZE && row->roundings && row->roundings[lane].error == 0);
}

INLINED FloatResult *place_of(FloatResult *cache, Operands key) {
    const uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t hash = ((key.a ^ key.a >> 32) + (key.b + key.states) * odd + (uintptr_t)key.op) * odd;
    return &cache[hash >> (64 - CACHE_BITS)];
}

INLINED bool same_operands(Operands x, Operands y) {
    return (((uintptr_t)x.op ^ (uintptr_t)y.op) | (x.a ^ y.a) | (x.b ^ y.b) |
            (x.states ^ y.states)) == 0;
}

void run_float(Machine *machine, const Op *op) {
    if (!machine->float_results) {
        machine->float_results = POOL_NEW(&machine->storage, FloatResult, 1 << CACHE_BITS);
    }
    FloatResult *cache = machine->float_results;
    Rounding *roundings = roundings_of(machine, op->result);
    Row a = *machine->rows[op->a];
    Row b = *machine->rows[op->b];
    Row result = *machine->rows[op->result];
    bool all_plain = !any_rounding(machine, op->a) && !any_rounding(machine, op->b);
    FOR_EACH_LANE (lane, &machine->active) {
        Operands key = {op, a.values[lane], b.values[lane],
                        (uint32_t)a.states[lane] << 16 | b.states[lane]};
        FloatResult *known = place_of(cache, key);
        bool plain = all_plain || (is_plain(op, &a, lane) && is_plain(op, &b, lane));
        if (plain && same_operands(known->operands, key)) {
            result.values[lane] = known->value;
            result.states[lane] = known->state;
            if (state_has_rounding(known->state)) {
                roundings[lane] = known->rounding;
            }
            continue;
        }
        evaluate_float(machine, op, lane);
        if (plain && machine_running(machine)) {
            *known = (FloatResult){key, result.values[lane], result.states[lane], roundings[lane]};
        }
    }
}

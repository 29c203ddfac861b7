// How sure the oracle is of one value in one lane, and why it is not surer.
#pragma once

#include "oracle/sim.h"

typedef enum {
    LEVEL_EXACT,
    LEVEL_DERIVED, // an exact float that comes of arithmetic, so has a Rounding
    LEVEL_BOUNDED, // a float within its Rounding's error
    LEVEL_LOOSE,   // either zero, or any NaN: bounded, but with no need of a Rounding
    LEVEL_OPEN,
    LEVEL_RISKY, // open, and poison in some permitted run
    LEVEL_POISON,
} Level;

// A Level above the index of the Note that caused it. So MAX of two states is the less certain.
typedef uint16_t State;

enum {
    CAUSE_BITS = 13,
    MAX_CAUSE = (1 << CAUSE_BITS) - 1,
    STATE_DERIVED = LEVEL_DERIVED << CAUSE_BITS,
    STATE_BOUNDED = LEVEL_BOUNDED << CAUSE_BITS,
    STATE_LOOSE = LEVEL_LOOSE << CAUSE_BITS,
    STATE_OPEN = LEVEL_OPEN << CAUSE_BITS,
    STATE_RISKY = LEVEL_RISKY << CAUSE_BITS,
    STATE_POISON = LEVEL_POISON << CAUSE_BITS,
};

static inline Level state_level(State state) {
    return (Level)(state >> CAUSE_BITS);
}

static inline State state_at(State state, Level level) {
    return (State)(level << CAUSE_BITS | (state & MAX_CAUSE));
}

static inline State state_join(State a, State b) {
    return a > b ? a : b;
}

// The state that a value adds to a result which uses it only in some permitted runs.
static inline State state_perhaps(State state) {
    return state >= STATE_POISON ? state_at(state, LEVEL_RISKY) : state;
}

static inline bool state_has_rounding(State state) {
    return state >= STATE_DERIVED && state < STATE_LOOSE;
}

static inline Certainty state_certainty(State state) {
    return state >= STATE_POISON    ? CERTAIN_POISON
           : state >= STATE_OPEN    ? CERTAIN_OPEN
           : state >= STATE_BOUNDED ? CERTAIN_BOUNDED
                                    : CERTAIN_EXACT;
}

// A float as the sum of its fully expanded terms, which a compiler may add up in any order.
typedef struct {
    double magnitude; // the sum of the terms' absolute values
    double quantum;   // a power of two that divides every term; 0 if none is known
    double slack;     // error that the terms came with
    double error;     // all in all
    // Bounds on any partial result, other than 0, of any way to group and factor the terms.
    double largest;
    double smallest;
    float roundings; // operations that could each round
    bool is_sum;     // of more than one term
} Rounding;

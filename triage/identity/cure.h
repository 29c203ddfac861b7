// Cures in the program: changes after which a compiler cannot make one kind of mistake. Repros with
// different cures show different bugs.
#pragma once

#include "base/base.h"

// X(enum suffix, name in signatures)
#define CURES(X)                          \
    X(STANDARD_OPS, "standard ops")       \
    X(WORD_INDEX, "32-bit lane index")    \
    X(NO_VARIABLES, "no variables")       \
    X(EMPTY_BLOCKS, "empty blocks")       \
    X(STORED_RESULTS, "stored results")   \
    X(OPAQUE_OPERANDS, "opaque operands") \
    X(NO_DEMOTE, "no demote")             \
    X(NO_TERMINATION, "no termination")   \
    X(FULL_COVERAGE, "full coverage")

typedef enum {
#define X(suffix, name) CURE_##suffix,
    CURES(X)
#undef X
    CURE_COUNT
} Cure;

typedef uint32_t CureSet;
#define CURE_BIT(cure) ((CureSet)1 << (cure))

// Those that keep a compiler from moving, merging or reusing a subgroup op. They need no trace of
// the case, so they can be applied to any candidate.
#define CURES_OF_MOTION \
    (CURE_BIT(CURE_EMPTY_BLOCKS) | CURE_BIT(CURE_STORED_RESULTS) | CURE_BIT(CURE_OPAQUE_OPERANDS))

// Those that take away what only a fragment shader has.
#define CURES_OF_DRAW \
    (CURE_BIT(CURE_NO_DEMOTE) | CURE_BIT(CURE_NO_TERMINATION) | CURE_BIT(CURE_FULL_COVERAGE))

const char *cure_name(Cure cure);

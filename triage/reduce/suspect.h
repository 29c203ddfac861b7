// What is left of a reduced case: the faulty op, and what encloses it.
#pragma once

#include "program/case.h"
#include "program/ops.h"

// X(enum suffix, name in signatures, words for titles); the later ones say more about a bug.
#define ENCLOSURES(X)                                                                              \
    X(NONE, "straight", "in straight code")                                                        \
    X(BRANCH, "branch", "with a branch")                                                           \
    X(SELECT, "select", "as an operand of a select, && or ||")                                     \
    X(SWITCH, "switch", "with a switch")                                                           \
    X(CALL, "call", "with a call")                                                                 \
    X(LOOP, "loop", "with a loop")                                                                 \
    X(AFTER_LOOP, "after-loop", "made in a loop and used after it")

typedef enum {
#define X(suffix, name, words) ENCLOSURE_##suffix,
    ENCLOSURES(X)
#undef X
    ENCLOSURE_COUNT
} Enclosure;

// Which ops fail in the faulty op's place.
typedef enum {
    BREADTH_NO_OP,  // the failure needs no subgroup op
    BREADTH_OP,     // that op alone
    BREADTH_FAMILY, // others of its shape too
    BREADTH_ANY,    // ops of other shapes too: the op is only a witness
} Breadth;

typedef struct {
    Breadth breadth;
    GroupCall call; // its op, form and type, unless BREADTH_NO_OP
    Enclosure enclosure;
} Suspect;

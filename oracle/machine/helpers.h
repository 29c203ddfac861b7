// A draw's helper invocations: which lanes they are, and which of them a device might leave out of
// a subgroup op. docs/oracle.md has the rules. Here an *owner* is a lane that is no helper, and a
// quad is *dead* once it has no owner left.
#pragma once

#include "oracle/machine/machine.h"

struct Helpers {
    Quad *quads;     // by lane / 4; under a schedule, some cover nothing
    uint8_t *owners; // likewise: how many have not ended
    Words dead;      // quads, in the order of their deaths
    Mask *helper;    // by lane
    Mask *ended;     // by lane: it has terminated

    // For the oracle's run.
    bool *in_doubt;          // by lane, for the subgroup op that is running
    uint32_t *first_gap;     // by subgroup: the lowest lane that an uncovered quad could have
    bool *killed;            // by subgroup: lanes that ran OpKill may still be there
    HelperPaths paths;       // of uncovered quads; {0} until needed
    uint32_t clock;          // counts subgroup ops
    Words alone;             // the lanes that have an `alone_since`
    uint32_t *alone_since;   // by lane: its first op since it was last with an owner of its quad
    uint32_t *outlives_from; // by lane, from earlier runs: such an op after which the quad died

    // For a schedule.
    uint32_t reluctance; // in 2: how often helpers stay out of an op

    Mask *all_active; // saved while helpers are inactive for an op
    Mask *scratch;
};

static inline bool is_helper(const Machine *machine, uint32_t lane) {
    return machine->helpers && machine->helpers->helper[lane];
}

static inline bool helper_in_doubt(const Machine *machine, uint32_t lane) {
    return machine->helpers && machine->helpers->in_doubt[lane];
}

// Whether this run is a schedule, which varies what the spec leaves free about helpers.
static inline bool helpers_are_hostile(const Machine *machine) {
    return machine->helpers && machine->schedule && !machine->interleaving.only_order;
}

// helpers.c
Helpers *helpers_new(Machine *machine);
void helpers_free(Helpers *helpers);
// Whether a device may run uncovered quads in the lanes that a subgroup has free.
bool may_have_uncovered_quads(const Machine *machine, Place place);
// The active lanes have come to the end of a block that has no successor.
void helpers_leave(Machine *machine, const CodeBlock *block);
// Makes inactive the helpers for which the op does nothing, and says whether there were any.
bool helpers_stand_aside(Machine *machine, const Op *op);
// After that op: gives them its results, and makes them active again.
void helpers_come_back(Machine *machine, const Op *op);

// helper_doubts.c
// The active lanes have come to a block.
void helpers_meet(Machine *machine);
// The lane's quad has died, or may have.
void helpers_outlive(Machine *machine, uint32_t lane);
// What helpers bring to the op's results: 0 if they make no difference, else an open state.
State helpers_state(Machine *machine, const Op *op, const Tangle *tangle);
// After the op: opens the results of those that may have stayed out of it.
void helpers_open_results(Machine *machine, const Op *op, const Tangle *tangle);

// Which tangles the mode promises. The run itself is always maximally reconverged; this watches it
// and says where a device may group the lanes otherwise. docs/oracle.md has the rules.
#pragma once

#include "oracle/machine/machine.h"

// Lanes that branched on an open value, until its region ends.
typedef struct {
    const Region *region;
    const Routine *routine;
    State *causes;   // by lane; 0 for the other lanes
    bool *subgroups; // those with such lanes
} OpenRegion;

// The last time that a subgroup ran an op.
typedef struct {
    uint32_t epoch; // 0: never
    bool granted;   // it was called exact, assuming that no other lanes would come
} Visit;

// What is known of a subgroup op over the whole dispatch.
typedef struct {
    bool ran;
    bool was_open;
    bool needs_own_rules; // in a draw: other ops in its place could meet other helpers
    bool saw_poison;      // in an operand, which an open tangle could take in
    bool *contested;      // by subgroup of the dispatch: other lanes run it too; NULL if nowhere
    uint32_t position;
} SiteFacts;

struct Tangles {
    // By lane, a hash of the branches taken since the last promised rejoin. Lanes with the same
    // path are surely together.
    uint64_t *paths;
    uint64_t **saved_paths; // maximal: as they were at each header, then at each call
    bool *entered_whole;    // other modes: by header and subgroup
    uint32_t *epochs;       // by subgroup: counts its promised rejoins
    uint32_t *iterations;   // by subgroup
    uint32_t *open_counts;  // by subgroup: the open regions that it is in
    VEC(OpenRegion) open;
    Regions regions;
    Visit *visits;  // by site and subgroup
    Mask *visitors; // by site and lane
    SiteFacts *sites;
    Pool pool;
};

// tangles.c
Tangles *tangles_new(Machine *machine);
void tangles_free(Tangles *tangles);
void tangles_start_batch(Machine *machine);
// These follow the active lanes. `went_back`: they came by a back edge.
void tangles_enter(Machine *machine, const CodeBlock *block, bool went_back);
void tangles_branch(Machine *machine, const CodeBlock *block, bool open);
void tangles_call(Machine *machine, const Routine *routine);
void tangles_return(Machine *machine, const Routine *routine);
void tangles_barrier(Machine *machine, const Op *op);
void count_iterations(Machine *machine, const Inst *inst, uint32_t subgroup, uint64_t more);
// Whether all its lanes are surely together. Others might still join them.
bool tangle_together(const Machine *machine, const Tangle *tangle);

static inline bool surely_together(const Machine *machine, const Tangle *tangle, uint32_t a,
                                   uint32_t b) {
    const Tangles *tangles = machine->tangles;
    return a == b ||
           (tangles->paths[a] == tangles->paths[b] && tangles->open_counts[tangle->subgroup] == 0);
}

// visits.c
// What the tangle itself brings to the op's results: 0 if it is exact, else an open state.
State tangle_state(Machine *machine, const Op *op, const Tangle *tangle);
// Other lanes of the subgroup may run the op, with poison operands if `poisoned`.
void contest(Machine *machine, const Op *op, uint32_t subgroup, bool poisoned);

// open_flow.c
void open_region(Machine *machine, const CodeBlock *block);
// Those that end at the block or, where that is NULL, with the routine.
void close_regions(Machine *machine, const Routine *routine, const CodeBlock *block);
void drop_regions(Tangles *tangles);

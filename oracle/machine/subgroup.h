// One subgroup's run of one subgroup op. SPV 3.3.24 defines them.
#pragma once

#include "oracle/machine/machine.h"

typedef struct {
    Machine *machine;
    const Op *op;
    Tangle tangle;
    State open; // what the tangle brings to the results: 0 where it is exact
} GroupRun;

// A bit for each lane id.
typedef __uint128_t LaneSet;

static inline LaneSet lane_bit(uint32_t id) {
    return (LaneSet)1 << id;
}

// The lanes below `end`, which is at most 128.
static inline LaneSet lanes_before(uint32_t end) {
    return end >= MAX_SUBGROUP_SIZE ? ~(LaneSet)0 : lane_bit(end) - 1;
}

static inline void set_result(const GroupRun *run, uint32_t component, uint32_t lane,
                              uint64_t value, State state) {
    values_of(run->machine, run->op->result + component)[lane] = value;
    states_of(run->machine, run->op->result + component)[lane] = state;
}

// subgroup.c
State run_blame(const GroupRun *run, Level level, NoteKind kind, uint32_t lane);
// The operand must be the same in each run of `width` lane ids.
void require_uniform(const GroupRun *run, Slot slot, uint32_t width);
// Of FORM_CLUSTERED; else the subgroup's size. 0, with the run stopped, if it is not permitted.
uint32_t cluster_size(const GroupRun *run);

// ballots.c
// The four words in `slots`, less the bits past the subgroup.
LaneSet read_ballot(const GroupRun *run, const Slot *slots, uint32_t lane, State *state);
void run_ballot(const GroupRun *run);
void run_partition(const GroupRun *run);
void run_ballot_query(const GroupRun *run);
void run_all_equal(const GroupRun *run);

void run_read(const GroupRun *run);       // reads.c
void run_arithmetic(const GroupRun *run); // scans.c

// One subgroup's run of one subgroup op. SPV 3.3.24 defines them.
#pragma once

#include "oracle/machine/machine.h"

typedef struct {
    Machine *machine;
    const Op *op;
    Tangle tangle;
    State open; // what the tangle brings to the results: 0 where it is exact
} GroupRun;

typedef enum {
    FOLD_REDUCE,
    FOLD_INCLUSIVE,
    FOLD_EXCLUSIVE,
} FoldKind;

// One component of a reduction or scan, on the lanes that are combined with each other.
typedef struct {
    const GroupRun *run;
    FoldKind kind;
    uint32_t bits;
    uint64_t identity;
    State least; // of every result
    Tangle lanes;
    uint32_t component;
} Fold;

// A bit for each lane id.
typedef __uint128_t LaneSet;

static inline LaneSet lane_bit(uint32_t id) {
    return (LaneSet)1 << id;
}

// The lanes below `end`, which is at most 128.
static inline LaneSet lanes_before(uint32_t end) {
    return end >= MAX_SUBGROUP_SIZE ? ~(LaneSet)0 : lane_bit(end) - 1;
}

// Of a set that is not empty.
static inline uint32_t lowest_lane(LaneSet set) {
    return (uint32_t)((uint64_t)set ? __builtin_ctzll((uint64_t)set)
                                    : 64 + __builtin_ctzll((uint64_t)(set >> 64)));
}

static inline Row result_row(const GroupRun *run, uint32_t component) {
    return *run->machine->rows[run->op->result + component];
}

static inline void set_lane(Row row, uint32_t lane, uint64_t value, State state) {
    row.values[lane] = value;
    row.states[lane] = state;
}

static inline void set_lanes(Row row, const Tangle *lanes, uint64_t value, State state) {
    FOR_EACH_LANE (lane, lanes) {
        set_lane(row, lane, value, state);
    }
}

// The first of the lanes, with those that share its aligned run of `width` ids; they are taken out.
static inline Tangle take_cluster(Tangle *lanes, uint32_t width) {
    Tangle cluster = *lanes;
    if ((lanes->lanes[lanes->count - 1] ^ lanes->lanes[0]) >= width) {
        cluster.count = 1;
        while ((lanes->lanes[cluster.count] ^ lanes->lanes[0]) < width) {
            cluster.count++;
        }
    }
    lanes->lanes += cluster.count;
    lanes->count -= cluster.count;
    return cluster;
}

// subgroup.c
State run_blame(const GroupRun *run, Level level, NoteKind kind, uint32_t lane);
// The operand must be the same in each run of `width` lane ids.
void require_uniform(const GroupRun *run, Slot slot, uint32_t width);
// Of FORM_CLUSTERED; else the subgroup's size. 0, with the run stopped, if it is not permitted.
uint32_t cluster_size(const GroupRun *run);

// ballots.c
// By lane id, the four words in `slots` less the bits past the subgroup, and their state.
void read_ballots(const GroupRun *run, const Slot *slots, LaneSet *sets, State *states);
void run_ballot(const GroupRun *run);
void run_partition(const GroupRun *run);
void run_ballot_query(const GroupRun *run);
void run_all_equal(const GroupRun *run);

void run_subgroup_barrier(const GroupRun *run); // barriers.c
void run_read_first(const GroupRun *run);       // reads.c
void run_read(const GroupRun *run);             // reads.c
void run_swizzle(const GroupRun *run);          // reads.c
void run_write(const GroupRun *run);            // reads.c
void run_arithmetic(const GroupRun *run);       // scans.c
void fold_floats(const Fold *fold);             // float_scans.c

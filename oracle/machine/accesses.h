// The accesses of one kind to a cell that a later access could still race with. Mostly there is
// one.
#pragma once

#include "oracle/machine/views.h"

enum {
    ACCESS_POSITION_BITS = 28
};

// The latest access, and through it the rest.
typedef struct {
    uint32_t who; // a lane of the dispatch, plus one; 0: none
    uint32_t clock;
    unsigned position : ACCESS_POSITION_BITS;
    unsigned scope : 2; // as MemoryOrder has them
    unsigned is_private : 1;
    unsigned changed : 1; // of writes: one of them changed the value
    uint32_t others;      // a Crowd's index; 0: none
} Access;

// Up to 64 lanes that made the same access. `access.who` is for bit 0.
typedef struct {
    uint64_t lanes;
    Access access;
} Crowd;

typedef struct {
    VEC(Crowd) all;
    uint32_t vacant; // a list, as by Access.others
    LaneSpan batch;  // the lanes that are running
    bool isolated;   // nothing in the module orders the accesses of different workgroups
} Crowds;

// The span that a view must have for the access to happen before it.
static inline LaneSpan access_span(const Access *access) {
    return (LaneSpan){access->who - 1, access->who, access->clock + 1};
}

void accesses_add(Crowds *crowds, Access *accesses, Access now);
void accesses_clear(Crowds *crowds, Access *accesses);

// Whether something holds for the access as each of `lanes` made it. For more than one lane, it may
// give false when unsure.
typedef bool AccessTest(const void *context, const Access *access, LaneSpan lanes);

// If not, `exception` gets one for which the test fails.
bool accesses_all(const Crowds *crowds, const Access *accesses, AccessTest *test,
                  const void *context, Access *exception);

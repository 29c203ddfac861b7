// Happens-before, availability and visibility, as Vulkan's memory model defines them. Each
// MemoryClass is ordered by itself.
#pragma once

#include "oracle/machine/accesses.h"
#include "oracle/machine/machine.h"

// What has been released at one scope.
typedef struct {
    View *view;
    uint32_t clock;   // of the lane's own release: its own accesses before this are part of it
    uint8_t carriers; // a bit for each MemoryClass whose atomics can carry it, or did
} Release;

// An invocation's synchronization state for one memory class. Lanes with the same history share
// one.
typedef struct {
    uint32_t references;
    View *known;                    // what happens before it
    Release released[SPREAD_COUNT]; // by its fences, for later atomics and barriers to pass on
    Release received[SPREAD_COUNT]; // from atomics and barriers, for later fences to acquire
} SyncState;

// What the heads of an atomic word's release sequences released within one instance of a scope.
typedef struct {
    MemoryClass class;
    Spread scope;
    uint32_t first; // the instance's first lane of the dispatch
    View *view;
} Offer;

typedef VEC(Offer) Offers;

// An availability or visibility operation that memory semantics ask for. Synchronization of any of
// its classes can order it with another, so it is logged once for each.
typedef struct {
    LaneSpan lanes; // that made it; a view that has this span has the operation
    uint8_t classes;
    Spread scope;
    MemoryClass ordered_by;
    View *known; // what happens before it by that class
} Flush;

typedef VEC(Flush) Flushes;

typedef struct {
    Flushes available;
    Flushes visible;
} FlushLog;

typedef struct {
    uint32_t clock;                       // of the batch: ticks at each instruction with semantics
    uint8_t classes;                      // a bit for each that is both written and released
    SyncState **sync_states[CLASS_COUNT]; // by lane, for those classes
    VEC(FlushLog) logs;                   // by workgroup of the dispatch, as far as any has one
} Orderings;

static inline uint32_t dispatch_lane(const Machine *machine, uint32_t lane) {
    return machine->first_workgroup * machine->workgroup_lanes + lane;
}

// The lanes of the dispatch that share a scope with one of them.
static inline LaneSpan scope_instance(const Machine *machine, uint32_t lane, Spread scope) {
    uint32_t width = scope == SPREAD_INVOCATION ? 1
                     : scope == SPREAD_SUBGROUP ? machine->size
                                                : machine->workgroup_lanes;
    uint32_t first = lane - lane % width;
    return scope == SPREAD_DISPATCH ? (LaneSpan){0, UINT32_MAX, 0}
                                    : (LaneSpan){first, first + width, 0};
}

static inline bool has_bit(unsigned set, unsigned member) {
    return set >> member & 1;
}

// Consecutive lanes of the batch, in one workgroup, that share a SyncState.
typedef struct {
    MemoryClass class;
    uint32_t first;
    uint32_t end;
    const SyncState *sync;
} Peers;

// sync_states.c
void orderings_start(Orderings *orderings, uint8_t classes, uint32_t lanes);
void orderings_start_batch(Machine *machine);
void orderings_free(Orderings *orderings, uint32_t lanes);
// What happens before the lane's next access.
View *known_to(const Machine *machine, MemoryClass class, uint32_t lane);
// The first of the lanes, which are all of one workgroup, with its peers; they are taken out.
Peers take_peers(const Machine *machine, MemoryClass class, Tangle *lanes);
// Their SyncState, which no other lane shares any longer.
SyncState *edit_sync_state(Machine *machine, Peers *peers);
// Shares equal SyncStates again.
void join_peers(Machine *machine, MemoryClass class, Tangle lanes);

// fences.c. The lanes are of one workgroup.
void run_fence(Machine *machine, const Op *op, Tangle lanes);
// A control barrier that these lanes pass together.
void run_control_barrier(Machine *machine, const Op *op, Tangle lanes);
// Takes in what was released at a scope by others within it. `carrier` is as in Release.
void receive(Machine *machine, Peers *peers, Spread scope, View *view, uint8_t carriers);

// offers.c: the same through an atomic on memory of class `carrier`.
typedef struct {
    MemoryClass carrier;
    Spread scope;
    Semantics semantics;
    uint32_t lane;
} AtomicOrder;

// From how far away reading the word would tell the lane something new: its workgroup or the
// dispatch. SPREAD_INVOCATION if from nowhere.
Spread offers_news(const Machine *machine, const Offers *offers, uint32_t lane);
// As far as the atomic's own semantics go, which is before its access.
void offers_acquire(Machine *machine, const Offers *offers, const AtomicOrder *order);
// For later fences.
void offers_receive(Machine *machine, const Offers *offers, const AtomicOrder *order);
void offers_release(Machine *machine, Offers *offers, const AtomicOrder *order);
Offers offers_copy(const Offers *offers);
void offers_free(Offers *offers);

// visibility.c
void log_flush(Machine *machine, const Peers *peers, Semantics semantics, Spread scope,
               bool makes_visible);
void flush_logs_free(Orderings *orderings);
// Whether another invocation's write has been made available to the access `now` and, if that only
// reads, visible.
bool write_reaches(const Machine *machine, MemoryClass class, const Access *write,
                   const Access *now, bool only_reads);

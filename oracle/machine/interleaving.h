// The order in which invocations meet at atomics: which one a run follows, and what it finds out.
#pragma once

#include "oracle/code/semantics.h"
#include "oracle/sim.h"

typedef enum {
    INTERLEAVING_ANY,    // the run stands for all orders, and what depends on the order is open
    INTERLEAVING_SERIAL, // for one: each workgroup ends before the next starts
    // These need a schedule.
    INTERLEAVING_REVERSED, // as serial, but from the last workgroup, subgroup and lane to the first
    INTERLEAVING_STALLED,  // the first subgroup to take an atomic is held up before its next one
    INTERLEAVING_RANDOM,
} InterleavingKind;

typedef struct {
    InterleavingKind kind;
    bool lags;           // atomic loads may find values that have been replaced
    bool only_order;     // the schedule leaves values alone that the spec leaves open
    bool all_resident;   // it has as many workgroups side by side as it can
    bool ends_waits;     // the run stops where nothing but polling goes on
    bool proves_waits;   // the schedule starves a polling loop, to see whether it gives up
    uint32_t known_wait; // the position of a poll that is known not to; or 0
} Interleaving;

typedef struct {
    const Note *race;  // as in Simulation
    const Note *waits; // likewise
    bool has_starved;  // a loop, by Interleaving.proves_waits
    bool stuck;        // the run stopped by Interleaving.ends_waits
    // For INTERLEAVING_ANY, which leaves out synchronization that another run might lack.
    Spread left_out;        // how far any of it reaches
    const Note *acquirer;   // the first atomic to leave out that much; or NULL
    bool may_race;          // accesses were unordered after that, so they may or may not race
    bool branches_on_order; // so another order may make accesses that this run does not
    bool doubts_order;      // another order of atomics might have undefined behaviour
} InterleavingFacts;

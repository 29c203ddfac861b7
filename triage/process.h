// From a failing judgement to a stored finding: recognise a bug found earlier, or else reduce and
// sign.
#pragma once

#include "generator/generator.h"
#include "store/store.h"
#include "triage/reduce/reduce.h"

// {0} reduces each failure to the end, in silence.
typedef struct {
    ReduceOptions reduce;   // for each reduction; campaign threads call its functions at once
    BackendOptions backend; // for the shorter routes that a reduction opens
    bool no_reduce;         // keep a few failures of each verdict and blame as they are
    bool no_guessing;       // reduce each failure, and pin its repro: it is a user's own
} TriageOptions;

// What a campaign knows of its bugs. Threads may share one.
typedef struct Triager Triager;

// Learns from the findings that the store holds. NULL on failure. The store must outlive it.
Triager *triager_open(Store *store, const TriageOptions *options, Error *error);
// NULL is fine.
void triager_close(Triager *triager);

typedef struct {
    FindingId id;    // of the finding that the failure was counted on
    bool is_new;     // no finding had that id before
    bool regressed;  // the finding was closed
    bool recognised; // as a bug found earlier, without a reduction
    // If a reduction ran:
    ReduceStop stop;
    ReduceProgress progress;
} Triaged;

// Counts the failure, which `backend` gave, on a finding of the store. A failure that has to be
// reduced is stored first, so an interruption loses nothing. `origin` is as in Finding. Fails
// only where the store does. `control` is NULL, or has the old build of the route's components:
// what that gets right is kept apart from what it gets wrong too.
bool triager_process(Triager *triager, Backend *backend, Backend *control,
                     const Judgement *judgement, const char *origin, Triaged *triaged,
                     Error *error);

// Narrows the generator's settings for program number `index`, away from the bugs that this
// backend has shown often. A share of the programs stays as it is, to find what those bugs hide.
// `target` comes as a copy of backend_target.
void triager_steer(Triager *triager, const Backend *backend, uint64_t index, Target *target,
                   GeneratorOptions *options);

// Reduces finding_repro further, on its route or by Finding.test_command, and sets `smallest`,
// `reduced`, `stop`, `signature`, `id`, `title` and `hints`: ready for finding_store. It sets
// the last three fields of `triaged`. Fails where the route or the command cannot be started.
bool finding_reduce(Finding *finding, const TriageOptions *options, Triaged *triaged, Error *error);

// Stores that result in the place of the finding `former`, as triage/identity/place.h says, and
// sets `is_new` and `regressed` of `triaged`.
bool finding_store(Store *store, FindingId former, Finding *finding, const TriageOptions *options,
                   Triaged *triaged, Error *error);

// For `triage add --test COMMAND`, which has no judgement. The command gets a SPIR-V file for
// {in}, or else as its last argument, and exits with 0 if the bug shows. Gives an unreduced finding
// for store_add, or fails, saying so, where the case does not show the bug.
bool finding_from_command(const Case *test, const char *command, const char *origin,
                          const TriageOptions *options, Finding *finding, Error *error);

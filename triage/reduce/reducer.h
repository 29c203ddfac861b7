// What passes work with: the best case so far, candidates made from it, and ways to search them.
#pragma once

#include "program/cfg.h"
#include "triage/reduce/cost.h"
#include "triage/reduce/prune.h"
#include "triage/reduce/reduce.h"
#include "triage/reduce/seen.h"

typedef struct {
    Case best;
    Module *module; // of `best`; read only
    Cost cost;
    Pruning pruning;      // what every candidate gets
    Pruning max_pruning;  // the most that pass_dead_code may set `pruning` to
    uint32_t invocations; // in a group (launch.h); 0 where there is no entry point to launch
    Words elements;       // by invocation: its element of a buffer
    Words owners;         // by element: the invocation whose values it holds
    bool simulated;       // the original runs to its end in the simulator, so candidates must
    bool proved;          // likewise
    uint64_t step_limit;
    uint32_t unforced_accesses; // of the original, on a real GPU
    bool has_mismatch;
    Mismatch mismatch;
    CureSet held_cures; // as in ReduceTest
    Seen *seen;         // of `best`, once asked for

    const ReduceTest *test;
    const ReduceOptions *options;
    VEC(uint64_t) refused; // hashes of the candidates that were turned down
    double started;
    ReduceProgress progress;
    ReduceStop stop; // REDUCE_MINIMAL for as long as it may go on
    Error *error;
} Reducer;

// A copy of the best case, to edit. Its instructions have the positions of the best one's.
typedef struct {
    Reducer *reducer;
    Case test; // but for its `spirv`
    Module *module;
} Candidate;

typedef enum {
    CANDIDATE_SCREENED, // invalid, undefined or beyond the target: the test did not see it
    CANDIDATE_PASSES,
    CANDIDATE_DIFFERS, // it fails in another way, or is not known to pass
    CANDIDATE_FAILS,   // as the original does
} CandidateResult;

// Makes `test` the best case, and takes it over.
void reducer_adopt(Reducer *reducer, Case test);
// Whether to stop: time is up, the user has interrupted, or the test is broken.
bool reducer_stopped(Reducer *reducer);
// The same, for a simulation.
Interruption reducer_interruption(Reducer *reducer);
// Runs the test on the best case.
bool reducer_confirm(Reducer *reducer);
const Seen *reducer_seen(Reducer *reducer);
// The store that gave the wrong word its right value, if the test has told of such a word.
bool reducer_find_writer(Reducer *reducer, Note *writer);
// Whether a lane's values can be kept in its element of a buffer.
bool reducer_has_lanes(const Reducer *reducer);
// As the best case was last run.
uint32_t reducer_subgroup_size(const Reducer *reducer);

Candidate candidate_open(Reducer *reducer);
// The candidate's copy of an instruction of the best case.
Inst *candidate_inst(const Candidate *candidate, uint32_t position);
// Each of the next five ends the candidate. All but the first repair, prune and screen it.
void candidate_drop(Candidate *candidate);
// It becomes the best case if it costs less and fails.
bool candidate_try(Candidate *candidate);
// It becomes the best case if it fails, whatever it costs. A pass must not repeat this for ever.
CandidateResult candidate_force(Candidate *candidate);
// The best case stays. A refusal or a crash with another key counts as the same failure.
CandidateResult candidate_test(Candidate *candidate);
// The same, but it keeps its idle code.
CandidateResult candidate_test_as_is(Candidate *candidate);

// Picks instructions of the best case, in any section.
typedef bool SiteFilter(Reducer *reducer, const Inst *inst);
// Edits the candidate at a site, or gives false where that alternative does not apply there. It may
// leave dead code, unreachable blocks, stale phis and values that no longer dominate their uses.
typedef bool SiteEdit(Candidate *candidate, Inst *site, uint32_t alternative);

typedef enum {
    ORDER_FORWARD,
    ORDER_BACKWARD,
    ORDER_HALVING, // the middle, the quarters and so on; anew after each success
} SiteOrder;

// These say whether the best case changed. The first tries each alternative at each site. The
// second applies alternative 0 at all sites at once, then at halves of them, and so down to single
// ones.
bool search_each(Reducer *reducer, SiteFilter *filter, SiteEdit *edit, uint32_t alternatives,
                 SiteOrder order);
bool search_chunks(Reducer *reducer, SiteFilter *filter, SiteEdit *edit);

// Runs a stored finding again, on its own route or another, and says whether it still fails.
#pragma once

#include "store/finding.h"

typedef enum {
    REPLAY_REPRODUCES,
    REPLAY_FIXED,
    REPLAY_PASSES,  // without the blamed component, or as unfixed.h says: that shows no fix
    REPLAY_CHANGED, // it fails, but with another verdict or at another kind of step
    REPLAY_CANNOT_TELL,
    REPLAY_OUTCOME_COUNT,
} ReplayOutcome;

const char *replay_outcome_name(ReplayOutcome outcome);

// How often a finding must pass before a failure is unlikely.
uint32_t replay_usual_attempts(const Finding *finding);

// {0} runs the smallest repro until it fails, or has passed the usual number of attempts.
typedef struct {
    BackendOptions backend;
    uint32_t attempts; // before it counts as fixed
    size_t variant;    // which repro to run, as finding_variant counts them
    bool original;     // run the case as it was found
} ReplayOptions;

typedef struct {
    ReplayOutcome outcome;
    Verdict verdict;
    char *route; // that it ran on
    Device device;
    char *detail; // for people; or NULL
    Repro repro;  // of this failure, if it failed on a route; else {0}
} Replay;

// The route on which to replay the finding when a user names `named`, or NULL for its own. It
// keeps the finding's tools and disabled quirks; and its stages too, where `named` is merely
// another device of the same executor.
bool replay_route(const Repro *repro, const char *named, const RouteSettings *settings,
                  Route *route, Error *error);

// The one that the options choose.
const Repro *replay_repro(const Finding *finding, const ReplayOptions *options);
// A `route` that is all zero runs the finding's test command.
Replay replay_finding(const Finding *finding, const Route *route, const ReplayOptions *options);
void replay_free(Replay *replay);

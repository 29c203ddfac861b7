// The reduced bugs of a campaign and how often each route shows them. Threads may share it.
#pragma once

#include "generator/generator.h"
#include "triage/route_trial.h"

typedef struct FoundBugs FoundBugs;

ALLOCATOR FoundBugs *found_bugs_new(void);
void found_bugs_free(FoundBugs *found);
// Does nothing for a finding that has no hints, or is closed. One that has been learnt already
// gains the keys of the finding's repros.
void found_bugs_learn(FoundBugs *found, const Finding *finding);
// Counts hits on a route, as route_text names it, and gives the bug's hits on all routes.
uint64_t found_bugs_count(FoundBugs *found, FindingId id, const char *route, uint64_t hits);

enum {
    LIKELY_BUGS = 12,
    ROUTE_CURE_SIZE = 64,
};

typedef struct {
    size_t count;
    FindingId ids[LIKELY_BUGS];
    FoundBug bugs[LIKELY_BUGS];
    char route_cures[LIKELY_BUGS][ROUTE_CURE_SIZE]; // "" where there is none
} LikelyBugs;

// Those with the trial's verdict and blame: first the ones that have had its key, and otherwise the
// most frequent first. For a trial that its control passes, only those that the control cures.
LikelyBugs found_bugs_likely(FoundBugs *found, const RouteTrial *trial);
// Counts a program for the route, and steers it as triager_steer says.
void found_bugs_steer(FoundBugs *found, const char *route, uint64_t index, Target *target,
                      GeneratorOptions *options);

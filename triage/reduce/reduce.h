// Shrinks a failing case for as long as a test says that it fails in the same way.
#pragma once

#include "oracle/compare.h"
#include "program/target.h"
#include "triage/identity/trigger.h"

typedef enum {
    TRIAL_SAME,      // the candidate fails as the original did
    TRIAL_ALIKE,     // the component that refused the original, or crashed, fails otherwise
    TRIAL_DIFFERENT, // it fails in another way, or is not known to pass
    TRIAL_PASSES,
    TRIAL_ERROR, // the test cannot be run any more
} TrialResult;

// What a test may tell of a candidate that fails in the same way.
typedef struct {
    Layout layout; // as the device had it, or {0}; the reducer takes it over
    bool has_mismatch;
    Mismatch mismatch; // a wrong word, which the reducer aims its first cuts at
} Symptom;

typedef struct {
    // Sees only candidates that are valid and, if the original was, defined and proved.
    TrialResult (*run)(void *context, const Case *candidate, Symptom *symptom, Error *error);
    // If not NULL, told that the candidate which it ran last has become the best case.
    void (*kept)(void *context);
    void *context;
    const Target *target; // if not NULL, candidates keep within it
    bool module_only;     // the test reads nothing of a case but its module
    bool fragile;         // it runs on a real GPU that must not be lost: see guard.h
    bool stops;           // the failure is a refusal or a crash
    // Applied to each candidate before the test sees it, so that the reduction cannot drift to a
    // bug that they cure. Only CURES_OF_MOTION.
    CureSet held_cures;
} ReduceTest;

typedef enum {
    REDUCE_MINIMAL,        // no pass finds anything more
    REDUCE_TIME_LIMIT,     // ReduceOptions.seconds have passed
    REDUCE_INTERRUPTED,    // ReduceOptions.interrupted said so
    REDUCE_NOT_REPRODUCED, // the original does not fail the test
    REDUCE_RECOGNISED,     // a bug found earlier explains the failure
    REDUCE_TEST_ERROR,     // the test could not go on
    REDUCE_TOO_RISKY,      // on a fragile test, the failure goes once every loop has a counter
} ReduceStop;

// Completes "stopped because ...".
const char *reduce_stop_text(ReduceStop stop);

typedef struct {
    const char *pass;
    size_t original_instructions;
    size_t instructions; // of the best case so far
    size_t candidates;   // made
    size_t tests;        // those that passed the screen and were run
    double seconds;
} ReduceProgress;

// {0} reduces to the end, in silence.
typedef struct {
    double seconds;                                                  // 0: no limit
    void (*progress)(void *context, const ReduceProgress *progress); // after each test
    bool (*interrupted)(void *context);                              // before each candidate
    void *context;
} ReduceOptions;

typedef struct {
    Case best; // the smallest case that failed, or the original; the caller frees it
    ReduceStop stop;
    ReduceProgress progress;
    bool examined; // the code is as small as it gets, though its inputs may not be
    Examination examination;
    size_t recognised;  // with REDUCE_RECOGNISED: the index of that bug
    CureSet held_cures; // those of the test, and those that reduce_recognise has added
} Reduction;

// Fails only where the original is no valid module. With REDUCE_TEST_ERROR, `error` says why.
// `options` may be NULL.
bool reduce(const Case *original, const ReduceTest *test, const ReduceOptions *options,
            Reduction *reduction, Error *error);

typedef struct {
    Trigger trigger;
    bool has_key; // it has been seen with the failure's own message or stack
} FoundBug;

// Makes only the first cuts in a valid case that has just failed, with this wrong word or NULL.
// Then it tries each of the bugs found earlier in turn, as triage/identity/recognise.h says, and
// stops with REDUCE_RECOGNISED at one that explains the failure.
Reduction reduce_recognise(const Case *original, const Mismatch *mismatch, const FoundBug *bugs,
                           size_t bug_count, const ReduceTest *test, const ReduceOptions *options,
                           Error *error);

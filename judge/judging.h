// Private to the judge: its state while it takes one case along a route.
#pragma once

#include "backends/executors/executor.h"
#include "backends/probe.h"
#include "judge/judge.h"

// What came of a copy of the executor's input that records its lane layout.
typedef struct {
    bool tried;
    const Simulation *expected; // at the layout that it recorded; NULL if it gave none
    bool wrong;                 // its own output, at that layout; or its record
} RecordingCopy;

// Judgement.step is the one that comes next.
typedef struct {
    Backend *backend;
    const Executor *executor;
    const JudgeOptions *options;
    const RouteStep *stages;
    size_t stage_count;
    Judgement *judgement;
    Error *error;
    bool open_words_changed;  // by a stage
    bool interrupted;         // a simulation was, so that no verdict can be trusted
    double simulated_seconds; // of the latest simulation
    RecordingCopy recording_copy;
} Judging;

// One run of one step. The judgement takes over the one that counts.
typedef struct {
    StepResult result; // its verdict and message are the judged ones
    const Simulation *expected;
    const Simulation *produced;
    Comparison comparison;
    JudgementKind unsupported; // the kind, where the verdict is `unsupported`
    const Probe *impossible;   // the probe whose layout is impossible, or NULL
} Attempt;

// The judgement owns the simulation. NULL where the case is malformed.
const Simulation *judging_simulate(Judging *judging, const Case *test, SimOptions options,
                                   Error *error);
bool judging_probe_key(const Judging *judging, const Case *test, ProbeKey *key);
void attempt_conclude(Attempt *attempt, Verdict verdict, const char *format, ...) PRINTF_LIKE(3);
// Takes the verdict from a comparison with Attempt.expected.
void attempt_compare(Attempt *attempt, Comparison comparison);

// These fail as `judge` does.
bool attempt_stage(Judging *judging, size_t stage, Attempt *attempt);
// Where a stage's module is wrong and several components made it, uses detours to clear some of
// them.
bool narrow_blame(Judging *judging, size_t stage, Attempt *attempt);
bool attempt_executor(Judging *judging, Attempt *attempt);

// Makes Attempt.expected a simulation at that layout.
bool expect_at(Judging *judging, const Layout *layout, Attempt *attempt);
// The same at a probe's, which may be NULL for a failure. It concludes where the probe has none.
bool expect_at_probe(Judging *judging, const Probe *probe, Attempt *attempt);

// judge_layout.c. Runs a copy of the shader that records its layout, at most once for a case.
bool run_recording_copy(Judging *judging, const ProbeKey *key, const Attempt *attempt);
// Before a draw that does not record its layout: expects what it gives at the likeliest one.
bool expect_for_draw(Judging *judging, const ProbeKey *key, Attempt *attempt);
// For a case that does not record its layout. After output that is wrong at the
// probe's layout: changes Attempt.expected, or concludes, where another may have been used.
bool reconsider_layout(Judging *judging, const ProbeKey *key, Attempt *attempt);
// Excuses a device that faulted or hung, where the case is undefined at such another layout.
void excuse_stop_by_layout(Judging *judging, const ProbeKey *key, Attempt *attempt);

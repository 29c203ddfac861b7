// A case and a route give a verdict, and the step to blame for it.
#pragma once

#include "backends/backend.h"

enum {
    JUDGE_DEFAULT_RERUNS = 2
};

// {0} is the full judgement.
typedef struct {
    // Believe the first failure: no reruns, so never `flaky`, and a hang is not confirmed.
    bool no_reruns;
    // Refuse a case that is not proved defined, under each mode that the route gives it.
    bool proved_only;
    // If not 0, stop after that many stages and leave the executor out.
    size_t stage_limit;
    // If not NULL: the caller's simulation of this very case, under default options. It stands in
    // for the judge's own where the layout is the same, and must outlive the Judgement.
    const Simulation *screened;
    // After a driver's wrong result, try the program again with the `lower` stage first.
    bool try_lowered;
    uint64_t step_limit;    // as in SimOptions
    Coverage *coverage;     // if not NULL, the case is added to it once it has been compared
    Situations *situations; // as in SimOptions, for the case as given; not with `screened`
} JudgeOptions;

typedef struct {
    Component component;
    size_t step;   // an index into Route.stages, or their count for the executor
    bool executor; // a driver, not a translator
} Blame;

typedef enum {
    LOWERED_NOT_TRIED, // or it gave no answer
    LOWERED_PASSES,    // the driver gets the ops right when they are built from shuffles
    LOWERED_FAILS,
} LoweredCheck;

typedef struct {
    Verdict verdict;
    // For people. NULL for `agree`. For `crash` and `rejected` it holds the step's own words.
    char *message;
    Blame blame; // the first wrong step where the verdict fails; else the last step that ran

    // Two kinds of `unsupported` that are not the route's lack. A refused case has undefined
    // behaviour, overruns the step limit or fails `proved_only`; `reference` says how. An unjudged
    // one ran and has `actual`, but the simulator cannot tell what it should give.
    bool refused;
    bool unjudged;
    // A `wrong-result` of its own kind: no device may lay out its lanes so. `input` is then the
    // probe that shows it, `actual` its record, and there is no `expected` or comparison.
    bool impossible_layout;

    // The case as given, with the layout and subgroup size that it was judged at: the one to store.
    Case test;
    const Simulation *reference; // of `test`; NULL if the route lacks a feature

    // The blamed step.
    Case input;                 // what it received, with the layout
    char *input_source;         // the GLSL or HLSL that `input` was compiled from, or NULL
    const Simulation *expected; // of `input`, under the mode that the step is held to; or NULL
    Translation translation;    // what a stage gave: its module, source and command lines
    const Simulation *produced; // of that module, or NULL
    Buffers actual;             // the executor's, or those of `produced`; empty if there are none
    Comparison comparison;      // of `actual` with `expected`
    uint64_t output_hash;       // equal for exact repeats of a failure, whatever its verdict
    int signal;                 // these four as in StepResult
    char *frames;
    char *log;
    GpuLoss loss;
    uint32_t runs;     // of that step
    uint32_t failures; // among those runs
    LoweredCheck lowered;

    double target_seconds;         // inside the code under test, over all steps and reruns
    VEC(Simulation *) simulations; // private: those above that the judge owns
} Judgement;

// Fails where the case is malformed (ERROR_INPUT), or where the backend is of no further use or
// was interrupted (ERROR_MACHINE). Only success leaves something to free. `options` may be NULL.
// The module must be valid.
bool judge(Backend *backend, const Case *test, const JudgeOptions *options, Judgement *judgement,
           Error *error);
void judgement_free(Judgement *judgement);

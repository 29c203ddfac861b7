// The passes, in their order.
#include "triage/reduce/reduce.h"

#include "triage/identity/examine.h"
#include "triage/identity/recognise.h"
#include "triage/reduce/guard.h"
#include "triage/reduce/passes/passes.h"

typedef enum {
    PHASE_CUT,    // once: a test each, for most of the dispatch and the code
    PHASE_SHRINK, // until none of them finds more
    PHASE_POLISH, // likewise, once the case has been examined
} Phase;

// Compile time falls with size, so the passes that cut most for a test come first.
static const struct {
    Phase phase;
    const char *name;
    Pass *run;
} PASSES[] = {
    {PHASE_CUT, "loop counters", pass_counters},
    {PHASE_CUT, "workgroups", pass_workgroups},
    {PHASE_CUT, "triangles", pass_triangles},
    {PHASE_CUT, "debug info", pass_debug_info},
    {PHASE_CUT, "slice", pass_slice},

    {PHASE_SHRINK, "dead code", pass_dead_code},
    {PHASE_SHRINK, "layout record", pass_layout_record},
    {PHASE_SHRINK, "workgroups", pass_workgroups},
    {PHASE_SHRINK, "triangles", pass_triangles},
    {PHASE_SHRINK, "coverage", pass_coverage},
    {PHASE_SHRINK, "slice", pass_slice},
    {PHASE_SHRINK, "untaken code", pass_untaken},
    {PHASE_SHRINK, "variables", pass_promote},
    {PHASE_SHRINK, "earliest wrong value", pass_observe},
    {PHASE_SHRINK, "effects", pass_effects},
    {PHASE_SHRINK, "one subgroup", pass_one_subgroup},
    {PHASE_SHRINK, "constructs", pass_constructs},
    {PHASE_SHRINK, "one op", pass_isolate},
    {PHASE_SHRINK, "calls", pass_inline},
    {PHASE_SHRINK, "blocks", pass_blocks},
    {PHASE_SHRINK, "capabilities", pass_capabilities},
    {PHASE_SHRINK, "constants", pass_constants},
    {PHASE_SHRINK, "values", pass_values},
    {PHASE_SHRINK, "outputs", pass_outputs},
    {PHASE_SHRINK, "types and forms", pass_narrow},
    {PHASE_SHRINK, "operands", pass_operands},

    {PHASE_POLISH, "fewest lanes", pass_fewest_lanes},
    {PHASE_POLISH, "fewest quads", pass_fewest_quads},
    {PHASE_POLISH, "hints", pass_hints},
    {PHASE_POLISH, "declarations", pass_declarations},
    {PHASE_POLISH, "inputs", pass_inputs},
};

const char *reduce_stop_text(ReduceStop stop) {
    static const char *const TEXTS[] = {
        [REDUCE_MINIMAL] = "no pass makes it any smaller",
        [REDUCE_TIME_LIMIT] = "the time limit was reached",
        [REDUCE_INTERRUPTED] = "it was interrupted",
        [REDUCE_NOT_REPRODUCED] = "the failure did not show again",
        [REDUCE_RECOGNISED] = "it is a bug that was found earlier",
        [REDUCE_TEST_ERROR] = "the test could not be run",
        [REDUCE_TOO_RISKY] =
            "it needs a loop without a counter, which could hang this GPU; see --max-resets",
    };
    return TEXTS[stop];
}

static bool run_phase(Reducer *reducer, Phase phase) {
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(PASSES) && !reducer_stopped(reducer); i++) {
        if (PASSES[i].phase == phase) {
            reducer->progress.pass = PASSES[i].name;
            changed |= PASSES[i].run(reducer);
        }
    }
    return changed;
}

// What the original does in the simulator is what every candidate must do.
static void set_screen(Reducer *reducer) {
    Error ignored;
    Simulation simulation;
    SimOptions options = {.interruption = reducer_interruption(reducer)};
    if (reducer->invocations == 0 || !simulate(&reducer->best, &options, &simulation, &ignored)) {
        return;
    }
    reducer->simulated = simulation.outcome == SIM_FINISHED;
    reducer->proved = !simulation.unproved;
    // Edits often make a loop endless, so the limit follows the original's own length.
    uint64_t steps = simulation.lane_steps / case_workgroups(&reducer->best);
    reducer->step_limit = MIN(2 * steps + 2000, SIM_DEFAULT_STEP_LIMIT);
    simulation_free(&simulation);
    if (reducer->test->fragile && reducer->simulated) {
        guard_start(reducer);
    }
}

static Reducer start(const Case *original, const ReduceTest *test, const ReduceOptions *options,
                     Error *error) {
    static const ReduceOptions DEFAULTS = {0};
    Reducer reducer = {
        .pruning = PRUNE_CONSTRUCTS,
        .max_pruning = PRUNE_CONSTRUCTS,
        .test = test,
        .held_cures = test->held_cures,
        .options = options ? options : &DEFAULTS,
        .started = clock_seconds(),
        .progress.pass = "original",
        .error = error,
    };
    reducer_adopt(&reducer, case_copy(original));
    reducer.progress.original_instructions = reducer.progress.instructions;
    return reducer;
}

static void finish(Reducer *reducer, Reduction *reduction) {
    reduction->best = reducer->best;
    reduction->stop = reducer->stop;
    reduction->held_cures = reducer->held_cures;
    reduction->progress = reducer->progress;
    module_free(reducer->module);
    seen_free(reducer->seen);
    VEC_FREE(&reducer->refused);
    VEC_FREE(&reducer->elements);
    VEC_FREE(&reducer->owners);
}

static void run_passes(Reducer *reducer, Reduction *reduction) {
    run_phase(reducer, PHASE_CUT);
    while (run_phase(reducer, PHASE_SHRINK)) {
    }
    // An edit may keep the failure only if the constructs that it leaves idle stay.
    reducer->max_pruning = PRUNE_VALUES;
    while (run_phase(reducer, PHASE_SHRINK)) {
    }
    reducer->progress.pass = "cures";
    reduction->examination = examine(reducer);
    reduction->examined = !reducer_stopped(reducer);
    while (run_phase(reducer, PHASE_POLISH)) {
    }
}

bool reduce(const Case *original, const ReduceTest *test, const ReduceOptions *options,
            Reduction *reduction, Error *error) {
    if (!spirv_validate(&original->spirv, error)) {
        return false;
    }
    Reducer reducer = start(original, test, options, error);
    *reduction = (Reduction){0};
    if (reducer_confirm(&reducer)) {
        set_screen(&reducer);
        run_passes(&reducer, reduction);
    } else if (reducer.stop == REDUCE_MINIMAL) {
        reducer.stop = REDUCE_NOT_REPRODUCED;
    }
    finish(&reducer, reduction);
    return true;
}

Reduction reduce_recognise(const Case *original, const Mismatch *mismatch, const FoundBug *bugs,
                           size_t bug_count, const ReduceTest *test, const ReduceOptions *options,
                           Error *error) {
    Reducer reducer = start(original, test, options, error);
    reducer.has_mismatch = mismatch != NULL;
    reducer.mismatch = mismatch ? *mismatch : (Mismatch){0};
    set_screen(&reducer);
    run_phase(&reducer, PHASE_CUT);
    reducer.progress.pass = "earlier bugs";
    Reduction reduction = {0};
    for (size_t i = 0; i < bug_count && !reducer_stopped(&reducer); i++) {
        if (found_bug_explains(&reducer, &bugs[i])) {
            reducer.stop = REDUCE_RECOGNISED;
            reduction.recognised = i;
        }
    }
    finish(&reducer, &reduction);
    return reduction;
}

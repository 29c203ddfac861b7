#include "judge/diagnosis/sweep.h"

#include "program/launch.h"

enum {
    TRACE_VALUE_LIMIT = 1 << 20, // steps times invocations
    SHUFFLE_SEED = 1,
    LEAST_SHARED_SIZE = 32,
};

const char *arrangement_name(Arrangement arrangement) {
    static const char *const names[] = {"linear",  "half-filled", "permuted",
                                        "partial", "shared",      "no-helpers"};
    return names[arrangement];
}

const char *swept_outcome_name(SweptOutcome outcome) {
    static const char *const names[] = {"same", "unknown", "different",
                                        "race", "poison",  "stopped"};
    return names[outcome];
}

bool swept_fails(const Swept *swept) {
    return swept->outcome >= SWEPT_RACE || swept->fulfilment.missed > 0;
}

typedef struct {
    const Question *question;
    const Case *test; // the oracle's
    const Module *module;
    const EntryPoint *entry;
    const Simulation *oracle;
    Sweep sweep;
} Sweeper;

static Trace trace_workgroup(const Sweeper *sweeper, const Case *test, const Layout *layout,
                             uint32_t workgroup) {
    Trace trace = {.workgroup = workgroup, .step_limit = TRACE_VALUE_LIMIT / layout->invocations};
    SimOptions options = {
        .layout = layout, .step_limit = sweeper->question->step_limit, .trace = &trace};
    Simulation simulation;
    Error ignored;
    if (simulate(test, &options, &simulation, &ignored)) {
        simulation_free(&simulation);
    }
    return trace;
}

static const TraceStep *next_step(const Trace *trace, size_t *cursor, uint32_t invocation) {
    while (*cursor < trace->steps.count) {
        const TraceStep *step = &trace->steps.items[(*cursor)++];
        if (step->active[invocation]) {
            return step;
        }
    }
    return NULL;
}

static bool results_differ(const TraceStep *a, const TraceStep *b, uint32_t invocations,
                           uint32_t invocation) {
    for (uint32_t component = 0; component < a->type.components; component++) {
        size_t index = (size_t)component * invocations + invocation;
        if (a->values[index] != b->values[index]) {
            return true;
        }
    }
    return false;
}

// Follows the invocation that wrote a differing word through both runs. The place to look is the
// first subgroup op that gives it another result; failing that, the first other value that differs.
static uint32_t find_parting(const Sweeper *sweeper, const Case *test, const Layout *layout,
                             const Note *writer) {
    Trace traces[2] = {
        trace_workgroup(sweeper, sweeper->test, &sweeper->oracle->layout, writer->workgroup),
        trace_workgroup(sweeper, test, layout, writer->workgroup)};
    size_t cursors[2] = {0};
    uint32_t position = 0;
    for (;;) {
        const TraceStep *a = next_step(&traces[0], &cursors[0], writer->invocation);
        const TraceStep *b = next_step(&traces[1], &cursors[1], writer->invocation);
        if (!a || !b || a->position != b->position) {
            break;
        }
        if (!results_differ(a, b, layout->invocations, writer->invocation)) {
            continue;
        }
        const Inst *inst = module_def(sweeper->module, a->id);
        GroupCall call;
        if (inst && group_call_read(sweeper->module, inst, &call)) {
            position = a->position;
            break;
        }
        position = position ? position : a->position;
    }
    trace_free(&traces[0]);
    trace_free(&traces[1]);
    return position ? position : writer->position;
}

// The cause of the first word that is poison here and was not for the oracle.
static const Note *new_poison(const Simulation *oracle, const Simulation *other) {
    for (size_t buffer = 0; buffer < other->buffers.count; buffer++) {
        for (size_t word = 0; word < buffer_words(&other->buffers.items[buffer]); word++) {
            Knowledge knowledge = simulation_word(other, buffer, word);
            if (knowledge.certainty == CERTAIN_POISON && knowledge.cause &&
                (oracle->outcome != SIM_FINISHED ||
                 simulation_word(oracle, buffer, word).certainty != CERTAIN_POISON)) {
                return knowledge.cause;
            }
        }
    }
    return NULL;
}

static void describe_difference(const Sweeper *sweeper, const Case *test, const Simulation *other,
                                Swept *swept) {
    const Simulation *oracle = sweeper->oracle;
    if (oracle->outcome != SIM_FINISHED) {
        swept->outcome = SWEPT_DIFFERENT;
        swept->detail = text_copy("it runs to its end");
        return;
    }
    Comparison comparison = compare_simulations(oracle, other);
    if (comparison.wrong_words == 0) {
        return;
    }
    Mismatch first = comparison.first;
    swept->outcome = SWEPT_DIFFERENT;
    Note writer;
    if (simulation_writer(oracle, first.buffer, first.word * 4, &writer) ||
        simulation_writer(other, first.buffer, first.word * 4, &writer)) {
        swept->location = reflect_location(&sweeper->test->spirv,
                                           find_parting(sweeper, test, &other->layout, &writer));
    }
    swept->detail =
        text_format("%zu word%s differ%s%s%s", comparison.wrong_words,
                    comparison.wrong_words == 1 ? "" : "s", comparison.wrong_words == 1 ? "s" : "",
                    swept->location ? ", from " : "", swept->location ? swept->location : "");
}

static void describe_run(const Sweeper *sweeper, const Case *test, const Simulation *other,
                         Swept *swept) {
    bool finished = other->outcome == SIM_FINISHED;
    const Note *fault = finished ? new_poison(sweeper->oracle, other) : other->stop;
    const Note *race = finished && !sweeper->oracle->race ? other->race : NULL;
    if (other->outcome == SIM_UNSUPPORTED) {
        swept->outcome = SWEPT_UNKNOWN;
        swept->detail = text_copy(other->message);
    } else if (question_overruns_a_guess(sweeper->question, test, other)) {
        swept->outcome = SWEPT_UNKNOWN;
        swept->detail = text_copy("it runs past a buffer whose length was guessed");
    } else if (fault || race) {
        swept->outcome = !finished ? SWEPT_STOPPED : fault ? SWEPT_POISON : SWEPT_RACE;
        fault = fault ? fault : race;
        swept->detail = note_describe(fault, &test->spirv);
        swept->location = reflect_location(&test->spirv, fault->position);
    } else {
        describe_difference(sweeper, test, other, swept);
    }
}

// Takes over the layout, which `swept` describes. A run that is not `reported` only carries the
// buffers on to the next dispatch.
static void run_layout(Sweeper *sweeper, Swept swept, Layout layout, bool reported) {
    const Question *question = sweeper->question;
    char *owner =
        text_format("%s %u of %u", arrangement_name(swept.arrangement), swept.lanes, swept.size);
    Case test;
    bool inexact = false;
    if ((reported || !question->carried->last) &&
        carried_load(question->carried, owner, &test, &inexact)) {
        SimOptions options = {.layout = &layout, .step_limit = question->step_limit};
        Simulation other;
        Error error;
        bool ran = simulate(&test, &options, &other, &error);
        if (!ran) {
            swept.outcome = SWEPT_UNKNOWN;
            swept.detail = reported ? text_copy(error.message) : NULL;
        } else if (reported) {
            describe_run(sweeper, &test, &other, &swept);
        }
        if (ran && other.outcome == SIM_FINISHED) {
            swept.fulfilment =
                inexact ? (Fulfilment){0}
                        : expectations_check(&question->expectations, &other.buffers, &other);
            carried_store(question->carried, owner, &other.buffers, &other);
        }
        if (ran) {
            simulation_free(&other);
        }
        if (reported) {
            VEC_PUSH(&sweeper->sweep, swept);
        }
        case_free(&test);
    }
    free(owner);
    layout_free(&layout);
}

// VK, Full Subgroups: they are promised only where the size divides the workgroup's width.
static bool has_full_subgroups(const Sweeper *sweeper, uint32_t size) {
    return (sweeper->test->subgroup.full || sweeper->module->version >= SPIRV_VERSION(6)) &&
           sweeper->entry->local_size[0] % size == 0;
}

static void run_half_filled(Sweeper *sweeper) {
    uint32_t invocations = sweeper->entry->invocations;
    bool may = case_may_be_half_filled(sweeper->test);
    uint32_t size = HALF_FILLED_SIZE;
    for (uint32_t lanes = size / 2; lanes >= HALF_FILLED_LEAST_LANES; lanes /= 2) {
        Swept swept = {.size = size, .lanes = lanes, .arrangement = ARRANGEMENT_HALF_FILLED};
        run_layout(sweeper, swept, layout_half_filled(invocations, size, may ? lanes : size),
                   may && invocations > lanes);
    }
}

static Layout linear_layout(const Sweeper *sweeper, uint32_t size) {
    return sweeper->entry->stage == SHADER_FRAGMENT
               ? launch_layout_by_triangle(&sweeper->test->draw, size)
               : launch_layout(sweeper->entry, size);
}

// Both runs have one size, so that a difference is due to the neighbours alone.
static void run_shared(Sweeper *sweeper) {
    const Simulation *oracle = sweeper->oracle;
    uint32_t size = MAX(layout_subgroup_size(&oracle->layout), LEAST_SHARED_SIZE);
    Layout layout = linear_layout(sweeper, size);
    SimOptions options = {.layout = &layout, .step_limit = sweeper->question->step_limit};
    Simulation apart;
    if (simulate(sweeper->test, &options, &apart, &(Error){0})) {
        sweeper->oracle = &apart;
        run_layout(sweeper, (Swept){.size = size, .lanes = size, .arrangement = ARRANGEMENT_SHARED},
                   launch_shuffled_layout(sweeper->entry, size, true, &(Random){SHUFFLE_SEED}),
                   apart.outcome == SIM_FINISHED);
        sweeper->oracle = oracle;
        simulation_free(&apart);
    }
    layout_free(&layout);
}

static const Note *find_helper_doubt(const Simulation *simulation) {
    for (size_t buffer = 0; buffer < simulation->buffers.count; buffer++) {
        for (size_t word = 0; word < buffer_words(&simulation->buffers.items[buffer]); word++) {
            const Note *cause = simulation_word(simulation, buffer, word).cause;
            if (cause && cause->kind == NOTE_HELPER) {
                return cause;
            }
        }
    }
    return NULL;
}

// Under maximal reconvergence helpers take part in every op. This runs without that mode, to see
// whether the output depends on them.
static void run_without_helpers(Sweeper *sweeper) {
    Module *module = module_read(&sweeper->test->spirv, &(Error){0});
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        if (inst_word(inst, 1) == SPV_MODE_MAXIMALLY_RECONVERGES) {
            inst->operands[1].word = SpvExecutionModeSubgroupUniformControlFlowKHR;
        }
    }
    Case test = case_with_module(sweeper->test, module_write(module));
    module_free(module);
    const Layout *layout = &sweeper->oracle->layout;
    SimOptions options = {.layout = layout, .step_limit = sweeper->question->step_limit};
    Simulation other;
    if (simulate(&test, &options, &other, &(Error){0})) {
        const Note *doubt = other.outcome == SIM_FINISHED ? find_helper_doubt(&other) : NULL;
        if (doubt) {
            uint32_t size = layout_subgroup_size(layout);
            Swept swept = {size, size, ARRANGEMENT_NO_HELPERS, SWEPT_DIFFERENT,
                           .location = reflect_location(&sweeper->test->spirv, doubt->position)};
            swept.detail = text_format("words may differ, from %s", swept.location);
            VEC_PUSH(&sweeper->sweep, swept);
        }
        simulation_free(&other);
    }
    case_free(&test);
}

static void run_layouts(Sweeper *sweeper) {
    const EntryPoint *entry = sweeper->entry;
    for (uint32_t size = SWEEP_LEAST_SIZE; size <= MAX_SUBGROUP_SIZE; size *= 2) {
        if (!sweeper->test->subgroup.full || has_full_subgroups(sweeper, size)) {
            run_layout(sweeper, (Swept){.size = size, .lanes = size}, linear_layout(sweeper, size),
                       true);
        }
    }
    if (entry->stage == SHADER_FRAGMENT) {
        run_shared(sweeper);
        if (entry->mode == MODE_MAXIMAL) {
            run_without_helpers(sweeper);
        }
        return;
    }
    if (entry->quads == QUADS_NONE) {
        run_half_filled(sweeper);
    }
    uint32_t size = layout_subgroup_size(&sweeper->oracle->layout);
    Random random = {SHUFFLE_SEED};
    Swept swept = {.size = size, .lanes = size, .arrangement = ARRANGEMENT_PERMUTED};
    run_layout(sweeper, swept, launch_shuffled_layout(entry, size, true, &random), true);
    bool full = has_full_subgroups(sweeper, size);
    swept.arrangement = ARRANGEMENT_PARTIAL;
    run_layout(sweeper, swept, launch_shuffled_layout(entry, size, full, &random), !full);
}

Sweep sweep_layouts(const Question *question, const Case *test, const Simulation *oracle) {
    Error ignored;
    Module *module = module_read(&test->spirv, &ignored);
    EntryPoint entry;
    Sweeper sweeper = {
        .question = question, .test = test, .module = module, .entry = &entry, .oracle = oracle};
    if (module && reflect_entry(module, test, &entry, &ignored)) {
        run_layouts(&sweeper);
    }
    module_free(module);
    return sweeper.sweep;
}

void sweep_free(Sweep *sweep) {
    FOR_EACH (swept, sweep) {
        free(swept->detail);
        free(swept->location);
    }
    VEC_FREE(sweep);
}

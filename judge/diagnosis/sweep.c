#include "judge/diagnosis/sweep.h"

enum {
    TRACE_VALUE_LIMIT = 1 << 20, // steps times invocations
    SHUFFLE_SEED = 1,
};

const char *arrangement_name(Arrangement arrangement) {
    static const char *const names[] = {"linear", "permuted", "partial"};
    return names[arrangement];
}

const char *swept_outcome_name(SweptOutcome outcome) {
    static const char *const names[] = {"same", "unknown", "different", "poison", "stopped"};
    return names[outcome];
}

typedef struct {
    const Case *test;
    const Module *module;
    const Simulation *oracle;
    const Expectations *expectations;
    uint64_t step_limit;
} Sweeper;

static Trace trace_workgroup(const Sweeper *sweeper, const Layout *layout, uint32_t workgroup) {
    Trace trace = {.workgroup = workgroup, .step_limit = TRACE_VALUE_LIMIT / layout->invocations};
    SimOptions options = {.layout = layout, .step_limit = sweeper->step_limit, .trace = &trace};
    Simulation simulation;
    Error ignored;
    if (simulate(sweeper->test, &options, &simulation, &ignored)) {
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
static uint32_t find_parting(const Sweeper *sweeper, const Layout *layout, const Note *writer) {
    Trace traces[2] = {trace_workgroup(sweeper, &sweeper->oracle->layout, writer->workgroup),
                       trace_workgroup(sweeper, layout, writer->workgroup)};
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

static void describe_difference(const Sweeper *sweeper, const Simulation *other, Swept *swept) {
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
        swept->location =
            reflect_location(&sweeper->test->spirv, find_parting(sweeper, &other->layout, &writer));
    }
    swept->detail =
        text_format("%zu word%s differ%s%s%s", comparison.wrong_words,
                    comparison.wrong_words == 1 ? "" : "s", comparison.wrong_words == 1 ? "s" : "",
                    swept->location ? ", from " : "", swept->location ? swept->location : "");
}

static Swept run_layout(const Sweeper *sweeper, Layout layout, Arrangement arrangement) {
    Swept swept = {.size = layout_subgroup_size(&layout), .arrangement = arrangement};
    SimOptions options = {.layout = &layout, .step_limit = sweeper->step_limit};
    Simulation other;
    Error error;
    bool ran = simulate(sweeper->test, &options, &other, &error);
    layout_free(&layout);
    if (!ran || other.outcome == SIM_UNSUPPORTED) {
        swept.outcome = SWEPT_UNKNOWN;
        swept.detail = text_copy(ran ? other.message : error.message);
    } else {
        bool finished = other.outcome == SIM_FINISHED;
        const Note *fault = finished ? new_poison(sweeper->oracle, &other) : other.stop;
        if (fault) {
            swept.outcome = finished ? SWEPT_POISON : SWEPT_STOPPED;
            swept.detail = note_describe(fault, &sweeper->test->spirv);
            swept.location = reflect_location(&sweeper->test->spirv, fault->position);
        } else {
            describe_difference(sweeper, &other, &swept);
        }
        if (finished) {
            swept.fulfilment = expectations_check(sweeper->expectations, &other.buffers, &other);
        }
    }
    if (ran) {
        simulation_free(&other);
    }
    return swept;
}

// VK, Full Subgroups: they are promised only where the size divides the workgroup's width.
static bool has_full_subgroups(const Sweeper *sweeper, const EntryPoint *entry, uint32_t size) {
    return (sweeper->test->subgroup.full || sweeper->module->version >= SPIRV_VERSION(6)) &&
           entry->local_size[0] % size == 0;
}

static Sweep run_layouts(const Sweeper *sweeper, const EntryPoint *entry) {
    Sweep sweep = {0};
    for (uint32_t size = SWEEP_LEAST_SIZE; size <= MAX_SUBGROUP_SIZE; size *= 2) {
        if (!sweeper->test->subgroup.full || has_full_subgroups(sweeper, entry, size)) {
            Layout layout = layout_linear(entry->invocations, size);
            VEC_PUSH(&sweep, run_layout(sweeper, layout, ARRANGEMENT_LINEAR));
        }
    }
    uint32_t size = layout_subgroup_size(&sweeper->oracle->layout);
    Random random = {SHUFFLE_SEED};
    Layout permuted = layout_shuffled(entry->invocations, size, true, &random);
    VEC_PUSH(&sweep, run_layout(sweeper, permuted, ARRANGEMENT_PERMUTED));
    if (!has_full_subgroups(sweeper, entry, size)) {
        Layout partial = layout_shuffled(entry->invocations, size, false, &random);
        VEC_PUSH(&sweep, run_layout(sweeper, partial, ARRANGEMENT_PARTIAL));
    }
    return sweep;
}

Sweep sweep_layouts(const Case *test, const Simulation *oracle, const Expectations *expectations,
                    uint64_t step_limit) {
    Error ignored;
    Module *module = module_read(&test->spirv, &ignored);
    EntryPoint entry;
    Sweep sweep = {0};
    if (module && reflect_entry(module, test, &entry, &ignored)) {
        sweep = run_layouts(&(Sweeper){test, module, oracle, expectations, step_limit}, &entry);
    }
    module_free(module);
    return sweep;
}

void sweep_free(Sweep *sweep) {
    FOR_EACH (swept, sweep) {
        free(swept->detail);
        free(swept->location);
    }
    VEC_FREE(sweep);
}

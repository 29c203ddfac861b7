#include "judge/diagnosis/direct3d.h"

#include "judge/diagnosis/sweep.h"
#include "program/robustness.h"

typedef struct {
    Case *test;
    Question question;
    Reliances reliances;
    bool robust;
} Fitting;

// Takes the edited module in place of the case's own, if it is valid.
static bool adopt(Fitting *fitting, const Module *module, const char *kind, const Note *note,
                  const Simulation *simulation, const char *promise) {
    Words *own = &fitting->test->spirv;
    Words spirv = module_write(module);
    if (!spirv_validate(&spirv, &(Error){0})) {
        VEC_FREE(&spirv);
        return false;
    }
    char *what = note_describe(note, own);
    VEC_PUSH(&fitting->reliances, (Reliance){kind, reflect_location(own, note->position),
                                             text_format("%s. %s", what, promise),
                                             layout_subgroup_size(&simulation->layout)});
    free(what);
    VEC_FREE(own);
    *own = spirv;
    return true;
}

// An access past the end of a buffer whose length we guessed does not count: the real one may be
// longer.
static bool add_robustness(Fitting *fitting, Module *module, const Simulation *simulation) {
    const Note *stop = simulation->stop;
    return !fitting->robust && simulation->outcome == SIM_UNDEFINED &&
           (stop->kind == NOTE_OUT_OF_BOUNDS || stop->kind == NOTE_OUTSIDE_IMAGE) &&
           !question_overruns_a_guess(&fitting->question, fitting->test, simulation) &&
           robustness_add(module, stop->position) &&
           (fitting->robust = adopt(
                fitting, module, "robustness", stop, simulation,
                "As in Direct3D, such a read gives zero here and such a write is dropped; Vulkan "
                "promises that only under robustness (robustBufferAccess2, robustImageAccess2)"));
}

static const Note *open_tangle_behind(const Note *note) {
    while (note && note->kind != NOTE_OPEN_TANGLE) {
        note = note->cause;
    }
    return note;
}

static const Note *find_open_tangle(const Simulation *simulation) {
    const Note *found = open_tangle_behind(simulation->unproved);
    for (size_t buffer = 0; buffer < simulation->buffers.count; buffer++) {
        size_t words = buffer_words(&simulation->buffers.items[buffer]);
        for (size_t word = 0; !found && word < words; word++) {
            found = open_tangle_behind(simulation_word(simulation, buffer, word).cause);
        }
    }
    return found;
}

static bool add_reconvergence(Fitting *fitting, Module *module, const Simulation *simulation) {
    bool in_question = simulation->outcome == SIM_FINISHED && simulation->mode != MODE_MAXIMAL &&
                       case_stage(fitting->test) == SHADER_COMPUTE;
    const Note *open = in_question ? find_open_tangle(simulation) : NULL;
    EntryPoint entry;
    if (!open || !reflect_entry(module, fitting->test, &entry, &(Error){0})) {
        return false;
    }
    declare_reconvergence(module, entry.function->def->id, MODE_MAXIMAL);
    return adopt(fitting, module, "hlsl-reconvergence", open, simulation,
                 "HLSL does promise it, so the shader runs with maximal reconvergence; for Vulkan, "
                 "compile it with -fspv-enable-maximal-reconvergence");
}

// False where the dispatch is too long for other sizes to be tried.
static bool fit_size(Fitting *fitting, uint32_t size) {
    bool changed = true;
    bool is_short = false;
    while (changed) {
        Case sized = *fitting->test;
        sized.subgroup.size = size;
        sized.layout = (Layout){0};
        Simulation simulation;
        SimOptions options = {.step_limit = fitting->question.step_limit};
        if (!simulate(&sized, &options, &simulation, &(Error){0})) {
            return false;
        }
        Module *module = module_read(&sized.spirv, &(Error){0});
        changed = add_robustness(fitting, module, &simulation) ||
                  add_reconvergence(fitting, module, &simulation);
        is_short =
            simulation.outcome != SIM_STEP_LIMIT && simulation.lane_steps <= SWEEP_LANE_STEP_LIMIT;
        module_free(module);
        simulation_free(&simulation);
    }
    return is_short;
}

Reliances direct3d_keep_promises(Case *test, const Resources *resources, uint64_t step_limit) {
    Fitting fitting = {.test = test,
                       .question = {.resources = resources, .step_limit = step_limit}};
    uint32_t usual = test->subgroup.size ? test->subgroup.size : SIM_DEFAULT_SUBGROUP_SIZE;
    bool goes_on = fit_size(&fitting, usual) && (!test->subgroup.size || test->subgroup.varying);
    for (uint32_t size = SWEEP_LEAST_SIZE; goes_on && size <= MAX_SUBGROUP_SIZE; size *= 2) {
        goes_on = size == usual || fit_size(&fitting, size);
    }
    return fitting.reliances;
}

void reliances_free(Reliances *reliances) {
    FOR_EACH (reliance, reliances) {
        free(reliance->location);
        free(reliance->text);
    }
    VEC_FREE(reliances);
}

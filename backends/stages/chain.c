// Runs the steps of a stage in turn, and checks the module that comes out.
#include "backends/stages/steps.h"

// It stays among the artefacts even where it is invalid, for the report.
static bool take_module(const Step *step, const StageCall *call, const Case *test,
                        const Artefact *input, const Bytes *output, Translation *translation) {
    if (output->count == 0 || output->count % 4 != 0) {
        return STEP_FAIL(translation, VERDICT_REJECTED,
                         "its output is invalid: %zu bytes are not a SPIR-V binary", output->count);
    }
    Words spirv = bytes_as_words(output);
    Error error;
    bool valid =
        spirv_validate(&spirv, &error) ||
        STEP_FAIL(translation, VERDICT_REJECTED, "its output is invalid: %s", error.message);
    Module *module = valid && step->restore ? step_read(&spirv, translation) : NULL;
    Component maker = translation->component;
    bool own_mistake = module && step->restore(call, test, module, translation);
    Words restored = module ? module_write(module) : (Words){0};
    const Words *kept = module ? &restored : &spirv;
    translation_add(translation, step->file, LANGUAGE_SPIRV, &maker, kept->items, kept->count * 4);
    if (valid ? !own_mistake
              : step->input_may_cause && step->input_may_cause(input, error.message)) {
        translation_blame_from(translation, 0);
    }
    VEC_FREE(&restored);
    module_free(module);
    return translation->verdict == VERDICT_AGREE;
}

static bool run_step(const Step *step, const Step *earlier, const StageCall *call, const Case *test,
                     Translation *translation) {
    Artefact unmade = {.data.items = (uint8_t[1]){0}}; // stands for the input in a rehearsal
    snprintf(unmade.name, sizeof unmade.name, "%s", earlier ? earlier->file : TRANSLATION_INPUT);
    const Artefact *input = artefacts_latest(&translation->artefacts, step->takes);
    Bytes output = {0};
    Artefact taken = input ? *input : unmade; // the list may move while the step runs
    bool ok = step->run(call, test, &taken, &output, translation);
    if (ok && step->gives == LANGUAGE_SPIRV) {
        ok = take_module(step, call, test, &taken, &output, translation);
    } else if (ok) {
        Component maker = step->component ? translation->component : component_own("wavefuzz");
        translation_add(translation, step->file, step->gives, &maker, output.items, output.count);
    }
    VEC_FREE(&output);
    return ok;
}

Chain chain_of_rewrite(const char *component, StepFunction *run) {
    return chain_of((Step){
        .takes = LANGUAGE_SPIRV,
        .gives = LANGUAGE_SPIRV,
        .file = TRANSLATION_OUTPUT,
        .component = component,
        .run = run,
    });
}

void chain_run(const Chain *chain, const StageCall *call, const Case *test,
               Translation *translation) {
    const Step *earlier = NULL;
    FOR_EACH (step, chain) {
        // A rehearsal only collects the components' command lines, so it goes on past a step that
        // gives false.
        if (call->rehearsal && !step->component) {
            continue;
        }
        if (!run_step(step, earlier, call, test, translation) && !call->rehearsal) {
            return;
        }
        earlier = step;
    }
}

// The table of stages, and what is the same for all of them.
#include "backends/stages/steps.h"

static const Stage *const STAGES[] = {
    &GLSL_STAGE, &HLSL_STAGE, &OPT_STAGE, &LOWER_STAGE, &SCALARIZE_STAGE,
};

const Stage *stage_at(size_t index) {
    return index < COUNT_OF(STAGES) ? STAGES[index] : NULL;
}

const Stage *stage_find(const StageSettings *settings, const char *name) {
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        if (strcmp(STAGES[i]->name, name) == 0) {
            return STAGES[i];
        }
    }
    return stage_settings_tool(settings, name) ? &TOOL_STAGE : NULL;
}

static bool fail_unknown_stage(const char *name, Error *error) {
    TextStream names;
    text_open(&names);
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        fprintf(names.file, "%s, ", STAGES[i]->name);
    }
    char *known = text_close(&names);
    error_set(error, ERROR_INPUT, "no stage is named '%s': choose from %sor name a --tool", name,
              known);
    free(known);
    return false;
}

bool stage_check(const StageCall *call, Error *error) {
    const Stage *stage = stage_find(call->settings, call->name);
    if (!stage) {
        return fail_unknown_stage(call->name, error);
    }
    if (call->gl_extensions && stage != &GLSL_STAGE) {
        return FAIL(error, ERROR_INPUT, "gl runs GLSL, which '%s' does not give: use %s+glsl+gl",
                    call->name, call->name);
    }
    if (stage->check) {
        return stage->check(call, error);
    }
    return !call->argument || FAIL(error, ERROR_INPUT, "stage '%s' takes no argument", call->name);
}

bool stage_narrow(const StageCall *call, Target *target, Error *error) {
    const Stage *stage = stage_find(call->settings, call->name);
    return !stage->narrow || stage->narrow(call, target, error);
}

Translation stage_translate(const StageCall *call, const Case *test) {
    const Stage *stage = stage_find(call->settings, call->name);
    Translation translation = {
        .verdict = VERDICT_AGREE,
        .argument =
            stage->pin ? stage->pin(call->argument, &test->spirv) : text_copy(call->argument),
    };
    stage->translate(call, test, &translation);
    return translation;
}

Translation stage_rehearse(StageCall call, const Case *test) {
    call.rehearsal = true;
    bool linked = stage_find(call.settings, call.name)->links_translator;
    return linked ? stage_translate(&call, test) : (Translation){0};
}

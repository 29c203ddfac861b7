// A user's own command. One that takes or gives another language than SPIR-V stands in the chain of
// `glsl`, `hlsl` or `dxil`, in place of the steps between the two languages.
#include "backends/stages/dialect.h"

static const Tool *tool_of(const StageCall *call) {
    return stage_settings_tool(call->settings, call->name);
}

// One that gives the language that it takes has the usual file for its input.
static const char *file_given(const Tool *tool) {
    bool edits = tool->takes == tool->gives;
    switch (tool->gives) {
    case LANGUAGE_GLSL:
        return edits ? "edited.comp" : dialect_file(DIALECT_VULKAN);
    case LANGUAGE_HLSL:
        return edits ? "edited.hlsl" : dialect_file(DIALECT_HLSL_DXC);
    case LANGUAGE_DXIL:
        return edits ? "edited.dxil" : DXIL_FILE;
    default:
        return TRANSLATION_OUTPUT;
    }
}

static Filter tool_filter(const StageCall *call, const char *input_name) {
    Filter filter = {.input_name = input_name, .output_name = file_given(tool_of(call))};
    filter_add(&filter, tool_of(call)->command);
    return filter;
}

static bool check(const StageCall *call, Error *error) {
    const Tool *tool = tool_of(call);
    if (tool->takes == LANGUAGE_DXIL || tool->gives == LANGUAGE_DXIL) {
        return DXIL_STAGE.check(call, error);
    }
    bool hlsl = tool->takes == LANGUAGE_HLSL || tool->gives == LANGUAGE_HLSL;
    return !call->argument || (hlsl && dialect_ending_in(call->argument)) ||
           FAIL(error, ERROR_INPUT, "stage '%s' takes %s", call->name,
                hlsl ? "glslang, dxc, vkd3d or dxil-spirv" : "no argument");
}

static bool narrow(const StageCall *call, Target *target, Error *error) {
    Filter filter = tool_filter(call, NULL);
    bool found = program_version(&filter.arguments, NULL, error) != NULL;
    arguments_free(&filter.arguments);
    Dialect dialect = dialect_of(call);
    return found &&
           (!dialect ||
            (dialect & DIALECTS_HLSL ? &HLSL_STAGE : &GLSL_STAGE)->narrow(call, target, error));
}

static bool run_tool(const StageCall *call, const char *name, const void *input, size_t size,
                     Bytes *output, Translation *translation) {
    Filter filter = tool_filter(call, name);
    Error reported_by_the_run;
    const char *version = program_version(&filter.arguments, NULL, &reported_by_the_run);
    step_begin(call, translation, call->name, version ? version : "");
    filter_record(&filter, translation);
    bool ok = filter_run(&filter, call, input, size, output, translation);
    arguments_free(&filter.arguments);
    return ok;
}

static bool translate(const StageCall *call, const Case *test, const Artefact *input, Bytes *output,
                      Translation *translation) {
    if (tool_of(call)->takes != LANGUAGE_SPIRV) {
        return run_tool(call, input->name, input->data.items, input->data.count, output,
                        translation);
    }
    Words prepared = {0};
    const Words *spirv = dialect_of(call) ? &prepared : &test->spirv;
    bool ok =
        (!dialect_of(call) || prepare_for_writer(call, test, &prepared, NULL, translation)) &&
        run_tool(call, TRANSLATION_INPUT, spirv->items, spirv->count * 4, output, translation);
    VEC_FREE(&prepared);
    return ok;
}

static Chain chain(const StageCall *call) {
    const Tool *tool = tool_of(call);
    if (!dialect_of(call)) {
        return chain_of_rewrite(call->name, translate);
    }
    Step own = {
        .takes = tool->takes,
        .gives = tool->gives,
        .file = file_given(tool),
        .component = call->name,
        .run = translate,
    };
    if (tool->gives == LANGUAGE_SPIRV) {
        own.restore = dialect_of(call) & DIALECTS_DXIL ? way_back_restore : source_restore;
        own.input_may_cause = dialect_of(call) & DIALECTS_HLSL ? NULL : glsl_may_lack_capability;
    }
    Chain built_in = source_chain(call);
    Chain chain = {0};
    size_t at = 0;
    while (built_in.items[at].takes != tool->takes) {
        chain.items[chain.count++] = built_in.items[at++];
    }
    chain.items[chain.count++] = own;
    while (at < built_in.count &&
           (tool->gives == LANGUAGE_SPIRV || built_in.items[at].takes != tool->gives)) {
        at++;
    }
    while (at < built_in.count) {
        chain.items[chain.count++] = built_in.items[at++];
    }
    return chain;
}

// First the built-in chain without the tool, from the tool's input on; then that chain's own
// detours.
static Detours detours(const StageCall *call) {
    const Tool *tool = tool_of(call);
    Detours detours = {0};
    if (!dialect_of(call)) {
        return detours;
    }
    Chain built_in = source_chain(call);
    for (size_t at = 1; at < built_in.count; at++) {
        if (built_in.items[at].takes == tool->takes) {
            Detour without = {.chain.count = built_in.count - at,
                              .from = built_in.items[at - 1].file};
            memcpy(without.chain.items, built_in.items + at, without.chain.count * sizeof(Step));
            detours_add(&detours, without);
        }
    }
    Detours usual = source_detours(call);
    FOR_EACH (detour, &usual) {
        if (detour->chain.items[0].takes == tool->gives) {
            detour->from = file_given(tool);
        }
        detours_add(&detours, *detour);
    }
    return detours;
}

const Stage TOOL_STAGE = {
    .name = "tool",
    .usage = "NAME",
    .summary = "a command given as --tool NAME[:TAKES:GIVES]='COMMAND {in} {out}'",
    .check = check,
    .narrow = narrow,
    .chain = chain,
    .detours = detours,
};

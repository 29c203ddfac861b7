// The step from text back to SPIR-V by glslang: the linked library, or the user's program.
#include "backends/stages/dialect.h"
#include "program/glslang_hlsl.h"
#include "program/source.h"

static Filter glslang_command(const StageCall *call, const char *file, bool hlsl, bool fragment,
                              uint32_t minor) {
    Filter filter = filter_of(call, TRANSLATOR_GLSLANG, file, TRANSLATION_OUTPUT);
    filter_add(&filter, hlsl ? "-D -e main" : "");
    filter_add(&filter, fragment ? "-S frag -V" : hlsl ? "-S comp -V" : "-V");
    filter_add(&filter, "--target-env");
    arguments_add(&filter.arguments, "vulkan1.%d", minor >= 6 ? 3 : minor >= 4 ? 2 : 1);
    filter_add(&filter, "--target-env");
    arguments_add(&filter.arguments, "spirv1.%u", minor);
    filter_add(&filter, "{in} -o {out}");
    return filter;
}

static bool compile_in_process(bool hlsl, const char *text, const SourceOptions *options,
                               Bytes *output, Translation *translation) {
    Words spirv;
    Error error;
    if (!source_compile(hlsl ? LANGUAGE_HLSL : LANGUAGE_GLSL, text, options, &spirv, &error)) {
        return STEP_FAIL(translation, VERDICT_REJECTED, "%s", error.message);
    }
    VEC_APPEND(output, spirv.items, spirv.count * 4);
    VEC_FREE(&spirv);
    return true;
}

static void make_builtins_flat(Module *module) {
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        uint32_t builtin = 0;
        if (inst->op == SpvOpVariable &&
            reflect_decoration(module, inst->id, SpvDecorationBuiltIn, &builtin) &&
            (builtin == SpvBuiltInSubgroupSize || builtin == SpvBuiltInSubgroupLocalInvocationId) &&
            !reflect_decoration(module, inst->id, SpvDecorationFlat, NULL)) {
            declare_in(module, SECTION_ANNOTATIONS, SpvOpDecorate,
                       OPERANDS(ID(inst->id), LITERAL(SpvDecorationFlat)));
        }
    }
}

static bool compile(const StageCall *call, const Case *test, const Artefact *input, Bytes *output,
                    Translation *translation) {
    Dialect dialect = dialect_of(call);
    bool hlsl = dialect & DIALECTS_HLSL;
    const char *text = artefact_text(input);
    char *twin = dialect & DIALECTS_FALLBACK && !call->rehearsal ? path_twin(dialect, text) : NULL;
    text = twin ? twin : text;
    // Subgroup ops came with SPIR-V 1.3.
    uint32_t minor = MIN(MAX(test->spirv.items[1] >> 8 & 0xff, 3), 6);
    SourceOptions options = {.version = SPIRV_VERSION(minor),
                             .fragment = case_stage(test) == SHADER_FRAGMENT};
    Filter filter = glslang_command(call, input->name, hlsl, options.fragment, minor);
    if (!(dialect & DIALECTS_OPENGL)) {
        filter_record(&filter, translation);
    }
    bool ok = translator_begin(call, TRANSLATOR_GLSLANG, source_compiler_version(), translation) &&
              (call->settings->executables[TRANSLATOR_GLSLANG]
                   ? filter_run(&filter, call, text, strlen(text), output, translation)
                   : compile_in_process(hlsl, text, &options, output, translation));
    if (ok && options.fragment && quirk_is_active(call, QUIRK_HLSL_FLAT_BUILTIN)) {
        step_mend_output(output, make_builtins_flat);
    }
    if (translation->verdict == VERDICT_REJECTED) {
        source_blame_writer(call, translation);
    }
    arguments_free(&filter.arguments);
    free(twin);
    return ok;
}

static bool compile_linked(const StageCall *call, const Case *test, const Artefact *input,
                           Bytes *output, Translation *translation) {
    StageSettings settings = *call->settings;
    settings.executables[TRANSLATOR_GLSLANG] = NULL;
    StageCall linked = *call;
    linked.settings = &settings;
    return compile(&linked, test, input, output, translation);
}

// HLSL has no inclusive scan, so one in the output is the compiler's own mistake.
static bool has_inclusive_scan(const Module *module) {
    Words spirv = module_write(module);
    Module *copy = module_read(&spirv, &(Error){0});
    bool found = copy && glslang_mend_prefix_scans(copy);
    module_free(copy);
    VEC_FREE(&spirv);
    return found;
}

static bool restore(const StageCall *call, const Case *test, Module *module,
                    Translation *translation) {
    bool own_mistake = false;
    if (quirk_is_active(call, QUIRK_HLSL_INCLUSIVE_PREFIX)) {
        glslang_mend_prefix_scans(module);
    } else if (dialect_of(call) == DIALECT_HLSL_GLSLANG) {
        own_mistake = has_inclusive_scan(module);
    }
    source_restore(call, test, module, translation);
    return own_mistake;
}

Step glslang_step(Dialect dialect, bool linked) {
    return (Step){
        .takes = dialect_language(dialect),
        .gives = LANGUAGE_SPIRV,
        .file = TRANSLATION_OUTPUT,
        .component = translator_name(TRANSLATOR_GLSLANG),
        .run = linked ? compile_linked : compile,
        .restore = restore,
        .input_may_cause = dialect & DIALECTS_HLSL ? NULL : glsl_may_lack_capability,
    };
}

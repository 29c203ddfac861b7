// The round trip that `glsl` and `hlsl` share, and who is blamed along it.
#include "program/source.h"
#include "backends/stages/dialect.h"

Dialect dialect_of(const StageCall *call) {
    const Stage *stage = stage_find(call->settings, call->name);
    if (stage == &HLSL_STAGE) {
        return call->settings->executables[TRANSLATOR_DXC] ? DIALECT_HLSL_DXC
                                                           : DIALECT_HLSL_GLSLANG;
    }
    if (stage != &GLSL_STAGE) {
        return 0;
    }
    if (call->argument) {
        return path_from_name(call->argument);
    }
    return call->gl_extensions ? path_of_context(call->gl_extensions) : DIALECT_VULKAN;
}

void source_narrow(const StageCall *call, Target *target) {
    // Neither language can ask for float controls.
    target->features &=
        ~(FEATURE_BIT(FEATURE_PRESERVE_FLOAT16) | FEATURE_BIT(FEATURE_PRESERVE_FLOAT32) |
          FEATURE_BIT(FEATURE_PRESERVE_FLOAT64) | FEATURE_BIT(FEATURE_VARIABLE_POINTERS));
    if (dialect_of(call) != DIALECT_VULKAN) {
        target->features &=
            ~(FEATURE_BIT(FEATURE_TEXEL_BUFFERS) | FEATURE_BIT(FEATURE_DEVICE_ADDRESS) |
              FEATURE_BIT(FEATURE_MEMORY_MODEL));
    }
    FeatureSet modes =
        FEATURE_BIT(FEATURE_UNIFORM_CONTROL_FLOW) | FEATURE_BIT(FEATURE_MAXIMAL_RECONVERGENCE);
    target->dropped |= modes;
    if (dialect_of(call) != DIALECT_VULKAN || quirk_is_active(call, QUIRK_DROPPED_MODE)) {
        target->features &= ~modes;
    }
}

static bool decompile(const StageCall *call, const Case *test, Module *module,
                      const EntryPoint *entry, Translation *translation) {
    if (!prepare_module(call, test, module, translation)) {
        return false;
    }
    Words input = module_write(module);
    const InstList *entries = &module->sections[SECTION_ENTRY_POINTS];
    char *name = entries->first == entries->last ? NULL : inst_string(entry->inst, 2);
    bool ok = cross_decompile(call, &input, name, translation);
    free(name);
    // The header's five words differ anyway.
    if (input.count == test->spirv.count &&
        memcmp(input.items + 5, test->spirv.items + 5, (input.count - 5) * 4) == 0) {
        VEC_FREE(&input);
    }
    translation->input = input;
    return ok;
}

// Errors after the first mostly follow from it.
static void keep_first_error(Translation *translation) {
    const char *log = translation->message;
    const char *error = strcasestr(log, "error: ");
    error = error ? error : log;
    step_refuse(translation, VERDICT_REJECTED, "%s refuses its output: %.*s",
                translation->component.name, (int)strcspn(error, "\n"), error);
}

// Text that does not compile is its writer's fault. A crash or a hang is the compiler's.
static bool compile(const StageCall *call, uint32_t version, const Component *writer,
                    Translation *translation) {
    Dialect dialect = dialect_of(call);
    char *twin = dialect & DIALECTS_FALLBACK ? path_twin(dialect, translation->source) : NULL;
    bool ok = compile_text(call, twin ? twin : translation->source, version, translation);
    free(twin);
    if (translation->verdict == VERDICT_REJECTED && strcasestr(translation->message, "error: ")) {
        keep_first_error(translation);
        if (dialect & DIALECTS_FALLBACK) {
            path_reword_error(dialect, &translation->message);
        }
        translation->component = *writer;
    }
    return ok;
}

// HLSL has no inclusive scan, so one in the output is the compiler's own mistake.
static bool has_inclusive_scan(Translation *translation) {
    Module *copy = step_read(&translation->spirv, translation);
    bool found = copy && source_mend_prefix_scans(copy);
    module_free(copy);
    return found;
}

// Leaves the component that wrong words would be charged to.
static void finish(const StageCall *call, const Case *test, Reconvergence mode,
                   const Component *writer, Translation *translation) {
    Module *module =
        step_validate(translation) ? step_read(&translation->spirv, translation) : NULL;
    if (!module) {
        return;
    }
    Dialect dialect = dialect_of(call);
    translation->compiler = translation->component;
    bool mends_scans = quirk_is_active(call, QUIRK_HLSL_INCLUSIVE_PREFIX);
    if (mends_scans) {
        source_mend_prefix_scans(module);
    }
    if (mends_scans || dialect != DIALECT_HLSL_GLSLANG || !has_inclusive_scan(translation)) {
        translation->component = *writer;
    }
    restore_interface(call, test, module);
    VEC_FREE(&translation->spirv);
    translation->spirv = module_write(module);
    EntryPoint entry;
    Error error;
    if (!reflect_entry(module, test, &entry, &error)) {
        step_refuse(translation, VERDICT_REJECTED, "its output is invalid: %s", error.message);
    } else if (entry.mode < mode && dialect == DIALECT_VULKAN &&
               !quirk_is_active(call, QUIRK_DROPPED_MODE)) {
        step_refuse(translation, VERDICT_REJECTED, "its output lacks the reconvergence mode");
    }
    module_free(module);
}

void source_translate(const StageCall *call, const Case *test, Translation *translation) {
    Module *module = step_read(&test->spirv, translation);
    EntryPoint entry;
    Error error;
    if (module && !reflect_entry(module, test, &entry, &error)) {
        step_refuse(translation, VERDICT_UNSUPPORTED, "%s", error.message);
    } else if (module && decompile(call, test, module, &entry, translation)) {
        Component writer = translation->component;
        mend_text(call, &translation->source);
        if (compile(call, module->version, &writer, translation)) {
            finish(call, test, entry.mode, &writer, translation);
        }
    } else if (module && call->rehearsal) {
        compile_text(call, "", module->version, translation);
    }
    module_free(module);
}

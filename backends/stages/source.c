// What the stages that go through source text share: the dialect, the chain of steps, and the
// detours that tell those steps apart.
#include "backends/places.h"
#include "backends/stages/dialect.h"

Dialect dialect_ending_in(const char *translator) {
    static const struct {
        Translator last;
        Dialect dialect;
    } ENDINGS[] = {
        {TRANSLATOR_GLSLANG, DIALECT_HLSL_GLSLANG},
        {TRANSLATOR_DXC, DIALECT_HLSL_DXC},
        {TRANSLATOR_VKD3D, DIALECT_VKD3D},
        {TRANSLATOR_DXIL_SPIRV, DIALECT_DXIL_SPIRV},
    };
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (strcmp(translator, translator_name(ENDINGS[i].last)) == 0) {
            return ENDINGS[i].dialect;
        }
    }
    return 0;
}

// The language, other than SPIR-V, that is furthest along the stage's chain.
static Language language_of(const StageCall *call) {
    const Stage *stage = stage_find(call->settings, call->name);
    if (stage == &TOOL_STAGE) {
        const Tool *tool = stage_settings_tool(call->settings, call->name);
        return tool->gives != LANGUAGE_SPIRV ? tool->gives : tool->takes;
    }
    return stage == &DXIL_STAGE   ? LANGUAGE_DXIL
           : stage == &HLSL_STAGE ? LANGUAGE_HLSL
           : stage == &GLSL_STAGE ? LANGUAGE_GLSL
                                  : LANGUAGE_SPIRV;
}

static Dialect glsl_dialect(const StageCall *call) {
    if (call->argument) {
        return path_from_name(call->argument);
    }
    if (call->wanted != LANGUAGE_OPENGL_GLSL || stage_settings_tool(call->settings, call->name)) {
        return DIALECT_VULKAN;
    }
    return call->gl_extensions ? path_of_context(call->gl_extensions) : DIALECTS_OPENGL;
}

Dialect dialect_of(const StageCall *call) {
    char *const *own = call->settings->executables;
    Language language = language_of(call);
    if (language == LANGUAGE_SPIRV || language == LANGUAGE_GLSL) {
        return language == LANGUAGE_GLSL ? glsl_dialect(call) : 0;
    }
    if (call->argument) {
        return dialect_ending_in(call->argument);
    }
    if (language == LANGUAGE_DXIL) {
        return own[TRANSLATOR_DXIL_SPIRV] ? DIALECT_DXIL_SPIRV : DIALECT_VKD3D;
    }
    return own[TRANSLATOR_DXC] ? DIALECT_HLSL_DXC : DIALECT_HLSL_GLSLANG;
}

void source_narrow(const StageCall *call, Target *target) {
    // Neither language can ask for float controls.
    target->features &=
        ~(FEATURE_BIT(FEATURE_PRESERVE_FLOAT16) | FEATURE_BIT(FEATURE_PRESERVE_FLOAT32) |
          FEATURE_BIT(FEATURE_PRESERVE_FLOAT64) | FEATURE_BIT(FEATURE_VARIABLE_POINTERS));
    if (dialect_of(call) != DIALECT_VULKAN) {
        target->features &=
            ~(FEATURE_BIT(FEATURE_TEXEL_BUFFERS) | FEATURE_BIT(FEATURE_DEVICE_ADDRESS) |
              FEATURE_BIT(FEATURE_MEMORY_MODEL) | FEATURES_IMAGES |
              FEATURE_BIT(FEATURE_DESCRIPTOR_INDEXING) | FEATURE_BIT(FEATURE_DOT_PRODUCT) |
              FEATURE_BIT(FEATURE_COOPERATIVE_MATRIX));
    }
    if (dialect_of(call) & DIALECTS_HLSL) { // its `discard` is a demote
        target->features &= ~FEATURE_BIT(FEATURE_TERMINATE);
    }
    if (dialect_of(call) & DIALECTS_DXC) { // HLSL's own rule is as strong as either mode
        return;
    }
    FeatureSet modes =
        FEATURE_BIT(FEATURE_UNIFORM_CONTROL_FLOW) | FEATURE_BIT(FEATURE_MAXIMAL_RECONVERGENCE);
    target->dropped |= modes;
    if (dialect_of(call) != DIALECT_VULKAN || quirk_is_active(call, QUIRK_DROPPED_MODE)) {
        target->features &= ~modes;
    }
}

Language dialect_language(Dialect dialect) {
    if (dialect & DIALECTS_HLSL) {
        return LANGUAGE_HLSL;
    }
    return dialect & DIALECTS_OPENGL ? LANGUAGE_OPENGL_GLSL : LANGUAGE_GLSL;
}

const char *dialect_file(Dialect dialect) {
    return dialect & DIALECTS_HLSL ? "output.hlsl" : "output.comp";
}

// For a detour of `hlsl`, dxil-spirv if there is one, since it takes 16-bit types.
static Translator way_back_of(const StageCall *call) {
    Dialect dialect = dialect_of(call);
    char *found = places_program(translator_name(TRANSLATOR_DXIL_SPIRV));
    bool is_there = found || call->settings->executables[TRANSLATOR_DXIL_SPIRV];
    free(found);
    return dialect == DIALECT_DXIL_SPIRV || (dialect != DIALECT_VKD3D && is_there)
               ? TRANSLATOR_DXIL_SPIRV
               : TRANSLATOR_VKD3D;
}

static Chain through_dxil(const StageCall *call, bool optimized) {
    return (Chain){{dxc_dxil_step(optimized), way_back_step(way_back_of(call))}, 2};
}

Chain source_chain(const StageCall *call) {
    Dialect dialect = dialect_of(call);
    if (dialect & DIALECTS_DXIL) {
        return (Chain){{cross_step(dialect), dxc_dxil_step(true), way_back_step(way_back_of(call))},
                       3};
    }
    Step compile =
        dialect == DIALECT_HLSL_DXC ? dxc_spirv_step(true) : glslang_step(dialect, false);
    return (Chain){{cross_step(dialect), compile}, 2};
}

// The cheapest come first. glslang is not used to check DXC: it reads an older HLSL, where ?: and
// && evaluate all their operands, so wrong text could pass with it.
Detours source_detours(const StageCall *call) {
    Dialect dialect = dialect_of(call);
    const char *text = dialect_file(dialect);
    Detours detours = {0};
    if (dialect & DIALECTS_DXIL) {
        Translator other = dialect == DIALECT_VKD3D ? TRANSLATOR_DXIL_SPIRV : TRANSLATOR_VKD3D;
        detours_add(&detours, (Detour){chain_of(way_back_step(other)), DXIL_FILE, NULL});
        detours_add(&detours, (Detour){through_dxil(call, false), text, "DXIL optimiser"});
        detours_add(&detours, (Detour){chain_of(dxc_spirv_step(false)), text, "DXIL generator"});
    } else if (dialect == DIALECT_HLSL_DXC) {
        detours_add(&detours, (Detour){chain_of(dxc_spirv_step(false)), text, "SPIR-V optimiser"});
        detours_add(&detours, (Detour){through_dxil(call, false), text, "SPIR-V generator"});
    } else if (call->settings->executables[TRANSLATOR_GLSLANG]) {
        detours_add(&detours, (Detour){chain_of(glslang_step(dialect, true)), text, NULL});
    }
    return detours;
}

// Text that does not compile is likelier to be its writer's fault than the compiler's. Errors after
// the first mostly follow from it.
void source_blame_writer(const StageCall *call, Translation *translation) {
    const char *first_error = strcasestr(translation->message, "error: ");
    if (!first_error) {
        return;
    }
    Component compiler = translation->component;
    step_refuse(translation, VERDICT_REJECTED, "%s refuses its output: %.*s", compiler.name,
                (int)strcspn(first_error, "\n"), first_error);
    if (dialect_of(call) & DIALECTS_FALLBACK) {
        path_reword_error(dialect_of(call), &translation->message);
    }
    translation_blame_from(translation, 0);
    components_add(&translation->others, &compiler);
}

// With GL_EXT_spirv_intrinsics, the text itself lists the capabilities of such an instruction.
bool glsl_may_lack_capability(const Artefact *text, const char *complaint) {
    static const char OPCODE[] = "id = ";
    const char *at = strstr(complaint, "capability") ? artefact_text(text) : "";
    while ((at = strstr(at, "spirv_instruction")) && (at = strstr(at, OPCODE))) {
        SpvOp op = (SpvOp)strtoul(at + strlen(OPCODE), NULL, 10);
        if (strstr(complaint, spirv_op_name(op))) {
            return true;
        }
    }
    return false;
}

Reconvergence source_mode_of(const Case *test) {
    Module *module = module_read(&test->spirv, &(Error){0});
    EntryPoint entry;
    bool known = module && reflect_entry(module, test, &entry, &(Error){0});
    module_free(module);
    return known ? entry.mode : MODE_CORE;
}

// Helpers take no part in HLSL's wave ops, and maximal reconvergence would make them.
Reconvergence hlsl_mode_of(const Case *test) {
    Reconvergence mode = source_mode_of(test);
    return case_stage(test) == SHADER_FRAGMENT ? MIN(mode, MODE_SUBGROUP_UNIFORM) : mode;
}

// HLSL promises all that either mode does, but DXIL and DXC's SPIR-V need not say so. Maximal
// reconvergence forbids some shapes of control flow, and a module that has one goes without.
static void keep_mode(const Case *test, Module *module, const EntryPoint *entry) {
    Reconvergence mode = hlsl_mode_of(test);
    if (entry->mode >= mode) {
        return;
    }
    Words spirv = module_write(module);
    Module *copy = module_read(&spirv, &(Error){0});
    VEC_FREE(&spirv);
    declare_reconvergence(copy, entry->function->def->id, mode);
    spirv = module_write(copy);
    if (spirv_validate(&spirv, &(Error){0})) {
        declare_reconvergence(module, entry->function->def->id, mode);
    }
    VEC_FREE(&spirv);
    module_free(copy);
}

bool source_restore(const StageCall *call, const Case *test, Module *module,
                    Translation *translation) {
    Dialect dialect = dialect_of(call);
    restore_interface(call, test, module);
    if (dialect & DIALECTS_HLSL && case_stage(test) == SHADER_FRAGMENT) {
        restore_coverage(module);
    }
    EntryPoint entry;
    Error error;
    if (!reflect_entry(module, test, &entry, &error)) {
        step_refuse(translation, VERDICT_REJECTED, "its output is invalid: %s", error.message);
    } else if (dialect & DIALECTS_DXC) {
        keep_mode(test, module, &entry);
    } else if (dialect == DIALECT_VULKAN && !quirk_is_active(call, QUIRK_DROPPED_MODE) &&
               entry.mode < source_mode_of(test)) {
        step_refuse(translation, VERDICT_REJECTED, "its output lacks the reconvergence mode");
    }
    return false;
}

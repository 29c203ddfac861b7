// The steps that DXC takes from HLSL: to SPIR-V, and to DXIL with its disassembly.
#include "backends/stages/dialect.h"
#include "program/source.h"

// vkd3d-shader reads no DXIL of shader model 6.6 or later, nor any that allows 16-bit types. A
// profile among the user's flags stays.
static void add_profile(Filter *filter, const Case *test, const char *text) {
    bool given = false;
    FOR_EACH (argument, &filter->arguments) {
        given |= text_starts_with(*argument, "-T");
    }
    if (!given) {
        filter_add(filter, case_stage(test) == SHADER_FRAGMENT ? "-T ps_6_2" : "-T cs_6_2");
    }
    if (strstr(text, "16_t") || strstr(text, "half")) {
        filter_add(filter, "-enable-16bit-types");
    }
}

// Past its front end, DXC has accepted the text, and any error is its own.
static bool admits_fault(const char *message) {
    static const char *const ADMISSIONS[] = {
        "validation errors",  "generated SPIR-V is invalid", "failed to legalize",
        "failed to optimize", "Internal compiler error",     "Internal Compiler error",
        "file a bug report",
    };
    for (size_t i = 0; i < COUNT_OF(ADMISSIONS); i++) {
        if (strstr(message, ADMISSIONS[i])) {
            return true;
        }
    }
    return false;
}

// Only the validator notices that the text stores a variable that it never set.
static void weigh_refusal(const StageCall *call, Translation *translation) {
    const char *unset = strstr(translation->message, "error: Assignment of undefined values");
    if (unset) {
        step_refuse(translation, VERDICT_REJECTED, "%s", unset);
    }
    if (unset || !admits_fault(translation->message)) {
        source_blame_writer(call, translation);
    }
}

// It frees the filter.
static bool run_dxc(Filter *filter, const StageCall *call, const Artefact *input, Bytes *output,
                    Translation *translation) {
    filter_record(filter, translation);
    bool ok = translator_begin(call, TRANSLATOR_DXC, NULL, translation) &&
              filter_run(filter, call, input->data.items, input->data.count, output, translation);
    if (translation->verdict == VERDICT_REJECTED && !call->rehearsal) {
        weigh_refusal(call, translation);
    }
    arguments_free(&filter->arguments);
    return ok;
}

static Filter dxc_filter(const StageCall *call, const Case *test, const Artefact *input,
                         const char *output_name, bool optimized) {
    Filter filter = filter_of(call, TRANSLATOR_DXC, input->name, output_name);
    filter_add(&filter, optimized ? "-no-warnings" : "-Od -no-warnings");
    add_profile(&filter, test, artefact_text(input));
    return filter;
}

// A quad op needs no derivative groups: its quads are lanes 4k to 4k + 3 in any case.
static void drop_derivative_groups(Module *module) {
    for (Section section = SECTION_CAPABILITIES; section <= SECTION_EXECUTION_MODES; section++) {
        FOR_EACH_INST (inst, &module->sections[section]) {
            uint32_t word = inst_word(inst, inst->op == SpvOpExecutionMode);
            if ((inst->op == SpvOpCapability &&
                 (word == SpvCapabilityComputeDerivativeGroupQuadsNV ||
                  word == SpvCapabilityComputeDerivativeGroupLinearNV)) ||
                (inst->op == SpvOpExecutionMode &&
                 (word == SpvExecutionModeDerivativeGroupQuadsNV ||
                  word == SpvExecutionModeDerivativeGroupLinearNV)) ||
                (inst->op == SpvOpExtension &&
                 (inst_string_equals(inst, 0, "SPV_KHR_compute_shader_derivatives") ||
                  inst_string_equals(inst, 0, "SPV_NV_compute_shader_derivatives")))) {
                inst_remove(module, inst);
            }
        }
    }
}

static bool to_spirv(bool optimized, const StageCall *call, const Case *test, const Artefact *input,
                     Bytes *output, Translation *translation) {
    Filter filter = dxc_filter(call, test, input, TRANSLATION_OUTPUT, optimized);
    filter_add(&filter, "-spirv");
    arguments_add(&filter.arguments, "-fspv-target-env=%s",
                  source_dxc_environment(test->spirv.items[1]));
    if (hlsl_mode_of(test) == MODE_MAXIMAL) {
        filter_add(&filter, "-fspv-enable-maximal-reconvergence");
    }
    bool mends = strstr(artefact_text(input), "Quad") && !strstr(artefact_text(input), "ddx") &&
                 !strstr(artefact_text(input), "ddy") &&
                 quirk_is_in_force(call, QUIRK_DERIVATIVE_GROUPS);
    filter_add(&filter, mends ? "-Vd {in} -Fo {out}" : "{in} -Fo {out}");
    bool ok = run_dxc(&filter, call, input, output, translation);
    if (ok && mends) {
        step_mend_output(output, drop_derivative_groups);
    }
    return ok;
}

static bool to_dxil(bool optimized, const StageCall *call, const Case *test, const Artefact *input,
                    Bytes *output, Translation *translation) {
    Filter filter = dxc_filter(call, test, input, DXIL_FILE, optimized);
    filter.listing_name = DXIL_LISTING;
    filter_add(&filter, "{in} -Fo {out} -Fc {listing}");
    return run_dxc(&filter, call, input, output, translation);
}

static bool to_spirv_optimized(const StageCall *call, const Case *test, const Artefact *input,
                               Bytes *output, Translation *translation) {
    return to_spirv(true, call, test, input, output, translation);
}

static bool to_spirv_unoptimized(const StageCall *call, const Case *test, const Artefact *input,
                                 Bytes *output, Translation *translation) {
    return to_spirv(false, call, test, input, output, translation);
}

static bool to_dxil_optimized(const StageCall *call, const Case *test, const Artefact *input,
                              Bytes *output, Translation *translation) {
    return to_dxil(true, call, test, input, output, translation);
}

static bool to_dxil_unoptimized(const StageCall *call, const Case *test, const Artefact *input,
                                Bytes *output, Translation *translation) {
    return to_dxil(false, call, test, input, output, translation);
}

Step dxc_spirv_step(bool optimized) {
    return (Step){
        .takes = LANGUAGE_HLSL,
        .gives = LANGUAGE_SPIRV,
        .file = TRANSLATION_OUTPUT,
        .component = translator_name(TRANSLATOR_DXC),
        .run = optimized ? to_spirv_optimized : to_spirv_unoptimized,
        .restore = source_restore,
    };
}

Step dxc_dxil_step(bool optimized) {
    return (Step){
        .takes = LANGUAGE_HLSL,
        .gives = LANGUAGE_DXIL,
        .file = DXIL_FILE,
        .component = translator_name(TRANSLATOR_DXC),
        .run = optimized ? to_dxil_optimized : to_dxil_unoptimized,
    };
}

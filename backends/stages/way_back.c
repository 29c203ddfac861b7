// The step from DXIL back to SPIR-V: by vkd3d-shader, as in Wine, or by dxil-spirv, as in Proton.
#include "backends/stages/dialect.h"
#include "program/from_dxil.h"

// Neither implements all of DXIL, and each says so in these words.
static bool admits_limit(const char *message) {
    static const char *const ADMISSIONS[] = {"not supported", "nsupported", "nhandled",
                                             "not implemented", "nimplemented"};
    for (size_t i = 0; i < COUNT_OF(ADMISSIONS); i++) {
        if (strstr(message, ADMISSIONS[i])) {
            return true;
        }
    }
    return false;
}

// DXC validates its DXIL. A user's tool may not, so it is blamed first when its DXIL is refused.
static void weigh_refusal(const Artefact *input, Translation *translation) {
    if (admits_limit(translation->message)) {
        translation->verdict = VERDICT_UNSUPPORTED;
    } else if (strcmp(input->maker.name, translator_name(TRANSLATOR_DXC)) != 0) {
        components_add(&translation->others, &translation->component);
        translation->component = input->maker;
    }
}

static bool run(Translator translator, const char *line, const StageCall *call,
                const Artefact *input, Bytes *output, Translation *translation) {
    Filter filter = filter_of(call, translator, input->name, TRANSLATION_OUTPUT);
    filter_add(&filter, line);
    filter_record(&filter, translation);
    bool ok = translator_begin(call, translator, NULL, translation) &&
              filter_run(&filter, call, input->data.items, input->data.count, output, translation);
    if (translation->verdict == VERDICT_REJECTED && !call->rehearsal) {
        weigh_refusal(input, translation);
    }
    arguments_free(&filter.arguments);
    return ok;
}

static void drop_repeated_strides(Module *module) {
    bool *has_stride = mem_zeroed(module->defs.count, sizeof *has_stride);
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        Id type = inst_word(inst, 0);
        if (inst->op == SpvOpDecorate && inst_word(inst, 1) == SpvDecorationArrayStride &&
            module_def(module, type)) {
            if (has_stride[type]) {
                inst_remove(module, inst);
            }
            has_stride[type] = true;
        }
    }
    free(has_stride);
}

static bool run_vkd3d(const StageCall *call, const Case *test, const Artefact *input, Bytes *output,
                      Translation *translation) {
    (void)test;
    bool ok = run(TRANSLATOR_VKD3D, "{in} {out}", call, input, output, translation);
    if (ok && quirk_is_in_force(call, QUIRK_REPEATED_STRIDE)) {
        step_mend_output(output, drop_repeated_strides);
    }
    return ok;
}

static bool run_dxil_spirv(const StageCall *call, const Case *test, const Artefact *input,
                           Bytes *output, Translation *translation) {
    (void)test;
    return run(TRANSLATOR_DXIL_SPIRV, "{in} --ssbo-uav --ssbo-srv --output {out}", call, input,
               output, translation);
}

bool way_back_restore(const StageCall *call, const Case *test, Module *module,
                      Translation *translation) {
    declare_from_dxil(module);
    const Artefact *listing = artefacts_named(&translation->artefacts, DXIL_LISTING);
    if (listing && case_stage(test) == SHADER_FRAGMENT) {
        restore_packed_inputs(artefact_text(listing), module);
    }
    return source_restore(call, test, module, translation);
}

Step way_back_step(Translator translator) {
    return (Step){
        .takes = LANGUAGE_DXIL,
        .gives = LANGUAGE_SPIRV,
        .file = TRANSLATION_OUTPUT,
        .component = translator_name(translator),
        .run = translator == TRANSLATOR_VKD3D ? run_vkd3d : run_dxil_spirv,
        .restore = way_back_restore,
    };
}

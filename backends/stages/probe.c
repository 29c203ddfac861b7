// What this build of a translator can do, found by trying.
#include "backends/stages/steps.h"

// Writes to a buffer, and keeps the result of one op if there is a sample.
static Case probe_case(const GroupCall *sample, uint32_t version) {
    Builder builder = builder_new_shader(version, (uint32_t[]){1, 1, 1});
    Module *module = builder.module;
    Id zero = declare_u32(module, 0);
    Id word = build_word_pointer(&builder, declare_word_buffer(module, 0), zero);
    EMIT(&builder, SpvOpStore, ID(word), ID(zero));
    if (sample) {
        GroupCall call = *sample;
        call.value = declare_constant(module, call.type, 1);
        call.index = group_op_info(call.op)->index == INDEX_NONE ? 0 : declare_u32(module, 1);
        call.grouping = call.form == FORM_CLUSTERED ? declare_u32(module, 1) : 0;
        Id result = build_group_call(&builder, &call);
        Id variable = build_local(&builder, module_type_of(module, result));
        EMIT(&builder, SpvOpStore, ID(variable), ID(result));
    }
    build(&builder, SpvOpReturn, 0, NULL, 0);
    Case test = {.spirv = module_write(module), .groups = {1, 1, 1}};
    VEC_PUSH(&test.buffers, buffer_zeroed(0, 1));
    module_free(module);
    return test;
}

static bool translates(const StageCall *call, const GroupCall *sample, uint32_t version,
                       Error *error) {
    Case test = probe_case(sample, version);
    Translation translation = stage_translate(call, &test);
    bool ok =
        translation.verdict == VERDICT_AGREE ||
        FAIL(error, translation.verdict == VERDICT_REJECTED ? ERROR_INPUT : ERROR_MACHINE,
             "%s fails on a trivial shader: %s", translation.component.name, translation.message);
    translation_free(&translation);
    case_free(&test);
    return ok;
}

bool probe_stage(const StageCall *call, Target *target, Error *error) {
    const GroupCall samples[] = {
        {.op = GROUP_IADD, .type = TYPE_U32},
        {.op = GROUP_ROTATE, .type = TYPE_U32},
        {.op = GROUP_ROTATE, .form = FORM_CLUSTERED, .type = TYPE_U32},
        {.op = GROUP_QUAD_ANY, .type = TYPE_BOOL},
        {.op = GROUP_PARTITION, .type = TYPE_U32},
    };
    if (!translates(call, NULL, SPIRV_VERSION(3), error)) {
        return false;
    }
    // glslang 12 gives HLSL's buffers a decoration that SPIR-V 1.4 removed.
    Error refusal;
    if (target->max_spirv_version > SPIRV_VERSION(3) &&
        !translates(call, NULL, SPIRV_VERSION(4), &refusal)) {
        target->max_spirv_version = SPIRV_VERSION(3);
    }
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (target_has_call(target, &samples[i]) &&
            !translates(call, &samples[i], SPIRV_VERSION(3), &refusal)) {
            target->features &= ~FEATURE_BIT(group_call_feature(&samples[i]));
        }
    }
    return true;
}

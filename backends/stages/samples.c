// What this build of a translator can do, found by trying.
#include "backends/stages/steps.h"

// An instruction to try. {0} is none.
typedef struct {
    const GroupCall *call;
    bool dot_product;
} SampleOp;

static Id build_sample(Builder *builder, SampleOp sample) {
    Module *module = builder->module;
    if (sample.dot_product) {
        Id one = declare_u32(module, 1);
        declare_feature(module, FEATURE_DOT_PRODUCT);
        declare_capability(module, SpvCapabilityDotProductInput4x8BitPacked);
        return BUILD(builder, SpvOpUDot, declare_type(module, TYPE_U32), ID(one), ID(one),
                     LITERAL(SpvPackedVectorFormatPackedVectorFormat4x8Bit));
    }
    GroupCall call = *sample.call;
    call.value = declare_constant(module, call.type, 1);
    call.index = group_op_info(call.op)->index == INDEX_NONE ? 0 : declare_u32(module, 1);
    call.grouping = call.form == FORM_CLUSTERED ? declare_u32(module, 1) : 0;
    return build_group_call(builder, &call);
}

// Writes to a buffer, and keeps the result of the sample if there is one.
static Case sample_case(SampleOp sample, uint32_t version) {
    Builder builder = builder_new_shader(version, (uint32_t[]){1, 1, 1});
    Module *module = builder.module;
    Id zero = declare_u32(module, 0);
    Id word = build_word_pointer(&builder, declare_word_buffer(module, 0), zero);
    EMIT(&builder, SpvOpStore, ID(word), ID(zero));
    if (sample.call || sample.dot_product) {
        Id result = build_sample(&builder, sample);
        Id variable = build_local(&builder, module_type_of(module, result));
        EMIT(&builder, SpvOpStore, ID(variable), ID(result));
    }
    build(&builder, SpvOpReturn, 0, NULL, 0);
    Case test = {.spirv = module_write(module), .groups = {1, 1, 1}};
    VEC_PUSH(&test.buffers, buffer_zeroed(0, 1));
    module_free(module);
    return test;
}

static bool translates(const StageCall *call, SampleOp sample, uint32_t version, Error *error) {
    Case test = sample_case(sample, version);
    Translation translation = stage_translate(call, &test);
    bool ok =
        translation.verdict == VERDICT_AGREE ||
        FAIL(error, translation.verdict == VERDICT_REJECTED ? ERROR_INPUT : ERROR_MACHINE,
             "%s fails on a trivial shader: %s", translation.component.name, translation.message);
    translation_free(&translation);
    case_free(&test);
    return ok;
}

bool narrow_by_samples(const StageCall *call, Target *target, Error *error) {
    const GroupCall samples[] = {
        {.op = GROUP_IADD, .type = TYPE_U32},
        {.op = GROUP_ROTATE, .type = TYPE_U32},
        {.op = GROUP_ROTATE, .form = FORM_CLUSTERED, .type = TYPE_U32},
        {.op = GROUP_QUAD_ANY, .type = TYPE_BOOL},
        {.op = GROUP_PARTITION, .type = TYPE_U32},
    };
    if (!translates(call, (SampleOp){0}, SPIRV_VERSION(3), error)) {
        return false;
    }
    // glslang 12 gives HLSL's buffers a decoration that SPIR-V 1.4 removed.
    Error refusal;
    if (target->max_spirv_version > SPIRV_VERSION(3) &&
        !translates(call, (SampleOp){0}, SPIRV_VERSION(4), &refusal)) {
        target->max_spirv_version = SPIRV_VERSION(3);
    }
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (target_has_call(target, &samples[i]) &&
            !translates(call, (SampleOp){.call = &samples[i]}, SPIRV_VERSION(3), &refusal)) {
            target->features &= ~FEATURE_BIT(group_call_feature(&samples[i]));
        }
    }
    if (target_has(target, FEATURE_DOT_PRODUCT) &&
        !translates(call, (SampleOp){.dot_product = true}, SPIRV_VERSION(3), &refusal)) {
        target->features &= ~FEATURE_BIT(FEATURE_DOT_PRODUCT);
    }
    return true;
}

#include "program/target.h"

#include "program/reflect.h"

#include <threads.h>

static FeatureSet unknown_to_tools;

static void ask_tools(void) {
    static const struct {
        Feature feature;
        const char *text;
    } SAMPLES[] = {
        {FEATURE_MAXIMAL_RECONVERGENCE, "OpExecutionMode %1 MaximallyReconvergesKHR"},
        {FEATURE_QUAD_CONTROL, "OpCapability QuadControlKHR"},
    };
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        Words spirv;
        Error error;
        if (!spirv_assemble(SAMPLES[i].text, SPIRV_VERSION(6), &spirv, &error)) {
            unknown_to_tools |= FEATURE_BIT(SAMPLES[i].feature);
        }
        VEC_FREE(&spirv);
    }
}

Target target_everything(void) {
    static once_flag asked = ONCE_FLAG_INIT;
    call_once(&asked, ask_tools);
    Target target = {
        .features = FEATURES_ALL & ~unknown_to_tools,
        .max_spirv_version = SPIRV_VERSION(6),
        .subgroup_size = 32,
        .min_subgroup_size = 1,
        .max_subgroup_size = MAX_SUBGROUP_SIZE,
        .max_workgroup_subgroups = MAX_INVOCATIONS,
        .max_invocations = MAX_INVOCATIONS,
        .max_local_size = {MAX_INVOCATIONS, MAX_INVOCATIONS, MAX_INVOCATIONS},
    };
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        target.ops[op] =
            (OpSupport){group_op_info(op)->scalars, group_op_forms(op), group_op_takes_vectors(op)};
    }
    return target;
}

static FeatureSet scalar_features(Scalar scalar) {
    bool is_float = scalar_is_float(scalar);
    switch (scalar_bits(scalar)) {
    case 8:
        return FEATURE_BIT(FEATURE_INT8);
    case 16:
        return FEATURE_BIT(is_float ? FEATURE_FLOAT16 : FEATURE_INT16);
    case 64:
        return FEATURE_BIT(is_float ? FEATURE_FLOAT64 : FEATURE_INT64);
    default:
        return 0;
    }
}

static FeatureSet call_features(const GroupCall *call) {
    FeatureSet type = scalar_features(call->type.scalar);
    bool extended = type != 0 && call->type.scalar != SCALAR_F64; // VUID-RuntimeSpirv-None-06275
    return FEATURE_BIT(group_call_feature(call)) | type |
           (extended ? FEATURE_BIT(FEATURE_EXTENDED_TYPES) : 0);
}

bool target_has_scalar(const Target *target, Scalar scalar) {
    return (scalar_features(scalar) & ~target->features) == 0;
}

bool target_has_call(const Target *target, const GroupCall *call) {
    const OpSupport *support = &target->ops[call->op];
    bool needs_vectors = call->type.components > 1 && group_op_takes_vectors(call->op);
    return (call_features(call) & ~target->features) == 0 &&
           (support->scalars & SCALAR_BIT(call->type.scalar)) != 0 &&
           (support->forms & FORM_BIT(call->form)) != 0 && (support->vectors || !needs_vectors);
}

static FeatureSet mode_features(const Inst *inst) {
    uint32_t mode = inst_word(inst, 1);
    if (mode == SpvExecutionModeSignedZeroInfNanPreserve) {
        uint32_t bits = inst_word(inst, 2);
        return FEATURE_BIT(bits == 16   ? FEATURE_PRESERVE_FLOAT16
                           : bits == 32 ? FEATURE_PRESERVE_FLOAT32
                                        : FEATURE_PRESERVE_FLOAT64);
    }
    if (mode == SpvExecutionModeSubgroupUniformControlFlowKHR) {
        return FEATURE_BIT(FEATURE_UNIFORM_CONTROL_FLOW);
    }
    return mode == SPV_MODE_MAXIMALLY_RECONVERGES ? FEATURE_BIT(FEATURE_MAXIMAL_RECONVERGENCE) : 0;
}

static FeatureSet decoration_features(const Inst *inst) {
    uint32_t decoration = inst->op == SpvOpDecorate ? inst_word(inst, 1) : SpvDecorationMax;
    uint32_t value = inst_word(inst, 2);
    if (decoration == SpvDecorationBuiltIn &&
        (value == SpvBuiltInSubgroupId || value == SpvBuiltInNumSubgroups)) {
        return FEATURE_BIT(FEATURE_SUBGROUP_ID);
    }
    return decoration == SpvDecorationSpecId ? FEATURE_BIT(FEATURE_SPEC_CONSTANTS) : 0;
}

static FeatureSet instruction_features(const Module *module, const Inst *inst) {
    GroupCall call;
    if (!group_call_read(module, inst, &call)) {
        return inst->op == SpvOpTerminateInvocation ? FEATURE_BIT(FEATURE_TERMINATE) : 0;
    }
    const Inst *index = module_def(module, call.index);
    bool dynamic = group_op_info(call.op)->index == INDEX_BROADCAST && index &&
                   index->list != &module->sections[SECTION_GLOBALS];
    return call_features(&call) | (dynamic ? FEATURE_BIT(FEATURE_BROADCAST_DYNAMIC_ID) : 0);
}

FeatureSet case_features(const Case *test, const Module *module) {
    ShaderStage stage = case_stage(test);
    FeatureSet features =
        (stage == SHADER_FRAGMENT ? FEATURE_BIT(FEATURE_FRAGMENT) : 0) |
        (test->subgroup.required ? FEATURE_BIT(required_size_feature(stage)) : 0) |
        (test->subgroup.varying ? FEATURE_BIT(FEATURE_VARYING_SIZE) : 0) |
        (test->subgroup.full ? FEATURE_BIT(FEATURE_FULL_SUBGROUPS) : 0);
    FOR_EACH_INST (inst, &module->sections[SECTION_CAPABILITIES]) {
        features |= capability_features(inst_word(inst, 0));
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        features |= mode_features(inst);
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        features |= decoration_features(inst);
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        if (inst->op == SpvOpVariable && inst_word(inst, 0) == SpvStorageClassPushConstant) {
            features |= FEATURE_BIT(FEATURE_PUSH_CONSTANTS);
        }
        ImageType image;
        if (inst->op == SpvOpTypeImage && module_image_type(module, inst->id, &image) &&
            image.dim != SpvDimBuffer) {
            features |=
                FEATURE_BIT(image.storage ? FEATURE_STORAGE_IMAGES : FEATURE_SAMPLED_IMAGES);
        }
    }
    FOR_EACH_MODULE_INST (inst, module) {
        features |= instruction_features(module, inst);
    }
    return features;
}

static bool runs_module(const Target *target, const Case *test, const Module *module, Error *why) {
    if (module->version > target->max_spirv_version) {
        return FAIL(why, ERROR_MACHINE, "it lacks SPIR-V 1.%u", module->version >> 8 & 0xff);
    }
    FeatureSet missing = case_features(test, module) & ~(target->features | target->dropped);
    if (missing) {
        return FAIL(why, ERROR_MACHINE, "it lacks %s",
                    feature_name((Feature)__builtin_ctzll(missing)));
    }
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (group_call_read(module, inst, &call) && !target_has_call(target, &call)) {
            return FAIL(why, ERROR_MACHINE, "it lacks %s %s on %s%s", group_form_name(call.form),
                        group_op_info(call.op)->name, scalar_name(call.type.scalar),
                        call.type.components > 1 ? " vectors" : "");
        }
    }
    return true;
}

static bool runs_subgroups(const Target *target, const SubgroupControl *subgroup,
                           const EntryPoint *entry, Error *why) {
    if (subgroup->full && entry->stage == SHADER_FRAGMENT) { // VUID 08988
        return FAIL(why, ERROR_MACHINE, "fragment shaders cannot have full subgroups");
    }
    if (subgroup->required && // VUIDs 02761 and 02762
        (subgroup->size < target->min_subgroup_size ||
         subgroup->size > target->max_subgroup_size)) {
        return FAIL(why, ERROR_MACHINE, "it lacks subgroup size %u", subgroup->size);
    }
    uint32_t size = subgroup->size ? subgroup->size : target->subgroup_size;
    return entry->quads == QUADS_NONE || size >= QUAD_SIZE ||
           FAIL(why, ERROR_MACHINE, "a subgroup of %u lanes cannot hold a quad", size);
}

static bool runs_workgroup(const Target *target, const SubgroupControl *subgroup,
                           const EntryPoint *entry, Error *why) {
    const uint32_t *size = entry->local_size;
    if (entry->invocations > target->max_invocations || size[0] > target->max_local_size[0] ||
        size[1] > target->max_local_size[1] || size[2] > target->max_local_size[2]) {
        return FAIL(why, ERROR_MACHINE, "a workgroup of %ux%ux%u is past its limits", size[0],
                    size[1], size[2]);
    }
    if (subgroup->required && // VUID 02756
        entry->invocations > (uint64_t)subgroup->size * target->max_workgroup_subgroups) {
        return FAIL(why, ERROR_MACHINE, "it allows %u subgroups of a required size at most",
                    target->max_workgroup_subgroups);
    }
    uint32_t unit = subgroup->required  ? subgroup->size
                    : subgroup->varying ? target->max_subgroup_size
                                        : target->subgroup_size;
    if (subgroup->full && unit > 0 && size[0] % unit != 0) { // VUIDs 02757 to 02759
        return FAIL(why, ERROR_MACHINE,
                    "its full subgroups need local size X to be a multiple of %u", unit);
    }
    return true;
}

bool target_runs(const Target *target, const Case *test, Error *why) {
    Module *module = module_read(&test->spirv, why);
    EntryPoint entry;
    bool runs =
        module && runs_module(target, test, module, why) &&
        reflect_entry(module, test, &entry, why) &&
        runs_subgroups(target, &test->subgroup, &entry, why) &&
        (entry.stage == SHADER_FRAGMENT || runs_workgroup(target, &test->subgroup, &entry, why));
    module_free(module);
    return runs;
}

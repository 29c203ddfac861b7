// The stages through SPIRV-Cross's HLSL: `hlsl`, in which glslang or DXC compiles it to SPIR-V, and
// `dxil`, in which DXC compiles it to DXIL and another translator brings that back.
#include "backends/stages/dialect.h"
#include "program/source.h"

// Shader model 6 has no intrinsic for the ops that this removes, and SPIRV-Cross refuses them.
static void narrow_ops(Target *target) {
    static const GroupOp LACKING[] = {GROUP_INVERSE_BALLOT, GROUP_BIT_EXTRACT, GROUP_FIND_LSB,
                                      GROUP_FIND_MSB, GROUP_BARRIER};
    for (size_t i = 0; i < COUNT_OF(LACKING); i++) {
        target->ops[LACKING[i]].scalars = 0;
    }
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        bool scans = group_op_is_sum_or_product(op);
        if (group_op_info(op)->shape == SHAPE_ARITHMETIC && !scans) {
            target->ops[op].forms &= FORM_BIT(FORM_PLAIN);
        }
    }
}

// Its wave intrinsics take int, uint, float and double. SPIRV-Cross casts for the logical ones.
static void narrow_to_glslang(Target *target) {
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        if (group_op_takes_vectors(op) && group_op_info(op)->shape != SHAPE_ARITHMETIC) {
            target->ops[op].scalars &= (ScalarSet)~SCALARS_BOOL;
        }
    }
}

// Without these programs narrow_by_samples would fail too, but would not say what to install.
static bool check_translators(const StageCall *call, Error *error) {
    Chain chain = stage_chain(call);
    FOR_EACH (step, &chain) {
        if (strcmp(step->component, translator_name(TRANSLATOR_DXC)) == 0 &&
            !translator_is_there(call, TRANSLATOR_DXC)) {
            return FAIL(error, ERROR_MACHINE, "there is no dxc: " DXC_REMEDY);
        }
        if (strcmp(step->component, translator_name(TRANSLATOR_DXIL_SPIRV)) == 0 &&
            !translator_is_there(call, TRANSLATOR_DXIL_SPIRV)) {
            return FAIL(error, ERROR_MACHINE,
                        "there is no dxil-spirv: build https://github.com/HansKristian-Work/"
                        "dxil-spirv, and name it with --dxil-spirv");
        }
        if (strcmp(step->component, translator_name(TRANSLATOR_VKD3D)) == 0 &&
            !translator_is_there(call, TRANSLATOR_VKD3D)) {
            return FAIL(error, ERROR_MACHINE,
                        "there is no libvkd3d-shader: run `./dev targets`, or name one of version "
                        "1.14 or later with --vkd3d");
        }
    }
    return true;
}

static bool narrow(const StageCall *call, Target *target, Error *error) {
    FeatureSet lacking = FEATURE_BIT(FEATURE_CLUSTERED) | FEATURE_BIT(FEATURE_KHR_BALLOT) |
                         FEATURE_BIT(FEATURE_KHR_VOTE) | FEATURE_BIT(FEATURE_SUBGROUP_ID) |
                         FEATURE_BIT(FEATURE_INT8) | FEATURE_BIT(FEATURE_STORAGE_8BIT) |
                         FEATURE_BIT(FEATURE_AMD_BALLOT);
    if (dialect_of(call) == DIALECT_HLSL_GLSLANG) {
        narrow_to_glslang(target);
        lacking |= FEATURE_BIT(FEATURE_EXTENDED_TYPES) | FEATURE_BIT(FEATURE_INT16) |
                   FEATURE_BIT(FEATURE_FLOAT16) | FEATURE_BIT(FEATURE_INT64) |
                   FEATURE_BIT(FEATURE_DEMOTE);
    }
    if (dialect_of(call) == DIALECT_VKD3D) {
        lacking |= FEATURE_BIT(FEATURE_INT16) | FEATURE_BIT(FEATURE_FLOAT16) |
                   FEATURE_BIT(FEATURE_STORAGE_16BIT) | FEATURE_BIT(FEATURE_BROADCAST_DYNAMIC_ID);
    }
    if (dialect_of(call) & DIALECTS_DXC) { // prepare.c computes these ids for a user's shader
        target->dropped |= target->features & FEATURE_BIT(FEATURE_SUBGROUP_ID);
    }
    target->features &= ~lacking;
    narrow_ops(target);
    source_narrow(call, target);
    return check_translators(call, error) && narrow_by_samples(call, target, error);
}

static bool check_hlsl(const StageCall *call, Error *error) {
    return !call->argument ||
           dialect_ending_in(call->argument) & (DIALECT_HLSL_GLSLANG | DIALECT_HLSL_DXC) ||
           FAIL(error, ERROR_INPUT, "%s takes glslang or dxc, not '%s'", call->name,
                call->argument);
}

static bool check_dxil(const StageCall *call, Error *error) {
    return !call->argument || dialect_ending_in(call->argument) & DIALECTS_DXIL ||
           FAIL(error, ERROR_INPUT, "%s takes vkd3d or dxil-spirv, not '%s'", call->name,
                call->argument);
}

const Stage HLSL_STAGE = {
    .name = "hlsl",
    .usage = "hlsl[:glslang|dxc]",
    .summary = "SPIRV-Cross to HLSL, and glslang or DXC back",
    .links_translator = true,
    .check = check_hlsl,
    .narrow = narrow,
    .chain = source_chain,
    .detours = source_detours,
};

const Stage DXIL_STAGE = {
    .name = "dxil",
    .usage = "dxil[:vkd3d|dxil-spirv]",
    .summary = "SPIRV-Cross to HLSL, DXC to DXIL, and vkd3d-shader or dxil-spirv back",
    .links_translator = true,
    .check = check_dxil,
    .narrow = narrow,
    .chain = source_chain,
    .detours = source_detours,
};

#include "backends/executors/vulkan_abilities.h"
#include "triage/export/bundle.h"

#define OPERATION(bit, name)                                        \
    {                                                               \
        .operation = VK_SUBGROUP_FEATURE_##bit##_BIT,               \
        .amber = "DEVICE_FEATURE SubgroupSupportedOperations." name \
    }
#define CORE(name) \
    { .member = "v10.features." name, .amber = "DEVICE_FEATURE " name }
#define ADDED(version, group, name) \
    { .member = version "." name, .amber = "DEVICE_FEATURE " group "." name }

static const Need NEEDS[FEATURE_COUNT] = {
    [FEATURE_BASIC] = OPERATION(BASIC, "basic"),
    [FEATURE_VOTE] = OPERATION(VOTE, "vote"),
    [FEATURE_BALLOT] = OPERATION(BALLOT, "ballot"),
    [FEATURE_ARITHMETIC] = OPERATION(ARITHMETIC, "arithmetic"),
    [FEATURE_SHUFFLE] = OPERATION(SHUFFLE, "shuffle"),
    [FEATURE_SHUFFLE_RELATIVE] = OPERATION(SHUFFLE_RELATIVE, "shuffleRelative"),
    [FEATURE_CLUSTERED] = OPERATION(CLUSTERED, "clustered"),
    [FEATURE_QUAD] = OPERATION(QUAD, "quad"),
    [FEATURE_QUAD_CONTROL] = {.beyond_amber = true},
    [FEATURE_ROTATE] = {.beyond_amber = true},
    [FEATURE_ROTATE_CLUSTERED] = {.beyond_amber = true},
    [FEATURE_BROADCAST_DYNAMIC_ID] = {.member = "v12.subgroupBroadcastDynamicId",
                                      .beyond_amber = true},
    [FEATURE_EXTENDED_TYPES] =
        ADDED("v12", "ShaderSubgroupExtendedTypesFeatures", "shaderSubgroupExtendedTypes"),
    [FEATURE_UNIFORM_CONTROL_FLOW] = {.beyond_amber = true},
    [FEATURE_MAXIMAL_RECONVERGENCE] = {.beyond_amber = true},
    [FEATURE_VARYING_SIZE] = {.member = "v13.subgroupSizeControl"},
    [FEATURE_FULL_SUBGROUPS] = {.member = "v13.computeFullSubgroups"},
    [FEATURE_INT8] = ADDED("v12", "Float16Int8Features", "shaderInt8"),
    [FEATURE_INT16] = CORE("shaderInt16"),
    [FEATURE_INT64] = CORE("shaderInt64"),
    [FEATURE_FLOAT16] = ADDED("v12", "Float16Int8Features", "shaderFloat16"),
    [FEATURE_FLOAT64] = CORE("shaderFloat64"),
    [FEATURE_STORAGE_8BIT] = ADDED("v12", "Storage8BitFeatures", "storageBuffer8BitAccess"),
    [FEATURE_STORAGE_16BIT] = ADDED("v11", "Storage16BitFeatures", "storageBuffer16BitAccess"),
    [FEATURE_INT64_ATOMICS] = {.member = "v12.shaderBufferInt64Atomics", .beyond_amber = true},
    [FEATURE_FLOAT_ATOMICS] = {.beyond_amber = true},
    [FEATURE_DEVICE_ADDRESS] = ADDED("v12", "BufferDeviceAddressFeatures", "bufferDeviceAddress"),
    [FEATURE_VARIABLE_POINTERS] =
        ADDED("v11", "VariablePointerFeatures", "variablePointersStorageBuffer"),
    [FEATURE_MEMORY_MODEL] = ADDED("v12", "VulkanMemoryModelFeatures", "vulkanMemoryModel"),
};

const Need *export_need(Feature feature) {
    return &NEEDS[feature];
}

NeededExtensions export_extensions(const Module *module) {
    NeededExtensions needed = {0};
    FOR_EACH_INST (inst, &module->sections[SECTION_EXTENSIONS]) {
        char *spirv_name = inst_string(inst, 0);
        NeededExtension extension = {0};
        extension.name = vulkan_extension_for(spirv_name, &extension.features_type);
        free(spirv_name);
        FOR_EACH (earlier, &needed) {
            extension.name = earlier->name == extension.name ? NULL : extension.name;
        }
        if (extension.name) {
            VEC_PUSH(&needed, extension);
        }
    }
    return needed;
}

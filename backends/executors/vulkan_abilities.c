#include "backends/executors/vulkan_abilities.h"

// Structure types are given by number where Debian 12's headers predate them.
// Dependencies are as in vk.xml, less those that Vulkan 1.2 meets.
static const ExtensionInfo EXTENSIONS[EXTENSION_COUNT] = {
    [EXTENSION_BALLOT] = {"VK_EXT_shader_subgroup_ballot",
                          .spirv_names = {"SPV_KHR_shader_ballot"}},
    [EXTENSION_VOTE] = {"VK_EXT_shader_subgroup_vote", .spirv_names = {"SPV_KHR_subgroup_vote"}},
    [EXTENSION_PARTITIONED] = {"VK_NV_shader_subgroup_partitioned",
                               .spirv_names = {"SPV_NV_shader_subgroup_partitioned"}},
    [EXTENSION_SIZE_CONTROL] =
        {"VK_EXT_subgroup_size_control",
         .features_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES,
         .core_in_vulkan_1_3 = true},
    [EXTENSION_UNIFORM_CONTROL_FLOW] =
        {"VK_KHR_shader_subgroup_uniform_control_flow",
         {"SPV_KHR_subgroup_uniform_control_flow"},
         .features_type =
             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR},
    [EXTENSION_MAXIMAL_RECONVERGENCE] = {"VK_KHR_shader_maximal_reconvergence",
                                         {"SPV_KHR_maximal_reconvergence"},
                                         .features_type = 1000434000},
    [EXTENSION_QUAD_CONTROL] = {"VK_KHR_shader_quad_control",
                                {"SPV_KHR_quad_control"},
                                .features_type = 1000235000,
                                .dependencies = 1U << EXTENSION_MAXIMAL_RECONVERGENCE},
    [EXTENSION_ROTATE] = {"VK_KHR_shader_subgroup_rotate",
                          {"SPV_KHR_subgroup_rotate"},
                          .features_type = 1000416000},
    [EXTENSION_ATOMIC_FLOAT] =
        {"VK_EXT_shader_atomic_float",
         {"SPV_EXT_shader_atomic_float_add"},
         .features_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT},
    [EXTENSION_ATOMIC_FLOAT_2] =
        {"VK_EXT_shader_atomic_float2",
         {"SPV_EXT_shader_atomic_float_min_max", "SPV_EXT_shader_atomic_float16_add"},
         .features_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT,
         .dependencies = 1U << EXTENSION_ATOMIC_FLOAT},
    [EXTENSION_NON_SEMANTIC_INFO] = {"VK_KHR_shader_non_semantic_info",
                                     {"SPV_KHR_non_semantic_info"},
                                     .core_in_vulkan_1_3 = true},
    [EXTENSION_MAINTENANCE_4] = {"VK_KHR_maintenance4",
                                 .features_type =
                                     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_FEATURES,
                                 .core_in_vulkan_1_3 = true},
    [EXTENSION_ZERO_INITIALIZE] =
        {"VK_KHR_zero_initialize_workgroup_memory",
         .features_type =
             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES,
         .core_in_vulkan_1_3 = true},
    [EXTENSION_DOT_PRODUCT] =
        {"VK_KHR_shader_integer_dot_product",
         {"SPV_KHR_integer_dot_product"},
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES,
         .core_in_vulkan_1_3 = true},
    [EXTENSION_EXPECT_ASSUME] = {"VK_KHR_shader_expect_assume",
                                 {"SPV_KHR_expect_assume"},
                                 .features_type = 1000544000},
    [EXTENSION_FLOAT_CONTROLS_2] = {"VK_KHR_shader_float_controls2",
                                    {"SPV_KHR_float_controls2"},
                                    .features_type = 1000528000},
    [EXTENSION_COOPERATIVE_MATRIX] = {"VK_KHR_cooperative_matrix",
                                      {"SPV_KHR_cooperative_matrix"},
                                      .features_type = 1000506000},
    [EXTENSION_IMAGE_INT64] =
        {"VK_EXT_shader_image_atomic_int64",
         {"SPV_EXT_shader_image_int64"},
         .features_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT},
    [EXTENSION_CLOCK] = {"VK_KHR_shader_clock",
                         {"SPV_KHR_shader_clock"},
                         .features_type =
                             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR},
    [EXTENSION_DEMOTE] =
        {"VK_EXT_shader_demote_to_helper_invocation",
         {"SPV_EXT_demote_to_helper_invocation"},
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES,
         .core_in_vulkan_1_3 = true},
    [EXTENSION_TERMINATE] = {"VK_KHR_shader_terminate_invocation",
                             {"SPV_KHR_terminate_invocation"},
                             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_TERMINATE_INVOCATION_FEATURES,
                             .core_in_vulkan_1_3 = true},
    // These two have one feature struct.
    [EXTENSION_DERIVATIVES_NV] =
        {"VK_NV_compute_shader_derivatives",
         {"SPV_NV_compute_shader_derivatives"},
         .features_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COMPUTE_SHADER_DERIVATIVES_FEATURES_NV},
    [EXTENSION_DERIVATIVES] =
        {"VK_KHR_compute_shader_derivatives",
         {"SPV_KHR_compute_shader_derivatives"},
         .features_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COMPUTE_SHADER_DERIVATIVES_FEATURES_NV},
    [EXTENSION_AMD_BALLOT] = {"VK_AMD_shader_ballot", .spirv_names = {"SPV_AMD_shader_ballot"}},
    [EXTENSION_AMD_GCN] = {"VK_AMD_gcn_shader", .spirv_names = {"SPV_AMD_gcn_shader"}},
    [EXTENSION_AMD_TRINARY] = {"VK_AMD_shader_trinary_minmax",
                               .spirv_names = {"SPV_AMD_shader_trinary_minmax"}},
    [EXTENSION_EXECUTABLE_PROPERTIES] =
        {"VK_KHR_pipeline_executable_properties",
         .features_type =
             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR},
    // A device that lists it must have it enabled (VUID-VkDeviceCreateInfo-pProperties-04451).
    [EXTENSION_PORTABILITY_SUBSET] = {"VK_KHR_portability_subset", .features_type = 1000163000},
};

const ExtensionInfo *extension_info(Extension extension) {
    return &EXTENSIONS[extension];
}

// Vulkan's SPIR-V Environment appendix: the extensions that version 1.2 takes.
static const char *const CORE_SPIRV_EXTENSIONS[] = {
    "SPV_KHR_variable_pointers",
    "SPV_KHR_8bit_storage",
    "SPV_KHR_16bit_storage",
    "SPV_KHR_float_controls",
    "SPV_KHR_vulkan_memory_model",
    "SPV_KHR_storage_buffer_storage_class",
    "SPV_KHR_physical_storage_buffer",
    "SPV_EXT_descriptor_indexing",
    "SPV_KHR_device_group",
};

static void find_extensions(VkPhysicalDevice device, Abilities *abilities) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, NULL);
    VkExtensionProperties *listed = mem_zeroed(count, sizeof *listed);
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, listed);
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        bool *has = &abilities->has_extension[extension];
        *has = EXTENSIONS[extension].core_in_vulkan_1_3 &&
               abilities->api_version >= VK_API_VERSION_1_3;
        for (uint32_t i = 0; i < count && !*has; i++) {
            if (strcmp(listed[i].extensionName, EXTENSIONS[extension].name) == 0) {
                *has = true;
                abilities->extension_names[abilities->extension_count++] =
                    EXTENSIONS[extension].name;
            }
        }
    }
    free(listed);
}

static void query_features(VkPhysicalDevice device, Abilities *abilities) {
    VkPhysicalDeviceVulkan12Features *features12 = &abilities->features12;
    abilities->features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    abilities->features.pNext = &abilities->features11;
    abilities->features11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES;
    abilities->features11.pNext = features12;
    features12->sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        bool repeats = extension == EXTENSION_DERIVATIVES &&
                       abilities->has_extension[EXTENSION_DERIVATIVES_NV];
        if (abilities->has_extension[extension] && EXTENSIONS[extension].features_type &&
            !repeats) {
            ExtensionFeatures *features = &abilities->extension_features[extension];
            features->type = (VkStructureType)EXTENSIONS[extension].features_type;
            features->next = features12->pNext;
            features12->pNext = features;
        }
    }
    vkGetPhysicalDeviceFeatures2(device, &abilities->features);

    // All that is reported is enabled, but for what changes the code or constrains other shaders.
    abilities->features.features.robustBufferAccess = VK_FALSE;
    features12->bufferDeviceAddressCaptureReplay = VK_FALSE;
    features12->bufferDeviceAddressMultiDevice = VK_FALSE;
    abilities->extension_features[EXTENSION_COOPERATIVE_MATRIX].flags[1] = VK_FALSE; // robustness
    if (!features12->vulkanMemoryModelDeviceScope) { // VUID-RuntimeSpirv-vulkanMemoryModel-06265
        features12->vulkanMemoryModel = VK_FALSE;
        features12->vulkanMemoryModelAvailabilityVisibilityChains = VK_FALSE;
    }
}

void abilities_query(VkPhysicalDevice device, Abilities *abilities) {
    *abilities = (Abilities){
        .properties11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
        .properties12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
        .size_control.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES,
    };
    vkGetPhysicalDeviceProperties(device, &abilities->properties);
    abilities->api_version = MIN(abilities->properties.apiVersion, VK_API_VERSION_1_3);
    find_extensions(device, abilities);
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &abilities->properties11,
    };
    abilities->properties11.pNext = &abilities->properties12;
    if (abilities->has_extension[EXTENSION_SIZE_CONTROL]) {
        abilities->properties12.pNext = &abilities->size_control;
    }
    vkGetPhysicalDeviceProperties2(device, &properties);
    query_features(device, abilities);
}

bool abilities_flag(const Abilities *abilities, Extension extension, size_t field) {
    return abilities->extension_features[extension].flags[field];
}

Extension extension_for_spirv(const char *spirv_name) {
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        const char *const *names = EXTENSIONS[extension].spirv_names;
        for (size_t i = 0; i < COUNT_OF(EXTENSIONS->spirv_names) && names[i]; i++) {
            if (strcmp(spirv_name, names[i]) == 0) {
                return extension;
            }
        }
    }
    return EXTENSION_COUNT;
}

Extension extension_for_import(const Inst *import) {
    char *name = inst_string(import, 0);
    Extension extension = extension_for_spirv(name);
    free(name);
    return extension;
}

bool abilities_have_spirv_extension(const Abilities *abilities, const char *name) {
    for (size_t i = 0; i < COUNT_OF(CORE_SPIRV_EXTENSIONS); i++) {
        if (strcmp(name, CORE_SPIRV_EXTENSIONS[i]) == 0) {
            return true;
        }
    }
    Extension extension = extension_for_spirv(name);
    return extension < EXTENSION_COUNT && abilities->has_extension[extension];
}

static const char *driver_word(const VkPhysicalDeviceVulkan12Properties *driver) {
    switch (driver->driverID) {
    case VK_DRIVER_ID_MESA_LLVMPIPE:
        return "lavapipe";
    case VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA:
        return "anv";
    case VK_DRIVER_ID_AMD_OPEN_SOURCE:
        return "amdvlk";
    default:
        return driver->driverName;
    }
}

void abilities_describe(const Abilities *abilities, Device *device) {
    const VkPhysicalDeviceProperties *properties = &abilities->properties;
    const VkPhysicalDeviceVulkan12Properties *driver = &abilities->properties12;
    snprintf(device->name, sizeof device->name, "%s", properties->deviceName);
    snprintf(device->info, sizeof device->info, "%s%s%s", driver->driverName,
             driver->driverInfo[0] ? " " : "", driver->driverInfo);
    device_set_driver(device, driver_word(driver));
    if (!device_set_version(device, driver->driverInfo)) {
        uint32_t version = properties->driverVersion;
        snprintf(device->version, sizeof device->version, "%u.%u.%u", version >> 22,
                 VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version));
    }
    uint32_t api = properties->apiVersion;
    snprintf(device->api, sizeof device->api, "Vulkan %u.%u.%u", VK_API_VERSION_MAJOR(api),
             VK_API_VERSION_MINOR(api), VK_API_VERSION_PATCH(api));
    device_set_uuid(device, abilities->properties11.deviceUUID);
    device->hardware = properties->deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
}

bool abilities_have_derivative_groups(const Abilities *abilities, QuadRule quads) {
    size_t field = quads == QUADS_IN_ORDER;
    return abilities_flag(abilities, EXTENSION_DERIVATIVES_NV, field) ||
           abilities_flag(abilities, EXTENSION_DERIVATIVES, field);
}

// A draw's layout record needs ballot ops, a store and an atomic.
static bool runs_fragments(const Abilities *abilities) {
    const VkPhysicalDeviceVulkan11Properties *subgroups = &abilities->properties11;
    return abilities->draws && abilities->features.features.fragmentStoresAndAtomics &&
           subgroups->subgroupSupportedStages & VK_SHADER_STAGE_FRAGMENT_BIT &&
           subgroups->subgroupSupportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT;
}

static FeatureSet find_features(const Abilities *abilities) {
    const VkPhysicalDeviceFeatures *core = &abilities->features.features;
    const VkPhysicalDeviceVulkan11Features *features11 = &abilities->features11;
    const VkPhysicalDeviceVulkan12Features *features12 = &abilities->features12;
    const VkPhysicalDeviceVulkan12Properties *floats = &abilities->properties12;
    const bool *has = abilities->has_extension;
    VkSubgroupFeatureFlags operations = abilities->properties11.subgroupSupportedOperations;
    bool size_control = abilities_flag(abilities, EXTENSION_SIZE_CONTROL, 0);
    const bool present[FEATURE_COUNT] = {
        [FEATURE_BASIC] = operations & VK_SUBGROUP_FEATURE_BASIC_BIT,
        [FEATURE_VOTE] = operations & VK_SUBGROUP_FEATURE_VOTE_BIT,
        [FEATURE_BALLOT] = operations & VK_SUBGROUP_FEATURE_BALLOT_BIT,
        [FEATURE_ARITHMETIC] = operations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT,
        [FEATURE_SHUFFLE] = operations & VK_SUBGROUP_FEATURE_SHUFFLE_BIT,
        [FEATURE_SHUFFLE_RELATIVE] = operations & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT,
        [FEATURE_CLUSTERED] = operations & VK_SUBGROUP_FEATURE_CLUSTERED_BIT,
        [FEATURE_QUAD] = operations & VK_SUBGROUP_FEATURE_QUAD_BIT,
        [FEATURE_QUAD_CONTROL] = abilities_flag(abilities, EXTENSION_QUAD_CONTROL, 0),
        [FEATURE_ROTATE] = abilities_flag(abilities, EXTENSION_ROTATE, 0),
        [FEATURE_ROTATE_CLUSTERED] = abilities_flag(abilities, EXTENSION_ROTATE, 1),
        [FEATURE_PARTITIONED] =
            has[EXTENSION_PARTITIONED] && (operations & VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV),
        [FEATURE_KHR_BALLOT] = has[EXTENSION_BALLOT],
        [FEATURE_KHR_VOTE] = has[EXTENSION_VOTE],
        [FEATURE_AMD_BALLOT] = has[EXTENSION_AMD_BALLOT],
        [FEATURE_BROADCAST_DYNAMIC_ID] = features12->subgroupBroadcastDynamicId,
        [FEATURE_SUBGROUP_ID] = true,
        [FEATURE_EXTENDED_TYPES] = features12->shaderSubgroupExtendedTypes,
        [FEATURE_UNIFORM_CONTROL_FLOW] =
            abilities_flag(abilities, EXTENSION_UNIFORM_CONTROL_FLOW, 0),
        [FEATURE_MAXIMAL_RECONVERGENCE] =
            abilities_flag(abilities, EXTENSION_MAXIMAL_RECONVERGENCE, 0),
        [FEATURE_REQUIRED_SIZE] =
            size_control &&
            (abilities->size_control.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT),
        [FEATURE_VARYING_SIZE] = size_control,
        [FEATURE_FULL_SUBGROUPS] = abilities_flag(abilities, EXTENSION_SIZE_CONTROL, 1),
        [FEATURE_INT8] = features12->shaderInt8,
        [FEATURE_INT16] = core->shaderInt16,
        [FEATURE_INT64] = core->shaderInt64,
        [FEATURE_FLOAT16] = features12->shaderFloat16,
        [FEATURE_FLOAT64] = core->shaderFloat64,
        [FEATURE_PRESERVE_FLOAT16] = floats->shaderSignedZeroInfNanPreserveFloat16,
        [FEATURE_PRESERVE_FLOAT32] = floats->shaderSignedZeroInfNanPreserveFloat32,
        [FEATURE_PRESERVE_FLOAT64] = floats->shaderSignedZeroInfNanPreserveFloat64,
        [FEATURE_STORAGE_8BIT] = features12->storageBuffer8BitAccess,
        [FEATURE_STORAGE_16BIT] = features11->storageBuffer16BitAccess,
        [FEATURE_INT64_ATOMICS] =
            features12->shaderBufferInt64Atomics && features12->shaderSharedInt64Atomics,
        [FEATURE_FLOAT_ATOMICS] = has[EXTENSION_ATOMIC_FLOAT], // vulkan_admits asks for each one
        [FEATURE_DEVICE_ADDRESS] = features12->bufferDeviceAddress,
        [FEATURE_VARIABLE_POINTERS] = features11->variablePointersStorageBuffer,
        [FEATURE_MEMORY_MODEL] = features12->vulkanMemoryModel,
        [FEATURE_TEXEL_BUFFERS] = true,
        [FEATURE_STORAGE_IMAGES] = true,
        [FEATURE_SAMPLED_IMAGES] = true,
        [FEATURE_DESCRIPTOR_INDEXING] = core->shaderStorageBufferArrayDynamicIndexing &&
                                        features12->shaderStorageBufferArrayNonUniformIndexing,
        [FEATURE_DOT_PRODUCT] = abilities_flag(abilities, EXTENSION_DOT_PRODUCT, 0),
        [FEATURE_COOPERATIVE_MATRIX] = abilities_flag(abilities, EXTENSION_COOPERATIVE_MATRIX, 0),
        [FEATURE_PUSH_CONSTANTS] = true,
        [FEATURE_SPEC_CONSTANTS] = true,
        [FEATURE_FRAGMENT] = runs_fragments(abilities),
        [FEATURE_FRAGMENT_REQUIRED_SIZE] =
            size_control &&
            (abilities->size_control.requiredSubgroupSizeStages & VK_SHADER_STAGE_FRAGMENT_BIT),
        [FEATURE_DEMOTE] = abilities_flag(abilities, EXTENSION_DEMOTE, 0),
        [FEATURE_TERMINATE] = abilities_flag(abilities, EXTENSION_TERMINATE, 0),
        [FEATURE_DERIVATIVE_GROUPS] = abilities_have_derivative_groups(abilities, QUADS_IN_ORDER) ||
                                      abilities_have_derivative_groups(abilities, QUADS_OF_GRID),
    };
    FeatureSet features = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        features |= present[feature] ? FEATURE_BIT(feature) : 0;
    }
    return features;
}

void abilities_narrow(const Abilities *abilities, Target *target) {
    const VkPhysicalDeviceLimits *limits = &abilities->properties.limits;
    const VkPhysicalDeviceSubgroupSizeControlProperties *control = &abilities->size_control;
    target->features &= find_features(abilities);
    target->max_spirv_version = SPIRV_VERSION(abilities->api_version >= VK_API_VERSION_1_3 ? 6 : 5);
    uint32_t size = abilities->properties11.subgroupSize;
    bool controlled = abilities->has_extension[EXTENSION_SIZE_CONTROL];
    target->subgroup_size = size;
    target->min_subgroup_size = controlled ? control->minSubgroupSize : size;
    target->max_subgroup_size = controlled ? control->maxSubgroupSize : size;
    if (controlled) {
        target->max_workgroup_subgroups =
            MIN(target->max_workgroup_subgroups, control->maxComputeWorkgroupSubgroups);
    }
    target->max_invocations = MIN(target->max_invocations, limits->maxComputeWorkGroupInvocations);
    for (size_t i = 0; i < 3; i++) {
        target->max_local_size[i] =
            MIN(target->max_invocations, limits->maxComputeWorkGroupSize[i]);
    }
}

// What a Vulkan device can do: the features and extensions to enable, and what they allow.
#pragma once

#include "backends/executors/executor.h"
#include "program/reflect.h"

#include <vulkan/vulkan.h>

// The extensions that matter to shaders.
typedef enum {
    EXTENSION_BALLOT,
    EXTENSION_VOTE,
    EXTENSION_PARTITIONED,
    EXTENSION_SIZE_CONTROL,
    EXTENSION_UNIFORM_CONTROL_FLOW,
    EXTENSION_MAXIMAL_RECONVERGENCE,
    EXTENSION_QUAD_CONTROL,
    EXTENSION_ROTATE,
    EXTENSION_ATOMIC_FLOAT,
    EXTENSION_ATOMIC_FLOAT_2,
    EXTENSION_NON_SEMANTIC_INFO,
    EXTENSION_MAINTENANCE_4,
    EXTENSION_ZERO_INITIALIZE,
    EXTENSION_DOT_PRODUCT,
    EXTENSION_EXPECT_ASSUME,
    EXTENSION_FLOAT_CONTROLS_2,
    EXTENSION_COOPERATIVE_MATRIX,
    EXTENSION_IMAGE_INT64,
    EXTENSION_CLOCK,
    EXTENSION_DEMOTE,
    EXTENSION_TERMINATE,
    EXTENSION_DERIVATIVES_NV,
    EXTENSION_DERIVATIVES,
    EXTENSION_AMD_BALLOT,
    EXTENSION_AMD_GCN,
    EXTENSION_AMD_TRINARY,
    EXTENSION_EXECUTABLE_PROPERTIES,
    EXTENSION_PORTABILITY_SUBSET,
    EXTENSION_COUNT,
} Extension;

typedef struct {
    const char *name;
    const char *spirv_names[2]; // the SPIR-V extensions that it allows
    uint32_t features_type;     // the sType of its feature struct, or 0
    bool core_in_vulkan_1_3;    // then a device need not list it
    uint64_t dependencies;      // a bit for each other Extension that must be enabled with it
} ExtensionInfo;

const ExtensionInfo *extension_info(Extension extension);
// EXTENSION_COUNT for a SPIR-V extension that Vulkan 1.2 takes as it is, or that we do not know.
Extension extension_for_spirv(const char *spirv_name);
// Likewise for an OpExtInstImport: glslang imports AMD's sets without declaring their extensions.
Extension extension_for_import(const Inst *import);

// The shape of every extension's feature struct. It also serves where the headers predate one.
typedef struct {
    VkStructureType type;
    void *next;
    VkBool32 flags[16];
} ExtensionFeatures;

// It points into itself, and so must not move.
typedef struct {
    uint32_t api_version; // that we use
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceVulkan11Properties properties11;
    VkPhysicalDeviceVulkan12Properties properties12;
    VkPhysicalDeviceSubgroupSizeControlProperties size_control;
    VkPhysicalDeviceFeatures2 features; // the head of the chain to enable
    VkPhysicalDeviceVulkan11Features features11;
    VkPhysicalDeviceVulkan12Features features12;
    ExtensionFeatures extension_features[EXTENSION_COUNT];
    bool has_extension[EXTENSION_COUNT];
    const char *extension_names[EXTENSION_COUNT]; // to enable
    uint32_t extension_count;
    bool draws; // the queue in use supports graphics
} Abilities;

// The device has Vulkan 1.2 at least.
void abilities_query(VkPhysicalDevice device, Abilities *abilities);
void abilities_describe(const Abilities *abilities, Device *device);
void abilities_narrow(const Abilities *abilities, Target *target);
// Whether the device has the extension, and that field of its feature struct is set.
bool abilities_flag(const Abilities *abilities, Extension extension, size_t field);
bool abilities_have_derivative_groups(const Abilities *abilities, QuadRule quads);
bool abilities_have_spirv_extension(const Abilities *abilities, const char *name);

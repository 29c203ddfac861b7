// Device features: optional abilities of a device or translator, which a case may need.
#pragma once

#include "program/module.h"

// X(enum suffix, name)
#define FEATURES(X)                                                                             \
    X(BASIC, "basic")                                                                           \
    X(VOTE, "vote")                                                                             \
    X(BALLOT, "ballot")                                                                         \
    X(ARITHMETIC, "arithmetic")                                                                 \
    X(SHUFFLE, "shuffle")                                                                       \
    X(SHUFFLE_RELATIVE, "shuffle-relative")                                                     \
    X(CLUSTERED, "clustered")                                                                   \
    X(QUAD, "quad")                                                                             \
    X(QUAD_CONTROL, "quad-control")                                                             \
    X(ROTATE, "rotate")                                                                         \
    X(ROTATE_CLUSTERED, "rotate-clustered")                                                     \
    X(PARTITIONED, "partitioned")                                                               \
    X(KHR_BALLOT, "khr-ballot")                                                                 \
    X(KHR_VOTE, "khr-vote")                                                                     \
    X(AMD_BALLOT, "amd-ballot")                                                                 \
    X(BROADCAST_DYNAMIC_ID, "broadcast-dynamic-id")                                             \
    X(SUBGROUP_ID, "subgroup-id") /* the SubgroupId and NumSubgroups built-ins */               \
    X(EXTENDED_TYPES, "subgroup-extended-types")                                                \
    X(UNIFORM_CONTROL_FLOW, "subgroup-uniform-control-flow")                                    \
    X(MAXIMAL_RECONVERGENCE, "maximal-reconvergence")                                           \
    X(REQUIRED_SIZE, "required-subgroup-size")                                                  \
    X(VARYING_SIZE, "varying-subgroup-size")                                                    \
    X(FULL_SUBGROUPS, "full-subgroups")                                                         \
    X(INT8, "int8")                                                                             \
    X(INT16, "int16")                                                                           \
    X(INT64, "int64")                                                                           \
    X(FLOAT16, "float16")                                                                       \
    X(FLOAT64, "float64")                                                                       \
    X(PRESERVE_FLOAT16, "signed-zero-inf-nan-preserve-16")                                      \
    X(PRESERVE_FLOAT32, "signed-zero-inf-nan-preserve-32")                                      \
    X(PRESERVE_FLOAT64, "signed-zero-inf-nan-preserve-64")                                      \
    X(STORAGE_8BIT, "8-bit-storage")                                                            \
    X(STORAGE_16BIT, "16-bit-storage")                                                          \
    X(INT64_ATOMICS, "int64-atomics")                                                           \
    X(FLOAT_ATOMICS, "float-atomics")                                                           \
    X(DEVICE_ADDRESS, "buffer-device-address")                                                  \
    X(VARIABLE_POINTERS, "variable-pointers")                                                   \
    X(MEMORY_MODEL, "vulkan-memory-model")                                                      \
    X(TEXEL_BUFFERS, "texel-buffers")                                                           \
    X(STORAGE_IMAGES, "storage-images")                                                         \
    X(SAMPLED_IMAGES, "sampled-images")                                                         \
    X(DESCRIPTOR_INDEXING, "descriptor-indexing") /* by lane, into arrays of storage buffers */ \
    X(DOT_PRODUCT, "integer-dot-product")                                                       \
    X(COOPERATIVE_MATRIX, "cooperative-matrix")                                                 \
    X(PUSH_CONSTANTS, "push-constants")                                                         \
    X(SPEC_CONSTANTS, "specialization-constants")                                               \
    X(FRAGMENT, "fragment-shaders") /* with subgroup ops, stores and atomics */                 \
    X(FRAGMENT_REQUIRED_SIZE, "required-subgroup-size-in-fragment-shaders")                     \
    X(DEMOTE, "demote-to-helper")                                                               \
    X(TERMINATE, "terminate-invocation")                                                        \
    X(DERIVATIVE_GROUPS, "compute-derivative-groups")

typedef enum {
#define X(suffix, name) FEATURE_##suffix,
    FEATURES(X)
#undef X
    FEATURE_COUNT
} Feature;

typedef uint64_t FeatureSet;
#define FEATURE_BIT(feature) ((FeatureSet)1 << (feature))
#define FEATURES_IMAGES (FEATURE_BIT(FEATURE_STORAGE_IMAGES) | FEATURE_BIT(FEATURE_SAMPLED_IMAGES))
#define FEATURES_ALL (FEATURE_BIT(FEATURE_COUNT) - 1)

// The name of the extension, and of its set of extended instructions.
#define AMD_BALLOT_EXTENSION "SPV_AMD_shader_ballot"

const char *feature_name(Feature feature);
// The one that a capability stands for, or none.
FeatureSet capability_features(uint32_t capability);
// What a module declares in order to use the instructions of a feature.
void declare_feature(Module *module, Feature feature);

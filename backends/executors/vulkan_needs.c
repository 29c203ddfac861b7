#include "backends/executors/vulkan_needs.h"

#include "program/target.h"

typedef enum {
    ATOMIC_MOVE, // load, store and exchange
    ATOMIC_ADD,
    ATOMIC_MIN_MAX,
    ATOMIC_KIND_COUNT,
} AtomicKind;

#define FIELD(Struct, name) \
    ((offsetof(Struct, name) - offsetof(ExtensionFeatures, flags)) / sizeof(VkBool32))
#define FIRST(name) \
    { #name, EXTENSION_ATOMIC_FLOAT, FIELD(VkPhysicalDeviceShaderAtomicFloatFeaturesEXT, name) }
#define SECOND(name) \
    { #name, EXTENSION_ATOMIC_FLOAT_2, FIELD(VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT, name) }
#define BY_KIND(EXTENSION, prefix) \
    { EXTENSION(prefix##Atomics), EXTENSION(prefix##AtomicAdd), SECOND(prefix##AtomicMinMax) }

// For 16, 32 and 64 bits.
static const AtomicFeature IN_BUFFERS[][ATOMIC_KIND_COUNT] = {
    BY_KIND(SECOND, shaderBufferFloat16),
    BY_KIND(FIRST, shaderBufferFloat32),
    BY_KIND(FIRST, shaderBufferFloat64),
};
static const AtomicFeature IN_SHARED_MEMORY[][ATOMIC_KIND_COUNT] = {
    BY_KIND(SECOND, shaderSharedFloat16),
    BY_KIND(FIRST, shaderSharedFloat32),
    BY_KIND(FIRST, shaderSharedFloat64),
};
static const AtomicFeature IN_IMAGES[ATOMIC_KIND_COUNT] = BY_KIND(FIRST, shaderImageFloat32);

// ATOMIC_KIND_COUNT for an instruction that is no atomic, or takes only integers.
static AtomicKind kind_of(SpvOp op) {
    switch (op) {
    case SpvOpAtomicLoad:
    case SpvOpAtomicStore:
    case SpvOpAtomicExchange:
        return ATOMIC_MOVE;
    case SpvOpAtomicFAddEXT:
        return ATOMIC_ADD;
    case SpvOpAtomicFMinEXT:
    case SpvOpAtomicFMaxEXT:
        return ATOMIC_MIN_MAX;
    default:
        return ATOMIC_KIND_COUNT;
    }
}

const AtomicFeature *vulkan_float_atomic_feature(const Module *module, const Inst *inst) {
    AtomicKind kind = kind_of(inst->op);
    if (kind == ATOMIC_KIND_COUNT) {
        return NULL;
    }
    const Inst *pointer = module_def(module, module_type_of(module, inst_word(inst, 0)));
    ValueType type;
    if (!pointer || !module_value_type(module, inst_word(pointer, 1), &type) ||
        !scalar_is_float(type.scalar)) {
        return NULL;
    }
    uint32_t row = scalar_bits(type.scalar) / 32;
    switch (inst_word(pointer, 0)) {
    case SpvStorageClassWorkgroup:
        return &IN_SHARED_MEMORY[row][kind];
    case SpvStorageClassImage:
        return &IN_IMAGES[kind];
    default:
        return &IN_BUFFERS[row][kind];
    }
}

static void need_field(VulkanNeeds *needs, Extension extension, uint32_t field) {
    needs->extensions[extension] = true;
    needs->fields[extension] |= 1U << field;
}

static bool has_linear_derivatives(const Module *module) {
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        if (inst_word(inst, 1) == SpvExecutionModeDerivativeGroupLinearNV) {
            return true;
        }
    }
    return false;
}

static void add_declared(VulkanNeeds *needs, const Module *module) {
    FOR_EACH_INST (inst, &module->sections[SECTION_EXTENSIONS]) {
        char *name = inst_string(inst, 0);
        Extension extension = extension_for_spirv(name);
        free(name);
        if (extension == EXTENSION_ATOMIC_FLOAT || extension == EXTENSION_ATOMIC_FLOAT_2) {
            needs->extensions[extension] = true;
        } else if (extension == EXTENSION_DERIVATIVES || extension == EXTENSION_DERIVATIVES_NV) {
            need_field(needs, extension, has_linear_derivatives(module));
        } else if (extension < EXTENSION_COUNT) {
            need_field(needs, extension, 0); // the first field stands for the extension
        }
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_IMPORTS]) {
        Extension extension = extension_for_import(inst);
        if (extension < EXTENSION_COUNT) {
            need_field(needs, extension, 0);
        }
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        if (inst_word(inst, 1) == SpvExecutionModeLocalSizeId) {
            need_field(needs, EXTENSION_MAINTENANCE_4, 0);
        }
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        if (inst->op == SpvOpVariable && inst_word(inst, 0) == SpvStorageClassWorkgroup &&
            inst->count > 1) {
            need_field(needs, EXTENSION_ZERO_INITIALIZE, 0);
        }
    }
}

void vulkan_needs_add(VulkanNeeds *needs, const Case *test, const Module *module) {
    static const struct {
        Feature feature;
        Extension extension;
        uint32_t field;
    } FIELDS[] = {
        {FEATURE_REQUIRED_SIZE, EXTENSION_SIZE_CONTROL, 0},
        {FEATURE_VARYING_SIZE, EXTENSION_SIZE_CONTROL, 0},
        {FEATURE_FULL_SUBGROUPS, EXTENSION_SIZE_CONTROL, 1},
        {FEATURE_FRAGMENT_REQUIRED_SIZE, EXTENSION_SIZE_CONTROL, 0},
        {FEATURE_DEMOTE, EXTENSION_DEMOTE, 0},
        {FEATURE_TERMINATE, EXTENSION_TERMINATE, 0},
        {FEATURE_DOT_PRODUCT, EXTENSION_DOT_PRODUCT, 0},
        {FEATURE_ROTATE_CLUSTERED, EXTENSION_ROTATE, 1},
    };
    FeatureSet features = case_features(test, module);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        if (features & FEATURE_BIT(FIELDS[i].feature)) {
            need_field(needs, FIELDS[i].extension, FIELDS[i].field);
        }
    }
    add_declared(needs, module);
    FOR_EACH_MODULE_INST (inst, module) {
        const AtomicFeature *feature = vulkan_float_atomic_feature(module, inst);
        if (feature) {
            need_field(needs, feature->extension, feature->field);
        }
    }
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        uint64_t others =
            needs->extensions[extension] ? extension_info(extension)->dependencies : 0;
        for (; others; others &= others - 1) {
            needs->extensions[__builtin_ctzll(others)] = true;
        }
    }
}

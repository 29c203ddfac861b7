#include "backends/executors/vulkan_limits.h"

#include "backends/executors/limits.h"
#include "backends/executors/vulkan_needs.h"
#include "program/reflect.h"

enum {
    CAPABILITY_FLOAT_CONTROLS_2 = 6029, // newer than Debian 12's headers
    FIRST_GROUP_CAPABILITY = SpvCapabilityGroupNonUniform,
    LAST_GROUP_CAPABILITY = SpvCapabilityGroupNonUniformQuad,
};

// Vulkan's SPIR-V Environment appendix, Capabilities. Those that Target decides are true here.
static bool has_capability(const Abilities *abilities, uint32_t capability) {
    const VkPhysicalDeviceFeatures *core = &abilities->features.features;
    const VkPhysicalDeviceVulkan11Features *features11 = &abilities->features11;
    const VkPhysicalDeviceVulkan12Features *features12 = &abilities->features12;
    switch (capability) {
    case SpvCapabilityMatrix:
    case SpvCapabilityShader:
    case SpvCapabilityImageQuery:
    case SpvCapabilityDerivativeControl:
    case SpvCapabilityDemoteToHelperInvocation:
    case SpvCapabilityDeviceGroup:
    case SpvCapabilityStorageImageExtendedFormats:
    case SpvCapabilityShaderNonUniform:
    case SpvCapabilitySampledBuffer:
    case SpvCapabilityImageBuffer:
    case SpvCapabilitySampled1D:
    case SpvCapabilityImage1D:
    case SPV_CAPABILITY_COOPERATIVE_MATRIX:
    case SPV_CAPABILITY_QUAD_CONTROL:
    case SpvCapabilityGroupNonUniformRotateKHR:
    case SpvCapabilityGroupNonUniformPartitionedNV:
    case SpvCapabilitySubgroupBallotKHR:
    case SpvCapabilitySubgroupVoteKHR:
    case SpvCapabilityInt8:
    case SpvCapabilityInt16:
    case SpvCapabilityInt64:
    case SpvCapabilityFloat16:
    case SpvCapabilityFloat64:
    case SpvCapabilityStorageBuffer8BitAccess:
    case SpvCapabilityStorageBuffer16BitAccess:
    case SpvCapabilityInt64Atomics:
    case SpvCapabilityPhysicalStorageBufferAddresses:
    case SpvCapabilityVariablePointersStorageBuffer:
    case SpvCapabilityVulkanMemoryModel:
    // These six depend on a storage class: see admits_atomics.
    case SpvCapabilityAtomicFloat16AddEXT:
    case SpvCapabilityAtomicFloat32AddEXT:
    case SpvCapabilityAtomicFloat64AddEXT:
    case SpvCapabilityAtomicFloat16MinMaxEXT:
    case SpvCapabilityAtomicFloat32MinMaxEXT:
    case SpvCapabilityAtomicFloat64MinMaxEXT:
    // These five depend on a width: see has_mode.
    case SpvCapabilitySignedZeroInfNanPreserve:
    case SpvCapabilityDenormPreserve:
    case SpvCapabilityDenormFlushToZero:
    case SpvCapabilityRoundingModeRTE:
    case SpvCapabilityRoundingModeRTZ:
        return true;
    case SpvCapabilityVulkanMemoryModelDeviceScope:
        return features12->vulkanMemoryModelDeviceScope;
    case SpvCapabilityGeometry: // for PrimitiveId
        return core->geometryShader;
    case SpvCapabilityComputeDerivativeGroupQuadsNV:
        return abilities_have_derivative_groups(abilities, QUADS_OF_GRID);
    case SpvCapabilityComputeDerivativeGroupLinearNV:
        return abilities_have_derivative_groups(abilities, QUADS_IN_ORDER);
    case SpvCapabilityVariablePointers:
        return features11->variablePointers;
    case SpvCapabilityUniformAndStorageBuffer8BitAccess:
        return features12->uniformAndStorageBuffer8BitAccess;
    case SpvCapabilityStoragePushConstant8:
        return features12->storagePushConstant8;
    case SpvCapabilityUniformAndStorageBuffer16BitAccess:
        return features11->uniformAndStorageBuffer16BitAccess;
    case SpvCapabilityStoragePushConstant16:
        return features11->storagePushConstant16;
    case SpvCapabilityStorageImageReadWithoutFormat:
        return core->shaderStorageImageReadWithoutFormat;
    case SpvCapabilityStorageImageWriteWithoutFormat:
        return core->shaderStorageImageWriteWithoutFormat;
    case SpvCapabilityUniformBufferArrayDynamicIndexing:
        return core->shaderUniformBufferArrayDynamicIndexing;
    case SpvCapabilityStorageBufferArrayDynamicIndexing:
        return core->shaderStorageBufferArrayDynamicIndexing;
    case SpvCapabilityUniformTexelBufferArrayDynamicIndexing:
        return features12->shaderUniformTexelBufferArrayDynamicIndexing;
    case SpvCapabilityStorageTexelBufferArrayDynamicIndexing:
        return features12->shaderStorageTexelBufferArrayDynamicIndexing;
    case SpvCapabilityUniformBufferArrayNonUniformIndexing:
        return features12->shaderUniformBufferArrayNonUniformIndexing;
    case SpvCapabilityStorageBufferArrayNonUniformIndexing:
        return features12->shaderStorageBufferArrayNonUniformIndexing;
    case SpvCapabilityUniformTexelBufferArrayNonUniformIndexing:
        return features12->shaderUniformTexelBufferArrayNonUniformIndexing;
    case SpvCapabilityStorageTexelBufferArrayNonUniformIndexing:
        return features12->shaderStorageTexelBufferArrayNonUniformIndexing;
    case SpvCapabilitySampledImageArrayDynamicIndexing:
        return core->shaderSampledImageArrayDynamicIndexing;
    case SpvCapabilityStorageImageArrayDynamicIndexing:
        return core->shaderStorageImageArrayDynamicIndexing;
    case SpvCapabilitySampledImageArrayNonUniformIndexing:
        return features12->shaderSampledImageArrayNonUniformIndexing;
    case SpvCapabilityStorageImageArrayNonUniformIndexing:
        return features12->shaderStorageImageArrayNonUniformIndexing;
    case SpvCapabilityImageCubeArray:
    case SpvCapabilitySampledCubeArray:
        return core->imageCubeArray;
    case SpvCapabilityImageGatherExtended:
        return core->shaderImageGatherExtended;
    case SpvCapabilityInt64ImageEXT:
        return abilities_flag(abilities, EXTENSION_IMAGE_INT64, 0);
    case SpvCapabilityShaderClockKHR: // of either scope
        return abilities_flag(abilities, EXTENSION_CLOCK, 0) &&
               abilities_flag(abilities, EXTENSION_CLOCK, 1);
    case SpvCapabilityGroups:
        return abilities->has_extension[EXTENSION_AMD_BALLOT];
    case SpvCapabilityRuntimeDescriptorArray:
        return features12->runtimeDescriptorArray;
    case SpvCapabilityDotProductInputAll:
    case SpvCapabilityDotProductInput4x8Bit:
    case SpvCapabilityDotProductInput4x8BitPacked:
    case SpvCapabilityDotProduct:
        return abilities_flag(abilities, EXTENSION_DOT_PRODUCT, 0);
    case SpvCapabilityExpectAssumeKHR:
        return abilities_flag(abilities, EXTENSION_EXPECT_ASSUME, 0);
    case CAPABILITY_FLOAT_CONTROLS_2:
        return abilities_flag(abilities, EXTENSION_FLOAT_CONTROLS_2, 0);
    default:
        return capability >= FIRST_GROUP_CAPABILITY && capability <= LAST_GROUP_CAPABILITY;
    }
}

#define BY_WIDTH(bits, properties, name)         \
    ((bits) == 16   ? (properties).name##Float16 \
     : (bits) == 32 ? (properties).name##Float32 \
                    : (properties).name##Float64)

static bool has_mode(const Abilities *abilities, const Inst *inst) {
    uint32_t bits = inst_word(inst, 2);
    switch (inst_word(inst, 1)) {
    case SpvExecutionModeLocalSizeId:
        return abilities_flag(abilities, EXTENSION_MAINTENANCE_4, 0);
    case SpvExecutionModeDenormPreserve:
        return BY_WIDTH(bits, abilities->properties12, shaderDenormPreserve);
    case SpvExecutionModeDenormFlushToZero:
        return BY_WIDTH(bits, abilities->properties12, shaderDenormFlushToZero);
    case SpvExecutionModeRoundingModeRTE:
        return BY_WIDTH(bits, abilities->properties12, shaderRoundingModeRTE);
    case SpvExecutionModeRoundingModeRTZ:
        return BY_WIDTH(bits, abilities->properties12, shaderRoundingModeRTZ);
    default:
        return true;
    }
}

static bool fail_lacking(const Case *test, const Inst *inst, Error *why) {
    char *text = spirv_instruction_text(&test->spirv, inst->position);
    error_set(why, ERROR_MACHINE, "it lacks what this needs: %s", text ? text : "?");
    free(text);
    return false;
}

static bool admits_declarations(const Abilities *abilities, const Case *test, const Module *module,
                                Error *why) {
    FOR_EACH_INST (inst, &module->sections[SECTION_CAPABILITIES]) {
        if (!has_capability(abilities, inst_word(inst, 0))) {
            return fail_lacking(test, inst, why);
        }
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_EXTENSIONS]) {
        char *name = inst_string(inst, 0);
        bool has = abilities_have_spirv_extension(abilities, name);
        free(name);
        if (!has) {
            return fail_lacking(test, inst, why);
        }
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_IMPORTS]) {
        Extension extension = extension_for_import(inst);
        if (extension < EXTENSION_COUNT && !abilities->has_extension[extension]) {
            return fail_lacking(test, inst, why);
        }
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        if (!has_mode(abilities, inst)) {
            return fail_lacking(test, inst, why);
        }
    }
    return true;
}

static bool admits_atomics(const Abilities *abilities, const Module *module, Error *why) {
    FOR_EACH_MODULE_INST (inst, module) {
        const AtomicFeature *feature = vulkan_float_atomic_feature(module, inst);
        if (feature && !abilities_flag(abilities, feature->extension, feature->field)) {
            return FAIL(why, ERROR_MACHINE, "it lacks %s", feature->name);
        }
    }
    return true;
}

static Binding *find_binding(const Bindings *bindings, uint32_t set, uint32_t number) {
    FOR_EACH (binding, bindings) {
        if (binding->set == set && binding->binding == number) {
            return binding;
        }
    }
    return NULL;
}

static bool is_used(const Module *module, Id id) {
    FOR_EACH_MODULE_INST (inst, module) {
        for (uint32_t i = 0; i < inst->count; i++) {
            if (inst->operands[i].is_id && inst->operands[i].word == id) {
                return true;
            }
        }
    }
    return false;
}

static bool admits_resource(const Case *test, const Module *module, const Inst *variable,
                            const Inst *type, Bindings *bindings, Error *why) {
    uint32_t set = 0;
    uint32_t number = 0;
    reflect_decoration(module, variable->id, SpvDecorationDescriptorSet, &set);
    if (!reflect_decoration(module, variable->id, SpvDecorationBinding, &number)) {
        return true;
    }
    Binding *binding = find_binding(bindings, set, number);
    if (binding && type->op == SpvOpTypeArray) {
        double length = MIN(limit_array_length(module, test, type), UINT32_MAX);
        binding->count = MAX(binding->count, (uint32_t)length);
    }
    return binding || !is_used(module, variable->id) ||
           FAIL(why, ERROR_MACHINE, "binding %u of set %u is not one of the case's buffers", number,
                set);
}

static bool admits_variables(const Abilities *abilities, const Case *test, const Module *module,
                             Bindings *bindings, Error *why) {
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        if (inst->op != SpvOpVariable) {
            continue;
        }
        Id pointee = inst_word(module_def(module, inst->type), 1);
        if (inst_word(inst, 0) == SpvStorageClassWorkgroup) {
            if (inst->count > 1 && !abilities_flag(abilities, EXTENSION_ZERO_INITIALIZE, 0)) {
                return fail_lacking(test, inst, why);
            }
        } else if (!admits_resource(test, module, inst, module_def(module, pointee), bindings,
                                    why)) {
            return false;
        }
    }
    return true;
}

static bool admits_buffer(const VkPhysicalDeviceLimits *limits, const Buffer *buffer, Error *why) {
    double size = (double)buffer->data.count;
    switch (buffer->kind) {
    case BUFFER_STORAGE:
        return limit_holds(size, limits->maxStorageBufferRange, "bytes in a storage buffer", why);
    case BUFFER_UNIFORM:
        return limit_holds(size, limits->maxUniformBufferRange, "bytes in a uniform buffer", why);
    case BUFFER_STORAGE_TEXEL:
    case BUFFER_UNIFORM_TEXEL:
        return limit_holds(buffer_size_along(buffer, 0, 0), limits->maxTexelBufferElements,
                           "texels in a buffer", why);
    case BUFFER_COLOR:
        return limit_holds(buffer->binding + 1, limits->maxColorAttachments, "colour targets", why);
    default:
        return true;
    }
}

static bool admits_bindings(const VkPhysicalDeviceLimits *limits, const Case *test,
                            const Bindings *bindings, Error *why) {
    double counts[BUFFER_ADDRESSED] = {0};
    double total = 0;
    double sets = 0;
    FOR_EACH (binding, bindings) {
        counts[binding->kind] += binding->count;
        total += binding->count;
        sets = MAX(sets, binding->set + 1.0);
    }
    FOR_EACH (buffer, &test->buffers) {
        if (!admits_buffer(limits, buffer, why)) {
            return false;
        }
    }
    return limit_holds(sets, limits->maxBoundDescriptorSets, "descriptor sets", why) &&
           limit_holds(counts[BUFFER_STORAGE], limits->maxPerStageDescriptorStorageBuffers,
                       "storage buffers", why) &&
           limit_holds(counts[BUFFER_UNIFORM], limits->maxPerStageDescriptorUniformBuffers,
                       "uniform buffers", why) &&
           limit_holds(counts[BUFFER_STORAGE_TEXEL] + counts[BUFFER_STORAGE_IMAGE],
                       limits->maxPerStageDescriptorStorageImages,
                       "storage images and texel buffers", why) &&
           limit_holds(counts[BUFFER_UNIFORM_TEXEL] + counts[BUFFER_SAMPLED_IMAGE] +
                           counts[BUFFER_COMBINED_IMAGE],
                       limits->maxPerStageDescriptorSampledImages,
                       "sampled images and texel buffers", why) &&
           limit_holds(counts[BUFFER_SAMPLER] + counts[BUFFER_COMBINED_IMAGE],
                       limits->maxPerStageDescriptorSamplers, "samplers", why) &&
           limit_holds(total, limits->maxPerStageResources, "buffers", why) &&
           limit_holds((double)test->push_constants.count, limits->maxPushConstantsSize,
                       "bytes of push constants", why);
}

bool vulkan_admits(const Abilities *abilities, const Case *test, const Module *module,
                   Bindings *bindings, Error *why) {
    FOR_EACH (buffer, &test->buffers) {
        Binding *binding = find_binding(bindings, buffer->set, buffer->binding);
        if (binding && buffer_has_descriptor(buffer)) {
            binding->count = MAX(binding->count, buffer->element + 1);
        } else if (buffer_has_descriptor(buffer)) {
            VEC_PUSH(bindings,
                     (Binding){buffer->set, buffer->binding, buffer->element + 1, buffer->kind});
        }
    }
    if (test->addresses.count && !abilities->features12.bufferDeviceAddress) {
        return FAIL(why, ERROR_MACHINE, "it lacks %s", feature_name(FEATURE_DEVICE_ADDRESS));
    }
    const VkPhysicalDeviceLimits *limits = &abilities->properties.limits;
    return admits_atomics(abilities, module, why) &&
           admits_declarations(abilities, test, module, why) &&
           admits_variables(abilities, test, module, bindings, why) &&
           admits_bindings(limits, test, bindings, why) &&
           limits_hold_dispatch(test, module, limits->maxComputeWorkGroupCount,
                                limits->maxComputeSharedMemorySize, why);
}

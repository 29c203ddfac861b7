// Runs a case on a Vulkan device: buffers, descriptors, pipeline, and a dispatch or a draw.
#include "backends/executors/manifests.h"
#include "backends/executors/vulkan_draw.h"
#include "backends/executors/vulkan_limits.h"
#include "backends/executors/vulkan_listings.h"
#include "backends/executors/vulkan_matrices.h"
#include "program/reflect.h"

enum {
    // Vulkan's Required Limits: no device needs buffer offsets aligned to more.
    BUFFER_ALIGNMENT = 256
};

static const VkDescriptorType DESCRIPTOR_TYPES[] = {
    [BUFFER_STORAGE] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [BUFFER_UNIFORM] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
    [BUFFER_STORAGE_TEXEL] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
    [BUFFER_UNIFORM_TEXEL] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
    [BUFFER_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    [BUFFER_SAMPLED_IMAGE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
    [BUFFER_COMBINED_IMAGE] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BUFFER_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
};

// One case on its way through the device.
typedef struct {
    Vulkan *vulkan;
    VkDevice device;
    Case *test;
    Module *module;
    EntryPoint entry;
    VkShaderStageFlagBits stage;
    Bindings bindings;
    Pool pool;
    VkDeviceSize *offsets;      // in the arena, by buffer
    VkBufferView *views;        // by buffer
    DeviceImage *images;        // by buffer
    VkDeviceSize vertex_offset; // in the arena
    DeviceDraw draw;
    uint8_t *push_constants;
    uint32_t push_size;
    uint32_t set_count;
    VkDescriptorSetLayout *set_layouts;
    VkDescriptorSet *sets;
    VkDescriptorPool descriptor_pool;
    VkPipelineLayout layout;
    VkShaderModule shader;
    VkPipeline pipeline;
    VkResult result;        // of the last call
    Artefacts *attachments; // as in RunContext
    Error *why;
} CaseRun;

#define CALL(run, function, ...) \
    vulkan_check((run)->result = function(__VA_ARGS__), #function, (run)->why)

// An empty range is not allowed, so an empty buffer gets room for one texel of any format.
static VkDeviceSize buffer_range(const Buffer *buffer) {
    return buffer->data.count ? buffer->data.count : 16;
}

static uint8_t *mapped(const CaseRun *run, size_t buffer) {
    return run->vulkan->arena.bytes + run->offsets[buffer];
}

static bool upload(CaseRun *run) {
    const Case *test = run->test;
    run->offsets = POOL_NEW(&run->pool, VkDeviceSize, test->buffers.count);
    VkDeviceSize size = 0;
    for (size_t i = 0; i < test->buffers.count; i++) {
        run->offsets[i] = size;
        size += (buffer_range(&test->buffers.items[i]) / BUFFER_ALIGNMENT + 1) * BUFFER_ALIGNMENT;
    }
    run->vertex_offset = size;
    size_t vertex_bytes = test->draw.vertices.count * sizeof *test->draw.vertices.items;
    if (!CALL(run, vulkan_reserve, run->vulkan, size + vertex_bytes)) {
        return false;
    }
    if (vertex_bytes) {
        memcpy(run->vulkan->arena.bytes + size, test->draw.vertices.items, vertex_bytes);
    }
    for (size_t i = 0; i < test->buffers.count; i++) {
        const Bytes *data = &test->buffers.items[i].data;
        if (data->count) {
            memcpy(mapped(run, i), data->items, data->count);
        }
    }
    run->push_size = (uint32_t)(test->push_constants.count + 3) / 4 * 4;
    run->push_constants = pool_alloc(&run->pool, run->push_size, 1);
    if (run->push_size) {
        memcpy(run->push_constants, test->push_constants.items, test->push_constants.count);
    }
    FOR_EACH (patch, &test->addresses) {
        VkDeviceAddress address = run->vulkan->arena.address + run->offsets[patch->buffer];
        uint8_t *holder = patch->holder == IN_PUSH_CONSTANTS ? run->push_constants
                                                             : mapped(run, (size_t)patch->holder);
        memcpy(holder + patch->offset, &address, sizeof address);
    }
    return true;
}

static void download(CaseRun *run) {
    Case *test = run->test;
    // An address differs from run to run, so the case's own bytes take its place again.
    FOR_EACH (patch, &test->addresses) {
        if (patch->holder != IN_PUSH_CONSTANTS) {
            memcpy(mapped(run, (size_t)patch->holder) + patch->offset,
                   test->buffers.items[patch->holder].data.items + patch->offset,
                   sizeof(VkDeviceAddress));
        }
    }
    for (size_t i = 0; i < test->buffers.count; i++) {
        Bytes *data = &test->buffers.items[i].data;
        if (data->count) {
            memcpy(data->items, mapped(run, i), data->count);
        }
    }
}

static bool create_views(CaseRun *run) {
    run->views = POOL_NEW(&run->pool, VkBufferView, run->test->buffers.count);
    run->images = POOL_NEW(&run->pool, DeviceImage, run->test->buffers.count);
    for (size_t i = 0; i < run->test->buffers.count; i++) {
        const Buffer *buffer = &run->test->buffers.items[i];
        if (!CALL(run, vulkan_image_create, run->vulkan, buffer, &run->images[i])) {
            return false;
        }
        if (!buffer_has_texels(buffer)) {
            continue;
        }
        VkDeviceSize texel_size = texel_bytes(buffer->format);
        VkBufferViewCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
            .buffer = run->vulkan->arena.buffer,
            .format = vulkan_texel_format(buffer->format),
            .offset = run->offsets[i],
            .range = MAX(buffer_range(buffer) / texel_size, 1) * texel_size,
        };
        if (!CALL(run, vkCreateBufferView, run->device, &info, NULL, &run->views[i])) {
            return false;
        }
    }
    return true;
}

static bool create_layout(CaseRun *run) {
    FOR_EACH (binding, &run->bindings) {
        run->set_count = MAX(run->set_count, binding->set + 1);
    }
    run->set_layouts = POOL_NEW(&run->pool, VkDescriptorSetLayout, run->set_count);
    VkDescriptorSetLayoutBinding *members =
        POOL_NEW(&run->pool, VkDescriptorSetLayoutBinding, run->bindings.count);
    for (uint32_t set = 0; set < run->set_count; set++) {
        VkDescriptorSetLayoutCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .pBindings = members,
        };
        FOR_EACH (binding, &run->bindings) {
            if (binding->set == set) {
                members[info.bindingCount++] = (VkDescriptorSetLayoutBinding){
                    binding->binding, DESCRIPTOR_TYPES[binding->kind], binding->count, run->stage,
                    NULL};
            }
        }
        if (!CALL(run, vkCreateDescriptorSetLayout, run->device, &info, NULL,
                  &run->set_layouts[set])) {
            return false;
        }
    }
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = run->set_count,
        .pSetLayouts = run->set_layouts,
        .pushConstantRangeCount = run->push_size > 0,
        .pPushConstantRanges = &(VkPushConstantRange){run->stage, 0, run->push_size},
    };
    return CALL(run, vkCreatePipelineLayout, run->device, &info, NULL, &run->layout);
}

// Every element of an array needs a descriptor. One that the case lacks repeats another.
static size_t element_buffer(const Buffers *buffers, const Binding *binding, uint32_t element) {
    size_t found = 0;
    for (size_t i = 0; i < buffers->count; i++) {
        const Buffer *buffer = &buffers->items[i];
        if (buffer->set == binding->set && buffer->binding == binding->binding &&
            buffer->kind == binding->kind) {
            found = i;
            if (buffer->element == element) {
                break;
            }
        }
    }
    return found;
}

static void write_descriptors(const CaseRun *run, const Binding *binding) {
    for (uint32_t element = 0; element < binding->count; element++) {
        size_t index = element_buffer(&run->test->buffers, binding, element);
        VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = run->sets[binding->set],
            .dstBinding = binding->binding,
            .dstArrayElement = element,
            .descriptorCount = 1,
            .descriptorType = DESCRIPTOR_TYPES[binding->kind],
            .pBufferInfo =
                &(VkDescriptorBufferInfo){run->vulkan->arena.buffer, run->offsets[index],
                                          buffer_range(&run->test->buffers.items[index])},
            .pImageInfo =
                &(VkDescriptorImageInfo){run->images[index].sampler, run->images[index].view,
                                         VK_IMAGE_LAYOUT_GENERAL},
            .pTexelBufferView = &run->views[index],
        };
        vkUpdateDescriptorSets(run->device, 1, &write, 0, NULL);
    }
}

static bool create_sets(CaseRun *run) {
    if (run->set_count == 0) {
        return true;
    }
    VkDescriptorPoolSize *sizes = POOL_NEW(&run->pool, VkDescriptorPoolSize, run->bindings.count);
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = run->set_count,
        .pPoolSizes = sizes,
    };
    FOR_EACH (binding, &run->bindings) {
        sizes[pool.poolSizeCount++] =
            (VkDescriptorPoolSize){DESCRIPTOR_TYPES[binding->kind], binding->count};
    }
    if (!CALL(run, vkCreateDescriptorPool, run->device, &pool, NULL, &run->descriptor_pool)) {
        return false;
    }
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = run->descriptor_pool,
        .descriptorSetCount = run->set_count,
        .pSetLayouts = run->set_layouts,
    };
    run->sets = POOL_NEW(&run->pool, VkDescriptorSet, run->set_count);
    if (!CALL(run, vkAllocateDescriptorSets, run->device, &info, run->sets)) {
        return false;
    }
    FOR_EACH (binding, &run->bindings) {
        write_descriptors(run, binding);
    }
    return true;
}

// The values are read where they lie in the case, low bytes first.
static VkSpecializationInfo specialization(CaseRun *run) {
    const Case *test = run->test;
    size_t count = test->spec_constants.count;
    VkSpecializationMapEntry *entries = POOL_NEW(&run->pool, VkSpecializationMapEntry, count);
    for (size_t i = 0; i < count; i++) {
        const SpecConstant *constant = &test->spec_constants.items[i];
        size_t offset = i * sizeof *constant + offsetof(SpecConstant, bits);
        entries[i] = (VkSpecializationMapEntry){constant->id, (uint32_t)offset, constant->size};
    }
    return (VkSpecializationInfo){(uint32_t)count, entries, count * sizeof(SpecConstant),
                                  test->spec_constants.items};
}

static bool is_drawn(const CaseRun *run) {
    return case_stage(run->test) == SHADER_FRAGMENT;
}

static bool create_draw(CaseRun *run) {
    Varyings inputs;
    bool created =
        varyings_of_entry(run->module, &run->entry, SpvStorageClassInput, &inputs, run->why) &&
        CALL(run, vulkan_draw_create, run->vulkan, run->test, run->module, &inputs, run->images,
             &run->draw);
    VEC_FREE(&inputs);
    return created;
}

static bool create_pipeline(CaseRun *run) {
    const Case *test = run->test;
    VkShaderModuleCreateInfo code = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = test->spirv.count * 4,
        .pCode = test->spirv.items,
    };
    if (!CALL(run, vkCreateShaderModule, run->device, &code, NULL, &run->shader)) {
        return false;
    }
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo size = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = test->subgroup.size,
    };
    VkPipelineShaderStageCreateFlags flags = 0;
    if (test->subgroup.varying && !test->subgroup.required) {
        flags |= VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT;
    }
    if (test->subgroup.full) {
        flags |= VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    }
    VkSpecializationInfo constants = specialization(run);
    char *name = inst_string(run->entry.inst, 2);
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage.pNext = test->subgroup.required ? &size : NULL,
        .stage.flags = flags,
        .stage.stage = run->stage,
        .stage.module = run->shader,
        .stage.pName = name,
        .stage.pSpecializationInfo = constants.mapEntryCount ? &constants : NULL,
        .layout = run->layout,
        .flags = run->attachments ? VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR : 0,
    };
    run->result =
        is_drawn(run)
            ? vulkan_draw_create_pipeline(run->vulkan, test, &run->draw, &info, &run->pipeline)
            : vkCreateComputePipelines(run->device, VK_NULL_HANDLE, 1, &info, NULL, &run->pipeline);
    free(name);
    return vulkan_check(run->result,
                        is_drawn(run) ? "vkCreateGraphicsPipelines" : "vkCreateComputePipelines",
                        run->why);
}

static bool record(CaseRun *run) {
    VkCommandBuffer commands = run->vulkan->commands;
    VkCommandBufferBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    if (!CALL(run, vkBeginCommandBuffer, commands, &begin)) {
        return false;
    }
    VkPipelineBindPoint point =
        is_drawn(run) ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(commands, point, run->pipeline);
    if (run->set_count) {
        vkCmdBindDescriptorSets(commands, point, run->layout, 0, run->set_count, run->sets, 0,
                                NULL);
    }
    if (run->push_size) {
        vkCmdPushConstants(commands, run->layout, run->stage, 0, run->push_size,
                           run->push_constants);
    }
    const uint32_t *groups = run->test->groups;
    const Buffers *buffers = &run->test->buffers;
    for (size_t i = 0; i < buffers->count; i++) {
        vulkan_image_upload(run->vulkan, &buffers->items[i], &run->images[i], run->offsets[i]);
    }
    if (is_drawn(run)) {
        vulkan_draw_record(run->vulkan, run->test, &run->draw, run->vertex_offset);
    } else {
        vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
    }
    for (size_t i = 0; i < buffers->count; i++) {
        vulkan_image_download(run->vulkan, &buffers->items[i], &run->images[i], run->offsets[i]);
    }
    VkMemoryBarrier to_host = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT,
    };
    VkPipelineStageFlags shader = is_drawn(run) ? VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT
                                                : VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    vkCmdPipelineBarrier(commands, shader | VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    return CALL(run, vkEndCommandBuffer, commands);
}

// The wait has no limit: the backend enforces the timeout, and kills the worker.
static bool dispatch(CaseRun *run) {
    Vulkan *vulkan = run->vulkan;
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &vulkan->commands,
    };
    executor_dispatching();
    return CALL(run, vkQueueSubmit, vulkan->queue, 1, &submit, vulkan->fence) &&
           CALL(run, vkWaitForFences, run->device, 1, &vulkan->fence, VK_TRUE, UINT64_MAX) &&
           CALL(run, vkResetFences, run->device, 1, &vulkan->fence);
}

static RunOutcome run_steps(CaseRun *run) {
    if (!reflect_entry(run->module, run->test, &run->entry, run->why) ||
        !vulkan_admits(&run->vulkan->abilities, run->test, run->module, &run->bindings, run->why) ||
        !vulkan_admits_images(run->vulkan, run->test, run->module, run->why) ||
        !vulkan_admits_matrices(run->vulkan, run->test, run->module, run->why) || !upload(run) ||
        !create_views(run) || !create_layout(run) || !create_sets(run) ||
        (is_drawn(run) && !create_draw(run))) {
        return RUN_UNSUPPORTED;
    }
    if (!create_pipeline(run)) {
        bool refused = run->result != VK_SUCCESS && run->result != VK_ERROR_OUT_OF_HOST_MEMORY &&
                       run->result != VK_ERROR_OUT_OF_DEVICE_MEMORY;
        return refused ? RUN_REJECTED : RUN_UNSUPPORTED;
    }
    if (run->attachments) {
        vulkan_attach_listings(run->vulkan, run->pipeline, run->attachments);
    }
    if (run->vulkan->compiles_only) {
        return RUN_FINISHED;
    }
    if (!record(run) || !dispatch(run)) {
        return RUN_UNSUPPORTED;
    }
    download(run);
    return RUN_FINISHED;
}

static void release(CaseRun *run) {
    vkResetCommandPool(run->device, run->vulkan->command_pool, 0);
    vkDestroyPipeline(run->device, run->pipeline, NULL);
    vkDestroyShaderModule(run->device, run->shader, NULL);
    vulkan_draw_destroy(run->vulkan, &run->draw);
    vkDestroyPipelineLayout(run->device, run->layout, NULL);
    vkDestroyDescriptorPool(run->device, run->descriptor_pool, NULL);
    for (uint32_t set = 0; set < run->set_count; set++) {
        vkDestroyDescriptorSetLayout(run->device, run->set_layouts[set], NULL);
    }
    for (size_t i = 0; run->views && i < run->test->buffers.count; i++) {
        vkDestroyBufferView(run->device, run->views[i], NULL);
        vulkan_image_destroy(run->vulkan, &run->images[i]);
    }
    VEC_FREE(&run->bindings);
    pool_free(&run->pool);
    module_free(run->module);
}

static RunOutcome run_vulkan(void *state, Case *test, RunContext *context, Error *why) {
    Vulkan *vulkan = state;
    bool lists = abilities_flag(&vulkan->abilities, EXTENSION_EXECUTABLE_PROPERTIES, 0);
    CaseRun run = {
        .vulkan = vulkan,
        .device = vulkan->device,
        .test = test,
        .module = module_read(&test->spirv, why),
        .stage = case_stage(test) == SHADER_FRAGMENT ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                     : VK_SHADER_STAGE_COMPUTE_BIT,
        .attachments = lists ? context->attachments : NULL,
        .why = why,
    };
    RunOutcome outcome = run.module ? run_steps(&run) : RUN_UNSUPPORTED;
    release(&run);
    return run.result == VK_ERROR_DEVICE_LOST ? RUN_LOST : outcome;
}

static void *open_vulkan(const char *argument, Device *device, Target *target,
                         uint32_t *device_count, Error *error) {
    (void)argument;
    Vulkan *vulkan = vulkan_open(device->ordinal, device_count, error);
    if (vulkan) {
        abilities_describe(&vulkan->abilities, device);
        abilities_narrow(&vulkan->abilities, target);
    }
    return vulkan;
}

static void close_vulkan(void *state) {
    vulkan_close(state);
}

const Executor VULKAN_EXECUTOR = {
    .name = "vulkan",
    .summary = "Vulkan drivers",
    .takes = LANGUAGE_SPIRV,
    .gives = LANGUAGE_BUFFERS,
    .remedy = "install mesa-vulkan-drivers (lavapipe) or a GPU's driver, or name a driver's "
              "manifest: -b vulkan:FILE.json",
    .find_manifests = manifests_find_vulkan,
    .manifest_variables = VULKAN_MANIFEST_VARIABLES,
    .open = open_vulkan,
    .run = run_vulkan,
    .close = close_vulkan,
};

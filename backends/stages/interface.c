// Rewrites a module's inputs into forms that the dialect can express, and restores the case's own
// in the compiled module.
#include "backends/stages/dialect.h"

// Outside Vulkan GLSL, a specialization constant is a macro that has its default value.
static void specialize(Module *module, const Case *test) {
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        uint64_t bits = 0;
        ValueType type;
        if (inst->op < SpvOpSpecConstantTrue || inst->op > SpvOpSpecConstant ||
            !reflect_constant(module, test, inst->id, &bits) ||
            !module_value_type(module, inst->type, &type)) {
            continue;
        }
        bits = scalar_literal(type.scalar, bits);
        if (type.scalar == SCALAR_BOOL) {
            inst->op = bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
        }
        for (uint32_t i = 0; i < inst->count && i < 2; i++) {
            inst->operands[i].word = (uint32_t)(bits >> 32 * i);
        }
    }
}

static void set_binding(Module *module, Id variable, uint32_t set, uint32_t binding) {
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        uint32_t decoration = inst_word(inst, 1);
        if (inst->op == SpvOpDecorate && inst_word(inst, 0) == variable &&
            (decoration == SpvDecorationDescriptorSet || decoration == SpvDecorationBinding)) {
            inst->operands[2].word = decoration == SpvDecorationBinding ? binding : set;
        }
    }
}

static bool elements_are_consecutive(const Buffers *buffers) {
    for (size_t i = 0; i < buffers->count; i++) {
        const Buffer *buffer = &buffers->items[i];
        int first = buffers_find(buffers, buffer->set, buffer->binding, 0);
        if (first < 0 || (size_t)first + buffer->element != i) {
            return false;
        }
    }
    return true;
}

// Each buffer's binding becomes its index in the case, and the push constants become a buffer of
// class `storage` after them.
static void flatten_bindings(Module *module, const Case *test, SpvStorageClass storage) {
    uint32_t count = (uint32_t)test->buffers.count;
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        uint32_t set = 0;
        uint32_t binding = 0;
        bool classed = inst->op == SpvOpVariable || inst->op == SpvOpTypePointer;
        if (classed && inst_word(inst, 0) == SpvStorageClassPushConstant) {
            inst->operands[0].word = storage;
            if (inst->op == SpvOpVariable) {
                declare_decoration(module, inst->id, SpvDecorationDescriptorSet, 0);
                declare_decoration(module, inst->id, SpvDecorationBinding, count);
            }
        } else if (inst->op == SpvOpVariable &&
                   reflect_decoration(module, inst->id, SpvDecorationBinding, &binding)) {
            reflect_decoration(module, inst->id, SpvDecorationDescriptorSet, &set);
            int index = buffers_find(&test->buffers, set, binding, 0);
            set_binding(module, inst->id, 0, index < 0 ? count + 1 : (uint32_t)index);
        }
    }
}

// OpenGL has no sets, and only Vulkan's GLSL has push constants. Where HLSL can express the
// bindings as they are, they stay, so that a report's text matches its module.
static bool needs_flat_bindings(Dialect dialect, const Case *test) {
    bool plain = test->push_constants.count == 0;
    FOR_EACH (buffer, &test->buffers) {
        plain &= buffer->element == 0;
    }
    return dialect & DIALECTS_OPENGL || (dialect & DIALECTS_HLSL && !plain);
}

bool prepare_interface(const StageCall *call, const Case *test, Module *module,
                       Translation *translation) {
    Dialect dialect = dialect_of(call);
    if (dialect != DIALECT_VULKAN) {
        specialize(module, test);
    }
    if (!needs_flat_bindings(dialect, test)) {
        return true;
    }
    flatten_bindings(module, test,
                     dialect & DIALECTS_HLSL ? SpvStorageClassUniform
                                             : SpvStorageClassStorageBuffer);
    return elements_are_consecutive(&test->buffers) ||
           STEP_FAIL(translation, VERDICT_UNSUPPORTED,
                     "the elements of an array of buffers must be given in order");
}

static void move_to_push_constants(Module *module, Inst *pointer) {
    Id pointee = inst_word(module_def(module, pointer->type), 1);
    pointer->type = declare_pointer(module, SpvStorageClassPushConstant, pointee);
}

static void restore_push_constants(Module *module, Inst *variable) {
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        if (inst_word(inst, 0) == variable->id) {
            inst_remove(module, inst);
        }
    }
    // Declared anew, so as to follow its new type.
    Id pointee = inst_word(module_def(module, variable->type), 1);
    Id replacement = declare_variable(module, SpvStorageClassPushConstant, pointee);
    module_replace_uses(module, variable->id, replacement);
    inst_remove(module, variable);
    module_drop_dangling(module);
    FOR_EACH_MODULE_INST (inst, module) {
        const Inst *base = inst->op == SpvOpAccessChain
                               ? module_def(module, module_type_of(module, inst_word(inst, 0)))
                               : NULL;
        if (base && inst_word(base, 0) == SpvStorageClassPushConstant) {
            move_to_push_constants(module, inst);
        }
    }
}

static void restore_bindings(Module *module, const Case *test) {
    Inst *push_constants = NULL;
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        uint32_t index = 0;
        if (inst->op != SpvOpVariable ||
            !reflect_decoration(module, inst->id, SpvDecorationBinding, &index)) {
            continue;
        }
        if (index < test->buffers.count) {
            const Buffer *buffer = &test->buffers.items[index];
            set_binding(module, inst->id, buffer->set, buffer->binding);
        } else if (index == test->buffers.count) {
            push_constants = inst;
        }
    }
    if (push_constants) {
        restore_push_constants(module, push_constants);
    }
}

// In both languages the entry point is "main".
static void rename_entry(Module *module, const char *name) {
    Inst *entry = module->sections[SECTION_ENTRY_POINTS].first;
    const Operand *old = entry->operands;
    uint32_t count = entry->count;
    Operand *kept = mem_copy(old, count * sizeof *old);
    inst_rewrite(module, entry, SpvOpEntryPoint, kept, 2);
    inst_add_string(module, entry, name);
    for (uint32_t i = 2; i < count; i++) {
        if (kept[i].is_id) {
            inst_add_operand(module, entry, kept[i]);
        }
    }
    free(kept);
}

void restore_interface(const StageCall *call, const Case *test, Module *module) {
    if (needs_flat_bindings(dialect_of(call), test)) {
        restore_bindings(module, test);
    }
    if (test->entry && module->sections[SECTION_ENTRY_POINTS].first) {
        rename_entry(module, test->entry);
    }
}

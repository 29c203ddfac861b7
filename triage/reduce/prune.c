#include "triage/reduce/prune.h"

#include "program/varyings.h"
#include "triage/reduce/dead_code.h"
#include "triage/reduce/edit.h"
#include "triage/reduce/repair.h"

static void fold_phis(Module *module) {
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH_MODULE_INST (inst, module) {
            changed |= inst->op == SpvOpPhi && edit_fold_phi(module, inst);
        }
    }
}

// Joins each block to a successor that only it names: so that is no merge or continue target.
static void join_blocks(Module *module) {
    uint32_t *mentions = mem_zeroed(module->defs.count, sizeof *mentions);
    FOR_EACH_MODULE_INST (inst, module) {
        for (uint32_t i = 0; inst->op != SpvOpPhi && i < inst->count; i++) {
            if (inst->operands[i].is_id) {
                mentions[inst_word(inst, i)]++;
            }
        }
    }
    FOR_EACH_FUNCTION (function, module) {
        for (Block *block = function->first; block; block = block->next) {
            while (block->insts.last->op == SpvOpBranch && !block_merge(block) &&
                   mentions[inst_word(block->insts.last, 0)] == 1) {
                edit_join_successor(module, block);
            }
        }
    }
    free(mentions);
}

static void mark_used(const Module *module, Id id, bool *used);

static void mark_operands(const Module *module, const Inst *inst, bool *used) {
    mark_used(module, inst->type, used);
    for (uint32_t i = 0; i < inst->count; i++) {
        if (inst->operands[i].is_id) {
            mark_used(module, inst_word(inst, i), used);
        }
    }
}

static void mark_used(const Module *module, Id id, bool *used) {
    const Inst *def = module_def(module, id);
    if (!def || def->block || used[id]) {
        return;
    }
    used[id] = true;
    mark_operands(module, def, used);
    if (def->op == SpvOpFunction) {
        FOR_EACH_BLOCK (block, module_function(module, id)) {
            FOR_EACH_INST (inst, &block->insts) {
                mark_operands(module, inst, used);
            }
        }
    }
}

static void mark_roots(const Module *module, bool *used) {
    FOR_EACH_INST (inst, &module->sections[SECTION_ENTRY_POINTS]) {
        mark_used(module, inst_word(inst, 1), used);
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        mark_operands(module, inst, used);
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        // The WorkgroupSize constant sets the local size just by being there.
        bool sets_size = inst_decorates(inst, SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
        if (sets_size || inst->op == SpvOpDecorateId) {
            mark_operands(module, inst, used);
        }
    }
}

static void remove_unused_declarations(Module *module) {
    bool *used = mem_zeroed(module->defs.count, sizeof *used);
    mark_roots(module, used);
    FOR_EACH_FUNCTION (function, module) {
        if (!used[function->def->id]) {
            function_remove(module, function);
        }
    }
    const Section sections[] = {SECTION_IMPORTS, SECTION_GLOBALS};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        FOR_EACH_INST (inst, &module->sections[sections[i]]) {
            Id id = inst->op == SpvOpTypeForwardPointer ? inst_word(inst, 0) : inst->id;
            if (id != 0 && !used[id]) {
                inst_remove(module, inst);
            }
        }
    }
    free(used);
    module_drop_dangling(module);
}

// A bit for each.
static uint32_t used_locations(const Module *module, SpvStorageClass storage) {
    Varyings varyings = {0};
    bool known = true;
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        if (inst->op == SpvOpVariable && inst_word(inst, 0) == storage) {
            known &= varyings_add(module, inst, &varyings, &(Error){0});
        }
    }
    uint32_t locations = known ? 0 : UINT32_MAX;
    FOR_EACH (varying, &varyings) {
        locations |= 1U << varying->location;
    }
    VEC_FREE(&varyings);
    return locations;
}

// Zeroes the inputs that nothing reads, and drops those after the last that is read.
static void remove_unused_inputs(const Module *module, Draw *draw) {
    uint32_t used = used_locations(module, SpvStorageClassInput);
    Draw kept = {.width = draw->width, .height = draw->height};
    while (kept.locations < draw->locations && used >> kept.locations != 0) {
        kept.locations++;
    }
    for (uint32_t vertex = 0; vertex < 3 * draw_triangles(draw); vertex++) {
        VEC_APPEND(&kept.vertices, draw->vertices.items + (size_t)vertex * draw_vertex_words(draw),
                   draw_vertex_words(&kept));
        for (uint32_t location = 0; location < kept.locations; location++) {
            if (!(used >> location & 1)) {
                memset(draw_input(&kept, vertex, location), 0, LOCATION_WORDS * sizeof(uint32_t));
            }
        }
    }
    VEC_FREE(&draw->vertices);
    *draw = kept;
}

static bool buffer_is_bound(const Module *module, const Buffer *buffer) {
    if (buffer->kind == BUFFER_COLOR) {
        return used_locations(module, SpvStorageClassOutput) >> buffer->binding & 1;
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        uint32_t set = 0;
        if (inst_decorates(inst, SpvDecorationBinding, buffer->binding)) {
            reflect_decoration(module, inst_word(inst, 0), SpvDecorationDescriptorSet, &set);
            if (set == buffer->set) {
                return true;
            }
        }
    }
    return false;
}

static bool has_spec_id(const Module *module, uint32_t id) {
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        if (inst_decorates(inst, SpvDecorationSpecId, id)) {
            return true;
        }
    }
    return false;
}

static bool has_pointer_to(const Module *module, SpvStorageClass storage) {
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        if (inst->op == SpvOpTypePointer && inst_word(inst, 0) == storage) {
            return true;
        }
    }
    return false;
}

static void remove_unused_resources(const Module *module, Case *test) {
    size_t kept = 0;
    FOR_EACH (constant, &test->spec_constants) {
        if (has_spec_id(module, constant->id)) {
            test->spec_constants.items[kept++] = *constant;
        }
    }
    test->spec_constants.count = kept;
    // Any buffer may be reached by its address, and patches name buffers by their places.
    if (has_pointer_to(module, SpvStorageClassPhysicalStorageBuffer)) {
        return;
    }
    test->addresses.count = 0;
    if (!has_pointer_to(module, SpvStorageClassPushConstant)) {
        VEC_FREE(&test->push_constants);
    }
    kept = 0;
    FOR_EACH (buffer, &test->buffers) {
        if (buffer->kind != BUFFER_ADDRESSED && buffer_is_bound(module, buffer)) {
            test->buffers.items[kept++] = *buffer;
        } else {
            VEC_FREE(&buffer->data);
        }
    }
    test->buffers.count = kept;
}

void prune(Module *module, Case *test, Pruning level) {
    if (level == PRUNE_VALUES) {
        remove_dead_code(module, false);
    } else if (level == PRUNE_CONSTRUCTS) {
        fold_phis(module);
        remove_dead_code(module, true);
        if (repair(module)) {
            join_blocks(module);
        }
    }
    remove_unused_declarations(module);
    remove_unused_resources(module, test);
    if (case_stage(test) == SHADER_FRAGMENT) {
        remove_unused_inputs(module, &test->draw);
    }
}

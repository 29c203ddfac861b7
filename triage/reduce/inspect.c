#include "triage/reduce/inspect.h"

Insts inspect_all(const Module *module) {
    Insts insts = {0};
    for (size_t section = 0; section < SECTION_COUNT; section++) {
        FOR_EACH_INST (inst, &module->sections[section]) {
            VEC_PUSH(&insts, inst);
        }
    }
    FOR_EACH_MODULE_INST (inst, module) {
        VEC_PUSH(&insts, inst);
    }
    return insts;
}

Insts inspect_duplicates(const Module *module, const Inst *inst) {
    GroupCall own;
    group_call_read(module, inst, &own);
    Insts duplicates = {0};
    FOR_EACH_MODULE_INST (other, module) {
        GroupCall call;
        if (other->block->function == inst->block->function &&
            group_call_read(module, other, &call) && call.op == own.op && call.form == own.form &&
            module_type_of(module, call.value) == module_type_of(module, own.value)) {
            VEC_PUSH(&duplicates, other);
        }
    }
    return duplicates;
}

bool inst_is_terminator(const Inst *inst) {
    return inst->block && inst == inst->block->insts.last;
}

bool inst_is_merge(const Inst *inst) {
    return inst->op == SpvOpSelectionMerge || inst->op == SpvOpLoopMerge;
}

bool inst_ends_invocation(const Inst *inst) {
    return inst->op == SpvOpKill || inst->op == SpvOpTerminateInvocation;
}

static bool has_type(const Module *module, Id id, SpvOp kind) {
    const Inst *type = module_def(module, module_type_of(module, id));
    return type && type->op == kind;
}

bool inst_is_value(const Module *module, const Inst *inst) {
    return inst->block && inst->type != 0 && !has_type(module, inst->id, SpvOpTypePointer) &&
           !has_type(module, inst->id, SpvOpTypeVoid);
}

static bool makes_pointer(const Inst *inst) {
    return inst->op == SpvOpAccessChain || inst->op == SpvOpInBoundsAccessChain ||
           inst->op == SpvOpPtrAccessChain || inst->op == SpvOpCopyObject;
}

bool inst_has_effect(const Module *module, const Inst *inst) {
    if (!inst->block || inst_is_terminator(inst) || inst_is_merge(inst)) {
        return false;
    }
    if (inst->id == 0 || inst->op == SpvOpFunctionCall ||
        has_type(module, inst->id, SpvOpTypeVoid)) {
        return true;
    }
    if (inst->op == SpvOpLoad || inst->op == SpvOpArrayLength || !inst_is_value(module, inst)) {
        return false;
    }
    // What else takes a pointer may write through it: atomics, Modf, Frexp.
    for (uint32_t i = 0; i < inst->count; i++) {
        if (inst->operands[i].is_id && has_type(module, inst_word(inst, i), SpvOpTypePointer)) {
            return true;
        }
    }
    return false;
}

bool inst_writes_output(const Module *module, const Inst *inst) {
    if (inst->op == SpvOpImageWrite) {
        return true;
    }
    if (inst->op == SpvOpFunctionCall || !inst_has_effect(module, inst)) {
        return false;
    }
    const Inst *pointer = module_def(module, module_type_of(module, inst_word(inst, 0)));
    if (!pointer || pointer->op != SpvOpTypePointer) {
        return false;
    }
    uint32_t storage = inst_word(pointer, 0);
    return storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate &&
           storage != SpvStorageClassWorkgroup;
}

Inst *pointer_root(const Module *module, Id pointer) {
    Inst *def = module_def(module, pointer);
    while (def && makes_pointer(def)) {
        def = module_def(module, inst_word(def, 0));
    }
    return def;
}

bool variable_is_internal(const Inst *inst) {
    if (!inst || inst->op != SpvOpVariable) {
        return false;
    }
    uint32_t storage = inst_word(inst, 0);
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassWorkgroup;
}

bool value_type_of(const Module *module, Id id, ValueType *type) {
    return module_value_type(module, module_type_of(module, id), type);
}

bool value_is_constant(const Module *module, Id id) {
    const Inst *def = module_def(module, id);
    return def && def->op >= SpvOpConstantTrue && def->op <= SpvOpConstantNull;
}

bool call_has_odd_index(const Module *module, const GroupCall *call) {
    ValueType type;
    return call->index != 0 && value_type_of(module, call->index, &type) &&
           scalar_bits(type.scalar) != 32;
}

bool node_ends_loop(const Cfg *cfg, CfgNode *node) {
    const CfgNode *loop = cfg_loop_of(node);
    if (!loop || !loop->continue_target->reachable || node->order >= loop->continue_target->order) {
        return false;
    }
    // In structured order, whatever a block leads to within an iteration comes after it.
    bool *reached = mem_zeroed(cfg->count, sizeof *reached);
    reached[node->order] = true;
    for (uint32_t i = node->order; i < loop->continue_target->order; i++) {
        for (uint32_t edge = 0; reached[i] && edge < cfg->nodes[i]->successor_count; edge++) {
            reached[cfg->nodes[i]->successors[edge]->order] = true;
        }
    }
    bool ends = !reached[loop->continue_target->order];
    free(reached);
    return ends;
}

bool operand_leaves_loop(const Module *module, const Cfg *cfg, const Inst *inst, uint32_t operand) {
    const Inst *def =
        inst->operands[operand].is_id ? module_def(module, inst_word(inst, operand)) : NULL;
    if (!def || !def->block || def->op == SpvOpLabel) {
        return false;
    }
    CfgNode *made = cfg_node(cfg, def->block->label->id);
    CfgNode *used = cfg_node(cfg, inst->block->label->id);
    const CfgNode *loop = made && used ? cfg_loop_of(made) : NULL;
    if (!loop || inst->op == SpvOpReturnValue || !cfg_contains(loop, used)) {
        return loop != NULL;
    }
    return made != used && cfg_loop_of(used) == loop && node_ends_loop(cfg, used) &&
           !node_ends_loop(cfg, made);
}

// Whether a subgroup op gives the value, or helps to within its block.
static bool comes_from_group_op(const Module *module, const Block *block, Id id, uint32_t depth) {
    const Inst *def = module_def(module, id);
    GroupCall call;
    if (!def || def->block != block || def->op == SpvOpPhi || depth == 0) {
        return false;
    }
    bool found = group_call_read(module, def, &call);
    for (uint32_t i = 0; !found && i < def->count; i++) {
        found = def->operands[i].is_id &&
                comes_from_group_op(module, block, inst_word(def, i), depth - 1);
    }
    return found;
}

bool operand_selects_group_op(const Module *module, const Inst *inst, uint32_t operand) {
    enum {
        DEPTH = 6
    };
    return (inst->op == SpvOpSelect || inst->op == SpvOpLogicalAnd || inst->op == SpvOpLogicalOr) &&
           operand > 0 && comes_from_group_op(module, inst->block, inst_word(inst, operand), DEPTH);
}

bool inspect_has_import(const Module *module, const char *name) {
    FOR_EACH_INST (import, &module->sections[SECTION_IMPORTS]) {
        if (inst_string_equals(import, 0, name)) {
            return true;
        }
    }
    return false;
}

bool inspect_has_op(const Module *module, SpvOp op) {
    FOR_EACH_MODULE_INST (inst, module) {
        if (inst->op == op) {
            return true;
        }
    }
    return false;
}

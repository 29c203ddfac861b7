#include "triage/reduce/repair.h"

#include "triage/reduce/edit.h"

// Whether `id` may be used at the end of `node`. Order within a block is the passes' business.
static bool is_available(const Module *module, const Cfg *cfg, Id id, const CfgNode *node) {
    const Inst *def = module_def(module, id);
    if (!def || !def->block || def->op == SpvOpLabel) {
        return true;
    }
    const CfgNode *made = cfg_node(cfg, def->block->label->id);
    return made && made->reachable && cfg_dominates(made, node);
}

static Id incoming_value(Module *module, const Cfg *cfg, const Inst *phi, const CfgNode *from) {
    for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
        if (inst_word(phi, i + 1) == from->block->label->id &&
            is_available(module, cfg, inst_word(phi, i), from)) {
            return inst_word(phi, i);
        }
    }
    return edit_zero(module, phi->type);
}

static void repair_phi(Module *module, const Cfg *cfg, const CfgNode *node, Inst *phi) {
    VEC(Operand) operands = {0};
    for (uint32_t i = 0; i < node->predecessor_count; i++) {
        const CfgNode *from = node->predecessors[i];
        if (from->reachable) {
            VEC_PUSH(&operands, ID(incoming_value(module, cfg, phi, from)));
            VEC_PUSH(&operands, ID(from->block->label->id));
        }
    }
    if (node->continue_target && !node->continue_target->reachable) {
        VEC_PUSH(&operands, ID(phi->id));
        VEC_PUSH(&operands, ID(node->continue_target->block->label->id));
    }
    inst_rewrite(module, phi, SpvOpPhi, operands.items, operands.count);
    VEC_FREE(&operands);
}

static void repair_uses(Module *module, const Cfg *cfg, const CfgNode *node) {
    FOR_EACH_INST (inst, &node->block->insts) {
        if (inst->op == SpvOpPhi) {
            repair_phi(module, cfg, node, inst);
            continue;
        }
        for (uint32_t i = 0; i < inst->count; i++) {
            Operand *operand = &inst->operands[i];
            if (operand->is_id && !is_available(module, cfg, operand->word, node)) {
                operand->word = edit_zero(module, module_type_of(module, operand->word));
            }
        }
    }
}

// A header must name its merge block and continue target even where nothing reaches them. SPV
// 2.11 lets the first hold just OpUnreachable, and the second just the back edge.
static void keep_as_stub(Module *module, const CfgNode *node, const CfgNode *loop, bool *kept) {
    if (!node || node->reachable) {
        return;
    }
    kept[node->order] = true;
    FOR_EACH_INST (inst, &node->block->insts) {
        inst_remove(module, inst);
    }
    Builder builder = {module, node->block, NULL};
    if (loop) {
        EMIT(&builder, SpvOpBranch, ID(loop->block->label->id));
    } else {
        build(&builder, SpvOpUnreachable, 0, NULL, 0);
    }
}

static void repair_function(Module *module, Function *function, const Cfg *cfg) {
    bool *kept = mem_zeroed(cfg->count, sizeof *kept);
    for (uint32_t i = 0; i < cfg->count; i++) {
        if (cfg->nodes[i]->reachable) {
            repair_uses(module, cfg, cfg->nodes[i]);
        }
    }
    for (uint32_t i = 0; i < cfg->count; i++) {
        const CfgNode *node = cfg->nodes[i];
        if (node->reachable) {
            kept[i] = true;
            keep_as_stub(module, node->merge, NULL, kept);
            keep_as_stub(module, node->continue_target, node, kept);
        }
    }
    FOR_EACH_BLOCK (block, function) {
        const CfgNode *node = cfg_node(cfg, block->label->id);
        if (!node || !kept[node->order]) {
            block_remove(module, block);
        }
    }
    Block *previous = function->first;
    for (uint32_t i = 1; i < cfg->count; i++) {
        if (kept[i]) {
            block_place(function, previous, cfg->nodes[i]->block);
            previous = cfg->nodes[i]->block;
        }
    }
    free(kept);
}

bool repair(Module *module) {
    FOR_EACH_FUNCTION (function, module) {
        Error ignored;
        Cfg cfg;
        if (!cfg_build(module, function, &cfg, &ignored)) {
            return false;
        }
        repair_function(module, function, &cfg);
        cfg_free(&cfg);
    }
    return true;
}

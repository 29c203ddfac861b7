// All code is dead until an effect is found to need it, so cycles of phis and counted loops go too.
#include "triage/reduce/dead_code.h"

#include "triage/reduce/edit.h"

// Facts about an id.
enum {
    NEEDED = 1,      // a value, a variable or a function
    KEEPS_EXIT = 2,  // a block whose terminator is needed; for a header, its whole construct
    KEEPS_ENTRY = 4, // the merge block or continue target of such a construct
    ACTS = 8,        // a function that has effects outside itself
};

typedef struct {
    Module *module;
    VEC(Cfg) cfgs;
    uint8_t *facts;
    bool constructs;
    bool changed;
} Liveness;

static void learn(Liveness *liveness, Id id, uint8_t fact) {
    liveness->changed |= !(liveness->facts[id] & fact);
    liveness->facts[id] |= fact;
}

static bool acts_outside_function(const Liveness *liveness, const Inst *inst) {
    if (inst->op == SpvOpFunctionCall) {
        return liveness->facts[inst_word(inst, 0)] & ACTS;
    }
    if (inst->op == SpvOpStore) {
        const Inst *root = pointer_root(liveness->module, inst_word(inst, 0));
        return !variable_is_internal(root) || !root->block;
    }
    return inst_has_effect(liveness->module, inst) || inst_ends_invocation(inst);
}

static bool branch_is_live(const Liveness *liveness, const CfgNode *node) {
    if (!liveness->constructs || liveness->facts[node_label(node)] & KEEPS_EXIT) {
        return true;
    }
    if (node->successor_count == 0) {
        return node->block->insts.last->op != SpvOpUnreachable;
    }
    for (uint32_t i = 0; i < node->successor_count; i++) {
        if (liveness->facts[node_label(node->successors[i])] & KEEPS_ENTRY) {
            return true;
        }
    }
    return !node->merge &&
           (!node->parent || liveness->facts[node_label(node->parent)] & KEEPS_EXIT);
}

static bool is_live(const Liveness *liveness, const CfgNode *node, const Inst *inst) {
    if (inst_is_terminator(inst) || inst_is_merge(inst)) {
        return branch_is_live(liveness, node);
    }
    if (inst->op == SpvOpStore) {
        const Inst *root = pointer_root(liveness->module, inst_word(inst, 0));
        return !variable_is_internal(root) || liveness->facts[root->id] & NEEDED;
    }
    return liveness->facts[inst->id] & NEEDED || acts_outside_function(liveness, inst);
}

static void keep(Liveness *liveness, const CfgNode *node, const Inst *inst) {
    for (uint32_t i = 0; i < inst->count; i++) {
        if (inst->operands[i].is_id) {
            bool is_parent = inst->op == SpvOpPhi && i % 2 == 1;
            learn(liveness, inst_word(inst, i), is_parent ? KEEPS_EXIT : NEEDED);
        }
    }
    if (node->parent) {
        learn(liveness, node_label(node->parent), KEEPS_EXIT);
    }
    if (node->continue_target) {
        learn(liveness, node_label(node), KEEPS_EXIT);
        learn(liveness, node_label(node->continue_target), KEEPS_ENTRY);
    }
    if (inst_is_merge(inst)) {
        learn(liveness, node_label(node), KEEPS_EXIT);
        learn(liveness, node_label(node->merge), KEEPS_ENTRY);
    }
}

static void find_acting_functions(Liveness *liveness) {
    do {
        liveness->changed = false;
        FOR_EACH_MODULE_INST (inst, liveness->module) {
            if (acts_outside_function(liveness, inst)) {
                learn(liveness, inst->block->function->def->id, ACTS);
            }
        }
    } while (liveness->changed);
}

static bool function_is_needed(const Liveness *liveness, const Cfg *cfg) {
    return liveness->facts[cfg->nodes[0]->block->function->def->id] & NEEDED;
}

static void find_live_code(Liveness *liveness) {
    FOR_EACH_INST (entry, &liveness->module->sections[SECTION_ENTRY_POINTS]) {
        learn(liveness, inst_word(entry, 1), NEEDED);
    }
    do {
        liveness->changed = false;
        FOR_EACH (cfg, &liveness->cfgs) {
            for (uint32_t i = function_is_needed(liveness, cfg) ? cfg->count : 0; i-- > 0;) {
                const CfgNode *node = cfg->nodes[i];
                for (const Inst *inst = node->block->insts.last; inst; inst = inst->previous) {
                    if (is_live(liveness, node, inst)) {
                        keep(liveness, node, inst);
                    }
                }
            }
        }
    } while (liveness->changed);
}

static void skip_construct(Module *module, const CfgNode *header) {
    inst_remove(module, block_merge(header->block));
    edit_branch(module, header->block, node_label(header->merge));
}

// Lists first and removes later, since whether a store is dead depends on its pointer's definition.
static void list_dead(const Liveness *liveness, const CfgNode *node, Insts *dead) {
    FOR_EACH_INST (inst, &node->block->insts) {
        if (!inst_is_terminator(inst) && !inst_is_merge(inst) && !is_live(liveness, node, inst)) {
            VEC_PUSH(dead, inst);
        }
    }
    if (node->merge && !branch_is_live(liveness, node)) {
        skip_construct(liveness->module, node);
    }
}

void remove_dead_code(Module *module, bool constructs) {
    Liveness liveness = {
        .module = module, .facts = mem_zeroed(module->defs.count, 1), .constructs = constructs};
    FOR_EACH_FUNCTION (function, module) {
        Error ignored;
        Cfg cfg;
        if (cfg_build(module, function, &cfg, &ignored)) {
            VEC_PUSH(&liveness.cfgs, cfg);
        }
    }
    find_acting_functions(&liveness);
    find_live_code(&liveness);
    Insts dead = {0};
    FOR_EACH (cfg, &liveness.cfgs) {
        for (uint32_t i = 0; function_is_needed(&liveness, cfg) && i < cfg->count; i++) {
            list_dead(&liveness, cfg->nodes[i], &dead);
        }
        cfg_free(cfg);
    }
    FOR_EACH (inst, &dead) {
        inst_remove(module, *inst);
    }
    VEC_FREE(&dead);
    VEC_FREE(&liveness.cfgs);
    free(liveness.facts);
}

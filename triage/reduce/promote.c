// Every block gets a phi for the variable; those that have one value are then folded away.
#include "triage/reduce/promote.h"

#include "triage/reduce/edit.h"

// The one function that uses the variable, if it does so only to load and store it; else NULL.
static Function *sole_user(const Module *module, const Inst *variable) {
    Function *user = NULL;
    FOR_EACH_MODULE_INST (inst, module) {
        for (uint32_t i = 0; i < inst->count; i++) {
            if (!inst->operands[i].is_id || inst_word(inst, i) != variable->id) {
                continue;
            }
            if (i != 0 || (inst->op != SpvOpLoad && inst->op != SpvOpStore) ||
                (user && user != inst->block->function)) {
                return NULL;
            }
            user = inst->block->function;
        }
    }
    return user;
}

bool variable_can_promote(const Module *module, const Inst *variable) {
    return variable_is_internal(variable) && inst_word(variable, 0) != SpvStorageClassWorkgroup &&
           sole_user(module, variable);
}

// Follows the variable through a block, and gives its value at the end.
static Id rewrite_block(Module *module, const Block *block, Id variable, Id value) {
    FOR_EACH_INST (inst, &block->insts) {
        if (inst->op == SpvOpLoad && inst_word(inst, 0) == variable) {
            edit_replace(module, inst, value);
        } else if (inst->op == SpvOpStore && inst_word(inst, 0) == variable) {
            value = inst_word(inst, 1);
            inst_remove(module, inst);
        }
    }
    return value;
}

static void promote_in(Module *module, const Cfg *cfg, const Inst *variable) {
    Id type = inst_word(module_def(module, variable->type), 1);
    Id initial = variable->count > 1 ? inst_word(variable, 1) : edit_zero(module, type);
    Inst **phis = mem_zeroed(cfg->count, sizeof *phis);
    Id *at_end = mem_zeroed(cfg->count, sizeof *at_end);
    for (uint32_t i = 0; i < cfg->count; i++) {
        Block *block = cfg->nodes[i]->block;
        Builder top = {module, block, block->insts.first};
        phis[i] = build(&top, SpvOpPhi, type, NULL, 0);
        at_end[i] = rewrite_block(module, block, variable->id, i == 0 ? initial : phis[i]->id);
    }
    for (uint32_t i = 0; i < cfg->count; i++) {
        for (uint32_t edge = 0; edge < cfg->nodes[i]->predecessor_count; edge++) {
            const CfgNode *from = cfg->nodes[i]->predecessors[edge];
            inst_add_operand(module, phis[i],
                             ID(from->reachable ? at_end[from->order] : phis[i]->id));
            inst_add_operand(module, phis[i], ID(from->block->label->id));
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < cfg->count; i++) {
            changed |= phis[i]->list && edit_fold_phi(module, phis[i]);
        }
    }
    free(phis);
    free(at_end);
}

void variable_promote(Module *module, Inst *variable) {
    Error ignored;
    Cfg cfg;
    const Function *user = sole_user(module, variable);
    if (user && cfg_build(module, user, &cfg, &ignored)) {
        promote_in(module, &cfg, variable);
        cfg_free(&cfg);
    }
}

void variable_promote_all(Module *module) {
    VEC(Inst *) variables = {0};
    FOR_EACH (def, &module->defs) {
        if (*def && variable_can_promote(module, *def)) {
            VEC_PUSH(&variables, *def);
        }
    }
    FOR_EACH (variable, &variables) {
        variable_promote(module, *variable);
    }
    VEC_FREE(&variables);
}

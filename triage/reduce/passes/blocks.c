// Merges blocks, and bypasses empty ones. Unlike prune.c, it also takes on loop headers and
// continue targets, and leaves it to the validator to say when that is allowed.
#include "triage/reduce/passes/passes.h"

typedef enum {
    JOIN_SUCCESSOR,
    BYPASS,
    BLOCK_EDITS,
} BlockEdit;

static bool is_plain_branch(Reducer *reducer, const Inst *inst) {
    (void)reducer;
    return inst->op == SpvOpBranch;
}

static bool join_successor(Module *module, const CfgNode *node) {
    const CfgNode *successor = node->successors[0];
    if (successor == node || successor->predecessor_count != 1 ||
        (node->merge && successor->merge)) {
        return false;
    }
    edit_join_successor(module, node->block);
    return true;
}

static bool bypass(Module *module, const CfgNode *node) {
    Block *block = node->block;
    if (block->insts.first != block->insts.last || node->predecessor_count != 1) {
        return false;
    }
    Id label = block->label->id;
    edit_rename_parent(block->function, label, node->predecessors[0]->block->label->id);
    module_replace_uses(module, label, inst_word(block->insts.last, 0));
    return true;
}

static bool edit_block(Candidate *candidate, Inst *branch, uint32_t alternative) {
    Error ignored;
    Cfg cfg;
    if (!cfg_build(candidate->module, branch->block->function, &cfg, &ignored)) {
        return false;
    }
    const CfgNode *node = cfg_node(&cfg, branch->block->label->id);
    bool edited = node && (alternative == JOIN_SUCCESSOR ? join_successor(candidate->module, node)
                                                         : bypass(candidate->module, node));
    cfg_free(&cfg);
    return edited;
}

bool pass_blocks(Reducer *reducer) {
    bool changed = search_chunks(reducer, is_plain_branch, edit_block);
    return search_each(reducer, is_plain_branch, edit_block, BLOCK_EDITS, ORDER_BACKWARD) ||
           changed;
}

#include "oracle/code/loop.h"

enum {
    MAX_CONDITION_DEPTH = 4
};

bool loop_inequality(const Inst *comparison, bool stays, Id *lesser, Id *greater) {
    switch (comparison->op) {
    case SpvOpULessThan:
    case SpvOpULessThanEqual:
    case SpvOpSLessThan:
    case SpvOpSLessThanEqual:
        break;
    case SpvOpUGreaterThan:
    case SpvOpUGreaterThanEqual:
    case SpvOpSGreaterThan:
    case SpvOpSGreaterThanEqual:
        stays = !stays;
        break;
    default:
        return false;
    }
    *lesser = inst_word(comparison, !stays);
    *greater = inst_word(comparison, stays);
    return true;
}

static uint64_t condition_bound(const Loop *loop, Id id, bool stays, ExitBound *bound,
                                uint32_t depth) {
    const Inst *condition = module_def(loop->code->module, id);
    if (!condition || depth > MAX_CONDITION_DEPTH) {
        return 0;
    }
    if (condition->op == SpvOpLogicalNot) {
        return condition_bound(loop, inst_word(condition, 0), !stays, bound, depth + 1);
    }
    if (condition->op != (stays ? SpvOpLogicalAnd : SpvOpLogicalOr)) {
        return bound(loop, condition, stays);
    }
    uint64_t first = condition_bound(loop, inst_word(condition, 0), stays, bound, depth + 1);
    return first ? first : condition_bound(loop, inst_word(condition, 1), stays, bound, depth + 1);
}

// Whether no way leads from the node round the loop again.
static bool leaves(const Loop *loop, const CfgNode *node) {
    const Cfg *cfg = &loop->routine->cfg;
    bool *reached = mem_zeroed(cfg->count, sizeof *reached);
    reached[node->order] = true;
    for (uint32_t i = node->order; i < loop->back->order; i++) {
        for (uint32_t edge = 0; reached[i] && edge < cfg->nodes[i]->successor_count; edge++) {
            reached[cfg->nodes[i]->successors[edge]->order] = true;
        }
    }
    bool returns = reached[loop->back->order] || node == loop->header;
    free(reached);
    return !returns;
}

uint64_t loop_bound_by(const Code *code, const CodeBlock *header, ExitBound *bound) {
    Loop loop = {code, header->routine, header->node, cfg_back_edge(header->node)};
    if (!loop.back) {
        return 1;
    }
    // The blocks that every iteration passes.
    for (const CfgNode *node = loop.back; node && node->order >= loop.header->order;
         node = node->dominator) {
        const Inst *branch = node->block->insts.last;
        for (uint32_t edge = 0; branch->op == SpvOpBranchConditional && edge < 2; edge++) {
            uint64_t runs = condition_bound(&loop, inst_word(branch, 0), edge == 1, bound, 0);
            if (runs && leaves(&loop, node->successors[edge])) {
                return runs;
            }
        }
    }
    return 0;
}

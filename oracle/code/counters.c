// Finds the counter that ends a loop however its other exits go.
#include "oracle/code/regions.h"

enum {
    MAX_CONDITION_DEPTH = 4
};

typedef struct {
    const Code *code;
    const CfgNode *header;
    const CfgNode *back; // the back-edge block
} Loop;

static bool is_increment_of(const Module *module, Id id, Id phi) {
    const Inst *sum = module_def(module, id);
    for (uint32_t side = 0; sum && sum->op == SpvOpIAdd && side < 2; side++) {
        uint64_t step = 0;
        if (inst_word(sum, side) == phi && module_constant(module, inst_word(sum, !side), &step)) {
            return step == 1;
        }
    }
    return false;
}

// Whether `id` is a phi of the header that counts up from a constant, or its next value.
static bool is_counter(const Loop *loop, Id id) {
    const Module *module = loop->code->module;
    FOR_EACH_INST (phi, &loop->header->block->insts) {
        bool counts =
            phi->op == SpvOpPhi && (id == phi->id || is_increment_of(module, id, phi->id));
        for (uint32_t i = 0; counts && i < phi->count; i += 2) {
            uint64_t start = 0;
            counts = inst_word(phi, i + 1) == loop->back->block->label->id
                         ? is_increment_of(module, inst_word(phi, i), phi->id)
                         : module_constant(module, inst_word(phi, i), &start) &&
                               start < SIM_PROVED_ITERATIONS;
        }
        if (counts) {
            return true;
        }
    }
    return false;
}

// For `counter < limit` or `counter <= limit`, signed or not.
static uint64_t bound_by(const Loop *loop, Id counter, Id limit) {
    if (!module_def(loop->code->module, limit) || !is_counter(loop, counter)) {
        return 0;
    }
    const SlotInfo *range = &loop->code->slots.items[loop->code->first_slots[limit]];
    bool small = range->high < MIN(SIM_PROVED_ITERATIONS, bits_mask(range->bits) >> 1);
    return small && range->bits > 8 ? range->high + 2 : 0;
}

// How often the condition can be `stays` in one run of the loop, plus one; 0 if that is unknown.
static uint64_t condition_bound(const Loop *loop, Id id, bool stays, uint32_t depth) {
    const Inst *condition = module_def(loop->code->module, id);
    if (!condition || depth > MAX_CONDITION_DEPTH) {
        return 0;
    }
    Id a = inst_word(condition, 0);
    Id b = inst_word(condition, 1);
    switch (condition->op) {
    case SpvOpULessThan:
    case SpvOpULessThanEqual:
    case SpvOpSLessThan:
    case SpvOpSLessThanEqual:
        return stays ? bound_by(loop, a, b) : bound_by(loop, b, a);
    case SpvOpUGreaterThan:
    case SpvOpUGreaterThanEqual:
    case SpvOpSGreaterThan:
    case SpvOpSGreaterThanEqual:
        return stays ? bound_by(loop, b, a) : bound_by(loop, a, b);
    case SpvOpLogicalNot:
        return condition_bound(loop, a, !stays, depth + 1);
    default:
        break;
    }
    if (condition->op != (stays ? SpvOpLogicalAnd : SpvOpLogicalOr)) {
        return 0;
    }
    uint64_t bound = condition_bound(loop, a, stays, depth + 1);
    return bound ? bound : condition_bound(loop, b, stays, depth + 1);
}

// Whether no way leads from the node round the loop again.
static bool leaves(const Loop *loop, const Cfg *cfg, const CfgNode *node) {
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

uint64_t loop_bound(const Code *code, const CodeBlock *header) {
    Loop loop = {code, header->node, NULL};
    for (uint32_t i = 0; i < loop.header->predecessor_count; i++) {
        const CfgNode *from = loop.header->predecessors[i];
        loop.back = from->order >= loop.header->order && from->reachable ? from : loop.back;
    }
    if (!loop.back) {
        return 1;
    }
    // The blocks that every iteration passes.
    for (const CfgNode *node = loop.back; node && node->order >= loop.header->order;
         node = node->dominator) {
        const Inst *branch = node->block->insts.last;
        for (uint32_t edge = 0; branch->op == SpvOpBranchConditional && edge < 2; edge++) {
            uint64_t bound = condition_bound(&loop, inst_word(branch, 0), edge == 1, 0);
            if (bound && leaves(&loop, &header->routine->cfg, node->successors[edge])) {
                return bound;
            }
        }
    }
    return 0;
}

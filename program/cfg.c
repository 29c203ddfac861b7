#include "program/cfg.h"

CfgNode *cfg_node(const Cfg *cfg, Id label) {
    return label < cfg->id_bound ? cfg->by_label[label] : NULL;
}

bool cfg_dominates(const CfgNode *a, const CfgNode *b) {
    while (b && b->order > a->order) {
        b = b->dominator;
    }
    return a == b;
}

bool cfg_contains(const CfgNode *header, const CfgNode *node) {
    return header->merge && node->order >= header->order && node->order < header->merge->order;
}

CfgNode *cfg_loop_of(CfgNode *node) {
    while (node && !node->continue_target) {
        node = node->parent;
    }
    return node;
}

static bool link_node(Cfg *cfg, CfgNode *node) {
    const Inst *terminator = node->block->insts.last;
    if (!terminator) {
        return false;
    }
    SpvOp op = terminator->op;
    bool branches = op == SpvOpBranch || op == SpvOpBranchConditional || op == SpvOpSwitch;
    node->successors = POOL_NEW(&cfg->pool, CfgNode *, terminator->count);
    for (uint32_t i = op != SpvOpBranch; branches && i < terminator->count; i++) {
        if (terminator->operands[i].is_id) {
            CfgNode *successor = cfg_node(cfg, terminator->operands[i].word);
            if (!successor) {
                return false;
            }
            node->successors[node->successor_count++] = successor;
            successor->predecessor_count++; // for now, a bound
        }
    }
    const Inst *merge = block_merge(node->block);
    bool loops = merge && merge->op == SpvOpLoopMerge;
    node->merge = merge ? cfg_node(cfg, inst_word(merge, 0)) : NULL;
    node->continue_target = loops ? cfg_node(cfg, inst_word(merge, 1)) : NULL;
    return (!merge || node->merge) && (!loops || node->continue_target);
}

// What the search visits from a node, in turn; NULL where the node has no merge or continue target.
static CfgNode *search_child(const CfgNode *node, uint32_t index) {
    if (index < 2) {
        return index == 0 ? node->merge : node->continue_target;
    }
    return node->successors[node->successor_count - 1 - (index - 2)];
}

// Reverse postorder. Visiting a header's merge block first, and then its continue target, puts
// them after all the rest of the construct.
static void order_nodes(Cfg *cfg, CfgNode *entry, uint32_t blocks) {
    enum {
        SEEN = 1
    };
    CfgNode **stack = POOL_NEW(&cfg->pool, CfgNode *, blocks);
    uint32_t *progress = POOL_NEW(&cfg->pool, uint32_t, blocks);
    CfgNode **end = POOL_NEW(&cfg->pool, CfgNode *, blocks) + blocks;
    uint32_t depth = 0;
    stack[depth++] = entry;
    entry->order = SEEN;
    while (depth > 0) {
        CfgNode *node = stack[depth - 1];
        if (progress[depth - 1] == node->successor_count + 2) {
            *--end = node;
            cfg->count++;
            depth--;
            continue;
        }
        CfgNode *child = search_child(node, progress[depth - 1]++);
        if (child && child->order != SEEN) {
            child->order = SEEN;
            progress[depth] = 0;
            stack[depth++] = child;
        }
    }
    cfg->nodes = end;
    memset(cfg->by_label, 0, cfg->id_bound * sizeof *cfg->by_label);
    for (uint32_t i = 0; i < cfg->count; i++) {
        CfgNode *node = cfg->nodes[i];
        node->order = i;
        node->predecessors = POOL_NEW(&cfg->pool, CfgNode *, node->predecessor_count);
        node->predecessor_count = 0;
        cfg->by_label[node->block->label->id] = node;
    }
}

static CfgNode *common_dominator(CfgNode *a, CfgNode *b) {
    while (a && b && a != b) {
        if (a->order > b->order) {
            a = a->dominator;
        } else {
            b = b->dominator;
        }
    }
    return a;
}

// One pass is enough: structured control flow is reducible, so back edges change no dominator.
static void relate_nodes(Cfg *cfg) {
    CfgNode *header = NULL;
    cfg->nodes[0]->reachable = true;
    for (uint32_t i = 0; i < cfg->count; i++) {
        CfgNode *node = cfg->nodes[i];
        while (header && !cfg_contains(header, node)) {
            header = header->parent;
        }
        node->parent = header;
        header = node->merge ? node : header;
        for (uint32_t edge = 0; edge < node->successor_count; edge++) {
            CfgNode *successor = node->successors[edge];
            uint32_t known = successor->predecessor_count;
            if (known == 0 || successor->predecessors[known - 1] != node) {
                successor->predecessors[successor->predecessor_count++] = node;
            }
            if (node->reachable && successor->order > i) {
                successor->dominator =
                    successor->reachable ? common_dominator(successor->dominator, node) : node;
                successor->reachable = true;
            }
        }
    }
}

bool cfg_build(const Module *module, const Function *function, Cfg *cfg, Error *error) {
    *cfg = (Cfg){.id_bound = module->defs.count};
    if (!function->first) {
        return FAIL(error, ERROR_INPUT, "function %%%u has no blocks", function->def->id);
    }
    cfg->by_label = POOL_NEW(&cfg->pool, CfgNode *, cfg->id_bound);
    uint32_t blocks = 0;
    FOR_EACH_BLOCK (block, function) {
        CfgNode *node = POOL_NEW(&cfg->pool, CfgNode, 1);
        node->block = block;
        cfg->by_label[block->label->id] = node;
        blocks++;
    }
    FOR_EACH_BLOCK (block, function) {
        if (!link_node(cfg, cfg->by_label[block->label->id])) {
            cfg_free(cfg);
            return FAIL(error, ERROR_INPUT, "block %%%u leads to no block of its function",
                        block->label->id);
        }
    }
    order_nodes(cfg, cfg->by_label[function->first->label->id], blocks);
    relate_nodes(cfg);
    return true;
}

void cfg_free(Cfg *cfg) {
    pool_free(&cfg->pool);
    *cfg = (Cfg){0};
}

const CfgNode *cfg_back_edge(const CfgNode *header) {
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        const CfgNode *from = header->predecessors[i];
        if (from->reachable && from->order >= header->order) {
            return from;
        }
    }
    return NULL;
}

// Removes and unwraps ifs, switches and loops, and turns the last two into the first.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/lane_data.h"

typedef bool ConstructEdit(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which);

enum {
    TARGETS_TRIED = 6
};

static bool skip(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which) {
    Module *module = candidate->module;
    (void)cfg;
    if (!node->merge || which != 0) {
        return false;
    }
    inst_remove(module, block_merge(node->block));
    edit_branch(module, node->block, node_label(node->merge));
    return true;
}

static bool leads_to(const CfgNode *header, const CfgNode *target) {
    for (uint32_t i = 0; i < target->predecessor_count; i++) {
        if (header == target->predecessors[i] || cfg_contains(header, target->predecessors[i])) {
            return true;
        }
    }
    return false;
}

// A loop or switch is gone, but not its breaks. The first branch that can take one becomes an `if`
// that ends where the construct did.
static void enclose_breaks(Module *module, const Cfg *cfg, const CfgNode *header) {
    for (uint32_t i = header->order; i < header->merge->order; i++) {
        const CfgNode *node = cfg->nodes[i];
        Inst *branch = node->block->insts.last;
        if ((node != header && node->parent != header) || branch->op != SpvOpBranchConditional ||
            node->continue_target != (node == header ? header->continue_target : NULL) ||
            !leads_to(node, header->merge)) {
            continue;
        }
        if (block_merge(node->block)) {
            inst_remove(module, block_merge(node->block));
        }
        Builder builder = builder_before(module, branch);
        EMIT(&builder, SpvOpSelectionMerge, ID(node_label(header->merge)), LITERAL(0));
        return;
    }
}

// Runs the body once: the back edge leaves the loop instead.
static bool unwrap_loop(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which) {
    Module *module = candidate->module;
    if (!node->continue_target || which != 0) {
        return false;
    }
    inst_remove(module, block_merge(node->block));
    for (uint32_t i = 0; i < node->predecessor_count; i++) {
        if (node->predecessors[i]->order >= node->order) {
            edit_branch(module, node->predecessors[i]->block, node_label(node->merge));
        }
    }
    enclose_breaks(module, cfg, node);
    return true;
}

// Runs the body once, in the first lane alone or in all the others, in place of the lanes that
// were left in some later iteration.
static bool loop_to_if(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which) {
    Module *module = candidate->module;
    if (!node->continue_target || which > 1) {
        return false;
    }
    Id merge = node_label(node->merge);
    inst_remove(module, block_merge(node->block));
    for (uint32_t i = node->order; i < node->merge->order; i++) {
        const CfgNode *inner = cfg->nodes[i];
        for (uint32_t edge = 0; edge < inner->successor_count; edge++) {
            if (inner->successors[edge] == node) {
                edit_branch(module, inner->block, merge);
                break;
            }
            if (inner->successors[edge] == node->merge && inner->successor_count == 2) {
                edit_branch(module, inner->block, node_label(inner->successors[1 - edge]));
            }
        }
    }
    // The header keeps its label and its phis, and its code moves into the arm.
    Block *arm = edit_split(module, edit_top(module, node->block).before);
    Builder builder = {module, node->block, NULL};
    Id lane = lane_index(candidate, &builder);
    Id picked = BUILD(&builder, which == 0 ? SpvOpINotEqual : SpvOpIEqual,
                      declare_type(module, TYPE_BOOL), ID(lane), ID(declare_u32(module, 0)));
    EMIT(&builder, SpvOpSelectionMerge, ID(merge), LITERAL(0));
    EMIT(&builder, SpvOpBranchConditional, ID(picked), ID(arm->label->id), ID(merge));
    return true;
}

static bool take_target(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which) {
    Module *module = candidate->module;
    if (which >= node->successor_count || node->block->insts.last->op == SpvOpBranch) {
        return false;
    }
    bool is_switch = node->block->insts.last->op == SpvOpSwitch;
    edit_branch(module, node->block, node_label(node->successors[which]));
    if (is_switch && node->merge && node->successor_count == 1) {
        enclose_breaks(module, cfg, node);
    }
    return true;
}

// Whether it is a switch on at most 32 bits that has such a case.
static bool has_case(const Inst *branch, uint32_t which) {
    return branch->op == SpvOpSwitch && 3 + 2 * which < branch->count && branch->operands[3].is_id;
}

static bool drop_case(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which) {
    (void)candidate;
    (void)cfg;
    Inst *branch = node->block->insts.last;
    if (!has_case(branch, which)) {
        return false;
    }
    branch->count -= 2;
    for (uint32_t i = 2 + 2 * which; i < branch->count; i++) {
        branch->operands[i] = branch->operands[i + 2];
    }
    return true;
}

// Whether a case is entered from another one too. The validator would let an `if` do the same, but
// SPV 2.11 gives fall-through to switches alone.
static bool is_fallen_into(const CfgNode *header, const CfgNode *target) {
    for (uint32_t i = 0; target != header->merge && i < target->predecessor_count; i++) {
        const CfgNode *from = target->predecessors[i];
        if (from != header && !cfg_dominates(target, from)) {
            return true;
        }
    }
    return false;
}

static bool switch_to_if(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which) {
    Module *module = candidate->module;
    Inst *branch = node->block->insts.last;
    ValueType type;
    if (!node->merge || !has_case(branch, which) ||
        !value_type_of(module, inst_word(branch, 0), &type) ||
        is_fallen_into(node, cfg_node(cfg, inst_word(branch, 1))) ||
        is_fallen_into(node, cfg_node(cfg, inst_word(branch, 3 + 2 * which)))) {
        return false;
    }
    Builder builder = builder_before(module, block_merge(node->block));
    Id literal = declare_constant(module, type, inst_word(branch, 2 + 2 * which));
    Id equal = BUILD(&builder, SpvOpIEqual, declare_type(module, TYPE_BOOL), branch->operands[0],
                     ID(literal));
    inst_rewrite(module, branch, SpvOpBranchConditional,
                 OPERANDS(ID(equal), branch->operands[3 + 2 * which], branch->operands[1]));
    return true;
}

// A break, a continue or a return goes to the end of its innermost construct instead.
static bool stay_inside(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which) {
    Module *module = candidate->module;
    (void)cfg;
    if (which != 0 || !node->parent || node->merge || node->successor_count > 1) {
        return false;
    }
    edit_branch(module, node->block, node_label(node->parent->merge));
    return true;
}

static bool return_instead(Candidate *candidate, const Cfg *cfg, CfgNode *node, uint32_t which) {
    (void)cfg;
    return which == 0 && edit_return_instead(candidate->module, node->block->insts.last);
}

static ConstructEdit *const EDITS[] = {skip,      unwrap_loop,  loop_to_if,  take_target,
                                       drop_case, switch_to_if, stay_inside, return_instead};

static bool is_branch(Reducer *reducer, const Inst *inst) {
    (void)reducer;
    return inst_is_terminator(inst);
}

static bool edit_construct(Candidate *candidate, Inst *branch, uint32_t alternative) {
    Error ignored;
    Cfg cfg;
    if (!cfg_build(candidate->module, branch->block->function, &cfg, &ignored)) {
        return false;
    }
    CfgNode *node = cfg_node(&cfg, branch->block->label->id);
    bool edited = node && EDITS[alternative / TARGETS_TRIED](candidate, &cfg, node,
                                                             alternative % TARGETS_TRIED);
    cfg_free(&cfg);
    return edited;
}

bool pass_constructs(Reducer *reducer) {
    return search_each(reducer, is_branch, edit_construct, COUNT_OF(EDITS) * TARGETS_TRIED,
                       ORDER_FORWARD);
}

// Straightens the branches that always went one way.
#include "triage/reduce/passes/passes.h"

// The only block that the best case's branch was seen to go to, or 0.
static Id only_target(Reducer *reducer, const Inst *branch) {
    const Module *module = reducer->module;
    const Seen *seen = reducer_seen(reducer);
    if (branch->op != SpvOpBranchConditional && branch->op != SpvOpSwitch) {
        return 0;
    }
    uint64_t bits[4] = {0};
    bool always = false;
    const Inst *selector = module_def(module, inst_word(branch, 0));
    if (module_constant(module, selector->id, bits) ||
        (seen_value(seen, selector, bits, &always) && always)) {
        if (branch->op == SpvOpBranchConditional) {
            return inst_word(branch, bits[0] ? 1 : 2);
        }
        for (uint32_t i = 2; i + 1 < branch->count; i += 2) {
            if (inst_word(branch, i) == (uint32_t)bits[0] && branch->operands[i + 1].is_id) {
                return inst_word(branch, i + 1);
            }
        }
        return inst_word(branch, 1);
    }
    Id only = 0;
    for (uint32_t i = 1; i < branch->count; i++) {
        Id target = inst_word(branch, i);
        if (branch->operands[i].is_id && !seen_skipped(seen, module_block(module, target))) {
            if (only != 0 && only != target) {
                return 0;
            }
            only = target;
        }
    }
    return only;
}

static bool is_one_way(Reducer *reducer, const Inst *inst) {
    return inst_is_terminator(inst) && only_target(reducer, inst) != 0;
}

static bool straighten(Candidate *candidate, Inst *branch, uint32_t alternative) {
    (void)alternative;
    Id target = only_target(candidate->reducer, branch);
    if (branch->op == SpvOpSwitch) {
        // Its breaks still need a switch around them.
        inst_rewrite(candidate->module, branch, SpvOpSwitch,
                     OPERANDS(ID(declare_u32(candidate->module, 0)), ID(target)));
    } else {
        edit_branch(candidate->module, branch->block, target);
    }
    return true;
}

bool pass_untaken(Reducer *reducer) {
    return search_chunks(reducer, is_one_way, straighten);
}

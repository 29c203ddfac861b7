#include "triage/reduce/known.h"

#include "triage/reduce/edit.h"
#include "triage/reduce/promote.h"

// A constant in a value's place. It is uniform, and in range wherever the value was.
static Id constant_for(Candidate *candidate, const Inst *value) {
    uint64_t bits[4];
    bool always = false;
    ValueType type;
    if (value_type_of(candidate->module, value->id, &type) &&
        seen_value(reducer_seen(candidate->reducer), value, bits, &always)) {
        return edit_constant(candidate->module, type, bits);
    }
    return edit_zero(candidate->module, value->type);
}

static bool is_within(const CfgNode *node, SpvOp merge, SpvOp branch) {
    for (; node; node = node->parent) {
        const Inst *declared = block_merge(node->block);
        if (declared && (declared->op == merge || node->block->insts.last->op == branch)) {
            return true;
        }
    }
    return false;
}

// Whether a bug of any op in such an enclosure could have struck this one.
static bool is_enclosed(const Candidate *candidate, const Cfg *cfg, CfgNode *node,
                        Enclosure enclosure) {
    const Inst *entry = candidate->module->sections[SECTION_ENTRY_POINTS].first;
    switch (enclosure) {
    case ENCLOSURE_BREAK_BLOCK:
        return node_ends_loop(cfg, node);
    case ENCLOSURE_SWITCH:
        return is_within(node->parent, SpvOpNop, SpvOpSwitch);
    case ENCLOSURE_LOOP:
        return is_within(node, SpvOpLoopMerge, SpvOpNop);
    case ENCLOSURE_CALL:
        return node->block->function->def->id != inst_word(entry, 1);
    default:
        return enclosure == ENCLOSURE_BRANCH && node->parent;
    }
}

static bool take_out_op(Candidate *candidate, const Cfg *cfg, CfgNode *node, Inst *inst,
                        const Suspect *known) {
    PlainOp plain = plain_op_family(plain_op_of(candidate->module, inst));
    if (plain.op == known->plain.op && plain.detail == plain_op_family(known->plain).detail &&
        inst_is_value(candidate->module, inst)) {
        edit_replace(candidate->module, inst, constant_for(candidate, inst));
        return true;
    }
    GroupCall call;
    if (!group_call_read(candidate->module, inst, &call) ||
        !(suspect_blames_op(known) ? suspect_covers(known, &call)
                                   : inst->id != 0 && known->breadth != BREADTH_NO_OP &&
                                         is_enclosed(candidate, cfg, node, known->enclosure))) {
        return false;
    }
    if (inst->id == 0) {
        inst_remove(candidate->module, inst);
    } else {
        edit_replace(candidate->module, inst, constant_for(candidate, inst));
    }
    return true;
}

static bool take_out_operands(Candidate *candidate, const Cfg *cfg, Inst *inst,
                              Enclosure enclosure) {
    Module *module = candidate->module;
    bool found = false;
    for (uint32_t i = 0; i < inst->count; i++) {
        bool is_needed = enclosure == ENCLOSURE_AFTER_LOOP
                             ? operand_leaves_loop(module, cfg, inst, i)
                             : operand_selects_group_op(module, inst, i);
        if (is_needed && inst_is_value(module, module_def(module, inst_word(inst, i)))) {
            inst->operands[i].word =
                constant_for(candidate, module_def(module, inst_word(inst, i)));
            found = true;
        }
    }
    return found;
}

static bool take_out(Candidate *candidate, const Function *function, const Suspect *known) {
    Error ignored;
    Cfg cfg;
    if (!cfg_build(candidate->module, function, &cfg, &ignored)) {
        return false;
    }
    bool by_operands =
        known->enclosure == ENCLOSURE_AFTER_LOOP || known->enclosure == ENCLOSURE_SELECT;
    bool found = false;
    for (uint32_t i = 0; i < cfg.count; i++) {
        FOR_EACH_INST (inst, &cfg.nodes[i]->block->insts) {
            found |= by_operands ? take_out_operands(candidate, &cfg, inst, known->enclosure)
                                 : take_out_op(candidate, &cfg, cfg.nodes[i], inst, known);
        }
    }
    cfg_free(&cfg);
    return found;
}

bool known_bug_explains(Reducer *reducer, const Suspect *known) {
    Candidate candidate = candidate_open(reducer);
    // To a compiler, a value also leaves a loop through a variable.
    if (known->enclosure == ENCLOSURE_AFTER_LOOP) {
        variable_promote_all(candidate.module);
    }
    bool found = false;
    FOR_EACH_FUNCTION (function, candidate.module) {
        found |= take_out(&candidate, function, known);
    }
    if (!found) {
        candidate_drop(&candidate);
        return false;
    }
    return candidate_force(&candidate) == ATTEMPT_PASSES && !reducer_stopped(reducer);
}

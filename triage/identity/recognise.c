#include "triage/identity/recognise.h"

#include "triage/identity/apply_cure.h"
#include "triage/identity/feed.h"
#include "triage/reduce/edit.h"

static bool is_within(const CfgNode *node, SpvOp merge, SpvOp branch) {
    for (; node; node = node->parent) {
        const Inst *declared = block_merge(node->block);
        if (declared && (declared->op == merge || node->block->insts.last->op == branch)) {
            return true;
        }
    }
    return false;
}

// Whether a bug of any op in such an enclosure could have struck this one. For a branch, an op
// before it will do: the bug may move it into an arm.
static bool is_enclosed(const Module *module, const Cfg *cfg, CfgNode *node, Enclosure enclosure) {
    const Inst *entry = module->sections[SECTION_ENTRY_POINTS].first;
    switch (enclosure) {
    case ENCLOSURE_BREAK_BLOCK:
        return node_ends_loop(cfg, node);
    case ENCLOSURE_SWITCH:
        return is_within(node, SpvOpNop, SpvOpSwitch);
    case ENCLOSURE_LOOP:
        return is_within(node, SpvOpLoopMerge, SpvOpNop);
    case ENCLOSURE_CALL:
        return node->block->function->def->id != inst_word(entry, 1);
    default:
        return enclosure == ENCLOSURE_BRANCH && (node->parent || node->merge);
    }
}

static bool could_be_struck(const Module *module, const Cfg *cfg, CfgNode *node, const Inst *inst,
                            const Trigger *bug) {
    GroupCall call;
    if (!group_call_read(module, inst, &call)) {
        return bug->plain.op != SpvOpNop && trigger_matches_plain(bug, module, inst);
    }
    if (bug->breadth == BREADTH_INDEX) {
        return call_has_odd_index(module, &call);
    }
    if (trigger_blames_op(bug)) {
        return trigger_matches(bug, &call);
    }
    // Helpers, once made, can meet any op.
    return inst->id != 0 && bug->breadth != BREADTH_NO_OP &&
           (bug->cures & CURES_OF_DRAW || is_enclosed(module, cfg, node, bug->enclosure));
}

// To a compiler, a value also leaves a loop through a variable.
static bool loads_from_loop(const Module *module, const Cfg *cfg, const Inst *load) {
    const Inst *variable = load->op == SpvOpLoad ? pointer_root(module, inst_word(load, 0)) : NULL;
    CfgNode *node = cfg_node(cfg, load->block->label->id);
    if (!variable || !variable_is_internal(variable) ||
        inst_word(variable, 0) == SpvStorageClassWorkgroup) {
        return false;
    }
    for (uint32_t i = 0; i < cfg->count; i++) {
        const CfgNode *loop = cfg_loop_of(cfg->nodes[i]);
        FOR_EACH_INST (store, &cfg->nodes[i]->block->insts) {
            if (loop && store->op == SpvOpStore &&
                pointer_root(module, inst_word(store, 0)) == variable &&
                (!cfg_contains(loop, node) || node_ends_loop(cfg, node))) {
                return true;
            }
        }
    }
    return false;
}

// `inst` is the best case's, whose graph stays as it is while the candidate changes.
static bool feed_inst(LaneTables *tables, const Cfg *cfg, CfgNode *node, const Inst *inst,
                      const Trigger *bug) {
    Candidate *candidate = tables->candidate;
    const Module *module = candidate->reducer->module;
    bool after_loop = bug->enclosure == ENCLOSURE_AFTER_LOOP;
    if (after_loop
            ? loads_from_loop(module, cfg, inst)
            : bug->enclosure != ENCLOSURE_SELECT && could_be_struck(module, cfg, node, inst, bug)) {
        Inst *own = candidate_inst(candidate, inst->position);
        if (own->id == 0) {
            inst_remove(candidate->module, own);
            return true;
        }
        return feed_result(tables, own, !candidate->reducer->test->stops);
    }
    bool fed = false;
    for (uint32_t i = 0; i < inst->count; i++) {
        if (after_loop
                ? operand_leaves_loop(module, cfg, inst, i)
                : bug->enclosure == ENCLOSURE_SELECT && operand_selects_group_op(module, inst, i)) {
            fed |= feed_operand(tables, candidate_inst(candidate, inst->position), i);
        }
    }
    return fed;
}

static CandidateResult feed_right_results(Reducer *reducer, const Trigger *bug) {
    if (!feed_is_possible(reducer)) {
        return CANDIDATE_SCREENED;
    }
    Candidate candidate = candidate_open(reducer);
    LaneTables tables = {.candidate = &candidate};
    bool fed = false;
    FOR_EACH_FUNCTION (function, reducer->module) {
        Cfg cfg;
        if (!cfg_build(reducer->module, function, &cfg, &(Error){0})) {
            continue;
        }
        for (uint32_t i = 0; i < cfg.count; i++) {
            FOR_EACH_INST (inst, &cfg.nodes[i]->block->insts) {
                fed |= feed_inst(&tables, &cfg, cfg.nodes[i], inst, bug);
            }
        }
        cfg_free(&cfg);
    }
    if (!fed) {
        candidate_drop(&candidate);
        return CANDIDATE_SCREENED;
    }
    return candidate_force(&candidate);
}

static bool has_its_cures(Reducer *reducer, const Trigger *bug) {
    for (Cure cure = 0; cure < CURE_COUNT; cure++) {
        bool should_cure = bug->cures & CURE_BIT(cure);
        if (!should_cure && !(bug->failed_cures & CURE_BIT(cure))) {
            continue;
        }
        CandidateResult result = cure_test(reducer, cure);
        if (should_cure && result == CANDIDATE_FAILS) {
            reducer->held_cures |= CURE_BIT(cure) & CURES_OF_MOTION;
        }
        if (should_cure != (result == CANDIDATE_PASSES)) {
            return false;
        }
    }
    return true;
}

bool found_bug_explains(Reducer *reducer, const FoundBug *bug) {
    const Trigger *trigger = &bug->trigger;
    // A refusal or crash on control flow has no result to feed, so only its key can match.
    if (reducer->test->stops && trigger->breadth == BREADTH_NO_OP &&
        trigger->plain.op == SpvOpNop) {
        return bug->has_key;
    }
    if (trigger->needs_more && !bug->has_key) {
        return false;
    }
    // A bug of helpers that needs no subgroup op has no result to feed. The case must still fail
    // with all ops' results fed in, and have the bug's cures.
    if (trigger->cures & CURES_OF_DRAW && trigger->breadth == BREADTH_NO_OP &&
        trigger->plain.op == SpvOpNop) {
        Trigger ops = {BREADTH_ANY, .cures = trigger->cures};
        return feed_right_results(reducer, &ops) != CANDIDATE_PASSES &&
               has_its_cures(reducer, trigger) && !reducer_stopped(reducer);
    }
    // Any other bug without an instruction cannot be recognised. But a cure of it that does not
    // cure this case is applied from now on, so that the reduction cannot drift to that bug.
    if (trigger->breadth == BREADTH_NO_OP && trigger->plain.op == SpvOpNop &&
        trigger->cures & CURES_OF_MOTION & ~reducer->held_cures) {
        has_its_cures(reducer, &(Trigger){.cures = trigger->cures & CURES_OF_MOTION});
        return false;
    }
    // A bug whose cure is already applied cannot be the cause.
    return !(trigger->cures & reducer->held_cures) &&
           feed_right_results(reducer, trigger) == CANDIDATE_PASSES &&
           has_its_cures(reducer, trigger) && !reducer_stopped(reducer);
}

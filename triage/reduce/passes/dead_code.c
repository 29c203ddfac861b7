// Prunes as much as the failure allows. Where it needs some dead code, drops the rest in chunks.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/repair.h"

// Whether the best case still fails once it has been pruned at the reducer's level.
static bool survives_pruning(Reducer *reducer) {
    Candidate candidate = candidate_open(reducer);
    repair(candidate.module);
    prune(candidate.module, &candidate.test, reducer->pruning);
    if (!cost_less(cost_of(&candidate.test, candidate.module), reducer->cost)) {
        candidate_drop(&candidate);
        return true;
    }
    return candidate_try(&candidate);
}

static bool is_plain_value(Reducer *reducer, const Inst *inst) {
    return inst->block && inst->id != 0 && !inst_has_effect(reducer->module, inst);
}

static bool is_used(const Module *module, Id id) {
    FOR_EACH_MODULE_INST (inst, module) {
        for (uint32_t i = 0; i < inst->count; i++) {
            if (inst->operands[i].is_id && inst_word(inst, i) == id) {
                return true;
            }
        }
    }
    return false;
}

static bool drop(Candidate *candidate, Inst *inst, uint32_t alternative) {
    (void)alternative;
    if (!inst_is_value(candidate->module, inst) && is_used(candidate->module, inst->id)) {
        return false;
    }
    edit_erase(candidate->module, inst);
    return true;
}

bool pass_dead_code(Reducer *reducer) {
    Cost before = reducer->cost;
    reducer->pruning = reducer->max_pruning;
    while (reducer->pruning > PRUNE_DECLARATIONS && !survives_pruning(reducer)) {
        reducer->pruning--;
    }
    if (reducer->pruning == PRUNE_DECLARATIONS) {
        search_chunks(reducer, is_plain_value, drop);
    }
    return cost_less(reducer->cost, before);
}

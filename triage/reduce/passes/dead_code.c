// Sweeps as hard as the failure allows. Where it needs some dead code, drops the rest in chunks.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/repair.h"

// Whether the best case still fails once it has been swept at the reducer's level.
static bool survives_sweep(Reducer *reducer) {
    Candidate candidate = candidate_open(reducer);
    repair(candidate.module);
    sweep(candidate.module, &candidate.test, reducer->sweep);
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

static bool drop(Candidate *candidate, Inst *inst, uint32_t variant) {
    (void)variant;
    if (!inst_is_value(candidate->module, inst) && is_used(candidate->module, inst->id)) {
        return false;
    }
    edit_erase(candidate->module, inst);
    return true;
}

bool pass_dead_code(Reducer *reducer) {
    Cost before = reducer->cost;
    reducer->sweep = reducer->max_sweep;
    while (reducer->sweep > SWEEP_DECLARATIONS && !survives_sweep(reducer)) {
        reducer->sweep--;
    }
    if (reducer->sweep == SWEEP_DECLARATIONS) {
        search_chunks(reducer, is_plain_value, drop);
    }
    return cost_less(reducer->cost, before);
}

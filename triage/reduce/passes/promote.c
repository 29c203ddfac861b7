// Turns variables into SSA values, which the other passes see through.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/promote.h"

static bool is_promotable(Reducer *reducer, const Inst *inst) {
    return variable_can_promote(reducer->module, inst);
}

static bool promote(Candidate *candidate, Inst *variable, uint32_t alternative) {
    (void)alternative;
    variable_promote(candidate->module, variable);
    return true;
}

bool pass_promote(Reducer *reducer) {
    return search_chunks(reducer, is_promotable, promote);
}

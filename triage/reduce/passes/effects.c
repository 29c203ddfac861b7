// Drops stores, calls, atomics and barriers, in shrinking chunks.
#include "triage/reduce/passes/passes.h"

static bool has_effect(Reducer *reducer, const Inst *inst) {
    return inst_has_effect(reducer->module, inst);
}

static bool drop(Candidate *candidate, Inst *inst, uint32_t alternative) {
    (void)alternative;
    edit_erase(candidate->module, inst);
    return true;
}

bool pass_effects(Reducer *reducer) {
    return search_chunks(reducer, has_effect, drop);
}

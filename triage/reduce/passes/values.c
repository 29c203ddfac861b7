// Replaces a value, in all its uses, by a simpler one. The last come first, since they keep the
// most code alive.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/stand_in.h"

static bool is_value(Reducer *reducer, const Inst *inst) {
    return inst_is_value(reducer->module, inst);
}

static bool replace(Candidate *candidate, Inst *inst, uint32_t alternative) {
    Builder builder = edit_after(candidate->module, inst);
    Id simpler = stand_in(candidate, &builder, inst, alternative);
    if (simpler != 0) {
        edit_replace(candidate->module, inst, simpler);
    }
    return simpler != 0;
}

bool pass_values(Reducer *reducer) {
    return search_each(reducer, is_value, replace, STAND_IN_COUNT, ORDER_BACKWARD);
}

// Replaces the values that never varied by what the simulator saw. The outputs stay the same.
#include "triage/reduce/passes/passes.h"

static bool never_varied(Reducer *reducer, const Inst *inst) {
    uint64_t bits[4];
    bool always = false;
    return inst->block && !inst_has_effect(reducer->module, inst) &&
           seen_value(reducer_seen(reducer), inst, bits, &always) && always;
}

static bool freeze(Candidate *candidate, Inst *inst, uint32_t alternative) {
    (void)alternative;
    uint64_t bits[4];
    bool always = false;
    ValueType type;
    if (!value_type_of(candidate->module, inst->id, &type) ||
        !seen_value(reducer_seen(candidate->reducer), inst, bits, &always)) {
        return false;
    }
    edit_replace(candidate->module, inst, edit_constant(candidate->module, type, bits));
    return true;
}

bool pass_constants(Reducer *reducer) {
    return search_chunks(reducer, never_varied, freeze);
}

// Makes one value the only output, stored where it is made. If it is already wrong there, all that
// comes after it goes. Trying the middle first finds the earliest wrong value in few steps.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/lane_data.h"

static bool is_observable(Reducer *reducer, const Inst *inst) {
    ValueType type;
    if (!inst->block || !value_type_of(reducer->module, inst->id, &type) ||
        !seen_step(reducer_seen(reducer), inst, 0)) {
        return false;
    }
    const Inst *root =
        inst->op == SpvOpLoad ? pointer_root(reducer->module, inst_word(inst, 0)) : NULL;
    return !root || inst_word(root, 0) != SpvStorageClassInput;
}

static bool observe(Candidate *candidate, Inst *inst, uint32_t alternative) {
    (void)alternative;
    edit_erase_outputs(candidate->module, inst);
    Builder builder = edit_after(candidate->module, inst);
    lane_output(candidate, &builder, inst->id);
    return true;
}

bool pass_observe(Reducer *reducer) {
    return reducer_has_lanes(reducer) &&
           search_each(reducer, is_observable, observe, 1, ORDER_HALVING);
}

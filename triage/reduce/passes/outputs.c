// Gives a store a buffer of its own, indexed by lane, and moves it up to where its value is made.
// Unlike pass_observe it keeps the other outputs, for a bug that needs two values alive.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/lane_data.h"

typedef enum {
    AT_VALUE,
    AT_STORE,
    PLACES,
} OutputPlace;

static bool is_output_store(Reducer *reducer, const Inst *inst) {
    ValueType type;
    return inst->op == SpvOpStore && inst_writes_output(reducer->module, inst) &&
           value_type_of(reducer->module, inst_word(inst, 1), &type);
}

static bool move_output(Candidate *candidate, Inst *store, uint32_t place) {
    Module *module = candidate->module;
    Inst *value = module_def(module, inst_word(store, 1));
    if (place == AT_VALUE && value->op == SpvOpCompositeExtract &&
        value_type_of(module, inst_word(value, 0), &(ValueType){0})) {
        value = module_def(module, inst_word(value, 0)); // a buffer can hold the whole vector
    }
    if (place == AT_VALUE && !value->block) {
        return false;
    }
    Builder builder = place == AT_VALUE ? edit_after(module, value) : builder_before(module, store);
    lane_output(candidate, &builder, value->id);
    inst_remove(module, store);
    return true;
}

bool pass_outputs(Reducer *reducer) {
    return reducer_has_lanes(reducer) &&
           search_each(reducer, is_output_store, move_output, PLACES, ORDER_BACKWARD);
}

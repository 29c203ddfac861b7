// Replays one execution of a subgroup op by itself: its operands come from inputs, and one `if`
// picks its lanes. Most faults of an op need no more, however it was reached.
#include "triage/reduce/passes/passes.h"

#include "program/reflect.h"
#include "triage/reduce/lane_data.h"

enum {
    EXECUTIONS_TRIED = 4
};

static bool is_group_value(Reducer *reducer, const Inst *inst) {
    GroupCall call;
    return inst->id != 0 && group_call_read(reducer->module, inst, &call);
}

// The operand as each lane had it at `step`. The trace does not follow parameters.
static Id replay_operand(Candidate *candidate, Builder *builder, Id id, const TraceStep *step) {
    Reducer *reducer = candidate->reducer;
    const Inst *def = module_def(reducer->module, id);
    ValueType type;
    if (!def || (!def->block && def->op != SpvOpFunctionParameter) ||
        !value_type_of(reducer->module, id, &type)) {
        return id;
    }
    uint64_t *values = seen_lanes(reducer_seen(reducer), def, step);
    Id replayed = values ? lane_input(candidate, builder, type, values)
                         : edit_convert(builder, lane_index(builder), type);
    free(values);
    return replayed;
}

// Opens an `if` for the step's lanes, and gives its merge block; or NULL, where all took part.
static Block *enter_lanes(Candidate *candidate, Builder *builder, const TraceStep *step) {
    uint32_t lanes = candidate->reducer->invocations;
    uint64_t *active = mem_zeroed(lanes, sizeof *active);
    bool all = true;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        active[lane] = step->active[lane];
        all &= step->active[lane];
    }
    Block *merge = NULL;
    if (!all) {
        Id condition = lane_input(candidate, builder, TYPE_BOOL, active);
        Block *body = block_new(builder->module);
        merge = block_new(builder->module);
        EMIT(builder, SpvOpSelectionMerge, ID(merge->label->id), LITERAL(0));
        EMIT(builder, SpvOpBranchConditional, ID(condition), ID(body->label->id),
             ID(merge->label->id));
        builder_enter(builder, body);
    }
    free(active);
    return merge;
}

static bool isolate(Candidate *candidate, Inst *inst, uint32_t execution) {
    Module *module = candidate->module;
    const TraceStep *step = seen_step(reducer_seen(candidate->reducer), inst, execution);
    Error ignored;
    EntryPoint entry;
    GroupCall call;
    if (!step || !group_call_read(module, inst, &call) ||
        !reflect_entry(module, &candidate->test, &entry, &ignored)) {
        return false;
    }
    FOR_EACH_BLOCK (block, entry.function) {
        block_remove(module, block);
    }
    Builder builder = {module, block_new(module), NULL};
    block_place(entry.function, NULL, builder.block);
    call.value = replay_operand(candidate, &builder, call.value, step);
    call.index = replay_operand(candidate, &builder, call.index, step);
    call.grouping = replay_operand(candidate, &builder, call.grouping, step);
    Block *merge = enter_lanes(candidate, &builder, step);
    lane_output(candidate, &builder, build_group_call(&builder, &call));
    if (merge) {
        EMIT(&builder, SpvOpBranch, ID(merge->label->id));
        builder_enter(&builder, merge);
    }
    build(&builder, SpvOpReturn, 0, NULL, 0);
    return true;
}

bool pass_isolate(Reducer *reducer) {
    return reducer_has_lanes(reducer) &&
           search_each(reducer, is_group_value, isolate, EXECUTIONS_TRIED, ORDER_BACKWARD);
}

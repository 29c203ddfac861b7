// Replays one execution of a subgroup op by itself: its operands come from inputs, and if need be
// one `if` picks its lanes. Most faults of an op need no more, however it was reached.
#include "triage/reduce/passes/passes.h"

#include "program/reflect.h"
#include "triage/reduce/lane_data.h"

enum {
    EXECUTIONS_TRIED = 3
};

typedef enum {
    IN_ALL_LANES,
    IN_ITS_LANES,
    AFTER_DUPLICATE, // in its lanes, after the same op in all lanes; only if the case has a
                     // duplicate
    SETTINGS,
} ReplaySetting;

static bool is_group_value(Reducer *reducer, const Inst *inst) {
    GroupCall call;
    return inst->id != 0 && group_call_read(reducer->module, inst, &call);
}

// Gives each absent lane the values of the nearest active one before it, or else after it.
static void fill_absent_lanes(uint64_t *values, const bool *active, uint32_t lanes) {
    uint32_t source = 0;
    while (source + 1 < lanes && !active[source]) {
        source++;
    }
    for (uint32_t lane = 0; lane < lanes; lane++) {
        source = active[lane] ? lane : source;
        for (size_t component = 0; component < 4; component++) {
            values[component * lanes + lane] = values[component * lanes + source];
        }
    }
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
    if (!values) {
        return edit_convert(builder, lane_index(candidate, builder), type);
    }
    fill_absent_lanes(values, step->active, reducer->invocations);
    Id replayed = lane_input(candidate, builder, type, values);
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

static bool has_duplicate(const Module *module, const Inst *inst) {
    Insts duplicates = inspect_duplicates(module, inst);
    bool has = duplicates.count > 1;
    VEC_FREE(&duplicates);
    return has;
}

static bool isolate(Candidate *candidate, Inst *inst, uint32_t alternative) {
    Module *module = candidate->module;
    const TraceStep *step =
        seen_step(reducer_seen(candidate->reducer), inst, alternative / SETTINGS);
    ReplaySetting setting = alternative % SETTINGS;
    Error ignored;
    EntryPoint entry;
    GroupCall call;
    if (!step || (setting == AFTER_DUPLICATE && !has_duplicate(module, inst)) ||
        !group_call_read(module, inst, &call) ||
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
    call.written = replay_operand(candidate, &builder, call.written, step);
    if (setting == AFTER_DUPLICATE) {
        lane_output(candidate, &builder, build_group_call(&builder, &call));
    }
    Block *merge = setting == IN_ALL_LANES ? NULL : enter_lanes(candidate, &builder, step);
    lane_output(candidate, &builder, build_group_call(&builder, &call));
    if (merge) {
        EMIT(&builder, SpvOpBranch, ID(merge->label->id));
        builder_enter(&builder, merge);
    }
    build(&builder, SpvOpReturn, 0, NULL, 0);
    return true;
}

bool pass_isolate(Reducer *reducer) {
    return reducer_has_lanes(reducer) && search_each(reducer, is_group_value, isolate,
                                                     SETTINGS * EXECUTIONS_TRIED, ORDER_BACKWARD);
}

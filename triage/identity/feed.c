#include "triage/identity/feed.h"

#include "triage/reduce/edit.h"

bool feed_is_possible(Reducer *reducer) {
    return reducer_has_lanes(reducer) && seen_whole(reducer_seen(reducer));
}

// The most executions that any invocation has, rounded up to a power of two.
static uint32_t count_executions(Reducer *reducer, const Inst *inst) {
    uint32_t *counts = mem_zeroed(reducer->invocations, sizeof *counts);
    uint32_t most = 1;
    const TraceStep *step = NULL;
    for (size_t i = 0; (step = seen_step(reducer_seen(reducer), inst, i)); i++) {
        for (uint32_t lane = 0; lane < reducer->invocations; lane++) {
            counts[lane] += step->active[lane];
            most *= counts[lane] > most ? 2 : 1;
        }
    }
    free(counts);
    return most;
}

// Gives the number of this execution in this invocation, or 0 where there is only one. The count is
// kept in a buffer, where a bug in loop-carried values cannot change it, and is forced into range.
static Id build_execution(LaneTables *tables, Builder *builder, uint32_t executions) {
    if (executions == 1) {
        return 0;
    }
    Module *module = builder->module;
    Id u32 = declare_type(module, TYPE_U32);
    LaneArray counter = lane_array_new(tables, TYPE_U32, 1);
    Id count = lane_array_load(tables, builder, counter, 0);
    Id next = BUILD(builder, SpvOpIAdd, u32, ID(count), ID(declare_u32(module, 1)));
    lane_array_store(tables, builder, counter, 0, next);
    return BUILD(builder, SpvOpBitwiseAnd, u32, ID(count), ID(declare_u32(module, executions - 1)));
}

// Fills the array with what `value` held at each execution of `place`, which may be the same.
static void fill(LaneTables *tables, LaneArray array, const Inst *value, const Inst *place) {
    Reducer *reducer = tables->candidate->reducer;
    const Seen *seen = reducer_seen(reducer);
    uint32_t lanes = reducer->invocations;
    uint32_t *counts = mem_zeroed(lanes, sizeof *counts);
    const TraceStep **latest = (const TraceStep **)mem_zeroed(lanes, sizeof *latest);
    const TraceStep *step = NULL;
    const TraceStep *made = NULL;
    for (size_t i = 0, next = 0; (step = seen_step(seen, place, i)); i++) {
        for (; (made = seen_step(seen, value, next)) && made <= step; next++) {
            for (uint32_t lane = 0; lane < lanes; lane++) {
                latest[lane] = made->active[lane] ? made : latest[lane];
            }
        }
        for (uint32_t lane = 0; lane < lanes; lane++) {
            const TraceStep *source = step->active[lane] ? latest[lane] : NULL;
            for (uint32_t part = 0; source && part < source->type.components; part++) {
                lane_array_set(tables, array, counts[lane], part, lane,
                               source->values[part * lanes + lane]);
            }
            counts[lane] += step->active[lane];
        }
    }
    free((void *)latest);
    free(counts);
}

static void store_operands(LaneTables *tables, Builder *builder, const Inst *inst,
                           uint32_t executions, Id execution) {
    for (uint32_t i = 0; inst->op != SpvOpPhi && i < inst->count; i++) {
        Id operand = inst->operands[i].is_id ? inst_word(inst, i) : 0;
        ValueType type;
        if (operand != 0 && value_type_of(builder->module, operand, &type) &&
            module_def(builder->module, operand)->block) {
            LaneArray array = lane_array_new(tables, type, executions);
            lane_array_store(tables, builder, array, execution, operand);
        }
    }
}

bool feed_result(LaneTables *tables, Inst *inst, bool check_operands) {
    Module *module = tables->candidate->module;
    ValueType type;
    if (!inst_is_value(module, inst)) {
        return false;
    }
    if (!value_type_of(module, inst->id, &type)) {
        edit_erase(module, inst);
        return true;
    }
    uint32_t executions = count_executions(tables->candidate->reducer, inst);
    LaneArray results = lane_array_new(tables, type, executions);
    fill(tables, results, inst, inst);
    Builder builder = edit_after(module, inst);
    Id execution = build_execution(tables, &builder, executions);
    if (check_operands) {
        store_operands(tables, &builder, inst, executions, execution);
    }
    edit_replace(module, inst, lane_array_load(tables, &builder, results, execution));
    return true;
}

bool feed_operand(LaneTables *tables, Inst *user, uint32_t operand) {
    Module *module = tables->candidate->module;
    const Inst *value = module_def(module, inst_word(user, operand));
    ValueType type;
    if (!value || !value->block || value->position == 0 ||
        !value_type_of(module, value->id, &type)) {
        return false;
    }
    // A phi reads its operand at the end of the block that it comes from.
    const Inst *place = user->op == SpvOpPhi
                            ? module_block(module, inst_word(user, operand + 1))->insts.last
                            : user;
    uint32_t executions = count_executions(tables->candidate->reducer, place);
    LaneArray values = lane_array_new(tables, type, executions);
    fill(tables, values, value, place);
    Builder builder = edit_at_use(module, user, operand);
    Id execution = build_execution(tables, &builder, executions);
    user->operands[operand].word = lane_array_load(tables, &builder, values, execution);
    return true;
}

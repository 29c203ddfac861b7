#include "oracle/machine/machine.h"

const char *certainty_name(Certainty certainty) {
    static const char *const NAMES[] = {"exact", "bounded", "open", "poison"};
    return NAMES[certainty];
}

void trace_free(Trace *trace) {
    VEC_FREE(&trace->steps);
    pool_free(&trace->pool);
    trace->truncated = false;
}

void run_trace(Machine *machine, const Op *op) {
    Trace *trace = machine->trace;
    uint32_t index = trace->workgroup - machine->first_workgroup;
    if (index >= machine->workgroups) {
        return;
    }
    uint32_t subgroups = machine->code->geometry.subgroups;
    const uint32_t *starts = machine->active.starts + (size_t)index * subgroups;
    Tangle workgroup = {machine->active.lanes + starts[0], .count = starts[subgroups] - starts[0]};
    if (workgroup.count == 0) {
        return;
    }
    if (trace->steps.count >= trace->step_limit) {
        trace->truncated = true;
        return;
    }
    size_t results = (size_t)op->value_count * trace->invocations;
    TraceStep step = {
        .position = op->inst->position,
        .id = op->inst->id,
        .type = {(Scalar)op->code, op->value_count},
        .active = POOL_NEW(&trace->pool, bool, trace->invocations),
        .values = POOL_NEW(&trace->pool, uint64_t, results),
        .certainties = POOL_NEW(&trace->pool, uint8_t, results),
    };
    FOR_EACH_LANE (lane, &workgroup) {
        uint32_t invocation = machine->invocations[lane];
        step.active[invocation] = true;
        for (uint32_t i = 0; i < op->value_count; i++) {
            size_t place = (size_t)i * trace->invocations + invocation;
            step.values[place] = values_of(machine, op->values[i])[lane];
            step.certainties[place] =
                (uint8_t)state_certainty(states_of(machine, op->values[i])[lane]);
        }
    }
    VEC_PUSH(&trace->steps, step);
}

#include "triage/reduce/seen.h"

#include "oracle/sim.h"

enum {
    TRACED_LANE_STEPS = 1 << 20
};

typedef VEC(const TraceStep *) TraceSteps;

struct Seen {
    Trace trace;
    TraceSteps *by_position;
    size_t positions;
};

Seen *seen_new(const Case *test, uint32_t invocations, Interruption interruption) {
    Seen *seen = mem_zeroed(1, sizeof *seen);
    if (invocations == 0) {
        return seen;
    }
    Error ignored;
    Simulation simulation;
    seen->trace.step_limit = TRACED_LANE_STEPS / invocations;
    SimOptions options = {.trace = &seen->trace, .interruption = interruption};
    if (simulate(test, &options, &simulation, &ignored)) {
        simulation_free(&simulation);
    }
    FOR_EACH (step, &seen->trace.steps) {
        seen->positions = MAX(seen->positions, (size_t)step->position + 1);
    }
    seen->by_position = mem_zeroed(seen->positions + 1, sizeof *seen->by_position);
    FOR_EACH (step, &seen->trace.steps) {
        VEC_PUSH(&seen->by_position[step->position], step);
    }
    return seen;
}

void seen_free(Seen *seen) {
    if (!seen) {
        return;
    }
    for (size_t i = 0; i < seen->positions; i++) {
        VEC_FREE(&seen->by_position[i]);
    }
    free(seen->by_position);
    trace_free(&seen->trace);
    free(seen);
}

bool seen_whole(const Seen *seen) {
    return seen->positions > 0 && !seen->trace.truncated;
}

const TraceStep *seen_step(const Seen *seen, const Inst *inst, size_t execution) {
    if (inst->position >= seen->positions) {
        return NULL;
    }
    const TraceSteps *executions = &seen->by_position[inst->position];
    return execution < executions->count ? executions->items[execution] : NULL;
}

bool seen_skipped(const Seen *seen, const Block *block) {
    return seen->positions > 0 && !seen_step(seen, block->insts.last, 0);
}

bool seen_value(const Seen *seen, const Inst *inst, uint64_t bits[4], bool *always) {
    uint32_t lanes = seen->trace.invocations;
    bool found = false;
    *always = true;
    const TraceStep *step = NULL;
    for (size_t i = 0; *always && (step = seen_step(seen, inst, i)); i++) {
        for (uint32_t lane = 0; lane < lanes && step->type.components > 0; lane++) {
            if (!step->active[lane] || step->certainties[lane] == CERTAIN_POISON) {
                continue;
            }
            for (uint32_t component = 0; component < step->type.components; component++) {
                uint64_t value = step->values[component * lanes + lane];
                bits[component] = found ? bits[component] : value;
                *always &= bits[component] == value;
            }
            found = true;
        }
    }
    return found;
}

uint64_t *seen_lanes(const Seen *seen, const Inst *inst, const TraceStep *until) {
    uint32_t lanes = seen->trace.invocations;
    uint64_t *values = NULL;
    const TraceStep *step = NULL;
    for (size_t i = 0; (step = seen_step(seen, inst, i)) && (!until || step < until); i++) {
        for (uint32_t index = 0; index < step->type.components * lanes; index++) {
            values = values ? values : mem_zeroed(4 * (size_t)lanes, sizeof *values);
            if (step->active[index % lanes] && step->certainties[index] != CERTAIN_POISON) {
                values[index] = step->values[index];
            }
        }
    }
    return values;
}

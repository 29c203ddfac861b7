// Splits a subgroup op by subgroup, and runs the simplest ones.
#include "oracle/machine/subgroup.h"

#include "oracle/machine/helpers.h"
#include "oracle/machine/tangles.h"

State run_blame(const GroupRun *run, Level level, NoteKind kind, uint32_t lane) {
    return blame(run->machine, level, kind, run->op->inst->position, lane);
}

void require_uniform(const GroupRun *run, Slot slot, uint32_t width) {
    Machine *machine = run->machine;
    if (info_of(machine, slot)->constant) {
        return;
    }
    const uint64_t *values = values_of(machine, slot);
    const State *states = states_of(machine, slot);
    uint32_t first = run->tangle.lanes[0];
    FOR_EACH_LANE (lane, &run->tangle) {
        first = (lane ^ first) < width ? first : lane;
        State unsure = info_of(machine, slot)->uniform ? 0 : state_join(states[lane], run->open);
        if (values[lane] != values[first] || states[lane] >= STATE_POISON) {
            undefined(machine, NOTE_NOT_UNIFORM, run->op->inst, lane, states[lane]);
        } else if (unsure >= STATE_OPEN) {
            doubt(machine, NOTE_NOT_UNIFORM, run->op->inst, lane, unsure);
        }
    }
}

uint32_t cluster_size(const GroupRun *run) {
    const GroupSite *site = run->op->site;
    if (site->call.form != FORM_CLUSTERED) {
        return run->machine->size;
    }
    if (__builtin_popcountll(site->cluster) != 1 || site->cluster > run->machine->size) {
        undefined(run->machine, NOTE_BAD_CLUSTER, run->op->inst, run->tangle.lanes[0], 0);
        return 0;
    }
    return (uint32_t)site->cluster;
}

static void run_elect(const GroupRun *run) {
    Row result = result_row(run, 0);
    set_lanes(result, &run->tangle, false, run->open);
    result.values[run->tangle.lanes[0]] = true;
}

static void run_vote(const GroupRun *run) {
    GroupOp op = run->op->site->call.op;
    bool all = op == GROUP_ALL || op == GROUP_QUAD_ALL || op == GROUP_KHR_ALL;
    uint32_t width = op == GROUP_QUAD_ALL || op == GROUP_QUAD_ANY ? 4 : run->machine->size;
    const uint64_t *votes = values_of(run->machine, run->op->values[0]);
    const State *states = states_of(run->machine, run->op->values[0]);
    for (Tangle rest = run->tangle; rest.count > 0;) {
        Tangle voters = take_cluster(&rest, width);
        bool dissent = false;
        State state = run->open;
        FOR_EACH_LANE (lane, &voters) {
            dissent |= (votes[lane] != 0) != all;
            state = state_join(state, states[lane]);
        }
        set_lanes(result_row(run, 0), &voters, all != dissent, state);
    }
}

void run_group_op(Machine *machine, const Op *op) {
    static void (*const RUN[])(const GroupRun *) = {
        [SHAPE_ELECT] = run_elect,
        [SHAPE_VOTE] = run_vote,
        [SHAPE_ALL_EQUAL] = run_all_equal,
        [SHAPE_BALLOT] = run_ballot,
        [SHAPE_INVERSE_BALLOT] = run_ballot_query,
        [SHAPE_BIT_EXTRACT] = run_ballot_query,
        [SHAPE_BIT_COUNT] = run_ballot_query,
        [SHAPE_BIT_FIND] = run_ballot_query,
        [SHAPE_READ_FIRST] = run_read_first,
        [SHAPE_READ] = run_read,
        [SHAPE_ARITHMETIC] = run_arithmetic,
        [SHAPE_PARTITION] = run_partition,
        [SHAPE_BARRIER] = run_subgroup_barrier,
        [SHAPE_SWIZZLE] = run_swizzle,
        [SHAPE_WRITE] = run_write,
    };
    OpShape shape = group_op_info(op->site->call.op)->shape;
    for (uint32_t subgroup = 0; subgroup < machine->subgroups; subgroup++) {
        GroupRun run = {machine, op, active_in(machine, subgroup), 0};
        if (run.tangle.count == 0) {
            continue;
        }
        run.open = tangle_state(machine, op, &run.tangle);
        if (machine->helpers) {
            run.open = state_join(run.open, helpers_state(machine, op, &run.tangle));
        }
        RUN[shape](&run);
        if (machine->helpers) {
            helpers_open_results(machine, op, &run.tangle);
        }
    }
}

// The ops that give each lane another lane's value.
#include "oracle/machine/subgroup.h"
#include "oracle/machine/tangles.h"

// The id that lane `id` reads from. It may be past the subgroup.
static uint64_t source_id(const GroupRun *run, uint32_t id, uint64_t index, uint32_t cluster) {
    const uint64_t nowhere = MAX_SUBGROUP_SIZE;
    switch (run->op->site->call.op) {
    case GROUP_BROADCAST_FIRST:
    case GROUP_KHR_READ_FIRST:
        return run->tangle.lanes[0] - run->tangle.base;
    case GROUP_SHUFFLE_XOR:
        return id ^ index;
    case GROUP_SHUFFLE_UP:
        return index <= id ? id - index : nowhere;
    case GROUP_SHUFFLE_DOWN:
        return id + MIN(index, nowhere);
    case GROUP_QUAD_BROADCAST:
        return index < 4 ? (id & ~3U) + index : nowhere;
    case GROUP_QUAD_SWAP:
        return index < 3 ? id ^ (index + 1) : nowhere;
    case GROUP_ROTATE:
        return (id & ~(cluster - 1)) + ((id + index) & (cluster - 1));
    default:
        return index;
    }
}

// The least certain operand in the tangle, as far as an open choice of lane could bring it in.
static State any_operand(const GroupRun *run) {
    State state = 0;
    for (uint32_t i = 0; i < run->op->value_count; i++) {
        FOR_EACH_LANE (lane, &run->tangle) {
            state = state_join(state, states_of(run->machine, run->op->values[i])[lane]);
        }
    }
    return state_perhaps(state);
}

// An open index is harmless only if every lane that it could name is there, with no poison.
static bool any_index_is_safe(const GroupRun *run) {
    const Machine *machine = run->machine;
    GroupOp op = run->op->site->call.op;
    return (op == GROUP_SHUFFLE || op == GROUP_SHUFFLE_XOR) && !run->open &&
           run->tangle.count == machine->size &&
           info_of(machine, run->op->a)->high < machine->size && any_operand(run) < STATE_RISKY;
}

void run_read(const GroupRun *run) {
    Machine *machine = run->machine;
    const Op *op = run->op;
    const GroupOpInfo *info = group_op_info(op->site->call.op);
    uint32_t cluster = cluster_size(run);
    if (cluster == 0) {
        return;
    }
    if (info->index > INDEX_ANY) {
        require_uniform(run, op->a, op->site->call.op == GROUP_QUAD_BROADCAST ? 4 : machine->size);
    }
    FOR_EACH_LANE (lane, &run->tangle) {
        uint32_t base = run->tangle.base;
        uint64_t id = source_id(run, lane - base, values_of(machine, op->a)[lane], cluster);
        bool present = id < machine->size && machine->active.mask[base + id];
        uint32_t source = present ? base + (uint32_t)id : lane;
        State least = states_of(machine, op->a)[lane];
        if (state_level(least) == LEVEL_OPEN && !any_index_is_safe(run)) {
            least = state_at(least, LEVEL_RISKY);
        }
        if (info->shape == SHAPE_READ_FIRST) {
            least = run->open;
        } else if (!present && least < STATE_POISON) {
            least = run_blame(run, LEVEL_POISON, NOTE_ABSENT_LANE, lane);
        } else if (run->open && !surely_together(machine, &run->tangle, lane, source)) {
            least = state_join(least, state_at(run->open, LEVEL_RISKY));
        }
        machine->sources[lane] = source;
        for (uint32_t i = 0; i < op->value_count; i++) {
            State *state = &states_of(machine, op->result + i)[lane];
            copy_lane(machine, op->result + i, lane, op->values[i], source);
            *state = state_join(*state, least);
        }
    }
}

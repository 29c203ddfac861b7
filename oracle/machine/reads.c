// The ops that give each lane another lane's value.
#include "oracle/machine/helpers.h"
#include "oracle/machine/subgroup.h"
#include "oracle/machine/tangles.h"

// The id that lane `id` reads from. It may be past the subgroup.
static uint64_t source_id(const GroupRun *run, uint32_t id, uint64_t index, uint32_t cluster) {
    const uint64_t nowhere = MAX_SUBGROUP_SIZE;
    switch (run->op->site->call.op) {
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

// Sets machine->sources, and by lane id what the choice of that source adds to a result's state.
static void choose_sources(const GroupRun *run, uint32_t cluster, State *least) {
    const Machine *machine = run->machine;
    uint32_t size = machine->size;
    uint32_t base = run->tangle.base;
    const Mask *active = machine->active.mask + base;
    Row indices = *machine->rows[run->op->a];
    FOR_EACH_LANE (lane, &run->tangle) {
        uint64_t id = source_id(run, lane - base, indices.values[lane], cluster);
        bool present = id < size && active[id];
        uint32_t source = present ? base + (uint32_t)id : lane;
        State state = indices.states[lane];
        if (state_level(state) == LEVEL_OPEN && !any_index_is_safe(run)) {
            state = state_at(state, LEVEL_RISKY);
        }
        if (!present && state < STATE_POISON) {
            state = run_blame(run, LEVEL_POISON, NOTE_ABSENT_LANE, lane);
        } else if (run->open && source != lane &&
                   (helper_in_doubt(machine, source) ||
                    !surely_together(machine, &run->tangle, lane, source))) {
            state = state_join(state, state_at(run->open, LEVEL_RISKY));
        }
        machine->sources[lane] = source;
        least[lane - base] = state;
    }
}

static void gather(const GroupRun *run, uint32_t component, const State *least) {
    Machine *machine = run->machine;
    const uint32_t *sources = machine->sources;
    uint32_t base = run->tangle.base;
    Row operand = *machine->rows[run->op->values[component]];
    Row result = result_row(run, component);
    FOR_EACH_LANE (lane, &run->tangle) {
        uint32_t source = sources[lane];
        State state = state_join(operand.states[source], least[lane - base]);
        set_lane(result, lane, operand.values[source], state);
        if (operand.roundings && state_has_rounding(state)) {
            roundings_of(machine, run->op->result + component)[lane] = operand.roundings[source];
        }
    }
}

void run_read_first(const GroupRun *run) {
    State least[MAX_SUBGROUP_SIZE];
    Tangle tangle = run->tangle;
    FOR_EACH_LANE (lane, &tangle) {
        run->machine->sources[lane] = tangle.lanes[0];
        least[lane - tangle.base] = run->open;
    }
    for (uint32_t i = 0; i < run->op->value_count; i++) {
        gather(run, i, least);
    }
}

void run_read(const GroupRun *run) {
    GroupOp op = run->op->site->call.op;
    uint32_t cluster = cluster_size(run);
    if (cluster == 0) {
        return;
    }
    if (group_op_info(op)->index > INDEX_ANY) {
        require_uniform(run, run->op->a, op == GROUP_QUAD_BROADCAST ? 4 : run->machine->size);
    }
    State least[MAX_SUBGROUP_SIZE];
    choose_sources(run, cluster, least);
    for (uint32_t i = 0; i < run->op->value_count; i++) {
        gather(run, i, least);
    }
}

// SPV_AMD_shader_ballot: a lane that is inactive, or past the subgroup, gives 0. The decoder has
// turned the pattern into the id that each lane reads.
void run_swizzle(const GroupRun *run) {
    Machine *machine = run->machine;
    uint32_t base = run->tangle.base;
    const uint64_t *ids = values_of(machine, run->op->a);
    State unsure = run->open ? state_join(run->open, any_operand(run)) : 0;
    State least[MAX_SUBGROUP_SIZE];
    bool absent[MAX_SUBGROUP_SIZE];
    FOR_EACH_LANE (lane, &run->tangle) {
        absent[lane - base] = ids[lane] >= machine->size || !machine->active.mask[base + ids[lane]];
        machine->sources[lane] = absent[lane - base] ? lane : base + (uint32_t)ids[lane];
        least[lane - base] = state_join(unsure, states_of(machine, run->op->a)[lane]);
    }
    for (uint32_t i = 0; i < run->op->value_count; i++) {
        gather(run, i, least);
        FOR_EACH_LANE (lane, &run->tangle) {
            if (absent[lane - base]) {
                set_lane(result_row(run, i), lane, 0, least[lane - base]);
            }
        }
    }
}

// The decoder has put the written value in its lane's operand, so each lane gets its own.
void run_write(const GroupRun *run) {
    static const State EXACT[MAX_SUBGROUP_SIZE];
    FOR_EACH_LANE (lane, &run->tangle) {
        run->machine->sources[lane] = lane;
    }
    for (uint32_t i = 0; i < run->op->value_count; i++) {
        gather(run, i, EXACT);
    }
}

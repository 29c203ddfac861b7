// The ops that make or read sets of lanes, and AllEqual, which is a partition into one set.
#include "oracle/machine/real.h"
#include "oracle/machine/subgroup.h"
#include "oracle/machine/tangles.h"

enum {
    BALLOT_WORDS = 4
};

LaneSet read_ballot(const GroupRun *run, const Slot *slots, uint32_t lane, State *state) {
    LaneSet set = 0;
    *state = 0;
    for (uint32_t word = 0; word < BALLOT_WORDS; word++) {
        State own = states_of(run->machine, slots[word])[lane];
        bool counts = word * 32 < run->machine->size;
        set |= (LaneSet)(uint32_t)values_of(run->machine, slots[word])[lane] << word * 32;
        *state = state_join(*state, counts || own >= STATE_RISKY ? own : 0);
    }
    return set & lanes_before(run->machine->size);
}

// The words past the subgroup are 0 whichever lanes take part.
static void write_ballot(const GroupRun *run, uint32_t lane, LaneSet set, State state) {
    for (uint32_t word = 0; word < BALLOT_WORDS; word++) {
        bool counts = word * 32 < run->machine->size;
        set_result(run, word, lane, (uint32_t)(set >> word * 32),
                   counts || state >= STATE_RISKY ? state : 0);
    }
}

void run_ballot(const GroupRun *run) {
    const uint64_t *votes = values_of(run->machine, run->op->values[0]);
    const State *states = states_of(run->machine, run->op->values[0]);
    LaneSet set = 0;
    State state = run->open;
    FOR_EACH_LANE (lane, &run->tangle) {
        set |= (LaneSet)(votes[lane] & 1) << (lane - run->tangle.base);
        state = state_join(state, states[lane]);
    }
    FOR_EACH_LANE (lane, &run->tangle) {
        write_ballot(run, lane, set, state);
    }
}

// Whether two lanes hold equal values. How sure that is joins `state`.
static bool lanes_equal(const GroupRun *run, uint32_t a, uint32_t b, State *state) {
    Machine *machine = run->machine;
    Scalar scalar = run->op->site->call.type.scalar;
    bool equal = true;
    for (uint32_t i = 0; i < run->op->value_count; i++) {
        Slot slot = run->op->values[i];
        State own = state_join(states_of(machine, slot)[a], states_of(machine, slot)[b]);
        if (scalar_is_float(scalar)) {
            FloatUse first = {machine, run->op, a, scalar_bits(scalar), true};
            FloatUse second = {machine, run->op, b, scalar_bits(scalar), true};
            equal &= real_order(&first, real_read(&first, slot), real_read(&second, slot), &own) ==
                     ORDER_EQUAL;
        } else {
            equal &= values_of(machine, slot)[a] == values_of(machine, slot)[b];
        }
        *state = state_join(*state, own);
    }
    return equal;
}

void run_all_equal(const GroupRun *run) {
    bool equal = true;
    State state = run->open;
    FOR_EACH_LANE (lane, &run->tangle) {
        equal &= lanes_equal(run, run->tangle.lanes[0], lane, &state);
    }
    FOR_EACH_LANE (lane, &run->tangle) {
        set_result(run, 0, lane, equal, state);
    }
}

void run_partition(const GroupRun *run) {
    uint32_t base = run->tangle.base;
    LaneSet sets[MAX_SUBGROUP_SIZE] = {0};
    uint32_t leaders[MAX_SUBGROUP_SIZE]; // by lane id: the first lane with its value
    State state = run->open;
    FOR_EACH_LANE (lane, &run->tangle) {
        uint32_t leader = lane;
        lanes_equal(run, lane, lane, &state);
        for (const uint32_t *other = run->tangle.lanes; *other < lane && leader == lane; other++) {
            if (sets[*other - base] && lanes_equal(run, *other, lane, &state)) {
                leader = *other;
            }
        }
        leaders[lane - base] = leader;
        sets[leader - base] |= lane_bit(lane - base);
    }
    FOR_EACH_LANE (lane, &run->tangle) {
        write_ballot(run, lane, sets[leaders[lane - base] - base], state);
    }
}

static uint32_t count_lanes(LaneSet set) {
    return (uint32_t)(__builtin_popcountll((uint64_t)set) +
                      __builtin_popcountll((uint64_t)(set >> 64)));
}

static uint32_t lowest_lane(LaneSet set) {
    return count_lanes((set & -set) - 1);
}

static uint32_t highest_lane(LaneSet set) {
    return (uint32_t)(set >> 64 ? 127 - __builtin_clzll((uint64_t)(set >> 64))
                                : 63 - __builtin_clzll((uint64_t)set | 1));
}

// Counts and finds consider "the bits required to represent" the tangle in SPIR-V, and those
// below the subgroup's size in GLSL. Bits between the two limits may count or not.
static LaneSet surely_considered(const GroupRun *run, uint32_t lane) {
    const uint32_t *last = &run->tangle.lanes[run->tangle.count - 1];
    while (!surely_together(run->machine, &run->tangle, lane, *last)) {
        last--;
    }
    return lanes_before(*last - run->tangle.base + 1);
}

static uint64_t count_or_find(const GroupRun *run, uint32_t lane, LaneSet set, State *state) {
    const GroupCall *call = &run->op->site->call;
    uint32_t id = lane - run->tangle.base;
    if (call->form != FORM_PLAIN) {
        return count_lanes(set & lanes_before(id + (call->form == FORM_INCLUSIVE)));
    }
    LaneSet sure = set & surely_considered(run, lane);
    Random *schedule = run->machine->schedule;
    if (schedule) {
        set = random_below(schedule, 2) ? set : sure;
    } else if (call->op == GROUP_FIND_LSB ? !sure : sure != set) {
        Level level = sure || call->op == GROUP_BIT_COUNT ? LEVEL_OPEN : LEVEL_RISKY;
        *state = state_join(*state, run_blame(run, level, NOTE_BALLOT_CUTOFF, lane));
    }
    if (call->op == GROUP_BIT_COUNT) {
        return count_lanes(set);
    }
    if (!set) {
        *state = run_blame(run, LEVEL_POISON, NOTE_BAD_OPERAND, lane);
    }
    return call->op == GROUP_FIND_LSB ? lowest_lane(set) : highest_lane(set);
}

static uint64_t extract_bit(const GroupRun *run, uint32_t lane, LaneSet set, State *state) {
    const Machine *machine = run->machine;
    uint64_t index = values_of(machine, run->op->a)[lane];
    State index_state = states_of(machine, run->op->a)[lane];
    if (state_level(index_state) == LEVEL_OPEN &&
        info_of(machine, run->op->a)->high >= machine->size) {
        index_state = state_at(index_state, LEVEL_RISKY);
    }
    *state = state_join(*state, index_state);
    if (index >= machine->size) {
        *state = run_blame(run, LEVEL_POISON, NOTE_BAD_OPERAND, lane);
        return 0;
    }
    return set >> index & 1;
}

void run_ballot_query(const GroupRun *run) {
    OpShape shape = group_op_info(run->op->site->call.op)->shape;
    for (uint32_t word = 0; shape == SHAPE_INVERSE_BALLOT && word < BALLOT_WORDS; word++) {
        require_uniform(run, run->op->values[word], run->machine->size);
    }
    FOR_EACH_LANE (lane, &run->tangle) {
        State state = 0;
        LaneSet set = read_ballot(run, run->op->values, lane, &state);
        if (shape == SHAPE_BIT_FIND && state_level(state) == LEVEL_OPEN) {
            state = state_at(state, LEVEL_RISKY); // it might be empty
        }
        uint64_t value = shape == SHAPE_INVERSE_BALLOT
                             ? (uint64_t)(set >> (lane - run->tangle.base) & 1)
                         : shape == SHAPE_BIT_EXTRACT ? extract_bit(run, lane, set, &state)
                                                      : count_or_find(run, lane, set, &state);
        set_result(run, 0, lane, value, state);
    }
}

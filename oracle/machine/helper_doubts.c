// Which helpers a device might leave out of a subgroup op, or add to it, and whether that matters.
//
// Under maximal reconvergence a helper is there for as long as its quad lives. But lanes that have
// diverged run in no fixed order, so a quad that dies later in this run may have died earlier in
// another. A helper's ops are safe only if it meets an owner of its quad again afterwards. Where it
// turns out not to, the run is made again.
#include "oracle/machine/helpers.h"
#include "oracle/machine/tangles.h"

static bool is_with_owner(const Machine *machine, uint32_t lane) {
    const Tangle tangle = {.subgroup = lane / machine->size};
    uint32_t first = lane & ~(QUAD_SIZE - 1U);
    bool found = false;
    for (uint32_t mate = first; mate < first + QUAD_SIZE; mate++) {
        found |= machine->active.mask[mate] && !machine->helpers->helper[mate] &&
                 surely_together(machine, &tangle, lane, mate);
    }
    return found;
}

// A lane that has ended can never rejoin its quad, so it keeps its `alone_since` and leaves the
// list.
void helpers_meet(Machine *machine) {
    Helpers *helpers = machine->helpers;
    size_t kept = 0;
    FOR_EACH (lane, &helpers->alone) {
        if (machine->active.mask[*lane] && is_with_owner(machine, *lane)) {
            helpers->alone_since[*lane] = 0;
        } else if (!helpers->ended[*lane]) {
            helpers->alone.items[kept++] = *lane;
        }
    }
    helpers->alone.count = kept;
}

void helpers_outlive(Machine *machine, uint32_t lane) {
    Helpers *helpers = machine->helpers;
    uint32_t first = lane & ~(QUAD_SIZE - 1U);
    for (uint32_t mate = first; mate < first + QUAD_SIZE; mate++) {
        uint32_t since = helpers->alone_since[mate];
        if (since && (!helpers->outlives_from[mate] || since < helpers->outlives_from[mate])) {
            helpers->outlives_from[mate] = since;
            machine->run_again = true;
        }
    }
}

static bool may_have_vanished(Machine *machine, uint32_t lane) {
    Helpers *helpers = machine->helpers;
    if (is_with_owner(machine, lane)) {
        return false;
    }
    uint32_t from = helpers->outlives_from[lane];
    if (helpers->owners[lane / QUAD_SIZE] == 0 || (from && helpers->clock >= from)) {
        return true;
    }
    if (!helpers->alone_since[lane]) {
        helpers->alone_since[lane] = helpers->clock;
        VEC_PUSH(&helpers->alone, lane);
    }
    return false;
}

// A quad op in a quad of only helpers does not count: no other lane can see its result.
static bool may_be_absent(Machine *machine, GroupOp op, uint32_t lane) {
    const Helpers *helpers = machine->helpers;
    if (!helpers->helper[lane]) {
        return false;
    }
    if (!machine->code->needs_helpers && !quad_covers(&helpers->quads[lane / QUAD_SIZE], lane)) {
        return true;
    }
    return !group_op_is_quad(op) &&
           (machine->mode != MODE_MAXIMAL || may_have_vanished(machine, lane));
}

static bool lane_is_neutral(const Machine *machine, const Op *op, uint32_t lane) {
    uint64_t neutral = 0;
    bool is = group_call_neutral(&op->site->call, &neutral);
    for (uint32_t i = 0; is && i < op->value_count; i++) {
        is = values_of(machine, op->values[i])[lane] == neutral &&
             states_of(machine, op->values[i])[lane] < STATE_BOUNDED;
    }
    return is;
}

static bool uncovered_are_neutral(const HelperPaths *paths, const Op *op) {
    uint64_t neutral = 0;
    bool are = group_call_neutral(&op->site->call, &neutral);
    for (uint32_t i = 0; are && i < op->value_count; i++) {
        are = paths->known[op->values[i]] && paths->values[op->values[i]] == neutral;
    }
    return are;
}

static bool uncovered_may_come(Machine *machine, const Op *op, uint32_t subgroup) {
    Helpers *helpers = machine->helpers;
    if (helpers->first_gap[subgroup] == machine->size || group_op_is_quad(op->site->call.op)) {
        return false;
    }
    if (!helpers->paths.sites) {
        helpers->paths = find_helper_paths(machine->code);
    }
    return helpers->paths.sites[op->site->ordinal];
}

// Whether each lane that may be the first has the same value as the one that is.
static bool any_first_will_do(const Machine *machine, const Op *op, const Tangle *tangle) {
    bool same = op->value_count > 0;
    FOR_EACH_LANE (lane, tangle) {
        for (uint32_t i = 0; i < op->value_count; i++) {
            same &= values_of(machine, op->values[i])[lane] ==
                        values_of(machine, op->values[i])[tangle->lanes[0]] &&
                    states_of(machine, op->values[i])[lane] < STATE_BOUNDED;
        }
        if (!machine->helpers->in_doubt[lane]) {
            break;
        }
    }
    return same;
}

State helpers_state(Machine *machine, const Op *op, const Tangle *tangle) {
    Helpers *helpers = machine->helpers;
    if (machine->schedule) {
        return 0;
    }
    helpers->clock++;
    GroupOp which = op->site->call.op;
    OpShape shape = group_op_info(which)->shape;
    bool first_decides = shape == SHAPE_ELECT || shape == SHAPE_READ_FIRST;
    uint32_t first = tangle->lanes[0];
    bool unsure = helpers->killed[tangle->subgroup];
    bool matters = unsure;
    FOR_EACH_LANE (lane, tangle) {
        helpers->in_doubt[lane] = may_be_absent(machine, which, lane);
        unsure |= helpers->in_doubt[lane];
        matters |= helpers->in_doubt[lane] && !first_decides && !lane_is_neutral(machine, op, lane);
    }
    matters |= first_decides && helpers->in_doubt[first] && !any_first_will_do(machine, op, tangle);
    if (uncovered_may_come(machine, op, tangle->subgroup)) {
        unsure = true;
        matters |= first_decides ? helpers->first_gap[tangle->subgroup] < first - tangle->base
                                 : !uncovered_are_neutral(&helpers->paths, op);
    }
    machine->tangles->sites[op->site->ordinal].needs_own_rules |= unsure || group_op_is_quad(which);
    if (!matters) {
        return 0;
    }
    return blame(machine, LEVEL_OPEN, NOTE_HELPER, op->inst->position, first);
}

void helpers_open_results(Machine *machine, const Op *op, const Tangle *tangle) {
    if (machine->schedule || machine->mode == MODE_MAXIMAL) {
        return;
    }
    FOR_EACH_LANE (lane, tangle) {
        if (!machine->helpers->in_doubt[lane]) {
            continue;
        }
        State open = blame(machine, LEVEL_OPEN, NOTE_HELPER, op->inst->position, lane);
        for (Slot slot = op->result; slot < op->result + op->result_count; slot++) {
            states_of(machine, slot)[lane] = state_join(states_of(machine, slot)[lane], open);
        }
    }
}

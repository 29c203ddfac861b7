// Demotion, termination, and the instructions that do nothing in helpers (Vulkan, Shaders: Helper
// Invocations).
#include "oracle/machine/helpers.h"

Helpers *helpers_new(Machine *machine) {
    Helpers *helpers = mem_zeroed(1, sizeof *helpers);
    *helpers = (Helpers){
        .quads = POOL_NEW(&machine->storage, Quad, machine->lanes / QUAD_SIZE),
        .owners = POOL_NEW(&machine->storage, uint8_t, machine->lanes / QUAD_SIZE),
        .helper = lane_array(machine, sizeof(Mask)),
        .ended = lane_array(machine, sizeof(Mask)),
        .in_doubt = lane_array(machine, sizeof(bool)),
        .first_gap = POOL_NEW(&machine->storage, uint32_t, machine->subgroups),
        .killed = POOL_NEW(&machine->storage, bool, machine->subgroups),
        .alone_since = lane_array(machine, sizeof(uint32_t)),
        .outlives_from = lane_array(machine, sizeof(uint32_t)),
        .all_active = lane_array(machine, sizeof(Mask)),
        .scratch = lane_array(machine, sizeof(Mask)),
    };
    return helpers;
}

void helpers_free(Helpers *helpers) {
    if (helpers) {
        VEC_FREE(&helpers->dead);
        VEC_FREE(&helpers->alone);
        helper_paths_free(&helpers->paths);
        free(helpers);
    }
}

// The layout record can rule them out only where helpers must take part in subgroup ops.
bool may_have_uncovered_quads(const Machine *machine, Place place) {
    return place.uncovered_quads || machine->mode != MODE_MAXIMAL || !machine->code->needs_helpers;
}

static void lose_owner(Machine *machine, uint32_t lane) {
    Helpers *helpers = machine->helpers;
    if (!helpers->helper[lane] && --helpers->owners[lane / QUAD_SIZE] == 0) {
        VEC_PUSH(&helpers->dead, lane / QUAD_SIZE);
        helpers_outlive(machine, lane);
    }
}

void run_fragment(Machine *machine, const Op *op) {
    Helpers *helpers = machine->helpers;
    FOR_EACH_LANE (lane, &machine->active) {
        if (op->code == FRAGMENT_DEMOTE) {
            lose_owner(machine, lane);
            helpers->helper[lane] = -1;
            continue;
        }
        bool demoted =
            helpers->helper[lane] && quad_covers(&helpers->quads[lane / QUAD_SIZE], lane);
        values_of(machine, op->result)[lane] = helpers->helper[lane] != 0;
        states_of(machine, op->result)[lane] =
            demoted && op->code == FRAGMENT_WAS_HELPER
                ? blame(machine, LEVEL_POISON, NOTE_STALE_HELPER, op->inst->position, lane)
                : 0;
    }
}

void helpers_leave(Machine *machine, const CodeBlock *block) {
    Helpers *helpers = machine->helpers;
    if (block->routine->index > 0 && !block_terminates(block)) {
        return;
    }
    FOR_EACH_LANE (lane, &machine->active) {
        lose_owner(machine, lane);
        helpers->ended[lane] = -1;
        helpers->killed[lane / machine->size] |= block->terminator->op == SpvOpKill;
    }
}

static bool points_to_memory(const Machine *machine, Slot pointer, uint32_t lane) {
    uint64_t object = values_of(machine, pointer)[lane] >> OBJECT_SHIFT;
    return object < machine->code->objects.count &&
           machine->code->objects.items[object].kind != STORE_SLOTS;
}

static bool stay_out_of(Machine *machine, const Op *op) {
    return op->kind == OP_GROUP && helpers_are_hostile(machine) && machine->mode != MODE_MAXIMAL &&
           !group_op_is_quad(op->site->call.op) &&
           random_below(machine->schedule, 2) < machine->helpers->reluctance;
}

bool helpers_stand_aside(Machine *machine, const Op *op) {
    Helpers *helpers = machine->helpers;
    if (op->kind != OP_STORE && op->kind != OP_ATOMIC && !stay_out_of(machine, op)) {
        return false;
    }
    memcpy(helpers->all_active, machine->active.mask, machine->lanes);
    memcpy(helpers->scratch, machine->active.mask, machine->lanes);
    bool any = false;
    FOR_EACH_LANE (lane, &machine->active) {
        if (helpers->helper[lane] &&
            (op->kind != OP_STORE || points_to_memory(machine, op->a, lane))) {
            helpers->scratch[lane] = 0;
            any = true;
        }
    }
    machine_activate(machine, helpers->scratch);
    return any;
}

// One of the values that the slot can have.
static uint64_t anything(Machine *machine, Slot slot) {
    uint64_t bits = machine->schedule ? random_next(machine->schedule) : 0;
    uint64_t high = info_of(machine, slot)->high;
    return high == UINT64_MAX ? bits : bits % (high + 1);
}

void helpers_come_back(Machine *machine, const Op *op) {
    const Helpers *helpers = machine->helpers;
    machine_activate(machine, helpers->all_active);
    for (Slot slot = op->result; slot < op->result + op->result_count; slot++) {
        FOR_EACH_LANE (lane, &machine->active) {
            if (helpers->helper[lane]) {
                values_of(machine, slot)[lane] = anything(machine, slot);
                states_of(machine, slot)[lane] =
                    op->kind == OP_ATOMIC
                        ? blame(machine, LEVEL_POISON, NOTE_HELPER_ATOMIC, op->inst->position, lane)
                        : 0;
            }
        }
    }
}

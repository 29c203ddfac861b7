// The machine's lanes, and the loop over the batches of a dispatch.
#include "oracle/machine/memory.h"
#include "oracle/machine/tangles.h"

enum {
    BATCH_LANES = 256,
    BATCH_CELLS = 1 << 19, // slots times lanes; more would not stay in the cache
    MAX_CELLS = 1 << 26,
    MAX_DISPATCH_LANES = 1 << 24,
    MAX_RUNS = 32,
    STRIDE_PADDING = 16, // keeps slots from sharing cache sets
};

static void choose_batch(Machine *machine, uint32_t dispatched) {
    const Code *code = machine->code;
    size_t lanes = MIN(BATCH_LANES, MAX(BATCH_CELLS / code->slots.count, 64));
    machine->workgroups = (uint32_t)MAX(MIN(lanes / machine->workgroup_lanes, dispatched), 1);
    if (machine->schedule) {
        machine->workgroups = 1;
    }
    machine->subgroups = machine->workgroups * code->geometry.subgroups;
    machine->lanes = machine->workgroups * machine->workgroup_lanes;
    machine->stride = (size_t)machine->lanes + STRIDE_PADDING;
}

static void fill_constants(Machine *machine) {
    for (Slot slot = 1; slot < machine->code->slots.count; slot++) {
        const SlotInfo *info = info_of(machine, slot);
        uint64_t *values = values_of(machine, slot);
        for (uint32_t lane = 0, lanes = machine->lanes; info->constant && lane < lanes; lane++) {
            values[lane] = info->low;
        }
        for (uint32_t lane = 0; info->undefined && lane < machine->lanes; lane++) {
            values[lane] = machine->schedule ? random_next(machine->schedule) & info->high : 0;
            states_of(machine, slot)[lane] =
                blame(machine, LEVEL_POISON, NOTE_UNINITIALIZED, info->position, lane);
        }
    }
}

bool machine_start(Machine *machine, Error *error) {
    const Code *code = machine->code;
    const uint32_t *groups = code->geometry.groups;
    machine->size = code->geometry.subgroup_size;
    machine->workgroup_lanes = machine->size * code->geometry.subgroups;
    if ((double)groups[0] * groups[1] * groups[2] * machine->workgroup_lanes > MAX_DISPATCH_LANES) {
        return FAIL(error, ERROR_INPUT, "the simulator runs at most %d lanes in a dispatch",
                    MAX_DISPATCH_LANES);
    }
    choose_batch(machine, groups[0] * groups[1] * groups[2]);
    size_t cells = code->slots.count * machine->stride;
    if (cells + (size_t)code->block_count * machine->lanes > MAX_CELLS) {
        return FAIL(error, ERROR_INPUT, "the simulator holds at most %d scalars for a workgroup",
                    MAX_CELLS);
    }
    machine->values = mem_zeroed(cells, sizeof(uint64_t));
    machine->states = mem_zeroed(cells, sizeof(State));
    machine->roundings = mem_zeroed(code->slots.count, sizeof(Rounding *));
    machine->present = mem_zeroed(machine->lanes, sizeof(Mask));
    machine->populations = mem_zeroed(machine->subgroups, sizeof(uint32_t));
    machine->invocations = mem_zeroed(machine->lanes, sizeof(uint32_t));
    machine->sources = mem_zeroed(machine->lanes, sizeof(uint32_t));
    machine->active.mask = mem_zeroed(machine->lanes, sizeof(Mask));
    machine->active.lanes = mem_zeroed((size_t)machine->lanes + 1, sizeof(uint32_t));
    machine->active.starts = mem_zeroed((size_t)machine->subgroups + 1, sizeof(uint32_t));
    notes_start(machine);
    fill_constants(machine);
    machine->tangles = tangles_new(machine);
    machine->memories = memories_new(machine);
    return true;
}

// Gives what followed the first batch's results, if `measured`.
static Reach *run_once(Machine *machine, bool measured) {
    machine->run_again = false;
    machine->outcome = SIM_FINISHED;
    machine->stop = NULL;
    machine->lane_steps = 0;
    if (machine->trace) {
        trace_free(machine->trace);
        machine->trace->invocations = machine->code->geometry.invocations;
    }
    memories_start_run(machine);
    Reach *reach = measured ? reach_new(machine) : NULL;
    uint64_t dispatched = case_workgroups(machine->test);
    for (uint32_t first = 0; first < dispatched && machine_running(machine);
         first += machine->workgroups) {
        machine->first_workgroup = first;
        machine->reach = first == 0 ? reach : NULL;
        machine->steps = 0;
        batch_load(machine);
        tangles_start_batch(machine);
        memories_start_batch(machine);
        (machine->schedule ? run_scheduled : run_maximal)(machine);
    }
    machine->reach = NULL;
    return reach;
}

void machine_run(Machine *machine, Coverage *coverage) {
    Reach *reach = NULL;
    uint32_t runs = 0;
    do {
        reach_free(reach);
        reach = run_once(machine, coverage != NULL);
    } while (machine->run_again && machine->outcome != SIM_STEP_LIMIT && ++runs < MAX_RUNS);
    if (runs == MAX_RUNS) {
        machine->outcome = SIM_UNSUPPORTED;
    }
    memories_finish_run(machine);
    if (reach && machine_running(machine)) {
        reach_count(reach, machine, coverage);
    }
    reach_free(reach);
}

void machine_free_lanes(Machine *machine) {
    for (size_t slot = 0; machine->roundings && slot < machine->code->slots.count; slot++) {
        free(machine->roundings[slot]);
    }
    free(machine->roundings);
    free(machine->values);
    free(machine->states);
    machine->roundings = NULL;
    machine->values = NULL;
    machine->states = NULL;
}

void machine_free(Machine *machine) {
    machine_free_lanes(machine);
    memories_free(machine->memories);
    tangles_free(machine->tangles);
    notes_free(&machine->notes);
    free(machine->present);
    free(machine->populations);
    free(machine->invocations);
    free(machine->sources);
    free(machine->active.mask);
    free(machine->active.lanes);
    free(machine->active.starts);
}

void machine_activate(Machine *machine, const Mask *mask) {
    Active *active = &machine->active;
    if (memcmp(active->mask, mask, machine->lanes) == 0) {
        return;
    }
    memcpy(active->mask, mask, machine->lanes);
    uint32_t *lanes = active->lanes;
    uint32_t count = 0;
    for (uint32_t subgroup = 0, lane = 0; subgroup < machine->subgroups; subgroup++) {
        active->starts[subgroup] = count;
        for (uint32_t end = lane + machine->size; lane < end; lane++) {
            lanes[count] = lane;
            count += (uint32_t)(mask[lane] & 1);
        }
    }
    active->starts[machine->subgroups] = count;
    active->count = count;
    active->first = count ? lanes[0] : 0;
    active->end = count ? lanes[count - 1] + 1 : 0;
}

Rounding *roundings_of(Machine *machine, Slot slot) {
    if (!machine->roundings[slot]) {
        machine->roundings[slot] = mem_zeroed(machine->lanes, sizeof(Rounding));
    }
    return machine->roundings[slot];
}

void copy_lane(Machine *machine, Slot to, uint32_t to_lane, Slot from, uint32_t from_lane) {
    State state = states_of(machine, from)[from_lane];
    values_of(machine, to)[to_lane] = values_of(machine, from)[from_lane];
    states_of(machine, to)[to_lane] = state;
    if (state_has_rounding(state)) {
        roundings_of(machine, to)[to_lane] = roundings_of(machine, from)[from_lane];
    }
}

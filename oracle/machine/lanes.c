// The storage of a batch: a row of lanes for each slot, and which lanes are active.
#include "oracle/machine/machine.h"

enum {
    CACHE_LINE = 64
};

static size_t padded_lanes(const Machine *machine) {
    return ((size_t)machine->lanes + CHUNK_LANES - 1) / CHUNK_LANES * CHUNK_LANES;
}

void *lane_array(Machine *machine, size_t item_size) {
    uint8_t *start =
        pool_alloc(&machine->storage, padded_lanes(machine) * item_size + CACHE_LINE, 1);
    return start + (-(uintptr_t)start & (CACHE_LINE - 1));
}

static void start_row(Machine *machine, Row *row, const SlotInfo *info) {
    *row = (Row){lane_array(machine, sizeof(uint64_t)), lane_array(machine, sizeof(State)),
                 .varying = info->constant ? 0 : SIZE_MAX};
    uint32_t lanes = machine->lanes;
    for (uint32_t lane = 0; info->constant && lane < lanes; lane++) {
        row->values[lane] = info->low;
    }
    for (uint32_t lane = 0; info->undefined && lane < lanes; lane++) {
        row->values[lane] = machine->schedule ? random_next(machine->schedule) & info->high : 0;
        row->states[lane] = blame(machine, LEVEL_POISON, NOTE_UNINITIALIZED, info->position, lane);
    }
}

void lanes_start(Machine *machine) {
    const RowPlan *plan = &machine->plan;
    Pool *storage = &machine->storage;
    Row *rows = POOL_NEW(storage, Row, plan->count);
    machine->rows = POOL_NEW(storage, Row *, machine->code->slots.count);
    for (Slot slot = 0; slot < machine->code->slots.count; slot++) {
        Row *row = &rows[plan->slots[slot].row];
        machine->rows[slot] = row;
        if (!row->values) {
            start_row(machine, row, info_of(machine, slot));
            // Under a schedule, other lanes may be waiting in the middle of a block.
            row->scratch = plan->slots[slot].row >= plan->lasting && !machine->schedule;
        }
    }
    machine->present = lane_array(machine, sizeof(Mask));
    machine->populations = POOL_NEW(storage, uint32_t, machine->subgroups);
    machine->invocations = lane_array(machine, sizeof(uint32_t));
    machine->sources = lane_array(machine, sizeof(uint32_t));
    machine->active = (Active){
        .mask = lane_array(machine, sizeof(Mask)),
        .value_mask = lane_array(machine, sizeof(uint64_t)),
        .state_mask = lane_array(machine, sizeof(State)),
        .lanes = POOL_NEW(storage, uint32_t, (size_t)machine->lanes + 1),
        .starts = POOL_NEW(storage, uint32_t, (size_t)machine->subgroups + 1),
        .chunks = POOL_NEW(storage, uint32_t, machine->lanes / CHUNK_LANES + 1),
    };
}

void machine_free_lanes(Machine *machine) {
    pool_free(&machine->storage);
}

static void list_lanes(Machine *machine) {
    Active *active = &machine->active;
    const Mask *mask = active->mask;
    uint32_t *lanes = active->lanes;
    uint32_t size = machine->size;
    uint32_t subgroups = machine->subgroups;
    uint32_t count = 0;
    for (uint32_t subgroup = 0, lane = 0; subgroup < subgroups; subgroup++) {
        active->starts[subgroup] = count;
        for (uint32_t end = lane + size; lane < end; lane++) {
            lanes[count] = lane;
            count += (uint32_t)(mask[lane] & 1);
        }
    }
    active->starts[subgroups] = count;
    active->count = count;
}

VECTORIZED static void list_chunks(Active *active, uint32_t lanes) {
    const Mask *mask = active->mask;
    uint64_t *value_mask = active->value_mask;
    State *state_mask = active->state_mask;
    uint32_t count = 0;
    for (uint32_t first = 0; first < lanes; first += CHUNK_LANES) {
        Mask any = 0;
        FOR_CHUNK_LANES (i) {
            value_mask[first + i] = (uint64_t)mask[first + i];
            state_mask[first + i] = (State)mask[first + i];
            any |= mask[first + i];
        }
        active->chunks[count] = first;
        count += any != 0;
    }
    active->chunk_count = count;
}

void machine_activate(Machine *machine, const Mask *mask) {
    Active *active = &machine->active;
    if (memcmp(active->mask, mask, machine->lanes) != 0) {
        memcpy(active->mask, mask, machine->lanes);
        list_lanes(machine);
        list_chunks(active, machine->lanes);
    }
}

Rounding *roundings_of(Machine *machine, Slot slot) {
    Row *row = machine->rows[slot];
    if (!row->roundings) {
        row->roundings = lane_array(machine, sizeof(Rounding));
    }
    return row->roundings;
}

void copy_lane(Machine *machine, Slot to, uint32_t to_lane, Slot from, uint32_t from_lane) {
    State state = states_of(machine, from)[from_lane];
    values_of(machine, to)[to_lane] = values_of(machine, from)[from_lane];
    states_of(machine, to)[to_lane] = state;
    if (state_has_rounding(state)) {
        roundings_of(machine, to)[to_lane] = roundings_of(machine, from)[from_lane];
    }
}

VECTORIZED static void fill_chunks(const Active *given, Row row, uint64_t value, State state) {
    Active active = *given;
    FOR_EACH_CHUNK (first, &active) {
        uint64_t *values = row.values + first;
        State *states = row.states + first;
        FOR_CHUNK_LANES (i) {
            values[i] = BLEND(uint64_t, active.value_mask[first + i], value, values[i]);
        }
        FOR_CHUNK_LANES (i) {
            states[i] = BLEND(State, active.state_mask[first + i], state, states[i]);
        }
    }
}

void fill_active(Machine *machine, Slot slot, uint64_t value, State state) {
    fill_chunks(&machine->active, *machine->rows[slot], value, state);
}

// The least certain of the active lanes' states that are below `limit`.
VECTORIZED static State worst_below(const Machine *machine, const Row *row, State limit) {
    const State *states = row->states;
    const State *mask = machine->active.state_mask;
    State worst = 0;
    for (size_t lane = 0, end = padded_lanes(machine); lane < end; lane++) {
        State state = states[lane] & mask[lane];
        worst = state_join(worst, state & (State) - (state < limit));
    }
    return worst;
}

State worst_state(const Machine *machine, Slot slot) {
    const Row *row = machine->rows[slot];
    return row->varying ? worst_below(machine, row, UINT16_MAX) : 0;
}

bool any_rounding(const Machine *machine, Slot slot) {
    const Row *row = machine->rows[slot];
    return row->roundings && worst_below(machine, row, STATE_LOOSE) != 0;
}

// Follows each lane's path, and forgets it wherever the mode promises a rejoin.
#include "oracle/machine/tangles.h"

Tangles *tangles_new(Machine *machine) {
    const Code *code = machine->code;
    Tangles *tangles = mem_zeroed(1, sizeof *tangles);
    Pool *pool = &tangles->pool;
    size_t subgroups = machine->subgroups;
    tangles->paths = lane_array(machine, sizeof(uint64_t));
    tangles->saved_paths = POOL_NEW(pool, uint64_t *, code->block_count + code->routines.count);
    tangles->entered_whole = pool_alloc(pool, code->block_count, subgroups);
    tangles->epochs = POOL_NEW(pool, uint32_t, subgroups);
    tangles->iterations = POOL_NEW(pool, uint32_t, subgroups);
    tangles->open_counts = POOL_NEW(pool, uint32_t, subgroups);
    tangles->regions.code = code;
    tangles->visits = POOL_NEW(pool, Visit, code->site_count * subgroups);
    tangles->visitors = POOL_NEW(pool, Mask, (size_t)code->site_count * machine->lanes);
    tangles->sites = POOL_NEW(pool, SiteFacts, code->site_count);
    return tangles;
}

void tangles_free(Tangles *tangles) {
    if (tangles) {
        drop_regions(tangles);
        regions_free(&tangles->regions);
        pool_free(&tangles->pool);
        free(tangles);
    }
}

void tangles_start_batch(Machine *machine) {
    Tangles *tangles = machine->tangles;
    drop_regions(tangles);
    memset(tangles->paths, 0, machine->lanes * sizeof *tangles->paths);
    memset(tangles->visits, 0,
           (size_t)machine->code->site_count * machine->subgroups * sizeof(Visit));
    for (uint32_t subgroup = 0; subgroup < machine->subgroups; subgroup++) {
        tangles->epochs[subgroup] = 1;
        tangles->iterations[subgroup] = 0;
        tangles->open_counts[subgroup] = 0;
    }
}

// Under maximal reconvergence only a switch can make paths differ within a tangle.
static bool follows_paths(const Machine *machine) {
    return machine->mode != MODE_MAXIMAL || machine->code->has_switch;
}

static bool same_path(const Machine *machine, const uint32_t *lanes, uint32_t count) {
    const uint64_t *paths = machine->tangles->paths;
    uint64_t differences = 0;
    for (uint32_t i = 1; i < count; i++) {
        differences |= paths[lanes[i]] ^ paths[lanes[0]];
    }
    return differences == 0;
}

bool tangle_together(const Machine *machine, const Tangle *tangle) {
    return machine->tangles->open_counts[tangle->subgroup] == 0 &&
           (!follows_paths(machine) || same_path(machine, tangle->lanes, tangle->count));
}

// Some subgroups in a row: one, or those of a workgroup.
typedef struct {
    uint32_t first;
    uint32_t end;
} Unit;

static Unit unit_from(const Machine *machine, uint32_t first, bool workgroup) {
    return (Unit){first, first + (workgroup ? machine->code->geometry.subgroups : 1)};
}

static uint32_t active_count(const Machine *machine, Unit unit) {
    return machine->active.starts[unit.end] - machine->active.starts[unit.first];
}

static bool all_active(const Machine *machine, Unit unit) {
    uint32_t population = 0;
    for (uint32_t subgroup = unit.first; subgroup < unit.end; subgroup++) {
        population += machine->populations[subgroup];
    }
    return active_count(machine, unit) == population;
}

// Whether all its lanes are here, and would be in every permitted run.
static bool all_here(const Machine *machine, Unit unit) {
    for (uint32_t subgroup = unit.first; subgroup < unit.end; subgroup++) {
        if (machine->tangles->open_counts[subgroup]) {
            return false;
        }
    }
    return all_active(machine, unit);
}

static bool converged(const Machine *machine, Unit unit) {
    const uint32_t *lanes = machine->active.lanes + machine->active.starts[unit.first];
    return all_here(machine, unit) && same_path(machine, lanes, active_count(machine, unit));
}

static void rejoin(Machine *machine, Unit unit) {
    Tangles *tangles = machine->tangles;
    memset(tangles->paths + (size_t)unit.first * machine->size, 0,
           (size_t)(unit.end - unit.first) * machine->size * sizeof *tangles->paths);
    for (uint32_t subgroup = unit.first; subgroup < unit.end; subgroup++) {
        tangles->epochs[subgroup]++;
    }
}

// SPV 2.2.5, and SPV_KHR_subgroup_uniform_control_flow.
static void rejoin_whole_units(Machine *machine, const CodeBlock *header) {
    const bool *entered =
        machine->tangles->entered_whole + (size_t)header->index * machine->subgroups;
    for (uint32_t first = 0; first < machine->subgroups;) {
        Unit unit = unit_from(machine, first, machine->mode == MODE_CORE);
        if (entered[first] && all_here(machine, unit)) {
            rejoin(machine, unit);
        }
        first = unit.end;
    }
}

static void note_whole_units(Machine *machine, const CodeBlock *header) {
    bool *entered = machine->tangles->entered_whole + (size_t)header->index * machine->subgroups;
    for (uint32_t first = 0; first < machine->subgroups;) {
        Unit unit = unit_from(machine, first, machine->mode == MODE_CORE);
        entered[first] = converged(machine, unit);
        first = unit.end;
    }
}

static void save_paths(Machine *machine, size_t index) {
    Tangles *tangles = machine->tangles;
    if (!tangles->saved_paths[index]) {
        tangles->saved_paths[index] = POOL_NEW(&tangles->pool, uint64_t, machine->lanes);
    }
    memcpy(tangles->saved_paths[index], tangles->paths, machine->lanes * sizeof(uint64_t));
}

static void restore_paths(Machine *machine, size_t index) {
    const uint64_t *saved = machine->tangles->saved_paths[index];
    uint64_t *paths = machine->tangles->paths;
    if (saved) {
        FOR_EACH_LANE (lane, &machine->active) {
            paths[lane] = saved[lane];
        }
    }
}

// The active lanes execute a header's merge instruction.
static void open_construct(Machine *machine, const CodeBlock *header) {
    if (machine->mode != MODE_MAXIMAL) {
        note_whole_units(machine, header);
    } else if (follows_paths(machine)) {
        save_paths(machine, header->index);
    }
}

void count_iterations(Machine *machine, const Inst *inst, uint32_t subgroup, uint64_t more) {
    uint32_t *count = &machine->tangles->iterations[subgroup];
    *count = (uint32_t)MIN(*count + more, SIM_PROVED_ITERATIONS);
    if (*count == SIM_PROVED_ITERATIONS) {
        doubt(machine, NOTE_LONG_LOOP, inst, active_in(machine, subgroup).lanes[0], 0);
    }
}

void tangles_enter(Machine *machine, const CodeBlock *block, bool went_back) {
    if (!went_back) {
        close_regions(machine, block->routine, block);
    }
    if (!went_back && block->merge_of && machine->mode != MODE_MAXIMAL) {
        rejoin_whole_units(machine, block->merge_of);
    } else if (!went_back && block->merge_of) {
        restore_paths(machine, block->merge_of->index);
    }
    // A loop's header may be its own continue target.
    if (block->continue_of && (went_back || block->continue_of != block)) {
        restore_paths(machine, block->continue_of->index);
    }
    if (!block->node->continue_target) {
        return;
    }
    if (!went_back) {
        open_construct(machine, block);
    }
    for (uint32_t subgroup = 0; subgroup < machine->subgroups && !machine->unproved; subgroup++) {
        if (active_in(machine, subgroup).count > 0) {
            count_iterations(machine, block->terminator, subgroup, 1);
        }
    }
}

// A step that can be undone for any one choice, so that paths which differ stay different unless
// 64 bits collide.
VECTORIZED static void extend_paths(const Active *active, const uint64_t *choices,
                                    uint64_t *restrict paths) {
    const uint64_t *mask = active->value_mask;
    FOR_EACH_CHUNK (first, active) {
        FOR_CHUNK_LANES (i) {
            size_t lane = first + i;
            uint64_t path = (paths[lane] + choices[lane] + 1) * GOLDEN_RATIO;
            paths[lane] = BLEND(uint64_t, mask[lane], path ^ path >> 29, paths[lane]);
        }
    }
}

void tangles_branch(Machine *machine, const CodeBlock *block, bool open) {
    if (block->node->merge && !block->node->continue_target) {
        open_construct(machine, block);
    }
    if (block->case_values || (block->selector && machine->mode != MODE_MAXIMAL)) {
        extend_paths(&machine->active, values_of(machine, block->selector),
                     machine->tangles->paths);
    }
    if (open && block->node->successor_count > 0) {
        open_region(machine, block);
    }
}

void tangles_call(Machine *machine, const Routine *routine) {
    if (machine->mode == MODE_MAXIMAL && follows_paths(machine)) {
        save_paths(machine, machine->code->block_count + routine->index);
    }
}

void tangles_return(Machine *machine, const Routine *routine) {
    close_regions(machine, routine, NULL);
    restore_paths(machine, machine->code->block_count + routine->index);
}

// A barrier is defined only where the workgroup is converged, so it is converged afterwards.
void tangles_barrier(Machine *machine, const Op *op) {
    for (uint32_t first = 0; first < machine->subgroups;) {
        Unit unit = unit_from(machine, first, true);
        first = unit.end;
        if (active_count(machine, unit) == 0) {
            continue;
        }
        uint32_t lane = machine->active.lanes[machine->active.starts[unit.first]];
        if (!all_active(machine, unit)) {
            undefined(machine, NOTE_DIVERGENT_BARRIER, op->inst, lane, 0);
        } else if (!converged(machine, unit)) {
            doubt(machine, NOTE_DIVERGENT_BARRIER, op->inst, lane, 0);
        }
        if (machine->mode != MODE_MAXIMAL && all_here(machine, unit)) {
            rejoin(machine, unit);
        }
    }
}

// Happens-before between accesses, by barriers, and the races that are left.
#include "oracle/machine/memory.h"

static uint32_t batch_base(const Machine *machine) {
    return machine->first_workgroup * machine->workgroup_lanes + 1;
}

static Spread spread_between(const Machine *machine, const Access *access, uint32_t lane) {
    const uint32_t *workgroup_of = machine->memories->workgroup_of;
    uint32_t other = access->who - batch_base(machine); // wraps for an earlier batch
    Spread spread = SPREAD_DISPATCH;
    if (other == lane) {
        spread = SPREAD_INVOCATION;
    } else if ((other ^ lane) < machine->size) {
        spread = SPREAD_SUBGROUP;
    } else if (other < machine->lanes && workgroup_of[other] == workgroup_of[lane]) {
        spread = SPREAD_WORKGROUP;
    }
    return MAX(spread, (Spread)access->spread);
}

bool access_ordered(const Machine *machine, const Memory *memory, const Access *access,
                    uint32_t lane) {
    Spread spread = access->who ? spread_between(machine, access, lane) : SPREAD_INVOCATION;
    if (spread == SPREAD_INVOCATION || spread == SPREAD_DISPATCH) {
        return spread == SPREAD_INVOCATION;
    }
    const Memories *memories = machine->memories;
    size_t kind = !memory->shared;
    const Fence *own = &memories->subgroup_fences[lane];
    const Fence *other = &memories->subgroup_fences[access->who - batch_base(machine)];
    return memories->workgroup_fences[memories->workgroup_of[lane]].at[kind] > access->clock ||
           (spread == SPREAD_SUBGROUP && MIN(own->at[kind], other->at[kind]) > access->clock);
}

Access access_by(const Machine *machine, const Op *op, uint32_t lane) {
    return (Access){.who = batch_base(machine) + lane,
                    .clock = machine->memories->clock,
                    .position = op->inst->position & 0xfffffff,
                    .atomic = op->kind == OP_ATOMIC};
}

static bool fenced_since(const Machine *machine, const Memory *memory, const Access *access,
                         uint32_t lane) {
    const Memories *memories = machine->memories;
    size_t kind = !memory->shared;
    return MAX(memories->workgroup_fences[memories->workgroup_of[lane]].at[kind],
               memories->subgroup_fences[lane].at[kind]) > access->clock;
}

void access_add(const Machine *machine, const Memory *memory, Access *access, const Op *op,
                uint32_t lane) {
    Access now = access_by(machine, op, lane);
    if (access_ordered(machine, memory, access, lane)) {
        // A lane's own earlier access may still be unordered for the others, and race with their
        // atomics.
        bool own = access->who == now.who;
        now.changed = own && access->changed;
        if (now.atomic && own && !access->atomic && !fenced_since(machine, memory, access, lane)) {
            now.atomic = false;
            now.position = access->position;
        }
        *access = now;
        return;
    }
    access->spread = spread_between(machine, access, lane) & 3;
    access->atomic = access->atomic && now.atomic;
    access->also = access->who == now.who ? access->also : now.who;
    access->clock = now.clock;
}

Hindsight *hindsight_at(Memory *memory, size_t offset) {
    if (!memory->hindsight) {
        memory->hindsight = mem_zeroed(memory_cells(memory), sizeof(Hindsight));
    }
    return &memory->hindsight[offset % memory->size >> memory->shift];
}

void report_race(Machine *machine, Memory *memory, size_t offset, const Access *other, const Op *op,
                 uint32_t lane) {
    if (machine->schedule || hindsight_at(memory, offset)->race) {
        return;
    }
    State race = blame(machine, LEVEL_RISKY, NOTE_RACE, op->inst->position, lane);
    Note *note = machine->notes.causes.items[race & MAX_CAUSE];
    if (note && !note->cause) {
        Note *partner = POOL_NEW(&machine->notes.pool, Note, 1);
        uint32_t who = other->who == batch_base(machine) + lane ? other->also : other->who;
        *partner = note_place(machine, other->position, who - 1);
        partner->kind = NOTE_RACE;
        note->cause = partner;
    }
    machine->unproved = note && wants_doubt(machine, NOTE_RACE) ? note : machine->unproved;
    hindsight_at(memory, offset)->race = race;
    machine->run_again |= memory->was_read;
}

// The memory model makes no exception for a race on equal values, though no device can show one.
static void check_order(Machine *machine, Memory *memory, size_t offset, const Access *other,
                        const Op *op, uint32_t lane, bool matters) {
    if (!other->who || access_ordered(machine, memory, other, lane)) {
        return;
    }
    if (matters) {
        report_race(machine, memory, offset, other, op, lane);
    } else {
        doubt(machine, NOTE_IDLE_RACE, op->inst, lane, 0);
    }
}

void track_read(Machine *machine, Memory *memory, size_t offset, const Op *op, uint32_t lane) {
    Cell *cell = &memory->cells[offset >> memory->shift];
    check_order(machine, memory, offset, &cell->write, op, lane, cell->write.changed);
    access_add(machine, memory, &cell->read, op, lane);
}

void track_write(Machine *machine, Memory *memory, size_t offset, const Op *op, uint32_t lane,
                 bool changes) {
    Cell *cell = &memory->cells[offset >> memory->shift];
    // Storing the value that is there changes nothing, unless atomics could have left another.
    check_order(machine, memory, offset, &cell->write, op, lane, changes || cell->write.atomic);
    check_order(machine, memory, offset, &cell->read, op, lane, changes);
    access_add(machine, memory, &cell->write, op, lane);
    cell->write.changed = cell->write.changed || changes;
}

// A barrier that waits orders memory up to the last barrier of any kind that covered it, as in
// `memoryBarrierBuffer(); barrier();`.
static Fence fence_now(Memories *memories, const Op *op, uint32_t workgroup) {
    Fence *released = &memories->released[workgroup];
    released->at[0] = op->orders_shared ? memories->clock : released->at[0];
    released->at[1] = op->orders_buffers ? memories->clock : released->at[1];
    return *released;
}

void fence_workgroups(Machine *machine, const Op *op) {
    Memories *memories = machine->memories;
    memories->clock++;
    FOR_EACH_LANE (lane, &machine->active) {
        uint32_t workgroup = memories->workgroup_of[lane];
        Fence fence = fence_now(memories, op, workgroup);
        if (op->code == BARRIER_WORKGROUP) {
            memories->workgroup_fences[workgroup] = fence;
        }
    }
}

void fence_tangle(Machine *machine, const Op *op, const Tangle *tangle) {
    Memories *memories = machine->memories;
    memories->clock++;
    FOR_EACH_LANE (lane, tangle) {
        memories->subgroup_fences[lane] = fence_now(memories, op, memories->workgroup_of[lane]);
    }
}

#include "oracle/machine/turns.h"

#include "oracle/machine/memory.h"

enum {
    // Each contender has then very likely gone once round its loop.
    POLLS_FOR_CONTENDER = 4,
    LEAST_POLLS = 32,
};

// Drawing each turn anew keeps all subgroups nearly in step. Priorities let some run far ahead.
static uint32_t *draw_priorities(Machine *machine) {
    InterleavingKind kind = machine->interleaving.kind;
    if (kind == INTERLEAVING_RANDOM &&
        (!machine->code->model.has_atomics || random_below(machine->schedule, 2))) {
        return NULL;
    }
    uint32_t *priorities = mem_zeroed(machine->subgroups, sizeof *priorities);
    for (uint32_t subgroup = 0; subgroup < machine->subgroups; subgroup++) {
        priorities[subgroup] = kind == INTERLEAVING_RANDOM
                                   ? random_below(machine->schedule, UINT32_MAX)
                               : kind == INTERLEAVING_REVERSED ? subgroup
                                                               : UINT32_MAX - subgroup;
    }
    return priorities;
}

Turns turns_start(Machine *machine) {
    uint64_t left = case_workgroups(machine->test) - machine->first_workgroup;
    uint32_t count = (uint32_t)MIN(left, machine->workgroups);
    InterleavingKind kind = machine->interleaving.kind;
    Turns turns = {machine, .unfinished = mem_zeroed(count, sizeof(uint32_t)),
                   .most_running = kind == INTERLEAVING_STALLED ? count : 1,
                   .priorities = draw_priorities(machine)};
    for (uint32_t i = 0; i < count; i++) {
        VEC_PUSH(&turns.unstarted, kind == INTERLEAVING_SERIAL ? count - 1 - i : i);
    }
    if (kind != INTERLEAVING_RANDOM) {
        return turns;
    }
    for (uint32_t i = 1; i < count; i++) {
        uint32_t other = random_below(machine->schedule, i + 1);
        turns.unstarted.items[i] = turns.unstarted.items[other];
        turns.unstarted.items[other] = i;
    }
    bool is_crowded = random_below(machine->schedule, 4) == 0;
    turns.most_running = is_crowded ? 1 + random_below(machine->schedule, count) : count;
    return turns;
}

void turns_free(Turns *turns) {
    VEC_FREE(&turns->unstarted);
    free(turns->unfinished);
    free(turns->priorities);
}

bool turns_admit(Turns *turns, bool forced, uint32_t *workgroup) {
    if (turns->unstarted.count == 0 || (!forced && turns->running >= turns->most_running)) {
        return false;
    }
    *workgroup = turns->unstarted.items[--turns->unstarted.count];
    turns->unfinished[*workgroup] = batch_population(turns->machine, *workgroup);
    turns->running++;
    turns->machine->memories->polls.fruitless = 0;
    return true;
}

void turns_finish(Turns *turns, uint32_t lane, uint32_t count) {
    uint32_t *unfinished = &turns->unfinished[lane / turns->machine->workgroup_lanes];
    *unfinished -= count;
    turns->running -= *unfinished == 0;
}

// A loop that is being starved runs first, and then the rest of its workgroup. Otherwise lanes that
// poll without progress go last.
uint64_t turns_rank(const Turns *turns, uint32_t lane, bool defers) {
    const Machine *machine = turns->machine;
    const Memories *memories = machine->memories;
    uint32_t starved = memories->polls.starved - 1;
    uint64_t nearness = 0;
    if (memories->polls.starved) {
        nearness += memories->workgroup_of[starved] == memories->workgroup_of[lane];
        nearness += (starved ^ lane) < machine->size;
    }
    bool in_vain = polls_in_vain(machine, lane);
    uint64_t rank = turns->priorities && !in_vain ? turns->priorities[lane / machine->size]
                                                  : random_below(machine->schedule, UINT32_MAX);
    return (nearness << 2 | (uint64_t)!in_vain << 1 | !defers) << 48 | rank << 16 |
           (1 + random_below(machine->schedule, UINT16_MAX));
}

void turns_shuffle(Turns *turns, uint32_t lane) {
    Machine *machine = turns->machine;
    InterleavingKind kind = machine->interleaving.kind;
    uint32_t subgroup = lane / machine->size;
    if (kind == INTERLEAVING_STALLED && !turns->stalled) {
        turns->stalled = subgroup + 1;
    } else if (kind == INTERLEAVING_STALLED && turns->stalled == subgroup + 1) {
        turns->priorities[subgroup] = 0;
    } else if (kind == INTERLEAVING_RANDOM && turns->priorities &&
               random_below(machine->schedule, 2)) {
        turns->priorities[subgroup] = random_below(machine->schedule, UINT32_MAX);
    }
}

bool turns_are_stuck(const Turns *turns, uint32_t lane, size_t contenders) {
    const Polls *polls = &turns->machine->memories->polls;
    return !polls->starved && polls_in_vain(turns->machine, lane) &&
           polls->fruitless > LEAST_POLLS + POLLS_FOR_CONTENDER * contenders;
}

#include "oracle/machine/memory.h"

enum {
    POLLS_REMEMBERED = 16,
    // A loop that polls in vain this often is taken never to give up.
    ENDLESS_POLLS = 4096,
    KNOWN_WAIT_POLLS = 2, // where the same instruction has shown that before
    // Without a schedule, no lane outside the loop gets a turn. A run with one may yet go further.
    UNSCHEDULED_POLLS = 256,
};

struct Poller {
    uint64_t recent[POLLS_REMEMBERED]; // hashes of what it found
    uint32_t fresh;                    // polls that were not idle
    uint32_t idle;                     // in a row
    uint32_t changes;                  // Polls.changes at the last
    bool waits;                        // it has shown that it does not give up
};

void polls_start_batch(Machine *machine) {
    Polls *polls = &machine->memories->polls;
    for (uint32_t lane = 0; polls->pollers && lane < machine->lanes; lane++) {
        if (polls->pollers[lane]) {
            *polls->pollers[lane] = (Poller){0};
        }
    }
    *polls = (Polls){polls->pollers, .starving = polls->starving};
}

static const Poller *poller_at(const Machine *machine, uint32_t lane) {
    Poller **pollers = machine->memories->polls.pollers;
    return pollers ? pollers[lane] : NULL;
}

bool is_polling(const Machine *machine, uint32_t lane) {
    const Poller *poller = poller_at(machine, lane);
    return poller && poller->idle > 0;
}

bool polls_in_vain(const Machine *machine, uint32_t lane) {
    return is_polling(machine, lane) &&
           poller_at(machine, lane)->changes == machine->memories->polls.changes;
}

static Poller *active_poller(Machine *machine) {
    Polls *polls = &machine->memories->polls;
    if (!polls->pollers) {
        polls->pollers = POOL_NEW(&machine->storage, Poller *, machine->lanes);
    }
    Poller **poller = &polls->pollers[machine->active.lanes[0]];
    *poller = *poller ? *poller : POOL_NEW(&machine->storage, Poller, 1);
    return *poller;
}

// Says whether the poller has not found this lately.
static bool remember(const Machine *machine, const Op *op, Poller *poller) {
    const uint64_t *pointers = values_of(machine, op->a);
    const uint64_t *found = values_of(machine, op->result);
    uint64_t hash = op->index + 1;
    FOR_EACH_LANE (lane, &machine->active) {
        hash = ((hash ^ hash >> 32) + pointers[lane] + found[lane] * GOLDEN_RATIO) * GOLDEN_RATIO;
    }
    for (size_t i = 0; i < POLLS_REMEMBERED; i++) {
        if (poller->recent[i] == hash) {
            return false;
        }
    }
    poller->recent[poller->fresh++ % POLLS_REMEMBERED] = hash;
    return true;
}

// Keeps the worst kind of wait: the later a NoteKind, the less likely that the wait ends on a
// device.
static void note_wait(Machine *machine, NoteKind kind, const Op *op, uint32_t lane) {
    if (!machine->facts.waits || machine->facts.waits->kind < kind) {
        machine->facts.waits =
            cause_of(machine, blame(machine, LEVEL_OPEN, kind, op->inst->position, lane));
    }
}

static void stop_waiting(Machine *machine, const Op *op, uint32_t lane) {
    if (machine->interleaving.ends_waits && machine_running(machine)) {
        undefined(machine, NOTE_ENDLESS, op->inst, lane, 0);
        machine->outcome = SIM_STEP_LIMIT;
        machine->facts.stuck = true;
    }
}

void note_stuck_waits(Machine *machine, bool has_started_another) {
    const Polls *polls = &machine->memories->polls;
    if (!polls->wait) {
        return;
    }
    if (has_started_another || machine->workgroups < case_workgroups(machine->test)) {
        note_wait(machine, NOTE_WAITS_FOR_START, polls->wait, polls->waiter);
    }
    if (!has_started_another) {
        stop_waiting(machine, polls->wait, polls->waiter);
    }
}

// The poll has found a new value, so it was waiting for the invocation that wrote it.
static void note_served_wait(Machine *machine, const Op *op) {
    FOR_EACH_LANE (lane, &machine->active) {
        Location location;
        const Access *write =
            locate(machine, op, lane, &location) && location.memory
                ? memory_writer(machine->memories, location.memory, location.offset)
                : NULL;
        if (write && write->who != dispatch_lane(machine, lane) + 1) {
            LaneSpan workgroup =
                scope_instance(machine, dispatch_lane(machine, lane), SPREAD_WORKGROUP);
            bool near = span_holds(workgroup, access_span(write));
            note_wait(machine, near ? NOTE_WAITS_IN_WORKGROUP : NOTE_WAITS_FOR_WORKGROUP, op, lane);
        }
    }
}

static void note_idle_poll(Machine *machine, const Op *op, Poller *poller) {
    Polls *polls = &machine->memories->polls;
    uint32_t lane = machine->active.lanes[0];
    bool is_known = op->inst->position == machine->interleaving.known_wait;
    polls->fruitless = polls->counted == polls->changes ? polls->fruitless + 1 : 1;
    polls->counted = polls->changes;
    if (++poller->idle >= (is_known ? KNOWN_WAIT_POLLS : ENDLESS_POLLS)) {
        poller->waits = true;
        polls->wait = op;
        polls->waiter = lane;
        machine->interleaving.known_wait = op->inst->position;
    }
    bool starves = machine->interleaving.proves_waits && !machine->interleaving.known_wait &&
                   polls->starving++ < 2 * ENDLESS_POLLS;
    polls->starved = starves ? lane + 1 : 0;
    machine->facts.has_starved |= starves;
    if (polls->fruitless > (machine->schedule ? 2 * ENDLESS_POLLS : UNSCHEDULED_POLLS)) {
        stop_waiting(machine, op, lane);
    }
}

void note_poll(Machine *machine, const Op *op) {
    Polls *polls = &machine->memories->polls;
    Poller *poller = active_poller(machine);
    poller->changes = polls->changes;
    if (!remember(machine, op, poller)) {
        note_idle_poll(machine, op, poller);
        return;
    }
    if (poller->waits && machine->schedule) {
        note_served_wait(machine, op);
    }
    poller->idle = 0;
    poller->waits = false;
    polls->fruitless = 0;
    polls->starved = 0;
    polls->wait = polls->waiter == machine->active.lanes[0] ? NULL : polls->wait;
}

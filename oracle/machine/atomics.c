// Atomics. Without a schedule they run in lane order, and on a device in any order.
#include "oracle/machine/races.h"
#include "oracle/machine/real.h"

// What an atomic leaves in memory, before the uncertainty of the atomics' order is added.
typedef struct {
    uint64_t value;
    State state;
} Update;

// One lane's atomic.
typedef struct {
    Meeting meeting;
    AtomicOrder order;
    bool reads;
    bool writes;
    bool changes;
    bool follows_updates; // all the cell's earlier ones are ordered before it
} Atomic;

static Update update_float(Machine *machine, const Op *op, const Location *location,
                           uint32_t lane) {
    FloatUse use = float_use(machine, op, lane, op->leaves[0].bits);
    Real real = op->code == ATOMIC_FLOAT_ADD
                    ? real_add(&use, real_read(&use, op->result), real_read(&use, op->b))
                    : real_as_stored(&use, op->code == ATOMIC_LOAD ? op->result : op->b);
    memory_keep_float(location->memory, (StoredFloat){real.rounding, location->offset, use.bits});
    return (Update){float_to_bits(real.value, use.bits),
                    state_join(real.state, real.value == 0 ? STATE_BOUNDED : 0)};
}

static Update update_integer(const Machine *machine, const Op *op, uint32_t lane) {
    uint32_t bits = op->leaves[0].bits;
    Update old = {values_of(machine, op->result)[lane], states_of(machine, op->result)[lane]};
    Update given = {values_of(machine, op->b)[lane], states_of(machine, op->b)[lane]};
    State both = state_join(old.state, given.state);
    switch ((AtomicOp)op->code) {
    case ATOMIC_COMBINE:
        return (Update){
            integer_evaluate(op->detail, old.value, given.value, bits) & bits_mask(bits), both};
    case ATOMIC_EXCHANGE:
        return given;
    case ATOMIC_COMPARE_EXCHANGE:
        return (Update){old.value == values_of(machine, op->c)[lane] ? given.value : old.value,
                        state_join(both, states_of(machine, op->c)[lane])};
    default:
        return old;
    }
}

// Remembers that results of atomics depend on their order, for those that have run already too.
static void learn(const Meeting *meeting, const AtomicCell *cell, State *known, State order) {
    const Memory *memory = meeting->memory;
    // All workgroups share one Hindsight.
    bool matters = memory->shared ? memory->was_read : cell->fetched;
    meeting->machine->run_again |= !*known && matters;
    *known = *known ? *known : order;
}

static uint8_t kind_of(const Op *op) {
    return (uint8_t)(op->detail << 3 | op->code);
}

// Finds out which of the cell's atomics could come in another order. Gives what that adds to the
// state of the new value.
static State weigh_order(const Atomic *atomic, AtomicCell *cell) {
    const Meeting *meeting = &atomic->meeting;
    const Op *op = meeting->op;
    bool follows_loads = meeting->only_reads || follows_all(meeting, &cell->loads, EARLIER_READS);
    if (atomic->follows_updates && follows_loads) {
        return 0;
    }
    State order =
        blame(meeting->machine, LEVEL_OPEN, NOTE_ATOMIC_ORDER, op->inst->position, meeting->lane);
    Hindsight *known = hindsight_at(meeting->memory, meeting->offset);
    if (meeting->only_reads || !follows_loads) {
        learn(meeting, cell, &known->loads, order);
    }
    if (meeting->only_reads || atomic->follows_updates) {
        return 0;
    }
    learn(meeting, cell, &known->updates, order);
    // Sums of floats commute within their bound, and so do stores of the value that is there.
    bool commutes = kind_of(op) == cell->kind && op->code != ATOMIC_COMPARE_EXCHANGE &&
                    (op->code != ATOMIC_EXCHANGE || !atomic->changes) &&
                    follows_all(meeting, &cell->other_updates, EARLIER_WRITES);
    cell->has_unsure_offers |= !commutes || !atomic->reads;
    State old = cell_met(meeting)->state;
    return state_join(commutes ? 0 : order, old >= STATE_OPEN ? old : 0);
}

// What the order of atomics adds to the state of the value that the op finds.
static State found_state(const Op *op, Memory *memory, size_t offset) {
    const Hindsight *known = memory->hindsight ? hindsight_at(memory, offset) : &(Hindsight){0};
    return op->code == ATOMIC_LOAD ? known->loads : known->updates;
}

// Whether the atomic synchronizes with these offers' releases in every run that this simulation
// covers.
static bool takes_offers(const Atomic *atomic, AtomicCell *cell, const Offers *offers) {
    const Meeting *meeting = &atomic->meeting;
    Machine *machine = meeting->machine;
    State found = state_join(states_of(machine, meeting->op->result)[meeting->lane],
                             found_state(meeting->op, meeting->memory, meeting->offset));
    if (follows_one_order(machine) || (found < STATE_OPEN && !cell->has_unsure_offers)) {
        cell->fetched |= offers->count > 0;
        meeting->memory->was_read |= offers->count > 0;
        return true;
    }
    Spread news = offers_news(machine, offers, meeting->lane);
    if (news > machine->facts.left_out) {
        machine->facts.left_out = news;
        machine->facts.acquirer =
            cause_of(machine, blame(machine, LEVEL_OPEN, NOTE_ATOMIC_ORDER,
                                    meeting->op->inst->position, meeting->lane));
    }
    return false;
}

static void check_races(const Atomic *atomic, const AtomicCell *atomics) {
    const Meeting *meeting = &atomic->meeting;
    const Cell *cell = cell_met(meeting);
    Spread widest = meeting->memory->shared ? SPREAD_WORKGROUP : SPREAD_DISPATCH;
    bool may_miss_others = MIN(atomics->narrowest, (Spread)meeting->now.scope) < widest;
    check_order(meeting, &cell->write, EARLIER_WRITES, atomic->changes || cell->write.changed);
    if (may_miss_others) {
        check_order(meeting, &atomics->updates, EARLIER_WRITES | BOTH_ATOMIC,
                    atomic->changes || atomics->updates.changed);
    }
    if (!meeting->only_reads) {
        check_order(meeting, &cell->read, EARLIER_READS, atomic->changes);
    }
    if (!meeting->only_reads && may_miss_others) {
        check_order(meeting, &atomics->loads, EARLIER_READS | BOTH_ATOMIC, atomic->changes);
    }
}

// An update replaces the record of those that it follows, if its scope is no wider.
static void record(const Atomic *atomic, AtomicCell *cell) {
    const Meeting *meeting = &atomic->meeting;
    Crowds *crowds = &meeting->machine->memories->crowds;
    Access now = meeting->now;
    cell->narrowest = MIN(cell->narrowest, (Spread)now.scope);
    if (meeting->only_reads) {
        accesses_add(crowds, &cell->loads, now);
        return;
    }
    now.changed = atomic->changes || (cell->updates.who == now.who && cell->updates.changed);
    if (atomic->follows_updates && cell->narrowest == now.scope) {
        if (kind_of(meeting->op) != cell->kind) {
            Access superseded = cell->other_updates;
            cell->other_updates = cell->updates;
            cell->updates = superseded;
        }
        accesses_clear(crowds, &cell->updates);
    }
    cell->kind = kind_of(meeting->op);
    accesses_add(crowds, &cell->updates, now);
}

// Only a read-modify-write goes on with the release sequences that reached the word.
static void offer(const Atomic *atomic, AtomicCell *cell) {
    if (!atomic->reads) {
        offers_free(&cell->offers);
        cell->has_unsure_offers &= !atomic->follows_updates;
    }
    offers_release(atomic->meeting.machine, &cell->offers, &atomic->order);
}

// Does all but the arithmetic, at one cell of the word; the first keeps the offers. Gives what the
// order of atomics adds to the state of the new value.
static State track(Atomic *atomic, bool is_first, const Version *version) {
    Machine *machine = atomic->meeting.machine;
    AtomicCell *cell = atomic_cell(&atomic->meeting);
    const Offers *offers = version ? &version->offers : &cell->offers;
    atomic->follows_updates = follows_all(&atomic->meeting, &cell->updates, EARLIER_WRITES);
    State order = follows_one_order(machine) ? 0 : weigh_order(atomic, cell);
    bool synchronizes = is_first && machine->memories->orderings.classes;
    bool takes = synchronizes && atomic->reads && takes_offers(atomic, cell, offers);
    if (takes) {
        offers_acquire(machine, offers, &atomic->order);
    }
    check_races(atomic, cell);
    record(atomic, cell);
    if (takes) {
        offers_receive(machine, offers, &atomic->order);
    }
    if (synchronizes && atomic->writes) {
        offer(atomic, cell);
    }
    return order;
}

static void atomic_start(Atomic *atomic, Machine *machine, const Op *op, const Location *location,
                         uint32_t lane) {
    meeting_start(&atomic->meeting, machine, op, location->memory, location->offset, lane);
    bool is_unequal = op->code == ATOMIC_COMPARE_EXCHANGE &&
                      values_of(machine, op->result)[lane] != values_of(machine, op->c)[lane];
    atomic->order = (AtomicOrder){location->memory->class, op->order.scope,
                                  is_unequal ? op->order.unequal : op->order.semantics, lane};
    atomic->reads = op->inst->op != SpvOpAtomicStore;
    atomic->writes = op->code != ATOMIC_LOAD && !is_unequal;
}

static void run_lane(Machine *machine, const Op *op, const Location *location, uint32_t lane) {
    Memory *memory = location->memory;
    size_t size = op->leaves[0].bits / 8U;
    uint64_t old = 0;
    memcpy(&old, memory->bytes + location->offset, size);
    memory->was_read |= op->result_used;
    State *result = &states_of(machine, op->result)[lane];
    values_of(machine, op->result)[lane] = old;
    *result = leaf_state(machine, op, memory, location->offset, op->leaves, op->result, lane);
    Update update = op->leaves[0].is_float ? update_float(machine, op, location, lane)
                                           : update_integer(machine, op, lane);
    memcpy(memory->bytes + location->offset, &update.value, size);
    Atomic atomic;
    atomic_start(&atomic, machine, op, location, lane);
    atomic.changes = update.value != old;
    machine->memories->polls.changes += atomic.changes;

    const Version *version = NULL;
    if (machine->schedule && atomic.meeting.only_reads) {
        version = read_version(&atomic.meeting, atomic_cell(&atomic.meeting));
    } else if (machine->schedule) {
        keep_version(&atomic.meeting, atomic_cell(&atomic.meeting), old, *result);
    }
    if (version) {
        values_of(machine, op->result)[lane] = version->value;
        *result = version->state;
    }
    *result = state_join(*result, location->state);
    for (size_t byte = 0; byte < size; byte += (size_t)1 << memory->shift) {
        atomic.meeting.offset = location->offset + byte;
        State state = state_join(update.state, track(&atomic, byte == 0, version));
        cell_met(&atomic.meeting)->state = state;
        memory->worst = state_join(memory->worst, state);
    }
}

// This waits for all of the op's lanes, since a later one may show that an earlier one had no
// fixed place in the order.
static void finish_result(Machine *machine, const Op *op, const Location *location, uint32_t lane) {
    Memory *memory = location->memory;
    State *result = &states_of(machine, op->result)[lane];
    for (size_t byte = 0; byte < op->leaves[0].bits / 8U; byte += (size_t)1 << memory->shift) {
        size_t offset = location->offset + byte;
        atomics_of(machine->memories, &memory->cells[offset >> memory->shift])->fetched = true;
        *result = state_join(*result, found_state(op, memory, offset));
    }
}

// The active lanes in the order that they take their turns in. The caller frees them.
static uint32_t *take_turns(Machine *machine) {
    uint32_t count = machine->active.count;
    uint32_t *lanes = mem_copy(machine->active.lanes, count * sizeof *lanes);
    InterleavingKind kind = machine->interleaving.kind;
    for (uint32_t i = 0; kind == INTERLEAVING_REVERSED && i < count; i++) {
        lanes[i] = machine->active.lanes[count - 1 - i];
    }
    for (uint32_t i = 1; kind == INTERLEAVING_RANDOM && i < count; i++) {
        uint32_t other = random_below(machine->schedule, i + 1);
        lanes[i] = lanes[other];
        lanes[other] = machine->active.lanes[i];
    }
    return lanes;
}

static void run_lanes(Machine *machine, const Op *op, const Tangle *lanes) {
    FOR_EACH_LANE (lane, lanes) {
        Location location;
        if (!locate(machine, op, lane, &location)) {
            return;
        }
        if (!location.memory) { // Vulkan has no atomics on an invocation's own variables
            undefined(machine, NOTE_OUT_OF_BOUNDS, op->inst, lane, 0);
            return;
        }
        run_lane(machine, op, &location, lane);
        if (location.state >= STATE_OPEN && !machine->schedule) {
            open_memory(machine, op->root, lane, state_at(location.state, LEVEL_RISKY));
        }
    }
}

void run_atomic(Machine *machine, const Op *op) {
    uint32_t *turns = take_turns(machine);
    run_lanes(machine, op, &(Tangle){turns, .count = machine->active.count});
    free(turns);
    machine->memories->orderings.clock += op->order.semantics.classes != 0;
    if (!machine_running(machine) || (!op->result_used && !machine->trace)) {
        return;
    }
    FOR_EACH_LANE (lane, &machine->active) {
        Location location;
        if (locate(machine, op, lane, &location)) {
            finish_result(machine, op, &location, lane);
        }
    }
    if (op->result_used) {
        note_poll(machine, op);
    }
}

// Atomics run here in lane order, and on a device in any order.
#include "oracle/machine/memory.h"
#include "oracle/machine/real.h"

// What an atomic leaves in memory, but for the order of atomics.
typedef struct {
    uint64_t value;
    State state;
} Update;

static Update update_float(Machine *machine, const Op *op, const Location *location,
                           uint32_t lane) {
    FloatUse use = float_use(machine, op, lane, op->leaves[0].bits, false);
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
static void learn(Machine *machine, State *known, State order, bool matters) {
    machine->run_again |= !*known && matters;
    *known = *known ? *known : order;
}

// Checks the atomic against the cell's earlier accesses. Gives what the order of atomics adds to
// the state of the new value.
static State track(Machine *machine, const Op *op, Memory *memory, size_t offset, uint32_t lane,
                   bool changes) {
    Cell *cell = &memory->cells[offset >> memory->shift];
    bool loads = op->code == ATOMIC_LOAD;
    bool after_write = !access_ordered(machine, memory, &cell->write, lane);
    bool after_read = !loads && !access_ordered(machine, memory, &cell->read, lane);
    if (after_write && !cell->write.atomic && (changes || cell->write.changed)) {
        report_race(machine, memory, offset, &cell->write, op, lane);
    } else if (after_read && !cell->read.atomic && changes) {
        report_race(machine, memory, offset, &cell->read, op, lane);
    } else if ((after_write && !cell->write.atomic) || (after_read && !cell->read.atomic)) {
        doubt(machine, NOTE_IDLE_RACE, op->inst, lane, 0);
    }
    State order = 0;
    if (after_write || after_read) {
        order = blame(machine, LEVEL_OPEN, NOTE_ATOMIC_ORDER, op->inst->position, lane);
        Hindsight *known = hindsight_at(memory, offset);
        learn(machine, loads || !after_write ? &known->loads : &known->updates, order,
              memory->shared ? memory->was_read : cell->fetched); // instances share their hindsight
    }
    access_add(machine, memory, loads ? &cell->read : &cell->write, op, lane);
    if (loads) {
        return 0;
    }
    // Sums of floats commute within their bound, and so do stores of the value that is there.
    uint8_t update = (uint8_t)(op->detail << 3 | op->code);
    bool commutes = update == cell->update && op->code != ATOMIC_COMPARE_EXCHANGE &&
                    (op->code != ATOMIC_EXCHANGE || !changes);
    cell->write.changed = cell->write.changed || changes;
    cell->update = update;
    return !after_write
               ? 0
               : state_join(commutes ? 0 : order, cell->state >= STATE_OPEN ? cell->state : 0);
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
    *result = state_join(*result, location->state);
    for (size_t byte = 0; byte < size; byte += (size_t)1 << memory->shift) {
        size_t offset = location->offset + byte;
        State state = update.state;
        if (!machine->schedule) {
            state =
                state_join(state, track(machine, op, memory, offset, lane, update.value != old));
        }
        memory->cells[offset >> memory->shift].state = state;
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
        memory->cells[offset >> memory->shift].fetched = true;
        if (memory->hindsight) {
            const Hindsight *known = hindsight_at(memory, offset);
            *result = state_join(*result, op->code == ATOMIC_LOAD ? known->loads : known->updates);
        }
    }
}

void run_atomic(Machine *machine, const Op *op) {
    FOR_EACH_LANE (lane, &machine->active) {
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
    FOR_EACH_LANE (lane, &machine->active) {
        Location location;
        if ((op->result_used || machine->trace) && locate(machine, op, lane, &location)) {
            finish_result(machine, op, &location, lane);
        }
    }
}

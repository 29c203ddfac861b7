// Atomics run here in lane order, and on a device in any order.
#include "oracle/machine/memory.h"

static uint64_t updated(const Machine *machine, const Op *op, uint32_t lane, uint64_t old) {
    uint32_t bits = op->leaves[0].bits;
    uint64_t value = values_of(machine, op->b)[lane];
    switch ((AtomicOp)op->code) {
    case ATOMIC_COMBINE:
        return integer_evaluate(op->detail, old, value, bits) & bits_mask(bits);
    case ATOMIC_FLOAT_ADD:
        return float_to_bits(float_from_bits(old, bits) + float_from_bits(value, bits), bits);
    case ATOMIC_EXCHANGE:
        return value;
    case ATOMIC_COMPARE_EXCHANGE:
        return old == values_of(machine, op->c)[lane] ? value : old;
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
    }
    State order = 0;
    if (after_write || after_read) {
        order = blame(machine, LEVEL_OPEN, NOTE_ATOMIC_ORDER, op->inst->position, lane);
        Hindsight *known = hindsight_at(memory, offset);
        learn(machine, loads || !after_write ? &known->loads : &known->updates, order,
              memory->was_read);
    }
    access_add(machine, memory, loads ? &cell->read : &cell->write, op, lane);
    if (loads) {
        return 0;
    }
    // Stores of the value that is there commute too.
    uint8_t update = (uint8_t)(op->code == ATOMIC_COMBINE ? op->detail + 1 : 0);
    bool commutes = update == cell->update && (update || (!changes && op->code == ATOMIC_EXCHANGE));
    cell->write.changed = cell->write.changed || changes;
    cell->update = update;
    return after_write && !commutes ? order : 0;
}

static void run_lane(Machine *machine, const Op *op, const Location *location, uint32_t lane) {
    Memory *memory = location->memory;
    size_t size = op->leaves[0].bits / 8U;
    uint64_t old = 0;
    memcpy(&old, memory->bytes + location->offset, size);
    uint64_t value = updated(machine, op, lane, old);
    memcpy(memory->bytes + location->offset, &value, size);
    memory->was_read |= op->result_used;
    State operands = state_join(states_of(machine, op->b)[lane], states_of(machine, op->c)[lane]);
    State result = location->state;
    for (size_t byte = 0; byte < size; byte += (size_t)1 << memory->shift) {
        size_t offset = location->offset + byte;
        State *stored = &memory->cells[offset >> memory->shift].state;
        State before = memory_state(memory, offset);
        State after = op->code == ATOMIC_EXCHANGE ? operands : state_join(*stored, operands);
        if (op->leaves[0].is_float || state_has_rounding(state_join(before, after))) {
            State rounded = blame(machine, LEVEL_RISKY, NOTE_ROUNDING, op->inst->position, lane);
            before = state_join(before, rounded);
            after = state_join(after, rounded);
        }
        if (!machine->schedule) {
            after = state_join(after, track(machine, op, memory, offset, lane, value != old));
        }
        const Hindsight *known = memory->hindsight ? hindsight_at(memory, offset) : &(Hindsight){0};
        result = state_join(result, before);
        result = state_join(result, op->code == ATOMIC_LOAD ? known->loads : known->updates);
        *stored = after;
        memory->worst = state_join(memory->worst, after);
    }
    values_of(machine, op->result)[lane] = old;
    states_of(machine, op->result)[lane] = result;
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
}

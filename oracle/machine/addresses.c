// A device address is open, and has a cause of its own that every other cause outranks. So a value
// with just that state is an address plus an exact offset, wherever it has been stored or moved,
// and an access through it is exact.
#include "oracle/machine/memory.h"

enum {
    BUFFER_ALIGNMENT = 16, // that every buffer's address is taken to have
    HALF_BITS = 32,
};

static bool holds_address(const Machine *machine, const Object *object) {
    FOR_EACH (patch, &machine->test->addresses) {
        size_t holder = patch->holder == IN_PUSH_CONSTANTS ? machine->test->buffers.count
                                                           : (size_t)patch->holder;
        if (object && object->memory == buffer_object(holder)) {
            return true;
        }
    }
    return false;
}

// The first load of 64 bits from a block that holds an address, or else of anything from one.
static uint32_t first_reader(const Machine *machine) {
    uint32_t position = 0;
    FOR_EACH (routine, &machine->code->routines) {
        for (uint32_t i = 0; i < (*routine)->cfg.count; i++) {
            FOR_EACH_OP (op, &(*routine)->blocks[i]) {
                if (op->kind != OP_LOAD ||
                    !holds_address(machine, code_object_at(machine->code, op->root))) {
                    continue;
                }
                if (op->extent == sizeof(uint64_t)) {
                    return op->inst->position;
                }
                position = position ? position : op->inst->position;
            }
        }
    }
    return position;
}

State address_state(Machine *machine) {
    return blame(machine, LEVEL_OPEN, NOTE_ADDRESS, first_reader(machine), 0);
}

// An exact number was not derived from a device address, so it is made an invalid pointer.
static void run_access(Machine *machine, const Op *op, Row result, uint32_t lane) {
    State *state = &result.states[lane];
    if (*state < STATE_OPEN) {
        result.values[lane] = 0;
    } else if (*state == machine->memories->address) {
        *state = 0;
        if (result.values[lane] % op->detail !=
            0) { // VUID-RuntimeSpirv-PhysicalStorageBuffer64-06315
            undefined(machine, NOTE_MISALIGNED, op->inst, lane, 0);
        }
    }
}

typedef enum {
    RESULT_EXACT,
    RESULT_ADDRESS,
    RESULT_OPEN,
} AddressResult;

// Two addresses in one buffer differ by an exact amount, and those of two buffers are unequal.
static AddressResult of_two_addresses(IntegerOp code, uint32_t bits, uint64_t a, uint64_t b) {
    bool whole = bits == 64;
    bool same_buffer = whole && a >> OBJECT_SHIFT == b >> OBJECT_SHIFT;
    if (code == INTEGER_EQUAL || code == INTEGER_UNEQUAL) {
        return whole ? RESULT_EXACT : RESULT_OPEN;
    }
    if (code == INTEGER_SUBTRACT || code == INTEGER_ULESS || code == INTEGER_ULESS_EQUAL) {
        return same_buffer ? RESULT_EXACT : RESULT_OPEN;
    }
    return code == INTEGER_OR ? RESULT_ADDRESS : RESULT_OPEN; // it joins the halves
}

// `first`: the address is the first operand.
static AddressResult of_address_and_number(IntegerOp code, uint32_t bits, bool first,
                                           uint64_t number) {
    switch (code) {
    case INTEGER_EQUAL:
    case INTEGER_UNEQUAL:
        return bits == 64 && number == 0 ? RESULT_EXACT : RESULT_OPEN;
    case INTEGER_SUBTRACT:
        return first ? RESULT_ADDRESS : RESULT_OPEN;
    case INTEGER_AND:
        if (bits == 64 && number < BUFFER_ALIGNMENT) {
            return RESULT_EXACT;
        }
        return (~number & bits_mask(bits)) < BUFFER_ALIGNMENT || number == UINT32_MAX
                   ? RESULT_ADDRESS
                   : RESULT_OPEN;
    case INTEGER_UREMAINDER:
        return bits == 64 && first && number != 0 && BUFFER_ALIGNMENT % number == 0 ? RESULT_EXACT
                                                                                    : RESULT_OPEN;
    case INTEGER_SHIFT_LEFT:
    case INTEGER_SHIFT_RIGHT:
        return first && number == HALF_BITS ? RESULT_ADDRESS : RESULT_OPEN;
    default:
        return RESULT_OPEN;
    }
}

static void run_arithmetic_on(Machine *machine, const Op *op, Row result, uint32_t lane) {
    State address = machine->memories->address;
    if (result.states[lane] != address) {
        return;
    }
    uint32_t bits = info_of(machine, op->b)->bits;
    uint64_t a = values_of(machine, op->b)[lane];
    uint64_t b = values_of(machine, op->c)[lane];
    bool first = states_of(machine, op->b)[lane] == address;
    bool second = states_of(machine, op->c)[lane] == address;
    AddressResult outcome = first && second
                                ? of_two_addresses(op->detail, bits, a, b)
                                : of_address_and_number(op->detail, bits, first, first ? b : a);
    if (outcome != RESULT_ADDRESS) {
        result.states[lane] = outcome == RESULT_EXACT ? 0
                                                      : blame(machine, LEVEL_OPEN, NOTE_ADDRESS,
                                                              op->inst->position, lane);
    }
}

void run_address(Machine *machine, const Op *op) {
    run_move(machine, &(Op){.result = op->result, .a = op->a});
    Row result = *machine->rows[op->result];
    for (uint32_t i = 0; machine->memories->address && i < machine->active.count; i++) {
        (op->code == ADDRESS_ACCESS ? run_access : run_arithmetic_on)(machine, op, result,
                                                                      machine->active.lanes[i]);
    }
}

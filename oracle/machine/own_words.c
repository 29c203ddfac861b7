// The usual access is to one word of a buffer, through an exact pointer, that no other invocation
// has accessed. Nothing can race there, so these loops do for such lanes, quickly, what transfer.c
// and races.c do for any. Each stops at the first lane that is not so simple.
#include "oracle/machine/memory.h"

enum {
    WORD_SHIFT = 2
};

typedef struct {
    Memory *memory;
    const uint64_t *pointers;
    uint64_t start; // the buffer's address
    uint64_t last;  // the offset of its last word
    Access access;  // as lane 0 makes it
} WordAccess;

static bool find_buffer(Machine *machine, const Op *op, WordAccess *words) {
    if (op->leaf_count != 1 || op->leaves->bits != 32 || op->leaves->offset != 0 ||
        worst_state(machine, op->a) != 0) {
        return false;
    }
    Location first;
    uint32_t lane = machine->active.lanes[0];
    if (!locate(machine, op, lane, &first) || !first.memory || first.memory->shared ||
        first.memory->shift != WORD_SHIFT || first.memory->hindsight) {
        return false;
    }
    const uint64_t *pointers = values_of(machine, op->a);
    *words = (WordAccess){first.memory, pointers, pointers[lane] - first.offset,
                          first.object->size - sizeof(uint32_t), access_by(machine, op, 0)};
    return true;
}

// Whether no other invocation and no atomic has accessed the cell. It uses & and | to avoid
// branches.
INLINED bool is_own(const Cell *cell, uint32_t who) {
    return ((cell->write.who == 0) | (cell->write.who == who)) &
           ((cell->read.who == 0) | (cell->read.who == who)) &
           ((cell->write.others | cell->read.others | cell->atomics) == 0);
}

static uint32_t load_fixed(Machine *machine, const Op *op, WordAccess words) {
    const Active active = machine->active;
    const uint8_t *bytes = words.memory->bytes;
    State state = words.memory->opened;
    Row result = *machine->rows[op->result];
    for (uint32_t i = 0; i < active.count; i++) {
        uint32_t lane = active.lanes[i];
        uint64_t offset = words.pointers[lane] - words.start;
        if (offset > words.last) {
            return i;
        }
        result.values[lane] = word_at(bytes + offset);
        result.states[lane] = state;
    }
    return active.count;
}

static uint32_t load_tracked(Machine *machine, const Op *op, WordAccess words) {
    const Active active = machine->active;
    const Memory memory = *words.memory;
    Row result = *machine->rows[op->result];
    for (uint32_t i = 0; i < active.count; i++) {
        uint32_t lane = active.lanes[i];
        uint32_t who = words.access.who + lane;
        uint64_t offset = words.pointers[lane] - words.start;
        if (offset > words.last) {
            return i;
        }
        Cell *cell = &memory.cells[offset >> WORD_SHIFT];
        State state = state_join(cell->state, memory.opened);
        if (!is_own(cell, who) || state == STATE_POISON || state_has_rounding(state)) {
            return i;
        }
        cell->read = words.access;
        cell->read.who = who;
        result.values[lane] = word_at(memory.bytes + offset);
        result.states[lane] = state;
    }
    return active.count;
}

uint32_t load_own_words(Machine *machine, const Op *op) {
    WordAccess words;
    if (!find_buffer(machine, op, &words)) {
        return 0;
    }
    words.memory->was_read = true;
    return (words.memory->cells ? load_tracked : load_fixed)(machine, op, words);
}

uint32_t store_own_words(Machine *machine, const Op *op) {
    WordAccess words;
    if (op->leaves->is_float || !find_buffer(machine, op, &words)) {
        return 0;
    }
    const Active active = machine->active;
    const Memory memory = *words.memory;
    Row stored = *machine->rows[op->values[0]];
    Access writes[] = {words.access, words.access}; // by whether it changes the word
    writes[true].changed = true;
    State worst = memory.worst;
    uint32_t done = 0;
    for (; done < active.count; done++) {
        uint32_t lane = active.lanes[done];
        uint32_t who = words.access.who + lane;
        uint64_t offset = words.pointers[lane] - words.start;
        if (offset > words.last) {
            break;
        }
        Cell *cell = &memory.cells[offset >> WORD_SHIFT];
        if (!is_own(cell, who)) {
            break;
        }
        uint32_t value = (uint32_t)stored.values[lane];
        State state = stored.states[lane];
        bool changed = (value != word_at(memory.bytes + offset)) |
                       (state_join(state, cell->state) >= STATE_OPEN) | (bool)cell->write.changed;
        memcpy(memory.bytes + offset, &value, sizeof value);
        cell->write = writes[changed];
        cell->write.who = who;
        cell->state = state;
        worst = state_join(worst, state);
    }
    words.memory->worst = worst;
    return done;
}

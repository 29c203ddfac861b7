#include "generator/tape.h"

#include <xxhash.h>

static const uint8_t ZEROS[TAPE_RECORD_BYTES];

uint64_t tape_id(const Bytes *bytes) {
    return XXH3_64bits(bytes->items, bytes->count);
}

Tape tape_open(const uint8_t *bytes, size_t size) {
    return (Tape){bytes, size / TAPE_RECORD_BYTES, {.bytes = ZEROS}};
}

bool tape_advance(Tape *tape) {
    bool more = tape->records_left > 0;
    const uint8_t *bytes = more ? tape->next : ZEROS;
    tape->record = (Record){bytes, 0, {XXH3_64bits(bytes, TAPE_RECORD_BYTES)}};
    if (more) {
        tape->next += TAPE_RECORD_BYTES;
        tape->records_left--;
    }
    return more;
}

uint32_t tape_below(Tape *tape, uint32_t bound) {
    Record *record = &tape->record;
    if (record->used == TAPE_RECORD_CHOICES) {
        return random_below(&record->overflow, bound);
    }
    const uint8_t *choice = record->bytes + TAPE_CHOICE_BYTES * (size_t)record->used++;
    return (choice[0] | (uint32_t)choice[1] << 8) % bound;
}

bool tape_chance(Tape *tape, uint32_t percent) {
    return tape_below(tape, 100) + percent >= 100;
}

size_t tape_weighted(Tape *tape, const uint32_t *weights, size_t count) {
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
    }
    uint32_t left = tape_below(tape, MAX(total, 1));
    size_t index = 0;
    while (index + 1 < count && left >= weights[index]) {
        left -= weights[index++];
    }
    return index;
}

uint32_t tape_member(Tape *tape, uint64_t set) {
    for (uint32_t skip = tape_below(tape, (uint32_t)__builtin_popcountll(set)); skip > 0; skip--) {
        set &= set - 1;
    }
    return (uint32_t)__builtin_ctzll(set);
}

Random tape_stream(Tape *tape) {
    return (Random){random_next(&tape->record.overflow)};
}

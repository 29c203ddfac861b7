// The choices that a program is made from. Any bytes are a tape.
//
// A tape is a run of fixed-size records. The first TAPE_PLAN_RECORDS choose what holds for the
// whole program: its mode, workgroup, traits, ops, types and inputs. Each later one makes one
// statement, and its first choice says which kind. So a mutator that inserts, drops, swaps or
// changes whole records leaves the other statements' choices where they were.
#pragma once

#include "base/base.h"

enum {
    TAPE_RECORD_CHOICES = 32,
    TAPE_CHOICE_BYTES = 2, // low byte first
    TAPE_RECORD_BYTES = TAPE_CHOICE_BYTES * TAPE_RECORD_CHOICES,
    TAPE_PLAN_RECORDS = 4,
    TAPE_PLAN_BYTES = TAPE_PLAN_RECORDS * TAPE_RECORD_BYTES,
    TAPE_OPS_RECORD = 2,
    TAPE_MAX_BYTES = 4096 * TAPE_RECORD_BYTES, // more than the largest program reads
};

typedef struct {
    const uint8_t *bytes;
    uint32_t used;   // choices
    Random overflow; // seeded by the bytes, for a statement that needs more choices than they hold
} Record;

typedef struct {
    const uint8_t *next;
    size_t records_left;
    Record record; // may be copied, to come back to it after nested statements or to replay it
} Tape;

// A name for a tape: its hash.
uint64_t tape_id(const Bytes *bytes);
// The bytes must outlive the tape. A partial record at their end is ignored.
Tape tape_open(const uint8_t *bytes, size_t size);
// Moves to the next record. Past the end it gives false, and the record is all zeros.
bool tape_advance(Tape *tape);
// Below `bound`, which is from 1 to 65,536.
uint32_t tape_below(Tape *tape, uint32_t bound);
bool tape_chance(Tape *tape, uint32_t percent);
// An index, with odds by its weight; the last one if all are 0.
size_t tape_weighted(Tape *tape, const uint32_t *weights, size_t count);
// The position of one of the set's bits. It is not empty.
uint32_t tape_member(Tape *tape, uint64_t set);
// A stream for bulk data, seeded by the whole record.
Random tape_stream(Tape *tape);

#define TAPE_ONE_OF(tape, array) ((array)[tape_below(tape, COUNT_OF(array))])

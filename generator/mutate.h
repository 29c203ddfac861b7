// New tapes from old ones, by whole records and choices: see tape.h.
#pragma once

#include "generator/generator.h"

// What a tape is made for. It must outlive the calls.
typedef struct {
    const Target *target;
    const GeneratorOptions *options;
    size_t max_bytes;
    Random random;
} Mutator;

// Mutates the tape or, where `other` is not NULL, crosses it with that. Any bytes will do. The
// result is filled up to a program's full length, and holds no record that the program leaves
// unread: so the next change falls on a part that matters.
void tape_vary(Bytes *tape, const Bytes *other, Mutator *mutator);

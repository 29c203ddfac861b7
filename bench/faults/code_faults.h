// Faults planted in RADV's machine code. Each is a peephole that goes wrong: it drops an
// instruction of one form wherever one of a certain other form is the first to use its result. They
// are drawn by a hash from all such pairs, so none is chosen by hand, and most are rare.
//
// The executor `planted:CHIP` is amd:CHIP, and gives its results. Beside that it runs the program
// with each fault that applies, one at a time, and notes which of them the oracle convicts.
#pragma once

#include "backends/route.h"

enum {
    CODE_FAULT_SLOTS = 1 << 13
};

typedef struct {
    uint64_t key;      // 0: the slot is free
    uint32_t programs; // that had a place for it; it struck in no more
    uint32_t trials;
    bool found;
    double found_at; // for the reader to set; 0 until then
} CodeFault;

// A file that the benchmark and its workers map.
typedef struct {
    double own_seconds; // of the processor, that the workers have spent on these faults
    CodeFault faults[CODE_FAULT_SLOTS];
} CodeFaults;

// Makes an `amd` route plant the faults, and record them in a new file. NULL on failure.
CodeFaults *code_faults_plant(Route *route, const char *path, Error *error);
void code_faults_close(CodeFaults *faults);
// The fault's slot, or else the free one where it belongs.
CodeFault *code_faults_slot(CodeFaults *faults, uint64_t key);

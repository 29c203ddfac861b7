// What "smaller" means. Every accepted edit lowers the cost, so a reduction ends.
#pragma once

#include "program/case.h"

// The first part that differs decides.
typedef enum {
    COST_LAUNCH,       // workgroups; or triangles, and then whether they leave helpers
    COST_CODE,         // instructions, weighted by how hard each is to read
    COST_INVOCATIONS,  // and a draw's pixels
    COST_DECLARATIONS, // all but the constants
    COST_RESOURCES,    // bytes of buffers, and pipeline flags
    COST_NUMBERS,      // the lengths of the constants and of the buffers' words
    COST_PARTS,
} CostPart;

typedef struct {
    uint64_t parts[COST_PARTS];
} Cost;

Cost cost_of(const Case *test, const Module *module);
bool cost_less(Cost a, Cost b);

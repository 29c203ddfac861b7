// Gives each slot a row of the machine's storage. Slots share rows wherever they can, so that a
// run stays in the processor's nearest caches however long the program is.
#pragma once

#include "oracle/code/code.h"

typedef struct {
    uint32_t row; // an op's results share none with its operands
    bool pinned;  // the row is its own, or that of an equal constant, for the whole run
    // Else it holds the row for these blocks, by CodeBlock.index. They are of one routine.
    uint32_t first;
    uint32_t last;
} Tenancy;

typedef struct {
    Tenancy *slots;
    uint32_t count;   // of rows
    uint32_t lasting; // the rows from this one on hold only values that die within their block
} RowPlan;

RowPlan plan_rows(const Code *code);
void row_plan_free(RowPlan *plan);

// Whether its row holds the slot as lanes come to the block or, where that is NULL, return. If
// not, nothing reads the slot before it is written again.
static inline bool plan_holds(const RowPlan *plan, Slot slot, const CodeBlock *block) {
    const Tenancy *tenancy = &plan->slots[slot];
    return tenancy->pinned ||
           (block && tenancy->first < block->index && block->index <= tenancy->last);
}

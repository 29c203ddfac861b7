// What ifs, switches and breakable blocks share: arms, and a value that they carry out.
#pragma once

#include "generator/flow.h"

typedef struct {
    Construct construct;
    uint32_t carry;
    // Replayed in each arm: the same op in all of them tempts a compiler to hoist or sink it.
    Record common_op;
    bool common_op_first;
    bool common_op_last;
    bool choice_only; // its arms do nothing but set the carried value
} Selection;

Uniformity pick_uniformity(Generator *gen);
// Fills it in for a branch that is as uniform as `split`, and on an open value if `region`.
void selection_begin(Generator *gen, Selection *selection, ConstructKind kind, Uniformity split,
                     bool region);
void fill_arm(Generator *gen, const Selection *selection, uint32_t most);
// Branches to `next`, or else makes a jump and gives true.
bool end_arm(Generator *gen, Join *next, uint32_t jump_percent);
void selection_end(Generator *gen, const Selection *selection);
// An `if` without an `else`. Between these two, the cursor is in its arm.
void arm_begin(Generator *gen, Selection *selection, Value condition);
void arm_end(Generator *gen, Selection *selection);

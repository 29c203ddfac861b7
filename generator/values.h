// Choosing operands: constants, values that dominate the cursor, fresh inputs, and conversions.
#pragma once

#include "generator/emit.h"

// What an operand must be. {0} is anything.
typedef struct {
    Uniformity uniformity; // at least
    bool fixed;
    bool exact;
    bool untainted;
    bool varying;       // a preference, not a rule: it should differ between lanes
    uint32_t magnitude; // of a float, at most; 0: any
} Needs;

// For a branch, an address or a divisor: nothing that could be undefined under another tangle.
Needs needs_safe(const Generator *gen);
// For data. It is nearly always exact where that can be had, since only exact words can show a
// wrong result.
Needs needs_data(Generator *gen);
bool needs_met(Needs needs, Facts facts);

// Offers the value to later statements.
void remember(Generator *gen, Value value);
// The same, and sees that it reaches an output.
void produce(Generator *gen, Value value, const OpRequest *origin);
// Sometimes takes the latest op result of this scope that is still pending, for the caller to
// produce in another block. Its one use is then in a smaller or a larger tangle than its own, where
// a compiler must not move it. Otherwise the value has no id.
Value postpone_result(Generator *gen);
// Writes a statement, and sometimes keeps such a result pending across it. The next construct then
// mostly postpones it.
bool hold_result_over(Generator *gen, bool (*write)(Generator *gen));
// Does nothing with a value that has no id.
void resume_result(Generator *gen, Value postponed);
// Some op's result that dominates the cursor, or NULL. It is valid until the next entry is added.
const LiveValue *pick_earlier_result(Generator *gen);

ValueType pick_type(Generator *gen);
Value pick_constant(Generator *gen, ValueType type);
Value pick(Generator *gen, ValueType type, Needs needs);
// A u32 with no bits outside the mask, which is how an index is forced into range.
Value pick_masked(Generator *gen, uint32_t mask, Needs needs);

// The bits of a number at one of the edges of its range, or near them.
uint64_t edge_bits(Random *random, uint32_t width);

// Puts another subgroup op, form or type in the place of one.
#pragma once

#include "triage/reduce/reducer.h"

// Where the new op's value comes from. A fault may show with one and not with another.
typedef enum {
    SOURCE_OWN,  // the old operand, converted
    SOURCE_LANE, // lane_index
    SOURCE_BITS, // an input with varied bits in every lane and component
    SOURCE_COUNT,
} OperandSource;

// Takes the op, form and type of `call`, for the instruction and for its duplicates
// (inspect_duplicates). With `as_output` the results become the only outputs; else they are
// converted for the old ones' uses. False where that cannot be done.
bool substitute(Candidate *candidate, Inst *inst, GroupCall call, OperandSource source,
                bool as_output);

// Puts another subgroup op, form or type in the place of one.
#pragma once

#include "triage/reduce/reducer.h"

// Where the new op's value comes from. A fault may show with one and not with another.
typedef enum {
    SOURCE_OWN,  // the old operand, converted
    SOURCE_LANE, // LocalInvocationIndex
    SOURCE_BITS, // an input with varied bits in every lane and component
    SOURCE_COUNT,
} Source;

// Ids that `call` leaves 0 are filled in. With `as_output` the result becomes the case's only
// output; else it is converted for the old one's uses. False where that cannot be done.
bool substitute(Candidate *candidate, Inst *inst, GroupCall call, Source source, bool as_output);

// Simpler values to put in the place of one.
#pragma once

#include "triage/reduce/reducer.h"

enum {
    STAND_IN_COUNT = 16
};

// Builds stand-in number `which` for a value, at a cursor where that value could be used. Gives 0
// where there is no such stand-in. The likeliest come first.
Id stand_in(Candidate *candidate, Builder *builder, const Inst *value, uint32_t which);

// Long chains of instructions in which a value goes back and forth between uniform and divergent.
// A compiler keeps the two kinds in different registers, so each change is a decision of its
// divergence analysis, and each link with a single use invites a combined instruction.
#pragma once

#include "generator/values.h"

// With that trait, sometimes a short chain from the value; else the value itself. It is for a value
// that has just come out of a construct, where a wrong claim of uniformity is likeliest.
Value maybe_chain(Generator *gen, Value value);

bool statement_chain(Generator *gen);

// Conditions, in the forms that compilers look through.
#pragma once

#include "generator/values.h"

// A safe bool, at least as uniform as asked. One that may vary nearly always does.
Value pick_condition(Generator *gen, Uniformity uniformity);
// The same for a branch, where it is often from a subgroup op or shares a part with the last one.
Value pick_branch_condition(Generator *gen, Uniformity uniformity);
// A condition from a vote or the like, for a branch that opens a region.
Value pick_open_condition(Generator *gen);
// Compares an invocation's own number, as code that singles out some lanes does. It is safe.
Value pick_id_test(Generator *gen);

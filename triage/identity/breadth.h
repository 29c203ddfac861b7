// Tells a bug in one subgroup op from a bug that other ops show too, by running them in its place.
#pragma once

#include "triage/reduce/reducer.h"

// Reads the best case, and runs other ops in the place of its last. The best case stays.
Trigger breadth_examine(Reducer *reducer);
// Simplifies the vector size, type and form in `call`, that of the best case's op, as far as the
// case still fails.
void breadth_simplify_call(Reducer *reducer, GroupCall *call);

// Tells a bug in an op from a bug that the op merely shows.
#pragma once

#include "triage/reduce/reducer.h"

// Reads the best case, and runs other ops in the place of its last. The best case stays.
Suspect witness_examine(Reducer *reducer);
// The suspect that stands for the whole bug, of which `specific` may be one variant.
Suspect witness_generalise(Reducer *reducer, const Suspect *specific);

// Tells a bug in an op from a bug that the op merely shows.
#pragma once

#include "triage/reduce/substitute.h"

// Reads the best case, and runs other ops in the place of its last. The best case stays.
Suspect witness_examine(Reducer *reducer);

// Whether the best case fails with `call` in the place of its suspect op: as substitute puts it
// there, or in any of the ways that it can.
bool witness_fails_with(Reducer *reducer, GroupCall call, Source source, bool as_output);
bool witness_fails(Reducer *reducer, GroupCall call);
// Whether two arithmetic ops other than `own` do, with its form and type.
bool witness_arithmetic_fails(Reducer *reducer, const GroupCall *own);

// Finds the instruction, other than a subgroup op, that provokes a failure.
#pragma once

#include "triage/reduce/reducer.h"

// Instructions of the best case. Each is OpNop where there is none.
typedef struct {
    PlainOp first; // whose right results cure the failure; later ones only show the fault
    // For a refusal or a crash: the first unusual one without which the case passes, whether or
    // not it gives a value.
    PlainOp unusual;
} FaultyOps;

// With `alone`, FaultyOps.first must also fail with nothing around it.
FaultyOps find_faulty_ops(Reducer *reducer, bool alone);
// Whether it still fails with the right results of all its subgroup ops fed in.
bool fails_without_group_ops(Reducer *reducer);

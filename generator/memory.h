// Shared memory, used so that the outcome does not depend on their order.
#pragma once

#include "generator/state.h"

bool has_shared_room(const Generator *gen, ValueType element);
// An array in shared memory with an element for each invocation.
Id declare_shared_array(Generator *gen, ValueType element);
// A pointer to the word of such an array that the number names, modulo its length.
Id shared_element(Generator *gen, Id array, Value invocation);
// Whether a workgroup barrier may stand at the cursor.
bool can_meet_workgroup(const Generator *gen);
void gen_workgroup_barrier(Generator *gen);

// Each invocation stores to shared memory and, after a barrier, loads what another stored.
bool statement_exchange(Generator *gen);

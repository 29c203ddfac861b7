// Atomics whose outcome in memory does not depend on the order of invocations.
#pragma once

#include "generator/state.h"

// One that commutes with itself.
SpvOp pick_commuting_atomic(Generator *gen);
// Picks its operands. Gives the old value, which the order of invocations leaves open.
Value gen_atomic(Generator *gen, SpvOp op, Id pointer, SpvScope scope);

bool statement_atomic(Generator *gen);
// On a word that lanes share, in a buffer or among the tallies.
bool statement_uniform_atomic(Generator *gen);
// Some statements between two barriers, whose atomics add up in shared memory.
bool statement_shared_tallies(Generator *gen);

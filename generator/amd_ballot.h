// The swizzles and the write of SPV_AMD_shader_ballot, which need no guard against absent lanes.
#pragma once

#include "generator/values.h"

// Each takes an op of its shape, in a tangle that is not open.
Value gen_swizzle(Generator *gen, const OpRequest *request);
Value gen_write(Generator *gen, const OpRequest *request);
// One swizzle, or several of one value that are folded as in a reduction written by hand.
Value fold_swizzles(Generator *gen, const OpRequest *request);

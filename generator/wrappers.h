// A subgroup op in a function of its own, as shaders that call a library of wave functions have it.
#pragma once

#include "generator/emit.h"

// As build_group_call at the cursor, but calls a new function that does nothing else.
Id gen_wrapped_call(Generator *gen, GroupCall call);

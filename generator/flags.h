// Bools that branches and loops set, test and carry out. A GPU holds a divergent bool as a mask of
// lanes and a uniform one as a bit, so a phi of them is arithmetic on masks at each of its edges.
#pragma once

#include "generator/values.h"

// Often sets one of the flags that are in scope.
void maybe_set_flag(Generator *gen);
// Often reads one of them; false where it does not.
bool maybe_read_flag(Generator *gen, Needs needs, Value *value);

// Declares a few flags for some statements, and then produces them.
bool statement_flags(Generator *gen);

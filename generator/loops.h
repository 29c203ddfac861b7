// Loops, in the forms that compilers and people write. Each has a small bound.
#pragma once

#include "generator/state.h"

bool statement_loop(Generator *gen);
// Serves the lanes that share the first lane's key, and goes round for the rest.
bool statement_waterfall(Generator *gen);
// Counts that many more iterations at the cursor, unless they are too many for one program.
bool spend_iterations(Generator *gen, uint32_t iterations);

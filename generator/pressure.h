// Register pressure: more values than a GPU has registers for, held across scans, branches and
// loops. A compiler then spills some, in lanes that are active at one place and not at another.
#pragma once

#include "generator/state.h"

// Makes the values, writes some statements, and only then folds the values into an output.
bool statement_pressure(Generator *gen);
// Within those statements: folds a few of them, so that they are reloaded there.
bool statement_use_held(Generator *gen);

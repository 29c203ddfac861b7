// Runs of statements. Each statement is made from one record of the tape.
#pragma once

#include "generator/state.h"

// Fewer where the tape ends or the program is long enough.
void statements(Generator *gen, uint32_t count);

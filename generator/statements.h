// Runs of statements. Each statement is made from one record of the tape.
#pragma once

#include "generator/state.h"

// Until the program is as long as planned.
uint32_t instructions_left(const Generator *gen);
// Fewer where the tape ends; only one where the program is long enough.
void statements(Generator *gen, uint32_t count);

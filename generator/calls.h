// Functions. A callee is written at its first call, and so knows the tangle it is called in.
#pragma once

#include "generator/state.h"

// Fills main, from the cursor on, until the program is as long as planned or the tape ends.
void write_main(Generator *gen);
bool statement_call(Generator *gen);
// Another call of a function that was written for that.
bool statement_call_again(Generator *gen);

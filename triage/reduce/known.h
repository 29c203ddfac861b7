// Recognises a known bug for the price of one test: takes what it needs out of the case, and sees
// whether the failure goes too.
#pragma once

#include "triage/reduce/reducer.h"

// Where the case fails without it too, that becomes the best case, and the answer is false.
bool known_bug_explains(Reducer *reducer, const Suspect *known);

// Recognises a bug that the campaign has found before, for the price of a few tests, in place of a
// reduction.
#pragma once

#include "triage/reduce/reducer.h"

// Whether the best case agrees once the bug's right results are fed in, and has the bug's cures.
// Where it fails with those results too, that becomes the best case. Where a cure of the bug does
// not cure it, the reducer holds that cure from then on.
bool found_bug_explains(Reducer *reducer, const FoundBug *bug);

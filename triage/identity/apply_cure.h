// Applies the cures of cure.h to the reducer's candidates.
#pragma once

#include "triage/identity/cure.h"
#include "triage/reduce/reducer.h"

// False where none of them finds anything to change.
bool cures_apply(Candidate *candidate, CureSet cures);
// Runs the best case with the cure. CANDIDATE_SCREENED where it does not apply.
CandidateResult cure_test(Reducer *reducer, Cure cure);

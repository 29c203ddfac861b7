// Keeps candidates from hanging or faulting a real GPU. One that ends by the spec may still spin,
// or stray out of its buffers, on a driver that miscompiles it; and reducing is a search for just
// such programs.
#pragma once

#include "triage/reduce/reducer.h"

// Of a valid case. False, with none, where the simulator cannot read it.
bool guard_find_hazards(const Case *test, Hazards *hazards);
bool guard_has_counters(const Case *test);
// Notes the hazards of the original.
void guard_start(Reducer *reducer);
// Gives a counter, as a second way out, to each loop of a finished candidate that has none. False
// if it must not run: it has more addresses that are not forced into range than the original, or a
// loop that the simulator cannot check.
bool guard_secure(Candidate *candidate);

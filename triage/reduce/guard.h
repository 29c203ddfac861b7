// Keeps candidates from costing a real GPU. One that ends by the spec may still spin, or stray out
// of its buffers, on a driver that miscompiles it; and reducing is a search for just such programs.
#pragma once

#include "triage/reduce/reducer.h"

// Whether each loop of a case that the simulator runs has a counter.
bool guard_has_counters(const Case *test);
// Gives each other loop of a finished candidate a counter, as a second way out.
void guard_add_counters(Candidate *candidate);
// Whether all the candidate's loops have one, and it has no more addresses that are not forced
// into range than the original. Without a simulation of it, it may have no loop at all.
bool guard_admits(const Candidate *candidate, const Simulation *simulation);
// `original` has run to its end.
void guard_start(Reducer *reducer, const Simulation *original);

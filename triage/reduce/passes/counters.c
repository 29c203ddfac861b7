// Before any other edit for a real GPU, gives the loops the counters that every candidate will
// have.
#include "triage/reduce/guard.h"
#include "triage/reduce/passes/passes.h"

bool pass_counters(Reducer *reducer) {
    if (!reducer->test->fragile || !reducer->simulated || guard_has_counters(&reducer->best)) {
        return false;
    }
    Candidate candidate = candidate_open(reducer);
    bool fails = candidate_force(&candidate) == CANDIDATE_FAILS;
    if (!fails && !reducer_stopped(reducer)) {
        reducer->stop = REDUCE_TOO_RISKY;
    }
    return fails;
}

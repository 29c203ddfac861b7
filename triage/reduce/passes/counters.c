// Before any other edit for a real GPU, gives the loops the counters that every candidate will
// have.
#include "triage/reduce/guard.h"
#include "triage/reduce/passes/passes.h"
#include "triage/reduce/promote.h"

bool pass_counters(Reducer *reducer) {
    if (!reducer->test->fragile || !reducer->simulated || guard_has_counters(&reducer->best)) {
        return false;
    }
    Candidate candidate = candidate_open(reducer);
    variable_promote_all(candidate.module); // a counter is recognised only as a phi
    bool fails = candidate_force(&candidate) == ATTEMPT_FAILS;
    if (!fails && !reducer_stopped(reducer)) {
        reducer->stop = REDUCE_TOO_RISKY;
    }
    return fails;
}

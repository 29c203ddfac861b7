// Makes the record of the lane layout an output like any other, which later passes can drop. The
// judge then takes the layout from a probe.
#include "triage/reduce/passes/passes.h"

bool pass_layout_record(Reducer *reducer) {
    int index = case_layout_buffer(&reducer->best);
    if (index < 0) {
        return false;
    }
    Candidate candidate = candidate_open(reducer);
    candidate.test.buffers.items[index].role = ROLE_DATA;
    return candidate_try(&candidate);
}

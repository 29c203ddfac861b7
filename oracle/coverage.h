// Which subgroup ops ran, and how many of their results reach an exact output word, where a wrong
// one would show.
#pragma once

#include "program/ops.h"
#include "program/reflect.h"

typedef enum {
    CONTEXT_ANYWHERE,
    CONTEXT_IN_LOOP,
    CONTEXT_AFTER_LOOP, // a loop's merge block dominates it
    CONTEXT_IN_CALL,
    CONTEXT_COUNT,
} OpContext;

typedef struct {
    uint64_t executions;   // by a subgroup
    uint64_t divergent;    // those with some of the subgroup's lanes inactive
    uint64_t with_helpers; // and those with helper invocations among the active ones
    uint64_t results;      // one for each lane that is no helper
    uint64_t exact;        // results whose data reach an exact word of a buffer
} OpTally;

// Plain counters: {0} is empty, and it may be sent between processes.
typedef struct {
    OpTally tallies[MODE_COUNT][CONTEXT_COUNT];
    // Executions by op, scalar type of the value, whether that is a vector, and divergence.
    uint64_t cells[GROUP_OP_COUNT][SCALAR_COUNT][2][2];
    uint64_t forms[GROUP_OP_COUNT][FORM_COUNT][2];
} Coverage;

const char *op_context_name(OpContext context);
void coverage_add(Coverage *total, const Coverage *more);
// Over all modes.
OpTally coverage_total(const Coverage *coverage, OpContext context);
// Each is 0 for an empty tally.
double tally_exact_share(OpTally tally);
double tally_divergent_share(OpTally tally);
double tally_helper_share(OpTally tally);

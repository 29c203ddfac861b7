// The exits that every iteration of a loop comes to.
#pragma once

#include "oracle/code/code.h"

typedef struct {
    const Code *code;
    const Routine *routine;
    const CfgNode *header;
    const CfgNode *back; // the back-edge block
} Loop;

static inline const SlotInfo *range_of_id(const Code *code, Id id) {
    return &code->slots.items[code->first_slots[id]];
}

// How often a comparison can be `stays` in one run of the loop, plus one; 0 if that is unknown.
typedef uint64_t ExitBound(const Loop *loop, const Inst *comparison, bool stays);

// How often the loop's header can run, by the first such exit that has a bound; else 0.
uint64_t loop_bound_by(const Code *code, const CodeBlock *header, ExitBound *bound);

// For an inequality: the loop goes on while `lesser` is below `greater`, or equal to it.
bool loop_inequality(const Inst *comparison, bool stays, Id *lesser, Id *greater);

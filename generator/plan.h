// What holds for a whole program: its mode, its workgroup, and the traits, ops and types it has.
#pragma once

#include "generator/generator.h"

typedef struct {
    uint32_t instructions;
    uint32_t version;
    Reconvergence mode;
    TraitSet traits;

    uint32_t local_size[3];
    uint32_t invocations;
    SubgroupControl subgroup;
    uint32_t smallest_size; // of those that the device may pick, so the largest cluster

    ScalarSet scalars;
    uint32_t op_weights[GROUP_OP_COUNT]; // 0 for an op that this program does without
    OpSupport ops[GROUP_OP_COUNT];
} Plan;

// Reads three records.
Plan plan_program(Tape *tape, const Target *target, const GeneratorOptions *options);

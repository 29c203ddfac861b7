// What holds for a whole program: its mode, its workgroup, and the traits, ops and types it has.
#pragma once

#include "generator/generator.h"

typedef struct {
    uint32_t instructions;
    uint32_t version;
    Reconvergence mode;
    TraitSet traits;

    ShaderStage stage;
    uint32_t slices;        // workgroups, or triangles
    uint32_t local_size[3]; // of a workgroup, or of the tile that a triangle lies in
    uint32_t invocations;
    // Under maximal reconvergence, with quads that are kept alive, helpers take part in every op.
    bool relies_on_helpers;
    bool quad_derivatives;
    bool full_quads;
    SubgroupControl subgroup;
    uint32_t smallest_size; // of those that the device may pick, so the largest cluster
    uint32_t largest_size;

    bool wraps_ops; // see wrappers.h
    ScalarSet scalars;
    uint32_t op_weights[GROUP_OP_COUNT]; // 0 for an op that this program does without
    OpSupport ops[GROUP_OP_COUNT];
} Plan;

// What is left of a target in that stage.
Target plan_target(const Target *target, ShaderStage stage);
// Reads three records.
Plan plan_program(Tape *tape, const Target *target, const GeneratorOptions *options);

// Names the faulty instruction of a reduced case that has no subgroup op left.
#pragma once

#include "program/module.h"

// An instruction other than a subgroup op, by kind.
typedef struct {
    SpvOp op;        // OpNop: none
    uint32_t detail; // the number of an OpExtInst, or the built-in that an OpLoad reads
} PlainOp;

PlainOp plain_op_of(const Module *module, const Inst *inst);
// The integer minimums, maximums and clamps of GLSL.std.450 share their bugs: it gives SMin for
// all.
PlainOp plain_op_family(PlainOp plain);
// Whether it does more than move or convert a value.
bool plain_op_computes(const Module *module, const Inst *inst);
// The last of the module's most unusual instructions. Everyday arithmetic counts only in straight
// code: elsewhere it is there to steer the branches.
PlainOp plain_op_find(const Module *module, bool is_straight);
// "OpAtomicSMin/SMax", "OpExtInst 42" or "SubgroupGeMask".
ALLOCATOR char *plain_op_name(PlainOp plain);
// The same for people, given a module that has it: "OpExtInst SMax".
ALLOCATOR char *plain_op_title(PlainOp plain, const Words *spirv);

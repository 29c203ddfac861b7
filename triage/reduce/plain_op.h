// Names the faulty instruction of a reduced case that has no subgroup op left.
#pragma once

#include "program/module.h"

// An instruction other than a subgroup op, by kind.
typedef struct {
    SpvOp op;        // OpNop: none
    uint32_t detail; // the number of an OpExtInst, or the built-in that an OpLoad reads
} PlainOp;

PlainOp plain_op_of(const Module *module, const Inst *inst);
// The last of the module's most unusual instructions. Everyday arithmetic counts only in straight
// code: elsewhere it is there to steer the branches.
PlainOp plain_op_find(const Module *module, bool is_straight);
// "OpAtomicSMin/SMax", "OpExtInst 42" or "SubgroupGeMask".
ALLOCATOR char *plain_op_name(PlainOp plain);

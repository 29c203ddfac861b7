// Names the faulty instruction of a reduced case that has no subgroup op left.
#pragma once

#include "program/module.h"

// An instruction other than a subgroup op, by kind.
typedef struct {
    SpvOp op;        // OpNop: none
    uint32_t detail; // the number of an OpExtInst, or the built-in that an OpLoad reads
} PlainOp;

PlainOp plain_op_of(const Module *module, const Inst *inst);
// The one that stands for all whose code a compiler shares: SMin for the integer minimums, maximums
// and clamps of GLSL.std.450. `widely` also joins kinds such as the shifts or the atomics: a
// compiler that cannot take one of them seldom takes the others.
PlainOp plain_op_family(PlainOp plain, bool widely);
// Whether it does more than move a value or branch.
bool plain_op_can_be_faulty(const Module *module, const Inst *inst);
// Whether it is more than everyday arithmetic, or a conversion of the kind that the reducer adds.
bool plain_op_is_unusual(const Module *module, const Inst *inst);
// The last of the module's most unusual instructions. Everyday arithmetic counts only in straight
// code: elsewhere it is there to compute the branches' conditions.
PlainOp plain_op_find(const Module *module, bool is_straight);
// "OpAtomicSMin/SMax", "OpExtInst 42" or "SubgroupGeMask".
ALLOCATOR char *plain_op_name(PlainOp plain);
// The same for people, given a module that has it: "OpExtInst SMax".
ALLOCATOR char *plain_op_title(PlainOp plain, const Words *spirv);

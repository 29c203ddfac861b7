// Questions about instructions that several passes ask.
#pragma once

#include "program/cfg.h"
#include "program/ops.h"

typedef VEC(Inst *) Insts;

// Those of the sections and of the blocks, in the order of the binary. The caller frees the array.
Insts inspect_all(const Module *module);
// A subgroup op, and those of its function that an optimiser could take for the same. Likewise.
Insts inspect_duplicates(const Module *module, const Inst *inst);

bool inspect_has_op(const Module *module, SpvOp op);
// Whether it imports the set of extended instructions of that name.
bool inspect_has_import(const Module *module, const char *name);

bool inst_is_terminator(const Inst *inst);
bool inst_is_merge(const Inst *inst);
bool inst_ends_invocation(const Inst *inst);
// In a block, with a result that is neither a pointer nor void.
bool inst_is_value(const Module *module, const Inst *inst);
// Whether it does more than give a result. Branches do not count; calls do.
bool inst_has_effect(const Module *module, const Inst *inst);
// Whether it has an effect on a buffer or an image, by itself.
bool inst_writes_output(const Module *module, const Inst *inst);

// The definition that a pointer's access chains start from, or NULL.
Inst *pointer_root(const Module *module, Id pointer);
// Whether it is a variable that nothing outside the shader sees.
bool variable_is_internal(const Inst *inst);
// The scalar or vector type of a value, if it has one.
bool value_type_of(const Module *module, Id id, ValueType *type);
bool value_is_constant(const Module *module, Id id);

// Whether its lane index, mask or delta is an integer of other than 32 bits.
bool call_has_odd_index(const Module *module, const GroupCall *call);

static inline Id node_label(const CfgNode *node) {
    return node->block->label->id;
}

// Whether the block is within a loop, but leads only out of it: a break block.
bool node_ends_loop(const Cfg *cfg, CfgNode *node);
// Whether that operand was made in a loop, and is used after it or on the way out of it.
bool operand_leaves_loop(const Module *module, const Cfg *cfg, const Inst *inst, uint32_t operand);
// Whether a subgroup op feeds that operand, which `?:`, `&&` or `||` would evaluate in some lanes
// only.
bool operand_selects_group_op(const Module *module, const Inst *inst, uint32_t operand);

// Subgroup ops, by the shapes of the op table.
#pragma once

#include "generator/values.h"

// Whether the target has the op in its plain form, on a scalar. Ops that serve another op, such as
// the ballot that guards a shuffle, keep within the target but not within the program's subset.
bool can_use(const Generator *gen, GroupOp op, Scalar scalar);
// A bit for each of the target's ops of that shape whose plain form takes the type.
uint64_t ops_taking(const Generator *gen, OpShape shape, ValueType type);
// `extra` is the grouping or the written value. It and `index` are NULL where the op has none.
Value gen_request(Generator *gen, const OpRequest *request, const Value *index, const Value *extra);
// The plain form of an op that takes one operand or none.
Value gen_op(Generator *gen, GroupOp op, Value operand);
// Any op but a read or a query of a ballot, with the further operands that it needs.
Value gen_completed(Generator *gen, const OpRequest *request);
// Those of the program's forms that the op may have at the cursor.
FormSet usable_forms(const Generator *gen, GroupOp op);
// Whether the program has the op for the value's type, and a float result would be exact.
bool op_takes_value(const Generator *gen, GroupOp op, Value value);
// A cluster size that no subgroup size of this pipeline is smaller than.
Value pick_cluster_size(Generator *gen);
// For an operand that must be uniform in every tangle that the mode permits.
Needs needs_uniform(const Generator *gen);
// With the trait for single uses, often an exact op's result for this integer or bool; else the
// value itself. The caller is to be the result's only use.
Value pass_through_op(Generator *gen, Value value);

bool statement_op(Generator *gen);
// The same, with these odds by GroupOp.
bool statement_op_among(Generator *gen, const uint32_t *weights);

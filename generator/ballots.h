// Ballot values: the mask built-ins, queries of a ballot, and partitions.
#pragma once

#include "generator/values.h"

// An op of one of the shapes that take a ballot, with an operand that suits it.
Value query_ballot(Generator *gen, GroupOp op, GroupForm form);
bool can_partition(const Generator *gen);
// Masks that split an exact tangle into subsets.
Value pick_partition(Generator *gen);

bool statement_mask(Generator *gen);
// Queries one word of a ballot with plain instructions, as code for 32 lanes does.
bool statement_ballot_arithmetic(Generator *gen);

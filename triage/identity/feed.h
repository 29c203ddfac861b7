// Feeds right results into a case. In an instruction's place, each invocation loads what the
// simulator gave it there, execution by execution. So the rest of the case gets the data and takes
// the paths that it should, and any other bug in it still shows.
#pragma once

#include "triage/identity/lane_tables.h"

// Whether the simulator's results are at hand, for all of the best case.
bool feed_is_possible(Reducer *reducer);

// The instructions are the candidate's, and come from the best case. Each of these gives false, and
// changes nothing, where the result is a pointer or nothing.

// A result that is no scalar or vector becomes zero. With `check_operands` the operands become
// outputs: otherwise they might go unused, and a bug in their code would be optimised away.
bool feed_result(LaneTables *tables, Inst *inst, bool check_operands);
// Feeds one use of a value, and leaves the others.
bool feed_operand(LaneTables *tables, Inst *user, uint32_t operand);

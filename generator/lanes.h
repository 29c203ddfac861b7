// Reads from a chosen lane, which give poison where that lane is absent.
#pragma once

#include "generator/values.h"

// An op of SHAPE_READ. The result is often guarded against absent lanes, and else may be poison.
Value read_lane(Generator *gen, const OpRequest *request);
// Whether a lane can tell that the one which it reads is present.
bool can_guard_reads(const Generator *gen);
// Where it can. If this sets `present`, the result is poison where that is false, though its facts
// say not.
Value read_unguarded(Generator *gen, const OpRequest *request, Value *present);
// Reads `partial` only from lanes where it is `defined`, and produces that.
void read_defined_lanes(Generator *gen, Value partial, Value defined);

// Reads from a chosen lane, which give poison where that lane is absent.
#pragma once

#include "generator/values.h"

// An op of SHAPE_READ. The result is often guarded against absent lanes, and else may be poison.
Value read_lane(Generator *gen, const Request *request);
// Reads `partial` only from lanes where it is `defined`, and produces that.
void read_defined_lanes(Generator *gen, Value partial, Value defined);

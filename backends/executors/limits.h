// The limits that Vulkan and OpenGL have in common. A case past one is unsupported.
#pragma once

#include "program/case.h"

// Amounts are doubles, since a product of array lengths may be vast. Where false, `why` says
// "it allows LIMIT WHAT, not AMOUNT".
bool limit_holds(double amount, uint32_t limit, const char *what, Error *why);
bool limits_hold_dispatch(const Case *test, const Module *module, const uint32_t max_groups[3],
                          uint32_t max_shared_bytes, Error *why);
// Of an OpTypeArray; 1 where it is not known.
double limit_array_length(const Module *module, const Case *test, const Inst *array);

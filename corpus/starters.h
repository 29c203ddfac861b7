// Cases built into the program, which a new campaign runs before any generated one.
#pragma once

#include "program/target.h"

size_t starter_count(void);
const char *starter_name(size_t index);
// The case, fitted to the target's types and subgroup size: proved defined, and with a ROLE_LAYOUT
// buffer like a generated one. Where the target cannot run it at all, `why` says what it lacks.
bool starter_case(size_t index, const Target *target, Case *test, Error *why);

// Clears away what an edit has left without a use.
#pragma once

#include "program/case.h"

// A bug may need dead code, so the reducer prunes only as much as the failure allows.
typedef enum {
    PRUNE_DECLARATIONS, // functions, globals and buffers
    PRUNE_VALUES,       // also values, and variables that are never read
    PRUNE_CONSTRUCTS,   // also idle constructs, phis of one value, and needless blocks
} Pruning;

// The module has been through `repair`.
void prune(Module *module, Case *test, Pruning level);

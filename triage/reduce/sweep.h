// Clears away what an edit has left without a use.
#pragma once

#include "program/case.h"

// A bug may need dead code, so the reducer sweeps only as hard as the failure allows.
typedef enum {
    SWEEP_DECLARATIONS, // functions, globals and buffers
    SWEEP_VALUES,       // also values, and variables that are never read
    SWEEP_CONSTRUCTS,   // also idle constructs, phis of one value, and needless blocks
} Sweep;

// The module has been through `repair`.
void sweep(Module *module, Case *test, Sweep level);

// A case during which a real GPU hung or was lost is kept as files, since it may become no finding:
// it may be a reducer's candidate, or one suspect among several.
#pragma once

#include "backends/backend.h"

// Writes it to the folder, and waits for the disk. Gives a sentence that tells the user where it is
// and how to run it, or why it could not be kept.
ALLOCATOR char *lost_case_keep(const char *directory, const Route *route,
                               const Execution *execution);

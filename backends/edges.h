// The edges that code under test has taken, where it was built with -fsanitize=fuzzer-no-link.
#pragma once

#include "base/base.h"

enum {
    EDGE_COUNTERS = 1 << 17 // in larger code, edges share them
};

// Plain data. {0} is empty.
typedef struct {
    uint64_t instrumented; // edges in the code that the worker has loaded
    uint8_t counters[EDGE_COUNTERS];
} Edges;

// In a worker: moves the code's own counters to `shared`. A signal handler may call it.
void edges_flush(Edges *shared);
// Outside the worker: moves them on to `total`, unless that is NULL.
void edges_collect(Edges *shared, Edges *total);

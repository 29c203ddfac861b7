// Reductions that a user watches: progress on stderr, and Ctrl-C to stop with the best so far.
#pragma once

#include "triage/process.h"

typedef struct {
    const volatile sig_atomic_t *interrupted;
    double shown; // seconds into the reduction
    bool drawn;   // the cursor stands at the end of a line that is redrawn
} ReduceWatch;

// Catches interrupts, and hooks the options up to `watch`, which must outlive them.
void reduce_watch_begin(ReduceWatch *watch, TriageOptions *options);
// Clears the line, after each reduction.
void reduce_watch_clear(ReduceWatch *watch);
// Keeps in the campaign's folder each candidate that costs a real GPU a reset, and says so.
GpuWatcher reduce_watch_gpu(char *directory);

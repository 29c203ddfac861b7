// What a backend holds. Private to backend.c and backend_step.c.
#pragma once

#include "backends/executors/executor.h"
#include "backends/probe.h"
#include "backends/worker.h"

struct Backend {
    Route route;
    const Executor *executor;
    BackendOptions options;
    Worker *worker;       // NULL between one's death and the next step
    Target offered;       // the target that callers see; it never changes
    Target current;       // of the worker, whose vector width may have changed
    uint32_t native_size; // of the first worker
    char *gl_extensions;  // or NULL
    uint32_t resets;      // of the GPU, when the worker started
    bool lost_last;       // the last execution lost the GPU
    Probes probes;
};

// Starts one where there is none that can be trusted. Fails where the device may not be used.
bool backend_ensure_worker(Backend *backend, Error *error);
void backend_drop_worker(Backend *backend);

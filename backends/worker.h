// A worker process, from outside: starting it, asking it, and telling how it ended.
#pragma once

#include "backends/channel.h"

typedef struct Worker Worker;

// Opens the route on the device at Route.device's manifest and ordinal. Where it gives NULL, the
// greeting holds the error.
Worker *worker_start(const Route *route, const BackendOptions *options, Greeting *greeting);
// NULL is fine.
void worker_stop(Worker *worker);
bool worker_alive(Worker *worker);
// As the executor gave them, or NULL.
const char *worker_gl_extensions(const Worker *worker);

typedef enum {
    CALL_ANSWERED,
    CALL_DIED,        // it crashed, or hung and was killed
    CALL_DEVICE_HUNG, // likewise, having hung in a dispatch
    CALL_INTERRUPTED,
} CallEnd;

// `result` comes with the component that starts the step, and gets the log. Where the worker died
// it gets the verdict, the component then running, and the rest of what is known.
CallEnd worker_call(Worker *worker, Message *request, Message *reply, StepResult *result);

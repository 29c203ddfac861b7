// An executor runs a case on a device. All but `find_manifests` is called in a worker.
#pragma once

#include "backends/backend.h"

typedef VEC(char *) Paths;

typedef enum {
    RUN_FINISHED,
    RUN_UNSUPPORTED,
    RUN_REJECTED,
    RUN_LOST, // the device is of no further use
} RunOutcome;

typedef struct {
    const char *name;
    const char *summary;
    const char *remedy; // how to get a device, for a machine that has none
    bool runs_glsl;     // it takes the `glsl` stage's desktop GLSL, not SPIR-V
    // For an executor with drivers, else NULL: their manifests, and the variables that make the
    // loader use just one. The list of variables ends with NULL.
    void (*find_manifests)(const Settings *environment, Paths *manifests);
    const char *const *manifest_variables;
    // Opens the device with Device.ordinal and fills in the rest of both structs; `target` comes
    // as target_everything. `argument` is the route's, or NULL. Unless the driver fails to load,
    // it sets `device_count`, even where it then gives NULL for failure.
    void *(*open)(const char *argument, Device *device, Target *target, uint32_t *device_count,
                  Error *error);
    // `test` has passed target_runs. Its buffers are updated in place.
    RunOutcome (*run)(void *state, Case *test, const char *source, Error *why);
    void (*close)(void *state);
} Executor;

extern const Executor SIM_EXECUTOR;
extern const Executor VULKAN_EXECUTOR;
extern const Executor GL_EXECUTOR;

// NULL for an unknown name, and past the last one.
const Executor *executor_find(const char *name);
const Executor *executor_at(size_t index);
// Adds a test's or a benchmark's own executor. A worker is the same program started again, without
// its main, so call this from a function with __attribute__((constructor)).
void executor_register(const Executor *executor);

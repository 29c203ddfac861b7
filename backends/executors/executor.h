// An executor runs a case on a device. `open` and what follows it are called in a worker.
#pragma once

#include "backends/backend.h"
#include "backends/environment.h"

typedef VEC(char *) Paths;

typedef enum {
    RUN_FINISHED, // it gave what Executor.gives says
    RUN_UNSUPPORTED,
    RUN_REJECTED,
    RUN_LOST, // the device is of no further use
    // The device itself stopped the run, and is as good as before. These two set RunContext.fault.
    RUN_FAULT,   // as for an access outside mapped memory: a `crash`
    RUN_ENDLESS, // it ran past the device's own step limit: a `hang`
} RunOutcome;

// What goes with a case into one run, and what comes back beside its buffers.
typedef struct {
    const char *source; // for an executor that takes source text; else NULL
    // Instructions that the simulator executed for the case, summed over lanes; 0 if not known.
    uint64_t lane_steps;
    // NULL unless the run is repeated to collect artefacts for a finding. Then an executor that
    // `attaches` adds what a report should carry, however the run ends.
    Artefacts *attachments;
    CodeFeatures *features; // NULL, or for an executor that `gives_features` to add to
    // The kind of fault in a few fixed words, which identify the finding: nothing in them may vary
    // by case. The run's Error tells the rest.
    char fault[FAULT_SIZE];
} RunContext;

typedef struct {
    const char *name;
    const char *summary;
    const char *remedy;  // how to get a device, for a machine that has none
    Language takes;      // SPIR-V, or source text that the route's last stage must give
    Language gives;      // buffers; or machine code, for one that only compiles
    bool attaches;       // see RunContext.attachments
    bool gives_features; // see RunContext.features
    bool simulated;      // it takes any subgroup size, and lays out its lanes as Case.layout says
    // If not NULL, checks the route's argument, where there is one.
    bool (*check)(const char *argument, Error *error);
    // For an executor with an OpenGL context, else NULL: its extensions, separated by spaces.
    const char *(*gl_extensions)(void *state);
    // For an executor with drivers, else NULL: their manifests, and the variables that make the
    // loader use just one. The list of variables ends with NULL.
    void (*find_manifests)(const Settings *environment, Paths *manifests);
    const char *const *manifest_variables;
    // For an executor that brings its own driver on a shim (backends/mesa.h), else NULL: adds what
    // its process needs to `setup`, which comes with the route's variables. Its routes have an
    // argument, and its device is never a real GPU.
    bool (*set_up)(const Route *route, DriverSetup *setup, Error *error);
    const char *const *listed; // with set_up: the arguments to list as devices, and then NULL
    // With set_up, or NULL: for a report, what to put before a program's name in a shell, so that
    // it gets this device on a machine that lacks the GPU.
    char *(*shell_prefix)(const char *argument);
    // Opens the device with Device.ordinal and fills in the rest of both structs; `target` comes
    // as target_everything. `argument` is the route's, or NULL. Unless the driver fails to load,
    // it sets `device_count`, even where it then gives NULL for failure.
    void *(*open)(const char *argument, Device *device, Target *target, uint32_t *device_count,
                  Error *error);
    // `test` has passed target_runs. Its buffers are updated in place.
    RunOutcome (*run)(void *state, Case *test, RunContext *context, Error *why);
    void (*close)(void *state);
} Executor;

extern const Executor SIM_EXECUTOR;
extern const Executor VULKAN_EXECUTOR;
extern const Executor GL_EXECUTOR;
extern const Executor AMD_EXECUTOR;
extern const Executor COMPILE_EXECUTOR;

// NULL for an unknown name, and past the last one.
const Executor *executor_find(const char *name);
const Executor *executor_at(size_t index);
const Executor *route_executor(const Route *route);
// Adds a test's or a benchmark's own executor. A worker is the same program started again, without
// its main, so call this from a function with __attribute__((constructor)).
void executor_register(const Executor *executor);

// An executor calls this between compiling and dispatching, so that a slow compiler is not taken
// for a hung device, and a campaign has the case on disk by then.
void executor_dispatching(void);
// From here on a part of wavefuzz is at work, such as an emulator that runs the driver's code; with
// NULL, the driver again, as at the start of each run. A crash, a timeout or RUN_LOST meanwhile is
// that part's, never the driver's. A wrong result or a fault is the driver's, and names that part
// as another that could be at fault. Any thread may call it.
void executor_announce(const Component *own);
// Sets Device.driver to the first word of `name`, in lower case.
void device_set_driver(Device *device, const char *name);
// From the 16 bytes that both APIs give.
void device_set_uuid(Device *device, const uint8_t *bytes);
// Sets Device.version to the first number with a dot in `text`, if there is one.
bool device_set_version(Device *device, const char *text);

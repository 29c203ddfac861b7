// An open route. Its stages and its driver run in a worker process, which is replaced when it
// dies. One thread at a time may use a backend, and only in the process that opened it.
#pragma once

#include "backends/edges.h"
#include "backends/emulator/code_features.h"
#include "backends/route.h"

#include <signal.h>

enum {
    BACKEND_DEFAULT_TIMEOUT = 20,
    FAULT_SIZE = 96,
};

// What an executor is to run.
typedef struct {
    const Case *test;
    const char *source;  // of the last stage, for an executor that takes source text; or NULL
    const Case *given;   // the route's input, from which stages made `test`; or NULL
    uint64_t lane_steps; // as in RunContext
    bool attach;         // ask for StepResult.attachments, which are costly
} Execution;

// Called for real GPUs only, in the thread that uses the backend. Either function may be NULL.
typedef struct {
    // While the driver compiles. The dispatch, which may take the machine down, waits for it.
    void (*before_dispatch)(void *context);
    // The GPU hung or was lost during this execution, though another may have caused it.
    void (*lost)(void *context, const Route *route, const Execution *execution);
    void *context;
} GpuWatcher;

// {0} gives the defaults.
typedef struct {
    // Seconds that one step may compute, or be blocked. Waiting for a processor does not count.
    double timeout;
    // How often a real GPU may hang or be lost, and still be used again.
    uint32_t max_resets;
    GpuWatcher gpu;
    bool show_output; // let the driver and the tools write to our stderr, rather than capture it
    // If not NULL: once it is set, the step in flight is abandoned and the call fails.
    const volatile sig_atomic_t *interrupted;
    Edges *edges; // if not NULL, those that each step takes are added to it
    CodeFeatures
        *code_features; // if not NULL and empty, it gets those of the next run that has any
} BackendOptions;

typedef struct Backend Backend;

// Finds the device and starts the worker. NULL on failure. `options` may be NULL.
Backend *backend_open(const Route *route, const BackendOptions *options, Error *error);
// The same, after route_parse.
Backend *backend_open_text(const char *text, const RouteSettings *settings,
                           const BackendOptions *options, Error *error);
// NULL is fine.
void backend_close(Backend *backend);
// The route to store with a finding: with its Device, and the variables that set its size.
const Route *backend_route(const Backend *backend);
// What the executor runs, less what the stages cannot translate.
const Target *backend_target(const Backend *backend);

// Gives a case without a subgroup size the route's, and makes the device run at the case's size:
// as a required size, or by restarting Mesa's software drivers with another vector width. Where
// false, `why` names what the route lacks to run the case.
bool backend_fit(Backend *backend, Case *test, Error *why);
// As backend_target, but with the sizes that the device has since the last backend_fit.
const Target *backend_fitted_target(const Backend *backend);
// False once a real GPU has hung or been lost more often than `max_resets`, on any backend.
bool backend_usable(const Backend *backend, Error *why);
// Whether it is a real GPU that may not be reset at all.
bool backend_is_fragile(const Backend *backend);
// BackendOptions.interrupted, for work that is done in this process on the backend's behalf.
Interruption backend_interruption(Backend *backend);
// For the functions of stage.h that run nothing. `stage` need not be one of the route's.
StageCall backend_stage_call(const Backend *backend, const RouteStep *stage, Language wanted);
// Whether the quirk changes what any of the stages does.
bool backend_uses_quirk(const Backend *backend, Quirk quirk);

// What a driver is blamed as.
Component device_component(const Device *device);
// Whether backend_fit can get that subgroup size from a device with that target.
bool device_offers_size(const Device *device, const Target *target, uint32_t size);

// Whether a real GPU hung or was lost during a step, and how surely because of it.
typedef enum {
    LOSS_NONE,
    LOSS_UNCONFIRMED, // other steps were in flight too, and this one could not be run again
    LOSS_ALONE,       // with no other step in flight
    LOSS_REPEATED,    // among others, and again with those paused
} GpuLoss;

typedef struct {
    // Where it finished, agree; but compiled for an executor that gives no buffers. Else
    // unsupported, rejected, crash or hang.
    Verdict verdict;
    Component component; // a driver goes by its Device.driver
    Components others;   // that could be at fault too, if it failed or turns out wrong
    char *message;       // unless it finished
    int signal;          // that killed the worker or a tool, or 0
    char *frames; // of a crash, innermost first, a line each: "MODULE SYMBOL" or "MODULE +0xOFFSET"
    char *log;    // the end of what the worker printed during the step, or NULL
    char *fault;  // of a crash or hang that the device detected: RunContext.fault; else NULL
    GpuLoss loss;
    double seconds;          // inside the code under test
    Translation translation; // a stage's output; empty if the worker died
    Buffers buffers;         // an executor's output, in the case's order
    Artefacts attachments;   // an executor's, if they were asked for
} StepResult;

void step_result_free(StepResult *result);

// These run one stage or the executor, unjudged; most callers want judge/judge.h. They fail only
// where the backend is of no further use or was interrupted, and then leave nothing to free.
// `stage` need not be one of the route's; `wanted` is as in StageCall.
bool backend_translate(Backend *backend, const RouteStep *stage, Language wanted, const Case *test,
                       StepResult *result, Error *error);
// As stage_take_detour.
bool backend_take_detour(Backend *backend, const RouteStep *stage, Language wanted, size_t number,
                         const Case *test, const Artefacts *made, StepResult *result, Error *error);
// Where a real GPU is reset meanwhile, the step runs again with all others paused.
bool backend_execute(Backend *backend, const Execution *execution, StepResult *result,
                     Error *error);

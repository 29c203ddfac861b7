#include "backends/backend.h"

#include "backends/discover.h"
#include "backends/executors/manifests.h"
#include "backends/gpu_turn.h"
#include "backends/probe.h"
#include "backends/worker.h"

// Mesa's software drivers have a lane for each 32 bits of this many.
static const char WIDTH_VARIABLE[] = "LP_NATIVE_VECTOR_WIDTH";

struct Backend {
    Route route;
    const Executor *executor;
    BackendOptions options;
    Worker *worker;       // NULL between one's death and the next step
    Target offered;       // to callers; it never changes
    Target current;       // of the worker, whose vector width may have changed
    uint32_t native_size; // of the first worker
    char *gl_extensions;  // or NULL
    uint32_t resets;      // of the GPU, when the worker started
    bool lost_last;       // the GPU, in the last execution
    Probes probes;
};

bool backend_usable(const Backend *backend, Error *why) {
    const Device *device = &backend->route.device;
    return gpu_resets(device) <= backend->options.max_resets ||
           FAIL(why, ERROR_MACHINE,
                "%s hung or was lost, and is not used again unless --max-resets allows it",
                device->name);
}

bool backend_is_fragile(const Backend *backend) {
    return backend->route.device.hardware && backend->options.max_resets == 0;
}

static void drop_worker(Backend *backend) {
    worker_stop(backend->worker);
    backend->worker = NULL;
}

static bool ensure_worker(Backend *backend, Error *error) {
    if (!backend_usable(backend, error)) {
        return false;
    }
    // A reset may have cost an idle worker its device too, which its next case would be blamed for.
    uint32_t resets = gpu_resets(&backend->route.device);
    if (backend->worker && backend->resets == resets && worker_alive(backend->worker)) {
        return true;
    }
    drop_worker(backend);
    backend->resets = resets;
    Greeting greeting;
    backend->worker = worker_start(&backend->route, &backend->options, &greeting);
    if (!backend->worker) {
        *error = greeting.error;
        return false;
    }
    backend->route.device = greeting.device;
    backend->current = greeting.target;
    free(backend->gl_extensions);
    backend->gl_extensions = text_copy(worker_gl_extensions(backend->worker));
    return true;
}

static bool has_vector_width(const Device *device) {
    return strcmp(device->driver, "lavapipe") == 0 || strcmp(device->driver, "llvmpipe") == 0;
}

static bool has_size(const Target *target, uint32_t size) {
    return size == target->subgroup_size ||
           (target_has(target, FEATURE_REQUIRED_SIZE) && __builtin_popcount(size) == 1 &&
            size >= target->min_subgroup_size && size <= target->max_subgroup_size);
}

bool device_offers_size(const Device *device, const Target *target, uint32_t size) {
    return has_size(target, size) ||
           (has_vector_width(device) && (size == 4 || size == 8 || size == 16));
}

static bool select_size(Backend *backend, uint32_t size, Error *why) {
    const Target *target = &backend->current;
    if (backend->executor->simulated && __builtin_popcount(size) == 1 &&
        size >= target->min_subgroup_size && size <= target->max_subgroup_size) {
        return true;
    }
    if (!has_size(target, size) && device_offers_size(&backend->route.device, target, size)) {
        char width[16];
        snprintf(width, sizeof width, "%u", size * 32);
        settings_set(&backend->route.settings.environment, WIDTH_VARIABLE, width);
        drop_worker(backend);
        backend->current.subgroup_size = 0; // unknown, should the new worker fail
        backend->current.max_subgroup_size = 0;
        if (!ensure_worker(backend, why)) {
            return false;
        }
    }
    return has_size(target, size) || FAIL(why, ERROR_MACHINE, "it lacks subgroup size %u", size);
}

static void offer_target(Backend *backend) {
    Target *target = &backend->offered;
    *target = backend->current;
    uint32_t size = backend->route.settings.subgroup_size;
    if (size == 0) {
        return;
    }
    if (target->min_subgroup_size < target->max_subgroup_size) {
        uint64_t most = (uint64_t)size * target->max_workgroup_subgroups;
        target->max_invocations = (uint32_t)MIN(target->max_invocations, most);
        target->features &= ~FEATURE_BIT(FEATURE_VARYING_SIZE);
    }
    target->subgroup_size = target->min_subgroup_size = target->max_subgroup_size = size;
}

static bool start(Backend *backend, Error *error) {
    Route *route = &backend->route;
    Device device;
    if (!discover_route_device(route, &device, error)) {
        return false;
    }
    route->device = device;
    // Inherited, it would be missing from findings.
    const char *width = manifest_variable(&route->settings.environment, WIDTH_VARIABLE);
    if (width && has_vector_width(&device)) {
        settings_set(&route->settings.environment, WIDTH_VARIABLE, width);
    }
    uint32_t size = route->settings.subgroup_size;
    if (!ensure_worker(backend, error) || (size && !select_size(backend, size, error))) {
        return false;
    }
    backend->native_size = backend->current.subgroup_size;
    offer_target(backend);
    return true;
}

Backend *backend_open(const Route *route, const BackendOptions *options, Error *error) {
    Backend *backend = mem_zeroed(1, sizeof *backend);
    backend->route = route_copy(route);
    backend->executor = executor_find(route->executor.name);
    backend->options = options ? *options : (BackendOptions){0};
    if (!start(backend, error)) {
        char *text = route_text(route);
        error_prefix(error, "route '%s'", text);
        free(text);
        backend_close(backend);
        return NULL;
    }
    return backend;
}

void backend_close(Backend *backend) {
    if (backend) {
        drop_worker(backend);
        probes_free(&backend->probes);
        free(backend->gl_extensions);
        route_free(&backend->route);
        free(backend);
    }
}

const Route *backend_route(const Backend *backend) {
    return &backend->route;
}

const Target *backend_target(const Backend *backend) {
    return &backend->offered;
}

const Target *backend_fitted_target(const Backend *backend) {
    return &backend->current;
}

bool backend_uses_quirk(const Backend *backend, Quirk quirk) {
    bool uses = false;
    for (size_t i = 0; i < backend->route.stages.count; i++) {
        StageCall call = route_stage_call(&backend->route, i);
        call.gl_extensions = call.gl_extensions ? backend->gl_extensions : NULL;
        uses |= stage_uses_quirk(&call, quirk);
    }
    return uses;
}

Probes *backend_probes(Backend *backend) {
    return &backend->probes;
}

bool backend_fit(Backend *backend, Case *test, Error *why) {
    SubgroupControl *subgroup = &test->subgroup;
    if (subgroup->size == 0) {
        subgroup->size = backend->route.settings.subgroup_size;
    }
    if (!select_size(backend, subgroup->size ? subgroup->size : backend->native_size, why)) {
        return false;
    }
    Target target = backend->current;
    if (subgroup->size && backend->executor->simulated) {
        target.subgroup_size = target.max_subgroup_size = subgroup->size;
    } else if (subgroup->size && target.min_subgroup_size < target.max_subgroup_size &&
               target_has(&target, FEATURE_REQUIRED_SIZE)) {
        // Also at the default size, from which SPIR-V 1.6 lets the driver depart.
        subgroup->required = true;
        subgroup->varying = false;
    }
    return target_runs(&target, test, why);
}

void step_result_free(StepResult *result) {
    free(result->message);
    free(result->frames);
    free(result->log);
    translation_free(&result->translation);
    buffers_free(&result->buffers);
    *result = (StepResult){0};
}

// Takes over the request, and puts the case into it. A worker that died gives an empty reply.
static bool call(Backend *backend, Message *request, const Case *test, Message *reply,
                 StepResult *result, Error *error) {
    if (!ensure_worker(backend, error)) {
        message_free(request);
        return false;
    }
    json_object_set_new(request->head, "case", case_pack(test, &request->blob));
    CallEnd end = worker_call(backend->worker, request, reply, result);
    bool executed = request->envelope.request == REQUEST_EXECUTE;
    message_free(request);
    if (end != CALL_ANSWERED || reply->envelope.retire) {
        drop_worker(backend);
    }
    if (end == CALL_ANSWERED) {
        result->verdict = reply->envelope.verdict;
        result->seconds = reply->envelope.seconds;
        result->message = text_copy(reply->text);
    }
    bool lost = executed && end == CALL_ANSWERED && result->verdict == VERDICT_CRASH;
    if (backend->route.device.hardware && (lost || end == CALL_DEVICE_HUNG)) {
        result->loss = LOSS_ALONE;
    }
    return end != CALL_INTERRUPTED || FAIL(error, ERROR_MACHINE, "interrupted");
}

bool backend_translate(Backend *backend, const RouteStep *stage, bool last, const Case *test,
                       StepResult *result, Error *error) {
    *result = (StepResult){0};
    snprintf(result->component.name, sizeof result->component.name, "%s", stage->name);
    Message request = {
        .envelope.request = REQUEST_TRANSLATE,
        .head = json_pack("{s:s, s:s?, s:b}", "stage", stage->name, "argument", stage->argument,
                          "last", last),
    };
    Message reply;
    if (!call(backend, &request, test, &reply, result, error)) {
        return false;
    }
    Translation *translation = &result->translation;
    bool ok = !reply.head || translation_unpack(reply.head, &reply.blob, translation, error);
    if (ok && reply.head) {
        result->component = translation->component;
        result->message = text_copy(translation->message);
    } else if (ok) { // the worker died, and a report still needs the command lines
        StageCall lost =
            route_stage_call(&backend->route, last ? backend->route.stages.count - 1 : 0);
        lost.name = stage->name;
        lost.argument = stage->argument;
        *translation = stage_rehearse(lost, test);
    }
    message_free(&reply);
    if (!ok) {
        step_result_free(result);
    }
    return ok;
}

static bool execute(Backend *backend, const Execution *execution, StepResult *result,
                    Error *error) {
    const Case *test = execution->test;
    *result = (StepResult){.component = device_component(&backend->route.device)};
    Message request = {
        .envelope.request = REQUEST_EXECUTE,
        .head = json_object(),
        .text = backend->executor->gl_extensions ? text_copy(execution->source) : NULL,
    };
    Message reply;
    if (!call(backend, &request, test, &reply, result, error)) {
        return false;
    }
    if (result->verdict == VERDICT_AGREE) {
        result->buffers = buffers_copy(&test->buffers);
        size_t offset = 0;
        FOR_EACH (buffer, &result->buffers) {
            size_t size = MIN(buffer->data.count, reply.blob.count - offset);
            buffer->data.count = 0;
            VEC_APPEND(&buffer->data, reply.blob.items + offset, size);
            offset += size;
        }
    }
    message_free(&reply);
    return true;
}

// Leaves GpuTurn.alone set where the step must run again.
static bool take_turn(Backend *backend, GpuTurn *turn, const Execution *execution,
                      StepResult *result, Error *error) {
    gpu_turn_begin(turn);
    bool ran = execute(backend, execution, result, error);
    backend->lost_last = ran && result->loss != LOSS_NONE;
    gpu_turn_end(turn, backend->lost_last);
    return ran;
}

static void report_loss(const Backend *backend, const Execution *execution) {
    const GpuWatcher *watcher = &backend->options.gpu;
    if (backend->lost_last && watcher->lost) {
        watcher->lost(watcher->context, &backend->route, execution);
    }
}

// `result` comes with what the step gave among the others.
static bool execute_again_alone(Backend *backend, GpuTurn *turn, const Execution *execution,
                                StepResult *result, Error *error) {
    const GpuTurn crowded = *turn;
    bool was_lost = backend->lost_last;
    StepResult again;
    bool ran = take_turn(backend, turn, execution, &again, error);
    if (!ran && was_lost && !gpu_turn_saw_culprit(&crowded)) {
        result->loss = LOSS_UNCONFIRMED;
        return true;
    }
    step_result_free(result);
    *result = again;
    if (!was_lost) {
        report_loss(backend, execution);
    } else if (backend->lost_last) {
        result->loss = LOSS_REPEATED;
    }
    return ran;
}

bool backend_execute(Backend *backend, const Execution *execution, StepResult *result,
                     Error *error) {
    if (!backend->route.device.hardware) {
        return execute(backend, execution, result, error);
    }
    GpuTurn turn = {.device = &backend->route.device};
    if (backend->lost_last) { // this is likely to be the same case, or one much like it
        gpu_turn_ask_alone(&turn);
    }
    bool ran = take_turn(backend, &turn, execution, result, error);
    report_loss(backend, execution);
    return turn.alone ? execute_again_alone(backend, &turn, execution, result, error) : ran;
}

Component device_component(const Device *device) {
    Component component;
    snprintf(component.name, sizeof component.name, "%s", device->driver);
    snprintf(component.version, sizeof component.version, "%s", device->version);
    return component;
}

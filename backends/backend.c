// Opens a route, keeps a worker running for it, and sets the device to each case's subgroup size.
#include "backends/backend_state.h"

#include "backends/discover.h"
#include "backends/executors/manifests.h"
#include "backends/gpu_turn.h"

// The vector width of Mesa's software drivers, in bits: they have a lane for each 32.
static const char WIDTH_VARIABLE[] = "LP_NATIVE_VECTOR_WIDTH";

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

static bool is_interrupted(void *context) {
    const Backend *backend = context;
    return backend->options.interrupted && *backend->options.interrupted;
}

Interruption backend_interruption(Backend *backend) {
    return (Interruption){is_interrupted, backend};
}

void backend_drop_worker(Backend *backend) {
    worker_stop(backend->worker);
    backend->worker = NULL;
}

bool backend_ensure_worker(Backend *backend, Error *error) {
    if (!backend_usable(backend, error)) {
        return false;
    }
    // A GPU reset may have invalidated an idle worker's device too. Its next case must not be
    // blamed for that.
    uint32_t resets = gpu_resets(&backend->route.device);
    if (backend->worker && backend->resets == resets && worker_alive(backend->worker)) {
        return true;
    }
    backend_drop_worker(backend);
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
        backend_drop_worker(backend);
        backend->current.subgroup_size = 0; // unknown, should the new worker fail
        backend->current.max_subgroup_size = 0;
        if (!backend_ensure_worker(backend, why)) {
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
    // Copied into the route, so that findings record a width that was only inherited.
    const char *width = manifest_variable(&route->settings.environment, WIDTH_VARIABLE);
    if (width && has_vector_width(&device)) {
        settings_set(&route->settings.environment, WIDTH_VARIABLE, width);
    }
    uint32_t size = route->settings.subgroup_size;
    if (!backend_ensure_worker(backend, error) || (size && !select_size(backend, size, error))) {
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

Backend *backend_open_text(const char *text, const RouteSettings *settings,
                           const BackendOptions *options, Error *error) {
    Route route;
    if (!route_parse(text, settings, &route, error)) {
        return NULL;
    }
    Backend *backend = backend_open(&route, options, error);
    route_free(&route);
    return backend;
}

void backend_close(Backend *backend) {
    if (backend) {
        backend_drop_worker(backend);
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

StageCall backend_stage_call(const Backend *backend, const RouteStep *stage, Language wanted) {
    return (StageCall){
        .name = stage->name,
        .argument = stage->argument,
        .settings = &backend->route.settings.stages,
        .wanted = wanted,
        .gl_extensions = wanted == LANGUAGE_OPENGL_GLSL ? backend->gl_extensions : NULL,
    };
}

bool backend_uses_quirk(const Backend *backend, Quirk quirk) {
    const Route *route = &backend->route;
    bool uses = false;
    for (size_t i = 0; i < route->stages.count; i++) {
        StageCall call =
            backend_stage_call(backend, &route->stages.items[i], route_wanted(route, i));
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
    Feature requiring = required_size_feature(case_stage(test));
    if (subgroup->size && backend->executor->simulated) {
        target.subgroup_size = target.max_subgroup_size = subgroup->size;
    } else if (subgroup->size && target.min_subgroup_size < target.max_subgroup_size &&
               target_has(&target, requiring)) {
        // Also at the default size, from which SPIR-V 1.6 lets the driver depart.
        subgroup->required = true;
        subgroup->varying = false;
    } else if (subgroup->size && subgroup->size != target.subgroup_size) {
        return FAIL(why, ERROR_MACHINE, "it lacks %s", feature_name(requiring));
    }
    return target_runs(&target, test, why);
}

Component device_component(const Device *device) {
    return component_named(device->driver, device->version);
}

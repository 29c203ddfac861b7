#include "backends/default_routes.h"

#include "backends/discover.h"

// Opening a device takes a process, so of an emulator's chips only the first is tried.
static Discovery discover(bool with_compilers, const RouteSettings *settings) {
    Discovery discovery = {0};
    for (size_t i = 0; executor_at(i); i++) {
        const Executor *executor = executor_at(i);
        bool runs = executor->gives == LANGUAGE_BUFFERS;
        if (runs && executor->set_up) {
            discover_listed(executor, 0, settings, &discovery);
        } else if (runs || with_compilers) {
            discover_executor(executor, settings, &discovery);
        }
    }
    return discovery;
}

static void add_route(Routes *routes, const char *prefix, const FoundDevice *found,
                      const RouteSettings *settings) {
    char *text = text_format("%s%s", prefix, found->route);
    Route route;
    Error error;
    if (route_parse(text, settings, &route, &error)) {
        route.device = found->device;
        VEC_PUSH(routes, route);
    }
    free(text);
}

static void add_every_device(const Discovery *discovery, const RouteSettings *settings,
                             Routes *routes) {
    FOR_EACH (found, &discovery->devices) {
        const Executor *executor = executor_find(found->executor);
        if (executor->takes == LANGUAGE_SPIRV) {
            add_route(routes, "", found, settings);
        }
        if (!executor->set_up) {
            add_route(routes, "glsl+", found, settings);
        }
    }
}

// lavapipe and llvmpipe are one compiler behind two APIs.
static const char *compiler_of(const Device *device) {
    return strcmp(device->driver, "llvmpipe") == 0 ? "lavapipe" : device->driver;
}

// Whether an earlier or a newer device tests the same compiler. An emulated chip supersedes the
// `compile` route for the same chip, which would find little more.
static bool is_superseded(const Discovery *discovery, const FoundDevice *found) {
    FOR_EACH (other, &discovery->devices) {
        int order = strverscmp(other->device.version, found->device.version);
        if (!other->device.hardware &&
            strcmp(compiler_of(&other->device), compiler_of(&found->device)) == 0 &&
            (order > 0 || (order == 0 && other < found))) {
            return true;
        }
    }
    return false;
}

// The translators are tested once, in front of the simulator, which alone would test nothing.
static void add_current(const Discovery *discovery, bool with_gpus, const RouteSettings *settings,
                        Routes *routes) {
    FOR_EACH (found, &discovery->devices) {
        const Executor *executor = executor_find(found->executor);
        if (found->device.hardware ? with_gpus : !is_superseded(discovery, found)) {
            bool translated = executor->simulated || executor->takes != LANGUAGE_SPIRV;
            add_route(routes, translated ? "glsl+" : "", found, settings);
        }
    }
}

Routes default_routes(DefaultRoutes kind, const RouteSettings *settings) {
    Discovery discovery = discover(kind != DEFAULT_EVERY_DEVICE, settings);
    Routes routes = {0};
    if (kind == DEFAULT_EVERY_DEVICE) {
        add_every_device(&discovery, settings, &routes);
    } else {
        add_current(&discovery, kind == DEFAULT_CURRENT, settings, &routes);
    }
    discovery_free(&discovery);
    return routes;
}

#include "backends/discover.h"

#include "backends/executors/manifests.h"
#include "backends/worker.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

// One manifest's devices. Asking takes a process for each, so the answers are kept.
typedef struct {
    char *key;
    VEC(FoundDevice) devices;
    char *failure; // or NULL
    bool broken;   // the failure may hide a device
} Listing;

static VEC(Listing) listings;
static pthread_mutex_t listings_lock = PTHREAD_MUTEX_INITIALIZER;

// Machines have drivers for GPUs that they lack, for other processors and for an older Vulkan.
// Those never give a device. The loader names a library that it fails to load.
static bool may_hide_device(const Greeting *greeting) {
    const char *message = greeting->error.message;
    if (greeting->driver_loaded) {
        return greeting->device_count > 0 && !strstr(message, " lacks ") &&
               !strstr(message, "gives no OpenGL");
    }
    bool declined = strstr(message, "does not load") && !strstr(message, ".so") &&
                    !strstr(message, "JSON") && !strstr(message, "MEMORY");
    return !declined && !strstr(message, "ELF class");
}

static void ask_workers(const Executor *executor, Route *route, Listing *listing) {
    uint32_t count = 1;
    for (uint32_t ordinal = 0; ordinal < count; ordinal++) {
        route->device.ordinal = ordinal;
        Greeting greeting;
        worker_stop(worker_start(route, &(BackendOptions){0}, &greeting));
        count = MAX(count, greeting.device_count);
        if (greeting.opened) {
            VEC_PUSH(&listing->devices, (FoundDevice){.executor = executor->name,
                                                      .device = greeting.device,
                                                      .target = greeting.target});
        } else if (!listing->broken) {
            free(listing->failure);
            listing->failure = text_copy(greeting.error.message);
            listing->broken = may_hide_device(&greeting);
        }
    }
}

static Listing find_listing(const Executor *executor, const char *text, const char *manifest,
                            const RouteSettings *settings) {
    Route route;
    Error error;
    route_parse(text,
                &(RouteSettings){.environment = settings->environment, .mesa = settings->mesa},
                &route, &error);
    snprintf(route.device.manifest, sizeof route.device.manifest, "%s", manifest);
    json_t *json = route_to_json(&route);
    Listing listing = {.key = json_dumps(json, 0)};
    json_decref(json);

    pthread_mutex_lock(&listings_lock);
    bool known = false;
    FOR_EACH (old, &listings) {
        if (!known && strcmp(old->key, listing.key) == 0) {
            free(listing.key);
            listing = *old;
            known = true;
        }
    }
    if (!known) {
        ask_workers(executor, &route, &listing);
        VEC_PUSH(&listings, listing);
    }
    pthread_mutex_unlock(&listings_lock);
    route_free(&route);
    return listing;
}

static void add_manifest(const Executor *executor, const char *manifest,
                         const Settings *environment, Discovery *discovery) {
    if (*manifest && access(manifest, R_OK) != 0) {
        settings_set(&discovery->failures, manifest, strerror(errno));
        return;
    }
    Listing listing = find_listing(executor, executor->name, manifest,
                                   &(RouteSettings){.environment = *environment});
    VEC_APPEND(&discovery->devices, listing.devices.items, listing.devices.count);
    if (listing.failure) {
        settings_set(&discovery->failures, *manifest ? manifest : executor->name, listing.failure);
    }
    if (listing.broken) {
        settings_set(&discovery->broken, manifest, listing.failure);
    }
}

static bool matches_name(const Device *device, const char *part) {
    char *release = text_format("%s-%s", device->driver, device->version);
    bool matches = strcasestr(release, part) || strcasestr(device->name, part) ||
                   strcasestr(device->info, part);
    free(release);
    return matches;
}

// By driver and version, unless that would mean an earlier device.
static void name_device(FoundDevice *devices, uint32_t index) {
    FoundDevice *found = &devices[index];
    char *name = text_format("%s-%s", found->device.driver, found->device.version);
    bool taken = false;
    for (uint32_t i = 0; i < index; i++) {
        taken |= matches_name(&devices[i].device, name);
    }
    found->index = index;
    if (taken) {
        snprintf(found->route, sizeof found->route, "%s:%u", found->executor, index);
    } else {
        snprintf(found->route, sizeof found->route, "%s:%s", found->executor, name);
    }
    free(name);
}

static void add_executor(const Executor *executor, const Settings *environment,
                         Discovery *discovery) {
    size_t first = discovery->devices.count;
    if (!executor->find_manifests) {
        add_manifest(executor, "", environment, discovery);
        if (discovery->devices.count > first) {
            FoundDevice *found = &discovery->devices.items[first];
            snprintf(found->route, sizeof found->route, "%s", executor->name);
        }
        return;
    }
    Paths manifests = {0};
    executor->find_manifests(environment, &manifests);
    Discovery unsorted = {.failures = discovery->failures, .broken = discovery->broken};
    FOR_EACH (manifest, &manifests) {
        add_manifest(executor, *manifest, environment, &unsorted);
    }
    paths_free(&manifests);
    discovery->failures = unsorted.failures;
    discovery->broken = unsorted.broken;
    for (int hardware = 1; hardware >= 0; hardware--) {
        FOR_EACH (found, &unsorted.devices) {
            if (found->device.hardware == hardware) {
                uint32_t index = (uint32_t)(discovery->devices.count - first);
                VEC_PUSH(&discovery->devices, *found);
                name_device(discovery->devices.items + first, index);
            }
        }
    }
    VEC_FREE(&unsorted.devices);
}

void discover_listed(const Executor *executor, uint32_t index, const RouteSettings *settings,
                     Discovery *discovery) {
    char *text = text_format("%s:%s", executor->name, executor->listed[index]);
    if (!settings->mesa && manifest_override(VULKAN_MANIFEST_VARIABLES, &settings->environment)) {
        settings_set(&discovery->failures, text,
                     "the loader's variable names other drivers, so it is used only with -b");
        free(text);
        return;
    }
    Listing listing = find_listing(executor, text, "", settings);
    if (listing.devices.count) {
        FoundDevice found = listing.devices.items[0];
        found.index = index;
        snprintf(found.route, sizeof found.route, "%s", text);
        VEC_PUSH(&discovery->devices, found);
    } else {
        settings_set(&discovery->failures, text, listing.failure);
    }
    free(text);
}

void discover_executor(const Executor *executor, const RouteSettings *settings,
                       Discovery *discovery) {
    if (executor->set_up) {
        for (uint32_t i = 0; executor->listed[i]; i++) {
            discover_listed(executor, i, settings, discovery);
        }
    } else {
        add_executor(executor, &settings->environment, discovery);
    }
}

void discover_devices(const char *executor, const Settings *environment, Discovery *discovery) {
    RouteSettings settings = {.environment = environment ? *environment : (Settings){0}};
    for (size_t i = 0; executor_at(i); i++) {
        if (!executor || strcmp(executor, executor_at(i)->name) == 0) {
            discover_executor(executor_at(i), &settings, discovery);
        }
    }
}

void discovery_free(Discovery *discovery) {
    VEC_FREE(&discovery->devices);
    settings_free(&discovery->failures);
    settings_free(&discovery->broken);
}

// The best match for a device that was used before, perhaps on another machine; or NULL.
static const FoundDevice *find_again(const Discovery *discovery, const Device *old) {
    const FoundDevice *best = NULL;
    int best_score = -1;
    FOR_EACH (found, &discovery->devices) {
        const Device *device = &found->device;
        int score = 4 * (strcmp(device->version, old->version) == 0) +
                    2 * (strcmp(device->name, old->name) == 0) + (device->ordinal == old->ordinal);
        if (strcmp(device->driver, old->driver) == 0 && score > best_score) {
            best = found;
            best_score = score;
        }
    }
    return best;
}

static const FoundDevice *find_named(const Discovery *discovery, const char *argument) {
    bool is_index = argument && !argument[strspn(argument, "0123456789")];
    FOR_EACH (found, &discovery->devices) {
        if (!argument || (is_index ? strtoull(argument, NULL, 10) == found->index
                                   : matches_name(&found->device, argument))) {
            return found;
        }
    }
    return NULL;
}

static void explain_absence(const Executor *executor, const Discovery *discovery,
                            const char *wanted, Error *error) {
    TextStream text;
    text_open(&text);
    if (discovery->devices.count) {
        fprintf(text.file, "no %s device matches '%s'; there is", executor->name, wanted);
        FOR_EACH (found, &discovery->devices) {
            fprintf(text.file, "%s %s", found->index ? "," : "", found->route);
        }
    } else {
        fprintf(text.file, "this machine has no %s device; %s", executor->name, executor->remedy);
        FOR_EACH (failure, &discovery->failures) {
            fprintf(text.file, "\n  %s: %s", failure->name, failure->value);
        }
    }
    char *message = text_close(&text);
    error_set(error, ERROR_MACHINE, "%s", message);
    free(message);
}

static bool is_path(const char *argument) {
    const char *extension = argument ? strrchr(argument, '.') : NULL;
    return argument && (argument[0] == '/' || argument[0] == '.' ||
                        (extension && strcasecmp(extension, ".json") == 0));
}

static const FoundDevice *find_by_path(const Executor *executor, const Route *route,
                                       Discovery *discovery, Error *error) {
    const char *argument = route->executor.argument;
    char *path = manifest_absolute(argument);
    add_manifest(executor, path, &route->settings.environment, discovery);
    if (discovery->devices.count == 0) {
        error_set(error, ERROR_MACHINE, "the driver manifest %s gives no device: %s", argument,
                  settings_get(&discovery->failures, path));
    }
    free(path);
    return discovery->devices.count ? discovery->devices.items : NULL;
}

// Real GPUs are numbered first, and these drivers' manifests are listed after lavapipe's.
static bool drives_gpus(const char *manifest) {
    static const char *const NAMES[] = {"amd",      "nouveau", "nvidia",
                                        "panfrost", "powervr", "radeon"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        found |= text_starts_with(basename(manifest), NAMES[i]);
    }
    return found;
}

// Whether the argument might have meant a device of the broken manifest, had that opened.
static bool might_have_meant(const char *argument, const char *broken, bool is_earlier,
                             const FoundDevice *found) {
    if (!argument || !argument[strspn(argument, "0123456789")]) {
        return is_earlier || (!found->device.hardware && drives_gpus(broken));
    }
    const char *name = basename(found->device.manifest);
    bool same_driver = strncmp(basename(broken), name, strcspn(name, ".") + 1) == 0;
    return is_earlier && same_driver && !strstr(argument, found->device.version);
}

// If a driver fails to open, its index or name must not silently select the next driver.
static bool check_unambiguous(const Executor *executor, const Route *route,
                              const Discovery *discovery, const FoundDevice *found, Error *error) {
    Paths manifests = {0};
    executor->find_manifests(&route->settings.environment, &manifests);
    bool is_earlier = true;
    bool ok = true;
    FOR_EACH (manifest, &manifests) {
        const char *why = settings_get(&discovery->broken, *manifest);
        if (ok && why && might_have_meant(route->executor.argument, *manifest, is_earlier, found)) {
            ok = FAIL(error, ERROR_MACHINE,
                      "it may mean a device of %s, which fails to open: %s\n"
                      "To use the device that now has its place, name it: %s:%s-%s",
                      *manifest, why, executor->name, found->device.driver, found->device.version);
        }
        is_earlier &= strcmp(*manifest, found->device.manifest) != 0;
    }
    paths_free(&manifests);
    return ok;
}

static const FoundDevice *find_device(const Executor *executor, const Route *route,
                                      Discovery *discovery, Error *error) {
    const Settings *environment = &route->settings.environment;
    const Device *old = &route->device;
    const char *argument = route->executor.argument;
    if (!old->driver[0] && is_path(argument)) {
        return find_by_path(executor, route, discovery, error);
    }
    // A user who sets the loader's variable for a replay wants the driver that it names.
    bool redirected =
        !is_path(argument) && manifest_override(executor->manifest_variables, environment);
    if (old->driver[0] && !redirected) {
        add_manifest(executor, old->manifest, environment, discovery);
        const FoundDevice *same = find_again(discovery, old);
        if (same) {
            return same;
        }
        // Replaying on another version instead could wrongly report the finding as fixed.
        const char *why = settings_get(&discovery->broken, old->manifest);
        if (why) {
            error_set(error, ERROR_MACHINE, "its driver, %s, fails to open: %s", old->manifest,
                      why);
            return NULL;
        }
        discovery_free(discovery);
    }
    add_executor(executor, environment, discovery);
    const FoundDevice *found =
        old->driver[0] ? find_again(discovery, old) : find_named(discovery, argument);
    if (!found) {
        explain_absence(executor, discovery, old->driver[0] ? old->driver : argument, error);
    } else if (!old->driver[0] && !check_unambiguous(executor, route, discovery, found, error)) {
        return NULL;
    }
    return found;
}

bool discover_route_device(const Route *route, Device *device, Error *error) {
    const Executor *executor = executor_find(route->executor.name);
    if (!executor->find_manifests) {
        *device = (Device){0};
        return true;
    }
    Discovery discovery = {0};
    const FoundDevice *found = find_device(executor, route, &discovery, error);
    if (found) {
        *device = found->device;
    }
    discovery_free(&discovery);
    return found != NULL;
}

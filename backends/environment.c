#include "backends/environment.h"

#include "backends/executors/executor.h"

#include <unistd.h>

Arguments driver_environment(const Route *route) {
    Settings settings = {0};
    settings_set(&settings, "MESA_SHADER_CACHE_DISABLE", "true");
    settings_set(&settings, "__GL_SHADER_DISK_CACHE", "0");
    settings_set(&settings, "NODEVICE_SELECT", "1"); // Mesa's layer would reorder the devices
    if (!getenv("VK_LOADER_DEBUG")) {
        settings_set(&settings, "VK_LOADER_DEBUG", "error"); // it says why a driver does not load
    }
    FOR_EACH (variable, &route->settings.environment) {
        settings_set(&settings, variable->name, variable->value);
    }
    const char *const *names = executor_find(route->executor.name)->manifest_variables;
    for (; names && *names; names++) {
        settings_set(&settings, *names, route->device.manifest);
    }
    Arguments environment = {0};
    for (char **inherited = environ; *inherited; inherited++) {
        char *name = text_format("%.*s", (int)strcspn(*inherited, "="), *inherited);
        if (!settings_get(&settings, name)) {
            arguments_add(&environment, "%s", *inherited);
        }
        free(name);
    }
    FOR_EACH (variable, &settings) {
        arguments_add(&environment, "%s=%s", variable->name, variable->value);
    }
    VEC_PUSH(&environment, NULL);
    settings_free(&settings);
    return environment;
}

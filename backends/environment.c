#include "backends/environment.h"

#include "backends/executors/executor.h"
#include "backends/executors/manifests.h"
#include "backends/mesa.h"
#include "backends/places.h"

#include <dlfcn.h>
#include <unistd.h>

// The libraries' lists are separated by colons, which nothing can quote.
static bool check_paths(const Arguments *paths, Error *error) {
    FOR_EACH (path, paths) {
        if (strpbrk(*path, ":;")) {
            return FAIL(error, ERROR_MACHINE,
                        "no library can be loaded from %s, as the path holds ':' or ';'", *path);
        }
    }
    return true;
}

// Spaces separate preloads too, so a path with one is replaced by its file name, which the linker
// searches for.
static void avoid_spaces(DriverSetup *setup) {
    FOR_EACH (path, &setup->preloads) {
        const char *name = strrchr(*path, '/');
        if (name && strchr(*path, ' ')) {
            arguments_add(&setup->library_folders, "%.*s", (int)(name - *path), *path);
            memmove(*path, name + 1, strlen(name));
        }
    }
}

// ASan's runtime wants to be the first library, but it calls realpath past a shim behind it.
static void let_preloads_precede_asan(Settings *variables) {
    const char *own = manifest_variable(variables, "ASAN_OPTIONS");
    char *options = text_format("%s%sverify_asan_link_order=0", own ? own : "", own ? ":" : "");
    settings_set(variables, "ASAN_OPTIONS", options);
    free(options);
}

bool driver_setup(const Route *route, DriverSetup *setup, Error *error) {
    *setup = (DriverSetup){0};
    const Executor *executor = route_executor(route);
    Settings *variables = &setup->variables;
    settings_set(variables, "MESA_SHADER_CACHE_DISABLE", "true");
    settings_set(variables, "__GL_SHADER_DISK_CACHE", "0");
    settings_set(variables, "NODEVICE_SELECT", "1"); // Mesa's layer would reorder the devices
    if (!getenv("VK_LOADER_DEBUG")) {
        settings_set(variables, "VK_LOADER_DEBUG", "error"); // it says why a driver does not load
    }
    FOR_EACH (variable, &route->settings.environment) {
        settings_set(variables, variable->name, variable->value);
    }
    if (executor->find_manifests && route->device.manifest[0]) {
        for (const char *const *name = executor->manifest_variables; *name; name++) {
            settings_set(variables, *name, route->device.manifest);
        }
        mesa_set_up_manifest(route->device.manifest, setup);
    }
    if ((executor->set_up && !executor->set_up(route, setup, error)) ||
        !check_paths(&setup->preloads, error) || !check_paths(&setup->library_folders, error)) {
        driver_setup_free(setup);
        return false;
    }
    avoid_spaces(setup);
    if (setup->preloads.count) {
        let_preloads_precede_asan(variables);
    }
    return true;
}

void driver_setup_free(DriverSetup *setup) {
    settings_free(&setup->variables);
    arguments_free(&setup->preloads);
    arguments_free(&setup->library_folders);
    free(setup->linker);
    *setup = (DriverSetup){0};
}

// Adds one argument: `prefix`, the paths and then `rest`, which may be NULL, separated by colons.
static void add_list(Arguments *arguments, const char *prefix, const Arguments *paths,
                     const char *rest) {
    TextStream list;
    text_open(&list);
    fputs(prefix, list.file);
    FOR_EACH (path, paths) {
        fprintf(list.file, "%s%s", path == paths->items ? "" : ":", *path);
    }
    if (rest) {
        fprintf(list.file, ":%s", rest);
    }
    VEC_PUSH(arguments, text_close(&list));
}

// ld.so(8). --library-path replaces LD_LIBRARY_PATH, whereas --preload adds to LD_PRELOAD.
static void add_linker(const DriverSetup *setup, const char *linker, Arguments *arguments) {
    arguments_add(arguments, "%s", linker);
    if (setup->library_folders.count) {
        arguments_add(arguments, "--library-path");
        add_list(arguments, "", &setup->library_folders,
                 manifest_variable(&setup->variables, "LD_LIBRARY_PATH"));
    }
    if (setup->preloads.count) {
        arguments_add(arguments, "--preload");
        add_list(arguments, "", &setup->preloads, NULL);
    }
}

static void add_list_variable(const DriverSetup *setup, const char *name, const Arguments *paths,
                              Arguments *arguments) {
    if (paths->count) {
        char *prefix = text_format("%s=", name);
        add_list(arguments, prefix, paths, manifest_variable(&setup->variables, name));
        free(prefix);
    }
}

Arguments driver_command(const DriverSetup *setup, const char *program) {
    Arguments arguments = {0};
    arguments_add(&arguments, "env");
    FOR_EACH (variable, &setup->variables) {
        arguments_add(&arguments, "%s=%s", variable->name, variable->value);
    }
    if (setup->linker) {
        add_linker(setup, setup->linker, &arguments);
    } else {
        add_list_variable(setup, "LD_LIBRARY_PATH", &setup->library_folders, &arguments);
        add_list_variable(setup, "LD_PRELOAD", &setup->preloads, &arguments);
    }
    arguments_add(&arguments, "%s", program);
    return arguments;
}

char *driver_own_command(const DriverSetup *setup, Arguments *arguments) {
    if (setup->library_folders.count == 0 && setup->preloads.count == 0) {
        arguments_add(arguments, "wavefuzz-worker");
        return text_copy("/proc/self/exe");
    }
    const char *linker = setup->linker ? setup->linker : places_own_linker();
    add_linker(setup, linker, arguments);
    // The RPATH of conda's loader would give the driver conda's libraries in place of its own,
    // and for a manifest that names no folder, conda's driver.
    Dl_info loader;
    if (dladdr(dlsym(RTLD_DEFAULT, "vkCreateInstance"), &loader)) {
        arguments_add(arguments, "--inhibit-rpath");
        arguments_add(arguments, "%s", loader.dli_fname);
    }
    VEC_PUSH(arguments, places_own_program());
    return text_copy(linker);
}

Arguments driver_environment(const DriverSetup *setup) {
    Arguments environment = {0};
    for (char **inherited = environ; *inherited; inherited++) {
        char *name = text_format("%.*s", (int)strcspn(*inherited, "="), *inherited);
        if (!settings_get(&setup->variables, name)) {
            arguments_add(&environment, "%s", *inherited);
        }
        free(name);
    }
    FOR_EACH (variable, &setup->variables) {
        arguments_add(&environment, "%s=%s", variable->name, variable->value);
    }
    VEC_PUSH(&environment, NULL);
    return environment;
}

#include "backends/executors/manifests.h"

#include <dirent.h>
#include <dlfcn.h>
#include <libgen.h>
#include <unistd.h>

const char *manifest_variable(const Settings *environment, const char *name) {
    const char *value = settings_get(environment, name);
    value = value ? value : getenv(name);
    return value && *value ? value : NULL;
}

const char *manifest_override(const char *const *names, const Settings *environment) {
    const char *value = NULL;
    for (; *names && !value; names++) {
        value = manifest_variable(environment, *names);
    }
    return value;
}

// The file itself may be a link and stays one: a relative library path starts from its folder.
char *manifest_absolute(const char *path) {
    const char *slash = strrchr(path, '/');
    char *folder = slash ? text_format("%.*s/", (int)(slash - path), path) : text_copy(".");
    char *real = realpath(folder, NULL);
    const char *name = slash ? slash + 1 : path;
    char *absolute = real ? text_format("%s/%s", real[1] ? real : "", name) : text_copy(path);
    free(real);
    free(folder);
    return absolute;
}

static void add_file(Paths *manifests, const char *path) {
    char *absolute = manifest_absolute(path);
    FOR_EACH (known, manifests) {
        if (strcmp(*known, absolute) == 0) {
            free(absolute);
            return;
        }
    }
    VEC_PUSH(manifests, absolute);
}

static int is_json(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return extension && strcmp(extension, ".json") == 0;
}

static bool add_folder(Paths *manifests, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_json, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        add_file(manifests, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

// `list` has colons between paths; NULL is an empty one. Each path, with `below` after it, is a
// folder of manifests. Where `below` is empty it may be a manifest itself.
static void add_list(Paths *manifests, const char *list, const char *below) {
    while (list && *list) {
        int length = (int)strcspn(list, ":");
        char *path = text_format("%.*s%s", length, list, below);
        if (length && !add_folder(manifests, path) && !*below) {
            add_file(manifests, path);
        }
        free(path);
        list += length + (list[length] == ':');
    }
}

// The drivers of a conda environment lie in the prefix that our Vulkan loader comes from.
static void add_from_prefix(Paths *manifests, const char *below) {
    Dl_info loader;
    if (dladdr(dlsym(RTLD_DEFAULT, "vkCreateInstance"), &loader)) {
        char *library = text_copy(loader.dli_fname);
        char *folder = text_format("%s/..%s", dirname(library), below);
        add_folder(manifests, folder);
        free(folder);
        free(library);
    }
}

const char *const VULKAN_MANIFEST_VARIABLES[] = {"VK_DRIVER_FILES", "VK_ICD_FILENAMES", NULL};
const char *const EGL_MANIFEST_VARIABLES[] = {"__EGL_VENDOR_LIBRARY_FILENAMES", NULL};

// Vulkan-Loader's LoaderDriverInterface.md, Driver Discovery on Linux.
void manifests_find_vulkan(const Settings *environment, Paths *manifests) {
    static const struct {
        const char *variable; // or NULL
        const char *fallback;
        bool in_home;
    } PLACES[] = {
        {"XDG_CONFIG_HOME", "/.config", true},
        {"XDG_CONFIG_DIRS", "/etc/xdg", false},
        {NULL, "/usr/local/etc:/etc", false},
        {"XDG_DATA_HOME", "/.local/share", true},
        {"XDG_DATA_DIRS", "/usr/local/share:/usr/share", false},
    };
    static const char SWIFTSHADER[] = "/usr/lib/chromium/vk_swiftshader_icd.json";
    const char *override = manifest_override(VULKAN_MANIFEST_VARIABLES, environment);
    if (override) {
        add_list(manifests, override, "");
        return;
    }
    add_list(manifests, manifest_variable(environment, "VK_ADD_DRIVER_FILES"), "");
    const char *home = manifest_variable(environment, "HOME");
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const char *variable = PLACES[i].variable;
        const char *list = variable ? manifest_variable(environment, variable) : NULL;
        char *fallback =
            text_format("%s%s", PLACES[i].in_home && home ? home : "", PLACES[i].fallback);
        add_list(manifests, list ? list : fallback, "/vulkan/icd.d");
        free(fallback);
    }
    add_from_prefix(manifests, "/share/vulkan/icd.d");
    if (access(SWIFTSHADER, R_OK) == 0) {
        add_file(manifests, SWIFTSHADER);
    }
}

// libglvnd's icd_enumeration.md.
void manifests_find_egl(const Settings *environment, Paths *manifests) {
    const char *list = manifest_override(EGL_MANIFEST_VARIABLES, environment);
    list = list ? list : manifest_variable(environment, "__EGL_VENDOR_LIBRARY_DIRS");
    if (list) {
        add_list(manifests, list, "");
    } else {
        add_list(manifests, "/etc:/usr/share", "/glvnd/egl_vendor.d");
    }
}

void paths_free(Paths *paths) {
    FOR_EACH (path, paths) {
        free(*path);
    }
    VEC_FREE(paths);
}

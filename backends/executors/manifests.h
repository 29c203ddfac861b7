// Finding the JSON files through which loaders learn of drivers.
#pragma once

#include "backends/executors/executor.h"

// A variable as the worker will see it; NULL where it is unset or empty.
const char *manifest_variable(const Settings *environment, const char *name);
// The value of the first of an executor's manifest_variables that is set, or NULL.
const char *manifest_override(const char *const *names, const Settings *environment);
ALLOCATOR char *manifest_absolute(const char *path);

extern const char *const VULKAN_MANIFEST_VARIABLES[];
extern const char *const EGL_MANIFEST_VARIABLES[];
// Where the loader looks, and where it does not but software drivers lie. Where one of the
// variables is set, just what that names.
void manifests_find_vulkan(const Settings *environment, Paths *manifests);
void manifests_find_egl(const Settings *environment, Paths *manifests);
void paths_free(Paths *paths);

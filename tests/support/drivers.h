// Real drivers for tests. Each function skips the test, saying why, on a machine without one.
#pragma once

#include "backends/backend.h"
#include "tests/support/support.h"

// The route of the first device that matches, as in "vulkan:lavapipe-22", "vulkan:swiftshader" or
// "gl:llvmpipe". It names the driver's manifest, so opening it is quick.
#define NEED_DRIVER(route) need_driver(__func__, route)
const char *need_driver(const char *test, const char *route);

// Any route, opened with default settings.
#define NEED_BACKEND(route) need_backend(__func__, route)
Backend *need_backend(const char *test, const char *route);

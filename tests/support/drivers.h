// Real drivers for tests. Each function skips the test, saying why, on a machine without one.
#pragma once

#include "backends/backend.h"
#include "tests/support/support.h"

// The route of the first device that matches, as in "vulkan:lavapipe-22", "vulkan:swiftshader" or
// "gl:llvmpipe". It names the driver's manifest, so opening it is quick.
#define NEED_DRIVER(text) need_driver(__func__, text)
const char *need_driver(const char *test, const char *text);

// Any route, opened with default settings.
#define NEED_BACKEND(text) need_backend(__func__, text)
Backend *need_backend(const char *test, const char *text);

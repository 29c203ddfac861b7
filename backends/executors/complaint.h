// The errors that a Mesa compiler prints when its own validators or assertions fail.
#pragma once

#include "base/base.h"

enum {
    COMPLAINT_REACH = 1 << 18 // bytes at the start of the output that are worth searching
};

// The start of the line with the first complaint in a driver's output, or NULL.
const char *complaint_locate(const char *output);
// That complaint on one line, or NULL. A release build of ACO prints its
// validators' complaints and goes on, and NVK turns a panic into VK_ERROR_UNKNOWN, so nothing else
// tells one such failure from another.
char *complaint_find(const char *output);

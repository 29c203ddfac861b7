// JSON strings from bytes that need not be UTF-8: paths, and what drivers and tools print.
#pragma once

#include <jansson.h>

// Never NULL: JSON's null for NULL. Text that is not UTF-8 gets '?' for each byte outside ASCII.
json_t *json_text(const char *text);

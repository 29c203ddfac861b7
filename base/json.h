// What Jansson lacks: strings from bytes that need not be UTF-8, and members that may be missing.
#pragma once

#include <jansson.h>
#include <stdint.h>

// Never NULL: JSON's null for NULL. Text that is not UTF-8 gets '?' for each byte outside ASCII.
json_t *json_text(const char *text);
// These give NULL, "" and 0 where the member is missing, or of another type.
const char *json_text_at(const json_t *object, const char *name);
const char *json_text_or_empty(const json_t *object, const char *name);
uint64_t json_count_at(const json_t *object, const char *name);

#include "base/json.h"

#include "base/base.h"

json_t *json_text(const char *text) {
    json_t *string = text ? json_string(text) : json_null();
    if (!string) {
        char *ascii = text_copy(text);
        for (char *at = ascii; *at; at++) {
            *at = (unsigned char)*at < 0x80 ? *at : '?';
        }
        string = json_string(ascii);
        free(ascii);
    }
    return string;
}

const char *json_text_at(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

const char *json_text_or_empty(const json_t *object, const char *name) {
    const char *text = json_text_at(object, name);
    return text ? text : "";
}

uint64_t json_count_at(const json_t *object, const char *name) {
    return (uint64_t)json_integer_value(json_object_get(object, name));
}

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

#include "triage/report/markup.h"

#include "base/json.h"

#include <stdarg.h>

void markup_text(FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *bytes = text_format_list(format, arguments);
    va_end(arguments);
    json_t *text = json_text(bytes); // XML readers refuse a file that is not UTF-8
    for (const char *at = json_string_value(text); *at; at++) {
        if (strchr("&<>\"'", *at)) {
            fprintf(file, "&#%d;", *at);
        } else if ((unsigned char)*at < ' ' && *at != '\n' && *at != '\t') {
            fprintf(file, "\\x%02x", *at); // XML 1.0 has no way to write these
        } else {
            fputc(*at, file);
        }
    }
    json_decref(text);
    free(bytes);
}

void markup_element(FILE *file, const char *tag, const char *text) {
    fprintf(file, "<%s>", tag);
    markup_text(file, "%s", text);
    fprintf(file, "</%s>", tag);
}

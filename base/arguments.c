#include "base/arguments.h"

#include <ctype.h>

// Copies one argument to `word`. Gives what follows it, or NULL where a quote stays open.
static const char *read_argument(const char *at, FILE *word) {
    char quote = 0;
    for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == quote) {
            quote = 0;
        } else if (!quote && (*at == '\'' || *at == '"')) {
            quote = *at;
        } else if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])))) {
            fputc(*++at, word);
        } else {
            fputc(*at, word);
        }
    }
    return quote ? NULL : at;
}

bool arguments_split(const char *command, Arguments *arguments, Error *error) {
    size_t before = arguments->count;
    for (const char *at = command; *at;) {
        if (isspace((unsigned char)*at)) {
            at++;
            continue;
        }
        TextStream word;
        text_open(&word);
        at = read_argument(at, word.file);
        VEC_PUSH(arguments, text_close(&word));
        if (!at) {
            return FAIL(error, ERROR_INPUT, "a quote is not closed in the command: %s", command);
        }
    }
    return arguments->count > before || FAIL(error, ERROR_INPUT, "the command is empty");
}

void arguments_add(Arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    VEC_PUSH(arguments, text_format_list(format, values));
    va_end(values);
}

bool arguments_substitute(Arguments *arguments, const char *placeholder, const char *value) {
    bool found = false;
    FOR_EACH (argument, arguments) {
        found |= text_replace(argument, placeholder, value);
    }
    return found;
}

static bool needs_quotes(const char *argument) {
    for (const char *at = argument; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr("%+,-./:=@_", *at)) {
            return true;
        }
    }
    return !*argument;
}

char *arguments_join(const Arguments *arguments) {
    TextStream line;
    text_open(&line);
    FOR_EACH (argument, arguments) {
        char *escaped = text_copy(*argument);
        text_replace(&escaped, "'", "'\\''");
        const char *quote = needs_quotes(*argument) ? "'" : "";
        const char *space = argument == arguments->items ? "" : " ";
        fprintf(line.file, "%s%s%s%s", space, quote, escaped, quote);
        free(escaped);
    }
    return text_close(&line);
}

void arguments_free(Arguments *arguments) {
    FOR_EACH (argument, arguments) {
        free(*argument);
    }
    VEC_FREE(arguments);
}

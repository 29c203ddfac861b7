// Command lines, as lists of arguments. No shell is involved.
#pragma once

#include "base/base.h"

// A program and its arguments. It owns the strings. {0} is an empty one.
typedef VEC(char *) Arguments;

// Splits at white space, honouring '...', "..." and backslashes as a shell does, and expanding
// nothing. Appends to `arguments`. An empty command or an open quote is an error.
bool arguments_split(const char *command, Arguments *arguments, Error *error);
void arguments_add(Arguments *arguments, const char *format, ...) PRINTF_LIKE(2);
// Replaces a placeholder such as "{in}" within each argument, and says whether there was one.
bool arguments_substitute(Arguments *arguments, const char *placeholder, const char *value);
// One line, quoted so that a shell or arguments_split gives the same arguments back.
ALLOCATOR char *arguments_join(const Arguments *arguments);
void arguments_free(Arguments *arguments);

// Other programs: their command lines, their output, and files to hand them. No shell is involved.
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
// Replaces each `from` in an allocated string, and says whether there was one.
bool text_replace(char **text, const char *from, const char *to);

typedef enum {
    PROCESS_EXITED,    // `status` is its exit status
    PROCESS_SIGNALLED, // `status` is the signal
    PROCESS_TIMED_OUT,
} ProcessEnd;

enum {
    PROCESS_OUTPUT_LIMIT = 1 << 20
};

typedef struct {
    ProcessEnd end;
    int status;
    char *output; // stdout and stderr together, cut at PROCESS_OUTPUT_LIMIT; the caller frees it
} ProcessResult;

// Runs a program from the PATH, with empty input, in a process group of its own. The group is
// killed when the program ends, if the caller dies, or after `timeout` seconds on a Stopwatch
// (0: never). Fails only where it cannot be started.
bool process_run(const Arguments *arguments, double timeout, ProcessResult *result, Error *error);

// Each program takes and frees megabytes, which glibc would hand back to the kernel and fault in
// again. In a container's sandbox, with all threads on one address space, that is costly.
void keep_freed_memory(void);
// Of all the processes that this one has waited for.
double children_processor_seconds(void);

// The path of another of our programs: beside this one or, as a benchmark or a test finds it in the
// build, in ../bin. NULL where it is in neither.
char *program_find_sibling(const char *name, Error *error);

// A new private directory under $TMPDIR, or NULL.
char *scratch_make(Error *error);
// Removes it with all that it holds, and frees the path. NULL is fine.
void scratch_remove(char *directory);

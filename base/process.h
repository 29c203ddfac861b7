// Running other programs, and taking their output.
#pragma once

#include "base/arguments.h"

#include <sys/types.h>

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

// Leaves the child unreaped, so that its id still names its group.
bool process_has_ended(pid_t child);
// Of all the processes that this one has waited for.
double children_processor_seconds(void);

// The path of another of our programs: beside this one or, as a benchmark or a test finds it in the
// build, in ../bin. NULL where it is in neither.
char *program_find_sibling(const char *name, Error *error);

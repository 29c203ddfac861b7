// How long another process has had for a step: the time that it computed or was blocked. Time spent
// waiting for a processor is left out, so a busy machine makes no hangs.
#pragma once

#include <sys/types.h>

typedef struct {
    pid_t process;
    double computed;
    double blocked;
    double sampled_at;
    double processor_seconds; // at that time; negative before the first sample
} Stopwatch;

enum {
    STOPWATCH_PERIOD_MS = 50
};

Stopwatch stopwatch_start(pid_t process);
// Call it at least once a period while waiting.
void stopwatch_sample(Stopwatch *stopwatch);

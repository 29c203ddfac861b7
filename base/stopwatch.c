#include "base/stopwatch.h"

#include "base/base.h"

#include <glob.h>
#include <time.h>

static const double PERIOD = STOPWATCH_PERIOD_MS / 1000.0;

static double processor_seconds(pid_t process) {
    clockid_t clock = 0;
    struct timespec time = {0};
    if (clock_getcpuclockid(process, &clock) == 0) {
        clock_gettime(clock, &time);
    }
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool any_thread_runnable(pid_t process) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/stat", process);
    glob_t threads = {0};
    glob(pattern, GLOB_NOSORT, NULL, &threads);
    bool runnable = false;
    for (size_t i = 0; i < threads.gl_pathc && !runnable; i++) {
        Bytes line;
        Error error;
        if (file_read(threads.gl_pathv[i], BUFSIZ, &line, &error)) {
            // proc(5): the state follows the name, which is in parentheses.
            const char *name_end = strrchr((const char *)line.items, ')');
            runnable = name_end && text_starts_with(name_end, ") R");
            VEC_FREE(&line);
        }
    }
    globfree(&threads);
    return runnable;
}

Stopwatch stopwatch_start(pid_t process) {
    return (Stopwatch){.process = process, .sampled_at = clock_seconds(), .processor_seconds = -1};
}

void stopwatch_sample(Stopwatch *stopwatch) {
    double now = clock_seconds();
    if (now - stopwatch->sampled_at < PERIOD) {
        return;
    }
    // A longer gap means that we were stopped or starved ourselves, so it does not count.
    double elapsed = MIN(now - stopwatch->sampled_at, 2 * PERIOD);
    double total = processor_seconds(stopwatch->process);
    if (stopwatch->processor_seconds >= 0) {
        double computed = MIN(MAX(total - stopwatch->processor_seconds, 0), elapsed);
        stopwatch->computed += computed;
        if (computed < elapsed / 2 && !any_thread_runnable(stopwatch->process)) {
            stopwatch->blocked += elapsed - computed;
        }
    }
    stopwatch->sampled_at = now;
    stopwatch->processor_seconds = total;
}

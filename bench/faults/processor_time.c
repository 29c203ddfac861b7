// Unlike wall time, processor time ignores other load.
#include "bench/faults/measure.h"

#include <glob.h>
#include <sys/times.h>
#include <unistd.h>

// The ticks of a live child of ours, as proc(5) gives them; 0 for any other process.
static long child_ticks(const char *stat_path) {
    Bytes text;
    if (!file_read(stat_path, BUFSIZ, &text, &(Error){0})) {
        return 0;
    }
    const char *after_name = strrchr((char *)text.items, ')');
    int parent = 0;
    long user = 0;
    long system = 0;
    bool ours = after_name &&
                sscanf(after_name, ") %*c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld", &parent,
                       &user, &system) == 3 &&
                parent == getpid();
    VEC_FREE(&text);
    return ours ? user + system : 0;
}

double processor_seconds(void) {
    struct tms own;
    times(&own);
    long ticks = own.tms_utime + own.tms_stime + own.tms_cutime + own.tms_cstime;
    glob_t processes;
    if (glob("/proc/[0-9]*/stat", GLOB_NOSORT, NULL, &processes) == 0) {
        for (size_t i = 0; i < processes.gl_pathc; i++) {
            ticks += child_ticks(processes.gl_pathv[i]);
        }
        globfree(&processes);
    }
    return (double)ticks / (double)sysconf(_SC_CLK_TCK);
}

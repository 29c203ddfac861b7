#include "triage/commands/reduce_progress.h"

#include "cli/cli.h"
#include "triage/describe.h"
#include "triage/lost_case.h"

static void show_progress(void *context, const ReduceProgress *progress) {
    ReduceWatch *watch = context;
    bool terminal = cli_is_terminal(stderr);
    if (progress->seconds - watch->shown < (terminal ? 0.1 : 5)) {
        return;
    }
    watch->shown = progress->seconds;
    watch->drawn = terminal;
    fprintf(stderr, "%s[%s] reducing: %zu of %zu instructions left after %zu tests%s",
            terminal ? "\r" : "", describe_duration(progress->seconds).text, progress->instructions,
            progress->original_instructions, progress->tests, terminal ? "\033[K" : "\n");
}

static bool is_interrupted(void *context) {
    return *((ReduceWatch *)context)->interrupted;
}

void reduce_watch_begin(ReduceWatch *watch, TriageOptions *options) {
    *watch = (ReduceWatch){.interrupted = cli_catch_interrupts()};
    options->reduce.progress = show_progress;
    options->reduce.interrupted = is_interrupted;
    options->reduce.context = watch;
    options->backend.interrupted = watch->interrupted;
}

void reduce_watch_clear(ReduceWatch *watch) {
    fputs(watch->drawn ? "\r\033[K" : "", stderr);
    watch->drawn = false;
    watch->shown = 0;
}

static void keep_lost_case(void *directory, const Route *route, const Execution *execution) {
    char *sentence = lost_case_keep(directory, route, execution);
    cli_warn("%s", sentence);
    free(sentence);
}

GpuWatcher reduce_watch_gpu(char *directory) {
    return (GpuWatcher){.lost = keep_lost_case, .context = directory};
}

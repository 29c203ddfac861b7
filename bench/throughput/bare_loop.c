// The least that running the programs takes: processes that each hold the driver, and compile and
// dispatch cases that lie ready in their memory. Nothing is generated, sent, simulated or compared.
#include "bench/throughput/sides.h"

#include "backends/environment.h"
#include "backends/executors/executor.h"
#include "judge/judge.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WATCH_MICROSECONDS = 10000,
    // A judge tries a program that crashes the driver so often, each time in a new process.
    TRIES = 1 + JUDGE_DEFAULT_RERUNS,
};

// One of the loop's processes, and those that take its place after a crash.
typedef struct {
    pid_t process; // 0 once there is no more to do
    uint64_t program;
    uint32_t tries;       // of that program; 0 where there is none in hand
    _Atomic double since; // when the process last made progress
    Counts counts;
    Error error; // if it exits with one
} Job;

// In memory that the processes share.
typedef struct {
    _Atomic uint64_t next;
    Job jobs[];
} SharedJobs;

static bool run_programs(const Workload *workload, SharedJobs *loop, Job *job) {
    const Route *route = &workload->route;
    const Executor *executor = executor_find(route->executor.name);
    Device device = route->device;
    Target target = target_everything();
    uint32_t devices = 0;
    void *state = executor->open(route->executor.argument, &device, &target, &devices, &job->error);
    if (!state) {
        return false;
    }
    for (;; job->tries = 0) {
        job->program = job->tries ? job->program : loop->next++;
        if (job->program >= workload->programs.count) {
            break;
        }
        job->tries++;
        job->since = clock_seconds();
        RunOutcome outcome = executor->run(state, &workload->programs.items[job->program],
                                           &(RunContext){0}, &job->error);
        if (outcome == RUN_LOST) {
            return false;
        }
        job->counts.finished += outcome == RUN_FINISHED;
        job->counts.driver_seconds += clock_seconds() - job->since;
    }
    executor->close(state);
    return true;
}

static bool start_job(const Workload *workload, SharedJobs *loop, Job *job, Error *error) {
    job->since = clock_seconds();
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        DriverSetup setup;
        if (!driver_setup(&workload->route, &setup, &job->error)) {
            _exit(ERROR_MACHINE);
        }
        environ = driver_environment(&setup).items;
        _exit(run_programs(workload, loop, job) ? 0 : ERROR_MACHINE);
    }
    job->process = MAX(child, 0);
    return child > 0 || FAIL(error, ERROR_MACHINE, "cannot start a process: %s", strerror(errno));
}

static bool watch_job(const Workload *workload, SharedJobs *loop, Job *job, Error *error) {
    int status = 0;
    if (waitpid(job->process, &status, WNOHANG) == 0) {
        return clock_seconds() - job->since < BACKEND_DEFAULT_TIMEOUT ||
               FAIL(error, ERROR_MACHINE, "it hung");
    }
    job->process = 0;
    if (WIFEXITED(status)) {
        *error = job->error;
        return WEXITSTATUS(status) == 0;
    }
    if (job->tries == 0) {
        return FAIL(error, ERROR_MACHINE, "the driver crashed with no program in hand");
    }
    if (job->tries == TRIES) {
        job->counts.crashed++;
        job->tries = 0;
    }
    return start_job(workload, loop, job, error);
}

static bool watch_jobs(const Workload *workload, SharedJobs *loop, Error *error) {
    for (bool running = true; running; usleep(WATCH_MICROSECONDS)) {
        running = false;
        for (Job *job = loop->jobs; job < loop->jobs + workload->jobs; job++) {
            if (job->process && !watch_job(workload, loop, job, error)) {
                error_prefix(error, "the bare loop, at program %zu", (size_t)job->program);
                return false;
            }
            running |= job->process != 0;
        }
    }
    return true;
}

bool run_bare_loop(const Workload *workload, Counts *counts, Error *error) {
    size_t size = sizeof(SharedJobs) + workload->jobs * sizeof(Job);
    SharedJobs *loop = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (loop == MAP_FAILED) {
        return FAIL(error, ERROR_MACHINE, "cannot share memory: %s", strerror(errno));
    }
    Job *end = loop->jobs + workload->jobs;
    bool ok = true;
    for (Job *job = loop->jobs; ok && job < end; job++) {
        ok = start_job(workload, loop, job, error);
    }
    ok = ok && watch_jobs(workload, loop, error);
    for (Job *job = loop->jobs; job < end; job++) {
        if (job->process) {
            kill(job->process, SIGKILL);
        }
        counts->finished += job->counts.finished;
        counts->crashed += job->counts.crashed;
        counts->driver_seconds += job->counts.driver_seconds;
    }
    while (wait(NULL) > 0) {
    }
    munmap(loop, size);
    return ok;
}

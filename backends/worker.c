#include "backends/worker.h"

#include "backends/environment.h"
#include "backends/executors/complaint.h"
#include "backends/executors/executor.h"
#include "backends/symbols.h"
#include "base/process.h"
#include "base/stopwatch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOG_TAIL = 4096,
    OPEN_SECONDS = 60,
    CLOSE_SECONDS = 2,
    DYING_SECONDS = 5,
    // A stage is blocked while its programs run, and times each of them itself.
    PROGRAMS_IN_A_STAGE = 4,
};

struct Worker {
    pid_t process; // 0 once it has been reaped
    int socket;
    int log; // a file that takes its output; or -1, where that goes straight to our stderr
    WorkerStatus *status;
    BackendOptions options;
    bool hardware;
    char *gl_extensions;
    // The call in flight.
    Stopwatch stopwatch;
    double limit;
    double blocked_weight;
    bool timed_out;
};

// Gives an errno.
static int spawn(Worker *worker, const DriverSetup *setup, int socket, int status) {
    // Copies above the worker's own descriptors, so that placing one cannot replace another.
    int sources[] = {fcntl(socket, F_DUPFD_CLOEXEC, WORKER_STATUS + 1),
                     fcntl(status, F_DUPFD_CLOEXEC, WORKER_STATUS + 1)};
    int output = worker->log >= 0 ? worker->log : STDERR_FILENO;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, sources[0], WORKER_SOCKET);
    posix_spawn_file_actions_adddup2(&actions, sources[1], WORKER_STATUS);
    // The worker cannot do this itself: by then a preloaded shim may have opened files of its own.
    posix_spawn_file_actions_addclosefrom_np(&actions, WORKER_STATUS + 1);

    // A process group of its own keeps Ctrl-C from looking like a crash.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);

    Arguments environment = driver_environment(setup);
    Arguments arguments = {0};
    char *program = driver_own_command(setup, &arguments);
    arguments_add(&arguments, WORKER_FLAG);
    VEC_PUSH(&arguments, NULL);
    int failure = posix_spawn(&worker->process, program, &actions, &attributes, arguments.items,
                              environment.items);
    free(program);
    arguments_free(&arguments);
    arguments_free(&environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(sources[0]);
    close(sources[1]);
    return failure;
}

static bool launch(Worker *worker, const DriverSetup *setup, bool logs, Error *error) {
    int sockets[2] = {-1, -1};
    int status = memfd_create("wavefuzz-status", MFD_CLOEXEC);
    bool ok = status >= 0 && ftruncate(status, sizeof(WorkerStatus)) == 0 &&
              socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
              fcntl(sockets[0], F_SETFL, O_NONBLOCK) == 0;
    worker->socket = sockets[0];
    if (ok) {
        void *page =
            mmap(NULL, sizeof(WorkerStatus), PROT_READ | PROT_WRITE, MAP_SHARED, status, 0);
        ok = page != MAP_FAILED;
        worker->status = ok ? page : NULL;
    }
    if (ok && logs) {
        worker->log = memfd_create("wavefuzz-log", MFD_CLOEXEC);
        ok = worker->log >= 0 && fcntl(worker->log, F_SETFL, O_APPEND) == 0;
    }
    int failure = ok ? spawn(worker, setup, sockets[1], status) : errno;
    close(sockets[1]);
    close(status);
    if (!ok || failure) {
        return FAIL(error, ERROR_MACHINE, "cannot start a worker: %s", strerror(failure));
    }
    return true;
}

static bool interrupted(const Worker *worker) {
    return worker->options.interrupted && *worker->options.interrupted;
}

static bool wait_for_worker(void *context, short events) {
    Worker *worker = context;
    struct pollfd socket = {.fd = worker->socket, .events = events};
    while (poll(&socket, 1, STOPWATCH_PERIOD_MS) < 1) {
        Stopwatch *stopwatch = &worker->stopwatch;
        stopwatch_sample(stopwatch);
        double spent = stopwatch->computed + stopwatch->blocked * worker->blocked_weight;
        worker->timed_out = spent > worker->limit && !worker->status->signal;
        if (worker->timed_out || interrupted(worker) || process_has_ended(worker->process)) {
            return false;
        }
    }
    return true;
}

static Channel begin_call(Worker *worker, Request request, double limit) {
    worker->stopwatch = stopwatch_start(worker->process);
    worker->limit = limit;
    worker->blocked_weight = request == REQUEST_TRANSLATE ? 1.0 / PROGRAMS_IN_A_STAGE : 1;
    worker->timed_out = false;
    return (Channel){worker->socket, wait_for_worker, worker};
}

// Gives the wait status. A process stuck in a hung GPU's kernel driver may never die, and the
// campaign must still record the hang and stop.
static int kill_and_reap(Worker *worker) {
    int status = 0;
    kill(-worker->process, SIGKILL);
    double deadline = clock_seconds() + DYING_SECONDS;
    int options = worker->hardware ? WNOHANG : 0;
    while (TEMP_FAILURE_RETRY(waitpid(worker->process, &status, options)) == 0 &&
           clock_seconds() < deadline) {
        usleep(1000);
    }
    worker->process = 0;
    return status;
}

static void show_log(int log) {
    char part[LOG_TAIL];
    ssize_t size = 0;
    for (off_t offset = 0; (size = pread(log, part, sizeof part, offset)) > 0; offset += size) {
        fwrite(part, 1, (size_t)size, stderr);
    }
}

// A compiler's complaint may be followed by a dump of the whole shader. Without one, the end of the
// log is the useful part.
static off_t telling_offset(int log, off_t size) {
    size_t length = (size_t)MIN(size, COMPLAINT_REACH);
    char *head = mem_zeroed(length + 1, 1);
    const char *complaint = pread(log, head, length, 0) > 0 ? complaint_locate(head) : NULL;
    off_t tail = MAX(size - LOG_TAIL, 0);
    off_t offset = complaint ? complaint - head : tail;
    free(head);
    return offset;
}

static char *take_log(const Worker *worker) {
    struct stat file;
    if (worker->log < 0 || fstat(worker->log, &file) != 0 || file.st_size == 0) {
        return NULL;
    }
    if (worker->options.show_output) {
        show_log(worker->log);
    }
    char *log = mem_zeroed(LOG_TAIL + 1, 1);
    if (pread(worker->log, log, LOG_TAIL, telling_offset(worker->log, file.st_size)) < 0 ||
        ftruncate(worker->log, 0) != 0) {
        free(log);
        return NULL;
    }
    return log;
}

// An assertion's text, or the like, is the last thing that a dying process prints.
static void add_last_words(char **message, const char *log) {
    const char *end = log ? log + strlen(log) : NULL;
    while (end > log && end[-1] == '\n') {
        end--;
    }
    if (end > log) {
        const char *newline = memrchr(log, '\n', (size_t)(end - log));
        const char *line = newline ? newline + 1 : log;
        char *longer = text_format("%s: %.*s", *message, (int)(end - line), line);
        free(*message);
        *message = longer;
    }
}

static void describe_death(const Worker *worker, int wait_status, StepResult *result) {
    const WorkerStatus *status = worker->status;
    result->component = status->component;
    if (worker->timed_out) {
        result->verdict = VERDICT_HANG;
        result->message =
            text_format("%s did not end within %g s",
                        status->dispatching ? "the dispatch" : "compiling", worker->limit);
        return;
    }
    result->verdict = VERDICT_CRASH;
    result->signal = status->signal;
    if (!result->signal && WIFSIGNALED(wait_status)) {
        result->signal = WTERMSIG(wait_status);
    }
    if (result->signal) {
        result->message =
            text_format("died of signal %d (%s)", result->signal, strsignal(result->signal));
    } else {
        result->message = text_format("exited with status %d", WEXITSTATUS(wait_status));
    }
    char *complaint = result->log ? complaint_find(result->log) : NULL;
    if (complaint || !result->signal || result->signal == SIGABRT) {
        add_last_words(&result->message, complaint ? complaint : result->log);
    }
    free(complaint);
    if (status->frames[0]) {
        char *frames = text_format("%.*s", (int)sizeof status->frames, status->frames);
        result->frames = symbols_resolve(frames);
        free(frames);
    }
}

static bool send_request(Worker *worker, const Channel *channel, const Message *request) {
    const GpuWatcher *watcher = &worker->options.gpu;
    bool watched = request->envelope.request == REQUEST_EXECUTE && worker->hardware &&
                   watcher->before_dispatch;
    worker->status->held = watched;
    bool sent = channel_send(channel, request);
    if (sent && watched) {
        watcher->before_dispatch(watcher->context);
    }
    worker->status->held = false;
    return sent;
}

static void collect_code_features(const Worker *worker) {
    CodeFeatures *shared = &worker->status->code_features;
    shared->count = MIN(shared->count, MOST_CODE_FEATURES); // a driver may have scribbled on it
    if (worker->options.code_features && shared->count > 0) {
        memcpy(worker->options.code_features, shared,
               offsetof(CodeFeatures, items) + shared->count * sizeof *shared->items);
    }
    memset(shared, 0, offsetof(CodeFeatures, items));
}

CallEnd worker_call(Worker *worker, Message *request, Message *reply, StepResult *result) {
    Request kind = request->envelope.request;
    double timeout =
        worker->options.timeout > 0 ? worker->options.timeout : BACKEND_DEFAULT_TIMEOUT;
    request->envelope.timeout = timeout;
    worker->status->component = result->component;
    worker->status->dispatching = false;
    worker->status->wants_code_features =
        worker->options.code_features && worker->options.code_features->count == 0;
    double start = clock_seconds();
    Channel channel = begin_call(worker, kind, kind == REQUEST_OPEN ? OPEN_SECONDS : timeout);
    *reply = (Message){0};
    bool answered = send_request(worker, &channel, request) && channel_receive(&channel, reply);
    edges_collect(&worker->status->edges, worker->options.edges);
    collect_code_features(worker);
    if (answered) {
        result->log = take_log(worker);
        return CALL_ANSWERED;
    }
    int wait_status = kill_and_reap(worker);
    if (interrupted(worker)) {
        return CALL_INTERRUPTED;
    }
    if (worker->status->out_of_memory) {
        out_of_memory();
    }
    result->seconds = clock_seconds() - start;
    result->log = take_log(worker);
    describe_death(worker, wait_status, result);
    return worker->timed_out && worker->status->dispatching ? CALL_DEVICE_HUNG : CALL_DIED;
}

static void greet(Worker *worker, const Route *route, Greeting *greeting) {
    Message request = {.envelope.request = REQUEST_OPEN, .head = route_to_json(route)};
    Message reply;
    StepResult result = {0};
    CallEnd end = worker_call(worker, &request, &reply, &result);
    if (end == CALL_ANSWERED && reply.blob.count == sizeof *greeting) {
        memcpy(greeting, reply.blob.items, sizeof *greeting);
        worker->gl_extensions = text_copy(reply.text);
        if (!greeting->opened && !greeting->driver_loaded && result.log) {
            Error failure = greeting->error;
            error_set(&greeting->error, failure.kind, "%s: %.*s", failure.message,
                      (int)strcspn(result.log, "\n"), result.log);
        }
    } else if (end == CALL_INTERRUPTED) {
        error_set(&greeting->error, ERROR_MACHINE, "interrupted");
    } else if (result.verdict == VERDICT_CRASH) {
        error_set(&greeting->error, ERROR_MACHINE, "the worker %s, opening the device",
                  result.message);
    } else {
        error_set(&greeting->error, ERROR_MACHINE, "the device did not open within %d s",
                  OPEN_SECONDS);
    }
    step_result_free(&result);
    message_free(&reply);
    message_free(&request);
}

Worker *worker_start(const Route *route, const BackendOptions *options, Greeting *greeting) {
    *greeting = (Greeting){0};
    Worker *worker = mem_zeroed(1, sizeof *worker);
    worker->socket = -1;
    worker->log = -1;
    worker->options = *options;
    // An executor that only compiles reads the driver's complaints back from the log.
    bool logs = !options->show_output || route_executor(route)->gives != LANGUAGE_BUFFERS;
    DriverSetup setup;
    if (driver_setup(route, &setup, &greeting->error) &&
        launch(worker, &setup, logs, &greeting->error)) {
        greet(worker, route, greeting);
    }
    driver_setup_free(&setup);
    if (!greeting->opened) {
        worker_stop(worker);
        return NULL;
    }
    worker->hardware = greeting->device.hardware;
    return worker;
}

bool worker_alive(Worker *worker) {
    if (worker->process && process_has_ended(worker->process)) {
        kill_and_reap(worker);
    }
    return worker->process != 0;
}

const char *worker_gl_extensions(const Worker *worker) {
    return worker->gl_extensions;
}

void worker_stop(Worker *worker) {
    if (!worker) {
        return;
    }
    if (worker->process) {
        // A driver gets the chance to close its device cleanly.
        Channel channel = begin_call(worker, REQUEST_CLOSE, CLOSE_SECONDS);
        if (channel_send(&channel, &(Message){.envelope.request = REQUEST_CLOSE})) {
            wait_for_worker(worker, POLLIN);
        }
        kill_and_reap(worker);
    }
    if (worker->status) {
        munmap(worker->status, sizeof *worker->status);
    }
    close(worker->socket);
    close(worker->log);
    free(worker->gl_extensions);
    free(worker);
}

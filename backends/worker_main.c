// The inside of a worker: it opens one device, then runs stages and cases until it is told to stop.
#include "backends/crash.h"
#include "backends/executors/executor.h"
#include "backends/mesa.h"
#include "base/json.h"

#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

// A worker that has grown by this much is assumed to leak, and is replaced.
static const long GROWTH_LIMIT_KIB = 1024L * 1024;

static const useconds_t HOLD_MICROSECONDS = 100;

typedef struct {
    Route route;
    const Executor *executor;
    void *state;
    Target target; // the executor's own
    long opened_kib;
} Server;

static WorkerStatus *status;
// Of the run in flight.
static Component driver;
static Component runner;

void executor_announce(const Component *own) {
    if (status) {
        runner = own ? *own : runner;
        status->component = own ? *own : driver;
    }
}

void executor_dispatching(void) {
    if (status) {
        while (status->held) {
            usleep(HOLD_MICROSECONDS);
        }
        status->dispatching = true;
    }
}

static void announce(void *context, const Component *component) {
    (void)context;
    status->component = *component;
}

static void note_out_of_memory(void) {
    status->out_of_memory = true;
}

static long peak_kib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static int add_library(struct dl_phdr_info *library, size_t size, void *sum) {
    (void)size;
    struct stat file;
    if (stat(library->dlpi_name, &file) == 0) {
        int64_t facts[] = {file.st_size, file.st_mtime};
        *(uint64_t *)sum += XXH3_64bits(facts, sizeof facts);
    }
    return 0;
}

// A sum, so that the difference of two calls covers just the libraries loaded in between.
static uint64_t hash_libraries(void) {
    uint64_t sum = 0;
    dl_iterate_phdr(add_library, &sum);
    return sum;
}

static StageCall stage_call(const Server *server, const char *name, const char *argument,
                            Language wanted, double timeout) {
    bool has_context = wanted == LANGUAGE_OPENGL_GLSL && server->executor->gl_extensions;
    return (StageCall){
        .name = name,
        .argument = argument,
        .settings = &server->route.settings.stages,
        .wanted = wanted,
        .gl_extensions = has_context ? server->executor->gl_extensions(server->state) : NULL,
        .timeout = timeout,
        .announce = announce,
    };
}

static bool open_route(Server *server, const Message *request, Greeting *greeting) {
    Route *route = &server->route;
    if (!route_from_json(request->head, route, &greeting->error)) {
        return false;
    }
    Device *device = &greeting->device;
    device->ordinal = route->device.ordinal;
    memcpy(device->manifest, route->device.manifest, sizeof device->manifest);
    server->executor = executor_find(route->executor.name);
    server->target = target_everything();
    uint64_t libraries = hash_libraries();
    uint32_t count = UINT32_MAX;
    server->state = server->executor->open(route->executor.argument, device, &server->target,
                                           &count, &greeting->error);
    greeting->driver_loaded = count != UINT32_MAX;
    greeting->device_count = greeting->driver_loaded ? count : 0;
    if (!server->state) {
        return false;
    }
    if (server->executor->set_up) {
        device->hardware = false;
    } else if (device->hardware && mesa_shim_is_loaded()) {
        return FAIL(&greeting->error, ERROR_MACHINE,
                    "%s is a preloaded drm-shim, which runs nothing: use `amd` or `compile`",
                    device->name);
    }
    if (server->executor->find_manifests || server->executor->set_up) {
        snprintf(device->build, sizeof device->build, "%016llx",
                 (unsigned long long)(hash_libraries() - libraries));
    }
    server->opened_kib = peak_kib();
    greeting->target = server->target;
    for (size_t i = route->stages.count; i-- > 0;) {
        const RouteStep *step = &route->stages.items[i];
        StageCall call = stage_call(server, step->name, step->argument, route_wanted(route, i),
                                    request->envelope.timeout);
        if (!stage_narrow(&call, &greeting->target, &greeting->error)) {
            return false;
        }
    }
    return true;
}

static void translate(const Server *server, const Message *request, const Case *test,
                      Message *reply) {
    const json_t *head = request->head;
    Language wanted = LANGUAGE_SPIRV;
    language_from_name(json_text_at(head, "wanted"), &wanted);
    StageCall call = stage_call(server, json_text_at(head, "stage"), json_text_at(head, "argument"),
                                wanted, request->envelope.timeout);
    Artefacts made = {0};
    artefacts_unpack(json_object_get(head, "made"), &request->blob, &made, &(Error){0});
    Translation translation =
        made.count ? stage_take_detour(&call, json_count_at(head, "detour"), test, &made)
                   : stage_translate(&call, test);
    artefacts_free(&made);
    reply->envelope.verdict = translation.verdict;
    reply->head = translation_pack(&translation, &reply->blob);
    translation_free(&translation);
}

static void execute(const Server *server, const Message *request, Case *test, Message *reply) {
    static const Verdict VERDICT_OF[] = {
        [RUN_FINISHED] = VERDICT_AGREE,    [RUN_UNSUPPORTED] = VERDICT_UNSUPPORTED,
        [RUN_REJECTED] = VERDICT_REJECTED, [RUN_LOST] = VERDICT_CRASH,
        [RUN_FAULT] = VERDICT_CRASH,       [RUN_ENDLESS] = VERDICT_HANG,
    };
    const Executor *executor = server->executor;
    Artefacts attachments = {0};
    RunContext context = {
        .source = request->text,
        .lane_steps = request->envelope.lane_steps,
        .attachments = request->envelope.attach ? &attachments : NULL,
        .features = status->wants_code_features ? &status->code_features : NULL,
    };
    driver = status->component;
    runner = (Component){0};
    Error why = {0};
    RunOutcome outcome = RUN_UNSUPPORTED;
    // The backend has checked the route's input, but a stage's module may need more.
    bool checked = server->route.stages.count == 0 || executor->takes != LANGUAGE_SPIRV;
    if (checked || target_runs(&server->target, test, &why)) {
        outcome = executor->run(server->state, test, &context, &why);
    }
    Envelope *envelope = &reply->envelope;
    envelope->verdict = VERDICT_OF[outcome];
    envelope->retire = outcome == RUN_LOST;
    envelope->component = outcome == RUN_LOST ? status->component : driver;
    envelope->runner = runner;
    memcpy(envelope->fault, context.fault, sizeof envelope->fault);
    if (outcome != RUN_FINISHED) {
        reply->text = text_copy(why.message);
    } else if (executor->gives != LANGUAGE_BUFFERS) {
        envelope->verdict = VERDICT_COMPILED;
    } else {
        FOR_EACH (buffer, &test->buffers) {
            VEC_APPEND(&reply->blob, buffer->data.items, buffer->data.count);
        }
    }
    reply->head = attachments.count ? artefacts_pack(&attachments, &reply->blob) : NULL;
    artefacts_free(&attachments);
}

static void run_step(const Server *server, const Message *request, Message *reply) {
    Case test;
    Error error;
    size_t offset = json_count_at(request->head, "case_offset");
    Bytes packed = {.items = request->blob.items + offset, .count = request->blob.count - offset};
    if (!case_unpack(json_object_get(request->head, "case"), &packed, &test, &error)) {
        reply->envelope.verdict = VERDICT_UNSUPPORTED;
        reply->text = text_copy(error.message);
        return;
    }
    double start = clock_seconds();
    if (request->envelope.request == REQUEST_TRANSLATE) {
        translate(server, request, &test, reply);
    } else {
        execute(server, request, &test, reply);
    }
    reply->envelope.seconds = clock_seconds() - start;
    reply->envelope.retire |= peak_kib() - server->opened_kib > GROWTH_LIMIT_KIB;
    case_free(&test);
}

// However the backend's process ends, its end of the socket closes. PR_SET_PDEATHSIG would fire
// when the thread that started us ends, and would spare the rest of our process group.
static void *die_with_backend(void *unused) {
    struct pollfd socket = {.fd = WORKER_SOCKET, .events = POLLRDHUP};
    while (poll(&socket, 1, -1) < 1) {
    }
    kill(0, SIGKILL);
    return unused;
}

static _Noreturn void serve(void) {
    status = mmap(NULL, sizeof *status, PROT_READ | PROT_WRITE, MAP_SHARED, WORKER_STATUS, 0);
    pthread_t watcher;
    if (status == MAP_FAILED || getpgrp() != getpid() ||
        pthread_create(&watcher, NULL, die_with_backend, NULL) != 0) {
        _exit(ERROR_INPUT);
    }
    close(WORKER_STATUS);
    fcntl(WORKER_SOCKET, F_SETFD, FD_CLOEXEC);
    prctl(PR_SET_NAME, "wavefuzz-worker");
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); // a campaign may crash a driver all night
    crash_catch(status);
    on_out_of_memory(note_out_of_memory);

    Channel channel = {.socket = WORKER_SOCKET};
    Server server = {0};
    Message request;
    while (channel_receive(&channel, &request) && request.envelope.request != REQUEST_CLOSE) {
        Message reply = {0};
        if (request.envelope.request == REQUEST_OPEN) {
            Greeting greeting = {0};
            greeting.opened = open_route(&server, &request, &greeting);
            VEC_APPEND(&reply.blob, &greeting, sizeof greeting);
            if (greeting.opened && server.executor->gl_extensions) {
                reply.text = text_copy(server.executor->gl_extensions(server.state));
            }
        } else if (server.state) {
            run_step(&server, &request, &reply);
        }
        fflush(NULL);
        edges_flush(&status->edges);
        channel_send(&channel, &reply);
        message_free(&reply);
        message_free(&request);
    }
    if (server.state) {
        server.executor->close(server.state);
    }
    fflush(NULL);
    _exit(0); // drivers' exit handlers and leaks are not under test
}

// Programs are linked with --wrap=main, so each of them, tests too, can be its own worker.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chose these names.
int __real_main(int argc, char **argv);

int __wrap_main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], WORKER_FLAG) == 0) {
        serve();
    }
    return __real_main(argc, argv);
}
// NOLINTEND(bugprone-reserved-identifier)

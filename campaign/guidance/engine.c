#include "campaign/guidance/engine.h"

#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 100
};

struct Engine {
    pid_t process;
    Channel channel;
    const volatile sig_atomic_t *interrupted;
    VEC(Message) queued;
    bool awaits_features;
};

char *engine_find(Error *error) {
    char *path = program_find_sibling(ENGINE_PROGRAM, error);
    if (!path) {
        Error missing = *error;
        error_set(error, ERROR_MACHINE,
                  "guidance needs libFuzzer, but %s. Install libFuzzer (on Debian, "
                  "libclang-rt-dev), and build again",
                  missing.message);
    }
    return path;
}

static bool wait_for_engine(void *context, short events) {
    const Engine *engine = context;
    struct pollfd socket = {.fd = engine->channel.socket, .events = events};
    while (!*engine->interrupted && poll(&socket, 1, POLL_MILLISECONDS) < 1) {
    }
    return !*engine->interrupted;
}

// Gives an errno. A process group of its own keeps Ctrl-C from the engine.
static int spawn(Engine *engine, const char *program, uint32_t seed, int socket) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    // To libFuzzer, 0 means the time of day.
    char *seed_flag = text_format("-seed=%" PRIu32, seed % INT32_MAX + 1);
    char *arguments[] = {ENGINE_PROGRAM, ENGINE_FLAG, seed_flag, NULL};
    int failure = posix_spawn(&engine->process, program, &actions, &attributes, arguments, environ);
    free(seed_flag);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

Engine *engine_start(const char *program, uint32_t seed, const volatile sig_atomic_t *interrupted,
                     Error *error) {
    int sockets[2] = {-1, -1};
    bool connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
                     fcntl(sockets[0], F_SETFL, O_NONBLOCK) == 0;
    int failure = connected ? 0 : errno;
    Engine *engine = mem_zeroed(1, sizeof *engine);
    engine->channel = (Channel){sockets[0], wait_for_engine, engine};
    engine->interrupted = interrupted;
    failure = failure ? failure : spawn(engine, program, seed, sockets[1]);
    close(sockets[1]);
    if (failure) {
        engine_stop(engine);
        error_set(error, ERROR_MACHINE, "cannot start %s: %s", program, strerror(failure));
        return NULL;
    }
    return engine;
}

static void drop_queued(Engine *engine) {
    FOR_EACH (message, &engine->queued) {
        message_free(message);
    }
    VEC_FREE(&engine->queued);
}

void engine_stop(Engine *engine) {
    if (!engine) {
        return;
    }
    if (engine->process) {
        kill(engine->process, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(engine->process, NULL, 0));
    }
    close(engine->channel.socket);
    drop_queued(engine);
    free(engine);
}

static void queue(Engine *engine, Order order, const Words *features, const Bytes *tape) {
    Message message = {0};
    order.feature_count = (uint32_t)features->count;
    VEC_APPEND(&message.blob, &order, sizeof order);
    VEC_APPEND(&message.blob, features->items, features->count * sizeof *features->items);
    VEC_APPEND(&message.blob, tape->items, tape->count);
    VEC_PUSH(&engine->queued, message);
}

void engine_learn(Engine *engine, const Words *features) {
    if (engine->awaits_features) {
        queue(engine, (Order){.kind = ORDER_LEARN}, features, &(Bytes){0});
        engine->awaits_features = false;
    }
}

void engine_adopt(Engine *engine, const Bytes *tape, const Words *features) {
    engine_learn(engine, &(Words){0});
    queue(engine, (Order){.kind = ORDER_ADOPT}, features, tape);
}

bool engine_mutate(Engine *engine, const Target *target, const GeneratorOptions *options,
                   Bytes *tape) {
    engine_learn(engine, &(Words){0});
    queue(engine, (Order){ORDER_MUTATE, .target = *target, .options = *options}, &(Words){0},
          &(Bytes){0});
    bool ok = true;
    FOR_EACH (message, &engine->queued) {
        ok = ok && channel_send(&engine->channel, message);
    }
    drop_queued(engine);
    Message reply = {0};
    ok = ok && channel_receive(&engine->channel, &reply);
    *tape = reply.blob;
    engine->awaits_features = true;
    return ok;
}

#include "tests/support/faulty.h"

#include "backends/executors/executor.h"
#include "tests/support/support.h"
#include "triage/reduce/inspect.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    SIZE = 8,
    BUSY_MICROSECONDS = 100 * 1000,
    LEAK_BYTES = 400 << 20,
};

static char fault[64];
static off_t resets_when_opened;

static bool is(const char *name) {
    return strcmp(fault, name) == 0;
}

// Resets are counted by device, so each test needs a GPU with a name of its own.
static bool is_kind(const char *prefix) {
    return text_starts_with(fault, prefix);
}

// The workers of a `gpushared` count its resets in the length of the file FAULTY_RESETS.
static off_t count_resets(void) {
    const char *path = getenv("FAULTY_RESETS");
    struct stat file;
    return path && stat(path, &file) == 0 ? file.st_size : 0;
}

static void append(const char *variable, const char *text) {
    const char *path = getenv(variable);
    FILE *file = path ? fopen(path, "a") : NULL;
    if (file) {
        fputs(text, file);
        fclose(file);
    }
}

uint64_t faulty_module_hash(const Case *test) {
    return XXH3_64bits(test->spirv.items, test->spirv.count * sizeof(uint32_t));
}

// The module with the hash FAULTY_RESETTER resets the device, and every worker that has it open
// then loses it. FAULTY_DIARY gets a '(' as each dispatch begins, '!' at a reset, and ')' at the
// end.
static bool loses_shared_gpu(const Case *test) {
    const char *resetter = getenv("FAULTY_RESETTER");
    executor_dispatching();
    append("FAULTY_DIARY", "(");
    usleep(BUSY_MICROSECONDS);
    if (resetter && strtoull(resetter, NULL, 10) == faulty_module_hash(test)) {
        append("FAULTY_RESETS", "!");
        append("FAULTY_DIARY", "!");
    }
    usleep(BUSY_MICROSECONDS);
    append("FAULTY_DIARY", ")");
    bool lost = count_resets() != resets_when_opened;
    if (lost && strstr(fault, "hang")) {
        pause();
    }
    return lost;
}

static void *open_faulty(const char *argument, Device *device, Target *target,
                         uint32_t *device_count, Error *error) {
    (void)error;
    snprintf(fault, sizeof fault, "%s", argument ? argument : "none");
    resets_when_opened = count_resets();
    *device_count = 1;
    snprintf(device->name, sizeof device->name, "%s", fault);
    device->hardware = is_kind("gpu");
    device_set_driver(device, device->hardware ? fault : "faulty");
    device_set_version(device, "1.2.3");
    if (is_kind("gpulosttwin")) { // one GPU behind several drivers
        device_set_uuid(device, (uint8_t[16]){1});
    }
    target->subgroup_size = SIZE;
    target->min_subgroup_size = is("narrows") || is_kind("half") ? SIZE / 2 : SIZE;
    target->max_subgroup_size = SIZE;
    return fault;
}

// True for the first worker to ask, by the file that FAULTY_MARK names.
static bool is_first_time(void) {
    const char *mark = getenv("FAULTY_MARK");
    int file = mark ? open(mark, O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    close(file);
    return file >= 0;
}

static void die_or_stall(void) {
    if (is("segv")) {
        printf("%d", (int)XXH3_64bits((const void *)8, 1024));
    } else if (is("abort")) {
        fputs("noise\nassertion 42 failed\n", stderr);
        abort();
    } else if (is("starved")) {
        out_of_memory();
    } else if (is("exit")) {
        _exit(7);
    } else if (is("killed-once") && is_first_time()) {
        raise(SIGKILL);
    } else if (is("terminated-once") && is_first_time()) {
        raise(SIGTERM);
    } else if (is("slow")) {
        for (clock_t end = clock() + CLOCKS_PER_SEC / 8; clock() < end;) {
        }
    } else if (is("leak")) {
        REQUIRE(mmap(NULL, LEAK_BYTES, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0) != MAP_FAILED);
    } else if (is("spin") || is("gpuslow")) {
        for (;;) {
            clock_seconds();
        }
    } else if (is("gpustuck") || is("block") || (is("block-once") && is_first_time())) {
        executor_dispatching();
        pause();
    }
}

// `half-filled` runs half of the lanes in all but the probe; `half-unseen` only where nothing
// records it; `half-wave` has full subgroups, but wrongly keeps its ops to each half of them.
static Layout lay_out(const Case *test, uint32_t invocations, bool probe) {
    if (!probe && is_kind("half") && !(is("half-unseen") && case_layout_buffer(test) >= 0)) {
        return layout_half_filled(invocations, SIZE, SIZE / 2);
    }
    Layout layout = layout_linear(invocations, is("narrows") && !probe ? SIZE / 2 : SIZE);
    uint32_t *places = layout.places.items;
    for (uint32_t i = 0; (is("reversed") || (is("reordered") && !probe)) && i < invocations / 2;
         i++) {
        uint32_t place = places[i];
        places[i] = places[invocations - 1 - i];
        places[invocations - 1 - i] = place;
    }
    return layout;
}

static void spoil(Case *test, const Module *module, bool probe) {
    static uint32_t runs;
    runs += !probe;
    bool wrong = is("wrong") || is("gpufragile") || (is("flaky") && runs % 2 == 1) ||
                 (is("wrong-add") && inspect_has_op(module, SpvOpGroupNonUniformIAdd));
    if (wrong && !probe) {
        Buffer *result = &test->buffers.items[0];
        size_t word = MIN(5, buffer_words(result) - 1);
        buffer_set_word(result, word, buffer_word(result, word) + 1);
    }
    int index = case_layout_buffer(test);
    if (index >= 0 && is("half-wave")) {
        Buffer *record = &test->buffers.items[index];
        Layout full = layout_linear((uint32_t)buffer_words(record), SIZE);
        memcpy(record->data.items, full.places.items, record->data.count);
        layout_free(&full);
    }
    if (index >= 0 && (is("twin-lanes") || (is("bad-record") && !probe))) {
        Buffer *record = &test->buffers.items[index];
        buffer_set_word(record, 1, buffer_word(record, 0));
    }
}

static RunOutcome run_faulty(void *state, Case *test, RunContext *context, Error *why) {
    (void)state;
    bool probe = test->buffers.count == 1;
    if (!probe) {
        die_or_stall();
        error_set(why, ERROR_MACHINE, "by request");
        bool spoilt = is("gpufragile") && test->groups[0] == 1; // as only a reducer's candidate is
        if (is("reject") || spoilt || is_kind("gpulost") ||
            (is_kind("gpushared") && loses_shared_gpu(test))) {
            return is("reject") ? RUN_REJECTED : RUN_LOST;
        }
        printf("worker %d\n", getpid());
    }
    Module *module = module_read(&test->spirv, why);
    EntryPoint entry;
    RunOutcome outcome = RUN_UNSUPPORTED;
    if (module && reflect_entry(module, test, &entry, why)) {
        layout_free(&test->layout);
        test->layout = lay_out(test, entry.invocations, probe);
        outcome = SIM_EXECUTOR.run(&(SimOptions){0}, test, context, why);
        spoil(test, module, probe);
        if (is("half-faults") && outcome == RUN_UNSUPPORTED) {
            snprintf(context->fault, sizeof context->fault, "a page fault");
            outcome = RUN_FAULT;
        }
    }
    module_free(module);
    return outcome;
}

static void close_faulty(void *state) {
    (void)state;
}

__attribute__((constructor)) static void register_faulty(void) {
    static const Executor FAULTY = {
        .name = "faulty",
        .summary = "a device that goes wrong as asked",
        .takes = LANGUAGE_SPIRV,
        .gives = LANGUAGE_BUFFERS,
        .open = open_faulty,
        .run = run_faulty,
        .close = close_faulty,
    };
    executor_register(&FAULTY);
}

Backend *open_route(const char *text, const char *tool, const BackendOptions *options) {
    static int opened;
    RouteSettings settings = {0};
    settings_set(&settings.environment, "FAULTY_MARK", scratch_path("mark-%d", opened++));
    Error error;
    REQUIRE_OK(!tool || stage_settings_add_tool(&settings.stages, tool, &error), error);
    Backend *backend = backend_open_text(text, &settings, options, &error);
    route_settings_free(&settings);
    REQUIRE_OK(backend, error);
    return backend;
}

Judgement judge_case(Backend *backend, const Case *test, const JudgeOptions *options) {
    Judgement judgement;
    Error error;
    REQUIRE_OK(judge(backend, test, options, &judgement, &error), error);
    return judgement;
}

Judgement judge_once(const char *route, const char *tool, Case test, const JudgeOptions *options) {
    Backend *backend = open_route(route, tool, NULL);
    Judgement judgement = judge_case(backend, &test, options);
    backend_close(backend);
    case_free(&test);
    return judgement;
}

void check_verdict(const Judgement *judgement, Verdict expected, const char *file, int line) {
    if (judgement->verdict != expected) {
        fail_because(file, line, "%s, not %s: %s", verdict_name(judgement->verdict),
                     verdict_name(expected), judgement->message ? judgement->message : "");
    }
}

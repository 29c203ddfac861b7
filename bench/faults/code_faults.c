#include "bench/faults/code_faults.h"

#include "backends/executors/amd.h"
#include "backends/executors/executor.h"
#include "bench/faults/code_pairs.h"
#include "oracle/compare.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define PATH_VARIABLE "WAVEFUZZ_CODE_FAULTS"
#define S_NOP 0xbf800000

enum {
    ONE_PAIR_IN = 16,
    MOST_TRIALS = 12, // of a fault that never shows
};

// A worker's.
static CodeFaults *table;
static VEC(uint64_t) applicable; // to the program in hand
static uint64_t planted;         // a key, or 0

static CodeFaults *map_table(const char *path, Error *error) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    void *mapped = file >= 0 && ftruncate(file, sizeof(CodeFaults)) == 0
                       ? mmap(NULL, sizeof(CodeFaults), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (mapped == MAP_FAILED) {
        error_set(error, ERROR_MACHINE, "cannot map %s: %s", path, strerror(errno));
    }
    close(file);
    return mapped == MAP_FAILED ? NULL : mapped;
}

CodeFaults *code_faults_plant(Route *route, const char *path, Error *error) {
    free(route->executor.name);
    route->executor.name = text_copy("planted");
    settings_set(&route->settings.environment, PATH_VARIABLE, path);
    return map_table(path, error);
}

void code_faults_close(CodeFaults *faults) {
    if (faults) {
        munmap(faults, sizeof *faults);
    }
}

CodeFault *code_faults_slot(CodeFaults *faults, uint64_t key) {
    size_t index = key / ONE_PAIR_IN % CODE_FAULT_SLOTS;
    while (faults->faults[index].key && faults->faults[index].key != key) {
        index = (index + 1) % CODE_FAULT_SLOTS;
    }
    return &faults->faults[index];
}

static void visit_pair(uint64_t key, uint32_t *maker, size_t word_count) {
    if (key % ONE_PAIR_IN != 0) {
        return;
    }
    for (size_t i = 0; key == planted && i < word_count; i++) {
        maker[i] = S_NOP;
    }
    bool listed = planted != 0;
    FOR_EACH (other, &applicable) {
        listed |= *other == key;
    }
    if (!listed) {
        VEC_PUSH(&applicable, key);
    }
}

static void inspect(uint32_t *code, size_t word_count, const struct ShaderCode *decoded) {
    (void)word_count;
    code_pairs_visit(code, decoded, visit_pair);
}

static double own_processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// At the layout of the run without a fault, and only where that run is right.
static bool simulate_clean(const Case *test, const Case *clean, Simulation *expected) {
    int record = case_layout_buffer(clean);
    Case laid_out = *test;
    const Buffer *buffer = record >= 0 ? &clean->buffers.items[record] : NULL;
    if (!buffer ||
        !layout_from_record(&buffer->data, buffer->slice_words, &laid_out.layout, &(Error){0})) {
        return false;
    }
    bool simulated = simulate(&laid_out, NULL, expected, &(Error){0});
    layout_free(&laid_out.layout);
    bool right = simulated && expected->outcome == SIM_FINISHED &&
                 !verdict_fails(compare_outputs(expected, &clean->buffers).verdict);
    if (simulated && !right) {
        simulation_free(expected);
    }
    return right;
}

static bool is_convicted(void *state, const Case *test, const Simulation *expected,
                         uint64_t lane_steps) {
    Case faulty = case_copy(test);
    RunOutcome outcome =
        AMD_EXECUTOR.run(state, &faulty, &(RunContext){.lane_steps = lane_steps}, &(Error){0});
    bool convicted = outcome == RUN_FINISHED
                         ? verdict_fails(compare_outputs(expected, &faulty.buffers).verdict)
                         : outcome == RUN_FAULT || outcome == RUN_ENDLESS;
    case_free(&faulty);
    return convicted;
}

static void try_faults(void *state, const Case *test, const Case *clean, uint64_t lane_steps) {
    Simulation expected;
    bool simulated = false;
    FOR_EACH (key, &applicable) {
        CodeFault *fault = code_faults_slot(table, *key);
        fault->key = *key;
        fault->programs++;
        if (fault->found || fault->trials == MOST_TRIALS) {
            continue;
        }
        simulated = simulated || simulate_clean(test, clean, &expected);
        if (simulated) {
            planted = *key;
            fault->trials++;
            fault->found = is_convicted(state, test, &expected, lane_steps);
        }
    }
    planted = 0;
    if (simulated) {
        simulation_free(&expected);
    }
}

static RunOutcome run_planted(void *state, Case *test, RunContext *context, Error *why) {
    Case before = case_copy(test);
    applicable.count = 0;
    RunOutcome outcome = AMD_EXECUTOR.run(state, test, context, why);
    double start = own_processor_seconds();
    if (outcome == RUN_FINISHED) {
        try_faults(state, &before, test, context->lane_steps);
    }
    case_free(&before);
    table->own_seconds += own_processor_seconds() - start;
    return outcome;
}

static void *open_planted(const char *argument, Device *device, Target *target, uint32_t *count,
                          Error *error) {
    const char *path = getenv(PATH_VARIABLE);
    table = map_table(path ? path : "", error);
    amd_link()->inspect = inspect;
    return table ? AMD_EXECUTOR.open(argument, device, target, count, error) : NULL;
}

__attribute__((constructor)) static void register_planted(void) {
    static const char *const UNLISTED[] = {NULL};
    static Executor executor;
    executor = AMD_EXECUTOR;
    executor.name = "planted";
    executor.listed = UNLISTED;
    executor.open = open_planted;
    executor.run = run_planted;
    executor_register(&executor);
}

// What programs ten times as long cost, for each instruction and in memory.
#include "bench/speed/parts.h"

#include <sys/resource.h>

enum {
    SCALE = 10,
    LONG_SHARE = 3, // there is one long program for so many of the default size
};

static const double LARGEST_GROWTH = 0.2;
static const double LARGEST_MEGABYTES = 200;

static GeneratorOptions long_programs(void) {
    GeneratorOptions options = generator_defaults();
    options.min_instructions *= SCALE;
    options.max_instructions *= SCALE;
    return options;
}

static double peak_megabytes(int whose) {
    struct rusage usage;
    getrusage(whose, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

// A campaign's worker is a thread that judges and a process that holds the driver. With `sim` in
// the driver's place, all that the two hold is ours.
bool measure_memory(Bench *bench, Error *error) {
    GeneratorOptions options = long_programs();
    uint32_t count = bench->programs / LONG_SHARE + 1;
    Backend *backend = backend_open_text("sim", NULL, NULL, error);
    bool ok = backend && judge_programs(bench, backend, &options, count, &(Costs){0}, error);
    backend_close(backend);
    if (!ok) {
        return false;
    }
    double own = peak_megabytes(RUSAGE_SELF);
    double worker = peak_megabytes(RUSAGE_CHILDREN);
    printf("At %d times the default size: %u programs of %u to %u instructions\n", SCALE, count,
           options.min_instructions, options.max_instructions);
    printf("  peak memory: %.0f MB to judge and %.0f MB in the worker process, %.0f MB in all", own,
           worker, own + worker);
    print_outcome(bench, "under 200 MB", own + worker < LARGEST_MEGABYTES);
    return true;
}

typedef struct {
    double seconds;
    double instructions;
} Effort;

typedef struct {
    GeneratorOptions options;
    Effort generating;
    Effort simulating; // its instructions are counted for each lane that runs them
} Size;

static bool add_program(const Bench *bench, uint32_t index, Size *size, Error *error) {
    Target target = target_everything();
    Coverage coverage = {0};
    Simulation simulation;
    double start = own_processor_seconds();
    Case test = generate(bench->seed, index, &target, &size->options);
    double generated = own_processor_seconds();
    bool ok = simulate(&test, &(SimOptions){.coverage = &coverage}, &simulation, error);
    if (ok) {
        size->simulating.instructions += (double)simulation.lane_steps;
        simulation_free(&simulation);
    }
    size->simulating.seconds += own_processor_seconds() - generated;
    size->generating.seconds += generated - start;
    Module *module = ok ? module_read(&test.spirv, error) : NULL;
    ok = module != NULL;
    size->generating.instructions += ok ? (double)module_instruction_count(module) : 0;
    module_free(module);
    case_free(&test);
    return ok;
}

static void print_growth(Bench *bench, const char *what, Effort usual, Effort scaled) {
    double before = 1e9 * usual.seconds / usual.instructions;
    double after = 1e9 * scaled.seconds / scaled.instructions;
    printf("  ns for each %s: from %.4g to %.4g, %+.0f%%", what, before, after,
           100 * (after / before - 1));
    print_outcome(bench, "at most +20%", after / before - 1 <= LARGEST_GROWTH);
}

// The two sizes take turns, so that they meet the same load on the machine.
bool measure_growth(Bench *bench, Error *error) {
    Size usual = {.options = generator_defaults()};
    Size scaled = {.options = long_programs()};
    for (uint32_t i = 0; i < bench->programs; i++) {
        if (!add_program(bench, i, &usual, error) ||
            (i % LONG_SHARE == 0 && !add_program(bench, i / LONG_SHARE, &scaled, error))) {
            return false;
        }
    }
    print_growth(bench, "instruction generated", usual.generating, scaled.generating);
    print_growth(bench, "lane-instruction simulated", usual.simulating, scaled.simulating);
    return true;
}

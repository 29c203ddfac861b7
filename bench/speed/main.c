// The speed of the generator and the simulator, each figure as a ratio within one run.
#include "bench/speed/parts.h"

#include "cli/cli.h"

#include <time.h>

static const Flag FLAGS[] = {
    {"spirv-sim", 0, "PATH", "LLVM's llvm/utils/spirv-sim/spirv-sim.py, to compare with", flag_text,
     offsetof(Bench, spirv_sim)},
    {"backend", 'b', "ROUTE", "the driver to compare with (default: vulkan)", flag_text,
     offsetof(Bench, route)},
    {"programs", 0, "N", "of the default size, in each part (default 300)", flag_count,
     offsetof(Bench, programs)},
    {"seed", 0, "N", "of the programs (default 1)", flag_u64, offsetof(Bench, seed)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "[--spirv-sim PATH] [-b ROUTE] [OPTIONS]",
    .description = "Times the generator and the simulator against a driver, against LLVM's\n"
                   "spirv-sim, and on programs ten times as long. Exits with 1 if a target is\n"
                   "missed.\n",
    .examples = "speed --spirv-sim llvm-project/llvm/utils/spirv-sim/spirv-sim.py\n",
};

double own_processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

void print_outcome(Bench *bench, const char *target, bool met) {
    printf(" (target: %s): %s\n", target, met ? "met" : "MISSED");
    fflush(stdout);
    bench->missed |= !met;
}

int main(int argc, char **argv) {
    Bench bench = {.route = "vulkan", .seed = 1, .programs = 300};
    cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &bench}));
    keep_freed_memory(); // as a campaign does
    Error error;
    // Memory comes first: the kernel keeps one peak for all of a process's children.
    if (!measure_memory(&bench, &error) || !measure_growth(&bench, &error) ||
        !measure_beside_driver(&bench, &error) || !measure_beside_spirv_sim(&bench, &error)) {
        return cli_fail(&error);
    }
    return bench.missed ? EXIT_FOUND : EXIT_NOTHING_FOUND;
}

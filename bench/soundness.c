// Generates programs for every subgroup size, and holds the oracle's word on each against schedules
// that use the freedoms of its mode. Also says how much of the programs could convict a driver.
#include "oracle/soundness.h"
#include "cli/case_files.h"
#include "cli/generator_flags.h"
#include "corpus/reach.h"

#include <inttypes.h>

enum {
    FAILURES_SHOWN = 5, // of each kind
};

typedef struct {
    uint64_t seed;
    uint64_t first;
    uint32_t programs;
    uint32_t schedules;
    const char *keep;
    GeneratorSettings generator;
} Options;

typedef struct {
    uint64_t outcomes[SOUNDNESS_COUNT];
    uint64_t differing;
    double generating_seconds;
    Reach reach;
} Totals;

static const Flag FLAGS[] = {
    {"programs", 0, "N", "how many (default 100000)", flag_count, offsetof(Options, programs)},
    {"seed", 0, "N", "which programs (default 0)", flag_u64, offsetof(Options, seed)},
    {"first", 0, "N", "the number of the first (default 0)", flag_u64, offsetof(Options, first)},
    {"schedules", 0, "N", "for each program (default 3)", flag_u32, offsetof(Options, schedules)},
    {"keep", 0, "DIR", "write the failures that are shown there", flag_text,
     offsetof(Options, keep)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "[OPTIONS]",
    .description = "Exits with 1 if a program is invalid or unproved, or a schedule contradicts\n"
                   "the oracle. Here a program has 2 input sets by default.\n",
    .examples = "soundness --programs 1000 --modes core --keep failures\n",
};

static void report_failure(const Options *options, uint64_t index, const Case *test,
                           Soundness soundness, const Error *why) {
    cli_print(stdout, "program %" PRIu64 ": %s: %s\n", index, soundness_name(soundness),
              why->message);
    if (options->keep) {
        Error error;
        char *stem = text_format("%s/%" PRIu64, options->keep, index);
        if (!directory_make(options->keep, &error) || !case_files_write(stem, test, &error)) {
            cli_warn("%s", error.message);
        }
        free(stem);
    }
}

static void check_program(const Options *options, Target target, uint64_t index, Totals *totals) {
    target.subgroup_size = 1U << index % 8;
    double start = clock_seconds();
    Case test = generate(options->seed, index, &target, &options->generator.options);
    totals->generating_seconds += clock_seconds() - start;

    Error why;
    SoundnessTrial trial = {options->seed ^ index, options->schedules, &totals->reach.counts, 0};
    Soundness soundness = soundness_check(&test, &trial, &why);
    totals->differing += trial.differing;
    if (totals->outcomes[soundness]++ < FAILURES_SHOWN && soundness != SOUND) {
        report_failure(options, index, &test, soundness, &why);
    }
    case_free(&test);
}

static void print_shares(const Coverage *coverage) {
    printf("\n%-17s %-11s %12s %11s %10s\n", "mode", "context", "executions", "exact_share",
           "divergent");
    for (Reconvergence mode = 0; mode < MODE_COUNT; mode++) {
        for (OpContext context = 0; context < CONTEXT_COUNT; context++) {
            OpTally tally = coverage->tallies[mode][context];
            printf("%-17s %-11s %12" PRIu64 " %11.3f %10.3f\n", reconvergence_name(mode),
                   op_context_name(context), tally.executions, tally_exact_share(tally),
                   tally_divergent_share(tally));
        }
    }
}

static void print_empty_cells(const Reach *reach) {
    size_t supported = 0;
    size_t empty = 0;
    reach_count_cells(reach, &supported, &empty);
    printf("\nop x type x divergent or not: %zu of %zu cells are empty\n", empty, supported);
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
            ReachCell cell = reach_cell(reach, op, scalar);
            if (cell.supported && (cell.full == 0 || cell.divergent == 0)) {
                printf("  %s %s:%s%s\n", group_op_info(op)->name, scalar_name(scalar),
                       cell.full ? "" : " full", cell.divergent ? "" : " divergent");
            }
        }
    }
}

int main(int argc, char **argv) {
    Options options = {
        .programs = 100000, .schedules = 3, .generator = generator_settings_defaults()};
    options.generator.options.workgroups = 2;
    cli_parse(argc, argv, &USAGE,
              FLAG_GROUPS({"Options", FLAGS, &options}, generator_flags(&options.generator)));
    Error error;
    Target target = target_everything();
    if (!generator_narrow(&options.generator, &target, &error)) {
        error_prefix(&error, "sim");
        return cli_fail(&error);
    }
    Totals totals = {0};
    reach_support(&totals.reach, &target);
    double start = clock_seconds();
    for (uint32_t i = 0; i < options.programs; i++) {
        check_program(&options, target, options.first + i, &totals);
    }
    printf("%u programs at subgroup sizes 1 to 128, %u schedules each\n", options.programs,
           options.schedules);
    for (Soundness soundness = 0; soundness < SOUNDNESS_COUNT; soundness++) {
        printf("  %-13s %" PRIu64 "\n", soundness_name(soundness), totals.outcomes[soundness]);
    }
    printf("%" PRIu64 " schedules changed an open word\n", totals.differing);
    printf("generating took %.1f%% of the time\n",
           100 * totals.generating_seconds / (clock_seconds() - start));
    print_shares(&totals.reach.counts);
    print_empty_cells(&totals.reach);
    return totals.outcomes[SOUND] == options.programs ? EXIT_NOTHING_FOUND : EXIT_FOUND;
}

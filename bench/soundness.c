// Generates programs for every subgroup size, and checks the oracle's results against schedules
// that use the freedoms of each program's mode. Also measures the share of subgroup results that
// reach an exact output word.
#include "oracle/soundness.h"
#include "cli/case_files.h"
#include "cli/generator_flags.h"
#include "store/reach.h"

#include <inttypes.h>

enum {
    FAILURES_SHOWN = 5, // of each kind
    SIZE_COUNT = 8,     // 1, 2, 4 ... 128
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
    Coverage by_size[SIZE_COUNT];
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
                   "the oracle or has a race. Here a program has 2 input sets by default.\n",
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
    // A subgroup of a draw holds a quad at least.
    uint32_t least = options->generator.options.stage == SHADER_FRAGMENT ? QUAD_SIZE : 1;
    uint32_t sizes = SIZE_COUNT - (uint32_t)__builtin_ctz(least);
    target.subgroup_size = least << index % sizes;
    double start = clock_seconds();
    Case test = generate(options->seed, index, &target, &options->generator.options);
    totals->generating_seconds += clock_seconds() - start;

    // With the varying flag, or SPIR-V 1.6, a device may pick another size than the one meant.
    const SubgroupControl *control = &test.subgroup;
    if (!control->required && (control->varying || test.spirv.items[1] >= SPIRV_VERSION(6))) {
        test.subgroup.size = least << index / sizes % sizes;
    }
    Error why;
    Coverage *coverage = &totals->by_size[__builtin_ctz(test.subgroup.size)];
    SoundnessCheck check = {options->seed ^ index, options->schedules, coverage, 0};
    Soundness soundness = soundness_check(&test, &check, &why);
    totals->differing += check.differing;
    if (totals->outcomes[soundness]++ < FAILURES_SHOWN && soundness != SOUND) {
        report_failure(options, index, &test, soundness, &why);
    }
    case_free(&test);
}

static void print_tally(const char *group, const char *part, OpTally tally) {
    printf("%-17s %-11s %12" PRIu64 " %11.3f %10.3f %8.3f\n", group, part, tally.executions,
           tally_exact_share(tally), tally_divergent_share(tally), tally_helper_share(tally));
}

// A subgroup of one lane cannot diverge, and a workgroup holds many of them. So that those do not
// swamp the rest, the rows by mode are for the sizes that devices have.
static void print_shares(const Totals *totals) {
    printf("\n%-29s %12s %11s %10s %8s\n", "", "executions", "exact_share", "divergent", "helpers");
    Coverage from_four = {0};
    for (uint32_t i = 0; i < SIZE_COUNT; i++) {
        char *size = text_format("%u", 1U << i);
        print_tally("subgroup size", size, coverage_total(&totals->by_size[i], CONTEXT_ANYWHERE));
        free(size);
        if (1U << i >= 4) {
            coverage_add(&from_four, &totals->by_size[i]);
        }
    }
    printf("\nat sizes 4 to 128:\n");
    for (Reconvergence mode = 0; mode < MODE_COUNT; mode++) {
        for (OpContext context = 0; context < CONTEXT_COUNT; context++) {
            print_tally(reconvergence_name(mode), op_context_name(context),
                        from_four.tallies[mode][context]);
        }
    }
    print_tally("all modes", "anywhere", coverage_total(&from_four, CONTEXT_ANYWHERE));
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
    printf("%u programs at subgroup sizes up to 128, %u schedules each\n", options.programs,
           options.schedules);
    for (Soundness soundness = 0; soundness < SOUNDNESS_COUNT; soundness++) {
        printf("  %-13s %" PRIu64 "\n", soundness_name(soundness), totals.outcomes[soundness]);
    }
    printf("%" PRIu64 " schedules changed an open word\n", totals.differing);
    printf("generating took %.1f%% of the time\n",
           100 * totals.generating_seconds / (clock_seconds() - start));
    print_shares(&totals);
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        coverage_add(&totals.reach.counts, &totals.by_size[i]);
    }
    print_empty_cells(&totals.reach);
    return totals.outcomes[SOUND] == options.programs ? EXIT_NOTHING_FOUND : EXIT_FOUND;
}

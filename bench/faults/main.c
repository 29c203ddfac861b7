// Measures finding, reducing and deduplicating on planted faults. docs/reduction.md has the method.
// `reach` and `race` measure guidance.
#include "bench/faults/measure.h"

#include "cli/generator_flags.h"

static const Flag FLAGS[] = {
    {"seed", 0, "N", "of the programs (default 1)", flag_u64, offsetof(MeasurePlan, seed)},
    {"programs", 0, "N", "in each campaign (default 2000)", flag_count,
     offsetof(MeasurePlan, programs)},
    {"workgroups", 0, "N", "input sets for each program (default: the generator's)", flag_count,
     offsetof(MeasurePlan, workgroups)},
    {"shader", 0, "STAGE", "take the faults of this stage (default: compute)", flag_shader_stage,
     offsetof(MeasurePlan, stage)},
    {"reduce-all", 0, NULL, "reduce every failure, recognising none", flag_true,
     offsetof(MeasurePlan, reduce_all)},
    {"verbose", 'v', NULL, "list the findings", flag_true, offsetof(MeasurePlan, verbose)},
    {"repros", 0, NULL, "print their repros too", flag_true, offsetof(MeasurePlan, show_repros)},
    {"spirv-reduce", 0, "PATH", "for `peer` (default: from the PATH)", flag_text,
     offsetof(MeasurePlan, spirv_reduce)},
    {"cap", 0, "SECONDS", "for one run of spirv-reduce (default 300)", flag_duration,
     offsetof(MeasurePlan, cap)},
    {"time", 0, "TIME", "of the processor, for each campaign of `reach` (default 30)",
     flag_duration, offsetof(MeasurePlan, seconds)},
    {"seeds", 0, "N", "for `reach` and `race`, from --seed up (default 3)", flag_count,
     offsetof(MeasurePlan, seeds)},
    {"keep", 0, "DIR", "keep the campaigns of `reach` in this folder", flag_text,
     offsetof(MeasurePlan, keep)},
    {0},
};

static const Usage USAGE = {
    "[FAULT]... [OPTIONS]",
    "With no FAULT, all are used.\n",
    "faults alone op-sunk -v\n",
    0,
    SIZE_MAX,
};

static int measure(int argc, char **argv, bool (*run)(const MeasurePlan *plan, Error *error)) {
    MeasurePlan plan = {.seed = 1,
                        .programs = 2000,
                        .max_programs = 2000,
                        .spirv_reduce = "spirv-reduce",
                        .cap = 300,
                        .seconds = 30,
                        .seeds = 3};
    Operands names = cli_parse(argc, argv, &USAGE,
                               FLAG_GROUPS({"Options", FLAGS, &plan}, route_flags(&plan.routes)));
    Error error;
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        const Fault *fault = fault_find(names.items[i]);
        ok = fault || FAIL(&error, ERROR_INPUT, "there is no fault '%s'", names.items[i]);
        VEC_PUSH(&plan.faults, fault);
        plan.stage = MAX(plan.stage, fault_stage(fault));
    }
    for (size_t i = 0; names.count == 0 && fault_at(i); i++) {
        if (fault_stage(fault_at(i)) == plan.stage) {
            VEC_PUSH(&plan.faults, fault_at(i));
        }
    }
    ok = ok && run(&plan, &error);
    VEC_FREE(&plan.faults);
    route_flags_free(&plan.routes);
    return ok ? 0 : cli_fail(&error);
}

static bool list_faults(const MeasurePlan *plan, Error *error) {
    (void)error;
    FOR_EACH (fault, &plan->faults) {
        printf("%-26s %s\n", (*fault)->name, (*fault)->summary);
    }
    return true;
}

static int command_list(int argc, char **argv) {
    return measure(argc, argv, list_faults);
}

static int command_alone(int argc, char **argv) {
    return measure(argc, argv, measure_alone);
}

static int command_together(int argc, char **argv) {
    return measure(argc, argv, measure_together);
}

static int command_peer(int argc, char **argv) {
    return measure(argc, argv, measure_beside_spirv_reduce);
}

static int command_reach(int argc, char **argv) {
    return measure(argc, argv, measure_guided_reach);
}

static int command_race(int argc, char **argv) {
    return measure(argc, argv, measure_guided_race);
}

static int command_test(int argc, char **argv) {
    return argc == 6 ? executing_test(argv + 1) : cli_usage_error("`peer` calls this by itself");
}

int main(int argc, char **argv) {
    static const Command COMMANDS[] = {
        {"list", command_list, "the faults"},
        {"alone", command_alone, "a campaign for each fault"},
        {"together", command_together, "a campaign for each five faults"},
        {"peer", command_peer, "our reducer beside spirv-reduce"},
        {"reach", command_reach, "guided beside unguided: what they reach on the route of -b"},
        {"race", command_race, "guided beside unguided: how soon they find each fault"},
        {"test", command_test, "the test that `peer` gives to both"},
    };
    static const Program PROGRAM = {
        .name = "faults",
        .description = "Measures triage and guidance on planted faults.\n",
        .examples = "faults alone --programs 300\n",
        .commands = COMMANDS,
        .command_count = COUNT_OF(COMMANDS),
    };
    return cli_main(&PROGRAM, argc, argv);
}

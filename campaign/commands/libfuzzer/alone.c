// The plain libFuzzer target: a tape is a program for one route, and a failure aborts.
#include "base/arguments.h"
#include "campaign/commands/libfuzzer/libfuzzer.h"
#include "campaign/guidance/engine.h"
#include "campaign/guidance/feedback.h"
#include "cli/case_flags.h"
#include "cli/generator_flags.h"
#include "cli/route_flags.h"
#include "judge/judge.h"

#define ROUTE_VARIABLE "WAVEFUZZ_ROUTE"
#define FLAGS_VARIABLE "WAVEFUZZ_FLAGS"
#define DEFAULT_ROUTE "glsl+sim"

// libFuzzer's callbacks take no context.
static struct {
    Arguments arguments; // for cli_parse, which points into them
    char *replay_flags;  // for `triage add`
    RouteFlags routes;
    GeneratorSettings generator;
    Backend *backend;
    Target target;
    Feedback feedback;
} session;

static const Flag FLAGS[] = {
    {"subgroup-size", 0, "N", "run at this size (default: the device's own)", flag_subgroup_size,
     offsetof(RouteFlags, settings.subgroup_size)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "[-LIBFUZZER_FLAG=VALUE]... [CORPUS_FOLDER... | FILE...]",
    .description =
        "A plain libFuzzer target, which aborts when a program fails; `triage add` takes its\n"
        "crash files. -help=1 lists libFuzzer's flags. $" ROUTE_VARIABLE " names the route\n"
        "(default " DEFAULT_ROUTE "). The options below go in $" FLAGS_VARIABLE ".\n",
    .examples = "WAVEFUZZ_ROUTE=vulkan:0 wavefuzz-libfuzzer -max_total_time=600 tapes\n"
                "WAVEFUZZ_FLAGS='--ops iadd --types f16,u8' wavefuzz-libfuzzer -fork=8 tapes\n",
};

// A corpus that descends from a few tapes lacks most traits, so a crossover is often replaced by a
// new random tape. -minimize_crash makes no crossovers, and so keeps to the tape that it was given.
static void next_tape(Bytes *tape, const Bytes *other, Mutator *mutator) {
    if (other && random_below(&mutator->random, 3) > 0) {
        tape->count = 0;
    }
    mutator->target = &session.target;
    mutator->options = &session.generator.options;
    tape_vary(tape, other, mutator);
}

static _Noreturn void report_failure(const Judgement *judgement) {
    const char *frames = judgement->kind == JUDGED_STOPPED ? judgement->stopped.frames : NULL;
    cli_print(stderr, "SUMMARY: wavefuzz: %s in %s: %s\n%s", verdict_name(judgement->verdict),
              judgement->blame.component.name, judgement->message, frames ? frames : "");
    cli_print(stderr, "To reduce it: triage add DIR CRASH_FILE --tape %s\n", session.replay_flags);
    abort();
}

static Words run_tape(const Bytes *tape) {
    Case test = generate_from_tape(tape, &session.target, &session.generator.options);
    feedback_clear(&session.feedback);
    JudgeOptions options = {.proved_only = true, .situations = &session.feedback.situations};
    Judgement judgement;
    Error error;
    if (!judge(session.backend, &test, &options, &judgement, &error)) {
        _Exit(cli_fail(&error)); // after `exit`, libFuzzer would blame the tape
    }
    if (verdict_fails(judgement.verdict)) {
        report_failure(&judgement);
    }
    judgement_free(&judgement);
    case_free(&test);
    return feedback_features(&session.feedback);
}

static bool asks_for_text(const char *argument) {
    static const char *const ASKING[] = {"--help", "-h", "--version", "--man"};
    bool asks = false;
    for (size_t i = 0; i < COUNT_OF(ASKING); i++) {
        asks |= strcmp(argument, ASKING[i]) == 0;
    }
    return asks;
}

// libFuzzer would pass over a flag with two dashes, and fuzz without it.
static bool gather_flags(int argc, char **argv, Error *error) {
    const char *route = getenv(ROUTE_VARIABLE);
    const char *flags = getenv(FLAGS_VARIABLE);
    Arguments *arguments = &session.arguments;
    arguments_add(arguments, ENGINE_PROGRAM);
    arguments_add(arguments, "-b");
    arguments_add(arguments, "%s", route && *route ? route : DEFAULT_ROUTE);
    if (flags && flags[strspn(flags, " ")] && !arguments_split(flags, arguments, error)) {
        error_prefix(error, "$" FLAGS_VARIABLE);
        return false;
    }
    session.replay_flags =
        arguments_join(&(Arguments){arguments->items + 1, arguments->count - 1, 0});
    for (int i = 1; i < argc; i++) {
        if (asks_for_text(argv[i])) {
            arguments_add(arguments, "%s", argv[i]);
        } else if (text_starts_with(argv[i], "--") || strcmp(argv[i], "-b") == 0) {
            return FAIL(error, ERROR_INPUT,
                        "%s is not a flag of libFuzzer's; wavefuzz's go in $" ROUTE_VARIABLE
                        " and $" FLAGS_VARIABLE,
                        argv[i]);
        }
    }
    VEC_PUSH(arguments, NULL);
    return true;
}

static bool open_route(Error *error) {
    Routes routes;
    session.routes.defaults = DEFAULT_CURRENT;
    if (!route_flags_resolve(&session.routes, &routes, error)) {
        return false;
    }
    session.routes.options.edges = &session.feedback.edges;
    session.routes.options.code_features = &session.feedback.code;
    if (routes.count == 1) {
        session.backend = backend_open(routes.items, &session.routes.options, error);
    } else {
        error_set(error, ERROR_INPUT, "there is one route, and it goes in $" ROUTE_VARIABLE);
    }
    routes_free(&routes);
    if (!session.backend) {
        return false;
    }
    session.target = *backend_target(session.backend);
    return generator_narrow(&session.generator, &session.target, error);
}

int fuzz_alone(int argc, char **argv) {
    static const TapeTarget TARGET = {next_tape, run_tape};
    Error error;
    if (!gather_flags(argc, argv, &error)) {
        return cli_fail(&error);
    }
    session.generator = generator_settings_defaults();
    cli_parse((int)session.arguments.count - 1, session.arguments.items, &USAGE,
              FLAG_GROUPS({"Options", FLAGS, &session.routes}, route_flags(&session.routes),
                          generator_flags(&session.generator)));
    return open_route(&error) ? libfuzzer_run(argc, argv, &TARGET) : cli_fail(&error);
}

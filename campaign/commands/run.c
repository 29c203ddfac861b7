// wavefuzz run: a shader, or several in turn, on each route, against the oracle.
#include "campaign/commands/commands.h"
#include "campaign/commands/run_output.h"
#include "cli/case_files.h"
#include "cli/dispatch_plan.h"
#include "cli/route_flags.h"

typedef struct {
    DispatchFlags dispatch;
    RouteFlags routes;
    uint64_t step_limit;
    uint32_t fail_on; // a bit for each Culprit
    const char *save;
    bool no_sweep;
    bool json;
} Options;

static bool flag_culprit(const char *text, void *field, Error *error) {
    static const Culprit CHOICES[] = {CULPRIT_SHADER, CULPRIT_UNKNOWN};
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        if (strcmp(text, culprit_name(CHOICES[i])) == 0) {
            *(uint32_t *)field |= 1U << CHOICES[i];
            return true;
        }
    }
    return FAIL(error, ERROR_INPUT, "'%s' is not shader or unknown", text);
}

static const Flag FLAGS[] = {
    {"expect", 0, "BUFFER=CONTENTS", "what a buffer should begin with afterwards, as for --buffer",
     flag_texts, offsetof(Options, dispatch.expectations)},
    {"fail-on", 0, "shader|unknown",
     "exit with 1 where the shader is at fault, or where the answer is \"Cannot tell\"; may be "
     "repeated",
     flag_culprit, offsetof(Options, fail_on)},
    {"step-limit", 0, "N", "stop a workgroup after this many instructions (default: 20000000)",
     flag_u64, offsetof(Options, step_limit)},
    {"no-sweep", 0, NULL, "do not simulate other subgroup sizes and lane layouts", flag_true,
     offsetof(Options, no_sweep)},
    {"save", 0, "STEM",
     "write the dispatch that decides the answer, with its inputs, as STEM.spv for `triage add`",
     flag_text, offsetof(Options, save)},
    {"json", 0, NULL, "print the results as JSON", flag_true, offsetof(Options, json)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "FILE [-b ROUTE]... [OPTIONS]",
    .description =
        "Runs a compute or fragment shader (SPIR-V, GLSL, HLSL, WGSL or Slang) on each route,\n"
        "compares it with the simulator lane by lane, and says whether a fault is the shader's\n"
        "or a driver's.\n"
        "A FILE.run holds flags, and then lines `dispatch SHADER [FLAG]...` that run in turn on "
        "the\n"
        "same buffers; there, --bind BUFFER=NAME gives a shader the shared buffer of that name.\n"
        "Exits with 1 if a route fails or misses --expect, 2 for undefined behaviour or bad\n"
        "input, and 3 if no route can run it.\n",
    .examples =
        "wavefuzz run scan.comp --buffer 1=iota:256\n"
        "wavefuzz run scan.hlsl --entry CSMain -D TILE=64 -b vulkan:0 --push n=64,scale=0.5\n"
        "wavefuzz run sum.spv --buffer In=f32:1*64 --expect Out=f32:64\n"
        "wavefuzz run radix_sort.run --fail-on shader\n",
    .min_operands = 1,
    .max_operands = 1,
};

static bool names_its_translator(const Route *route) {
    bool named = false;
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        named |= route->settings.stages.executables[translator] &&
                 route_uses_translator(route, translator);
    }
    return named;
}

// One broken driver among those that the user did not ask for is no reason to stop.
static bool open_routes(const RouteFlags *flags, OpenRoutes *opened, Error *error) {
    Routes routes = {0};
    bool ok = route_flags_resolve(flags, &routes, error);
    bool asked = flags->routes.count > 0;
    for (size_t i = 0; ok && i < routes.count; i++) {
        OpenRoute route = {
            .text = route_text(&routes.items[i]),
            .backend = backend_open(&routes.items[i], &flags->options, error),
            .named = asked || names_its_translator(&routes.items[i]),
            .optional = !asked,
        };
        if (!route.backend) {
            route.failure = text_copy(error->message);
            ok = route.optional && error->kind == ERROR_MACHINE;
        }
        VEC_PUSH(opened, route);
    }
    routes_free(&routes);
    return ok;
}

static void close_routes(OpenRoutes *routes) {
    FOR_EACH (route, routes) {
        if (route->failure && route->optional) {
            cli_warn("leaving out %s", route->failure);
        }
        backend_close(route->backend);
        free(route->failure);
        free(route->text);
    }
    VEC_FREE(routes);
}

static int exit_status(const Options *options, const Answer *answer) {
    const Diagnosis *diagnosis = &answer->deciding->diagnosis;
    if (options->fail_on >> answer->culprit & 1) {
        return EXIT_FOUND;
    }
    if (diagnosis->refused) {
        return ERROR_INPUT;
    }
    if (diagnosis->found) {
        return EXIT_FOUND;
    }
    return answer->given.items[answer->given.count - 1].diagnosis.ran ? EXIT_NOTHING_FOUND
                                                                      : ERROR_MACHINE;
}

// With the inputs that the first failing route met, since each route carries its own.
static bool save_deciding(const char *stem, const Diagnosed *deciding, Error *error) {
    Case test = deciding->test;
    const RouteRuns *runs = &deciding->question.runs;
    for (size_t i = runs->count; i-- > 0;) {
        const RouteAnswer *answer = &deciding->diagnosis.answers[i];
        if (verdict_fails(answer->verdict) && !answer->aside) {
            test.buffers = runs->items[i].judgement.test.buffers;
        }
    }
    return case_files_write(stem, &test, error);
}

static int answer_plan(const Options *options, const DispatchPlan *plan) {
    RunSetup setup = {.step_limit = options->step_limit, .no_sweep = options->no_sweep};
    Inputs inputs = dispatch_plan_inputs(plan);
    Answer answer = {0};
    Error error;
    bool ok = open_routes(&options->routes, &setup.routes, &error) &&
              answer_find(&setup, &inputs, &answer, &error);
    close_routes(&setup.routes);
    if (ok && options->json) {
        cli_print_json(run_to_json(&answer));
    } else if (ok) {
        run_print(&answer);
    }
    ok = ok && (!options->save || save_deciding(options->save, answer.deciding, &error));
    int status = ok ? exit_status(options, &answer) : cli_fail(&error);
    answer_free(&answer);
    return status;
}

// Workarounds that hide wrong results are off, since the user's own translator has none.
static Options default_options(void) {
    return (Options){.routes.settings.stages.disabled_quirks = QUIRKS_HIDING_WRONG_RESULTS};
}

static Operands parse(size_t argc, char **argv, const Usage *usage, Options *options) {
    CaseFlags *shader = &options->dispatch.shader;
    Operands operands =
        cli_parse((int)argc, argv, usage,
                  FLAG_GROUPS({"Options", FLAGS, options}, source_flags(&shader->source),
                              case_flags(shader), route_flags(&options->routes)));
    shader->source.commands[COMPILER_DXC] =
        options->routes.settings.stages.executables[TRANSLATOR_DXC];
    return operands;
}

static void options_free(Options *options) {
    dispatch_flags_free(&options->dispatch);
    route_flags_free(&options->routes);
}

// The file's first flags come before those of the command line, which therefore override them.
static void parse_with_file(size_t argc, char **argv, DispatchFile *file, Options *options) {
    static const Usage NO_OPERANDS = {.synopsis = "", .description = ""};
    options_free(options);
    *options = default_options();
    VEC_PUSH(&file->common, NULL);
    cli_set_place(file->common.items[0]);
    parse(--file->common.count, file->common.items, &NO_OPERANDS, options);
    cli_set_place(NULL);
    parse(argc, argv, &USAGE, options);
}

int command_run(int argc, char **argv) {
    Options options = default_options();
    const char *path = parse((size_t)argc, argv, &USAGE, &options).items[0];
    DispatchFile file = {0};
    DispatchPlan plan = {0};
    Error error;
    bool ok = false;
    if (!is_dispatch_file(path)) {
        ok = dispatch_plan_shader(path, &options.dispatch, &plan, &error);
    } else if (dispatch_file_read(path, &file, &error)) {
        parse_with_file((size_t)argc, argv, &file, &options);
        ok = dispatch_plan_file(&file, &options.dispatch, &plan, &error);
    }
    int status = ok ? answer_plan(&options, &plan) : cli_fail(&error);
    dispatch_plan_free(&plan);
    options_free(&options);
    dispatch_file_free(&file);
    return status;
}

#include "cli/case_flags.h"
#include "cli/consent.h"
#include "cli/generator_flags.h"
#include "cli/route_flags.h"
#include "judge/diagnosis/direct3d.h"
#include "program/source.h"
#include "triage/commands/commands.h"
#include "triage/commands/reduce_progress.h"
#include "triage/identity/catalogue.h"
#include "triage/listing.h"

#include <fnmatch.h>

typedef struct {
    CaseFlags shader;
    RouteFlags routes;
    GeneratorSettings generator;
    TriageOptions triage;
    const char *test_command;
    bool is_tape;
    bool json;

    const char *directory;
    const char *path;
    Case test; // of a tape: for the route in hand
    Bytes tape;
    ReduceWatch watch;
    Store *store; // opened at the first failure, so that a mistyped command leaves no folder behind
    Catalogue *catalogue;
    Findings added;
    size_t passes; // routes on which the shader does not fail
} Addition;

static const Flag FLAGS[] = {
    {"test", 0, "COMMAND",
     "in place of a route: a command that gets a SPIR-V file for {in}, or else as its last "
     "argument, and exits with 0 if the bug shows",
     flag_text, offsetof(Addition, test_command)},
    {"tape", 0, NULL,
     "FILE is an input of wavefuzz-libfuzzer, and the flags under Programs apply; a crash file is "
     "known by its name",
     flag_true, offsetof(Addition, is_tape)},
    {"no-reduce", 0, NULL, "store it as it is, for `triage reduce`", flag_true,
     offsetof(Addition, triage.no_reduce)},
    {"time", 0, "TIME", "stop reducing after this long: 90, 10m, 8h", flag_duration,
     offsetof(Addition, triage.reduce.seconds)},
    {"json", 0, NULL, "print the findings as `triage list --json` does", flag_true,
     offsetof(Addition, json)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR FILE [-b ROUTE... | --test COMMAND] [OPTIONS]",
    .description =
        "Runs your own shader (any file that `wavefuzz run` takes) and, if it fails, reduces it\n"
        "and makes it a finding in DIR, which need not exist. Ctrl-C keeps the best result.\n"
        "As `wavefuzz run`, it exits with 1 if the shader fails and with 0 if it does not.\n"
        "For a crash file of wavefuzz-libfuzzer, give the route and the flags that it ran with.\n",
    .examples = "triage add bugs scan.comp -b vulkan:0 --buffer 0=zero:64 --buffer 1=iota:64\n"
                "triage add bugs lighting.frag --test './crashes.sh {in}' --time 10m\n",
    .min_operands = 2,
    .max_operands = 2,
};

static bool open_store(Addition *addition, Error *error) {
    if (!addition->store) {
        addition->store = store_open(addition->directory, STORE_CREATE, error);
    }
    return addition->store != NULL;
}

static void print_addition(const Finding *finding, const Triaged *triaged) {
    const char *verb = triaged->is_new      ? "Added"
                       : triaged->regressed ? "A regression of"
                                            : "Already known as";
    cli_print(stdout, "%s %s (%zu instructions) %s\n", verb, finding->id.text,
              finding_repro(finding)->instructions, finding->title);
    if (!triaged->is_new && finding->variants.count > 0) {
        printf("It has %zu variants, with this shader's among them; `triage show` lists them.\n",
               finding_variant_count(finding));
    }
    if (finding->known) {
        cli_print(stdout, "The catalogue has it as %s.\n", finding->known);
    }
}

static bool announce(Addition *addition, const Triaged *triaged, Error *error) {
    reduce_watch_clear(&addition->watch);
    Finding finding;
    if (!store_get(addition->store, triaged->id.text, &finding, error)) {
        return false;
    }
    catalogue_label(addition->catalogue, &finding);
    if (!addition->json) {
        print_addition(&finding, triaged);
    }
    if (!finding.reduced && finding.stop) {
        cli_warn("the reduction stopped because %s; `triage reduce` goes on from there",
                 finding.stop);
    }
    VEC_PUSH(&addition->added, finding);
    return true;
}

static bool add_by_command(Addition *addition, Error *error) {
    Finding finding;
    if (!finding_from_command(&addition->test, addition->test_command, addition->path,
                              &addition->triage, &finding, error)) {
        return false;
    }
    Triaged triaged = {.id = finding.id};
    bool ok =
        open_store(addition, error) && store_add(addition->store, &finding, &triaged.is_new, error);
    FindingId first = finding.id;
    if (ok && triaged.is_new && !addition->triage.no_reduce) {
        finding.original.pinned = true;
        ok = finding_reduce(&finding, &addition->triage, &triaged, error) &&
             finding_store(addition->store, first, &finding, &addition->triage, &triaged, error);
        triaged.id = finding.id;
    }
    finding_free(&finding);
    return ok && announce(addition, &triaged, error);
}

static bool add_failure(Addition *addition, Backend *backend, const Judgement *judgement,
                        Error *error) {
    if (!open_store(addition, error)) {
        return false;
    }
    Triaged triaged = {0};
    Triager *triager = triager_open(addition->store, &addition->triage, error);
    bool ok = triager &&
              triager_process(triager, backend, NULL, judgement, addition->path, &triaged, error);
    triager_close(triager);
    return ok && announce(addition, &triaged, error);
}

// A tape gives another program for each route.
static bool fit_tape(Addition *addition, const Backend *backend, Error *error) {
    Target target = *backend_target(backend);
    if (!generator_narrow(&addition->generator, &target, error)) {
        return false;
    }
    case_free(&addition->test);
    addition->test = generate_from_tape(&addition->tape, &target, &addition->generator.options);
    return true;
}

static bool add_by_route(Addition *addition, const Route *route, Error *error) {
    Backend *backend = backend_open(route, &addition->triage.backend, error);
    Judgement judgement;
    if (!backend || (addition->is_tape && !fit_tape(addition, backend, error)) ||
        !judge(backend, &addition->test, NULL, &judgement, error)) {
        backend_close(backend);
        return false;
    }
    bool ok = true;
    if (verdict_fails(judgement.verdict)) {
        ok = add_failure(addition, backend, &judgement, error);
    } else if (judgement.kind == JUDGED_REFUSED) {
        ok = FAIL(error, ERROR_INPUT, "%s is itself at fault, so it cannot show a bug: %s",
                  addition->path, judgement.message);
    } else {
        char *text = route_text(route);
        cli_print(stderr, "Nothing to add from %s: %s%s%s\n", text, verdict_name(judgement.verdict),
                  judgement.message ? ": " : "", judgement.message ? judgement.message : "");
        addition->passes +=
            judgement.verdict != VERDICT_UNSUPPORTED || judgement.kind == JUDGED_UNCHECKED;
        free(text);
    }
    judgement_free(&judgement);
    backend_close(backend);
    return ok;
}

static bool add_by_routes(Addition *addition, Error *error) {
    Routes routes = {0};
    bool ok = route_flags_resolve(&addition->routes, &routes, error);
    consent_remember(&routes, NULL);
    for (size_t i = 0; ok && i < routes.count && !*addition->watch.interrupted; i++) {
        ok = add_by_route(addition, &routes.items[i], error);
    }
    routes_free(&routes);
    return ok && (addition->added.count + addition->passes > 0 ||
                  FAIL(error, ERROR_MACHINE, "no route could run %s", addition->path));
}

// libFuzzer ends the names of its files with a SHA-1. Those of other targets may hold shaders.
static bool is_crash_file(const char *path) {
    enum {
        SHA1_DIGITS = 40
    };
    const char *name = basename(path);
    const char *dash = strrchr(name, '-');
    bool is_named_so = fnmatch("clusterfuzz-testcase-*", name, 0) == 0 ||
                       (dash && strspn(dash + 1, "0123456789abcdef") == SHA1_DIGITS);
    Words spirv = {0};
    bool is_tape = is_named_so && !source_load(path, NULL, &spirv, &(Error){0});
    VEC_FREE(&spirv);
    return is_tape;
}

// The route's settings are as in a campaign, or the tape would give another program.
static bool load_tape(Addition *addition, Error *error) {
    if (addition->routes.routes.count == 0) {
        return FAIL(error, ERROR_INPUT, "%s is a tape, which needs -b ROUTE to become a program",
                    addition->path);
    }
    addition->routes.settings.subgroup_size = addition->shader.subgroup.size;
    return file_read(addition->path, TAPE_MAX_BYTES, &addition->tape, error) &&
           (addition->tape.count >= TAPE_PLAN_BYTES ||
            FAIL(error, ERROR_INPUT, "%s is too short for a tape", addition->path));
}

static bool load_shader(Addition *addition, Error *error) {
    addition->routes.settings.stages.disabled_quirks |= QUIRKS_HIDING_WRONG_RESULTS;
    CaseFlags *shader = &addition->shader;
    shader->source.commands[COMPILER_DXC] =
        addition->routes.settings.stages.executables[TRANSLATOR_DXC];
    if (!case_from_flags(addition->path, shader, &addition->test, error)) {
        return false;
    }
    if (shader->facts.language == LANGUAGE_HLSL) {
        Reliances reliances = direct3d_keep_promises(&addition->test, &shader->resources, 0);
        FOR_EACH (reliance, &reliances) {
            cli_warn("%s", reliance->text);
        }
        reliances_free(&reliances);
    }
    return true;
}

static int add(Addition *addition) {
    if (addition->test_command && addition->routes.routes.count > 0) {
        return cli_usage_error("give either -b or --test, not both");
    }
    Error error;
    addition->catalogue = catalogue_open(&error);
    if (!addition->catalogue) {
        return cli_fail(&error);
    }
    addition->is_tape |= is_crash_file(addition->path);
    if (!(addition->is_tape ? load_tape : load_shader)(addition, &error)) {
        return cli_fail(&error);
    }
    addition->triage.backend = addition->routes.options;
    consent_remember(&(Routes){0}, addition->test_command);
    reduce_watch_begin(&addition->watch, &addition->triage);
    bool ok = (addition->test_command ? add_by_command : add_by_routes)(addition, &error);
    reduce_watch_clear(&addition->watch);
    case_free(&addition->test);
    if (!ok) {
        return cli_fail(&error);
    }
    if (addition->json) {
        cli_print_json(listing_json_array(&addition->added));
    }
    return addition->added.count > 0 ? EXIT_FOUND : EXIT_NOTHING_FOUND;
}

int command_add(int argc, char **argv) {
    Addition addition = {
        .generator = generator_settings_defaults(),
        .triage.no_guessing = true,
    };
    Operands operands =
        cli_parse(argc, argv, &USAGE,
                  FLAG_GROUPS({"Options", FLAGS, &addition}, route_flags(&addition.routes),
                              source_flags(&addition.shader.source), case_flags(&addition.shader),
                              generator_flags(&addition.generator)));
    addition.directory = operands.items[0];
    addition.path = operands.items[1];
    addition.routes.options.gpu = reduce_watch_gpu(operands.items[0]);
    int status = add(&addition);
    VEC_FREE(&addition.tape);
    findings_free(&addition.added);
    store_close(addition.store);
    catalogue_close(addition.catalogue);
    route_flags_free(&addition.routes);
    case_flags_free(&addition.shader);
    return status;
}

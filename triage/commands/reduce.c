// triage reduce: makes stored findings smaller, and so tells which bug each one is.
#include "triage/commands/commands.h"

#include "base/json.h"
#include "cli/route_flags.h"
#include "triage/commands/common.h"
#include "triage/commands/reduce_progress.h"
#include "triage/process.h"

typedef struct {
    double seconds;
    const char *test_command;
    bool json;
    bool yes;
    RouteFlags routes;
} Options;

static const Usage USAGE = {
    .synopsis = "DIR [ID] [OPTIONS]",
    .description =
        "Reduces that finding, or all that are not reduced yet. Findings that turn out to be one\n"
        "bug are merged. Ctrl-C keeps the best result so far.\n",
    .examples = "triage reduce night\n"
                "triage reduce night 3f9a --time 10m\n"
                "triage reduce night 3f9a --test './still-crashes.sh {in}'\n",
    .min_operands = 1,
    .max_operands = 2,
};

static const Flag FLAGS[] = {
    {"time", 't', "SECONDS|10m|8h", "stop each reduction after this long", flag_duration,
     offsetof(Options, seconds)},
    {"test", 0, "'COMMAND {in}'",
     "reduce by this command, which gets a SPIR-V file and exits with 0 if the bug shows; the "
     "result is a finding of its own",
     flag_text, offsetof(Options, test_command)},
    {"json", 0, NULL, "print the results as JSON", flag_true, offsetof(Options, json)},
    {0},
};

typedef struct {
    Store *store;
    const Options *options;
    TriageOptions triage;
    ReduceWatch watch;
    FindingId current;
    json_t *results;
} ReduceRun;

static void report(ReduceRun *run, const Finding *finding, size_t before, const Triaged *triaged) {
    size_t after = finding_repro(finding)->instructions;
    const ReduceProgress *progress = &triaged->progress;
    if (run->options->json) {
        json_array_append_new(run->results,
                              json_pack("{ss ss sb sb sI sI sI sf so}", "id", finding->id.text,
                                        "former_id", run->current.text, "merged", !triaged->is_new,
                                        "reduced", finding->reduced, "instructions_before",
                                        (json_int_t)before, "instructions", (json_int_t)after,
                                        "tests", (json_int_t)progress->tests, "seconds",
                                        progress->seconds, "stop", json_text(finding->stop)));
        return;
    }
    cli_print(stdout, "%s: %zu -> %zu instructions, %zu tests, %.1f s; stopped because %s\n",
              run->current.text, before, after, progress->tests, progress->seconds, finding->stop);
    if (finding->status == STATUS_FILED && after < before) {
        puts("  it is filed, so it keeps its repro, and this one becomes a variant");
    }
    if (strcmp(finding->id.text, run->current.text) != 0) {
        cli_print(stdout, "  %s %s: %s\n", triaged->is_new ? "it is now" : "merged into",
                  finding->id.text, finding->title);
    }
}

// Puts a stored finding for the user's command in the place of one on a route.
static bool switch_to_command(ReduceRun *run, Finding *finding, Error *error) {
    Finding own;
    if (!finding_from_command(&finding_repro(finding)->test, run->options->test_command,
                              finding->origin, &run->triage, &own, error)) {
        return false;
    }
    finding_free(finding);
    *finding = own;
    return store_add(run->store, finding, NULL, error);
}

static bool reduce_finding(ReduceRun *run, Finding *finding, Error *error) {
    if (run->options->test_command && !switch_to_command(run, finding, error)) {
        return false;
    }
    route_flags_apply(&run->options->routes, &finding->original.route);
    route_flags_apply(&run->options->routes, &finding->smallest.route);
    run->current = finding->id;
    size_t before = finding_repro(finding)->instructions;
    Triaged triaged = {0};
    bool done = finding_reduce(finding, &run->triage, &triaged, error) &&
                finding_store(run->store, run->current, finding, &run->triage, &triaged, error);
    reduce_watch_clear(&run->watch);
    if (done) {
        report(run, finding, before, &triaged);
    }
    return done;
}

static bool ask_consent(const char *directory, const Findings *findings, bool named,
                        const Options *options, Error *error) {
    if (options->test_command) {
        consent_remember(&(Routes){0}, options->test_command);
        return true;
    }
    Runnables stored = {0};
    FOR_EACH (finding, findings) {
        const Repro *repro = finding_repro(finding);
        Route route = repro_has_route(repro) ? route_copy(&repro->route) : (Route){0};
        route_flags_apply(&options->routes, &route);
        if (named || !finding->reduced) {
            list_runnables(&stored, finding, &route);
        }
        route_free(&route);
    }
    bool ok = consent_obtain(directory, &stored, &options->routes.settings, options->yes, error);
    arguments_free(&stored);
    return ok;
}

// One finding whose driver is missing does not keep the others from being reduced.
static int reduce_findings(ReduceRun *run, Findings *findings, bool named) {
    int status = EXIT_NOTHING_FOUND;
    size_t tried = 0;
    FOR_EACH (finding, findings) {
        Error error;
        if (*run->watch.interrupted || (finding->reduced && !named)) {
            continue;
        }
        tried++;
        if (!reduce_finding(run, finding, &error)) {
            error_prefix(&error, "%s", finding->id.text);
            status = cli_fail(&error);
        }
    }
    if (run->options->json) {
        cli_print_json(json_incref(run->results));
    } else if (tried == 0) {
        puts(findings->count == 0 ? "There are no findings." : "Every finding is reduced already.");
    }
    return status;
}

int command_reduce(int argc, char **argv) {
    Options options = {0};
    Operands operands =
        cli_parse(argc, argv, &USAGE,
                  FLAG_GROUPS({"Options", FLAGS, &options}, route_flags(&options.routes),
                              consent_flags(&options.yes)));
    const char *id = operands.items[1];
    int status = EXIT_NOTHING_FOUND;
    Error error;
    Findings findings = {0};
    ReduceRun run = {.options = &options, .results = json_array()};
    run.triage.reduce = (ReduceOptions){.seconds = options.seconds};
    run.triage.backend = options.routes.options;
    run.triage.backend.gpu = reduce_watch_gpu(operands.items[0]);
    if (options.routes.routes.count > 0) {
        status = cli_usage_error("a finding is reduced on its own route; for another, export it "
                                 "and use `triage add`");
    } else if (options.test_command && !id) {
        status = cli_usage_error("--test needs the ID of a finding");
    } else if ((run.store = store_open(operands.items[0], STORE_WRITE, &error)) == NULL ||
               !store_select(run.store, id, &findings, &error) ||
               !ask_consent(operands.items[0], &findings, id != NULL, &options, &error)) {
        status = cli_fail(&error);
    } else {
        reduce_watch_begin(&run.watch, &run.triage);
        status = reduce_findings(&run, &findings, id != NULL);
    }
    findings_free(&findings);
    store_close(run.store);
    json_decref(run.results);
    route_flags_free(&options.routes);
    return status;
}

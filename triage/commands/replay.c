#include "triage/replay.h"

#include "base/json.h"
#include "cli/route_flags.h"
#include "triage/commands/commands.h"
#include "triage/commands/common.h"
#include "triage/export/record.h"
#include "triage/identity/fix.h"
#include "triage/unfixed.h"

#include <unistd.h>

// As `git bisect run` reads them.
enum {
    BISECT_SKIP = 125,
    BISECT_ABORT = 128,
};

typedef struct {
    RouteFlags routes;
    ReplayOptions options;
    bool record;
    const char *build;
    bool bisect;
    bool quiet;
    bool json;
    bool yes;
    Arguments affected; // no flag: the versions that an exported folder lists
} ReplayFlags;

typedef struct {
    size_t counts[REPLAY_OUTCOME_COUNT];
    json_t *results;
    bool in_detail;
    Store *store; // with --record
} Tally;

static const Flag FLAGS[] = {
    {"bisect", 0, NULL, "exit as `git bisect run` wants: 0 fixed, 1 reproduces, 125 cannot tell",
     flag_true, offsetof(ReplayFlags, bisect)},
    {"record", 0, NULL,
     "close what is fixed, split off variants that still fail, and reopen what has come back",
     flag_true, offsetof(ReplayFlags, record)},
    {"build", 0, "NAME",
     "with --record: the build's name, such as its commit (default: its version)", flag_text,
     offsetof(ReplayFlags, build)},
    {"attempts", 0, "N",
     "runs that must pass for `fixed` (default: 30; 12 for a steady wrong result)", flag_count,
     offsetof(ReplayFlags, options.attempts)},
    {"original", 0, NULL, "run the case as it was found, before any reduction", flag_true,
     offsetof(ReplayFlags, options.original)},
    {"quiet", 'q', NULL, "hide what drivers and tools print", flag_true,
     offsetof(ReplayFlags, quiet)},
    {"json", 0, NULL, "print an array of objects", flag_true, offsetof(ReplayFlags, json)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR [ID] [-b ROUTE]... [OPTIONS]",
    .description =
        "Runs one finding, or all, on the route where each was found or on those of -b, and\n"
        "says which are fixed: those of which every variant passes. Without --record it changes\n"
        "nothing stored. What the driver prints goes to stderr, so its debug variables give dumps\n"
        "of the tiny case. Exits with 1 if any finding still fails. DIR may be an exported "
        "folder.\n",
    .examples =
        "triage replay night -b vulkan:build/icd.json\n"
        "triage replay night -b vulkan:build/icd.json --record --build 4f1c09a\n"
        "NIR_DEBUG=print triage replay night 3f9a\n"
        "git bisect run sh -c 'ninja -C build || exit 125\n"
        "                      triage replay ../night 3f9a -b vulkan:build/icd.json --bisect'\n",
    .min_operands = 1,
    .max_operands = 2,
};

static void print_replay(const Finding *finding, const Replay *replay) {
    static const Style STYLES[] = {[REPLAY_REPRODUCES] = STYLE_BAD,
                                   [REPLAY_FIXED] = STYLE_GOOD,
                                   [REPLAY_PASSES] = STYLE_GOOD,
                                   [REPLAY_CHANGED] = STYLE_WARNING,
                                   [REPLAY_CANNOT_TELL] = STYLE_WARNING};
    printf("%s  %s%-11s%s  ", finding->id.text, cli_style(stdout, STYLES[replay->outcome]),
           replay_outcome_name(replay->outcome), cli_style(stdout, STYLE_PLAIN));
    cli_print(stdout, "%s on %s", verdict_name(replay->verdict), replay->route);
    if (*replay->device.api) {
        cli_print(stdout, " (%s %s)", replay->device.driver, replay->device.version);
    }
    cli_print(stdout, "\n%*s  %s\n", FINDING_ID_LENGTH, "", finding->title);
    if (replay->detail && replay->outcome != REPLAY_REPRODUCES) {
        cli_print(stdout, "%*s  %.*s\n", FINDING_ID_LENGTH, "", (int)strcspn(replay->detail, "\n"),
                  replay->detail);
    }
}

static json_t *replay_json(const Finding *finding, const Replay *replay) {
    const char *blame = repro_has_route(&replay->repro) ? replay->repro.blame.component.name : NULL;
    return json_pack("{so ss ss so so so}", "id", json_text(finding->id.text), "outcome",
                     replay_outcome_name(replay->outcome), "verdict", verdict_name(replay->verdict),
                     "route", json_text(replay->route), "blame", json_text(blame), "message",
                     json_text(replay->detail));
}

// `named` is NULL for the finding's own route.
static bool choose_route(const Finding *finding, const char *named, const ReplayFlags *flags,
                         size_t variant, Route *route, Error *error) {
    const Repro *repro =
        flags->options.original ? &finding->original : finding_variant(finding, variant);
    if (!replay_route(repro, named, &flags->routes.settings, route, error)) {
        return false;
    }
    if (!named && repro_has_route(repro)) {
        route_flags_apply(&flags->routes, route);
    }
    return true;
}

static size_t count_variants(const Finding *finding, const ReplayFlags *flags) {
    return flags->options.original ? 1 : finding_variant_count(finding);
}

static bool ask_consent(const char *directory, const Findings *findings, const ReplayFlags *flags,
                        Error *error) {
    const Texts *named = &flags->routes.routes;
    Runnables stored = {0};
    bool ok = true;
    FOR_EACH (finding, findings) {
        size_t variants = count_variants(finding, flags);
        for (size_t i = 0; ok && i < MAX(named->count, 1) * variants; i++) {
            Route route;
            ok = choose_route(finding, named->count ? named->items[i / variants] : NULL, flags,
                              i % variants, &route, error);
            if (!ok) {
                break;
            }
            if (named->count) { // the driver is the user's own choice, and no test command runs
                route_truncate(&route, route.stages.count);
                runnables_add_route(&stored, &route);
            } else {
                list_runnables(&stored, finding, &route);
            }
            route_free(&route);
        }
    }
    ok = ok && consent_obtain(directory, &stored, &flags->routes.settings, flags->yes, error);
    arguments_free(&stored);
    return ok;
}

// The variants of one finding, each on its route.
typedef struct {
    VEC(ReplayOutcome) outcomes;
    Replay worst; // which stands for the finding
    char *build;  // with --record, once a variant is fixed
} Replays;

static int badness(ReplayOutcome outcome) {
    static const int BADNESS[] = {[REPLAY_FIXED] = 0,
                                  [REPLAY_PASSES] = 1,
                                  [REPLAY_CANNOT_TELL] = 2,
                                  [REPLAY_CHANGED] = 3,
                                  [REPLAY_REPRODUCES] = 4};
    return BADNESS[outcome];
}

static bool replay_variant(const Finding *finding, const char *named, const ReplayFlags *flags,
                           Replays *replays, Error *error) {
    ReplayOptions options = flags->options;
    options.variant = replays->outcomes.count;
    Route route;
    if (!choose_route(finding, named, flags, options.variant, &route, error)) {
        return false;
    }
    Replay replay = replay_finding(finding, &route, &options);
    if (!flags->build) { // whoever names a build vouches that it is a new one
        unfixed_check(replay_repro(finding, &options), &route, &flags->affected, &options.backend,
                      &replay);
    }
    VEC_PUSH(&replays->outcomes, replay.outcome);
    if (flags->record && replay.outcome == REPLAY_FIXED && !replays->build) {
        replays->build = flags->build ? text_copy(flags->build)
                                      : fix_build_name(finding, &route, &options.backend);
    }
    if (options.variant == 0 || badness(replay.outcome) > badness(replays->worst.outcome)) {
        Replay milder = replays->worst;
        replays->worst = replay;
        replay = milder;
    }
    replay_free(&replay);
    route_free(&route);
    return true;
}

static void print_variants(const Replays *replays, const Fix *fix) {
    const ReplayOutcome *outcomes = replays->outcomes.items;
    for (size_t i = 0; replays->outcomes.count > 1 && i < replays->outcomes.count; i++) {
        printf("%*s  variant %zu: %s\n", FINDING_ID_LENGTH, "", i + 1,
               replay_outcome_name(outcomes[i]));
    }
    if (fix->closed) {
        cli_print(stdout, "%*s  closed: fixed by %s\n", FINDING_ID_LENGTH, "", replays->build);
    }
    if (fix->kind == FIX_SPLIT) {
        printf("%*s  the variants that %s are now finding %s\n", FINDING_ID_LENGTH, "",
               fix->closed ? "still fail" : "are fixed", fix->split.text);
    } else if (fix->kind == FIX_REGRESSION) {
        printf("%*s  reopened: a regression\n", FINDING_ID_LENGTH, "");
    }
}

static json_t *replays_json(const Finding *finding, const Replays *replays, const Fix *fix) {
    json_t *variants = json_array();
    FOR_EACH (outcome, &replays->outcomes) {
        json_array_append_new(variants, json_string(replay_outcome_name(*outcome)));
    }
    json_t *json = replay_json(finding, &replays->worst);
    json_object_update_new(json,
                           json_pack("{so so so sb}", "variants", variants, "fixed_by",
                                     json_text(fix->closed ? replays->build : NULL), "split_off",
                                     json_text(fix->kind == FIX_SPLIT ? fix->split.text : NULL),
                                     "reopened", fix->kind == FIX_REGRESSION));
    return json;
}

static bool replay_one(const Finding *finding, const char *named, const ReplayFlags *flags,
                       Tally *tally, Error *error) {
    Replays replays = {0};
    Fix fix = {FIX_NONE};
    bool ok = true;
    while (ok && replays.outcomes.count < count_variants(finding, flags)) {
        ok = replay_variant(finding, named, flags, &replays, error);
    }
    ok = ok && (!flags->record || fix_record(tally->store, finding, replays.outcomes.items,
                                             replays.build, &fix, error));
    if (ok) {
        tally->counts[replays.worst.outcome]++;
        json_array_append_new(tally->results, replays_json(finding, &replays, &fix));
    }
    if (ok && !flags->json) {
        print_replay(finding, &replays.worst);
        print_variants(&replays, &fix);
        if (tally->in_detail && repro_has_route(&replays.worst.repro)) {
            print_failure(&replays.worst.repro);
        }
        fflush(stdout);
    }
    replay_free(&replays.worst);
    VEC_FREE(&replays.outcomes);
    free(replays.build);
    return ok;
}

static bool begin_recording(const char *directory, const ReplayFlags *flags, Tally *tally,
                            Error *error) {
    if (!flags->record) {
        return !flags->build || FAIL(error, ERROR_INPUT, "--build needs --record");
    }
    if (flags->routes.routes.count > 1 || flags->options.original) {
        return FAIL(
            error, ERROR_INPUT,
            "--record takes the variants on one build: give at most one -b, and no --original");
    }
    tally->store = store_open(directory, STORE_WRITE, error);
    return tally->store != NULL;
}

static bool replay_all(const Findings *findings, const ReplayFlags *flags, Tally *tally,
                       Error *error) {
    const Texts *named = &flags->routes.routes;
    FOR_EACH (finding, findings) {
        for (size_t i = 0; i < MAX(named->count, 1); i++) {
            if (!replay_one(finding, named->count ? named->items[i] : NULL, flags, tally, error)) {
                return false;
            }
        }
    }
    return true;
}

static void print_totals(const Tally *tally) {
    const char *separator = "\n";
    for (ReplayOutcome outcome = 0; outcome < REPLAY_OUTCOME_COUNT; outcome++) {
        if (tally->counts[outcome] > 0) {
            printf("%s%s: %zu", separator, replay_outcome_name(outcome), tally->counts[outcome]);
            separator = ", ";
        }
    }
    puts(json_array_size(tally->results) > 0 ? "" : "No findings.");
}

static int exit_status(const size_t *counts, bool bisect) {
    size_t passed = counts[REPLAY_FIXED] + counts[REPLAY_PASSES];
    if (counts[REPLAY_REPRODUCES] > 0) {
        return EXIT_FOUND;
    }
    if (bisect) {
        bool sure = passed > 0 && counts[REPLAY_CHANGED] + counts[REPLAY_CANNOT_TELL] == 0;
        return sure ? EXIT_NOTHING_FOUND : BISECT_SKIP;
    }
    if (counts[REPLAY_CHANGED] > 0) {
        return EXIT_FOUND;
    }
    return counts[REPLAY_CANNOT_TELL] > 0 && passed == 0 ? ERROR_MACHINE : EXIT_NOTHING_FOUND;
}

static void abort_bisection(void) {
    _exit(BISECT_ABORT);
}

int command_replay(int argc, char **argv) {
    ReplayFlags flags = {0};
    Operands operands =
        cli_parse(argc, argv, &USAGE,
                  FLAG_GROUPS({"Options", FLAGS, &flags}, route_flags(&flags.routes),
                              consent_flags(&flags.yes)));
    if (flags.bisect) {
        on_out_of_memory(abort_bisection);
    }
    flags.options.backend = flags.routes.options;
    flags.options.backend.show_output = !flags.quiet;
    flags.affected = record_affected_versions(operands.items[0]);
    Tally tally = {.results = json_array(), .in_detail = operands.count == 2};
    Findings findings = {0};
    Error error;
    int status = 0;
    if (!load_findings(operands.items[0], operands.items[1], &findings, &error) ||
        !begin_recording(operands.items[0], &flags, &tally, &error) ||
        !ask_consent(operands.items[0], &findings, &flags, &error) ||
        !replay_all(&findings, &flags, &tally, &error)) {
        status = cli_fail(&error);
        status = flags.bisect ? BISECT_ABORT : status; // else git would take it for a bad commit
    } else {
        status = exit_status(tally.counts, flags.bisect);
        if (flags.json) {
            cli_print_json(json_incref(tally.results));
        } else if (!tally.in_detail) {
            print_totals(&tally);
        }
    }
    json_decref(tally.results);
    store_close(tally.store);
    findings_free(&findings);
    arguments_free(&flags.affected);
    route_flags_free(&flags.routes);
    return status;
}

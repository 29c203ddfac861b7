#include "triage/replay.h"

#include "triage/process.h"

enum {
    // A failure in 1 run of 3 passes this many runs with a chance of 5 in a million.
    UNSTEADY_ATTEMPTS = 30,
    STEADY_ATTEMPTS = 12,
};

const char *replay_outcome_name(ReplayOutcome outcome) {
    static const char *const NAMES[] = {"reproduces", "fixed", "passes", "changed", "cannot-tell"};
    return NAMES[outcome];
}

static bool is_other_device(const Route *own, const Route *named) {
    const char *before = own->executor.argument;
    const char *after = named->executor.argument;
    return own->executor.name && named->stages.count == 0 &&
           strcmp(own->executor.name, named->executor.name) == 0 &&
           strcmp(before ? before : "", after ? after : "") != 0;
}

static bool has_tool(const StageSettings *settings, const char *name) {
    FOR_EACH (tool, &settings->tools) {
        if (strcmp(tool->name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool replay_route(const Repro *repro, const char *named, const RouteSettings *settings,
                  Route *route, Error *error) {
    const Route *own = &repro->route;
    if (!named) {
        *route = repro_has_route(repro) ? route_copy(own) : (Route){0};
        return true;
    }
    RouteSettings merged = *settings;
    merged.stages = stage_settings_copy(&settings->stages);
    merged.stages.disabled_quirks |= own->settings.stages.disabled_quirks;
    FOR_EACH (tool, &own->settings.stages.tools) {
        if (!has_tool(&merged.stages, tool->name)) {
            VEC_PUSH(&merged.stages.tools, tool_copy(tool));
        }
    }
    bool ok = route_parse(named, &merged, route, error);
    if (ok && is_other_device(own, route)) {
        FOR_EACH (stage, &own->stages) {
            VEC_PUSH(&route->stages,
                     (RouteStep){text_copy(stage->name), text_copy(stage->argument)});
        }
    }
    stage_settings_free(&merged.stages);
    return ok;
}

// A flaky result is a wrong result that comes and goes.
static Verdict steady(Verdict verdict) {
    return verdict == VERDICT_FLAKY ? VERDICT_WRONG_RESULT : verdict;
}

// Whether compiling alone, on this route, would have shown the failure.
static bool shows_without_running(const Finding *finding, const Repro *repro, const Route *route) {
    return repro_has_route(repro) &&
           (!repro->blame.executor || finding->verdict == VERDICT_REJECTED ||
            strcmp(repro->route.executor.name, route->executor.name) == 0);
}

static ReplayOutcome outcome_of(const Finding *finding, const Repro *repro, const Route *route,
                                const Judgement *judgement) {
    if (judgement->verdict == VERDICT_UNSUPPORTED ||
        (judgement->kind == JUDGED_COMPILED && !shows_without_running(finding, repro, route))) {
        return REPLAY_CANNOT_TELL;
    }
    bool same_step = !repro_has_route(repro) || judgement->blame.executor == repro->blame.executor;
    if (steady(judgement->verdict) == steady(finding->verdict) && same_step) {
        return REPLAY_REPRODUCES;
    }
    return verdict_fails(judgement->verdict) ? REPLAY_CHANGED : REPLAY_FIXED;
}

static bool has_blamed_component(const Route *route, const Repro *repro) {
    if (!repro_has_route(repro)) {
        return false;
    }
    if (repro->blame.executor) {
        return strcmp(route->device.driver, repro->route.device.driver) == 0;
    }
    bool found = false;
    for (size_t i = 0; i < route->stages.count && repro->blame.step < repro->route.stages.count;
         i++) {
        found |= strcmp(route->stages.items[i].name,
                        repro->route.stages.items[repro->blame.step].name) == 0;
    }
    return found;
}

static void attempt(const Finding *finding, const Repro *repro, const Case *test, Backend *backend,
                    Replay *replay) {
    Judgement judgement;
    Error error;
    if (!judge(backend, test, NULL, &judgement, &error)) {
        replay->outcome = REPLAY_CANNOT_TELL;
        replay->detail = text_copy(error.message);
        return;
    }
    replay->verdict = judgement.verdict;
    // A shader that the simulator cannot run may still have crashed, and now not.
    bool survived =
        judgement.kind == JUDGED_UNCHECKED && steady(finding->verdict) != VERDICT_WRONG_RESULT;
    replay->outcome =
        survived ? REPLAY_FIXED : outcome_of(finding, repro, backend_route(backend), &judgement);
    if (replay->outcome != REPLAY_FIXED) {
        replay->detail = text_copy(judgement.kind == JUDGED_COMPILED
                                       ? "it compiles, but this route does not run it"
                                       : judgement.message);
    }
    if (replay->outcome == REPLAY_REPRODUCES || replay->outcome == REPLAY_CHANGED) {
        replay->repro = repro_from_judgement(&judgement, backend_route(backend));
        repro_attach(&replay->repro, backend);
    }
    judgement_free(&judgement);
}

// Many bugs depend on the subgroup size, so at another size a pass proves no fix.
static void attempt_own_size(const Finding *finding, const Repro *repro, Backend *backend,
                             Replay *replay) {
    Case test = case_copy(&repro->test);
    test.subgroup = (SubgroupControl){0};
    layout_free(&test.layout);
    Replay resized = {0};
    attempt(finding, repro, &test, backend, &resized);
    if (resized.outcome == REPLAY_FIXED && has_blamed_component(backend_route(backend), repro)) {
        free(replay->detail);
        replay->verdict = resized.verdict;
        replay->detail =
            text_format("it passes at subgroup size %u, but was found at %u",
                        backend_target(backend)->subgroup_size, repro->test.subgroup.size);
    } else if (resized.outcome != REPLAY_CANNOT_TELL) {
        Replay unsupported = *replay;
        *replay = resized;
        resized = unsupported;
    }
    replay_free(&resized);
    case_free(&test);
}

static bool was_seen_to_pass(const Finding *finding) {
    return finding->verdict == VERDICT_FLAKY ||
           finding->original.failures < finding->original.runs ||
           finding->smallest.failures < finding->smallest.runs;
}

// Three failures in three runs do not show that a bug is steady: one in 1 run of 3 gives that for
// 1 finding in 9. Crashes, hangs and refusals, which memory errors cause, come and go most.
uint32_t replay_usual_attempts(const Finding *finding) {
    bool is_steady = finding->verdict <= VERDICT_WRONG_RESULT && !was_seen_to_pass(finding);
    return is_steady ? STEADY_ATTEMPTS : UNSTEADY_ATTEMPTS;
}

static Replay replay_on_backend(const Finding *finding, const Repro *repro, Backend *backend,
                                uint32_t attempts) {
    if (attempts == 0) {
        bool may_be_there =
            has_blamed_component(backend_route(backend), repro) || was_seen_to_pass(finding);
        attempts = may_be_there ? replay_usual_attempts(finding) : 1;
    }
    Replay replay = {.outcome = REPLAY_FIXED};
    for (uint32_t i = 0; i < attempts && replay.outcome == REPLAY_FIXED; i++) {
        attempt(finding, repro, &repro->test, backend, &replay);
    }
    if (replay.outcome == REPLAY_CANNOT_TELL &&
        repro->test.subgroup.size != backend_target(backend)->subgroup_size) {
        attempt_own_size(finding, repro, backend, &replay);
    }
    if (replay.outcome == REPLAY_FIXED && !has_blamed_component(backend_route(backend), repro)) {
        replay.outcome = REPLAY_PASSES;
    }
    return replay;
}

static Replay replay_command(const Finding *finding, const Repro *repro,
                             const ReplayOptions *options) {
    Finding again;
    Error error;
    TriageOptions triage = {.backend = options->backend};
    Replay replay = {.route = text_copy(finding->test_command)};
    uint32_t attempts = options->attempts ? options->attempts : replay_usual_attempts(finding);
    bool shows = false;
    do {
        shows = finding_from_command(&repro->test, finding->test_command, NULL, &triage, &again,
                                     &error);
    } while (!shows && error.kind == ERROR_INPUT && --attempts > 0);
    if (shows) {
        replay.outcome = REPLAY_REPRODUCES;
        replay.verdict = again.verdict;
        finding_free(&again);
    } else {
        replay.outcome = error.kind == ERROR_MACHINE ? REPLAY_CANNOT_TELL : REPLAY_FIXED;
        replay.verdict = error.kind == ERROR_MACHINE ? VERDICT_UNSUPPORTED : VERDICT_AGREE;
        replay.detail = text_copy(error.message);
    }
    return replay;
}

const Repro *replay_repro(const Finding *finding, const ReplayOptions *options) {
    return options->original ? &finding->original : finding_variant(finding, options->variant);
}

Replay replay_finding(const Finding *finding, const Route *route, const ReplayOptions *options) {
    const Repro *repro = replay_repro(finding, options);
    if (!route->executor.name) {
        return replay_command(finding, repro, options);
    }
    Error error;
    Backend *backend = backend_open(route, &options->backend, &error);
    Replay replay =
        backend ? replay_on_backend(finding, repro, backend, options->attempts)
                : (Replay){.outcome = REPLAY_CANNOT_TELL, .detail = text_copy(error.message)};
    replay.route = route_text(route);
    if (backend) {
        replay.device = backend_route(backend)->device;
    }
    backend_close(backend);
    return replay;
}

void replay_free(Replay *replay) {
    free(replay->route);
    free(replay->detail);
    repro_free(&replay->repro);
}

// What a run does before new programs: starter cases, and what earlier runs left unfinished.
#include "campaign/state.h"
#include "cli/consent.h"
#include "corpus/starters.h"

static bool same_driver(const RouteTally *a, const RouteTally *b) {
    return strcmp(a->driver, b->driver) == 0 && strcmp(a->build, b->build) == 0;
}

// Finds whether the route has run the starter cases on this build of its driver, and tells the
// user if the build has changed.
static void recall_route(Campaign *campaign, RouteTally *tally, const CampaignRuns *runs) {
    const RouteTally *last = NULL;
    FOR_EACH (run, runs) {
        FOR_EACH (earlier, &run->routes) {
            if (strcmp(earlier->route, tally->route) == 0) {
                last = earlier;
                tally->started |= earlier->started && same_driver(earlier, tally);
            }
        }
    }
    if (last && !tally->set_aside && !same_driver(last, tally)) {
        campaign_notice(campaign,
                        "the driver of %s has changed since the last run, from %s (build %s) to %s "
                        "(build %s); `triage replay` says which findings that fixes",
                        tally->route, last->driver, last->build, tally->driver, tally->build);
    }
}

static void plan_starters(Campaign *campaign, size_t route, const Backend *backend) {
    size_t before = campaign->prelude.count;
    for (size_t i = 0; i < starter_count(); i++) {
        VEC_PUSH(&campaign->prelude, (Task){TASK_STARTER, .number = i, .route = route});
    }
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        if (backend_uses_quirk(backend, quirk)) {
            VEC_PUSH(&campaign->prelude, (Task){TASK_QUIRK, .number = quirk, .route = route});
        }
    }
    campaign->routes.items[route].starters_left = campaign->prelude.count - before;
}

// A task's name begins with its case's origin.
static bool was_in_flight(const Campaign *campaign, const char *origin) {
    size_t length = origin ? strlen(origin) : 0;
    FOR_EACH (task, &campaign->suspects) {
        if (origin && strncmp(*task, origin, length) == 0 && strchr(" ", (*task)[length])) {
            return true;
        }
    }
    return false;
}

// A reduction that gave up would give up again; one that was cut short, or never began, may not.
// What may cost a real GPU a reset is left for the user to ask for: a crash, a hang, and a
// reduction that was under way when a run died.
static bool awaits_reduction(const Campaign *campaign, const Finding *finding) {
    bool risky = finding->original.route.device.hardware &&
                 (finding->verdict >= VERDICT_HANG || was_in_flight(campaign, finding->origin));
    return !finding->reduced && !risky &&
           (!finding->stop || strcmp(finding->stop, reduce_stop_text(REDUCE_INTERRUPTED)) == 0);
}

static bool was_seen_on(const Finding *finding, const char *route) {
    FOR_EACH (sighting, &finding->sightings) {
        if (strcmp(sighting->route, route) == 0) {
            return true;
        }
    }
    return false;
}

static bool plan_reductions(Campaign *campaign, Error *error) {
    Findings findings;
    if (!store_list(campaign->store, &findings, error)) {
        return false;
    }
    FOR_EACH (finding, &findings) {
        for (size_t route = 0;
             awaits_reduction(campaign, finding) && route < campaign->routes.count; route++) {
            // The folder may be someone else's: only the user's own commands run unasked.
            if (was_seen_on(finding, campaign->run.routes.items[route].route) &&
                !finding->test_command &&
                runnables_within(&finding_repro(finding)->route,
                                 &campaign->routes.items[route].route)) {
                VEC_PUSH(&campaign->prelude,
                         (Task){TASK_REDUCTION, .route = route, .finding = finding->id});
                break;
            }
        }
    }
    findings_free(&findings);
    return true;
}

static void resume_stream(Campaign *campaign, const CampaignRuns *runs) {
    CampaignRun *run = &campaign->run;
    if (campaign->options->keep_seed && runs->count > 0) {
        run->stream.seed = runs->items[runs->count - 1].stream.seed;
    }
    const Position *last = NULL;
    FOR_EACH (earlier, runs) {
        if (memcmp(&earlier->stream, &run->stream, sizeof run->stream) == 0 &&
            (!last || earlier->position.next >= last->next)) {
            last = &earlier->position;
        }
    }
    if (last) {
        run->position.next = last->next;
        campaign->earlier_programs = last->next - last->pending.count;
        FOR_EACH (place, &last->pending) {
            VEC_PUSH(&run->position.pending, *place);
            VEC_PUSH(&campaign->prelude, (Task){TASK_PROGRAM, .number = *place});
        }
    }
}

static bool recall_suspects(Campaign *campaign, Error *error) {
    UnfinishedTasks unfinished = {0};
    bool ok = in_flight_open(&campaign->in_flight, campaign->store, &unfinished, error) &&
              store_suspects(campaign->store, &campaign->suspects, error);
    FOR_EACH (task, &unfinished) {
        campaign_notice(campaign, "the last run died with %s in flight, which is not run again%s%s",
                        task->task, task->file ? "; it is saved as " : "",
                        task->file ? task->file : "");
    }
    unfinished_tasks_free(&unfinished);
    return ok;
}

bool prelude_plan(Campaign *campaign, Error *error) {
    CampaignRuns runs;
    if (!recall_suspects(campaign, error) || !store_runs(campaign->store, &runs, error)) {
        return false;
    }
    for (size_t route = 0; route < campaign->routes.count; route++) {
        RouteTally *tally = &campaign->run.routes.items[route];
        recall_route(campaign, tally, &runs);
        if (!tally->started && !tally->set_aside && !campaign->options->no_starters) {
            plan_starters(campaign, route, campaign->fuzzers.items[0].backends[route]);
        }
    }
    campaign->starter_tasks = campaign->prelude.count;
    bool ok = campaign->options->no_reduce || plan_reductions(campaign, error);
    resume_stream(campaign, &runs);
    campaign_runs_free(&runs);
    return ok;
}

// For a case that was not generated. It takes over `test` and `origin`.
static void check_case(Fuzzer *fuzzer, size_t route, Backend *backend, Case test, char *origin) {
    Campaign *campaign = fuzzer->campaign;
    char *task = text_format("%s on %s", origin, campaign->run.routes.items[route].route);
    Judgement judgement;
    if (fuzzer_take_on(fuzzer, task, NULL) &&
        run_simulate_compare(fuzzer, route, backend, &test, NULL, &judgement)) {
        reduce_and_record(fuzzer, route, backend, &judgement, origin);
        judgement_free(&judgement);
    }
    case_free(&test);
    free(origin);
    free(task);
}

static void run_starter(Fuzzer *fuzzer, const Task *task, Backend *backend) {
    Case test;
    Error lack;
    if (starter_case(task->number, backend_target(backend), &test, &lack)) {
        check_case(fuzzer, task->route, backend, test,
                   text_format("starter case %s", starter_name(task->number)));
    }
}

// A quirk hides a known defect from the campaign, so the defect is looked for once without it.
static void run_quirk_case(Fuzzer *fuzzer, const Task *task, const Backend *usual) {
    Quirk quirk = (Quirk)task->number;
    Route route = route_copy(backend_route(usual));
    route.settings.stages.disabled_quirks |= QUIRK_BIT(quirk);
    Error error;
    Case test;
    Backend *backend = backend_open(&route, &fuzzer->campaign->triage.backend, &error);
    if (backend && quirk_case(quirk, &test)) {
        check_case(fuzzer, task->route, backend, test,
                   text_format("the case of quirk %s", quirk_info(quirk)->name));
    }
    backend_close(backend);
    route_free(&route);
}

static void finish_reduction(Fuzzer *fuzzer, FindingId id) {
    Campaign *campaign = fuzzer->campaign;
    char *task = text_format("the reduction of %s", id.text);
    Finding finding = {0};
    Error error;
    bool ok = store_get(campaign->store, id.text, &finding, &error);
    if (ok && fuzzer_take_on(fuzzer, task, NULL)) {
        campaign_begin_triage(campaign);
        // Its route may be gone by now, which is no reason to stop: the finding stays as it is.
        ok = !finding_reduce(&finding, &campaign->triage, &(Triaged){0}, &error) ||
             finding_store(campaign->store, id, &finding, &campaign->triage, &(Triaged){0}, &error);
        campaign_end_triage(campaign, NULL);
    }
    if (!ok) {
        campaign_fail(campaign, &error);
    }
    finding_free(&finding);
    free(task);
}

void prelude_run(Fuzzer *fuzzer, const Task *task, Backend *backend) {
    if (task->kind == TASK_STARTER) {
        run_starter(fuzzer, task, backend);
    } else if (task->kind == TASK_QUIRK) {
        run_quirk_case(fuzzer, task, backend);
    } else {
        finish_reduction(fuzzer, task->finding);
    }
}

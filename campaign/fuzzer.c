// What every kind of task asks of its thread: a backend, a verdict, and the record of a failure.
#include "campaign/state.h"

Backend *fuzzer_open(Fuzzer *fuzzer, const Route *route, Error *error) {
    BackendOptions options = fuzzer->campaign->triage.backend;
    if (fuzzer->feedback) {
        feedback_clear(fuzzer->feedback);
        options.edges = &fuzzer->feedback->edges;
        options.code_features = &fuzzer->feedback->code;
    }
    return backend_open(route, &options, error);
}

Backend *fuzzer_backend(Fuzzer *fuzzer, size_t route) {
    Campaign *campaign = fuzzer->campaign;
    Backend **backend = &fuzzer->backends[route];
    if (!route_in_use(campaign, route)) {
        backend_close(*backend);
        *backend = NULL;
    } else if (!*backend) {
        Error error;
        *backend = fuzzer_open(fuzzer, &campaign->routes.items[route].route, &error);
        if (!*backend) {
            route_failed_to_start(campaign, route, &error);
        }
    }
    return *backend;
}

// The old build of the route, where --against has one.
static Backend *control_of(Fuzzer *fuzzer, size_t route) {
    Campaign *campaign = fuzzer->campaign;
    const Against *against = campaign->options->against;
    const Route *old_side = against ? against_control(against, route) : NULL;
    if (old_side && !fuzzer->controls[route]) {
        fuzzer->controls[route] = backend_open(old_side, &campaign->triage.backend, &(Error){0});
    }
    return fuzzer->controls[route];
}

bool fuzzer_take_on(Fuzzer *fuzzer, const char *task, const Recipe *recipe) {
    Campaign *campaign = fuzzer->campaign;
    FOR_EACH (suspect, &campaign->suspects) {
        if (strcmp(*suspect, task) == 0) {
            return false;
        }
    }
    Error error;
    if (!in_flight_note(&campaign->in_flight, fuzzer->job, task, recipe, &error)) {
        campaign_fail(campaign, &error);
        return false;
    }
    return true;
}

bool run_simulate_compare(Fuzzer *fuzzer, size_t route, Backend *backend, const Case *test,
                          Coverage *coverage, Judgement *judgement) {
    Campaign *campaign = fuzzer->campaign;
    JudgeOptions options = {.proved_only = true, .coverage = coverage};
    if (coverage && fuzzer->feedback) {
        feedback_clear(fuzzer->feedback);
        options.situations = &fuzzer->feedback->situations;
    }
    Error error;
    if (!judge(backend, test, &options, judgement, &error)) {
        if (error.kind == ERROR_INPUT) { // the case's fault, not the route's
            *judgement = (Judgement){.kind = JUDGED_REFUSED, .message = text_copy(error.message)};
            return true;
        }
        if (campaign->halted) {
            route_cut_short(campaign, route);
        } else if (backend_usable(backend, &error)) {
            route_failed_to_start(campaign, route, &error);
        } else {
            route_set_aside(campaign, route, error.message);
        }
        return false;
    }
    fuzzer->target_seconds[route] += judgement->target_seconds;
    if (judgement->verdict != VERDICT_UNSUPPORTED) {
        route_checked(campaign, route);
    }
    if (verdict_fails(judgement->verdict) && !backend_usable(backend, &error)) {
        route_set_aside(campaign, route, error.message);
        if (judgement->step.loss == LOSS_NONE) { // not rerun, so the reset may have caused it
            judgement_free(judgement);
            return false;
        }
    }
    return true;
}

void reduce_and_record(Fuzzer *fuzzer, size_t route, Backend *backend, const Judgement *judgement,
                       const char *origin) {
    Campaign *campaign = fuzzer->campaign;
    bool on_request =
        judgement->verdict == VERDICT_PORTABILITY && campaign->options->reduce_portability;
    if (!verdict_fails(judgement->verdict) && !on_request) {
        return;
    }
    Triaged triaged = {0};
    Error error;
    campaign_begin_triage(campaign);
    bool ok = triager_process(campaign->triager, backend, control_of(fuzzer, route), judgement,
                              origin, &triaged, &error);
    campaign_end_triage(campaign, ok && (triaged.is_new || triaged.regressed) ? &triaged.id : NULL);
    if (!ok) {
        campaign_fail(campaign, &error);
    }
}

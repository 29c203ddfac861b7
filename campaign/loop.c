// The fuzz loop. fuzz_program, at the end, has its steps; the other tasks are in prelude.c.
#include "campaign/state.h"

Backend *fuzzer_open(Fuzzer *fuzzer, const Route *route, Error *error) {
    BackendOptions options = fuzzer->campaign->triage.backend;
    if (fuzzer->feedback) {
        feedback_clear(fuzzer->feedback);
        options.edges = &fuzzer->feedback->edges;
    }
    return backend_open(route, &options, error);
}

static size_t job_of(const Fuzzer *fuzzer) {
    return (size_t)(fuzzer - fuzzer->campaign->fuzzers.items);
}

// NULL where the route has been set aside, or cannot be opened just now.
static Backend *fuzzer_backend(Fuzzer *fuzzer, size_t route) {
    Campaign *campaign = fuzzer->campaign;
    Backend **backend = &fuzzer->backends[route];
    if (!route_in_use(campaign, route)) {
        backend_close(*backend);
        *backend = NULL;
    } else if (!*backend) {
        Error error;
        *backend = fuzzer_open(fuzzer, &campaign->routes.items[route].route, &error);
        if (!*backend) {
            route_stumble(campaign, route, &error);
        }
    }
    return *backend;
}

bool fuzzer_take_on(Fuzzer *fuzzer, const char *task, const Recipe *recipe) {
    Campaign *campaign = fuzzer->campaign;
    FOR_EACH (suspect, &campaign->suspects) {
        if (strcmp(*suspect, task) == 0) {
            return false;
        }
    }
    Error error;
    if (!in_flight_note(&campaign->in_flight, job_of(fuzzer), task, recipe, &error)) {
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
            *judgement = (Judgement){.refused = true, .message = text_copy(error.message)};
            return true;
        }
        if (backend_usable(backend, &error)) {
            route_stumble(campaign, route, &error);
        } else {
            route_set_aside(campaign, route, error.message);
        }
        return false;
    }
    fuzzer->target_seconds[route] += judgement->target_seconds;
    if (verdict_fails(judgement->verdict) && !backend_usable(backend, &error)) {
        route_set_aside(campaign, route, error.message);
        if (judgement->loss == LOSS_NONE) { // it could not be rerun, and may be the reset's doing
            judgement_free(judgement);
            return false;
        }
    }
    return true;
}

void reduce_and_record(Campaign *campaign, Backend *backend, const Judgement *judgement,
                       const char *origin) {
    bool on_request =
        judgement->verdict == VERDICT_PORTABILITY && campaign->options->reduce_portability;
    if (!verdict_fails(judgement->verdict) && !on_request) {
        return;
    }
    Triaged triaged = {0};
    Error error;
    campaign_begin_triage(campaign);
    bool ok = triager_process(campaign->triager, backend, judgement, origin, &triaged, &error);
    campaign_end_triage(campaign, ok && triaged.is_new ? &triaged.id : NULL);
    if (!ok) {
        campaign_fail(campaign, &error);
    }
}

static bool choose_recipe(Fuzzer *fuzzer, const Task *task, const Backend *backend,
                          Recipe *recipe) {
    Campaign *campaign = fuzzer->campaign;
    *recipe = (Recipe){
        .seed = campaign->run.stream.seed,
        .program = stream_program(campaign->run.stream, task->number),
        .target = *backend_target(backend),
        .options = campaign->options->generator.options,
    };
    Error error; // a route for which narrowing fails was set aside at the start
    generator_narrow(&campaign->options->generator, &recipe->target, &error);
    if (!campaign->options->no_steering) {
        triager_steer(campaign->triager, backend, recipe->program, &recipe->target,
                      &recipe->options);
    }
    bool ok = !campaign->guidance ||
              guidance_choose(campaign->guidance, job_of(fuzzer), task->route, recipe, &error);
    if (!ok && !campaign->halted) {
        campaign_fail(campaign, &error);
    }
    return ok;
}

// Mutants of a tape that hangs, or that loses a GPU, would be likely to do so too.
static void learn(Fuzzer *fuzzer, size_t route, const Recipe *recipe, const Judgement *judgement) {
    Guidance *guidance = fuzzer->campaign->guidance;
    if (!guidance) {
        return;
    }
    if (judgement->verdict == VERDICT_HANG || judgement->loss != LOSS_NONE) {
        feedback_clear(fuzzer->feedback);
    }
    guidance_learn(guidance, job_of(fuzzer), route, &recipe->tape, fuzzer->feedback);
}

// The backend on which to run a program that was made for the task's route; or NULL.
static Backend *backend_if_able(Fuzzer *fuzzer, const Task *task, size_t route, const Case *test) {
    Backend *backend = fuzzer->campaign->halted ? NULL : fuzzer_backend(fuzzer, route);
    Error lack;
    return backend && (route == task->route || target_runs(backend_target(backend), test, &lack))
               ? backend
               : NULL;
}

// A program is made for one route, and also runs on each other route that supports it.
static void fuzz_program(Fuzzer *fuzzer, const Task *task, const Recipe *recipe,
                         const char *origin) {
    Campaign *campaign = fuzzer->campaign;
    Case test = recipe_generate(recipe);
    for (size_t turn = 0; turn < campaign->routes.count; turn++) {
        size_t route = (task->route + turn) % campaign->routes.count;
        Backend *backend = backend_if_able(fuzzer, task, route, &test);
        Coverage *coverage = turn == 0 ? &fuzzer->coverage : NULL;
        Judgement judgement;
        if (backend && run_simulate_compare(fuzzer, route, backend, &test, coverage, &judgement)) {
            if (turn == 0) {
                learn(fuzzer, route, recipe, &judgement);
            }
            reduce_and_record(campaign, backend, &judgement, origin);
            if (turn == 0 || judgement.verdict != VERDICT_UNSUPPORTED) {
                schedule_observe(fuzzer, route, &judgement, origin);
            }
            judgement_free(&judgement);
        }
    }
    case_free(&test);
}

void fuzzer_loop(Fuzzer *fuzzer) {
    for (Task task; schedule_next(fuzzer, &task); schedule_done(fuzzer, &task)) {
        Backend *backend = fuzzer_backend(fuzzer, task.route);
        Recipe recipe;
        if (backend && task.kind != TASK_PROGRAM) {
            prelude_run(fuzzer, &task, backend);
        } else if (backend && choose_recipe(fuzzer, &task, backend, &recipe)) {
            char *origin = recipe_describe(&recipe);
            if (fuzzer_take_on(fuzzer, origin, &recipe)) {
                fuzz_program(fuzzer, &task, &recipe, origin);
            }
            free(origin);
            VEC_FREE(&recipe.tape);
        }
    }
    fuzzer_take_on(fuzzer, "", NULL);
}

// The fuzz loop. fuzz_program, at the end, shows its whole course; the other tasks are in
// prelude.c.
#include "campaign/state.h"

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
              guidance_choose(campaign->guidance, fuzzer->job, task->route, recipe, &error);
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
    if (judgement->verdict == VERDICT_HANG || judgement->step.loss != LOSS_NONE) {
        feedback_clear(fuzzer->feedback);
    }
    guidance_learn(guidance, fuzzer->job, route, recipe, fuzzer->feedback,
                   verdict_fails(judgement->verdict));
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
            reduce_and_record(fuzzer, route, backend, &judgement, origin);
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

#include "triage/route_reduce.h"

#include "backends/executors/executor.h"

static const Stage *stage_of(const Route *route, size_t step) {
    return stage_find(&route->settings.stages, route->stages.items[step].name);
}

static void drop_first_stage(Route *route) {
    RouteStep *stages = route->stages.items;
    free(stages[0].name);
    free(stages[0].argument);
    memmove(stages, stages + 1, --route->stages.count * sizeof *stages);
}

// Starts the route at the blamed step: with the same case if that will do, else with what that
// step received. An executor that takes source text keeps the stage that writes it.
static bool drop_earlier_stages(RouteTrial *trial, const TriageOptions *options) {
    Route route = route_copy(&trial->best.route);
    size_t count = trial->best.blame.step;
    if (count > 0 && trial->blame.executor && route_executor(&route)->takes != LANGUAGE_SPIRV) {
        count--;
    }
    for (size_t i = 0; i < count; i++) {
        drop_first_stage(&route);
    }
    bool moved =
        count > 0 && (route_trial_move(trial, &route, &trial->best.test, &options->backend) ||
                      route_trial_move(trial, &route, &trial->best.input, &options->backend));
    route_free(&route);
    return moved;
}

// A translator's bug needs no driver to show.
static void drop_later_steps(RouteTrial *trial, const TriageOptions *options) {
    Route route = route_copy(&trial->best.route);
    size_t kept = trial->best.blame.step + 1;
    if (!trial->blame.executor &&
        (kept < route.stages.count || route_executor(&route) != &SIM_EXECUTOR)) {
        route_truncate(&route, kept);
        route_trial_move(trial, &route, &trial->best.test, &options->backend);
    }
    route_free(&route);
}

static bool try_argument(RouteTrial *trial, const char *argument, const TriageOptions *options) {
    Route route = route_copy(&trial->best.route);
    RouteStep *step = &route.stages.items[trial->best.blame.step];
    free(step->argument);
    step->argument = text_copy(argument);
    bool moved = route_trial_move(trial, &route, &trial->best.test, &options->backend);
    route_free(&route);
    return moved;
}

static bool blames_list(const RouteTrial *trial) {
    return !trial->blame.executor &&
           stage_of(&trial->best.route, trial->best.blame.step)->list_argument;
}

void route_pin(RouteTrial *trial, const TriageOptions *options) {
    const Repro *best = &trial->best;
    for (size_t step = 0; step < best->blame.step; step++) {
        if (stage_of(&best->route, step)->pin) {
            drop_earlier_stages(trial, options);
            break;
        }
    }
    if (trial->blame.executor || !stage_of(&best->route, best->blame.step)->pin) {
        return;
    }
    const char *argument = best->route.stages.items[best->blame.step].argument;
    char *pinned = stage_of(&best->route, best->blame.step)->pin(argument, &best->input.spirv);
    if (!argument || strcmp(argument, pinned) != 0) {
        drop_later_steps(trial, options);
        try_argument(trial, pinned, options);
    }
    free(pinned);
}

// Just past `count` items of a list with commas, and their commas.
static const char *skip_items(const char *list, size_t count) {
    for (; count > 0 && *list; count--) {
        list += strcspn(list, ",");
        list += *list == ',';
    }
    return list;
}

// The list without `count` items from `first` on; NULL where that leaves all of it or none.
static char *without_items(const char *list, size_t first, size_t count) {
    const char *from = skip_items(list, first);
    const char *to = skip_items(from, count);
    if (!*from || (from == list && !*to)) {
        return NULL;
    }
    return text_format("%.*s%s", (int)(from - list) - (*to ? 0 : 1), list, to);
}

static bool is_over(const TriageOptions *options, double started) {
    const ReduceOptions *reduce = &options->reduce;
    return (reduce->interrupted && reduce->interrupted(reduce->context)) ||
           (reduce->seconds > 0 && clock_seconds() - started >= reduce->seconds);
}

// A recipe such as -O becomes its list of passes, if that shows the bug too.
static void spell_out_recipe(RouteTrial *trial, const TriageOptions *options) {
    const Route *route = &trial->best.route;
    const RouteStep *step = &route->stages.items[trial->best.blame.step];
    const Stage *stage = stage_of(route, trial->best.blame.step);
    const char *list = stage->spell_out && step->argument ? stage->spell_out(step->argument) : NULL;
    if (list) {
        try_argument(trial, list, options);
    }
}

static bool drop_passes(RouteTrial *trial, const TriageOptions *options, double started) {
    enum {
        LARGEST_CHUNK = 32
    };
    if (!blames_list(trial)) {
        return false;
    }
    spell_out_recipe(trial, options);
    bool changed = false;
    for (size_t size = LARGEST_CHUNK; size > 0; size /= 2) {
        for (size_t first = 0; !is_over(options, started);) {
            const char *list = trial->best.route.stages.items[trial->best.blame.step].argument;
            char *shorter = list ? without_items(list, first, size) : NULL;
            if (!shorter) {
                break;
            }
            bool moved = try_argument(trial, shorter, options);
            first += moved ? 0 : size;
            changed |= moved;
            free(shorter);
        }
    }
    return changed;
}

// Reduces a case until `deadline` seconds after the start, and adds the effort to `total`.
static void reduce_case(RouteTrial *trial, const Case *from, const TriageOptions *options,
                        double started, double deadline, Reduction *total, Error *error) {
    ReduceOptions rest = options->reduce;
    if (rest.seconds > 0) {
        rest.seconds = MAX(deadline - (clock_seconds() - started), 1e-9);
    }
    ReduceProgress before = total->progress;
    ReduceTest test = route_trial_test(trial);
    // A little after the reducer's own limit, so that it reports the time limit and not an error.
    trial->deadline = rest.seconds > 0 ? clock_seconds() + rest.seconds + 1 : 0;
    if (!reduce(from, &test, &rest, total, error)) {
        *total = (Reduction){.stop = REDUCE_TEST_ERROR};
    }
    trial->deadline = 0;
    trial->held_cures |= total->held_cures;
    case_free(&total->best);
    total->best = (Case){0};
    total->progress.candidates += before.candidates;
    total->progress.tests += before.tests;
}

// Candidates run once each, so the result must be confirmed. If the reduction has drifted to a
// failure that does not repeat, it is done again with reruns. So that there is time left for that,
// it is also confirmed halfway.
static void reduce_and_confirm(RouteTrial *trial, const TriageOptions *options, double started,
                               Reduction *total, Error *error) {
    double limit = options->reduce.seconds;
    for (bool last = trial->reruns;; last = true) {
        Case from = case_copy(&trial->best.test);
        reduce_case(trial, &from, options, started, last ? limit : limit / 2, total, error);
        bool can_run = total->stop == REDUCE_MINIMAL || total->stop == REDUCE_TIME_LIMIT;
        if (can_run && !trial->reruns && !route_trial_confirm(trial, error)) {
            trial->reruns = last = true;
            reduce_case(trial, &from, options, started, limit, total, error);
        }
        case_free(&from);
        if (last || total->stop != REDUCE_TIME_LIMIT) {
            return;
        }
    }
}

Reduction route_reduce(RouteTrial *trial, const TriageOptions *options, Error *error) {
    double started = clock_seconds();
    size_t instructions = trial->best.instructions;
    Reduction reduction = {0};
    drop_passes(trial, options, started);
    reduce_and_confirm(trial, options, started, &reduction, error);
    if (reduction.stop == REDUCE_MINIMAL) {
        drop_later_steps(trial, options);
        bool moved = drop_earlier_stages(trial, options);
        if (drop_passes(trial, options, started) || moved) {
            reduce_and_confirm(trial, options, started, &reduction, error);
        }
    }
    reduction.progress.original_instructions = instructions;
    reduction.progress.instructions = trial->best.instructions;
    reduction.progress.seconds = clock_seconds() - started;
    return reduction;
}

#include "campaign/against.h"

#include "backends/mirror.h"
#include "backends/same_build.h"
#include "triage/replay.h"

// Gives the route its device.
static bool open_route(Route *route, const BackendOptions *options, Error *error) {
    Backend *backend = backend_open(route, options, error);
    if (!backend) {
        return false;
    }
    route_free(route);
    *route = route_copy(backend_route(backend));
    backend_close(backend);
    return true;
}

static bool make_old_side(const Against *against, const Route *new_side, Route *old_side,
                          Error *error) {
    if (against->route) {
        Repro own = {.route = *new_side};
        return replay_route(&own, against->route, &against->settings, old_side, error);
    }
    char *text = route_text(new_side);
    bool ok = route_parse(text, &against->settings, old_side, error);
    free(text);
    if (ok) {
        old_side->device = new_side->device;
    }
    return ok;
}

// A route that cannot be opened is left for the campaign to report.
static bool add_pair(Against *against, const Route *route, const BackendOptions *options,
                     Error *error) {
    RoutePair pair = {.new_side = route_copy(route)};
    if (!open_route(&pair.new_side, options, error)) {
        route_free(&pair.new_side);
        VEC_PUSH(&against->pairs, (RoutePair){0});
        return true;
    }
    bool ok = make_old_side(against, &pair.new_side, &pair.old_side, error) &&
              open_route(&pair.old_side, options, error);
    if (ok) {
        pair.aligned = pair.new_side.stages.count == pair.old_side.stages.count &&
                       strcmp(pair.new_side.executor.name, pair.old_side.executor.name) == 0;
        pair.same_build = routes_are_same_build(&pair.new_side, &pair.old_side);
    } else {
        error_prefix(error, "--against");
    }
    VEC_PUSH(&against->pairs, pair);
    return ok;
}

// The name of a translator whose flag both sides of a route follow, or NULL.
static const char *find_shared_executable(const Against *against) {
    FOR_EACH (pair, &against->pairs) {
        for (Translator translator = 0;
             pair->new_side.executor.name && translator < TRANSLATOR_COUNT; translator++) {
            if (routes_share_executable(&pair->new_side, &pair->old_side, translator)) {
                return translator_name(translator);
            }
        }
    }
    return NULL;
}

// Whether the sides differ in the build of a component, and not merely in their choice of
// components.
static bool has_other_build(const Against *against, const RoutePair *pair) {
    const Route *new_side = &pair->new_side;
    if (!pair->aligned || pair->same_build) {
        return false;
    }
    bool found = !against->route || strcmp(against->text, against->route) != 0 ||
                 strcmp(new_side->device.manifest, pair->old_side.device.manifest) != 0 ||
                 new_side->device.ordinal != pair->old_side.device.ordinal;
    for (size_t i = 0; i < new_side->stages.count; i++) {
        const RouteStep *stage = &new_side->stages.items[i];
        found |= stage_settings_tool(&new_side->settings.stages, stage->name) &&
                 !route_steps_equal(stage, &pair->old_side.stages.items[i]);
    }
    return found;
}

static bool refuse_self_comparison(Against *against, Error *error) {
    const RoutePair *same = NULL;
    bool any_differs = false;
    bool any_other_build = false;
    FOR_EACH (pair, &against->pairs) {
        same = pair->same_build ? pair : same;
        any_differs |= pair->new_side.executor.name && !pair->same_build;
        any_other_build |= has_other_build(against, pair);
    }
    const char *shared = find_shared_executable(against);
    // If the old side is itself one of the campaign's routes, all of that route's findings count as
    // shared.
    if (shared && (!any_other_build || (same && against->route))) {
        return FAIL(error, ERROR_INPUT,
                    "both sides would run the same %s, which compares that build with itself. Name "
                    "the old one with --against-%s PATH, or `default`",
                    shared, shared);
    }
    char *route = same ? route_text(&same->new_side) : NULL;
    if (same && !any_differs) {
        error_set(error, ERROR_INPUT,
                  "both sides of %s would run the same files, which compares a build with itself. "
                  "Name the old build with --against ROUTE, --against-mesa, --against-tool or the "
                  "like",
                  route);
    } else if (same) {
        against->caution = text_format(
            "both sides of %s are the same build, so no finding there fails the run", route);
    } else if (shared) {
        against->caution =
            text_format("both sides run the same %s, so its findings do not fail the run", shared);
    }
    free(route);
    return !same || any_differs;
}

bool against_open(const AgainstFlags *flags, const RouteFlags *new_side, const Routes *routes,
                  Against *against, Error *error) {
    *against = (Against){.text = against_flags_text(flags), .route = against_flags_route(flags)};
    if (!against->text) {
        return true;
    }
    against->settings = against_flags_settings(flags, &new_side->settings);
    FOR_EACH (route, routes) {
        if (!add_pair(against, route, &new_side->options, error)) {
            return false;
        }
    }
    return refuse_self_comparison(against, error);
}

void against_free(Against *against) {
    FOR_EACH (pair, &against->pairs) {
        route_free(&pair->new_side);
        route_free(&pair->old_side);
    }
    VEC_FREE(&against->pairs);
    route_settings_free(&against->settings);
    free(against->text);
    free(against->caution);
}

const Route *against_control(const Against *against, size_t route) {
    const RoutePair *pair = route < against->pairs.count ? &against->pairs.items[route] : NULL;
    return pair && pair->aligned && !pair->same_build ? &pair->old_side : NULL;
}

static bool has_stage(const Route *route, const char *name) {
    FOR_EACH (stage, &route->stages) {
        if (strcmp(stage->name, name) == 0) {
            return true;
        }
    }
    return false;
}

// How well the repro's route fits as what a reduction left of `whole`; 0 where it cannot be that.
static int likeness(const Repro *repro, const Route *whole) {
    const Route *part = &repro->route;
    bool same_executor = route_keeps_executor(part, whole);
    bool fits = same_executor || !repro->blame.executor;
    FOR_EACH (stage, &part->stages) {
        fits &= has_stage(whole, stage->name);
    }
    if (!fits) {
        return 0;
    }
    return same_executor ? 2 + route_steps_equal(&part->executor, &whole->executor) : 1;
}

bool against_route(const Against *against, const Repro *repro, Route *route, Error *error) {
    const RoutePair *best = NULL;
    int best_likeness = 0;
    FOR_EACH (pair, &against->pairs) {
        int fit = pair->aligned && repro_has_route(repro) ? likeness(repro, &pair->new_side) : 0;
        if (fit > best_likeness) {
            best = pair;
            best_likeness = fit;
        }
    }
    if (best) {
        return route_mirror(&best->new_side, &best->old_side, &repro->route, route, error);
    }
    if (!against->route) {
        return FAIL(error, ERROR_INPUT, "it was found on a route that this run does not have");
    }
    // Only the stored route's steps and quirks are used, never its commands.
    Repro bare = {.route = repro->route};
    QuirkSet disabled = repro->route.settings.stages.disabled_quirks;
    bare.route.settings.stages = (StageSettings){.disabled_quirks = disabled};
    return replay_route(&bare, against->route, &against->settings, route, error);
}

#include "campaign/guidance/guidance.h"

#include "backends/executors/executor.h"
#include "campaign/guidance/engine.h"
#include "campaign/guidance/route_corpus.h"
#include "campaign/guidance/source.h"

#include <pthread.h>
#include <xxhash.h>

enum {
    ENGINE_MUTANTS = 64, // and then another takes its place
    // Mutants gain nothing in a shorter run. Unless they were asked for, they wait so long.
    FIRST_SEEDED_PROGRAMS = 256,
};

// The state of one job on one route.
typedef struct {
    Engine *engine;    // started when first needed
    uint32_t mutants;  // that it has given
    TapeSource source; // of the tape in hand
} JobRoute;

struct Guidance {
    Store *store;
    const CampaignOptions *options;
    const volatile sig_atomic_t *interrupted;
    JobRoute *job_routes;  // by job and route
    pthread_mutex_t mutex; // guards the rest
    RouteCorpus *corpora;  // by route
    Yields *yields;        // by route
};

Guidance *guidance_new(Store *store, const CampaignOptions *options,
                       const volatile sig_atomic_t *interrupted) {
    Guidance *guidance = mem_zeroed(1, sizeof *guidance);
    *guidance = (Guidance){
        .store = store,
        .options = options,
        .interrupted = interrupted,
        .job_routes = mem_zeroed(options->jobs * options->routes.count, sizeof(JobRoute)),
        .corpora = mem_zeroed(options->routes.count, sizeof(RouteCorpus)),
        .yields = mem_zeroed(options->routes.count, sizeof(Yields)),
    };
    pthread_mutex_init(&guidance->mutex, NULL);
    return guidance;
}

static JobRoute *job_route_of(const Guidance *guidance, size_t job, size_t route) {
    return &guidance->job_routes[job * guidance->options->routes.count + route];
}

void guidance_free(Guidance *guidance) {
    if (!guidance) {
        return;
    }
    for (size_t route = 0; route < guidance->options->routes.count; route++) {
        for (size_t job = 0; job < guidance->options->jobs; job++) {
            engine_stop(job_route_of(guidance, job, route)->engine);
        }
        route_corpus_free(&guidance->corpora[route]);
    }
    pthread_mutex_destroy(&guidance->mutex);
    free(guidance->job_routes);
    free(guidance->corpora);
    free(guidance->yields);
    free(guidance);
}

static bool is_guided(const CampaignOptions *options, const Route *route) {
    return options->engine && (options->guides_all || route_executor(route)->gives_features);
}

bool guidance_open_route(Guidance *guidance, size_t route, const Backend *backend,
                         uint64_t instrumented, Error *error) {
    const CampaignOptions *options = guidance->options;
    RouteCorpus *corpus = &guidance->corpora[route];
    corpus->instrumented = instrumented;
    corpus->is_stored = is_guided(options, &options->routes.items[route]);
    if (!corpus->is_stored && !options->count_features) {
        return true;
    }
    return route_corpus_open(corpus, guidance->store, options, &options->routes.items[route],
                             backend, error);
}

// libFuzzer never forgets a parent, and favours the later ones. So an engine serves only for a
// while, and the next gets the parents of its own time, with the best of them last.
static bool renew_engine(Guidance *guidance, JobRoute *job_route, size_t route,
                         const Recipe *recipe, Error *error) {
    uint64_t seed = XXH3_64bits_withSeed(&recipe->program, sizeof recipe->program, recipe->seed);
    engine_stop(job_route->engine);
    job_route->engine =
        engine_start(guidance->options->engine, (uint32_t)seed, guidance->interrupted, error);
    job_route->mutants = 0;
    if (!job_route->engine) {
        return false;
    }
    Parents *parents = &guidance->corpora[route].parents;
    pthread_mutex_lock(&guidance->mutex);
    parents_sort(parents);
    FOR_EACH (parent, &parents->kept) {
        engine_adopt(job_route->engine, &parent->tape, &parent->rare);
    }
    pthread_mutex_unlock(&guidance->mutex);
    return true;
}

static bool ask_engine(Guidance *guidance, JobRoute *job_route, size_t route, Recipe *recipe,
                       Error *error) {
    const char *program = guidance->options->engine;
    if ((!job_route->engine || job_route->mutants == ENGINE_MUTANTS) &&
        !renew_engine(guidance, job_route, route, recipe, error)) {
        return false;
    }
    job_route->mutants++;
    if (engine_mutate(job_route->engine, &recipe->target, &recipe->options, &recipe->tape)) {
        return true;
    }
    engine_stop(job_route->engine);
    job_route->engine = NULL;
    return FAIL(error, ERROR_MACHINE, "%s keeps dying; --no-guided does without it", program);
}

bool guidance_choose(Guidance *guidance, size_t job, size_t route, Recipe *recipe, Error *error) {
    if (!guidance->corpora[route].is_stored) {
        return true;
    }
    JobRoute *job_route = job_route_of(guidance, job, route);
    pthread_mutex_lock(&guidance->mutex);
    Yields *yields = &guidance->yields[route];
    if (route_corpus_take_stale(&guidance->corpora[route], &recipe->tape)) {
        job_route->source = SOURCE_STORE;
    } else {
        TapeSource better = yields_choose(yields);
        bool early = !guidance->options->guides_all && yields->turns <= FIRST_SEEDED_PROGRAMS;
        job_route->source = early ? SOURCE_SEED : better;
    }
    pthread_mutex_unlock(&guidance->mutex);
    bool ok = job_route->source != SOURCE_ENGINE;
    // An engine that was killed, as for want of memory, loses nothing: another takes its place.
    for (int attempt = 0; !ok && attempt < 2; attempt++) {
        ok = ask_engine(guidance, job_route, route, recipe, error);
    }
    return ok;
}

void guidance_learn(Guidance *guidance, size_t job, size_t route, const Recipe *recipe,
                    const Feedback *feedback, bool failed) {
    RouteCorpus *corpus = &guidance->corpora[route];
    if (!corpus->scope) {
        return;
    }
    Parents *parents = &guidance->corpora[route].parents;
    double cost = feedback_cost(feedback);
    JobRoute *job_route = job_route_of(guidance, job, route);
    Words features = feedback_features(feedback);
    Bytes drawn = {0};
    if (corpus->is_stored && job_route->source == SOURCE_SEED) {
        drawn = generator_tape(recipe->seed, recipe->program, &recipe->options);
        generator_trim(&drawn, &recipe->target, &recipe->options);
    }
    const Bytes *tape = job_route->source == SOURCE_SEED ? &drawn : &recipe->tape;
    const Cover *cover = &corpus->cover;
    pthread_mutex_lock(&guidance->mutex);
    size_t before = cover_features(cover);
    route_corpus_offer(corpus, tape, &features, job_route->source == SOURCE_STORE);
    Words rare = corpus->is_stored ? parents_count(parents, &features) : (Words){0};
    if (!failed && parents_offer(parents, tape, &rare, cost) && job_route->engine) {
        if (job_route->source == SOURCE_ENGINE) {
            engine_learn(job_route->engine, &rare);
        } else {
            engine_adopt(job_route->engine, tape, &rare);
        }
    }
    yields_note(&guidance->yields[route], job_route->source, cover_features(cover) - before, cost);
    VEC_FREE(&rare);
    pthread_mutex_unlock(&guidance->mutex);
    VEC_FREE(&features);
    VEC_FREE(&drawn);
}

bool guidance_save(Guidance *guidance, Error *error) {
    StoredTapes changes = {0};
    pthread_mutex_lock(&guidance->mutex);
    for (size_t route = 0; route < guidance->options->routes.count; route++) {
        StoredTapes *own = &guidance->corpora[route].changes;
        VEC_APPEND(&changes, own->items, own->count);
        VEC_FREE(own);
    }
    pthread_mutex_unlock(&guidance->mutex);
    bool ok = changes.count == 0 || store_change_tapes(guidance->store, &changes, error);
    stored_tapes_free(&changes);
    return ok;
}

Reached guidance_reached(Guidance *guidance, size_t route) {
    pthread_mutex_lock(&guidance->mutex);
    Reached reached = route_corpus_reached(&guidance->corpora[route]);
    pthread_mutex_unlock(&guidance->mutex);
    return reached;
}

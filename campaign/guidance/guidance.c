#include "campaign/guidance/guidance.h"

#include "campaign/guidance/engine.h"
#include "campaign/guidance/route_corpus.h"
#include "campaign/guidance/source.h"

#include <pthread.h>
#include <xxhash.h>

// One job's place on one route.
typedef struct {
    Engine *engine;    // started when first needed
    size_t adopted;    // how many of the cover's holders it has been told of
    TapeSource source; // of the tape in hand
} Seat;

struct Guidance {
    Store *store;
    const CampaignOptions *options;
    const volatile sig_atomic_t *interrupted;
    Seat *seats;           // by job and route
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
        .seats = mem_zeroed(options->jobs * options->routes.count, sizeof(Seat)),
        .corpora = mem_zeroed(options->routes.count, sizeof(RouteCorpus)),
        .yields = mem_zeroed(options->routes.count, sizeof(Yields)),
    };
    pthread_mutex_init(&guidance->mutex, NULL);
    return guidance;
}

static Seat *seat_of(const Guidance *guidance, size_t job, size_t route) {
    return &guidance->seats[job * guidance->options->routes.count + route];
}

void guidance_free(Guidance *guidance) {
    if (!guidance) {
        return;
    }
    for (size_t route = 0; route < guidance->options->routes.count; route++) {
        for (size_t job = 0; job < guidance->options->jobs; job++) {
            engine_stop(seat_of(guidance, job, route)->engine);
        }
        route_corpus_free(&guidance->corpora[route]);
    }
    pthread_mutex_destroy(&guidance->mutex);
    free(guidance->seats);
    free(guidance->corpora);
    free(guidance->yields);
    free(guidance);
}

bool guidance_open_route(Guidance *guidance, size_t route, const Backend *backend,
                         uint64_t instrumented, Error *error) {
    const CampaignOptions *options = guidance->options;
    guidance->corpora[route].instrumented = instrumented;
    return route_corpus_open(&guidance->corpora[route], guidance->store, options,
                             &options->routes.items[route], backend, error);
}

// The engine gets what the seed, other jobs and earlier runs have found; no program is run for it.
static void share_tapes(Guidance *guidance, Seat *seat, size_t route) {
    const Cover *cover = &guidance->corpora[route].cover;
    pthread_mutex_lock(&guidance->mutex);
    for (; seat->adopted < cover->holders.count; seat->adopted++) {
        const Holder *holder = &cover->holders.items[seat->adopted];
        if (yields_stands_out(&guidance->yields[route], holder->held.count)) {
            engine_adopt(seat->engine, &holder->tape, &holder->held);
        }
    }
    pthread_mutex_unlock(&guidance->mutex);
}

static bool ask_engine(Guidance *guidance, Seat *seat, size_t route, Recipe *recipe, Error *error) {
    const char *program = guidance->options->engine;
    if (!seat->engine) {
        uint64_t seed =
            XXH3_64bits_withSeed(&recipe->program, sizeof recipe->program, recipe->seed);
        seat->engine = engine_start(program, (uint32_t)seed, guidance->interrupted, error);
        seat->adopted = 0;
    }
    if (!seat->engine) {
        return false;
    }
    share_tapes(guidance, seat, route);
    if (engine_mutate(seat->engine, &recipe->target, &recipe->options, &recipe->tape)) {
        return true;
    }
    engine_stop(seat->engine);
    seat->engine = NULL;
    return FAIL(error, ERROR_MACHINE, "%s keeps dying; --no-guided does without it", program);
}

bool guidance_choose(Guidance *guidance, size_t job, size_t route, Recipe *recipe, Error *error) {
    if (!guidance->options->engine) {
        return true;
    }
    Seat *seat = seat_of(guidance, job, route);
    pthread_mutex_lock(&guidance->mutex);
    seat->source = route_corpus_take_stale(&guidance->corpora[route], &recipe->tape)
                       ? SOURCE_STORE
                       : yields_choose(&guidance->yields[route]);
    pthread_mutex_unlock(&guidance->mutex);
    bool ok = seat->source != SOURCE_ENGINE;
    // An engine that was killed, as for want of memory, loses nothing: another takes its place.
    for (int attempt = 0; !ok && attempt < 2; attempt++) {
        ok = ask_engine(guidance, seat, route, recipe, error);
    }
    return ok;
}

void guidance_learn(Guidance *guidance, size_t job, size_t route, const Recipe *recipe,
                    const Feedback *feedback) {
    RouteCorpus *corpus = &guidance->corpora[route];
    Yields *yields = &guidance->yields[route];
    Seat *seat = seat_of(guidance, job, route);
    Words features = feedback_features(feedback);
    Bytes drawn = {0};
    if (corpus->is_stored && seat->source == SOURCE_SEED) {
        drawn = generator_tape(recipe->seed, recipe->program, &recipe->options);
        generator_trim(&drawn, &recipe->target, &recipe->options);
    }
    const Bytes *tape = seat->source == SOURCE_SEED ? &drawn : &recipe->tape;
    const Cover *cover = &corpus->cover;
    pthread_mutex_lock(&guidance->mutex);
    size_t before = cover->situations + cover->edges;
    const Holder *holder =
        route_corpus_offer(corpus, tape, &features, seat->source == SOURCE_STORE);
    if (seat->source == SOURCE_ENGINE && holder && yields_stands_out(yields, holder->held.count)) {
        engine_learn(seat->engine, &features);
    }
    yields_note(yields, seat->source, cover->situations + cover->edges - before);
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

#include "campaign/guidance/guidance.h"

#include "campaign/guidance/cover.h"
#include "campaign/guidance/engine.h"
#include "campaign/guidance/source.h"
#include "cli/route_flags.h"
#include "corpus/tapes.h"

#include <inttypes.h>
#include <pthread.h>
#include <xxhash.h>

// One route's.
typedef struct {
    char *scope; // as in StoredTape
    uint64_t stamp;
    uint64_t instrumented;
    Cover cover;
    StoredTapes stale; // stored under another stamp; they are run again, before any mutant
    size_t stale_taken;
    Yields yields;
} Corpus;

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
    Corpus *corpora;       // by route
    StoredTapes changes;   // since the last save
};

Guidance *guidance_new(Store *store, const CampaignOptions *options,
                       const volatile sig_atomic_t *interrupted) {
    Guidance *guidance = mem_zeroed(1, sizeof *guidance);
    *guidance = (Guidance){
        .store = store,
        .options = options,
        .interrupted = interrupted,
        .seats = mem_zeroed(options->jobs * options->routes.count, sizeof(Seat)),
        .corpora = mem_zeroed(options->routes.count, sizeof(Corpus)),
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
        Corpus *corpus = &guidance->corpora[route];
        free(corpus->scope);
        cover_free(&corpus->cover);
        stored_tapes_free(&corpus->stale);
    }
    stored_tapes_free(&guidance->changes);
    pthread_mutex_destroy(&guidance->mutex);
    free(guidance->seats);
    free(guidance->corpora);
    free(guidance);
}

static uint64_t hash_settings(GeneratorSettings settings) {
    const GeneratorOptions *options = &settings.options;
    uint64_t fields[] = {settings.ops,
                         settings.forms,
                         settings.scalars,
                         options->min_instructions,
                         options->max_instructions,
                         options->workgroups,
                         options->modes,
                         options->avoided};
    return XXH3_64bits(fields, sizeof fields);
}

// A run with other flags would find many of the tapes useless, and drop them. So it has its own.
static char *describe_scope(const Route *route, const GeneratorSettings *settings) {
    TextStream scope;
    text_open(&scope);
    char *flags = route_flags_text(route);
    fputs(flags, scope.file);
    free(flags);
    if (route->settings.subgroup_size) {
        fprintf(scope.file, " --subgroup-size %" PRIu32, route->settings.subgroup_size);
    }
    if (hash_settings(*settings) != hash_settings(generator_settings_defaults())) {
        fprintf(scope.file, " # narrowed %016" PRIx64, hash_settings(*settings));
    }
    return text_close(&scope);
}

// A sample program changes with the generator and with the target, and so do all features.
static uint64_t make_stamp(const Backend *backend, uint64_t instrumented) {
    GeneratorOptions options = generator_defaults();
    Case sample = generate(0, 0, backend_target(backend), &options);
    char *builds = text_format("%s %s %" PRIu64 " %d", WAVEFUZZ_VERSION,
                               backend_route(backend)->device.build, instrumented, FEATURE_LIMIT);
    uint64_t stamp = XXH3_64bits_withSeed(sample.spirv.items, sample.spirv.count * sizeof(uint32_t),
                                          XXH3_64bits(builds, strlen(builds)));
    free(builds);
    case_free(&sample);
    return stamp;
}

// A NULL `holder` drops the tape.
static void note_change(Guidance *guidance, const Corpus *corpus, uint64_t id,
                        const Holder *holder) {
    if (!guidance->options->engine) {
        return;
    }
    StoredTape change = {text_copy(corpus->scope), id, .stamp = corpus->stamp};
    if (holder) {
        VEC_APPEND(&change.bytes, holder->tape.items, holder->tape.count);
        VEC_APPEND(&change.features, holder->held.items, holder->held.count);
    }
    VEC_PUSH(&guidance->changes, change);
}

// As cover_offer, and the store is to drop what it displaces.
static const Holder *offer(Guidance *guidance, Corpus *corpus, uint64_t id, const Bytes *tape,
                           const Words *features) {
    TapeIds displaced = {0};
    const Holder *holder = cover_offer(&corpus->cover, id, tape, features, &displaced);
    FOR_EACH (former, &displaced) {
        note_change(guidance, corpus, *former, NULL);
    }
    VEC_FREE(&displaced);
    return holder;
}

// After a merge, the stored tapes overlap; this minimises them again.
static bool read_corpus(Guidance *guidance, Corpus *corpus, Error *error) {
    StoredTapes stored;
    if (!store_tapes(guidance->store, corpus->scope, &stored, error)) {
        return false;
    }
    FOR_EACH (tape, &stored) {
        if (tape->stamp != corpus->stamp) {
            VEC_PUSH(&corpus->stale, *tape);
            *tape = (StoredTape){0};
        } else if (!offer(guidance, corpus, tape->id, &tape->bytes, &tape->features)) {
            note_change(guidance, corpus, tape->id, NULL);
        }
    }
    stored_tapes_free(&stored);
    return true;
}

bool guidance_open_route(Guidance *guidance, size_t route, const Backend *backend,
                         uint64_t instrumented, Error *error) {
    const CampaignOptions *options = guidance->options;
    Corpus *corpus = &guidance->corpora[route];
    corpus->scope = describe_scope(&options->routes.items[route], &options->generator);
    corpus->stamp = make_stamp(backend, instrumented);
    corpus->instrumented = instrumented;
    return !options->engine || read_corpus(guidance, corpus, error);
}

static Bytes take_stale(Corpus *corpus) {
    StoredTape *stale = &corpus->stale.items[corpus->stale_taken++];
    Bytes tape = stale->bytes;
    stale->bytes = (Bytes){0};
    tape.count = MIN(tape.count, (size_t)TAPE_MAX_BYTES);
    return tape;
}

// The engine gets what other jobs and earlier runs have found, without a program being run.
static bool ask_engine(Guidance *guidance, const Corpus *corpus, Seat *seat, Recipe *recipe,
                       Error *error) {
    if (!seat->engine) {
        uint64_t seed =
            XXH3_64bits_withSeed(&recipe->program, sizeof recipe->program, recipe->seed);
        seat->engine =
            engine_start(guidance->options->engine, (uint32_t)seed, guidance->interrupted, error);
        seat->adopted = 0;
    }
    if (!seat->engine) {
        return false;
    }
    pthread_mutex_lock(&guidance->mutex);
    const Cover *cover = &corpus->cover;
    for (; seat->adopted < cover->holders.count; seat->adopted++) {
        const Holder *holder = &cover->holders.items[seat->adopted];
        if (yields_stands_out(&corpus->yields, holder->held.count)) {
            engine_adopt(seat->engine, &holder->tape, &holder->held);
        }
    }
    pthread_mutex_unlock(&guidance->mutex);
    if (engine_mutate(seat->engine, &recipe->target, &recipe->options, &recipe->tape)) {
        return true;
    }
    engine_stop(seat->engine);
    seat->engine = NULL;
    return FAIL(error, ERROR_MACHINE, "%s keeps dying; --no-guided does without it",
                guidance->options->engine);
}

bool guidance_choose(Guidance *guidance, size_t job, size_t route, Recipe *recipe, Error *error) {
    Corpus *corpus = &guidance->corpora[route];
    Seat *seat = seat_of(guidance, job, route);
    if (!guidance->options->engine) {
        return true;
    }
    pthread_mutex_lock(&guidance->mutex);
    bool any_stale = corpus->stale_taken < corpus->stale.count;
    seat->source = any_stale ? SOURCE_STORE : yields_choose(&corpus->yields);
    recipe->tape = any_stale ? take_stale(corpus) : (Bytes){0};
    pthread_mutex_unlock(&guidance->mutex);
    bool ok = seat->source != SOURCE_ENGINE;
    // An engine that was killed, as for want of memory, loses nothing: another takes its place.
    for (int attempt = 0; !ok && attempt < 2; attempt++) {
        ok = ask_engine(guidance, corpus, seat, recipe, error);
    }
    return ok;
}

void guidance_learn(Guidance *guidance, size_t job, size_t route, const Recipe *recipe,
                    const Feedback *feedback) {
    Corpus *corpus = &guidance->corpora[route];
    Seat *seat = seat_of(guidance, job, route);
    Words features = feedback_features(feedback);
    Bytes drawn = {0};
    if (guidance->options->engine && seat->source == SOURCE_SEED) {
        drawn = generator_tape(recipe->seed, recipe->program, &recipe->options);
        generator_trim(&drawn, &recipe->target, &recipe->options);
    }
    const Bytes *tape = seat->source == SOURCE_SEED ? &drawn : &recipe->tape;
    uint64_t id = tape_id(tape);
    pthread_mutex_lock(&guidance->mutex);
    const Cover *cover = &corpus->cover;
    size_t before = cover->situations + cover->edges;
    const Holder *holder = offer(guidance, corpus, id, tape, &features);
    if (seat->engine && holder && yields_stands_out(&corpus->yields, holder->held.count)) {
        engine_learn(seat->engine, &features);
    }
    yields_note(&corpus->yields, seat->source, cover->situations + cover->edges - before);
    if (holder || seat->source == SOURCE_STORE) {
        note_change(guidance, corpus, id, holder);
    }
    pthread_mutex_unlock(&guidance->mutex);
    VEC_FREE(&features);
    VEC_FREE(&drawn);
}

bool guidance_save(Guidance *guidance, Error *error) {
    pthread_mutex_lock(&guidance->mutex);
    StoredTapes changes = guidance->changes;
    guidance->changes = (StoredTapes){0};
    pthread_mutex_unlock(&guidance->mutex);
    bool ok = changes.count == 0 || store_change_tapes(guidance->store, &changes, error);
    stored_tapes_free(&changes);
    return ok;
}

Reached guidance_reached(Guidance *guidance, size_t route) {
    const Corpus *corpus = &guidance->corpora[route];
    pthread_mutex_lock(&guidance->mutex);
    size_t waiting = corpus->stale.count - corpus->stale_taken;
    Reached reached = {
        .counted = corpus->scope != NULL,
        .features = corpus->cover.situations,
        .edges = corpus->cover.edges,
        .instrumented_edges = corpus->instrumented,
        .corpus = guidance->options->engine ? corpus->cover.tapes + waiting : 0,
    };
    pthread_mutex_unlock(&guidance->mutex);
    return reached;
}

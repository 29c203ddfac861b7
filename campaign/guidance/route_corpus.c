#include "campaign/guidance/route_corpus.h"

#include "cli/route_flags.h"

#include <inttypes.h>
#include <xxhash.h>

// Stored corpora are named by this hash. So AMD's ops, which most routes lack, are left out of it.
static uint64_t hash_settings(GeneratorSettings settings) {
    const GeneratorOptions *options = &settings.options;
    uint64_t fields[] = {settings.ops & bits_mask(GROUP_AMD_SWIZZLE),
                         settings.forms,
                         settings.scalars,
                         options->min_instructions,
                         options->max_instructions,
                         options->workgroups,
                         options->modes | (uint64_t)options->stage << 32,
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

// Stored features are stale once the generator or the target changes. Hashing a sample program
// detects both.
static uint64_t make_stamp(const Backend *backend, uint64_t instrumented) {
    GeneratorOptions options = generator_defaults();
    Case sample = generate(0, 0, backend_target(backend), &options);
    char *builds =
        text_format("%s %s %" PRIu64 " %d", WAVEFUZZ_VERSION, backend_route(backend)->device.build,
                    instrumented, COVERAGE_FEATURE_LIMIT);
    uint64_t stamp = XXH3_64bits_withSeed(sample.spirv.items, sample.spirv.count * sizeof(uint32_t),
                                          XXH3_64bits(builds, strlen(builds)));
    free(builds);
    case_free(&sample);
    return stamp;
}

// With NULL for the kept tape, it is dropped.
static void note_change(RouteCorpus *corpus, uint64_t id, const KeptTape *kept, const Bytes *tape) {
    if (!corpus->is_stored) {
        return;
    }
    StoredTape change = {text_copy(corpus->scope), id, .stamp = corpus->stamp};
    if (kept) {
        VEC_APPEND(&change.bytes, tape->items, tape->count);
        VEC_APPEND(&change.features, kept->held.items, kept->held.count);
    }
    VEC_PUSH(&corpus->changes, change);
}

// As cover_offer, and the store is to drop what it displaces.
static const KeptTape *offer(RouteCorpus *corpus, uint64_t id, const Words *features) {
    TapeIds displaced = {0};
    const KeptTape *kept = cover_offer(&corpus->cover, id, features, &displaced);
    FOR_EACH (former, &displaced) {
        note_change(corpus, *former, NULL, NULL);
    }
    VEC_FREE(&displaced);
    return kept;
}

bool route_corpus_open(RouteCorpus *corpus, Store *store, const CampaignOptions *options,
                       const Route *route, const Backend *backend, Error *error) {
    corpus->scope = describe_scope(route, &options->generator);
    corpus->stamp = make_stamp(backend, corpus->instrumented);
    StoredTapes stored = {0};
    if (corpus->is_stored && !store_tapes(store, corpus->scope, &stored, error)) {
        return false;
    }
    // After a merge, the stored tapes overlap; this minimises them again.
    FOR_EACH (tape, &stored) {
        if (tape->stamp != corpus->stamp) {
            VEC_PUSH(&corpus->stale, *tape);
            *tape = (StoredTape){0};
        } else if (offer(corpus, tape->id, &tape->features)) {
            // The features that it is kept for are the best guess at those that are rare.
            Words rare = parents_count(&corpus->parents, &tape->features);
            parents_offer(&corpus->parents, &tape->bytes, &rare, 1);
            VEC_FREE(&rare);
        } else {
            note_change(corpus, tape->id, NULL, NULL);
        }
    }
    stored_tapes_free(&stored);
    return true;
}

void route_corpus_free(RouteCorpus *corpus) {
    free(corpus->scope);
    cover_free(&corpus->cover);
    parents_free(&corpus->parents);
    stored_tapes_free(&corpus->stale);
    stored_tapes_free(&corpus->changes);
}

bool route_corpus_take_stale(RouteCorpus *corpus, Bytes *tape) {
    if (corpus->stale_taken == corpus->stale.count) {
        return false;
    }
    StoredTape *stale = &corpus->stale.items[corpus->stale_taken++];
    *tape = stale->bytes;
    tape->count = MIN(tape->count, (size_t)TAPE_MAX_BYTES);
    stale->bytes = (Bytes){0};
    return true;
}

void route_corpus_offer(RouteCorpus *corpus, const Bytes *tape, const Words *features,
                        bool was_stale) {
    uint64_t id = tape_id(tape);
    const KeptTape *kept = offer(corpus, id, features);
    if (kept || was_stale) {
        note_change(corpus, id, kept, tape);
    }
}

Reached route_corpus_reached(const RouteCorpus *corpus) {
    size_t waiting = corpus->stale.count - corpus->stale_taken;
    return (Reached){
        .counted = corpus->scope != NULL,
        .features = corpus->cover.situations,
        .code_features = corpus->cover.code_features,
        .edges = corpus->cover.edges,
        .instrumented_edges = corpus->instrumented,
        .corpus = corpus->is_stored ? corpus->cover.tapes + waiting : 0,
    };
}

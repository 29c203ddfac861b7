// One route's corpus, and what the store must do to keep in step with it.
#pragma once

#include "campaign/campaign.h"
#include "campaign/guidance/cover.h"
#include "campaign/guidance/parents.h"
#include "store/tapes.h"

// {0} is that of a route that did not open.
typedef struct {
    char *scope; // as in StoredTape
    uint64_t stamp;
    uint64_t instrumented; // as in Edges
    bool is_stored;        // else it only counts features
    Cover cover;
    Parents parents;
    StoredTapes stale; // stored under another stamp, so they must be run again
    size_t stale_taken;
    StoredTapes changes; // for store_change_tapes; whoever saves them empties it
} RouteCorpus;

// Set `instrumented` and `is_stored` first. `route` is as the user gave it. A guided run reads the
// stored tapes.
bool route_corpus_open(RouteCorpus *corpus, Store *store, const CampaignOptions *options,
                       const Route *route, const Backend *backend, Error *error);
void route_corpus_free(RouteCorpus *corpus);
// False where there are no more.
bool route_corpus_take_stale(RouteCorpus *corpus, Bytes *tape);
// As cover_offer. A stale tape that is not kept is dropped from the store.
void route_corpus_offer(RouteCorpus *corpus, const Bytes *tape, const Words *features,
                        bool was_stale);
Reached route_corpus_reached(const RouteCorpus *corpus);

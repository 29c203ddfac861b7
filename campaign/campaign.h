// One run of a campaign: threads that fuzz, and the calls with which a command controls and watches
// it.
#pragma once

#include "campaign/against.h"
#include "cli/generator_flags.h"
#include "store/progress.h"
#include "triage/process.h"

enum {
    CAMPAIGN_MAX_JOBS = 1024
};

typedef struct {
    const char *command; // as the user gave it, for the record
    Routes routes;
    bool routes_named; // by the user: then one that cannot be opened is an error, not a notice
    BackendOptions backend;
    const Against *against; // or NULL
    GeneratorSettings generator;
    Stream stream;
    bool keep_seed; // take the folder's last seed, if it has one, for Stream.seed
    uint32_t jobs;
    double seconds;    // 0: no limit
    uint64_t programs; // 0: no limit
    double reduce_seconds;
    bool no_reduce;
    bool reduce_portability;
    bool no_starters;
    bool no_steering;
    bool until_finding;  // end at the first new one
    const char *engine;  // as engine_find gives it, for a guided run; else NULL
    bool guides_all;     // else only the routes whose executor `gives_features`
    bool count_features; // even without guidance
} CampaignOptions;

// Something to tell the user: a new finding, or else a notice.
typedef struct {
    FindingId finding;
    char *notice;
} News;

typedef VEC(News) NewsList;

void news_free(NewsList *list);

typedef struct {
    uint64_t seed;
    uint64_t earlier_programs; // that the folder's earlier runs took from this stream
    double seconds;
    uint64_t programs;
    size_t findings; // in the folder
    size_t starters_left;
    Reached reached; // over all routes
    uint32_t reducing;
    bool ending;   // no more programs are handed out
    NewsList news; // the caller frees them
} CampaignStatus;

typedef struct Campaign Campaign;

// Opens the routes, and starts to fuzz from where the folder's last run of this stream stopped.
// NULL on failure. The store and the options must outlive it.
Campaign *campaign_start(Store *store, const CampaignOptions *options, Error *error);
// Waits a moment, keeps the time limit and saves the progress. Call it until it gives false: then
// the threads have ended. Each call fills `status`.
bool campaign_poll(Campaign *campaign, CampaignStatus *status);
// Abandons the work in flight; the next run takes it up.
void campaign_interrupt(Campaign *campaign);
// Frees the campaign, and gives what it did even where the store failed.
bool campaign_finish(Campaign *campaign, CampaignRun *run, Error *error);

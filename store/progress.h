// What each run of `wavefuzz fuzz` in a folder has done, and where the next one goes on.
#pragma once

#include "store/reach.h"
#include "store/store.h"

// The programs of one seed that fall to one machine.
typedef struct {
    uint64_t seed;
    uint32_t shard; // from 0
    uint32_t shards;
} Stream;

// How far a stream has been run, in its own count of programs.
typedef struct {
    uint64_t next;         // the first that was never handed out
    VEC(uint64_t) pending; // handed out, but not finished
} Position;

// What a route's programs have reached: this run's and, under guidance, those of its corpus.
typedef struct {
    bool counted;           // only runs that are guided, or asked for their coverage, count these
    uint64_t features;      // situations in the simulator
    uint64_t code_features; // in the machine code that the emulator ran
    uint64_t edges;
    uint64_t instrumented_edges;
    uint64_t corpus; // tapes
} Reached;

typedef struct {
    char *route;                      // route_text
    char *driver;                     // "lavapipe 22.3.6"; "" for the simulator
    char *build;                      // Device.build
    char *set_aside;                  // why the run stopped using it, or NULL
    bool started;                     // it has run the starter cases
    uint64_t verdicts[VERDICT_COUNT]; // of generated programs
    double target_seconds;
    Reached reached; // stored for the record, and not read back
    // These are not stored.
    bool checked;         // a case has had a verdict other than `unsupported`
    bool checked_program; // a generated one has
    bool cut_short;       // the run's end came while a case was on the route
} RouteTally;

typedef VEC(RouteTally) RouteTallies;

uint64_t route_tally_programs(const RouteTally *tally);
double route_tally_unsupported_share(const RouteTally *tally);
json_t *route_tallies_to_json(const RouteTallies *tallies);

typedef struct {
    double seconds; // into the run
    uint64_t programs;
} Sample;

// It owns all that it points to.
typedef struct {
    double started; // Unix time
    char *command;
    Stream stream;
    Position position;
    double seconds;
    uint64_t programs;
    RouteTallies routes;
    Reach reach;
    VEC(Sample) samples; // the store takes them by itself
} CampaignRun;

typedef VEC(CampaignRun) CampaignRuns;

void campaign_run_free(CampaignRun *run);
void campaign_runs_free(CampaignRuns *runs);

// Oldest first.
bool store_runs(Store *store, CampaignRuns *runs, Error *error);
// Writes, or writes again, the one run that belongs to this opening of the store.
bool store_save_run(Store *store, const CampaignRun *run, Error *error);
// Without reading them.
bool store_count_findings(Store *store, size_t *count, Error *error);

// Tasks that were in flight when a run died, and so are not run again.
bool store_add_suspect(Store *store, const char *task, Error *error);
typedef VEC(char *) Suspects;
bool store_suspects(Store *store, Suspects *suspects, Error *error);
void suspects_free(Suspects *suspects);

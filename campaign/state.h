// What the threads of a campaign share, and what each has to itself. Private to campaign/.
#pragma once

#include "campaign/campaign.h"
#include "campaign/guidance/guidance.h"
#include "campaign/in_flight.h"

#include <pthread.h>

typedef enum {
    TASK_PROGRAM,   // `number` is its place in the stream
    TASK_STARTER,   // `number` is the starter case's index
    TASK_QUIRK,     // `number` is a Quirk, whose defect is to be reported
    TASK_REDUCTION, // of a finding that an earlier run left unreduced
} TaskKind;

typedef struct {
    TaskKind kind;
    uint64_t number;
    size_t route; // an index into Campaign.routes; a program is generated for this one
    FindingId finding;
} Task;

// Beside each RouteTally of Campaign.run.
typedef struct {
    Route route; // with its device, once it has been opened
    bool has_passed;
    uint32_t failure_weight; // grows with each failure, and is 0 again after a pass
    size_t starters_left;    // with the quirks' cases
    bool warned_of_refusal;
    uint64_t told_lacks[8]; // hashes of the first few features that the device turned out to lack
} RouteState;

// One thread.
typedef struct {
    Campaign *campaign;
    size_t job; // its index in Campaign.fuzzers
    pthread_t thread;
    Backend **backends; // by route; each is opened when first needed
    Backend **controls; // likewise, the old build of each
    // What the task in hand has added, which counts only once it is finished.
    Verdict *verdicts;      // by route; VERDICT_COUNT where it did not run
    double *target_seconds; // by route
    Coverage coverage;
    Feedback *feedback; // NULL without Campaign.guidance
} Fuzzer;

struct Campaign {
    // Constant while the threads run.
    const CampaignOptions *options;
    Store *store;
    Triager *triager;
    Guidance *guidance;   // NULL where features are not counted
    TriageOptions triage; // its BackendOptions serve every backend
    double start;
    uint64_t earlier_programs;
    VEC(Fuzzer) fuzzers;
    InFlight in_flight;
    Suspects suspects;

    volatile sig_atomic_t halted; // work in flight is to be abandoned

    // The polling thread's own.
    uint32_t threads;
    sigset_t signal_mask; // before the threads started
    double saved;         // when the progress was last saved
    size_t findings;

    // The mutex guards the rest.
    pthread_mutex_t mutex;
    pthread_cond_t ended; // signalled when a thread ends
    uint32_t running;
    uint32_t reducing;
    bool ending;
    VEC(RouteState) routes;
    CampaignRun run;   // its position counts the programs in flight as pending
    VEC(Task) prelude; // what comes before new programs
    size_t prelude_next;
    size_t starter_tasks; // the prelude begins with that many starters and quirks' cases
    uint64_t handed_out;  // programs
    NewsList news;
    bool failed;
    Error failure;
};

// loop.c: does tasks until there are no more.
void fuzzer_loop(Fuzzer *fuzzer);

// fuzzer.c

// NULL on failure.
Backend *fuzzer_open(Fuzzer *fuzzer, const Route *route, Error *error);
// NULL where the route has been set aside, or cannot be opened just now.
Backend *fuzzer_backend(Fuzzer *fuzzer, size_t route);
// Notes the task as in flight. False where it must not be run, as after it took a machine down.
bool fuzzer_take_on(Fuzzer *fuzzer, const char *task, const Recipe *recipe);
// Runs the case on the route, simulates it at the lane layout that the device chose, and compares.
// False, with nothing to free, where the route gave no verdict that can be trusted.
bool run_simulate_compare(Fuzzer *fuzzer, size_t route, Backend *backend, const Case *test,
                          Coverage *coverage, Judgement *judgement);
// Counts a failure on a bug that has been found before, or else stores it, reduces it and gives it
// an id.
void reduce_and_record(Fuzzer *fuzzer, size_t route, Backend *backend, const Judgement *judgement,
                       const char *origin);

// prelude.c

// Lists what comes before new programs.
bool prelude_plan(Campaign *campaign, Error *error);
// Any task but a program.
void prelude_run(Fuzzer *fuzzer, const Task *task, Backend *backend);

// schedule.c; any thread may call these.

// The number of a stream's program among all those of its seed, as generate takes it.
uint64_t stream_program(Stream stream, uint64_t place);
// False when there is no more to do.
bool schedule_next(Fuzzer *fuzzer, Task *task);
// Counts the task, unless the campaign was halted during it.
void schedule_done(Fuzzer *fuzzer, const Task *task);
// Notes a generated program's verdict, and sets aside a route that fails on everything.
void schedule_observe(Fuzzer *fuzzer, size_t route, const Judgement *judgement, const char *origin);
// The same for a worker that could not be started: one such failure must not end a long run.
void route_failed_to_start(Campaign *campaign, size_t route, const Error *error);
// These set the route's `checked` and `cut_short`.
void route_checked(Campaign *campaign, size_t route);
void route_cut_short(Campaign *campaign, size_t route);
bool route_in_use(Campaign *campaign, size_t route);
void route_set_aside(Campaign *campaign, size_t route, const char *why);
void campaign_notice(Campaign *campaign, const char *format, ...) PRINTF_LIKE(2);
// Brackets a call that may reduce. `found` is the finding to announce, or NULL.
void campaign_begin_triage(Campaign *campaign);
void campaign_end_triage(Campaign *campaign, const FindingId *found);
// Ends the campaign with this error.
void campaign_fail(Campaign *campaign, const Error *error);

// Guided campaigns against unguided ones, at equal processor time. docs/guidance.md has the method.
#include "bench/faults/measure.h"

#include "base/scratch.h"
#include "campaign/campaign.h"
#include "campaign/guidance/engine.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    SEEDS = 5,
    ARMS = 2,
};

static const char *const ARM_NAMES[ARMS] = {"unguided", "guided"};

// What one campaign came to.
typedef struct {
    double seconds; // of the processor
    uint64_t programs;
    size_t findings;
    Reached reached;
} Result;

// A campaign of one job in a new folder. A `limit` of 0 leaves the ending to the options.
static bool run_campaign(const CampaignOptions *options, double limit, Result *result,
                         Error *error) {
    *result = (Result){0};
    char *folder = scratch_make(error);
    Store *store = folder ? store_open(folder, STORE_CAMPAIGN, error) : NULL;
    double start = processor_seconds();
    Campaign *campaign = store ? campaign_start(store, options, error) : NULL;
    for (bool running = campaign != NULL; running;) {
        CampaignStatus status;
        running = campaign_poll(campaign, &status);
        news_free(&status.news);
        *result = (Result){0, status.programs, status.findings, status.reached};
        if (limit > 0 && processor_seconds() - start >= limit) {
            campaign_interrupt(campaign);
        }
    }
    CampaignRun run = {0};
    bool ok = campaign && campaign_finish(campaign, &run, error);
    result->seconds = processor_seconds() - start;
    campaign_run_free(&run);
    store_close(store);
    scratch_remove(folder);
    return ok;
}

// Runs each arm with each seed. `options` has the route and the ending.
static bool run_arms(const Plan *plan, CampaignOptions options, double limit,
                     Result results[ARMS][SEEDS], Error *error) {
    char *engine = engine_find(error);
    options.generator = generator_settings_defaults();
    options.routes_named = options.no_starters = options.no_reduce = true;
    options.jobs = 1;
    options.command = "faults";
    bool ok = engine != NULL;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        for (size_t arm = 0; ok && arm < ARMS; arm++) {
            options.stream = (Stream){.seed = plan->seed + seed, .shards = 1};
            options.engine = arm == 0 ? NULL : engine;
            ok = run_campaign(&options, limit, &results[arm][seed], error);
        }
    }
    free(engine);
    return ok;
}

static void print_reach(const char *arm, const Result results[SEEDS]) {
    Reached sum = {0};
    uint64_t programs = 0;
    for (size_t seed = 0; seed < SEEDS; seed++) {
        const Result *result = &results[seed];
        printf("%-9s %8.1f %9" PRIu64 " %9" PRIu64 " %7" PRIu64 " %7" PRIu64 "\n", arm,
               result->seconds, result->programs, result->reached.features, result->reached.edges,
               result->reached.corpus);
        programs += result->programs;
        sum.features += result->reached.features;
        sum.edges += result->reached.edges;
    }
    printf("%-9s %8s %9" PRIu64 " %9" PRIu64 " %7" PRIu64 "\n", arm, "mean", programs / SEEDS,
           sum.features / SEEDS, sum.edges / SEEDS);
}

bool measure_guided_reach(const Plan *plan, Error *error) {
    CampaignOptions options = {.backend = plan->routes.options, .count_features = true};
    Result results[ARMS][SEEDS];
    bool ok = (plan->routes.routes.count > 0 || FAIL(error, ERROR_INPUT, "`reach` needs -b")) &&
              route_flags_resolve(&plan->routes, &options.routes, error) &&
              run_arms(plan, options, plan->seconds, results, error);
    routes_free(&options.routes);
    if (ok) {
        printf("%-9s %8s %9s %9s %7s %7s\n", "", "seconds", "programs", "features", "edges",
               "corpus");
        for (size_t arm = 0; arm < ARMS; arm++) {
            print_reach(ARM_NAMES[arm], results[arm]);
        }
    }
    return ok;
}

static bool race_to_fault(const Plan *plan, const Fault *fault, Result results[ARMS][SEEDS],
                          Error *error) {
    Route route;
    if (!faults_route(fault->name, &route, error)) {
        return false;
    }
    CampaignOptions options = {
        .routes = {&route, 1}, .programs = plan->programs, .until_finding = true};
    bool ok = run_arms(plan, options, 0, results, error);
    route_free(&route);
    return ok;
}

bool measure_guided_race(const Plan *plan, Error *error) {
    static const double DEADLINES[] = {0.25, 0.5, 1, 2, 4, 8, 16};
    size_t found[ARMS][COUNT_OF(DEADLINES)] = {0};
    printf("%-26s %18s %18s   (mean seconds, programs)\n", "fault", ARM_NAMES[0], ARM_NAMES[1]);
    FOR_EACH (fault, &plan->faults) {
        Result results[ARMS][SEEDS];
        if (!race_to_fault(plan, *fault, results, error)) {
            return false;
        }
        printf("%-26s", (*fault)->name);
        for (size_t arm = 0; arm < ARMS; arm++) {
            Result sum = {0};
            for (const Result *result = results[arm]; result < results[arm] + SEEDS; result++) {
                sum.seconds += result->seconds;
                sum.programs += result->programs;
                for (size_t i = 0; i < COUNT_OF(DEADLINES); i++) {
                    found[arm][i] += result->findings > 0 && result->seconds <= DEADLINES[i];
                }
            }
            printf(" %10.2f %7" PRIu64, sum.seconds / SEEDS, sum.programs / SEEDS);
        }
        puts("");
        fflush(stdout);
    }
    printf("\nof %zu campaigns, those that found their fault\n", plan->faults.count * SEEDS);
    for (size_t i = 0; i < COUNT_OF(DEADLINES); i++) {
        printf("within %5.2f s %31zu %18zu\n", DEADLINES[i], found[0][i], found[1][i]);
    }
    return true;
}

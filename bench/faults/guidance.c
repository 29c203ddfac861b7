// Guided campaigns against unguided ones, at equal processor time. docs/guidance.md has the method.
#include "bench/faults/measure.h"

#include "backends/executors/executor.h"
#include "base/scratch.h"
#include "bench/faults/code_faults.h"
#include "campaign/campaign.h"
#include "campaign/guidance/engine.h"

#include <inttypes.h>
#include <math.h>

enum {
    UNGUIDED,
    GUIDED,
    ARMS,
};

enum {
    RARE_ONE_IN = 2000, // programs
};

static const char *const ARM_NAMES[ARMS] = {"unguided", "guided"};

// What one campaign came to.
typedef struct {
    double seconds; // of the processor
    uint64_t programs;
    size_t findings;
    Reached reached;
    CodeFaults *planted; // or NULL
} CampaignResult;

// One for each seed.
typedef VEC(CampaignResult) Results;

static void results_free(Results results[ARMS]) {
    for (size_t arm = 0; arm < ARMS; arm++) {
        FOR_EACH (result, &results[arm]) {
            code_faults_close(result->planted);
        }
        VEC_FREE(&results[arm]);
    }
}

// What it takes to try the planted faults is not the campaign's time.
static void note_time(CampaignResult *result, double start) {
    CodeFaults *planted = result->planted;
    result->seconds = processor_seconds() - start - (planted ? planted->own_seconds : 0);
    for (size_t i = 0; planted && i < CODE_FAULT_SLOTS; i++) {
        CodeFault *fault = &planted->faults[i];
        fault->found_at = fault->found && fault->found_at == 0 ? result->seconds : fault->found_at;
    }
}

// A `limit` of 0 leaves the ending to the options.
static bool run_in(const char *folder, const CampaignOptions *options, double limit,
                   CampaignResult *result, Error *error) {
    Store *store = store_open(folder, STORE_CAMPAIGN, error);
    double start = processor_seconds();
    Campaign *campaign = store ? campaign_start(store, options, error) : NULL;
    for (bool running = campaign != NULL; running;) {
        CampaignStatus status;
        running = campaign_poll(campaign, &status);
        news_free(&status.news);
        *result =
            (CampaignResult){0, status.programs, status.findings, status.reached, result->planted};
        note_time(result, start);
        if (limit > 0 && result->seconds >= limit) {
            campaign_interrupt(campaign);
        }
    }
    CampaignRun run = {0};
    bool ok = campaign && campaign_finish(campaign, &run, error);
    campaign_run_free(&run);
    store_close(store);
    return ok;
}

// A campaign of one job in a new folder. On an emulated chip, faults are planted in its code.
static bool run_campaign(const MeasurePlan *plan, CampaignOptions options, double limit,
                         CampaignResult *result, Error *error) {
    *result = (CampaignResult){0};
    char *scratch = scratch_make(error);
    if (!scratch) {
        return false;
    }
    char *folder = text_format("%s/%s-%" PRIu64, plan->keep ? plan->keep : scratch,
                               ARM_NAMES[options.engine != NULL], options.stream.seed);
    char *table = text_format("%s/faults", scratch);
    Route route = route_copy(options.routes.items);
    options.routes = (Routes){&route, 1, 0};
    bool ok = (route_executor(&route) != &AMD_EXECUTOR ||
               (result->planted = code_faults_plant(&route, table, error))) &&
              run_in(folder, &options, limit, result, error);
    route_free(&route);
    free(table);
    free(folder);
    scratch_remove(scratch);
    return ok;
}

static void print_result(const char *arm, const char *seed, const CampaignResult *result) {
    const Reached *reached = &result->reached;
    printf("%-9s %5s %8.1f %9" PRIu64 " %10" PRIu64 " %13" PRIu64 " %7" PRIu64 " %7" PRIu64 "\n",
           arm, seed, result->seconds, result->programs, reached->features, reached->code_features,
           reached->edges, reached->corpus);
    fflush(stdout);
}

// Runs each arm with each seed. `options` has the route and the ending.
static bool run_arms(const MeasurePlan *plan, CampaignOptions options, double limit,
                     Results results[ARMS], Error *error) {
    char *engine = engine_find(error);
    options.generator = generator_settings_defaults();
    options.routes_named = options.no_starters = options.no_reduce = options.guides_all = true;
    options.jobs = 1;
    options.command = "faults";
    bool ok = engine != NULL;
    for (uint64_t seed = plan->seed; seed < plan->seed + plan->seeds; seed++) {
        for (size_t arm = 0; ok && arm < ARMS; arm++) {
            options.stream = (Stream){.seed = seed, .shards = 1};
            options.engine = arm == GUIDED ? engine : NULL;
            CampaignResult result;
            ok = run_campaign(plan, options, limit, &result, error);
            VEC_PUSH(&results[arm], result);
            if (ok && limit > 0) {
                char *number = text_format("%" PRIu64, seed);
                print_result(ARM_NAMES[arm], number, &result);
                free(number);
            }
        }
    }
    free(engine);
    return ok;
}

static void print_ratios(const Results results[ARMS]) {
    double situations[ARMS] = {0};
    double code[ARMS] = {0};
    double edges[ARMS] = {0};
    for (size_t arm = 0; arm < ARMS; arm++) {
        FOR_EACH (result, &results[arm]) {
            situations[arm] += (double)result->reached.features;
            code[arm] += (double)result->reached.code_features;
            edges[arm] += (double)result->reached.edges;
        }
    }
    printf("\nguided over unguided: %.2f times the features",
           (situations[GUIDED] + code[GUIDED] + edges[GUIDED]) /
               (situations[UNGUIDED] + code[UNGUIDED] + edges[UNGUIDED]));
    if (code[UNGUIDED] > 0) {
        printf(" (%.2f in the simulator, %.2f in machine code)",
               situations[GUIDED] / situations[UNGUIDED], code[GUIDED] / code[UNGUIDED]);
    }
    puts("");
}

// By the unguided runs of the other seeds, so that the choice favours neither run of this one: they
// found it, and it had a place in few of their programs.
static bool is_rare(const Results *unguided, size_t own, uint64_t key) {
    uint64_t places = 0;
    uint64_t programs = 0;
    bool found = false;
    for (size_t other = 0; other < unguided->count; other++) {
        const CodeFault *fault = code_faults_slot(unguided->items[other].planted, key);
        places += other == own ? 0 : fault->programs;
        programs += other == own ? 0 : unguided->items[other].programs;
        found |= other != own && fault->found;
    }
    return found && places * RARE_ONE_IN < programs;
}

typedef VEC(double) Times;

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// For each rare fault of that seed, when each arm found it; infinity if never.
static void add_times(const Results results[ARMS], size_t seed, Times times[ARMS]) {
    const Results *unguided = &results[UNGUIDED];
    CodeFaults *listed = mem_zeroed(1, sizeof *listed);
    FOR_EACH (other, unguided) {
        for (size_t i = 0; i < CODE_FAULT_SLOTS; i++) {
            uint64_t key = other->planted->faults[i].key;
            if (!key || code_faults_slot(listed, key)->key || !is_rare(unguided, seed, key)) {
                continue;
            }
            code_faults_slot(listed, key)->key = key;
            for (size_t arm = 0; arm < ARMS; arm++) {
                const CodeFault *fault = code_faults_slot(results[arm].items[seed].planted, key);
                VEC_PUSH(&times[arm], fault->found ? fault->found_at : INFINITY);
            }
        }
    }
    free(listed);
}

static void print_times(const char *seed, Times times[ARMS]) {
    double medians[ARMS];
    size_t found[ARMS] = {0};
    for (size_t arm = 0; arm < ARMS; arm++) {
        qsort(times[arm].items, times[arm].count, sizeof(double), compare_times);
        medians[arm] = times[arm].items[times[arm].count / 2];
        FOR_EACH (time, &times[arm]) {
            found[arm] += isfinite(*time) != 0;
        }
    }
    printf("%5s %7zu %9zu %7zu %11.1f %7.1f %8.2f\n", seed, times->count, found[UNGUIDED],
           found[GUIDED], medians[UNGUIDED], medians[GUIDED], medians[UNGUIDED] / medians[GUIDED]);
}

static void print_rare_faults(const MeasurePlan *plan, const Results results[ARMS]) {
    printf("\nfaults planted in machine code, with a place in under 1 program of %d\n"
           "%13s %17s %19s\n%5s %7s %9s %7s %11s %7s %8s\n",
           RARE_ONE_IN, "", "found", "median seconds", "seed", "faults", "unguided", "guided",
           "unguided", "guided", "speed-up");
    Times all[ARMS] = {0};
    for (size_t seed = 0; seed < plan->seeds; seed++) {
        Times times[ARMS] = {0};
        add_times(results, seed, times);
        char *number = text_format("%" PRIu64, plan->seed + seed);
        if (times->count > 0) {
            print_times(number, times);
        }
        free(number);
        for (size_t arm = 0; arm < ARMS; arm++) {
            VEC_APPEND(&all[arm], times[arm].items, times[arm].count);
            VEC_FREE(&times[arm]);
        }
    }
    if (all->count > 0) {
        print_times("all", all);
    } else {
        puts("none: it takes two seeds, and thousands of programs");
    }
    VEC_FREE(&all[UNGUIDED]);
    VEC_FREE(&all[GUIDED]);
}

static void print_all_found(const Results results[ARMS]) {
    for (size_t arm = 0; arm < ARMS; arm++) {
        printf("%s found, of all faults:", ARM_NAMES[arm]);
        FOR_EACH (result, &results[arm]) {
            size_t found = 0;
            for (size_t i = 0; i < CODE_FAULT_SLOTS; i++) {
                found += result->planted->faults[i].found;
            }
            printf(" %zu", found);
        }
        puts("");
    }
}

bool measure_guided_reach(const MeasurePlan *plan, Error *error) {
    CampaignOptions options = {.backend = plan->routes.options, .count_features = true};
    Results results[ARMS] = {0};
    printf("%-9s %5s %8s %9s %10s %13s %7s %7s\n", "", "seed", "seconds", "programs", "situations",
           "code features", "edges", "corpus");
    bool ok =
        (plan->routes.routes.count == 1 || FAIL(error, ERROR_INPUT, "`reach` needs one -b")) &&
        route_flags_resolve(&plan->routes, &options.routes, error) &&
        run_arms(plan, options, plan->seconds, results, error);
    routes_free(&options.routes);
    if (ok) {
        print_ratios(results);
    }
    if (ok && results[GUIDED].items->planted) {
        print_all_found(results);
        print_rare_faults(plan, results);
    }
    results_free(results);
    return ok;
}

static bool race_to_fault(const MeasurePlan *plan, const Fault *fault, Results results[ARMS],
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

bool measure_guided_race(const MeasurePlan *plan, Error *error) {
    static const double DEADLINES[] = {0.25, 0.5, 1, 2, 4, 8, 16};
    size_t found[ARMS][COUNT_OF(DEADLINES)] = {0};
    printf("%-26s %18s %18s   (mean seconds, programs)\n", "fault", ARM_NAMES[0], ARM_NAMES[1]);
    FOR_EACH (fault, &plan->faults) {
        Results results[ARMS] = {0};
        if (!race_to_fault(plan, *fault, results, error)) {
            results_free(results);
            return false;
        }
        printf("%-26s", (*fault)->name);
        for (size_t arm = 0; arm < ARMS; arm++) {
            CampaignResult sum = {0};
            FOR_EACH (result, &results[arm]) {
                sum.seconds += result->seconds;
                sum.programs += result->programs;
                for (size_t i = 0; i < COUNT_OF(DEADLINES); i++) {
                    found[arm][i] += result->findings > 0 && result->seconds <= DEADLINES[i];
                }
            }
            printf(" %10.2f %7" PRIu64, sum.seconds / plan->seeds, sum.programs / plan->seeds);
        }
        puts("");
        fflush(stdout);
        results_free(results);
    }
    printf("\nof %zu campaigns, those that found their fault\n", plan->faults.count * plan->seeds);
    for (size_t i = 0; i < COUNT_OF(DEADLINES); i++) {
        printf("within %5.2f s %31zu %18zu\n", DEADLINES[i], found[0][i], found[1][i]);
    }
    return true;
}

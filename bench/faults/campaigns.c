// Campaigns against planted faults, through the product's own generator, judge, triage and store.
#include "bench/faults/measure.h"

#include "base/scratch.h"
#include "triage/process.h"

enum {
    TOGETHER = 5
};

typedef struct {
    uint32_t programs;
    uint32_t first_failure; // counted from 1; 0 if there was none
    uint32_t failures;
    uint32_t reductions;
    size_t tests;
    Findings findings;
} FaultOutcome;

static Backend *open_faulty(const char *names, Error *error) {
    Route route;
    Backend *backend = NULL;
    if (faults_route(names, &route, error)) {
        backend = backend_open(&route, NULL, error);
        route_free(&route);
    }
    return backend;
}

static bool run_program(const MeasurePlan *plan, Backend *backend, Triager *triager,
                        FaultOutcome *outcome, Error *error) {
    Target target = *backend_target(backend);
    GeneratorOptions options = generator_defaults();
    options.workgroups = plan->workgroups != 0 ? plan->workgroups : options.workgroups;
    options.stage = plan->stage;
    uint32_t index = outcome->programs++;
    triager_steer(triager, backend, index, &target, &options);
    Case test = generate(plan->seed, index, &target, &options);
    Judgement judgement;
    bool judged = judge(backend, &test, &(JudgeOptions){.proved_only = true}, &judgement, error);
    case_free(&test);
    if (!judged) {
        return false;
    }
    bool stored = true;
    if (verdict_fails(judgement.verdict)) {
        Triaged triaged;
        char *origin = text_format("program %u", index);
        stored = triager_process(triager, backend, NULL, &judgement, origin, &triaged, error);
        free(origin);
        outcome->first_failure = outcome->failures++ == 0 ? index + 1 : outcome->first_failure;
        outcome->reductions += !triaged.recognised;
        outcome->tests += triaged.progress.tests;
    }
    judgement_free(&judgement);
    return stored;
}

static bool run_campaign(const MeasurePlan *plan, const char *names, uint32_t programs,
                         FaultOutcome *outcome, Error *error) {
    *outcome = (FaultOutcome){0};
    char *folder = scratch_make(error);
    Store *store = folder ? store_open(folder, STORE_CREATE, error) : NULL;
    Backend *backend = store ? open_faulty(names, error) : NULL;
    TriageOptions options = {.no_guessing = plan->reduce_all};
    Triager *triager = backend ? triager_open(store, &options, error) : NULL;
    bool ok = triager != NULL;
    while (ok && outcome->programs < (outcome->failures > 0 ? programs : plan->max_programs)) {
        ok = run_program(plan, backend, triager, outcome, error);
    }
    ok = ok && store_list(store, &outcome->findings, error);
    triager_close(triager);
    backend_close(backend);
    store_close(store);
    scratch_remove(folder);
    return ok;
}

static void print_findings(const MeasurePlan *plan, const Findings *findings) {
    FOR_EACH (finding, findings) {
        if (plan->verbose || plan->show_repros) {
            printf("    %s %4zu hits %3zu instructions  %s\n", finding->id.text,
                   (size_t)finding->hits, finding_repro(finding)->instructions, finding->signature);
        }
        if (plan->show_repros) {
            const Case *test = &finding_repro(finding)->test;
            char *text = spirv_disassemble(&test->spirv, &(Error){0});
            printf("; subgroup size %u\n%s\n", test->subgroup.size, text ? text : "");
            free(text);
        }
    }
    fflush(stdout);
}

static int compare_words(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

// Frees the values.
static void print_spread(const char *what, Words *values, const char *target) {
    if (values->count > 0) {
        qsort(values->items, values->count, sizeof *values->items, compare_words);
        printf("%s: median %u, worst %u (target: %s)\n", what, values->items[values->count / 2],
               values->items[values->count - 1], target);
    }
    VEC_FREE(values);
}

bool measure_alone(const MeasurePlan *plan, Error *error) {
    Words firsts = {0};
    Words sizes = {0};
    Words counts = {0};
    bool ok = true;
    printf("%-26s %8s %8s %10s %10s %8s %8s\n", "fault", "found at", "failures", "reductions",
           "tests each", "findings", "largest");
    for (size_t i = 0; ok && i < plan->faults.count; i++) {
        const char *name = plan->faults.items[i]->name;
        FaultOutcome outcome;
        ok = run_campaign(plan, name, plan->programs, &outcome, error);
        size_t largest = 0;
        FOR_EACH (finding, &outcome.findings) {
            largest = MAX(largest, finding_repro(finding)->instructions);
            VEC_PUSH(&sizes, (uint32_t)finding_repro(finding)->instructions);
        }
        if (outcome.failures > 0) {
            VEC_PUSH(&firsts, outcome.first_failure);
            VEC_PUSH(&counts, (uint32_t)outcome.findings.count);
            printf("%-26s %8u %8u %10u %10zu %8zu %8zu\n", name, outcome.first_failure,
                   outcome.failures, outcome.reductions, outcome.tests / MAX(outcome.reductions, 1),
                   outcome.findings.count, largest);
        } else {
            printf("%-26s not found in %u programs\n", name, outcome.programs);
        }
        print_findings(plan, &outcome.findings);
        findings_free(&outcome.findings);
    }
    printf("\nfound: %zu of %zu faults\n", firsts.count, plan->faults.count);
    print_spread("programs to find one", &firsts, "100, 2000");
    print_spread("instructions in a repro", &sizes, "20, 50");
    print_spread("findings for a fault", &counts, "2, 5");
    return ok;
}

// Sets bit `fault` in the entry of each finding whose repro fails with that fault alone.
static bool attribute(const Findings *findings, const Fault *const *group, size_t fault,
                      uint32_t *causes, Error *error) {
    Backend *backend = open_faulty(group[fault]->name, error);
    bool ok = backend != NULL;
    for (size_t i = 0; ok && i < findings->count; i++) {
        Judgement judgement;
        ok = judge(backend, &finding_repro(&findings->items[i])->test, NULL, &judgement, error);
        if (ok) {
            causes[i] |= (uint32_t)verdict_fails(judgement.verdict) << fault;
            judgement_free(&judgement);
        }
    }
    backend_close(backend);
    return ok;
}

// Counts the faults that have a finding which fails with them alone, and with no other.
static bool run_group(const MeasurePlan *plan, const Fault *const *group, size_t *kept,
                      Error *error) {
    char *names = text_format("%s,%s,%s,%s,%s", group[0]->name, group[1]->name, group[2]->name,
                              group[3]->name, group[4]->name);
    FaultOutcome outcome;
    bool ok = run_campaign(plan, names, plan->programs, &outcome, error);
    uint32_t *causes = mem_zeroed(outcome.findings.count + 1, sizeof *causes);
    for (size_t fault = 0; ok && fault < TOGETHER; fault++) {
        ok = attribute(&outcome.findings, group, fault, causes, error);
    }
    printf("%s: %zu findings\n", names, outcome.findings.count);
    for (size_t fault = 0; fault < TOGETHER; fault++) {
        bool has_own = false;
        for (size_t i = 0; i < outcome.findings.count; i++) {
            has_own |= causes[i] == 1U << fault;
        }
        *kept += has_own;
        if (!has_own) {
            printf("    %s has no finding of its own\n", group[fault]->name);
        }
    }
    print_findings(plan, &outcome.findings);
    findings_free(&outcome.findings);
    free(causes);
    free(names);
    return ok;
}

bool measure_together(const MeasurePlan *plan, Error *error) {
    size_t count = plan->faults.count;
    if (count < TOGETHER) {
        return FAIL(error, ERROR_INPUT, "`together` needs %d faults or more", TOGETHER);
    }
    Faults order = {0};
    VEC_APPEND(&order, plan->faults.items, count);
    Random random = {plan->seed};
    for (size_t i = count - 1; i > 0; i--) {
        size_t other = random_below(&random, (uint32_t)i + 1);
        const Fault *swapped = order.items[i];
        order.items[i] = order.items[other];
        order.items[other] = swapped;
    }
    size_t kept = 0;
    size_t tried = 0;
    bool ok = true;
    for (; ok && tried < count; tried += TOGETHER) {
        // The last group overlaps the one before it, to be full.
        ok = run_group(plan, order.items + MIN(tried, count - TOGETHER), &kept, error);
    }
    printf("\nwith %d faults at once, %zu of %zu kept a finding of their own (target: all)\n",
           TOGETHER, kept, tried);
    VEC_FREE(&order);
    return ok;
}

// What we spend on a program, beside what a driver spends on it.
#include "bench/speed/parts.h"

#include "base/process.h"
#include "cli/cli.h"

static const double LARGEST_SHARE = 0.1;

bool judge_programs(const Bench *bench, Backend *backend, const GeneratorOptions *options,
                    uint32_t count, Costs *costs, Error *error) {
    Coverage coverage = {0};
    JudgeOptions how = {.no_reruns = true, .proved_only = true, .coverage = &coverage};
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        double start = own_processor_seconds();
        Case test = generate(bench->seed, i, backend_target(backend), options);
        double generated = own_processor_seconds();
        Judgement judgement;
        ok = judge(backend, &test, &how, &judgement, error);
        if (ok) {
            costs->in_driver += judgement.target_seconds;
            judgement_free(&judgement);
        }
        case_free(&test);
        costs->generating += generated - start;
        costs->judging += own_processor_seconds() - generated;
    }
    return ok;
}

bool measure_beside_driver(Bench *bench, Error *error) {
    double start = children_processor_seconds();
    Backend *backend = backend_open_text(bench->route, NULL, NULL, error);
    if (!backend) {
        return false;
    }
    const Device *device = &backend_route(backend)->device;
    GeneratorOptions options = generator_defaults();
    cli_print(stdout, "\nBeside %s, %s %s: %u programs with %u input sets\n", device->name,
              device->driver, device->version, bench->programs, options.workgroups);
    Costs costs = {0};
    bool ok = judge_programs(bench, backend, &options, bench->programs, &costs, error);
    backend_close(backend);
    if (!ok) {
        return false;
    }
    // Wall time includes waits on a busy machine, and processor time counts all of a driver's
    // threads. Taking the lesser keeps our share from looking too small.
    double driver = MIN(costs.in_driver, children_processor_seconds() - start);
    double share = (costs.generating + costs.judging) / driver;
    double scale = 1000.0 / bench->programs;
    printf("  ms a program: generating %.2f, simulating and comparing %.2f, the driver %.1f\n",
           scale * costs.generating, scale * costs.judging, scale * driver);
    printf("  ours is %.1f%% of the driver's time", 100 * share);
    print_outcome(bench, "under 10%", share < LARGEST_SHARE);
    return true;
}

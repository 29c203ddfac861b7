// Checks the simulator's memory model against Khronos's litmus tests. Each claims that executions
// with given values exist or do not, with a data race or without. Hostile schedules must bear out
// every claim, and the oracle must report a race just where one can happen.
#include "bench/litmus/litmus.h"

#include "cli/cli.h"
#include "oracle/sim.h"

#include <glob.h>

typedef struct {
    uint32_t schedules;
} Options;

typedef struct {
    uint32_t passed;
    uint32_t failed;
    uint32_t unwritable;
    uint32_t claims;
    uint32_t other_claims;
} Totals;

static const Flag FLAGS[] = {
    {"schedules", 0, "N", "for each test (default 5000)", flag_count, offsetof(Options, schedules)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR [OPTIONS]",
    .description = "DIR is a checkout of KhronosGroup/Vulkan-MemoryModel. Exits with 1 if the\n"
                   "simulator disagrees with a litmus test that can be written as a shader.\n",
    .examples = "litmus Vulkan-MemoryModel\n",
    .min_operands = 1,
    .max_operands = 1,
};

static bool finishes(const Case *test, uint64_t schedule, Simulation *run, Error *error) {
    if (!simulate(test, &(SimOptions){.schedule = schedule}, run, error)) {
        return false;
    }
    if (run->outcome != SIM_FINISHED) {
        error_set(error, ERROR_INPUT, "%s", run->message);
        simulation_free(run);
        return false;
    }
    return true;
}

static bool has_outcome(const Simulation *run) {
    const Buffer *outcome = &run->buffers.items[OUTCOME_BUFFER];
    for (size_t thread = 0; thread < buffer_words(outcome); thread++) {
        if (!buffer_word(outcome, thread)) {
            return false;
        }
    }
    return true;
}

// Sets `seen`, by Executions.
static bool explore(const Case *test, uint32_t schedules, bool *seen, Error *error) {
    for (uint64_t schedule = 1; schedule <= schedules; schedule++) {
        Simulation run;
        if (!finishes(test, schedule, &run, error)) {
            return false;
        }
        if (has_outcome(&run)) {
            seen[EXECUTIONS_ALL] = true;
            seen[run.race ? EXECUTIONS_WITH_RACE : EXECUTIONS_WITHOUT_RACE] = true;
        }
        simulation_free(&run);
    }
    return true;
}

static bool bears_out(const Litmus *litmus, const bool *seen, bool oracle_races, Error *why) {
    static const char *const WORDS[EXECUTIONS_COUNT] = {"", " without a race", " with a race"};
    FOR_EACH (claim, &litmus->claims) {
        if (seen[claim->about] != claim->exist) {
            return FAIL(why, ERROR_INPUT, "%s schedule gives its values%s",
                        claim->exist ? "no" : "a", WORDS[claim->about]);
        }
        if (claim->about == EXECUTIONS_WITH_RACE && oracle_races != claim->exist) {
            return FAIL(why, ERROR_INPUT, "the oracle reports %s race", oracle_races ? "a" : "no");
        }
    }
    return true;
}

static bool passes(const Litmus *litmus, uint32_t schedules, Error *why) {
    Case test;
    if (!litmus_case(litmus, &test, why)) {
        return false;
    }
    bool seen[EXECUTIONS_COUNT] = {0};
    Simulation oracle;
    bool ok = explore(&test, schedules, seen, why) && finishes(&test, 0, &oracle, why);
    if (ok) {
        ok = bears_out(litmus, seen, oracle.race != NULL, why);
        simulation_free(&oracle);
    }
    case_free(&test);
    return ok;
}

static bool check_file(const char *path, const Options *options, Totals *totals, Error *error) {
    Litmus litmus;
    if (!litmus_read(path, &litmus, error)) {
        error_prefix(error, "%s", path);
        return false;
    }
    const char *name = strrchr(path, '/') + 1;
    Error why;
    if (litmus.obstacle) {
        cli_print(stdout, "%s: no shader has %s\n", name, litmus.obstacle);
        totals->unwritable++;
    } else if (passes(&litmus, options->schedules, &why)) {
        totals->passed++;
        totals->claims += (uint32_t)litmus.claims.count;
        totals->other_claims += litmus.other_claims;
    } else {
        cli_print(stdout, "%s: FAILED: %s\n", name, why.message);
        totals->failed++;
    }
    litmus_free(&litmus);
    return true;
}

int main(int argc, char **argv) {
    Options options = {.schedules = 5000};
    Operands operands = cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &options}));
    char *pattern = text_format("%s/alloy/tests/*.test", operands.items[0]);
    glob_t files = {0};
    Error error;
    bool ok =
        glob(pattern, 0, NULL, &files) == 0 || FAIL(&error, ERROR_INPUT, "there is no %s", pattern);
    Totals totals = {0};
    for (size_t i = 0; ok && i < files.gl_pathc; i++) {
        ok = check_file(files.gl_pathv[i], &options, &totals, &error);
    }
    globfree(&files);
    free(pattern);
    if (!ok) {
        return cli_fail(&error);
    }
    printf("\n%u of the %u tests that can be written as shaders pass; %u more cannot be\n",
           totals.passed, totals.passed + totals.failed, totals.unwritable);
    printf("They make %u claims, and %u more about release sequences themselves or about devices\n"
           "without availability and visibility chains, which are not checked\n",
           totals.claims, totals.other_claims);
    return totals.failed ? EXIT_FOUND : EXIT_NOTHING_FOUND;
}

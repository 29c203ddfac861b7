#include "backends/executors/executor.h"
#include "base/arguments.h"
#include "campaign/commands/commands.h"
#include "campaign/commands/fuzz_output.h"
#include "campaign/guidance/engine.h"
#include "cli/case_flags.h"
#include "cli/consent.h"
#include "cli/output_path.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_REDUCE_SECONDS = 120,
    GPU_NOTICE_SECONDS = 5,
    LOCK_NOTICE_SECONDS = 5,
};

typedef enum {
    GUIDING_WHERE_IT_WINS,
    GUIDING_ALL,
    GUIDING_NONE,
} Guiding;

typedef struct {
    CampaignOptions campaign;
    RouteFlags routes;
    const char *baseline;
    AgainstFlags against_flags;
    Against against;
    const char *junit;
    bool no_gpu;
    Guiding guiding;
    char *engine;
    bool coverage;
    bool json;
} FuzzFlags;

static bool flag_guided(const char *text, void *guiding, Error *error) {
    (void)text;
    (void)error;
    *(Guiding *)guiding = GUIDING_ALL;
    return true;
}

static bool flag_no_guided(const char *text, void *guiding, Error *error) {
    (void)text;
    (void)error;
    *(Guiding *)guiding = GUIDING_NONE;
    return true;
}

static bool parse_programs(const char *text, void *programs, Error *error) {
    return cli_parse_number(text, 1, INT64_MAX, programs, error);
}

static bool parse_jobs(const char *text, void *jobs, Error *error) {
    uint64_t number = 0;
    bool ok = cli_parse_number(text, 1, CAMPAIGN_MAX_JOBS, &number, error);
    *(uint32_t *)jobs = (uint32_t)number;
    return ok;
}

static bool parse_seed(const char *text, void *field, Error *error) {
    CampaignOptions *options = field;
    options->keep_seed = false;
    return flag_u64(text, &options->stream.seed, error);
}

// Job arrays count from 0 or from 1, so N/N is taken as 0/N.
static bool parse_shard(const char *text, void *field, Error *error) {
    Stream *stream = field;
    char *index = text_copy(text);
    char *slash = strchr(index, '/');
    if (slash) {
        *slash = 0;
    }
    bool ok = slash && flag_u32(index, &stream->shard, error) &&
              flag_count(slash + 1, &stream->shards, error) && stream->shard <= stream->shards;
    free(index);
    if (!ok) {
        return FAIL(error, ERROR_INPUT, "'%s' is not I/N, with I from 0 to N - 1 or from 1 to N",
                    text);
    }
    stream->shard %= stream->shards;
    return true;
}

#define CAMPAIGN(field) offsetof(FuzzFlags, campaign.field)

static const Flag RUN_FLAGS[] = {
    {"time", 0, "TIME", "stop after this long: 90, 10m, 8h, 2d", flag_duration, CAMPAIGN(seconds)},
    {"programs", 0, "N", "stop after this many programs", parse_programs, CAMPAIGN(programs)},
    {"until-finding", 0, NULL, "stop at the first finding that is new to the folder", flag_true,
     CAMPAIGN(until_finding)},
    {"seed", 0, "N", "which programs (default: the folder's last seed, else 0)", parse_seed,
     offsetof(FuzzFlags, campaign)},
    {"jobs", 'j', "N", "programs at a time (default: the cores)", parse_jobs, CAMPAIGN(jobs)},
    {"shard", 0, "I/N", "run part I of N of the seed's programs", parse_shard, CAMPAIGN(stream)},
    {"subgroup-size", 0, "N", "run at this size (default: each device's own)", flag_subgroup_size,
     offsetof(FuzzFlags, routes.settings.subgroup_size)},
    {"gpu", 0, NULL, "with no -b, use real GPUs too (the default)", flag_false,
     offsetof(FuzzFlags, no_gpu)},
    {"no-gpu", 0, NULL, "with no -b, leave real GPUs alone", flag_true,
     offsetof(FuzzFlags, no_gpu)},
    {"no-starters", 0, NULL, "leave out the built-in cases that come first", flag_true,
     CAMPAIGN(no_starters)},
    {"no-steering", 0, NULL, "do not steer the generator away from frequent bugs", flag_true,
     CAMPAIGN(no_steering)},
    {"no-reduce", 0, NULL, "keep a few failures of each kind as they are, for `triage reduce`",
     flag_true, CAMPAIGN(no_reduce)},
    {"reduce-time", 0, "TIME", "the most that one reduction may take (default: 2m)", flag_duration,
     CAMPAIGN(reduce_seconds)},
    {"reduce-portability", 0, NULL, "also make findings of legal differences", flag_true,
     CAMPAIGN(reduce_portability)},
    {"no-guided", 0, NULL, "draw each program at random (the default, except on `amd`)",
     flag_no_guided, offsetof(FuzzFlags, guiding)},
    {"guided", 0, NULL,
     "let libFuzzer choose programs by what earlier ones reached, and keep a corpus (the default "
     "on `amd`)",
     flag_guided, offsetof(FuzzFlags, guiding)},
    {0},
};

static const Flag RESULT_FLAGS[] = {
    {"baseline", 0, "FILE", "known findings, from `triage baseline`, which do not fail the run",
     flag_text, offsetof(FuzzFlags, baseline)},
    {"junit", 0, "FILE", "also write the results as JUnit XML", flag_text,
     offsetof(FuzzFlags, junit)},
    {"coverage", 0, NULL,
     "also print which ops ran on which types, and how exactly they were checked", flag_true,
     offsetof(FuzzFlags, coverage)},
    {"json", 0, NULL, "print the summary as JSON", flag_true, offsetof(FuzzFlags, json)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR [-b ROUTE]... [OPTIONS]",
    .description =
        "Generates programs, runs them on each route, compares the results with the simulator's,\n"
        "and reduces each failure to a finding in the folder DIR. The same command resumes the\n"
        "campaign. Ctrl-C stops it cleanly. Exits with 1 if this run saw a finding.\n",
    .examples = "wavefuzz fuzz night --time 8h\n"
                "wavefuzz fuzz cross -b glsl+sim --programs 2000\n"
                "wavefuzz fuzz scans -b vulkan:0 --ops iadd,fadd --time 10m --coverage\n"
                "wavefuzz fuzz ci -b vulkan:new/icd.json --against vulkan:old/icd.json --time 5m\n"
                "wavefuzz fuzz ci -b glsl+sim --spirv-cross new/spirv-cross \\\n"
                "    --against-spirv-cross old/spirv-cross --time 5m\n",
    .min_operands = 1,
    .max_operands = 1,
};

static uint32_t count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

// Each job holds a worker's pipes for each route, which soon passes the usual soft limit.
static void raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static char *command_line(int argc, char **argv) {
    Arguments arguments = {0};
    arguments_add(&arguments, "wavefuzz");
    for (int i = 0; i < argc; i++) {
        arguments_add(&arguments, "%s", argv[i]);
    }
    char *line = arguments_join(&arguments);
    arguments_free(&arguments);
    return line;
}

static bool open_against(FuzzFlags *flags, Error *error) {
    if (!against_open(&flags->against_flags, &flags->routes, &flags->campaign.routes,
                      &flags->against, error)) {
        return false;
    }
    if (flags->against.caution) {
        cli_warn("%s", flags->against.caution);
    }
    flags->campaign.against = &flags->against;
    return true;
}

// Someone at a terminal may be sitting in front of that GPU, and gets the time to object.
static bool warn_of_gpus(const FuzzFlags *flags, Error *error) {
    bool warned = false;
    FOR_EACH (route, &flags->campaign.routes) {
        if (route->device.hardware && !flags->campaign.routes_named && isatty(STDERR_FILENO)) {
            cli_print(stderr, "%s (%s) is a real GPU.\n", route->device.name, route->device.api);
            warned = true;
        }
    }
    if (warned) {
        fprintf(stderr,
                "Fuzzing can hang or lose a GPU, and the display with it. Starting in %d s; Ctrl-C "
                "stops.\nName routes with -b to start at once, or give --no-gpu.\n",
                GPU_NOTICE_SECONDS);
        sleep(GPU_NOTICE_SECONDS);
    }
    return !warned || !*flags->routes.options.interrupted ||
           FAIL(error, ERROR_INPUT, "stopped before anything ran");
}

// Unless guidance was asked for, a build without libFuzzer does without it.
static bool find_engine(FuzzFlags *flags, Error *error) {
    CampaignOptions *campaign = &flags->campaign;
    campaign->guides_all = flags->guiding == GUIDING_ALL;
    bool wanted = campaign->guides_all;
    FOR_EACH (route, &campaign->routes) {
        wanted |= flags->guiding == GUIDING_WHERE_IT_WINS && route_executor(route)->gives_features;
    }
    campaign->engine = flags->engine = wanted ? engine_find(error) : NULL;
    return flags->engine || !campaign->guides_all;
}

static bool prepare(FuzzFlags *flags, Outcome *outcome, Error *error) {
    flags->campaign.count_features = flags->coverage;
    flags->campaign.backend = flags->routes.options;
    flags->campaign.routes_named = flags->routes.routes.count > 0;
    flags->routes.defaults = flags->no_gpu ? DEFAULT_CURRENT_WITHOUT_GPUS : DEFAULT_CURRENT;
    return (!flags->baseline || baseline_read(flags->baseline, &outcome->baseline, error)) &&
           route_flags_resolve(&flags->routes, &flags->campaign.routes, error) &&
           find_engine(flags, error) && warn_of_gpus(flags, error) && open_against(flags, error);
}

typedef struct {
    const CampaignOptions *options;
    double start;
    bool told;
} LockWait;

// A run waits for as long as another process has the index locked. Once the run is ending, it waits
// only briefly.
static bool keep_waiting(void *context, double seconds) {
    LockWait *wait = context;
    if (seconds > LOCK_NOTICE_SECONDS && !wait->told) {
        cli_warn("another process keeps the campaign's index locked; waiting until it lets go");
        wait->told = true;
    }
    double limit = wait->options->seconds;
    bool is_ending =
        *wait->options->backend.interrupted || (limit > 0 && clock_seconds() - wait->start > limit);
    return !is_ending || seconds < (wait->told ? 1 : LOCK_NOTICE_SECONDS + 1);
}

static void watch_campaign(Campaign *campaign, Store *store, const Catalogue *catalogue,
                           const CampaignOptions *options) {
    Progress progress = {.store = store, .catalogue = catalogue, .options = options};
    for (bool running = true; running;) {
        if (*options->backend.interrupted) {
            campaign_interrupt(campaign);
        }
        CampaignStatus status;
        running = campaign_poll(campaign, &status);
        progress_show(&progress, &status);
        news_free(&status.news);
    }
    progress_end(&progress);
}

static bool write_junit(const char *path, const Outcome *outcome, const char *problem,
                        Error *error) {
    char *xml = outcome_junit(outcome, problem);
    bool ok = output_path_write(path, xml, error);
    free(xml);
    return ok;
}

// Should the run be killed, an earlier run's JUnit file must not be mistaken for this one's.
static bool begin_junit(const FuzzFlags *flags, Error *error) {
    if (flags->baseline && file_is_same(flags->junit, flags->baseline)) {
        return FAIL(error, ERROR_INPUT, "--junit would overwrite the baseline %s", flags->baseline);
    }
    struct stat file;
    bool is_stream = stat(flags->junit, &file) == 0 &&
                     (!S_ISREG(file.st_mode) || file_is_same(flags->junit, "/dev/stdout"));
    return is_stream ? output_path_check(flags->junit, error)
                     : write_junit(flags->junit, &(Outcome){0}, "the run did not finish", error);
}

// `failure` is what ended the run early, or NULL.
static int report(const FuzzFlags *flags, const Outcome *outcome, const Error *failure) {
    if (flags->json) {
        cli_print_json(outcome_json(outcome));
    } else {
        if (flags->coverage) {
            print_coverage(&outcome->run.reach);
        }
        print_summary(outcome);
    }
    fflush(stdout);
    char *doubt = outcome_doubt(outcome);
    int status = outcome_count(outcome).failing > 0 ? EXIT_FOUND : EXIT_NOTHING_FOUND;
    Error error;
    if (failure) {
        status = cli_fail(failure);
    } else if (doubt && (status == EXIT_FOUND || outcome->interrupted)) {
        cli_warn("%s", doubt);
    } else if (doubt) {
        error_set(&error, ERROR_MACHINE, "%s", doubt);
        status = cli_fail(&error);
    }
    if (flags->junit &&
        !write_junit(flags->junit, outcome, failure ? failure->message : doubt, &error)) {
        status = cli_fail(&error);
    }
    free(doubt);
    return status;
}

// A run that ends on an error of the store still prints its summary, if the index can be read.
static int run_campaign(const FuzzFlags *flags, Store *store, Outcome *outcome) {
    Error error;
    Catalogue *catalogue = catalogue_open(&error);
    Campaign *campaign = catalogue ? campaign_start(store, &flags->campaign, &error) : NULL;
    if (!campaign) {
        catalogue_close(catalogue);
        return cli_fail(&error);
    }
    watch_campaign(campaign, store, catalogue, &flags->campaign);
    catalogue_close(catalogue);
    outcome->interrupted = *flags->routes.options.interrupted;
    bool ok = campaign_finish(campaign, &outcome->run, &error);
    Error unreadable;
    if (!outcome_load(outcome, store, &unreadable)) {
        return cli_fail(ok ? &unreadable : &error);
    }
    ok = ok && (!flags->against.text ||
                outcome_label(outcome, store, &flags->against, &flags->routes.options, &error));
    return report(flags, outcome, ok ? NULL : &error);
}

static int fuzz(FuzzFlags *flags, const char *directory) {
    Outcome outcome = {.directory = directory};
    flags->routes.options.interrupted = cli_catch_interrupts();
    Error error;
    Store *store =
        prepare(flags, &outcome, &error) ? store_open(directory, STORE_CAMPAIGN, &error) : NULL;
    LockWait wait = {.options = &flags->campaign, .start = clock_seconds()};
    int status = 0;
    if (store && (!flags->junit || begin_junit(flags, &error))) {
        consent_remember(&flags->campaign.routes, NULL);
        store_set_patience(store, keep_waiting, &wait);
        status = run_campaign(flags, store, &outcome);
    } else {
        status = cli_fail(&error);
    }
    store_close(store);
    outcome_free(&outcome);
    return status;
}

int command_fuzz(int argc, char **argv) {
    FuzzFlags flags = {.campaign = {.generator = generator_settings_defaults(),
                                    .stream.shards = 1,
                                    .keep_seed = true,
                                    .jobs = count_cores(),
                                    .reduce_seconds = DEFAULT_REDUCE_SECONDS}};
    Operands operands = cli_parse(
        argc, argv, &USAGE,
        FLAG_GROUPS({"Campaign", RUN_FLAGS, &flags}, route_flags(&flags.routes),
                    generator_flags(&flags.campaign.generator), {"Results", RESULT_FLAGS, &flags},
                    against_flags(&flags.against_flags)));
    char *command = command_line(argc, argv);
    flags.campaign.command = command;
    raise_descriptor_limit();
    int status = fuzz(&flags, operands.items[0]);
    routes_free(&flags.campaign.routes);
    route_flags_free(&flags.routes);
    route_flags_free(&flags.against_flags);
    against_free(&flags.against);
    free(flags.engine);
    free(command);
    return status;
}

// Starts a campaign's threads, enforces its time limit, and saves its progress.
#include "campaign/state.h"

#include "triage/lost_case.h"

#include <time.h>

#define POLL_SECONDS 0.2
#define SAVE_SECONDS 2.0

static double unix_seconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// How long work in flight may go on past the time limit. A reduction cut short leaves a finding
// that is probably a duplicate, so it is worth a few seconds.
static double grace_seconds(double limit) {
    return MIN(MAX(limit / 6, 3), 10);
}

static bool is_halted(void *campaign) {
    return ((Campaign *)campaign)->halted;
}

static void secure_in_flight(void *context) {
    Campaign *campaign = context;
    Error error;
    if (!in_flight_sync(&campaign->in_flight, &error)) {
        campaign_fail(campaign, &error);
    }
}

static void keep_lost_case(void *context, const Route *route, const Execution *execution) {
    Campaign *campaign = context;
    char *sentence = lost_case_keep(store_directory(campaign->store), route, execution);
    campaign_notice(campaign, "%s", sentence);
    free(sentence);
}

static void add_fuzzers(Campaign *campaign) {
    const CampaignOptions *options = campaign->options;
    size_t routes = options->routes.count;
    for (uint32_t i = 0; i < options->jobs; i++) {
        VEC_PUSH(&campaign->fuzzers,
                 (Fuzzer){
                     .campaign = campaign,
                     .job = i,
                     .backends = mem_zeroed(routes, sizeof(Backend *)),
                     .controls = mem_zeroed(routes, sizeof(Backend *)),
                     .verdicts = mem_zeroed(routes, sizeof(Verdict)),
                     .target_seconds = mem_zeroed(routes, sizeof(double)),
                     .feedback = campaign->guidance ? mem_zeroed(1, sizeof(Feedback)) : NULL,
                 });
    }
}

static void add_route(Campaign *campaign, const Route *route) {
    const Device *device = &route->device;
    VEC_PUSH(&campaign->routes, (RouteState){.route = route_copy(route)});
    VEC_PUSH(&campaign->run.routes,
             (RouteTally){
                 .route = route_text(route),
                 .driver = text_format("%s%s%s", device->driver, *device->version ? " " : "",
                                       device->version),
                 .build = text_copy(device->build),
             });
}

// The first thread inherits the backends.
static bool open_routes(Campaign *campaign, Error *error) {
    const CampaignOptions *options = campaign->options;
    Fuzzer *first = campaign->fuzzers.items;
    bool any = false;
    for (size_t i = 0; i < options->routes.count; i++) {
        Backend *backend = fuzzer_open(first, &options->routes.items[i], error);
        first->backends[i] = backend;
        add_route(campaign, backend ? backend_route(backend) : &options->routes.items[i]);
        Target target = backend ? *backend_target(backend) : (Target){0};
        if (backend && generator_narrow(&options->generator, &target, error)) {
            reach_support(&campaign->run.reach, &target);
            if (campaign->guidance &&
                !guidance_open_route(campaign->guidance, i, backend,
                                     first->feedback->edges.instrumented, error)) {
                return false;
            }
            any = true;
            continue;
        }
        route_set_aside(campaign, i, error->message);
        if (backend) {
            error_prefix(error, "%s", campaign->run.routes.items[i].route);
        } else if (options->routes_named) {
            return false;
        }
    }
    if (!any) {
        error_prefix(error, "no route can run anything");
        error->kind = ERROR_MACHINE;
    }
    return any;
}

static void close_backends(Fuzzer *fuzzer) {
    for (size_t route = 0; route < fuzzer->campaign->options->routes.count; route++) {
        backend_close(fuzzer->backends[route]);
        backend_close(fuzzer->controls[route]);
        fuzzer->backends[route] = fuzzer->controls[route] = NULL;
    }
}

static void *run_thread(void *argument) {
    Fuzzer *fuzzer = argument;
    Campaign *campaign = fuzzer->campaign;
    fuzzer_loop(fuzzer);
    close_backends(fuzzer);
    pthread_mutex_lock(&campaign->mutex);
    campaign->running--;
    pthread_cond_signal(&campaign->ended);
    pthread_mutex_unlock(&campaign->mutex);
    return NULL;
}

static void start_threads(Campaign *campaign) {
    sigset_t suspension; // see store_allow_suspension
    sigemptyset(&suspension);
    sigaddset(&suspension, SIGTSTP);
    pthread_sigmask(SIG_BLOCK, &suspension, &campaign->signal_mask);
    int failure = 0;
    pthread_mutex_lock(&campaign->mutex);
    FOR_EACH (fuzzer, &campaign->fuzzers) {
        failure = failure ? failure : pthread_create(&fuzzer->thread, NULL, run_thread, fuzzer);
        campaign->running += !failure;
    }
    campaign->threads = campaign->running;
    pthread_mutex_unlock(&campaign->mutex);
    if (failure) {
        Error error;
        error_set(&error, ERROR_MACHINE, "cannot start %zu threads: %s; try a smaller -j",
                  campaign->fuzzers.count, strerror(failure));
        campaign_fail(campaign, &error);
    }
}

static void campaign_free(Campaign *campaign) {
    FOR_EACH (fuzzer, &campaign->fuzzers) {
        close_backends(fuzzer);
        free(fuzzer->backends);
        free(fuzzer->controls);
        free(fuzzer->verdicts);
        free(fuzzer->target_seconds);
        free(fuzzer->feedback);
    }
    FOR_EACH (state, &campaign->routes) {
        route_free(&state->route);
    }
    in_flight_close(&campaign->in_flight);
    suspects_free(&campaign->suspects);
    triager_close(campaign->triager);
    guidance_free(campaign->guidance);
    campaign_run_free(&campaign->run);
    news_free(&campaign->news);
    VEC_FREE(&campaign->fuzzers);
    VEC_FREE(&campaign->routes);
    VEC_FREE(&campaign->prelude);
    pthread_cond_destroy(&campaign->ended);
    pthread_mutex_destroy(&campaign->mutex);
    free(campaign);
}

Campaign *campaign_start(Store *store, const CampaignOptions *options, Error *error) {
    Campaign *campaign = mem_zeroed(1, sizeof *campaign);
    *campaign = (Campaign){
        .options = options,
        .store = store,
        .triage = {.reduce = {.seconds = options->reduce_seconds,
                              .interrupted = is_halted,
                              .context = campaign},
                   .backend = options->backend,
                   .no_reduce = options->no_reduce},
        .start = clock_seconds(),
        .run = {.started = unix_seconds(),
                .command = text_copy(options->command),
                .stream = options->stream},
    };
    campaign->triage.backend.interrupted = &campaign->halted;
    campaign->triage.backend.gpu = (GpuWatcher){secure_in_flight, keep_lost_case, campaign};
    pthread_mutex_init(&campaign->mutex, NULL);
    pthread_cond_init(&campaign->ended, NULL);
    keep_freed_memory();
    if (options->engine || options->count_features) {
        campaign->guidance = guidance_new(store, options, &campaign->halted);
    }
    add_fuzzers(campaign);
    campaign->triager = triager_open(store, &campaign->triage, error);
    if (!campaign->triager || !open_routes(campaign, error) || !prelude_plan(campaign, error) ||
        !store_save_run(store, &campaign->run, error)) {
        campaign_free(campaign);
        return NULL;
    }
    start_threads(campaign);
    return campaign;
}

// The threads go on while the disk is busy, so what is saved is a copy. The strings that it shares
// with the original are set once, and never changed.
static void save_progress(Campaign *campaign) {
    pthread_mutex_lock(&campaign->mutex);
    CampaignRun run = campaign->run;
    run.routes.items = mem_copy(run.routes.items, run.routes.count * sizeof(RouteTally));
    run.position.pending.items =
        mem_copy(run.position.pending.items, run.position.pending.count * sizeof(uint64_t));
    pthread_mutex_unlock(&campaign->mutex);
    Error error;
    if ((campaign->guidance && !guidance_save(campaign->guidance, &error)) ||
        !store_save_run(campaign->store, &run, &error) ||
        !store_count_findings(campaign->store, &campaign->findings, &error)) {
        campaign_fail(campaign, &error);
    }
    campaign->saved = run.seconds;
    free(run.routes.items);
    free(run.position.pending.items);
}

// With the mutex held.
static void wait_a_moment(Campaign *campaign) {
    double until = unix_seconds() + POLL_SECONDS;
    struct timespec deadline = {.tv_sec = (time_t)until};
    deadline.tv_nsec = (long)((until - (double)deadline.tv_sec) * 1e9);
    if (campaign->running > 0) {
        pthread_cond_timedwait(&campaign->ended, &campaign->mutex, &deadline);
    }
}

// With the mutex held. Brings the routes' tallies up to date, and gives their sum.
static Reached count_reached(Campaign *campaign) {
    Reached total = {0};
    for (size_t route = 0; campaign->guidance && route < campaign->routes.count; route++) {
        Reached reached = guidance_reached(campaign->guidance, route);
        campaign->run.routes.items[route].reached = reached;
        total.features += reached.features;
        total.code_features += reached.code_features;
        total.edges += reached.edges;
        total.corpus += reached.corpus;
    }
    return total;
}

bool campaign_poll(Campaign *campaign, CampaignStatus *status) {
    double limit = campaign->options->seconds;
    pthread_mutex_lock(&campaign->mutex);
    wait_a_moment(campaign);
    double seconds = clock_seconds() - campaign->start;
    campaign->run.seconds = seconds;
    Reached total = count_reached(campaign);
    if (limit > 0) {
        campaign->ending |= seconds >= limit;
        campaign->halted |= seconds >= limit + grace_seconds(limit);
    }
    *status = (CampaignStatus){
        .seed = campaign->run.stream.seed,
        .earlier_programs = campaign->earlier_programs,
        .seconds = seconds,
        .programs = campaign->run.programs,
        .starters_left =
            campaign->starter_tasks - MIN(campaign->prelude_next, campaign->starter_tasks),
        .reached = total,
        .reducing = campaign->reducing,
        .ending = campaign->ending,
        .news = campaign->news,
    };
    campaign->news = (NewsList){0};
    bool running = campaign->running > 0;
    pthread_mutex_unlock(&campaign->mutex);

    bool is_due = campaign->saved == 0 || seconds - campaign->saved >= SAVE_SECONDS;
    if (is_due || status->news.count > 0 || !running) {
        save_progress(campaign);
    }
    store_allow_suspension(campaign->store);
    status->findings = campaign->findings;
    return running;
}

bool campaign_finish(Campaign *campaign, CampaignRun *run, Error *error) {
    for (uint32_t i = 0; i < campaign->threads; i++) {
        pthread_join(campaign->fuzzers.items[i].thread, NULL);
    }
    pthread_sigmask(SIG_SETMASK, &campaign->signal_mask, NULL);
    *run = campaign->run;
    campaign->run = (CampaignRun){0};
    *error = campaign->failure;
    bool ok = !campaign->failed;
    campaign_free(campaign);
    return ok;
}

void news_free(NewsList *list) {
    FOR_EACH (news, list) {
        free(news->notice);
    }
    VEC_FREE(list);
}

// Hands out tasks, counts their results, and sets aside routes that keep failing.
#include "campaign/state.h"

#include <stdarg.h>
#include <xxhash.h>

// A route is set aside when failures in a row weigh this much; or ten times as much if it has ever
// passed, since a long campaign meets long streaks by chance.
enum {
    FAILURE_WEIGHT_LIMIT = 200,
    LIMIT_FACTOR_AFTER_PASS = 10,
};

static uint32_t failure_weight(Verdict verdict) {
    if (verdict == VERDICT_HANG) {
        return 50;
    }
    return verdict == VERDICT_CRASH || verdict == VERDICT_REJECTED ? 10 : 1;
}

// Each run of N consecutive programs is shared out among the N shards. Routes take turns by program
// number, so each run starts at a random shard: else a shard might always get the same route.
uint64_t stream_program(Stream stream, uint64_t place) {
    uint64_t first = random_below(&(Random){place}, stream.shards);
    return place * stream.shards + (first + stream.shard) % stream.shards;
}

static void lock(Campaign *campaign) {
    pthread_mutex_lock(&campaign->mutex);
}

static void unlock(Campaign *campaign) {
    pthread_mutex_unlock(&campaign->mutex);
}

static bool any_route_in_use(const Campaign *campaign) {
    FOR_EACH (tally, &campaign->run.routes) {
        if (!tally->set_aside) {
            return true;
        }
    }
    return false;
}

// Starter cases get at most half of a run's time; the rest wait for the next run.
static void defer_starters(Campaign *campaign) {
    double limit = campaign->options->seconds;
    if (limit > 0 && campaign->prelude_next < campaign->starter_tasks &&
        clock_seconds() - campaign->start > limit / 2) {
        char *notice =
            text_format("half the time is gone, so %zu starter cases wait for the next run",
                        campaign->starter_tasks - campaign->prelude_next);
        VEC_PUSH(&campaign->news, (News){.notice = notice});
        campaign->prelude_next = campaign->starter_tasks;
    }
}

static bool next_task(Campaign *campaign, Task *task) {
    if (campaign->ending || !any_route_in_use(campaign)) {
        return false;
    }
    defer_starters(campaign);
    bool in_prelude = campaign->prelude_next < campaign->prelude.count;
    *task =
        in_prelude ? campaign->prelude.items[campaign->prelude_next] : (Task){.kind = TASK_PROGRAM};
    if (task->kind == TASK_PROGRAM) {
        if (campaign->options->programs && campaign->handed_out == campaign->options->programs) {
            return false;
        }
        campaign->handed_out++;
        if (!in_prelude) {
            task->number = campaign->run.position.next++;
            VEC_PUSH(&campaign->run.position.pending, task->number);
        }
        task->route = stream_program(campaign->run.stream, task->number) % campaign->routes.count;
    }
    campaign->prelude_next += in_prelude;
    return true;
}

bool schedule_next(Fuzzer *fuzzer, Task *task) {
    Campaign *campaign = fuzzer->campaign;
    for (size_t route = 0; route < campaign->routes.count; route++) {
        fuzzer->verdicts[route] = VERDICT_COUNT;
        fuzzer->target_seconds[route] = 0;
    }
    fuzzer->coverage = (Coverage){0};
    lock(campaign);
    bool more = next_task(campaign, task);
    unlock(campaign);
    return more;
}

static void count_program(const Fuzzer *fuzzer, const Task *task) {
    Campaign *campaign = fuzzer->campaign;
    CampaignRun *run = &campaign->run;
    Position *position = &run->position;
    for (size_t i = 0; i < position->pending.count; i++) {
        if (position->pending.items[i] == task->number) {
            position->pending.items[i] = position->pending.items[--position->pending.count];
        }
    }
    if (fuzzer->verdicts[task->route] == VERDICT_COUNT) {
        campaign->handed_out--; // it was a suspect, or the turn of a route that is set aside
        return;
    }
    run->programs++;
    coverage_add(&run->reach.counts, &fuzzer->coverage);
    for (size_t route = 0; route < run->routes.count; route++) {
        if (fuzzer->verdicts[route] != VERDICT_COUNT) {
            run->routes.items[route].verdicts[fuzzer->verdicts[route]]++;
        }
    }
}

void schedule_done(Fuzzer *fuzzer, const Task *task) {
    Campaign *campaign = fuzzer->campaign;
    RouteTally *tallies = campaign->run.routes.items;
    lock(campaign);
    for (size_t route = 0; route < campaign->routes.count; route++) {
        tallies[route].target_seconds += fuzzer->target_seconds[route];
    }
    if (!campaign->halted && task->kind == TASK_PROGRAM) {
        count_program(fuzzer, task);
    } else if (!campaign->halted && task->kind != TASK_REDUCTION) {
        tallies[task->route].started = --campaign->routes.items[task->route].starters_left == 0 &&
                                       !tallies[task->route].set_aside;
    }
    unlock(campaign);
}

static void count_failure(Campaign *campaign, size_t route, uint32_t weight, const char *why) {
    RouteState *state = &campaign->routes.items[route];
    lock(campaign);
    state->failure_weight += weight;
    bool hopeless = state->failure_weight >=
                    FAILURE_WEIGHT_LIMIT * (state->has_passed ? LIMIT_FACTOR_AFTER_PASS : 1);
    unlock(campaign);
    if (hopeless) {
        route_set_aside(campaign, route, why);
    }
}

void route_failed_to_start(Campaign *campaign, size_t route, const Error *error) {
    count_failure(campaign, route, failure_weight(VERDICT_HANG), error->message);
}

// Whether the user has not yet been told of this missing device feature, which the message names up
// to its first colon.
static bool is_new_lack(RouteState *state, const char *message) {
    uint64_t hash = XXH3_64bits(message, strcspn(message, ":")) | 1;
    for (size_t i = 0; i < COUNT_OF(state->told_lacks) && state->told_lacks[i] != hash; i++) {
        if (!state->told_lacks[i]) {
            state->told_lacks[i] = hash;
            return true;
        }
    }
    return false;
}

void schedule_observe(Fuzzer *fuzzer, size_t route, const Judgement *judgement,
                      const char *origin) {
    Campaign *campaign = fuzzer->campaign;
    RouteState *state = &campaign->routes.items[route];
    Verdict verdict = judgement->verdict;
    fuzzer->verdicts[route] = verdict;
    bool passed = verdict != VERDICT_UNSUPPORTED && !verdict_fails(verdict);
    lock(campaign);
    state->has_passed |= passed;
    campaign->run.routes.items[route].checked_program |= verdict != VERDICT_UNSUPPORTED;
    state->failure_weight = passed ? 0 : state->failure_weight;
    bool first_refusal =
        (judgement->kind == JUDGED_REFUSED || judgement->kind == JUDGED_UNCHECKED) &&
        !state->warned_of_refusal;
    state->warned_of_refusal |= first_refusal;
    bool new_lack = judgement->kind == JUDGED_UNSUPPORTED && judgement->blame.executor &&
                    judgement->step.runs > 0 && is_new_lack(state, judgement->message);
    unlock(campaign);
    if (passed) {
        return;
    }
    if (new_lack) {
        campaign_notice(campaign, "%s is unsupported on %s: %s", origin,
                        campaign->run.routes.items[route].route, judgement->message);
    }
    if (first_refusal) {
        campaign_notice(campaign, "%s could not be judged on %s, and counts as unsupported: %s",
                        origin, campaign->run.routes.items[route].route, judgement->message);
    }
    const char *message = judgement->message ? judgement->message : "";
    char *why = text_format("it fails on every program (%s: %.*s)", verdict_name(verdict),
                            (int)strcspn(message, "\n"), message);
    // A hang that the device stopped at its own step limit costs no more than a crash.
    bool cut_short = judgement->kind == JUDGED_STOPPED && judgement->stopped.fault;
    count_failure(campaign, route, failure_weight(cut_short ? VERDICT_CRASH : verdict), why);
    free(why);
}

void route_checked(Campaign *campaign, size_t route) {
    lock(campaign);
    campaign->run.routes.items[route].checked = true;
    unlock(campaign);
}

void route_cut_short(Campaign *campaign, size_t route) {
    lock(campaign);
    campaign->run.routes.items[route].cut_short = true;
    unlock(campaign);
}

bool route_in_use(Campaign *campaign, size_t route) {
    lock(campaign);
    bool in_use = !campaign->run.routes.items[route].set_aside;
    unlock(campaign);
    return in_use;
}

void route_set_aside(Campaign *campaign, size_t route, const char *why) {
    RouteTally *tally = &campaign->run.routes.items[route];
    lock(campaign);
    // Halting makes the calls in flight fail, through no fault of their routes.
    if (!tally->set_aside && !campaign->halted) {
        tally->set_aside = text_copy(why);
        VEC_PUSH(&campaign->news,
                 (News){.notice = text_format("%s is set aside: %s", tally->route, why)});
    }
    unlock(campaign);
}

void campaign_notice(Campaign *campaign, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *notice = text_format_list(format, arguments);
    va_end(arguments);
    lock(campaign);
    VEC_PUSH(&campaign->news, (News){.notice = notice});
    unlock(campaign);
}

void campaign_begin_triage(Campaign *campaign) {
    lock(campaign);
    campaign->reducing++;
    unlock(campaign);
}

void campaign_end_triage(Campaign *campaign, const FindingId *found) {
    lock(campaign);
    campaign->reducing--;
    if (found) {
        VEC_PUSH(&campaign->news, (News){.finding = *found});
        campaign->ending |= campaign->options->until_finding;
    }
    unlock(campaign);
}

void campaign_interrupt(Campaign *campaign) {
    lock(campaign);
    campaign->ending = true;
    campaign->halted = 1;
    unlock(campaign);
}

void campaign_fail(Campaign *campaign, const Error *error) {
    lock(campaign);
    if (!campaign->failed) {
        campaign->failed = true;
        campaign->failure = *error;
    }
    unlock(campaign);
    campaign_interrupt(campaign);
}

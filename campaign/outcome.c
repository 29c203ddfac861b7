#include "campaign/outcome.h"

#include "triage/identity/catalogue.h"
#include "triage/listing.h"
#include "triage/replay.h"

static const double LABEL_SECONDS_AFTER_INTERRUPT = 5;

bool outcome_load(Outcome *outcome, Store *store, Error *error) {
    CampaignRuns runs;
    if (!store_runs(store, &runs, error)) {
        return false;
    }
    FOR_EACH (run, &runs) {
        outcome->total_programs += run->programs;
    }
    campaign_runs_free(&runs);
    return store_list(store, &outcome->findings, error) &&
           catalogue_rank_all(&outcome->findings, error);
}

// Whether the old side shows the bug too: in every variant, since each may be a bug of its own.
static bool is_shared(const Finding *finding, const Against *against,
                      const BackendOptions *options) {
    bool shared = true;
    for (size_t i = 0; shared && i < finding_variant_count(finding); i++) {
        Route route;
        if (!against_route(against, finding_variant(finding, i), &route, &(Error){0})) {
            return false;
        }
        Replay replay =
            replay_finding(finding, &route, &(ReplayOptions){.backend = *options, .variant = i});
        shared = replay.outcome == REPLAY_REPRODUCES;
        replay_free(&replay);
        route_free(&route);
    }
    return shared;
}

static bool label_finding(Finding *finding, Store *store, const Against *against,
                          const BackendOptions *options, Error *error) {
    finding->shared = is_shared(finding, against, options);
    if (options->interrupted && *options->interrupted) {
        return true;
    }
    finding->against = text_copy(against->text);
    return store_label(store, finding->id, against->text, finding->shared, error);
}

bool outcome_label(Outcome *outcome, Store *store, const Against *against,
                   const BackendOptions *options, Error *error) {
    // Ctrl-C is how an endless run ends, so findings are still labelled after it, but only for a
    // limited time.
    BackendOptions backend = *options;
    backend.interrupted = outcome->interrupted ? NULL : options->interrupted;
    double deadline = clock_seconds() + LABEL_SECONDS_AFTER_INTERRUPT;
    FOR_EACH (finding, &outcome->findings) {
        if (finding->own_hits == 0) {
            continue;
        }
        free(finding->against);
        finding->against = NULL;
        finding->shared = false;
        bool too_late = outcome->interrupted
                            ? finding->verdict == VERDICT_HANG || clock_seconds() > deadline
                            : backend.interrupted && *backend.interrupted;
        if (!too_late && !label_finding(finding, store, against, &backend, error)) {
            return false;
        }
    }
    outcome->labelled = true;
    return true;
}

void outcome_free(Outcome *outcome) {
    campaign_run_free(&outcome->run);
    findings_free(&outcome->findings);
    baseline_free(&outcome->baseline);
}

Standing outcome_standing(const Outcome *outcome, const Finding *finding) {
    if (finding->own_hits == 0) {
        return STANDING_UNSEEN;
    }
    if (!verdict_fails(finding->verdict)) {
        return STANDING_LEGAL;
    }
    if (baseline_has(&outcome->baseline, finding)) {
        return STANDING_IN_BASELINE;
    }
    return outcome->labelled && finding->shared ? STANDING_SHARED : STANDING_FAILS;
}

const char *standing_text(Standing standing) {
    static const char *const TEXTS[] = {
        [STANDING_UNSEEN] = "not seen in this run",
        [STANDING_FAILS] = "fails the run",
        [STANDING_IN_BASELINE] = "in the baseline",
        [STANDING_SHARED] = "shared with the old side",
        [STANDING_LEGAL] = "legal, but not portable",
    };
    return TEXTS[standing];
}

OutcomeCounts outcome_count(const Outcome *outcome) {
    OutcomeCounts counts = {0};
    FOR_EACH (finding, &outcome->findings) {
        Standing standing = outcome_standing(outcome, finding);
        counts.seen += standing != STANDING_UNSEEN;
        counts.first_seen += standing != STANDING_UNSEEN && finding->own_hits == finding->hits;
        counts.failing += standing == STANDING_FAILS;
    }
    FOR_EACH (known, &outcome->baseline) {
        bool seen = false;
        FOR_EACH (finding, &outcome->findings) {
            seen |= finding->own_hits > 0 && baseline_entry_matches(known, finding);
        }
        counts.baseline_unseen += !seen;
    }
    FOR_EACH (tally, &outcome->run.routes) {
        counts.target_seconds += tally->target_seconds;
        counts.any_ran |= outcome->run.programs > 0 ? tally->checked_program : tally->checked;
    }
    counts.any_ran |= counts.seen > 0;
    return counts;
}

static bool is_stuck(const RouteTally *tally) {
    return !tally->set_aside && tally->cut_short && !tally->checked_program;
}

char *outcome_doubt(const Outcome *outcome) {
    FOR_EACH (tally, &outcome->run.routes) {
        if (is_stuck(tally) && !outcome->interrupted) {
            return text_format("%s finished no program before the time was up. If one of its steps "
                               "hangs, give a --timeout well below --time to make that a finding",
                               tally->route);
        }
    }
    if (outcome_count(outcome).any_ran) {
        return NULL;
    }
    return text_copy(outcome->interrupted ? "the run was stopped before it had checked anything"
                                          : "no route could run anything; see `wavefuzz backends`");
}

json_t *outcome_json(const Outcome *outcome) {
    const CampaignRun *run = &outcome->run;
    OutcomeCounts counts = outcome_count(outcome);
    OpTally total = coverage_total(&run->reach.counts, CONTEXT_ANYWHERE);
    json_t *seen = json_array();
    FOR_EACH (finding, &outcome->findings) {
        Standing standing = outcome_standing(outcome, finding);
        if (standing != STANDING_UNSEEN) {
            json_t *json = listing_json(finding);
            json_object_set_new(json, "fails_run", json_boolean(standing == STANDING_FAILS));
            json_array_append_new(seen, json);
        }
    }
    char seed[24]; // as text, since many JSON readers round numbers above 2^53
    snprintf(seed, sizeof seed, "%llu", (unsigned long long)run->stream.seed);
    return json_pack("{sI sI sf sf sf sf sI sI sI ss sb so so so}", "programs",
                     (json_int_t)run->programs, "findings", (json_int_t)outcome->findings.count,
                     "seconds", run->seconds, "target_seconds", counts.target_seconds,
                     "exact_share", tally_exact_share(total), "divergent_share",
                     tally_divergent_share(total), "new_findings", (json_int_t)counts.first_seen,
                     "failing_findings", (json_int_t)counts.failing, "total_programs",
                     (json_int_t)outcome->total_programs, "seed", seed, "interrupted",
                     outcome->interrupted, "routes", route_tallies_to_json(&run->routes), "seen",
                     seen, "coverage", reach_to_json(&run->reach));
}

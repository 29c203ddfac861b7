// Each failure takes the cheapest way to a finding: its wrong words' hash, a crash's stack,
// recognition of a bug found earlier, and only then a reduction.
#include "triage/process.h"

#include "store/variants.h"
#include "triage/finding_reduce.h"
#include "triage/identity/found_bugs.h"
#include "triage/identity/route_cure.h"
#include "triage/identity/signature.h"

#include <math.h>
#include <xxhash.h>

enum {
    // For each verdict and blame, the findings in which failures wait that are not reduced.
    WAITING_RESULTS = 16,
    WAITING_HANGS = 4,   // and flakes: both are slow to reduce
    REMEMBERED_HITS = 8, // of those that an earlier run counted, for steering
};

struct Triager {
    Store *store;
    TriageOptions options;
    FoundBugs *found;
};

// One call of triager_process.
typedef struct {
    Triager *triager;
    const Judgement *judgement;
    const Route *route;
    char *route_name;
    RouteTrial trial;
    Finding finding; // of this failure alone
    Triaged *triaged;
} Failure;

Triager *triager_open(Store *store, const TriageOptions *options, Error *error) {
    Findings findings = {0};
    if (!store_list(store, &findings, error)) {
        return NULL;
    }
    Triager *triager = mem_copy(&(Triager){store, *options, found_bugs_new()}, sizeof *triager);
    FOR_EACH (finding, &findings) {
        found_bugs_learn(triager->found, finding);
        FOR_EACH (sighting, &finding->sightings) {
            found_bugs_count(triager->found, finding->id, sighting->route,
                             MIN(sighting->hits, REMEMBERED_HITS));
        }
    }
    findings_free(&findings);
    return triager;
}

void triager_close(Triager *triager) {
    if (triager) {
        found_bugs_free(triager->found);
        free(triager);
    }
}

void triager_steer(Triager *triager, const Backend *backend, uint64_t index, Target *target,
                   GeneratorOptions *options) {
    char *route = route_text(backend_route(backend));
    found_bugs_steer(triager->found, route, index, target, options);
    free(route);
}

// Recognition can be fooled, by a second bug in the same op or enclosure. So a bug's 4th, 9th,
// 16th... failure is reduced all the same, which may also give it a smaller repro.
static bool is_due_for_check(uint64_t hits) {
    uint64_t root = (uint64_t)sqrt((double)hits);
    return root > 1 && root * root == hits;
}

// Of the likely bugs that differ from this one only in the route's cure: the one whose cure works,
// or else the one that has none. "" where there is neither.
static FindingId choose_by_route_cure(Failure *failure, const LikelyBugs *likely, size_t first) {
    FindingId uncured = {0};
    for (size_t i = first; i < likely->count; i++) {
        const char *cure = likely->route_cures[i];
        if (!trigger_equals(&likely->bugs[first].trigger, &likely->bugs[i].trigger) ||
            likely->bugs[i].has_key != likely->bugs[first].has_key) {
            continue;
        }
        if (!*cure) {
            uncured = *uncured.text ? uncured : likely->ids[i];
        } else if (route_cure_works(&failure->trial, cure, &failure->triager->options.backend)) {
            return likely->ids[i];
        }
    }
    return uncured;
}

// Sets the id where a bug found earlier explains the failure. Else the trial's best case is clear
// of them.
static void recognise(Failure *failure) {
    Triager *triager = failure->triager;
    RouteTrial *trial = &failure->trial;
    LikelyBugs likely = found_bugs_likely(triager->found, trial);
    // A flake may pass by chance.
    if (likely.count == 0 || trial->verdict == VERDICT_FLAKY || trial->impossible_layout) {
        return;
    }
    Comparison comparison = judgement_comparison(failure->judgement);
    ReduceTest test = route_trial_test(trial);
    ReduceOptions quiet = triager->options.reduce;
    quiet.progress = NULL;
    Reduction reduction =
        reduce_recognise(&trial->best.test, comparison.wrong_words > 0 ? &comparison.first : NULL,
                         likely.bugs, likely.count, &test, &quiet, &(Error){0});
    case_free(&reduction.best);
    trial->held_cures = reduction.held_cures;
    FindingId id = reduction.stop == REDUCE_RECOGNISED
                       ? choose_by_route_cure(failure, &likely, reduction.recognised)
                       : (FindingId){0};
    if (*id.text &&
        !is_due_for_check(found_bugs_count(triager->found, id, failure->route_name, 0) + 1)) {
        failure->triaged->id = id;
    }
}

static bool may_reduce(const Failure *failure) {
    // Each candidate that hangs a real GPU costs a reset, so that waits for `triage reduce`.
    return !failure->triager->options.no_reduce &&
           !(failure->judgement->verdict == VERDICT_HANG && failure->route->device.hardware);
}

static bool is_slow_to_reduce(Verdict verdict) {
    return verdict == VERDICT_HANG || verdict == VERDICT_FLAKY;
}

// Whether a failure whose reduction has not finished waits with others of its kind. A wrong result
// keeps a finding of its own, and goes on later.
static bool shares_a_place(const Finding *finding) {
    return verdict_has_key(finding->verdict) || is_slow_to_reduce(finding->verdict) ||
           signature_needs_no_repro(finding);
}

// Never 0.
static uint64_t hash_failure(const Failure *failure) {
    const Words *spirv = &failure->judgement->test.spirv;
    return 1 | XXH3_64bits_withSeed(spirv->items, spirv->count * sizeof(uint32_t),
                                    judgement_output_hash(failure->judgement));
}

// Signs the failure for one of the few findings in which such failures are counted without a
// reduction, and gives that finding if it exists. Once one has been reduced it stands for one bug,
// and a new one takes its place.
static bool find_waiting_place(Failure *failure, Finding *place, Error *error) {
    Finding *finding = &failure->finding;
    bool is_final = signature_needs_no_repro(finding);
    uint64_t places = verdict_has_key(finding->verdict) || is_final ? 1
                      : is_slow_to_reduce(finding->verdict)         ? WAITING_HANGS
                                                                    : WAITING_RESULTS;
    for (uint64_t number = hash_failure(failure) / 2 % places;; number += places) {
        signature_sign_unreduced(finding, number);
        if (!store_find(failure->triager->store, finding->id, place, error)) {
            return false;
        }
        if (is_final || !*place->id.text ||
            (finding_id_equals(place->id, finding->id) && !finding_is_signed(place) &&
             !finding_is_closed(place))) {
            return true;
        }
        finding_free(place);
    }
}

// Whether to count the failure on the finding of its waiting place, without a reduction.
static bool stays_at(const Failure *failure, const Finding *place) {
    const Finding *finding = &failure->finding;
    if (failure->triager->options.no_guessing) {
        return !may_reduce(failure) && verdict_has_key(finding->verdict) &&
               (!*place->id.text || repro_is_same(&place->original, &finding->original));
    }
    if (!may_reduce(failure)) {
        return true;
    }
    return *place->id.text && shares_a_place(finding) && !finding_is_closed(place) &&
           !failure->trial.controlled &&
           (failure->route->device.hardware || !is_due_for_check(place->hits + 1));
}

static bool sign_if_unfinished(Failure *failure, Error *error) {
    const Finding *finding = &failure->finding;
    bool waits = shares_a_place(finding) || failure->triaged->stop == REDUCE_TOO_RISKY;
    if (finding_is_signed(finding) || !waits || failure->triager->options.no_guessing) {
        return true;
    }
    Finding place;
    bool found = find_waiting_place(failure, &place, error);
    finding_free(&place);
    return found;
}

static bool store_original(Failure *failure, Error *error) {
    repro_attach(&failure->finding.original, failure->trial.backend);
    return store_add(failure->triager->store, &failure->finding, &failure->triaged->is_new, error);
}

// It is stored first under an id of its own, so that an interruption loses nothing.
static bool store_and_reduce(Failure *failure, Error *error) {
    Triager *triager = failure->triager;
    Triaged *triaged = failure->triaged;
    Finding *finding = &failure->finding;
    signature_sign_unreduced(finding, hash_failure(failure));
    Finding earlier;
    if (!store_find(triager->store, finding->id, &earlier, error)) {
        return false;
    }
    triaged->id = earlier.id;
    finding_free(&earlier);
    if (*triaged->id.text) {
        return true;
    }
    bool stored = store_original(failure, error);
    if (stored && triaged->is_new && may_reduce(failure)) {
        FindingId former = finding->id;
        finding_reduce_trial(finding, &failure->trial, &triager->options, triaged);
        stored = sign_if_unfinished(failure, error) &&
                 finding_store(triager->store, former, finding, &triager->options, triaged, error);
        found_bugs_learn(triager->found, finding);
    }
    return stored;
}

// Two components may well get the same word wrong in the same way. 0 where no word is wrong: two
// hangs, or two refusals in the same words, need not be one bug.
static uint64_t hash_wrong_words(const Failure *failure) {
    const Judgement *judgement = failure->judgement;
    const char *blame = judgement->blame.component.name;
    uint64_t seed = judgement_output_hash(judgement) + failure->trial.controlled;
    return judgement_comparison(judgement).wrong_words > 0
               ? XXH3_64bits_withSeed(blame, strlen(blame), seed)
               : 0;
}

// Either stores the failure, or sets the id of the finding to count it on.
static bool find_finding(Failure *failure, Error *error) {
    Triager *triager = failure->triager;
    Triaged *triaged = failure->triaged;
    Finding place;
    if (!find_waiting_place(failure, &place, error)) {
        return false;
    }
    bool stays = stays_at(failure, &place);
    triaged->id = stays ? place.id : (FindingId){0};
    finding_free(&place);
    if (stays) {
        return *triaged->id.text || store_original(failure, error);
    }
    if (may_reduce(failure)) {
        route_pin(&failure->trial, &triager->options);
    }
    if (!triager->options.no_guessing &&
        (!signature_needs_no_repro(&failure->finding) || failure->trial.controlled)) {
        recognise(failure);
    }
    return *triaged->id.text || store_and_reduce(failure, error);
}

static bool count_failure(Failure *failure, Error *error) {
    Store *store = failure->triager->store;
    Triaged *triaged = failure->triaged;
    uint64_t hash = hash_wrong_words(failure);
    if (hash != 0 && !failure->triager->options.no_guessing &&
        !store_find_output(store, hash, &triaged->id, error)) {
        return false;
    }
    if (!*triaged->id.text && !find_finding(failure, error)) {
        return false;
    }
    triaged->recognised = *triaged->id.text != '\0';
    if (triaged->recognised &&
        !store_hit(store, triaged->id, failure->route, &triaged->regressed, error)) {
        return false;
    }
    triaged->id = triaged->recognised ? triaged->id : failure->finding.id;
    return hash == 0 || store_add_output(store, hash, triaged->id, error);
}

bool triager_process(Triager *triager, Backend *backend, Backend *control,
                     const Judgement *judgement, const char *origin, Triaged *triaged,
                     Error *error) {
    *triaged = (Triaged){0};
    // A copy, since the backend's own changes with the subgroup size of each case.
    Route route = route_copy(backend_route(backend));
    Failure failure = {
        .triager = triager,
        .judgement = judgement,
        .route = &route,
        .route_name = route_text(&route),
        .trial = route_trial_new(backend, judgement),
        .finding = {.verdict = judgement->verdict,
                    .origin = text_copy(origin),
                    .original = repro_from_judgement(judgement, &route)},
        .triaged = triaged,
    };
    failure.finding.original.pinned = triager->options.no_guessing;
    route_trial_control(&failure.trial, control, &triager->options.backend);
    bool stored = count_failure(&failure, error);
    found_bugs_count(triager->found, triaged->id, failure.route_name, 1);
    finding_free(&failure.finding);
    route_trial_free(&failure.trial);
    free(failure.route_name);
    route_free(&route);
    return stored;
}

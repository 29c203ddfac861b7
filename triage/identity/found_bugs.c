#include "triage/identity/found_bugs.h"

#include "backends/crash.h"
#include "base/json.h"
#include "triage/identity/route_cure.h"
#include "triage/identity/signature.h"
#include "triage/identity/steer.h"

#include <pthread.h>

// A recognised failure costs about as much as a program, so steering need only hold a bug to a few
// in a hundred. It stops once the bug's share falls below that.
enum {
    STEER_AFTER_HITS = 3,
    PROGRAMS_FOR_A_HIT = 32,
    UNSTEERED_EVERY = 8,
};

typedef VEC(Sighting) Tallies;

typedef struct {
    FindingId id;
    Verdict verdict;
    Component blame;
    Trigger trigger;
    char route_cure[ROUTE_CURE_SIZE];
    FindingIds keys; // hashes of those that its repros had
    bool needs_no_repro;
    bool impossible_layout;
    uint64_t hits;
    Tallies hits_by_route;
} BugTally;

struct FoundBugs {
    pthread_mutex_t lock;
    VEC(BugTally) bugs; // most hits first
    Tallies programs_by_route;
};

static uint64_t *tally_of(Tallies *tallies, const char *route) {
    FOR_EACH (tally, tallies) {
        if (strcmp(tally->route, route) == 0) {
            return &tally->hits;
        }
    }
    VEC_PUSH(tallies, (Sighting){text_copy(route), 0});
    return &tallies->items[tallies->count - 1].hits;
}

static void tallies_free(Tallies *tallies) {
    FOR_EACH (tally, tallies) {
        free(tally->route);
    }
    VEC_FREE(tallies);
}

FoundBugs *found_bugs_new(void) {
    FoundBugs *found = mem_zeroed(1, sizeof *found);
    pthread_mutex_init(&found->lock, NULL);
    return found;
}

void found_bugs_free(FoundBugs *found) {
    FOR_EACH (bug, &found->bugs) {
        tallies_free(&bug->hits_by_route);
        VEC_FREE(&bug->keys);
    }
    VEC_FREE(&found->bugs);
    tallies_free(&found->programs_by_route);
    pthread_mutex_destroy(&found->lock);
    free(found);
}

static BugTally *find_bug(const FoundBugs *found, FindingId id) {
    FOR_EACH (bug, &found->bugs) {
        if (strcmp(bug->id.text, id.text) == 0) {
            return bug;
        }
    }
    return NULL;
}

// Any miscompiled shader may crash in generated code, or fault on an emulated chip, so those keys
// say nothing.
static void learn_key(BugTally *bug, const Repro *repro) {
    char *key = signature_key_of(repro);
    if (!repro->fault && !strstr(key, "in " CRASH_GENERATED_CODE) &&
        !finding_ids_have(&bug->keys, finding_id(key))) {
        VEC_PUSH(&bug->keys, finding_id(key));
    }
    free(key);
}

void found_bugs_learn(FoundBugs *found, const Finding *finding) {
    BugTally learnt = {.id = finding->id,
                       .verdict = finding->verdict,
                       .blame = finding_repro(finding)->blame.component,
                       .needs_no_repro = signature_needs_no_repro(finding),
                       .impossible_layout = finding_repro(finding)->impossible_layout};
    snprintf(learnt.route_cure, sizeof learnt.route_cure, "%s",
             json_text_or_empty(finding->hints, "route_cure"));
    if (finding_is_closed(finding) || !trigger_from_json(finding->hints, &learnt.trigger)) {
        return;
    }
    pthread_mutex_lock(&found->lock);
    if (!find_bug(found, learnt.id)) {
        VEC_PUSH(&found->bugs, learnt);
    }
    for (size_t i = 0; verdict_has_key(finding->verdict) && i < finding_variant_count(finding);
         i++) {
        learn_key(find_bug(found, learnt.id), finding_variant(finding, i));
    }
    pthread_mutex_unlock(&found->lock);
}

uint64_t found_bugs_count(FoundBugs *found, FindingId id, const char *route, uint64_t hits) {
    pthread_mutex_lock(&found->lock);
    BugTally *bug = find_bug(found, id);
    uint64_t total = 0;
    if (bug) {
        *tally_of(&bug->hits_by_route, route) += hits;
        total = bug->hits += hits;
        for (; bug > found->bugs.items && bug[-1].hits < total; bug--) {
            BugTally passed = bug[-1];
            bug[-1] = bug[0];
            bug[0] = passed;
        }
    }
    pthread_mutex_unlock(&found->lock);
    return total;
}

static bool could_explain(const BugTally *bug, const RouteTrial *trial, bool has_key) {
    return bug->verdict == trial->verdict && !bug->impossible_layout &&
           strcmp(bug->blame.name, trial->blame.component.name) == 0 &&
           (strcmp(bug->route_cure, ROUTE_CURE_OLD_BUILD) == 0) == trial->controlled &&
           (has_key || !bug->needs_no_repro);
}

LikelyBugs found_bugs_likely(FoundBugs *found, const RouteTrial *trial) {
    LikelyBugs likely = {0};
    pthread_mutex_lock(&found->lock);
    for (int with_key = 1; with_key >= 0; with_key--) {
        FOR_EACH (bug, &found->bugs) {
            bool has_key = finding_ids_have(&bug->keys, finding_id(trial->key));
            if (likely.count < LIKELY_BUGS && has_key == with_key &&
                could_explain(bug, trial, has_key)) {
                likely.ids[likely.count] = bug->id;
                memcpy(likely.route_cures[likely.count], bug->route_cure, ROUTE_CURE_SIZE);
                likely.bugs[likely.count++] = (FoundBug){bug->trigger, has_key};
            }
        }
    }
    pthread_mutex_unlock(&found->lock);
    return likely;
}

void found_bugs_steer(FoundBugs *found, const char *route, uint64_t index, Target *target,
                      GeneratorOptions *options) {
    // Mixed, since routes and shards take turns by the index too.
    uint64_t turn = random_next(&(Random){index});
    pthread_mutex_lock(&found->lock);
    uint64_t programs = ++*tally_of(&found->programs_by_route, route);
    FOR_EACH (bug, &found->bugs) {
        uint64_t hits = *tally_of(&bug->hits_by_route, route);
        if (turn % UNSTEERED_EVERY != 0 && hits >= STEER_AFTER_HITS &&
            hits * PROGRAMS_FOR_A_HIT > programs) {
            steer_away(&bug->trigger, turn / UNSTEERED_EVERY, target, options);
            options->avoided |= bug->impossible_layout ? TRAIT_BIT(TRAIT_MULTI_DIMENSIONAL) : 0;
        }
    }
    pthread_mutex_unlock(&found->lock);
}

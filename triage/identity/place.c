#include "triage/identity/place.h"

#include "base/json.h"
#include "triage/identity/route_cure.h"
#include "triage/identity/shape.h"
#include "triage/identity/signature.h"
#include "triage/replay.h"

// A coarse id may cover several bugs, and the old finding stands for the one in its repro.
static bool has_same_bug(const Finding *old, const Finding *finding) {
    const Repro *repro = finding_repro(finding);
    Trigger trigger;
    if (strcmp(json_text_or_empty(finding->hints, "route_cure"), ROUTE_CURE_OLD_BUILD) == 0) {
        return false;
    }
    if (signature_needs_no_repro(finding) ||
        (trigger_from_json(finding->hints, &trigger) && trigger_blames_op(&trigger))) {
        return true;
    }
    char *shape = shape_of(finding_repro(old));
    bool same = repro->shape && shape_has_needs_of(repro->shape, shape);
    free(shape);
    return same;
}

// The old finding takes the new id as an alias. It thereby gains coarse ids, so it is joined only
// once.
static bool join_old_finding(Store *store, FindingId former, const Finding *finding, Error *error) {
    bool ok = true;
    FOR_EACH (id, &finding->coarse_ids) {
        Finding old = {0};
        ok = ok && store_find(store, *id, &old, error);
        if (ok && finding_id_equals(old.id, *id) && !finding_id_equals(old.id, former) &&
            old.coarse_ids.count == 0 && finding_is_signed(&old) && has_same_bug(&old, finding)) {
            ok = store_name(store, old.id, finding->id, error);
        }
        finding_free(&old);
    }
    return ok;
}

// Only the stages are the stored repro's: the commands and the driver are the failure's own.
static bool fails_again(const Finding *closed, const Repro *failure,
                        const BackendOptions *options) {
    bool fails = false;
    for (size_t i = 0; !fails && i < finding_variant_count(closed); i++) {
        Route route = failure->route;
        route.stages = finding_variant(closed, i)->route.stages;
        Replay replay =
            replay_finding(closed, &route, &(ReplayOptions){.backend = *options, .variant = i});
        fails = replay.outcome == REPLAY_REPRODUCES;
        replay_free(&replay);
    }
    return fails;
}

static bool pass_closed_findings(Store *store, FindingId former, Finding *finding,
                                 const BackendOptions *options, bool *regressed, Error *error) {
    for (bool moves = true; moves;) {
        Finding present;
        if (!store_find(store, finding->id, &present, error)) {
            return false;
        }
        bool closed = finding_is_closed(&present) && !finding_id_equals(present.id, former);
        *regressed = closed && fails_again(&present, finding_repro(finding), options);
        moves = closed && !*regressed;
        if (moves) {
            signature_split(finding, "not fixed by", present.fixed_by);
        }
        finding_free(&present);
    }
    return true;
}

bool place_reduced(Store *store, FindingId former, Finding *finding, const BackendOptions *options,
                   Placement *placement, Error *error) {
    *placement = (Placement){0};
    return (!finding_is_signed(finding) || (join_old_finding(store, former, finding, error) &&
                                            pass_closed_findings(store, former, finding, options,
                                                                 &placement->regressed, error))) &&
           store_update(store, former, finding, &placement->is_new, error);
}

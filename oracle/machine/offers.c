// Synchronizes-with through an atomic word. A write offers what it releases, or what a fence before
// it released, and the offers stand for as long as only read-modify-writes follow.
#include "oracle/machine/memory.h"

static Peers lane_alone(const Machine *machine, MemoryClass class, uint32_t lane) {
    return take_peers(machine, class, &(Tangle){&lane, .count = 1});
}

static bool is_for(const Machine *machine, const Offer *offer, uint32_t lane) {
    return offer->first ==
           scope_instance(machine, dispatch_lane(machine, lane), offer->scope).first;
}

Spread offers_news(const Machine *machine, const Offers *offers, uint32_t lane) {
    Spread widest = SPREAD_INVOCATION;
    FOR_EACH (offer, offers) {
        if (is_for(machine, offer, lane) &&
            !view_includes(known_to(machine, offer->class, lane), offer->view)) {
            LaneSpan workgroup =
                scope_instance(machine, dispatch_lane(machine, lane), SPREAD_WORKGROUP);
            widest = MAX(widest, view_is_within(offer->view, workgroup) ? SPREAD_WORKGROUP
                                                                        : SPREAD_DISPATCH);
        }
    }
    return widest;
}

static void log_for_classes(Machine *machine, const AtomicOrder *order, bool makes_visible) {
    unsigned classes = machine->memories->orderings.classes & order->semantics.classes;
    for (MemoryClass class = 0; class < CLASS_COUNT; class ++) {
        if (has_bit(classes, class)) {
            Peers peers = lane_alone(machine, class, order->lane);
            log_flush(machine, &peers, order->semantics, order->scope, makes_visible);
        }
    }
}

void offers_acquire(Machine *machine, const Offers *offers, const AtomicOrder *order) {
    if (!order->semantics.acquires) {
        return;
    }
    FOR_EACH (offer, offers) {
        if (has_bit(order->semantics.classes, offer->class) && offer->scope <= order->scope &&
            is_for(machine, offer, order->lane)) {
            Peers peers = lane_alone(machine, offer->class, order->lane);
            if (!view_includes(peers.sync->known, offer->view)) {
                view_add(&edit_sync_state(machine, &peers)->known, offer->view);
            }
        }
    }
    if (order->semantics.makes_visible) {
        log_for_classes(machine, order, true);
    }
}

void offers_receive(Machine *machine, const Offers *offers, const AtomicOrder *order) {
    FOR_EACH (offer, offers) {
        if (is_for(machine, offer, order->lane)) {
            Peers peers = lane_alone(machine, offer->class, order->lane);
            receive(machine, &peers, offer->scope, offer->view, (uint8_t)(1U << order->carrier));
        }
    }
}

// Offers within workgroups that have finished make room.
static Offer *offer_for(const Machine *machine, Offers *offers, MemoryClass class, Spread scope,
                        uint32_t lane) {
    Offer wanted = {class, scope, scope_instance(machine, lane, scope).first, NULL};
    Offer *lapsed = NULL;
    FOR_EACH (offer, offers) {
        if (offer->class == class && offer->scope == scope && offer->first == wanted.first) {
            return offer;
        }
        bool running = offer->first - dispatch_lane(machine, 0) < machine->lanes;
        lapsed = running || offer->scope == SPREAD_DISPATCH ? lapsed : offer;
    }
    if (lapsed) {
        view_drop(lapsed->view);
        *lapsed = wanted;
        return lapsed;
    }
    VEC_PUSH(offers, wanted);
    return &offers->items[offers->count - 1];
}

static void release_class(Machine *machine, Offers *offers, const AtomicOrder *order,
                          MemoryClass class) {
    const SyncState *sync = lane_alone(machine, class, order->lane).sync;
    bool releases = order->semantics.releases && has_bit(order->semantics.classes, class);
    uint32_t lane = dispatch_lane(machine, order->lane);
    for (Spread scope = SPREAD_SUBGROUP; scope < SPREAD_COUNT; scope++) {
        Release released = sync->released[scope];
        if (releases && scope <= order->scope &&
            has_bit(machine->code->model.scopes[class], scope)) {
            Offer *offer = offer_for(machine, offers, class, scope, lane);
            view_add(&offer->view, sync->known);
            view_add_span(&offer->view,
                          (LaneSpan){lane, lane + 1, machine->memories->orderings.clock + 1});
        }
        if (has_bit(released.carriers, order->carrier)) {
            Offer *offer = offer_for(machine, offers, class, scope, lane);
            view_add(&offer->view, released.view);
            view_add_span(&offer->view, (LaneSpan){lane, lane + 1, released.clock});
        }
    }
}

void offers_release(Machine *machine, Offers *offers, const AtomicOrder *order) {
    if (order->semantics.makes_available) {
        log_for_classes(machine, order, false);
    }
    for (MemoryClass class = 0; class < CLASS_COUNT; class ++) {
        if (has_bit(machine->memories->orderings.classes, class)) {
            release_class(machine, offers, order, class);
        }
    }
}

Offers offers_copy(const Offers *offers) {
    Offers copy = {0};
    FOR_EACH (offer, offers) {
        view_keep(offer->view);
        VEC_PUSH(&copy, *offer);
    }
    return copy;
}

void offers_free(Offers *offers) {
    FOR_EACH (offer, offers) {
        view_drop(offer->view);
    }
    VEC_FREE(offers);
}

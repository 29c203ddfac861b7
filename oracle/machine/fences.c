// Synchronizes-with by memory barriers and control barriers. A release fence sets aside what
// happens before it; a control barrier or an atomic hands that to others; their acquire fences take
// it up. Both fences must have the other in scope, so all this is kept by the scope that it holds
// for. The caller ticks the clock once all lanes have run the instruction.
#include "oracle/machine/memory.h"
#include "oracle/machine/subgroup.h"

static void acquire(Machine *machine, const MemoryOrder *order, Peers *peers) {
    for (Spread scope = SPREAD_SUBGROUP; scope <= order->scope; scope++) {
        Release received = peers->sync->received[scope];
        if ((received.carriers & order->semantics.classes) &&
            !view_includes(peers->sync->known, received.view)) {
            view_add(&edit_sync_state(machine, peers)->known, received.view);
        }
    }
}

static void release(Machine *machine, const MemoryOrder *order, Peers *peers) {
    const MemoryModel *model = &machine->code->model;
    SyncState *sync = edit_sync_state(machine, peers);
    for (Spread scope = SPREAD_SUBGROUP; scope <= order->scope; scope++) {
        if (has_bit(model->scopes[peers->class], scope)) {
            Release *released = &sync->released[scope];
            view_add(&released->view, sync->known);
            released->clock = machine->memories->orderings.clock + 1;
            released->carriers |= model->is_vulkan ? order->semantics.classes : ALL_CLASSES;
        }
    }
}

// `is_last`: the instruction has acquired all that it will.
static void fence(Machine *machine, const MemoryOrder *order, MemoryClass class, Tangle lanes,
                  bool is_last) {
    Semantics semantics = order->semantics;
    while (has_bit(semantics.classes, class) && lanes.count > 0) {
        Peers peers = take_peers(machine, class, &lanes);
        if (semantics.acquires) {
            acquire(machine, order, &peers);
        }
        if (semantics.releases) {
            release(machine, order, &peers);
        }
        if (is_last && semantics.makes_available) {
            log_flush(machine, &peers, semantics, order->scope, false);
        }
        if (is_last && semantics.makes_visible) {
            log_flush(machine, &peers, semantics, order->scope, true);
        }
    }
}

void run_fence(Machine *machine, const Op *op, Tangle lanes) {
    for (MemoryClass class = 0; class < CLASS_COUNT; class ++) {
        if (has_bit(machine->memories->orderings.classes, class)) {
            fence(machine, &op->order, class, lanes, true);
        }
    }
}

void receive(Machine *machine, Peers *peers, Spread scope, View *view, uint8_t carriers) {
    const MemoryModel *model = &machine->code->model;
    bool needs_acquire =
        model->is_vulkan || (model->has_ordered_atomics && carriers != ALL_CLASSES);
    const SyncState *old = peers->sync;
    const Release *kept = needs_acquire ? &old->received[scope] : &old->released[scope];
    if (!view || (view_includes(kept->view, view) && (kept->carriers & carriers) == carriers)) {
        return;
    }
    SyncState *sync = edit_sync_state(machine, peers);
    if (needs_acquire) {
        view_add(&sync->received[scope].view, view);
        sync->received[scope].carriers |= carriers;
    } else { // those accesses are complete, so they also go wherever this lane's next message does
        view_add(&sync->known, view);
        view_add(&sync->released[scope].view, view);
        sync->released[scope].carriers = ALL_CLASSES;
    }
}

// The lanes are all in one instance of the scope.
static void exchange(Machine *machine, MemoryClass class, Spread scope, Tangle lanes) {
    View *pooled = NULL;
    for (Tangle rest = lanes; rest.count > 0;) {
        Peers peers = take_peers(machine, class, &rest);
        const Release *released = &peers.sync->released[scope];
        view_add(&pooled, released->view);
        view_add_span(&pooled, (LaneSpan){dispatch_lane(machine, peers.first),
                                          dispatch_lane(machine, peers.end), released->clock});
    }
    for (Tangle rest = lanes; pooled && rest.count > 0;) {
        Peers peers = take_peers(machine, class, &rest);
        receive(machine, &peers, scope, pooled, ALL_CLASSES);
    }
    view_drop(pooled);
}

static void exchange_at_each_scope(Machine *machine, MemoryClass class, Tangle lanes) {
    unsigned scopes = machine->code->model.scopes[class];
    for (Spread scope = SPREAD_DISPATCH; scope > SPREAD_SUBGROUP; scope--) {
        if (has_bit(scopes, scope)) {
            exchange(machine, class, scope, lanes);
        }
    }
    while (has_bit(scopes, SPREAD_SUBGROUP) && lanes.count > 0) {
        exchange(machine, class, SPREAD_SUBGROUP, take_cluster(&lanes, machine->size));
    }
}

// Its own fence counts on both sides: what it acquires here, it releases to later atomics.
void run_control_barrier(Machine *machine, const Op *op, Tangle lanes) {
    for (MemoryClass class = 0; class < CLASS_COUNT; class ++) {
        if (has_bit(machine->memories->orderings.classes, class)) {
            fence(machine, &op->order, class, lanes, false);
            exchange_at_each_scope(machine, class, lanes);
            fence(machine, &op->order, class, lanes, true);
            join_peers(machine, class, lanes);
        }
    }
}

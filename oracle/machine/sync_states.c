// The storage of each lane's SyncState, which is copied when only some of the lanes that share it
// change it.
#include "oracle/machine/memory.h"

static const SyncState UNORDERED = {0};

static void drop_sync_state(SyncState *sync, uint32_t references) {
    if (!sync || (sync->references -= references) > 0) {
        return;
    }
    view_drop(sync->known);
    for (Spread scope = 0; scope < SPREAD_COUNT; scope++) {
        view_drop(sync->released[scope].view);
        view_drop(sync->received[scope].view);
    }
    free(sync);
}

static void clear_sync_states(Orderings *orderings, uint32_t lanes) {
    for (MemoryClass class = 0; class < CLASS_COUNT; class ++) {
        SyncState **sync_states = orderings->sync_states[class];
        for (uint32_t lane = 0; sync_states && lane < lanes; lane++) {
            drop_sync_state(sync_states[lane], 1);
            sync_states[lane] = NULL;
        }
    }
}

void orderings_start(Orderings *orderings, uint8_t classes, uint32_t lanes) {
    orderings->classes = classes;
    for (MemoryClass class = 0; class < CLASS_COUNT; class ++) {
        if (has_bit(orderings->classes, class)) {
            orderings->sync_states[class] = mem_zeroed(lanes, sizeof(SyncState *));
        }
    }
}

void orderings_start_batch(Machine *machine) {
    Orderings *orderings = &machine->memories->orderings;
    orderings->clock = 0;
    clear_sync_states(orderings, machine->lanes);
    if (machine->memories->crowds.isolated) {
        flush_logs_free(orderings);
    }
}

void orderings_free(Orderings *orderings, uint32_t lanes) {
    clear_sync_states(orderings, lanes);
    for (MemoryClass class = 0; class < CLASS_COUNT; class ++) {
        free(orderings->sync_states[class]);
    }
    flush_logs_free(orderings);
}

View *known_to(const Machine *machine, MemoryClass class, uint32_t lane) {
    SyncState **sync_states = machine->memories->orderings.sync_states[class];
    return sync_states && sync_states[lane] ? sync_states[lane]->known : NULL;
}

Peers take_peers(const Machine *machine, MemoryClass class, Tangle *lanes) {
    SyncState **sync_states = machine->memories->orderings.sync_states[class];
    uint32_t first = lanes->lanes[0];
    uint32_t count = 1;
    while (count < lanes->count && lanes->lanes[count] == first + count &&
           sync_states[first + count] == sync_states[first]) {
        count++;
    }
    lanes->lanes += count;
    lanes->count -= count;
    return (Peers){class, first, first + count,
                   sync_states[first] ? sync_states[first] : &UNORDERED};
}

static void replace_sync_state(Machine *machine, Peers *peers, SyncState *sync) {
    SyncState **sync_states = machine->memories->orderings.sync_states[peers->class];
    sync->references += peers->end - peers->first;
    drop_sync_state(sync_states[peers->first], peers->end - peers->first);
    for (uint32_t lane = peers->first; lane < peers->end; lane++) {
        sync_states[lane] = sync;
    }
    peers->sync = sync;
}

SyncState *edit_sync_state(Machine *machine, Peers *peers) {
    SyncState *sync = machine->memories->orderings.sync_states[peers->class][peers->first];
    if (sync && sync->references == peers->end - peers->first) {
        return sync;
    }
    sync = mem_copy(peers->sync, sizeof *sync);
    sync->references = 0;
    view_keep(sync->known);
    for (Spread scope = 0; scope < SPREAD_COUNT; scope++) {
        view_keep(sync->released[scope].view);
        view_keep(sync->received[scope].view);
    }
    replace_sync_state(machine, peers, sync);
    return sync;
}

static bool same_release(const Release *a, const Release *b) {
    return a->view == b->view && a->clock == b->clock && a->carriers == b->carriers;
}

static bool same_sync_state(const SyncState *a, const SyncState *b) {
    bool same = a->known == b->known;
    for (Spread scope = 0; same && scope < SPREAD_COUNT; scope++) {
        same = same_release(&a->released[scope], &b->released[scope]) &&
               same_release(&a->received[scope], &b->received[scope]);
    }
    return same;
}

void join_peers(Machine *machine, MemoryClass class, Tangle lanes) {
    SyncState **sync_states = machine->memories->orderings.sync_states[class];
    for (SyncState *previous = NULL; lanes.count > 0;) {
        Peers peers = take_peers(machine, class, &lanes);
        if (previous && previous != peers.sync && same_sync_state(previous, peers.sync)) {
            replace_sync_state(machine, &peers, previous);
        }
        previous = sync_states[peers.first];
    }
}

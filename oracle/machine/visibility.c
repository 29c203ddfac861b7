// Availability and visibility. A write reaches another invocation through a memory domain that
// holds both. It gets there by its own operation or by later ones, each of which may take it from a
// domain to a wider one; visibility operations bring it down again in the same way.
#include "oracle/machine/memory.h"

void log_flush(Machine *machine, const Peers *peers, Semantics semantics, Spread scope,
               bool makes_visible) {
    Orderings *orderings = &machine->memories->orderings;
    LaneSpan lanes = {dispatch_lane(machine, peers->first), dispatch_lane(machine, peers->end),
                      orderings->clock + 1};
    size_t workgroup = lanes.first / machine->workgroup_lanes;
    while (orderings->logs.count <= workgroup) {
        VEC_PUSH(&orderings->logs, (FlushLog){0});
    }
    FlushLog *log = &orderings->logs.items[workgroup];
    VEC_PUSH(makes_visible ? &log->visible : &log->available,
             (Flush){lanes, semantics.classes, scope, peers->class, view_keep(peers->sync->known)});
}

static void flushes_free(Flushes *flushes) {
    FOR_EACH (flush, flushes) {
        view_drop(flush->known);
    }
    VEC_FREE(flushes);
}

void flush_logs_free(Orderings *orderings) {
    FOR_EACH (log, &orderings->logs) {
        flushes_free(&log->available);
        flushes_free(&log->visible);
    }
    VEC_FREE(&orderings->logs);
}

// The write that is being followed.
typedef struct {
    const Machine *machine;
    MemoryClass class;
    Flush own; // the write, with its own availability operation
} Write;

static const FlushLog *log_of(const Machine *machine, uint32_t lane) {
    static const FlushLog EMPTY = {0};
    const Orderings *orderings = &machine->memories->orderings;
    size_t workgroup = lane / machine->workgroup_lanes;
    return workgroup < orderings->logs.count ? &orderings->logs.items[workgroup] : &EMPTY;
}

// Whether what some lane of `earlier` did happens before the operation.
static bool precedes(const Flush *earlier, const Flush *later) {
    LaneSpan lanes = earlier->lanes;
    if (!span_is_empty(span_within(lanes, later->lanes)) && lanes.clock <= later->lanes.clock) {
        return true;
    }
    return !span_is_empty(lanes) && has_bit(earlier->classes, later->ordered_by) &&
           view_has_any(later->known, lanes);
}

// The operation as those of its lanes made it that share a scope with `lane`.
static Flush near(const Machine *machine, Flush flush, uint32_t lane, Spread scope) {
    flush.lanes = span_within(flush.lanes, scope_instance(machine, lane, scope));
    return flush;
}

// Whether the write is in the writer's instance of the domain before the operation.
static bool is_available(const Write *write, Spread domain, const Flush *later) {
    if (write->own.scope >= domain && precedes(&write->own, later)) {
        return true;
    }
    const Flushes *log = &log_of(write->machine, write->own.lanes.first)->available;
    for (size_t i = log->count; i-- > 0 && log->items[i].lanes.clock >= write->own.lanes.clock;) {
        const Flush *flush = &log->items[i];
        for (Spread from = SPREAD_INVOCATION;
             has_bit(flush->classes, write->class) && flush->scope >= domain && from < domain;
             from++) {
            Flush step = near(write->machine, *flush, write->own.lanes.first, from);
            if (precedes(&step, later) && is_available(write, from, &step)) {
                return true;
            }
        }
    }
    return false;
}

// Whether the visibility operation brings the write in from a domain of `least` or wider.
static bool is_visible(const Write *write, Spread least, const Flush *flush) {
    const Machine *machine = write->machine;
    for (Spread domain = least; domain <= flush->scope; domain++) {
        Flush sharing = near(machine, *flush, write->own.lanes.first, domain);
        if (!span_is_empty(sharing.lanes) && is_available(write, domain, &sharing)) {
            return true;
        }
    }
    const Flushes *log = &log_of(machine, flush->lanes.first)->visible;
    for (Spread domain = least; domain <= MIN(flush->scope, SPREAD_WORKGROUP); domain++) {
        for (size_t i = log->count; i-- > 0;) {
            Flush step = near(machine, log->items[i], flush->lanes.first, domain);
            if (has_bit(step.classes, write->class) && step.scope > domain &&
                precedes(&step, flush) && is_visible(write, domain + 1, &step)) {
                return true;
            }
        }
    }
    return false;
}

bool write_reaches(const Machine *machine, MemoryClass class, const Access *write,
                   const Access *now, bool only_reads) {
    if (machine->memories->orderings.logs.count == 0) {
        return false; // the accesses' own operations were not enough
    }
    Write followed = {
        machine, class, {access_span(write), (uint8_t)(1U << class), write->scope, class, NULL}};
    uint32_t lane = now->who - 1;
    Flush own = {access_span(now), (uint8_t)(1U << class), now->scope, class,
                 known_to(machine, class, lane - dispatch_lane(machine, 0))};
    if (!only_reads) {
        for (Spread domain = SPREAD_SUBGROUP; domain < SPREAD_COUNT; domain++) {
            if (span_holds(scope_instance(machine, lane, domain), followed.own.lanes) &&
                is_available(&followed, domain, &own)) {
                return true;
            }
        }
        return false;
    }
    if (is_visible(&followed, SPREAD_SUBGROUP, &own)) {
        return true;
    }
    // A lane's visibility operation does all that its earlier ones of no wider scope did.
    const Flushes *log = &log_of(machine, lane)->visible;
    Spread tried[CLASS_COUNT] = {0};
    for (size_t i = log->count; i-- > 0;) {
        Flush step = near(machine, log->items[i], lane, SPREAD_INVOCATION);
        if (has_bit(step.classes, class) && step.scope > tried[step.ordered_by] &&
            !span_is_empty(step.lanes)) {
            tried[step.ordered_by] = step.scope;
            if (is_visible(&followed, SPREAD_SUBGROUP, &step)) {
                return true;
            }
        }
    }
    return false;
}

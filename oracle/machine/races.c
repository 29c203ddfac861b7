// Data races: two accesses to a cell, one of them a write, that are neither location-ordered nor
// atomics with each other in scope.
#include "oracle/machine/races.h"

// Set field by field: from an initializer, GCC builds the bit fields in memory and stalls on them.
static inline void set_access(Access *access, const Machine *machine, const Op *op, uint32_t lane) {
    uint32_t who = dispatch_lane(machine, lane) + 1;
    uint32_t clock = machine->memories->orderings.clock;
    uint32_t position = op->inst->position;
    MemoryOrder order = op->order;
    access->who = who;
    access->clock = clock;
    access->position = position & ((1U << ACCESS_POSITION_BITS) - 1);
    access->scope = order.scope & 3U;
    access->is_private = order.is_private;
    access->changed = false;
    access->others = 0;
}

Access access_by(const Machine *machine, const Op *op, uint32_t lane) {
    Access access;
    set_access(&access, machine, op, lane);
    return access;
}

void meeting_start(Meeting *meeting, Machine *machine, const Op *op, Memory *memory, size_t offset,
                   uint32_t lane) {
    meeting->machine = machine;
    meeting->op = op;
    meeting->memory = memory;
    meeting->offset = offset;
    meeting->lane = lane;
    set_access(&meeting->now, machine, op, lane);
    meeting->only_reads = op->kind == OP_ATOMIC ? op->code == ATOMIC_LOAD : op->kind != OP_STORE;
}

typedef struct {
    const Meeting *meeting;
    const View *known;
    Earlier kind;
    uint32_t writer; // for hides_write: as Access.who
} RaceQuery;

static RaceQuery query_for(const Meeting *meeting, Earlier kind) {
    return (RaceQuery){meeting, known_to(meeting->machine, meeting->memory->class, meeting->lane),
                       .kind = kind};
}

static bool in_scope(const Meeting *meeting, Spread scope, LaneSpan lanes) {
    return span_holds(scope_instance(meeting->machine, meeting->now.who - 1, scope), lanes);
}

static bool is_own(const Meeting *meeting, LaneSpan lanes) {
    return lanes.first + 1 == meeting->now.who && lanes.end == meeting->now.who;
}

// Whether a read's visibility operation does nothing for a later read of the same cell.
static bool hides_write(const void *context, const Access *read, LaneSpan lanes) {
    const RaceQuery *query = context;
    const Meeting *meeting = query->meeting;
    if (lanes.end - lanes.first > 1) {
        return false;
    }
    if (read->scope == SPREAD_INVOCATION || read->who == query->writer) {
        return true;
    }
    return !is_own(meeting, lanes) &&
           !(view_has_all(query->known, lanes) &&
             in_scope(meeting, MIN(meeting->now.scope, (Spread)read->scope - 1), lanes));
}

// The cell's reads all came after its last store.
static bool was_made_visible(const RaceQuery *query, const Access *write) {
    const Memories *memories = query->meeting->machine->memories;
    const Cell *cell = cell_met(query->meeting);
    const AtomicCell *atomics = atomics_of(memories, cell);
    RaceQuery reads = *query;
    reads.writer = write->who;
    Access read;
    return query->meeting->only_reads && write->who == cell->write.who &&
           (!accesses_all(&memories->crowds, &cell->read, hides_write, &reads, &read) ||
            (atomics &&
             !accesses_all(&memories->crowds, &atomics->loads, hides_write, &reads, &read)));
}

static bool is_ordered(const void *context, const Access *earlier, LaneSpan lanes) {
    const RaceQuery *query = context;
    const Meeting *meeting = query->meeting;
    Spread mutual = MIN(earlier->scope, meeting->now.scope);
    if (is_own(meeting, lanes) || (query->kind & BOTH_ATOMIC && in_scope(meeting, mutual, lanes))) {
        return true;
    }
    if (earlier->is_private || meeting->now.is_private) {
        return false;
    }
    bool happens_before = view_has_all(query->known, lanes);
    if (!(query->kind & EARLIER_WRITES)) {
        return happens_before;
    }
    if (happens_before && in_scope(meeting, meeting->only_reads ? mutual : earlier->scope, lanes)) {
        return true;
    }
    return lanes.end - lanes.first == 1 &&
           (write_reaches(meeting->machine, meeting->memory->class, earlier, &meeting->now,
                          meeting->only_reads) ||
            (happens_before && was_made_visible(query, earlier)));
}

static bool find_unordered(const Meeting *meeting, const Access *earlier, Earlier kind,
                           Access *found) {
    RaceQuery query = query_for(meeting, kind);
    return !accesses_all(&meeting->machine->memories->crowds, earlier, is_ordered, &query, found);
}

bool follows_others(const Meeting *meeting, const Access *earlier, Earlier kind) {
    Access other;
    return !find_unordered(meeting, earlier, kind, &other);
}

static bool is_unknown(const void *context, const Access *earlier, LaneSpan lanes) {
    (void)earlier;
    const RaceQuery *query = context;
    return !view_has_any(query->known, lanes) &&
           !span_holds(lanes, access_span(&query->meeting->now));
}

bool follows_any(const Meeting *meeting, const Access *earlier) {
    RaceQuery query = query_for(meeting, EARLIER_READS);
    Access other;
    return !accesses_all(&meeting->machine->memories->crowds, earlier, is_unknown, &query, &other);
}

Hindsight *hindsight_at(Memory *memory, size_t offset) {
    if (!memory->hindsight) {
        memory->hindsight = mem_zeroed(memory_cells(memory), sizeof(Hindsight));
    }
    return &memory->hindsight[offset % memory->size >> memory->shift];
}

// For the races that a barrier or an atomic seems to prevent.
static const char *race_hint(const Meeting *meeting, const Access *other, Earlier kind) {
    if (!view_has_all(query_for(meeting, kind).known, access_span(other))) {
        return kind & BOTH_ATOMIC ? "both are atomic, but one's scope leaves the other out" : NULL;
    }
    return other->is_private || meeting->now.is_private
               ? "nothing orders a private access: declare the memory coherent or nonprivate"
               : "the write is not made available and visible at a scope that holds both: declare "
                 "the memory coherent";
}

static void report_race(const Meeting *meeting, const Access *other, Earlier kind, bool matters) {
    Machine *machine = meeting->machine;
    InterleavingFacts *facts = &machine->facts;
    NoteKind which = matters ? NOTE_RACE : NOTE_IDLE_RACE;
    bool is_sure = facts->left_out == SPREAD_INVOCATION;
    State race = blame(machine, LEVEL_RISKY, which, meeting->op->inst->position, meeting->lane);
    Note *note = race & MAX_CAUSE ? machine->notes.causes.items[race & MAX_CAUSE] : NULL;
    if (note && !note->cause) {
        Note *partner = POOL_NEW(&machine->notes.pool, Note, 1);
        *partner = note_place(machine, other->position, other->who - 1);
        partner->kind = which;
        note->cause = partner;
        note->hint = race_hint(meeting, other, kind);
        note->possible = !is_sure;
    }
    facts->may_race |= !is_sure;
    if (note && !note->possible && (!facts->race || facts->race->kind > which)) {
        facts->race = note;
    }
    machine->unproved = note && wants_doubt(machine, which) ? note : machine->unproved;
    if (matters && !machine->schedule && !hindsight_at(meeting->memory, meeting->offset)->race) {
        hindsight_at(meeting->memory, meeting->offset)->race = race;
        machine->run_again |= meeting->memory->was_read;
    }
}

// The memory model makes no exception for a race on equal values, though no device can show one.
bool check_others(const Meeting *meeting, const Access *earlier, Earlier kind, bool matters) {
    Access other;
    if (!find_unordered(meeting, earlier, kind, &other)) {
        return true;
    }
    report_race(meeting, &other, kind, matters);
    return false;
}

void track_read(Machine *machine, Memory *memory, size_t offset, const Op *op, uint32_t lane) {
    Meeting meeting;
    meeting_start(&meeting, machine, op, memory, offset, lane);
    Cell *cell = cell_met(&meeting);
    const AtomicCell *atomics = atomics_of(machine->memories, cell);
    check_order(&meeting, &cell->write, EARLIER_WRITES, cell->write.changed);
    if (atomics) {
        check_order(&meeting, &atomics->updates, EARLIER_WRITES, atomics->updates.changed);
    }
    accesses_add(&machine->memories->crowds, &cell->read, meeting.now);
}

// A store replaces the record of the accesses before it: whatever is not ordered after it races
// with it anyway.
void track_write(Machine *machine, Memory *memory, size_t offset, const Op *op, uint32_t lane,
                 bool changes) {
    Meeting meeting;
    meeting_start(&meeting, machine, op, memory, offset, lane);
    Crowds *crowds = &machine->memories->crowds;
    Cell *cell = cell_met(&meeting);
    AtomicCell *atomics = atomics_of(machine->memories, cell);
    meeting.now.changed = changes || (cell->write.who == meeting.now.who && cell->write.changed);
    if (check_order(&meeting, &cell->write, EARLIER_WRITES, changes)) {
        accesses_clear(crowds, &cell->write);
    }
    if (check_order(&meeting, &cell->read, EARLIER_READS, changes)) {
        accesses_clear(crowds, &cell->read);
    }
    if (atomics) { // storing the value that is there matters too, since they could leave another
        meeting.now.changed |= atomics->updates.changed;
        check_order(&meeting, &atomics->updates, EARLIER_WRITES,
                    changes || atomics->updates.changed);
        check_order(&meeting, &atomics->loads, EARLIER_READS, changes);
        atomic_cell_clear(crowds, atomics);
    }
    accesses_add(crowds, &cell->write, meeting.now);
    machine->memories->polls.changes += changes;
}

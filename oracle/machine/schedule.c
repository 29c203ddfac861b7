// Control flow as any conforming device might run it: tangles move in a random order, and split and
// join wherever the mode lets them. turns.c says who goes next. This checks the oracle, so it
// shares none of tangles.c's reasoning: it just keeps the promises that the specs make, and no
// others.
#include "oracle/machine/helpers.h"
#include "oracle/machine/memory.h"
#include "oracle/machine/turns.h"

typedef struct Promise Promise;

// Lanes that will be one tangle again at a block, or after a call.
struct Promise {
    Promise *outer;
    const Routine *routine;
    const CodeBlock *header; // NULL for a call
    const CodeBlock *target;
    uint32_t awaited; // lanes that have neither come nor escaped
    bool broken;      // a lane escaped, and the mode is not maximal
};

typedef struct {
    const CodeBlock *block;
    uint32_t op;
} Point;

typedef struct {
    Mask *mask;
    uint32_t count;
    uint32_t first; // lane
    Point at;
    Promise *promise; // the innermost
    bool waiting;     // at that promise's target
    bool fresh;       // it has come to the block, and not yet started it
    bool at_barrier;
} Strand;

typedef struct {
    Machine *machine;
    VEC(Strand) strands;
    Turns turns;
    Point *returns;     // by routine and lane
    uint64_t *keys;     // by lane, for split_off
    uint32_t eagerness; // in 4: how often strands at the same point join
    bool patient;       // strands at a subgroup op let all the others go first
    bool splits_cases;  // by selector value, not just by target
    uint32_t mortality; // in 8: how often a turn begins with the end of a dead quad
    Mask *excused;      // by lane, in a draw: control flow is uniform without it
    Pool pool;
} Schedule;

static bool share_workgroup(const Schedule *schedule, const Strand *a, const Strand *b) {
    const uint32_t *workgroup_of = schedule->machine->memories->workgroup_of;
    return workgroup_of[a->first] == workgroup_of[b->first];
}

// Whether it is all that the mode promises a rejoin to: any tangle, a subgroup or the workgroup.
static bool is_promised(const Schedule *schedule, const Strand *strand) {
    const Machine *machine = schedule->machine;
    if (machine->mode == MODE_MAXIMAL) {
        return true;
    }
    uint32_t unit = machine->mode == MODE_CORE ? machine->workgroup_lanes : machine->size;
    uint32_t first = strand->first / unit * unit;
    for (uint32_t lane = first; lane < first + unit; lane++) {
        if (machine->present[lane] && !strand->mask[lane] && !schedule->excused[lane]) {
            return false;
        }
    }
    return true;
}

// Whether a promise is broken if the strand escapes it.
static bool breaks_promises(const Schedule *schedule, const Strand *strand) {
    const Machine *machine = schedule->machine;
    for (uint32_t lane = strand->first; machine->mode != MODE_MAXIMAL && lane < machine->lanes;
         lane++) {
        if (strand->mask[lane] && !schedule->excused[lane]) {
            return true;
        }
    }
    return false;
}

// Where the mode promises nothing, one is made that is broken from the start: a lane that jumps to
// its target must still be taken out of the promises within.
static void promise(Schedule *schedule, Strand *strand, const Routine *routine,
                    const CodeBlock *header, const CfgNode *target) {
    Promise *made = POOL_NEW(&schedule->pool, Promise, 1);
    *made = (Promise){strand->promise,           routine,       header,
                      block_of(routine, target), strand->count, !is_promised(schedule, strand)};
    strand->promise = made;
}

// Takes the lanes out of their promises, from the innermost on, until one is kept at `target`;
// NULL means a return. Lanes that stay inside all their constructs escape nothing.
static void arrive(const Schedule *schedule, Strand *strand, const Routine *routine,
                   const CodeBlock *target) {
    Promise *kept = strand->promise;
    // Lanes that joined others in a shared function may have come back with their broken promises.
    while (kept && (kept->routine == routine ? kept->target != target : kept->broken && target)) {
        kept = kept->outer;
    }
    bool found = kept && kept->routine == routine;
    if (!found && target) {
        return;
    }
    for (; strand->promise != kept; strand->promise = strand->promise->outer) {
        strand->promise->awaited -= strand->count;
        strand->promise->broken |= breaks_promises(schedule, strand);
    }
    if (found) {
        kept->awaited -= strand->count;
        strand->waiting = true;
    }
}

static void absorb(Schedule *schedule, Strand *strand, Strand *other) {
    for (uint32_t lane = 0; lane < schedule->machine->lanes; lane++) {
        strand->mask[lane] |= other->mask[lane];
    }
    strand->count += other->count;
    strand->first = MIN(strand->first, other->first);
    other->count = 0;
}

static void drop_empty_strands(Schedule *schedule) {
    size_t kept = 0;
    FOR_EACH (strand, &schedule->strands) {
        if (strand->count > 0) {
            schedule->strands.items[kept++] = *strand;
        } else {
            free(strand->mask);
        }
    }
    schedule->strands.count = kept;
}

// Lets the strands go that wait for a promise which is now kept, or broken.
static void release(Schedule *schedule) {
    FOR_EACH (strand, &schedule->strands) {
        while (strand->count > 0 && strand->waiting &&
               (strand->promise->awaited == 0 || strand->promise->broken)) {
            Promise *done = strand->promise;
            FOR_EACH (other, &schedule->strands) {
                if (other != strand && other->waiting && other->promise == done && !done->broken) {
                    absorb(schedule, strand, other);
                }
            }
            strand->waiting = false;
            strand->promise = done->outer;
            if (done->target) { // the block may end the next construct as well
                arrive(schedule, strand, done->routine, done->target);
            }
        }
    }
    drop_empty_strands(schedule);
}

static Promise *binding_promise(const Strand *strand) {
    Promise *promise = strand->promise;
    while (promise && promise->broken) {
        promise = promise->outer;
    }
    return promise;
}

static bool may_join(const Schedule *schedule, const Strand *a, const Strand *b) {
    const Machine *machine = schedule->machine;
    if (a == b || b->count == 0 || b->waiting || b->at_barrier || a->at.block != b->at.block ||
        a->at.op != b->at.op || a->fresh != b->fresh || binding_promise(a) != binding_promise(b)) {
        return false;
    }
    if (machine->mode == MODE_CORE) {
        return share_workgroup(schedule, a, b);
    }
    bool at_case = a->fresh && a->promise && a->promise->header && a->promise->header->case_values;
    return (a->first ^ b->first) < machine->size &&
           (machine->mode == MODE_SUBGROUP_UNIFORM || at_case);
}

// Moves the lanes for which `key` gives what it gives for the first of them into a new strand.
static Strand split_off(Schedule *schedule, Strand *strand, const uint64_t *keys) {
    Strand piece = *strand;
    piece.mask = mem_zeroed(schedule->machine->lanes, sizeof(Mask));
    piece.count = 0;
    uint32_t left = 0;
    for (uint32_t lane = piece.first; piece.count + left < strand->count; lane++) {
        if (strand->mask[lane] && keys[lane] == keys[piece.first]) {
            strand->mask[lane] = 0;
            piece.mask[lane] = -1;
            piece.count++;
        } else if (strand->mask[lane] && left++ == 0) {
            strand->first = lane;
        }
    }
    strand->count = left;
    return piece;
}

// Some of a strand's lanes end where they are, and so will come to none of its promises.
static void end_lanes(Schedule *schedule, Strand *strand, uint32_t count, bool breaks) {
    Promise *promise = strand->waiting ? strand->promise->outer : strand->promise;
    for (; promise; promise = promise->outer) {
        promise->awaited -= count;
        promise->broken |= breaks;
    }
    turns_finish(&schedule->turns, strand->first, count);
    strand->count -= count;
}

// A quad of nothing but helpers may end at any point, and control flow stays as uniform as it was.
static void end_dead_quad(Schedule *schedule) {
    Words *dead = &schedule->machine->helpers->dead;
    uint32_t first = dead->items[--dead->count] * QUAD_SIZE;
    for (uint32_t lane = first; lane < first + QUAD_SIZE; lane++) {
        FOR_EACH (strand, &schedule->strands) {
            if (strand->count > 0 && strand->mask[lane]) {
                end_lanes(schedule, strand, 1, false);
                strand->mask[lane] = 0;
                schedule->excused[lane] = -1;
            }
            while (strand->count > 0 && !strand->mask[strand->first]) {
                strand->first++;
            }
        }
    }
    drop_empty_strands(schedule);
    release(schedule);
}

static void leave_block(Schedule *schedule, Strand strand) {
    Machine *machine = schedule->machine;
    const CodeBlock *block = strand.at.block;
    const Routine *routine = block->routine;
    bool returns = block->node->successor_count == 0;
    const Point *points = schedule->returns + (size_t)routine->index * machine->lanes;
    if (machine->helpers && returns) {
        helpers_leave(machine, block);
    }
    if (block_terminates(block)) {
        end_lanes(schedule, &strand, strand.count, breaks_promises(schedule, &strand));
        free(strand.mask);
        return;
    }
    if (block->node->merge && !block->node->continue_target) {
        promise(schedule, &strand, routine, block, block->node->merge);
    }
    uint64_t *keys = schedule->keys;
    FOR_EACH_LANE (lane, &machine->active) {
        if (returns) {
            keys[lane] = points[lane].block ? (uint64_t)points[lane].block->index << 32 : 0;
            keys[lane] |= points[lane].op;
        } else if (block->case_values && schedule->splits_cases) {
            keys[lane] = values_of(machine, block->selector)[lane];
        } else {
            keys[lane] = block_successor(block, chosen_edge(machine, block, lane))->index;
        }
    }
    while (strand.count > 0) {
        Strand piece = split_off(schedule, &strand, keys);
        uint32_t lane = piece.first;
        piece.at = returns ? points[lane]
                           : (Point){block_successor(block, chosen_edge(machine, block, lane)), 0};
        piece.fresh = !returns;
        arrive(schedule, &piece, routine, returns ? NULL : piece.at.block);
        if (!piece.at.block) { // it has left the entry point
            turns_finish(&schedule->turns, lane, piece.count);
            piece.count = 0;
        }
        VEC_PUSH(&schedule->strands, piece);
    }
    free(strand.mask);
}

static void start_block(Schedule *schedule, Strand *strand) {
    const CodeBlock *block = strand->at.block;
    strand->fresh = false;
    if (!block->node->continue_target) {
        return;
    }
    const Promise *around = binding_promise(strand);
    if (!around || around->header != block) {
        promise(schedule, strand, block->routine, block, block->node->merge);
    }
    promise(schedule, strand, block->routine, block, block->node->continue_target);
    strand->promise->broken = schedule->machine->mode != MODE_MAXIMAL;
}

static void call(Schedule *schedule, Strand *strand, const Routine *callee) {
    Machine *machine = schedule->machine;
    FOR_EACH_LANE (lane, &machine->active) {
        schedule->returns[(size_t)callee->index * machine->lanes + lane] = strand->at;
    }
    if (machine->mode == MODE_MAXIMAL) {
        promise(schedule, strand, callee, NULL, NULL);
    }
    strand->at = (Point){callee->blocks, 0};
    strand->fresh = true;
}

static const Op *next_op(const Strand *strand) {
    const CodeBlock *block = strand->at.block;
    return strand->at.op < block->op_count ? &block->ops[strand->at.op] : NULL;
}

static bool at_group_op(const Strand *strand) {
    return !strand->fresh && next_op(strand) && next_op(strand)->kind == OP_GROUP;
}

// The caller frees it.
static Mask *workgroup_mask(const Machine *machine, uint32_t workgroup) {
    Mask *mask = mem_zeroed(machine->lanes, sizeof *mask);
    size_t first = (size_t)workgroup * machine->workgroup_lanes;
    memcpy(mask + first, machine->present + first, machine->workgroup_lanes);
    return mask;
}

// The last of a workgroup's lanes to come to a barrier let all go on. Under core rules it makes
// them one tangle.
static void pass_barrier(Schedule *schedule, const Strand *last, const Op *op) {
    Machine *machine = schedule->machine;
    Strand place = *last;
    uint32_t arrived = 0;
    FOR_EACH (strand, &schedule->strands) {
        bool same = strand->at.block == place.at.block && strand->at.op == place.at.op;
        bool counts = strand->at_barrier && same && share_workgroup(schedule, strand, &place);
        arrived += counts ? strand->count : 0;
    }
    if (arrived != machine->code->geometry.invocations) {
        return;
    }
    Mask *workgroup = workgroup_mask(machine, place.first / machine->workgroup_lanes);
    machine_activate(machine, workgroup);
    free(workgroup);
    step(machine, op);
    FOR_EACH (strand, &schedule->strands) {
        strand->at_barrier &= !share_workgroup(schedule, strand, &place);
    }
    FOR_EACH (strand, &schedule->strands) {
        bool passes = share_workgroup(schedule, strand, &place);
        FOR_EACH (other, &schedule->strands) {
            if (passes && strand->count > 0 && may_join(schedule, strand, other)) {
                absorb(schedule, strand, other);
            }
        }
    }
}

// Runs the strand up to its next subgroup op, atomic, call, barrier or block.
static void advance(Schedule *schedule, Strand *strand) {
    Machine *machine = schedule->machine;
    machine_activate(machine, strand->mask);
    bool has_turn = !strand->fresh;
    if (strand->fresh) {
        start_block(schedule, strand);
        count_steps(machine, strand->at.block);
    }
    for (const Op *op = next_op(strand); op && machine_running(machine); op = next_op(strand)) {
        if (op->kind == OP_GROUP && !has_turn) {
            return;
        }
        if (op->kind == OP_ATOMIC && !has_turn) {
            turns_shuffle(&schedule->turns, strand->first);
            return;
        }
        has_turn = false;
        strand->at.op++;
        if (op->kind == OP_CALL) {
            call(schedule, strand, op->callee);
            return;
        }
        if (op->kind == OP_BARRIER && op->code == BARRIER_WORKGROUP) {
            strand->at_barrier = true;
            pass_barrier(schedule, strand, op);
            return;
        }
        step(machine, op);
    }
    if (machine_running(machine)) {
        check_selector(machine, strand->at.block);
    }
    if (machine_running(machine)) {
        Strand leaving = *strand;
        *strand = (Strand){0};
        leave_block(schedule, leaving);
    }
}

static Strand *choose(Schedule *schedule) {
    Strand *chosen = NULL;
    uint64_t best = 0;
    FOR_EACH (strand, &schedule->strands) {
        if (!strand->waiting && !strand->at_barrier) {
            uint64_t rank = turns_rank(&schedule->turns, strand->first,
                                       schedule->patient && at_group_op(strand));
            chosen = rank > best ? strand : chosen;
            best = MAX(best, rank);
        }
    }
    return chosen;
}

// Starts the next workgroup if there is room for it or `forced`, and says whether it did.
static bool start_workgroup(Schedule *schedule, bool forced) {
    Machine *machine = schedule->machine;
    uint32_t workgroup = 0;
    if (!turns_admit(&schedule->turns, forced, &workgroup)) {
        return false;
    }
    Strand all = {workgroup_mask(machine, workgroup), batch_population(machine, workgroup),
                  .at = {machine->code->entry->blocks, 0}, .fresh = true};
    for (uint32_t lane = machine->lanes; lane-- > 0;) {
        schedule->keys[lane] = machine->mode == MODE_CORE ? 0 : lane / machine->size;
        all.first = all.mask[lane] ? lane : all.first;
    }
    while (all.count > 0) {
        VEC_PUSH(&schedule->strands, split_off(schedule, &all, schedule->keys));
    }
    free(all.mask);
    return true;
}

static void take_turn(Schedule *schedule) {
    Machine *machine = schedule->machine;
    Strand *strand = choose(schedule);
    if (!strand) { // some are at a barrier, and the rest will never come to it
        strand = schedule->strands.items;
        undefined(machine, NOTE_DIVERGENT_BARRIER, strand->at.block->terminator, strand->first, 0);
        return;
    }
    if (turns_are_stuck(&schedule->turns, strand->first, schedule->strands.count)) {
        bool started = start_workgroup(schedule, true);
        note_stuck_waits(machine, started);
        if (started || !machine_running(machine)) {
            return;
        }
    }
    FOR_EACH (other, &schedule->strands) {
        if (may_join(schedule, strand, other) &&
            random_below(machine->schedule, 4) < schedule->eagerness) {
            absorb(schedule, strand, other);
        }
    }
    advance(schedule, strand);
    release(schedule);
}

void run_scheduled(Machine *machine) {
    static const uint32_t MORTALITIES[] = {0, 1, 8};
    Random *random = machine->schedule;
    Schedule schedule = {.machine = machine, .turns = turns_start(machine)};
    schedule.returns =
        POOL_NEW(&schedule.pool, Point, machine->code->routines.count * machine->lanes);
    schedule.keys = POOL_NEW(&schedule.pool, uint64_t, machine->lanes);
    schedule.eagerness = random_below(random, 3) * 2;
    schedule.patient = random_below(random, 2) && !machine->interleaving.only_order;
    schedule.splits_cases = random_below(random, 2);
    schedule.excused = POOL_NEW(&schedule.pool, Mask, machine->lanes);
    for (size_t i = 0; machine->helpers && i < machine->helpers->dead.count; i++) {
        memset(schedule.excused + (size_t)machine->helpers->dead.items[i] * QUAD_SIZE, -1,
               QUAD_SIZE);
    }
    schedule.mortality =
        helpers_are_hostile(machine) ? MORTALITIES[random_below(random, COUNT_OF(MORTALITIES))] : 0;
    while (machine_running(machine)) {
        if (start_workgroup(&schedule, false)) {
            continue;
        }
        if (schedule.strands.count == 0) {
            break;
        }
        if (schedule.mortality && machine->helpers && machine->helpers->dead.count > 0 &&
            random_below(random, 8) < schedule.mortality) {
            end_dead_quad(&schedule);
        } else {
            take_turn(&schedule);
        }
    }
    FOR_EACH (strand, &schedule.strands) {
        free(strand->mask);
    }
    VEC_FREE(&schedule.strands);
    turns_free(&schedule.turns);
    pool_free(&schedule.pool);
}

// Control flow as a hostile device might run it: tangles move in a random order, and split and
// join wherever the mode lets them. It checks the oracle, so it shares none of tangles.c's
// reasoning: it just keeps the promises that the specs make, and no others.
#include "oracle/machine/machine.h"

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
    Point at;
    Promise *promise; // the innermost
    bool waiting;     // at that promise's target
    bool fresh;       // it has come to the block, and not yet started it
    bool at_barrier;
} Strand;

typedef struct {
    Machine *machine;
    VEC(Strand) strands;
    Point *returns;     // by routine and lane
    uint32_t eagerness; // in 4: how often strands at the same point join
    bool patient;       // strands at a subgroup op let all the others go first
    bool splits_cases;  // by selector value, not just by target
    Pool pool;
} Schedule;

static uint32_t first_lane(const Strand *strand) {
    uint32_t lane = 0;
    while (!strand->mask[lane]) {
        lane++;
    }
    return lane;
}

// Whether it is all that the mode promises a rejoin to: any tangle, a subgroup or the workgroup.
static bool is_promised(const Schedule *schedule, const Strand *strand) {
    const Machine *machine = schedule->machine;
    if (machine->mode == MODE_SUBGROUP_UNIFORM) {
        return strand->count == machine->populations[first_lane(strand) / machine->size];
    }
    return machine->mode == MODE_MAXIMAL || strand->count == machine->code->geometry.invocations;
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
        strand->promise->broken |= schedule->machine->mode != MODE_MAXIMAL;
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
    other->count = 0;
}

static void sweep(Schedule *schedule) {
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
    sweep(schedule);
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
        return true;
    }
    bool at_case = a->fresh && a->promise && a->promise->header && a->promise->header->case_values;
    return (first_lane(a) ^ first_lane(b)) < machine->size &&
           (machine->mode == MODE_SUBGROUP_UNIFORM || at_case);
}

// Moves the lanes for which `key` gives what it gives for the first of them into a new strand.
static Strand split_off(Schedule *schedule, Strand *strand, const uint64_t *keys) {
    Strand piece = *strand;
    piece.mask = mem_zeroed(schedule->machine->lanes, sizeof(Mask));
    piece.count = 0;
    uint64_t key = keys[first_lane(strand)];
    for (uint32_t lane = 0; lane < schedule->machine->lanes; lane++) {
        if (strand->mask[lane] && keys[lane] == key) {
            strand->mask[lane] = 0;
            piece.mask[lane] = -1;
            piece.count++;
        }
    }
    strand->count -= piece.count;
    return piece;
}

static void leave_block(Schedule *schedule, Strand strand) {
    Machine *machine = schedule->machine;
    const CodeBlock *block = strand.at.block;
    const Routine *routine = block->routine;
    bool returns = block->node->successor_count == 0;
    const Point *points = schedule->returns + (size_t)routine->index * machine->lanes;
    if (block->node->merge && !block->node->continue_target) {
        promise(schedule, &strand, routine, block, block->node->merge);
    }
    uint64_t *keys = mem_zeroed(machine->lanes, sizeof *keys);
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
        uint32_t lane = first_lane(&piece);
        piece.at = returns ? points[lane]
                           : (Point){block_successor(block, chosen_edge(machine, block, lane)), 0};
        piece.fresh = !returns;
        arrive(schedule, &piece, routine, returns ? NULL : piece.at.block);
        piece.count = piece.at.block ? piece.count : 0; // it has left the entry point
        VEC_PUSH(&schedule->strands, piece);
    }
    free(keys);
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

// Runs the strand up to its next subgroup op, call, barrier or block.
static void advance(Schedule *schedule, Strand *strand) {
    Machine *machine = schedule->machine;
    machine_activate(machine, strand->mask);
    bool may_run_group_op = !strand->fresh;
    if (strand->fresh) {
        start_block(schedule, strand);
        count_steps(machine, strand->at.block);
    }
    for (const Op *op = next_op(strand); op && machine_running(machine); op = next_op(strand)) {
        if (op->kind == OP_GROUP && !may_run_group_op) {
            return;
        }
        may_run_group_op = false;
        strand->at.op++;
        if (op->kind == OP_CALL) {
            call(schedule, strand, op->callee);
            return;
        }
        if (op->kind == OP_BARRIER && op->code == BARRIER_WORKGROUP) {
            strand->at_barrier = true;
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
            uint64_t rank = (uint64_t)random_below(schedule->machine->schedule, UINT32_MAX) + 1;
            rank += schedule->patient && !at_group_op(strand) ? UINT32_MAX : 0;
            chosen = rank > best ? strand : chosen;
            best = MAX(best, rank);
        }
    }
    return chosen;
}

// Nothing can move: all the lanes must be at one barrier. Under core rules it makes them one
// tangle.
static void pass_barrier(Schedule *schedule) {
    Machine *machine = schedule->machine;
    Strand *first = schedule->strands.items;
    uint32_t arrived = 0;
    FOR_EACH (strand, &schedule->strands) {
        bool same = strand->at.block == first->at.block && strand->at.op == first->at.op;
        arrived += strand->at_barrier && same ? strand->count : 0;
        strand->at_barrier = false;
    }
    if (arrived != machine->code->geometry.invocations) {
        undefined(machine, NOTE_DIVERGENT_BARRIER, first->at.block->terminator, first_lane(first),
                  0);
        return;
    }
    FOR_EACH (strand, &schedule->strands) {
        FOR_EACH (other, &schedule->strands) {
            if (strand->count > 0 && may_join(schedule, strand, other)) {
                absorb(schedule, strand, other);
            }
        }
    }
}

static void start_strands(Schedule *schedule) {
    Machine *machine = schedule->machine;
    Strand all = {mem_copy(machine->present, machine->lanes),
                  machine->code->geometry.invocations,
                  {machine->code->entry->blocks, 0},
                  .fresh = true};
    uint64_t *keys = mem_zeroed(machine->lanes, sizeof *keys);
    for (uint32_t lane = 0; machine->mode != MODE_CORE && lane < machine->lanes; lane++) {
        keys[lane] = lane / machine->size;
    }
    while (all.count > 0) {
        VEC_PUSH(&schedule->strands, split_off(schedule, &all, keys));
    }
    free(keys);
    free(all.mask);
}

void run_scheduled(Machine *machine) {
    Random *random = machine->schedule;
    Schedule schedule = {.machine = machine};
    schedule.returns =
        POOL_NEW(&schedule.pool, Point, machine->code->routines.count * machine->lanes);
    schedule.eagerness = random_below(random, 3) * 2;
    schedule.patient = random_below(random, 2);
    schedule.splits_cases = random_below(random, 2);
    start_strands(&schedule);
    while (schedule.strands.count > 0 && machine_running(machine)) {
        Strand *strand = choose(&schedule);
        if (!strand) {
            pass_barrier(&schedule);
        } else {
            FOR_EACH (other, &schedule.strands) {
                if (may_join(&schedule, strand, other) &&
                    random_below(random, 4) < schedule.eagerness) {
                    absorb(&schedule, strand, other);
                }
            }
            advance(&schedule, strand);
        }
        release(&schedule);
    }
    FOR_EACH (strand, &schedule.strands) {
        free(strand->mask);
    }
    VEC_FREE(&schedule.strands);
    pool_free(&schedule.pool);
}

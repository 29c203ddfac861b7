// Shaders that synchronize through atomics. The run that stands for all orders of atomics can say
// little of them: it follows no release that an acquire might miss, all that depends on an atomic
// counter's result is open, and it cannot leave a loop that waits. So single orders are tried as
// well. Each is an execution that Vulkan permits, so a race or undefined behaviour in any is real.
// A buffer on which all of them agree is taken not to depend on the order, which is likely but no
// proof.
#include "oracle/compare.h"
#include "oracle/machine/memory.h"
#include "oracle/sim_run.h"

enum {
    MOST_SCHEDULES = 16,
    LEAST_SCHEDULES = 4,
    STARVING_SCHEDULES = 3, // at most, of those that meet a polling loop
    // Between those limits, schedules get about this many instructions of a subgroup in all.
    SCHEDULE_STEPS = 400 * 1000,
    POLLING_STEPS = 2 * 1000 * 1000, // a schedule's allowance for polling
};

typedef struct {
    const Case *test;
    SimOptions options;
    const Simulation *any;
    Simulation base;   // the first single order to finish; it has no state until then
    bool is_serial;    // the base is, and so knows which tangles are exact
    uint32_t finished; // runs
    uint32_t starved;  // likewise
    bool *varies;      // by buffer
    Pool notes;
    const Note *race;
    const Note *waits;
    Simulation undefined; // an order with undefined behaviour; it has no state if none has
} Orders;

static Machine *machine_of(const Simulation *simulation) {
    return &simulation->state->machine;
}

static const Note *copy_note(Pool *pool, const Note *note) {
    if (!note) {
        return NULL;
    }
    Note *copy = POOL_NEW(pool, Note, 1);
    *copy = *note;
    copy->cause = copy_note(pool, note->cause);
    return copy;
}

// Whether to use the results that the single orders agree on, though that is no proof.
static bool wants_results(const InterleavingFacts *facts) {
    return facts->stuck || facts->may_race || facts->doubts_order ||
           facts->left_out == SPREAD_DISPATCH;
}

// A branch that only another order takes may have a race. In a generated case, which is one that
// records its layout, such branches touch only each invocation's own words.
static bool needs_orders(const Case *test, const Simulation *any) {
    const InterleavingFacts *facts = &machine_of(any)->facts;
    bool is_settled = any->race && any->race->kind == NOTE_RACE;
    return facts->stuck ||
           (any->outcome == SIM_FINISHED && !is_settled &&
            (wants_results(facts) || (facts->branches_on_order && case_layout_buffer(test) < 0)));
}

static bool contradicts(const Simulation *base, const Simulation *other, size_t buffer) {
    const Buffer *ours = &base->buffers.items[buffer];
    for (size_t word = 0; word < buffer_words(ours); word++) {
        if (buffer_word(ours, word) != buffer_word(&other->buffers.items[buffer], word) &&
            compare_word(base, &other->buffers, buffer, word) == VERDICT_WRONG_RESULT) {
            return true;
        }
    }
    return false;
}

static void learn_from(Orders *orders, const Simulation *run) {
    if (run->race && (!orders->race || orders->race->kind > run->race->kind)) {
        orders->race = copy_note(&orders->notes, run->race);
    }
    if (run->waits && (!orders->waits || orders->waits->kind < run->waits->kind)) {
        orders->waits = copy_note(&orders->notes, run->waits);
    }
    orders->starved += machine_of(run)->facts.has_starved;
    orders->finished += run->outcome == SIM_FINISHED;
    bool comparable = run->outcome == SIM_FINISHED && orders->base.state;
    for (size_t buffer = 0; comparable && buffer < run->buffers.count; buffer++) {
        orders->varies[buffer] = orders->varies[buffer] || contradicts(&orders->base, run, buffer);
    }
}

static bool try_order(Orders *orders, const SimOptions *options, Interleaving interleaving,
                      Error *error) {
    Simulation run;
    if (!simulate_interleaving(orders->test, options, interleaving, &run, error)) {
        return false;
    }
    learn_from(orders, &run);
    if (run.outcome == SIM_FINISHED && !orders->base.state) {
        orders->base = run;
    } else if (run.outcome == SIM_UNDEFINED) {
        orders->undefined = run;
    } else {
        simulation_free(&run);
    }
    return true;
}

static bool is_decided(const Orders *orders) {
    return orders->undefined.state || (orders->race && orders->race->kind == NOTE_RACE);
}

// The extremes come first. Only under a schedule can a serial run get past a wait.
static InterleavingKind kind_of_schedule(const Orders *orders, uint32_t index) {
    if (index == 0) {
        return INTERLEAVING_REVERSED;
    }
    if (index == 1) {
        return orders->is_serial ? INTERLEAVING_STALLED : INTERLEAVING_SERIAL;
    }
    return INTERLEAVING_RANDOM;
}

static bool try_schedules(Orders *orders, Error *error) {
    const Simulation *sample = orders->base.state ? &orders->base : orders->any;
    uint64_t steps = sample->lane_steps / layout_subgroup_size(&sample->layout) + 1;
    uint64_t count = MAX(MIN(SCHEDULE_STEPS / steps, MOST_SCHEDULES), LEAST_SCHEDULES);
    SimOptions options = orders->options;
    options.trace = NULL;
    if (orders->is_serial) { // each tangle's steps count apart
        options.step_limit = sample->lane_steps + POLLING_STEPS;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < count && !is_decided(orders); i++) {
        options.schedule = i + 1;
        Interleaving interleaving = {kind_of_schedule(orders, i),
                                     .lags = i >= 2 && i % 2 == 0,
                                     .only_order = true,
                                     .all_resident = !orders->is_serial,
                                     .ends_waits = true,
                                     .proves_waits = orders->starved < STARVING_SCHEDULES,
                                     .known_wait = orders->waits ? orders->waits->position : 0};
        ok = try_order(orders, &options, interleaving, error);
    }
    return ok;
}

// An open state of the base that has the note, which is another run's, for its cause.
static State adopt_cause(Orders *orders, const Note *note) {
    Notes *notes = &machine_of(&orders->base)->notes;
    if (!note || notes->causes.count > MAX_CAUSE) {
        return STATE_OPEN;
    }
    VEC_PUSH(&notes->causes, (Note *)copy_note(&notes->pool, note));
    return state_at((State)(notes->causes.count - 1), LEVEL_OPEN);
}

// The atomic that synchronizes, else the first whose order is open, else the poll that ended the
// run.
static Note order_note(const Orders *orders) {
    if (machine_of(orders->any)->facts.acquirer) {
        return *machine_of(orders->any)->facts.acquirer;
    }
    FOR_EACH (note, &machine_of(orders->any)->notes.causes) {
        if (*note && (*note)->kind == NOTE_ATOMIC_ORDER) {
            return **note;
        }
    }
    const Note *place = orders->any->stop ? orders->any->stop : orders->any->unproved;
    Note note = place ? *place : (Note){0};
    note.kind = NOTE_ATOMIC_ORDER;
    note.possible = false;
    note.cause = NULL;
    note.hint = NULL;
    return note;
}

// Where the single orders do not agree on a buffer, the words that INTERLEAVING_ANY leaves open
// become open in the base. Says whether some word is exact only because they agree.
static bool open_what_varies(Orders *orders) {
    Machine *machine = machine_of(&orders->base);
    const Machine *any = orders->any->outcome == SIM_FINISHED ? machine_of(orders->any) : NULL;
    bool races = orders->race && orders->race->kind == NOTE_RACE;
    bool knows_tangles = orders->is_serial ||
                         (orders->any->mode == MODE_MAXIMAL && !machine->helpers) ||
                         machine->code->site_count == 0;
    Note order = order_note(orders);
    State open = adopt_cause(orders, races ? orders->race : &order);
    bool vouches = false;
    for (size_t buffer = 0; buffer < orders->base.buffers.count; buffer++) {
        Memory *memory = &machine->memories->objects[buffer_object(buffer)];
        bool varies = orders->varies[buffer] || races || !knows_tangles || orders->finished < 2;
        for (size_t offset = 0; memory->cells && offset < memory->size;
             offset += (size_t)1 << memory->shift) {
            if (memory_state(memory, offset) >= STATE_OPEN ||
                (any && memory_state(&any->memories->objects[buffer_object(buffer)], offset) <
                            STATE_OPEN)) {
                continue;
            }
            vouches |= !varies;
            if (varies) {
                memory->cells[offset >> memory->shift].state = open;
            }
        }
    }
    return vouches;
}

static void replace(Simulation *simulation, Simulation *better) {
    uint64_t step_bound = MAX(simulation->step_bound, better->step_bound);
    simulation_free(simulation);
    *simulation = *better;
    simulation->step_bound = step_bound;
    *better = (Simulation){0};
}

static bool is_lesser(const Note *doubt) {
    return !doubt || doubt->kind >= NOTE_IDLE_RACE;
}

// `tried` is a note to the effect that the simulation rests on single orders, or NULL.
static void add_notes(const Orders *orders, const Note *tried, Simulation *simulation) {
    Pool *pool = &machine_of(simulation)->notes.pool;
    simulation->race = copy_note(pool, orders->race);
    simulation->waits = copy_note(pool, orders->waits);
    if (simulation->outcome != SIM_FINISHED) {
        return;
    }
    if (!is_lesser(simulation->race)) {
        simulation->unproved = simulation->race;
    } else if (is_lesser(simulation->unproved)) {
        const Note *doubts[] = {simulation->race, simulation->waits, copy_note(pool, tried)};
        for (size_t i = COUNT_OF(doubts); i-- > 0;) {
            simulation->unproved = doubts[i] ? doubts[i] : simulation->unproved;
        }
    }
}

static bool conclude(Orders *orders, Simulation *simulation, Error *error) {
    InterleavingFacts facts = machine_of(simulation)->facts;
    Note tried = order_note(orders);
    tried.kind = NOTE_ORDERS_TRIED;
    bool rests_on_orders = false;
    if (orders->undefined.state) {
        replace(simulation, &orders->undefined);
    } else if (facts.stuck && !orders->is_serial && !(orders->base.state && orders->waits)) {
        // The loop ends by itself, or never.
        simulation_free(simulation);
        orders->waits = NULL;
        if (!simulate_interleaving(orders->test, &orders->options, (Interleaving){0}, simulation,
                                   error)) {
            return false;
        }
        learn_from(orders, simulation);
    } else if (orders->base.state && (wants_results(&facts) || !is_lesser(orders->race))) {
        rests_on_orders =
            open_what_varies(orders) || facts.stuck || facts.may_race || !is_lesser(orders->race);
    }
    if (rests_on_orders) {
        replace(simulation, &orders->base);
    }
    add_notes(orders, rests_on_orders ? &tried : NULL, simulation);
    return true;
}

bool try_orders(const Case *test, const SimOptions *options, Simulation *simulation, Error *error) {
    if (!needs_orders(test, simulation)) {
        return true;
    }
    Orders orders = {test, *options, simulation,
                     .varies = mem_zeroed(test->buffers.count, sizeof(bool))};
    orders.options.coverage = NULL;
    orders.options.situations = NULL;
    orders.race = copy_note(&orders.notes, simulation->race);
    bool ok = try_order(&orders, &orders.options,
                        (Interleaving){INTERLEAVING_SERIAL, .ends_waits = true}, error);
    orders.is_serial = orders.base.state != NULL;
    ok = ok && try_schedules(&orders, error) && conclude(&orders, simulation, error);
    if (!ok) {
        simulation_free(simulation);
    }
    simulation_free(&orders.base);
    simulation_free(&orders.undefined);
    free(orders.varies);
    pool_free(&orders.notes);
    return ok;
}

// Runs one op, and holds the checks that keep poison and open values from doing harm.
#include "oracle/machine/helpers.h"
#include "oracle/machine/memory.h"
#include "oracle/machine/tangles.h"

static void run_guard(Machine *machine, const Op *op) {
    run_move(machine, &(Op){.result = op->result, .a = op->a});
    const uint64_t *holds = values_of(machine, op->b);
    const State *conditions = states_of(machine, op->b);
    State *states = states_of(machine, op->result);
    FOR_EACH_LANE (lane, &machine->active) {
        State condition = conditions[lane];
        if (condition >= STATE_POISON) {
            states[lane] = condition;
        } else if (!holds[lane]) {
            states[lane] = blame(machine, LEVEL_POISON, op->code, op->inst->position, lane);
        } else if (condition >= STATE_OPEN) {
            states[lane] = state_join(states[lane], state_at(condition, LEVEL_RISKY));
        }
    }
}

static void run_open(Machine *machine, const Op *op) {
    run_move(machine, &(Op){.result = op->result, .a = op->a});
    State *states = states_of(machine, op->result);
    FOR_EACH_LANE (lane, &machine->active) {
        states[lane] = state_join(states[lane],
                                  blame(machine, LEVEL_OPEN, op->code, op->inst->position, lane));
    }
}

static void run_require(Machine *machine, const Op *op) {
    const uint64_t *holds = values_of(machine, op->a);
    const State *states = states_of(machine, op->a);
    FOR_EACH_LANE (lane, &machine->active) {
        // A poison divisor is undefined behaviour. A poison sum only might have wrapped, which is a
        // doubt.
        if (states[lane] >= STATE_POISON ? op->code != NOTE_WRAPPED : !holds[lane]) {
            undefined(machine, op->code, op->inst, lane, states[lane]);
        } else if (states[lane] >= (op->forced ? STATE_RISKY : STATE_OPEN)) {
            doubt(machine, op->code, op->inst, lane, states[lane]);
        }
    }
}

static void run_unset(Machine *machine, const Op *op) {
    const Active *active = &machine->active;
    State unset =
        blame(machine, LEVEL_POISON, NOTE_UNINITIALIZED, op->inst->position, active->lanes[0]);
    for (Slot slot = op->result; slot < op->result + op->result_count; slot++) {
        fill_active(machine, slot, 0, unset);
    }
}

// A device may give anything for poison, and for an infinity or a NaN that it may assume away.
static bool is_spoilt(const Machine *machine, State state) {
    return state >= STATE_POISON || (state >= STATE_RISKY && !machine->interleaving.only_order &&
                                     is_caused_by(machine, state, NOTE_NOT_FINITE));
}

static void spoil_results(Machine *machine, const Op *op) {
    for (Slot slot = op->result; slot < op->result + op->result_count; slot++) {
        if (worst_state(machine, slot) < STATE_RISKY) {
            continue;
        }
        uint64_t width = bits_mask(info_of(machine, slot)->bits);
        FOR_EACH_LANE (lane, &machine->active) {
            if (is_spoilt(machine, states_of(machine, slot)[lane])) {
                values_of(machine, slot)[lane] = random_next(machine->schedule) & width;
            }
        }
    }
}

static void run_op(Machine *machine, const Op *op) {
    static void (*const RUN[])(Machine *, const Op *) = {
        [OP_INTEGER] = run_integer,
        [OP_FLOAT] = run_float,
        [OP_MOVE] = run_move,
        [OP_SELECT] = run_select,
        [OP_GUARD] = run_guard,
        [OP_REQUIRE] = run_require,
        [OP_UNSET] = run_unset,
        [OP_LOAD] = run_load,
        [OP_STORE] = run_store,
        [OP_ATOMIC] = run_atomic,
        [OP_SIZE] = run_size,
        [OP_GROUP] = run_group_op,
        [OP_BARRIER] = run_barrier,
        [OP_TRACE] = run_trace,
        [OP_OPEN] = run_open,
        [OP_COLLECTIVE] = run_collective,
        [OP_MATRIX] = run_matrix,
        [OP_ADDRESS] = run_address,
        [OP_IMAGE] = run_image,
        [OP_FRAGMENT] = run_fragment,
        [OP_DERIVATIVE] = run_derivative,
    };
    if (op->kind == OP_GROUP && machine->situations) {
        note_situations(machine, op);
    }
    if (machine->trace && machine->trace->with_accesses &&
        (op->kind == OP_LOAD || op->kind == OP_STORE || op->kind == OP_ATOMIC)) {
        trace_accesses(machine, op);
    }
    RUN[op->kind](machine, op);
    if (machine->schedule) {
        spoil_results(machine, op);
    }
    if (machine->graph && machine_running(machine)) {
        result_graph_follow(machine, op);
    }
}

void step(Machine *machine, const Op *op) {
    if (machine->feeds_branch && !machine->feeds_branch[op->index]) {
        if (op->site) {
            visit_group_op(machine, op);
        }
        return;
    }
    bool without_helpers = machine->helpers && helpers_stand_aside(machine, op);
    if (machine->active.count > 0) {
        run_op(machine, op);
    }
    if (without_helpers) {
        helpers_come_back(machine, op);
    }
}

bool check_selector(Machine *machine, const CodeBlock *block) {
    State worst = block->selector ? worst_state(machine, block->selector) : 0;
    if (block->terminator->op == SpvOpUnreachable) {
        undefined(machine, NOTE_UNREACHABLE, block->terminator, machine->active.lanes[0], 0);
    }
    if (worst >= STATE_RISKY) {
        uint32_t lane = machine->active.lanes[0];
        while (!machine->active.mask[lane] || states_of(machine, block->selector)[lane] != worst) {
            lane++;
        }
        (worst >= STATE_POISON ? undefined : doubt)(machine, NOTE_POISON_BRANCH, block->terminator,
                                                    lane, worst);
    }
    return worst >= STATE_OPEN;
}

uint32_t chosen_edge(const Machine *machine, const CodeBlock *block, uint32_t lane) {
    uint64_t selector = values_of(machine, block->selector)[lane];
    if (!block->case_values) {
        return block->node->successor_count > 1 && !(selector & 1);
    }
    uint32_t edge = block->node->successor_count - 1;
    while (edge > 0 && block->case_values[edge] != selector) {
        edge--;
    }
    return edge;
}

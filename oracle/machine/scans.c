// Reductions and scans, over a whole tangle, its clusters or a partition of it.
#include "oracle/machine/subgroup.h"

INLINED void fold_integers(const Fold *fold, IntegerOp combine) {
    const GroupRun *run = fold->run;
    Row operand = *run->machine->rows[run->op->values[fold->component]];
    Row result = result_row(run, fold->component);
    uint64_t width = bits_mask(fold->bits);
    uint64_t total = fold->identity;
    State state = fold->least;
    FOR_EACH_LANE (lane, &fold->lanes) {
        if (fold->kind == FOLD_EXCLUSIVE) {
            set_lane(result, lane, total, state);
        }
        total = integer_evaluate(combine, total, operand.values[lane], fold->bits) & width;
        state = state_join(state, operand.states[lane]);
        if (fold->kind == FOLD_INCLUSIVE) {
            set_lane(result, lane, total, state);
        }
    }
    if (fold->kind == FOLD_REDUCE) {
        set_lanes(result, &fold->lanes, total, state);
    }
}

// X(GroupOp, IntegerOp)
#define INTEGER_FOLDS(X) \
    X(IADD, ADD)         \
    X(IMUL, MULTIPLY)    \
    X(SMIN, SMIN)        \
    X(SMAX, SMAX)        \
    X(UMIN, UMIN)        \
    X(UMAX, UMAX)        \
    X(AND, AND)          \
    X(OR, OR)            \
    X(XOR, XOR)          \
    X(LOGICAL_AND, AND)  \
    X(LOGICAL_OR, OR)    \
    X(LOGICAL_XOR, XOR)

static void fold_component(const Fold *fold) {
    switch (fold->run->op->site->call.op) {
#define X(op, combine)                          \
    case GROUP_##op:                            \
        fold_integers(fold, INTEGER_##combine); \
        break;
        INTEGER_FOLDS(X)
#undef X
    default:
        fold_floats(fold);
    }
}

static Fold fold_of(const GroupRun *run) {
    const GroupCall *call = &run->op->site->call;
    Fold fold = {run, FOLD_REDUCE, scalar_bits(call->type.scalar),
                 group_op_identity(call->op, call->type.scalar), .least = run->open};
    if (call->form == FORM_INCLUSIVE || call->form == FORM_PARTITIONED_INCLUSIVE) {
        fold.kind = FOLD_INCLUSIVE;
    } else if (call->form == FORM_EXCLUSIVE || call->form == FORM_PARTITIONED_EXCLUSIVE) {
        fold.kind = FOLD_EXCLUSIVE;
    }
    return fold;
}

static void fold_components(Fold *fold) {
    const Op *op = fold->run->op;
    for (fold->component = 0; fold->component < op->value_count; fold->component++) {
        fold_component(fold);
    }
}

// Whether the lane's mask holds itself, and the lanes in it hold the same mask. Earlier lanes have
// been checked, so only the first lane of a part need look at all the others.
static bool is_part(const LaneSet *sets, LaneSet present, uint32_t id) {
    if (!(sets[id] & lane_bit(id))) {
        return false;
    }
    for (LaneSet left = sets[id] & present; left; left &= left - 1) {
        uint32_t other = lowest_lane(left);
        if (other < id || sets[other] != sets[id]) {
            return sets[other] == sets[id];
        }
    }
    return true;
}

// Gives the lanes that take part; none, with the run stopped, if their masks are no partition.
// Bits of lanes that do not exist are ignored; the texts leave those of inactive lanes unclear, so
// they are doubted.
static LaneSet read_partition(const GroupRun *run, LaneSet *sets, State *least) {
    uint32_t base = run->tangle.base;
    State states[MAX_SUBGROUP_SIZE];
    read_ballots(run, run->op->site->partition, sets, states);
    LaneSet present = 0;
    FOR_EACH_LANE (lane, &run->tangle) {
        *least = state_join(*least, states[lane - base]);
        present |= lane_bit(lane - base);
    }
    FOR_EACH_LANE (lane, &run->tangle) {
        if (*least >= STATE_POISON || !is_part(sets, present, lane - base)) {
            undefined(run->machine, NOTE_BAD_PARTITION, run->op->inst, lane, *least);
            return 0;
        }
        if (*least >= STATE_OPEN || (sets[lane - base] & ~present)) {
            doubt(run->machine, NOTE_BAD_PARTITION, run->op->inst, lane, *least);
        }
    }
    return present;
}

static void fold_partition(Fold *fold) {
    LaneSet sets[MAX_SUBGROUP_SIZE];
    uint32_t lanes[MAX_SUBGROUP_SIZE];
    for (LaneSet left = read_partition(fold->run, sets, &fold->least); left;) {
        LaneSet part = sets[lowest_lane(left)] & left;
        left &= ~part;
        fold->lanes = (Tangle){.lanes = lanes};
        for (; part; part &= part - 1) {
            lanes[fold->lanes.count++] = fold->run->tangle.base + lowest_lane(part);
        }
        fold_components(fold);
    }
}

void run_arithmetic(const GroupRun *run) {
    Fold fold = fold_of(run);
    if (run->op->site->call.form >= FORM_PARTITIONED) {
        fold_partition(&fold);
        return;
    }
    uint32_t width = cluster_size(run);
    for (Tangle rest = run->tangle; width > 0 && rest.count > 0;) {
        fold.lanes = take_cluster(&rest, width);
        fold_components(&fold);
    }
}

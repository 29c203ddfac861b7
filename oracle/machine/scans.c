// Reductions and scans, over a whole tangle, its clusters or a partition of it.
#include "oracle/machine/real.h"
#include "oracle/machine/subgroup.h"

#include <math.h>

typedef enum {
    FOLD_REDUCE,
    FOLD_INCLUSIVE,
    FOLD_EXCLUSIVE,
} FoldKind;

// One component of the op, on the lanes that are combined with each other.
typedef struct {
    const GroupRun *run;
    FoldKind kind;
    uint32_t bits;
    uint64_t identity;
    State least; // of every result
    Tangle lanes;
    uint32_t component;
} Fold;

INLINED void fold_integers_by(const Fold *fold, IntegerOp combine) {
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

static void fold_integers(const Fold *fold) {
    switch (fold->run->op->site->call.op) {
    case GROUP_IADD:
        fold_integers_by(fold, INTEGER_ADD);
        break;
    case GROUP_IMUL:
        fold_integers_by(fold, INTEGER_MULTIPLY);
        break;
    case GROUP_SMIN:
        fold_integers_by(fold, INTEGER_SMIN);
        break;
    case GROUP_SMAX:
        fold_integers_by(fold, INTEGER_SMAX);
        break;
    case GROUP_UMIN:
        fold_integers_by(fold, INTEGER_UMIN);
        break;
    case GROUP_UMAX:
        fold_integers_by(fold, INTEGER_UMAX);
        break;
    case GROUP_AND:
    case GROUP_LOGICAL_AND:
        fold_integers_by(fold, INTEGER_AND);
        break;
    case GROUP_OR:
    case GROUP_LOGICAL_OR:
        fold_integers_by(fold, INTEGER_OR);
        break;
    default:
        fold_integers_by(fold, INTEGER_XOR);
    }
}

typedef struct {
    Real real;
    uint32_t count;
    double largest; // of a product: how far any of its partial products can go, either way
    double smallest;
} Total;

static const Total NO_TOTAL = {.largest = 1, .smallest = 1};

INLINED void add_lane(const Fold *fold, FloatUse *use, Total *total, uint32_t lane) {
    use->lane = lane;
    Real next = real_read(use, use->op->values[fold->component]);
    GroupOp op = use->op->site->call.op;
    if (op == GROUP_FMUL) {
        double size = fabs(next.value);
        total->largest *= size > 1 ? size : 1;
        total->smallest *= size > 0 && size < 1 ? size : 1;
    }
    if (total->count++ == 0) {
        total->real = next;
    } else if (op == GROUP_FADD) {
        total->real = real_add(use, total->real, next);
    } else if (op == GROUP_FMUL) {
        total->real = real_multiply(use, total->real, next);
    } else {
        total->real = real_extreme(use, total->real, next, op == GROUP_FMAX);
    }
}

// A device adds in any order.
static Total shuffled_total(const Fold *fold, FloatUse *use, uint32_t count) {
    uint32_t lanes[MAX_SUBGROUP_SIZE];
    memcpy(lanes, fold->lanes.lanes, count * sizeof *lanes);
    Total total = NO_TOTAL;
    for (uint32_t left = count; left > 0; left--) {
        uint32_t *chosen = &lanes[random_below(use->machine->schedule, left)];
        add_lane(fold, use, &total, *chosen);
        *chosen = lanes[left - 1];
    }
    return total;
}

// SignedZeroInfNanPreserve covers minimum and maximum, but not sums and products.
static bool is_preservable(const Op *op) {
    return op->site->call.op == GROUP_FMIN || op->site->call.op == GROUP_FMAX;
}

INLINED Real finish_total(const Fold *fold, const FloatUse *use, const Total *total) {
    Real real = total->real;
    if (total->count == 0) {
        real = real_leaf(use, float_from_bits(fold->identity, use->bits), 0, 0);
    } else if (isnan(real.value) && real.state < STATE_POISON) { // every input was NaN
        real.state = use_blame(use, LEVEL_POISON, NOTE_NOT_FINITE);
    } else if (total->largest > use->format.most || total->smallest < use->format.least) {
        real.state = state_join(real.state, use_blame(use, LEVEL_RISKY, NOTE_ROUNDING));
    }
    if (real.value == 0 && !is_preservable(use->op)) {
        real.state = state_join(real.state, STATE_BOUNDED);
    }
    if (fold->least >= STATE_OPEN) { // with other lanes it might not be finite
        real.state =
            state_join(real.state, state_join(fold->least, state_at(fold->least, LEVEL_RISKY)));
    }
    return real;
}

static void fold_floats(const Fold *fold) {
    Machine *machine = fold->run->machine;
    const Op *op = fold->run->op;
    const uint32_t *lanes = fold->lanes.lanes;
    Slot result = op->result + fold->component;
    FloatUse use = float_use(machine, op, lanes[0], fold->bits, is_preservable(op));
    Total total = NO_TOTAL;
    uint32_t totals = fold->kind == FOLD_REDUCE ? 1 : fold->lanes.count;
    for (uint32_t i = 0; i < totals; i++) {
        uint32_t used =
            fold->kind == FOLD_REDUCE ? fold->lanes.count : i + (fold->kind == FOLD_INCLUSIVE);
        if (machine->schedule && total.count < used) {
            total = shuffled_total(fold, &use, used);
        }
        while (total.count < used) {
            add_lane(fold, &use, &total, lanes[total.count]);
        }
        use.lane = lanes[i];
        real_write(&use, result, finish_total(fold, &use, &total));
    }
    for (uint32_t i = totals; i < fold->lanes.count; i++) {
        copy_lane(machine, result, lanes[i], result, lanes[0]);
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
        (scalar_is_float(op->site->call.type.scalar) ? fold_floats : fold_integers)(fold);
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

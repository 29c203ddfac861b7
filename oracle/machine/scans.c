// Reductions and scans, over a whole tangle, its clusters or a partition of it.
#include "oracle/machine/real.h"
#include "oracle/machine/subgroup.h"

#include <float.h>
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
    uint32_t component;
    const uint32_t *lanes;
    uint32_t count;
    State least; // of every result
} Fold;

static IntegerOp integer_op(GroupOp op) {
    static const IntegerOp OPS[GROUP_OP_COUNT] = {
        [GROUP_IADD] = INTEGER_ADD,      [GROUP_IMUL] = INTEGER_MULTIPLY,
        [GROUP_SMIN] = INTEGER_SMIN,     [GROUP_SMAX] = INTEGER_SMAX,
        [GROUP_UMIN] = INTEGER_UMIN,     [GROUP_UMAX] = INTEGER_UMAX,
        [GROUP_AND] = INTEGER_AND,       [GROUP_OR] = INTEGER_OR,
        [GROUP_XOR] = INTEGER_XOR,       [GROUP_LOGICAL_AND] = INTEGER_AND,
        [GROUP_LOGICAL_OR] = INTEGER_OR, [GROUP_LOGICAL_XOR] = INTEGER_XOR,
    };
    return OPS[op];
}

static void fold_integers(const Fold *fold) {
    const GroupRun *run = fold->run;
    const GroupCall *call = &run->op->site->call;
    const uint64_t *values = values_of(run->machine, run->op->values[fold->component]);
    const State *states = states_of(run->machine, run->op->values[fold->component]);
    IntegerOp combine = integer_op(call->op);
    uint32_t bits = scalar_bits(call->type.scalar);
    uint64_t total = group_op_identity(call->op, call->type.scalar);
    State state = fold->least;
    FOR_EACH_LANE (lane, fold) {
        if (fold->kind == FOLD_EXCLUSIVE) {
            set_result(run, fold->component, lane, total, state);
        }
        total = integer_evaluate(combine, total, values[lane], bits) & bits_mask(bits);
        state = state_join(state, states[lane]);
        if (fold->kind == FOLD_INCLUSIVE) {
            set_result(run, fold->component, lane, total, state);
        }
    }
    for (uint32_t i = 0; fold->kind == FOLD_REDUCE && i < fold->count; i++) {
        set_result(run, fold->component, fold->lanes[i], total, state);
    }
}

// SignedZeroInfNanPreserve covers minimum and maximum, but not sums and products.
static FloatUse float_use(const Fold *fold, uint32_t lane) {
    const GroupCall *call = &fold->run->op->site->call;
    return (FloatUse){fold->run->machine, fold->run->op, lane, scalar_bits(call->type.scalar),
                      call->op == GROUP_FMIN || call->op == GROUP_FMAX};
}

typedef struct {
    Real real;
    uint32_t count;
    double largest; // of a product: how far any of its partial products can go, either way
    double smallest;
} Total;

static void add_lane(const Fold *fold, Total *total, uint32_t lane) {
    const Op *op = fold->run->op;
    FloatUse use = float_use(fold, lane);
    Real next = real_read(&use, op->values[fold->component]);
    GroupOp kind = op->site->call.op;
    total->largest *= fmax(fabs(next.value), 1);
    total->smallest *= next.value == 0 ? 1 : fmin(fabs(next.value), 1);
    if (total->count++ == 0) {
        total->real = next;
    } else if (kind == GROUP_FADD) {
        total->real = real_add(&use, total->real, next);
    } else if (kind == GROUP_FMUL) {
        total->real = real_multiply(&use, total->real, next);
    } else {
        total->real = real_extreme(&use, total->real, next, kind == GROUP_FMAX);
    }
}

// A device adds in any order.
static Total shuffled_total(const Fold *fold, uint32_t count) {
    uint32_t lanes[MAX_SUBGROUP_SIZE];
    memcpy(lanes, fold->lanes, count * sizeof *lanes);
    Total total = {.largest = 1, .smallest = 1};
    for (uint32_t left = count; left > 0; left--) {
        uint32_t *chosen = &lanes[random_below(fold->run->machine->schedule, left)];
        add_lane(fold, &total, *chosen);
        *chosen = lanes[left - 1];
    }
    return total;
}

static void write_total(const Fold *fold, Total total, uint32_t lane) {
    const GroupCall *call = &fold->run->op->site->call;
    FloatUse use = float_use(fold, lane);
    Real real = total.real;
    double most = use.bits == 16 ? 65504 : use.bits == 32 ? FLT_MAX : DBL_MAX;
    double least = use.bits == 16 ? 0x1p-14 : use.bits == 32 ? FLT_MIN : DBL_MIN;
    if (total.count == 0) {
        double identity = float_from_bits(group_op_identity(call->op, call->type.scalar), use.bits);
        real = real_leaf(&use, identity, 0, 0);
    } else if (isnan(real.value) && real.state < STATE_POISON) { // every input was NaN
        real.state = use_blame(&use, LEVEL_POISON, NOTE_NOT_FINITE);
    } else if (call->op == GROUP_FMUL && (total.largest > most || total.smallest < least)) {
        real.state = state_join(real.state, use_blame(&use, LEVEL_RISKY, NOTE_ROUNDING));
    }
    if (real.value == 0 && !use.preservable) {
        real.state = state_join(real.state, STATE_BOUNDED);
    }
    if (fold->least >= STATE_OPEN) { // with other lanes it might not be finite
        real.state =
            state_join(real.state, state_join(fold->least, state_at(fold->least, LEVEL_RISKY)));
    }
    real_write(&use, fold->run->op->result + fold->component, real);
}

static void fold_floats(const Fold *fold) {
    bool shuffles = fold->run->machine->schedule != NULL;
    Total total = {.largest = 1, .smallest = 1};
    for (uint32_t i = 0; i < fold->count; i++) {
        uint32_t used =
            fold->kind == FOLD_REDUCE ? fold->count : i + (fold->kind == FOLD_INCLUSIVE);
        if (shuffles && total.count < used) {
            total = shuffled_total(fold, used);
        }
        while (total.count < used) {
            add_lane(fold, &total, fold->lanes[total.count]);
        }
        write_total(fold, total, fold->lanes[i]);
    }
}

static void fold_lanes(const GroupRun *run, const uint32_t *lanes, uint32_t count, State least) {
    const GroupCall *call = &run->op->site->call;
    Fold fold = {run, FOLD_REDUCE, 0, lanes, count, least};
    if (call->form == FORM_INCLUSIVE || call->form == FORM_PARTITIONED_INCLUSIVE) {
        fold.kind = FOLD_INCLUSIVE;
    } else if (call->form == FORM_EXCLUSIVE || call->form == FORM_PARTITIONED_EXCLUSIVE) {
        fold.kind = FOLD_EXCLUSIVE;
    }
    for (; fold.component < run->op->value_count; fold.component++) {
        (scalar_is_float(call->type.scalar) ? fold_floats : fold_integers)(&fold);
    }
}

// Each lane's mask holds itself, and the lanes in it hold the same mask. Bits of lanes that do
// not exist are ignored; the texts leave those of inactive lanes unclear, so they are doubted.
static bool read_partition(const GroupRun *run, LaneSet *sets, State *least) {
    Machine *machine = run->machine;
    uint32_t base = run->tangle.base;
    LaneSet present = 0;
    FOR_EACH_LANE (lane, &run->tangle) {
        State state = 0;
        sets[lane - base] = read_ballot(run, run->op->site->partition, lane, &state);
        *least = state_join(*least, state);
        present |= lane_bit(lane - base);
    }
    FOR_EACH_LANE (lane, &run->tangle) {
        LaneSet set = sets[lane - base];
        bool valid = (set & lane_bit(lane - base)) != 0 && *least < STATE_POISON;
        FOR_EACH_LANE (other, &run->tangle) {
            valid &= !(set & lane_bit(other - base)) || sets[other - base] == set;
        }
        if (!valid) {
            undefined(machine, NOTE_BAD_PARTITION, run->op->inst, lane, *least);
            return false;
        }
        if (*least >= STATE_OPEN || (set & ~present)) {
            doubt(machine, NOTE_BAD_PARTITION, run->op->inst, lane, *least);
        }
    }
    return true;
}

static void fold_partition(const GroupRun *run) {
    uint32_t base = run->tangle.base;
    LaneSet sets[MAX_SUBGROUP_SIZE];
    State least = run->open;
    if (!read_partition(run, sets, &least)) {
        return;
    }
    LaneSet done = 0;
    FOR_EACH_LANE (first, &run->tangle) {
        LaneSet set = sets[first - base] & ~done;
        uint32_t lanes[MAX_SUBGROUP_SIZE];
        uint32_t count = 0;
        FOR_EACH_LANE (lane, &run->tangle) {
            if (set & lane_bit(lane - base)) {
                lanes[count++] = lane;
            }
        }
        fold_lanes(run, lanes, count, least);
        done |= set;
    }
}

void run_arithmetic(const GroupRun *run) {
    if (run->op->site->call.form >= FORM_PARTITIONED) {
        fold_partition(run);
        return;
    }
    uint32_t width = cluster_size(run);
    const uint32_t *lanes = run->tangle.lanes;
    for (uint32_t begin = 0, end = 0; width > 0 && begin < run->tangle.count; begin = end) {
        while (end < run->tangle.count && (lanes[end] ^ lanes[begin]) < width) {
            end++;
        }
        fold_lanes(run, lanes + begin, end - begin, run->open);
    }
}

#include "triage/identity/breadth.h"

#include "triage/reduce/lane_data.h"
#include "triage/reduce/substitute.h"

// How many other ops must fail in the op's place. One alone may have a bug of its own.
enum {
    QUORUM = 2
};

// One op of each shape whose result depends on which lanes are active.
static const GroupOp OTHER_SHAPES[] = {GROUP_IADD, GROUP_BALLOT, GROUP_BROADCAST_FIRST,
                                       GROUP_ALL_EQUAL, GROUP_ELECT};
static const GroupOp ARITHMETIC[] = {
    GROUP_IADD, GROUP_XOR,         GROUP_IMUL,        GROUP_UMAX,      GROUP_AND,
    GROUP_OR,   GROUP_UMIN,        GROUP_SMAX,        GROUP_FADD,      GROUP_FMUL,
    GROUP_FMAX, GROUP_LOGICAL_XOR, GROUP_LOGICAL_AND, GROUP_LOGICAL_OR};
static const GroupOp READS[] = {GROUP_SHUFFLE_XOR, GROUP_SHUFFLE_DOWN, GROUP_SHUFFLE,
                                GROUP_SHUFFLE_UP, GROUP_BROADCAST};

static bool fails_with(Reducer *reducer, GroupCall call, OperandSource source, bool as_output) {
    Candidate candidate = candidate_open(reducer);
    Inst *inst = candidate_inst(&candidate, trigger_inst(reducer->module)->position);
    if (!substitute(&candidate, inst, call, source, as_output)) {
        candidate_drop(&candidate);
        return false;
    }
    return candidate_test(&candidate) == CANDIDATE_FAILS;
}

// Tries each source of the operand. With `like`, a source other than the op's own counts only if
// `like` fails on it too: else `call` has a bug of its own.
static bool fails_like(Reducer *reducer, GroupCall call, const GroupCall *like) {
    // In straight code, nothing can be moved towards the op's uses.
    bool is_straight = trigger_read(reducer->module).enclosure == ENCLOSURE_NONE;
    uint32_t ways = is_straight && reducer_has_lanes(reducer) ? SOURCE_COUNT : 2 * SOURCE_COUNT;
    for (uint32_t way = 0; way < ways; way++) {
        OperandSource source = way % SOURCE_COUNT;
        bool as_output = way < SOURCE_COUNT;
        if (fails_with(reducer, call, source, as_output) &&
            (!like || source == SOURCE_OWN || fails_with(reducer, *like, source, as_output))) {
            return true;
        }
    }
    return false;
}

static bool fails_any_way(Reducer *reducer, GroupCall call) {
    return fails_like(reducer, call, NULL);
}

static bool other_shapes_fail(Reducer *reducer, const GroupCall *own) {
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(OTHER_SHAPES) && failures < QUORUM; i++) {
        const GroupOpInfo *info = group_op_info(OTHER_SHAPES[i]);
        GroupCall call = {.op = OTHER_SHAPES[i],
                          .type = info->scalars == SCALARS_BOOL ? TYPE_BOOL : TYPE_U32};
        failures += info->shape != group_op_info(own->op)->shape && fails_any_way(reducer, call);
    }
    return failures >= QUORUM;
}

static bool same_shape_fails(Reducer *reducer, const GroupCall *own, const GroupOp *ops,
                             size_t count) {
    size_t failures = 0;
    for (size_t i = 0; i < count && failures < QUORUM; i++) {
        GroupCall call = *own;
        call.op = ops[i];
        failures += ops[i] != own->op && fails_like(reducer, call, own);
    }
    return failures >= QUORUM;
}

static bool arithmetic_fails(Reducer *reducer, const GroupCall *own) {
    return same_shape_fails(reducer, own, ARITHMETIC, COUNT_OF(ARITHMETIC));
}

// An op of another type needs a conversion, which can keep a compiler from moving it as it moved
// the original. So this tries the original's type, with the two shapes that take any type and
// depend on the active lanes.
static bool ops_of_its_type_fail(Reducer *reducer, const GroupCall *own) {
    OpShape shape = group_op_info(own->op)->shape;
    GroupCall read = {.op = GROUP_BROADCAST_FIRST, .type = own->type};
    return (shape == SHAPE_READ_FIRST ||
            (shape == SHAPE_ARITHMETIC && fails_any_way(reducer, read))) &&
           arithmetic_fails(reducer, &(GroupCall){.op = own->op, .type = own->type});
}

Trigger breadth_examine(Reducer *reducer) {
    Trigger trigger = trigger_read(reducer->module);
    const GroupCall *own = &trigger.call;
    if (!trigger_blames_op(&trigger) || !reducer->simulated) {
        return trigger;
    }
    OpShape shape = group_op_info(own->op)->shape;
    if (other_shapes_fail(reducer, own) ||
        (trigger.enclosure == ENCLOSURE_BRANCH && ops_of_its_type_fail(reducer, own))) {
        trigger.breadth = BREADTH_ANY;
    } else if ((shape == SHAPE_ARITHMETIC && arithmetic_fails(reducer, own)) ||
               (shape == SHAPE_READ && same_shape_fails(reducer, own, READS, COUNT_OF(READS)))) {
        trigger.breadth = BREADTH_FAMILY;
    }
    return trigger;
}

static bool fails_on_component(Reducer *reducer, uint32_t component) {
    Candidate candidate = candidate_open(reducer);
    Module *module = candidate.module;
    Inst *inst = candidate_inst(&candidate, trigger_inst(reducer->module)->position);
    GroupCall call;
    group_call_read(module, inst, &call);
    edit_erase_outputs(module, NULL);
    Builder builder = builder_before(module, inst);
    call.type.components = 1;
    call.value = BUILD(&builder, SpvOpCompositeExtract, declare_type(module, call.type),
                       ID(call.value), LITERAL(component));
    lane_output(&candidate, &builder, build_group_call(&builder, &call));
    return candidate_test(&candidate) == CANDIDATE_FAILS;
}

// The reducer misses a simpler type or form where its conversion makes the case larger, so they are
// tried here. An inclusive scan that fails on any operand has a bug of its own, and does not count.
void breadth_simplify_call(Reducer *reducer, GroupCall *call) {
    bool is_vector = group_op_takes_vectors(call->op) && reducer_has_lanes(reducer);
    for (uint32_t i = 0; is_vector && call->type.components > MAX(i, 1); i++) {
        call->type.components = fails_on_component(reducer, i) ? 1 : call->type.components;
    }
    GroupCall plainer = *call;
    plainer.type.scalar = SCALAR_U32;
    if (call->type.scalar == SCALAR_I32 && fails_any_way(reducer, plainer)) {
        *call = plainer;
    }
    plainer = *call;
    plainer.form = FORM_INCLUSIVE;
    if (call->form > FORM_INCLUSIVE && fails_with(reducer, plainer, SOURCE_OWN, true) &&
        !fails_with(reducer, plainer, SOURCE_BITS, true) &&
        !fails_with(reducer, plainer, SOURCE_LANE, true)) {
        *call = plainer;
    }
}

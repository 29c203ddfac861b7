#include "generator/moves.h"

#include "generator/lanes.h"
#include "generator/outputs.h"
#include "generator/subgroup.h"

// Reads have the most forms in machine code, but among few lanes most of them read nothing.
static uint32_t move_weight(const Generator *gen, GroupOp op, Value value, MoveKind kind) {
    if (!op_takes_value(gen, op, value)) {
        return 0;
    }
    uint32_t weight = gen->plan.op_weights[op];
    switch (group_op_info(op)->shape) {
    case SHAPE_READ_FIRST:
        return weight;
    case SHAPE_SWIZZLE:
        return kind == MOVE_TO_UNIFORM ? 0 : weight;
    case SHAPE_WRITE:
        return kind == MOVE_ANY ? weight : 0;
    case SHAPE_READ:
        weight = gen->context.spread != VARIES_BY_LANE   ? 2 * weight
                 : group_op_info(op)->index == INDEX_ANY ? weight
                                                         : weight / 4;
        return can_guard_reads(gen) && (kind != MOVE_TO_UNIFORM || op == GROUP_BROADCAST) ? weight
                                                                                          : 0;
    case SHAPE_ARITHMETIC:
        return kind == MOVE_UNCHANGED ? 0 : weight;
    case SHAPE_VOTE:
        return kind == MOVE_UNCHANGED || group_op_is_quad(op) ? 0 : 2 * weight;
    default:
        return 0;
    }
}

Moved move_across_lanes(Generator *gen, Value value, MoveKind kind) {
    uint32_t weights[GROUP_OP_COUNT];
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        weights[op] = move_weight(gen, op, value, kind);
    }
    GroupOp op = (GroupOp)tape_weighted(gen->tape, weights, GROUP_OP_COUNT);
    FormSet forms = usable_forms(gen, op) & (kind == MOVE_TO_UNIFORM ? FORM_BIT(FORM_PLAIN) : 0xFF);
    Moved moved = {.value = value};
    if (weights[op] == 0 || !forms) {
        return moved;
    }
    OpRequest request = {op, (GroupForm)tape_member(gen->tape, forms), value};
    OpShape shape = group_op_info(op)->shape;
    Value result = shape == SHAPE_READ ? read_unguarded(gen, &request, &moved.present)
                                       : gen_completed(gen, &request);
    if (result.facts.poison) { // the infinity that an exclusive minimum starts from
        sink(gen, result);
    } else {
        moved.value = result;
    }
    return moved;
}

Value moved_guard(Generator *gen, const Moved *moved, Value result) {
    if (!moved->present.id) {
        return result;
    }
    Value fallback = pick_constant(gen, result.type);
    return gen_select(gen, moved->present, result, fallback);
}

Value move_and_guard(Generator *gen, Value value, MoveKind kind) {
    Moved moved = move_across_lanes(gen, value, kind);
    Value result = moved_guard(gen, &moved, moved.value);
    if (result.id != value.id && !trait_chance(gen, TRAIT_SINGLE_USE, 25)) {
        produce(gen, result, NULL);
    }
    return result;
}

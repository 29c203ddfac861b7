#include "triage/identity/steer.h"

static void avoid_op(const Trigger *trigger, GroupOp op, OpSupport *support) {
    const GroupCall *blamed = &trigger->call;
    GroupCall call = {.op = op, .form = blamed->form, .type = blamed->type};
    if (!trigger_matches(trigger, &call)) {
        return;
    }
    if (blamed->form != FORM_PLAIN) {
        support->forms &= (FormSet)~FORM_BIT(blamed->form);
    } else if (group_op_takes_vectors(op) && blamed->type.components > 1) {
        support->vectors = false;
    } else {
        for (call.type.scalar = 0; call.type.scalar < SCALAR_COUNT; call.type.scalar++) {
            if (trigger_matches(trigger, &call)) {
                support->scalars &= (ScalarSet)~SCALAR_BIT(call.type.scalar);
            }
        }
    }
}

// Many bugs need a loop or an `if`, so only every other turn goes without a whole construct.
static TraitSet traits_behind(Enclosure enclosure, uint64_t turn) {
    if (enclosure_is_vague(enclosure) && turn % 2 == 0) {
        return 0;
    }
    switch (enclosure) {
    case ENCLOSURE_AFTER_LOOP:
        return TRAIT_BIT(TRAIT_WATERFALL) |
               TRAIT_BIT(turn % 2 == 0 ? TRAIT_DIVERGENT_EXIT : TRAIT_LOOP);
    case ENCLOSURE_BREAK_BLOCK:
        return TRAIT_BIT(TRAIT_BREAK) | TRAIT_BIT(TRAIT_WATERFALL);
    case ENCLOSURE_LOOP:
        return TRAIT_BIT(TRAIT_LOOP);
    case ENCLOSURE_CALL:
        return TRAIT_BIT(TRAIT_CALL);
    case ENCLOSURE_SWITCH:
        return TRAIT_BIT(TRAIT_SWITCH);
    case ENCLOSURE_SELECT:
        return TRAIT_BIT(TRAIT_SINGLE_USE);
    case ENCLOSURE_BRANCH:
        return TRAIT_BIT(TRAIT_IF);
    default:
        return 0;
    }
}

static TraitSet traits_that_emit(SpvOp op) {
    if (op == SpvOpImageRead || op == SpvOpImageWrite || op == SpvOpImageTexelPointer) {
        return TRAIT_BIT(TRAIT_STORAGE_IMAGE);
    }
    if (op >= SpvOpSDot && op <= SpvOpSUDotAccSat) {
        return TRAIT_BIT(TRAIT_DOT_PRODUCT);
    }
    if (op == SpvOpDPdx) {
        return TRAIT_BIT(TRAIT_DERIVATIVE);
    }
    return op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor ? TRAIT_BIT(TRAIT_ATOMIC) : 0;
}

void steer_away(const Trigger *trigger, uint64_t turn, Target *target, GeneratorOptions *options) {
    if (trigger->breadth == BREADTH_INDEX) {
        options->avoided |= TRAIT_BIT(TRAIT_MIXED_INTEGERS);
        return;
    }
    if (trigger->cures & (CURE_BIT(CURE_NO_DEMOTE) | CURE_BIT(CURE_NO_TERMINATION))) {
        options->avoided |= trigger->cures & CURE_BIT(CURE_NO_DEMOTE)
                                ? TRAIT_BIT(TRAIT_DEMOTE)
                                : TRAIT_BIT(TRAIT_TERMINATE) | TRAIT_BIT(TRAIT_KILL);
        return;
    }
    if (!trigger_blames_op(trigger)) {
        options->avoided |= traits_behind(trigger->enclosure, turn);
        options->avoided |= traits_that_emit(trigger->plain.op);
        return;
    }
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        avoid_op(trigger, op, &target->ops[op]);
    }
}

// One rule: a signature names what the failure cannot do without, and nothing else.
#include "triage/identity/examine.h"

#include "triage/identity/apply_cure.h"
#include "triage/identity/breadth.h"
#include "triage/identity/faulty_op.h"

static bool try_cure(Reducer *reducer, Cure cure, Trigger *trigger) {
    CandidateResult result = cure_test(reducer, cure);
    trigger->cures |= result == CANDIDATE_PASSES ? CURE_BIT(cure) : 0;
    trigger->failed_cures |= result == CANDIDATE_FAILS ? CURE_BIT(cure) : 0;
    return result == CANDIDATE_PASSES;
}

// If an opaque operand cures it, the bug lies in what the compiler knows of the operand, such as
// that it is uniform. The op's type is then incidental, and is left out.
static void try_cure_of_op(Reducer *reducer, Trigger *trigger) {
    if (!reducer->test->stops && trigger->breadth <= BREADTH_FAMILY &&
        try_cure(reducer, CURE_OPAQUE_OPERANDS, trigger)) {
        bool is_float = scalar_is_float(trigger->call.type.scalar);
        trigger->call.type = (ValueType){is_float ? SCALAR_F32 : SCALAR_U32, 1};
    }
}

// An enclosure alone says little, so cures tell apart the bugs that need the same one. A refusal or
// a crash has its key for that.
static void try_cures_of_enclosure(Reducer *reducer, Trigger *trigger) {
    if (reducer->test->stops) {
        return;
    }
    // If empty blocks cure it, the bug is in the loop's control flow, and the value after the loop
    // only shows it.
    if (trigger->enclosure == ENCLOSURE_AFTER_LOOP && trigger->breadth == BREADTH_NO_OP &&
        cure_test(reducer, CURE_EMPTY_BLOCKS) == CANDIDATE_PASSES) {
        *trigger = (Trigger){.enclosure = ENCLOSURE_LOOP, .cures = CURE_BIT(CURE_EMPTY_BLOCKS)};
        return;
    }
    if (!enclosure_is_vague(trigger->enclosure)) {
        return;
    }
    // The reducer may have kept an op only to decide a branch.
    if (trigger->breadth != BREADTH_NO_OP && trigger->enclosure != ENCLOSURE_BRANCH &&
        fails_without_group_ops(reducer)) {
        *trigger = (Trigger){.enclosure = trigger->enclosure};
    }
    if (trigger->breadth != BREADTH_NO_OP) {
        for (Cure cure = 0; cure < CURE_COUNT; cure++) {
            if (CURES_OF_MOTION & CURE_BIT(cure)) {
                try_cure(reducer, cure, trigger);
            }
        }
    } else if (trigger->plain.op == SpvOpNop && !try_cure(reducer, CURE_NO_VARIABLES, trigger) &&
               !try_cure(reducer, CURE_OPAQUE_OPERANDS, trigger)) {
        try_cure(reducer, CURE_EMPTY_BLOCKS, trigger);
    }
}

// A discard makes helpers too, so full coverage is tried only where removing the discards does not
// cure it.
static void try_cures_of_draw(Reducer *reducer, Trigger *trigger) {
    if (!try_cure(reducer, CURE_NO_DEMOTE, trigger) &&
        !try_cure(reducer, CURE_NO_TERMINATION, trigger)) {
        try_cure(reducer, CURE_FULL_COVERAGE, trigger);
    }
}

// Other ops may fail in the op's place because of a second bug. If a cure stops their failure but
// not the op's own, the reducer applies it from here on, so that the repro shows only one bug.
static Trigger examine_op(Reducer *reducer) {
    Trigger trigger = breadth_examine(reducer);
    for (Cure cure = 0; cure < CURE_COUNT && trigger.breadth == BREADTH_ANY &&
                        trigger.enclosure == ENCLOSURE_BRANCH;
         cure++) {
        CureSet held = reducer->held_cures;
        if (!(CURES_OF_MOTION & ~held & CURE_BIT(cure)) ||
            cure_test(reducer, cure) != CANDIDATE_FAILS) {
            continue;
        }
        reducer->held_cures |= CURE_BIT(cure);
        Trigger alone = breadth_examine(reducer);
        if (alone.breadth != BREADTH_ANY && reducer_confirm(reducer)) {
            return alone;
        }
        reducer->held_cures = held;
    }
    return trigger;
}

Examination examine(Reducer *reducer) {
    Examination found = {.own = examine_op(reducer)};
    Trigger trigger = found.own;
    if (reducer->simulated && trigger.enclosure != ENCLOSURE_NONE &&
        cure_test(reducer, CURE_STANDARD_OPS) == CANDIDATE_PASSES) {
        trigger = (Trigger){BREADTH_LEGACY, {.type = TYPE_U32}, .enclosure = ENCLOSURE_BRANCH};
    } else if (reducer->simulated && trigger_blames_op(&trigger)) {
        breadth_simplify_call(reducer, &trigger.call);
    }
    found.coarse = trigger;
    bool is_plain = trigger.breadth == BREADTH_NO_OP && trigger.enclosure == ENCLOSURE_NONE;
    FaultyOps faulty = find_faulty_ops(reducer, !is_plain);
    found.faulty_op = faulty.first;
    // A refusal may need two instructions, one unusual and one common. Any of many may serve as the
    // common one, so the unusual one is named.
    if (faulty.unusual.op != SpvOpNop && faulty.unusual.op != faulty.first.op) {
        trigger = (Trigger){.plain = faulty.unusual, .needs_more = true};
        found.faulty_op = faulty.unusual;
    } else if (faulty.first.op != SpvOpNop) {
        trigger = (Trigger){.plain = faulty.first};
    } else if (cure_test(reducer, CURE_WORD_INDEX) == CANDIDATE_PASSES) {
        trigger = (Trigger){BREADTH_INDEX, .call = {.op = trigger.call.op, .type = TYPE_U32}};
    } else if (trigger_blames_op(&trigger)) {
        try_cure_of_op(reducer, &trigger);
    } else {
        try_cures_of_enclosure(reducer, &trigger);
    }
    try_cures_of_draw(reducer, &trigger);
    found.general = trigger;
    return found;
}

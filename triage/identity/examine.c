// One rule: a signature names what the failure cannot do without, and nothing else.
#include "triage/identity/examine.h"

#include "triage/identity/apply_cure.h"
#include "triage/identity/breadth.h"
#include "triage/identity/faulty_op.h"

static bool try_cure(Reducer *reducer, Cure cure, Suspect *suspect) {
    CandidateResult result = cure_test(reducer, cure);
    suspect->cures |= result == CANDIDATE_PASSES ? CURE_BIT(cure) : 0;
    suspect->failed_cures |= result == CANDIDATE_FAILS ? CURE_BIT(cure) : 0;
    return result == CANDIDATE_PASSES;
}

// If an opaque operand cures it, the bug lies in what the compiler knows of the operand, such as
// that it is uniform. The op's type is then incidental, and is left out.
static void try_cure_of_op(Reducer *reducer, Suspect *suspect) {
    if (!reducer->test->stops && suspect->breadth <= BREADTH_FAMILY &&
        try_cure(reducer, CURE_OPAQUE_OPERANDS, suspect)) {
        bool is_float = scalar_is_float(suspect->call.type.scalar);
        suspect->call.type = (ValueType){is_float ? SCALAR_F32 : SCALAR_U32, 1};
    }
}

// An enclosure alone says little, so cures tell apart the bugs that need the same one. A refusal or
// a crash has its key for that.
static void try_cures_of_enclosure(Reducer *reducer, Suspect *suspect) {
    if (reducer->test->stops) {
        return;
    }
    // If empty blocks cure it, the bug is in the loop's control flow, and the value after the loop
    // only shows it.
    if (suspect->enclosure == ENCLOSURE_AFTER_LOOP && suspect->breadth == BREADTH_NO_OP &&
        cure_test(reducer, CURE_EMPTY_BLOCKS) == CANDIDATE_PASSES) {
        *suspect = (Suspect){.enclosure = ENCLOSURE_LOOP, .cures = CURE_BIT(CURE_EMPTY_BLOCKS)};
        return;
    }
    if (!enclosure_is_vague(suspect->enclosure)) {
        return;
    }
    // The reducer may have kept an op only to decide a branch.
    if (suspect->breadth != BREADTH_NO_OP && suspect->enclosure != ENCLOSURE_BRANCH &&
        fails_without_group_ops(reducer)) {
        *suspect = (Suspect){.enclosure = suspect->enclosure};
    }
    if (suspect->breadth != BREADTH_NO_OP) {
        for (Cure cure = 0; cure < CURE_COUNT; cure++) {
            if (CURES_OF_MOTION & CURE_BIT(cure)) {
                try_cure(reducer, cure, suspect);
            }
        }
    } else if (suspect->plain.op == SpvOpNop && !try_cure(reducer, CURE_NO_VARIABLES, suspect) &&
               !try_cure(reducer, CURE_OPAQUE_OPERANDS, suspect)) {
        try_cure(reducer, CURE_EMPTY_BLOCKS, suspect);
    }
}

// A discard makes helpers too, so full coverage is tried only where removing the discards does not
// cure it.
static void try_cures_of_draw(Reducer *reducer, Suspect *suspect) {
    if (!try_cure(reducer, CURE_NO_DEMOTE, suspect) &&
        !try_cure(reducer, CURE_NO_TERMINATION, suspect)) {
        try_cure(reducer, CURE_FULL_COVERAGE, suspect);
    }
}

// Other ops may fail in the op's place because of a second bug. If a cure stops their failure but
// not the op's own, the reducer applies it from here on, so that the repro shows only one bug.
static Suspect examine_op(Reducer *reducer) {
    Suspect suspect = breadth_examine(reducer);
    for (Cure cure = 0; cure < CURE_COUNT && suspect.breadth == BREADTH_ANY &&
                        suspect.enclosure == ENCLOSURE_BRANCH;
         cure++) {
        CureSet held = reducer->held_cures;
        if (!(CURES_OF_MOTION & ~held & CURE_BIT(cure)) ||
            cure_test(reducer, cure) != CANDIDATE_FAILS) {
            continue;
        }
        reducer->held_cures |= CURE_BIT(cure);
        Suspect alone = breadth_examine(reducer);
        if (alone.breadth != BREADTH_ANY && reducer_confirm(reducer)) {
            return alone;
        }
        reducer->held_cures = held;
    }
    return suspect;
}

Examination examine(Reducer *reducer) {
    Examination found = {.own = examine_op(reducer)};
    Suspect suspect = found.own;
    if (reducer->simulated && suspect.enclosure != ENCLOSURE_NONE &&
        cure_test(reducer, CURE_STANDARD_OPS) == CANDIDATE_PASSES) {
        suspect = (Suspect){BREADTH_LEGACY, {.type = TYPE_U32}, .enclosure = ENCLOSURE_BRANCH};
    } else if (reducer->simulated && suspect_blames_op(&suspect)) {
        breadth_simplify_call(reducer, &suspect.call);
    }
    found.coarse = suspect;
    bool is_plain = suspect.breadth == BREADTH_NO_OP && suspect.enclosure == ENCLOSURE_NONE;
    FaultyOps faulty = find_faulty_ops(reducer, !is_plain);
    found.faulty_op = faulty.first;
    // A refusal may need two instructions, one unusual and one common. Any of many may serve as the
    // common one, so the unusual one is named.
    if (faulty.unusual.op != SpvOpNop && faulty.unusual.op != faulty.first.op) {
        suspect = (Suspect){.plain = faulty.unusual, .needs_more = true};
        found.faulty_op = faulty.unusual;
    } else if (faulty.first.op != SpvOpNop) {
        suspect = (Suspect){.plain = faulty.first};
    } else if (cure_test(reducer, CURE_WORD_INDEX) == CANDIDATE_PASSES) {
        suspect = (Suspect){BREADTH_INDEX, .call = {.op = suspect.call.op, .type = TYPE_U32}};
    } else if (suspect_blames_op(&suspect)) {
        try_cure_of_op(reducer, &suspect);
    } else {
        try_cures_of_enclosure(reducer, &suspect);
    }
    try_cures_of_draw(reducer, &suspect);
    found.general = suspect;
    return found;
}

// What a repro checks. It knows the results at other subgroup sizes too, so that it passes on a
// sound device that is unlike the faulty one.
#include "program/launch.h"
#include "triage/export/bundle.h"

#include <math.h>

enum {
    LEAST_SIZE = 4,
    MOST_CHECKS_FOR_ALL_SIZES = 2048,
};

// False where nothing can be required of the word.
static bool make_check(const Simulation *simulation, Check *check) {
    check->expected = buffer_word(&simulation->buffers.items[check->buffer], check->word);
    for (uint32_t byte = 0; byte < 4; byte++) {
        Knowledge known = simulation_byte(simulation, check->buffer, check->word * 4 + byte);
        check->mask |= known.certainty == CERTAIN_EXACT ? 0xffU << 8 * byte : 0;
    }
    Knowledge known = simulation_word(simulation, check->buffer, check->word);
    if (known.certainty == CERTAIN_BOUNDED && known.float_bits == 32 && isfinite(known.tolerance) &&
        isfinite(float_from_bits(check->expected, 32))) {
        check->tolerance = known.tolerance;
        return true;
    }
    return check->mask != 0;
}

// The words that the shader writes, and any others that the faulty step changed.
static bool simulate_outcome(const Repro *repro, const Layout *layout, LayoutOutcome *outcome) {
    SimOptions options = {.layout = layout, .limit_mode = true, .mode = repro->mode};
    Simulation simulation;
    Error ignored;
    if (!simulate(&repro->input, &options, &simulation, &ignored)) {
        return false;
    }
    // At the finding's own layout, the case need not be proved.
    bool usable = simulation.outcome == SIM_FINISHED && (!layout || !simulation.unproved);
    *outcome = (LayoutOutcome){.layout = usable ? layout_copy(&simulation.layout) : (Layout){0}};
    for (size_t index = 0; usable && index < repro->input.buffers.count; index++) {
        const Buffer *before = &repro->input.buffers.items[index];
        const Buffer *after = index < repro->actual.count ? &repro->actual.items[index] : before;
        for (size_t word = 0; word < MIN(buffer_words(before), buffer_words(after)); word++) {
            Note writer;
            bool written = false;
            for (size_t byte = 0; byte < 4 && !written; byte++) {
                written = simulation_writer(&simulation, index, word * 4 + byte, &writer);
            }
            Check check = {index, word, .invocation = written ? (int32_t)writer.invocation : -1};
            if ((written || buffer_word(before, word) != buffer_word(after, word)) &&
                make_check(&simulation, &check)) {
                VEC_PUSH(&outcome->checks, check);
            }
        }
    }
    simulation_free(&simulation);
    return usable;
}

static void add_outcome(Outcomes *outcomes, const Repro *repro, uint32_t size, uint32_t lanes) {
    const Layout *own = &outcomes->items[0].layout;
    bool drawn = case_stage(&repro->input) == SHADER_FRAGMENT;
    Layout layout = drawn ? launch_layout_by_triangle(&repro->input.draw, size)
                          : layout_half_filled(own->invocations, size, lanes);
    // Another device may fill a subgroup's free quads with helpers.
    for (uint32_t i = 0; drawn && i < layout.invocations; i++) {
        Place place = layout_place(&layout, 0, i);
        place.uncovered_quads = true;
        layout.places.items[i] = place_word(place);
    }
    LayoutOutcome other;
    if (!layout_equals(&layout, own) && simulate_outcome(repro, &layout, &other)) {
        other.lanes = lanes < size ? lanes : 0;
        VEC_PUSH(outcomes, other);
    }
    layout_free(&layout);
}

Outcomes export_outcomes(const Repro *repro) {
    Outcomes outcomes = {0};
    LayoutOutcome own;
    if (repro->impossible_layout || !simulate_outcome(repro, NULL, &own)) {
        return outcomes;
    }
    VEC_PUSH(&outcomes, own);
    if (own.checks.count > MOST_CHECKS_FOR_ALL_SIZES) {
        return outcomes;
    }
    for (uint32_t size = LEAST_SIZE; size <= MAX_SUBGROUP_SIZE; size *= 2) {
        add_outcome(&outcomes, repro, size, size);
    }
    for (uint32_t lanes = HALF_FILLED_LEAST_LANES; lanes < HALF_FILLED_SIZE; lanes *= 2) {
        if (case_stage(&repro->input) == SHADER_COMPUTE && case_may_be_half_filled(&repro->input) &&
            lanes < own.layout.invocations) {
            add_outcome(&outcomes, repro, HALF_FILLED_SIZE, lanes);
        }
    }
    return outcomes;
}

bool outcomes_check_alike(const LayoutOutcome *a, const LayoutOutcome *b) {
    bool alike = a->checks.count == b->checks.count;
    for (size_t i = 0; alike && i < a->checks.count; i++) {
        const Check *x = &a->checks.items[i];
        const Check *y = &b->checks.items[i];
        alike = x->buffer == y->buffer && x->word == y->word && x->expected == y->expected &&
                x->mask == y->mask && x->tolerance == y->tolerance;
    }
    return alike;
}

bool outcomes_vary(const Outcomes *outcomes) {
    uint32_t sizes = 0; // a bit for each at which the first outcome holds
    FOR_EACH (outcome, outcomes) {
        if (!outcome->lanes && outcomes_check_alike(outcomes->items, outcome)) {
            sizes |= layout_subgroup_size(&outcome->layout);
        }
    }
    return outcomes->count > 0 && sizes != 2 * MAX_SUBGROUP_SIZE - LEAST_SIZE;
}

void outcomes_free(Outcomes *outcomes) {
    FOR_EACH (outcome, outcomes) {
        layout_free(&outcome->layout);
        VEC_FREE(&outcome->checks);
    }
    VEC_FREE(outcomes);
}

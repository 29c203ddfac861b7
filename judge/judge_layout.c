// A probe's layout is not promised for another pipeline: Intel's drivers choose for each shader how
// many lanes run, and in which order invocations fill them. So a case that does not record its own
// layout fails only if no layout that the device may have used explains its result.
#include "judge/judging.h"

static bool permits(const Simulation *simulation, const Buffers *actual) {
    return simulation->outcome != SIM_FINISHED ||
           !verdict_fails(compare_outputs(simulation, actual).verdict);
}

// The linear layouts that the device has beside the attempt's: its other sizes where the size may
// vary, and else half-filled subgroups of the size that it reports. Gives a simulation under which
// `actual` is right; or else one that is undefined; or NULL. `actual` is NULL if there is no
// output.
static const Simulation *try_other_widths(Judging *judging, const ProbeKey *key,
                                          const Attempt *attempt, const Buffers *actual) {
    const Target *target = backend_fitted_target(judging->backend);
    bool varies = probe_size_may_vary(key);
    if (target->min_subgroup_size == target->max_subgroup_size || key->quads == QUADS_OF_GRID ||
        (!varies && (key->required || key->full))) {
        return NULL;
    }
    const Layout *tried = &attempt->expected->layout;
    const Simulation *undefined = NULL;
    uint32_t most = varies ? target->max_subgroup_size : key->size;
    for (uint32_t lanes = MAX(target->min_subgroup_size, 1); lanes <= most; lanes *= 2) {
        Layout layout = layout_half_filled(tried->invocations, varies ? lanes : key->size, lanes);
        const Simulation *other =
            layout_equals(&layout, tried)
                ? NULL
                : judging_simulate(judging, &judging->judgement->step.input,
                                   (SimOptions){.layout = &layout}, &(Error){0});
        layout_free(&layout);
        if (other && other->outcome == SIM_FINISHED && actual && permits(other, actual)) {
            return other;
        }
        undefined = other && other->outcome == SIM_UNDEFINED ? other : undefined;
    }
    return undefined;
}

bool run_recording_copy(Judging *judging, const ProbeKey *key, const Attempt *attempt) {
    RecordingCopy *copy = &judging->recording_copy;
    Judgement *judgement = judging->judgement;
    if (copy->tried) {
        return true;
    }
    copy->tried = true;
    bool takes_source = judging->executor->takes != LANGUAGE_SPIRV;
    Probe probe;
    if (!probe_shader(judging->backend, key,
                      takes_source ? &judgement->test : &judgement->step.input, &probe,
                      &judgement->target_seconds, judging->error)) {
        return false;
    }
    copy->wrong = probe.problem && probe.record.count > 0; // it recorded an impossible layout
    if (!probe.problem) {
        const Layout *layout = &probe.test.layout;
        copy->expected = layout_equals(layout, &attempt->expected->layout)
                             ? attempt->expected
                             : judging_simulate(judging, &judgement->step.input,
                                                (SimOptions){.layout = layout}, &(Error){0});
        Buffers without_record = probe.record;
        without_record.count--;
        copy->wrong = copy->expected && !permits(copy->expected, &without_record);
    }
    copy->wrong |= probe.impossible && case_stage(&probe.test) == SHADER_FRAGMENT;
    probe_free(&probe);
    return true;
}

// Whether the case has anything by which one layout differs from another.
static bool sees_lanes(const Case *test) {
    static const FeatureSet SUBGROUP_FEATURES = FEATURE_BIT(FEATURE_SUBGROUP_ID) - 1;
    Module *module = module_read(&test->spirv, &(Error){0});
    bool sees = !module || (case_features(test, module) & SUBGROUP_FEATURES) != 0;
    module_free(module);
    return sees;
}

bool expect_for_draw(Judging *judging, const ProbeKey *key, Attempt *attempt) {
    Judgement *judgement = judging->judgement;
    if (!sees_lanes(&judgement->step.input)) {
        return true;
    }
    if (!run_recording_copy(judging, key, attempt)) {
        return false;
    }
    if (judging->recording_copy.expected) {
        attempt->expected = judging->recording_copy.expected;
        return true;
    }
    return expect_at_probe(judging,
                           probe_draw(judging->backend, key, &judgement->step.input.draw,
                                      &judgement->target_seconds, judging->error),
                           attempt);
}

// A GPU packs quads as they come, so no draw shows the layout of another. A software driver's
// follows from the triangles alone.
static void reconsider_draw(const Judging *judging, Attempt *attempt) {
    if (backend_route(judging->backend)->device.hardware && judging->recording_copy.tried &&
        !judging->recording_copy.wrong) {
        attempt->unsupported = JUDGED_UNCHECKED;
        attempt_conclude(attempt, VERDICT_UNSUPPORTED,
                         "it ran, but cannot be judged: it differs from a copy that records which "
                         "pixels share a subgroup, and the device may have put others together");
    }
}

static void excuse(Attempt *attempt, const Simulation *undefined) {
    attempt_conclude(
        attempt, VERDICT_UNSUPPORTED,
        "%s%sthe device may use another lane layout than the probe's, and then %s",
        attempt->result.message ? attempt->result.message : "",
        attempt->result.message ? ", but " : "it ran, but cannot be judged: ", undefined->message);
}

bool reconsider_layout(Judging *judging, const ProbeKey *key, Attempt *attempt) {
    if (case_stage(&judging->judgement->test) == SHADER_FRAGMENT) {
        reconsider_draw(judging, attempt);
        return true;
    }
    const Buffers *actual = &attempt->result.buffers;
    const Simulation *other = try_other_widths(judging, key, attempt, actual);
    // The reducer's candidates skip this extra compilation; its final result is judged in full.
    if (!other && judging->options->no_reruns) {
        return true;
    }
    if (!run_recording_copy(judging, key, attempt)) {
        return false;
    }
    const RecordingCopy *copy = &judging->recording_copy;
    attempt->expected = copy->expected ? copy->expected : attempt->expected;
    if (attempt->expected->outcome != SIM_FINISHED) {
        bool unknown = attempt->expected->outcome == SIM_UNSUPPORTED;
        attempt->unsupported = unknown ? JUDGED_UNCHECKED : JUDGED_REFUSED;
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "%s", attempt->expected->message);
        return true;
    }
    // If the copy is wrong at the layout that it recorded, no other layout is accepted. Else an op
    // that wrongly works on half a wave would be mistaken for a half-filled subgroup.
    if (!other || copy->wrong || permits(attempt->expected, actual)) {
        return true;
    }
    if (other->outcome == SIM_FINISHED) {
        attempt->expected = other;
    } else {
        attempt->unsupported = JUDGED_UNCHECKED;
        excuse(attempt, other);
    }
    return true;
}

void excuse_stop_by_layout(Judging *judging, const ProbeKey *key, Attempt *attempt) {
    const StepResult *result = &attempt->result;
    bool in_dispatch =
        verdict_fails(result->verdict) && (result->fault || result->loss != LOSS_NONE);
    const Simulation *undefined =
        in_dispatch ? try_other_widths(judging, key, attempt, NULL) : NULL;
    if (undefined) {
        excuse(attempt, undefined);
    }
}

// Judges the executor against the module that it received, at the layout that it used.
#include "judge/judging.h"

bool expect_at(Judging *judging, const Layout *layout, Attempt *attempt) {
    if (attempt->expected->outcome == SIM_FINISHED &&
        !layout_equals(&attempt->expected->layout, layout)) {
        attempt->expected = judging_simulate(judging, &judging->judgement->step.input,
                                             (SimOptions){.layout = layout}, judging->error);
    }
    return attempt->expected != NULL;
}

static const Probe *ask_probe(Judging *judging, const ProbeKey *key) {
    Judgement *judgement = judging->judgement;
    const Case *test = &judgement->step.input;
    return case_stage(test) == SHADER_FRAGMENT
               ? probe_draw(judging->backend, key, &test->draw, &judgement->target_seconds,
                            judging->error)
               : probe_layout(judging->backend, key, &judgement->target_seconds, judging->error);
}

bool expect_at_probe(Judging *judging, const Probe *probe, Attempt *attempt) {
    if (!probe) {
        return false;
    }
    if (probe->impossible) {
        attempt->impossible = probe;
        attempt_conclude(attempt, VERDICT_WRONG_RESULT, "impossible lane layout: %s",
                         probe->problem);
    } else if (probe->problem) {
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "the lane layout is unknown: %s",
                         probe->problem);
    }
    return probe->problem || expect_at(judging, &probe->test.layout, attempt);
}

// An impossible record has two causes. If the probe's is impossible too, the device's layout is at
// fault. Else a store was miscompiled, which is an ordinary wrong result.
static bool expect_at_record(Judging *judging, const ProbeKey *key, const Bytes *record,
                             Attempt *attempt) {
    Layout layout;
    Error why;
    const Case *test = &judging->judgement->step.input;
    RecordOutcome outcome = probe_read_record(judging->backend, key, test, record, &layout, &why);
    if (outcome == RECORD_UNUSABLE) {
        attempt->unsupported = JUDGED_UNCHECKED;
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "it ran, but cannot be judged: %s",
                         why.message);
        return true;
    }
    if (outcome == RECORD_IMPOSSIBLE) {
        return expect_at_probe(judging, ask_probe(judging, key), attempt);
    }
    // Ask the probe once, so that the next case's first simulation has the right layout.
    bool ok = case_stage(test) == SHADER_FRAGMENT ||
              layout_equals(&layout, &attempt->expected->layout) || ask_probe(judging, key);
    ok = ok && expect_at(judging, &layout, attempt);
    layout_free(&layout);
    return ok;
}

// Why the simulator cannot be sure of the expected output, or NULL. Unless each step could be
// checked, a difference might be a translator's doing.
static const char *find_doubt(const Judging *judging, const Attempt *attempt) {
    if (judging->judgement->reference->outcome != SIM_FINISHED) {
        return judging->judgement->reference->message;
    }
    return attempt->expected->outcome != SIM_FINISHED ? attempt->expected->message : NULL;
}

// GLSL promises less of floats than Vulkan does. Few cases show the difference, so this waits until
// one seems to fail.
static void expect_opengl_precision(Judging *judging, Attempt *attempt) {
    SimOptions options = {.layout = &attempt->expected->layout, .precision = PRECISION_OPENGL};
    const Simulation *looser =
        judging_simulate(judging, &judging->judgement->step.input, options, &(Error){0});
    attempt->expected = looser && looser->outcome == SIM_FINISHED ? looser : attempt->expected;
}

// A device need not end a loop that is not known to end, or that waits for another invocation.
static void excuse_hang(const Judging *judging, Attempt *attempt) {
    const char *hang = attempt->result.message;
    if (find_doubt(judging, attempt)) {
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "%s, but the shader may be endless: %s",
                         hang, find_doubt(judging, attempt));
    } else if (attempt->expected->waits) {
        char *wait = note_describe(attempt->expected->waits, &judging->judgement->step.input.spirv);
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "%s, but %s", hang, wait);
        free(wait);
    }
}

static bool judge_buffers(Judging *judging, const ProbeKey *probed, Attempt *attempt) {
    const char *doubt = find_doubt(judging, attempt);
    if (!doubt && judging->options->proved_only && attempt->expected->unproved &&
        judging->stage_count == 0) {
        doubt = "the case is not proved defined at the device's lane layout";
    }
    if (doubt) {
        attempt->unsupported = JUDGED_UNCHECKED;
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "it ran, but cannot be judged: %s", doubt);
        return true;
    }
    Comparison comparison = compare_outputs(attempt->expected, &attempt->result.buffers);
    if (probed && verdict_fails(comparison.verdict)) {
        if (!reconsider_layout(judging, probed, attempt)) {
            return false;
        }
        if (attempt->result.verdict == VERDICT_UNSUPPORTED) {
            return true;
        }
        comparison = compare_outputs(attempt->expected, &attempt->result.buffers);
    }
    if (judging->executor->takes == LANGUAGE_OPENGL_GLSL && verdict_fails(comparison.verdict)) {
        expect_opengl_precision(judging, attempt);
        comparison = compare_outputs(attempt->expected, &attempt->result.buffers);
    }
    attempt_compare(attempt, comparison);
    return true;
}

// Plain `sim` would only repeat the judge's own simulation.
static void stand_in_for_sim(const Judging *judging, Attempt *attempt) {
    StepResult *result = &attempt->result;
    result->component = device_component(&backend_route(judging->backend)->device);
    result->seconds = judging->simulated_seconds;
    const char *doubt = find_doubt(judging, attempt);
    if (doubt) {
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "%s", doubt);
    } else {
        result->verdict = attempt->comparison.verdict = VERDICT_AGREE;
        result->buffers = buffers_copy(&attempt->expected->buffers);
    }
}

// Before a case without a record runs: it must be defined at the layout that it will meet.
static bool prepare(Judging *judging, const ProbeKey *key, Attempt *attempt) {
    bool drawn = case_stage(&judging->judgement->test) == SHADER_FRAGMENT;
    if (!(drawn ? expect_for_draw(judging, key, attempt)
                : expect_at_probe(judging, ask_probe(judging, key), attempt))) {
        return false;
    }
    SimOutcome outcome = attempt->expected->outcome;
    if (outcome == SIM_UNDEFINED || outcome == SIM_STEP_LIMIT) {
        attempt->unsupported = JUDGED_REFUSED;
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "%s", attempt->expected->message);
    }
    return true;
}

static bool run_on_device(Judging *judging, Attempt *attempt) {
    const Judgement *judgement = judging->judgement;
    StepResult *result = &attempt->result;
    ProbeKey key = {0};
    int record = case_layout_buffer(&judgement->step.input);
    bool runs = judging->executor->gives == LANGUAGE_BUFFERS;
    bool has_device = runs && !judging->executor->simulated;
    bool probed = has_device && record < 0;
    if ((has_device && !judging_probe_key(judging, &judgement->step.input, &key)) ||
        (probed && !prepare(judging, &key, attempt))) {
        return false;
    }
    if (result->message) {
        result->component = device_component(&backend_route(judging->backend)->device);
        return true;
    }
    Execution execution = {
        .test = &judgement->step.input,
        .source = artefacts_source_text(&judgement->step.earlier),
        .given = &judgement->test,
        .lane_steps =
            attempt->expected->outcome == SIM_FINISHED ? attempt->expected->lane_steps : 0,
    };
    if (!backend_execute(judging->backend, &execution, result, judging->error)) {
        return false;
    }
    if (runs && result->verdict == VERDICT_HANG) {
        excuse_hang(judging, attempt);
    }
    if (result->verdict == VERDICT_AGREE && has_device && record >= 0 &&
        !expect_at_record(judging, &key, &result->buffers.items[record].data, attempt)) {
        return false;
    }
    if (probed) {
        excuse_stop_by_layout(judging, &key, attempt);
    }
    return result->verdict != VERDICT_AGREE ||
           judge_buffers(judging, probed ? &key : NULL, attempt);
}

bool attempt_executor(Judging *judging, Attempt *attempt) {
    *attempt = (Attempt){.expected = judging->judgement->step.expected};
    if (judging->executor == &SIM_EXECUTOR && !backend_route(judging->backend)->executor.argument) {
        stand_in_for_sim(judging, attempt);
        return true;
    }
    if (!run_on_device(judging, attempt)) {
        step_result_free(&attempt->result);
        return false;
    }
    return true;
}

// The way along a route: screen the case, then run and judge each step until one goes wrong.
#include "judge/judging.h"

#include "backends/gpu_turn.h"

#include <xxhash.h>

static bool layout_suits(const Judging *judging, const Layout *layout, uint32_t invocations) {
    if (layout->places.count == 0 || layout->invocations != invocations) {
        return false;
    }
    const Target *target = backend_fitted_target(judging->backend);
    uint32_t size = layout_subgroup_size(layout);
    uint32_t wanted = judging->judgement->test.subgroup.size;
    return wanted ? size == wanted
                  : size >= target->min_subgroup_size && size <= target->max_subgroup_size;
}

// The layout to simulate first. If the device then shows another, the simulation is repeated.
static bool predict_layout(Judging *judging) {
    Case *test = &judging->judgement->test;
    ProbeKey key;
    if (!judging_probe_key(judging, test, &key)) {
        return false;
    }
    // No probe can predict the layout of a draw.
    bool has_device = !judging->executor->simulated &&
                      judging->executor->gives == LANGUAGE_BUFFERS &&
                      judging->options->stage_limit == 0 && case_stage(test) == SHADER_COMPUTE;
    if (has_device && case_layout_buffer(test) < 0 &&
        !probe_layout(judging->backend, &key, &judging->judgement->target_seconds,
                      judging->error)) {
        return false;
    }
    const Layout *known = has_device ? probe_known_layout(judging->backend, &key) : NULL;
    if (known || !layout_suits(judging, &test->layout, key.invocations)) {
        layout_free(&test->layout);
        test->layout = known ? layout_copy(known) : probe_default_layout(&key);
    }
    return true;
}

// Leaves a message where the case must go no further.
static bool screen(Judging *judging, Coverage *coverage) {
    Judgement *judgement = judging->judgement;
    const Simulation *reference = judging->options->screened;
    if (!reference || coverage || !layout_equals(&reference->layout, &judgement->test.layout)) {
        SimOptions options = {.coverage = coverage, .situations = judging->options->situations};
        reference = judging_simulate(judging, &judgement->test, options, judging->error);
    }
    if (!reference) {
        return false;
    }
    judgement->reference = judgement->step.expected = reference;
    judgement->step.input = case_copy(&judgement->test);
    bool proved_only = judging->options->proved_only;
    if (reference->outcome != SIM_FINISHED &&
        (reference->outcome != SIM_UNSUPPORTED || proved_only)) {
        judgement->message = text_copy(reference->message);
    } else if (proved_only && reference->unproved) {
        char *doubt = note_describe(reference->unproved, &judgement->test.spirv);
        judgement->message = text_format("the case is not proved defined: %s", doubt);
        free(doubt);
    }
    judgement->kind = judgement->message ? JUDGED_REFUSED : JUDGED_UNSUPPORTED;
    return true;
}

static bool attempt_step(Judging *judging, size_t step, Attempt *attempt) {
    bool ok = step < judging->stage_count ? attempt_stage(judging, step, attempt)
                                          : attempt_executor(judging, attempt);
    judging->judgement->target_seconds += ok ? attempt->result.seconds : 0;
    return ok;
}

// Sent by the kernel when memory runs out; or by Slurm or systemd, which signal all of a job's
// processes.
static bool is_sent_from_outside(int signal) {
    return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

static int count_reruns(const Judging *judging, const Attempt *first) {
    const StepResult *result = &first->result;
    // A fault that the device itself reports is deterministic, and is not rerun.
    if (!verdict_fails(result->verdict) || first->impossible || result->fault ||
        judging->options->no_reruns) {
        return 0;
    }
    if (result->loss != LOSS_NONE) { // each costs a reset
        return result->loss == LOSS_ALONE;
    }
    return result->verdict == VERDICT_HANG ? 1 : JUDGE_DEFAULT_RERUNS;
}

// Runs a step, and again if it fails. `first` gets the attempt that counts.
static bool confirm_step(Judging *judging, size_t step, Attempt *first) {
    Judgement *judgement = judging->judgement;
    const Device *device = &backend_route(judging->backend)->device;
    uint32_t resets = gpu_resets(device);
    if (!attempt_step(judging, step, first)) {
        return false;
    }
    StepResult *result = &first->result;
    judgement->step.runs = result->loss == LOSS_REPEATED ? 2 : 1;
    judgement->step.failures = verdict_fails(result->verdict) ? judgement->step.runs : 0;
    int reruns = count_reruns(judging, first);
    for (int i = 0; i < reruns && backend_usable(judging->backend, &(Error){0}); i++) {
        Attempt again;
        if (!attempt_step(judging, step, &again)) {
            if (result->loss != LOSS_NONE) { // the GPU cannot be reopened: keep the first failure
                break;
            }
            step_result_free(result);
            return false;
        }
        // A failure that another user of the GPU, or another process, could have caused counts only
        // if it repeats.
        bool disturbed = result->loss == LOSS_NONE && gpu_resets(device) != resets;
        if ((disturbed || result->verdict == VERDICT_HANG ||
             is_sent_from_outside(result->signal)) &&
            (again.result.verdict != result->verdict || again.result.signal != result->signal)) {
            step_result_free(result);
            *first = again;
            judgement->step.runs = 1;
            judgement->step.failures = verdict_fails(result->verdict);
            break;
        }
        judgement->step.runs += again.result.verdict != VERDICT_UNSUPPORTED;
        judgement->step.failures += verdict_fails(again.result.verdict);
        step_result_free(&again.result);
    }
    if (result->verdict == VERDICT_WRONG_RESULT &&
        judgement->step.failures < judgement->step.runs) {
        result->verdict = VERDICT_FLAKY;
    }
    return true;
}

static void keep_artefacts(Artefacts *earlier, size_t stage, const Artefacts *made) {
    FOR_EACH (artefact, made) {
        char *name = text_format("stage%zu-%s", stage + 1, artefact->name);
        artefacts_add(earlier, name, artefact->language, &artefact->maker, artefact->data.items,
                      artefact->data.count);
        free(name);
    }
}

// A stage has passed, and its output is the next step's input.
static void advance(Judging *judging, size_t stage, Attempt *attempt) {
    JudgedStep *next = &judging->judgement->step;
    const Translation *translation = &attempt->result.translation;
    judging->open_words_changed |= attempt->result.verdict == VERDICT_PORTABILITY;
    next->input.spirv.count = 0;
    VEC_APPEND(&next->input.spirv, translation->spirv.items, translation->spirv.count);
    keep_artefacts(&next->earlier, stage, &translation->artefacts);
    next->expected = attempt->produced;
    step_result_free(&attempt->result);
}

static JudgementKind kind_of(const Attempt *attempt) {
    Verdict verdict = attempt->result.verdict;
    if (verdict == VERDICT_UNSUPPORTED) {
        return attempt->unsupported;
    }
    if (attempt->impossible) {
        return JUDGED_IMPOSSIBLE_LAYOUT;
    }
    if (attempt->comparison.verdict != VERDICT_UNSUPPORTED) {
        return JUDGED_COMPARED;
    }
    if (verdict == VERDICT_WRONG_RESULT || verdict == VERDICT_FLAKY) {
        return JUDGED_UNDEFINED_OUTPUT;
    }
    return verdict_fails(verdict) ? JUDGED_STOPPED : JUDGED_COMPILED;
}

static void show_probe(Judgement *judgement, const Probe *probe) {
    judgement->step.expected = NULL;
    case_free(&judgement->step.input);
    judgement->step.input = case_copy(&probe->test);
    artefacts_free(&judgement->step.earlier);
    keep_artefacts(&judgement->step.earlier, 0, &probe->made);
    judgement->impossible_layout.record = buffers_copy(&probe->record);
}

static Buffers take_buffers(Attempt *attempt) {
    if (attempt->produced) {
        return buffers_copy(&attempt->produced->buffers);
    }
    Buffers buffers = attempt->result.buffers;
    attempt->result.buffers = (Buffers){0};
    return buffers;
}

// The step's attempt becomes the judgement.
static void adopt(Judging *judging, size_t step, Attempt *attempt) {
    Judgement *judgement = judging->judgement;
    StepResult *result = &attempt->result;
    judgement->kind = kind_of(attempt);
    judgement->verdict = result->verdict;
    judgement->message = text_copy(result->message);
    judgement->blame = (Blame){
        .component = result->component, .step = step, .executor = step == judging->stage_count};
    judgement->blame.others = verdict_fails(result->verdict) ? result->others : (Components){0};
    judgement->step.expected = attempt->expected;
    judgement->step.translation = result->translation;
    result->translation = (Translation){0};
    judgement->step.log = text_copy(result->log);
    judgement->step.loss = result->loss;
    switch (judgement->kind) {
    case JUDGED_UNCHECKED:
        judgement->unchecked.actual = take_buffers(attempt);
        break;
    case JUDGED_COMPILED:
        judgement->verdict = VERDICT_COMPILED;
        break;
    case JUDGED_COMPARED:
        judgement->compared.actual = take_buffers(attempt);
        judgement->compared.comparison = attempt->comparison;
        judgement->compared.lowered = LOWERED_NOT_TRIED;
        if (judgement->verdict == VERDICT_AGREE && judging->open_words_changed) {
            judgement->verdict = VERDICT_PORTABILITY;
            judgement->message = text_copy("a stage changed open words");
        }
        break;
    case JUDGED_IMPOSSIBLE_LAYOUT:
        show_probe(judgement, attempt->impossible);
        break;
    case JUDGED_STOPPED:
        judgement->stopped.signal = result->signal;
        judgement->stopped.frames = text_copy(result->frames);
        judgement->stopped.fault = text_copy(result->fault);
        break;
    case JUDGED_UNSUPPORTED:
    case JUDGED_REFUSED:
    case JUDGED_UNDEFINED_OUTPUT:
        break;
    }
    step_result_free(result);
}

// Where the device did not use the predicted layout, the cases and the reference follow it.
static bool settle_layout(Judging *judging) {
    Judgement *judgement = judging->judgement;
    const Simulation *expected = judgement->step.expected;
    if (!expected || expected->layout.places.count == 0 ||
        layout_equals(&expected->layout, &judgement->test.layout)) {
        return true;
    }
    layout_free(&judgement->test.layout);
    layout_free(&judgement->step.input.layout);
    judgement->test.layout = layout_copy(&expected->layout);
    judgement->step.input.layout = layout_copy(&expected->layout);
    judgement->reference =
        judging->stage_count == 0
            ? expected
            : judging_simulate(judging, &judgement->test, (SimOptions){0}, judging->error);
    return judgement->reference != NULL;
}

static bool follow_route(Judging *judging) {
    size_t limit = judging->options->stage_limit;
    size_t last =
        limit && judging->stage_count ? MIN(limit, judging->stage_count) - 1 : judging->stage_count;
    for (size_t step = 0;; step++) {
        Attempt attempt;
        if (!confirm_step(judging, step, &attempt)) {
            return false;
        }
        if (step < judging->stage_count && !narrow_blame(judging, step, &attempt)) {
            step_result_free(&attempt.result);
            return false;
        }
        Verdict verdict = attempt.result.verdict;
        if (step == last || (verdict != VERDICT_AGREE && verdict != VERDICT_PORTABILITY)) {
            adopt(judging, step, &attempt);
            return settle_layout(judging);
        }
        advance(judging, step, &attempt);
    }
}

static bool run_trial(Judging *judging, const Case *test) {
    Judgement *judgement = judging->judgement;
    *judgement = (Judgement){.verdict = VERDICT_UNSUPPORTED, .test = case_copy(test)};
    judgement->blame =
        (Blame){.component = device_component(&backend_route(judging->backend)->device),
                .step = judging->stage_count,
                .executor = true};
    Error why;
    bool ok = backend_usable(judging->backend, judging->error);
    Coverage *coverage = judging->options->coverage ? mem_zeroed(1, sizeof *coverage) : NULL;
    if (ok && !backend_fit(judging->backend, &judgement->test, &why)) {
        judgement->message = text_copy(why.message);
    } else if (ok) {
        ok = predict_layout(judging) && screen(judging, coverage) &&
             (judgement->kind == JUDGED_REFUSED || follow_route(judging));
    }
    ok = ok && (!judging->interrupted || FAIL(judging->error, ERROR_MACHINE, "interrupted"));
    if (ok && coverage && judgement->kind == JUDGED_COMPARED) {
        coverage_add(judging->options->coverage, coverage);
    }
    free(coverage);
    if (!ok) {
        judgement_free(judgement);
    }
    return ok;
}

// Equal for two modules with the same number of each subgroup op.
static uint64_t hash_group_ops(const Words *spirv) {
    uint32_t counts[GROUP_OP_COUNT] = {0};
    Module *module = module_read(spirv, &(Error){0});
    if (!module) {
        return 0;
    }
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (group_call_read(module, inst, &call)) {
            counts[call.op]++;
        }
    }
    module_free(module);
    return XXH3_64bits(counts, sizeof counts);
}

static LoweredCheck check_lowered(const Judging *original) {
    Judgement *failure = original->judgement;
    VEC(RouteStep) stages = {0};
    VEC_PUSH(&stages, (RouteStep){"lower", NULL});
    VEC_APPEND(&stages, original->stages, original->stage_count);
    Judgement lowered;
    Judging judging = {
        .backend = original->backend,
        .executor = original->executor,
        .options = &(JudgeOptions){.no_reruns = true, .step_limit = original->options->step_limit},
        .stages = stages.items,
        .stage_count = stages.count,
        .judgement = &lowered,
        .error = &(Error){0},
    };
    bool ran = run_trial(&judging, &failure->test);
    VEC_FREE(&stages);
    if (!ran) {
        return LOWERED_NOT_TRIED;
    }
    LoweredCheck check = LOWERED_NOT_TRIED;
    if (lowered.blame.executor && lowered.kind == JUDGED_COMPARED &&
        hash_group_ops(&lowered.step.input.spirv) != hash_group_ops(&failure->step.input.spirv)) {
        // A pass says nothing unless the word that was wrong could have been wrong again.
        const Mismatch *first = &failure->compared.comparison.first;
        Certainty certainty =
            simulation_word(lowered.step.expected, first->buffer, first->word).certainty;
        if (verdict_fails(lowered.verdict)) {
            check = LOWERED_FAILS;
        } else if (certainty <= CERTAIN_BOUNDED) {
            check = LOWERED_PASSES;
        }
    }
    failure->target_seconds += lowered.target_seconds;
    judgement_free(&lowered);
    return check;
}

bool judge(Backend *backend, const Case *test, const JudgeOptions *options, Judgement *judgement,
           Error *error) {
    const Route *route = backend_route(backend);
    Judging judging = {
        .backend = backend,
        .executor = route_executor(route),
        .options = options ? options : &(JudgeOptions){0},
        .stages = route->stages.items,
        .stage_count = route->stages.count,
        .judgement = judgement,
        .error = error,
    };
    if (!run_trial(&judging, test)) {
        return false;
    }
    if (judging.options->try_lowered && judgement->verdict == VERDICT_WRONG_RESULT &&
        judgement->blame.executor && judgement->kind == JUDGED_COMPARED &&
        stage_find(&route->settings.stages, "lower")) {
        judgement->compared.lowered = check_lowered(&judging);
    }
    return true;
}

// Judges a stage by simulating its output against its input, and finds the step at fault.
#include "backends/stages/folding.h"
#include "judge/judging.h"

enum {
    // A translation may rightly take more instructions than its input.
    STEP_LIMIT_SLACK = 8,
    // A final verdict allows this many times the steps that a reducer's candidate gets.
    STEP_BOUND_SLACK = 4,
};

// A stage that drops a reconvergence mode is held only to the mode that is left.
static bool weaken_expectation(Judging *judging, Attempt *attempt) {
    Reconvergence mode = attempt->produced->mode;
    if (mode >= attempt->expected->mode) {
        return true;
    }
    bool was_proved = !attempt->expected->unproved;
    attempt->expected =
        judging_simulate(judging, &judging->judgement->step.input,
                         (SimOptions){.limit_mode = true, .mode = mode}, judging->error);
    if (!attempt->expected) {
        return false;
    }
    bool in_doubt = judging->options->proved_only && was_proved && attempt->expected->unproved;
    if (attempt->expected->outcome != SIM_FINISHED || in_doubt) {
        attempt_conclude(attempt, VERDICT_UNSUPPORTED,
                         "it keeps only %s reconvergence, under which the case may be undefined",
                         reconvergence_name(mode));
    }
    return true;
}

// In DXIL an inactive lane gives some value, not poison, so `false && value` is false. DXC turns a
// choice between bools into such logic, and the bits then stay right.
static bool only_masks_inactive_lane(const Attempt *attempt, const Comparison *comparison) {
    if (comparison->verdict != VERDICT_WRONG_RESULT ||
        !artefacts_latest(&attempt->result.translation.artefacts, LANGUAGE_DXIL) ||
        verdict_fails(compare_outputs(attempt->expected, &attempt->produced->buffers).verdict)) {
        return false;
    }
    const Mismatch *first = &comparison->first;
    const Note *cause = simulation_word(attempt->produced, first->buffer, first->word).cause;
    return cause && cause->kind == NOTE_ABSENT_LANE;
}

static void judge_output(const Judging *judging, Attempt *attempt) {
    const Simulation *produced = attempt->produced;
    if (produced->outcome == SIM_FINISHED) {
        Comparison comparison = compare_simulations(attempt->expected, produced);
        if (only_masks_inactive_lane(attempt, &comparison)) {
            attempt_conclude(
                attempt, VERDICT_UNSUPPORTED,
                "a select that skips an inactive lane's value became an AND or OR of it");
        } else {
            attempt_compare(attempt, comparison);
        }
    } else if (produced->outcome == SIM_UNSUPPORTED) {
        return; // the executor's output is still worth having
    } else if (artefacts_source(&attempt->result.translation.artefacts) && produced->stop &&
               produced->stop->kind == NOTE_POISON_BRANCH) {
        // GLSL and HLSL define ?: and && on an undefined value, and a compiler may branch for them.
        attempt_conclude(attempt, VERDICT_UNSUPPORTED,
                         "a select by an undefined value became a branch on it");
    } else if (judging->judgement->reference->unproved ||
               (attempt->expected != judging->judgement->step.expected &&
                attempt->expected->unproved)) {
        attempt_conclude(attempt, VERDICT_UNSUPPORTED,
                         "the case is not proved defined, and its translation is not defined: %s",
                         produced->message);
    } else {
        attempt_conclude(attempt, VERDICT_WRONG_RESULT, "simulating its output: %s",
                         produced->message);
    }
}

// Past this a translation counts as endless. It follows what the input took, unless a limit is set.
static uint64_t output_step_limit(const Judging *judging, const Simulation *of_input) {
    uint64_t given = judging->options->step_limit;
    uint64_t limit = given ? given : SIM_DEFAULT_STEP_LIMIT;
    limit = MIN(limit, UINT64_MAX / STEP_LIMIT_SLACK) * STEP_LIMIT_SLACK;
    if (given || of_input->outcome != SIM_FINISHED) {
        return limit;
    }
    return MIN(limit, of_input->step_bound * (judging->options->no_reruns ? 1 : STEP_BOUND_SLACK));
}

// Attempt.result holds a translation of the step's input, or of a case that must give the same
// words. Only success leaves it to be freed.
static bool judge_translation(Judging *judging, Attempt *attempt) {
    const Judgement *judgement = judging->judgement;
    StepResult *result = &attempt->result;
    if (result->verdict != VERDICT_AGREE) {
        return true;
    }
    Words spirv = {0};
    VEC_APPEND(&spirv, result->translation.spirv.items, result->translation.spirv.count);
    Case output = case_with_module(&judgement->step.input, spirv);
    uint64_t limit = output_step_limit(judging, attempt->expected);
    Error why;
    attempt->produced = judging_simulate(judging, &output, (SimOptions){.step_limit = limit}, &why);
    case_free(&output);
    if (!attempt->produced && why.kind == ERROR_MACHINE) {
        *judging->error = why;
        step_result_free(result);
        return false;
    }

    bool input_known = attempt->expected->outcome == SIM_FINISHED;
    if (!attempt->produced) {
        attempt_conclude(attempt, input_known ? VERDICT_REJECTED : VERDICT_UNSUPPORTED,
                         "its output does not fit the input's dispatch: %s", why.message);
    } else if (input_known) {
        if (!weaken_expectation(judging, attempt)) {
            step_result_free(result);
            return false;
        }
        if (result->verdict == VERDICT_AGREE) {
            judge_output(judging, attempt);
        }
    } else if (attempt->produced->outcome == SIM_UNDEFINED ||
               attempt->produced->outcome == SIM_STEP_LIMIT) {
        attempt_conclude(attempt, VERDICT_UNSUPPORTED, "the translation cannot be run: %s",
                         attempt->produced->message);
    }
    return true;
}

static Language wanted_after(const Judging *judging, size_t stage) {
    return stage + 1 == judging->stage_count ? judging->executor->takes : LANGUAGE_SPIRV;
}

static bool translate_and_judge(Judging *judging, size_t stage, const Case *input,
                                Attempt *attempt) {
    *attempt = (Attempt){.expected = judging->judgement->step.expected};
    return backend_translate(judging->backend, &judging->stages[stage],
                             wanted_after(judging, stage), input, &attempt->result,
                             judging->error) &&
           judge_translation(judging, attempt);
}

bool attempt_stage(Judging *judging, size_t stage, Attempt *attempt) {
    return translate_and_judge(judging, stage, &judging->judgement->step.input, attempt);
}

static bool made_any(const Component *component, const Artefact *first, const Artefact *end) {
    while (first < end && strcmp(first->maker.name, component->name) != 0) {
        first++;
    }
    return first < end;
}

static const Artefact *end_of(const Artefacts *artefacts) {
    return artefacts->items + artefacts->count;
}

// The blamed component and then the others.
typedef struct {
    Component items[1 + COUNT_OF(((Components *)NULL)->items)];
    size_t count;
} BlameList;

static BlameList blame_list_of(const StepResult *wrong) {
    BlameList list = {{wrong->component}, 1};
    FOR_EACH (other, &wrong->others) {
        list.items[list.count++] = *other;
    }
    return list;
}

static void keep_blame_list(const BlameList *list, StepResult *wrong) {
    if (list->count == 0) { // the detours contradict each other
        return;
    }
    wrong->others = (Components){0};
    for (size_t i = 1; i < list->count; i++) {
        components_add(&wrong->others, &list->items[i]);
    }
    wrong->translation.component = wrong->component = list->items[0];
    wrong->translation.others = wrong->others;
}

static bool came_right(const Attempt *attempt) {
    Verdict verdict = attempt->comparison.verdict;
    return verdict == VERDICT_AGREE || verdict == VERDICT_PORTABILITY;
}

// Clears the components up to an artefact that another chain has shown to be right. `detour` is
// NULL where that chain is the stage's own.
static void clear_up_to(const Artefact *sound, const Detour *detour, StepResult *wrong) {
    BlameList all = blame_list_of(wrong);
    BlameList left = {0};
    FOR_EACH (blamed, &all) {
        if (detour && detour->part && strcmp(blamed->name, detour->chain.items[0].component) == 0) {
            snprintf(blamed->part, sizeof blamed->part, "%s", detour->part);
        }
        if (made_any(blamed, sound + 1, end_of(&wrong->translation.artefacts))) {
            left.items[left.count++] = *blamed;
        }
    }
    keep_blame_list(&left, wrong);
}

// A detour gave the very same wrong words, so this clears the components that it left out.
static void clear_left_out(const Artefacts *of_detour, StepResult *wrong) {
    BlameList all = blame_list_of(wrong);
    BlameList left = {0};
    FOR_EACH (blamed, &all) {
        if (made_any(blamed, of_detour->items, end_of(of_detour))) {
            left.items[left.count++] = *blamed;
        }
    }
    keep_blame_list(&left, wrong);
}

// Where two translators give different wrong words for one artefact, at least one of them
// mistranslated it. So the stage's own is blamed before the components that made the artefact.
static void blame_reader_first(const Artefact *disputed, StepResult *wrong) {
    BlameList list = blame_list_of(wrong);
    FOR_EACH (blamed, &list) {
        if (made_any(blamed, disputed + 1, end_of(&wrong->translation.artefacts))) {
            Component taker = *blamed;
            *blamed = list.items[0];
            list.items[0] = taker;
            break;
        }
    }
    keep_blame_list(&list, wrong);
}

// A view of the artefacts that came before the stage's module.
static Artefacts before_module(const Translation *translation) {
    Artefacts made = translation->artefacts;
    made.count = (size_t)(artefacts_named(&made, TRANSLATION_OUTPUT) - made.items);
    return made;
}

// Whether the blamed component made any of these. If not, a detour that starts after them tells
// nothing.
static bool is_blamed_for_any(const Artefacts *made, const StepResult *wrong) {
    return made_any(&wrong->component, made->items, end_of(made));
}

static bool take_detours(Judging *judging, size_t stage, Attempt *attempt) {
    StepResult *wrong = &attempt->result;
    const RouteStep *step = &judging->stages[stage];
    StageCall call = backend_stage_call(judging->backend, step, wanted_after(judging, stage));
    Detours detours = stage_detours(&call);
    const Artefact *disputed = NULL;
    for (size_t number = 0; number < detours.count && wrong->others.count > 0; number++) {
        const Detour *detour = &detours.items[number];
        Artefacts made = before_module(&wrong->translation);
        const Artefact *fork = artefacts_named(&made, detour->from);
        made.count = fork ? (size_t)(fork - made.items) + 1 : 0;
        if (!fork || !is_blamed_for_any(&made, wrong)) {
            continue;
        }
        Attempt other = {.expected = judging->judgement->step.expected};
        if (!backend_take_detour(judging->backend, step, call.wanted, number,
                                 &judging->judgement->step.input, &made, &other.result,
                                 judging->error) ||
            !judge_translation(judging, &other)) {
            return false;
        }
        if (came_right(&other)) {
            clear_up_to(fork, detour, wrong);
        } else if (other.comparison.verdict == VERDICT_WRONG_RESULT &&
                   other.comparison.hash == attempt->comparison.hash) {
            clear_left_out(&other.result.translation.artefacts, wrong);
        } else if (other.comparison.verdict == VERDICT_WRONG_RESULT &&
                   fork->language == LANGUAGE_DXIL) { // text may be undefined, and so differ
            disputed = fork;
        }
        step_result_free(&other.result);
    }
    if (disputed) {
        blame_reader_first(disputed, wrong);
    }
    return true;
}

// If the result is right once the text has no constants to fold, the compiler is at fault and not
// the text's writer.
static bool try_unfolded(Judging *judging, size_t stage, StepResult *wrong) {
    const Case *input = &judging->judgement->step.input;
    Artefacts made = before_module(&wrong->translation);
    const Artefact *text = artefacts_source(&made);
    Words spirv;
    if (!text || wrong->others.count == 0 || strcmp(wrong->component.name, text->maker.name) != 0 ||
        !without_foldable_code(&input->spirv, &spirv)) {
        return true;
    }
    Case unfolded = case_with_module(input, spirv);
    Attempt other;
    bool ran = translate_and_judge(judging, stage, &unfolded, &other);
    if (ran && came_right(&other)) {
        clear_up_to(text, NULL, wrong);
    }
    if (ran) {
        step_result_free(&other.result);
    }
    case_free(&unfolded);
    return ran;
}

bool narrow_blame(Judging *judging, size_t stage, Attempt *attempt) {
    StepResult *result = &attempt->result;
    if (result->verdict != VERDICT_WRONG_RESULT && result->verdict != VERDICT_FLAKY) {
        return true;
    }
    return take_detours(judging, stage, attempt) && try_unfolded(judging, stage, result);
}

// Gathers the results of the routes, the oracle and the sweep; conclude.c decides who is at fault.
#include "judge/diagnosis/diagnose.h"

#include "judge/diagnosis/inquiry.h"

static bool is_finished(const Simulation *simulation) {
    return simulation && simulation->outcome == SIM_FINISHED;
}

static bool is_stopped(const Simulation *simulation) {
    return simulation &&
           (simulation->outcome == SIM_UNDEFINED || simulation->outcome == SIM_STEP_LIMIT);
}

// Prefers a simulation that stopped, since the user must hear about that.
static bool choose_oracle(const Question *question, Diagnosis *diagnosis, Error *error) {
    FOR_EACH (run, &question->runs) {
        const Simulation *reference = run->judgement.reference;
        if (!diagnosis->oracle || (is_stopped(reference) && !is_stopped(diagnosis->oracle))) {
            diagnosis->oracle = reference;
            diagnosis->test = &run->judgement.test;
        }
    }
    if (diagnosis->oracle) {
        return true;
    }
    Simulation simulation;
    if (!simulate(question->test, &(SimOptions){.step_limit = question->step_limit}, &simulation,
                  error)) {
        return false;
    }
    diagnosis->test = question->test;
    diagnosis->oracle = diagnosis->own_oracle = mem_copy(&simulation, sizeof simulation);
    return true;
}

static DiagnosisRemark *add_remark(DiagnosisRemarks *remarks, RemarkKind kind, const Note *note,
                                   const Simulation *simulation, const Words *spirv) {
    FOR_EACH (remark, remarks) {
        if (remark->note.kind == note->kind && remark->note.position == note->position) {
            remark->words +=
                kind == REMARK_OUTPUT && remark->kind == kind && remark->source == simulation;
            return remark;
        }
    }
    DiagnosisRemark remark = {
        kind, *note, simulation, kind == REMARK_OUTPUT, note_describe(note, spirv), false};
    remark.note.cause = NULL;
    VEC_PUSH(remarks, remark);
    return &remarks->items[remarks->count - 1];
}

static void add_remarks(DiagnosisRemarks *remarks, RemarkKind kind, const Simulation *simulation,
                        const Words *spirv) {
    if (kind == REMARK_STOP && is_stopped(simulation)) {
        add_remark(remarks, kind, simulation->stop, simulation, spirv);
    }
    if (!is_finished(simulation)) {
        return;
    }
    if (kind == REMARK_UNPROVED && simulation->race) {
        add_remark(remarks, kind, simulation->race, simulation, spirv)->is_race = true;
    }
    if (kind == REMARK_UNPROVED && simulation->unproved) {
        add_remark(remarks, kind, simulation->unproved, simulation, spirv);
    }
    if (kind == REMARK_UNPROVED && simulation->waits) {
        add_remark(remarks, kind, simulation->waits, simulation, spirv);
    }
    for (size_t buffer = 0; kind == REMARK_OUTPUT && buffer < simulation->buffers.count; buffer++) {
        for (size_t word = 0; word < buffer_words(&simulation->buffers.items[buffer]); word++) {
            Knowledge knowledge = simulation_word(simulation, buffer, word);
            if (knowledge.certainty >= CERTAIN_OPEN && knowledge.cause) {
                add_remark(remarks, kind, knowledge.cause, simulation, spirv);
            }
        }
    }
}

static void gather_remarks(const Question *question, Diagnosis *diagnosis) {
    const Words *spirv = &question->test->spirv;
    for (RemarkKind kind = REMARK_STOP; kind <= REMARK_UNPROVED; kind++) {
        add_remarks(&diagnosis->remarks, kind, diagnosis->oracle, spirv);
        FOR_EACH (run, &question->runs) {
            if (run->judgement.reference != diagnosis->oracle) {
                add_remarks(&diagnosis->remarks, kind, run->judgement.reference, spirv);
            }
        }
    }
}

static size_t count_differences(const Buffers *theirs, const Buffers *ours, Mismatch *first) {
    size_t count = 0;
    for (size_t buffer = 0; buffer < ours->count; buffer++) {
        for (size_t word = 0; word < buffer_words(&ours->items[buffer]); word++) {
            Mismatch pair = {buffer, word, buffer_word(&theirs->items[buffer], word),
                             buffer_word(&ours->items[buffer], word)};
            if (pair.expected != pair.actual && count++ == 0) {
                *first = pair;
            }
        }
    }
    return count;
}

static bool is_unnamed_translation(const RouteRun *run) {
    const Blame *blame = &run->judgement.blame;
    return !run->named && (!blame->executor || blame->step > 0);
}

// Runs with other lane layouts may differ with good reason, so they are peers only if they match.
static void compare_with_peers(const RouteRuns *runs, const RouteRun *run, RouteAnswer *answer) {
    const Judgement *ours = &run->judgement;
    FOR_EACH (other, runs) {
        const Judgement *theirs = &other->judgement;
        if (other == run || theirs->kind != JUDGED_UNCHECKED || answer->differing_words > 0) {
            continue;
        }
        Mismatch first = {0};
        size_t count =
            count_differences(&theirs->unchecked.actual, &ours->unchecked.actual, &first);
        if (count == 0 || (layout_equals(&theirs->test.layout, &ours->test.layout) &&
                           !is_unnamed_translation(other))) {
            answer->peer = other;
            answer->differing_words = count;
            answer->difference = first;
        }
    }
    if (answer->peer && answer->differing_words == 0) {
        answer->verdict = VERDICT_AGREE;
    }
}

// Whether a route with a translator differs from the spec, from the expectation or from its peers
// in a way that the translator may have caused.
static bool translator_may_be_wrong(const RouteRun *run, const RouteAnswer *answer) {
    const Judgement *judgement = &run->judgement;
    if (verdict_fails(judgement->verdict)) {
        return !judgement->blame.executor ||
               (judgement->verdict == VERDICT_REJECTED && judgement->blame.others.count > 0);
    }
    return answer->differing_words > 0 || answer->fulfilment.missed > 0;
}

static RouteAnswer answer_for(const Question *question, const RouteRun *run) {
    const Judgement *judgement = &run->judgement;
    RouteAnswer answer = {.verdict = judgement->verdict};
    if (judgement->kind == JUDGED_UNCHECKED) {
        compare_with_peers(&question->runs, run, &answer);
    }
    const Simulation *oracle = is_finished(judgement->reference) ? judgement->reference : NULL;
    answer.fulfilment =
        expectations_check(&question->expectations, judgement_buffers(judgement), oracle);
    answer.aside = is_unnamed_translation(run) && translator_may_be_wrong(run, &answer);
    return answer;
}

static Checked checked_by(const Simulation *simulation) {
    Checked checked = CHECKED_NOTHING_WRITTEN;
    for (size_t buffer = 0; buffer < simulation->buffers.count; buffer++) {
        for (size_t byte = 0; byte < simulation->buffers.items[buffer].data.count; byte++) {
            Note writer;
            if (simulation_byte(simulation, buffer, byte).certainty > CERTAIN_BOUNDED) {
                checked = CHECKED_ALL_OPEN;
            } else if (simulation_writer(simulation, buffer, byte, &writer)) {
                return CHECKED_WORDS;
            }
        }
    }
    return checked;
}

static void add_answer(const Question *question, const RouteRun *run, const RouteAnswer *answer,
                       Diagnosis *diagnosis) {
    const Judgement *judgement = &run->judgement;
    diagnosis->verdict = MAX(diagnosis->verdict, answer->verdict);
    diagnosis->found |= verdict_fails(answer->verdict) || answer->fulfilment.missed > 0 ||
                        answer->differing_words > 0;
    // Compiling alone says nothing of the expected output.
    diagnosis->ran |= judgement->kind == JUDGED_COMPILED ? question->expectations.count == 0
                                                         : judgement->kind != JUDGED_UNSUPPORTED &&
                                                               judgement->kind != JUDGED_REFUSED;
    if (answer->fulfilment.words > 0) {
        diagnosis->checked = CHECKED_WORDS;
    } else if (judgement->kind == JUDGED_COMPARED && diagnosis->checked != CHECKED_WORDS) {
        Checked checked = checked_by(judgement->step.expected);
        diagnosis->checked = MAX(diagnosis->checked, checked);
    }
}

static bool is_worth_sweeping(const Question *question, const Simulation *oracle) {
    // A generated case records its layout, and so differs under every other.
    return !question->no_sweep && case_layout_buffer(question->test) < 0 &&
           (oracle->outcome == SIM_FINISHED || oracle->outcome == SIM_UNDEFINED) &&
           oracle->lane_steps <= SWEEP_LANE_STEP_LIMIT;
}

static void add_dependence(Diagnosis *diagnosis, const char *on, const char *from) {
    char *earlier = diagnosis->draw_dependence;
    diagnosis->draw_dependence =
        text_format("%s%son %s%s%s", earlier ? earlier : "", earlier ? ", and " : "", on,
                    from ? ", from " : "", from ? from : "");
    free(earlier);
}

static void find_draw_dependence(Diagnosis *diagnosis) {
    FOR_EACH (swept, &diagnosis->sweep) {
        if (swept->outcome >= SWEPT_DIFFERENT && swept->arrangement >= ARRANGEMENT_SHARED) {
            add_dependence(diagnosis,
                           swept->arrangement == ARRANGEMENT_SHARED
                               ? "which pixels share a subgroup"
                               : "helper invocations",
                           swept->location);
        }
    }
    FOR_EACH (remark, &diagnosis->remarks) {
        if (remark->kind == REMARK_OUTPUT && remark->note.kind == NOTE_HELPER) {
            char *location = reflect_location(&diagnosis->test->spirv, remark->note.position);
            add_dependence(diagnosis, "whether helper invocations take part", location);
            free(location);
            break;
        }
    }
}

bool diagnose(const Question *question, Diagnosis *diagnosis, Error *error) {
    *diagnosis = (Diagnosis){0};
    if (!choose_oracle(question, diagnosis, error)) {
        return false;
    }
    diagnosis->refused = is_stopped(diagnosis->oracle);
    diagnosis->answers = mem_zeroed(question->runs.count, sizeof(RouteAnswer));
    for (size_t i = 0; i < question->runs.count; i++) {
        const RouteRun *run = &question->runs.items[i];
        diagnosis->answers[i] = answer_for(question, run);
        if (!diagnosis->answers[i].aside) {
            add_answer(question, run, &diagnosis->answers[i], diagnosis);
        }
    }
    gather_remarks(question, diagnosis);
    if (is_worth_sweeping(question, diagnosis->oracle)) {
        diagnosis->sweep = sweep_layouts(question, diagnosis->test, diagnosis->oracle);
    }
    find_draw_dependence(diagnosis);
    diagnose_conclude(question, diagnosis);
    return true;
}

void diagnosis_free(Diagnosis *diagnosis) {
    FOR_EACH (remark, &diagnosis->remarks) {
        free(remark->text);
    }
    VEC_FREE(&diagnosis->remarks);
    sweep_free(&diagnosis->sweep);
    if (diagnosis->own_oracle) {
        simulation_free(diagnosis->own_oracle);
    }
    free(diagnosis->own_oracle);
    free(diagnosis->answers);
    free(diagnosis->draw_dependence);
    free(diagnosis->location);
    free(diagnosis->reason);
}

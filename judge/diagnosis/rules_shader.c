// The rules that blame the shader.
#include "judge/diagnosis/inquiry.h"

#include <inttypes.h>

// The linear sizes at which the sweep found nothing wrong: "16, 32 or 64", or "".
static char *good_sizes(const Sweep *sweep) {
    uint32_t good = 0; // a bit each
    FOR_EACH (swept, sweep) {
        if (swept->arrangement == ARRANGEMENT_LINEAR && !swept_fails(swept) &&
            swept->outcome != SWEPT_UNKNOWN) {
            good |= swept->size;
        }
    }
    TextStream sizes;
    text_open(&sizes);
    while (good) {
        uint32_t size = good & -good;
        good -= size;
        fprintf(sizes.file, "%u%s", size, !good ? "" : good & (good - 1) ? ", " : " or ");
    }
    return text_close(&sizes);
}

bool rule_stopped(Inquiry *inquiry) {
    const Question *question = inquiry->question;
    const Simulation *oracle = inquiry->diagnosis->oracle;
    if (!inquiry->diagnosis->refused) {
        return false;
    }
    if (oracle->outcome == SIM_STEP_LIMIT) {
        inquiry_locate(inquiry, oracle->stop->position);
        fprintf(inquiry->out,
                "lane %u of subgroup %u is still looping at %s after %" PRIu64
                " steps (if the shader needs more, raise --step-limit)",
                oracle->stop->lane, oracle->stop->subgroup, inquiry->diagnosis->location,
                question->step_limit ? question->step_limit : SIM_DEFAULT_STEP_LIMIT);
        if (oracle->race) {
            char *race = note_describe(oracle->race, &question->test->spirv);
            fprintf(inquiry->out, ", and %s", race);
            free(race);
        }
        return inquiry_conclude(inquiry, CULPRIT_SHADER);
    }
    inquiry_blame_note(inquiry, oracle->stop);
    if (question_overruns_a_guess(question, inquiry->diagnosis->test, oracle)) {
        fputs(oracle->stop->kind == NOTE_OUTSIDE_IMAGE
                  ? ", but an image's size was guessed: give it with --image"
                  : ", but only of a buffer whose length was guessed: give it with --buffer",
              inquiry->out);
        return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
    }
    char *sizes = good_sizes(&inquiry->diagnosis->sweep);
    fputs(", which is undefined behaviour", inquiry->out);
    if (*sizes) {
        fprintf(inquiry->out, " at subgroup size %u (it is defined at %s)",
                layout_subgroup_size(&oracle->layout), sizes);
    }
    free(sizes);
    return true;
}

// Says what goes wrong in a sweep.
static bool blame_swept(Inquiry *inquiry, const Swept *bad) {
    // The sweep locates only differences from the oracle's run. If that run is the bad one,
    // another's location serves.
    const char *location = bad->location;
    FOR_EACH (swept, &inquiry->diagnosis->sweep) {
        location = location ? location : swept->location;
    }
    if (bad->outcome >= SWEPT_RACE) {
        fputs(bad->detail, inquiry->out);
    } else {
        inquiry_print_word(inquiry, bad->fulfilment.first);
        fprintf(inquiry->out, " is 0x%08x, not 0x%08x%s%s", bad->fulfilment.first.actual,
                bad->fulfilment.first.expected, location ? ", and the runs first differ at " : "",
                location ? location : "");
    }
    inquiry->diagnosis->location = text_copy(location);
    inquiry->diagnosis->found |= inquiry->question->expectations.count > 0;
    return inquiry_conclude(inquiry, CULPRIT_SHADER);
}

static bool blame_size(Inquiry *inquiry, const char *sizes, const Swept *bad) {
    fprintf(inquiry->out, "it assumes a subgroup size of %s; at size %u, ", sizes, bad->size);
    return blame_swept(inquiry, bad);
}

static bool blame_missed(Inquiry *inquiry, const Simulation *simulation, Mismatch first) {
    const Sweep *sweep = &inquiry->diagnosis->sweep;
    Knowledge knowledge = simulation_word(simulation, first.buffer, first.word);
    if (knowledge.certainty >= CERTAIN_OPEN && knowledge.cause) {
        inquiry_print_word(inquiry, first);
        fprintf(inquiry->out, " need not be 0x%08x at subgroup size %u, since ", first.expected,
                layout_subgroup_size(&simulation->layout));
        return inquiry_blame_note(inquiry, knowledge.cause);
    }
    const Swept *linear = NULL;
    FOR_EACH (swept, sweep) {
        bool same_size = swept->size == layout_subgroup_size(&simulation->layout);
        linear = swept->arrangement == ARRANGEMENT_LINEAR && same_size ? swept : linear;
    }
    char *sizes = good_sizes(sweep);
    if (linear && linear->fulfilment.missed > 0 && *sizes) {
        blame_size(inquiry, sizes, linear);
    } else {
        if (linear && linear->fulfilment.words > 0 && linear->fulfilment.missed == 0) {
            fputs("it assumes that lanes follow LocalInvocationIndex, and on this device ",
                  inquiry->out);
        }
        fprintf(inquiry->out, "the spec gives 0x%08x, not the expected 0x%08x, in ", first.actual,
                first.expected);
        inquiry_print_word(inquiry, first);
        inquiry_print_writer(inquiry, simulation, first);
    }
    free(sizes);
    return inquiry_conclude(inquiry, CULPRIT_SHADER);
}

bool rule_missed(Inquiry *inquiry) {
    const RouteRuns *runs = &inquiry->question->runs;
    for (size_t i = 0; i < runs->count; i++) {
        const Fulfilment *fulfilment = &inquiry->diagnosis->answers[i].fulfilment;
        const Simulation *reference = runs->items[i].judgement.reference;
        if (fulfilment->missed == 0 || !reference || inquiry->diagnosis->answers[i].aside ||
            verdict_fails(runs->items[i].judgement.verdict)) {
            continue;
        }
        Mismatch first = fulfilment->first;
        if (reference->outcome != SIM_FINISHED) {
            fprintf(inquiry->out, "%s misses the expected output, but %s", runs->items[i].route,
                    reference->message);
            return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
        }
        if (simulation_word(reference, first.buffer, first.word).certainty == CERTAIN_EXACT &&
            buffer_word(&reference->buffers.items[first.buffer], first.word) == first.expected) {
            fprintf(inquiry->out, "%s drops the reconvergence mode that gives the expected ",
                    runs->items[i].route);
            inquiry_print_word(inquiry, first);
            return inquiry_conclude(inquiry, CULPRIT_TRANSLATOR);
        }
        if (runs->items[i].inexact_input) {
            inquiry_print_word(inquiry, first);
            fprintf(inquiry->out,
                    " is 0x%08x, not the expected 0x%08x, but the spec does not fix all that the "
                    "earlier dispatches leave",
                    first.actual, first.expected);
            return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
        }
        return blame_missed(inquiry, reference, first);
    }
    return false;
}

// Other causes of uncertain words are no mistakes: shaders append with atomics, round floats, start
// a maximum from -Inf and count a ballot in one lane on purpose. A race has a rule of its own.
static bool is_mistake(NoteKind kind) {
    return kind == NOTE_OPEN_TANGLE || kind == NOTE_ABSENT_LANE || kind == NOTE_UNINITIALIZED ||
           kind == NOTE_BAD_OPERAND || kind == NOTE_DIVERGENT_DERIVATIVE ||
           kind == NOTE_STALE_HELPER || kind == NOTE_HELPER_ATOMIC;
}

static bool blame_remark(Inquiry *inquiry, const DiagnosisRemark *remark) {
    fprintf(inquiry->out, "at subgroup size %u, %s", layout_subgroup_size(&remark->source->layout),
            remark->text);
    inquiry_locate(inquiry, remark->note.position);
    return inquiry_conclude(inquiry, CULPRIT_SHADER);
}

bool rule_hazard(Inquiry *inquiry) {
    FOR_EACH (remark, &inquiry->diagnosis->remarks) {
        if (remark->kind == REMARK_OUTPUT && is_mistake(remark->note.kind)) {
            return blame_remark(inquiry, remark);
        }
    }
    return false;
}

// Whether or not it reaches the output, or changes a value with these inputs.
bool rule_race(Inquiry *inquiry) {
    FOR_EACH (remark, &inquiry->diagnosis->remarks) {
        if (remark->is_race) {
            return blame_remark(inquiry, remark);
        }
    }
    return false;
}

static bool names_a_size(const Question *question) {
    return question->test->subgroup.size && !question->test->subgroup.varying;
}

// It works on these devices, but the user has named no size, and at another it would not.
bool rule_other_size(Inquiry *inquiry) {
    if (names_a_size(inquiry->question)) {
        return false;
    }
    const Swept *bad = NULL;
    const Simulation *oracle = inquiry->diagnosis->oracle;
    uint32_t own = layout_subgroup_size(&oracle->layout);
    FOR_EACH (swept, &inquiry->diagnosis->sweep) {
        bool fails = swept_fails(swept);
        // Few devices have the largest size, and a small workgroup is not meant for them.
        fails &= swept->size < MAX_SUBGROUP_SIZE || oracle->layout.invocations >= swept->size;
        // The nearest size is the likeliest to be met.
        if (swept->arrangement == ARRANGEMENT_LINEAR && fails && (!bad || swept->size < own)) {
            bad = swept;
        }
    }
    char *sizes = good_sizes(&inquiry->diagnosis->sweep);
    bool blamed = bad && *sizes && blame_size(inquiry, sizes, bad);
    free(sizes);
    return blamed;
}

bool rule_half_filled(Inquiry *inquiry) {
    FOR_EACH (swept, &inquiry->diagnosis->sweep) {
        if (swept->arrangement == ARRANGEMENT_HALF_FILLED && swept_fails(swept) &&
            !names_a_size(inquiry->question)) {
            fprintf(
                inquiry->out,
                "it assumes full subgroups, which only --full-subgroups or SPIR-V 1.6 promises; "
                "where the size is %u and %u lanes run, as on Intel's drivers, ",
                swept->size, swept->lanes);
            return blame_swept(inquiry, swept);
        }
    }
    return false;
}

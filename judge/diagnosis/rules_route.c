// The rules that blame a route, or cannot tell because of one.
#include "judge/diagnosis/inquiry.h"

static void print_wrong_word(Inquiry *inquiry, const Judgement *judgement) {
    Mismatch first = judgement->compared.comparison.first;
    fprintf(inquiry->out, "%s 0x%08x where the spec requires 0x%08x, in ",
            judgement->verdict == VERDICT_FLAKY ? "sometimes gives" : "gives", first.actual,
            first.expected);
    inquiry_print_word(inquiry, first);
    if (judgement->reference && judgement->reference->outcome == SIM_FINISHED) {
        inquiry_print_writer(inquiry, judgement->reference, first);
    }
}

// Why the shader may be undefined, in which case the step is not blamed. NULL if it is proved, or
// if the step failed to compile it.
static const Note *doubt_about(const Judgement *judgement) {
    bool ran = judgement->verdict != VERDICT_REJECTED &&
               judgement->kind != JUDGED_IMPOSSIBLE_LAYOUT &&
               (judgement->blame.executor || judgement->verdict <= VERDICT_WRONG_RESULT);
    return ran && judgement->reference ? judgement->reference->unproved : NULL;
}

static bool blame_step(Inquiry *inquiry, bool executor) {
    const RouteRun *worst = NULL;
    const RouteRuns *runs = &inquiry->question->runs;
    FOR_EACH (run, runs) {
        const Judgement *judgement = &run->judgement;
        if (verdict_fails(judgement->verdict) && judgement->blame.executor == executor &&
            !inquiry->diagnosis->answers[run - runs->items].aside &&
            (!worst || judgement->verdict > worst->judgement.verdict)) {
            worst = run;
        }
    }
    if (!worst) {
        return false;
    }
    const Judgement *judgement = &worst->judgement;
    // A race that changes a value is undefined behaviour, and so excuses whatever ran.
    const Note *race = doubt_about(judgement) ? judgement->reference->race : NULL;
    if (race && race->kind == NOTE_RACE) {
        inquiry_blame_note(inquiry, race);
        fprintf(inquiry->out, ", so the %s on %s may follow from that",
                verdict_name(judgement->verdict), worst->route);
        return true;
    }
    const Component *component = &judgement->blame.component;
    fprintf(inquiry->out, "%s%s%s ", component->name, *component->version ? " " : "",
            component->version);
    if (judgement_comparison(judgement).wrong_words > 0) {
        print_wrong_word(inquiry, judgement);
    } else {
        const char *message = judgement->message ? judgement->message : "";
        fprintf(inquiry->out, "fails (%s: %.*s)", verdict_name(judgement->verdict),
                (int)strcspn(message, "\n"), message);
    }
    if (component->own) {
        fputs(", but that is a part of wavefuzz", inquiry->out);
        return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
    }
    if (judgement->blame.others.count > 0) {
        char *others = components_text(&judgement->blame.others);
        fprintf(inquiry->out, ", unless the fault lies in %s", others);
        free(others);
    }
    const Note *doubt = doubt_about(judgement);
    if (doubt) {
        char *text = note_describe(doubt, &inquiry->question->test->spirv);
        bool changes_no_result = doubt->kind >= NOTE_IDLE_RACE;
        fprintf(
            inquiry->out, "%s %s",
            changes_no_result ? "; note that" : ", but the shader is not proved defined:", text);
        free(text);
        if (!changes_no_result) {
            return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
        }
    }
    if (judgement->blame.executor && judgement->verdict != VERDICT_REJECTED &&
        judgement->reference && judgement->reference->outcome == SIM_UNSUPPORTED) {
        fprintf(inquiry->out, ", but the shader could not be checked: %s",
                judgement->reference->message);
        return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
    }
    return inquiry_conclude(inquiry,
                            judgement->blame.executor ? CULPRIT_DRIVER : CULPRIT_TRANSLATOR);
}

bool rule_driver(Inquiry *inquiry) {
    return !inquiry->diagnosis->refused && blame_step(inquiry, true);
}

bool rule_translator(Inquiry *inquiry) {
    return blame_step(inquiry, false);
}

bool rule_unjudged(Inquiry *inquiry) {
    const RouteRuns *runs = &inquiry->question->runs;
    const Simulation *oracle = inquiry->diagnosis->oracle;
    if (oracle->outcome != SIM_UNSUPPORTED) {
        return false;
    }
    size_t matching = 0;
    for (size_t i = 0; i < runs->count; i++) {
        const RouteAnswer *answer = &inquiry->diagnosis->answers[i];
        if (answer->differing_words > 0 && !answer->aside) {
            fprintf(inquiry->out, "%s and %s differ in ", runs->items[i].route,
                    answer->peer->route);
            inquiry_print_word(inquiry, answer->difference);
            fprintf(inquiry->out, ", but %s", oracle->message);
            return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
        }
        matching += answer->peer && answer->differing_words == 0;
    }
    fputs(oracle->message, inquiry->out);
    fputs(matching > 0 ? ", though the routes that could be compared agree with one another"
                       : ", and no two routes ran it with the same lane layout",
          inquiry->out);
    return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
}

bool rule_nothing_ran(Inquiry *inquiry) {
    if (inquiry->diagnosis->verdict != VERDICT_UNSUPPORTED) {
        return false;
    }
    const RouteRuns *runs = &inquiry->question->runs;
    fputs("no route can run the shader", inquiry->out);
    if (runs->count > 0 && runs->items[0].judgement.message) {
        const char *message = runs->items[0].judgement.message;
        fprintf(inquiry->out, " (%.*s)", (int)strcspn(message, "\n"), message);
    }
    return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
}

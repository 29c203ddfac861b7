#include "judge/diagnosis/answer.h"

// A driver is given random inputs only where the simulator can first show them to be safe.
static bool is_worth_trying_random(const Sequence *given) {
    FOR_EACH (diagnosed, given) {
        const Diagnosis *diagnosis = &diagnosed->diagnosis;
        // A draw gets random inputs even after a failure: zeros hide what its output depends on,
        // which is always reported.
        bool settled = diagnosis->found && case_stage(&diagnosed->test) == SHADER_COMPUTE;
        if (settled || diagnosis->oracle->outcome == SIM_UNSUPPORTED) {
            return false;
        }
    }
    return true;
}

// Random inputs may break a rule that real ones keep, so their undefined behaviour is not reported.
static bool random_says_more(const Diagnosis *given, const Diagnosis *random) {
    if (given->found || given->refused || random->refused) {
        return false;
    }
    return random->found ||
           (random->culprit == CULPRIT_SHADER && given->culprit != CULPRIT_SHADER) ||
           (random->culprit == CULPRIT_NOBODY && random->checked == CHECKED_WORDS &&
            given->checked != CHECKED_WORDS && given->culprit != CULPRIT_SHADER);
}

static bool stop_alike(const Diagnosed *given, const Diagnosed *random) {
    return random->diagnosis.refused &&
           strcmp(given->dispatch->path, random->dispatch->path) == 0 &&
           given->diagnosis.oracle->stop->position == random->diagnosis.oracle->stop->position;
}

static void print_reason(FILE *out, const Dispatches *dispatches, const Diagnosed *diagnosed) {
    const Diagnosis *diagnosis = &diagnosed->diagnosis;
    if (dispatches->count > 1 && diagnosis->culprit == CULPRIT_NOBODY) {
        fprintf(out, "nothing is amiss in %zu dispatches, and in the last, ", dispatches->count);
    } else if (dispatches->count > 1) {
        fprintf(out, "in dispatch %td (%s), ", diagnosed->dispatch - dispatches->items + 1,
                diagnosed->dispatch->path);
    }
    fputs(diagnosis->reason, out);
}

static void print_zeros(FILE *out, const Inputs *inputs, Answer *answer) {
    const Diagnosed *given = answer->deciding;
    const Diagnosed *random = sequence_deciding(&answer->random);
    fprintf(out, "; %s", inputs->zeros);
    if (!random || !inputs->random) {
        return;
    }
    if (given->diagnosis.refused) {
        bool alike = stop_alike(given, random);
        fputs(alike
                  ? ", and random ones do the same"
                  : ", and random ones do not stop there: give real ones with --buffer and --push",
              out);
        answer->culprit = alike ? answer->culprit : CULPRIT_UNKNOWN;
    } else if (random->diagnosis.refused) {
        fputs(", and random ones may not suit it, since ", out);
        print_reason(out, inputs->random, random);
    } else if (given->diagnosis.culprit == CULPRIT_NOBODY &&
               random->diagnosis.culprit == CULPRIT_NOBODY) {
        fputs(", and random ones show no fault either", out);
    } else if (!random->diagnosis.draw_dependence) {
        fputs(", and random ones show nothing more", out);
    }
}

static void print_draw_dependence(FILE *out, const Answer *answer) {
    const Diagnosed *random = sequence_deciding(&answer->random);
    const char *own = answer->deciding->diagnosis.draw_dependence;
    const char *other = random ? random->diagnosis.draw_dependence : NULL;
    if (other && (!own || !strstr(own, other))) {
        fprintf(out, "; with random inputs, the output depends %s", other);
    } else if (own) {
        fprintf(out, "; the output depends %s", own);
    }
}

static void write_sentence(const Inputs *inputs, Answer *answer) {
    TextStream reason;
    text_open(&reason);
    const Diagnosis *diagnosis = &answer->deciding->diagnosis;
    answer->culprit = diagnosis->culprit;
    if (answer->by_random && inputs->random) {
        fprintf(reason.file, "%s, but with random ones (--random-inputs), ", inputs->zeros);
        print_reason(reason.file, inputs->random, answer->deciding);
    } else {
        print_reason(reason.file, inputs->given, answer->deciding);
        if (inputs->zeros) {
            print_zeros(reason.file, inputs, answer);
        }
    }
    print_draw_dependence(reason.file, answer);
    char *text = text_close(&reason);
    const char *opening = answer->culprit == diagnosis->culprit ? diagnosis->opening
                                                                : culprit_opening(answer->culprit);
    answer->sentence = text_format("%s: %s.", opening, text);
    free(text);
}

bool answer_find(RunSetup *setup, const Inputs *inputs, Answer *answer, Error *error) {
    *answer = (Answer){.zero_inputs = inputs->zeros != NULL};
    if (!sequence_run(setup, inputs->given, &answer->given, error)) {
        return false;
    }
    answer->deciding = sequence_deciding(&answer->given);
    if (inputs->zeros && inputs->random && is_worth_trying_random(&answer->given)) {
        if (!sequence_run(setup, inputs->random, &answer->random, error)) {
            return false;
        }
        const Diagnosed *random = sequence_deciding(&answer->random);
        answer->by_random = random_says_more(&answer->deciding->diagnosis, &random->diagnosis);
        answer->deciding = answer->by_random ? random : answer->deciding;
    }
    write_sentence(inputs, answer);
    return true;
}

void answer_free(Answer *answer) {
    sequence_free(&answer->given);
    sequence_free(&answer->random);
    free(answer->sentence);
}

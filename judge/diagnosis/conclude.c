// Tries the rules in turn: the first that concludes decides.
#include "judge/diagnosis/inquiry.h"

static const struct {
    const char *name;
    const char *opening;
} CULPRIT_TABLE[] = {
#define X(suffix, name, opening) {name, opening},
    CULPRITS(X)
#undef X
};

const char *culprit_name(Culprit culprit) {
    return CULPRIT_TABLE[culprit].name;
}

const char *culprit_opening(Culprit culprit) {
    return CULPRIT_TABLE[culprit].opening;
}

// Comes first, since other results mean little at the wrong local size.
static bool rule_unset_local_size(Inquiry *inquiry) {
    const Question *question = inquiry->question;
    const Diagnosis *diagnosis = inquiry->diagnosis;
    if (question->expectations.count > 0 && !diagnosis->found && !diagnosis->refused) {
        return false;
    }
    Module *module = module_read(&question->test->spirv, &(Error){0});
    EntryPoint entry;
    char *unset = module && reflect_entry(module, question->test, &entry, &(Error){0})
                      ? reflect_unset_local_size(module, question->test, &entry)
                      : NULL;
    module_free(module);
    if (!unset) {
        return false;
    }
    fputs(unset, inquiry->out);
    free(unset);
    return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
}

static bool conclude_unchecked(Inquiry *inquiry) {
    inquiry->diagnosis->opening = "No output was checked";
    return inquiry_conclude(inquiry, CULPRIT_NOBODY);
}

static bool rule_only_compiled(Inquiry *inquiry) {
    if (inquiry->diagnosis->verdict != VERDICT_COMPILED) {
        return false;
    }
    fputs("the shader compiles, but no route ran it", inquiry->out);
    return inquiry->question->expectations.count > 0 ? inquiry_conclude(inquiry, CULPRIT_UNKNOWN)
                                                     : conclude_unchecked(inquiry);
}

static bool rule_nothing_checked(Inquiry *inquiry) {
    const Diagnosis *diagnosis = inquiry->diagnosis;
    if (diagnosis->checked == CHECKED_WORDS) {
        return false;
    }
    if (diagnosis->checked == CHECKED_NOTHING_WRITTEN) {
        fputs("the shader writes nothing with these inputs, so nothing was checked", inquiry->out);
        return inquiry_conclude(inquiry, CULPRIT_UNKNOWN);
    }
    fputs("the spec leaves open all that the shader writes", inquiry->out);
    if (diagnosis->remarks.count > 0) {
        fprintf(inquiry->out, ": %s", diagnosis->remarks.items[0].text);
    }
    return conclude_unchecked(inquiry);
}

// The first route with a driver if none of those ran the shader, or else NULL.
static const RouteRun *find_idle_driver(const RouteRuns *runs) {
    const RouteRun *idle = NULL;
    FOR_EACH (run, runs) {
        if (run->on_driver && run->judgement.kind == JUDGED_COMPARED &&
            run->judgement.blame.executor) {
            return NULL;
        }
        idle = !idle && run->on_driver && run->judgement.kind == JUDGED_UNSUPPORTED ? run : idle;
    }
    return idle;
}

static bool rule_no_fault(Inquiry *inquiry) {
    const Diagnosis *diagnosis = inquiry->diagnosis;
    const RouteRun *idle = find_idle_driver(&inquiry->question->runs);
    if (idle) {
        const char *message = idle->judgement.message;
        fprintf(inquiry->out, "no driver could run it (%s: %.*s); the simulator", idle->route,
                (int)strcspn(message, "\n"), message);
    } else {
        fputs("every route that ran", inquiry->out);
    }
    fprintf(inquiry->out, " gives what the spec %s%s",
            diagnosis->verdict == VERDICT_AGREE ? "requires" : "permits",
            inquiry->question->expectations.count > 0 ? " and you expect" : "");
    if (diagnosis->draw_dependence) {
        return inquiry_conclude(inquiry, CULPRIT_NOBODY); // answer.c reports that dependence
    }
    if (diagnosis->remarks.count > 0) {
        const DiagnosisRemark *remark = &diagnosis->remarks.items[0];
        fprintf(inquiry->out, ", but %s: %s",
                remark->kind == REMARK_OUTPUT ? "part of the output cannot be checked"
                                              : "the shader is not proved defined",
                remark->text);
        return inquiry_conclude(inquiry, CULPRIT_NOBODY);
    }
    FOR_EACH (swept, &diagnosis->sweep) {
        if (swept->outcome >= SWEPT_DIFFERENT) {
            fprintf(inquiry->out, ", but the output depends on the %s%s%s",
                    swept->arrangement == ARRANGEMENT_LINEAR ? "subgroup size" : "lane layout",
                    swept->location ? ", from " : "", swept->location ? swept->location : "");
            break;
        }
    }
    return inquiry_conclude(inquiry, CULPRIT_NOBODY);
}

void diagnose_conclude(const Question *question, Diagnosis *diagnosis) {
    static Rule *const rules[] = {
        rule_driver,          rule_unset_local_size, rule_stopped,     rule_missed,
        rule_translator,      rule_unjudged,         rule_race,        rule_hazard,
        rule_other_size,      rule_half_filled,      rule_nothing_ran, rule_only_compiled,
        rule_nothing_checked, rule_no_fault,
    };
    TextStream stream;
    text_open(&stream);
    Inquiry inquiry = {question, diagnosis, stream.file};
    for (size_t i = 0; i < COUNT_OF(rules) && !rules[i](&inquiry); i++) {
    }
    diagnosis->reason = text_close(&stream);
    diagnosis->opening =
        diagnosis->opening ? diagnosis->opening : culprit_opening(diagnosis->culprit);
}

#include "triage/title.h"

#include "backends/crash.h"
#include "backends/symbols.h"
#include "triage/blamed.h"
#include "triage/describe.h"
#include "triage/explain.h"
#include "triage/identity/signature.h"

#include <ctype.h>

enum {
    TITLE_MESSAGE_LENGTH = 100,
    SHORTEST_ADDRESS = 12, // characters
};

const char *telling_line(const char *message) {
    const char *line = strcasestr(message, "error");
    line = line ? line : strcasestr(message, "assert");
    line = line ? line : message + strspn(message, " \t\r\n");
    while (line > message && line[-1] != '\n') {
        line--;
    }
    return line;
}

// " for OpSDiv of i64x2 with a loop"
static void title_of_site(FILE *title, const FaultSite *site) {
    const Trigger *trigger = &site->trigger;
    bool is_store = site->kind == SITE_LOST_STORE || site->kind == SITE_STRAY_STORE;
    char *name = fault_site_name(site);
    if (is_store) {
        fputs(name ? ": an OpStore is lost or overwritten" : ": a stray store", title);
    } else if (name) {
        fprintf(title, " %s %s", site->kind == SITE_STORED ? "that first shows at" : "for", name);
    }
    if (site->kind == SITE_GROUP_OP && trigger->breadth == BREADTH_INDEX) {
        fputs(" with a lane index of other than 32 bits", title);
    } else if (site->kind == SITE_GROUP_OP && trigger->breadth == BREADTH_ANY) {
        fputs(" (or any subgroup op)", title);
    }
    if (trigger->enclosure != ENCLOSURE_NONE) {
        fprintf(title, "%s %s",
                name && !is_store && site->kind != SITE_STORED ? ""
                : trigger->enclosure == ENCLOSURE_AFTER_LOOP   ? " for a value"
                                                               : ", in a shader",
                enclosure_words(trigger->enclosure));
    }
    if (trigger->call.op == GROUP_BARRIER && trigger->enclosure == ENCLOSURE_BRANCH) {
        fputs(" or a loop", title);
    }
    free(name);
}

// The innermost frame's function, or else its library.
static void describe_frame(FILE *title, const char *frames) {
    if (text_starts_with(frames, CRASH_GENERATED_CODE)) {
        fputs(" in generated code", title);
        return;
    }
    char *frame = describe_frames(frames);
    frame[strcspn(frame, "\n")] = 0;
    const char *symbol = strchr(frame, ' ');
    const char *name = symbol && symbol[1] != '+' && symbol[1] ? symbol + 1 : frame;
    name = symbols_private_name(frame) ? symbols_private_name(frame) : name;
    fprintf(title, " in %.*s", *name ? (int)strcspn(name + 1, "(") + 1 : 0, name);
    free(frame);
}

// Whole words, each after a space, but for addresses: they differ from run to run.
static void describe_line(FILE *title, const char *line) {
    size_t room = TITLE_MESSAGE_LENGTH;
    size_t length = 0;
    for (line += strspn(line, " \t"); (length = strcspn(line, " \t\r\n")) > 0;
         line += length + strspn(line + length, " \t")) {
        if (length > room) {
            fputs(" ...", title);
            return;
        }
        if (text_starts_with(line, "0x") && length >= SHORTEST_ADDRESS) {
            continue;
        }
        fputc(' ', title);
        for (size_t i = 0; i < length; i++) {
            fputc(isprint((unsigned char)line[i]) ? line[i] : '?', title);
        }
        room -= MIN(room, length + 1);
    }
}

// Past our own words before a tool's, and past its line numbers.
static const char *without_preamble(const char *line) {
    static const char *const ENDS[] = {"refuses its output: ", "its output is invalid: ",
                                       "invalid SPIR-V: ", "does not compile: "};
    for (size_t i = 0; i < COUNT_OF(ENDS); i++) {
        const char *found = memmem(line, strcspn(line, "\n"), ENDS[i], strlen(ENDS[i]));
        line = found ? found + strlen(ENDS[i]) : line;
    }
    static const char *const FORMATS[] = {"exit status %*u: %n", "ERROR: %*u:%*u: %n", "'' : %n",
                                          "[VUID-%*[^]]] %n"};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        int length = 0;
        sscanf(line, FORMATS[i], &length);
        line += length;
    }
    return line;
}

// A driver's or a tool's own words say more than its stack does.
static void title_of_failure(FILE *title, const Finding *finding, const Repro *repro,
                             const FaultSite *site) {
    bool crashes = finding->verdict == VERDICT_CRASH;
    const char *log = repro->log ? repro->log : "";
    bool explains =
        strcasestr(log, "error") || strcasestr(log, "assert") || (repro->signal == SIGABRT && *log);
    const char *bad_output = explain_bad_output(finding, repro);
    fputs(crashes ? "crash" : bad_output ? bad_output : "valid shader rejected", title);
    if (repro->signal != 0 && sigabbrev_np(repro->signal)) {
        fprintf(title, " (SIG%s)", sigabbrev_np(repro->signal));
    }
    bool by_frame = crashes && !explains && repro->frames && *repro->frames;
    if (by_frame) {
        describe_frame(title, repro->frames);
    }
    const QuirkInfo *quirk = explain_quirk(finding);
    if (quirk) {
        fprintf(title, ": %s", quirk->defect);
        return;
    }
    title_of_site(title, site);
    if (!by_frame) {
        const char *words = crashes && explains ? log : repro->message;
        char *line = describe_without_paths(without_preamble(telling_line(words ? words : "")));
        fputc(':', title);
        describe_line(title, line);
        free(line);
    }
}

static void title_of_result(FILE *title, const Finding *finding, const FaultSite *site) {
    Verdict verdict = finding->verdict;
    fputs(finding->test_command            ? "the test fails"
          : verdict == VERDICT_HANG        ? "hang"
          : verdict == VERDICT_FLAKY       ? "result wrong on some runs"
          : verdict == VERDICT_PORTABILITY ? "reconvergence differs"
                                           : "wrong result",
          title);
    fputs(finding_is_signed(finding) ? "" : ", not reduced yet", title);
    title_of_site(title, site);
}

char *title_of(const Finding *finding, const Repro *repro) {
    bool is_signed = finding_is_signed(finding);
    const char *pass = is_signed ? signature_faulty_pass(repro) : NULL;
    FaultSite site =
        is_signed ? fault_site_find(finding, repro, blamed_case(repro)) : (FaultSite){0};
    TextStream title;
    text_open(&title);
    fprintf(title.file, "%s: ", repro->blame.component.name);
    if (pass) {
        fprintf(title.file, "%s%s: ", isupper((unsigned char)*pass) ? "-" : "--", pass);
    }
    if (repro->unconfirmed) {
        fprintf(title.file, "%s with several cases in flight; this one is an unconfirmed suspect",
                finding->verdict == VERDICT_HANG ? "hang" : "device lost");
    } else if (repro->impossible_layout) {
        fputs("impossible layout of invocations in subgroups", title.file);
    } else if (!finding->test_command && verdict_has_key(finding->verdict)) {
        title_of_failure(title.file, finding, repro, &site);
    } else {
        title_of_result(title.file, finding, &site);
    }
    char *cures = explain_cure_list(finding);
    if (cures) {
        fprintf(title.file, "; cured by %s", cures);
    }
    free(cures);
    fault_site_free(&site);
    return text_close(&title);
}

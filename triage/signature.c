#include "triage/signature.h"

#include "base/json.h"
#include "triage/title.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    KEY_FRAMES = 3,
    KEY_MESSAGE_LENGTH = 160,
};

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

// Writes one word, unless it is a number, an id or a scratch file's path: those vary by case.
static void write_word(FILE *file, const char *word, size_t length) {
    bool in_number = false;
    if (word[0] == '%' || memchr(word, '/', length)) {
        fputc('#', file);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        bool was_in_number = in_number;
        in_number = isdigit((unsigned char)word[i]) || (in_number && is_word_character(word[i]));
        if (!in_number || !was_in_number) {
            fputc(in_number ? '#' : isprint((unsigned char)word[i]) ? word[i] : '?', file);
        }
    }
}

static void write_message(FILE *file, const char *message) {
    const char *line = telling_line(message);
    const char *end = line + MIN(strcspn(line, "\r\n"), KEY_MESSAGE_LENGTH);
    for (const char *word = line + strspn(line, " \t"); word < end; word += strspn(word, " \t")) {
        size_t length = strcspn(word, " \t\r\n");
        fputs(word > line ? " " : "", file);
        write_word(file, word, length);
        word += length;
    }
}

static size_t write_frames(FILE *file, const char *frames) {
    size_t written = 0;
    for (const char *line = frames; *line && written < KEY_FRAMES; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        fprintf(file, "%s%.*s", written++ == 0 ? "in " : " < ", (int)length, line);
        line += length;
    }
    return written;
}

char *signature_key(int signal, const char *frames, const char *message) {
    TextStream stream;
    text_open(&stream);
    if (signal != 0) {
        fprintf(stream.file, "signal %d ", signal);
    }
    if (write_frames(stream.file, frames ? frames : "") == 0 && message) {
        write_message(stream.file, message);
    }
    return text_close(&stream);
}

// The last pass of a stage whose list has been reduced: those before it only prepare the ground.
static const char *faulty_pass(const Repro *repro) {
    const Route *route = &repro->route;
    if (repro->blame.executor || repro->blame.step >= route->stages.count) {
        return NULL;
    }
    const RouteStep *step = &route->stages.items[repro->blame.step];
    const Stage *stage = stage_find(&route->settings.stages, step->name);
    if (!stage || !stage->list_argument || !step->argument) {
        return NULL;
    }
    const char *comma = strrchr(step->argument, ',');
    return comma ? comma + 1 : step->argument;
}

static void write_suspect(FILE *text, const Suspect *suspect) {
    if (suspect_blames_op(suspect) || suspect->plain.op != SpvOpNop) {
        char *kind =
            suspect_blames_op(suspect) ? suspect_kind(suspect) : plain_op_name(suspect->plain);
        fprintf(text, " | %s", kind);
        free(kind);
    } else if (suspect->enclosure != ENCLOSURE_AFTER_LOOP) {
        fputs(suspect->breadth == BREADTH_NO_OP ? " | no subgroup op" : " | any subgroup op", text);
    }
    fprintf(text, " | %s", enclosure_name(suspect->enclosure));
}

static void sign_by_key(const Repro *repro, Verdict verdict, FILE *text, FILE *title) {
    char *key = signature_key(repro->signal, repro->frames, repro->message);
    fprintf(text, " | %s", key);
    free(key);
    title_of_failure(title, repro, verdict);
}

static void sign_by_code(const Finding *finding, const Suspect *suspect, uint64_t provisional,
                         FILE *text, FILE *title) {
    Verdict verdict = finding->verdict;
    fputs(finding->test_command            ? "the test fails"
          : verdict == VERDICT_HANG        ? "hang"
          : verdict == VERDICT_FLAKY       ? "result wrong on some runs"
          : verdict == VERDICT_PORTABILITY ? "reconvergence differs"
                                           : "wrong result",
          title);
    if (!suspect) {
        // Hangs and flakes are slow to reduce or will not be, so each kind waits in one finding.
        bool shared = verdict == VERDICT_HANG || verdict == VERDICT_FLAKY;
        fprintf(text, " | unreduced %" PRIx64, shared ? 0 : provisional);
        fputs(", not reduced yet", title);
        return;
    }
    write_suspect(text, suspect);
    fputs(" for ", title);
    title_of_suspect(title, suspect, &finding_repro(finding)->test.spirv);
    const char *pass = faulty_pass(finding_repro(finding));
    if (pass) {
        fprintf(text, " | %s", pass);
        fprintf(title, ", after %s", pass);
    }
}

void signature_apply(Finding *finding, const Suspect *suspect, uint64_t provisional) {
    const Repro *repro = finding_repro(finding);
    Verdict verdict = finding->verdict;
    TextStream text;
    TextStream title;
    text_open(&text);
    text_open(&title);
    fprintf(text.file, "%s | %s", verdict_name(verdict),
            finding->test_command ? finding->test_command : repro->blame.component.name);
    fprintf(title.file, "%s: ", repro->blame.component.name);
    if (repro->unconfirmed) {
        fputs(" | unconfirmed", text.file);
        fprintf(title.file, "%s with several cases in flight; this one is an unconfirmed suspect",
                verdict == VERDICT_HANG ? "hang" : "device lost");
    } else if (repro->impossible_layout) {
        fputs(" | lane layout", text.file);
        fputs("impossible layout of invocations in subgroups", title.file);
    } else if (!finding->test_command &&
               (verdict == VERDICT_CRASH || verdict == VERDICT_REJECTED)) {
        sign_by_key(repro, verdict, text.file, title.file);
    } else {
        sign_by_code(finding, suspect, provisional, text.file, title.file);
    }
    free(finding->signature);
    free(finding->title);
    json_decref(finding->hints);
    finding->signature = text_close(&text);
    finding->title = text_close(&title);
    finding->id = finding_id(finding->signature);
    finding->hints = suspect ? suspect_to_json(suspect) : NULL;
}

void signature_generalise(Finding *finding, const Suspect *specific, const Suspect *general) {
    signature_apply(finding, specific, 0);
    FindingId variant = finding->id;
    char *title = text_copy(finding->title);
    signature_apply(finding, general, 0);
    json_object_set_new(finding->hints, "variant", json_string(variant.text));
    // The title goes on naming the repro's own op, unless that was only a bystander.
    if (general->breadth == specific->breadth && general->plain.op == specific->plain.op) {
        free(finding->title);
        finding->title = text_copy(title);
    }
    free(title);
}

FindingId signature_variant(const Finding *finding) {
    const char *text = json_text_at(finding->hints, "variant");
    FindingId variant;
    snprintf(variant.text, sizeof variant.text, "%s", text ? text : finding->id.text);
    return variant;
}

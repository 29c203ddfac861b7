#include "triage/identity/signature.h"

#include "backends/crash.h"
#include "backends/symbols.h"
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

// A symbol that follows an offset holds for every build, but for a suffix such as ".isra.0".
static void write_frame(FILE *file, const char *line, size_t length, bool by_offset) {
    const char *symbol = symbols_private_name(line);
    if (!symbol) {
        fprintf(file, "%.*s", (int)length, line);
    } else if (by_offset) {
        fprintf(file, "%.*s", (int)(symbol - 1 - line), line);
    } else {
        fprintf(file, "%.*s", (int)strcspn(symbol, ".\n"), symbol);
    }
}

static char *key_of(int signal, const char *frames, const char *message, bool by_offset) {
    TextStream stream;
    text_open(&stream);
    if (signal != 0) {
        fprintf(stream.file, "signal %d ", signal);
    }
    size_t written = 0;
    for (const char *line = frames ? frames : ""; *line && written < KEY_FRAMES;
         line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        fputs(written++ == 0 ? "in " : " < ", stream.file);
        write_frame(stream.file, line, length, by_offset);
        line += length;
    }
    if (written == 0 && message) {
        write_message(stream.file, message);
    }
    return text_close(&stream);
}

char *signature_key(int signal, const char *frames, const char *message) {
    return key_of(signal, frames, message, false);
}

static char *key_of_repro(const Repro *repro, bool by_offset) {
    return key_of(repro->signal, repro->frames, repro->fault ? repro->fault : repro->message,
                  by_offset);
}

char *signature_key_of(const Repro *repro) {
    return key_of_repro(repro, false);
}

const char *signature_faulty_pass(const Repro *repro) {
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

static void write_trigger(FILE *text, const Trigger *trigger, const Repro *repro) {
    if (trigger_names_instruction(trigger)) {
        char *kind =
            trigger_blames_op(trigger) ? trigger_kind(trigger) : plain_op_name(trigger->plain);
        fprintf(text, " | %s", kind);
        free(kind);
    } else if (trigger->enclosure != ENCLOSURE_AFTER_LOOP) {
        fputs(trigger->breadth == BREADTH_NO_OP ? " | no subgroup op" : " | any subgroup op", text);
    }
    fprintf(text, " | %s", enclosure_name(trigger->enclosure));
    if (signature_faulty_pass(repro)) {
        fprintf(text, " | %s", signature_faulty_pass(repro));
    }
}

static bool is_keyed(const Finding *finding) {
    return !finding->test_command && verdict_has_key(finding->verdict);
}

bool signature_needs_no_repro(const Finding *finding) {
    const Repro *repro = finding_repro(finding);
    return repro->unconfirmed || repro->impossible_layout ||
           (is_keyed(finding) && repro->frames && *repro->frames &&
            !text_starts_with(repro->frames, CRASH_GENERATED_CODE));
}

static void open_signature(TextStream *text, const Finding *finding) {
    text_open(text);
    fprintf(text->file, "%s | %s", verdict_name(finding->verdict),
            finding->test_command ? finding->test_command
                                  : finding_repro(finding)->blame.component.name);
    const char *part = finding_repro(finding)->blame.component.part;
    fprintf(text->file, "%s%s", *part ? ", " : "", part);
}

// Writes what the failure says of itself, if anything.
static bool write_symptom(FILE *text, const Finding *finding, bool by_offset) {
    const Repro *repro = finding_repro(finding);
    if (repro->unconfirmed || repro->impossible_layout) {
        fputs(repro->unconfirmed ? " | unconfirmed" : " | lane layout", text);
        return true;
    }
    if (is_keyed(finding)) {
        char *key = key_of_repro(repro, by_offset);
        fprintf(text, " | %s", key);
        free(key);
    }
    return is_keyed(finding);
}

// If no reduced case has been read, all hangs of a component have one coarse id, and so have all
// its flakes.
static void add_coarse_id(Finding *finding, const Trigger *trigger, uint64_t number) {
    TextStream text;
    open_signature(&text, finding);
    bool said = write_symptom(text.file, finding, true);
    if (!said && trigger) {
        Trigger coarse = *trigger;
        coarse.plain = plain_op_family(coarse.plain, false);
        write_trigger(text.file, &coarse, finding_repro(finding));
    } else if (!said) {
        bool shared = finding->verdict == VERDICT_HANG || finding->verdict == VERDICT_FLAKY;
        fprintf(text.file, " | unreduced %" PRIx64, shared ? 0 : number);
    }
    char *signature = text_close(&text);
    if (!finding_ids_have(&finding->coarse_ids, finding_id(signature))) {
        VEC_PUSH(&finding->coarse_ids, finding_id(signature));
    }
    free(signature);
}

// Takes `signature` and `title` over.
static void set_signature(Finding *finding, char *signature, char *title) {
    free(finding->signature);
    free(finding->title);
    finding->signature = signature;
    finding->title = title;
    finding->id = finding_id(signature);
}

void signature_sign_unreduced(Finding *finding, uint64_t number) {
    TextStream text;
    open_signature(&text, finding);
    if (!write_symptom(text.file, finding, false) || number != 0) {
        fprintf(text.file, " | unreduced %" PRIx64, number);
    }
    json_decref(finding->hints);
    finding->hints = NULL;
    set_signature(finding, text_close(&text), title_of(finding, finding_repro(finding)));
    finding->coarse_ids.count = 0;
    add_coarse_id(finding, NULL, number);
}

// "cured by A, B", or "". An op's own bug should go with `lower`, so that is named only where it
// does not cure.
static char *describe_cures(const Finding *finding, const Trigger *trigger,
                            const char *route_cure) {
    TextStream text;
    text_open(&text);
    const char *separator = "cured by ";
    for (Cure cure = 0; cure < CURE_COUNT; cure++) {
        if (trigger->cures & CURE_BIT(cure)) {
            fprintf(text.file, "%s%s", separator, cure_name(cure));
            separator = ", ";
        }
    }
    if (route_cure) {
        fprintf(text.file, "%s%s", separator, route_cure);
    } else if (trigger->breadth <= BREADTH_FAMILY && trigger_blames_op(trigger) &&
               finding_repro(finding)->lowered == LOWERED_FAILS) {
        fprintf(text.file, "%snot cured by lower", trigger->cures ? ", " : "");
    }
    return text_close(&text);
}

// A refusal's message names whatever came after the fault, so it counts only where no instruction
// provokes it alone. A crash's key always counts.
static void write_cause(FILE *text, const Finding *finding, const Trigger *trigger) {
    if (finding->verdict == VERDICT_CRASH || signature_needs_no_repro(finding)) {
        write_symptom(text, finding, false);
    }
    if (!signature_needs_no_repro(finding)) {
        write_trigger(text, trigger, finding_repro(finding));
        if (finding->verdict == VERDICT_REJECTED &&
            (!trigger_names_instruction(trigger) || trigger->needs_more)) {
            write_symptom(text, finding, false);
        }
    }
}

void signature_sign(Finding *finding, const Examination *examination, const char *route_cure) {
    Trigger trigger = examination->general;
    bool widely = is_keyed(finding) || trigger.enclosure != ENCLOSURE_NONE;
    trigger.plain = plain_op_family(trigger.plain, widely);
    char *cures = describe_cures(finding, &trigger, route_cure);
    TextStream text;
    open_signature(&text, finding);
    write_cause(text.file, finding, &trigger);
    fprintf(text.file, "%s%s", *cures ? " | " : "", cures);
    free(cures);

    json_decref(finding->hints);
    finding->hints = trigger_to_json(&trigger);
    json_object_set_new(finding->hints, "route_cure", json_text(route_cure));
    PlainOp faulty_op = examination->faulty_op;
    if (faulty_op.op != SpvOpNop) {
        json_object_set_new(
            finding->hints, "culprit",
            json_pack("{si si}", "opcode", (int)faulty_op.op, "detail", (int)faulty_op.detail));
    }
    set_signature(finding, text_close(&text), title_of(finding, finding_repro(finding)));
    finding->coarse_ids.count = 0;
    add_coarse_id(finding, &examination->coarse, 0);
    if (examination->general.breadth == BREADTH_NO_OP) {
        add_coarse_id(finding, &examination->general, 0);
    }
}

void signature_split(Finding *finding, const char *reason, const char *build) {
    set_signature(finding,
                  text_format("%s" FINDING_SPLIT_MARK "%s %s", finding->signature, reason, build),
                  text_copy(finding->title));
}

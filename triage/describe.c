#include "triage/describe.h"

#include <inttypes.h>

enum {
    SHOWN_WORDS = 32, // of an input buffer
};

ShortText describe_duration(double seconds) {
    ShortText result;
    uint32_t whole = (uint32_t)MIN(seconds + 0.5, UINT32_MAX);
    if (whole >= 3600) {
        snprintf(result.text, sizeof result.text, "%uh%02um", whole / 3600, whole / 60 % 60);
    } else if (whole >= 60) {
        snprintf(result.text, sizeof result.text, "%um%02us", whole / 60, whole % 60);
    } else {
        snprintf(result.text, sizeof result.text, "%us", whole);
    }
    return result;
}

ShortText describe_count(uint64_t count) {
    static const char *const PREFIXES[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t prefix = 0;
    for (; count >= 1000; count /= 1000) {
        prefix++;
    }
    ShortText result;
    snprintf(result.text, sizeof result.text, "%" PRIu64 "%s", count, PREFIXES[prefix]);
    return result;
}

char *describe_assembly(const Words *spirv) {
    Error error;
    char *text = spirv_disassemble(spirv, &error);
    return text ? text : text_format("; %s", error.message);
}

char *describe_blame(const Repro *repro) {
    const Component *component = &repro->blame.component;
    return text_format("%s%s%s", component->name, *component->version ? " " : "",
                       component->version);
}

const char *describe_symptom(const Finding *finding) {
    const char *blame = finding_repro(finding)->blame.component.name;
    size_t length = strlen(blame);
    bool prefixed = strncmp(finding->title, blame, length) == 0 &&
                    strncmp(finding->title + length, ": ", 2) == 0;
    return prefixed ? finding->title + length + 2 : finding->title;
}

char *describe_route(const Finding *finding) {
    const Repro *repro = finding_repro(finding);
    return repro_has_route(repro) ? route_text(&repro->route)
                                  : text_copy(finding->test_command ? finding->test_command : "");
}

char *describe_dispatch(const Repro *repro) {
    const Case *test = &repro->test;
    Error error;
    EntryPoint entry;
    Module *module = module_read(&test->spirv, &error);
    bool is_compute = module && reflect_entry(module, test, &entry, &error);
    module_free(module);
    if (!is_compute) {
        return text_format("none: it is not a compute shader");
    }
    TextStream text;
    text_open(&text);
    uint64_t workgroups = case_workgroups(test);
    fprintf(text.file, "%" PRIu64 " workgroup%s of %ux%ux%u", workgroups, plural(workgroups),
            entry.local_size[0], entry.local_size[1], entry.local_size[2]);
    const SubgroupControl *subgroup = &test->subgroup;
    uint32_t size = case_subgroup_size(test);
    if (size) {
        fprintf(text.file, ", subgroup size %u%s%s", size, subgroup->required ? " (required)" : "",
                subgroup->varying ? " (may vary)" : "");
    }
    fprintf(text.file, "%s, %s reconvergence", subgroup->full ? ", full subgroups" : "",
            reconvergence_name(entry.mode));
    return text_close(&text);
}

char *describe_layout(const Layout *layout) {
    if (layout->places.count == 0) {
        return NULL;
    }
    uint32_t size = layout_subgroup_size(layout);
    if (layout_is_linear(layout)) {
        return layout->invocations <= size
                   ? text_format("invocation i is lane i of the only subgroup")
                   : text_format("invocation i is lane i %% %u of subgroup i / %u", size, size);
    }
    TextStream text;
    text_open(&text);
    fprintf(text.file, "subgroup.lane by LocalInvocationIndex%s:",
            layout->places.count > layout->invocations ? ", in the first workgroup" : "");
    for (uint32_t invocation = 0; invocation < layout->invocations; invocation++) {
        Place place = layout_place(layout, 0, invocation);
        fprintf(text.file, " %u.%u", place.subgroup, place.lane);
    }
    return text_close(&text);
}

char *describe_rate(const Repro *repro) {
    return text_format("%u of %u run%s", repro->failures, repro->runs, plural(repro->runs));
}

const char *describe_lowered(const Repro *repro) {
    switch (repro->lowered) {
    case LOWERED_PASSES:
        return "The driver gives the right result when the built-in subgroup operations are "
               "replaced by equivalents made of shuffles and ballots.";
    case LOWERED_FAILS:
        return "The driver also fails when the built-in subgroup operations are replaced by "
               "equivalents made of shuffles and ballots.";
    default:
        return NULL;
    }
}

// The C++ runtime's, which the Khronos libraries bring.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

char *describe_frames(const char *frames) {
    TextStream text;
    text_open(&text);
    for (const char *line = frames ? frames : ""; *line; line += strspn(line, "\n")) {
        char *frame = text_format("%.*s", (int)strcspn(line, "\n"), line);
        const char *symbol = strstr(frame, " _Z");
        char *plain = symbol ? __cxa_demangle(symbol + 1, NULL, NULL, NULL) : NULL;
        int kept = (int)(plain ? (size_t)(symbol + 1 - frame) : strlen(frame));
        fprintf(text.file, "%s%.*s%s", line == frames ? "" : "\n", kept, frame, plain ? plain : "");
        line += strlen(frame);
        free(plain);
        free(frame);
    }
    return text_close(&text);
}

static void print_words(FILE *file, const Bytes *data) {
    Buffer view = {.data = *data};
    size_t count = buffer_words(&view);
    bool zero = true;
    bool iota = true;
    for (size_t i = 0; i < count; i++) {
        zero &= buffer_word(&view, i) == 0;
        iota &= buffer_word(&view, i) == i;
    }
    fprintf(file, "%zu word%s,", count, plural(count));
    if (zero || iota) {
        fputs(zero ? " zero" : " word k is k", file);
        return;
    }
    for (size_t i = 0; i < MIN(count, SHOWN_WORDS); i++) {
        fprintf(file, " %#x", buffer_word(&view, i));
    }
    fputs(count > SHOWN_WORDS ? " ..." : "", file);
}

char *describe_inputs(const Case *test) {
    TextStream text;
    text_open(&text);
    const char *separator = "";
    FOR_EACH (buffer, &test->buffers) {
        fprintf(text.file, "%sbuffer %s: ", separator, buffer_name(buffer).text);
        print_words(text.file, &buffer->data);
        separator = "\n";
    }
    if (test->push_constants.count > 0) {
        fprintf(text.file, "%spush constants: ", separator);
        print_words(text.file, &test->push_constants);
        separator = "\n";
    }
    FOR_EACH (constant, &test->spec_constants) {
        fprintf(text.file, "%sspecialization constant %u: %#" PRIx64, separator, constant->id,
                constant->bits);
        separator = "\n";
    }
    return text_close(&text);
}

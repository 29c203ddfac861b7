// The report of `wavefuzz run`, for people.
#include "campaign/commands/run_output.h"
#include "cli/cli.h"
#include "program/launch.h"
#include "triage/describe.h"

enum {
    SHOWN_WORDS = 128, // of each buffer
    WORDS_A_LINE = 8,
    SHOWN_REMARKS = 10,
};

static const char *origin_of(const Diagnosed *diagnosed, size_t index, const Resource *resource,
                             bool random) {
    if (!diagnosed->dispatch->sharing.items[index].fresh) {
        return ", from an earlier dispatch";
    }
    return !resource || !resource->guessed ? "" : random ? ", a guess" : " of zeros, a guess";
}

static char *describe_buffer(const Buffer *buffer) {
    TextStream text;
    text_open(&text);
    const ImageShape *shape = &buffer->shape;
    if (buffer_is_image(buffer)) {
        for (uint32_t i = 0; i < image_coordinates(shape->dim, shape->arrayed); i++) {
            fprintf(text.file, "%s%u", i ? "x" : "", shape->size[i]);
        }
        fprintf(text.file, " %s texels", texel_format(buffer->format)->name);
        if (shape->levels > 1) {
            fprintf(text.file, " in %u levels", shape->levels);
        }
    } else if (buffer->kind == BUFFER_SAMPLER) {
        fputs("a sampler", text.file);
    } else {
        fprintf(text.file, "%zu word%s", buffer_words(buffer), plural(buffer_words(buffer)));
    }
    return text_close(&text);
}

static void print_dispatch(const Diagnosed *diagnosed, bool random) {
    const Case *test = &diagnosed->test;
    Module *module = module_read(&test->spirv, &(Error){0});
    EntryPoint entry;
    if (module && reflect_entry(module, test, &entry, &(Error){0})) {
        char *launch = launch_describe(test, &entry);
        cli_print(stdout, "%s: %s, %s reconvergence\n", diagnosed->dispatch->path, launch,
                  reconvergence_name(entry.mode));
        free(launch);
    }
    module_free(module);
    FOR_EACH (buffer, &test->buffers) {
        const Resource *resource =
            resources_find(diagnosed->question.resources, buffer->set, buffer->binding);
        char *what = describe_buffer(buffer);
        cli_print(stdout, "  buffer %s (%s): %s%s", buffer_name(buffer).text,
                  resource                       ? resource_name(resource)
                  : buffer->kind == BUFFER_COLOR ? "a colour target"
                                                 : "not in the shader",
                  what,
                  origin_of(diagnosed, (size_t)(buffer - test->buffers.items), resource, random));
        free(what);
        const Sampler *sampler = &buffer->sampler;
        if (buffer_has_sampler(buffer)) {
            printf("; %s,mip-%s,%s", sampler->linear ? "linear" : "nearest",
                   sampler->linear_levels ? "linear" : "nearest", wrap_name(sampler->wrap));
        }
        putchar('\n');
    }
}

static void print_words(const Simulation *oracle, const Buffer *buffer, size_t index, size_t first,
                        size_t end) {
    static const char marks[] = {' ', '~', '?', ' '};
    size_t shown = MIN(end, first + SHOWN_WORDS);
    for (size_t word = first; word < shown; word++) {
        if (word % WORDS_A_LINE == 0) {
            printf("  %s[%4zu] ", buffer_name(buffer).text, word);
        }
        Certainty certainty =
            oracle ? simulation_word(oracle, index, word).certainty : CERTAIN_EXACT;
        if (certainty == CERTAIN_POISON) {
            printf("%9s", "poison");
        } else {
            printf("%c%08x", marks[certainty], buffer_word(buffer, word));
        }
        putchar((word + 1) % WORDS_A_LINE == 0 || word + 1 == shown ? '\n' : ' ');
    }
    if (shown < end) {
        printf("  and %zu more words, which --json gives\n", end - shown);
    }
}

// The part of each buffer that the dispatch wrote. `oracle` is NULL for a route's own output.
static void print_output(const Case *test, const Buffers *output, const Simulation *oracle) {
    bool any = false;
    for (size_t index = 0; index < output->count; index++) {
        const Buffer *buffer = &output->items[index];
        size_t first = SIZE_MAX;
        size_t end = 0;
        for (size_t word = 0; buffer->role == ROLE_DATA && word < buffer_words(buffer); word++) {
            Note writer;
            if (buffer_word(buffer, word) != buffer_word(&test->buffers.items[index], word) ||
                (oracle && simulation_writer(oracle, index, word * 4, &writer))) {
                first = MIN(first, word / WORDS_A_LINE * WORDS_A_LINE);
                end = word + 1;
            }
        }
        if (end > 0) {
            print_words(oracle, buffer, index, first, end);
            any = true;
        }
    }
    fputs(any ? "" : "  no buffer changes\n", stdout);
}

static void print_oracle(const Question *question, const Diagnosis *diagnosis) {
    const Simulation *oracle = diagnosis->oracle;
    char *heading = NULL;
    if (oracle->outcome == SIM_FINISHED) {
        heading = text_format("Output by the spec at subgroup size %u (~ within a bound, ? open)",
                              layout_subgroup_size(&oracle->layout));
        cli_print_heading(heading, true);
        print_output(diagnosis->test, &oracle->buffers, oracle);
    }
    FOR_EACH (run, &question->runs) {
        if (!heading && run->judgement.kind == JUDGED_UNCHECKED) {
            heading = text_copy("Output of the first route that ran, unchecked");
            cli_print_heading(heading, true);
            print_output(&run->judgement.test, &run->judgement.unchecked.actual, NULL);
        }
    }
    free(heading);
}

static void print_lanes(const Judgement *judgement) {
    // It borrows from the judgement, and holds just what these two descriptions read.
    Repro repro = {.test = judgement->test,
                   .input = judgement->step.input,
                   .mode = judgement->step.expected->mode,
                   .blame = judgement->blame,
                   .translation = judgement->step.translation,
                   .actual = judgement->compared.actual,
                   .lowered = judgement->compared.lowered};
    LaneTable table;
    Error ignored;
    if (describe_lanes(&repro, &table, &ignored)) {
        char *text = describe_lane_table(&table);
        cli_print_indented(text, 6);
        free(text);
        VEC_FREE(&table.rows);
    }
    if (describe_lowered(&repro)) {
        cli_print_indented(describe_lowered(&repro), 6);
    }
}

static void print_mismatch(const Case *test, size_t words, const char *other, Mismatch first) {
    if (words > 0) {
        cli_print(stdout, "      %zu word%s from %s; first %s[%zu] is %08x, not %08x\n", words,
                  words == 1 ? " differs" : "s differ", other,
                  buffer_name(&test->buffers.items[first.buffer]).text, first.word, first.actual,
                  first.expected);
    }
}

// An earlier route with the very same wrong words, or NULL.
static const RouteRun *find_repeat(const RouteRuns *runs, const RouteRun *run) {
    for (const RouteRun *earlier = runs->items; earlier < run; earlier++) {
        if (judgement_comparison(&run->judgement).wrong_words > 0 &&
            judgement_output_hash(&earlier->judgement) == judgement_output_hash(&run->judgement)) {
            return earlier;
        }
    }
    return NULL;
}

static void print_run(const Question *question, const RouteRun *run, const RouteAnswer *answer,
                      int width) {
    const Case *test = question->test;
    const RouteRun *repeat = find_repeat(&question->runs, run);
    const Judgement *judgement = &run->judgement;
    Style style = answer->verdict == VERDICT_AGREE                   ? STYLE_GOOD
                  : verdict_fails(answer->verdict) && !answer->aside ? STYLE_BAD
                                                                     : STYLE_WARNING;
    cli_print(stdout, "  %-*s  ", width, run->route);
    printf("%s%s%s", cli_style(stdout, style),
           judgement->kind == JUDGED_REFUSED ? "not run" : verdict_name(answer->verdict),
           cli_style(stdout, STYLE_PLAIN));
    if (judgement->reference && layout_subgroup_size(&judgement->reference->layout)) {
        printf(" at size %u", layout_subgroup_size(&judgement->reference->layout));
    }
    if (verdict_fails(answer->verdict)) {
        const Component *blamed = &judgement->blame.component;
        cli_print(stdout, ", in %s %s", blamed->name, blamed->version);
    }
    if (answer->peer && answer->differing_words == 0) {
        cli_print(stdout, ", with %s only", answer->peer->route);
    }
    puts(answer->aside ? " (only a note, since no -b names this translator)" : "");
    if (judgement->message && !answer->peer && judgement->kind != JUDGED_REFUSED) {
        cli_print_indented(judgement->message, 6);
    }
    char *caveat = verdict_fails(answer->verdict) ? blame_caveat(&judgement->blame) : NULL;
    if (caveat) {
        cli_print_indented(caveat, 6);
    }
    free(caveat);
    if (repeat) {
        cli_print(stdout, "      as on %s\n", repeat->route);
    } else if (judgement_comparison(judgement).wrong_words > 0) {
        print_lanes(judgement);
    }
    if (answer->peer) {
        print_mismatch(test, answer->differing_words, answer->peer->route, answer->difference);
    }
    print_mismatch(test, answer->fulfilment.missed, "--expect", answer->fulfilment.first);
}

static void print_runs(const Question *question, const Diagnosis *diagnosis) {
    cli_print_heading("Routes", true);
    int width = 0;
    FOR_EACH (run, &question->runs) {
        width = MAX(width, (int)strlen(run->route));
    }
    for (size_t i = 0; i < question->runs.count; i++) {
        print_run(question, &question->runs.items[i], &diagnosis->answers[i], width);
    }
}

static void print_remarks(const DiagnosisRemarks *remarks) {
    if (remarks->count > 0) {
        cli_print_heading("In the shader", true);
    }
    for (size_t i = 0; i < MIN(remarks->count, SHOWN_REMARKS); i++) {
        const DiagnosisRemark *remark = &remarks->items[i];
        printf("  at size %u, ", layout_subgroup_size(&remark->source->layout));
        if (remark->kind == REMARK_OUTPUT) {
            printf("for %zu word%s: ", remark->words, plural(remark->words));
        } else {
            fputs(remark->kind == REMARK_STOP ? "error: " : "warning, not proved defined: ",
                  stdout);
        }
        cli_print(stdout, "%s\n", remark->text);
    }
    if (remarks->count > SHOWN_REMARKS) {
        printf("  and %zu more, which --json gives\n", remarks->count - SHOWN_REMARKS);
    }
}

static void print_reliances(const Reliances *reliances) {
    if (reliances->count > 0) {
        cli_print_heading("Promised by Direct3D, but not by Vulkan", true);
    }
    FOR_EACH (reliance, reliances) {
        cli_print(stdout, "  at size %u, %s\n", reliance->subgroup_size, reliance->text);
    }
}

static char *swept_text(const Swept *swept) {
    const Fulfilment *fulfilment = &swept->fulfilment;
    const char *expected = fulfilment->missed ? "misses --expect; " : "meets --expect; ";
    return text_format("%s%s", fulfilment->words ? expected : "",
                       swept->detail ? swept->detail : "no exact word differs");
}

// Neighbouring sizes with one result share a line.
static void print_sweep(const Sweep *sweep) {
    static const char *const arrangements[] = {"",
                                               "",
                                               " with lanes permuted",
                                               " with partial subgroups",
                                               " with triangles sharing subgroups",
                                               " with helpers left out"};
    if (sweep->count > 0) {
        cli_print_heading("Simulated on other devices", true);
    }
    bool continued = false;
    FOR_EACH (swept, sweep) {
        const Swept *next = swept + 1 < sweep->items + sweep->count ? swept + 1 : NULL;
        char *text = swept_text(swept);
        char *next_text = next && next->arrangement == ARRANGEMENT_LINEAR ? swept_text(next) : NULL;
        printf("%s%u", continued ? ", " : "  size ", swept->size);
        if (swept->arrangement == ARRANGEMENT_HALF_FILLED) {
            printf(" with %u lanes running", swept->lanes);
        }
        continued = next_text && strcmp(text, next_text) == 0;
        if (!continued) {
            cli_print(stdout, "%s: %s\n", arrangements[swept->arrangement], text);
        }
        free(next_text);
        free(text);
    }
}

static void print_sequence(const Sequence *sequence, bool random) {
    FOR_EACH (diagnosed, sequence) {
        const Diagnosis *diagnosis = &diagnosed->diagnosis;
        if (sequence->count > 1) {
            char *heading = text_format("Dispatch %td", diagnosed - sequence->items + 1);
            cli_print_heading(heading, diagnosed != sequence->items);
            free(heading);
        }
        print_dispatch(diagnosed, random);
        print_oracle(&diagnosed->question, diagnosis);
        print_runs(&diagnosed->question, diagnosis);
        print_remarks(&diagnosis->remarks);
        print_reliances(&diagnosed->reliances);
        print_sweep(&diagnosis->sweep);
    }
}

void run_print(const Answer *answer) {
    print_sequence(&answer->given, false);
    if (answer->by_random) {
        cli_print_heading("Again, with random inputs", true);
        print_sequence(&answer->random, true);
    }
    printf("\n%s", cli_style(stdout, STYLE_BOLD));
    cli_print(stdout, "%s", answer->sentence);
    printf("%s\n", cli_style(stdout, STYLE_PLAIN));
}

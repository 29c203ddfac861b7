// What one finding's row unfolds to.
#include "backends/emulator/link.h"
#include "triage/details.h"
#include "triage/quote/quote.h"
#include "triage/report/parts.h"
#include "triage/report/picture/picture.h"

// Frees them.
static void write_details(FILE *page, Details details) {
    fputs("<dl>", page);
    FOR_EACH (detail, &details) {
        bool is_note = strcmp(detail->label, "Note") == 0;
        fprintf(page, "<dt>%s<dd%s>", detail->label, is_note ? " class=note" : "");
        if (detail->link) {
            fputs("<a href=\"", page);
            markup_text(page, "%s", detail->link);
            fputs("\">", page);
        }
        markup_text(page, "%s", detail->text);
        fputs(detail->link ? "</a></dd>" : "</dd>", page);
    }
    fputs("</dl>\n", page);
    details_free(&details);
}

// Nothing for NULL or "".
static void write_folded(FILE *page, const char *heading, const char *text, bool open) {
    if (text && *text) {
        fprintf(page, "<details%s>", open ? " open" : "");
        markup_element(page, "summary", heading);
        markup_element(page, "pre", text);
        fputs("</details>\n", page);
    }
}

static void write_quote(FILE *page, const Repro *repro, const Quote *quote, const char *verb) {
    if (quote->text) {
        fputs("<div><h4>", page);
        markup_text(page, "The %s that %s %s", quote_language_name(quote->language),
                    repro->blame.component.name, verb);
        fputs("</h4>", page);
        markup_element(page, "pre", quote->text);
        fputs("</div>\n", page);
    }
}

static void write_lead(FILE *page, const Finding *finding, const Repro *repro) {
    Lead lead;
    lead_open(finding, repro, &lead);
    fputs("<pre class=words>", page);
    markup_text(page, "%s", repro->message ? repro->message : verdict_name(finding->verdict));
    fputs("</pre>\n", page);
    write_details(page, details_of_fault(finding, repro, &lead.site));
    fputs("<div class=beside>", page);
    write_quote(page, repro, &lead.input, "reads");
    write_quote(page, repro, &lead.output, "makes of it");
    fputs("</div>\n", page);
    lead_close(&lead);
}

// Not in a script element, at each of which a browser would stop to lay out the page. JSON's own
// escapes keep the data from being markup.
static void write_picture(FILE *page, const Finding *finding, const Repro *repro, size_t room) {
    json_t *picture = picture_of(finding, repro, room);
    char *text = json_dumps(picture, JSON_COMPACT);
    fputs("<div class=picture><template>", page);
    for (const char *at = text; *at; at++) {
        if (*at == '<' || *at == '&') {
            fprintf(page, "\\u%04x", *at);
        } else {
            fputc(*at, page);
        }
    }
    fputs("</template></div>\n", page);
    free(text);
    json_decref(picture);
}

static void write_results(FILE *page, const Repro *repro) {
    LaneTable table;
    describe_lanes(repro, &table, &(Error){0}); // the picture's note says why there is none
    char *lanes = table.rows.count > 0 ? describe_lane_table(&table) : NULL;
    char *inputs = describe_inputs(repro);
    char *frames = describe_frames(repro->frames);
    write_folded(page, "Stack", frames, true);
    write_folded(page, "What it printed", repro->log, false);
    write_folded(page, "Expected against actual, as text", lanes, false);
    write_folded(page, "Inputs", inputs, false);
    free(frames);
    free(inputs);
    free(lanes);
    VEC_FREE(&table.rows);
}

static void write_whole_code(FILE *page, const Finding *finding, const Repro *repro) {
    write_folded(page, "The source that the blamed step's input came from",
                 artefacts_source_text(&repro->earlier), false);
    write_folded(page, "The source that the blamed stage went through",
                 artefacts_source_text(&repro->translation.artefacts), false);
    FOR_EACH (artefact, &repro->attachments) {
        if (artefact->language == LANGUAGE_LISTING &&
            strcmp(artefact->name, EMULATOR_EXEC_FILE) != 0) {
            write_folded(page, artefact->name, artefact_text(artefact), false);
        }
    }
    for (size_t i = 0; i < finding_variant_count(finding); i++) {
        char *heading = i == 0 ? text_copy("The whole module") : text_format("Variant %zu", i + 1);
        char *assembly = describe_assembly(&finding_variant(finding, i)->test.spirv);
        write_folded(page, heading, assembly, false);
        free(assembly);
        free(heading);
    }
}

void report_finding(FILE *page, const Finding *finding, size_t room) {
    const Repro *repro = finding_repro(finding);
    fputs("<section>", page);
    write_lead(page, finding, repro);
    write_picture(page, finding, repro, room);
    fputs("<h4>The finding</h4>", page);
    write_details(page, details_of(finding, repro));
    write_results(page, repro);
    write_whole_code(page, finding, repro);
    fputs("</section>\n", page);
}

#include "base/json.h"
#include "triage/commands/commands.h"
#include "triage/commands/common.h"
#include "triage/describe.h"
#include "triage/details.h"
#include "triage/identity/catalogue.h"
#include "triage/listing.h"
#include "triage/quote/quote.h"

typedef struct {
    bool original;
    uint32_t variant;
    bool brief;
    bool json;
} ShowFlags;

static const Flag FLAGS[] = {
    {"original", 0, NULL, "show the case as it was found, before any reduction", flag_true,
     offsetof(ShowFlags, original)},
    {"variant", 0, "N", "show this one of its repros (default: 1)", flag_count,
     offsetof(ShowFlags, variant)},
    {"brief", 0, NULL, "leave out the whole module, the whole source and the machine code",
     flag_true, offsetof(ShowFlags, brief)},
    {"json", 0, NULL, "print one object", flag_true, offsetof(ShowFlags, json)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR [ID] [OPTIONS]",
    .description =
        "Shows a finding: the code that matters, the expected against the actual result of each\n"
        "lane, and then the whole repro. It needs no driver. DIR may be an exported folder, which\n"
        "needs no ID.\n",
    .examples = "triage show night 3f9a\n",
    .min_operands = 1,
    .max_operands = 2,
};

// Frees them.
static void print_details(Details details) {
    FOR_EACH (detail, &details) {
        char *text = text_copy(detail->text);
        text_replace(&text, "\n", "\n             ");
        cli_print(stdout, "  %-10s %s\n", detail->label, text);
        free(text);
    }
    details_free(&details);
}

static void print_quote(const Repro *repro, const Quote *quote, const char *verb) {
    char *heading = text_format("The %s that %s %s", quote_language_name(quote->language),
                                repro->blame.component.name, verb);
    char *printable = text_printable(heading);
    print_section(printable, quote->text);
    free(printable);
    free(heading);
}

static void print_finding(const Finding *finding, const Repro *repro) {
    printf("%s%s%s  ", cli_style(stdout, STYLE_BOLD), finding->id.text,
           cli_style(stdout, STYLE_PLAIN));
    cli_print(stdout, "%s\n", finding->title);
    Lead lead;
    lead_open(finding, repro, &lead);
    Details fault = details_of_fault(finding, repro, &lead.site);
    fputs(fault.count > 0 ? "\n" : "", stdout);
    print_details(fault);
    print_quote(repro, &lead.input, "reads");
    print_quote(repro, &lead.output, "makes of it");
    lead_close(&lead);
    char *inputs = describe_inputs(repro);
    print_section("Inputs", inputs);
    free(inputs);
    print_failure(repro);
    cli_print_heading("The finding", true);
    print_details(details_of(finding, repro));
}

static void print_whole_repro(const Repro *repro) {
    char *assembly = describe_assembly(&repro->test.spirv);
    print_section("The whole module", assembly);
    free(assembly);
    print_section("The source that the blamed step's input came from",
                  artefacts_source_text(&repro->earlier));
    print_section("The source that the blamed stage went through",
                  artefacts_source_text(&repro->translation.artefacts));
    FOR_EACH (artefact, &repro->attachments) {
        print_section(artefact->name,
                      artefact->language == LANGUAGE_LISTING ? artefact_text(artefact) : NULL);
    }
}

static bool print_json(const Finding *finding, const Repro *repro, Error *error) {
    LaneTable table;
    if (!describe_lanes(repro, &table, error)) {
        return false;
    }
    json_t *lanes = json_array();
    FOR_EACH (row, &table.rows) {
        json_array_append_new(lanes, describe_lane_json(row));
    }
    char *assembly = describe_assembly(&repro->test.spirv);
    json_t *json = listing_json(finding);
    json_object_update_new(
        json, json_pack("{so so so sI sI sI so}", "message", json_text(repro->message), "assembly",
                        json_text(assembly), "frames", json_text(repro->frames), "runs",
                        (json_int_t)repro->runs, "failures", (json_int_t)repro->failures,
                        "wrong_words", (json_int_t)table.wrong_words, "lanes", lanes));
    json_object_set_new(json, "cause", json_text(finding->cause));
    cli_print_json(json);
    free(assembly);
    VEC_FREE(&table.rows);
    return true;
}

static bool show(Finding *finding, const ShowFlags *flags, Error *error) {
    const Repro *variant = find_variant(finding, flags->variant, error);
    Catalogue *catalogue = variant ? catalogue_open(error) : NULL;
    if (!catalogue) {
        return false;
    }
    catalogue_label_by(catalogue, finding, variant);
    catalogue_close(catalogue);
    const Repro *repro = flags->original ? &finding->original : variant;
    if (flags->json) {
        return print_json(finding, repro, error);
    }
    print_finding(finding, repro);
    if (!flags->brief) {
        print_whole_repro(repro);
    }
    return true;
}

int command_show(int argc, char **argv) {
    ShowFlags flags = {0};
    Operands operands = cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &flags}));
    if (flags.original && flags.variant > 0) {
        return cli_usage_error("give either --original or --variant, not both");
    }
    Findings findings = {0};
    Error error;
    bool ok = load_one_finding(operands.items[0], operands.items[1], &findings, &error) &&
              show(findings.items, &flags, &error);
    findings_free(&findings);
    return ok ? EXIT_SUCCESS : cli_fail(&error);
}

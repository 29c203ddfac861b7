// triage export: a finding as a folder to file upstream.
#include "triage/export/export.h"

#include "triage/commands/commands.h"
#include "triage/commands/common.h"
#include "triage/commands/wording.h"
#include "triage/export/record.h"
#include "triage/identity/catalogue.h"

typedef struct {
    const char *directory;
    ExportOptions export;
    Wording wording;
    bool yes;
    uint32_t variant;
} Options;

static const Flag FLAGS[] = {
    {"output", 'o', "OUT", "the folder to write", flag_text, offsetof(Options, directory)},
    {"variant", 0, "N", "export this one of its repros, which `triage show` lists (default: 1)",
     flag_count, offsetof(Options, variant)},
    {"no-rerun", 0, NULL, "do not check which forms still show the bug, nor try other drivers",
     flag_true, offsetof(Options, export.no_rerun)},
    {"lean", 0, NULL,
     "leave out repro.c and repro.hlsl, for a folder to keep under version control", flag_true,
     offsetof(Options, export.lean)},
    {"cc", 0, "COMMAND", "the compiler that checks repro.c (default: cc)", flag_text,
     offsetof(Options, export.compiler)},
    {"amber", 0, "PATH", "the Amber that checks repro.amber (default: amber, if there is one)",
     flag_text, offsetof(Options, export.amber)},
    {"timeout", 0, "TIME", "how long a driver or translator may take over one step", flag_duration,
     offsetof(Options, export.backend.timeout)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR [ID] -o OUT [OPTIONS]",
    .description =
        "Writes a folder that needs nothing of wavefuzz: the shader in several forms, a C\n"
        "program, an AmberScript and a report, issue.md. It reruns each form that it can,\n"
        "and says which still show the bug. DIR may be an exported folder, which needs no ID.\n",
    .examples = "triage export night 3fa9 -o bug\n"
                "triage export night 3fa9 -o bug --amber ~/amber/out/amber\n",
    .min_operands = 1,
    .max_operands = 2,
};

static bool ask_consent(const char *directory, const Finding *finding, const Options *options,
                        Error *error) {
    Runnables stored = {0};
    if (!options->export.no_rerun) {
        list_runnables(&stored, finding, &finding_repro(finding)->route);
    }
    bool ok = consent_obtain(directory, &stored, NULL, options->yes, error);
    arguments_free(&stored);
    return ok;
}

// A campaign's finding gets the words of its earlier export in that folder, or else the cause of
// the known bug that it matches.
static bool word_finding(const char *source, Options *options, Finding *finding, Error *error) {
    Finding earlier = {0};
    const char *remarked = options->export.former;
    if (!is_exported(source)) {
        if (record_read(options->directory, &earlier, &(Error){0}) &&
            finding_id_equals(earlier.id, finding->id)) {
            wording_apply(&(Wording){.title = earlier.has_given_title ? earlier.title : NULL,
                                     .cause = earlier.cause},
                          finding);
            remarked = options->directory;
        }
        finding_free(&earlier);
        Catalogue *catalogue = catalogue_open(error);
        if (!catalogue) {
            return false;
        }
        catalogue_label(catalogue, finding);
        catalogue_close(catalogue);
    }
    wording_apply(&options->wording, finding);
    options->export.remarks = wording_remarks(&options->wording, remarked);
    return true;
}

int command_export(int argc, char **argv) {
    Options options = {0};
    Operands operands =
        cli_parse(argc, argv, &USAGE,
                  FLAG_GROUPS({"Options", FLAGS, &options}, wording_flags(&options.wording),
                              consent_flags(&options.yes)));
    if (!options.directory) {
        return cli_usage_error("name the folder to write with -o OUT");
    }
    options.export.former = is_exported(operands.items[0]) ? operands.items[0] : NULL;
    Findings findings = {0};
    char *summary = NULL;
    Error error;
    bool ok =
        load_one_finding(operands.items[0], operands.items[1], &findings, &error) &&
        choose_variant(findings.items, options.variant, &error) &&
        word_finding(operands.items[0], &options, findings.items, &error) &&
        ask_consent(operands.items[0], &findings.items[0], &options, &error) &&
        export_finding(&findings.items[0], options.directory, &options.export, &summary, &error);
    if (ok) {
        const Finding *finding = &findings.items[0];
        cli_print(stdout, "%s\n\n%s\nFile %s/issue.md, with the folder attached.\n", finding->title,
                  summary, options.directory);
        if (!finding->reduced) {
            cli_warn("it is not fully reduced: `triage reduce` would make a better report");
        }
    }
    free(summary);
    remarks_free(&options.export.remarks);
    VEC_FREE(&options.wording.versions);
    findings_free(&findings);
    return ok ? EXIT_NOTHING_FOUND : cli_fail(&error);
}

// triage rewrite: writes exported reports again with this version's wording, and runs no driver.
#include "triage/commands/commands.h"
#include "triage/commands/common.h"
#include "triage/commands/wording.h"
#include "triage/export/export.h"
#include "triage/export/record.h"

#include <unistd.h>

static const Usage USAGE = {
    .synopsis = "FOLDER... [OPTIONS]",
    .description =
        "Writes the report and the other files of each exported folder again, from what the\n"
        "folder stores. It runs no driver or translator, and keeps what was seen when they ran.\n",
    .examples = "triage rewrite bugs/*/\n"
                "triage rewrite bug --cause 'The folder reads only the low 32 bits.'\n",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
};

static bool check_unchanged(const char *folder, Error *error) {
    json_t *record = record_of_unchanged(folder);
    bool unchanged = record != NULL;
    json_decref(record);
    return unchanged || FAIL(error, ERROR_INPUT,
                             "%s/repro.spv has been replaced, so nothing stored is true of it: "
                             "`triage export` runs it and writes its report",
                             folder);
}

static bool rewrite(const char *folder, const Wording *wording, Error *error) {
    if (!is_exported(folder)) {
        return FAIL(error, ERROR_INPUT, "%s is no exported folder: it has no " RECORD_NAME, folder);
    }
    Finding finding;
    if (!record_read(folder, &finding, error)) {
        return false;
    }
    wording_apply(wording, &finding);
    char *program = text_format("%s/repro.c", folder);
    ExportOptions options = {.no_rerun = true,
                             .lean = access(program, F_OK) != 0,
                             .former = folder,
                             .only_rewrites = true,
                             .remarks = wording_remarks(wording, folder)};
    char *summary = NULL;
    bool ok = check_unchanged(folder, error) &&
              export_finding(&finding, folder, &options, &summary, error);
    if (ok) {
        // After a blank line, the summary tells of files that were moved aside.
        const char *moved = strstr(summary, "\n\n");
        cli_print(stdout, "%s  %s\n%s", folder, finding.title, moved ? moved + 2 : "");
    }
    free(summary);
    free(program);
    remarks_free(&options.remarks);
    finding_free(&finding);
    return ok;
}

int command_rewrite(int argc, char **argv) {
    Wording wording = {0};
    Operands operands = cli_parse(argc, argv, &USAGE, FLAG_GROUPS(wording_flags(&wording)));
    if (operands.count > 1 && (wording.title || wording.cause)) {
        return cli_usage_error("--title and --cause are for one folder");
    }
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < operands.count; i++) {
        Error error;
        if (!rewrite(operands.items[i], &wording, &error)) {
            status = cli_fail(&error);
        }
    }
    VEC_FREE(&wording.versions);
    return status;
}

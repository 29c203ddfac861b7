#include "triage/commands/commands.h"
#include "triage/commands/common.h"
#include "triage/listing.h"

static const Flag FLAGS[] = {
    {"json", 0, NULL, "print an array of objects", flag_true, 0},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR [--json]",
    .description =
        "Lists the campaign's findings, worst first. HITS counts the failures that were put\n"
        "down to each, and SIZE the instructions of its smallest repro.\n",
    .examples = "triage list night\n"
                "triage list night --json | jq -r '.[] | select(.status == \"open\") | .id'\n",
    .min_operands = 1,
    .max_operands = 1,
};

int command_list(int argc, char **argv) {
    bool json = false;
    Operands operands = cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &json}));
    Findings findings;
    Error error;
    if (!load_findings(operands.items[0], NULL, &findings, &error)) {
        return cli_fail(&error);
    }
    if (json) {
        cli_print_json(listing_json_array(&findings));
    } else if (findings.count > 0) {
        listing_print(stdout, &findings);
    } else {
        puts("No findings.");
    }
    findings_free(&findings);
    return EXIT_SUCCESS;
}

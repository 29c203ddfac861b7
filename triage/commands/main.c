#include "triage/commands/commands.h"

static const Command COMMANDS[] = {
    {"list", command_list, "list a campaign's findings, one line for each bug"},
    {"show", command_show, "show a finding: its repro, and expected against actual by lane"},
    {"replay", command_replay, "run findings again, and say which are fixed"},
    {"add", command_add, "make a finding of your own failing shader"},
    {"reduce", command_reduce, "make repros smaller"},
    {"mark", command_mark, "mark a finding as known, filed or a duplicate"},
    {"export", command_export, "write a finding as a bug report that needs nothing of wavefuzz"},
    {"rewrite", command_rewrite, "write exported reports again, from what their folders store"},
    {"catalogue", command_catalogue, "count and tabulate a folder of exported bugs"},
    {"report", command_report, "write the campaign as one HTML page"},
    {"merge", command_merge, "join other campaigns, such as shards, into this one"},
    {"baseline", command_baseline, "write the findings as a list of known ones, for CI"},
};

static const Program PROGRAM = {
    .name = "triage",
    .summary = "list, reduce and export what wavefuzz finds",
    .description = "Works with the findings of a `wavefuzz fuzz` campaign, also while it runs.\n"
                   "A finding is named by its id, or by any unique beginning of it.\n",
    .examples = "triage list night\n"
                "triage show night 3f9a\n"
                "triage export night 3f9a -o bug-report\n",
    .commands = COMMANDS,
    .command_count = COUNT_OF(COMMANDS),
};

int main(int argc, char **argv) {
    return cli_main(&PROGRAM, argc, argv);
}

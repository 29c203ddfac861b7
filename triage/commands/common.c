#include "triage/commands/common.h"

#include "cli/cli.h"
#include "triage/describe.h"

bool load_findings(const char *directory, const char *id, Findings *findings, Error *error) {
    Store *store = store_open(directory, STORE_READ, error);
    bool ok = store && store_select(store, id, findings, error);
    store_close(store);
    return ok;
}

void print_section(FILE *stream, const char *heading, const char *text) {
    if (!text || !*text) {
        return;
    }
    fprintf(stream, "\n%s%s%s\n", cli_style(stream, STYLE_BOLD), heading,
            cli_style(stream, STYLE_PLAIN));
    while (*text) {
        size_t length = strcspn(text, "\n");
        cli_print(stream, "%s%.*s\n", length ? "  " : "", (int)length, text);
        text += length + (text[length] != 0);
    }
}

void print_failure(FILE *stream, const Repro *repro) {
    print_section(stream, "What went wrong", repro->message);
    LaneTable table;
    Error error;
    if (!describe_lanes(repro, &table, &error)) {
        cli_warn("cannot simulate the repro: %s", error.message);
    } else if (table.rows.count > 0) {
        char *text = describe_lane_table(&table);
        print_section(stream, "Expected against actual", text);
        free(text);
    }
    VEC_FREE(&table.rows);
    print_section(stream, "Stack", repro->frames);
    print_section(stream, "What it printed", repro->log);
}

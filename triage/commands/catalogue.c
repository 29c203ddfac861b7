// triage catalogue: a folder of exported bugs as counts and tables.
#include "triage/commands/commands.h"
#include "triage/export/bug_list.h"

#include <errno.h>

enum {
    PAGE_LIMIT = 1 << 26
};

static const Flag FLAGS[] = {
    {"check", 0, NULL, "change no page, and exit with 1 if one is out of date", flag_true, 0},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR [PAGE]... [OPTIONS]",
    .description =
        "Prints the counts and tables of the exported bugs in DIR, in Markdown. Given pages, it\n"
        "writes them there instead: after a line <!-- catalogue: counts --> or <!-- catalogue:\n"
        "tables -->, up to <!-- catalogue: end -->. DIR/components.json names the components\n"
        "and their current versions.\n",
    .examples = "triage catalogue corpus/bugs\n"
                "triage catalogue corpus/bugs README.md docs/bugs.md\n",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
};

// The way from a page to a folder, as bug_list_tables takes it. NULL on failure.
static char *path_between(const char *page, const char *directory, Error *error) {
    char *from = realpath(page, NULL);
    char *real = from ? realpath(directory, NULL) : NULL;
    if (!real) {
        error_set(error, ERROR_INPUT, "cannot find its folder: %s", strerror(errno));
        free(from);
        return NULL;
    }
    char *to = text_format("%s/", real);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    TextStream path;
    text_open(&path);
    for (const char *c = from + shared; *c; c++) {
        fputs(*c == '/' ? "../" : "", path.file);
    }
    fputs(to + shared, path.file);
    free(to);
    free(real);
    free(from);
    return text_close(&path);
}

static int update_page(const BugList *list, const char *directory, const char *page, bool check) {
    Bytes bytes = {0};
    Error error;
    if (!file_read(page, PAGE_LIMIT, &bytes, &error)) {
        return cli_fail(&error);
    }
    const char *old = (const char *)bytes.items;
    char *path = path_between(page, directory, &error);
    char *text = path ? bug_list_fill(list, old, path, &error) : NULL;
    int status = EXIT_NOTHING_FOUND;
    if (!text) {
        error_prefix(&error, "%s", page);
        status = cli_fail(&error);
    } else if (strcmp(text, old) == 0) {
        cli_print(stdout, "%s is up to date.\n", page);
    } else if (check) {
        cli_print(stdout, "%s is out of date: run this without --check.\n", page);
        status = EXIT_FOUND;
    } else if (file_write(page, text, strlen(text), &error)) {
        cli_print(stdout, "Wrote %s.\n", page);
    } else {
        status = cli_fail(&error);
    }
    free(text);
    free(path);
    VEC_FREE(&bytes);
    return status;
}

static void print_list(const BugList *list, const char *directory) {
    char *path = text_format("%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/");
    char *counts = bug_list_counts(list);
    char *tables = bug_list_tables(list, path);
    printf("%s%s", counts, tables);
    free(tables);
    free(counts);
    free(path);
}

int command_catalogue(int argc, char **argv) {
    bool check = false;
    Operands operands = cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &check}));
    if (check && operands.count == 1) {
        return cli_usage_error("--check needs a page");
    }
    Error error;
    BugList *list = bug_list_read(operands.items[0], &error);
    if (!list) {
        return cli_fail(&error);
    }
    if (operands.count == 1) {
        print_list(list, operands.items[0]);
    }
    int status = EXIT_NOTHING_FOUND;
    for (size_t i = 1; i < operands.count; i++) {
        int own = update_page(list, operands.items[0], operands.items[i], check);
        status = MAX(status, own);
    }
    bug_list_free(list);
    return status;
}

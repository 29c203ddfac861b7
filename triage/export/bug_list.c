#include "triage/export/bug_list.h"

#include "backends/executors/executor.h"
#include "base/json.h"
#include "cli/case_files.h"
#include "triage/export/labels.h"
#include "triage/export/markdown.h"
#include "triage/export/record.h"

#include <ctype.h>

#define COMPONENTS_NAME "components.json"

// A bug is in the first that fits, but for the last two, which are not counted.
typedef enum {
    GROUP_DIVERGENT,
    GROUP_SUBGROUP,
    GROUP_CURRENT,
    GROUP_OLD,
    GROUP_ARGUABLE,
    GROUP_DUPLICATE,
} BugGroup;

static const char *const HEADINGS[] = {
    [GROUP_DIVERGENT] = "Current, with a subgroup op and divergent control flow",
    [GROUP_SUBGROUP] = "Current, with a subgroup op and no divergence",
    [GROUP_CURRENT] = "Current, with no subgroup op",
    [GROUP_OLD] = "Fixed, or seen only in older versions",
    [GROUP_ARGUABLE] = "Arguable, and not counted",
};

typedef struct {
    char *name;
    Finding finding;
    json_t *record;
    Remarks remarks;
    const json_t *component; // its member of COMPONENTS_NAME
    size_t rank;             // of that member
    BugGroup group;
} Bug;

struct BugList {
    json_t *components;
    VEC(Bug) bugs;
};

static bool is_current(const Bug *bug) {
    const json_t *versions = json_object_get(bug->record, "affected_versions");
    const json_t *current = json_object_get(bug->component, "current");
    bool found = false;
    for (size_t i = 0; i < json_array_size(versions); i++) {
        for (size_t j = 0; j < json_array_size(current); j++) {
            found |= version_is_within(json_string_value(json_array_get(versions, i)),
                                       json_string_value(json_array_get(current, j)));
        }
    }
    return found && !bug->remarks.texts[REMARK_FIXED_IN];
}

static bool corrected(const Bug *bug, Remark remark, bool derived) {
    const char *said = bug->remarks.texts[remark];
    return said ? strcmp(said, "yes") == 0 : derived;
}

static BugGroup group_of(const Bug *bug, BugLabels labels) {
    return bug->remarks.texts[REMARK_DUPLICATE_OF]                   ? GROUP_DUPLICATE
           : bug->remarks.texts[REMARK_ARGUABLE]                     ? GROUP_ARGUABLE
           : !is_current(bug)                                        ? GROUP_OLD
           : !corrected(bug, REMARK_SUBGROUP_OP, labels.subgroup_op) ? GROUP_CURRENT
           : corrected(bug, REMARK_DIVERGENCE, labels.divergence)    ? GROUP_DIVERGENT
                                                                     : GROUP_SUBGROUP;
}

static bool check_component(const BugList *list, const char *name, Error *error) {
    return json_text_at(json_object_get(list->components, name), "name") ||
           FAIL(error, ERROR_INPUT, COMPONENTS_NAME " lacks the component '%.80s'", name);
}

static bool classify(const BugList *list, Bug *bug, Error *error) {
    const char *blamed = bug->finding.original.blame.component.name;
    Arguments sharers = remarks_sharers(&bug->remarks);
    bool ok = check_component(list, blamed, error);
    FOR_EACH (sharer, &sharers) {
        ok = ok && check_component(list, *sharer, error);
    }
    arguments_free(&sharers);
    const char *name;
    json_t *component;
    json_object_foreach (list->components, name, component) {
        bug->component = strcmp(name, blamed) == 0 ? component : bug->component;
        bug->rank += !bug->component;
    }
    BugLabels labels;
    ok = ok && (labels_from_record(bug->record, &labels) ||
                FAIL(error, ERROR_INPUT, "it stores no labels: `triage rewrite` adds them"));
    bug->group = ok ? group_of(bug, labels) : GROUP_DUPLICATE;
    return ok;
}

static bool read_bug(BugList *list, const char *folder, Error *error) {
    Bug bug = {0};
    bug.record = record_read_whole(folder, &bug.finding, error);
    if (!bug.record) {
        return false;
    }
    bug.name = text_copy(basename(folder));
    bug.remarks = remarks_from_record(bug.record);
    bool ok = classify(list, &bug, error);
    VEC_PUSH(&list->bugs, bug);
    if (!ok) {
        error_prefix(error, "%s", folder);
    }
    return ok;
}

static bool is_duplicate_of(const Bug *bug, const Bug *original) {
    return bug->group == GROUP_DUPLICATE &&
           strcmp(bug->remarks.texts[REMARK_DUPLICATE_OF], original->name) == 0;
}

static bool check_duplicates(const BugList *list, Error *error) {
    FOR_EACH (bug, &list->bugs) {
        bool has_row = bug->group != GROUP_DUPLICATE;
        FOR_EACH (other, &list->bugs) {
            has_row |= other->group != GROUP_DUPLICATE && is_duplicate_of(bug, other);
        }
        if (!has_row) {
            return FAIL(error, ERROR_INPUT,
                        "%s is a duplicate of '%.80s', which is missing or a duplicate itself",
                        bug->name, bug->remarks.texts[REMARK_DUPLICATE_OF]);
        }
    }
    return true;
}

static int compare_bugs(const void *left, const void *right) {
    const Bug *a = left;
    const Bug *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : strcmp(a->name, b->name);
}

BugList *bug_list_read(const char *directory, Error *error) {
    BugList *list = mem_zeroed(1, sizeof *list);
    Arguments folders = {0};
    bool ok = record_list_folders(directory, &folders, error);
    char *path = text_format("%s/" COMPONENTS_NAME, directory);
    list->components = ok ? json_file_read(path, error) : NULL;
    free(path);
    ok = list->components != NULL;
    FOR_EACH (folder, &folders) {
        ok = ok && read_bug(list, *folder, error);
    }
    arguments_free(&folders);
    if (!ok || !check_duplicates(list, error)) {
        bug_list_free(list);
        return NULL;
    }
    if (list->bugs.count > 1) {
        qsort(list->bugs.items, list->bugs.count, sizeof *list->bugs.items, compare_bugs);
    }
    return list;
}

void bug_list_free(BugList *list) {
    if (!list) {
        return;
    }
    FOR_EACH (bug, &list->bugs) {
        free(bug->name);
        finding_free(&bug->finding);
        json_decref(bug->record);
        remarks_free(&bug->remarks);
    }
    VEC_FREE(&list->bugs);
    json_decref(list->components);
    free(list);
}

static size_t count_groups(const BugList *list, BugGroup first, BugGroup last) {
    size_t count = 0;
    FOR_EACH (bug, &list->bugs) {
        count += bug->group >= first && bug->group <= last;
    }
    return count;
}

char *bug_list_counts(const BugList *list) {
    size_t all = count_groups(list, 0, GROUP_OLD);
    size_t current = count_groups(list, 0, GROUP_CURRENT);
    size_t with_op = count_groups(list, 0, GROUP_SUBGROUP);
    size_t in_drivers = 0;
    FOR_EACH (bug, &list->bugs) {
        in_drivers += bug->group <= GROUP_OLD && bug->finding.original.blame.executor;
    }
    return text_format("- %zu in all: %zu in drivers and %zu in translators\n"
                       "- %zu of those %zu are in current versions\n"
                       "- %zu of those %zu involve a subgroup op\n"
                       "- %zu of those %zu need divergent control flow too\n",
                       all, in_drivers, all - in_drivers, current, all, with_op, current,
                       count_groups(list, 0, GROUP_DIVERGENT), with_op);
}

// Text in a cell, where even code must escape a bar.
static void print_prose(FILE *out, const char *text) {
    TextStream stream;
    text_open(&stream);
    markdown_prose(stream.file, text ? text : "");
    char *prose = text_close(&stream);
    for (const char *c = prose; *c; c++) {
        fprintf(out, "%s%c", *c == '|' && (c == prose || c[-1] != '\\') ? "\\" : "", *c);
    }
    free(prose);
}

static void print_components(FILE *out, const BugList *list, const Bug *bug) {
    const Repro *repro = &bug->finding.original;
    const Executor *executor =
        repro_has_route(repro) && repro->blame.executor ? route_executor(&repro->route) : NULL;
    print_prose(out, json_text_at(bug->component, "name"));
    fputs(executor && executor->shell_prefix && repro->actual.count > 0 ? ", emulated" : "", out);
    Arguments sharers = remarks_sharers(&bug->remarks);
    FOR_EACH (sharer, &sharers) {
        fputs(sharer == sharers.items ? "; also " : ", ", out);
        print_prose(out, json_text_at(json_object_get(list->components, *sharer), "name"));
    }
    arguments_free(&sharers);
}

static const char *name_version(const Bug *bug, const char *version) {
    const char *reported;
    json_t *name;
    json_object_foreach (json_object_get(bug->component, "versions"), reported, name) {
        if (version_is_within(version, reported)) {
            return json_string_value(name);
        }
    }
    return version;
}

static int newest_first(const void *left, const void *right) {
    return strverscmp(*(char *const *)right, *(char *const *)left);
}

static void print_versions(FILE *out, const Bug *bug) {
    const json_t *versions = json_object_get(bug->record, "affected_versions");
    Arguments names = {0};
    for (size_t i = 0; i < json_array_size(versions); i++) {
        const char *name = name_version(bug, json_string_value(json_array_get(versions, i)));
        if (name) {
            arguments_add(&names, "%s", name);
        }
    }
    if (names.count > 1) {
        qsort((void *)names.items, names.count, sizeof *names.items, newest_first);
    }
    FOR_EACH (name, &names) {
        fputs(name == names.items ? "" : ", ", out);
        print_prose(out, *name);
    }
    arguments_free(&names);
}

static void print_link(FILE *out, const char *text, const char *path, const Bug *bug) {
    char *target = text_format("%s%s/issue.md", path, bug->name);
    fputc('[', out);
    print_prose(out, text);
    fputs("](", out);
    for (const unsigned char *c = (const unsigned char *)target; *c; c++) {
        fprintf(out, isalnum(*c) || strchr("/.-_", *c) ? "%c" : "%%%02X", *c);
    }
    fputc(')', out);
    free(target);
}

static void print_first_sentence(FILE *out, const char *text) {
    const char *end = text ? strstr(text, ". ") : NULL;
    char *sentence = end ? text_format("%.*s.", (int)(end - text), text) : text_copy(text);
    fputs(sentence ? " " : "", out);
    print_prose(out, sentence);
    free(sentence);
}

static void print_summary(FILE *out, const BugList *list, const Bug *bug, const char *path) {
    char *prefix = text_format("%s: ", bug->finding.original.blame.component.name);
    const char *title = bug->finding.title;
    print_link(out, text_starts_with(title, prefix) ? title + strlen(prefix) : title, path, bug);
    free(prefix);
    fputc('.', out);
    const char *arguable = bug->remarks.texts[REMARK_ARGUABLE];
    print_first_sentence(out, arguable ? arguable : bug->finding.cause);
    FOR_EACH (other, &list->bugs) {
        if (is_duplicate_of(other, bug)) {
            fputs(" Also as ", out);
            print_link(out, other->name, path, other);
            fputc('.', out);
        }
    }
}

static void print_upstream(FILE *out, const Remarks *remarks) {
    const char *reported = remarks->texts[REMARK_REPORTED];
    const char *fixed_in = remarks->texts[REMARK_FIXED_IN];
    if (reported) {
        fprintf(out, "[Known](%s)%s", reported, fixed_in ? ". " : "");
    }
    if (fixed_in) {
        fputs("Fixed in ", out);
        print_prose(out, fixed_in);
    }
}

static void print_row(FILE *out, const BugList *list, const Bug *bug, const char *path) {
    fputs("| ", out);
    print_components(out, list, bug);
    fputs(" | ", out);
    print_versions(out, bug);
    fputs(" | ", out);
    print_summary(out, list, bug, path);
    fprintf(out, " | %zu | ", bug->finding.original.instructions);
    print_prose(out, bug->remarks.texts[REMARK_AGREES]);
    fputs(" | ", out);
    print_upstream(out, &bug->remarks);
    fputs(" |\n", out);
}

char *bug_list_tables(const BugList *list, const char *path) {
    TextStream text;
    text_open(&text);
    for (BugGroup group = 0; group < COUNT_OF(HEADINGS); group++) {
        size_t count = count_groups(list, group, group);
        if (count > 0) {
            fprintf(text.file,
                    "\n### %s: %zu\n\n| Component | Versions | Bug | Size | Agrees | Upstream |\n"
                    "|---|---|---|---|---|---|\n",
                    HEADINGS[group], count);
        }
        FOR_EACH (bug, &list->bugs) {
            if (bug->group == group) {
                print_row(text.file, list, bug, path);
            }
        }
    }
    fputc('\n', text.file);
    char *raw = text_close(&text);
    char *tables = text_printable(raw);
    free(raw);
    return tables;
}

static const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static bool is_marker(const char *line, const char *marker) {
    return text_starts_with(line + strspn(line, " "), marker);
}

char *bug_list_fill(const BugList *list, const char *page, const char *path, Error *error) {
    static const char END[] = "<!-- catalogue: end -->";
    TextStream text;
    text_open(&text);
    bool has_marker = false;
    bool is_open = false;
    for (const char *line = page; *line; line = next_line(line)) {
        is_open &= !is_marker(line, END);
        if (is_open) {
            continue;
        }
        fwrite(line, 1, (size_t)(next_line(line) - line), text.file);
        char *part = is_marker(line, "<!-- catalogue: counts -->")   ? bug_list_counts(list)
                     : is_marker(line, "<!-- catalogue: tables -->") ? bug_list_tables(list, path)
                                                                     : NULL;
        for (const char *row = part; row && *row; row = next_line(row)) {
            fprintf(text.file, "%*s%.*s", *row == '\n' ? 0 : (int)strspn(line, " "), "",
                    (int)(next_line(row) - row), row);
        }
        is_open = part != NULL;
        has_marker |= is_open;
        free(part);
    }
    char *filled = text_close(&text);
    if (has_marker && !is_open) {
        return filled;
    }
    free(filled);
    error_set(error, ERROR_INPUT, "it lacks the line %s",
              is_open ? END : "<!-- catalogue: counts --> or <!-- catalogue: tables -->");
    return NULL;
}

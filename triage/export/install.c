#include "triage/export/install.h"

#include "base/arguments.h"
#include "base/json.h"
#include "cli/case_files.h"
#include "triage/export/record.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    FILE_LIMIT = 1 << 30
};

// What an export may hold whose record has no "files".
static const char *const UNLISTED_FILES[] = {
    "issue.md",    "repro.spv",   "repro.spvasm", "repro.comp",      "repro.frag",     "short.frag",
    "repro.hlsl",  "repro.c",     "repro.amber",  "repro.case.json", "repro.case.bin", "input.spv",
    "output.comp", "output.hlsl", "output.spv",   "output.spvasm",   "finding.bin",
};

// Each is an object from a file's name to its hash, or to null where that is not known.
typedef struct {
    const char *directory;
    json_t *fresh;
    json_t *former; // of the export that is there; empty if there is none
    Arguments stale;
    Arguments changed; // since the former export, or part of another finding's
    Arguments foreign;
} InstallPlan;

// NULL where there is no such file, and JSON's null where it cannot be read.
static json_t *hash_file(const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name);
    struct stat status;
    Bytes bytes = {0};
    json_t *hash = NULL;
    if (lstat(path, &status) == 0) {
        hash =
            S_ISREG(status.st_mode) && file_read(path, FILE_LIMIT, &bytes, &(Error){0})
                ? json_sprintf("%016llx", (unsigned long long)XXH3_64bits(bytes.items, bytes.count))
                : json_null();
    }
    VEC_FREE(&bytes);
    free(path);
    return hash;
}

static bool is_plain_name(const char *name) {
    return *name && *name != '.' && !strchr(name, '/');
}

static json_t *hash_folder(const char *folder) {
    json_t *files = json_object();
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (is_plain_name(name) && strcmp(name, RECORD_NAME) != 0) {
            json_object_set_new(files, name, hash_file(folder, name));
        }
        free(entries[i]);
    }
    free(entries);
    return files;
}

static json_t *read_record(const char *folder, Error *error) {
    char *path = text_format("%s/" RECORD_NAME, folder);
    json_t *record = json_file_read(path, error);
    free(path);
    return record;
}

static bool list_files_in_record(const char *draft, json_t *record, json_t *files, Error *error) {
    json_object_set(record, "files", files);
    char *path = text_format("%s/" RECORD_NAME, draft);
    char *text = json_dumps(record, JSON_INDENT(1));
    bool ok = file_write(path, text, strlen(text), error);
    free(text);
    free(path);
    return ok;
}

static bool is_same_hash(const json_t *hash, const json_t *other) {
    return json_is_string(hash) && json_equal(hash, other);
}

static void place_file(InstallPlan *plan, const char *name, bool same_finding) {
    json_t *present = is_plain_name(name) ? hash_file(plan->directory, name) : NULL;
    const json_t *former = json_object_get(plan->former, name);
    const json_t *fresh = json_object_get(plan->fresh, name);
    if (!present) {
        return;
    }
    if (same_finding && (is_same_hash(present, former) || is_same_hash(present, fresh))) {
        if (!fresh) {
            arguments_add(&plan->stale, "%s", name);
        }
    } else if (former) {
        arguments_add(&plan->changed, "%s", name);
    } else if (!is_same_hash(present, fresh)) {
        arguments_add(&plan->foreign, "%s", name);
    }
    json_decref(present);
}

static void make_plan(InstallPlan *plan, const char *id) {
    json_t *record = read_record(plan->directory, &(Error){0});
    bool is_export = json_text_at(record, "signature") && json_object_get(record, "repro");
    bool same_finding = is_export && strcmp(json_text_or_empty(record, "id"), id) == 0;
    bool is_listed =
        is_export && json_object_update(plan->former, json_object_get(record, "files")) == 0;
    for (size_t i = 0; is_export && !is_listed && i < COUNT_OF(UNLISTED_FILES); i++) {
        json_object_set_new(plan->former, UNLISTED_FILES[i], json_null());
    }
    json_decref(record);
    json_t *names = json_copy(plan->fresh);
    json_object_update(names, plan->former);
    json_object_del(names, RECORD_NAME);
    const char *name;
    json_t *hash;
    json_object_foreach (names, name, hash) {
        place_file(plan, name, same_finding);
    }
    json_decref(names);
    if (!is_export) {
        place_file(plan, RECORD_NAME, false);
    } else if (!same_finding) {
        arguments_add(&plan->changed, RECORD_NAME);
    }
}

static bool move_file(const char *from, const char *to, const char *name, Error *error) {
    char *source = text_format("%s/%s", from, name);
    char *target = text_format("%s/%s", to, name);
    bool ok = rename(source, target) == 0 ||
              FAIL(error, ERROR_MACHINE, "cannot write %s: %s", target, strerror(errno));
    free(target);
    free(source);
    return ok;
}

static bool keep_changed(const InstallPlan *plan, char **kept, Error *error) {
    for (unsigned number = 1; plan->changed.count > 0 && !*kept; number++) {
        char *path = text_format("%s/replaced-%u", plan->directory, number);
        if (mkdir(path, 0777) == 0) {
            *kept = path;
            break;
        }
        int cause = errno;
        error_set(error, ERROR_MACHINE, "cannot make the folder %s: %s", path, strerror(cause));
        free(path);
        if (cause != EEXIST) {
            return false;
        }
    }
    FOR_EACH (name, &plan->changed) {
        if (!move_file(plan->directory, *kept, *name, error)) {
            return false;
        }
    }
    return true;
}

static bool follow_plan(const InstallPlan *plan, const char *draft, char **kept, Error *error) {
    if (plan->foreign.count > 0) {
        char *names = arguments_join(&plan->foreign);
        error_set(error, ERROR_INPUT,
                  "%s holds files that no export wrote, and this one would overwrite: %s. Nothing "
                  "was changed; name a new folder with -o",
                  plan->directory, names);
        free(names);
        return false;
    }
    // The record goes first, so that whatever stops the rest, the next export knows its files.
    bool ok =
        keep_changed(plan, kept, error) && move_file(draft, plan->directory, RECORD_NAME, error);
    const char *name;
    json_t *hash;
    json_object_foreach (plan->fresh, name, hash) {
        ok = ok && move_file(draft, plan->directory, name, error);
    }
    for (size_t i = 0; ok && i < plan->stale.count; i++) {
        ok = move_file(plan->directory, draft, plan->stale.items[i], error);
    }
    return ok;
}

bool export_install(const char *draft, const char *directory, char **kept, Error *error) {
    *kept = NULL;
    InstallPlan plan = {
        .directory = directory, .fresh = hash_folder(draft), .former = json_object()};
    json_t *record = read_record(draft, error);
    bool ok = record && list_files_in_record(draft, record, plan.fresh, error);
    if (ok) {
        make_plan(&plan, json_text_or_empty(record, "id"));
        ok = follow_plan(&plan, draft, kept, error);
    }
    json_decref(record);
    json_decref(plan.fresh);
    json_decref(plan.former);
    arguments_free(&plan.stale);
    arguments_free(&plan.changed);
    arguments_free(&plan.foreign);
    return ok;
}

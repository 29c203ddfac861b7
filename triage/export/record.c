#include "triage/export/record.h"

#include "base/arguments.h"
#include "base/json.h"
#include "cli/case_files.h"
#include "program/source.h"
#include "triage/export/bundle.h"
#include "triage/export/labels.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <unistd.h>

enum {
    RECORD_FORMAT = 1,
    BLOB_LIMIT = 1 << 30,
};

static const char BLOB_NAME[] = "finding.bin";

static void drop_directory(char *path) {
    const char *name = strrchr(path, '/');
    if (name) {
        memmove(path, name + 1, strlen(name + 1) + 1);
    }
}

// The folder goes to other machines, which find the driver by its name and version, and the
// translators on their PATH.
static Route portable_route(const Route *own) {
    Route route = route_copy(own);
    free(route.settings.mesa);
    route.settings.mesa = NULL;
    Device *device = &route.device;
    if (*device->manifest) {
        drop_directory(device->manifest);
        free(route.executor.argument);
        route.executor.argument = text_format("%s-%s", device->driver, device->version);
    }
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        char **command = &route.settings.stages.executables[translator];
        Arguments words = {0};
        if (*command && arguments_split(*command, &words, &(Error){0})) {
            drop_directory(words.items[0]);
            free(*command);
            *command = arguments_join(&words);
        }
        arguments_free(&words);
    }
    return route;
}

static json_t *pack_repro(const Bundle *bundle, Bytes *blob) {
    Repro repro = *bundle->repro;
    bool routed = repro_has_route(&repro);
    Route from_blame = bundle_route(bundle);
    repro.test = bundle->subject;
    repro.route = routed ? portable_route(&from_blame) : (Route){0};
    repro.blame.step -= bundle->repro->route.stages.count - from_blame.stages.count;
    json_t *json = repro_pack(&repro, blob);
    route_free(&repro.route);
    return json;
}

static void add_version(json_t *versions, const char *version) {
    json_t *added = json_text(version);
    bool is_new = version != NULL;
    for (size_t i = 0; i < json_array_size(versions); i++) {
        is_new &= !json_equal(added, json_array_get(versions, i));
    }
    if (is_new) {
        json_array_append(versions, added);
    }
    json_decref(added);
}

static json_t *affected_versions(const Bundle *bundle) {
    const Repro *repro = bundle->repro;
    json_t *versions = json_array();
    const json_t *former = json_object_get(bundle->former, "affected_versions");
    if (!bundle->not_rerun || json_array_size(former) == 0) {
        add_version(versions, repro->blame.component.version);
    }
    for (size_t i = 0; i < json_array_size(former); i++) {
        add_version(versions, json_string_value(json_array_get(former, i)));
    }
    FOR_EACH (other, &bundle->others) {
        if (repro->blame.executor && other->verdict == bundle->finding->verdict &&
            strcmp(other->device.driver, repro->route.device.driver) == 0) {
            add_version(versions, other->device.version);
        }
    }
    FOR_EACH (version, &bundle->options->remarks.versions) {
        add_version(versions, *version);
    }
    return versions;
}

static json_t *wrong_words(const LaneTable *lanes) {
    json_t *words = json_array();
    FOR_EACH (row, &lanes->rows) {
        if (row->verdict == VERDICT_WRONG_RESULT) {
            json_array_append_new(words, describe_lane_json(row));
        }
    }
    return words;
}

bool record_write(const Bundle *bundle, Error *error) {
    const Finding *finding = bundle->finding;
    Bytes blob;
    json_t *json = json_pack(
        "{si ss ss so so sb so so so so}", "format", RECORD_FORMAT, "id", finding->id.text,
        "verdict", verdict_name(finding->verdict), "title", json_text(finding->title), "signature",
        json_text(finding->signature), "reduced", finding->reduced, "test_command",
        json_text(finding->test_command), "affected_versions", affected_versions(bundle),
        "wrong_words", wrong_words(&bundle->lanes), "repro", pack_repro(bundle, &blob));
    json_object_update_new(json, json_pack("{sb so so}", "title_is_given", finding->has_given_title,
                                           "cause", json_text(finding->cause), "observed",
                                           observed_to_json(bundle)));
    json_object_set_new(json, "remarks", remarks_to_json(&bundle->options->remarks));
    BugLabels labels;
    if (labels_derive(finding, &bundle->subject, &labels) ||
        labels_from_record(bundle->former, &labels)) {
        json_object_set_new(json, "labels", labels_to_json(labels));
    }
    if (finding->hints) {
        json_object_set(json, "hints", finding->hints);
    }
    char *text = json_dumps(json, JSON_INDENT(1));
    bool ok = bundle_put(bundle, RECORD_NAME, text, strlen(text), error) &&
              bundle_put(bundle, BLOB_NAME, blob.items, blob.count, error);
    free(text);
    json_decref(json);
    VEC_FREE(&blob);
    return ok;
}

static bool unpack_finding(json_t *json, const Bytes *blob, Finding *finding, Error *error) {
    if (json_integer_value(json_object_get(json, "format")) > RECORD_FORMAT) {
        return FAIL(error, ERROR_INPUT, "it was written by a newer wavefuzz");
    }
    const char *verdict = NULL;
    const char *title = NULL;
    const char *signature = NULL;
    int reduced = 0;
    json_t *repro = NULL;
    json_error_t problem;
    if (json_unpack_ex(json, &problem, 0, "{ss ss ss sb so}", "verdict", &verdict, "title", &title,
                       "signature", &signature, "reduced", &reduced, "repro", &repro) != 0) {
        return FAIL(error, ERROR_INPUT, "%s", problem.text);
    }
    if (!verdict_from_name(verdict, &finding->verdict)) {
        return FAIL(error, ERROR_INPUT, "'%.40s' is no verdict", verdict);
    }
    // A finding that was marked before its reduction has an id other than its signature's.
    const char *id = json_text_or_empty(json, "id");
    finding->id = finding_id(signature);
    if (strlen(id) == FINDING_ID_LENGTH && strspn(id, "0123456789abcdef") == FINDING_ID_LENGTH) {
        memcpy(finding->id.text, id, FINDING_ID_LENGTH);
    }
    const json_t *hints = json_object_get(json, "hints");
    finding->hints = json_is_object(hints) ? json_deep_copy(hints) : NULL;
    finding->signature = text_copy(signature);
    finding->title = text_copy(title);
    finding->has_given_title = json_is_true(json_object_get(json, "title_is_given"));
    finding->cause = text_copy(json_text_at(json, "cause"));
    finding->reduced = reduced;
    finding->test_command = text_copy(json_text_at(json, "test_command"));
    return repro_unpack(repro, blob, &finding->original, error) &&
           (finding->test_command || repro_has_route(&finding->original) ||
            FAIL(error, ERROR_INPUT, "it has neither a route nor a test command"));
}

static bool read_module(const char *directory, Words *spirv, Error *error) {
    char *path = text_format("%s/repro.spv", directory);
    bool ok = source_load(path, &(SourceOptions){0}, spirv, error);
    free(path);
    return ok;
}

// Gives finding.json, or NULL; and the finding with the module that was stored with it.
static json_t *read_stored(const char *directory, Finding *finding, Error *error) {
    *finding = (Finding){0};
    char *path = text_format("%s/" RECORD_NAME, directory);
    char *blob_path = text_format("%s/%s", directory, BLOB_NAME);
    json_t *json = json_file_read(path, error);
    Bytes blob = {0};
    bool ok = json && file_read(blob_path, BLOB_LIMIT, &blob, error);
    if (ok && !unpack_finding(json, &blob, finding, error)) {
        error_prefix(error, "%s", path);
        ok = false;
    }
    if (!ok) {
        json_decref(json);
    }
    VEC_FREE(&blob);
    free(blob_path);
    free(path);
    return ok ? json : NULL;
}

json_t *record_read_whole(const char *directory, Finding *finding, Error *error) {
    json_t *json = read_stored(directory, finding, error);
    Words *spirv = &finding->original.test.spirv;
    VEC_FREE(spirv);
    bool ok = json && read_module(directory, spirv, error);
    if (!ok) {
        finding_free(finding);
        json_decref(json);
    }
    return ok ? json : NULL;
}

bool record_read(const char *directory, Finding *finding, Error *error) {
    json_t *json = record_read_whole(directory, finding, error);
    bool ok = json != NULL;
    json_decref(json);
    return ok;
}

json_t *record_of_unchanged(const char *directory) {
    Finding finding;
    json_t *json = read_stored(directory, &finding, &(Error){0});
    const Words *stored = &finding.original.test.spirv;
    Words present = {0};
    if (!json || !read_module(directory, &present, &(Error){0}) || present.count != stored->count ||
        memcmp(present.items, stored->items, stored->count * sizeof *stored->items) != 0) {
        json_decref(json);
        json = NULL;
    }
    VEC_FREE(&present);
    finding_free(&finding);
    return json;
}

static bool add_if_export(const char *directory, Arguments *folders) {
    char *path = text_format("%s/" RECORD_NAME, directory);
    bool found = access(path, F_OK) == 0;
    free(path);
    if (found) {
        arguments_add(folders, "%s", directory);
    }
    return found;
}

bool record_list_folders(const char *directory, Arguments *folders, Error *error) {
    if (add_if_export(directory, folders)) {
        return true;
    }
    struct dirent **names = NULL;
    int count = scandir(directory, &names, NULL, alphasort);
    if (count < 0) {
        return FAIL(error, ERROR_INPUT, "cannot read %s: %s", directory, strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", directory, names[i]->d_name);
        if (*names[i]->d_name != '.') {
            add_if_export(path, folders);
        }
        free(path);
        free(names[i]);
    }
    free((void *)names);
    return true;
}

Arguments record_affected_versions(const char *directory) {
    char *path = text_format("%s/" RECORD_NAME, directory);
    json_t *record = json_file_read(path, &(Error){0});
    const json_t *listed = json_object_get(record, "affected_versions");
    Arguments versions = {0};
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const char *version = json_string_value(json_array_get(listed, i));
        if (version) {
            arguments_add(&versions, "%s", version);
        }
    }
    json_decref(record);
    free(path);
    return versions;
}

bool version_is_within(const char *version, const char *release) {
    return version && release && *release && text_starts_with(version, release) &&
           !isalnum((unsigned char)version[strlen(release)]);
}

#include "cli/case_files.h"

#include "program/source.h"

#include <unistd.h>

enum {
    CASE_FILE_LIMIT = 1 << 30,
};

static char *with_extension(const char *path, const char *extension) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') : path;
    const char *dot = strrchr(name, '.');
    return text_format("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
}

static bool write_part(const char *stem, const char *extension, const void *data, size_t size,
                       Error *error) {
    char *path = text_format("%s%s", stem, extension);
    bool ok = file_write(path, data, size, error);
    free(path);
    return ok;
}

bool case_files_write(const char *stem, const Case *test, Error *error) {
    Case inputs = *test;
    inputs.spirv = (Words){0};
    inputs.layout = (Layout){0}; // the next device may have another
    Bytes blob = {0};
    json_t *description = case_pack(&inputs, &blob);
    char *json = json_dumps(description, JSON_INDENT(2));
    bool ok = write_part(stem, ".spv", test->spirv.items, test->spirv.count * 4, error) &&
              write_part(stem, ".case.json", json, strlen(json), error) &&
              write_part(stem, ".case.bin", blob.items, blob.count, error);
    free(json);
    json_decref(description);
    VEC_FREE(&blob);
    return ok;
}

char *case_files_find(const char *shader_path) {
    char *path = with_extension(shader_path, ".case.json");
    if (access(path, F_OK) != 0) {
        free(path);
        return NULL;
    }
    return path;
}

bool case_files_read(const char *json_path, Case *test, Error *error) {
    json_t *description = json_file_read(json_path, error);
    if (!description) {
        return false;
    }
    char *blob_path = with_extension(json_path, ".bin");
    Bytes blob;
    bool ok = file_read(blob_path, CASE_FILE_LIMIT, &blob, error);
    if (ok && !case_unpack(description, &blob, test, error)) {
        error_prefix(error, "%s", json_path);
        ok = false;
    }
    VEC_FREE(&blob);
    free(blob_path);
    json_decref(description);
    return ok;
}

json_t *json_file_read(const char *path, Error *error) {
    char *text = source_read_text(path, error);
    json_error_t problem;
    json_t *json = text ? json_loads(text, 0, &problem) : NULL;
    if (text && !json) {
        error_set(error, ERROR_INPUT, "%s:%d: %s", path, MAX(problem.line, 0), problem.text);
    }
    free(text);
    return json;
}

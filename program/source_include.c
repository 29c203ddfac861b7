#include "program/source_include.h"

#include <ctype.h>
#include <libgen.h>
#include <sys/stat.h>

enum {
    INCLUDE_COUNT_LIMIT = 10000,
};

typedef struct {
    dev_t device;
    ino_t inode;
} FileId;

typedef struct {
    const SourceOptions *options;
    FILE *out;
    VEC(FileId) open_files;
    size_t include_count;
    bool may_number; // GLSL allows no #line before its #version
    Error *error;
} Splice;

// What follows "#NAME" where the line is that directive, else NULL.
static const char *directive(const char *line, const char *name) {
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    size_t length = strlen(name);
    if (strncmp(line, name, length) != 0 || isalnum((unsigned char)line[length])) {
        return NULL;
    }
    return line + length + strspn(line + length, " \t");
}

// Whether a block comment is open after the line.
static bool ends_in_comment(const char *line, bool in_comment) {
    for (; *line && (in_comment || !text_starts_with(line, "//")); line++) {
        if (strncmp(line, in_comment ? "*/" : "/*", 2) == 0) {
            in_comment = !in_comment;
            line++;
        }
    }
    return in_comment;
}

static void number_next_line(Splice *splice, size_t number, const char *path) {
    if (!splice->may_number) {
        return;
    }
    fprintf(splice->out, "#line %zu \"", number);
    for (; *path; path++) {
        fputc(strchr("\"\\", *path) || iscntrl((unsigned char)*path) ? '?' : *path, splice->out);
    }
    fputs("\"\n", splice->out);
}

static char *find_include(const Splice *splice, const char *name, const char *includer,
                          FileId *id) {
    const SourceOptions *options = splice->options;
    char *own = text_copy(includer);
    const char *beside = dirname(own);
    char *path = NULL;
    for (size_t i = 0; !path && i <= options->include_path_count; i++) {
        const char *folder = i == 0 ? beside : options->include_paths[i - 1];
        bool as_named = name[0] == '/' || strcmp(folder, ".") == 0;
        path = as_named ? text_copy(name) : text_format("%s/%s", folder, name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            *id = (FileId){status.st_dev, status.st_ino};
        } else {
            free(path);
            path = NULL;
        }
    }
    free(own);
    return path;
}

static bool is_open(const Splice *splice, FileId id) {
    FOR_EACH (file, &splice->open_files) {
        if (file->device == id.device && file->inode == id.inode) {
            return true;
        }
    }
    return false;
}

static bool splice_text(Splice *splice, const char *text, const char *path, FileId id);

static bool splice_include(Splice *splice, const char *operand, const char *includer) {
    if (++splice->include_count > INCLUDE_COUNT_LIMIT || ftell(splice->out) > SOURCE_SIZE_LIMIT) {
        return FAIL(splice->error, ERROR_INPUT,
                    "its includes pass the limit of %d files or %d bytes", INCLUDE_COUNT_LIMIT,
                    SOURCE_SIZE_LIMIT);
    }
    char *name = text_format("%.*s", (int)strcspn(operand + 1, "\">"), operand + 1);
    for (char *slash = name; (slash = strchr(slash, '\\'));) {
        *slash = '/'; // as shaders from Windows spell their paths
    }
    FileId id = {0};
    char *path = find_include(splice, name, includer, &id);
    bool ok = true;
    if (!path) {
        fprintf(splice->out, "#error cannot find the include \"%s\"\n", name);
    } else if (!is_open(splice, id)) { // in a cycle, its guard would skip it
        char *text = source_read_text(path, splice->error);
        ok = text && splice_text(splice, text, path, id);
        free(text);
    }
    free(path);
    free(name);
    return ok;
}

static bool splice_text(Splice *splice, const char *text, const char *path, FileId id) {
    VEC_PUSH(&splice->open_files, id);
    number_next_line(splice, 1, path);
    char *lines = text_copy(text);
    char *rest = lines;
    bool in_comment = false;
    bool guarded = false;
    bool ok = true;
    for (size_t number = 1; ok && rest; number++) {
        const char *line = strsep(&rest, "\n");
        const char *code = in_comment ? "" : line;
        in_comment = ends_in_comment(line, in_comment);
        const char *include = directive(code, "include");
        const char *pragma = directive(code, "pragma");
        // A #line within a skipped #if is skipped too, so lines are numbered again after one.
        bool renumber = directive(code, "else") || directive(code, "elif") ||
                        directive(code, "endif") || directive(code, "version");
        if (include && (*include == '"' || *include == '<')) {
            ok = splice_include(splice, include, path);
            number_next_line(splice, number, path);
            fputs(in_comment ? "/*\n" : "\n", splice->out);
        } else if (pragma && text_starts_with(pragma, "once") && !guarded && !in_comment) {
            uintmax_t guard = (uintmax_t)id.inode ^ (uintmax_t)id.device << 32;
            fprintf(splice->out, "#ifndef ONCE_%jx\n#define ONCE_%jx\n", guard, guard);
            guarded = renumber = true;
        } else {
            fprintf(splice->out, "%s\n", line);
        }
        if (!splice->may_number && !in_comment && directive(code, "version")) {
            fputs("#extension GL_GOOGLE_cpp_style_line_directive : enable\n", splice->out);
            splice->may_number = true;
        }
        if (renumber && !in_comment) {
            number_next_line(splice, number + 1, path);
        }
    }
    fputs(guarded ? "#endif\n" : "", splice->out);
    free(lines);
    splice->open_files.count--;
    return ok;
}

char *source_splice_includes(Language language, const char *text, const SourceOptions *options,
                             Error *error) {
    TextStream stream;
    text_open(&stream);
    Splice splice = {.options = options,
                     .out = stream.file,
                     .may_number = language == LANGUAGE_HLSL,
                     .error = error};
    bool ok = splice_text(&splice, text, options->path, (FileId){0});
    VEC_FREE(&splice.open_files);
    char *spliced = text_close(&stream);
    if (!ok) {
        free(spliced);
        return NULL;
    }
    return spliced;
}

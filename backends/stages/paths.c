// SPIRV-Cross's desktop GLSL chooses among KHR, NV, ARB and AMD code by the extensions that the
// driver defines. Each choice is a *path*, and this file forces one.
#include "backends/stages/paths.h"

#include "backends/stages/dialect.h"

#include <ctype.h>

#define PATH_TAKEN "// The subgroup extensions that this driver takes: "

// In the order in which SPIRV-Cross prefers them.
static const struct {
    const char *name;
    Dialect path;
} PATHS[] = {{"khr", DIALECT_KHR}, {"nv", DIALECT_NV}, {"amd", DIALECT_AMD}, {"arb", DIALECT_ARB}};

typedef struct {
    const char *name;
    Dialect paths;
    bool gives_types; // other code than the fallbacks tests for it, so it is never hidden
} GlslExtension;

// AMD_gcn_shader has votes but no lane id, so the AMD path takes the rest from ARB's.
static const GlslExtension EXTENSIONS[] = {
    {"GL_KHR_shader_subgroup", DIALECT_KHR, false},
    {"GL_NV_shader_thread_group", DIALECT_NV, false},
    {"GL_NV_shader_thread_shuffle", DIALECT_NV, false},
    {"GL_NV_gpu_shader5", DIALECT_NV, true},
    {"GL_AMD_gcn_shader", DIALECT_AMD, false},
    {"GL_AMD_gpu_shader_int64", DIALECT_AMD, true},
    {"GL_ARB_shader_ballot", DIALECT_ARB | DIALECT_AMD, false},
    {"GL_ARB_shader_group_vote", DIALECT_ARB, false},
};

Dialect path_from_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        if (strcmp(name, PATHS[i].name) == 0) {
            return PATHS[i].path;
        }
    }
    return 0;
}

static bool context_has(const char *extensions, const char *name) {
    for (const char *at = extensions; (at = strstr(at, name)); at++) {
        char after = at[strlen(name)];
        if (after == 0 || after == ' ') {
            return true;
        }
    }
    return false;
}

const char *path_missing_extension(Dialect path, const char *extensions) {
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        if (EXTENSIONS[i].paths & path && !context_has(extensions, EXTENSIONS[i].name)) {
            return EXTENSIONS[i].name;
        }
    }
    return NULL;
}

Dialect path_of_context(const char *extensions) {
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        if (!path_missing_extension(PATHS[i].path, extensions)) {
            return PATHS[i].path;
        }
    }
    return DIALECTS_OPENGL;
}

// KHR_shader_subgroup has a macro for each part, such as GL_KHR_shader_subgroup_vote.
static const GlslExtension *extension_named(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        size_t size = strlen(EXTENSIONS[i].name);
        if (length >= size && strncmp(word, EXTENSIONS[i].name, size) == 0 &&
            (length == size || EXTENSIONS[i].paths == DIALECT_KHR)) {
            return &EXTENSIONS[i];
        }
    }
    return NULL;
}

typedef struct {
    Dialect path;
    const char *extensions; // the driver's; NULL for the Vulkan twin
    FILE *out;
} Rewriter;

// A compiler with KHR_shader_subgroup may know its names even where the extension is not enabled,
// as NVIDIA's does, and refuse the fallbacks' definitions of them.
static bool clashes(const Rewriter *rewriter, const char *word) {
    bool khr_name = text_starts_with(word, "gl_Subgroup") ||
                    text_starts_with(word, "gl_NumSubgroups") ||
                    (text_starts_with(word, "subgroup") && isupper((unsigned char)word[8]));
    return khr_name &&
           (!rewriter->extensions || context_has(rewriter->extensions, EXTENSIONS[0].name));
}

static void rewrite_word(const Rewriter *rewriter, const char *word, size_t length, bool tested) {
    const GlslExtension *extension = tested ? extension_named(word, length) : NULL;
    if (extension && extension->paths & rewriter->path) {
        if (!rewriter->extensions) {
            fputs("VULKAN", rewriter->out); // always defined
            return;
        }
    } else if (extension) {
        if (!rewriter->extensions ||
            (!extension->gives_types && context_has(rewriter->extensions, extension->name))) {
            fputs("HIDDEN_", rewriter->out);
        }
    } else if (clashes(rewriter, word)) {
        fputs("fallback_", rewriter->out);
    }
    fwrite(word, 1, length, rewriter->out);
}

// The twin gets a vendor's built-ins only where the text enables their extension, as on a driver.
static bool rewrite_extension_line(const Rewriter *rewriter, const char *line, size_t length) {
    static const char DIRECTIVE[] = "#extension ";
    if (rewriter->extensions || !text_starts_with(line, DIRECTIVE)) {
        return false;
    }
    const char *name = line + strlen(DIRECTIVE);
    const GlslExtension *extension = extension_named(name, strcspn(name, " :\n"));
    if (extension && extension->paths & rewriter->path) {
        fprintf(rewriter->out, "#define ENABLED_%s", extension->name);
    } else if (extension && memmem(line, length, "require", 7)) {
        fprintf(rewriter->out, "#error this path lacks %s", extension->name);
    }
    return extension != NULL;
}

static void rewrite_line(const Rewriter *rewriter, const char *line, size_t length) {
    if (rewrite_extension_line(rewriter, line, length)) {
        return;
    }
    bool tested = text_starts_with(line, "#if") || text_starts_with(line, "#elif");
    for (size_t at = 0; at < length;) {
        size_t end = at;
        while (isalnum((unsigned char)line[end]) || line[end] == '_') {
            end++;
        }
        if (end == at) {
            fputc(line[at++], rewriter->out);
        } else {
            rewrite_word(rewriter, line + at, end - at, tested);
            at = end;
        }
    }
}

// Lines keep their numbers, so that a compiler's messages fit the original text.
static char *rewrite(Dialect path, const char *extensions, const char *text) {
    TextStream result;
    text_open(&result);
    Rewriter rewriter = {path, extensions, result.file};
    bool needs_builtins = !extensions;
    const char *line = text;
    for (int number = 1; *line; number++) {
        size_t length = strcspn(line, "\n");
        if (needs_builtins && length > 0 && *line != '#') {
            write_vendor_builtins(result.file, text);
            fprintf(result.file, "#line %d\n", number);
            needs_builtins = false;
        }
        rewrite_line(&rewriter, line, length);
        fputc('\n', result.file);
        line += length + (line[length] == '\n');
    }
    return text_close(&result);
}

char *path_force(Dialect path, const char *extensions, const char *text) {
    char *forced = path == DIALECT_KHR ? text_copy(text) : rewrite(path, extensions, text);
    for (size_t i = 0; i < COUNT_OF(PATHS) && strstr(text, "\n#elif"); i++) {
        if (PATHS[i].path == path) {
            char *noted = text_format("%s" PATH_TAKEN "%s\n", forced, PATHS[i].name);
            free(forced);
            forced = noted;
        }
    }
    return forced;
}

// The macro that an #if, #elif or #ifndef tests first. SPIRV-Cross puts the subgroup extension
// there, and after it only those for the types that it needs.
static const GlslExtension *tested_extension(const char *line, bool *hidden) {
    size_t length = strcspn(line, "\n");
    const char *macro = memmem(line, length, "GL_", 3);
    *hidden = macro && macro[-1] == '_';
    return macro ? extension_named(macro, strcspn(macro, ") \n")) : NULL;
}

static bool holds_on(Dialect path, const char *line) {
    bool hidden = false;
    const GlslExtension *extension = tested_extension(line, &hidden);
    bool defined = extension && !hidden && extension->paths & path;
    return text_starts_with(line, "#else") || defined != text_starts_with(line, "#ifndef");
}

// Whether the lines in an arm of an #if are kept.
typedef enum {
    ARM_UNDECIDED, // the choice is about something else, and stays in the text
    ARM_SEEKING,
    ARM_TAKEN,
    ARM_PAST,
} Arm;

typedef VEC(Arm) Arms; // the innermost last

// Follows a directive, and says whether it is one that the path decides.
static bool follow_directive(Dialect path, const char *line, Arms *arms) {
    bool hidden = false;
    if (text_starts_with(line, "#if")) {
        const GlslExtension *first = path ? tested_extension(line, &hidden) : NULL;
        VEC_PUSH(arms, first && !first->gives_types ? ARM_SEEKING : ARM_UNDECIDED);
    } else if (arms->count == 0 ||
               !(text_starts_with(line, "#el") || text_starts_with(line, "#endif"))) {
        return false;
    }
    Arm *arm = &arms->items[arms->count - 1];
    bool decided = *arm != ARM_UNDECIDED;
    if (text_starts_with(line, "#endif")) {
        arms->count--;
    } else if (decided) {
        *arm = *arm >= ARM_TAKEN ? ARM_PAST : holds_on(path, line) ? ARM_TAKEN : ARM_SEEKING;
    }
    return decided;
}

char *path_resolve(const char *name, const char *text) {
    const char *note = strstr(text, PATH_TAKEN);
    char taken[8] = "";
    if (note) {
        sscanf(note + strlen(PATH_TAKEN), "%7s", taken);
    }
    Dialect path = path_from_name(name ? name : taken);
    TextStream result;
    text_open(&result);
    Arms arms = {0};
    for (const char *line = text, *end = NULL; *line && line != note; line = end) {
        end = line + strcspn(line, "\n");
        end += *end != 0;
        bool kept = !follow_directive(path, line + strspn(line, " "), &arms);
        FOR_EACH (arm, &arms) {
            kept &= *arm == ARM_UNDECIDED || *arm == ARM_TAKEN;
        }
        if (kept) {
            fwrite(line, 1, (size_t)(end - line), result.file);
        }
    }
    VEC_FREE(&arms);
    return text_close(&result);
}

char *path_twin(Dialect path, const char *text) {
    return rewrite(path, NULL, text);
}

void path_reword_error(Dialect path, char **message) {
    text_replace(message, "fallback_", "");
    text_replace(message, "operandOfRead", "read");
    // Every feature has the same #error, and the AMD path's come from ARB's code.
    text_replace(message, "'#error'", path == DIALECT_NV ? "'#error' on NV" : "'#error' on ARB");
}

#include "tests/support/support.h"

#include "base/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static char *scratch_root;
static pid_t scratch_owner;
static VEC(char *) kept_strings;

void skip_because(const char *test, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("SKIPPED %s %s: ", program_invocation_short_name, test);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    skip();
    abort();
}

void fail_because(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fail();
    abort();
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        fail_because(file, line, "\"%s\" is not in:\n%s", part, text ? text : "(null)");
    }
}

// Debian sid keeps changing, and many tests need a bug of the SPIRV-Cross that they were written
// for.
__attribute__((constructor)) static void pin_spirv_cross(void) {
    setenv("WAVEFUZZ_SPIRV_CROSS", "linked", 1);
}

__attribute__((destructor)) static void clean_up(void) {
    if (scratch_owner == getpid()) {
        scratch_remove(scratch_root);
    }
    FOR_EACH (text, &kept_strings) {
        free(*text);
    }
    VEC_FREE(&kept_strings);
}

const char *keep_text(char *text) {
    VEC_PUSH(&kept_strings, text);
    return text;
}

const char *scratch_path(const char *format, ...) {
    if (!scratch_root) {
        // Not by scratch_make, whose guard would be a child that tests of processes wait for.
        const char *parent = getenv("TMPDIR");
        scratch_root = text_format("%s/wavefuzz-test-XXXXXX", parent && *parent ? parent : "/tmp");
        REQUIRE(mkdtemp(scratch_root));
        setenv("XDG_STATE_HOME", scratch_root, 1); // the programs leave the user's own alone
        scratch_owner = getpid();
    }
    TextStream path;
    text_open(&path);
    fprintf(path.file, "%s/", scratch_root);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(path.file, format, arguments);
    va_end(arguments);
    return keep_text(text_close(&path));
}

const char *scratch_file(const char *name, const char *text) {
    const char *path = scratch_path("%s", name);
    Error error;
    REQUIRE_OK(file_write(path, text, strlen(text), &error), error);
    return path;
}

char *contents_of(const char *path) {
    Bytes bytes;
    Error error;
    REQUIRE_OK(file_read(path, SIZE_MAX, &bytes, &error), error);
    return (char *)bytes.items;
}

const char *built_program(const char *name) {
    return keep_text(text_format("%s/%s", PROGRAM_DIRECTORY, name));
}

Ran run_program(const char *const *arguments) {
    const char *program = arguments[0];
    if (strcmp(program, "wavefuzz") == 0 || strcmp(program, "triage") == 0) {
        program = built_program(program);
    }
    const char *out = scratch_path("program.out");
    const char *err = scratch_path("program.err");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int writing = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, writing, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err, writing, 0600);
    pid_t child = 0;
    int failure = posix_spawnp(&child, program, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) {
        fail_because(__FILE__, __LINE__, "cannot run %s: %s", program, strerror(failure));
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    return (Ran){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = contents_of(out),
        .err = contents_of(err),
    };
}

void ran_free(Ran *ran) {
    free(ran->out);
    free(ran->err);
    *ran = (Ran){0};
}

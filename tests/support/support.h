// What tests share: cmocka, skipping, scratch folders, the built programs and real drivers.
// Tests run in the root of the source tree.
#pragma once

#include "base/base.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// Ends the test as skipped. `./dev test` lists the reasons.
#define SKIP(...) skip_because(__func__, __VA_ARGS__)
_Noreturn void skip_because(const char *test, const char *format, ...) PRINTF_LIKE(2);

// Ends the test as failed. Unlike cmocka's own, analysers know that it does not return.
_Noreturn void fail_because(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);
#define REQUIRE(condition) \
    ((condition) ? (void)0 : fail_because(__FILE__, __LINE__, "%s", #condition))
// For a call that fills `error`, an Error, when it fails.
#define REQUIRE_OK(call, error) \
    ((call) ? (void)0 : fail_because(__FILE__, __LINE__, "%s: %s", #call, (error).message))

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

// Takes over a string, and frees it when the test program ends.
const char *keep_text(char *text);
// A path in a folder that is removed when the test program ends. So is the string.
const char *scratch_path(const char *format, ...) PRINTF_LIKE(1);
// Writes a file there, and gives its path.
const char *scratch_file(const char *name, const char *text);
// A file's text, which the caller frees.
char *contents_of(const char *path);

typedef struct {
    int status; // the exit status, or 128 plus the signal
    char *out;
    char *err;
} Ran;

// "wavefuzz" and "triage" are the built ones; other programs are looked up on the PATH.
#define RUN(...) run_program((const char *[]){__VA_ARGS__, NULL})
Ran run_program(const char *const *arguments);
void ran_free(Ran *ran);
// The path of a built program. It lives as long as a scratch_path.
const char *built_program(const char *name);

// Helpers for tests that drive campaigns through the built programs.
#pragma once

#include "tests/support/support.h"

#include <jansson.h>

// Flags for small programs that are full of integer sums.
#define SMALL_SUMS                                                                     \
    "--ops", "iadd", "--types", "u32", "--instructions", "30-60", "--input-sets", "2", \
        "--no-starters"

#define FUZZ(folder, ...) "wavefuzz", "fuzz", scratch_path(folder), __VA_ARGS__
// Flags for a campaign that soon finds the fault of `faulty_tool`.
#define FAULTY "-b", "xor+sim", "--tool", faulty_tool(), SMALL_SUMS, "-j1"

// The value of --tool for a stage `xor` that turns each subgroup sum into an exclusive or.
const char *faulty_tool(void);

// Runs a program that must exit with `status`, and gives the JSON that it printed.
#define RUN_JSON(status, ...) json_of(status, RUN(__VA_ARGS__))
json_t *json_of(int status, Ran ran);
// The same, where stdout or stderr must hold `part`.
#define EXPECT_RUN(status, part, ...) expect_ran(status, part, RUN(__VA_ARGS__), __FILE__, __LINE__)
void expect_ran(int status, const char *part, Ran ran, const char *file, int line);

// Fields that must be there.
json_int_t integer_at(const json_t *object, const char *name);
const char *text_at(const json_t *object, const char *name);
// Runs SQL on the index of a folder among the scratch files, and makes both if need be. Gives the
// first column of the last row, or "".
const char *ask_index(const char *folder, const char *sql);

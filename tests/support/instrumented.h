// What guidance needs: libFuzzer, and code under test that has its instrumentation.
#pragma once

// For a process that preloads it: ASan's own library wants to come first.
#define PRELOAD_ASAN_OPTIONS "verify_asan_link_order=0"

// Builds tests/data/instrumented.c, and gives the library's path. Without clang, it skips the test.
const char *instrumented_library(void);
// The path of wavefuzz-libfuzzer. Where that was not built, it skips the test.
const char *need_engine(void);

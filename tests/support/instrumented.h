// Code under test that has libFuzzer's instrumentation.
#pragma once

// For a process that preloads it: ASan's own library wants to come first.
#define PRELOAD_ASAN_OPTIONS "verify_asan_link_order=0"

// Builds tests/data/instrumented.c, and gives the library's path. Without clang, it skips the test.
const char *instrumented_library(void);

#include "tests/support/instrumented.h"

#include "campaign/guidance/engine.h"
#include "tests/support/campaigns.h"

#include <unistd.h>

const char *instrumented_library(void) {
    Ran found = RUN("sh", "-c", "command -v clang");
    int status = found.status;
    ran_free(&found);
    if (status != 0) {
        SKIP("clang is not on the PATH");
    }
    const char *path = scratch_path("libinstrumented.so");
    if (access(path, F_OK) != 0) {
        EXPECT_RUN(0, "", "clang", "-D_GNU_SOURCE", "-fsanitize=fuzzer-no-link", "-shared", "-fPIC",
                   "tests/data/instrumented.c", "-o", path);
    }
    return path;
}

const char *need_engine(void) {
    Error error;
    char *path = engine_find(&error);
    if (!path) {
        SKIP("%s", error.message);
    }
    return keep_text(path);
}

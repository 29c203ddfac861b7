#include "triage/lost_case.h"

#include "cli/case_files.h"
#include "cli/route_flags.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>

// A reducer's candidates may share a module, and differ in their inputs.
static uint64_t hash_case(const Case *test) {
    Bytes blob = {0};
    json_decref(case_pack(test, &blob));
    uint64_t hash = XXH3_64bits(blob.items, blob.count);
    VEC_FREE(&blob);
    return hash;
}

// What the stages made of the case.
static bool write_received(const char *stem, const Execution *execution, Error *error) {
    const Words *spirv = &execution->test->spirv;
    const char *source = execution->source;
    char *module_path = text_format("%s-received.spv", stem);
    char *source_path = text_format("%s-received.txt", stem);
    bool ok = file_write(module_path, spirv->items, spirv->count * sizeof(uint32_t), error) &&
              (!source || file_write(source_path, source, strlen(source), error));
    free(source_path);
    free(module_path);
    return ok;
}

// The machine may crash soon after its GPU does.
static void wait_for_disk(const char *directory) {
    int folder = open(directory, O_RDONLY | O_CLOEXEC);
    syncfs(folder);
    close(folder);
}

char *lost_case_keep(const char *directory, const Route *route, const Execution *execution) {
    const Case *given = execution->given ? execution->given : execution->test;
    char *stem = text_format("%s/lost-%016" PRIx64, directory, hash_case(given));
    Error error;
    bool ok = directory_make(directory, &error) && case_files_write(stem, given, &error) &&
              (route->stages.count == 0 || write_received(stem, execution, &error));
    wait_for_disk(directory);
    char *word = cli_shell_word(stem);
    char *flags = route_flags_text(route);
    char *sentence =
        ok ? text_format(
                 "%s hung or was lost during a case; `wavefuzz run %s.spv %s` runs it alone",
                 route->device.name, word, flags)
           : text_format("%s hung or was lost during a case that cannot be kept: %s",
                         route->device.name, error.message);
    free(flags);
    free(word);
    free(stem);
    return sentence;
}

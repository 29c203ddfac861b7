// Stands in for a translator built with -fsanitize=fuzzer-no-link. Preloaded, it takes an edge for
// each kind of instruction that SPIRV-Cross is given. With $CRASH_ON_SUMS, a sum in or after a
// loop aborts.
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    HEADER_WORDS = 5,
    OP_LOOP_MERGE = 246,
    OP_SWITCH = 251,
    OP_GROUP_NON_UNIFORM_IADD = 349,
};

typedef int Parse(void *context, const uint32_t *words, size_t count, void *parsed);

int spvc_context_parse_spirv(void *context, const uint32_t *words, size_t count, void *parsed) {
    volatile int loops = 0;
    volatile int switches = 0;
    for (size_t i = HEADER_WORDS; i < count; i += words[i] >> 16) {
        uint32_t opcode = words[i] & 0xFFFF;
        if (opcode == OP_LOOP_MERGE) {
            loops++;
        } else if (opcode == OP_SWITCH) {
            switches++;
        } else if (opcode == OP_GROUP_NON_UNIFORM_IADD && loops > 0 && getenv("CRASH_ON_SUMS")) {
            abort();
        }
    }
    return ((Parse *)dlsym(RTLD_NEXT, __func__))(context, words, count, parsed);
}

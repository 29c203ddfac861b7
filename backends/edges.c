// Stands in for libFuzzer's runtime in a worker. The functions that instrumented code calls are
// those of Clang's SanitizerCoverage; cmake/libfuzzer.cmake exports them to the libraries we load.
#include "backends/edges.h"

#include <dlfcn.h>

enum {
    MAX_MODULES = 256
};

// The counters of one instrumented library.
typedef struct {
    uint8_t *counters;
    size_t count;
} CountedModule;

static CountedModule modules[MAX_MODULES];
static size_t module_count;

// Most counters are 0, so they are passed over a word at a time. They need not be aligned.
static void move_counters(uint8_t *from, size_t count, Edges *to, size_t first_slot) {
    for (size_t start = 0; start < count; start += sizeof(uint64_t)) {
        size_t end = MIN(start + sizeof(uint64_t), count);
        uint64_t any = 1;
        if (end - start == sizeof any) {
            memcpy(&any, from + start, sizeof any);
        }
        for (size_t i = start; any && i < end; i++) {
            uint8_t *sum = &to->counters[(first_slot + i) % EDGE_COUNTERS];
            *sum = (uint8_t)MIN(*sum + from[i], UINT8_MAX);
            from[i] = 0;
        }
    }
}

void edges_flush(Edges *shared) {
    size_t first_slot = 0;
    for (size_t i = 0; i < module_count; i++) {
        move_counters(modules[i].counters, modules[i].count, shared, first_slot);
        first_slot += modules[i].count;
    }
    shared->instrumented = first_slot;
}

void edges_collect(Edges *shared, Edges *total) {
    if (total && shared->instrumented > 0) {
        total->instrumented = shared->instrumented;
        move_counters(shared->counters, MIN(shared->instrumented, EDGE_COUNTERS), total, 0);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): Clang chose the names.
// They are weak so that libFuzzer's own prevail in tests/fuzz/, where our code is under test.
#define HOOK __attribute__((weak))

HOOK _Thread_local uintptr_t __sancov_lowest_stack;

// Each library's constructor calls this. A loader may close a driver that it has only looked at,
// which would leave us with counters that are not there: so the library is pinned.
HOOK void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end) {
    bool is_repeat = module_count > 0 && modules[module_count - 1].counters == start;
    if (is_repeat || module_count == MAX_MODULES) {
        return;
    }
    Dl_info library;
    if (dladdr(start, &library)) {
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
    modules[module_count++] = (CountedModule){start, (size_t)(end - start)};
}

// The rest report comparisons and addresses, which a mutator of tapes has no use for. Their C names
// differ, since GCC knows some of the real ones with their parameters.
#define IGNORED_HOOK(name)                                           \
    HOOK void ignore_##name(void) __asm__("__sanitizer_cov_" #name); \
    void ignore_##name(void) {                                       \
    }

IGNORED_HOOK(pcs_init)
IGNORED_HOOK(trace_cmp1)
IGNORED_HOOK(trace_cmp2)
IGNORED_HOOK(trace_cmp4)
IGNORED_HOOK(trace_cmp8)
IGNORED_HOOK(trace_const_cmp1)
IGNORED_HOOK(trace_const_cmp2)
IGNORED_HOOK(trace_const_cmp4)
IGNORED_HOOK(trace_const_cmp8)
IGNORED_HOOK(trace_pc_indir)
IGNORED_HOOK(trace_switch)
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// libFuzzer's interface, as its FuzzerInterface.h and FuzzerExtraCounters.cpp define it.
#include "campaign/commands/libfuzzer/libfuzzer.h"

#include "campaign/guidance/feedback.h"

// libFuzzer tells 2^21 features apart: 8 ranges of value in each of 2^18 counters. Ours are only
// reached or not, so each range serves for another feature.
enum {
    COUNTERS = 1 << 18,
    // libFuzzer gives up unless its first input, a newline, reaches something.
    ALIVE_COUNTER = COUNTERS - 1,
};

static const uint8_t RANGES[] = {1, 2, 3, 4, 8, 16, 32, 128};

_Static_assert(COVERAGE_FEATURE_LIMIT <= sizeof RANGES * ALIVE_COUNTER,
               "each feature needs a counter and a value");

__attribute__((section("__libfuzzer_extra_counters"), aligned(64),
               used)) static uint8_t counters[COUNTERS];

static const TapeTarget *tape_target;

int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8_t *data, size_t size));

static Bytes copy_input(const uint8_t *data, size_t size) {
    Bytes tape = {0};
    VEC_APPEND(&tape, data, size);
    return tape;
}

static int test_one_input(const uint8_t *data, size_t size) {
    counters[ALIVE_COUNTER] = 1;
    if (size < TAPE_PLAN_BYTES) {
        return 0;
    }
    Bytes tape = copy_input(data, size);
    Words features = tape_target->run(&tape);
    FOR_EACH (feature, &features) {
        uint8_t *counter = &counters[*feature % ALIVE_COUNTER];
        *counter = *counter ? *counter : RANGES[*feature / ALIVE_COUNTER];
    }
    VEC_FREE(&features);
    VEC_FREE(&tape);
    return 0;
}

// Takes over the tape.
static size_t write_next(Bytes tape, const Bytes *other, uint8_t *out, size_t max_size,
                         unsigned seed) {
    tape_target->next(&tape, other, &(Mutator){.max_bytes = max_size, .random = {seed}});
    size_t size = MIN(tape.count, max_size);
    if (size > 0) {
        memcpy(out, tape.items, size);
    }
    VEC_FREE(&tape);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    return write_next(copy_input(data, size), NULL, data, max_size, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other_data,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed) {
    Bytes other = copy_input(other_data, other_size);
    size_t written = write_next(copy_input(data, size), &other, out, max_size, seed);
    VEC_FREE(&other);
    return written;
}

int libfuzzer_run(int argc, char **argv, const TapeTarget *target) {
    tape_target = target;
    return LLVMFuzzerRunDriver(&argc, &argv, test_one_input);
}

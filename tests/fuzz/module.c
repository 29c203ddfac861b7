// A libFuzzer target: the reader and the simulator must survive any bytes. Nothing is validated
// first, so that damage reaches our code and not just the validator. Seed it with the .spv files of
// `wavefuzz gen`.
#include "oracle/compare.h"
#include "program/target.h"

enum {
    BINDINGS = 6,
    BUFFER_WORDS = 8192,
    STEP_LIMIT = 3000,
};

static void run(const Case *test, const SimOptions *options) {
    Simulation simulation;
    Error error;
    if (!simulate(test, options, &simulation, &error)) {
        return;
    }
    if (simulation.outcome == SIM_FINISHED) {
        compare_simulations(&simulation, &simulation);
        compare_outputs(&simulation, &test->buffers);
    }
    if (simulation.unproved) {
        free(note_describe(simulation.unproved, &test->spirv));
    }
    simulation_free(&simulation);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Case test = {.groups = {2, 1, 1}, .push_constants = buffer_zeroed(0, 32).data};
    VEC_APPEND(&test.spirv, data, size / 4);
    // The header's generator word means nothing to us, so it chooses how to run.
    uint32_t choices = test.spirv.count > 2 ? test.spirv.items[2] : 0;
    test.subgroup.size = 1U << (choices + 3) % 8;
    for (uint32_t binding = 0; binding < BINDINGS; binding++) {
        VEC_PUSH(&test.buffers, buffer_zeroed(binding, BUFFER_WORDS));
    }
    for (uint32_t word = 0; word < BUFFER_WORDS; word++) {
        buffer_set_word(&test.buffers.items[1], word, word * 2654435761U >> word % 32);
    }
    Target target = target_everything();
    Error error;
    target_runs(&target, &test, &error);
    Coverage *coverage = mem_zeroed(1, sizeof *coverage);
    Trace trace = {.step_limit = 100};
    run(&test, &(SimOptions){.step_limit = STEP_LIMIT,
                             .schedule = choices >> 3 & 3,
                             .coverage = choices & 32 ? NULL : coverage,
                             .trace = choices & 64 ? &trace : NULL});
    trace_free(&trace);
    free(coverage);
    case_free(&test);
    return 0;
}

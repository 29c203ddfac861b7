#include "judge/judging.h"

#include <stdarg.h>

static bool is_interrupted(void *context) {
    const Judging *judging = context;
    double deadline = judging->options->deadline;
    return interruption_wanted(backend_interruption(judging->backend)) ||
           (deadline > 0 && clock_seconds() > deadline);
}

const Simulation *judging_simulate(Judging *judging, const Case *test, SimOptions options,
                                   Error *error) {
    if (options.step_limit == 0) {
        options.step_limit = judging->options->step_limit;
    }
    options.interruption = (Interruption){is_interrupted, judging};
    Simulation *simulation = mem_zeroed(1, sizeof *simulation);
    double start = clock_seconds();
    if (!simulate(test, &options, simulation, error)) {
        judging->interrupted |= error->kind == ERROR_MACHINE;
        free(simulation);
        return NULL;
    }
    judging->simulated_seconds = clock_seconds() - start;
    VEC_PUSH(&judging->judgement->simulations, simulation);
    return simulation;
}

bool judging_probe_key(const Judging *judging, const Case *test, ProbeKey *key) {
    return probe_key(test, backend_fitted_target(judging->backend)->subgroup_size, key,
                     judging->error);
}

void attempt_conclude(Attempt *attempt, Verdict verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = text_format_list(format, arguments);
    va_end(arguments);
    free(attempt->result.message);
    attempt->result.message = message;
    attempt->result.verdict = verdict;
}

void attempt_compare(Attempt *attempt, Comparison comparison) {
    attempt->comparison = comparison;
    if (comparison.verdict == VERDICT_AGREE) {
        return;
    }
    bool wrong = comparison.verdict == VERDICT_WRONG_RESULT;
    size_t count = wrong ? comparison.wrong_words : comparison.open_words;
    const Mismatch *first = &comparison.first;
    BufferName name = buffer_name(&attempt->expected->buffers.items[first->buffer]);
    // A stage may also turn a word undefined, and leave its bits as they were.
    bool same_bits = first->actual == first->expected;
    char *actual = same_bits ? text_copy("undefined") : text_format("0x%08x", first->actual);
    attempt_conclude(attempt, comparison.verdict,
                     "%zu %s word%s: word %zu of buffer %s is %s, not 0x%08x", count,
                     wrong ? "exact" : "open", count == 1 ? " differs" : "s differ", first->word,
                     name.text, actual, first->expected);
    free(actual);
}

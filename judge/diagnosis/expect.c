#include "judge/diagnosis/expect.h"

static bool word_matches(const Simulation *oracle, const Buffers *wanted, const Buffers *actual,
                         size_t buffer, size_t word) {
    Knowledge known = oracle ? simulation_word(oracle, buffer, word) : (Knowledge){0};
    Certainty certainty = known.certainty;
    if (certainty == CERTAIN_POISON && !(known.cause && known.cause->kind == NOTE_NOT_FINITE)) {
        return false;
    }
    return buffer_word(&wanted->items[buffer], word) == buffer_word(&actual->items[buffer], word) ||
           (certainty == CERTAIN_BOUNDED &&
            compare_word(oracle, wanted, buffer, word) == VERDICT_AGREE &&
            compare_word(oracle, actual, buffer, word) == VERDICT_AGREE);
}

Fulfilment expectations_check(const Expectations *expectations, const Buffers *actual,
                              const Simulation *oracle) {
    Fulfilment fulfilment = {0};
    if (expectations->count == 0 || actual->count == 0) {
        return fulfilment;
    }
    Buffers wanted = buffers_copy(actual);
    FOR_EACH (expectation, expectations) {
        size_t index = expectation->buffer;
        memcpy(wanted.items[index].data.items, expectation->data.items, expectation->data.count);
        for (size_t word = 0; word * 4 < expectation->data.count; word++) {
            fulfilment.words++;
            if (!word_matches(oracle, &wanted, actual, index, word) && fulfilment.missed++ == 0) {
                fulfilment.first = (Mismatch){index, word, buffer_word(&wanted.items[index], word),
                                              buffer_word(&actual->items[index], word)};
            }
        }
    }
    buffers_free(&wanted);
    return fulfilment;
}

void expectations_free(Expectations *expectations) {
    FOR_EACH (expectation, expectations) {
        VEC_FREE(&expectation->data);
    }
    VEC_FREE(expectations);
}

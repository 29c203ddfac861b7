#include "campaign/guidance/feedback.h"

void feedback_clear(Feedback *feedback) {
    memset(feedback, 0, sizeof *feedback);
}

Words feedback_features(const Feedback *feedback) {
    Words features = {0};
    const uint8_t *seen = (const uint8_t *)&feedback->situations;
    const uint8_t *end = seen + sizeof feedback->situations;
    for (const uint8_t *at = seen; (at = memchr(at, true, (size_t)(end - at))); at++) {
        VEC_PUSH(&features, (uint32_t)(at - seen));
    }
    // How often an edge was taken is left out: in a compiler that tells mostly the program's size.
    for (uint32_t slot = 0; slot < MIN(feedback->edges.instrumented, EDGE_SLOTS); slot++) {
        if (feedback->edges.counters[slot] > 0) {
            VEC_PUSH(&features, FIRST_EDGE_FEATURE + slot);
        }
    }
    return features;
}

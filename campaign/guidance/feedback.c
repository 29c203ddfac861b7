#include "campaign/guidance/feedback.h"

void feedback_clear(Feedback *feedback) {
    memset(feedback, 0, offsetof(Feedback, code.items));
}

Words feedback_features(const Feedback *feedback) {
    Words features = {0};
    const uint8_t *seen = (const uint8_t *)&feedback->situations;
    const uint8_t *end = seen + sizeof feedback->situations;
    for (const uint8_t *at = seen; (at = memchr(at, true, (size_t)(end - at))); at++) {
        VEC_PUSH(&features, (uint32_t)(at - seen));
    }
    // How often an edge was taken is left out: in a compiler that tells mostly the program's size.
    for (uint32_t edge = 0; edge < MIN(feedback->edges.instrumented, EDGE_COUNTERS); edge++) {
        if (feedback->edges.counters[edge] > 0) {
            VEC_PUSH(&features, FIRST_EDGE_FEATURE + edge);
        }
    }
    uint64_t *listed =
        feedback->code.count ? mem_zeroed(CODE_FEATURE_SLOTS / 64, sizeof *listed) : NULL;
    for (uint32_t i = 0; i < feedback->code.count; i++) {
        uint32_t edge = feedback->code.items[i] % CODE_FEATURE_SLOTS;
        if (!(listed[edge / 64] >> edge % 64 & 1)) {
            listed[edge / 64] |= (uint64_t)1 << edge % 64;
            VEC_PUSH(&features, FIRST_CODE_FEATURE + edge);
        }
    }
    free(listed);
    return features;
}

double feedback_cost(const Feedback *feedback) {
    return 1 + (double)feedback->code.instructions / 480 + (double)feedback->code.steps / 72000;
}

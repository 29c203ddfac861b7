// What the emulator ran, as feedback for guidance. docs/guidance.md lists the kinds of feature.
#pragma once

#include <stdint.h>

enum {
    CODE_FEATURE_SLOTS = 1 << 20, // a feature is a hash, and below this
    MOST_CODE_FEATURES = 1 << 15,
};

// Plain data, of one or more dispatches. It is empty once its first three fields are 0.
typedef struct {
    uint64_t instructions; // in the machine code
    uint64_t steps;        // that all waves took
    uint32_t count;
    uint32_t items[MOST_CODE_FEATURES]; // in any order; they may repeat
} CodeFeatures;

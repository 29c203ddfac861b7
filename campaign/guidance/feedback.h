// What a program reached, as features: a number for each situation of the simulator, then one for
// each edge of the code under test, and then those of the machine code.
#pragma once

#include "backends/edges.h"
#include "backends/emulator/code_features.h"
#include "oracle/situations.h"

enum {
    FIRST_EDGE_FEATURE = sizeof(Situations),
    FIRST_CODE_FEATURE = FIRST_EDGE_FEATURE + EDGE_COUNTERS,
    COVERAGE_FEATURE_LIMIT = FIRST_CODE_FEATURE + CODE_FEATURE_SLOTS,
};

// For JudgeOptions and BackendOptions to fill.
typedef struct {
    Situations situations;
    Edges edges;
    CodeFeatures code;
} Feedback;

void feedback_clear(Feedback *feedback);
// Each of them once.
Words feedback_features(const Feedback *feedback);
// About how long the program took, as against the shortest. Unlike a clock, it gives the same
// answer each time, so that a seed fixes a guided run.
double feedback_cost(const Feedback *feedback);

// What a program reached, as features: a number for each situation of the simulator, and then one
// for each edge of the code under test.
#pragma once

#include "backends/edges.h"
#include "oracle/situations.h"

enum {
    FIRST_EDGE_FEATURE = sizeof(Situations),
    FEATURE_LIMIT = FIRST_EDGE_FEATURE + EDGE_SLOTS,
};

// For JudgeOptions and BackendOptions to fill.
typedef struct {
    Situations situations;
    Edges edges;
} Feedback;

void feedback_clear(Feedback *feedback);
// In rising order.
Words feedback_features(const Feedback *feedback);

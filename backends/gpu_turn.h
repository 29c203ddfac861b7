// Schedules steps on real GPUs, over all the backends of this process: a turn is one run of one
// step. Steps run side by side. When one hangs or loses a GPU, any of them may be the cause; so new
// steps wait while each runs again alone.
#pragma once

#include "backends/route.h"

// How often the device has hung or been lost. The steps that one reset disturbs count it once.
uint32_t gpu_resets(const Device *device);

// (GpuTurn){device} before the first call.
typedef struct {
    const Device *device;
    bool alone;      // it has asked to run alone
    bool overlapped; // another step ran during some of it
    // The counts when the turn began.
    uint64_t turns;
    uint32_t resets;
    uint32_t lone_resets;
} GpuTurn;

// From now on others wait for this turn, so gpu_turn_begin must follow.
void gpu_turn_ask_alone(GpuTurn *turn);
// It waits no longer than the steps of others take, and those have a time limit.
void gpu_turn_begin(GpuTurn *turn);
// `lost` says that the step hung or lost the device. Where the device was reset among several
// steps, this one's outcome means nothing, and the turn asks to be alone; else it clears `alone`.
void gpu_turn_end(GpuTurn *turn, bool lost);
// Whether, since the turn began, some step has cost a reset while it ran alone.
bool gpu_turn_saw_cause(const GpuTurn *turn);

// Wait counts. A load takes effect at once here, but its registers may not be touched until a wait
// proves that hardware would have filled them.
#pragma once

#include "backends/emulator/wave.h"

// How many instructions of each kind may still be outstanding after a wait.
typedef struct {
    uint32_t most[COUNTER_COUNT];
} WaitCounts;

#define NO_WAIT UINT32_MAX

// Counts a memory instruction, whether or not it has a result.
void waits_issue(Wave *wave, const Instruction *instruction, WaitCounter counter);
void waits_drain(Wave *wave, WaitCounts counts);
// Faults if the instruction reads or overwrites what a pending load fills. Call it where its
// `touched` meets the wave's `awaited`.
void waits_check(const Wave *wave, const Instruction *instruction);

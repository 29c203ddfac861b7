// For guidance: the forms of the instructions that ran, their neighbours and their exec masks.
#pragma once

#include "backends/emulator/wave.h"

// Sets Dispatch.masks_seen.
void features_start(Dispatch *dispatch);
// Before the instruction runs.
void features_step(const Wave *wave, const Instruction *instruction);
// Adds to EmulatorLink.features.
void features_finish(const Dispatch *dispatch);

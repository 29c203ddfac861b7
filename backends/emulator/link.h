// How a program that has the emulator's library preloaded talks to it. A program that does not
// attach gets a fault as a line on stderr and a lost device.
#pragma once

#include "backends/emulator/code_features.h"
#include "backends/emulator/fault.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ShaderCode;

// Either function may be NULL.
typedef struct {
    uint64_t step_limit; // instructions for one wave; 0: the default
    // Called as a submission enters the emulator, and as it leaves.
    void (*emulating)(bool entering);
    // Called before each dispatch with the shader's machine code, which it may edit, and with the
    // instructions that those words were (wave.h).
    void (*inspect)(uint32_t *code, size_t word_count, const struct ShaderCode *decoded);
    CodeFeatures *features; // if not NULL, each dispatch that ends adds its own
    // While this is set, each dispatch replaces `exec_masks` with its code and the path that each
    // wave took through it, as docs/emulator.md lays them out. The program frees that text.
    bool records_exec;
    char *exec_masks;
    // The first one since it was cleared. The submission still succeeds, so the device stays open.
    ChipFault fault;
} EmulatorLink;

#define EMULATOR_EXEC_FILE "exec-masks.txt"
#define EMULATOR_ATTACH "wavefuzz_emulator_attach"
typedef void EmulatorAttach(EmulatorLink *link);

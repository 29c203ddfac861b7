// Runs a few words of machine code as one wave on the emulator, with no driver.
#pragma once

#include "backends/emulator/chip.h"
#include "tests/support/support.h"

typedef struct {
    ChipFault fault;
    uint32_t lane_count;
    uint32_t v1[64]; // after the code
} KernelRun;

// The code starts with the lane's number in v0, and the address of mapped memory in s[0:1]. It has
// 128 VGPRs (and in gfx10's wave64, 8 shared ones), 512 bytes of LDS and a few of scratch memory.
KernelRun run_kernel(Generation generation, uint32_t wave_size, const uint32_t *code, size_t count);
#define RUN_CODE(generation, wave_size, ...)                           \
    run_kernel(generation, wave_size, (const uint32_t[]){__VA_ARGS__}, \
               COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

// PM4 packets, on gfx11.
KernelRun run_packets(const uint32_t *packets, size_t count);

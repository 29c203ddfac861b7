// A buffer's descriptor, from four SGPRs.
#pragma once

#include "backends/emulator/wave.h"

typedef struct {
    uint64_t base;
    uint32_t stride;
    uint32_t records; // bytes if the stride is 0, else elements
    uint32_t last_word;
} BufferDescriptor;

static inline BufferDescriptor read_descriptor(const Wave *wave, const Instruction *instruction) {
    const uint32_t *words = &wave->sgprs[instruction->sources[SOURCE_BASE].number];
    // Without an index, the stride and the swizzle bits mean nothing: ACO reads a shader's
    // constants through a descriptor that has the sign of their address in those bits.
    bool swizzled = (instruction->indexed && field(words[1], 30, 2)) || field(words[3], 23, 1);
    // ACO runs short branches with no lane active, where a descriptor may be garbage.
    if (swizzled && wave_exec(wave)) {
        wave_unsupported(wave, instruction, "swizzled buffers");
    }
    return (BufferDescriptor){words[0] | (uint64_t)field(words[1], 0, 16) << 32,
                              instruction->indexed ? field(words[1], 16, 14) : 0, words[2],
                              words[3]};
}

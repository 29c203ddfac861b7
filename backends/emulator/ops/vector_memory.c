// The addresses of vector_memory.def's ops.
#include "backends/emulator/ops/table.h"
#include "backends/emulator/run/descriptor.h"
#include "backends/emulator/run/transfer.h"

static const LaneRow ZEROS;

// The first `count` pieces. Each is checked against the descriptor's range by itself.
static void place_in_buffer(const Wave *wave, const Instruction *instruction,
                            const BufferDescriptor *buffer, uint32_t count, Places *places) {
    uint32_t address = instruction->sources[SOURCE_ADDRESS].number;
    const uint32_t *indices = instruction->indexed ? wave->vgprs[address++] : ZEROS;
    const uint32_t *offsets = instruction->offset_in_vgpr ? wave->vgprs[address] : ZEROS;
    uint32_t size = piece_size(instruction->op->access);
    uint32_t start =
        scalar_word(wave, &instruction->sources[SOURCE_SOFFSET]) + (uint32_t)instruction->immediate;
    uint8_t *whole =
        buffer->stride ? NULL : chip_bytes(wave->dispatch->chip, buffer->base, buffer->records);
    Mapping last = {0};
    for (uint32_t piece = 0; piece < count; piece++, start += size) {
        uint8_t **at = places->at[piece];
        if (whole) { // the usual case
            FOR_EACH_BIT (lane, wave_exec(wave)) {
                uint64_t offset = start + offsets[lane];
                at[lane] = offset + size <= buffer->records ? whole + offset : NULL;
            }
            continue;
        }
        FOR_EACH_BIT (lane, wave_exec(wave)) {
            uint64_t offset = start + offsets[lane];
            bool inside =
                buffer->stride ? indices[lane] < buffer->records : offset + size <= buffer->records;
            offset += (uint64_t)indices[lane] * buffer->stride;
            at[lane] =
                inside ? mapped_bytes(wave, instruction, &last, buffer->base + offset, size) : NULL;
        }
    }
}

static const Instruction *access_buffer(Wave *wave, const Instruction *instruction) {
    BufferDescriptor buffer = read_descriptor(wave, instruction);
    Places places;
    place_in_buffer(wave, instruction, &buffer, piece_count(instruction->op->access), &places);
    transfer(wave, instruction, &places);
    return instruction + 1;
}

// Only formats of 32-bit components, which need no conversion.
typedef struct {
    uint32_t components;
    bool floats;
} TexelFormat;

static TexelFormat texel_format(const Wave *wave, const Instruction *instruction, uint32_t word) {
    // By component count. From gfx10 on it is the format of uints; sints and floats follow.
    static const uint8_t FORMATS[GENERATION_COUNT][4] = {
        {4, 11, 13, 14}, {20, 62, 72, 75}, {20, 48, 58, 61}, {20, 48, 58, 61}};
    Generation generation = wave->dispatch->chip->generation;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t kind = field(word, 12, generation == GFX10 ? 7 : 6) - FORMATS[generation][i];
        if (generation == GFX9 && field(word, 15, 4) == FORMATS[GFX9][i]) {
            return (TexelFormat){i + 1, field(word, 12, 3) == 7};
        }
        if (generation > GFX9 && kind < 3) {
            return (TexelFormat){i + 1, kind == 2};
        }
    }
    if (!wave_exec(wave)) {
        return (TexelFormat){1, false};
    }
    wave_unsupported(wave, instruction, "texel formats whose components are not 32 bits");
}

// A load's registers are chosen by the descriptor's DST_SEL: 0, 1, or from 4 on a component.
static const Instruction *access_texels(Wave *wave, const Instruction *instruction) {
    static uint32_t one[2] = {1, 0x3f800000};
    BufferDescriptor buffer = read_descriptor(wave, instruction);
    TexelFormat format = texel_format(wave, instruction, buffer.last_word);
    Places texel = {0};
    place_in_buffer(wave, instruction, &buffer, format.components, &texel);
    Places places = texel;
    for (uint32_t piece = 0; piece < instruction->result.count; piece++) {
        uint32_t selector = field(buffer.last_word, piece * 3, 3);
        FOR_EACH_BIT (lane, wave_exec(wave)) {
            places.at[piece][lane] = selector >= 4   ? texel.at[selector - 4][lane]
                                     : selector == 1 ? (uint8_t *)&one[format.floats]
                                                     : NULL;
        }
    }
    transfer(wave, instruction, &places);
    return instruction + 1;
}

// The address is two VGPRs, or two SGPRs plus one VGPR.
static const Instruction *access_global(Wave *wave, const Instruction *instruction) {
    const Operand *address = &instruction->sources[SOURCE_ADDRESS];
    const uint32_t *low = wave->vgprs[address->number];
    const uint32_t *high = address->count == 2 ? wave->vgprs[address->number + 1] : ZEROS;
    uint64_t start =
        scalar_pair(wave, &instruction->sources[SOURCE_BASE]) + (uint64_t)instruction->immediate;
    uint32_t size = piece_size(instruction->op->access);
    Places places;
    Mapping last = {0};
    for (uint32_t piece = 0; piece < piece_count(instruction->op->access); piece++, start += size) {
        FOR_EACH_BIT (lane, wave_exec(wave)) {
            places.at[piece][lane] = mapped_bytes(
                wave, instruction, &last, start + (low[lane] | (uint64_t)high[lane] << 32), size);
        }
    }
    transfer(wave, instruction, &places);
    return instruction + 1;
}

// Each lane has its own bytes. How the hardware interleaves them cannot be seen from here.
static const Instruction *access_scratch(Wave *wave, const Instruction *instruction) {
    const Operand *address = &instruction->sources[SOURCE_ADDRESS];
    const uint32_t *offsets = address->file == FILE_VECTOR ? wave->vgprs[address->number] : ZEROS;
    uint32_t start =
        scalar_word(wave, &instruction->sources[SOURCE_BASE]) + (uint32_t)instruction->immediate;
    uint32_t size = piece_size(instruction->op->access);
    uint32_t room = wave->dispatch->scratch_size;
    Places places;
    for (uint32_t piece = 0; piece < piece_count(instruction->op->access); piece++, start += size) {
        FOR_EACH_BIT (lane, wave_exec(wave)) {
            uint64_t offset = start + offsets[lane];
            if (offset + size > room) {
                wave_fault(wave, instruction, FAULT_BAD_ACCESS, "an access outside scratch memory",
                           "accesses scratch memory at %u in lane %u, which has %u bytes",
                           (uint32_t)offset, (uint32_t)lane, room);
            }
            places.at[piece][lane] = wave->scratch + lane * room + offset;
        }
    }
    transfer(wave, instruction, &places);
    return instruction + 1;
}

#define NONE (-1)
#define IN(E, number) ((number) == NONE ? NO : E(number))
#define ROW(name, E, g9, g10, g11, g12, handler, ...) \
    {name,                                            \
     {IN(E, g9), IN(E, g10), IN(E, g11), IN(E, g12)}, \
     .access = {__VA_ARGS__},                         \
     .run = (handler)},

static const IsaOp ROWS[] = {
#define MEMORY(name, g9, g10, g11, g12, size, flags)                           \
    ROW("buffer_" #name, BU, g9, g10, g11, g12, access_buffer, flags, size, 0) \
    ROW("global_" #name, GL, g9, g10, g11, g12, access_global, flags, size, 0) \
    ROW("scratch_" #name, SR, g9, g10, g11, g12, access_scratch, flags, size, 0)
#define ATOMIC(name, g9, g10, g11, g12, size, op)                                          \
    ROW("buffer_atomic_" #name, BU, g9, g10, g11, g12, access_buffer, ACCESS_ATOMIC, size, \
        ATOMIC_##op)                                                                       \
    ROW("global_atomic_" #name, GL, g9, g10, g11, g12, access_global, ACCESS_ATOMIC, size, \
        ATOMIC_##op)
#define FORMAT(name, g9, g10, g11, g12, size, flags) \
    ROW("buffer_" #name, BU, g9, g10, g11, g12, access_texels, flags, size, 0)
#include "backends/emulator/ops/vector_memory.def"
};

const OpTable VECTOR_MEMORY_OPS = {ROWS, COUNT_OF(ROWS)};

// The addresses of lds.def's ops.
#include "backends/emulator/ops/table.h"
#include "backends/emulator/run/transfer.h"
#include "backends/emulator/run/waits.h"

// A compiler may load ahead of need, and past the end that gives zeros.
static uint8_t *place_in_lds(const Dispatch *dispatch, uint32_t address, uint32_t size) {
    return (uint64_t)address + size <= dispatch->lds_size ? dispatch->lds + address : NULL;
}

// A store past the end would be lost.
static inline uint8_t *writable_place(const Wave *wave, const Instruction *instruction,
                                      uint32_t address, uint32_t size) {
    uint8_t *place = place_in_lds(wave->dispatch, address, size);
    if (!place) {
        wave_fault(wave, instruction, FAULT_BAD_ACCESS, "a write outside LDS",
                   "writes LDS at %u, but the workgroup has %u bytes", address,
                   wave->dispatch->lds_size);
    }
    return place;
}

static const Instruction *access_lds(Wave *wave, const Instruction *instruction) {
    MemoryAccess access = instruction->op->access;
    bool writes = access.flags & (ACCESS_STORE | ACCESS_ATOMIC);
    uint32_t offsets[2] = {(uint32_t)instruction->immediate};
    if (access.flags & ACCESS_TWO) {
        uint32_t unit = access.size * (access.flags & ACCESS_STRIDE64 ? 64U : 1U);
        offsets[1] = field(offsets[0], 8, 8) * unit;
        offsets[0] = field(offsets[0], 0, 8) * unit;
    }
    const uint32_t *addresses = wave->vgprs[instruction->sources[SOURCE_ADDRESS].number];
    LaneRow own_words;
    if (access.flags & ACCESS_BY_LANE) {
        for (uint32_t lane = 0; lane < MAX_LANES; lane++) {
            own_words[lane] = field(wave->sgprs[SGPR_M0], 0, 16) + lane * access.size;
        }
        addresses = own_words;
    }
    uint32_t size = piece_size(access);
    uint32_t count = piece_count(access);
    Places places;
    for (uint32_t piece = 0; piece < count * (access.flags & ACCESS_TWO ? 2 : 1); piece++) {
        uint32_t offset = offsets[piece / count] + piece % count * size;
        FOR_EACH_BIT (lane, wave_exec(wave)) {
            uint32_t address = addresses[lane] + offset;
            places.at[piece][lane] = writes ? writable_place(wave, instruction, address, size)
                                            : place_in_lds(wave->dispatch, address, size);
        }
    }
    transfer(wave, instruction, &places);
    return instruction + 1;
}

// Every active lane gets the old value. The manuals add M0 to the address, but ACO does not set it.
static const Instruction *count_lanes(Wave *wave, const Instruction *instruction) {
    uint64_t exec = wave_exec(wave);
    uint32_t count = (uint32_t)__builtin_popcountll(exec);
    uint8_t *place = writable_place(wave, instruction, (uint32_t)instruction->immediate, 4);
    uint32_t old = 0;
    memcpy(&old, place, sizeof old);
    uint32_t new = instruction->op->access.atomic == ATOMIC_ADD ? old + count : old - count;
    memcpy(place, &new, sizeof new);
    FOR_EACH_BIT (lane, exec) {
        wave->vgprs[instruction->result.number][lane] = old;
    }
    waits_issue(wave, instruction, COUNTER_LDS);
    return instruction + 1;
}

static const IsaOp ROWS[] = {
#define LDS_COUNTER(name, g9, g10, g11, g12, op)                  \
    {#name,                                                       \
     {g9, g10, g11, g12},                                         \
     .access = {ACCESS_LOAD | ACCESS_NO_ADDRESS, 4, ATOMIC_##op}, \
     .run = count_lanes},
#define LDS(name, g9, g10, g11, g12, size, access_flags) \
    {#name, {g9, g10, g11, g12}, .access = {access_flags, size, 0}, .run = access_lds},
#define LDS_ATOMIC(name, g9, g10, g11, g12, r9, r10, r11, r12, size, op)                           \
    {#name, {g9, g10, g11, g12}, .access = {ACCESS_ATOMIC, size, ATOMIC_##op}, .run = access_lds}, \
        {#name,                                                                                    \
         {r9, r10, r11, r12},                                                                      \
         .access = {ACCESS_ATOMIC | ACCESS_LOAD, size, ATOMIC_##op},                               \
         .run = access_lds},
#include "backends/emulator/ops/lds.def"
};

const OpTable LDS_OPS = {ROWS, COUNT_OF(ROWS)};

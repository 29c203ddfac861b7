#include "tests/support/kernels.h"

// Where the one mapping lies, and its parts within it, in words.
enum {
    BASE = 1 << 20,
    PACKETS = 64,
    CODE = 128,
    SIZE = 256,
};

// Sets EXEC to all ones; v_lshlrev_b32 v0, 2, v0; a global store of v1 at s[0:1] + v0; s_endpgm.
static const uint32_t ENDINGS[GENERATION_COUNT][6] = {
    {0xbefe01c1, 0x24000082, 0xdc708000, 0x00000100, 0xbf810000},
    {0xbefe04c1, 0x34000082, 0xdc708000, 0x00000100, 0xbf810000},
    {0xbefe01c1, 0x30000082, 0xdc6a0000, 0x00000100, 0xbfb00000},
    {0xbefe01c1, 0x30000082, 0xee068000, 0x00800000, 0x00000000, 0xbfb00000},
};

static KernelRun submit(Chip *chip, uint32_t *memory, const uint32_t *packets, size_t count) {
    EmulatorLink link = {.step_limit = 1000};
    chip->link = &link;
    VEC_PUSH(&chip->mappings, (Mapping){BASE, SIZE * sizeof *memory, (uint8_t *)memory});
    memcpy(memory + PACKETS, packets, count * sizeof *packets);
    bool finished = chip_submit(chip, BASE + PACKETS * sizeof *memory, (uint32_t)count);
    assert_int_equal(finished, link.fault.kind == FAULT_NONE);
    VEC_FREE(&chip->mappings);
    chip->link = NULL;
    KernelRun run = {link.fault, chip->registers[COMPUTE_NUM_THREAD_X], {0}};
    memcpy(run.v1, memory, sizeof run.v1);
    return run;
}

KernelRun run_kernel(Generation generation, uint32_t wave_size, const uint32_t *code,
                     size_t count) {
    uint32_t memory[SIZE] = {0};
    memcpy(memory + CODE, code, count * sizeof *code);
    memcpy(memory + CODE + count, ENDINGS[generation], sizeof ENDINGS[generation]);
    Chip chip = {
        .generation = generation,
        .registers =
            {
                [COMPUTE_NUM_THREAD_X] = wave_size,
                1,
                1,
                [COMPUTE_PGM_LO] = (BASE + CODE * sizeof *code) >> 8,
                [COMPUTE_PGM_RSRC1] = wave_size == 32 ? 15 : 31,
                [COMPUTE_PGM_RSRC2] = 1 | 2 << 1 | 1 << 15,
                [COMPUTE_PGM_RSRC3] = 1,
                [COMPUTE_TMPRING_SIZE] = 1 << 12,
                [COMPUTE_USER_DATA_0] = BASE,
            },
    };
    const uint32_t dispatch[] = {0xc0031500, 1, 1, 1, wave_size == 32 ? INITIATOR_CS_W32_EN : 0};
    return submit(&chip, memory, dispatch, COUNT_OF(dispatch));
}

KernelRun run_packets(const uint32_t *packets, size_t count) {
    uint32_t memory[SIZE] = {0};
    return submit(&(Chip){.generation = GFX11}, memory, packets, count);
}

// Launches a dispatch's waves as the hardware does, and runs them in turns.
#include "backends/emulator/decode/decode.h"
#include "backends/emulator/run/features.h"
#include "backends/emulator/run/record.h"
#include "backends/emulator/run/waits.h"

enum {
    MAX_INVOCATIONS = 1024,
    TURN_STEPS = 20000,       // so that a wave that waits for another's store lets it run
    OBSERVED_WORKGROUPS = 12, // later ones seldom have other features
    GARBAGE_SIZE = 1 << 17,
    GARBAGE_STARTS = 1 << 16,
};

// What the registers say of the launch.
typedef struct {
    Dispatch *dispatch;
    uint32_t rsrc1;
    uint32_t rsrc2;
    uint32_t initiator;
    const uint32_t *ends;
    Wave *waves;
    uint32_t ids[3][MAX_INVOCATIONS + MAX_LANES]; // of each invocation, for workgroups of `shape`
    uint32_t shape[3];
    uint32_t workgroups_done;
    Random random;
} WaveSetup;

// What a wave finds in storage that it has not written. It is the same in every run.
static void fill_with_garbage(WaveSetup *setup, void *memory, size_t size) {
    static uint64_t garbage[GARBAGE_SIZE / sizeof(uint64_t)] __attribute__((aligned(64)));
    if (!garbage[0]) {
        Random random = {1};
        for (size_t i = 0; i < COUNT_OF(garbage); i++) {
            garbage[i] = random_next(&random);
        }
    }
    for (size_t done = 0; done < size; done += GARBAGE_SIZE - GARBAGE_STARTS) {
        memcpy((char *)memory + done,
               (char *)garbage + random_below(&setup->random, GARBAGE_STARTS / 64) * (size_t)64,
               MIN(size - done, (size_t)GARBAGE_SIZE - GARBAGE_STARTS));
    }
}

// Gives the count of invocations. Only the last workgroup in a direction can be partial.
static uint32_t shape_workgroup(WaveSetup *setup, const uint32_t group[3]) {
    Chip *chip = setup->dispatch->chip;
    uint32_t shape[3];
    for (size_t axis = 0; axis < 3; axis++) {
        uint32_t threads = chip->registers[COMPUTE_NUM_THREAD_X + axis];
        bool partial =
            setup->initiator & INITIATOR_PARTIAL_TG_EN && group[axis] + 1 == setup->ends[axis];
        shape[axis] = field(threads, partial ? 16 : 0, 16);
    }
    uint64_t count = (uint64_t)shape[0] * shape[1] * shape[2];
    if (count == 0 || count > MAX_INVOCATIONS) { // gfx12's interleaved layouts land here too
        chip_fault(chip, FAULT_UNSUPPORTED, "workgroup size",
                   "the emulator lacks a COMPUTE_NUM_THREAD of %u, %u, %u", shape[0], shape[1],
                   shape[2]);
    }
    if (memcmp(shape, setup->shape, sizeof shape) != 0) {
        memcpy(setup->shape, shape, sizeof shape);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t x = i % shape[0];
            uint32_t y = i / shape[0] % shape[1];
            uint32_t z = i / shape[0] / shape[1];
            setup->ids[0][i] = chip->generation >= GFX11 ? x | y << 10 | z << 20 : x;
            setup->ids[1][i] = y;
            setup->ids[2][i] = z;
        }
    }
    return (uint32_t)count;
}

static void set_sgprs(const WaveSetup *setup, Wave *wave, const uint32_t group[3], uint32_t index) {
    const Dispatch *dispatch = setup->dispatch;
    Generation generation = dispatch->chip->generation;
    uint32_t next = field(setup->rsrc2, 1, 5);
    memcpy(wave->sgprs, dispatch->chip->registers + COMPUTE_USER_DATA_0, next * sizeof(uint32_t));
    if (generation == GFX12) {
        wave->sgprs[SGPR_TTMP0 + 7] = group[1] | group[2] << 16;
        wave->sgprs[SGPR_TTMP0 + 8] = index << 25;
        wave->sgprs[SGPR_TTMP0 + 9] = group[0];
    }
    for (uint32_t axis = 0; axis < 3 && generation < GFX12; axis++) {
        if (field(setup->rsrc2, 7 + axis, 1)) {
            wave->sgprs[next++] = group[axis];
        }
    }
    if (field(setup->rsrc2, 10, 1)) { // TG_SIZE
        wave->sgprs[next++] = dispatch->live_waves | index << 6 |
                              (generation > GFX9 ? index << 20 : 0) | (index == 0 ? 1U << 31 : 0);
    }
    if (field(setup->rsrc2, 0, 1) && generation < GFX11) { // the wave's offset in scratch memory
        wave->sgprs[next] = index * dispatch->scratch_size * wave->size;
    }
    wave->sgprs[SGPR_SCC] &= 1;
    memset(&wave->sgprs[SGPR_SCC + 1], 0, (SGPR_SINK - SGPR_SCC - 1) * sizeof(uint32_t));
}

static void start_wave(WaveSetup *setup, const uint32_t group[3], uint32_t index, uint32_t count) {
    Dispatch *dispatch = setup->dispatch;
    Wave *wave = &setup->waves[index];
    size_t vgprs = dispatch->private_vgprs + dispatch->shared_vgprs;
    size_t scratch_size = (size_t)dispatch->scratch_size * dispatch->wave_size;
    if (!wave->dispatch) {
        wave->dispatch = dispatch;
        wave->size = dispatch->wave_size;
        wave->vgprs = dispatch_alloc(dispatch->chip, (vgprs + SPARE_VGPRS) * sizeof(LaneRow));
        wave->scratch = dispatch_alloc(dispatch->chip, scratch_size);
    }
    fill_with_garbage(setup, wave->sgprs, sizeof wave->sgprs);
    fill_with_garbage(setup, wave->vgprs, vgprs * sizeof(LaneRow));
    fill_with_garbage(setup, wave->scratch, scratch_size);
    for (size_t i = dispatch->private_vgprs; i < vgprs; i++) {
        memcpy(wave->vgprs[i] + HALF_LANES, wave->vgprs[i], HALF_LANES * sizeof(uint32_t));
    }
    uint32_t first = index * wave->size;
    uint32_t lanes = MIN(count - first, wave->size);
    uint32_t id_count = dispatch->chip->generation >= GFX11 ? 1 : field(setup->rsrc2, 11, 2) + 1;
    for (size_t axis = 0; axis < MIN(id_count, 3); axis++) {
        memcpy(wave->vgprs[axis], setup->ids[axis] + first, lanes * sizeof(uint32_t));
    }
    set_sgprs(setup, wave, group, index);
    set_sgpr_pair(wave, SGPR_EXEC, UINT64_MAX >> (MAX_LANES - lanes));
    wave->mode = field(setup->rsrc1, 12, 8);
    wave->resume = dispatch->shader.instructions;
    wave->signalled_round = wave->awaited_round = 0;
    wave->steps = wave->awaited = wave->pending_count = 0;
}

// Inlined, so that the loop that nothing observes has no test for it.
WAVE_INLINE void take_turn(Wave *wave, void (*observe)(const Wave *, const Instruction *)) {
    const Instruction *instruction = wave->resume;
    uint32_t left = TURN_STEPS;
    do {
        if (observe) {
            observe(wave, instruction);
        }
        if (__builtin_expect((instruction->touched & wave->awaited) != 0, 0)) {
            waits_check(wave, instruction);
        }
        instruction = instruction->run(wave, instruction);
    } while (--left && instruction);
    wave->steps += TURN_STEPS - left;
    if (instruction) {
        wave->resume = instruction;
    }
    uint64_t limit = wave->dispatch->chip->link->step_limit;
    limit = limit ? limit : DEFAULT_WAVE_STEP_LIMIT;
    if (wave->resume && wave->steps > limit) {
        wave_fault(wave, wave->resume, FAULT_ENDLESS, "a wave does not end",
                   "is where a wave still ran after %llu instructions, with exec 0x%llx",
                   (unsigned long long)limit, (unsigned long long)wave_exec(wave));
    }
}

static void run_workgroup(WaveSetup *setup, const uint32_t group[3]) {
    Dispatch *dispatch = setup->dispatch;
    uint32_t count = shape_workgroup(setup, group);
    uint32_t wave_count = (count + dispatch->wave_size - 1) / dispatch->wave_size;
    dispatch->live_waves = wave_count;
    dispatch->barrier_round = dispatch->signals = 0;
    fill_with_garbage(setup, dispatch->lds, dispatch->lds_size);
    for (uint32_t i = 0; i < wave_count; i++) {
        start_wave(setup, group, i, count);
    }
    while (dispatch->live_waves > 0) {
        for (Wave *wave = setup->waves; wave < setup->waves + wave_count; wave++) {
            // Those that wait have all signalled, so the last wave to come finds the barrier open.
            if (!wave->resume || wave->awaited_round > dispatch->barrier_round) {
                continue;
            }
            if (dispatch->record) {
                record_turn(dispatch, setup->workgroups_done, (uint32_t)(wave - setup->waves));
                take_turn(wave, record_step);
            } else if (dispatch->masks_seen && setup->workgroups_done < OBSERVED_WORKGROUPS) {
                take_turn(wave, features_step);
            } else {
                take_turn(wave, NULL);
            }
        }
    }
    for (uint32_t i = 0; dispatch->masks_seen && i < wave_count; i++) {
        dispatch->chip->link->features->steps += setup->waves[i].steps;
    }
    setup->workgroups_done++;
}

static void read_resources(const WaveSetup *setup) {
    Dispatch *dispatch = setup->dispatch;
    Chip *chip = dispatch->chip;
    Generation generation = chip->generation;
    const char *lacked = NULL;
    if (setup->initiator & INITIATOR_USE_THREAD_DIMENSIONS) {
        lacked = "USE_THREAD_DIMENSIONS";
    } else if (generation < GFX12 && field(setup->rsrc1, 23, 1)) {
        lacked = "IEEE_MODE";
    } else if (field(setup->rsrc1, 26, 1)) {
        lacked = "FP16_OVFL";
    }
    if (lacked) {
        chip_fault(chip, FAULT_UNSUPPORTED, lacked, "the emulator lacks %s", lacked);
    }
    bool wave32 = generation > GFX9 && setup->initiator & INITIATOR_CS_W32_EN;
    dispatch->wave_size = wave32 ? 32 : 64;
    dispatch->private_vgprs = MIN((field(setup->rsrc1, 0, 6) + 1) * (wave32 ? 8 : 4), 256);
    if (generation == GFX10 && !wave32) {
        dispatch->shared_vgprs = field(chip->registers[COMPUTE_PGM_RSRC3], 0, 4) * 8;
    }
    dispatch->lds_size = field(setup->rsrc2, 15, 9) * 512;
    dispatch->lds = dispatch_alloc(chip, dispatch->lds_size);
    if (field(setup->rsrc2, 0, 1)) {
        uint32_t units = field(chip->registers[COMPUTE_TMPRING_SIZE], 12, 18);
        dispatch->scratch_size = units * (generation >= GFX11 ? 256 : 1024) / dispatch->wave_size;
    }
}

void dispatch_run(Chip *chip, const uint32_t ends[3], uint32_t initiator) {
    Dispatch *dispatch = dispatch_alloc(chip, sizeof *dispatch);
    dispatch->chip = chip;
    WaveSetup setup = {
        .dispatch = dispatch,
        .rsrc1 = chip->registers[COMPUTE_PGM_RSRC1],
        .rsrc2 = chip->registers[COMPUTE_PGM_RSRC2],
        .initiator = initiator,
        .ends = ends,
    };
    read_resources(&setup);
    setup.waves = dispatch_alloc(chip, MAX_INVOCATIONS / dispatch->wave_size * sizeof(Wave));
    uint64_t high = field(chip->registers[COMPUTE_PGM_HI], 0, 8);
    decode_shader(dispatch, (high << 32 | chip->registers[COMPUTE_PGM_LO]) << 8);
    if (chip->link->records_exec) {
        record_start(dispatch);
    } else if (chip->link->features) {
        features_start(dispatch);
    }
    uint32_t starts[3] = {0};
    if (!(initiator & INITIATOR_FORCE_START_AT_000)) {
        memcpy(starts, chip->registers + COMPUTE_START_X, sizeof starts);
    }
    uint32_t group[3];
    for (group[2] = starts[2]; group[2] < ends[2]; group[2]++) {
        for (group[1] = starts[1]; group[1] < ends[1]; group[1]++) {
            for (group[0] = starts[0]; group[0] < ends[0]; group[0]++) {
                run_workgroup(&setup, group);
            }
        }
    }
    record_finish(dispatch);
    if (dispatch->masks_seen) {
        features_finish(dispatch);
    }
    pool_free(&chip->pool);
}

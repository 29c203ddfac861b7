// The state of a wave, and of the workgroup and the dispatch around it.
#pragma once

#include "backends/emulator/isa.h"

// For loops over lanes: the processor's widest vector instructions are chosen at load time.
#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ >= 12 && !defined(__SANITIZE_ADDRESS__)
#define WIDE __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#define NO_LOOP_DEPENDENCE _Pragma("GCC ivdep")
#else
#define WIDE
#define NO_LOOP_DEPENDENCE
#endif
#define WAVE_INLINE static inline __attribute__((always_inline))

enum {
    MAX_LANES = 64,
    HALF_LANES = 32, // as the hardware does, a wave64 runs as two halves
    MAX_PENDING = 128,
    MODE_ROUNDING = 0xf,
};

// NOLINTBEGIN(bugprone-macro-parentheses): each names its variable.
#define FOR_HALF_LANES(i) NO_LOOP_DEPENDENCE for (size_t i = 0; i < HALF_LANES; i++)
// `first` is the first lane of each half.
#define FOR_EACH_HALF(first, wave) for (size_t first = 0; first < (wave)->size; first += HALF_LANES)
#define FOR_EACH_BIT(lane, bits)                                               \
    for (uint64_t lane, lane##_left = (bits);                                  \
         lane##_left && (lane = (uint64_t)__builtin_ctzll(lane##_left), true); \
         lane##_left &= lane##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

// A word for each lane.
typedef uint32_t LaneRow[MAX_LANES] __attribute__((aligned(64)));

typedef struct ShaderCode {
    const Instruction *instructions;
    size_t count;
    uint32_t *code;
    size_t word_count;
    uint64_t address;
} ShaderCode;

// What all waves of a dispatch share. One workgroup runs at a time.
typedef struct {
    Chip *chip;
    ShaderCode shader;
    uint32_t wave_size;
    uint32_t private_vgprs;
    uint32_t shared_vgprs; // gfx10's wave64: both halves have the same storage for these
    uint32_t scratch_size; // in bytes, for each lane
    uint32_t lds_size;
    uint8_t *lds;
    uint32_t live_waves;
    uint32_t signals; // at the barrier, in this round
    uint64_t barrier_round;
    struct ExecRecord *record; // NULL unless the link asks for one
    uint8_t *masks_seen;       // likewise: by instruction, a bit for each shape of EXEC
    // Room for operands on their way into and out of a kernel, each two rows.
    LaneRow staged[3][2];
    LaneRow result[2];
    LaneRow write_mask;
} Dispatch;

typedef enum {
    COUNTER_VMEM,
    COUNTER_LDS,
    COUNTER_SMEM,
    COUNTER_COUNT
} WaitCounter;

// A load that no wait has covered yet.
typedef struct {
    const Instruction *load;
    uint64_t lanes;
    uint64_t sequence; // among its counter's instructions
    WaitCounter counter;
} PendingLoad;

struct Wave {
    LaneRow exec_row;     // all ones in each lane of `exec_of_row`
    uint64_t exec_of_row; // EXEC, when last a vector op needed it
    uint64_t awaited;     // the union of register_hash over the pending loads
    Dispatch *dispatch;
    LaneRow *vgprs;
    uint32_t size;
    uint32_t mode; // the low byte of the MODE register: rounding, then denormals
    uint32_t sgprs[SGPR_ROOM];
    const Instruction *resume; // NULL once it has ended
    uint64_t signalled_round;  // of the barrier
    uint64_t awaited_round;    // it may not run before that one is complete
    uint64_t steps;
    uint8_t *scratch;
    uint64_t issued[COUNTER_COUNT];
    uint32_t pending_count;
    PendingLoad pending[MAX_PENDING];
};

WAVE_INLINE uint32_t scalar_word(const Wave *wave, const Operand *operand) {
    return wave->sgprs[operand->number] | (uint32_t)operand->constant;
}

WAVE_INLINE uint64_t sgpr_pair(const Wave *wave, uint32_t number) {
    return wave->sgprs[number] | (uint64_t)wave->sgprs[number + 1] << 32;
}

WAVE_INLINE uint64_t scalar_pair(const Wave *wave, const Operand *operand) {
    return sgpr_pair(wave, operand->number) | operand->constant;
}

WAVE_INLINE void set_sgpr_pair(Wave *wave, uint32_t number, uint64_t value) {
    memcpy(&wave->sgprs[number], &value, sizeof value);
}

// A bit for each lane, from one SGPR or two.
WAVE_INLINE uint64_t lane_mask(const Wave *wave, uint32_t number) {
    return wave->size == HALF_LANES ? wave->sgprs[number] : sgpr_pair(wave, number);
}

WAVE_INLINE void set_lane_mask(Wave *wave, uint32_t number, uint64_t mask) {
    if (wave->size == HALF_LANES) {
        wave->sgprs[number] = (uint32_t)mask;
    } else {
        set_sgpr_pair(wave, number, mask);
    }
}

WAVE_INLINE uint64_t wave_exec(const Wave *wave) {
    return lane_mask(wave, SGPR_EXEC);
}

static const uint32_t LANE_BITS[HALF_LANES] __attribute__((aligned(64))) = {
#define FOUR(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
    FOUR(0), FOUR(4), FOUR(8), FOUR(12), FOUR(16), FOUR(20), FOUR(24), FOUR(28),
#undef FOUR
};

// Gives each lane all ones or zero, by its bit.
WAVE_INLINE void expand_mask(const Wave *wave, uint64_t mask, uint32_t *row) {
    FOR_EACH_HALF (first, wave) {
        uint32_t half = (uint32_t)(mask >> first);
        FOR_HALF_LANES (i) {
            row[first + i] = half & LANE_BITS[i] ? ~0U : 0;
        }
    }
}

// `exec` is the wave's EXEC.
WAVE_INLINE const uint32_t *exec_row(Wave *wave, uint64_t exec) {
    if (wave->exec_of_row != exec) {
        wave->exec_of_row = exec;
        expand_mask(wave, exec, wave->exec_row);
    }
    return wave->exec_row;
}

WAVE_INLINE uint32_t blend(uint32_t mask, uint32_t taken, uint32_t kept) {
    return (taken & mask) | (kept & ~mask);
}

// `taken` is a row apart from the others.
WAVE_INLINE void gather_row(const Wave *wave, const uint32_t *values, const uint32_t *from,
                            uint32_t *taken) {
    FOR_EACH_HALF (first, wave) {
        FOR_HALF_LANES (i) {
            taken[first + i] = values[from[first + i]];
        }
    }
}

// Text for a message: the instruction, its offset and its first word.
typedef struct {
    char text[200];
} InstructionText;

// The instruction alone.
InstructionText instruction_assembly(const Dispatch *dispatch, const Instruction *instruction);
InstructionText instruction_text(const Dispatch *dispatch, const Instruction *instruction);
// The message is the instruction's text and then the format's.
_Noreturn void wave_fault(const Wave *wave, const Instruction *instruction, FaultKind kind,
                          const char *key, const char *format, ...) PRINTF_LIKE(5);
_Noreturn void wave_unsupported(const Wave *wave, const Instruction *instruction, const char *what);

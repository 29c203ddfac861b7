// Arrays by lane, and the loops over them.
#pragma once

#include "oracle/machine/state.h"

// For loops over all lanes: the processor's widest vector instructions are chosen at load time.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORIZED
#endif

// For the parts of hot loops, which are compiled anew for each caller's constants and instructions.
#define INLINED static inline __attribute__((always_inline))

// 2^64 over it, for hashes that must cost only a multiplication a lane.
#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

enum {
    CHUNK_LANES = 16 // that a vector loop takes at once; all arrays by lane have whole chunks
};

typedef int8_t Mask; // of one lane: 0, or all ones

// The lanes that the next op runs on.
typedef struct {
    Mask *mask;
    uint64_t *value_mask; // the same, as wide as a value
    State *state_mask;    // and as a state
    uint32_t *lanes;      // in order
    uint32_t count;
    uint32_t *starts; // by subgroup, and one more: where its lanes begin in `lanes`
    uint32_t *chunks; // the first lane of each chunk that has any
    uint32_t chunk_count;
} Active;

// What a slot holds, by lane.
typedef struct {
    uint64_t *values;
    State *states;
    Rounding *roundings; // where the state has one; NULL until one is needed
    size_t varying;      // all ones; 0 for a constant, whose first chunk serves for all
    bool scratch;        // what inactive lanes hold is of no use
} Row;

// NOLINTBEGIN(bugprone-macro-parentheses): each names its variable.
#define FOR_EACH_LANE(lane, set)                                  \
    for (uint32_t lane, *lane##_next = (uint32_t *)(set)->lanes,  \
                        *lane##_end = lane##_next + (set)->count; \
         lane##_next < lane##_end && (lane = *lane##_next, true); lane##_next++)
// `first` is the first lane of each chunk that has active lanes.
#define FOR_EACH_CHUNK(first, active)                                         \
    for (uint32_t first, *first##_next = (active)->chunks,                    \
                         *first##_end = first##_next + (active)->chunk_count; \
         first##_next < first##_end && (first = *first##_next, true); first##_next++)

// A loop over one chunk, whose lanes are independent. It becomes a few vector instructions.
#ifdef __clang__
#define INDEPENDENT // clang checks for itself, and its pragma warns where a sanitizer is in the way
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif
#define FOR_CHUNK_LANES(i) INDEPENDENT for (size_t i = 0; i < CHUNK_LANES; i++)
// NOLINTEND(bugprone-macro-parentheses)

// `taken` where the mask is set, else `kept`.
#define BLEND(Type, mask, taken, kept) ((Type)((kept) ^ (((taken) ^ (kept)) & (Type)(mask))))

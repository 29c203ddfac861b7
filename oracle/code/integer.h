// The integer and boolean operations that all others are built from. None of them can fail.
#pragma once

#include "program/types.h"

// X(name, value), of `a` and `b`, which are `bits` wide. The value is cut to the result's width.
// clang-format off
#define INTEGER_OPS(X) \
    X(ADD, a + b) \
    X(SUBTRACT, a - b) \
    X(MULTIPLY, a * b) \
    X(AND, a & b) \
    X(OR, a | b) \
    X(XOR, a ^ b) \
    X(SHIFT_LEFT, b < 64 ? a << (b & 63) : 0) \
    X(SHIFT_RIGHT, b < 64 ? a >> (b & 63) : 0) \
    X(SHIFT_SIGNED, bits_signed(a, bits) >> (b & 63)) \
    X(UMIN, MIN(a, b)) \
    X(UMAX, MAX(a, b)) \
    X(SMIN, integer_less(a, b, bits) ? a : b) \
    X(SMAX, integer_less(a, b, bits) ? b : a) \
    X(ZERO_EXTEND, a) \
    X(SIGN_EXTEND, bits_signed(a, bits)) \
    /* No vector instruction does these. */ \
    X(UDIVIDE, b ? a / b : 0) \
    X(UREMAINDER, b & (b - 1) ? a % b : b ? a & (b - 1) : 0) \
    X(SDIVIDE, b ? (__int128_t)bits_signed(a, bits) / bits_signed(b, bits) : 0) \
    X(UHIGH, (__uint128_t)a * b >> bits) \
    X(SHIGH, (__int128_t)bits_signed(a, bits) * bits_signed(b, bits) >> bits) \
    X(COUNT_BITS, __builtin_popcountll(a)) \
    X(REVERSE, integer_reverse(a, bits)) \
    X(LOWEST_BIT, a ? __builtin_ctzll(a) : -1) \
    X(HIGHEST_BIT, a ? 63 - __builtin_clzll(a) : -1) \
    /* These give a bool. */ \
    X(EQUAL, a == b) \
    X(UNEQUAL, a != b) \
    X(ULESS, a < b) \
    X(ULESS_EQUAL, a <= b) \
    X(SLESS, integer_less(a, b, bits)) \
    X(SLESS_EQUAL, !integer_less(b, a, bits))
// clang-format on

typedef enum {
#define X(name, value) INTEGER_##name,
    INTEGER_OPS(X)
#undef X
} IntegerOp;

static inline bool integer_is_slow(IntegerOp op) {
    return op >= INTEGER_UDIVIDE && op < INTEGER_EQUAL;
}

static inline bool integer_less(uint64_t a, uint64_t b, uint32_t bits) {
    return (int64_t)(a << (64 - bits)) < (int64_t)(b << (64 - bits));
}

static inline uint64_t integer_reverse(uint64_t value, uint32_t bits) {
    const uint64_t halves[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
    for (uint32_t i = 0; i < COUNT_OF(halves); i++) { // within each byte
        value = (value & halves[i]) << (1U << i) | (value >> (1U << i) & halves[i]);
    }
    return __builtin_bswap64(value) >> (64 - bits);
}

// Not yet cut to the result's width.
static inline __attribute__((always_inline)) uint64_t integer_evaluate(IntegerOp op, uint64_t a,
                                                                       uint64_t b, uint32_t bits) {
    switch (op) {
#define X(name, value)   \
    case INTEGER_##name: \
        return (uint64_t)(value);
        INTEGER_OPS(X)
#undef X
    }
    return 0;
}

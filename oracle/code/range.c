// Unsigned intervals. They show that an open value is still forced into a safe range.
#include "oracle/code/decoder.h"

// The largest number with no more bits than `value`.
static uint64_t filled(uint64_t value) {
    return value ? UINT64_MAX >> __builtin_clzll(value) : 0;
}

// Narrows the result, unless the interval may have wrapped.
static void narrow(SlotInfo *result, __uint128_t low, __uint128_t high) {
    if (high <= result->high) {
        result->low = (uint64_t)low;
        result->high = (uint64_t)high;
    }
}

static bool is_nonnegative(const SlotInfo *info) {
    return info->high <= bits_mask(info->bits) >> 1;
}

// On numbers that are not negative, a signed op equals the unsigned one.
static IntegerOp unsigned_op_of(IntegerOp code) {
    switch (code) {
    case INTEGER_SIGN_EXTEND:
        return INTEGER_ZERO_EXTEND;
    case INTEGER_SHIFT_SIGNED:
        return INTEGER_SHIFT_RIGHT;
    case INTEGER_SMIN:
        return INTEGER_UMIN;
    case INTEGER_SMAX:
        return INTEGER_UMAX;
    case INTEGER_SDIVIDE:
        return INTEGER_UDIVIDE;
    case INTEGER_SLESS:
        return INTEGER_ULESS;
    case INTEGER_SLESS_EQUAL:
        return INTEGER_ULESS_EQUAL;
    default:
        return code;
    }
}

void range_of(IntegerOp code, const SlotInfo *a, const SlotInfo *b, SlotInfo *result) {
    __uint128_t low = a->low;
    __uint128_t high = a->high;
    switch (is_nonnegative(a) && is_nonnegative(b) ? unsigned_op_of(code) : code) {
    case INTEGER_ADD:
        narrow(result, low + b->low, high + b->high);
        break;
    case INTEGER_SUBTRACT:
        if (low >= b->high) {
            narrow(result, low - b->high, high - b->low);
        }
        break;
    case INTEGER_MULTIPLY:
        narrow(result, low * b->low, high * b->high);
        break;
    case INTEGER_AND:
        narrow(result, result->bits == 1 ? low & b->low : 0, MIN(high, b->high));
        break;
    case INTEGER_OR:
        narrow(result, MAX(low, b->low), MIN(filled(a->high | b->high), high + b->high));
        break;
    case INTEGER_XOR:
        narrow(result, 0, filled(a->high | b->high));
        break;
    case INTEGER_SHIFT_LEFT:
        if (b->high < 64) {
            narrow(result, low << MIN(b->low, 63), high << b->high);
        }
        break;
    case INTEGER_SHIFT_RIGHT:
        narrow(result, low >> MIN(b->high, 64), high >> MIN(b->low, 64));
        break;
    case INTEGER_UMIN:
        narrow(result, MIN(low, b->low), MIN(high, b->high));
        break;
    case INTEGER_UMAX:
        narrow(result, MAX(low, b->low), MAX(high, b->high));
        break;
    case INTEGER_UDIVIDE:
        narrow(result, 0, high / MAX(b->low, 1));
        break;
    case INTEGER_UREMAINDER:
        narrow(result, 0, MIN(high, MAX(b->high, 1) - 1));
        break;
    case INTEGER_ZERO_EXTEND:
        narrow(result, low, high);
        break;
    case INTEGER_COUNT_BITS:
        narrow(result, 0, a->bits);
        break;
    case INTEGER_UNEQUAL:
        result->low = low > b->high || high < b->low;
        break;
    case INTEGER_ULESS:
        result->low = high < b->low;
        break;
    case INTEGER_ULESS_EQUAL:
        result->low = high <= b->low;
        break;
    default:
        break;
    }
}

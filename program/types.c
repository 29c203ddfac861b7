#include "program/types.h"

#include <math.h>

static const struct {
    const char *name;
    uint32_t bits;
} SCALARS[] = {
#define X(suffix, name, bits) {name, bits},
    SCALAR_KINDS(X)
#undef X
};

const char *scalar_name(Scalar scalar) {
    return SCALARS[scalar].name;
}

bool scalar_from_name(const char *name, Scalar *scalar) {
    for (Scalar candidate = 0; candidate < SCALAR_COUNT; candidate++) {
        if (strcmp(name, SCALARS[candidate].name) == 0) {
            *scalar = candidate;
            return true;
        }
    }
    return false;
}

uint32_t scalar_bits(Scalar scalar) {
    return SCALARS[scalar].bits;
}

bool scalar_is_signed(Scalar scalar) {
    return SCALARS[scalar].name[0] == 'i';
}

uint64_t scalar_literal(Scalar scalar, uint64_t bits) {
    uint32_t width = scalar_bits(scalar);
    return scalar_is_signed(scalar) ? (uint64_t)bits_signed(bits, width) : bits & bits_mask(width);
}

typedef union {
    uint32_t bits;
    float value;
} Single;

typedef union {
    uint64_t bits;
    double value;
} Double;

// Half floats are converted here since Debian 12's clang has no _Float16 on x86.
enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_FRACTION_BITS = 10,
    HALF_LEAST_EXPONENT = -24, // of the smallest denormal
    DOUBLE_FRACTION_BITS = 52,
    DOUBLE_BIAS = 1023,
};

static double power_of_two(int exponent) {
    return (Double){.bits = (uint64_t)(exponent + DOUBLE_BIAS) << DOUBLE_FRACTION_BITS}.value;
}

static double half_value(uint64_t half) {
    int exponent = (int)((half & HALF_INFINITY) >> HALF_FRACTION_BITS);
    int fraction = (int)(half & bits_mask(HALF_FRACTION_BITS));
    int significand = fraction | (exponent != 0) << HALF_FRACTION_BITS;
    Double size = {.value = significand * power_of_two(MAX(exponent, 1) - 1 + HALF_LEAST_EXPONENT)};
    if ((half & HALF_INFINITY) == HALF_INFINITY) {
        size.value = fraction ? NAN : INFINITY;
    }
    size.bits |= (half & HALF_SIGN) << (64 - 16);
    return size.value;
}

static uint64_t half_bits(double value) {
    uint64_t sign = (Double){.value = value}.bits >> (64 - 16) & HALF_SIGN;
    Double size = {.value = fabs(value)};
    if (!isfinite(value)) {
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    }
    int exponent = (int)(size.bits >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS;
    int unit = MAX(exponent - HALF_FRACTION_BITS, HALF_LEAST_EXPONENT);
    // The leading bit adds 1 to the exponent field, as does a carry out of rounding.
    uint64_t half = ((uint64_t)(unit - HALF_LEAST_EXPONENT) << HALF_FRACTION_BITS) +
                    (uint64_t)lrint(size.value * power_of_two(-unit));
    return sign | MIN(half, HALF_INFINITY);
}

double float_from_bits(uint64_t value, uint32_t bits) {
    if (bits == 16) {
        return half_value(value);
    }
    return bits == 32 ? (Single){.bits = (uint32_t)value}.value : (Double){.bits = value}.value;
}

uint64_t float_to_bits(double value, uint32_t bits) {
    if (bits == 16) {
        return half_bits(value);
    }
    return bits == 32 ? (Single){.value = (float)value}.bits : (Double){.value = value}.bits;
}

static bool scalar_of(const Inst *def, Scalar *scalar) {
    if (def->op == SpvOpTypeBool) {
        *scalar = SCALAR_BOOL;
        return true;
    }
    // A second operand gives a float another encoding than IEEE 754's.
    bool is_float = def->op == SpvOpTypeFloat && def->count == 1;
    if (!is_float && def->op != SpvOpTypeInt) {
        return false;
    }
    for (Scalar candidate = SCALAR_U8; candidate < SCALAR_COUNT; candidate++) {
        if (scalar_bits(candidate) == inst_word(def, 0) && scalar_is_float(candidate) == is_float &&
            scalar_is_signed(candidate) == (inst_word(def, 1) != 0)) {
            *scalar = candidate;
            return true;
        }
    }
    return false;
}

bool module_value_type(const Module *module, Id type, ValueType *value_type) {
    const Inst *def = module_def(module, type);
    *value_type = (ValueType){SCALAR_BOOL, 1};
    if (def && def->op == SpvOpTypeVector) {
        value_type->components = inst_word(def, 1);
        if (value_type->components < 2 || value_type->components > 4) {
            return false;
        }
        def = module_def(module, inst_word(def, 0));
    }
    return def && scalar_of(def, &value_type->scalar);
}

bool module_constant(const Module *module, Id id, uint64_t *bits) {
    const Inst *def = module_def(module, id);
    ValueType type;
    if (!def || !module_value_type(module, def->type, &type) || type.components != 1) {
        return false;
    }
    switch (def->op) {
    case SpvOpConstant:
        *bits = ((uint64_t)inst_word(def, 1) << 32 | inst_word(def, 0)) &
                bits_mask(scalar_bits(type.scalar));
        return true;
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstantNull:
        *bits = def->op == SpvOpConstantTrue;
        return true;
    default:
        return false;
    }
}

// The ops on images: queries, lookups in sampled images, and the encoding of small floats.
#include "oracle/machine/real.h"
#include "oracle/machine/sampling.h"

#include <math.h>

// The case's buffer that an object stands for, or NULL.
static const Buffer *buffer_at(const Machine *machine, uint64_t object) {
    const Code *code = machine->code;
    bool known = object < code->objects.count && code->objects.items[object].kind == STORE_BUFFER;
    return known ? &machine->test->buffers
                        .items[code->objects.items[object].memory - buffer_object(0)]
                 : NULL;
}

static int64_t integer_in(const Machine *machine, Slot slot, uint32_t lane, State *state) {
    *state = state_join(*state, states_of(machine, slot)[lane]);
    return bits_signed(values_of(machine, slot)[lane], info_of(machine, slot)->bits);
}

static void set_result(Machine *machine, Slot slot, uint32_t lane, uint64_t value, State state) {
    values_of(machine, slot)[lane] = value & bits_mask(info_of(machine, slot)->bits);
    states_of(machine, slot)[lane] = state;
}

static void run_query(Machine *machine, const Op *op, const Buffer *image, uint32_t lane) {
    State state = states_of(machine, op->a)[lane];
    uint64_t level = (uint64_t)integer_in(machine, op->b, lane, &state);
    if (level >= MAX(image->shape.levels, 1)) {
        state = blame(machine, LEVEL_POISON, NOTE_BAD_OPERAND, op->inst->position, lane);
    }
    set_result(machine, op->result, lane,
               op->detail == QUERY_LEVELS ? image->shape.levels
                                          : buffer_size_along(image, op->detail, (uint32_t)level),
               state);
}

static void set_component(Machine *machine, const Op *op, const Buffer *image, uint32_t index,
                          uint32_t lane, Span span, State state) {
    bool is_float = texel_scalar(image->format) == SCALAR_F32;
    double error = span.low == span.high ? 0 : fmax(span.high - span.value, span.value - span.low);
    if (is_float ? isinf(error) && isfinite(span.value) : error != 0) {
        State open = blame(machine, LEVEL_OPEN, NOTE_ROUNDING, op->inst->position, lane);
        state = state_join(state, open);
    }
    if (!is_float) {
        set_result(machine, op->result + index, lane, (uint64_t)(int64_t)span.value, state);
        return;
    }
    FloatUse use = float_use(machine, op, lane, info_of(machine, op->result)->bits);
    Real real = real_leaf(&use, span.value, isfinite(error) ? error : 0, state);
    real_write(&use, op->result + index, &real);
}

static void run_fetch(Machine *machine, const Op *op, const Buffer *image, uint32_t lane) {
    State state = states_of(machine, op->a)[lane];
    uint64_t level = (uint64_t)integer_in(machine, op->b, lane, &state);
    bool inside = level < image->shape.levels;
    int64_t place[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint64_t sum = (uint64_t)integer_in(machine, op->values[i], lane, &state);
        sum += (uint64_t)integer_in(machine, op->values[LOOKUP_OFFSET + i], lane, &state);
        inside &= sum < image_size(&image->shape, i, (uint32_t)level);
        place[i] = (int64_t)sum;
    }
    if (!inside || state >= STATE_POISON) {
        undefined(machine, state >= STATE_POISON ? NOTE_POISON_ADDRESS : NOTE_OUTSIDE_IMAGE,
                  op->inst, lane, state);
        return;
    }
    if (state >= STATE_OPEN) {
        doubt(machine, NOTE_OUTSIDE_IMAGE, op->inst, lane, state);
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (texel_scalar(image->format) != SCALAR_F32) {
            set_result(machine, op->result + i, lane,
                       texel_integer(image, (uint32_t)level, place, i), state);
            continue;
        }
        double value = texel_value(image, (uint32_t)level, place, i);
        set_component(machine, op, image, i, lane,
                      span_around(value, texel_error(image->format, i, value)), state);
    }
}

static Span span_in(Machine *machine, const Op *op, Slot slot, uint32_t lane, State *state) {
    FloatUse use = float_use(machine, op, lane, 32);
    Real real = real_read(&use, slot);
    *state = real.state >= STATE_OPEN ? state_join(*state, real.state) : *state;
    return span_around(isfinite(real.value) ? real.value : 0, real.rounding.error);
}

static void run_sample(Machine *machine, const Op *op, const Buffer *image, uint32_t lane) {
    uint32_t own = (uint32_t)values_of(machine, op->a)[lane];
    const Buffer *sampler = own ? buffer_at(machine, own) : image;
    State state = states_of(machine, op->a)[lane];
    ImageLookup lookup = {image, (sampler ? sampler : image)->sampler,
                          .lod = span_in(machine, op, op->b, lane, &state)};
    for (uint32_t i = 0; i < LOOKUP_OFFSET; i++) {
        lookup.coordinates[i] = span_in(machine, op, op->values[i], lane, &state);
    }
    for (uint32_t i = 0; i < COUNT_OF(lookup.offsets); i++) {
        lookup.offsets[i] = integer_in(machine, op->values[LOOKUP_OFFSET + i], lane, &state);
    }
    if (texel_scalar(image->format) != SCALAR_F32 && op->code == IMAGE_SAMPLE &&
        (lookup.sampler.linear || lookup.sampler.linear_levels)) {
        undefined(machine, NOTE_FILTERED_INTEGERS, op->inst, lane, 0);
        return;
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        Span span = op->code == IMAGE_SAMPLE ? sample_image(&lookup, i)
                                             : gather_image(&lookup, op->detail, i);
        set_component(machine, op, image, i, lane, span, state);
    }
}

// The code of a float in a normalized or unsigned-float component, not yet rounded.
static double encoded(Numeric numeric, uint32_t bits, double value) {
    if (numeric_is_normalized(numeric)) {
        bool is_signed = numeric == NUMERIC_SNORM;
        return fmin(fmax(value, -is_signed), 1) * (double)bits_mask(bits - is_signed);
    }
    enum {
        EXPONENT_BITS = 5,
        LEAST_EXPONENT = -14
    };
    int fraction_bits = (int)bits - EXPONENT_BITS;
    int exponent = value > 0 ? MAX(ilogb(value), LEAST_EXPONENT) : LEAST_EXPONENT;
    double code = ldexp(exponent - LEAST_EXPONENT, fraction_bits) +
                  ldexp(fmax(value, 0), fraction_bits - exponent);
    return fmin(code, (double)bits_mask(bits));
}

// "Conversion From Floating-Point to Normalized Fixed-Point" allows either of the two nearest
// codes. A component with bytes of its own is bounded; in a packed word it is open.
static void run_encode(Machine *machine, const Op *op, uint32_t lane) {
    Numeric numeric = op->detail >> ENCODE_NUMERIC_SHIFT;
    uint32_t bits = op->detail % (1U << ENCODE_NUMERIC_SHIFT);
    FloatUse use = float_use(machine, op, lane, info_of(machine, op->a)->bits);
    Real real = real_read(&use, op->a);
    double value = isfinite(real.value) ? real.value : 0;
    double code = nearbyint(encoded(numeric, bits, value));
    double reach = fmax(ceil(encoded(numeric, bits, value + real.rounding.error)) - code,
                        code - floor(encoded(numeric, bits, value - real.rounding.error)));
    State state = real.state >= STATE_OPEN ? real.state : 0;
    bool unusual = numeric == NUMERIC_UFLOAT && value > 0 && (value < 0x1p-14 || value > 0x1.fp15);
    if (numeric == NUMERIC_SNORM && code - reach <= -(double)bits_mask(bits - 1)) {
        reach++; // -1 has two codes
    }
    if (!state && (reach > 0 || unusual) && bits != info_of(machine, op->result)->bits) {
        state = use_blame(&use, LEVEL_OPEN, NOTE_ROUNDING);
    } else if (!state && reach > 0) {
        state = STATE_BOUNDED;
        roundings_of(machine, op->result)[lane] = (Rounding){.slack = reach, .error = reach};
    }
    set_result(machine, op->result, lane, (uint64_t)(int64_t)code, state);
}

void run_image(Machine *machine, const Op *op) {
    FOR_EACH_LANE (lane, &machine->active) {
        if (op->code == IMAGE_ENCODE) {
            run_encode(machine, op, lane);
            continue;
        }
        State state = states_of(machine, op->a)[lane];
        const Buffer *image = buffer_at(machine, values_of(machine, op->a)[lane] >> OBJECT_SHIFT);
        bool fits = image && (op->code == IMAGE_QUERY ? image->format != SpvImageFormatUnknown
                                                      : buffer_is_image(image));
        if (!fits || state >= STATE_POISON) {
            undefined(machine, NOTE_POISON_ADDRESS, op->inst, lane, state);
            return;
        }
        if (state >= STATE_RISKY) {
            doubt(machine, NOTE_POISON_ADDRESS, op->inst, lane, state);
        }
        (op->code == IMAGE_QUERY   ? run_query
         : op->code == IMAGE_FETCH ? run_fetch
                                   : run_sample)(machine, op, image, lane);
    }
}

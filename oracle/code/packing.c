// Bits of one width as bits of another, and GLSL.std.450's pack and unpack instructions.
#include "oracle/code/decoder.h"

void emit_repack(Decoder *decoder, const Slot *from, uint32_t from_count, uint32_t bits, Slot *to,
                 uint32_t count) {
    uint32_t from_bits = slot_info(decoder, from[0])->bits;
    if (bits < 8 || from_bits * from_count != bits * count) {
        decode_malformed(decoder, "changes the number of bits");
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = i * bits / from_bits;
        Slot piece = from[first];
        if (i * bits % from_bits != 0) {
            Slot skipped = slot_constant(decoder, 32, i * bits % from_bits);
            piece = emit_integer(decoder, INTEGER_SHIFT_RIGHT, piece, skipped);
        }
        to[i] = emit_resize(decoder, piece, bits, false);
        for (uint32_t more = 1; more < bits / from_bits; more++) {
            piece = emit_resize(decoder, from[first + more], bits, false);
            piece = emit_integer(decoder, INTEGER_SHIFT_LEFT, piece,
                                 slot_constant(decoder, 32, (uint64_t)more * from_bits));
            to[i] = emit_integer(decoder, INTEGER_OR, to[i], piece);
        }
    }
}

typedef enum {
    PACK_UNORM,
    PACK_SNORM,
    PACK_HALF,
    PACK_DOUBLE, // two words as one double
} PackFormat;

typedef struct {
    enum GLSLstd450 pack;
    enum GLSLstd450 unpack;
    PackFormat encoding;
    uint32_t count;
    uint32_t bits;
} Format;

static const Format FORMATS[] = {
    {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, PACK_UNORM, 4, 8},
    {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, PACK_SNORM, 4, 8},
    {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, PACK_UNORM, 2, 16},
    {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, PACK_SNORM, 2, 16},
    {GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, PACK_HALF, 2, 16},
    {GLSLstd450PackDouble2x32, GLSLstd450UnpackDouble2x32, PACK_DOUBLE, 2, 32},
};

static Slot scale_of(Decoder *decoder, const Format *format, Slot like) {
    uint64_t largest = bits_mask(format->bits - (format->encoding == PACK_SNORM));
    return slot_float_like(decoder, like, (double)largest);
}

static Slot encode(Decoder *decoder, const Format *format, Slot value) {
    if (format->encoding == PACK_DOUBLE) {
        return value;
    }
    if (format->encoding == PACK_HALF) {
        Slot half = emit_float_as(decoder, FLOAT_RESIZE, 0, 16, value, 0);
        return emit_float(decoder, FLOAT_TO_BITS, half, 0);
    }
    bool is_signed = format->encoding == PACK_SNORM;
    value = emit_float(decoder, FLOAT_MAX, value, slot_float_like(decoder, value, -is_signed));
    value = emit_float(decoder, FLOAT_MIN, value, slot_float_like(decoder, value, 1));
    value = emit_float(decoder, FLOAT_MULTIPLY, value, scale_of(decoder, format, value));
    value = emit_function(decoder, GLSLstd450Round, value);
    return emit_float_as(decoder, is_signed ? FLOAT_TO_SIGNED : FLOAT_TO_UNSIGNED, 0, format->bits,
                         value, 0);
}

static Slot decode(Decoder *decoder, const Format *format, Slot field) {
    if (format->encoding == PACK_DOUBLE) {
        return field;
    }
    if (format->encoding == PACK_HALF) {
        return emit_float_as(decoder, FLOAT_RESIZE, 0, 32, field, 0);
    }
    FloatOp code = format->encoding == PACK_SNORM ? FLOAT_FROM_SIGNED : FLOAT_FROM_UNSIGNED;
    Slot value = emit_float_as(decoder, code, 0, 32, field, 0);
    value = emit_float(decoder, FLOAT_DIVIDE, value, scale_of(decoder, format, value));
    return emit_float(decoder, FLOAT_MAX, value, slot_float_like(decoder, value, -1));
}

static void pack(Decoder *decoder, const Format *format) {
    Slot fields[4] = {0};
    for (uint32_t i = 0; i < format->count; i++) {
        fields[i] = encode(decoder, format, part(decoder, operand(decoder, 2), i));
    }
    Slot whole = 0;
    emit_repack(decoder, fields, format->count, format->count * format->bits, &whole, 1);
    define_as(decoder, &whole, 1);
}

static void unpack(Decoder *decoder, const Format *format) {
    Slot whole = part(decoder, operand(decoder, 2), 0);
    if (format->encoding == PACK_DOUBLE) {
        whole = emit_float(decoder, FLOAT_TO_BITS, whole, 0);
    }
    Slot fields[4] = {0};
    emit_repack(decoder, &whole, 1, format->bits, fields, format->count);
    for (uint32_t i = 0; i < format->count; i++) {
        fields[i] = decode(decoder, format, fields[i]);
    }
    define_as(decoder, fields, format->count);
}

bool decode_packing(Decoder *decoder, enum GLSLstd450 function) {
    for (const Format *format = FORMATS; format < FORMATS + COUNT_OF(FORMATS); format++) {
        if (function == format->pack || function == format->unpack) {
            (function == format->pack ? pack : unpack)(decoder, format);
            return true;
        }
    }
    return false;
}

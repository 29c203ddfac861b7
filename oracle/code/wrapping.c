// SPV_KHR_no_integer_wrap_decoration: an instruction that wraps around in spite of NoSignedWrap or
// NoUnsignedWrap has undefined behaviour.
#include "oracle/code/decoder.h"

static Slot equal(Decoder *decoder, Slot a, Slot b) {
    return emit_integer(decoder, INTEGER_EQUAL, a, b);
}

// Whether `result` is the whole of a `code` b. Gives 0 for an op that takes no such decoration.
static Slot fits_unsigned(Decoder *decoder, IntegerOp code, Slot a, Slot b, Slot result) {
    switch (code) {
    case INTEGER_ADD:
        return emit_integer(decoder, INTEGER_ULESS_EQUAL, a, emit_not(decoder, b));
    case INTEGER_SUBTRACT:
        return emit_integer(decoder, INTEGER_ULESS_EQUAL, b, a);
    case INTEGER_MULTIPLY:
        return equal(decoder, emit_integer(decoder, INTEGER_UHIGH, a, b), slot_like(decoder, a, 0));
    case INTEGER_SHIFT_LEFT:
        return equal(decoder, emit_integer(decoder, INTEGER_SHIFT_RIGHT, result, b), a);
    default:
        return 0;
    }
}

// Likewise.
static Slot fits_signed(Decoder *decoder, IntegerOp code, Slot a, Slot b, Slot result) {
    switch (code) {
    case INTEGER_ADD:
    case INTEGER_SUBTRACT: { // a negative b must move the result the other way from a
        Slot negative = emit_integer(decoder, INTEGER_SLESS, b, slot_like(decoder, b, 0));
        return equal(decoder, negative,
                     code == INTEGER_ADD ? emit_integer(decoder, INTEGER_SLESS, result, a)
                                         : emit_integer(decoder, INTEGER_SLESS, a, result));
    }
    case INTEGER_MULTIPLY: {
        Slot sign_bit = slot_like(decoder, a, slot_info(decoder, a)->bits - 1U);
        Slot sign = emit_integer(decoder, INTEGER_SHIFT_SIGNED, result, sign_bit);
        return equal(decoder, emit_integer(decoder, INTEGER_SHIGH, a, b), sign);
    }
    case INTEGER_SHIFT_LEFT:
        return equal(decoder, emit_integer(decoder, INTEGER_SHIFT_SIGNED, result, b), a);
    default:
        return 0;
    }
}

Slot emit_checked(Decoder *decoder, IntegerOp code, Slot a, Slot b) {
    const IdInfo *binding = &decoder->ids[decoder->inst->id];
    Slot result = emit_integer(decoder, code, a, b);
    Slot conditions[2] = {0};
    if (binding->no_unsigned_wrap) {
        conditions[0] = fits_unsigned(decoder, code, a, b, result);
    }
    if (binding->no_signed_wrap) {
        conditions[1] = fits_signed(decoder, code, a, b, result);
    }
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        if (conditions[i]) {
            emit_require(decoder, conditions[i], NOTE_WRAPPED);
        }
    }
    return result;
}

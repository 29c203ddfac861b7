// The core instructions that work component by component: arithmetic, logic and conversions.
#include "oracle/code/decoder.h"

typedef enum {
    AS_INTEGER,
    AS_SWAPPED, // the IntegerOp, with its operands exchanged
    AS_SHIFT,
    AS_FLOAT,
    AS_CONVERSION, // a FloatOp to the result's width
    AS_COMPARISON,
    AS_COMPOUND, // see compound()
} Treatment;

typedef struct {
    SpvOp op;
    Treatment treatment;
    uint32_t code;
} OpRule;

enum {
    ORDER_UNEQUAL = ORDER_LESS | ORDER_GREATER
};

static const OpRule RULES[] = {
    {SpvOpIAdd, AS_INTEGER, INTEGER_ADD},
    {SpvOpISub, AS_INTEGER, INTEGER_SUBTRACT},
    {SpvOpIMul, AS_INTEGER, INTEGER_MULTIPLY},
    {SpvOpBitwiseAnd, AS_INTEGER, INTEGER_AND},
    {SpvOpBitwiseOr, AS_INTEGER, INTEGER_OR},
    {SpvOpBitwiseXor, AS_INTEGER, INTEGER_XOR},
    {SpvOpLogicalAnd, AS_INTEGER, INTEGER_AND},
    {SpvOpLogicalOr, AS_INTEGER, INTEGER_OR},
    {SpvOpLogicalEqual, AS_INTEGER, INTEGER_EQUAL},
    {SpvOpLogicalNotEqual, AS_INTEGER, INTEGER_UNEQUAL},
    {SpvOpIEqual, AS_INTEGER, INTEGER_EQUAL},
    {SpvOpINotEqual, AS_INTEGER, INTEGER_UNEQUAL},
    {SpvOpPtrEqual, AS_INTEGER, INTEGER_EQUAL},
    {SpvOpPtrNotEqual, AS_INTEGER, INTEGER_UNEQUAL},
    {SpvOpULessThan, AS_INTEGER, INTEGER_ULESS},
    {SpvOpULessThanEqual, AS_INTEGER, INTEGER_ULESS_EQUAL},
    {SpvOpSLessThan, AS_INTEGER, INTEGER_SLESS},
    {SpvOpSLessThanEqual, AS_INTEGER, INTEGER_SLESS_EQUAL},
    {SpvOpBitReverse, AS_INTEGER, INTEGER_REVERSE},
    {SpvOpUGreaterThan, AS_SWAPPED, INTEGER_ULESS},
    {SpvOpUGreaterThanEqual, AS_SWAPPED, INTEGER_ULESS_EQUAL},
    {SpvOpSGreaterThan, AS_SWAPPED, INTEGER_SLESS},
    {SpvOpSGreaterThanEqual, AS_SWAPPED, INTEGER_SLESS_EQUAL},
    {SpvOpShiftLeftLogical, AS_SHIFT, INTEGER_SHIFT_LEFT},
    {SpvOpShiftRightLogical, AS_SHIFT, INTEGER_SHIFT_RIGHT},
    {SpvOpShiftRightArithmetic, AS_SHIFT, INTEGER_SHIFT_SIGNED},
    {SpvOpFAdd, AS_FLOAT, FLOAT_ADD},
    {SpvOpFSub, AS_FLOAT, FLOAT_SUBTRACT},
    {SpvOpFMul, AS_FLOAT, FLOAT_MULTIPLY},
    {SpvOpVectorTimesScalar, AS_FLOAT, FLOAT_MULTIPLY},
    {SpvOpMatrixTimesScalar, AS_FLOAT, FLOAT_MULTIPLY},
    {SpvOpFDiv, AS_FLOAT, FLOAT_DIVIDE},
    {SpvOpFNegate, AS_FLOAT, FLOAT_NEGATE},
    {SpvOpFConvert, AS_CONVERSION, FLOAT_RESIZE},
    {SpvOpConvertSToF, AS_CONVERSION, FLOAT_FROM_SIGNED},
    {SpvOpConvertUToF, AS_CONVERSION, FLOAT_FROM_UNSIGNED},
    {SpvOpConvertFToS, AS_CONVERSION, FLOAT_TO_SIGNED},
    {SpvOpConvertFToU, AS_CONVERSION, FLOAT_TO_UNSIGNED},
    {SpvOpIsInf, AS_CONVERSION, FLOAT_IS_INFINITE},
    {SpvOpFOrdEqual, AS_COMPARISON, ORDER_EQUAL},
    {SpvOpFOrdNotEqual, AS_COMPARISON, ORDER_UNEQUAL},
    {SpvOpFOrdLessThan, AS_COMPARISON, ORDER_LESS},
    {SpvOpFOrdGreaterThan, AS_COMPARISON, ORDER_GREATER},
    {SpvOpFOrdLessThanEqual, AS_COMPARISON, ORDER_LESS | ORDER_EQUAL},
    {SpvOpFOrdGreaterThanEqual, AS_COMPARISON, ORDER_GREATER | ORDER_EQUAL},
    {SpvOpFUnordEqual, AS_COMPARISON, ORDER_NONE | ORDER_EQUAL},
    {SpvOpFUnordNotEqual, AS_COMPARISON, ORDER_NONE | ORDER_UNEQUAL},
    {SpvOpFUnordLessThan, AS_COMPARISON, ORDER_NONE | ORDER_LESS},
    {SpvOpFUnordGreaterThan, AS_COMPARISON, ORDER_NONE | ORDER_GREATER},
    {SpvOpFUnordLessThanEqual, AS_COMPARISON, ORDER_NONE | ORDER_LESS | ORDER_EQUAL},
    {SpvOpFUnordGreaterThanEqual, AS_COMPARISON, ORDER_NONE | ORDER_GREATER | ORDER_EQUAL},
    {SpvOpNot, AS_COMPOUND, 0},
    {SpvOpLogicalNot, AS_COMPOUND, 0},
    {SpvOpSNegate, AS_COMPOUND, 0},
    {SpvOpSelect, AS_COMPOUND, 0},
    {SpvOpUConvert, AS_COMPOUND, 0},
    {SpvOpSConvert, AS_COMPOUND, 0},
    {SpvOpConvertPtrToU, AS_COMPOUND, 0},
    {SpvOpConvertUToPtr, AS_COMPOUND, 0},
    {SpvOpBitCount, AS_COMPOUND, 0},
    {SpvOpUDiv, AS_COMPOUND, 0},
    {SpvOpUMod, AS_COMPOUND, 0},
    {SpvOpSDiv, AS_COMPOUND, 0},
    {SpvOpSRem, AS_COMPOUND, 0},
    {SpvOpSMod, AS_COMPOUND, 0},
    {SpvOpBitFieldInsert, AS_COMPOUND, 0},
    {SpvOpBitFieldSExtract, AS_COMPOUND, 0},
    {SpvOpBitFieldUExtract, AS_COMPOUND, 0},
    {SpvOpFRem, AS_COMPOUND, 0},
    {SpvOpFMod, AS_COMPOUND, 0},
    {SpvOpIsNan, AS_COMPOUND, 0},
    {SpvOpQuantizeToF16, AS_COMPOUND, 0},
};

static Slot emit_shift(Decoder *decoder, IntegerOp code, Slot value, Slot amount) {
    Slot shifted = emit_checked(decoder, code, value, amount);
    uint32_t bits = slot_info(decoder, value)->bits;
    return emit_guard_below(decoder, shifted, amount, bits, NOTE_BAD_OPERAND);
}

static Slot differs(Decoder *decoder, Slot value, uint64_t constant) {
    return emit_integer(decoder, INTEGER_UNEQUAL, value, slot_like(decoder, value, constant));
}

// SPV 3.3.13. Vulkan leaves the remainders of negative operands undefined.
static Slot divide(Decoder *decoder, SpvOp op, Slot a, Slot b) {
    emit_require(decoder, differs(decoder, b, 0), NOTE_BAD_DIVISION);
    if (op == SpvOpUDiv || op == SpvOpUMod) {
        IntegerOp code = op == SpvOpUDiv ? INTEGER_UDIVIDE : INTEGER_UREMAINDER;
        return follow_addresses(decoder, code, a, b, emit_integer(decoder, code, a, b));
    }
    uint64_t sign = (bits_mask(slot_info(decoder, a)->bits) >> 1) + 1;
    Slot harmless = differs(decoder, b, UINT64_MAX);
    if (!slot_info(decoder, harmless)->low) {
        Slot always = slot_constant(decoder, 1, true);
        emit_require(decoder, emit_select(decoder, harmless, always, differs(decoder, a, sign)),
                     NOTE_BAD_DIVISION);
    }
    if (op == SpvOpSDiv) {
        return emit_integer(decoder, INTEGER_SDIVIDE, a, b);
    }
    return emit_guard_below(decoder, emit_integer(decoder, INTEGER_UREMAINDER, a, b),
                            emit_integer(decoder, INTEGER_OR, a, b), sign, NOTE_BAD_OPERAND);
}

// SPV 3.3.14. `in` holds the base, what to insert if anything, the offset and the count.
static Slot bit_field(Decoder *decoder, SpvOp op, const Slot *in) {
    bool inserts = op == SpvOpBitFieldInsert;
    Slot offset = emit_resize(decoder, in[1 + inserts], 64, false);
    Slot count = emit_resize(decoder, in[2 + inserts], 64, false);
    Slot one = slot_like(decoder, in[0], 1);
    Slot power = emit_integer(decoder, INTEGER_SHIFT_LEFT, one, count);
    Slot ones = emit_integer(decoder, INTEGER_SUBTRACT, power, one);
    Slot result = 0;
    if (inserts) {
        Slot field = emit_integer(decoder, INTEGER_SHIFT_LEFT, ones, offset);
        Slot moved = emit_integer(decoder, INTEGER_SHIFT_LEFT, in[1], offset);
        Slot changes = emit_integer(decoder, INTEGER_XOR, in[0], moved);
        changes = emit_integer(decoder, INTEGER_AND, changes, field);
        result = emit_integer(decoder, INTEGER_XOR, in[0], changes);
    } else {
        Slot moved = emit_integer(decoder, INTEGER_SHIFT_RIGHT, in[0], offset);
        result = emit_integer(decoder, INTEGER_AND, moved, ones);
    }
    if (op == SpvOpBitFieldSExtract) {
        Slot below_sign = emit_integer(decoder, INTEGER_SHIFT_RIGHT, ones, one);
        Slot sign = emit_integer(decoder, INTEGER_XOR, ones, below_sign);
        result = emit_integer(decoder, INTEGER_XOR, result, sign);
        result = emit_integer(decoder, INTEGER_SUBTRACT, result, sign);
    }
    Slot end = emit_integer(decoder, INTEGER_ADD, offset, count);
    uint32_t bits = slot_info(decoder, in[0])->bits;
    return emit_guard_below(decoder, result, end, bits + 1, NOTE_BAD_OPERAND);
}

static Slot compound(Decoder *decoder, SpvOp op, const Slot *in, uint32_t bits) {
    switch (op) {
    case SpvOpNot:
    case SpvOpLogicalNot:
        return emit_not(decoder, in[0]);
    case SpvOpSNegate:
        return emit_checked(decoder, INTEGER_SUBTRACT, slot_like(decoder, in[0], 0), in[0]);
    case SpvOpSelect:
        return emit_select(decoder, in[0], in[1], in[2]);
    case SpvOpBitCount:
        return emit_resize(decoder, emit_integer(decoder, INTEGER_COUNT_BITS, in[0], 0), bits,
                           false);
    case SpvOpUDiv:
    case SpvOpUMod:
    case SpvOpSDiv:
    case SpvOpSRem:
    case SpvOpSMod:
        return divide(decoder, op, in[0], in[1]);
    case SpvOpBitFieldInsert:
    case SpvOpBitFieldSExtract:
    case SpvOpBitFieldUExtract:
        return bit_field(decoder, op, in);
    case SpvOpFRem:
    case SpvOpFMod: {
        Slot times = emit_function(decoder, op == SpvOpFRem ? GLSLstd450Trunc : GLSLstd450Floor,
                                   emit_float(decoder, FLOAT_DIVIDE, in[0], in[1]));
        return emit_float(decoder, FLOAT_SUBTRACT, in[0],
                          emit_float(decoder, FLOAT_MULTIPLY, in[1], times));
    }
    case SpvOpIsNan:
        return emit_compare(decoder, ORDER_NONE, in[0], in[0]);
    case SpvOpQuantizeToF16:
        return emit_float_as(decoder, FLOAT_RESIZE, 0, bits,
                             emit_float_as(decoder, FLOAT_RESIZE, 0, 16, in[0], 0), 0);
    default:
        return emit_resize(decoder, in[0], bits, op == SpvOpSConvert);
    }
}

static Slot apply(Decoder *decoder, const OpRule *rule, const Slot *in, uint32_t bits) {
    switch (rule->treatment) {
    case AS_INTEGER:
        return follow_addresses(decoder, rule->code, in[0], in[1],
                                emit_checked(decoder, rule->code, in[0], in[1]));
    case AS_SWAPPED:
        return follow_addresses(decoder, rule->code, in[1], in[0],
                                emit_integer(decoder, rule->code, in[1], in[0]));
    case AS_SHIFT:
        return follow_addresses(decoder, rule->code, in[0], in[1],
                                emit_shift(decoder, rule->code, in[0], in[1]));
    case AS_FLOAT:
        return emit_float(decoder, rule->code, in[0], in[1]);
    case AS_CONVERSION:
        return emit_float_as(decoder, rule->code, 0, bits, in[0], 0);
    case AS_COMPARISON:
        return emit_compare(decoder, rule->code, in[0], in[1]);
    default:
        return compound(decoder, rule->op, in, bits);
    }
}

// The instructions that give a struct of two: a low part, and a carry or high part.
static void decode_wide(Decoder *decoder, SpvOp op) {
    Slot *slots = NULL;
    uint32_t half = define(decoder, decoder->inst, &slots)->count / 2;
    for (uint32_t i = 0; i < half; i++) {
        Slot a = part(decoder, operand(decoder, 0), i);
        Slot b = part(decoder, operand(decoder, 1), i);
        if (op == SpvOpUMulExtended || op == SpvOpSMulExtended) {
            IntegerOp high = op == SpvOpUMulExtended ? INTEGER_UHIGH : INTEGER_SHIGH;
            slots[i] = emit_integer(decoder, INTEGER_MULTIPLY, a, b);
            slots[half + i] = emit_integer(decoder, high, a, b);
            continue;
        }
        bool adds = op == SpvOpIAddCarry;
        slots[i] = emit_integer(decoder, adds ? INTEGER_ADD : INTEGER_SUBTRACT, a, b);
        Slot carry = emit_integer(decoder, INTEGER_ULESS, adds ? slots[i] : a, b);
        slots[half + i] = emit_resize(decoder, carry, slot_info(decoder, a)->bits, false);
    }
}

bool decode_arithmetic(Decoder *decoder) {
    const Inst *inst = decoder->inst;
    if (inst->op >= SpvOpIAddCarry && inst->op <= SpvOpSMulExtended) {
        decode_wide(decoder, inst->op);
        return true;
    }
    const OpRule *rule = RULES;
    while (rule->op != inst->op) {
        if (++rule == RULES + COUNT_OF(RULES)) {
            return false;
        }
    }
    Slot *slots = NULL;
    const Value *result = define(decoder, inst, &slots);
    for (uint32_t i = 0; i < result->count; i++) {
        Slot in[4] = {0};
        for (uint32_t k = 0; k < MIN(inst->count, COUNT_OF(in)); k++) {
            const Value *value = operand(decoder, k);
            in[k] = part(decoder, value, value->count == 1 ? 0 : i); // a scalar serves them all
        }
        slots[i] = apply(decoder, rule, in, type_scalar(result->type)->bits);
    }
    return true;
}

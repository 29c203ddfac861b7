// Vulkan, "Precision and Operation of SPIR-V Instructions": an instruction's fast-math flags are
// its own FPFastMathMode, else the entry point's FPFastMathDefault, else what
// SignedZeroInfNanPreserve and NoContraction leave.
#include "oracle/code/decoder.h"
#include "program/from_dxil.h"

enum {
    // SPV_KHR_float_controls2, which Debian 12's headers predate.
    MODE_FAST_MATH_DEFAULT = 6028,
    ALLOW_REASSOC = 0x20000,
    ALLOW_TRANSFORM = 0x40000,
    KEEPS_VALUES = KEEPS_NAN | KEEPS_INFINITY | KEEPS_ZERO_SIGN,
};

void read_float_defaults(Decoder *decoder, const Function *entry) {
    const Module *module = decoder->code->module;
    FloatControls *controls = &decoder->code->floats;
    controls->moves_keep_bits = module_is_from_dxil(module);
    controls->has_any |= controls->preserved != 0 || controls->moves_keep_bits;
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        ValueType type;
        if (inst_word(inst, 0) == entry->def->id && inst_word(inst, 1) == MODE_FAST_MATH_DEFAULT &&
            module_value_type(module, inst_word(inst, 2), &type)) {
            uint32_t width = float_width_index(scalar_bits(type.scalar));
            controls->has_any = controls->has_default[width] = true;
            controls->defaults[width] = (uint32_t)constant_operand(decoder, inst_word(inst, 3));
        }
    }
}

static unsigned rules_of_flags(uint32_t flags) {
    if (flags & SpvFPFastMathModeFastMask) {
        return 0;
    }
    return (flags & SpvFPFastMathModeNotNaNMask ? 0 : KEEPS_NAN) |
           (flags & SpvFPFastMathModeNotInfMask ? 0 : KEEPS_INFINITY) |
           (flags & SpvFPFastMathModeNSZMask ? 0 : KEEPS_ZERO_SIGN) |
           (flags & (ALLOW_REASSOC | ALLOW_TRANSFORM) ? 0 : KEEPS_ORDER);
}

static bool is_one_operation(SpvOp op) {
    return op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul || op == SpvOpFDiv ||
           op == SpvOpVectorTimesScalar || op == SpvOpMatrixTimesScalar;
}

// Whether SignedZeroInfNanPreserve covers it. Instructions that only move bits are covered too, and
// are seen here only where RelaxedPrecision cuts their result.
static bool is_preservable(const Op *op) {
    SpvOp code = op->inst->op;
    if (op->site) {
        return op->site->call.op != GROUP_FADD && op->site->call.op != GROUP_FMUL;
    }
    if (op->kind == OP_ATOMIC) {
        return op->code != ATOMIC_FLOAT_ADD;
    }
    return code != SpvOpExtInst && code != SpvOpFRem && code != SpvOpFMod &&
           code != SpvOpQuantizeToF16 && code != SpvOpImageWrite && code != SpvOpConvertFToS &&
           code != SpvOpConvertFToU;
}

// The most that any flags can promise. A function whose precision is a formula's or a number of
// units in the last place has none at infinity, and a formula may be rearranged.
static unsigned possible_rules(const Inst *inst) {
    if (inst->op != SpvOpExtInst) {
        return inst->op == SpvOpFRem || inst->op == SpvOpFMod ? 0
               : is_one_operation(inst->op)                   ? KEEPS_VALUES | KEEPS_ORDER
                                                              : KEEPS_VALUES;
    }
    switch (inst_word(inst, 1)) {
    case GLSLstd450FMin: // of a NaN, these may give either operand
    case GLSLstd450FMax:
    case GLSLstd450FClamp:
    case GLSLstd450FSign:
    case GLSLstd450Step:
        return KEEPS_INFINITY;
    case GLSLstd450NMin:
    case GLSLstd450NMax:
    case GLSLstd450NClamp:
    case GLSLstd450FAbs:
    case GLSLstd450Round:
    case GLSLstd450RoundEven:
    case GLSLstd450Trunc:
    case GLSLstd450Floor:
    case GLSLstd450Ceil:
    case GLSLstd450Fma:
    case GLSLstd450PackHalf2x16:
    case GLSLstd450UnpackHalf2x16:
    case GLSLstd450UnpackDouble2x32:
        return KEEPS_VALUES;
    default:
        return 0;
    }
}

void set_float_rules(const Decoder *decoder, Op *op) {
    const FloatControls *controls = &decoder->code->floats;
    const IdInfo *binding = &decoder->ids[op->inst->id];
    for (uint32_t width = 0; width < FLOAT_WIDTHS; width++) {
        unsigned rules = binding->no_contraction ? KEEPS_ORDER : 0;
        if (binding->has_fast_math || controls->has_default[width]) {
            rules = rules_of_flags(binding->has_fast_math ? binding->fast_math
                                                          : controls->defaults[width]);
        } else if (controls->preserved & SCALAR_BIT(scalar_float_of(16U << width)) &&
                   is_preservable(op)) {
            rules |= KEEPS_VALUES;
        }
        rules &= controls->is_opengl ? KEEPS_ORDER : UINT8_MAX;
        op->float_rules[width] = (uint8_t)(rules ? rules & possible_rules(op->inst) : 0);
    }
}

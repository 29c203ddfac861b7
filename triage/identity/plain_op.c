#include "triage/identity/plain_op.h"

#include "program/launch.h"
#include "triage/reduce/inspect.h"

#include <spirv/unified1/GLSL.std.450.h>

enum {
    WHOLE_FAMILY = 1 // as the detail of an op that has none of its own
};

typedef enum {
    RANK_PLUMBING,
    RANK_CONVERSION, // the reducer adds these to get a value into a buffer
    RANK_EVERYDAY,
    RANK_UNUSUAL,
} Rank;

static const struct {
    SpvOp first;
    SpvOp last;
    const char *name;
} FAMILIES[] = {
    {SpvOpShiftRightLogical, SpvOpShiftLeftLogical, "a shift"},
    {SpvOpIAddCarry, SpvOpSMulExtended, "a carry or a high half"},
    {SpvOpAtomicLoad, SpvOpAtomicXor, "an atomic"},
    {SpvOpUConvert, SpvOpSConvert, "an integer conversion"},
    {SpvOpSDot, SpvOpSUDotAccSat, "a dot product"},
};

PlainOp plain_op_of(const Module *module, const Inst *inst) {
    PlainOp plain = {inst->op, inst->op == SpvOpExtInst ? inst_word(inst, 1) : 0};
    // A minimum and its maximum share their bugs.
    if (inst->op == SpvOpAtomicSMax || inst->op == SpvOpAtomicUMax) {
        plain.op = inst->op == SpvOpAtomicSMax ? SpvOpAtomicSMin : SpvOpAtomicUMin;
    }
    // So do the derivatives, of all directions, fine or coarse.
    if (inst_is_derivative(inst)) {
        plain = (PlainOp){SpvOpDPdx, WHOLE_FAMILY};
    }
    const Inst *root = inst->op == SpvOpLoad ? pointer_root(module, inst_word(inst, 0)) : NULL;
    if (root) {
        reflect_decoration(module, root->id, SpvDecorationBuiltIn, &plain.detail);
    }
    return plain;
}

PlainOp plain_op_family(PlainOp plain, bool widely) {
    for (size_t i = 0; widely && i < COUNT_OF(FAMILIES); i++) {
        if (plain.op >= FAMILIES[i].first && plain.op <= FAMILIES[i].last) {
            return (PlainOp){FAMILIES[i].first, WHOLE_FAMILY};
        }
    }
    static const uint32_t MIN_AND_MAX[] = {GLSLstd450UMin, GLSLstd450SMin,   GLSLstd450UMax,
                                           GLSLstd450SMax, GLSLstd450UClamp, GLSLstd450SClamp};
    for (size_t i = 0; plain.op == SpvOpExtInst && i < COUNT_OF(MIN_AND_MAX); i++) {
        plain.detail = plain.detail == MIN_AND_MAX[i] ? GLSLstd450SMin : plain.detail;
    }
    return plain;
}

static Rank rank_of(const Module *module, const Inst *inst, PlainOp plain) {
    SpvOp op = plain.op;
    if (launch_computes_element(module, inst)) {
        return RANK_PLUMBING;
    }
    if (op == SpvOpLoad) {
        bool is_mask = plain.detail >= SpvBuiltInSubgroupEqMask;
        return plain.detail == 0 ? RANK_PLUMBING : is_mask ? RANK_UNUSUAL : RANK_EVERYDAY;
    }
    if (inst_is_terminator(inst) || inst_is_merge(inst) || op == SpvOpStore || op == SpvOpPhi ||
        op == SpvOpAccessChain || op == SpvOpVariable || op == SpvOpFunctionCall) {
        return RANK_PLUMBING;
    }
    if ((op >= SpvOpConvertFToU && op <= SpvOpBitcast) || op == SpvOpSelect ||
        op == SpvOpINotEqual || op == SpvOpCompositeExtract || op == SpvOpCompositeConstruct) {
        return RANK_CONVERSION;
    }
    bool compares = op >= SpvOpLogicalEqual && op <= SpvOpFUnordGreaterThanEqual;
    bool shifts_or_masks = op >= SpvOpShiftRightLogical && op <= SpvOpNot;
    bool adds = op >= SpvOpSNegate && op <= SpvOpUMod;
    return compares || shifts_or_masks || adds ? RANK_EVERYDAY : RANK_UNUSUAL;
}

bool plain_op_can_be_faulty(const Module *module, const Inst *inst) {
    return rank_of(module, inst, plain_op_of(module, inst)) > RANK_PLUMBING;
}

// Whether it is a shift or a bitcast whose last operand has another width than its result.
static bool mixes_widths(const Module *module, const Inst *inst) {
    ValueType result;
    ValueType operand;
    return (inst->op == SpvOpBitcast ||
            (inst->op >= SpvOpShiftRightLogical && inst->op <= SpvOpShiftLeftLogical)) &&
           value_type_of(module, inst->id, &result) &&
           value_type_of(module, inst_word(inst, inst->count - 1), &operand) &&
           scalar_bits(result.scalar) != scalar_bits(operand.scalar);
}

bool plain_op_is_unusual(const Module *module, const Inst *inst) {
    return rank_of(module, inst, plain_op_of(module, inst)) == RANK_UNUSUAL ||
           mixes_widths(module, inst);
}

PlainOp plain_op_find(const Module *module, bool is_straight) {
    PlainOp found = {SpvOpNop, 0};
    Rank least = is_straight ? RANK_CONVERSION : RANK_UNUSUAL;
    FOR_EACH_MODULE_INST (inst, module) {
        PlainOp plain = plain_op_of(module, inst);
        Rank rank = rank_of(module, inst, plain);
        if (rank >= least) {
            least = rank;
            found = plain;
        }
    }
    return found;
}

// Those of compute and fragment shaders. SPIRV-Tools' C interface names only opcodes.
static char *builtin_name(uint32_t builtin) {
#define NAMED(name) \
    { SpvBuiltIn##name, #name }
    static const struct {
        uint32_t builtin;
        const char *name;
    } NAMES[] = {
        NAMED(NumWorkgroups),     NAMED(WorkgroupId),
        NAMED(LocalInvocationId), NAMED(GlobalInvocationId),
        NAMED(SubgroupSize),      NAMED(NumSubgroups),
        NAMED(SubgroupId),        NAMED(SubgroupLocalInvocationId),
        NAMED(SubgroupEqMask),    NAMED(SubgroupGeMask),
        NAMED(SubgroupGtMask),    NAMED(SubgroupLeMask),
        NAMED(SubgroupLtMask),    NAMED(FragCoord),
        NAMED(FrontFacing),       NAMED(HelperInvocation),
    };
#undef NAMED
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (NAMES[i].builtin == builtin) {
            return text_copy(NAMES[i].name);
        }
    }
    return text_format("BuiltIn %u", builtin);
}

char *plain_op_name(PlainOp plain) {
    if (plain.op == SpvOpLoad) {
        return builtin_name(plain.detail);
    }
    if (plain.op == SpvOpDPdx && plain.detail == WHOLE_FAMILY) {
        return text_copy("a derivative");
    }
    for (size_t i = 0; plain.detail == WHOLE_FAMILY && i < COUNT_OF(FAMILIES); i++) {
        if (plain.op == FAMILIES[i].first) {
            return text_copy(FAMILIES[i].name);
        }
    }
    if (plain.op == SpvOpAtomicSMin || plain.op == SpvOpAtomicUMin) {
        return text_copy(plain.op == SpvOpAtomicSMin ? "OpAtomicSMin/SMax" : "OpAtomicUMin/UMax");
    }
    return plain.op == SpvOpExtInst ? text_format("OpExtInst %u", plain.detail)
                                    : text_format("Op%s", spirv_op_name(plain.op));
}

char *plain_op_title(PlainOp plain, const Words *spirv) {
    Module *module = plain.op == SpvOpExtInst ? module_read(spirv, &(Error){0}) : NULL;
    if (!module) {
        return plain_op_name(plain);
    }
    // Only the disassembler knows the names of extended instructions.
    char name[64] = "";
    FOR_EACH_MODULE_INST (inst, module) {
        bool same = inst->op == SpvOpExtInst && inst_word(inst, 1) == plain.detail;
        char *text = same ? spirv_instruction_text(spirv, inst->position) : NULL;
        if (text) {
            sscanf(text, "%*s = OpExtInst %*s %*s %63s", name);
        }
        free(text);
    }
    module_free(module);
    return *name ? text_format("OpExtInst %s", name) : plain_op_name(plain);
}

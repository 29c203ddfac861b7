#include "program/ops.h"

#include <math.h>
#include <spirv/unified1/AMD_shader_ballot.h>

enum {
    SCALARS_U32 = 1 << SCALAR_U32,
    SCALARS_UNSIGNED = 1 << SCALAR_U8 | 1 << SCALAR_U16 | 1 << SCALAR_U32 | 1 << SCALAR_U64,
    SCALARS_WORD = 1 << SCALAR_U32 | 1 << SCALAR_I32 | 1 << SCALAR_F32,
};

// A row's code is its opcode, with the number of an extended instruction above that.
#define NU(name) SpvOpGroupNonUniform##name
#define EXTENDED_CODE(number) ((uint32_t)SpvOpExtInst | (uint32_t)(number) << SpvWordCountShift)
#define AMD(name) EXTENDED_CODE(AMD_shader_ballot##name##AMD)

static const GroupOpInfo OPS[] = {
#define X(suffix, name, code, shape, scalars, index, identity, feature, has_scope) \
    {name,                                                                         \
     (SpvOp)((code)&SpvOpCodeMask),                                                \
     (uint32_t)(code) >> SpvWordCountShift,                                        \
     SHAPE_##shape,                                                                \
     INDEX_##index,                                                                \
     IDENTITY_##identity,                                                          \
     FEATURE_##feature,                                                            \
     SCALARS_##scalars,                                                            \
     has_scope},
    GROUP_OPS(X)
#undef X
};

static const struct {
    const char *name;
    SpvGroupOperation operation;
} FORMS[FORM_COUNT] = {
    {"plain", SpvGroupOperationReduce},
    {"inclusive", SpvGroupOperationInclusiveScan},
    {"exclusive", SpvGroupOperationExclusiveScan},
    {"clustered", SpvGroupOperationClusteredReduce},
    {"partitioned", SpvGroupOperationPartitionedReduceNV},
    {"partitioned-inclusive", SpvGroupOperationPartitionedInclusiveScanNV},
    {"partitioned-exclusive", SpvGroupOperationPartitionedExclusiveScanNV},
};

const GroupOpInfo *group_op_info(GroupOp op) {
    return &OPS[op];
}

bool group_op_from_name(const char *name, GroupOp *op) {
    for (GroupOp candidate = 0; candidate < GROUP_OP_COUNT; candidate++) {
        if (strcmp(name, OPS[candidate].name) == 0) {
            *op = candidate;
            return true;
        }
    }
    return false;
}

bool group_op_takes_vectors(GroupOp op) {
    const GroupOpInfo *info = &OPS[op];
    bool generic = info->shape == SHAPE_ALL_EQUAL || info->shape == SHAPE_READ_FIRST ||
                   info->shape == SHAPE_READ || info->shape == SHAPE_ARITHMETIC ||
                   info->shape == SHAPE_PARTITION || info->shape == SHAPE_SWIZZLE ||
                   info->shape == SHAPE_WRITE;
    return generic && info->feature != FEATURE_KHR_BALLOT && info->feature != FEATURE_KHR_VOTE;
}

bool group_op_is_quad(GroupOp op) {
    Feature feature = group_op_info(op)->feature;
    return feature == FEATURE_QUAD || feature == FEATURE_QUAD_CONTROL;
}

bool group_op_is_sum_or_product(GroupOp op) {
    return op == GROUP_IADD || op == GROUP_IMUL || op == GROUP_FADD || op == GROUP_FMUL;
}

uint64_t group_op_identity(GroupOp op, Scalar scalar) {
    uint32_t bits = scalar_bits(scalar);
    bool is_float = scalar_is_float(scalar);
    switch (OPS[op].identity) {
    case IDENTITY_ONE:
        return is_float ? float_to_bits(1, bits) : 1;
    case IDENTITY_ALL_ONES:
        return bits_mask(bits);
    case IDENTITY_LARGEST:
        return is_float ? float_to_bits(INFINITY, bits) : bits_mask(bits) >> 1;
    case IDENTITY_SMALLEST:
        return is_float ? float_to_bits(-INFINITY, bits) : (bits_mask(bits) >> 1) + 1;
    default:
        return 0;
    }
}

FormSet group_op_forms(GroupOp op) {
    switch (OPS[op].shape) {
    case SHAPE_ARITHMETIC:
        return FORM_BIT(FORM_COUNT) - 1;
    case SHAPE_BIT_COUNT:
        return FORM_BIT(FORM_PLAIN) | FORM_BIT(FORM_INCLUSIVE) | FORM_BIT(FORM_EXCLUSIVE);
    default:
        return FORM_BIT(FORM_PLAIN) | (op == GROUP_ROTATE ? FORM_BIT(FORM_CLUSTERED) : 0);
    }
}

const char *group_form_name(GroupForm form) {
    return FORMS[form].name;
}

static bool has_operation(const GroupOpInfo *info) {
    return info->shape == SHAPE_ARITHMETIC || info->shape == SHAPE_BIT_COUNT;
}

static uint32_t code_of(const Module *module, const Inst *inst) {
    const Inst *set = inst->op == SpvOpExtInst ? module_def(module, inst_word(inst, 0)) : NULL;
    return set && inst_string_equals(set, 0, AMD_BALLOT_EXTENSION)
               ? EXTENDED_CODE(MIN(inst_word(inst, 1), SpvOpCodeMask))
               : (uint32_t)inst->op;
}

static GroupOp op_of(const Module *module, const Inst *inst) {
    switch (code_of(module, inst)) {
#define X(suffix, name, code, ...) \
    case (uint32_t)(code):         \
        return GROUP_##suffix;
        GROUP_OPS(X)
#undef X
    default:
        return GROUP_OP_COUNT;
    }
}

bool group_call_read(const Module *module, const Inst *inst, GroupCall *call) {
    *call = (GroupCall){.op = op_of(module, inst), .type = TYPE_BOOL};
    if (call->op == GROUP_OP_COUNT) {
        return false;
    }
    const GroupOpInfo *info = &OPS[call->op];
    if (info->shape == SHAPE_BARRIER) {
        uint64_t scope = 0;
        return module_constant(module, inst_word(inst, 0), &scope) && scope == SpvScopeSubgroup;
    }
    if (info->shape == SHAPE_ELECT) {
        return true;
    }
    uint32_t next = info->extended ? 2 : info->has_scope;
    if (has_operation(info)) {
        uint32_t operation = inst_word(inst, next++);
        while (call->form < FORM_COUNT && FORMS[call->form].operation != operation) {
            call->form++;
        }
    }
    call->value = inst_word(inst, next++);
    if (info->shape == SHAPE_WRITE) {
        call->written = inst_word(inst, next++);
    }
    if (info->index != INDEX_NONE) {
        call->index = inst_word(inst, next++);
    }
    call->grouping = inst_word(inst, next);
    if (call->op == GROUP_ROTATE && call->grouping) {
        call->form = FORM_CLUSTERED;
    }
    return (group_op_forms(call->op) & FORM_BIT(call->form)) != 0 &&
           module_value_type(module, module_type_of(module, call->value), &call->type);
}

bool group_call_neutral(const GroupCall *call, uint64_t *bits) {
    GroupOp op = call->op;
    OpShape shape = group_op_info(op)->shape;
    if (shape == SHAPE_ARITHMETIC) { // a device may assume an infinity away
        *bits = group_op_identity(op, call->type.scalar);
        return call->form < FORM_PARTITIONED && op != GROUP_FMIN && op != GROUP_FMAX;
    }
    *bits = op == GROUP_ALL || op == GROUP_QUAD_ALL || op == GROUP_KHR_ALL;
    return shape == SHAPE_VOTE || shape == SHAPE_BALLOT;
}

ValueType group_call_result_type(const GroupCall *call) {
    switch (OPS[call->op].shape) {
    case SHAPE_BALLOT:
    case SHAPE_PARTITION:
        return TYPE_BALLOT;
    case SHAPE_BIT_COUNT:
    case SHAPE_BIT_FIND:
        return TYPE_U32;
    case SHAPE_READ_FIRST:
    case SHAPE_READ:
    case SHAPE_ARITHMETIC:
    case SHAPE_SWIZZLE:
    case SHAPE_WRITE:
        return call->type;
    default:
        return TYPE_BOOL;
    }
}

Feature group_call_feature(const GroupCall *call) {
    if (call->form == FORM_CLUSTERED) {
        return call->op == GROUP_ROTATE ? FEATURE_ROTATE_CLUSTERED : FEATURE_CLUSTERED;
    }
    return call->form >= FORM_PARTITIONED ? FEATURE_PARTITIONED : OPS[call->op].feature;
}

Id build_group_call(Builder *builder, const GroupCall *call) {
    Module *module = builder->module;
    const GroupOpInfo *info = &OPS[call->op];
    Operand operands[5];
    size_t count = 0;
    if (info->extended) {
        declare_extension(module, AMD_BALLOT_EXTENSION);
        operands[count++] = ID(declare_import(module, AMD_BALLOT_EXTENSION));
        operands[count++] = LITERAL(info->extended);
    } else {
        declare_feature(module, group_call_feature(call));
    }
    if (info->has_scope) {
        operands[count++] = ID(declare_u32(module, SpvScopeSubgroup));
    }
    if (info->shape == SHAPE_BARRIER) {
        Id semantics = declare_u32(module, SpvMemorySemanticsAcquireReleaseMask |
                                               SpvMemorySemanticsWorkgroupMemoryMask);
        return BUILD(builder, info->opcode, 0, operands[0], operands[0], ID(semantics));
    }
    if (has_operation(info)) {
        operands[count++] = LITERAL(FORMS[call->form].operation);
    }
    const Id ids[] = {call->value, call->written, call->index, call->grouping};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (ids[i]) {
            operands[count++] = ID(ids[i]);
        }
    }
    Id type = declare_type(module, group_call_result_type(call));
    return build(builder, info->opcode, type, operands, count)->id;
}

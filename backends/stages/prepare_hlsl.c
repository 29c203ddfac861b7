// The quirks that edit the module before SPIRV-Cross writes HLSL for DXC. Each puts something that
// it does write correctly in place of something that it does not.
#include "backends/stages/dialect.h"

static ValueType type_of(const Module *module, Id value) {
    ValueType type = {SCALAR_COUNT, 0};
    module_value_type(module, module_type_of(module, value), &type);
    return type;
}

static void become(Module *module, Inst *inst, Id value) {
    inst_rewrite(module, inst, SpvOpCopyObject, OPERANDS(ID(value)));
}

// HLSL's WaveActiveBitAnd and its kin take only unsigned integers of 32 or 64 bits.
static void make_bitwise_unsigned(Module *module, Inst *inst, GroupCall call) {
    uint32_t bits = scalar_bits(call.type.scalar);
    SpvOp convert = bits < 32 ? SpvOpSConvert : SpvOpBitcast;
    Builder builder = builder_before(module, inst);
    call.type.scalar = scalar_unsigned_of(MAX(bits, 32));
    Id type = declare_type(module, call.type);
    Id zero = declare_constant(module, call.type, 0);
    if (bits == 1) {
        call.op -= GROUP_LOGICAL_AND - GROUP_AND;
        call.value = BUILD(&builder, SpvOpSelect, type, ID(call.value),
                           ID(declare_constant(module, call.type, 1)), ID(zero));
    } else {
        call.value = BUILD(&builder, convert, type, ID(call.value));
    }
    Id result = build_group_call(&builder, &call);
    if (bits == 1) {
        inst_rewrite(module, inst, SpvOpINotEqual, OPERANDS(ID(result), ID(zero)));
    } else {
        inst_rewrite(module, inst, convert, OPERANDS(ID(result)));
    }
}

static Id build_component(Builder *builder, Id vector, uint32_t component) {
    ValueType type = {type_of(builder->module, vector).scalar, 1};
    return BUILD(builder, SpvOpCompositeExtract, declare_type(builder->module, type), ID(vector),
                 LITERAL(component));
}

static void split_all_equal(Module *module, Inst *inst, const GroupCall *call) {
    Builder builder = builder_before(module, inst);
    Id all = 0;
    for (uint32_t i = 0; i < call->type.components; i++) {
        GroupCall part = {.op = GROUP_ALL_EQUAL,
                          .type = {call->type.scalar, 1},
                          .value = build_component(&builder, call->value, i)};
        Id equal = build_group_call(&builder, &part);
        all = all ? BUILD(&builder, SpvOpLogicalAnd, inst->type, ID(all), ID(equal)) : equal;
    }
    become(module, inst, all);
}

static Id build_high_product(Builder *builder, const Inst *inst, Id type) {
    Module *module = builder->module;
    bool is_signed = inst->op == SpvOpSMulExtended;
    SpvOp convert = is_signed ? SpvOpSConvert : SpvOpUConvert;
    ValueType narrow = type_of(module, inst_word(inst, 0));
    ValueType wide = {SCALAR_U64, narrow.components};
    Id wide_type = declare_type(module, wide);
    Id left = BUILD(builder, convert, wide_type, inst->operands[0]);
    Id right = BUILD(builder, convert, wide_type, inst->operands[1]);
    Id product = BUILD(builder, SpvOpIMul, wide_type, ID(left), ID(right));
    Id high = BUILD(builder, SpvOpShiftRightLogical, wide_type, ID(product),
                    ID(declare_constant(module, wide, scalar_bits(narrow.scalar))));
    return BUILD(builder, SpvOpSConvert, type, ID(high));
}

// For operands of up to 32 bits.
static void expand_carry(Module *module, Inst *inst) {
    Builder builder = builder_before(module, inst);
    ValueType value = type_of(module, inst_word(inst, 0));
    Id type = declare_type(module, value);
    SpvOp plain = inst->op == SpvOpIAddCarry    ? SpvOpIAdd
                  : inst->op == SpvOpISubBorrow ? SpvOpISub
                                                : SpvOpIMul;
    Id low = build(&builder, plain, type, inst->operands, 2)->id;
    Id high = 0;
    if (plain == SpvOpIMul) {
        high = build_high_product(&builder, inst, type);
    } else {
        Id wrapped = BUILD(&builder, SpvOpULessThan,
                           declare_type(module, (ValueType){SCALAR_BOOL, value.components}),
                           ID(plain == SpvOpIAdd ? low : inst_word(inst, 0)), inst->operands[1]);
        high =
            BUILD(&builder, SpvOpSelect, type, ID(wrapped), ID(declare_constant(module, value, 1)),
                  ID(declare_constant(module, value, 0)));
    }
    inst_rewrite(module, inst, SpvOpCompositeConstruct, OPERANDS(ID(low), ID(high)));
}

static Id build_as_unsigned(Builder *builder, Id value) {
    ValueType type = type_of(builder->module, value);
    ValueType wanted = {scalar_unsigned_of(scalar_bits(type.scalar)), type.components};
    return type.scalar == wanted.scalar
               ? value
               : BUILD(builder, SpvOpBitcast, declare_type(builder->module, wanted), ID(value));
}

// SPIR-V's arithmetic wraps. HLSL does not say what a signed overflow gives, and DXC's optimiser
// takes it that there is none. No translator is at fault, so this is not a quirk and cannot be
// turned off.
static void make_arithmetic_unsigned(Module *module, Inst *inst) {
    Builder builder = builder_before(module, inst);
    Id last = build_as_unsigned(&builder, inst_word(inst, inst->count - 1));
    Id first = inst->op == SpvOpSNegate ? declare_constant(module, type_of(module, last), 0)
                                        : build_as_unsigned(&builder, inst_word(inst, 0));
    Id result = BUILD(&builder, inst->op == SpvOpSNegate ? SpvOpISub : inst->op,
                      module_type_of(module, last), ID(first), ID(last));
    inst_rewrite(module, inst,
                 module_type_of(module, last) == inst->type ? SpvOpCopyObject : SpvOpBitcast,
                 OPERANDS(ID(result)));
}

static bool has_signed_arithmetic(const Module *module, const Inst *inst) {
    bool wraps = inst->op == SpvOpIAdd || inst->op == SpvOpISub || inst->op == SpvOpIMul;
    return inst->op == SpvOpSNegate ||
           (wraps && (scalar_is_signed(type_of(module, inst_word(inst, 0)).scalar) ||
                      scalar_is_signed(type_of(module, inst_word(inst, 1)).scalar) ||
                      scalar_is_signed(type_of(module, inst->id).scalar)));
}

// Each component of the result is put together from the bits of the operand that it covers.
static void expand_bitcast(Module *module, Inst *inst) {
    Builder builder = builder_before(module, inst);
    Id source = build_as_unsigned(&builder, inst_word(inst, 0));
    ValueType from = type_of(module, source);
    ValueType to = type_of(module, inst->id);
    uint32_t from_bits = scalar_bits(from.scalar);
    uint32_t to_bits = scalar_bits(to.scalar);
    ValueType wide = {scalar_unsigned_of(MAX(from_bits, to_bits)), 1};
    Id wide_type = declare_type(module, wide);
    to.scalar = scalar_unsigned_of(to_bits);
    Id part_type = declare_type(module, (ValueType){to.scalar, 1});
    Operand parts[4] = {0};
    for (uint32_t bit = 0; bit < to_bits * to.components; bit += MIN(from_bits, to_bits)) {
        Id piece =
            from.components > 1 ? build_component(&builder, source, bit / from_bits) : source;
        Id shift = declare_constant(module, wide, bit % scalar_bits(wide.scalar));
        Operand *part = &parts[bit / to_bits];
        if (from_bits > to_bits) {
            piece = BUILD(&builder, SpvOpShiftRightLogical, wide_type, ID(piece), ID(shift));
            *part = ID(BUILD(&builder, SpvOpUConvert, part_type, ID(piece)));
        } else {
            piece = BUILD(&builder, SpvOpUConvert, wide_type, ID(piece));
            piece = BUILD(&builder, SpvOpShiftLeftLogical, wide_type, ID(piece), ID(shift));
            *part = ID(part->is_id ? BUILD(&builder, SpvOpBitwiseOr, wide_type, *part, ID(piece))
                                   : piece);
        }
    }
    Id type = declare_type(module, to);
    Id whole = to.components == 1
                   ? parts[0].word
                   : build(&builder, SpvOpCompositeConstruct, type, parts, to.components)->id;
    inst_rewrite(module, inst, type == inst->type ? SpvOpCopyObject : SpvOpBitcast,
                 OPERANDS(ID(whole)));
}

static bool is_bitcast_between_widths(const Module *module, const Inst *inst) {
    uint32_t from = type_of(module, inst_word(inst, 0)).components;
    uint32_t to = type_of(module, inst->id).components;
    return inst->op == SpvOpBitcast && from && to && from != to;
}

// A byte buffer's InterlockedMin goes by the type of its value, which mend_text changes.
static void name_signed_operand(Module *module, Inst *inst) {
    Builder builder = builder_before(module, inst);
    Operand *value = &inst->operands[3];
    value->word = BUILD(&builder, SpvOpBitwiseOr, inst->type, *value, *value);
    char *name = text_format(SIGNED_OPERAND "%u", value->word);
    declare_name(module, value->word, name);
    free(name);
}

static void exchange_for_store(Module *module, Inst *inst) {
    Builder builder = builder_before(module, inst);
    build(&builder, SpvOpAtomicExchange, module_type_of(module, inst_word(inst, 3)), inst->operands,
          inst->count);
    inst_remove(module, inst);
}

// Phis and stores are left alone, since an assignment converts its literal. So is a lane index,
// which may have to be constant.
static void hide_narrow_literals(Module *module, Inst *inst) {
    if (inst->op == SpvOpPhi || inst->op == SpvOpStore || inst->op == SpvOpVariable) {
        return;
    }
    GroupCall call = {0};
    uint32_t count = inst->count - (group_call_read(module, inst, &call) && call.index);
    for (uint32_t i = 0; i < count; i++) {
        const Inst *def = inst->operands[i].is_id ? module_def(module, inst_word(inst, i)) : NULL;
        if (!def || def->list != &module->sections[SECTION_GLOBALS] || def->op == SpvOpUndef) {
            continue;
        }
        Scalar scalar = type_of(module, def->id).scalar;
        if (scalar == SCALAR_U16 || scalar == SCALAR_I16) {
            // Nothing may stand between a merge instruction and its branch.
            Inst *merge = inst->next ? NULL : block_merge(inst->block);
            pass_through_variable(module, merge ? merge : inst, &inst->operands[i]);
        }
    }
}

// SCALAR_I16 or SCALAR_U16, as the instruction reads its operands; SCALAR_COUNT if signedness does
// not matter.
static Scalar narrow_operand_type(const Inst *inst) {
    uint32_t extended = inst->op == SpvOpExtInst ? inst_word(inst, 1) : GLSLstd450Bad;
    switch (extended ? SpvOpNop : inst->op) {
    case SpvOpConvertSToF:
    case SpvOpSConvert:
    case SpvOpSDiv:
    case SpvOpSRem:
    case SpvOpSMod:
    case SpvOpSLessThan:
    case SpvOpSLessThanEqual:
    case SpvOpSGreaterThan:
    case SpvOpSGreaterThanEqual:
    case SpvOpShiftRightArithmetic:
    case SpvOpGroupNonUniformSMin:
    case SpvOpGroupNonUniformSMax:
        return SCALAR_I16;
    case SpvOpIEqual:
    case SpvOpINotEqual:
    case SpvOpConvertUToF:
    case SpvOpUConvert:
    case SpvOpULessThan:
    case SpvOpULessThanEqual:
    case SpvOpUGreaterThan:
    case SpvOpUGreaterThanEqual:
    case SpvOpShiftRightLogical:
        return SCALAR_U16;
    default:
        break;
    }
    if (extended == GLSLstd450UMin || extended == GLSLstd450UMax || extended == GLSLstd450UClamp) {
        return SCALAR_U16;
    }
    bool is_signed = extended == GLSLstd450SMin || extended == GLSLstd450SMax ||
                     extended == GLSLstd450SClamp || extended == GLSLstd450SAbs ||
                     extended == GLSLstd450SSign;
    return is_signed ? SCALAR_I16 : SCALAR_COUNT;
}

// SPIRV-Cross leaves out a cast between the two 16-bit types, but an assignment makes it.
static void cast_narrow_operands(Module *module, Inst *inst) {
    Scalar wanted = narrow_operand_type(inst);
    Scalar other = wanted == SCALAR_I16 ? SCALAR_U16 : SCALAR_I16;
    Builder builder = builder_before(module, inst);
    for (uint32_t i = 0; wanted != SCALAR_COUNT && i < inst->count; i++) {
        Operand *operand = &inst->operands[i];
        ValueType type = type_of(module, operand->is_id ? operand->word : 0);
        if (type.scalar != other) {
            continue;
        }
        Id cast = declare_type(module, (ValueType){wanted, type.components});
        operand->word = BUILD(&builder, SpvOpBitcast, cast, *operand);
        pass_through_variable(module, inst, operand);
        GroupCall call;
        if (group_call_read(module, inst, &call)) { // its result has its operand's type
            inst_rewrite(module, inst, SpvOpBitcast,
                         OPERANDS(ID(build_group_call(&builder, &call))));
        }
    }
}

static bool is_bitwise_beyond_hlsl(const GroupCall *call) {
    return call->op >= GROUP_AND && call->op <= GROUP_LOGICAL_XOR && call->form == FORM_PLAIN &&
           call->type.scalar != SCALAR_U32 && call->type.scalar != SCALAR_U64;
}

static void rewrite(const StageCall *call, Module *module, Inst *inst) {
    GroupCall group;
    bool is_group = group_call_read(module, inst, &group);
    if (is_group && is_bitwise_beyond_hlsl(&group) &&
        quirk_is_active(call, QUIRK_HLSL_BITWISE_TYPES)) {
        make_bitwise_unsigned(module, inst, group);
    } else if (is_group && group.op == GROUP_ALL_EQUAL && group.type.components > 1 &&
               quirk_is_active(call, QUIRK_HLSL_VECTOR_ALL_EQUAL)) {
        split_all_equal(module, inst, &group);
    } else if (inst->op >= SpvOpIAddCarry && inst->op <= SpvOpSMulExtended &&
               scalar_bits(type_of(module, inst_word(inst, 0)).scalar) <= 32 &&
               quirk_is_active(call, QUIRK_HLSL_CARRY)) {
        expand_carry(module, inst);
    } else if (inst->op == SpvOpAtomicStore && quirk_is_active(call, QUIRK_HLSL_ATOMIC_STORE)) {
        exchange_for_store(module, inst);
    } else if ((inst->op == SpvOpAtomicSMin || inst->op == SpvOpAtomicSMax) &&
               type_of(module, inst->id).scalar == SCALAR_U32 &&
               quirk_is_active(call, QUIRK_HLSL_ATOMIC_SIGN)) {
        name_signed_operand(module, inst);
    } else if (is_bitcast_between_widths(module, inst) &&
               quirk_is_active(call, QUIRK_HLSL_BITCAST)) {
        expand_bitcast(module, inst);
    } else if (has_signed_arithmetic(module, inst) && dialect_of(call) & DIALECTS_DXIL) {
        make_arithmetic_unsigned(module, inst);
    }
}

static void rename_parent(Block *block, Id from, Id to) {
    FOR_EACH_INST (phi, &block->insts) {
        for (uint32_t i = 1; phi->op == SpvOpPhi && i < phi->count; i += 2) {
            phi->operands[i].word = inst_word(phi, i) == from ? to : inst_word(phi, i);
        }
    }
}

static bool branches_to(const Block *block, Id label) {
    const Inst *last = block->insts.last;
    for (uint32_t i = 0; i < last->count; i++) {
        if (last->operands[i].is_id && inst_word(last, i) == label) {
            return true;
        }
    }
    return false;
}

// The block with the loop's back edge, if its continue construct has something that must not be
// written out twice: a subgroup op, or a call or an atomic, which may be one or declare a name.
static Block *find_busy_latch(const Module *module, const Block *header, Block *target) {
    bool busy = false;
    for (Block *block = target; block; block = block->next) {
        FOR_EACH_INST (inst, &block->insts) {
            GroupCall call;
            busy |= group_call_read(module, inst, &call) || inst->op == SpvOpFunctionCall ||
                    (inst->op >= SpvOpAtomicLoad && inst->op <= SpvOpAtomicXor);
        }
        if (branches_to(block, header->label->id)) {
            return busy ? block : NULL;
        }
    }
    return NULL;
}

// The body becomes the only case of a switch that merges at the old continue target, and an empty
// block is the new one. Each `continue` is then a `break`, after which the lanes rejoin just the
// same. That is invalid for a `continue` within another switch.
static void move_continue_into_body(Module *module, Block *header, Block *latch) {
    Inst *merge = block_merge(header);
    Id old_target = inst_word(merge, 1);
    Block *choice = block_new(module);
    Block *body = block_new(module);
    Block *target = block_new(module);
    Builder builder = {module, header, NULL};
    Inst *branch = header->insts.last;
    EMIT(&builder, SpvOpBranch, ID(choice->label->id));
    builder_enter(&builder, choice);
    EMIT(&builder, SpvOpSelectionMerge, ID(old_target), LITERAL(0));
    EMIT(&builder, SpvOpSwitch, ID(declare_u32(module, 0)), ID(body->label->id));
    builder_enter(&builder, body);
    block_insert(body, NULL, branch);
    FOR_EACH_BLOCK (block, header->function) {
        if (branches_to(body, block->label->id)) {
            rename_parent(block, header->label->id, body->label->id);
        }
    }
    Inst *back_edge = latch->insts.last;
    for (uint32_t i = 0; i < back_edge->count; i++) {
        if (back_edge->operands[i].is_id && inst_word(back_edge, i) == header->label->id) {
            back_edge->operands[i].word = target->label->id;
        }
    }
    rename_parent(header, latch->label->id, target->label->id);
    merge->operands[1].word = target->label->id;
    builder.block = latch;
    builder_enter(&builder, target);
    EMIT(&builder, SpvOpBranch, ID(header->label->id));
}

static bool move_continue_of(Module *module, Id label) {
    Block *header = module_block(module, label);
    const Inst *merge = block_merge(header);
    Block *target =
        merge && merge->op == SpvOpLoopMerge ? module_block(module, inst_word(merge, 1)) : header;
    Block *latch = target != header ? find_busy_latch(module, header, target) : NULL;
    if (latch) {
        move_continue_into_body(module, header, latch);
    }
    return latch != NULL;
}

// Each loop is tried on a copy first.
static void move_continues(Module *module) {
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH_BLOCK (block, function) {
            if (!block_merge(block) || block_merge(block)->op != SpvOpLoopMerge) {
                continue;
            }
            Words spirv = module_write(module);
            Module *copy = module_read(&spirv, &(Error){0});
            VEC_FREE(&spirv);
            if (move_continue_of(copy, block->label->id)) {
                spirv = module_write(copy);
            }
            if (spirv.count > 0 && spirv_validate(&spirv, &(Error){0})) {
                move_continue_of(module, block->label->id);
            }
            VEC_FREE(&spirv);
            module_free(copy);
        }
    }
}

void prepare_hlsl(const StageCall *call, Module *module) {
    if (quirk_is_active(call, QUIRK_COPIED_CONTINUE)) {
        move_continues(module);
    }
    FOR_EACH_MODULE_INST (inst, module) {
        rewrite(call, module, inst);
    }
    FOR_EACH_MODULE_INST (inst, module) {
        if (quirk_is_active(call, QUIRK_HLSL_NARROW_INTEGERS)) {
            hide_narrow_literals(module, inst);
            cast_narrow_operands(module, inst);
        }
    }
}

// The instructions by which invocations communicate: subgroup ops, barriers and atomics.
#include "oracle/code/decoder.h"

static bool fits_its_op(const GroupCall *call) {
    const GroupOpInfo *info = group_op_info(call->op);
    bool on_ballot = shape_is_query(info->shape);
    if (on_ballot) {
        return call->type.components == 4 && scalar_bits(call->type.scalar) == 32;
    }
    return info->shape != SHAPE_ARITHMETIC ||
           scalar_is_float(call->type.scalar) == ((info->scalars & SCALARS_FLOAT) != 0);
}

static void decode_group_call(Decoder *decoder, const GroupCall *call) {
    const GroupOpInfo *info = group_op_info(call->op);
    GroupSite *site = POOL_NEW(&decoder->code->pool, GroupSite, 1);
    *site = (GroupSite){*call, decoder->code->site_count++, .contexts = decoder->contexts};
    Op op = {.kind = OP_GROUP, .site = site};
    if (info->has_scope &&
        constant_operand(decoder, inst_word(decoder->inst, 0)) != SpvScopeSubgroup) {
        decode_unsupported(decoder, "a group op of another scope than Subgroup");
    }
    if (info->shape == SHAPE_BARRIER) {
        op.order = barrier_order(decoder);
        emit(decoder, op);
        return;
    }
    if (call->value) {
        op.values = emit_relaxed(decoder, value_of(decoder, call->value));
        op.value_count = value_of(decoder, call->value)->count;
    }
    op.relaxed = decoder->ids[decoder->inst->id].relaxed && call->type.scalar == SCALAR_F32;
    op.a = info->index != INDEX_NONE ? part(decoder, value_of(decoder, call->index), 0) : 0;
    if (call->form == FORM_CLUSTERED) {
        site->cluster = constant_operand(decoder, call->grouping);
    }
    for (uint32_t i = 0; call->form >= FORM_PARTITIONED && i < COUNT_OF(site->partition); i++) {
        site->partition[i] = part(decoder, value_of(decoder, call->grouping), i);
    }
    op.result = slots_for(decoder, type_of_id(decoder, decoder->inst->type));
    op.result_count = define_row(decoder, decoder->inst, op.result)->count;
    ValueType result = group_call_result_type(call);
    if (!fits_its_op(call) || op.result_count != result.components ||
        (call->value && op.value_count != call->type.components)) {
        decode_malformed(decoder, "has the wrong types");
    }
    decoder->code->needs_helpers |= info->feature == FEATURE_QUAD;
    if (info->shape == SHAPE_BIT_COUNT) {
        slot_info(decoder, op.result)->high = decoder->code->geometry.subgroup_size;
    }
    emit(decoder, op);
}

typedef struct {
    SpvOp op;
    AtomicOp code;
    IntegerOp combine;
} AtomicRule;

static const AtomicRule ATOMICS[] = {
    {SpvOpAtomicLoad, ATOMIC_LOAD, 0},
    {SpvOpAtomicStore, ATOMIC_EXCHANGE, 0},
    {SpvOpAtomicExchange, ATOMIC_EXCHANGE, 0},
    {SpvOpAtomicCompareExchange, ATOMIC_COMPARE_EXCHANGE, 0},
    {SpvOpAtomicIIncrement, ATOMIC_COMBINE, INTEGER_ADD},
    {SpvOpAtomicIDecrement, ATOMIC_COMBINE, INTEGER_ADD},
    {SpvOpAtomicIAdd, ATOMIC_COMBINE, INTEGER_ADD},
    {SpvOpAtomicISub, ATOMIC_COMBINE, INTEGER_ADD},
    {SpvOpAtomicSMin, ATOMIC_COMBINE, INTEGER_SMIN},
    {SpvOpAtomicUMin, ATOMIC_COMBINE, INTEGER_UMIN},
    {SpvOpAtomicSMax, ATOMIC_COMBINE, INTEGER_SMAX},
    {SpvOpAtomicUMax, ATOMIC_COMBINE, INTEGER_UMAX},
    {SpvOpAtomicAnd, ATOMIC_COMBINE, INTEGER_AND},
    {SpvOpAtomicOr, ATOMIC_COMBINE, INTEGER_OR},
    {SpvOpAtomicXor, ATOMIC_COMBINE, INTEGER_XOR},
    {SpvOpAtomicFAddEXT, ATOMIC_FLOAT_ADD, 0},
};

// An atomic's operand. Those that count or subtract become additions, so that all commute.
static Slot atomic_operand(Decoder *decoder, uint32_t bits) {
    SpvOp op = decoder->inst->op;
    if (op == SpvOpAtomicLoad || op == SpvOpAtomicIIncrement || op == SpvOpAtomicIDecrement) {
        return slot_constant(decoder, bits, op == SpvOpAtomicIIncrement ? 1 : UINT64_MAX);
    }
    Slot value = part(decoder, operand(decoder, op == SpvOpAtomicCompareExchange ? 4 : 3), 0);
    return op == SpvOpAtomicISub
               ? emit_integer(decoder, INTEGER_SUBTRACT, slot_like(decoder, value, 0), value)
               : value;
}

static void decode_atomic(Decoder *decoder, const AtomicRule *rule) {
    const Inst *inst = decoder->inst;
    const Value *pointer = operand(decoder, 0);
    const Type *type = pointer->pointee.type;
    if (type->bits < 16) {
        decode_unsupported(decoder, "an atomic on anything but a number of 16 bits or more");
        return;
    }
    Op op = memory_op(decoder, OP_ATOMIC, pointer, leaves_of(decoder, pointer->pointee));
    op.code = rule->code;
    op.detail = rule->combine;
    op.b = atomic_operand(decoder, type->bits);
    op.c = rule->code == ATOMIC_COMPARE_EXCHANGE ? part(decoder, operand(decoder, 5), 0) : 0;
    op.result = slot_new(decoder, type->bits);
    op.result_count = 1;
    op.result_used = inst->id && decoder->ids[inst->id].used;
    emit(decoder, op);
    if (inst->id) {
        define_as(decoder, &op.result, 1);
    }
}

bool decode_synchronization(Decoder *decoder) {
    const Inst *inst = decoder->inst;
    GroupCall call;
    if (group_call_read(decoder->code->module, inst, &call)) {
        decode_group_call(decoder, &call);
        return true;
    }
    if (inst->op == SpvOpControlBarrier || inst->op == SpvOpMemoryBarrier) {
        BarrierOp code = inst->op == SpvOpControlBarrier ? BARRIER_WORKGROUP : BARRIER_MEMORY;
        emit(decoder, (Op){.kind = OP_BARRIER, .code = code, .order = barrier_order(decoder)});
        return true;
    }
    for (const AtomicRule *rule = ATOMICS; rule < ATOMICS + COUNT_OF(ATOMICS); rule++) {
        if (rule->op == inst->op) {
            decode_atomic(decoder, rule);
            return true;
        }
    }
    return false;
}

// What an instruction asks of its whole subgroup: that all lanes arrive, or agree on an operand.
#include "oracle/code/decoder.h"

GroupSite *site_new(Decoder *decoder, const GroupCall *call) {
    GroupSite *site = POOL_NEW(&decoder->code->pool, GroupSite, 1);
    *site = (GroupSite){*call, decoder->code->site_count++, .contexts = decoder->contexts};
    return site;
}

void emit_collective(Decoder *decoder, CollectiveOp code, Slot value, NoteKind kind) {
    if (code == COLLECTIVE_ALL_ARRIVE || !slot_info(decoder, value)->uniform) {
        const GroupSite *site = site_new(decoder, &(GroupCall){GROUP_ALL_EQUAL, .type = TYPE_U32});
        emit(decoder,
             (Op){.kind = OP_COLLECTIVE, .code = code, .detail = kind, .a = value, .site = site});
    }
}

// How many of the instruction's first operands name a resource whose memory it accesses.
static uint32_t accessed_operands(SpvOp op) {
    bool atomic = (op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor) || op == SpvOpAtomicFAddEXT ||
                  op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT;
    bool texel = op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageWrite;
    return op == SpvOpCopyMemory ? 2 : op == SpvOpLoad || op == SpvOpStore || atomic || texel;
}

static bool is_non_uniform(const Decoder *decoder, Id id) {
    return reflect_decoration(decoder->code->module, id, SpvDecorationNonUniform, NULL);
}

// Whether the instruction's result is in the resource that its first operand is in.
static bool keeps_resource(const Decoder *decoder, const Inst *inst) {
    const Value *source = decoder->ids[inst_word(inst, 0)].value;
    switch (inst->op) {
    case SpvOpLoad:
        return source && source->type->storage == SpvStorageClassUniformConstant;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpCopyObject:
    case SpvOpImage:
    case SpvOpSampledImage:
    case SpvOpImageTexelPointer:
        return source != NULL;
    default:
        return false;
    }
}

// Follows an operand back to the index that chose its descriptor. `marked`: a value between them
// has NonUniform, which does not meet the rule but is enough for most drivers.
static void check_choice(Decoder *decoder, Id id, bool marked) {
    const Module *module = decoder->code->module;
    for (const Inst *def = module_def(module, id);
         def && module_def(module, inst_word(def, 0)) && keeps_resource(decoder, def) &&
         module_def(module, inst_word(def, 0))->position < def->position;
         def = module_def(module, inst_word(def, 0))) {
        marked |= is_non_uniform(decoder, def->id);
        if (def->op == SpvOpSampledImage) {
            check_choice(decoder, inst_word(def, 1), marked);
        } else if (def->count > 1 && decoder->ids[inst_word(def, 0)].value->handles) {
            marked |= is_non_uniform(decoder, inst_word(def, 1));
            emit_collective(decoder, marked ? COLLECTIVE_HOPED_UNIFORM : COLLECTIVE_UNIFORM,
                            part(decoder, value_of(decoder, inst_word(def, 1)), 0),
                            NOTE_DIVERGENT_DESCRIPTOR);
        }
    }
}

// VUID-RuntimeSpirv-subgroupSize-10149.
void check_descriptors(Decoder *decoder) {
    const Inst *inst = decoder->inst;
    for (uint32_t i = 0; decoder->chooses_descriptors && i < accessed_operands(inst->op); i++) {
        bool loads_handle = inst->op == SpvOpLoad &&
                            operand(decoder, 0)->type->storage == SpvStorageClassUniformConstant;
        if (!loads_handle && !is_non_uniform(decoder, inst_word(inst, i))) {
            check_choice(decoder, inst_word(inst, i), false);
        }
    }
}

// SPV, the decoration Uniform: all active invocations of the subgroup compute the same result.
void check_uniform_result(Decoder *decoder) {
    const IdInfo *info = &decoder->ids[decoder->inst->id];
    ValueType type;
    if (!info->uniform || !info->value || decoder->result != DECODE_DONE ||
        !module_value_type(decoder->code->module, decoder->inst->type, &type)) {
        return;
    }
    for (uint32_t i = 0; i < info->value->count; i++) {
        emit_collective(decoder, COLLECTIVE_UNIFORM, info->value->slots[i], NOTE_FALSE_UNIFORM);
    }
}

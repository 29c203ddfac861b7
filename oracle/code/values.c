// Types, their places in memory, and the slots behind each id.
#include "oracle/code/decoder.h"

enum {
    MAX_TYPE_DEPTH = 64,
    MAX_WORK = 1 << 22,
};

static const Type NO_TYPE = {.op = SpvOpTypeVoid};
static const Value NO_VALUE = {.type = &NO_TYPE, .pointee.type = &NO_TYPE};

const Type *type_of_id(Decoder *decoder, Id id) {
    if (!module_def(decoder->code->module, id) || !decoder->ids[id].type) {
        decode_malformed(decoder, "names a type that is not defined before it");
        return &NO_TYPE;
    }
    return decoder->ids[id].type;
}

const Type *type_scalar(const Type *type) {
    while (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix ||
           type->op == SPV_OP_TYPE_COOPERATIVE_MATRIX) {
        type = type->element;
    }
    return type;
}

static void add_parts(Type *type, const Type *part_type, uint64_t count) {
    const uint64_t most = (uint64_t)1 << 32;
    type->slots = MIN(type->slots + MIN(part_type->slots * MIN(count, UINT32_MAX), most), most);
    type->depth = MAX(type->depth, part_type->depth + 1);
    type->lacking = type->lacking ? type->lacking : part_type->lacking;
}

static uint32_t sequence_length(Decoder *decoder, const Inst *inst) {
    if (inst->op == SpvOpTypeRuntimeArray) {
        return 0;
    }
    if (inst->op == SpvOpTypeArray) {
        const SlotInfo *length = slot_info(decoder, part(decoder, operand(decoder, 1), 0));
        return (uint32_t)MIN(length->low, UINT32_MAX);
    }
    if (inst_word(inst, 1) < 2 || inst_word(inst, 1) > 4) {
        decode_unsupported(decoder, "a vector or matrix of %u parts", inst_word(inst, 1));
    }
    return inst_word(inst, 1);
}

static void fill_type(Decoder *decoder, const Inst *inst, Type *type) {
    ValueType scalar;
    switch (inst->op) {
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        if (!module_value_type(decoder->code->module, inst->id, &scalar)) {
            decode_unsupported(decoder,
                               inst->op == SpvOpTypeFloat && inst->count > 1
                                   ? "floats of %u bits in another encoding than IEEE 754's"
                                   : "numbers of %u bits",
                               inst_word(inst, 0));
        }
        type->bits = (uint8_t)scalar_bits(scalar.scalar);
        type->is_float = scalar_is_float(scalar.scalar);
        break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        type->element = type_of_id(decoder, inst_word(inst, 0));
        type->length = sequence_length(decoder, inst);
        add_parts(type, type->element, type->length);
        break;
    case SpvOpTypeStruct:
        type->length = inst->count;
        type->members = POOL_NEW(&decoder->code->pool, const Type *, inst->count);
        for (uint32_t i = 0; i < inst->count; i++) {
            type->members[i] = type_of_id(decoder, inst_word(inst, i));
            add_parts(type, type->members[i], 1);
        }
        break;
    case SpvOpTypePointer:
        type->storage = (SpvStorageClass)inst_word(inst, 0);
        type->element = type_of_id(decoder, inst_word(inst, 1));
        type->bits = 64;
        break;
    case SpvOpTypeImage:
    case SpvOpTypeSampledImage:
    case SpvOpTypeSampler:
        type->bits = 64;
        break;
    case SpvOpTypeVoid:
    case SpvOpTypeFunction:
        break;
    default:
        if (inst->op == SPV_OP_TYPE_COOPERATIVE_MATRIX) {
            fill_matrix_type(decoder, type);
            add_parts(type, type->element, type->length);
        } else {
            type->lacking = inst->op;
        }
    }
    type->slots = type->bits ? 1 : type->slots;
}

void decode_type(Decoder *decoder, const Inst *inst) {
    bool forward = inst->op == SpvOpTypeForwardPointer;
    Id id = forward ? inst_word(inst, 0) : inst->id;
    const Inst *def = module_def(decoder->code->module, id);
    if (!def || (forward && def->op != SpvOpTypePointer)) {
        decode_malformed(decoder, "declares no pointer");
        return;
    }
    Type type = {.op = def->op, .id = id, .element = &NO_TYPE};
    if (forward) {
        type.bits = 64;
        type.slots = 1;
    } else {
        fill_type(decoder, inst, &type);
    }
    if (type.element != &NO_TYPE) {
        reflect_decoration(decoder->code->module, id, SpvDecorationArrayStride, &type.stride);
    }
    if (type.depth > MAX_TYPE_DEPTH) {
        decode_unsupported(decoder, "types nested more than %d deep", MAX_TYPE_DEPTH);
    }
    if (!decoder->ids[id].type) {
        decoder->ids[id].type = POOL_NEW(&decoder->code->pool, Type, 1);
    }
    *decoder->ids[id].type = type;
}

static Placed placed_member(Decoder *decoder, Placed whole, uint32_t index, uint64_t *offset) {
    const Module *module = decoder->code->module;
    const Type *type = whole.type;
    const IdInfo *any = &decoder->ids[type->id];
    Placed member = {
        .type = type->members[index],
        .laid_out = whole.laid_out,
        .coherent =
            whole.coherent ||
            (any->coherent &&
             (reflect_member_decoration(module, type->id, index, SpvDecorationCoherent, NULL) ||
              reflect_member_decoration(module, type->id, index, SpvDecorationVolatile, NULL))),
        .relaxed = whole.relaxed ||
                   (any->relaxed && reflect_member_decoration(module, type->id, index,
                                                              SpvDecorationRelaxedPrecision, NULL)),
    };
    if (!whole.laid_out) {
        for (uint32_t i = 0; i < index; i++) {
            *offset += type->members[i]->slots * SCALAR_STRIDE;
        }
        return member;
    }
    uint32_t stated = 0;
    reflect_member_decoration(module, type->id, index, SpvDecorationOffset, &stated);
    *offset = stated;
    if (member.type->depth > 1) { // a matrix, or what may hold one
        reflect_member_decoration(module, type->id, index, SpvDecorationMatrixStride,
                                  &member.matrix_stride);
        member.row_major =
            reflect_member_decoration(module, type->id, index, SpvDecorationRowMajor, NULL);
    }
    return member;
}

Placed placed_part(Decoder *decoder, Placed whole, uint32_t index, uint64_t *offset) {
    const Type *type = whole.type;
    *offset = 0;
    if (type->depth == 0 || (type->members && index >= type->length)) {
        decode_malformed(decoder, "indexes what has no such part");
        return (Placed){.type = &NO_TYPE};
    }
    if (type->members) {
        return placed_member(decoder, whole, index, offset);
    }
    uint64_t stride = type->stride;
    if (!whole.laid_out) {
        stride = type->element->slots * SCALAR_STRIDE;
    } else if (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix) {
        bool strided = (type->op == SpvOpTypeMatrix) != whole.row_major;
        stride = strided ? whole.matrix_stride : type_scalar(type)->bits / 8U;
    }
    *offset = stride * index;
    whole.type = type->element;
    return whole;
}

Placed placed_pointee(Decoder *decoder, const Type *pointer) {
    if (pointer->op != SpvOpTypePointer) {
        decode_malformed(decoder, "needs a pointer");
        return (Placed){.type = &NO_TYPE};
    }
    SpvStorageClass storage = pointer->storage;
    bool laid_out = storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassUniform ||
                    storage == SpvStorageClassPushConstant || storage == SpvStorageClassImage ||
                    storage == SpvStorageClassPhysicalStorageBuffer;
    return (Placed){.type = pointer->element, .laid_out = laid_out};
}

static void add_leaves(Decoder *decoder, Placed placed, uint64_t offset, Leaves *leaves) {
    const Type *type = placed.type;
    if (type->bits) {
        VEC_PUSH(leaves, (Leaf){(uint32_t)MIN(offset, INT32_MAX), type->bits, type->is_float});
        return;
    }
    for (uint32_t i = 0; type->slots > 0 && i < type->length; i++) {
        uint64_t inner = 0;
        Placed element = placed_part(decoder, placed, i, &inner);
        add_leaves(decoder, element, offset + inner, leaves);
    }
}

// The type's slot count; 0 where that, or the code as a whole, is past a limit.
static uint32_t afford(Decoder *decoder, const Type *type) {
    decoder->work += type->slots;
    if (type->lacking) {
        decode_unsupported(decoder, "the type Op%s", spirv_op_name(type->lacking));
    } else if (type->slots > MAX_VALUE_SLOTS) {
        decode_unsupported(decoder, "a value of more than %d scalars", MAX_VALUE_SLOTS);
    } else if (decoder->work > MAX_WORK) {
        decode_unsupported(decoder, "it decodes to more than %d scalar operations", MAX_WORK);
    }
    return decoder->result == DECODE_DONE ? (uint32_t)type->slots : 0;
}

Leaves leaves_of(Decoder *decoder, Placed placed) {
    Leaves leaves = {0};
    if (afford(decoder, placed.type) > 0) {
        add_leaves(decoder, placed, 0, &leaves);
    }
    return leaves;
}

Slot slots_for(Decoder *decoder, const Type *type) {
    Slot first = (Slot)decoder->code->slots.count;
    Leaves leaves = leaves_of(decoder, (Placed){.type = type});
    FOR_EACH (leaf, &leaves) {
        slot_new(decoder, leaf->bits);
    }
    VEC_FREE(&leaves);
    return first;
}

const Value *value_of(Decoder *decoder, Id id) {
    const Inst *def = module_def(decoder->code->module, id);
    if (def && !decoder->ids[id].value && def->op == SpvOpVariable &&
        def->list == &decoder->code->module->sections[SECTION_GLOBALS]) {
        // Resources are bound at their first use: the case need not have those that go unused.
        const Inst *user = decoder->inst;
        decoder->inst = def;
        decode_variable(decoder);
        decoder->inst = user;
    }
    if (!def || !decoder->ids[id].value) {
        decode_malformed(decoder, "uses a value that is not defined before it");
        return &NO_VALUE;
    }
    return decoder->ids[id].value;
}

const Value *operand(Decoder *decoder, uint32_t index) {
    return value_of(decoder, inst_word(decoder->inst, index));
}

Slot part(Decoder *decoder, const Value *value, uint32_t index) {
    if (index >= value->count) {
        decode_malformed(decoder, "has an operand with too few components");
        return 0;
    }
    return value->slots[index];
}

Value *define(Decoder *decoder, const Inst *inst, Slot **slots) {
    Value *value = POOL_NEW(&decoder->code->pool, Value, 1);
    *value = NO_VALUE;
    value->type = type_of_id(decoder, inst->type);
    value->count = afford(decoder, value->type);
    *slots = POOL_NEW(&decoder->code->pool, Slot, MAX(value->count, 1));
    value->slots = *slots;
    if (value->type->op == SpvOpTypePointer) {
        value->pointee = placed_pointee(decoder, value->type);
    }
    decoder->ids[inst->id].value = value;
    return value;
}

Value *define_row(Decoder *decoder, const Inst *inst, Slot first) {
    Slot *slots = NULL;
    Value *value = define(decoder, inst, &slots);
    for (uint32_t i = 0; i < value->count; i++) {
        slots[i] = first + i;
    }
    return value;
}

void define_as(Decoder *decoder, const Slot *slots, size_t count) {
    Slot *own = NULL;
    if (define(decoder, decoder->inst, &own)->count != count) {
        decode_malformed(decoder, "has a result type of the wrong size");
    } else if (count > 0) {
        memcpy(own, slots, count * sizeof *slots);
    }
}

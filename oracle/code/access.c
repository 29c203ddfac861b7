// Pointers, loads and stores, of variables and buffers.
#include "oracle/code/decoder.h"

static Slot offset_by(Decoder *decoder, Slot address, uint64_t bytes) {
    return bytes ? emit_integer(decoder, INTEGER_ADD, address, slot_constant(decoder, 64, bytes))
                 : address;
}

static Slot stepped(Decoder *decoder, Slot address, Slot index, uint64_t stride) {
    Slot bytes = emit_integer(decoder, INTEGER_MULTIPLY, slot_constant(decoder, 64, stride), index);
    return emit_integer(decoder, INTEGER_ADD, address, bytes);
}

// An index past the end poisons the pointer, which is harmless until it is used.
static Slot indexed(Decoder *decoder, Slot address, Slot index, uint64_t stride, uint64_t length) {
    uint64_t nonnegative = (bits_mask(slot_info(decoder, index)->bits) >> 1) + 1; // SPV 3.3.8
    return emit_guard_below(decoder, stepped(decoder, address, index, stride), index,
                            MIN(length, nonnegative), NOTE_OUT_OF_BOUNDS);
}

// A runtime array is checked against its buffer at the access. This only keeps it in its object.
static uint64_t longest(uint64_t stride) {
    return INT32_MAX / MAX(stride, 1);
}

static Slot step_into(Decoder *decoder, Value *pointer, Slot address, Slot index) {
    const Type *type = pointer->pointee.type;
    uint64_t offset = 0;
    refuse_matrix_elements(decoder, type);
    if (type->members) {
        uint32_t member = (uint32_t)MIN(slot_info(decoder, index)->low, UINT32_MAX);
        pointer->pointee = placed_part(decoder, pointer->pointee, member, &offset);
        return offset_by(decoder, address, MIN(offset, INT32_MAX));
    }
    pointer->pointee = placed_part(decoder, pointer->pointee, 1, &offset);
    if (pointer->handles) {
        const Object *array = code_object_at(decoder->code, address);
        pointer->handles = false;
        decoder->chooses_descriptors |= !slot_info(decoder, index)->uniform;
        return indexed(decoder, address, index, object_address(1), array ? array->elements : 0);
    }
    return indexed(decoder, address, index, offset, type->length ? type->length : longest(offset));
}

static void access_chain(Decoder *decoder, bool has_element) {
    const Value *base = operand(decoder, 0);
    Slot address = part(decoder, base, 0);
    Slot *slot = NULL;
    Value *pointer = define(decoder, decoder->inst, &slot);
    pointer->pointee = base->pointee;
    pointer->root = base->root;
    pointer->handles = base->handles;
    pointer->builtin = base->builtin;
    if (has_element) {
        Slot element = emit_resize(decoder, part(decoder, operand(decoder, 1), 0), 64, true);
        uint64_t stride =
            base->pointee.laid_out ? base->type->stride : base->pointee.type->slots * SCALAR_STRIDE;
        address = stepped(decoder, address, element, stride);
    }
    for (uint32_t i = 1U + has_element; i < decoder->inst->count; i++) {
        address = step_into(decoder, pointer, address, part(decoder, operand(decoder, i), 0));
    }
    *slot = address;
}

// Whether every pointer in the range has that many bytes of its object after it. An index into an
// array of buffers steps over whole objects, and so leaves the range of the offsets as it is.
static bool lies_within(const Code *code, const SlotInfo *range, uint64_t extent) {
    uint64_t first = range->low >> OBJECT_SHIFT;
    uint64_t last = range->high >> OBJECT_SHIFT;
    bool within = last < code->objects.count && last - first < code->objects.items[first].elements;
    for (uint64_t object = first; within && object <= last; object++) {
        within = (uint32_t)range->high + extent <= code->objects.items[object].size;
    }
    return within;
}

Op memory_op(Decoder *decoder, OpKind kind, const Value *pointer, Leaves leaves) {
    Code *code = decoder->code;
    Leaf *kept = POOL_NEW(&code->pool, Leaf, leaves.count);
    Op op = {.kind = kind,
             .a = pointer_to_access(decoder, pointer),
             .order = access_order(decoder, kind, pointer),
             .root = pointer->root,
             .leaves = kept};
    FOR_EACH (leaf, &leaves) {
        uint32_t bytes = (leaf->bits + 7U) / 8;
        kept[op.leaf_count++] = *leaf;
        op.extent = MAX(op.extent, (uint64_t)leaf->offset + bytes);
        if (pointer->pointee.laid_out) {
            code->smallest_leaf = MIN(code->smallest_leaf, bytes);
        }
    }
    VEC_FREE(&leaves);
    // Without a layout there are no runtime arrays, so the guards on the indices are enough.
    op.forced =
        lies_within(code, slot_info(decoder, op.a), op.extent) || !pointer->pointee.laid_out;
    return op;
}

// The first slot that a constant pointer into an invocation's own variable leads to; else 0.
static Slot direct_slot(Decoder *decoder, const Value *pointer) {
    Slot address = part(decoder, pointer, 0);
    const Object *object = code_object_at(decoder->code, address);
    uint32_t offset = (uint32_t)slot_info(decoder, address)->low;
    bool direct = object && object->kind == STORE_SLOTS &&
                  offset + pointer->pointee.type->slots * SCALAR_STRIDE <= object->size;
    return direct ? object->first + offset / SCALAR_STRIDE : 0;
}

Slot emit_load(Decoder *decoder, const Value *pointer) {
    const Type *type = pointer->pointee.type;
    Slot direct = direct_slot(decoder, pointer);
    if (direct && pointer->builtin) {
        return direct;
    }
    Slot first = slots_for(decoder, type);
    uint32_t count = (uint32_t)decoder->code->slots.count - first;
    if (direct) {
        for (uint32_t i = 0; i < count; i++) {
            emit_move(decoder, first + i, direct + i);
        }
        return first;
    }
    Op op = memory_op(decoder, OP_LOAD, pointer, leaves_of(decoder, pointer->pointee));
    op.result = first;
    op.result_count = count;
    const Object *object = code_object_at(decoder->code, pointer->root);
    bool fixed = object && object->read_only && object->kind != STORE_SLOTS;
    for (uint32_t i = 0; i < count; i++) {
        slot_info(decoder, first + i)->uniform = fixed && slot_info(decoder, op.a)->uniform;
    }
    emit(decoder, op);
    return first;
}

void emit_store(Decoder *decoder, const Value *pointer, const Slot *values, uint32_t count) {
    Slot direct = direct_slot(decoder, pointer);
    if (count != pointer->pointee.type->slots || pointer->builtin) {
        decode_malformed(decoder, "stores what does not fit its pointer");
    } else if (direct) {
        for (uint32_t i = 0; i < count; i++) {
            emit_move(decoder, direct + i, values[i]);
        }
    } else if (count > 0) {
        Op op = memory_op(decoder, OP_STORE, pointer, leaves_of(decoder, pointer->pointee));
        op.values = slots_kept(decoder, values, count);
        op.value_count = count;
        emit(decoder, op);
    }
}

static void load(Decoder *decoder) {
    const Value *pointer = operand(decoder, 0);
    if (type_of_id(decoder, decoder->inst->type)->slots != pointer->pointee.type->slots) {
        decode_malformed(decoder, "loads another type than its pointer's");
    } else if (pointer->type->storage == SpvStorageClassUniformConstant) {
        // The handle of an image or a sampler is its address.
        define_row(decoder, decoder->inst, part(decoder, pointer, 0))->root = pointer->root;
        if (pointer->pointee.type->slots != 1) {
            decode_unsupported(decoder, "loading a whole array of images or samplers");
        }
    } else {
        Value *value = define_row(decoder, decoder->inst, emit_load(decoder, pointer));
        if (pointer->pointee.relaxed || decoder->ids[decoder->inst->id].relaxed) {
            value->slots = emit_cut(decoder, value->type, value->slots, value->count);
        }
    }
}

// RelaxedPrecision is applied at a store only for a buffer, which is read after the dispatch. A
// variable's loads apply it anyway.
static void store(Decoder *decoder) {
    const Value *pointer = operand(decoder, 0);
    const Value *value = operand(decoder, 1);
    bool cuts = pointer->pointee.relaxed && pointer->pointee.laid_out;
    emit_store(decoder, pointer,
               cuts ? emit_cut(decoder, value->type, value->slots, value->count) : value->slots,
               value->count);
}

static void copy_memory(Decoder *decoder) {
    const Value *source = operand(decoder, 1);
    Slot first = emit_load(decoder, source);
    VEC(Slot) slots = {0};
    while (decoder->result == DECODE_DONE && slots.count < source->pointee.type->slots) {
        VEC_PUSH(&slots, first + (Slot)slots.count);
    }
    emit_store(decoder, operand(decoder, 0), slots.items, (uint32_t)slots.count);
    VEC_FREE(&slots);
}

static void array_length(Decoder *decoder) {
    const Value *pointer = operand(decoder, 0);
    uint64_t offset = 0;
    Placed array = placed_part(decoder, pointer->pointee, inst_word(decoder->inst, 1), &offset);
    Slot address = offset_by(decoder, part(decoder, pointer, 0), offset);
    Slot bytes = slot_new(decoder, 32);
    emit(decoder, (Op){.kind = OP_SIZE, .result = bytes, .result_count = 1, .a = address});
    Slot length = emit_immediate(decoder, INTEGER_UDIVIDE, bytes, array.type->stride);
    define_as(decoder, &length, 1);
}

bool decode_access(Decoder *decoder) {
    switch (decoder->inst->op) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        access_chain(decoder, false);
        return true;
    case SpvOpPtrAccessChain:
        access_chain(decoder, true);
        return true;
    case SpvOpLoad:
        load(decoder);
        return true;
    case SpvOpStore:
        store(decoder);
        return true;
    case SpvOpCopyMemory:
        copy_memory(decoder);
        return true;
    case SpvOpArrayLength:
        array_length(decoder);
        return true;
    default:
        return false;
    }
}

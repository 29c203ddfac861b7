// SPV_KHR_cooperative_matrix, of Subgroup scope. Each lane holds some of a matrix's elements, as
// element_number says, so the instructions that work element by element need nothing special. Which
// elements a lane holds is the device's choice, so code that looks at them is not simulated.
#include "oracle/code/decoder.h"

enum {
    MAX_SIDE = 256,
    ROW_ALIGNMENT = 16,
    COLUMN_MAJOR = 1, // the last MemoryLayout of the extension
};

static uint64_t constant_at(Decoder *decoder, uint32_t index) {
    const SlotInfo *info = slot_info(decoder, part(decoder, operand(decoder, index), 0));
    if (!info->constant) {
        decode_malformed(decoder, "needs a constant operand");
    }
    return info->low;
}

void fill_matrix_type(Decoder *decoder, Type *type) {
    type->element = type_of_id(decoder, inst_word(decoder->inst, 0));
    uint64_t rows = constant_at(decoder, 2);
    uint64_t columns = constant_at(decoder, 3);
    if (constant_at(decoder, 1) != SpvScopeSubgroup) {
        decode_unsupported(decoder, "a cooperative matrix of another scope than Subgroup");
    } else if (rows == 0 || columns == 0 || rows > MAX_SIDE || columns > MAX_SIDE ||
               type->element->bits < 8) {
        decode_unsupported(decoder, "a cooperative matrix of %llu by %llu",
                           (unsigned long long)rows, (unsigned long long)columns);
    } else {
        uint32_t lanes = decoder->code->geometry.subgroup_size;
        type->rows = (uint32_t)rows;
        type->columns = (uint32_t)columns;
        type->length = (type->rows * type->columns + lanes - 1) / lanes;
    }
}

void refuse_matrix_elements(Decoder *decoder, const Type *type) {
    if (type->op == SPV_OP_TYPE_COOPERATIVE_MATRIX) {
        decode_unsupported(decoder, "the single elements of a cooperative matrix, which a device "
                                    "assigns to lanes as it likes");
    }
}

static void require_aligned(Decoder *decoder, Slot bytes, uint64_t alignment) {
    Slot rest = emit_immediate(decoder, INTEGER_UREMAINDER, bytes, alignment);
    emit_require(decoder, emit_immediate(decoder, INTEGER_EQUAL, rest, 0), NOTE_MISALIGNED);
}

// A load or a store of a matrix.
typedef struct {
    const Type *matrix;
    Value pointer; // to the first scalar of the array, with a device address resolved
    bool column_major;
    Slot line_bytes; // from one row, or column, to the next
} Transfer;

static Transfer begin_transfer(Decoder *decoder, const Type *matrix, uint32_t layout_operand) {
    static const Type RESOLVED = {.op = SpvOpTypePointer, .storage = SpvStorageClassStorageBuffer};
    Transfer transfer = {matrix, .pointer = *operand(decoder, 0)};
    const Type *pointee = transfer.pointer.pointee.type;
    const Type *scalar = type_scalar(pointee);
    uint64_t layout = constant_at(decoder, layout_operand);
    if (layout > COLUMN_MAJOR || scalar->bits < 8 || matrix->op != SPV_OP_TYPE_COOPERATIVE_MATRIX) {
        decode_unsupported(decoder, "this layout of a cooperative matrix in memory");
        return transfer;
    }
    transfer.column_major = layout == COLUMN_MAJOR;
    Slot stride = part(decoder, operand(decoder, layout_operand + 1), 0);
    Slot start = pointer_to_access(decoder, &transfer.pointer);
    emit_collective(decoder, COLLECTIVE_ALL_ARRIVE, 0, NOTE_PARTIAL_MATRIX);
    emit_collective(decoder, COLLECTIVE_UNIFORM, start, NOTE_NOT_UNIFORM);
    emit_collective(decoder, COLLECTIVE_UNIFORM, stride, NOTE_NOT_UNIFORM);
    transfer.line_bytes =
        emit_immediate(decoder, INTEGER_MULTIPLY, emit_resize(decoder, stride, 64, false),
                       pointee->slots * scalar->bits / 8);
    // VUID-RuntimeSpirv-OpCooperativeMatrixLoadKHR-08986. Where a shared array starts is not known.
    uint32_t line = transfer.column_major ? matrix->rows : matrix->columns;
    uint32_t alignment = MIN(line * matrix->element->bits / 8, ROW_ALIGNMENT);
    require_aligned(decoder, transfer.line_bytes, alignment);
    if (transfer.pointer.pointee.laid_out) {
        require_aligned(decoder, emit_resize(decoder, start, 32, false), alignment);
        transfer.pointer.type = &RESOLVED;
    }
    transfer.pointer.slots = slots_kept(decoder, &start, 1);
    transfer.pointer.pointee.type = transfer.pointer.pointee.laid_out ? matrix->element : scalar;
    return transfer;
}

// The number, in row-major order, of the element that is a lane's part `index`. Where the lanes
// have more parts than the matrix has elements, it may be past the last one.
static Slot element_number(Decoder *decoder, uint32_t index) {
    uint32_t lanes = decoder->code->geometry.subgroup_size;
    Slot last = slot_constant(decoder, 64, (uint64_t)(index + 1) * lanes - 1);
    return emit_integer(decoder, INTEGER_SUBTRACT, last,
                        emit_resize(decoder, slot_lane_id(decoder), 64, false));
}

static Slot element_offset(Decoder *decoder, const Transfer *transfer, Slot number) {
    const Type *matrix = transfer->matrix;
    Slot row = emit_immediate(decoder, INTEGER_UDIVIDE, number, matrix->columns);
    row = emit_immediate(decoder, INTEGER_UMIN, row, matrix->rows - 1);
    Slot column = emit_immediate(decoder, INTEGER_UREMAINDER, number, matrix->columns);
    Slot line = emit_integer(decoder, INTEGER_MULTIPLY, transfer->column_major ? column : row,
                             transfer->line_bytes);
    Slot within = emit_immediate(decoder, INTEGER_MULTIPLY, transfer->column_major ? row : column,
                                 matrix->element->bits / 8U);
    return emit_integer(decoder, INTEGER_ADD, line, within);
}

// A pointer to the scalar that holds the byte at `offset`.
static Value scalar_pointer(Decoder *decoder, const Transfer *transfer, Slot offset) {
    Value pointer = transfer->pointer;
    if (!pointer.pointee.laid_out) {
        offset = emit_immediate(decoder, INTEGER_UDIVIDE, offset, pointer.pointee.type->bits / 8U);
        offset = emit_immediate(decoder, INTEGER_MULTIPLY, offset, SCALAR_STRIDE);
    }
    Slot address = emit_integer(decoder, INTEGER_ADD, pointer.slots[0], offset);
    address = emit_guard_below(decoder, address, offset, INT32_MAX, NOTE_OUT_OF_BOUNDS);
    pointer.slots = slots_kept(decoder, &address, 1);
    return pointer;
}

static Slot bits_as(Decoder *decoder, Slot value, const Type *from, const Type *to) {
    bool same = from->is_float == to->is_float && from->bits == to->bits;
    return from->is_float && !same ? emit_float(decoder, FLOAT_TO_BITS, value, 0) : value;
}

// Shared memory has no bytes here, so an element is cut from a wider scalar or joined of narrower.
static Slot load_element(Decoder *decoder, const Transfer *transfer, Slot offset) {
    const Type *element = transfer->matrix->element;
    const Type *scalar = transfer->pointer.pointee.type;
    uint32_t bytes = scalar->bits / 8U;
    Slot pieces[8];
    uint32_t count = MAX((uint32_t)element->bits / scalar->bits, 1);
    for (uint32_t i = 0; i < count; i++) {
        Slot own = i ? emit_immediate(decoder, INTEGER_ADD, offset, (uint64_t)i * bytes) : offset;
        Value pointer = scalar_pointer(decoder, transfer, own);
        pieces[i] = bits_as(decoder, emit_load(decoder, &pointer), scalar, element);
    }
    if (scalar->bits > element->bits) {
        Slot skipped = emit_immediate(decoder, INTEGER_AND, offset, bytes - 1);
        skipped = emit_immediate(decoder, INTEGER_MULTIPLY, skipped, 8);
        return emit_resize(decoder, emit_integer(decoder, INTEGER_SHIFT_RIGHT, pieces[0], skipped),
                           element->bits, false);
    }
    Slot joined = 0;
    emit_repack(decoder, pieces, count, element->bits, &joined, 1);
    return joined;
}

static void decode_load(Decoder *decoder) {
    Slot *slots = NULL;
    const Value *result = define(decoder, decoder->inst, &slots);
    Transfer transfer = begin_transfer(decoder, result->type, 1);
    for (uint32_t i = 0; i < result->count && decoder->result == DECODE_DONE; i++) {
        Slot offset = element_offset(decoder, &transfer, element_number(decoder, i));
        slots[i] = load_element(decoder, &transfer, offset);
    }
}

static void decode_store(Decoder *decoder) {
    const Value *matrix = operand(decoder, 1);
    Transfer transfer = begin_transfer(decoder, matrix->type, 2);
    const Type *scalar = transfer.pointer.pointee.type;
    if (decoder->result == DECODE_DONE && scalar->bits != matrix->type->element->bits) {
        decode_unsupported(decoder, "a cooperative matrix that is stored to shared memory of "
                                    "another width");
    }
    for (uint32_t i = 0; i < matrix->count && decoder->result == DECODE_DONE; i++) {
        Slot number = element_number(decoder, i);
        Value pointer =
            scalar_pointer(decoder, &transfer, element_offset(decoder, &transfer, number));
        uint64_t elements = (uint64_t)matrix->type->rows * matrix->type->columns;
        Slot address = emit_discard_unless(
            decoder, emit_immediate(decoder, INTEGER_ULESS, number, elements), pointer.slots[0]);
        pointer.slots = &address;
        Slot value = bits_as(decoder, matrix->slots[i], matrix->type->element, scalar);
        emit_store(decoder, &pointer, &value, 1);
    }
}

// The factors are converted to the result's type first, so the op has only one.
static void decode_multiply_add(Decoder *decoder) {
    const Type *type = type_of_id(decoder, decoder->inst->type);
    const Type *a = operand(decoder, 0)->type;
    const Type *b = operand(decoder, 1)->type;
    const Type *c = operand(decoder, 2)->type;
    if (type->rows == 0 || a->rows != type->rows || b->columns != type->columns ||
        a->columns != b->rows || c->rows != type->rows || c->columns != type->columns) {
        decode_malformed(decoder, "has matrices that do not fit one another");
        return;
    }
    uint32_t flags = inst_word(decoder->inst, 3);
    const Type *scalar = type->element;
    Words values = {0};
    for (uint32_t k = 0; k < 3; k++) {
        const Value *matrix = operand(decoder, k);
        const Type *own = matrix->type->element;
        if (own->is_float != scalar->is_float || own->bits > scalar->bits) {
            decode_unsupported(decoder, "a product of cooperative matrices of these types");
        }
        for (uint32_t i = 0; i < matrix->count; i++) {
            Slot slot = matrix->slots[i];
            VEC_PUSH(&values, own->is_float && own->bits != scalar->bits
                                  ? emit_float_as(decoder, FLOAT_RESIZE, 0, scalar->bits, slot, 0)
                                  : emit_resize(decoder, slot, scalar->bits, flags >> k & 1));
        }
    }
    MatrixProduct *product = POOL_NEW(&decoder->code->pool, MatrixProduct, 1);
    *product = (MatrixProduct){type->rows,
                               type->columns,
                               a->columns,
                               a->length,
                               a->length + b->length,
                               scalar->is_float,
                               flags & MATRIX_RESULT_SIGNED,
                               flags & MATRIX_SATURATES};
    emit_collective(decoder, COLLECTIVE_ALL_ARRIVE, 0, NOTE_PARTIAL_MATRIX);
    Op op = {.kind = OP_MATRIX, .product = product, .value_count = (uint32_t)values.count};
    op.values = slots_kept(decoder, values.items, op.value_count);
    op.result = slots_for(decoder, type);
    op.result_count = define_row(decoder, decoder->inst, op.result)->count;
    emit(decoder, op);
    VEC_FREE(&values);
}

// Those that give a matrix from one scalar, or from another matrix's bits.
static void decode_by_element(Decoder *decoder) {
    const Value *source = operand(decoder, 0);
    bool fills = decoder->inst->op != SpvOpBitcast;
    Slot *slots = NULL;
    const Value *result = define(decoder, decoder->inst, &slots);
    if (fills) {
        emit_collective(decoder, COLLECTIVE_HOPED_UNIFORM, part(decoder, source, 0),
                        NOTE_NOT_UNIFORM);
    }
    for (uint32_t i = 0; i < result->count; i++) {
        slots[i] = bits_as(decoder, part(decoder, source, fills ? 0 : i), type_scalar(source->type),
                           result->type->element);
    }
}

bool decode_cooperative_matrix(Decoder *decoder) {
    const Inst *inst = decoder->inst;
    if (inst->op == SPV_OP_COOPERATIVE_MATRIX_LOAD) {
        decode_load(decoder);
    } else if (inst->op == SPV_OP_COOPERATIVE_MATRIX_STORE) {
        decode_store(decoder);
    } else if (inst->op == SPV_OP_COOPERATIVE_MATRIX_MUL_ADD) {
        decode_multiply_add(decoder);
    } else if (inst->op == SPV_OP_COOPERATIVE_MATRIX_LENGTH) {
        refuse_matrix_elements(decoder, type_of_id(decoder, inst_word(inst, 0)));
    } else if ((inst->op == SpvOpCompositeConstruct || inst->op == SpvOpConstantComposite ||
                inst->op == SpvOpSpecConstantComposite || inst->op == SpvOpBitcast) &&
               type_of_id(decoder, inst->type)->op == SPV_OP_TYPE_COOPERATIVE_MATRIX) {
        decode_by_element(decoder);
    } else {
        return false;
    }
    return true;
}

// What the files of the decoder share. It trusts nothing in the module: after the first fault it
// goes on with harmless placeholders, so that callers need not check each step.
#pragma once

#include "oracle/code/code.h"

enum {
    MAX_VALUE_SLOTS = 1 << 16,
    MAX_SLOTS = 1 << 19,
};

typedef struct Type Type;

struct Type {
    SpvOp op;
    Id id;
    uint64_t slots; // scalars in it, held at 2^32 if more; a runtime array counts none
    uint32_t depth;
    uint8_t bits; // of a scalar, pointer or image
    bool is_float;
    uint32_t length;     // components, columns, elements or members
    const Type *element; // of a vector, matrix or array; a pointer's pointee
    const Type **members;
    uint32_t rows; // of a cooperative matrix, whose `length` is one lane's share of the elements
    uint32_t columns;
    SpvOp lacking;   // the type, in it or itself, that the simulator does not know; else OpNop
    uint32_t stride; // its ArrayStride
    SpvStorageClass storage;
};

// A type as it lies in memory. A matrix's layout is inherited from the member that holds it.
typedef struct {
    const Type *type;
    bool laid_out; // by decorations; else by SCALAR_STRIDE
    bool row_major;
    uint32_t matrix_stride;
    bool coherent; // it is part of a member that is Coherent or Volatile
    bool relaxed;  // or of a member or variable with RelaxedPrecision
} Placed;

typedef struct {
    const Type *type;
    const Slot *slots;
    uint32_t count;
    // For pointers and images.
    Placed pointee;
    Slot root;    // as Op.root
    bool handles; // it points at an array of buffers, whose elements are objects
    bool builtin; // it points at a built-in, which never changes
} Value;

typedef VEC(Leaf) Leaves;

// What the decoder knows of each id.
typedef struct {
    Type *type;
    Value *value;
    Routine *routine;
    Slot incoming; // of a phi: where predecessors leave its next value
    bool used;
    // Its decorations. A struct has those of its members.
    bool relaxed;
    bool coherent; // or Volatile
    bool no_signed_wrap;
    bool no_unsigned_wrap;
    bool no_contraction;
    bool uniform;
    bool has_fast_math;
    uint32_t fast_math;
} IdInfo;

typedef struct {
    Code *code;
    const Case *test;
    bool traced;
    IdInfo *ids;
    const Inst *inst;         // being decoded
    uint8_t contexts;         // of the block being decoded
    VEC(Op) ops;              // likewise
    size_t work;              // ops and slot lists made so far
    Slot lane_id;             // 0 until needed
    Slot discard;             // likewise
    bool chooses_descriptors; // some array of them has had an index that is not uniform
    DecodeResult result;
    Error *error;
} Decoder;

// emit.c: faults, slots and ops. Ops on constants are folded.
void decode_unsupported(Decoder *decoder, const char *format, ...) PRINTF_LIKE(2);
// Where the validator accepts the module, the fault is the simulator's: this is unsupported.
void decode_malformed(Decoder *decoder, const char *what);
Slot slot_new(Decoder *decoder, uint32_t bits);
Slot slot_constant(Decoder *decoder, uint32_t bits, uint64_t value);
// A constant as wide as `like`.
Slot slot_like(Decoder *decoder, Slot like, uint64_t value);
Slot slot_float_like(Decoder *decoder, Slot like, double value);
SlotInfo *slot_info(const Decoder *decoder, Slot slot);
// A copy that lasts as long as the code.
const Slot *slots_kept(Decoder *decoder, const Slot *slots, uint32_t count);
void emit(Decoder *decoder, Op op);
void emit_move(Decoder *decoder, Slot to, Slot from);
Slot emit_integer(Decoder *decoder, IntegerOp code, Slot a, Slot b);
// With a constant as wide as `a`.
Slot emit_immediate(Decoder *decoder, IntegerOp code, Slot a, uint64_t b);
Slot emit_resize(Decoder *decoder, Slot a, uint32_t bits, bool is_signed);
Slot emit_not(Decoder *decoder, Slot a);
Slot emit_select(Decoder *decoder, Slot condition, Slot chosen, Slot other);
Slot emit_guard(Decoder *decoder, Slot value, Slot condition, NoteKind kind);
// Poison unless `index`, which is unsigned, is below `bound`.
Slot emit_guard_below(Decoder *decoder, Slot value, Slot index, uint64_t bound, NoteKind kind);
Slot emit_open(Decoder *decoder, Slot value, NoteKind kind);
void emit_require(Decoder *decoder, Slot condition, NoteKind kind);
Slot emit_float(Decoder *decoder, FloatOp code, Slot a, Slot b);
Slot emit_float_as(Decoder *decoder, FloatOp code, uint32_t detail, uint32_t bits, Slot a, Slot b);
Slot emit_function(Decoder *decoder, enum GLSLstd450 function, Slot a);
Slot emit_compare(Decoder *decoder, uint32_t orderings, Slot a, Slot b);

// relaxed.c
// The slots of a scalar, vector or matrix, as RelaxedPrecision may cut them.
const Slot *emit_cut(Decoder *decoder, const Type *type, const Slot *slots, uint32_t count);
// The value's slots; cut, if the instruction has RelaxedPrecision.
const Slot *emit_relaxed(Decoder *decoder, const Value *value);
// After an instruction has been decoded: the rest of what that decoration does to its result.
void relax_result(Decoder *decoder);

// float_rules.c
void read_float_defaults(Decoder *decoder, const Function *entry);
void set_float_rules(const Decoder *decoder, Op *op);

// semantics.c
uint64_t constant_operand(Decoder *decoder, Id id);
MemoryOrder barrier_order(Decoder *decoder);
MemoryOrder access_order(Decoder *decoder, OpKind kind, const Value *pointer);

// range.c: the range of an op's result, from those of its operands.
void range_of(IntegerOp code, const SlotInfo *a, const SlotInfo *b, SlotInfo *result);

// values.c: types, and the slots behind ids.
void decode_type(Decoder *decoder, const Inst *inst);
const Type *type_of_id(Decoder *decoder, Id id);
// The scalar type of a scalar, vector or matrix.
const Type *type_scalar(const Type *type);
// The part of a composite, and its offset in bytes.
Placed placed_part(Decoder *decoder, Placed whole, uint32_t index, uint64_t *offset);
Placed placed_pointee(Decoder *decoder, const Type *pointer);
Leaves leaves_of(Decoder *decoder, Placed placed);
// Fresh slots, in a row.
Slot slots_for(Decoder *decoder, const Type *type);
const Value *value_of(Decoder *decoder, Id id);
// Of the instruction being decoded.
const Value *operand(Decoder *decoder, uint32_t index);
Slot part(Decoder *decoder, const Value *value, uint32_t index);
// Binds `inst`'s id to a value of its type, whose slots the caller fills in.
Value *define(Decoder *decoder, const Inst *inst, Slot **slots);
Value *define_row(Decoder *decoder, const Inst *inst, Slot first);
// The instruction being decoded gives these slots.
void define_as(Decoder *decoder, const Slot *slots, size_t count);

// Each of these decodes the current instruction if it is of its kind, and says whether it was.
bool decode_arithmetic(Decoder *decoder);
bool decode_composite(Decoder *decoder);
bool decode_matrix(Decoder *decoder);
bool decode_access(Decoder *decoder);
bool decode_synchronization(Decoder *decoder);
bool decode_image(Decoder *decoder);
bool decode_dot_product(Decoder *decoder);
bool decode_cooperative_matrix(Decoder *decoder);
bool decode_fragment(Decoder *decoder);
bool decode_amd_core(Decoder *decoder);
bool decode_amd_extended(Decoder *decoder, const char *set);

// extended.c
void decode_extended(Decoder *decoder);
// geometry.c: GLSL.std.450 on whole vectors and matrices.
bool decode_geometric(Decoder *decoder, enum GLSLstd450 function);
// packing.c
bool decode_packing(Decoder *decoder, enum GLSLstd450 function);
// Cuts or joins integers of one width into `count` of another, lowest bits first.
void emit_repack(Decoder *decoder, const Slot *from, uint32_t from_count, uint32_t bits, Slot *to,
                 uint32_t count);
// wrapping.c: as emit_integer, but undefined where it wraps against the instruction's decorations.
Slot emit_checked(Decoder *decoder, IntegerOp code, Slot a, Slot b);
// access.c
// Gives the first of the slots that hold the value.
Slot emit_load(Decoder *decoder, const Value *pointer);
void emit_store(Decoder *decoder, const Value *pointer, const Slot *values, uint32_t count);
Op memory_op(Decoder *decoder, OpKind kind, const Value *pointer, Leaves leaves);
// variables.c
void decode_variable(Decoder *decoder);
void decode_case_objects(Decoder *decoder);
// SubgroupLocalInvocationId, whether or not the module declares it.
Slot slot_lane_id(Decoder *decoder);
// The pointer where the condition holds; elsewhere, one at which a texel may be stored unseen.
Slot emit_discard_unless(Decoder *decoder, Slot condition, Slot pointer);
// fragment.c
static inline bool is_drawn(const Decoder *decoder) {
    return decoder->code->entry_point.stage == SHADER_FRAGMENT;
}

// Gives the current variable's slots their inputs, if it is one that only fragments have.
bool bind_fragment_input(Decoder *decoder, Slot first, uint32_t count);
// At a return from the entry point: writes the outputs to the colour targets.
void emit_color_stores(Decoder *decoder);
Slot emit_derivative(Decoder *decoder, DerivativeOp code, uint32_t axis, Slot a);
// collectives.c
GroupSite *site_new(Decoder *decoder, const GroupCall *call);
void emit_collective(Decoder *decoder, CollectiveOp code, Slot value, NoteKind kind);
// Sees to it that the descriptors of the current instruction are uniform where they must be.
void check_descriptors(Decoder *decoder);
// Likewise for its result, if that is decorated Uniform.
void check_uniform_result(Decoder *decoder);
// addresses.c
// The pointer's slot, as a load or a store takes it.
Slot pointer_to_access(Decoder *decoder, const Value *pointer);
// `result`, which is that of the op on `a` and `b`, allowing for either to be a device address.
Slot follow_addresses(Decoder *decoder, IntegerOp code, Slot a, Slot b, Slot result);
// matrices.c
void fill_matrix_type(Decoder *decoder, Type *type);
// For an instruction that names a part of the type.
void refuse_matrix_elements(Decoder *decoder, const Type *type);

// SPV_AMD_shader_ballot with the OpGroup instructions that it brings, SPV_AMD_gcn_shader,
// SPV_AMD_shader_trinary_minmax and the shader clock. Each is built from subgroup ops and formulas.
#include "oracle/code/formula.h"

#include <spirv/unified1/AMD_shader_ballot.h>

// The instructions of the other two sets.
enum {
    CUBE_FACE_INDEX = 1,
    CUBE_FACE_COORDINATE,
    TIME,
    FIRST_TRINARY = 1, // minimum, maximum and middle, each of floats, unsigned and signed integers
    LAST_TRINARY = 9,
};

enum {
    QUAD_MASK = 3,
    SWIZZLE_MASK = 31,
};

// Gives the first of the result's slots.
static Slot emit_group_op(Decoder *decoder, GroupCall call, const Slot *values, Slot index) {
    Op op = {.kind = OP_GROUP, .site = site_new(decoder, &call), .a = index};
    op.values = slots_kept(decoder, values, call.type.components);
    op.value_count = call.type.components;
    ValueType result = group_call_result_type(&call);
    op.result = (Slot)decoder->code->slots.count;
    for (; op.result_count < result.components; op.result_count++) {
        slot_new(decoder, scalar_bits(result.scalar));
    }
    emit(decoder, op);
    return op.result;
}

// The operand is a scalar or vector of the result's type.
static const Value *numbers(Decoder *decoder, uint32_t index, ValueType *type) {
    const Value *value = operand(decoder, index);
    if (!module_value_type(decoder->code->module, value->type->id, type) ||
        value->type->id != decoder->inst->type || value->count != type->components) {
        decode_malformed(decoder, "has the wrong types");
        return NULL;
    }
    return value;
}

static void decode_arithmetic_group(Decoder *decoder, uint32_t row) {
    static const GroupOp OPS[] = {GROUP_IADD, GROUP_FADD, GROUP_FMIN, GROUP_UMIN,
                                  GROUP_SMIN, GROUP_FMAX, GROUP_UMAX, GROUP_SMAX};
    static const GroupForm FORMS[] = {[SpvGroupOperationReduce] = FORM_PLAIN,
                                      [SpvGroupOperationInclusiveScan] = FORM_INCLUSIVE,
                                      [SpvGroupOperationExclusiveScan] = FORM_EXCLUSIVE};
    GroupCall call = {.op = OPS[row]};
    uint32_t operation = inst_word(decoder->inst, 1);
    const Value *value = numbers(decoder, 2, &call.type);
    bool wants_floats = group_op_info(call.op)->scalars & SCALARS_FLOAT;
    if (!value || operation >= COUNT_OF(FORMS) ||
        scalar_is_float(call.type.scalar) != wants_floats) {
        decode_malformed(decoder, "has the wrong operands");
        return;
    }
    call.form = FORMS[operation];
    define_row(decoder, decoder->inst, emit_group_op(decoder, call, value->slots, 0));
}

static void decode_vote_or_broadcast(Decoder *decoder) {
    SpvOp op = decoder->inst->op;
    GroupCall call = {.op = op == SpvOpGroupAll   ? GROUP_ALL
                            : op == SpvOpGroupAny ? GROUP_ANY
                                                  : GROUP_BROADCAST};
    const Value *value = numbers(decoder, 1, &call.type);
    Slot index = op == SpvOpGroupBroadcast ? part(decoder, operand(decoder, 2), 0) : 0;
    if (value && op != SpvOpGroupBroadcast && value->count != 1) {
        decode_malformed(decoder, "has the wrong types");
    } else if (value) {
        define_row(decoder, decoder->inst, emit_group_op(decoder, call, value->slots, index));
    }
}

static void define_clock(Decoder *decoder) {
    Slot *slots = NULL;
    const Value *result = define(decoder, decoder->inst, &slots);
    for (uint32_t i = 0; i < result->count; i++) {
        Slot zero = slot_constant(decoder, type_scalar(result->type)->bits, 0);
        slots[i] = emit_open(decoder, zero, NOTE_CLOCK);
    }
}

bool decode_amd_core(Decoder *decoder) {
    SpvOp op = decoder->inst->op;
    if (op == SpvOpReadClockKHR) {
        define_clock(decoder);
        return true;
    }
    bool whole = op >= SpvOpGroupAll && op <= SpvOpGroupSMax;
    if (!whole && (op < SpvOpGroupIAddNonUniformAMD || op > SpvOpGroupSMaxNonUniformAMD)) {
        return false;
    }
    const SlotInfo *scope = slot_info(decoder, part(decoder, operand(decoder, 0), 0));
    if (!scope->constant || scope->low != SpvScopeSubgroup) {
        decode_unsupported(decoder, "Op%s of another scope than Subgroup", spirv_op_name(op));
    }
    if (whole) {
        emit_collective(decoder, COLLECTIVE_ALL_ARRIVE, 0, NOTE_PART_OF_SUBGROUP);
    }
    if (op <= SpvOpGroupBroadcast) {
        decode_vote_or_broadcast(decoder);
    } else {
        decode_arithmetic_group(decoder,
                                op - (whole ? SpvOpGroupIAdd : SpvOpGroupIAddNonUniformAMD));
    }
    return true;
}

static Slot swizzle_source(Decoder *decoder, bool masked) {
    const Value *pattern = operand(decoder, 3);
    Slot lane = slot_lane_id(decoder);
    Slot source = 0;
    if (masked) {
        source = emit_integer(decoder, INTEGER_AND, lane, part(decoder, pattern, 0));
        source = emit_integer(decoder, INTEGER_OR, source, part(decoder, pattern, 1));
        source = emit_integer(decoder, INTEGER_XOR, source, part(decoder, pattern, 2));
    } else {
        Slot place = emit_immediate(decoder, INTEGER_AND, lane, QUAD_MASK);
        source = part(decoder, pattern, 0);
        for (uint32_t i = 1; i <= QUAD_MASK; i++) {
            source = emit_select(decoder, emit_immediate(decoder, INTEGER_EQUAL, place, i),
                                 part(decoder, pattern, i), source);
        }
    }
    uint64_t within = masked ? SWIZZLE_MASK : QUAD_MASK;
    return emit_integer(decoder, INTEGER_OR, emit_immediate(decoder, INTEGER_AND, source, within),
                        emit_immediate(decoder, INTEGER_AND, lane, ~within));
}

static void decode_swizzle(Decoder *decoder, bool masked) {
    GroupCall call = {.op = masked ? GROUP_AMD_SWIZZLE_MASKED : GROUP_AMD_SWIZZLE};
    const Value *value = numbers(decoder, 2, &call.type);
    if (value) {
        Slot source = swizzle_source(decoder, masked);
        define_row(decoder, decoder->inst, emit_group_op(decoder, call, value->slots, source));
    }
}

static void decode_write_invocation(Decoder *decoder) {
    GroupCall call = {.op = GROUP_AMD_WRITE};
    const Value *value = numbers(decoder, 2, &call.type);
    if (!value) {
        return;
    }
    Slot index = part(decoder, operand(decoder, 4), 0);
    emit_collective(decoder, COLLECTIVE_UNIFORM, index, NOTE_NOT_UNIFORM);
    Slot chosen = emit_integer(decoder, INTEGER_EQUAL, slot_lane_id(decoder), index);
    Slot slots[4] = {0};
    for (uint32_t i = 0; i < value->count; i++) {
        Slot written = part(decoder, operand(decoder, 3), i);
        emit_collective(decoder, COLLECTIVE_UNIFORM, written, NOTE_NOT_UNIFORM);
        slots[i] = emit_guard_below(decoder, emit_select(decoder, chosen, written, value->slots[i]),
                                    index, decoder->code->geometry.subgroup_size, NOTE_BAD_OPERAND);
    }
    define_row(decoder, decoder->inst, emit_group_op(decoder, call, slots, 0));
}

static void decode_masked_bit_count(Decoder *decoder) {
    Slot mask = emit_resize(decoder, part(decoder, operand(decoder, 2), 0), 64, false);
    Slot own = emit_integer(decoder, INTEGER_SHIFT_LEFT, slot_constant(decoder, 64, 1),
                            slot_lane_id(decoder));
    mask =
        emit_integer(decoder, INTEGER_AND, mask, emit_immediate(decoder, INTEGER_SUBTRACT, own, 1));
    Slot count =
        emit_resize(decoder, emit_integer(decoder, INTEGER_COUNT_BITS, mask, 0), 32, false);
    define_as(decoder, &count, 1);
}

// Vulkan, Cube Map Face Selection: z wins a tie, and then y.
static void decode_cube_face(Decoder *decoder, bool coordinates) {
    Slot p[3];
    Slot size[3];
    Slot negative[3];
    for (uint32_t i = 0; i < 3; i++) {
        p[i] = part(decoder, operand(decoder, 2), i);
        size[i] = emit_float(decoder, FLOAT_ABS, p[i], 0);
        negative[i] = LESS(p[i], NUMBER(p[i], 0));
    }
    Slot minus_y = NEGATED(p[1]);
    Slot by_axis[3][4] = {
        {emit_select(decoder, negative[0], p[2], NEGATED(p[2])), minus_y},
        {p[0], emit_select(decoder, negative[1], NEGATED(p[2]), p[2])},
        {emit_select(decoder, negative[2], NEGATED(p[0]), p[0]), minus_y},
    };
    enum {
        S,
        T,
        MAJOR,
        FACE
    };
    Slot *chosen = by_axis[0];
    for (uint32_t axis = 0; axis < 3; axis++) {
        by_axis[axis][MAJOR] = size[axis];
        by_axis[axis][FACE] = emit_select(decoder, negative[axis], NUMBER(p[0], 2 * axis + 1),
                                          NUMBER(p[0], 2 * axis));
        Slot loses = axis > 0 ? LESS(size[axis], chosen[MAJOR]) : 0;
        for (uint32_t i = S; axis > 0 && i <= FACE; i++) {
            chosen[i] = emit_select(decoder, loses, chosen[i], by_axis[axis][i]);
        }
    }
    for (uint32_t i = S; coordinates && i <= T; i++) {
        Slot half = NUMBER(p[0], 0.5);
        chosen[i] = PLUS(TIMES(OVER(chosen[i], chosen[MAJOR]), half), half);
    }
    define_as(decoder, coordinates ? chosen : chosen + FACE, coordinates ? 2 : 1);
}

// `kind`: 0 for floats, 1 for unsigned integers and 2 for signed ones.
static Slot extreme(Decoder *decoder, uint32_t kind, bool largest, Slot a, Slot b) {
    static const IntegerOp OPS[2][2] = {{INTEGER_UMIN, INTEGER_UMAX}, {INTEGER_SMIN, INTEGER_SMAX}};
    return kind == 0 ? emit_float(decoder, largest ? FLOAT_MAX : FLOAT_MIN, a, b)
                     : emit_integer(decoder, OPS[kind - 1][largest], a, b);
}

static void decode_trinary(Decoder *decoder, uint32_t row) {
    enum {
        MINIMUM,
        MAXIMUM,
        MIDDLE
    };
    uint32_t which = row / 3;
    uint32_t kind = row % 3;
    Slot *slots = NULL;
    uint32_t count = define(decoder, decoder->inst, &slots)->count;
    for (uint32_t i = 0; i < count; i++) {
        Slot x = part(decoder, operand(decoder, 2), i);
        Slot y = part(decoder, operand(decoder, 3), i);
        Slot z = part(decoder, operand(decoder, 4), i);
        slots[i] = extreme(decoder, kind, which == MAXIMUM,
                           extreme(decoder, kind, which != MINIMUM, x, y), z);
        if (which == MIDDLE) {
            slots[i] = extreme(decoder, kind, true, extreme(decoder, kind, false, x, y), slots[i]);
        }
    }
}

bool decode_amd_extended(Decoder *decoder, const char *set) {
    uint32_t number = inst_word(decoder->inst, 1);
    bool ballot = strcmp(set, AMD_BALLOT_EXTENSION) == 0;
    bool gcn = strcmp(set, "SPV_AMD_gcn_shader") == 0;
    bool masked = number == AMD_shader_ballotSwizzleInvocationsMaskedAMD;
    if (ballot && (number == AMD_shader_ballotSwizzleInvocationsAMD || masked)) {
        decode_swizzle(decoder, masked);
    } else if (ballot && number == AMD_shader_ballotWriteInvocationAMD) {
        decode_write_invocation(decoder);
    } else if (ballot && number == AMD_shader_ballotMbcntAMD) {
        decode_masked_bit_count(decoder);
    } else if (gcn && (number == CUBE_FACE_INDEX || number == CUBE_FACE_COORDINATE)) {
        decode_cube_face(decoder, number == CUBE_FACE_COORDINATE);
    } else if (gcn && number == TIME) {
        define_clock(decoder);
    } else if (strcmp(set, "SPV_AMD_shader_trinary_minmax") == 0 && number >= FIRST_TRINARY &&
               number <= LAST_TRINARY) {
        decode_trinary(decoder, number - FIRST_TRINARY);
    } else {
        return false;
    }
    return true;
}

#include "generator/packed.h"

#include "generator/alu.h"
#include "generator/convert.h"
#include "generator/floats.h"
#include "generator/moves.h"

enum {
    NARROW_INTEGERS = 1 << SCALAR_U8 | 1 << SCALAR_I8 | 1 << SCALAR_U16 | 1 << SCALAR_I16,
    WORD_BITS = 32,
    HALF_MAGNITUDE = 31, // the product of two is exact in a half
};

static Value pick_word(Generator *gen) {
    return pick(gen, TYPE_U32, needs_data(gen));
}

// The vector of the type that has a word's bits.
static ValueType parts_type(Scalar scalar) {
    return (ValueType){scalar, WORD_BITS / scalar_bits(scalar)};
}

static Value pick_part(Generator *gen, Value packed, Scalar scalar) {
    uint32_t part = below(gen, WORD_BITS / scalar_bits(scalar));
    if (trait_chance(gen, TRAIT_VECTOR, 50)) {
        return gen_extract(gen, APPLY(gen, SpvOpBitcast, parts_type(scalar), packed), part);
    }
    Value shifted =
        gen_immediate(gen, SpvOpShiftRightLogical, packed, (uint64_t)part * scalar_bits(scalar));
    return convert_integer(gen, shifted, scalar);
}

// A byte or a half of the word, widened in place: what a device without narrow types has.
static Value pick_field(Generator *gen, Value packed) {
    uint32_t width = chance(gen, 60) ? 16 : 8;
    uint32_t first = width * below(gen, WORD_BITS / width);
    if (chance(gen, 50)) {
        packed = gen_immediate(gen, SpvOpShiftLeftLogical, packed, WORD_BITS - width - first);
        return gen_immediate(gen, SpvOpShiftRightArithmetic, packed, WORD_BITS - width);
    }
    packed = gen_immediate(gen, SpvOpShiftRightLogical, packed, first);
    return gen_immediate(gen, SpvOpBitwiseAnd, packed, bits_mask(width));
}

static Value move_fields(Generator *gen) {
    Value packed = pick_word(gen);
    Value own = pick_field(gen, packed);
    Value other = chance(gen, 50) ? pick_field(gen, packed) : pick_word(gen);
    Moved moved = move_across_lanes(gen, chance(gen, 50) ? own : packed, MOVE_ANY);
    Value field = pick_field(gen, moved.value);
    return moved_guard(gen, &moved, combine(gen, pick_operation(gen), field, other));
}

// A word is moved, and its parts are then used.
static Value move_word(Generator *gen, Scalar scalar) {
    Value packed = pick_word(gen);
    Moved moved = move_across_lanes(gen, packed, MOVE_ANY);
    if (!trait_chance(gen, TRAIT_VECTOR, 50)) {
        Value own = pick_part(gen, packed, scalar);
        Value part = pick_part(gen, moved.value, scalar);
        return moved_guard(gen, &moved, combine(gen, pick_operation(gen), part, own));
    }
    ValueType type = parts_type(scalar);
    Value own = APPLY(gen, SpvOpBitcast, type, packed);
    Value parts = APPLY(gen, SpvOpBitcast, type, moved.value);
    if (chance(gen, 50)) {
        parts = pick_swizzle(gen, parts, chance(gen, 50) ? parts : own, type.components);
    }
    return moved_guard(gen, &moved, combine(gen, pick_operation(gen), parts, own));
}

// One part is moved while the others stay in use, and is then widened or packed again.
static Value move_part(Generator *gen, Scalar scalar) {
    Value packed = pick_word(gen);
    Value kept = pick_part(gen, packed, scalar);
    Value part = pick_part(gen, packed, scalar);
    if (chance(gen, 40)) {
        part = combine(gen, pick_operation(gen), part, kept);
    }
    Moved moved = move_across_lanes(gen, part, MOVE_ANY);
    part = chance(gen, 50) ? combine(gen, pick_operation(gen), moved.value, kept) : moved.value;
    if (!trait_chance(gen, TRAIT_VECTOR, 60)) {
        part = convert_integer(gen, part, SCALAR_U32);
        return moved_guard(gen, &moved, combine(gen, pick_operation(gen), part, packed));
    }
    ValueType type = parts_type(scalar);
    Value parts[] = {kept, kept, kept, kept};
    parts[below(gen, type.components)] = part;
    Value vector = gen_instruction(gen, SpvOpCompositeConstruct, type, parts, type.components);
    return moved_guard(gen, &moved, APPLY(gen, SpvOpBitcast, TYPE_U32, vector));
}

// They are odd, since a zero may have either sign, and so either of two words.
static Value pick_halves(Generator *gen, Scalar scalar) {
    Value odd = pick(gen, (ValueType){SCALAR_U32, 2}, needs_data(gen));
    odd = gen_immediate(gen, SpvOpBitwiseAnd, odd, 2 * (uint64_t)HALF_MAGNITUDE);
    odd = gen_immediate(gen, SpvOpISub, odd, HALF_MAGNITUDE);
    Value halves = APPLY(gen, SpvOpConvertSToF, retyped(odd.type, scalar), odd);
    halves.facts.magnitude = HALF_MAGNITUDE;
    return halves;
}

static Value move_halves(Generator *gen) {
    bool native = chance(gen, 60) && gen->plan.scalars & SCALAR_BIT(SCALAR_F16);
    Value own = pick_halves(gen, native ? SCALAR_F16 : SCALAR_F32);
    Value packed = native ? APPLY(gen, SpvOpBitcast, TYPE_U32, own)
                          : gen_extended_as(gen, GLSLstd450PackHalf2x16, TYPE_U32, VALUES(own));
    Moved moved = move_across_lanes(gen, packed, MOVE_UNCHANGED);
    Value halves = native
                       ? APPLY(gen, SpvOpBitcast, own.type, moved.value)
                       : gen_extended_as(gen, GLSLstd450UnpackHalf2x16, own.type, &moved.value, 1);
    halves.facts.magnitude = own.facts.magnitude;
    if (chance(gen, 50)) {
        halves = pick_swizzle(gen, halves, halves, 2);
    }
    if (chance(gen, 40)) {
        halves = gen_extract(gen, halves, below(gen, 2));
        own = gen_extract(gen, own, below(gen, 2));
    }
    if (chance(gen, 30)) {
        halves = float_modify(gen, halves);
    }
    return moved_guard(gen, &moved, combine(gen, pick_operation(gen), halves, own));
}

bool statement_packed_move(Generator *gen) {
    if (!has_trait(gen, TRAIT_PACKED_MOVE) || ops_are_open(gen)) {
        return false;
    }
    ScalarSet narrow = gen->plan.scalars & NARROW_INTEGERS;
    Value result;
    if (trait_chance(gen, TRAIT_VECTOR, 30)) {
        result = move_halves(gen);
    } else if (chance(gen, 15) || !narrow) {
        result = move_fields(gen);
    } else {
        Scalar scalar = (Scalar)tape_member(gen->tape, narrow);
        result = chance(gen, 60) ? move_part(gen, scalar) : move_word(gen, scalar);
    }
    produce(gen, result, NULL);
    return true;
}

#include "generator/pressure.h"

#include "generator/convert.h"
#include "generator/flow.h"
#include "generator/moves.h"
#include "generator/statements.h"

enum {
    // AMD's and NVIDIA's chips have at most so many for a lane, and AMD's so many for a wave.
    VECTOR_REGISTERS = 256,
    SCALAR_REGISTERS = 106,
    SEEDS = 3,
    LEAST_INSTRUCTIONS = 120,
    OTHER_INSTRUCTIONS = 70,
    HELD_PERCENT = 42, // of the rest; each value takes one to make and one to fold
    LONGEST_RUN = 12,
};

// Each component differs, and is as uniform as `needs` asks.
static Value pick_seed(Generator *gen, ValueType type, Needs needs) {
    Value seed = pick(gen, TYPE_U32, needs);
    if (type.components > 1) {
        ValueType words = retyped(type, SCALAR_U32);
        Value copies[] = {seed, seed, seed, seed};
        Value factors[4];
        Random random = tape_stream(gen->tape);
        for (size_t i = 0; i < COUNT_OF(factors); i++) {
            factors[i] = word((uint32_t)random_next(&random) | 1);
        }
        seed = gen_instruction(gen, SpvOpCompositeConstruct, words, copies, type.components);
        seed = gen_binary(gen, SpvOpIMul, seed, constant_vector(gen, words, factors));
    }
    return convert(gen, seed, type, needs);
}

// It loses no bit of either operand. Taking turns keeps a compiler from reordering a run of them.
static Value mix_in_turn(Generator *gen, size_t turn, Value a, Value b) {
    static const SpvOp LOGIC[] = {SpvOpLogicalNotEqual, SpvOpLogicalEqual};
    static const SpvOp INTEGER[] = {SpvOpIAdd, SpvOpBitwiseXor};
    return gen_binary(gen, (a.type.scalar == SCALAR_BOOL ? LOGIC : INTEGER)[turn % 2], a, b);
}

// Each value is made from two earlier ones, so that none is cheaper to make again than to keep.
static Held hold(Generator *gen, ValueType type, bool uniform, uint32_t count) {
    Needs needs = {.uniformity = uniform ? UNIFORM_IN_TANGLE : VARIES_BY_LANE,
                   .exact = true,
                   .varying = !uniform};
    Held held = {POOL_NEW(&gen->pool, Value, SEEDS + count), SEEDS + count};
    for (uint32_t i = 0; i < held.count; i++) {
        held.values[i] = i < SEEDS
                             ? pick_seed(gen, type, needs)
                             : mix_in_turn(gen, i, held.values[i - 1], held.values[i - SEEDS]);
    }
    remember(gen, held.values[SEEDS + below(gen, count)]);
    return held;
}

// From the last down to `first`, so that all of them are live until the fold begins.
static void fold(Generator *gen, const Held *held, uint32_t first, uint32_t end) {
    Value sum = pick(gen, held->values[0].type, (Needs){.exact = !gen->context.in_region});
    while (end > first) {
        end--;
        sum = mix_in_turn(gen, end, sum, held->values[end]);
    }
    produce(gen, sum, NULL);
}

// The widest values fill the registers with the fewest instructions. A bool is a mask of lanes, in
// scalar registers.
static Held hold_many(Generator *gen) {
    uint32_t kind = below(gen, 10);
    bool uniform = kind >= 7;
    bool wide = chance(gen, 70) && gen->plan.scalars & SCALAR_BIT(SCALAR_U64);
    ValueType type = {kind == 6 ? SCALAR_BOOL
                      : wide    ? SCALAR_U64
                                : SCALAR_U32,
                      has_trait(gen, TRAIT_VECTOR) ? 4 : 1};
    uint32_t each = type.components * (type.scalar == SCALAR_U64 ? 2 : 1);
    uint32_t available = kind >= 6 ? SCALAR_REGISTERS : VECTOR_REGISTERS;
    uint32_t registers = available - available / 8 + below(gen, available / 2);
    return hold(gen, type, uniform,
                MIN(registers / each,
                    (MAX(instructions_left(gen), LEAST_INSTRUCTIONS) - OTHER_INSTRUCTIONS) *
                        HELD_PERCENT / 100));
}

// These are used last, so a compiler spills them first.
static Held hold_few(Generator *gen) {
    ValueType type = pick_type(gen);
    type.scalar = scalar_is_float(type.scalar) ? SCALAR_U32 : type.scalar;
    bool uniform = chance(gen, 35);
    return hold(gen, type, uniform, 1 + below(gen, 6));
}

bool statement_pressure(Generator *gen) {
    Frame *frame = gen->frame;
    if (!has_trait(gen, TRAIT_REGISTER_PRESSURE) || frame->held[0].count > 0 || !can_nest(gen) ||
        gen->context.in_region || instructions_left(gen) < LEAST_INSTRUCTIONS) {
        return false;
    }
    frame->held[1] = chance(gen, 60) ? hold_few(gen) : (Held){0};
    frame->held[0] = hold_many(gen);
    uint32_t folds = frame->held[0].count + frame->held[1].count;
    gen->instructions += folds; // so that the statements leave room for them
    statements(gen, 1 + below(gen, 3));
    Value operand = pick(gen, pick_type(gen), (Needs){.exact = true, .varying = true});
    Moved moved = move_across_lanes(gen, operand, MOVE_ANY);
    produce(gen, moved_guard(gen, &moved, moved.value), NULL);
    gen->instructions -= folds;
    for (Held *held = frame->held; held < frame->held + COUNT_OF(frame->held); held++) {
        if (held->count > 0) {
            fold(gen, held, 0, held->count);
        }
        *held = (Held){0};
    }
    return true;
}

bool statement_use_held(Generator *gen) {
    const Held *held = gen->frame->held;
    if (held->count == 0) {
        return false;
    }
    held += chance(gen, 40) && held[1].count > 0;
    uint32_t first = below(gen, held->count);
    uint32_t length = 1 + below(gen, LONGEST_RUN);
    fold(gen, held, first, MIN(first + length, held->count));
    return true;
}

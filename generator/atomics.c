#include "generator/atomics.h"

#include "generator/flow.h"
#include "generator/helpers.h"
#include "generator/inputs.h"
#include "generator/memory.h"
#include "generator/moves.h"
#include "generator/ordering.h"
#include "generator/outputs.h"
#include "generator/statements.h"

// Each of these commutes with itself, and has words of its own.
static const struct {
    SpvOp op;
    uint32_t initial;
} ATOMICS[] = {
    {SpvOpAtomicIAdd, 0},          {SpvOpAtomicISub, 0},
    {SpvOpAtomicXor, 0},           {SpvOpAtomicOr, 0},
    {SpvOpAtomicAnd, UINT32_MAX},  {SpvOpAtomicUMax, 0},
    {SpvOpAtomicUMin, UINT32_MAX}, {SpvOpAtomicSMin, INT32_MAX},
    {SpvOpAtomicSMax, 1U << 31},   {SpvOpAtomicIIncrement, 0},
    {SpvOpAtomicIDecrement, 0},
};

enum {
    WORDS_PER_ATOMIC = 4,
    ATOMIC_WORDS = COUNT_OF(ATOMICS) * WORDS_PER_ATOMIC,
};

// After the words that all invocations share, a slice has one for each.
static uint32_t atomic_slice_words(const Generator *gen) {
    return ATOMIC_WORDS + gen->plan.invocations;
}

static void add_atomics_buffer(Generator *gen) {
    gen->atomics = add_buffer(gen, atomic_slice_words(gen));
    Buffer *buffer = &gen->test.buffers.items[gen->test.buffers.count - 1];
    for (size_t start = 0; start < buffer_words(buffer); start += buffer->slice_words) {
        for (size_t i = 0; i < ATOMIC_WORDS; i++) {
            buffer_set_word(buffer, start + i, ATOMICS[i / WORDS_PER_ATOMIC].initial);
        }
    }
}

SpvOp pick_commuting_atomic(Generator *gen) {
    return ONE_OF(gen, ATOMICS).op;
}

// A compiler has a shorter reduction for a uniform operand, and rewrites some constant ones.
static Value pick_operand(Generator *gen) {
    if (trait_chance(gen, TRAIT_UNIFORM_ATOMIC, 25)) {
        return chance(gen, 50) ? word(1) : pick_constant(gen, TYPE_U32);
    }
    Needs needs = needs_safe(gen);
    needs.uniformity = chance(gen, 30) ? UNIFORM_IN_TANGLE : VARIES_BY_LANE;
    return pick(gen, TYPE_U32, needs);
}

Value gen_atomic(Generator *gen, SpvOp op, Id pointer, SpvScope scope) {
    Module *module = gen->builder.module;
    Operand operands[6] = {ID(pointer), ID(declare_u32(module, scope))};
    operands[2] = ID(declare_u32(module, SpvMemorySemanticsMaskNone));
    size_t count = 3;
    if (op == SpvOpAtomicCompareExchange) {
        operands[count++] = operands[2];
    }
    if (op != SpvOpAtomicIIncrement && op != SpvOpAtomicIDecrement && op != SpvOpAtomicLoad) {
        operands[count++] = ID(value_id(gen, pick_operand(gen)));
    }
    if (op == SpvOpAtomicCompareExchange) {
        operands[count++] = ID(value_id(gen, pick_masked(gen, 1, needs_safe(gen))));
    }
    Inst *old = build(&gen->builder, op, type_id(gen, TYPE_U32), operands, count);
    Facts facts = {.open = true, .tainted = true};
    return clear_in_helpers(gen, emitted(gen, old->id, TYPE_U32, facts));
}

// On an invocation's own word any atomic is exact, and so is what it returns.
static void atomic_on_own_word(Generator *gen, Value slice) {
    static const SpvOp ORDERED[] = {SpvOpAtomicExchange, SpvOpAtomicCompareExchange,
                                    SpvOpAtomicLoad};
    SpvOp op = chance(gen, 50) ? ONE_OF(gen, ORDERED) : pick_commuting_atomic(gen);
    Value index = gen_immediate(gen, SpvOpIAdd, slice, ATOMIC_WORDS);
    index = gen_binary(gen, SpvOpIAdd, index, frame_value(gen, FRAME_LOCAL_INDEX));
    Value old = gen_atomic(gen, op, gen_word_pointer(gen, gen->atomics, index), SpvScopeDevice);
    old.facts.open = false;
    produce(gen, old, NULL);
}

// Which of a few words an atomic takes. It is uniform by the spec, or only in each iteration of a
// loop that lanes have since left, or not at all: a compiler has to tell which.
static Value pick_word_number(Generator *gen) {
    uint32_t form = below(gen, has_trait(gen, TRAIT_UNIFORM_ATOMIC) ? 10 : 6);
    if (form < 4) {
        return word(below(gen, WORDS_PER_ATOMIC));
    }
    Needs needs = needs_safe(gen);
    needs.uniformity = form == 6 || form == 7 ? UNIFORM_IN_TANGLE : VARIES_BY_LANE;
    Value number = pick(gen, TYPE_U32, needs);
    if (form >= 8 && !ops_are_open(gen)) {
        number = move_and_guard(gen, number, MOVE_TO_UNIFORM);
    }
    return gen_immediate(gen, SpvOpBitwiseAnd, number, WORDS_PER_ATOMIC - 1);
}

// Compilers turn an atomic at a uniform address into a reduction and one elected lane's atomic.
// Where its result is used, they take the reduction from a scan instead.
static void atomic_on_common_word(Generator *gen, SpvOp op, Id pointer, SpvScope scope) {
    Value old = gen_atomic(gen, op, pointer, scope);
    (trait_chance(gen, TRAIT_UNIFORM_ATOMIC, 50) ? sink : remember)(gen, old);
}

static Value buffer_slice(Generator *gen) {
    if (!gen->atomics) {
        add_atomics_buffer(gen);
    }
    Value workgroup = frame_value(gen, FRAME_WORKGROUP);
    return gen_immediate(gen, SpvOpIMul, workgroup, atomic_slice_words(gen));
}

static void atomic_in_buffer(Generator *gen) {
    Value slice = buffer_slice(gen);
    uint32_t kind = below(gen, COUNT_OF(ATOMICS));
    // A triangle's number is not uniform.
    Value index = is_fragment(gen) && chance(gen, 70) ? word(0) : slice;
    index = gen_immediate(gen, SpvOpIAdd, index, (uint64_t)kind * WORDS_PER_ATOMIC);
    index = gen_binary(gen, SpvOpIAdd, index, pick_word_number(gen));
    Id pointer = gen_word_pointer(gen, gen->atomics, index);
    atomic_on_common_word(gen, ATOMICS[kind].op, pointer, SpvScopeDevice);
}

static bool can_have_atomic(const Generator *gen) {
    return has_trait(gen, TRAIT_ATOMIC) && !gen->context.in_region;
}

bool statement_atomic(Generator *gen) {
    if (!can_have_atomic(gen)) {
        return false;
    }
    if (chance(gen, 35)) {
        atomic_on_own_word(gen, buffer_slice(gen));
    } else {
        atomic_in_buffer(gen);
    }
    return true;
}

bool statement_uniform_atomic(Generator *gen) {
    if (!has_trait(gen, TRAIT_UNIFORM_ATOMIC) || !can_have_atomic(gen)) {
        return false;
    }
    const Tallies *tallies = &gen->frame->tallies;
    if (tallies->array && chance(gen, 85)) {
        Id pointer = shared_element(gen, tallies->array, pick_word_number(gen));
        atomic_on_common_word(gen, tallies->op, pointer, SpvScopeWorkgroup);
    } else {
        atomic_in_buffer(gen);
    }
    return true;
}

bool statement_shared_tallies(Generator *gen) {
    Tallies *tallies = &gen->frame->tallies;
    if (!has_trait(gen, TRAIT_UNIFORM_ATOMIC) || !has_trait(gen, TRAIT_SHARED_MEMORY) ||
        !can_have_atomic(gen) || tallies->array || !can_nest(gen) || !can_meet_workgroup(gen) ||
        gen->context.repeats > 1 || !has_shared_room(gen, TYPE_U32)) {
        return false;
    }
    Id array = declare_shared_array(gen, TYPE_U32);
    Value own = frame_value(gen, FRAME_LOCAL_INDEX);
    Value initial = pick(gen, TYPE_U32, needs_safe(gen));
    gen_shared_store(gen, shared_element(gen, array, own), initial);
    gen_workgroup_barrier(gen);

    // Every invocation must come to the second barrier.
    Construct *construct = gen->context.construct;
    bool was_sealed = construct->sealed;
    construct->sealed = true;
    *tallies = (Tallies){array, pick_commuting_atomic(gen)};
    statements(gen, 1 + below(gen, 3));
    *tallies = (Tallies){0};
    construct->sealed = was_sealed;
    if (can_meet_workgroup(gen)) {
        gen_workgroup_barrier(gen);
        Facts facts = {.tainted = true, .from_op = true};
        produce(gen, gen_shared_load(gen, shared_element(gen, array, own), facts), NULL);
    }
    return true;
}

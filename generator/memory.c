#include "generator/memory.h"

#include "generator/flow.h"
#include "generator/inputs.h"
#include "generator/subgroup.h"

// Each of these commutes with itself, and has words of its own.
static const struct {
    SpvOp op;
    uint32_t initial;
} ATOMICS[] = {
    {SpvOpAtomicIAdd, 0},          {SpvOpAtomicISub, 0},
    {SpvOpAtomicXor, 0},           {SpvOpAtomicOr, 0},
    {SpvOpAtomicAnd, UINT32_MAX},  {SpvOpAtomicUMax, 0},
    {SpvOpAtomicUMin, UINT32_MAX}, {SpvOpAtomicSMin, INT32_MAX},
    {SpvOpAtomicSMax, 1U << 31},
};

enum {
    WORDS_PER_ATOMIC = 2,
    ATOMIC_WORDS = COUNT_OF(ATOMICS) * WORDS_PER_ATOMIC,
    SHARED_MEMORY_WORDS = 4096, // the least that Vulkan allows
};

static void add_atomics_buffer(Generator *gen) {
    gen->atomics = add_buffer(gen, ATOMIC_WORDS);
    Buffer *buffer = &gen->test.buffers.items[gen->test.buffers.count - 1];
    for (size_t i = 0; i < buffer_words(buffer); i++) {
        buffer_set_word(buffer, i, ATOMICS[i % ATOMIC_WORDS / WORDS_PER_ATOMIC].initial);
    }
}

// Compilers turn an atomic at a uniform address into a reduction and one elected lane's atomic.
bool statement_atomic(Generator *gen) {
    if (!has_trait(gen, TRAIT_ATOMIC) || gen->context.in_region) {
        return false;
    }
    if (!gen->atomics) {
        add_atomics_buffer(gen);
    }
    Module *module = gen->builder.module;
    uint32_t kind = below(gen, COUNT_OF(ATOMICS));
    Value index = gen_immediate(gen, SpvOpIMul, frame_value(gen, FRAME_WORKGROUP), ATOMIC_WORDS);
    index = gen_immediate(gen, SpvOpIAdd, index, (uint64_t)kind * WORDS_PER_ATOMIC);
    if (chance(gen, 35)) {
        Value which = pick_masked(gen, WORDS_PER_ATOMIC - 1, needs_safe(gen));
        index = gen_binary(gen, SpvOpIAdd, index, which);
    }
    Id operand = value_id(gen, pick(gen, TYPE_U32, needs_safe(gen)));
    Id pointer = gen_word_pointer(gen, gen->atomics, index);
    Id scope = declare_u32(module, SpvScopeDevice);
    Id relaxed = declare_u32(module, SpvMemorySemanticsMaskNone);
    Id old = BUILD(&gen->builder, ATOMICS[kind].op, type_id(gen, TYPE_U32), ID(pointer), ID(scope),
                   ID(relaxed), ID(operand));
    remember(gen, emitted(gen, old, TYPE_U32, (Facts){.open = true, .tainted = true}));
    return true;
}

static void workgroup_barrier(Generator *gen) {
    Module *module = gen->builder.module;
    Id scope = declare_u32(module, SpvScopeWorkgroup);
    Id semantics = declare_u32(module, SpvMemorySemanticsAcquireReleaseMask |
                                           SpvMemorySemanticsWorkgroupMemoryMask);
    EFFECT(gen, SpvOpControlBarrier, ID(scope), ID(scope), ID(semantics));
}

// Waits for the stores, and gives the LocalInvocationIndex of one that may now be read.
static Value synchronize(Generator *gen) {
    Value other;
    if (chance(gen, 35) && can_use(gen, GROUP_BARRIER, SCALAR_BOOL) &&
        can_use(gen, GROUP_BROADCAST_FIRST, SCALAR_U32)) {
        gen_op(gen, GROUP_BARRIER, constant(TYPE_BOOL, 1));
        other = gen_op(gen, GROUP_BROADCAST_FIRST, frame_value(gen, FRAME_LOCAL_INDEX));
    } else {
        workgroup_barrier(gen);
        other = pick(gen, TYPE_U32, needs_safe(gen));
    }
    return gen_immediate(gen, SpvOpUMod, other, gen->plan.invocations);
}

// No branch, and no jump so far, has parted any invocation from the rest.
static bool has_whole_workgroup(const Generator *gen) {
    for (const Construct *at = gen->context.construct; at; at = at->outer.construct) {
        if (at->split != UNIFORM_IN_WORKGROUP) {
            return false;
        }
    }
    return gen->context.tangle == TANGLE_CONVERGED;
}

// A function that is called again may be called from anywhere, so only main has barriers.
bool statement_exchange(Generator *gen) {
    uint32_t invocations = gen->plan.invocations;
    if (!has_trait(gen, TRAIT_SHARED_MEMORY) || !gen->frame->is_main || !has_whole_workgroup(gen) ||
        gen->shared_words + invocations > SHARED_MEMORY_WORDS) {
        return false;
    }
    gen->shared_words += invocations;
    Module *module = gen->builder.module;
    Operand element = ID(type_id(gen, TYPE_U32));
    Operand length = ID(declare_u32(module, invocations));
    Id type = declare_global(module, SpvOpTypeArray, 0, OPERANDS(element, length));
    Id array = declare_variable(module, SpvStorageClassWorkgroup, type);

    Value value = pick(gen, TYPE_U32, needs_safe(gen));
    Value own = frame_value(gen, FRAME_LOCAL_INDEX);
    gen_store(gen, gen_element(gen, array, SpvStorageClassWorkgroup, TYPE_U32, own), value);
    Id pointer = gen_element(gen, array, SpvStorageClassWorkgroup, TYPE_U32, synchronize(gen));
    produce(gen, gen_load(gen, pointer, TYPE_U32, facts_forget(value.facts)), NULL);
    if (gen->context.repeats > 1) {
        workgroup_barrier(gen); // before the next iteration's stores
    }
    return true;
}

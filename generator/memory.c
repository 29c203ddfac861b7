#include "generator/memory.h"

#include "generator/atomics.h"
#include "generator/flow.h"
#include "generator/inputs.h"
#include "generator/ordering.h"
#include "generator/subgroup.h"

enum {
    SHARED_MEMORY_WORDS = 4096, // the least that Vulkan allows
};

// With room for any padding.
static uint32_t shared_array_words(const Generator *gen, ValueType element) {
    uint32_t words = (scalar_bits(element.scalar) + 31) / 32 * (element.components > 1 ? 4 : 1);
    return words * (gen->plan.invocations + 1);
}

bool has_shared_room(const Generator *gen, ValueType element) {
    return gen->shared_words + shared_array_words(gen, element) <= SHARED_MEMORY_WORDS;
}

Id declare_shared_array(Generator *gen, ValueType element) {
    gen->shared_words += shared_array_words(gen, element);
    Id type = array_type_id(gen, element, gen->plan.invocations);
    return declare_variable(gen->builder.module, SpvStorageClassWorkgroup, type);
}

void gen_workgroup_barrier(Generator *gen) {
    Module *module = gen->builder.module;
    Id scope = declare_u32(module, SpvScopeWorkgroup);
    Id semantics = declare_u32(module, SpvMemorySemanticsAcquireReleaseMask |
                                           SpvMemorySemanticsWorkgroupMemoryMask);
    EFFECT(gen, SpvOpControlBarrier, ID(scope), ID(scope), ID(semantics));
}

Id shared_element(Generator *gen, Id array, Value invocation) {
    Value index = gen_immediate(gen, SpvOpUMod, invocation, gen->plan.invocations);
    return gen_element(gen, array, SpvStorageClassWorkgroup, TYPE_U32, index);
}

// Waits for the stores, and gives an element that may now be read.
static Id synchronize(Generator *gen, Id array) {
    if (chance(gen, 35) && can_use(gen, GROUP_BARRIER, SCALAR_BOOL) &&
        can_use(gen, GROUP_BROADCAST_FIRST, SCALAR_U32)) {
        gen_op(gen, GROUP_BARRIER, constant(TYPE_BOOL, 1));
        Value own = frame_value(gen, FRAME_LOCAL_INDEX);
        return shared_element(gen, array, gen_op(gen, GROUP_BROADCAST_FIRST, own));
    }
    gen_workgroup_barrier(gen);
    Needs needs = needs_safe(gen);
    needs.uniformity = chance(gen, 30) ? UNIFORM_IN_TANGLE : VARIES_BY_LANE;
    Id element = shared_element(gen, array, pick(gen, TYPE_U32, needs));
    if (trait_chance(gen, TRAIT_ATOMIC, 70)) {
        gen_atomic(gen, pick_commuting_atomic(gen), element, SpvScopeWorkgroup);
        gen_workgroup_barrier(gen);
    }
    return element;
}

// No branch, and no jump so far, has separated any invocation from the rest. A function that is
// called again may be called from anywhere, so only main has barriers.
bool can_meet_workgroup(const Generator *gen) {
    for (const Construct *at = gen->context.construct; at; at = at->outer.construct) {
        if (at->split != UNIFORM_IN_WORKGROUP) {
            return false;
        }
    }
    return !is_fragment(gen) && gen->frame->is_main && gen->context.tangle == TANGLE_CONVERGED;
}

bool statement_exchange(Generator *gen) {
    if (!has_trait(gen, TRAIT_SHARED_MEMORY) || !can_meet_workgroup(gen) ||
        !has_shared_room(gen, TYPE_U32)) {
        return false;
    }
    Id array = declare_shared_array(gen, TYPE_U32);
    Value value = pick(gen, TYPE_U32, needs_safe(gen));
    Value own = frame_value(gen, FRAME_LOCAL_INDEX);
    gen_shared_store(gen, gen_element(gen, array, SpvStorageClassWorkgroup, TYPE_U32, own), value);
    Id pointer = synchronize(gen, array);
    produce(gen, gen_shared_load(gen, pointer, facts_forget(value.facts)), NULL);
    if (gen->context.repeats > 1) {
        gen_workgroup_barrier(gen); // before the next iteration's stores
    }
    return true;
}

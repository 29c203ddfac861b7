// Nothing promises that one subgroup makes progress while another waits, so no message is polled
// for. A control barrier says when it has been sent, but leaves its storage class out: only the
// release and the acquire put the message itself in order.
#include "generator/ordering.h"

#include "generator/inputs.h"
#include "generator/memory.h"
#include "generator/subgroup.h"

enum {
    SHARED = SpvMemorySemanticsWorkgroupMemoryMask,
    BUFFERS = SpvMemorySemanticsUniformMemoryMask,
    IMAGES = SpvMemorySemanticsImageMemoryMask,
    ACQUIRE = SpvMemorySemanticsAcquireMask,
    RELEASE = SpvMemorySemanticsReleaseMask,
    BOTH = SpvMemorySemanticsAcquireReleaseMask,
    AVAILABLE = SpvMemorySemanticsMakeAvailableMask,
    VISIBLE = SpvMemorySemanticsMakeVisibleMask,
};

static bool has_vulkan_model(const Generator *gen) {
    return has_trait(gen, TRAIT_MEMORY_MODEL);
}

void declare_memory_model(Generator *gen) {
    Module *module = gen->builder.module;
    if (!has_vulkan_model(gen)) {
        return;
    }
    declare_feature(module, FEATURE_MEMORY_MODEL);
    declare_capability(module, SpvCapabilityVulkanMemoryModelDeviceScope);
    if (module->version < SPIRV_VERSION(5)) {
        declare_extension(module, "SPV_KHR_vulkan_memory_model");
    }
    module->sections[SECTION_MEMORY_MODEL].first->operands[1].word = SpvMemoryModelVulkan;
}

static Operand number(Generator *gen, uint32_t value) {
    return ID(declare_u32(gen->builder.module, value));
}

// `least` is Subgroup or Workgroup, and is the likeliest.
static SpvScope pick_scope(Generator *gen, SpvScope least) {
    const SpvScope scopes[] = {least, least, SpvScopeWorkgroup, SpvScopeDevice,
                               has_vulkan_model(gen) ? SpvScopeQueueFamily : SpvScopeDevice};
    return ONE_OF(gen, scopes);
}

// In the Vulkan model, its own availability or visibility operation has `scope`; Invocation: none.
static void store_within(Generator *gen, Id pointer, Value value, SpvScope scope) {
    Operand operands[4] = {ID(pointer), ID(value_id(gen, value)),
                           LITERAL(SpvMemoryAccessNonPrivatePointerMask)};
    size_t count = has_vulkan_model(gen) ? 3 : 2;
    if (has_vulkan_model(gen) && scope != SpvScopeInvocation) {
        operands[2].word |= SpvMemoryAccessMakePointerAvailableMask;
        operands[count++] = number(gen, scope);
    }
    gen_effect(gen, SpvOpStore, operands, count);
}

static Value load_within(Generator *gen, Id pointer, Facts facts, SpvScope scope) {
    Operand operands[3] = {ID(pointer), LITERAL(SpvMemoryAccessNonPrivatePointerMask)};
    size_t count = has_vulkan_model(gen) ? 2 : 1;
    if (has_vulkan_model(gen) && scope != SpvScopeInvocation) {
        operands[1].word |= SpvMemoryAccessMakePointerVisibleMask;
        operands[count++] = number(gen, scope);
    }
    Id id = build(&gen->builder, SpvOpLoad, type_id(gen, TYPE_U32), operands, count)->id;
    return emitted(gen, id, TYPE_U32, facts);
}

void gen_shared_store(Generator *gen, Id pointer, Value value) {
    store_within(gen, pointer, value, SpvScopeWorkgroup);
}

Value gen_shared_load(Generator *gen, Id pointer, Facts facts) {
    return load_within(gen, pointer, facts, SpvScopeWorkgroup);
}

static void gen_fence(Generator *gen, SpvScope scope, uint32_t semantics) {
    if (scope == SpvScopeSubgroup) {
        declare_feature(gen->builder.module, FEATURE_BASIC);
    }
    Operand memory = number(gen, scope);
    Operand mask = number(gen, semantics);
    EFFECT(gen, SpvOpMemoryBarrier, memory, mask);
}

static void gen_barrier(Generator *gen, SpvScope execution, uint32_t semantics) {
    Operand scope = number(gen, execution);
    Operand mask = number(gen, semantics);
    EFFECT(gen, SpvOpControlBarrier, scope, scope, mask);
}

static bool has_subgroup_scope(const Generator *gen) {
    return can_use(gen, GROUP_BARRIER, SCALAR_BOOL);
}

bool statement_fence(Generator *gen) {
    static const uint32_t ORDERS[] = {BOTH, BOTH, ACQUIRE, RELEASE};
    static const uint32_t CLASSES[] = {SHARED, BUFFERS, SHARED | BUFFERS,
                                       SHARED | BUFFERS | IMAGES};
    if (!has_trait(gen, TRAIT_FENCE)) {
        return false;
    }
    SpvScope scope =
        pick_scope(gen, has_subgroup_scope(gen) ? SpvScopeSubgroup : SpvScopeWorkgroup);
    uint32_t order = ONE_OF(gen, ORDERS);
    uint32_t classes = ONE_OF(gen, CLASSES);
    if (is_fragment(gen)) { // it has no workgroup
        scope = scope == SpvScopeWorkgroup ? SpvScopeDevice : scope;
        classes = (classes | BUFFERS) & ~(uint32_t)SHARED;
    }
    gen_fence(gen, scope, order | classes);
    return true;
}

typedef struct {
    Id array;       // in shared memory
    uint32_t class; // of the message: SHARED or BUFFERS. Its flags are in the other
    SpvScope reach; // Subgroup or Workgroup: where its reader may be
    bool has_flush; // the semantics make it available and visible, not its store and load
    Facts facts;
} PassedMessage;

static uint32_t flag_class(const PassedMessage *message) {
    return message->class ^ (SHARED | BUFFERS);
}

// An invocation's word of that class.
static Id word_of(Generator *gen, const PassedMessage *message, uint32_t class, Value invocation) {
    if (class == SHARED) {
        return gen_element(gen, message->array, SpvStorageClassWorkgroup, TYPE_U32, invocation);
    }
    if (!gen->messages) {
        gen->messages = add_buffer(gen, gen->plan.invocations);
        if (!has_vulkan_model(gen)) {
            declare_in(gen->builder.module, SECTION_ANNOTATIONS, SpvOpDecorate,
                       OPERANDS(ID(gen->messages), LITERAL(SpvDecorationCoherent)));
        }
    }
    Value workgroup = frame_value(gen, FRAME_WORKGROUP);
    Value slice = gen_immediate(gen, SpvOpIMul, workgroup, gen->plan.invocations);
    return gen_word_pointer(gen, gen->messages, gen_binary(gen, SpvOpIAdd, slice, invocation));
}

static uint32_t releasing(const PassedMessage *message) {
    return message->class | RELEASE | (message->has_flush ? AVAILABLE : 0);
}

static uint32_t acquiring(const PassedMessage *message) {
    return message->class | ACQUIRE | (message->has_flush ? VISIBLE : 0);
}

static SpvScope access_scope(Generator *gen, const PassedMessage *message) {
    return message->has_flush ? SpvScopeInvocation : pick_scope(gen, message->reach);
}

static void send(Generator *gen, PassedMessage *message) {
    Value value = pick(gen, TYPE_U32, needs_safe(gen));
    Id pointer = word_of(gen, message, message->class, frame_value(gen, FRAME_LOCAL_INDEX));
    store_within(gen, pointer, value, access_scope(gen, message));
    message->facts = facts_forget(value.facts);
    message->facts.uniformity = VARIES_BY_LANE;
    message->facts.tainted = true;
}

static Value pick_sender(Generator *gen, const PassedMessage *message) {
    if (message->reach == SpvScopeSubgroup) {
        Value first = gen_op(gen, GROUP_BROADCAST_FIRST, frame_value(gen, FRAME_LOCAL_INDEX));
        return gen_immediate(gen, SpvOpUMod, first, gen->plan.invocations);
    }
    Needs needs = needs_safe(gen);
    needs.uniformity = chance(gen, 30) ? UNIFORM_IN_TANGLE : VARIES_BY_LANE;
    return gen_immediate(gen, SpvOpUMod, pick(gen, TYPE_U32, needs), gen->plan.invocations);
}

static void take(Generator *gen, const PassedMessage *message, Value sender) {
    Id pointer = word_of(gen, message, message->class, sender);
    produce(gen, load_within(gen, pointer, message->facts, access_scope(gen, message)), NULL);
}

static void pass_by_fences(Generator *gen, PassedMessage *message) {
    send(gen, message);
    gen_fence(gen, pick_scope(gen, message->reach), releasing(message));
    gen_barrier(gen, message->reach, chance(gen, 50) ? BOTH | flag_class(message) : 0);
    gen_fence(gen, pick_scope(gen, message->reach), acquiring(message));
    take(gen, message, pick_sender(gen, message));
}

// `value` is NULL for a load, whose result is exact here.
static void gen_flag_atomic(Generator *gen, SpvOp op, Id pointer, uint32_t semantics,
                            const Value *value) {
    Operand operands[4] = {ID(pointer), number(gen, pick_scope(gen, SpvScopeWorkgroup))};
    operands[2] = number(gen, semantics);
    operands[3] = value ? ID(value_id(gen, *value)) : ID(0);
    if (op == SpvOpAtomicStore) {
        gen_effect(gen, op, operands, 4);
        return;
    }
    Id id = build(&gen->builder, op, type_id(gen, TYPE_U32), operands, value ? 4 : 3)->id;
    Value found = emitted(gen, id, TYPE_U32, (Facts){.tainted = true});
    if (!value) {
        produce(gen, found, NULL);
    }
}

// Each sender has a flag, or all update the first: then a load of it ends all their release
// sequences.
static void pass_by_atomics(Generator *gen, PassedMessage *message) {
    static const SpvOp UPDATES[] = {SpvOpAtomicIAdd, SpvOpAtomicXor, SpvOpAtomicUMax};
    uint32_t class = flag_class(message);
    bool has_counter = chance(gen, 50);
    Value value = pick(gen, TYPE_U32, needs_safe(gen));
    Id flag = word_of(gen, message, class, frame_value(gen, FRAME_LOCAL_INDEX));
    if (has_counter) {
        gen_flag_atomic(gen, SpvOpAtomicStore, flag, 0, &value);
        gen_barrier(gen, SpvScopeWorkgroup, BOTH | class);
        flag = word_of(gen, message, class, word(0));
    }
    send(gen, message);
    SpvOp op = has_counter ? ONE_OF(gen, UPDATES) : SpvOpAtomicStore;
    gen_flag_atomic(gen, op, flag, releasing(message), &value);
    gen_barrier(gen, SpvScopeWorkgroup, BOTH | class);
    Value sender = pick_sender(gen, message);
    flag = has_counter ? flag : word_of(gen, message, class, sender);
    bool has_fence = chance(gen, 30);
    gen_flag_atomic(gen, SpvOpAtomicLoad, flag, has_fence ? 0 : acquiring(message), NULL);
    if (has_fence) {
        gen_fence(gen, pick_scope(gen, SpvScopeWorkgroup), acquiring(message) | class);
    }
    take(gen, message, sender);
}

bool statement_message(Generator *gen) {
    bool has_fences = has_trait(gen, TRAIT_FENCE);
    bool has_atomics = has_trait(gen, TRAIT_RELEASE_ACQUIRE);
    if ((!has_fences && !has_atomics) || !can_meet_workgroup(gen) ||
        !has_shared_room(gen, TYPE_U32)) {
        return false;
    }
    PassedMessage message = {declare_shared_array(gen, TYPE_U32), .reach = SpvScopeWorkgroup};
    message.class = chance(gen, 65) ? BUFFERS : SHARED;
    message.has_flush = chance(gen, 50) && has_vulkan_model(gen);
    if (has_atomics && (!has_fences || chance(gen, 50))) {
        pass_by_atomics(gen, &message);
    } else {
        bool is_near = chance(gen, 35) && has_subgroup_scope(gen) &&
                       can_use(gen, GROUP_BROADCAST_FIRST, SCALAR_U32);
        message.reach = is_near ? SpvScopeSubgroup : SpvScopeWorkgroup;
        pass_by_fences(gen, &message);
    }
    // The next message uses the same words.
    uint32_t flush = has_vulkan_model(gen) ? AVAILABLE | VISIBLE : 0;
    gen_barrier(gen, SpvScopeWorkgroup, BOTH | SHARED | BUFFERS | flush);
    return true;
}

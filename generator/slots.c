#include "generator/slots.h"

#include "generator/inputs.h"
#include "generator/memory.h"
#include "generator/subgroup.h"

enum {
    ARRAY_LENGTH = 4,
    HELD_MEMBER = 2, // of a struct, after another of its type and a word
    FLOAT_SLOT_MAGNITUDE = 127,
    // Statements leave the rest to the constructs nested in them.
    MAX_DECLARED_SLOTS = 4,
};

SlotKind pick_slot_kind(Generator *gen) {
    bool variable = trait_chance(gen, TRAIT_VARIABLE, 40) || !has_trait(gen, TRAIT_PHI);
    return variable ? SLOT_VARIABLE : SLOT_PHI;
}

// For a value of any type.
static SlotKind pick_data_slot_kind(Generator *gen) {
    if (trait_chance(gen, TRAIT_SHARED_MEMORY, 25)) {
        return SLOT_SHARED;
    }
    SlotKind kind = pick_slot_kind(gen);
    return trait_chance(gen, TRAIT_COMPOSITE, 60) && kind == SLOT_VARIABLE ? SLOT_MEMBER : kind;
}

// Sets the slot's container, and gives a value of that type.
static Id fill_container(Generator *gen, Slot *slot, Value initial) {
    ValueType type = initial.type;
    Operand element = ID(value_id(gen, initial));
    slot->container = type_id(gen, type);
    if (slot->kind == SLOT_ARRAY) {
        bool vector = trait_chance(gen, TRAIT_COMPOSITE, 50) && type.components == 1;
        slot->container = vector ? type_id(gen, (ValueType){type.scalar, ARRAY_LENGTH})
                                 : array_type_id(gen, type, ARRAY_LENGTH);
        return AGGREGATE(gen, SpvOpCompositeConstruct, slot->container, element, element, element,
                         element);
    }
    if (slot->kind == SLOT_MEMBER) {
        Operand held = ID(slot->container);
        Operand between = ID(type_id(gen, TYPE_U32));
        slot->container =
            declare_global(gen->builder.module, SpvOpTypeStruct, 0, OPERANDS(held, between, held));
        Operand first = ID(value_id(gen, pick_constant(gen, type)));
        Operand second = ID(value_id(gen, word(1)));
        return AGGREGATE(gen, SpvOpCompositeConstruct, slot->container, first, second, element);
    }
    return element.word;
}

static void allocate(Generator *gen, Slot *slot, Value initial) {
    Id contents = fill_container(gen, slot, initial);
    slot->storage = chance(gen, 10) ? SpvStorageClassPrivate : SpvStorageClassFunction;
    // An initializer is applied once, on entry.
    bool initializes = chance(gen, 25) && slot->kind == SLOT_VARIABLE && !initial.id &&
                       gen->frame->is_main && gen->context.repeats == 1;
    slot->value.id = gen_variable(gen, slot->storage, slot->container, initializes ? contents : 0);
    if (!initializes) {
        EFFECT(gen, SpvOpStore, ID(slot->value.id), ID(contents));
    }
}

uint32_t slot_declare(Generator *gen, SlotKind kind, Value initial, Facts facts) {
    uint32_t index = gen->context.slot_count;
    if (index == MAX_SLOTS) {
        return NO_SLOT;
    }
    Slot *slot = &gen->frame->slots[index];
    *slot = (Slot){.kind = kind, .value = {.type = initial.type, .facts = facts}, .reserved = true};
    if (kind == SLOT_PHI) {
        slot->value.id = value_id(gen, initial);
    } else if (kind == SLOT_SHARED) {
        slot->storage = SpvStorageClassWorkgroup;
        slot->value.id = declare_shared_array(gen, initial.type);
        slot_write(gen, index, initial);
    } else {
        allocate(gen, slot, initial);
    }
    gen->context.slot_count++;
    gen->context.writable |= 1U << index;
    return index;
}

// A phi of uniform values is uniform only if the branches before it are.
static Needs needs_of(Generator *gen, Facts facts) {
    Needs needs = {.exact = !facts.open, .magnitude = facts.magnitude};
    needs.uniformity =
        trait_chance(gen, TRAIT_UNIFORM_DATA, 75) ? UNIFORM_IN_TANGLE : VARIES_BY_LANE;
    return needs;
}

// One of any type, for slot_assign. An `open` one may also be assigned under open control flow.
static uint32_t slot_declare_any(Generator *gen, SlotKind kind, bool open) {
    ValueType type = pick_type(gen);
    Facts facts = {.open = open || gen->context.in_region, .tainted = true, .from_op = true};
    facts.magnitude = scalar_is_float(type.scalar) ? FLOAT_SLOT_MAGNITUDE : 0;
    // A store under open control flow would open the elements of all invocations.
    if (kind == SLOT_SHARED && (facts.open || !has_shared_room(gen, type))) {
        kind = pick_slot_kind(gen);
    }
    Value initial =
        chance(gen, 50) ? pick(gen, type, needs_of(gen, facts)) : pick_constant(gen, type);
    return slot_declare(gen, kind, initial, facts);
}

bool slot_is_writable(const Generator *gen, uint32_t index) {
    return index < gen->context.slot_count && (gen->context.writable >> index & 1) &&
           (!gen->context.in_region || gen->frame->slots[index].value.facts.open);
}

// `variable` is the slot's own, or a copy of it.
static Id slot_pointer(Generator *gen, const Slot *slot, Id variable, SpvStorageClass storage) {
    Value index = word(HELD_MEMBER);
    if (slot->kind == SLOT_VARIABLE) {
        return variable;
    }
    if (slot->kind == SLOT_SHARED) {
        index = frame_value(gen, FRAME_LOCAL_INDEX);
    } else if (slot->kind == SLOT_ARRAY) {
        // What a slot holds is tainted, so choosing this index does not read an array in turn.
        Needs needs = needs_safe(gen);
        needs.untainted = true;
        index = pick_masked(gen, ARRAY_LENGTH - 1, needs);
    }
    return gen_element(gen, variable, storage, slot->value.type, index);
}

// Loads all of an aggregate, which a compiler will want to narrow to the part that is used; or
// gives 0.
static Id pick_whole_load(Generator *gen, const Slot *slot) {
    bool aggregate = slot->kind == SLOT_ARRAY || slot->kind == SLOT_MEMBER;
    if (!aggregate || !trait_chance(gen, TRAIT_COMPOSITE, 40)) {
        return 0;
    }
    return AGGREGATE(gen, SpvOpLoad, slot->container, ID(slot->value.id));
}

Value slot_read(Generator *gen, uint32_t index) {
    const Slot *slot = &gen->frame->slots[index];
    Value held = slot->value;
    if (slot->kind == SLOT_PHI) {
        return held;
    }
    Id whole = pick_whole_load(gen, slot);
    if (whole && slot->kind == SLOT_MEMBER) {
        return gen_member(gen, whole, HELD_MEMBER, held.type, held.facts);
    }
    SpvStorageClass storage = whole ? SpvStorageClassFunction : slot->storage;
    if (whole) {
        held.id = gen_variable(gen, storage, slot->container, 0);
        EFFECT(gen, SpvOpStore, ID(held.id), ID(whole));
    }
    return gen_load(gen, slot_pointer(gen, slot, held.id, storage), held.type, held.facts);
}

bool slot_read_any(Generator *gen, Needs needs, Value *value) {
    uint32_t count = gen->context.slot_count;
    uint32_t index = below(gen, MAX(count, 1));
    bool found = count > 0 && needs_met(needs, gen->frame->slots[index].value.facts);
    if (found) {
        *value = slot_read(gen, index);
    }
    return found;
}

void slot_write(Generator *gen, uint32_t index, Value value) {
    Slot *slot = &gen->frame->slots[index];
    Id id = value_id(gen, value);
    Id whole = slot->kind == SLOT_MEMBER ? pick_whole_load(gen, slot) : 0;
    if (slot->kind == SLOT_PHI) {
        slot->value.id = id;
    } else if (whole) {
        whole = AGGREGATE(gen, SpvOpCompositeInsert, slot->container, ID(id), ID(whole),
                          LITERAL(HELD_MEMBER));
        EFFECT(gen, SpvOpStore, ID(slot->value.id), ID(whole));
    } else {
        gen_store(gen, slot_pointer(gen, slot, slot->value.id, slot->storage), value);
    }
}

void slot_assign(Generator *gen, uint32_t index) {
    static const SpvOp UPDATES[] = {SpvOpIAdd, SpvOpBitwiseXor, SpvOpISub};
    if (!slot_is_writable(gen, index)) {
        return;
    }
    Value held = gen->frame->slots[index].value;
    // Compilers fold a phi of constants into the branch before it, or peel an iteration for it.
    Value value = trait_chance(gen, TRAIT_EMPTY_ARM, 30)
                      ? pick_constant(gen, held.type)
                      : pick(gen, held.type, needs_of(gen, held.facts));
    if (chance(gen, gen->context.repeats > 1 ? 60 : 20) && scalar_is_integer(held.type.scalar)) {
        Value old = slot_read(gen, index);
        value = gen_binary(gen, ONE_OF(gen, UPDATES), old, value);
    } else if (gen->frame->slots[index].reserved) { // so its last value is sure to be used
        value = pass_through_op(gen, value);
    }
    slot_write(gen, index, value);
}

Value slot_release(Generator *gen) {
    Value value = slot_read(gen, gen->context.slot_count - 1);
    gen->context.slot_count--;
    return value;
}

uint32_t carry_begin(Generator *gen, bool opens_region) {
    if (!chance(gen, 55)) {
        return NO_SLOT;
    }
    return slot_declare_any(gen, pick_data_slot_kind(gen), opens_region);
}

uint32_t partner_begin(Generator *gen, uint32_t carry) {
    // The loop's counter needs a slot after this one.
    if (!trait_chance(gen, TRAIT_LOOP_FORM, 40) || carry == NO_SLOT ||
        gen->context.slot_count + 2 > MAX_SLOTS) {
        return NO_SLOT;
    }
    Value held = gen->frame->slots[carry].value;
    Value initial = pick_constant(gen, held.type);
    return slot_declare(gen, pick_slot_kind(gen), initial, held.facts);
}

void carry_advance(Generator *gen, uint32_t carry, uint32_t partner) {
    if (partner == NO_SLOT) {
        slot_assign(gen, carry);
        return;
    }
    Value current = slot_read(gen, carry);
    if (chance(gen, 50)) {
        slot_write(gen, carry, slot_read(gen, partner));
    } else {
        slot_assign(gen, carry);
    }
    slot_write(gen, partner, current);
}

void carry_end(Generator *gen, uint32_t carry) {
    if (carry != NO_SLOT) {
        produce(gen, slot_release(gen), NULL);
    }
}

bool statement_declare(Generator *gen) {
    if (gen->context.slot_count >= MAX_DECLARED_SLOTS || gen->context.single_block) {
        return false;
    }
    SlotKind kind =
        trait_chance(gen, TRAIT_LOCAL_ARRAY, 70) ? SLOT_ARRAY : pick_data_slot_kind(gen);
    uint32_t index = slot_declare_any(gen, kind, chance(gen, 5));
    gen->frame->slots[index].reserved = false;
    if (kind == SLOT_ARRAY) {
        slot_assign(gen, index);
    }
    return true;
}

bool statement_assign(Generator *gen) {
    uint32_t candidates = 0;
    for (uint32_t index = 0; index < gen->context.slot_count; index++) {
        bool open_to_all = slot_is_writable(gen, index) && !gen->frame->slots[index].reserved;
        candidates |= (uint32_t)open_to_all << index;
    }
    if (!candidates) {
        return false;
    }
    uint32_t index = tape_member(gen->tape, candidates);
    if (chance(gen, 40)) {
        produce(gen, slot_read(gen, index), NULL);
    }
    slot_assign(gen, index);
    return true;
}

#include "generator/slots.h"

enum {
    ARRAY_LENGTH = 4,
    FLOAT_SLOT_MAGNITUDE = 127,
    // Statements leave the rest to the constructs nested in them.
    MAX_DECLARED_SLOTS = 4,
};

SlotKind pick_slot_kind(Generator *gen) {
    bool variable = trait_chance(gen, TRAIT_VARIABLE, 40) || !has_trait(gen, TRAIT_PHI);
    return variable ? SLOT_VARIABLE : SLOT_PHI;
}

static void allocate(Generator *gen, Slot *slot, Value initial) {
    Module *module = gen->builder.module;
    Id type = type_id(gen, initial.type);
    if (slot->kind == SLOT_ARRAY) {
        Operand length = ID(declare_u32(module, ARRAY_LENGTH));
        type = declare_global(module, SpvOpTypeArray, 0, OPERANDS(ID(type), length));
        Operand element = ID(value_id(gen, initial));
        initial.id =
            BUILD(&gen->builder, SpvOpCompositeConstruct, type, element, element, element, element);
    }
    bool global = chance(gen, 10);
    slot->storage = global ? SpvStorageClassPrivate : SpvStorageClassFunction;
    slot->value.id =
        global ? declare_variable(module, slot->storage, type) : build_local(&gen->builder, type);
    gen->instructions++;
    gen_store(gen, slot->value.id, initial);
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
    } else {
        allocate(gen, slot, initial);
    }
    gen->context.slot_count++;
    gen->context.writable |= 1U << index;
    return index;
}

static Needs needs_of(Facts facts) {
    return (Needs){.exact = !facts.open, .magnitude = facts.magnitude};
}

// One of any type, for slot_assign. An `open` one may also be assigned under open control flow.
static uint32_t slot_declare_any(Generator *gen, SlotKind kind, bool open) {
    ValueType type = pick_type(gen);
    Facts facts = {.open = open || gen->context.in_region, .tainted = true, .from_op = true};
    facts.magnitude = scalar_is_float(type.scalar) ? FLOAT_SLOT_MAGNITUDE : 0;
    Value initial = chance(gen, 50) ? pick(gen, type, needs_of(facts)) : pick_constant(gen, type);
    return slot_declare(gen, kind, initial, facts);
}

bool slot_is_writable(const Generator *gen, uint32_t index) {
    return index < gen->context.slot_count && (gen->context.writable >> index & 1) &&
           (!gen->context.in_region || gen->frame->slots[index].value.facts.open);
}

static Id slot_pointer(Generator *gen, const Slot *slot) {
    if (slot->kind != SLOT_ARRAY) {
        return slot->value.id;
    }
    // What a slot holds is tainted, so choosing this index does not read an array in turn.
    Needs needs = needs_safe(gen);
    needs.untainted = true;
    Value index = pick_masked(gen, ARRAY_LENGTH - 1, needs);
    return gen_element(gen, slot->value.id, slot->storage, slot->value.type, index);
}

Value slot_read(Generator *gen, uint32_t index) {
    const Slot *slot = &gen->frame->slots[index];
    if (slot->kind == SLOT_PHI) {
        return slot->value;
    }
    return gen_load(gen, slot_pointer(gen, slot), slot->value.type, slot->value.facts);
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
    if (slot->kind == SLOT_PHI) {
        slot->value.id = value_id(gen, value);
    } else {
        gen_store(gen, slot_pointer(gen, slot), value);
    }
}

void slot_assign(Generator *gen, uint32_t index) {
    static const SpvOp UPDATES[] = {SpvOpIAdd, SpvOpBitwiseXor, SpvOpISub};
    if (!slot_is_writable(gen, index)) {
        return;
    }
    Value held = gen->frame->slots[index].value;
    Value value = pick(gen, held.type, needs_of(held.facts));
    if (chance(gen, gen->context.repeats > 1 ? 60 : 20) && scalar_is_integer(held.type.scalar)) {
        Value old = slot_read(gen, index);
        value = gen_binary(gen, ONE_OF(gen, UPDATES), old, value);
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
    return slot_declare_any(gen, pick_slot_kind(gen), opens_region);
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
    SlotKind kind = trait_chance(gen, TRAIT_LOCAL_ARRAY, 70) ? SLOT_ARRAY : pick_slot_kind(gen);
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

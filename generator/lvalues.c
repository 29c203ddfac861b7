#include "generator/lvalues.h"

#include "generator/chains.h"
#include "generator/inputs.h"
#include "generator/memory.h"
#include "generator/subgroup.h"

enum {
    ARRAY_LENGTH = 4,
    HELD_MEMBER = 2, // of a struct, after another of its type and a word
    FLOAT_LVALUE_MAGNITUDE = 127,
    // Statements leave the rest to the constructs nested in them.
    MAX_DECLARED_LVALUES = 4,
};

LvalueKind pick_lvalue_kind(Generator *gen) {
    bool variable = trait_chance(gen, TRAIT_VARIABLE, 40) || !has_trait(gen, TRAIT_PHI);
    return variable ? LVALUE_VARIABLE : LVALUE_PHI;
}

// For a value of any type.
static LvalueKind pick_data_lvalue_kind(Generator *gen) {
    if (trait_chance(gen, TRAIT_SHARED_MEMORY, 25)) {
        return LVALUE_SHARED;
    }
    LvalueKind kind = pick_lvalue_kind(gen);
    return trait_chance(gen, TRAIT_COMPOSITE, 60) && kind == LVALUE_VARIABLE ? LVALUE_MEMBER : kind;
}

// Sets the lvalue's container, and gives a value of that type.
static Id fill_container(Generator *gen, Lvalue *lvalue, Value initial) {
    ValueType type = initial.type;
    Operand element = ID(value_id(gen, initial));
    lvalue->container = type_id(gen, type);
    if (lvalue->kind == LVALUE_ARRAY) {
        bool vector = trait_chance(gen, TRAIT_COMPOSITE, 50) && type.components == 1;
        lvalue->container = vector ? type_id(gen, (ValueType){type.scalar, ARRAY_LENGTH})
                                   : array_type_id(gen, type, ARRAY_LENGTH);
        return AGGREGATE(gen, SpvOpCompositeConstruct, lvalue->container, element, element, element,
                         element);
    }
    if (lvalue->kind == LVALUE_MEMBER) {
        Operand held = ID(lvalue->container);
        Operand between = ID(type_id(gen, TYPE_U32));
        lvalue->container =
            declare_global(gen->builder.module, SpvOpTypeStruct, 0, OPERANDS(held, between, held));
        Operand first = ID(value_id(gen, pick_constant(gen, type)));
        Operand second = ID(value_id(gen, word(1)));
        return AGGREGATE(gen, SpvOpCompositeConstruct, lvalue->container, first, second, element);
    }
    return element.word;
}

static void allocate(Generator *gen, Lvalue *lvalue, Value initial) {
    Id contents = fill_container(gen, lvalue, initial);
    lvalue->storage = chance(gen, 10) ? SpvStorageClassPrivate : SpvStorageClassFunction;
    // An initializer is applied once, on entry.
    bool initializes = chance(gen, 25) && lvalue->kind == LVALUE_VARIABLE && !initial.id &&
                       gen->frame->is_main && gen->context.repeats == 1;
    lvalue->value.id =
        gen_variable(gen, lvalue->storage, lvalue->container, initializes ? contents : 0);
    if (!initializes) {
        EFFECT(gen, SpvOpStore, ID(lvalue->value.id), ID(contents));
    }
}

uint32_t lvalue_declare(Generator *gen, LvalueKind kind, Value initial, Facts facts) {
    uint32_t index = gen->context.lvalue_count;
    if (index == MAX_LVALUES) {
        return NO_LVALUE;
    }
    Lvalue *lvalue = &gen->frame->lvalues[index];
    *lvalue =
        (Lvalue){.kind = kind, .value = {.type = initial.type, .facts = facts}, .reserved = true};
    if (kind == LVALUE_PHI) {
        lvalue->value.id = value_id(gen, initial);
    } else if (kind == LVALUE_SHARED) {
        lvalue->storage = SpvStorageClassWorkgroup;
        lvalue->value.id = declare_shared_array(gen, initial.type);
        lvalue_write(gen, index, initial);
    } else {
        allocate(gen, lvalue, initial);
    }
    gen->context.lvalue_count++;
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

// One of any type, for lvalue_assign. An `open` one may also be assigned under open control flow.
static uint32_t lvalue_declare_any(Generator *gen, LvalueKind kind, bool open) {
    ValueType type = pick_type(gen);
    Facts facts = {.open = open || gen->context.in_region, .tainted = true, .from_op = true};
    facts.magnitude = scalar_is_float(type.scalar) ? FLOAT_LVALUE_MAGNITUDE : 0;
    // A store under open control flow would open the elements of all invocations.
    if (kind == LVALUE_SHARED && (facts.open || !has_shared_room(gen, type))) {
        kind = pick_lvalue_kind(gen);
    }
    Value initial =
        chance(gen, 50) ? pick(gen, type, needs_of(gen, facts)) : pick_constant(gen, type);
    return lvalue_declare(gen, kind, initial, facts);
}

bool lvalue_is_writable(const Generator *gen, uint32_t index) {
    return index < gen->context.lvalue_count && (gen->context.writable >> index & 1) &&
           (!gen->context.in_region || gen->frame->lvalues[index].value.facts.open);
}

// `variable` is the lvalue's own, or a copy of it.
static Id lvalue_pointer(Generator *gen, const Lvalue *lvalue, Id variable,
                         SpvStorageClass storage) {
    Value index = word(HELD_MEMBER);
    if (lvalue->kind == LVALUE_VARIABLE) {
        return variable;
    }
    if (lvalue->kind == LVALUE_SHARED) {
        index = frame_value(gen, FRAME_LOCAL_INDEX);
    } else if (lvalue->kind == LVALUE_ARRAY) {
        // Values read from an array are tainted. Asking for an untainted index so keeps this from
        // recursing.
        Needs needs = needs_safe(gen);
        needs.untainted = true;
        index = pick_masked(gen, ARRAY_LENGTH - 1, needs);
    }
    return gen_element(gen, variable, storage, lvalue->value.type, index);
}

// Loads all of an aggregate, which a compiler will want to narrow to the part that is used; or
// gives 0.
static Id pick_whole_load(Generator *gen, const Lvalue *lvalue) {
    bool aggregate = lvalue->kind == LVALUE_ARRAY || lvalue->kind == LVALUE_MEMBER;
    if (!aggregate || !trait_chance(gen, TRAIT_COMPOSITE, 40)) {
        return 0;
    }
    return AGGREGATE(gen, SpvOpLoad, lvalue->container, ID(lvalue->value.id));
}

Value lvalue_read(Generator *gen, uint32_t index) {
    const Lvalue *lvalue = &gen->frame->lvalues[index];
    Value held = lvalue->value;
    if (lvalue->kind == LVALUE_PHI) {
        return held;
    }
    Id whole = pick_whole_load(gen, lvalue);
    if (whole && lvalue->kind == LVALUE_MEMBER) {
        return gen_member(gen, whole, HELD_MEMBER, held.type, held.facts);
    }
    SpvStorageClass storage = whole ? SpvStorageClassFunction : lvalue->storage;
    if (whole) {
        held.id = gen_variable(gen, storage, lvalue->container, 0);
        EFFECT(gen, SpvOpStore, ID(held.id), ID(whole));
    }
    return gen_load(gen, lvalue_pointer(gen, lvalue, held.id, storage), held.type, held.facts);
}

bool lvalue_read_any(Generator *gen, Needs needs, Value *value) {
    uint32_t count = gen->context.lvalue_count;
    uint32_t index = below(gen, MAX(count, 1));
    bool found = count > 0 && needs_met(needs, gen->frame->lvalues[index].value.facts);
    if (found) {
        *value = lvalue_read(gen, index);
    }
    return found;
}

void lvalue_write(Generator *gen, uint32_t index, Value value) {
    Lvalue *lvalue = &gen->frame->lvalues[index];
    Id id = value_id(gen, value);
    Id whole = lvalue->kind == LVALUE_MEMBER ? pick_whole_load(gen, lvalue) : 0;
    if (lvalue->kind == LVALUE_PHI) {
        lvalue->value.id = id;
    } else if (whole) {
        whole = AGGREGATE(gen, SpvOpCompositeInsert, lvalue->container, ID(id), ID(whole),
                          LITERAL(HELD_MEMBER));
        EFFECT(gen, SpvOpStore, ID(lvalue->value.id), ID(whole));
    } else {
        gen_store(gen, lvalue_pointer(gen, lvalue, lvalue->value.id, lvalue->storage), value);
    }
}

void lvalue_assign(Generator *gen, uint32_t index) {
    static const SpvOp UPDATES[] = {SpvOpIAdd, SpvOpBitwiseXor, SpvOpISub};
    if (!lvalue_is_writable(gen, index)) {
        return;
    }
    Value held = gen->frame->lvalues[index].value;
    // Compilers fold a phi of constants into the branch before it, or peel an iteration for it.
    Value value = trait_chance(gen, TRAIT_EMPTY_ARM, 30)
                      ? pick_constant(gen, held.type)
                      : pick(gen, held.type, needs_of(gen, held.facts));
    if (chance(gen, gen->context.repeats > 1 ? 60 : 20) && scalar_is_integer(held.type.scalar)) {
        Value old = lvalue_read(gen, index);
        value = gen_binary(gen, ONE_OF(gen, UPDATES), old, value);
    } else if (gen->frame->lvalues[index].reserved) { // so its last value is sure to be used
        value = pass_through_op(gen, value);
    }
    lvalue_write(gen, index, value);
}

Value lvalue_release(Generator *gen) {
    Value value = lvalue_read(gen, gen->context.lvalue_count - 1);
    gen->context.lvalue_count--;
    return value;
}

uint32_t carry_begin(Generator *gen, bool opens_region) {
    if (!chance(gen, 55)) {
        return NO_LVALUE;
    }
    return lvalue_declare_any(gen, pick_data_lvalue_kind(gen), opens_region);
}

uint32_t partner_begin(Generator *gen, uint32_t carry) {
    // The loop's counter needs an lvalue after this one.
    if (!trait_chance(gen, TRAIT_LOOP_FORM, 40) || carry == NO_LVALUE ||
        gen->context.lvalue_count + 2 > MAX_LVALUES) {
        return NO_LVALUE;
    }
    Value held = gen->frame->lvalues[carry].value;
    Value initial = pick_constant(gen, held.type);
    return lvalue_declare(gen, pick_lvalue_kind(gen), initial, held.facts);
}

void carry_advance(Generator *gen, uint32_t carry, uint32_t partner) {
    if (partner == NO_LVALUE) {
        lvalue_assign(gen, carry);
        return;
    }
    Value current = lvalue_read(gen, carry);
    if (chance(gen, 50)) {
        lvalue_write(gen, carry, lvalue_read(gen, partner));
    } else {
        lvalue_assign(gen, carry);
    }
    lvalue_write(gen, partner, current);
}

void carry_end(Generator *gen, uint32_t carry) {
    if (carry != NO_LVALUE) {
        produce(gen, maybe_chain(gen, lvalue_release(gen)), NULL);
    }
}

bool statement_declare(Generator *gen) {
    if (gen->context.lvalue_count >= MAX_DECLARED_LVALUES || gen->context.single_block) {
        return false;
    }
    LvalueKind kind =
        trait_chance(gen, TRAIT_LOCAL_ARRAY, 70) ? LVALUE_ARRAY : pick_data_lvalue_kind(gen);
    uint32_t index = lvalue_declare_any(gen, kind, chance(gen, 5));
    gen->frame->lvalues[index].reserved = false;
    if (kind == LVALUE_ARRAY) {
        lvalue_assign(gen, index);
    }
    return true;
}

bool statement_assign(Generator *gen) {
    uint32_t candidates = 0;
    for (uint32_t index = 0; index < gen->context.lvalue_count; index++) {
        bool open_to_all = lvalue_is_writable(gen, index) && !gen->frame->lvalues[index].reserved;
        candidates |= (uint32_t)open_to_all << index;
    }
    if (!candidates) {
        return false;
    }
    uint32_t index = tape_member(gen->tape, candidates);
    if (chance(gen, 40)) {
        produce(gen, lvalue_read(gen, index), NULL);
    }
    lvalue_assign(gen, index);
    return true;
}

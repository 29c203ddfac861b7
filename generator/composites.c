#include "generator/composites.h"

#include "generator/convert.h"
#include "generator/values.h"

enum {
    TABLE_LENGTH = 4,
};

static Value pick_component_index(Generator *gen, Value vector) {
    return gen_immediate(gen, SpvOpUMod, pick(gen, TYPE_U32, needs_safe(gen)),
                         vector.type.components);
}

static Value extract_computed(Generator *gen, Value vector, Needs needs) {
    (void)needs;
    Value index = pick_component_index(gen, vector);
    return APPLY(gen, SpvOpVectorExtractDynamic, scalar_type(vector.type), vector, index);
}

static Value insert_computed(Generator *gen, Value vector, Needs needs) {
    Value part = pick(gen, scalar_type(vector.type), needs);
    Value index = pick_component_index(gen, vector);
    return APPLY(gen, SpvOpVectorInsertDynamic, vector.type, vector, part, index);
}

// A later insertion may overwrite an earlier one.
static Value insert(Generator *gen, Value vector, Needs needs) {
    for (uint32_t left = 1 + below(gen, 3); left > 0; left--) {
        Value part = pick(gen, scalar_type(vector.type), needs);
        Id part_id = value_id(gen, part);
        Id vector_id = value_id(gen, vector);
        uint32_t component = below(gen, vector.type.components);
        Id id = BUILD(&gen->builder, SpvOpCompositeInsert, type_id(gen, vector.type), ID(part_id),
                      ID(vector_id), LITERAL(component));
        vector = emitted(gen, id, vector.type, facts_merge(vector.facts, part.facts));
    }
    return vector;
}

static Value interleave(Generator *gen, Value vector, Needs needs) {
    Value other = pick(gen, (ValueType){vector.type.scalar, 2 + below(gen, 3)}, needs);
    return pick_swizzle(gen, vector, other, 2 + below(gen, 3));
}

static Value fold(Generator *gen, Value vector, Needs needs) {
    Value tests = convert(gen, vector, retyped(vector.type, SCALAR_BOOL), needs);
    SpvOp op = chance(gen, 50) ? SpvOpAny : SpvOpAll;
    return APPLY(gen, op, TYPE_BOOL, tests);
}

// The same bits as integers of another width, where the program has a type for that.
static Value repack(Generator *gen, Value vector, Needs needs) {
    Scalar from = (Scalar)tape_member(gen->tape, gen->plan.scalars & SCALARS_INTEGER);
    Scalar to = (Scalar)tape_member(gen->tape, gen->plan.scalars & SCALARS_INTEGER);
    uint32_t wider = MAX(scalar_bits(from), scalar_bits(to));
    uint32_t ratio = wider / MIN(scalar_bits(from), scalar_bits(to));
    if (ratio == 1 || ratio > 4) {
        return interleave(gen, vector, needs);
    }
    uint32_t bits = wider * (1 + below(gen, 4 / ratio));
    Value source = convert(gen, vector, (ValueType){from, bits / scalar_bits(from)}, needs);
    return APPLY(gen, SpvOpBitcast, ((ValueType){to, bits / scalar_bits(to)}), source);
}

// A variable that holds nothing but the constants that it starts with.
static Value look_up(Generator *gen, ValueType type) {
    Module *module = gen->builder.module;
    Value index = pick_masked(gen, TABLE_LENGTH - 1, needs_safe(gen));
    Facts facts = facts_forget(index.facts);
    Operand elements[TABLE_LENGTH];
    for (size_t i = 0; i < TABLE_LENGTH; i++) {
        Value element = pick_constant(gen, type);
        facts = facts_merge(facts, element.facts);
        elements[i] = ID(value_id(gen, element));
    }
    Id array = array_type_id(gen, type, TABLE_LENGTH);
    Id contents = declare_global(module, SpvOpConstantComposite, array, elements, TABLE_LENGTH);
    SpvStorageClass storage = chance(gen, 50) ? SpvStorageClassPrivate : SpvStorageClassFunction;
    Id table = gen_variable(gen, storage, array, contents);
    return gen_load(gen, gen_element(gen, table, storage, type, index), type, facts);
}

bool statement_composite(Generator *gen) {
    static Value (*const FORMS[])(Generator * gen, Value vector, Needs needs) = {
        extract_computed, insert_computed, insert, interleave, fold, repack};
    if (!has_trait(gen, TRAIT_COMPOSITE)) {
        return false;
    }
    ValueType type = pick_type(gen);
    if (!trait_chance(gen, TRAIT_VECTOR, 90)) {
        produce(gen, look_up(gen, type), NULL);
        return true;
    }
    type.components = 2 + below(gen, 3);
    Needs needs = needs_data(gen);
    Value vector = pick(gen, type, needs);
    produce(gen, ONE_OF(gen, FORMS)(gen, vector, needs), NULL);
    return true;
}

// Instructions at the cursor, and what follows for their results from their operands.
#pragma once

#include "generator/state.h"

#define FACTS_FIXED ((Facts){.uniformity = UNIFORM_IN_WORKGROUP, .fixed = true})

static inline bool types_equal(ValueType a, ValueType b) {
    return a.scalar == b.scalar && a.components == b.components;
}

// The same number of components, of another scalar type.
static inline ValueType retyped(ValueType type, Scalar scalar) {
    return (ValueType){scalar, type.components};
}

static inline ValueType scalar_type(ValueType type) {
    return (ValueType){type.scalar, 1};
}

Value constant(ValueType type, uint64_t bits);
Value word(uint32_t bits);
Value integer_constant(ValueType type, int32_t number);
Value float_constant(ValueType type, int32_t number);
// From a constant for each component.
Value constant_vector(Generator *gen, ValueType type, const Value *components);

Id type_id(Generator *gen, ValueType type);
// Always a new type, so that it may be decorated.
Id array_type_id(Generator *gen, ValueType element, uint32_t length);
Id value_id(Generator *gen, Value value);
// What is true of a value computed from both.
Facts facts_merge(Facts a, Facts b);
// What is left once a value has passed through a variable, a phi or a call.
Facts facts_forget(Facts facts);

// Names an instruction that was just built at the cursor, and counts it.
Value emitted(Generator *gen, Id id, ValueType type, Facts facts);
// An instruction without a result.
void gen_effect(Generator *gen, SpvOp op, const Operand *operands, size_t count);
#define EFFECT(gen, op, ...) gen_effect(gen, op, OPERANDS(__VA_ARGS__))
// An instruction of up to four values, in which no lane looks at another.
Value gen_instruction(Generator *gen, SpvOp op, ValueType type, const Value *operands,
                      size_t count);
#define VALUES(...) (Value[]){__VA_ARGS__}, COUNT_OF(((Value[]){__VA_ARGS__}))
#define APPLY(gen, op, type, ...) gen_instruction(gen, op, type, VALUES(__VA_ARGS__))
// The same from GLSL.std.450, with up to three values. The result has the type of the first.
Value gen_extended(Generator *gen, enum GLSLstd450 instruction, const Value *operands,
                   size_t count);
Value gen_extended_as(Generator *gen, enum GLSLstd450 instruction, ValueType type,
                      const Value *operands, size_t count);
#define EXTENDED(gen, instruction, ...) gen_extended(gen, instruction, VALUES(__VA_ARGS__))
// An instruction whose result has no Value: a struct, an array or a pointer.
Id gen_aggregate(Generator *gen, SpvOp op, Id type, const Operand *operands, size_t count);
#define AGGREGATE(gen, op, type, ...) gen_aggregate(gen, op, type, OPERANDS(__VA_ARGS__))

// The result has the type of `a`.
Value gen_binary(Generator *gen, SpvOp op, Value a, Value b);
// The same, with a constant.
Value gen_immediate(Generator *gen, SpvOp op, Value a, uint64_t bits);
Value gen_compare(Generator *gen, SpvOp op, Value a, Value b);
// The condition may be a scalar where the values are vectors.
Value gen_select(Generator *gen, Value condition, Value if_true, Value if_false);
Value gen_member(Generator *gen, Id composite, uint32_t member, ValueType type, Facts facts);
Value gen_extract(Generator *gen, Value vector, uint32_t component);
// The initializer is a constant, or 0 for none.
Id gen_variable(Generator *gen, SpvStorageClass storage, Id type, Id initializer);
Value gen_load(Generator *gen, Id pointer, ValueType type, Facts facts);
void gen_store(Generator *gen, Id pointer, Value value);
// A pointer to an element of an array variable or to a member of a struct.
Id gen_element(Generator *gen, Id variable, SpvStorageClass storage, ValueType type, Value index);
// A pointer into one of the case's buffers.
Id gen_word_pointer(Generator *gen, Id buffer, Value index);
Value gen_builtin(Generator *gen, SpvBuiltIn builtin, ValueType type, Facts facts);
Value undefined_value(Generator *gen, ValueType type);

#include "generator/emit.h"

Value constant(ValueType type, uint64_t bits) {
    return (Value){.bits = bits, .type = type, .facts = FACTS_FIXED};
}

Value word(uint32_t bits) {
    return constant(TYPE_U32, bits);
}

Value integer_constant(ValueType type, int32_t number) {
    return constant(type, (uint64_t)number & bits_mask(scalar_bits(type.scalar)));
}

Value float_constant(ValueType type, int32_t number) {
    Value value = constant(type, float_to_bits(number, scalar_bits(type.scalar)));
    value.facts.magnitude = (uint32_t)abs(number);
    value.facts.tainted = true;
    return value;
}

Id type_id(Generator *gen, ValueType type) {
    Id *id = &gen->types[type.scalar][type.components - 1];
    if (!*id) {
        *id = declare_type(gen->builder.module, type);
    }
    return *id;
}

Id array_type_id(Generator *gen, ValueType element, uint32_t length) {
    Module *module = gen->builder.module;
    Id type = type_id(gen, element);
    Id count = declare_u32(module, length);
    return declare_unique(module, SpvOpTypeArray, 0, OPERANDS(ID(type), ID(count)));
}

Id value_id(Generator *gen, Value value) {
    return value.id ? value.id : declare_constant(gen->builder.module, value.type, value.bits);
}

Facts facts_merge(Facts a, Facts b) {
    return (Facts){
        .uniformity = MIN(a.uniformity, b.uniformity),
        .fixed = a.fixed && b.fixed,
        .open = a.open || b.open,
        .poison = a.poison || b.poison,
        .tainted = a.tainted || b.tainted,
        .from_op = a.from_op || b.from_op,
        .special = a.special || b.special,
        .magnitude = MAX(a.magnitude, b.magnitude),
    };
}

Facts facts_forget(Facts facts) {
    facts.uniformity = VARIES_BY_LANE;
    facts.fixed = false;
    facts.tainted = true;
    return facts;
}

static Facts to_operands(Generator *gen, const Value *values, size_t count, Operand *operands) {
    Facts facts = FACTS_FIXED;
    for (size_t i = 0; i < count; i++) {
        operands[i] = ID(value_id(gen, values[i]));
        facts = facts_merge(facts, values[i].facts);
    }
    return facts;
}

Value constant_vector(Generator *gen, ValueType type, const Value *components) {
    Operand operands[4];
    Facts facts = to_operands(gen, components, type.components, operands);
    Id id = declare_global(gen->builder.module, SpvOpConstantComposite, type_id(gen, type),
                           operands, type.components);
    return (Value){.id = id, .type = type, .facts = facts};
}

Value emitted(Generator *gen, Id id, ValueType type, Facts facts) {
    gen->instructions++;
    facts.open |= gen->context.in_region;
    if (scalar_is_float(type.scalar)) {
        facts.tainted = true;
    } else {
        facts.special = false;
        facts.magnitude = 0;
    }
    return (Value){.id = id, .type = type, .facts = facts};
}

void gen_effect(Generator *gen, SpvOp op, const Operand *operands, size_t count) {
    gen->instructions++;
    build(&gen->builder, op, 0, operands, count);
}

Value gen_instruction(Generator *gen, SpvOp op, ValueType type, const Value *operands,
                      size_t count) {
    Operand ids[4];
    Facts facts = to_operands(gen, operands, count, ids);
    return emitted(gen, build(&gen->builder, op, type_id(gen, type), ids, count)->id, type, facts);
}

Value gen_binary(Generator *gen, SpvOp op, Value a, Value b) {
    return APPLY(gen, op, a.type, a, b);
}

Value gen_immediate(Generator *gen, SpvOp op, Value a, uint64_t bits) {
    return gen_binary(gen, op, a, constant(a.type, bits));
}

Value gen_compare(Generator *gen, SpvOp op, Value a, Value b) {
    return APPLY(gen, op, retyped(a.type, SCALAR_BOOL), a, b);
}

Value gen_extended(Generator *gen, enum GLSLstd450 instruction, const Value *operands,
                   size_t count) {
    return gen_extended_as(gen, instruction, operands[0].type, operands, count);
}

Value gen_extended_as(Generator *gen, enum GLSLstd450 instruction, ValueType type,
                      const Value *operands, size_t count) {
    Id set = declare_import(gen->builder.module, "GLSL.std.450");
    Operand ids[5] = {ID(set), LITERAL(instruction)};
    Facts facts = to_operands(gen, operands, count, ids + 2);
    Inst *inst = build(&gen->builder, SpvOpExtInst, type_id(gen, type), ids, 2 + count);
    return emitted(gen, inst->id, type, facts);
}

Id gen_aggregate(Generator *gen, SpvOp op, Id type, const Operand *operands, size_t count) {
    gen->instructions++;
    return build(&gen->builder, op, type, operands, count)->id;
}

Value gen_select(Generator *gen, Value condition, Value if_true, Value if_false) {
    ValueType type = if_true.type;
    // SPV 3.3.15: before version 1.4, a vector needs a condition for each component.
    if (condition.type.components != type.components && gen->plan.version < SPIRV_VERSION(4)) {
        Value parts[] = {condition, condition, condition, condition};
        condition = gen_instruction(gen, SpvOpCompositeConstruct, retyped(type, SCALAR_BOOL), parts,
                                    type.components);
    }
    return APPLY(gen, SpvOpSelect, type, condition, if_true, if_false);
}

Value gen_member(Generator *gen, Id composite, uint32_t member, ValueType type, Facts facts) {
    Id id = BUILD(&gen->builder, SpvOpCompositeExtract, type_id(gen, type), ID(composite),
                  LITERAL(member));
    return emitted(gen, id, type, facts);
}

Value gen_extract(Generator *gen, Value vector, uint32_t component) {
    Id whole = value_id(gen, vector);
    return gen_member(gen, whole, component, scalar_type(vector.type), vector.facts);
}

Id gen_variable(Generator *gen, SpvStorageClass storage, Id type, Id initializer) {
    Module *module = gen->builder.module;
    Id variable = storage == SpvStorageClassFunction ? build_local(&gen->builder, type)
                                                     : declare_variable(module, storage, type);
    if (initializer) {
        inst_add_operand(module, module_def(module, variable), ID(initializer));
    }
    gen->instructions++;
    return variable;
}

Value gen_load(Generator *gen, Id pointer, ValueType type, Facts facts) {
    Id id = BUILD(&gen->builder, SpvOpLoad, type_id(gen, type), ID(pointer));
    return emitted(gen, id, type, facts);
}

void gen_store(Generator *gen, Id pointer, Value value) {
    Id id = value_id(gen, value);
    EFFECT(gen, SpvOpStore, ID(pointer), ID(id));
}

Id gen_element(Generator *gen, Id variable, SpvStorageClass storage, ValueType type, Value index) {
    Id pointer = declare_pointer(gen->builder.module, storage, type_id(gen, type));
    Id index_id = value_id(gen, index);
    gen->instructions++;
    return BUILD(&gen->builder, SpvOpAccessChain, pointer, ID(variable), ID(index_id));
}

Id gen_word_pointer(Generator *gen, Id buffer, Value index) {
    gen->instructions++;
    return build_word_pointer(&gen->builder, buffer, value_id(gen, index));
}

Value gen_builtin(Generator *gen, SpvBuiltIn builtin, ValueType type, Facts facts) {
    return emitted(gen, build_load_builtin(&gen->builder, builtin, type), type, facts);
}

Value undefined_value(Generator *gen, ValueType type) {
    Id id = declare_global(gen->builder.module, SpvOpUndef, type_id(gen, type), NULL, 0);
    Facts facts = {.uniformity = UNIFORM_IN_WORKGROUP, .poison = true, .tainted = true};
    return (Value){.id = id, .type = type, .facts = facts};
}

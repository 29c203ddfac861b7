#include "corpus/starter_shader.h"

enum {
    BINDING_OUTPUT,
    BINDING_INPUT,
    BINDING_LAYOUT,
    INPUT_ROWS = 16, // they are used in rotation
};

StarterShader starter_begin(const Target *target, uint32_t width, uint32_t height) {
    StarterShader shader = {
        .target = target,
        .builder = builder_new_shader(SPIRV_VERSION(3), (uint32_t[]){width, height, 1}),
        .invocations = width * height,
    };
    Builder *builder = &shader.builder;
    shader.u32 = declare_type(builder->module, TYPE_U32);
    shader.output = declare_word_buffer(builder->module, BINDING_OUTPUT);
    shader.input = declare_word_buffer(builder->module, BINDING_INPUT);
    shader.invocation = build_load_builtin(builder, SpvBuiltInLocalInvocationIndex, TYPE_U32);
    build_layout_record(builder, declare_word_buffer(builder->module, BINDING_LAYOUT),
                        shader.invocation, target_has(target, FEATURE_SUBGROUP_ID));
    return shader;
}

static Buffer make_input(size_t words) {
    static const uint32_t edges[] = {0, 1, 0x7f, 0x80, 0x7fff, 0x8000, INT32_MAX, 1U << 31, ~0U};
    Buffer buffer = buffer_zeroed(BINDING_INPUT, words);
    Random random = {0};
    for (size_t word = 0; word < words; word++) {
        uint32_t choice = random_below(&random, 8 * COUNT_OF(edges));
        buffer_set_word(&buffer, word,
                        choice < COUNT_OF(edges) ? edges[choice] : (uint32_t)random_next(&random));
    }
    return buffer;
}

Case starter_finish(StarterShader *shader) {
    build(&shader->builder, SpvOpReturn, 0, NULL, 0);
    Case test = {.spirv = module_write(shader->builder.module), .groups = {1, 1, 1}};
    module_free(shader->builder.module);
    size_t row = shader->invocations;
    Buffer layout = buffer_zeroed(BINDING_LAYOUT, row);
    layout.role = ROLE_LAYOUT;
    VEC_PUSH(&test.buffers, buffer_zeroed(BINDING_OUTPUT, MAX(shader->output_rows, 1) * row));
    VEC_PUSH(&test.buffers, make_input(INPUT_ROWS * row));
    VEC_PUSH(&test.buffers, layout);
    return test;
}

static Id type_of(StarterShader *shader, Scalar scalar, uint32_t components) {
    return declare_type(shader->builder.module, (ValueType){scalar, components});
}

static Id word_in_row(StarterShader *shader, Id buffer, uint32_t row) {
    Builder *builder = &shader->builder;
    Id start = declare_u32(builder->module, row * shader->invocations);
    Id index = BUILD(builder, SpvOpIAdd, shader->u32, ID(shader->invocation), ID(start));
    return build_word_pointer(builder, buffer, index);
}

static Id input_word(StarterShader *shader) {
    Id pointer = word_in_row(shader, shader->input, shader->input_rows++ % INPUT_ROWS);
    return BUILD(&shader->builder, SpvOpLoad, shader->u32, ID(pointer));
}

static Id input_scalar(StarterShader *shader, Scalar scalar) {
    Builder *builder = &shader->builder;
    Module *module = builder->module;
    Id type = type_of(shader, scalar, 1);
    Id word = input_word(shader);
    if (scalar == SCALAR_BOOL) {
        return BUILD(builder, SpvOpUGreaterThan, type, ID(word), ID(declare_u32(module, 1U << 30)));
    }
    if (scalar_is_float(scalar)) {
        Id small = BUILD(builder, SpvOpShiftRightArithmetic, shader->u32, ID(word),
                         ID(declare_u32(module, 24)));
        Id odd = BUILD(builder, SpvOpBitwiseOr, shader->u32, ID(small), ID(declare_u32(module, 1)));
        return BUILD(builder, SpvOpConvertSToF, type, ID(odd));
    }
    if (scalar_bits(scalar) < 32) {
        return BUILD(builder, SpvOpSConvert, type, ID(word));
    }
    if (scalar_bits(scalar) == 64) {
        Id high = input_word(shader);
        word = BUILD(builder, SpvOpCompositeConstruct, type_of(shader, SCALAR_U32, 2), ID(word),
                     ID(high));
    }
    return scalar == SCALAR_U32 ? word : BUILD(builder, SpvOpBitcast, type, ID(word));
}

Id starter_input(StarterShader *shader, ValueType type) {
    Operand components[4] = {0};
    for (uint32_t i = 0; i < type.components; i++) {
        components[i] = ID(input_scalar(shader, type.scalar));
    }
    if (type.components == 1) {
        return components[0].word;
    }
    Id vector = type_of(shader, type.scalar, type.components);
    return build(&shader->builder, SpvOpCompositeConstruct, vector, components, type.components)
        ->id;
}

static void output_scalar(StarterShader *shader, Id value, Scalar scalar) {
    Builder *builder = &shader->builder;
    if (scalar == SCALAR_BOOL) {
        Id one = declare_u32(builder->module, 1);
        Id two = declare_u32(builder->module, 2); // so that false is not what the buffer held
        value = BUILD(builder, SpvOpSelect, shader->u32, ID(value), ID(one), ID(two));
    } else if (scalar_is_float(scalar) && scalar != SCALAR_F32) {
        value = BUILD(builder, SpvOpFConvert, type_of(shader, SCALAR_F32, 1), ID(value));
        value = BUILD(builder, SpvOpBitcast, shader->u32, ID(value));
    } else if (scalar_bits(scalar) == 64) {
        Id pair = BUILD(builder, SpvOpBitcast, type_of(shader, SCALAR_U32, 2), ID(value));
        starter_output(shader, pair, (ValueType){SCALAR_U32, 2});
        return;
    } else if (scalar != SCALAR_U32) {
        SpvOp op = scalar_bits(scalar) < 32 ? SpvOpUConvert : SpvOpBitcast;
        value = BUILD(builder, op, shader->u32, ID(value));
    }
    Id pointer = word_in_row(shader, shader->output, shader->output_rows++);
    EMIT(builder, SpvOpStore, ID(pointer), ID(value));
}

void starter_output(StarterShader *shader, Id value, ValueType type) {
    for (uint32_t i = 0; i < type.components; i++) {
        Id component = type.components == 1
                           ? value
                           : BUILD(&shader->builder, SpvOpCompositeExtract,
                                   type_of(shader, type.scalar, 1), ID(value), LITERAL(i));
        output_scalar(shader, component, type.scalar);
    }
}

void starter_call(StarterShader *shader, GroupCall call) {
    if (!target_has_call(shader->target, &call)) {
        return;
    }
    if (!call.value && group_op_info(call.op)->shape != SHAPE_ELECT) {
        call.value = starter_input(shader, call.type);
    }
    starter_output(shader, build_group_call(&shader->builder, &call),
                   group_call_result_type(&call));
    shader->calls++;
}

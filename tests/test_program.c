// Modules, layouts, numbers and the stored form of a case.
#include "program/reflect.h"
#include "program/source.h"
#include "program/target.h"
#include "tests/support/support.h"

#include <float.h>
#include <math.h>

static Words example(void) {
    Words spirv;
    Error error;
    REQUIRE_OK(source_load("tests/cases/loop_exit_uniform_value.comp", &(SourceOptions){0}, &spirv,
                           &error),
               error);
    return spirv;
}

static void a_module_is_written_as_it_was_read(void **state) {
    (void)state;
    Words spirv;
    Error error;
    REQUIRE_OK(source_load("tests/cases/select_broadcast_first.spvasm", &(SourceOptions){0}, &spirv,
                           &error),
               error);
    Module *module = module_read(&spirv, &error);
    REQUIRE_OK(module, error);
    assert_int_equal(module_instruction_count(module), 8);
    Words again = module_write(module);
    assert_int_equal(again.count, spirv.count);
    assert_memory_equal(again.items + 3, spirv.items + 3, (spirv.count - 3) * 4);
    module_free(module);
    VEC_FREE(&again);
    VEC_FREE(&spirv);
}

static void a_cut_module_is_refused(void **state) {
    (void)state;
    Words spirv = example();
    spirv.count--;
    Error error;
    assert_null(module_read(&spirv, &error));
    assert_contains(error.message, "ends inside a function");
    VEC_FREE(&spirv);
}

// The op table against the validator: every form and type that a row allows is valid SPIR-V.
static void every_call_in_the_table_is_valid_and_reads_back(void **state) {
    (void)state;
    Target target = target_everything();
    Builder builder = builder_new_shader(SPIRV_VERSION(3), (uint32_t[]){8, 1, 1});
    Module *module = builder.module;
    for (uint32_t i = 0; i < GROUP_OP_COUNT * FORM_COUNT * SCALAR_COUNT; i++) {
        GroupCall call = {i % GROUP_OP_COUNT, i / GROUP_OP_COUNT % FORM_COUNT,
                          .type = {i / GROUP_OP_COUNT / FORM_COUNT, 1}};
        const GroupOpInfo *info = group_op_info(call.op);
        bool on_ballot = shape_is_query(info->shape);
        call.type.components = on_ballot ? 4 : group_op_takes_vectors(call.op) ? 1 + i % 4 : 1;
        if (!target_has_call(&target, &call)) {
            continue;
        }
        bool has_value = info->shape != SHAPE_ELECT && info->shape != SHAPE_BARRIER;
        call.value = has_value ? declare_constant(module, call.type, 1) : 0;
        ValueType index = {SCALAR_U32, call.op == GROUP_AMD_SWIZZLE          ? 4
                                       : call.op == GROUP_AMD_SWIZZLE_MASKED ? 3
                                                                             : 1};
        call.index = info->index != INDEX_NONE ? declare_constant(module, index, 1) : 0;
        call.written = info->shape == SHAPE_WRITE ? declare_constant(module, call.type, 0) : 0;
        call.grouping = call.form == FORM_CLUSTERED     ? declare_u32(module, 2)
                        : call.form >= FORM_PARTITIONED ? declare_constant(module, TYPE_BALLOT, 1)
                                                        : 0;
        build_group_call(&builder, &call);
        GroupCall read;
        assert_true(group_call_read(module, builder.block->insts.last, &read));
        assert_memory_equal(&read, &call, sizeof call);
    }
    build(&builder, SpvOpReturn, 0, NULL, 0);
    Words spirv = module_write(module);
    Error error;
    REQUIRE_OK(spirv_validate(&spirv, &error), error);
    VEC_FREE(&spirv);
    module_free(module);
}

static void halves_round_to_nearest_even(void **state) {
    (void)state;
    const uint64_t infinity = 0x7c00;
    for (uint64_t half = 0; half < infinity; half++) {
        int exponent = (int)(half >> 10);
        double value = ldexp((double)(half % 1024 + (exponent ? 1024 : 0)), MAX(exponent, 1) - 25);
        double halfway = value + ldexp(1, MAX(exponent, 1) - 26);
        assert_true(float_from_bits(half, 16) == value);
        assert_true(float_from_bits(half | 0x8000, 16) == -value);
        assert_int_equal(float_to_bits(-value, 16), half | 0x8000);
        assert_int_equal(float_to_bits(halfway, 16), half + half % 2);
    }
    assert_int_equal(float_to_bits(DBL_MAX, 16), infinity);
    assert_int_equal(float_to_bits(DBL_MIN / 2, 16), 0);
    assert_true(isnan(float_from_bits(float_to_bits(NAN, 16), 16)));
}

static bool accepts(const Layout *layout, Error *error) {
    Bytes record = {(uint8_t *)layout->places.items, layout->places.count * 4, 0};
    Layout read;
    bool accepted = layout_from_record(&record, layout->invocations, &read, error);
    assert_int_equal(layout_equals(layout, &read), accepted);
    layout_free(&read);
    return accepted;
}

static void only_possible_layouts_are_accepted(void **state) {
    (void)state;
    Random random = {1};
    Error error;
    for (uint32_t invocations = 1; invocations < 200; invocations++) {
        Layout layout = layout_shuffled(invocations, 1U << invocations % 8, false, &random);
        REQUIRE_OK(accepts(&layout, &error), error);
        layout_free(&layout);
    }
    Layout layout = layout_linear(16, 8);
    layout.places.items[5] = layout.places.items[1];
    assert_false(accepts(&layout, &error));
    assert_contains(error.message, "invocations 1 and 5 are both lane 1 of subgroup 0");
    layout_free(&layout);
}

static Case full_case(void) {
    Case test = {.spirv = example(),
                 .entry = text_copy("main"),
                 .push_constants = buffer_zeroed(0, 4).data,
                 .groups = {3, 2, 1},
                 .subgroup = {8, .required = true, .full = true},
                 .layout = layout_shuffled(32, 8, true, &(Random){1})};
    Buffer buffer = buffer_zeroed(7, 2);
    buffer.set = 1;
    buffer.element = 2;
    buffer.kind = BUFFER_UNIFORM_TEXEL;
    buffer.format = SpvImageFormatRg32f;
    buffer_set_word(&buffer, 1, 0xdeadbeef);
    VEC_PUSH(&test.buffers, buffer);
    VEC_PUSH(&test.addresses, (AddressPatch){0, IN_PUSH_CONSTANTS, 8});
    VEC_PUSH(&test.spec_constants, (SpecConstant){3, 8, UINT64_MAX - 1});
    return test;
}

static void a_packed_case_comes_back_whole(void **state) {
    (void)state;
    Case test = full_case();
    Bytes blob;
    json_t *description = case_pack(&test, &blob);
    Case back;
    Error error;
    REQUIRE_OK(case_unpack(description, &blob, &back, &error), error);
    assert_string_equal(buffer_name(back.buffers.items).text, "1.7:2");
    assert_int_equal(buffer_word(back.buffers.items, 1), 0xdeadbeef);
    assert_int_equal(back.spec_constants.items[0].bits, UINT64_MAX - 1);
    assert_true(layout_equals(&back.layout, &test.layout));
    Bytes second_blob;
    json_t *second = case_pack(&back, &second_blob);
    assert_true(json_equal(description, second));
    assert_memory_equal(blob.items, second_blob.items, blob.count);
    case_free(&back);

    blob.count--;
    assert_false(case_unpack(description, &blob, &back, &error));
    assert_contains(error.message, "damaged");
    json_object_set_new(description, "version", json_integer(4));
    assert_false(case_unpack(description, &blob, &back, &error));
    assert_contains(error.message, "newer wavefuzz");
    json_decref(description);
    json_decref(second);
    VEC_FREE(&blob);
    VEC_FREE(&second_blob);
    case_free(&test);
}

static void a_target_names_what_it_lacks(void **state) {
    (void)state;
    Case test = full_case();
    Target target = target_everything();
    Error why;
    REQUIRE_OK(target_runs(&target, &test, &why), why);
    target.min_subgroup_size = 16;
    assert_false(target_runs(&target, &test, &why));
    assert_contains(why.message, "subgroup size 8");
    target.features &= ~FEATURE_BIT(FEATURE_SHUFFLE);
    assert_false(target_runs(&target, &test, &why));
    assert_contains(why.message, "shuffle");
    case_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_is_written_as_it_was_read),
        cmocka_unit_test(a_cut_module_is_refused),
        cmocka_unit_test(every_call_in_the_table_is_valid_and_reads_back),
        cmocka_unit_test(halves_round_to_nearest_even),
        cmocka_unit_test(only_possible_layouts_are_accepted),
        cmocka_unit_test(a_packed_case_comes_back_whole),
        cmocka_unit_test(a_target_names_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Fragment shaders: the rules for helpers, generated draws, users' flags, and drivers.
#include "generator/generator.h"
#include "oracle/soundness.h"
#include "program/launch.h"
#include "tests/support/drivers.h"
#include "tests/support/programs.h"
#include "tests/support/run_command.h"
#include "tests/support/shaders.h"

// `p` is the pixel's number in a target 2 wide, `c` the colour and `o` a buffer.
#define SHADER_WITH(declarations, attribute, body)                          \
    "#extension GL_KHR_shader_subgroup_arithmetic : enable\n"               \
    "#extension GL_KHR_shader_subgroup_ballot : enable\n"                   \
    "#extension GL_KHR_shader_subgroup_quad : enable\n"                     \
    "#extension GL_EXT_demote_to_helper_invocation : enable\n" declarations \
    "\nlayout(location = 0) out uint c;\n"                                  \
    "layout(binding = 0) buffer Out { uint o[]; };\n"                       \
    "void main() " attribute " { vec2 xy = gl_FragCoord.xy;\n"              \
    "uint p = uint(xy.x) + 2 * uint(xy.y);\n" body "\n}\n"
#define SHADER(body) SHADER_WITH("", "", body)
#define MAXIMAL(body)                                                                             \
    SHADER_WITH("#extension GL_EXT_maximal_reconvergence : require", "[[maximally_reconverges]]", \
                body)
// One quad, whose last invocation is a helper.
#define QUAD "--target 2x2 --triangle 0,0,2.5,0,0,2.5 "

static const struct {
    const char *text;
    const char *flags;
} VALUES[] = {
    {SHADER("c = 7; o[p] = 5; atomicAdd(o[4], 1);"),
     QUAD "--expect color0=7,7,7,0 --expect Out=5,5,5,0,3"},
    {SHADER("c = subgroupQuadSwapDiagonal(gl_HelperInvocation ? 2 : 1);"),
     QUAD "--expect color0=2,1,1,0"},
    {SHADER("c = uint(2 * dFdxFine(xy.x * xy.y) + 20 * dFdyFine(xy.x * xy.y));"),
     QUAD "--expect color0=11,31,13,0"},
    {SHADER("o[p] = 1; if (p == 0) demote;\n"
            "o[p] = 2; c = subgroupQuadSwapHorizontal(helperInvocationEXT() ? 9 : 8);"),
     QUAD "--expect color0=0,9,9,0 --expect Out=1,2,2"},
    {SHADER("c = 3; if (p == 1) discard; o[p] = 4;"),
     QUAD "--expect color0=3,0,3 --expect Out=4,0,4"},
    // Helpers bring nothing, so it is the same whether or not they take part.
    {SHADER("c = subgroupAdd(gl_HelperInvocation ? 0 : 1);"), QUAD "--expect color0=3,3,3"},
    {SHADER_WITH("layout(location = 2) flat in uvec2 id;", "", "c = id.y + uint(gl_FrontFacing);"),
     "--target 4x1 --triangle 0,0,0,4,2,0 --triangle 2,0,5,0,2,4 --input id=1,10,2,20 "
     "--expect color0=11,11,20,20"},
    {SHADER_WITH("layout(location = 0) in float ramp;", "", "c = uint(ramp);"),
     "--target 2x1 --triangle 0,0,8,0,0,8 --input ramp=0.5,80.5,0.5 --expect color0=5,15"},
};

static void the_simulator_follows_the_rules_for_helpers(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        check_simulated(VALUES[i].text, VALUES[i].flags);
    }
}

static void check_doubt(const char *text, Certainty certainty, NoteKind kind) {
    Simulation simulation = simulate_text(text, QUAD);
    assert_int_equal(simulation.outcome, SIM_FINISHED);
    int color = buffers_find(&simulation.buffers, COLOR_SET, 0, 0);
    Knowledge known = simulation_word(&simulation, (size_t)color, 0);
    assert_int_equal(known.certainty, certainty);
    REQUIRE(known.cause);
    assert_int_equal(known.cause->kind, kind);
    simulation_free(&simulation);
}

static void what_the_device_chooses_is_not_exact(void **state) {
    (void)state;
    check_doubt(SHADER("c = subgroupAdd(1);"), CERTAIN_OPEN, NOTE_HELPER);
    check_doubt(SHADER("c = 0; if (p < 2) c = floatBitsToUint(dFdxFine(xy.x));"), CERTAIN_POISON,
                NOTE_DIVERGENT_DERIVATIVE);
    check_doubt(SHADER("c = subgroupQuadSwapDiagonal(atomicAdd(o[p], 1));"), CERTAIN_POISON,
                NOTE_HELPER_ATOMIC);
}

static void maximal_reconvergence_keeps_helpers_while_their_quad_lives(void **state) {
    (void)state;
    static const char SUM[] = MAXIMAL("c = subgroupAdd(subgroupQuadSwapVertical(1));");
    if (!tools_take(SUM, QUAD)) {
        SKIP("the linked glslang lacks maximal reconvergence");
    }
    check_simulated(SUM, QUAD "--expect color0=4,4,4");
    // Without a quad op, no helper need be started.
    check_doubt(MAXIMAL("c = subgroupAdd(1);"), CERTAIN_OPEN, NOTE_HELPER);
    static const char DEAD[] =
        MAXIMAL("if (xy.x > 2) demote; c = subgroupAdd(subgroupQuadSwapVertical(1));");
    Simulation simulation = simulate_text(DEAD, "--target 4x2 --triangle 0,0,9,0,0,9");
    int color = buffers_find(&simulation.buffers, COLOR_SET, 0, 0);
    assert_int_equal(simulation_word(&simulation, (size_t)color, 0).certainty, CERTAIN_OPEN);
    simulation_free(&simulation);
}

static void compute_shaders_take_derivatives_in_their_groups(void **state) {
    (void)state;
#define GROUPS(kind)                                                                         \
    "#extension GL_NV_compute_shader_derivatives : require\n"                                \
    "layout(local_size_x = 4, local_size_y = 2) in; layout(derivative_group_" kind ") in;\n" \
    "layout(binding = 0) buffer Out { float o[]; };\n"                                       \
    "void main() { uint i = gl_LocalInvocationIndex; o[i] = dFdyFine(float(i * i)); }\n"
    check_simulated(GROUPS("linearNV"), "--expect Out=f32:4,8,4,8,20,24,20,24");
    check_simulated(GROUPS("quadsNV"), "--expect Out=f32:16,24,32,40,16,24,32,40");
}

static GeneratorOptions small_draw(void) {
    GeneratorOptions options = generator_defaults();
    options.stage = SHADER_FRAGMENT;
    options.workgroups = 4;
    return options;
}

static void generated_draws_are_sound_and_full_of_helpers(void **state) {
    (void)state;
    static Coverage coverage;
    GeneratorOptions options = small_draw();
    Target target = target_everything();
    for (uint32_t index = 0; index < 160; index++) {
        target.subgroup_size = 4U << index % 6;
        Case test = generate(1, index, &target, &options);
        Error why;
        SoundnessCheck check = {.seed = index, .schedules = 2, .coverage = &coverage};
        REQUIRE_OK(soundness_check(&test, &check, &why) == SOUND, why);
        case_free(&test);
    }
    assert_true(tally_helper_share(coverage_total(&coverage, CONTEXT_ANYWHERE)) >= 0.5);
}

static void a_draw_survives_packing(void **state) {
    (void)state;
    GeneratorOptions options = small_draw();
    Target target = target_everything();
    Case test = generate(2, 0, &target, &options);
    Bytes blob = {0};
    json_t *description = case_pack(&test, &blob);
    Case read;
    Error error;
    REQUIRE_OK(case_unpack(description, &blob, &read, &error), error);
    assert_int_equal(read.draw.width, test.draw.width);
    assert_int_equal(read.draw.vertices.count, test.draw.vertices.count);
    assert_memory_equal(read.draw.vertices.items, test.draw.vertices.items,
                        test.draw.vertices.count * sizeof(uint32_t));
    case_free(&read);
    blob.count -= sizeof(uint32_t);
    assert_false(case_unpack(description, &blob, &read, &error));
    json_decref(description);
    VEC_FREE(&blob);
    case_free(&test);
}

static void a_record_gives_back_its_layout(void **state) {
    (void)state;
    GeneratorOptions options = small_draw();
    Target target = target_everything();
    Case test = generate(3, 0, &target, &options);
    Layout layout = launch_layout_by_triangle(&test.draw, 8);
    Simulation simulation;
    Error error;
    REQUIRE_OK(simulate(&test, &(SimOptions){.layout = &layout}, &simulation, &error), error);
    Buffer *record = &simulation.buffers.items[case_layout_buffer(&test)];
    Layout read;
    assert_int_equal(draw_read_record(&test.draw, &record->data, &read, &error), RECORD_READ);
    assert_true(layout_equals(&read, &layout));
    Words places = draw_record_places(&test.draw, &layout);
    for (size_t pixel = 0; pixel < places.count; pixel++) {
        assert_int_equal(places.items[pixel], buffer_word(record, 2 * pixel));
    }
    layout_free(&read);
    memset(record->data.items, 0, record->data.count);
    assert_int_equal(draw_read_record(&test.draw, &record->data, &read, &error), RECORD_IMPOSSIBLE);
    VEC_FREE(&places);
    simulation_free(&simulation);
    layout_free(&layout);
    case_free(&test);
}

static void bad_draws_are_refused_with_their_cause(void **state) {
    (void)state;
    static const char *const ROWS[][2] = {
        {"--triangle 0,0,4,0,0,4", "lies on an edge"},
        {"--triangle 0,0,4.5,0,0,4.5 --triangle 0,0,2.5,0,0,2.5", "overlaps"},
        {"--triangle 0,0,4.01,0,0,4", "multiple of 1/16"},
        {"--triangle 20,20,30,20,20,30.5", "covers no pixel"},
        {"--triangle 1,2,3", "six numbers"},
        {"--target 2000x2000", "pixels"},
        {"--groups 2", "for a compute shader"},
        {"--input nothing=1", "no input 'nothing'"},
        {"--input uv=1,2,3", "2 values for the whole draw, 4 by triangle or 12 by vertex"},
        {"--buffer color1=0", "no output at location 1"},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        Case test;
        Error error;
        assert_false(
            case_from_text(SHADER_WITH("layout(location = 0) in vec2 uv;", "", "c = uint(uv.x);"),
                           ROWS[i][0], &test, NULL, &error));
        assert_contains(error.message, ROWS[i][1]);
    }
}

static void run_says_what_the_output_depends_on(void **state) {
    (void)state;
    check_answer(run_json(0, "tests/verdicts/flat_index.frag -b sim"), "none",
                 "depends on which pixels share a subgroup");
    const char *sum = scratch_file("sum.frag", "#version 460\n" SHADER("c = subgroupAdd(1);"));
    check_answer(run_json(0, "%s -b sim", sum), "none", "whether helper invocations take part");
    const char *branch = scratch_file(
        "branch.frag",
        "#version 460\n" SHADER("c = 0; if (p % 2 == 0) c = floatBitsToUint(dFdx(xy.x));"));
    check_answer(run_json(0, "%s -b sim", branch), "shader", "derivative in control flow");
}

static void run_knows_a_pixel_shader_by_its_text(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    const char *path = scratch_file(
        "tint.hlsl", "uint main(nointerpolation uint id : ID) : SV_Target { return id + 1; }\n");
    check_answer(run_json(0, "%s -b sim --target 1x1 --input ID=6 --expect color0=7", path), "none",
                 "and you expect");
}

static void routes_agree_with_the_simulator(void **state) {
    Backend *backend = NEED_BACKEND(*state);
    size_t ran = 0;
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        ran += check_on(backend, VALUES[i].text, VALUES[i].flags);
    }
    assert_true(ran >= COUNT_OF(VALUES) / 2);
    backend_close(backend);
}

#define ON_ROUTE(route) \
    { "routes_agree_with_the_simulator " route, routes_agree_with_the_simulator, NULL, NULL, route }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_simulator_follows_the_rules_for_helpers),
        cmocka_unit_test(what_the_device_chooses_is_not_exact),
        cmocka_unit_test(maximal_reconvergence_keeps_helpers_while_their_quad_lives),
        cmocka_unit_test(compute_shaders_take_derivatives_in_their_groups),
        cmocka_unit_test(generated_draws_are_sound_and_full_of_helpers),
        cmocka_unit_test(a_draw_survives_packing),
        cmocka_unit_test(a_record_gives_back_its_layout),
        cmocka_unit_test(bad_draws_are_refused_with_their_cause),
        cmocka_unit_test(run_says_what_the_output_depends_on),
        cmocka_unit_test(run_knows_a_pixel_shader_by_its_text),
        ON_ROUTE("vulkan:swiftshader"),
        ON_ROUTE("glsl+sim"),
        ON_ROUTE("opt+sim"),
        ON_ROUTE("hlsl+sim"),
        ON_ROUTE("glsl+gl:llvmpipe"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

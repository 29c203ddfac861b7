// The stages through DXC. Without it, the step from DXIL to SPIR-V still runs on the DXIL in
// tests/dxil, which DXC 1.9 made from the HLSL beside it: dxc -T cs_6_0 -Qstrip_reflect NAME.hlsl
// -Fo NAME.dxil
#include "backends/places.h"
#include "backends/stages/steps.h"
#include "generator/generator.h"
#include "tests/support/cases.h"
#include "tests/support/dxil_edit.h"
#include "tests/support/faulty.h"
#include "tests/support/programs.h"
#include "tests/support/run_command.h"

#include <unistd.h>

static const StageSettings DEFAULTS;

#define NEED_VKD3D() need_vkd3d(__func__)
static void need_vkd3d(const char *test) {
    if (!translator_is_there(&(StageCall){.settings = &DEFAULTS}, TRANSLATOR_VKD3D)) {
        skip_because(test, "there is no libvkd3d-shader: run ./dev targets");
    }
}

static bool has_maximal_reconvergence(void) {
    Target linked = target_everything();
    return target_has(&linked, FEATURE_MAXIMAL_RECONVERGENCE);
}

// The simulator reads the HLSL by glslang, and a tool gives the stored DXIL in DXC's place.
static json_t *run_stored(int status, const char *name, const char *executor, const char *flags) {
    return run_json(status,
                    "tests/dxil/%s.hlsl --no-dxc --no-sweep -b 'stored+%s' %s --tool "
                    "\"stored:hlsl:dxil=sh -c 'cp tests/dxil/%s.dxil $1' {in} {out}\"",
                    name, executor, flags, name);
}

static const json_t *first_result(const json_t *answer) {
    return json_array_get(json_object_get(answer, "results"), 0);
}

static void stored_dxil_comes_back(void **state) {
    (void)state;
    NEED_VKD3D();
    check_answer(run_stored(0, "max", "sim", "--expect Out=0x150501*4,-1*4"), "none", "you expect");
}

static void a_value_that_is_only_moved_keeps_its_bits(void **state) {
    (void)state;
    NEED_VKD3D();
#define WORDS "0xffffffff,0x7fa00001,0x7f800000,0x80000000"
    json_t *answer =
        run_stored(0, "nan_bits", "sim:schedule", "--buffer Given=" WORDS " --expect Out=" WORDS);
    assert_string_equal(json_text_at(answer, "verdict"), "agree");
    assert_int_equal(json_object_size(json_object_get(first_result(answer), "masks")), 0);
    check_answer(answer, "none", "you expect");
}

static void an_op_taken_out_of_its_waterfall_convicts(void **state) {
    (void)state;
    NEED_VKD3D();
    if (!has_maximal_reconvergence()) {
        SKIP("this SPIRV-Tools lacks maximal reconvergence");
    }
    check_answer(run_stored(0, "waterfall_break", "sim", "--expect Out=3,6,6,3,6,6,3,6"), "none",
                 "you expect");
    check_answer(run_stored(1, "waterfall_return", "sim", ""), "translator",
                 "gives 0x000000ff where the spec requires 0x00000049");
}

// For each type, the maximum of a scalar and of three components. Lane 0's values are negative, or
// else have their high bit set. No two types convert the same value.
static Case max_case(const char *const *types, size_t count) {
    TextStream text;
    text_open(&text);
    fputs("#version 450\n#extension GL_KHR_shader_subgroup_arithmetic : require\n"
          "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
          "#extension GL_EXT_shader_subgroup_extended_types_int16 : require\n"
          "#extension GL_EXT_shader_subgroup_extended_types_int64 : require\n"
          "#extension GL_EXT_shader_subgroup_extended_types_float16 : require\n"
          "layout(local_size_x = 4) in;\nlayout(binding = 0) buffer Out { ivec4 o[]; };\n"
          "void main() { int i = int(gl_LocalInvocationIndex);\n"
          "ivec4 v = ivec4(i - 1, 3 * i - 1, 5 * i - 2, 7 * i - 3);\n",
          text.file);
    for (size_t i = 0; i < count; i++) {
        fprintf(text.file,
                "v -= ivec4(i == 0); o[%zu + i] = ivec4(subgroupMax(%svec4(v).x), "
                "subgroupMax(%svec4(v).yzw));\n",
                4 * i, types[i], types[i]);
    }
    fputs("}\n", text.file);
    Case test = case_from_glsl(keep_text(text_close(&text)));
    VEC_PUSH(&test.buffers, buffer_zeroed(0, 16 * count));
    return test;
}

static size_t count_maxima(const char *listing, const char *type, bool is_unsigned) {
    const char *call = keep_text(text_format("@dx.op.waveActiveOp.%s(i32 119, ", type));
    size_t count = 0;
    for (const char *at = listing; (at = strstr(at, call)); at++) {
        count += text_starts_with(strchr(at + strlen(call), ','),
                                  is_unsigned ? ", i8 3, i8 1)" : ", i8 3, i8 0)");
    }
    return count;
}

static const char *const WIDE_TYPES[] = {"i32", "u32", "i64", "u64", "f32", "f64"};
static const char *const NARROW_TYPES[] = {"i16", "u16", "f16"};

static void check_max_in_listing(const char *const *types, size_t count) {
    Case test = max_case(types, count);
    Translation translation =
        stage_translate(&(StageCall){.name = "dxil", .settings = &DEFAULTS}, &test);
    const Artefact *listing = artefacts_latest(&translation.artefacts, LANGUAGE_LISTING);
    REQUIRE(listing);
    for (size_t i = 0; i < count; i++) {
        const char *type =
            keep_text(text_format("%c%s", types[i][0] == 'f' ? 'f' : 'i', types[i] + 1));
        assert_int_equal(count_maxima(artefact_text(listing), type, types[i][0] == 'u'), 4);
    }
    translation_free(&translation);
    case_free(&test);
}

static void max_keeps_its_sign_and_is_split_by_component(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    check_max_in_listing(WIDE_TYPES, COUNT_OF(WIDE_TYPES));
    check_max_in_listing(NARROW_TYPES, COUNT_OF(NARROW_TYPES));
}

// `flag` is NULL, or that of a tool or a translator.
static Judgement judge_on(const char *route, const char *flag, const char *value, Case test) {
    RouteSettings settings = {0};
    Error error;
    for (Translator translator = 0; flag && translator < TRANSLATOR_COUNT; translator++) {
        REQUIRE_OK(strcmp(flag, translator_name(translator)) != 0 ||
                       stage_settings_set_executable(&settings.stages, translator, value, &error),
                   error);
    }
    REQUIRE_OK(!flag || strcmp(flag, "tool") != 0 ||
                   stage_settings_add_tool(&settings.stages, value, &error),
               error);
    Backend *backend = backend_open_text(route, &settings, NULL, &error);
    route_settings_free(&settings);
    REQUIRE_OK(backend, error);
    Judgement judgement = judge_case(backend, &test, &(JudgeOptions){.no_reruns = true});
    backend_close(backend);
    case_free(&test);
    return judgement;
}

static void check_agrees(Judgement judgement) {
    assert_verdict(&judgement, VERDICT_AGREE);
    judgement_free(&judgement);
}

static void check_blamed(Judgement judgement, const char *name, const char *part) {
    assert_verdict(&judgement, VERDICT_WRONG_RESULT);
    assert_string_equal(judgement.blame.component.name, name);
    assert_string_equal(judgement.blame.component.part, part);
    assert_non_null(artefacts_latest(&judgement.step.translation.artefacts, LANGUAGE_HLSL));
    judgement_free(&judgement);
}

static void max_is_right_through_vkd3d(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    NEED_VKD3D();
    check_agrees(judge_on("dxil+sim", NULL, NULL, max_case(WIDE_TYPES, COUNT_OF(WIDE_TYPES))));
}

static void max_is_right_through_dxil_spirv(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    NEED_PROGRAM("dxil-spirv");
    const char *route = "dxil:dxil-spirv+sim";
    check_agrees(judge_on(route, NULL, NULL, max_case(WIDE_TYPES, COUNT_OF(WIDE_TYPES))));
    check_agrees(judge_on(route, NULL, NULL, max_case(NARROW_TYPES, COUNT_OF(NARROW_TYPES))));
}

// The register that the first of the case's maxima takes, and that the last takes.
static void find_operands(char first[32], char last[32]) {
    static const char CALL[] = "waveActiveOp.i32(i32 119, i32 ";
    Case test = max_case(WIDE_TYPES, 1);
    Translation translation =
        stage_translate(&(StageCall){.name = "dxil", .settings = &DEFAULTS}, &test);
    const Artefact *listing = artefacts_latest(&translation.artefacts, LANGUAGE_LISTING);
    REQUIRE(listing);
    *first = 0;
    for (const char *at = artefact_text(listing); (at = strstr(at, CALL)); at++) {
        const char *operand = at + strlen(CALL);
        snprintf(*first ? last : first, 32, "119, i32 %.*s,", (int)strcspn(operand, ","), operand);
    }
    translation_free(&translation);
    case_free(&test);
}

static void a_planted_edit_of_the_dxil_is_blamed_on_its_step(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    NEED_VKD3D();
    char first[32];
    char last[32];
    find_operands(first, last);
    const char *const edits[][2] = {
        {"none", "none"}, {"i8 3, i8 0)", "i8 3, i8 1)"}, {last, first}};
    const char *program = keep_text(places_own_program());
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const char *tool = keep_text(text_format("planted:dxil:dxil='%s' '%s' '%s' {in} {out}",
                                                 program, edits[i][0], edits[i][1]));
        Judgement judgement = judge_on("planted+sim", "tool", tool, max_case(WIDE_TYPES, 1));
        if (i == 0) {
            check_agrees(judgement);
            continue;
        }
        assert_int_equal(judgement.compared.comparison.wrong_words,
                         4); // one component of each lane
        check_blamed(judgement, "planted", "");
    }
}

// Each script stands in for one program, and spoils a constant of the text at some of its calls.
static void each_part_of_the_chain_is_told_from_the_others(void **state) {
    (void)state;
    const char *dxc = NEED_PROGRAM("dxc");
    NEED_VKD3D();
    static const char *const ROWS[][4] = {
        {"dxil+sim", "*-Od*|*-spirv*", "dxc", "DXIL optimiser"},
        {"dxil+sim", "*-spirv*", "dxc", "DXIL generator"},
        {"hlsl+sim", "*-Od*", "dxc", "SPIR-V optimiser"},
        {"hlsl+sim", "*-Fc*", "dxc", "SPIR-V generator"},
        {"dxil+sim", "never", "spirv-cross", ""},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const char *script = scratch_script(
            "spoiler",
            keep_text(text_format("case \"$*\" in %s) ;; *) for word; do case $word in\n"
                                  "    *.hlsl) sed -i s/77u/78u/ \"$word\";; esac; done;; esac\n"
                                  "exec '%s' \"$@\"",
                                  ROWS[i][1], dxc)));
        Judgement judgement =
            judge_on(ROWS[i][0], "dxc", script, case_from_body("result[i] = source[i] + 77u;"));
        FOR_EACH (other, &judgement.blame.others) { // the same wrong words come without it
            assert_true(strcmp(ROWS[i][2], "dxc") == 0 || strcmp(other->name, "vkd3d") != 0);
        }
        check_blamed(judgement, ROWS[i][2], ROWS[i][3]);
    }
}

static void a_wrong_way_back_is_told_by_the_other(void **state) {
    (void)state;
    const char *dxc = NEED_PROGRAM("dxc");
    NEED_VKD3D();
    // It gives the module of another shader that has the same buffer.
    Case other = case_from_body("result[i] = 1u;");
    Error error;
    const char *module = scratch_path("other.spv");
    REQUIRE_OK(file_write(module, other.spirv.items, other.spirv.count * 4, &error), error);
    case_free(&other);
    const char *tool =
        keep_text(text_format("back:dxil:spirv=sh -c 'cp %s $1' {in} {out}", module));
    Judgement judgement = judge_on("back+sim", "tool", tool, case_from_body("result[i] = i;"));
    assert_int_equal(judgement.blame.others.count, 0);
    check_blamed(judgement, "back", "");

    // The same holds where the DXIL is wrong too, but gives other wrong words.
    RouteSettings settings = {0};
    const char *spoiler = keep_text(text_format(
        "sh -c 'for word; do case $word in *.hlsl) sed -i s/77u/78u/ $word;; esac; done; "
        "exec %s \"$@\"' dxc",
        dxc));
    REQUIRE_OK(stage_settings_add_tool(&settings.stages, tool, &error) &&
                   stage_settings_set_executable(&settings.stages, TRANSLATOR_DXC, spoiler, &error),
               error);
    Backend *backend = backend_open_text("back+sim", &settings, NULL, &error);
    REQUIRE_OK(backend, error);
    Case test = case_from_body("result[i] = i + 77u;");
    judgement = judge_case(backend, &test, &(JudgeOptions){.no_reruns = true});
    assert_int_equal(judgement.blame.others.count, 2);
    check_blamed(judgement, "back", "");
    case_free(&test);
    backend_close(backend);
    route_settings_free(&settings);
}

static Verdict quirk_case_verdict(const char *route, Quirk quirk, bool on) {
    RouteSettings settings = {.stages.disabled_quirks = on ? 0 : QUIRK_BIT(quirk)};
    Error error;
    Route parsed;
    REQUIRE_OK(route_parse(route, &settings, &parsed, &error), error);
    StageCall call = route_stage_call(&parsed, 0);
    Case test;
    Verdict verdict = VERDICT_UNSUPPORTED;
    if (stage_uses_quirk(&call, quirk) && quirk_case(quirk, &test)) {
        Backend *backend = backend_open(&parsed, NULL, &error);
        REQUIRE_OK(backend, error);
        Judgement judgement = judge_case(backend, &test, &(JudgeOptions){.no_reruns = true});
        verdict = judgement.verdict;
        if (verdict_fails(verdict)) {
            assert_string_equal(judgement.blame.component.name, quirk_info(quirk)->component);
            assert_int_equal(verdict == VERDICT_WRONG_RESULT,
                             (QUIRKS_HIDING_WRONG_RESULTS & QUIRK_BIT(quirk)) != 0);
        }
        judgement_free(&judgement);
        backend_close(backend);
        case_free(&test);
    }
    route_free(&parsed);
    return verdict;
}

// The linked SPIRV-Cross has all of its defects. DXC's and vkd3d's may be mended one day.
static void quirks_work_round_their_defects(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    NEED_VKD3D();
    for (Quirk quirk = QUIRK_FORWARDED_EXPRESSION; quirk < QUIRK_COUNT; quirk++) {
        const char *route = quirk == QUIRK_REPEATED_STRIDE ? "dxil+sim" : "hlsl:dxc+sim";
        if (quirk == QUIRK_COPIED_CONTINUE && !has_maximal_reconvergence()) {
            continue;
        }
        bool shows = verdict_fails(quirk_case_verdict(route, quirk, false));
        if (quirk_case_verdict(route, quirk, true) != VERDICT_AGREE ||
            (!shows && strcmp(quirk_info(quirk)->component, "spirv-cross") == 0)) {
            fail_because(__FILE__, __LINE__, "%s %s", quirk_info(quirk)->name,
                         shows ? "does not help" : "shows no defect");
        }
    }
}

// A fault in what wavefuzz does to the module would be blamed on SPIRV-Cross.
static void prepared_modules_are_valid_and_mean_the_same(void **state) {
    (void)state;
    Target target = target_everything();
    target.features &=
        ~(FEATURE_BIT(FEATURE_PUSH_CONSTANTS) | FEATURE_BIT(FEATURE_DESCRIPTOR_INDEXING));
    GeneratorOptions options = generator_defaults();
    options.workgroups = 1;
    size_t changed = 0;
    for (uint64_t index = 0; index < 60; index++) {
        Bytes tape = generator_tape(15, index, &options);
        Case test = generate_from_tape(&tape, &target, &options);
        Translation translation =
            stage_rehearse((StageCall){.name = "dxil", .settings = &DEFAULTS}, &test);
        const Artefact *input = artefacts_named(&translation.artefacts, TRANSLATION_INPUT);
        if (input) {
            Case prepared = test; // a view
            prepared.spirv = artefact_words(input);
            Simulation before;
            Simulation after;
            Error error;
            REQUIRE_OK(spirv_validate(&prepared.spirv, &error), error);
            REQUIRE_OK(simulate(&test, NULL, &before, &error), error);
            REQUIRE_OK(simulate(&prepared, NULL, &after, &error), error);
            REQUIRE(after.outcome == SIM_FINISHED);
            assert_false(verdict_fails(compare_simulations(&before, &after).verdict));
            simulation_free(&before);
            simulation_free(&after);
            changed++;
        }
        translation_free(&translation);
        case_free(&test);
        VEC_FREE(&tape);
    }
    assert_true(changed >= 40);
}

static void subgroup_ids_are_computed_for_hlsl(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    Case test = case_from_body("result[i] = gl_SubgroupID * 100u + gl_NumSubgroups;");
    test.subgroup.size = 8;
    check_agrees(judge_on("hlsl:dxc+sim", NULL, NULL, test));
}

static void a_signed_overflow_blames_nobody(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    NEED_VKD3D();
    check_agrees(judge_on("dxil+sim", NULL, NULL,
                          case_from_body("result[i] = uint(int(i) + 0x7fffffff > int(i));")));
}

static void a_store_of_an_unset_variable_is_blamed_on_the_text(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    NEED_VKD3D();
    json_t *answer = run_json(
        1, "corpus/bugs/spirv-cross-hlsl-atomic-shadowed/repro.spv --no-sweep -b dxil+sim");
    assert_string_equal(json_text_at(answer, "verdict"), "rejected");
    assert_string_equal(json_text_at(first_result(answer), "blame"), "spirv-cross");
    json_decref(answer);
}

// Odd lanes are inactive. The others read from one of them, and then select another value.
static void a_masked_read_of_an_inactive_lane_blames_nobody(void **state) {
    (void)state;
    NEED_PROGRAM("dxc");
    NEED_VKD3D();
    Judgement judgement = judge_on(
        "dxil+sim", NULL, NULL,
        case_from_body("if ((i & 1u) == 0u) { bool other = subgroupBroadcast(source[i] > 3u, 1u);"
                       " result[i] = mix(other, false, source[i] < 99u) ? source[1] : 7u; }"));
    assert_false(verdict_fails(judgement.verdict));
    judgement_free(&judgement);
}

static void tools_declare_their_languages(void **state) {
    (void)state;
    static const char *const WRONG[] = {"t:dxil:hlsl", "t:glsl:dxil", "t:hlsl", "t:wgsl:spirv"};
    StageSettings settings = {0};
    Error error;
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        const char *tool = keep_text(text_format("%s=cp {in} {out}", WRONG[i]));
        assert_false(stage_settings_add_tool(&settings, tool, &error));
        assert_contains(error.message, "TAKES:GIVES");
    }
    REQUIRE_OK(stage_settings_add_tool(&settings, "t:hlsl:dxil=cp {in} {out}", &error), error);
    json_t *json = stage_settings_pack(&settings);
    stage_settings_free(&settings);
    REQUIRE_OK(stage_settings_unpack(json, &settings, &error), error);
    REQUIRE(settings.tools.count == 1);
    assert_int_equal(settings.tools.items[0].takes, LANGUAGE_HLSL);
    assert_int_equal(settings.tools.items[0].gives, LANGUAGE_DXIL);
    json_decref(json);
    stage_settings_free(&settings);

    static const char *const EDITS[] = {"edit:hlsl:hlsl", "edit:glsl:glsl"};
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        const char *tool =
            keep_text(text_format("%s=sh -c 'sed s/77u/78u/ $0 >$1' {in} {out}", EDITS[i]));
        Judgement judgement =
            judge_on("edit+sim", "tool", tool, case_from_body("result[i] = source[i] + 77u;"));
        assert_verdict(&judgement, VERDICT_WRONG_RESULT);
        assert_string_equal(judgement.blame.component.name, "edit");
        judgement_free(&judgement);
    }
}

static void a_missing_dxc_is_named(void **state) {
    (void)state;
    Ran ran = RUN("env", "PATH=/nonexistent", "VULKAN_SDK=", built_program("wavefuzz"), "run",
                  "tests/verdicts/reassoc.comp", "-b", "dxil+sim");
    assert_int_equal(ran.status, ERROR_MACHINE);
    assert_contains(ran.err, "install dxc");
    ran_free(&ran);
}

int main(int argc, char **argv) {
    if (argc == 5) {
        _exit(dxil_edit(argv[1], argv[2], argv[3], argv[4])); // DXC's objects are not released
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_dxil_comes_back),
        cmocka_unit_test(a_value_that_is_only_moved_keeps_its_bits),
        cmocka_unit_test(an_op_taken_out_of_its_waterfall_convicts),
        cmocka_unit_test(max_keeps_its_sign_and_is_split_by_component),
        cmocka_unit_test(max_is_right_through_vkd3d),
        cmocka_unit_test(max_is_right_through_dxil_spirv),
        cmocka_unit_test(a_planted_edit_of_the_dxil_is_blamed_on_its_step),
        cmocka_unit_test(each_part_of_the_chain_is_told_from_the_others),
        cmocka_unit_test(a_wrong_way_back_is_told_by_the_other),
        cmocka_unit_test(quirks_work_round_their_defects),
        cmocka_unit_test(prepared_modules_are_valid_and_mean_the_same),
        cmocka_unit_test(subgroup_ids_are_computed_for_hlsl),
        cmocka_unit_test(a_signed_overflow_blames_nobody),
        cmocka_unit_test(a_store_of_an_unset_variable_is_blamed_on_the_text),
        cmocka_unit_test(a_masked_read_of_an_inactive_lane_blames_nobody),
        cmocka_unit_test(tools_declare_their_languages),
        cmocka_unit_test(a_missing_dxc_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

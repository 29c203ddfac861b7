// The stages by themselves, in this process, against the simulator.
#include "backends/stages/dialect.h"
#include "backends/stages/folding.h"
#include "generator/generator.h"
#include "program/source.h"
#include "tests/support/support.h"

#include <spirv_cross_c.h>
#include <sys/stat.h>

static const StageSettings DEFAULTS;

static const char *const SOURCE_STAGES[][2] = {
    {"glsl", NULL},  {"glsl", "khr"}, {"glsl", "nv"},
    {"glsl", "arb"}, {"glsl", "amd"}, {"hlsl", NULL},
};

static StageCall call_of(const char *name, const char *argument, const StageSettings *settings) {
    StageCall call = {.name = name, .argument = argument, .settings = settings, .timeout = 60};
    Error error;
    REQUIRE_OK(stage_check(&call, &error), error);
    return call;
}

// 64 invocations; `body` may use their index `i`, and the words of binding 0.
static Case shader(const char *declarations, const char *body) {
    char *text = text_format("#version 450\n"
                             "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                             "#extension GL_KHR_shader_subgroup_ballot : require\n"
                             "#extension GL_KHR_shader_subgroup_clustered : require\n"
                             "#extension GL_KHR_shader_subgroup_quad : require\n"
                             "#extension GL_KHR_shader_subgroup_vote : require\n"
                             "layout(local_size_x = 64) in;\n"
                             "layout(binding = 0) buffer Output { uint words[]; };\n%s\n"
                             "void main() { uint i = gl_LocalInvocationIndex; %s }\n",
                             declarations, body);
    Case test = {.groups = {1, 1, 1}};
    Error error;
    REQUIRE_OK(source_compile(LANGUAGE_GLSL, text, NULL, &test.spirv, &error), error);
    VEC_PUSH(&test.buffers, buffer_zeroed(0, 64));
    free(text);
    return test;
}

// Checks the output against the input's exact words. With `stays_exact`, also the other way round.
static Verdict compare_modules(const Case *test, const Words *spirv, bool stays_exact) {
    Words copy = {0};
    VEC_APPEND(&copy, spirv->items, spirv->count);
    Case output = case_with_module(test, copy);
    Simulation before;
    Simulation after;
    Error error;
    REQUIRE_OK(simulate(&output, NULL, &after, &error), error);
    SimOptions options = {.limit_mode = true, .mode = after.mode};
    REQUIRE_OK(simulate(test, &options, &before, &error), error);
    REQUIRE(before.outcome == SIM_FINISHED && after.outcome == SIM_FINISHED);
    Verdict verdict = compare_simulations(&before, &after).verdict;
    for (size_t word = 0; stays_exact && word < buffer_words(&test->buffers.items[0]); word++) {
        assert_int_equal(simulation_word(&after, 0, word).certainty, CERTAIN_EXACT);
    }
    simulation_free(&before);
    simulation_free(&after);
    case_free(&output);
    return verdict;
}

static Verdict verdict_of(const StageCall *call, const Case *test, Component *blamed) {
    Translation translation = stage_translate(call, test);
    Verdict verdict = translation.verdict == VERDICT_AGREE
                          ? compare_modules(test, &translation.spirv, false)
                          : translation.verdict;
    *blamed = translation.component;
    translation_free(&translation);
    return verdict;
}

static Translation translate_soundly(const StageCall *call, const Case *test, bool stays_exact) {
    Translation translation = stage_translate(call, test);
    if (translation.verdict != VERDICT_AGREE) {
        fail_because(__FILE__, __LINE__, "%s: %s", call->name, translation.message);
    }
    REQUIRE(!verdict_fails(compare_modules(test, &translation.spirv, stays_exact)));
    return translation;
}

static void check_sound(const StageCall *call, const Case *test) {
    Translation translation = translate_soundly(call, test, false);
    translation_free(&translation);
}

static Verdict quirk_case_verdict(Quirk quirk, const char *const stage[2], bool on) {
    StageSettings settings = {.disabled_quirks = on ? 0 : QUIRK_BIT(quirk)};
    StageCall call = call_of(stage[0], stage[1], &settings);
    if (!stage_uses_quirk(&call, quirk)) {
        return VERDICT_UNSUPPORTED;
    }
    Case test;
    REQUIRE(quirk_case(quirk, &test));
    Target target = target_everything();
    Error error;
    REQUIRE_OK(stage_narrow(&call, &target, &error), error);
    Component blamed;
    Verdict verdict = target_runs(&target, &test, &error) ? verdict_of(&call, &test, &blamed)
                                                          : VERDICT_UNSUPPORTED;
    case_free(&test);
    if (verdict_fails(verdict)) {
        assert_string_equal(blamed.name, quirk_info(quirk)->component);
        assert_int_equal(verdict == VERDICT_WRONG_RESULT,
                         (QUIRKS_HIDING_WRONG_RESULTS & QUIRK_BIT(quirk)) != 0);
    }
    return verdict;
}

static void each_quirk_mends_its_case(void **state) {
    (void)state;
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        for (size_t i = 0; i < COUNT_OF(SOURCE_STAGES); i++) {
            assert_false(verdict_fails(quirk_case_verdict(quirk, SOURCE_STAGES[i], true)));
        }
    }
}

static void each_case_shows_its_defect_without_the_quirk(void **state) {
    (void)state;
    unsigned major;
    unsigned minor;
    unsigned patch;
    spvc_get_version(&major, &minor, &patch);
    if (major != 0 || minor != 54) {
        SKIP("the linked SPIRV-Cross is not 1.3.239, whose defects this test knows");
    }
    Target everything = target_everything();
    bool old_validator = !target_has(&everything, FEATURE_MAXIMAL_RECONVERGENCE);
    for (Quirk quirk = 0; quirk < QUIRK_FORWARDED_EXPRESSION; quirk++) { // test_dxil has the rest
        // Older SPIRV-Cross lacks the code with the NV defect, and only newer validators object to
        // the last two.
        bool shown = quirk == QUIRK_NV_EXCLUSIVE_SCAN ||
                     (quirk >= QUIRK_HLSL_DUPLICATE_BUILTIN && old_validator);
        for (size_t i = 0; i < COUNT_OF(SOURCE_STAGES) && !shown; i++) {
            shown = verdict_fails(quirk_case_verdict(quirk, SOURCE_STAGES[i], false));
        }
        if (!shown) {
            fail_because(__FILE__, __LINE__, "%s shows no defect", quirk_info(quirk)->name);
        }
    }
}

static void fallbacks_compute_what_khr_ops_do(void **state) {
    (void)state;
    Case test = shader("", "if (i % 3u != 0u) { uvec4 b = subgroupBallot(i % 5u < 2u);"
                           "  words[i] = b.x ^ b.y * 3u ^ subgroupBroadcastFirst(i) << 4"
                           "    ^ subgroupBroadcast(i, 5u) << 8 ^ subgroupBallotFindMSB(b) << 12"
                           "    ^ subgroupBallotExclusiveBitCount(b) << 16"
                           "    ^ uint(subgroupAny(i == 40u)) << 24 ^ uint(subgroupElect()) << 25"
                           "    ^ uint(subgroupAllEqual(i / 32u)) << 26"
                           "    ^ gl_SubgroupGtMask.x ^ gl_SubgroupGeMask.y; }");
    static const char *const PATHS[] = {"khr", "nv", "arb", "amd"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        StageCall call = call_of("glsl", PATHS[i], &DEFAULTS);
        for (uint32_t size = 32; size <= 64; size *= 2) {
            Target target = target_everything();
            target.subgroup_size = test.subgroup.size = size;
            Error error;
            bool runs = stage_narrow(&call, &target, &error);
            assert_int_equal(runs, size == 32 || strcmp(PATHS[i], "nv") != 0);
            if (runs) {
                check_sound(&call, &test);
            }
        }
    }
    case_free(&test);
}

static void a_forced_path_hides_the_others_from_the_driver(void **state) {
    (void)state;
    Case test = shader("", "words[i] = subgroupBallot(true).x + gl_SubgroupSize;");
    StageCall call = call_of("glsl", "arb", &DEFAULTS);
    call.wanted = LANGUAGE_OPENGL_GLSL;
    call.gl_extensions = "GL_KHR_shader_subgroup GL_NV_shader_thread_group GL_ARB_shader_ballot "
                         "GL_ARB_shader_group_vote";
    Translation forced = translate_soundly(&call, &test, false);
    assert_contains(artefacts_source_text(&forced.artefacts), "defined(GL_ARB_shader_ballot)");
    assert_null(strstr(artefacts_source_text(&forced.artefacts), "defined(GL_KHR_shader_subgroup"));
    assert_null(
        strstr(artefacts_source_text(&forced.artefacts), "defined(GL_NV_shader_thread_group"));
    assert_null(strstr(artefacts_source_text(&forced.artefacts), " subgroupBallot("));
    assert_null(strstr(artefacts_source_text(&forced.artefacts), " gl_SubgroupSize"));
    translation_free(&forced);

    call.argument = NULL;
    call.gl_extensions = "GL_ARB_shader_ballot GL_ARB_shader_group_vote";
    Translation natural = translate_soundly(&call, &test, false);
    assert_contains(artefacts_source_text(&natural.artefacts), " subgroupBallot(");
    translation_free(&natural);

    call.argument = "nv";
    Target target = target_everything();
    Error error;
    assert_false(stage_narrow(&call, &target, &error));
    assert_contains(error.message, "lacks GL_NV_shader_thread_group");
    case_free(&test);
}

static void opengl_has_only_the_subgroup_features_that_it_reports(void **state) {
    (void)state;
    StageCall call = call_of("glsl", NULL, &DEFAULTS);
    call.gl_extensions = "GL_KHR_shader_subgroup";
    Target target = target_everything();
    target.features &= ~FEATURE_BIT(FEATURE_VOTE);
    Error error;
    REQUIRE_OK(stage_narrow(&call, &target, &error), error);
    assert_true(target_has(&target, FEATURE_BALLOT));
    assert_false(target_has(&target, FEATURE_VOTE));
}

static void constants_and_bindings_survive_every_dialect(void **state) {
    (void)state;
    Case test = shader("layout(push_constant) uniform Push { uint a; uint b; } push;"
                       "layout(constant_id = 7) const int c = 1;"
                       "layout(set = 2, binding = 5) buffer Input { uint more[]; };",
                       "words[i] = push.b * i + uint(c) + more[3];");
    const uint32_t pushed[] = {11, 13};
    VEC_APPEND(&test.push_constants, (const uint8_t *)pushed, sizeof pushed);
    VEC_PUSH(&test.spec_constants, (SpecConstant){7, 4, (uint32_t)-1000});
    Buffer more = buffer_zeroed(5, 4);
    more.set = 2;
    buffer_set_word(&more, 3, 77);
    VEC_PUSH(&test.buffers, more);
    for (size_t i = 0; i < COUNT_OF(SOURCE_STAGES); i++) {
        StageCall call = call_of(SOURCE_STAGES[i][0], SOURCE_STAGES[i][1], &DEFAULTS);
        Translation translation = translate_soundly(&call, &test, true);
        Error error;
        REQUIRE_OK(spirv_validate(&translation.spirv, &error), error);
        translation_free(&translation);
    }
    case_free(&test);
}

static void what_a_language_cannot_say_is_unsupported(void **state) {
    (void)state;
    Component blamed;
    Case wide = shader(
        "#extension GL_ARB_shader_ballot : require\n#extension GL_ARB_gpu_shader_int64 : require",
        "words[i] = uint(ballotARB(true));");
    wide.subgroup.size = 128;
    StageCall call = call_of("glsl", NULL, &DEFAULTS);
    assert_int_equal(verdict_of(&call, &wide, &blamed), VERDICT_UNSUPPORTED);
    case_free(&wide);
    static const char *const BODIES[] = {"words[i] = gl_NumWorkGroups.x;",
                                         "words[i] = subgroupClusteredAdd(i, 2u);"};
    call = call_of("hlsl", NULL, &DEFAULTS);
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        Case test = shader("", BODIES[i]);
        assert_int_equal(verdict_of(&call, &test, &blamed), VERDICT_UNSUPPORTED);
        case_free(&test);
    }
}

typedef struct {
    size_t arithmetic;
    size_t votes;
    size_t vectors;
} Census;

static Census count_ops(const Words *spirv) {
    Error error;
    Module *module = module_read(spirv, &error);
    REQUIRE_OK(module, error);
    Census census = {0};
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (group_call_read(module, inst, &call)) {
            OpShape shape = group_op_info(call.op)->shape;
            census.arithmetic += shape == SHAPE_ARITHMETIC;
            census.votes += shape == SHAPE_VOTE || shape == SHAPE_ALL_EQUAL;
            census.vectors += group_op_takes_vectors(call.op) && call.type.components > 1;
        }
    }
    module_free(module);
    return census;
}

static void lower_replaces_exact_ops_and_stays_exact(void **state) {
    (void)state;
    Case test =
        shader("", "if (i % 7u > 1u) { words[i] = subgroupExclusiveAdd(i * i)"
                   "  ^ uint(subgroupInclusiveMin(ivec2(9 - i, i)).x)"
                   "  ^ subgroupClusteredMul(i | 1u, 4u) ^ subgroupXor(i << 9)"
                   "  ^ uint(subgroupAll(i > 9u)) ^ uint(subgroupAllEqual(i / 16u)) << 1; }");
    StageCall call = call_of("lower", NULL, &DEFAULTS);
    for (test.subgroup.size = 4; test.subgroup.size <= 128; test.subgroup.size *= 2) {
        Translation translation = translate_soundly(&call, &test, true);
        Census census = count_ops(&translation.spirv);
        assert_int_equal(census.arithmetic + census.votes, 0);
        translation_free(&translation);
    }
    case_free(&test);
}

static void lower_leaves_an_open_tangle_alone(void **state) {
    (void)state;
    Case test = shader("", "for (uint k = 0u; k < 4u; k++) {"
                           "  if (k == i % 4u) { words[i] = subgroupAdd(i); break; } }");
    StageCall call = call_of("lower", NULL, &DEFAULTS);
    Translation translation = translate_soundly(&call, &test, false);
    assert_int_equal(count_ops(&translation.spirv).arithmetic, 1);
    translation_free(&translation);
    case_free(&test);
}

static void scalarize_leaves_no_vector_op(void **state) {
    (void)state;
    Case test = shader("", "ivec3 v = subgroupMax(ivec3(i, -i, 5)) * 3; words[i] = v.x + v.y * v.z"
                           "  + uint(subgroupAllEqual(uvec3(1u, 2u, i / 40u)));");
    StageCall call = call_of("scalarize", NULL, &DEFAULTS);
    Translation translation = translate_soundly(&call, &test, true);
    Census census = count_ops(&translation.spirv);
    assert_int_equal(census.vectors, 0);
    assert_int_equal(census.arithmetic, 3);
    translation_free(&translation);
    case_free(&test);
}

static void our_own_stages_keep_generated_programs(void **state) {
    (void)state;
    GeneratorOptions options = generator_defaults();
    options.workgroups = 1;
    Target target = target_everything();
    for (uint64_t index = 0; index < 40; index++) {
        Case test = generate(4, index, &target, &options);
        StageCall call = call_of(index % 2 ? "lower" : "scalarize", NULL, &DEFAULTS);
        check_sound(&call, &test);
        case_free(&test);
    }
}

static void a_random_pass_list_can_be_pinned(void **state) {
    (void)state;
    Case test = shader("", "words[i] = subgroupAdd(i);");
    StageCall call = call_of("opt", "random", &DEFAULTS);
    Translation drawn = translate_soundly(&call, &test, true);
    assert_string_not_equal(drawn.argument, "random");
    StageCall pinned = call_of("opt", drawn.argument, &DEFAULTS);
    Translation again = translate_soundly(&pinned, &test, true);
    assert_string_equal(drawn.command, again.command);
    REQUIRE(drawn.spirv.count == again.spirv.count);
    assert_memory_equal(drawn.spirv.items, again.spirv.items, drawn.spirv.count * 4);
    translation_free(&drawn);
    translation_free(&again);
    case_free(&test);
}

static void bad_arguments_are_the_users_error(void **state) {
    (void)state;
    static const char *const CALLS[][3] = {
        {"glsl", "intel", "khr, nv"},    {"lower", "x", "no argument"}, {"opt", "ccp,,", "commas"},
        {"opt", "a b", "commas"},        {"opt", "", "commas"},         {"msl", NULL, "scalarize"},
        {"opt", "no-such-pass", "such"},
    };
    for (size_t i = 0; i < COUNT_OF(CALLS); i++) {
        StageCall call = {.name = CALLS[i][0], .argument = CALLS[i][1], .settings = &DEFAULTS};
        Target target = target_everything();
        Error error;
        assert_false(stage_check(&call, &error) && stage_narrow(&call, &target, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, CALLS[i][2]);
    }
    StageSettings settings = {0};
    Error error;
    assert_false(stage_settings_add_tool(&settings, "copy=cp {in}", &error));
    assert_false(stage_settings_add_tool(&settings, "opt=cp {in} {out}", &error));
    assert_false(stage_settings_add_tool(&settings, "a+b=cp {in} {out}", &error));
    assert_false(stage_settings_disable_quirks(&settings, "sunk-op,typo", &error));
    assert_contains(error.message, "'typo'");
}

static void each_way_that_a_tool_fails_has_its_verdict(void **state) {
    (void)state;
    static const struct {
        const char *script;
        Verdict verdict;
        const char *words;
    } TOOLS[] = {
        {"cp \"$0\" \"$1\"", VERDICT_AGREE, NULL},
        {"echo cannot read \"$0\"; exit 3", VERDICT_REJECTED, "3: cannot read input.spv"},
        {"true", VERDICT_REJECTED, "no output"},
        {"echo text > \"$1\"", VERDICT_REJECTED, "not a SPIR-V binary"},
        {"head -c 80 \"$0\" > \"$1\"", VERDICT_REJECTED, "invalid"},
        {"kill -KILL $$", VERDICT_CRASH, "SIGKILL"},
        {"sleep 600", VERDICT_HANG, "no answer"},
    };
    Case test = shader("", "words[i] = i;");
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++) {
        StageSettings settings = {0};
        Error error;
        char *definition = text_format("mine=sh -c '%s' {in} {out}", TOOLS[i].script);
        REQUIRE_OK(stage_settings_add_tool(&settings, definition, &error), error);
        StageCall call = call_of("mine", NULL, &settings);
        call.timeout = TOOLS[i].verdict == VERDICT_HANG ? 0.1 : call.timeout;
        Translation translation = stage_translate(&call, &test);
        assert_int_equal(translation.verdict, TOOLS[i].verdict);
        assert_string_equal(translation.component.name, "mine");
        assert_contains(translation.command, "input.spv output.spv");
        if (TOOLS[i].words) {
            assert_contains(translation.message, TOOLS[i].words);
        }
        translation_free(&translation);
        stage_settings_free(&settings);
        free(definition);
    }
    case_free(&test);
}

static void the_users_executables_take_our_command_lines(void **state) {
    (void)state;
    StageSettings settings = {0};
    Error error;
    REQUIRE(
        stage_settings_set_executable(&settings, TRANSLATOR_SPIRV_CROSS,
                                      "spirv-cross --force-temporary", &error) &&
        stage_settings_set_executable(&settings, TRANSLATOR_GLSLANG, "glslangValidator", &error) &&
        stage_settings_set_executable(&settings, TRANSLATOR_SPIRV_OPT, "spirv-opt", &error));
    Case test = shader("", "words[i] = subgroupBroadcastFirst(i + 1u);");
    static const char *const CALLS[][3] = {{"glsl", NULL, "--force-temporary"},
                                           {"hlsl", NULL, "glslangValidator -D"},
                                           {"opt", "-Os", "-Os input.spv"}};
    for (size_t i = 0; i < COUNT_OF(CALLS); i++) {
        StageCall call = call_of(CALLS[i][0], CALLS[i][1], &settings);
        Translation translation = stage_translate(&call, &test);
        if (translation.verdict == VERDICT_UNSUPPORTED) {
            translation_free(&translation);
            case_free(&test);
            stage_settings_free(&settings);
            SKIP("spirv-cross, glslangValidator and spirv-opt are not all on the PATH");
        }
        REQUIRE(translation.verdict == VERDICT_AGREE);
        assert_int_equal(compare_modules(&test, &translation.spirv, true), VERDICT_AGREE);
        assert_contains(translation.command, CALLS[i][2]);
        translation_free(&translation);
    }
    case_free(&test);
    stage_settings_free(&settings);
}

static void a_compilers_crash_is_not_charged_to_spirv_cross(void **state) {
    (void)state;
    const char *path = scratch_file("dxc", "#!/bin/sh\n"
                                           "[ \"$1\" = --version ] && echo 1.9 || kill -KILL $$\n");
    chmod(path, 0700);
    StageSettings settings = {0};
    Error error;
    REQUIRE_OK(stage_settings_set_executable(&settings, TRANSLATOR_DXC, path, &error), error);
    Case test = shader("", "words[i] = i;");
    StageCall call = call_of("hlsl", NULL, &settings);
    Component blamed;
    assert_int_equal(verdict_of(&call, &test, &blamed), VERDICT_CRASH);
    assert_string_equal(blamed.name, "dxc");
    assert_string_equal(blamed.version, "1.9");
    case_free(&test);
    stage_settings_free(&settings);
}

static void settings_and_translations_survive_packing(void **state) {
    (void)state;
    StageSettings settings = {0};
    StageSettings unpacked;
    Error error;
    REQUIRE(stage_settings_add_tool(&settings, "t=./my\\ tool {in} {out}", &error) &&
            stage_settings_disable_quirks(&settings, "sunk-op", &error));
    json_t *json = stage_settings_pack(&settings);
    REQUIRE_OK(stage_settings_unpack(json, &unpacked, &error), error);
    assert_int_equal(unpacked.disabled_quirks, QUIRK_BIT(QUIRK_SUNK_OP));
    REQUIRE(unpacked.tools.count == 1);
    assert_string_equal(unpacked.tools.items[0].command, settings.tools.items[0].command);
    assert_int_equal(strncmp(unpacked.tools.items[0].command, "'/", 2), 0);
    json_decref(json);
    stage_settings_free(&settings);
    stage_settings_free(&unpacked);

    Case test = shader("", "words[i] = i;");
    StageCall call = call_of("hlsl", NULL, &DEFAULTS);
    Translation sent = stage_translate(&call, &test);
    Translation received;
    Bytes blob = {0};
    json = translation_pack(&sent, &blob);
    REQUIRE_OK(translation_unpack(json, &blob, &received, &error), error);
    assert_string_equal(artefacts_source_text(&received.artefacts),
                        artefacts_source_text(&sent.artefacts));
    assert_int_equal(artefacts_source(&received.artefacts)->language, LANGUAGE_HLSL);
    assert_string_equal(received.component.version, sent.component.version);
    assert_int_equal(compare_modules(&test, &received.spirv, true), VERDICT_AGREE);
    json_decref(json);
    VEC_FREE(&blob);
    translation_free(&sent);
    translation_free(&received);
    case_free(&test);
}

static void a_rehearsal_gives_the_commands_of_the_real_run(void **state) {
    (void)state;
    static const char *const STAGES[][2] = {
        {"glsl", NULL}, {"glsl", "arb"}, {"hlsl", NULL}, {"opt", "random"}};
    Case test = shader("", "words[i] = subgroupBallot(i < 3u).x;");
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        StageCall call = call_of(STAGES[i][0], STAGES[i][1], &DEFAULTS);
        Translation real = stage_translate(&call, &test);
        Translation rehearsed = stage_rehearse(call, &test);
        assert_string_equal(rehearsed.command, real.command);
        assert_int_equal(!artefacts_named(&rehearsed.artefacts, TRANSLATION_INPUT),
                         !artefacts_named(&real.artefacts, TRANSLATION_INPUT));
        assert_int_equal(rehearsed.spirv.count, 0);
        translation_free(&real);
        translation_free(&rehearsed);
    }
    case_free(&test);
}

static void constants_can_be_kept_from_the_compilers_folder(void **state) {
    (void)state;
    Case test = shader("", "uint product = i * 3u; words[i] = product;");
    Words changed;
    assert_false(without_foldable_code(&test.spirv, &changed));

    Module *module = module_read(&test.spirv, &(Error){0});
    FOR_EACH_MODULE_INST (inst, module) {
        if (inst->op == SpvOpIMul) {
            inst->operands[0].word = declare_u32(module, 7);
        }
    }
    Case foldable = case_with_module(&test, module_write(module));
    REQUIRE(without_foldable_code(&foldable.spirv, &changed));
    assert_int_equal(compare_modules(&foldable, &changed, true), VERDICT_AGREE);
    Case unfolded = case_with_module(&test, changed);
    StageCall call = call_of("glsl", NULL, &DEFAULTS);
    for (size_t i = 0; i < 2; i++) {
        Translation translation = translate_soundly(&call, i ? &unfolded : &foldable, true);
        assert_int_equal(strstr(artefacts_source_text(&translation.artefacts), "7u * 3u") != NULL,
                         i == 0);
        assert_string_equal(translation.others.items[0].name, "glslang");
        translation_free(&translation);
    }
    module_free(module);
    case_free(&test);
    case_free(&foldable);
    case_free(&unfolded);
}

static void the_text_answers_only_for_instructions_that_it_declares(void **state) {
    (void)state;
    static const char TEXT[] = "spirv_instruction (capabilities = [6019], id = 4452) int f();\n"
                               "spirv_instruction (capabilities = [6019], id = 4450) int g();\n";
    Artefacts made = {0};
    artefacts_add(&made, "output.comp", LANGUAGE_GLSL, &(Component){0}, TEXT, strlen(TEXT));
    const Artefact *text = made.items;
    assert_true(glsl_may_lack_capability(text, "needs a capability\n  %1 = OpSDot %int %2 %2"));
    assert_false(glsl_may_lack_capability(text, "has the wrong type\n  %1 = OpSDot %int %2 %2"));
    assert_false(glsl_may_lack_capability(
        text, "requires Kernel capability\n  %1 = OpSpecConstantOp %ulong UConvert %2"));
    artefacts_free(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rehearsal_gives_the_commands_of_the_real_run),
        cmocka_unit_test(constants_can_be_kept_from_the_compilers_folder),
        cmocka_unit_test(each_quirk_mends_its_case),
        cmocka_unit_test(each_case_shows_its_defect_without_the_quirk),
        cmocka_unit_test(fallbacks_compute_what_khr_ops_do),
        cmocka_unit_test(a_forced_path_hides_the_others_from_the_driver),
        cmocka_unit_test(opengl_has_only_the_subgroup_features_that_it_reports),
        cmocka_unit_test(constants_and_bindings_survive_every_dialect),
        cmocka_unit_test(what_a_language_cannot_say_is_unsupported),
        cmocka_unit_test(lower_replaces_exact_ops_and_stays_exact),
        cmocka_unit_test(lower_leaves_an_open_tangle_alone),
        cmocka_unit_test(scalarize_leaves_no_vector_op),
        cmocka_unit_test(our_own_stages_keep_generated_programs),
        cmocka_unit_test(a_random_pass_list_can_be_pinned),
        cmocka_unit_test(bad_arguments_are_the_users_error),
        cmocka_unit_test(each_way_that_a_tool_fails_has_its_verdict),
        cmocka_unit_test(the_users_executables_take_our_command_lines),
        cmocka_unit_test(a_compilers_crash_is_not_charged_to_spirv_cross),
        cmocka_unit_test(the_text_answers_only_for_instructions_that_it_declares),
        cmocka_unit_test(settings_and_translations_survive_packing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Signatures, the triage of failures on real components, steering, and `triage reduce`.
#include "program/source.h"
#include "tests/support/campaigns.h"
#include "tests/support/cases.h"
#include "tests/support/drivers.h"
#include "tests/support/faulty.h"
#include "triage/finding_reduce.h"
#include "triage/identity/signature.h"
#include "triage/identity/steer.h"
#include "triage/reduce/inspect.h"
#include "triage/title.h"

static void check_key(int signal, const char *frames, const char *message, const char *expected) {
    char *key = signature_key(signal, frames, message);
    assert_string_equal(key, expected);
    free(key);
}

static void keys_leave_out_what_varies(void **state) {
    (void)state;
    check_key(0, NULL, "cannot select %17 at 0x7f3a9c in /tmp/a1/input.spv, line 12",
              "cannot select # at # in # line #");
    check_key(0, NULL, "shader.comp\r\nERROR: 0:41: '_77' : undeclared\r\nERROR: 2 errors",
              "ERROR: #:#: '_#' : undeclared");
    check_key(11, "a.so f\na.so g\na.so h\na.so main\n", "died",
              "signal 11 in a.so f < a.so g < a.so h");
    check_key(11, "a-1.so +0x1f fold.isra.0\na-1.so +0x2e\n", NULL,
              "signal 11 in fold < a-1.so +0x2e");
    check_key(6, "", "bad \033[2J byte", "signal 6 bad ?[# byte");
    check_key(0, NULL, NULL, "");
}

static void titles_have_whole_words_and_no_addresses(void **state) {
    (void)state;
    char *log = text_format("LLVM ERROR: Cannot select: 0x7f1490101cd0: v4i32 = 0x7 %0200d", 0);
    Finding finding = {.verdict = VERDICT_CRASH,
                       .original = {.blame.component.name = "lavapipe", .signal = 6, .log = log}};
    signature_sign_unreduced(&finding, 0);
    assert_string_equal(finding.title,
                        "lavapipe: crash (SIGABRT): LLVM ERROR: Cannot select: v4i32 = 0x7 ...");
    *log = 0;
    finding.original.frames = text_copy("libLLVM.so _ZN4llvm12SelectionDAG13LegalizeTypesEv\nmain");
    signature_sign_unreduced(&finding, 0);
    assert_string_equal(finding.title,
                        "lavapipe: crash (SIGABRT) in llvm::SelectionDAG::LegalizeTypes");
    finding_free(&finding);
}

static void ids_ignore_versions_and_incidental_ops(void **state) {
    (void)state;
    Finding finding = {
        .verdict = VERDICT_WRONG_RESULT,
        .original.blame = {.component = {.name = "lavapipe", .version = "22.3"}, .executor = true}};
    Trigger trigger = {
        BREADTH_OP, {.op = GROUP_IADD, .type = TYPE_U32}, .enclosure = ENCLOSURE_AFTER_LOOP};
    signature_sign(&finding, &(Examination){trigger, trigger, trigger, {0}}, NULL);
    assert_string_equal(finding.signature, "wrong-result | lavapipe | after-loop");
    FindingId first = finding.id;

    finding.original.blame.component = component_named("lavapipe", "26.2");
    trigger.breadth = BREADTH_NO_OP;
    signature_sign(&finding, &(Examination){trigger, trigger, trigger, {0}}, NULL);
    assert_string_equal(finding.id.text, first.text);

    trigger = (Trigger){BREADTH_FAMILY,
                        {.op = GROUP_XOR, .form = FORM_EXCLUSIVE, .type = {SCALAR_I64, 3}},
                        .enclosure = ENCLOSURE_BRANCH};
    signature_sign(&finding, &(Examination){trigger, trigger, trigger, {0}}, NULL);
    assert_string_equal(finding.signature,
                        "wrong-result | lavapipe | arithmetic exclusive 64-bit vector | branch");
    Trigger stored;
    assert_true(trigger_from_json(finding.hints, &stored));
    assert_true(trigger_matches(
        &stored, &(GroupCall){.op = GROUP_FADD, .form = FORM_EXCLUSIVE, .type = {SCALAR_F64, 2}}));
    assert_false(trigger_matches(
        &stored, &(GroupCall){.op = GROUP_XOR, .form = FORM_EXCLUSIVE, .type = {SCALAR_U32, 3}}));
    finding_free(&finding);
}

static void a_barrier_is_the_trigger_whatever_encloses_it(void **state) {
    (void)state;
    Case test = case_from_body(
        "for (;;) { if (i == subgroupBroadcastFirst(i)) { subgroupBarrier(); break; } }"
        "result[i] = subgroupAdd(i);");
    Error error;
    Module *module = module_read(&test.spirv, &error);
    REQUIRE_OK(module, error);
    Trigger trigger = trigger_read(module);
    assert_int_equal(trigger.call.op, GROUP_BARRIER);
    assert_int_equal(trigger.enclosure, ENCLOSURE_BRANCH);
    assert_true(trigger_blames_op(&trigger));
    module_free(module);
    case_free(&test);
}

static void steering_rules_out_only_the_bug(void **state) {
    (void)state;
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    GroupCall call = {.op = GROUP_SHUFFLE, .type = {SCALAR_U64, 1}};
    steer_away(&(Trigger){BREADTH_FAMILY, call, .enclosure = ENCLOSURE_NONE}, 0, &target, &options);
    assert_false(
        target_has_call(&target, &(GroupCall){.op = GROUP_SHUFFLE_UP, .type = {SCALAR_F64, 1}}));
    assert_true(target_has_call(&target, &(GroupCall){.op = GROUP_SHUFFLE, .type = TYPE_U32}));
    assert_true(target_has_call(&target, &(GroupCall){.op = GROUP_IADD, .type = {SCALAR_U64, 1}}));
    assert_int_equal(options.avoided, 0);
    steer_away(&(Trigger){BREADTH_ANY, call, .enclosure = ENCLOSURE_SWITCH}, 0, &target, &options);
    assert_int_equal(options.avoided, 0);
    steer_away(&(Trigger){BREADTH_ANY, call, .enclosure = ENCLOSURE_SWITCH}, 1, &target, &options);
    assert_int_equal(options.avoided, TRAIT_BIT(TRAIT_SWITCH));
}

// One of tests/cases, with input words that count up from `first`.
static Case load_case(const char *name, uint32_t first) {
    Case test = case_from_file(keep_text(text_format("tests/cases/%s", name)));
    Buffer *input = &test.buffers.items[1];
    for (uint32_t word = 0; word < buffer_words(input); word++) {
        buffer_set_word(input, word, first + word);
    }
    return test;
}

static Triaged process(Triager *triager, Backend *backend, Case test) {
    Error error;
    Judgement judgement;
    Triaged triaged;
    REQUIRE_OK(judge(backend, &test, NULL, &judgement, &error), error);
    assert_int_equal(judgement.verdict, VERDICT_WRONG_RESULT);
    REQUIRE_OK(triager_process(triager, backend, NULL, &judgement, NULL, &triaged, &error), error);
    judgement_free(&judgement);
    case_free(&test);
    return triaged;
}

// Triages the case with that many inputs and then one of them again, and closes the backend.
static void fill_store(const char *folder, Backend *backend, const char *name, uint32_t inputs,
                       const TriageOptions *options) {
    Error error;
    Store *store = store_open(folder, STORE_CREATE, &error);
    REQUIRE_OK(store, error);
    Triager *triager = triager_open(store, options, &error);
    REQUIRE_OK(triager, error);
    for (uint32_t i = 0; i <= inputs; i++) {
        Triaged triaged = process(triager, backend, load_case(name, i % inputs));
        assert_true(options->no_reduce || triaged.is_new == (i == 0));
        assert_true(options->no_reduce || triaged.recognised == (i > 0));
    }
    triager_close(triager);
    store_close(store);
    backend_close(backend);
}

// The store holds just one.
static Findings list_findings(const char *folder) {
    Error error;
    Findings findings = {0};
    Store *store = store_open(folder, STORE_READ, &error);
    REQUIRE_OK(store && store_list(store, &findings, &error), error);
    REQUIRE(findings.count == 1);
    store_close(store);
    return findings;
}

static void check_only_finding(const char *folder, const char *signature, uint64_t hits) {
    Findings findings = list_findings(folder);
    assert_string_equal(findings.items[0].signature, signature);
    assert_true(findings.items[0].reduced);
    assert_int_equal(findings.items[0].hits, hits);
    assert_in_range(finding_repro(&findings.items[0])->instructions, 1, 30);
    findings_free(&findings);
}

static void a_drivers_bug_is_one_finding(void **state) {
    (void)state;
    const char *folder = scratch_path("lavapipe");
    Backend *backend = NEED_BACKEND(NEED_DRIVER("vulkan:lavapipe-22"));
    fill_store(folder, backend, "loop_exit_uniform_value.comp", 2, &(TriageOptions){0});
    check_only_finding(folder, "wrong-result | lavapipe | after-loop", 3);
}

static void reducing_later_merges_findings(void **state) {
    (void)state;
    const char *folder = scratch_path("swiftshader");
    Backend *backend = NEED_BACKEND(NEED_DRIVER("vulkan:swiftshader"));
    fill_store(folder, backend, "loop_exit_uniform_value.comp", 2,
               &(TriageOptions){.no_reduce = true});
    Ran ran = RUN("triage", "reduce", folder);
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "stopped because no pass makes it any smaller");
    ran_free(&ran);
    check_only_finding(folder, "wrong-result | swiftshader | after-loop", 3);
}

static Finding signed_finding(Examination examination) {
    Case test = case_from_body("result[i] = i;");
    Finding finding = {.verdict = VERDICT_WRONG_RESULT,
                       .original = repro_from_case(&test, "lavapipe", "")};
    case_free(&test);
    signature_sign(&finding, &examination, NULL);
    return finding;
}

static void check_variant(const char *name, Backend *backend, Case test, const char *signature) {
    Error error;
    const char *folder = scratch_path("%s", name);
    Store *store = store_open(folder, STORE_CREATE, &error);
    REQUIRE_OK(store, error);
    Triager *triager = triager_open(store, &(TriageOptions){0}, &error);
    REQUIRE_OK(triager, error);
    process(triager, backend, test);
    triager_close(triager);
    store_close(store);
    backend_close(backend);
    check_only_finding(folder, signature, 1);
}

// SwiftShader's AllEqual looks only at a vector's first component, whatever its type.
static void a_signed_variant_joins_its_bug(void **state) {
    (void)state;
    Backend *backend = NEED_BACKEND(NEED_DRIVER("vulkan:swiftshader"));
    check_variant("signed", backend,
                  case_from_body("result[i] = uint(subgroupAllEqual(ivec2(0, i)));"),
                  "wrong-result | swiftshader | all-equal vector | straight");
}

static void a_clustered_variant_joins_its_bug(void **state) {
    (void)state;
    Backend *backend = NEED_BACKEND(NEED_DRIVER("vulkan:lavapipe-26.2.3"));
    char *text = contents_of("corpus/bugs/lavapipe-half-min-nan/repro.spvasm");
    REQUIRE(text_replace(&text, "InclusiveScan %select", "ClusteredReduce %select %uint_2"));
    text_replace(&text, "%bool = ", "%uint_2 = OpConstant %uint 2\n%bool = ");
    text_replace(&text, "GroupNonUniformArithmetic", "GroupNonUniformClustered");
    Error error;
    Case test = {.groups = {1, 1, 1}};
    REQUIRE_OK(source_assemble(text, 0, &test.spirv, &error), error);
    free(text);
    VEC_PUSH(&test.buffers, buffer_zeroed(1, 2));
    check_variant("clustered", backend, test,
                  "wrong-result | lavapipe | fmin/fmax inclusive float | straight | cured by "
                  "opaque operands");
}

// A device that fails on each module with both of the ops that `context` points to.
static TrialResult fail_on_pair(void *context, const Case *test, Symptom *symptom, Error *error) {
    (void)symptom;
    const SpvOp *ops = context;
    Module *module = module_read(&test->spirv, error);
    REQUIRE_OK(module, *error);
    bool fails = inspect_has_op(module, ops[0]) && inspect_has_op(module, ops[1]);
    module_free(module);
    return fails ? TRIAL_SAME : TRIAL_PASSES;
}

// The finding of the shader on that device.
static void check_signature(const char *glsl, SpvOp first, SpvOp second, const char *signature) {
    Case test = case_from_glsl(glsl);
    VEC_PUSH(&test.buffers, buffer_zeroed(0, 4));
    Error error;
    Reduction reduction;
    ReduceTest device = {.run = fail_on_pair, .context = (SpvOp[]){first, second}};
    REQUIRE_OK(reduce(&test, &device, NULL, &reduction, &error), error);
    Finding finding = signed_finding(reduction.examination);
    assert_string_equal(finding.signature, signature);
    assert_true(finding_ids_have(&finding.coarse_ids, finding.id));
    finding_free(&finding);
    case_free(&reduction.best);
    case_free(&test);
}

static void a_narrow_op_is_the_trigger_whatever_shows_it(void **state) {
    (void)state;
    check_signature("#version 450\n"
                    "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                    "layout(local_size_x = 4) in;\n"
                    "buffer Data { int words[]; };\n"
                    "void main() {\n"
                    "    uint i = gl_LocalInvocationIndex;\n"
                    "    words[i] = int(-int16_t(words[i]) / int16_t(9));\n"
                    "}\n",
                    SpvOpSNegate, SpvOpSDiv, "wrong-result | lavapipe | OpSNegate | straight");
}

static void legacy_ops_are_the_trigger_whatever_encloses_them(void **state) {
    (void)state;
    static const char SHADER[] = "#version 450\n"
                                 "#extension GL_ARB_shader_ballot : require\n"
                                 "layout(local_size_x = 4) in;\n"
                                 "buffer Data { uint words[]; };\n"
                                 "void main() {\n"
                                 "    uint i = gl_LocalInvocationIndex;\n"
                                 "    for (uint k = 0; k < 2; k++) { words[i] += k; }\n"
                                 "    switch (i) { case 1: words[i]++; }\n"
                                 "    words[i] += readFirstInvocationARB(i);\n"
                                 "}\n";
    static const char SIGNATURE[] = "wrong-result | lavapipe | legacy ops | branch";
    check_signature(SHADER, SpvOpSubgroupFirstInvocationKHR, SpvOpLoopMerge, SIGNATURE);
    check_signature(SHADER, SpvOpSubgroupFirstInvocationKHR, SpvOpSwitch, SIGNATURE);
    Trigger legacy = {.breadth = BREADTH_LEGACY};
    assert_true(trigger_matches(&legacy, &(GroupCall){.op = GROUP_KHR_BALLOT}));
    assert_false(trigger_matches(&legacy, &(GroupCall){.op = GROUP_BALLOT}));
}

static void a_title_names_the_repros_own_op(void **state) {
    (void)state;
    GroupCall call = {.op = GROUP_FMAX, .form = FORM_CLUSTERED, .type = {SCALAR_F16, 1}};
    Trigger clustered = {BREADTH_OP, call, .enclosure = ENCLOSURE_NONE};
    Trigger inclusive = clustered;
    inclusive.call.form = FORM_INCLUSIVE;
    Finding finding = signed_finding((Examination){clustered, inclusive, inclusive, {0}});
    const char *shader = "#version 450\n"
                         "#extension GL_KHR_shader_subgroup_clustered : require\n"
                         "buffer Data { vec2 pair; };\n"
                         "void main() { pair = subgroupClusteredMax(pair, 1); }\n";
    Error error;
    VEC_FREE(&finding.original.test.spirv);
    REQUIRE_OK(source_compile(LANGUAGE_GLSL, shader, NULL, &finding.original.test.spirv, &error),
               error);
    assert_contains(keep_text(title_of(&finding, &finding.original)), "FMax (clustered) of f32x2");
    assert_string_equal(finding.id.text, "e6004eefc6b1");
    finding_free(&finding);
}

// A stage that gets one op wrong is reduced on the simulator, whatever stood around it.
static void a_stages_bug_sheds_the_rest_of_its_route(void **state) {
    (void)state;
    Error error;
    RouteSettings settings = {0};
    REQUIRE_OK(stage_settings_disable_quirks(&settings.stages, "all", &error), error);
    Backend *backend = backend_open_text("scalarize+glsl+scalarize+sim", &settings, NULL, &error);
    REQUIRE_OK(backend, error);
    const char *folder = scratch_path("stages");
    fill_store(folder, backend, "select_broadcast_first.spvasm", 1, &(TriageOptions){0});
    Findings findings = list_findings(folder);
    char *text = route_text(&finding_repro(&findings.items[0])->route);
    assert_string_equal(text, "glsl+sim");
    assert_contains(findings.items[0].signature, "spirv-cross | any subgroup op | select");
    free(text);
    findings_free(&findings);
    route_settings_free(&settings);
}

static void a_lost_gpu_ends_the_reduction(void **state) {
    (void)state;
    Error error;
    Backend *backend = open_route("faulty:gpulost", NULL, NULL);
    Case test = load_case("loop_exit_uniform_value.comp", 0);
    Judgement judgement = judge_case(backend, &test, NULL);
    RouteTrial trial = route_trial_new(backend, &judgement);
    assert_true(route_trial_test(&trial).fragile);
    Finding finding = {.verdict = judgement.verdict};
    Triaged triaged;
    finding_reduce_trial(&finding, &trial, &(TriageOptions){0}, &triaged);
    assert_int_equal(triaged.stop, REDUCE_TEST_ERROR);
    assert_contains(finding.stop, "hung or was lost");
    assert_false(backend_usable(backend, &error));
    finding_free(&finding);
    route_trial_free(&trial);
    judgement_free(&judgement);
    case_free(&test);
    backend_close(backend);
}

static void a_users_command_stands_in_for_a_route(void **state) {
    (void)state;
    // The first word of OpGroupNonUniformShuffleXor, in the module's bytes.
    static const char COMMAND[] = "sh -c 'od -An -tx4 -v \"$0\" | grep -q 0006015a' {in}";
    Error error;
    Finding finding;
    Triaged triaged;
    Case test = load_case("loop_exit_uniform_value.comp", 0);
    assert_false(finding_from_command(&test, "false", NULL, &(TriageOptions){0}, &finding, &error));
    assert_contains(error.message, "exited with 1");
    REQUIRE_OK(finding_from_command(&test, COMMAND, NULL, &(TriageOptions){0}, &finding, &error),
               error);
    REQUIRE_OK(finding_reduce(&finding, &(TriageOptions){0}, &triaged, &error), error);
    assert_int_equal(triaged.stop, REDUCE_MINIMAL);
    assert_in_range(finding_repro(&finding)->instructions, 3, 6);
    assert_contains(finding.title, "OpGroupNonUniformShuffleXor");
    finding_free(&finding);
    case_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_leave_out_what_varies),
        cmocka_unit_test(titles_have_whole_words_and_no_addresses),
        cmocka_unit_test(ids_ignore_versions_and_incidental_ops),
        cmocka_unit_test(a_barrier_is_the_trigger_whatever_encloses_it),
        cmocka_unit_test(steering_rules_out_only_the_bug),
        cmocka_unit_test(a_drivers_bug_is_one_finding),
        cmocka_unit_test(reducing_later_merges_findings),
        cmocka_unit_test(a_signed_variant_joins_its_bug),
        cmocka_unit_test(a_clustered_variant_joins_its_bug),
        cmocka_unit_test(a_narrow_op_is_the_trigger_whatever_shows_it),
        cmocka_unit_test(legacy_ops_are_the_trigger_whatever_encloses_them),
        cmocka_unit_test(a_title_names_the_repros_own_op),
        cmocka_unit_test(a_stages_bug_sheds_the_rest_of_its_route),
        cmocka_unit_test(a_lost_gpu_ends_the_reduction),
        cmocka_unit_test(a_users_command_stands_in_for_a_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

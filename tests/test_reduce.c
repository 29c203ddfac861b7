// The reducer, against tests that need no driver.
#include "generator/generator.h"
#include "program/source.h"
#include "tests/support/support.h"
#include "triage/reduce/guard.h"
#include "triage/reduce/inspect.h"
#include "triage/reduce/reduce.h"

#define PREAMBLE                                                         \
    "#version 450\n"                                                     \
    "#extension GL_KHR_shader_subgroup_arithmetic : require\n"           \
    "#extension GL_KHR_shader_subgroup_ballot : require\n"               \
    "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"     \
    "#extension GL_EXT_shader_subgroup_extended_types_int64 : require\n" \
    "layout(local_size_x = 16) in;\n"                                    \
    "layout(binding = 0) buffer Out { uint o[]; };\n"                    \
    "layout(binding = 1) buffer In { uint i[]; };\n"

// A device that runs the op `wrong` in the place of `right`; or, without `wrong`, one that crashes
// on `right` where `companion`, if any, is in the module too.
typedef struct {
    SpvOp right;
    SpvOp wrong;
    SpvOp companion;
    bool is_compute;
    bool fragile;
    bool needs_uncounted_loop;
    bool needs_no_phi;
    size_t uncounted_loops; // that it has met in candidates
    size_t unforced_accesses;
    size_t runs;
    size_t runs_allowed; // 0: any number
} FaultyDevice;

static size_t count_op(const Case *test, SpvOp op) {
    Error error;
    Module *module = module_read(&test->spirv, &error);
    REQUIRE(module);
    size_t count = 0;
    FOR_EACH_MODULE_INST (inst, module) {
        count += inst->op == op;
    }
    module_free(module);
    return count;
}

static Comparison run_swapped(const FaultyDevice *device, const Case *test,
                              const Simulation *expected) {
    Error error;
    Module *module = module_read(&test->spirv, &error);
    REQUIRE(module);
    FOR_EACH_MODULE_INST (inst, module) {
        inst->op = inst->op == device->right ? device->wrong : inst->op;
    }
    Case swapped = case_with_module(test, module_write(module));
    Simulation actual;
    REQUIRE_OK(simulate(&swapped, &(SimOptions){.step_limit = 100000}, &actual, &error), error);
    Comparison comparison = actual.outcome == SIM_FINISHED
                                ? compare_outputs(expected, &actual.buffers)
                                : (Comparison){0};
    simulation_free(&actual);
    case_free(&swapped);
    module_free(module);
    return comparison;
}

// Also checks the reducer's promise: a test sees only valid, proved cases.
static TrialResult run_device(void *context, const Case *test, Symptom *symptom, Error *error) {
    FaultyDevice *device = context;
    device->runs++;
    REQUIRE_OK(spirv_validate(&test->spirv, error), *error);
    bool fails = count_op(test, device->right) > 0 &&
                 (!device->companion || count_op(test, device->companion) > 0) &&
                 (!device->needs_no_phi || count_op(test, SpvOpPhi) == 0);
    if (device->is_compute) {
        Simulation expected;
        REQUIRE_OK(simulate(test, NULL, &expected, error), *error);
        REQUIRE(expected.outcome == SIM_FINISHED && !expected.unproved);
        Hazards hazards;
        REQUIRE(guard_find_hazards(test, &hazards));
        if (device->runs > 1) {
            device->uncounted_loops += hazards.uncounted_loops.count;
            device->unforced_accesses += hazards.unforced_accesses;
        }
        fails &= !device->needs_uncounted_loop || hazards.uncounted_loops.count > 0;
        VEC_FREE(&hazards.uncounted_loops);
        if (fails && device->wrong) {
            Comparison comparison = run_swapped(device, test, &expected);
            fails = comparison.verdict == VERDICT_WRONG_RESULT;
            *symptom = (Symptom){.has_mismatch = fails, .mismatch = comparison.first};
        }
        simulation_free(&expected);
    }
    return fails ? TRIAL_SAME : TRIAL_PASSES;
}

static bool has_run_enough(void *context) {
    const FaultyDevice *device = context;
    return device->runs_allowed != 0 && device->runs >= device->runs_allowed;
}

static Case compute_case(const char *source, uint32_t workgroups) {
    Error error;
    Case test = {.groups = {workgroups, 1, 1}, .subgroup.size = 8};
    REQUIRE_OK(source_compile(LANGUAGE_GLSL, source, NULL, &test.spirv, &error), error);
    for (uint32_t binding = 0; binding < 2; binding++) {
        VEC_PUSH(&test.buffers, buffer_zeroed(binding, 16 * (size_t)workgroups));
    }
    for (uint32_t word = 0; word < 16 * workgroups; word++) {
        buffer_set_word(&test.buffers.items[1], word, word);
    }
    return test;
}

// Takes the case over.
static Reduction reduce_on(FaultyDevice *device, Case test, double seconds) {
    Error error;
    Reduction reduction;
    ReduceOptions options = {.seconds = seconds, .interrupted = has_run_enough, .context = device};
    REQUIRE_OK(
        reduce(&test,
               &(ReduceTest){.run = run_device, .context = device, .fragile = device->fragile},
               &options, &reduction, &error),
        error);
    case_free(&test);
    if (reduction.stop != REDUCE_NOT_REPRODUCED) {
        assert_int_equal(run_device(device, &reduction.best, &(Symptom){0}, &error), TRIAL_SAME);
    }
    return reduction;
}

static void an_extension_stays_while_its_instruction_set_does(void **state) {
    (void)state;
    Case test = compute_case("#version 450\n#extension GL_AMD_shader_ballot : require\n"
                             "layout(local_size_x = 16) in;\n"
                             "layout(binding = 0) buffer Out { uint o[]; };\n"
                             "void main() {\n"
                             "    uint i = gl_LocalInvocationIndex;\n"
                             "    o[i] = swizzleInvocationsAMD(i, uvec4(1, 0, 3, 2));\n"
                             "}\n",
                             1);
    Module *module = module_read(&test.spirv, &(Error){0});
    REQUIRE(module);
    declare_extension(module, "SPV_AMD_shader_ballot");
    VEC_FREE(&test.spirv);
    test.spirv = module_write(module);
    module_free(module);
    Reduction reduction =
        reduce_on(&(FaultyDevice){.right = SpvOpExtInst, .is_compute = true}, test, 0);
    module = module_read(&reduction.best.spirv, &(Error){0});
    REQUIRE(module && module->sections[SECTION_EXTENSIONS].first);
    assert_true(
        inst_string_equals(module->sections[SECTION_EXTENSIONS].last, 0, "SPV_AMD_shader_ballot"));
    module_free(module);
    case_free(&reduction.best);
}

static const char BURIED_MAXIMUM[] =
    PREAMBLE "int64_t deep(uint x) {\n"
             "    if (x == 99u) { return 0; }\n"
             "    return subgroupInclusiveMax(i64vec3(int64_t(x) - 3, 1, 2)).x;\n"
             "}\n"
             "void main() {\n"
             "    uint id = gl_GlobalInvocationID.x;\n"
             "    uint sum = subgroupAdd(i[id]);\n"
             "    for (uint n = 0u; n < 2u; n++) {\n"
             "        sum = sum * 31u + n;\n"
             "    }\n"
             "    switch (id & 1u) {\n"
             "    case 0u: sum += uint(deep(i[id] & 7u)); break;\n"
             "    default: sum ^= 5u;\n"
             "    }\n"
             "    o[id] = sum;\n"
             "}\n";

static FaultyDevice unsigned_maximum(void) {
    return (FaultyDevice){SpvOpGroupNonUniformSMax, SpvOpGroupNonUniformUMax, .is_compute = true};
}

static void strips_all_but_the_faulty_op(void **state) {
    (void)state;
    FaultyDevice device = unsigned_maximum();
    Reduction reduction = reduce_on(&device, compute_case(BURIED_MAXIMUM, 4), 0);
    assert_int_equal(reduction.stop, REDUCE_MINIMAL);
    assert_in_range(reduction.progress.instructions, 1, 10);
    assert_int_equal(case_workgroups(&reduction.best), 1);
    FOR_EACH (buffer, &reduction.best.buffers) {
        assert_in_range(buffer_words(buffer), 1, 3);
    }
    const Trigger *trigger = &reduction.examination.own;
    assert_true(reduction.examined);
    assert_int_equal(trigger->breadth, BREADTH_OP);
    assert_int_equal(trigger->enclosure, ENCLOSURE_NONE);
    char *kind = trigger_kind(trigger);
    assert_string_equal(kind, "smin/smax");
    free(kind);
    case_free(&reduction.best);
}

static void keeps_the_one_workgroup_that_fails(void **state) {
    (void)state;
    FaultyDevice device = unsigned_maximum();
    Case test = compute_case(PREAMBLE "void main() {\n"
                                      "    uint id = gl_GlobalInvocationID.x;\n"
                                      "    o[id] = uint(subgroupMax(i[id] == 83u ? -1 : 1));\n"
                                      "}\n",
                             7);
    Reduction reduction = reduce_on(&device, test, 0);
    assert_int_equal(case_workgroups(&reduction.best), 1);
    assert_in_range(reduction.progress.instructions, 1, 10);
    case_free(&reduction.best);
}

static void keeps_the_construct_that_a_crash_needs(void **state) {
    (void)state;
    static const SpvOp NEEDED[] = {SpvOpSwitch, SpvOpLoopMerge, SpvOpFunctionCall};
    for (size_t i = 0; i < COUNT_OF(NEEDED); i++) {
        FaultyDevice device = {SpvOpGroupNonUniformSMax, .companion = NEEDED[i],
                               .is_compute = true};
        Reduction reduction = reduce_on(&device, compute_case(BURIED_MAXIMUM, 1), 0);
        assert_in_range(reduction.progress.instructions, 1, 14);
        for (size_t other = 0; other < COUNT_OF(NEEDED); other++) {
            assert_int_equal(count_op(&reduction.best, NEEDED[other]), other == i);
        }
        case_free(&reduction.best);
    }
}

static void reduces_generated_programs_within_the_rules(void **state) {
    (void)state;
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    options.workgroups = 2;
    size_t reduced = 0;
    for (uint64_t index = 0; reduced < 3; index++) {
        FaultyDevice device = {SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformIMul,
                               .is_compute = true};
        Reduction reduction = reduce_on(&device, generate(7, index, &target, &options), 0);
        if (reduction.stop == REDUCE_MINIMAL) {
            reduced++;
            assert_in_range(reduction.progress.instructions, 1, 20);
        }
        case_free(&reduction.best);
        REQUIRE(index < 500);
    }
}

static void reduces_what_the_simulator_cannot_run(void **state) {
    (void)state;
    static const char FRAGMENT[] = "OpCapability Shader\n"
                                   "OpMemoryModel Logical GLSL450\n"
                                   "OpEntryPoint Fragment %main \"main\" %in %out\n"
                                   "OpExecutionMode %main OriginUpperLeft\n"
                                   "OpDecorate %in Location 0\n"
                                   "OpDecorate %out Location 0\n"
                                   "%void = OpTypeVoid\n"
                                   "%function = OpTypeFunction %void\n"
                                   "%float = OpTypeFloat 32\n"
                                   "%bool = OpTypeBool\n"
                                   "%one = OpConstant %float 1\n"
                                   "%input = OpTypePointer Input %float\n"
                                   "%output = OpTypePointer Output %float\n"
                                   "%in = OpVariable %input Input\n"
                                   "%out = OpVariable %output Output\n"
                                   "%main = OpFunction %void None %function\n"
                                   "%top = OpLabel\n"
                                   "%x = OpLoad %float %in\n"
                                   "%small = OpFOrdLessThan %bool %x %one\n"
                                   "OpSelectionMerge %end None\n"
                                   "OpBranchConditional %small %kill %end\n"
                                   "%kill = OpLabel\n"
                                   "OpKill\n"
                                   "%end = OpLabel\n"
                                   "%square = OpFMul %float %x %x\n"
                                   "%slope = OpDPdx %float %square\n"
                                   "OpStore %out %slope\n"
                                   "OpReturn\n"
                                   "OpFunctionEnd\n";
    Error error;
    Case test = {.groups = {1, 1, 1}};
    REQUIRE_OK(spirv_assemble(FRAGMENT, SPIRV_VERSION(3), &test.spirv, &error), error);
    FaultyDevice device = {.right = SpvOpDPdx};
    Reduction reduction = reduce_on(&device, test, 0);
    assert_int_equal(reduction.stop, REDUCE_MINIMAL);
    assert_in_range(reduction.progress.instructions, 3, 4);
    case_free(&reduction.best);
}

static const char WATERFALL[] = PREAMBLE "void main() {\n"
                                         "    uint key = i[gl_LocalInvocationIndex] & 3u;\n"
                                         "    int most;\n"
                                         "    for (;;) {\n"
                                         "        if (subgroupBroadcastFirst(key) == key) {\n"
                                         "            most = subgroupMax(int(key) - 3);\n"
                                         "            break;\n"
                                         "        }\n"
                                         "    }\n"
                                         "    o[gl_LocalInvocationIndex] = uint(most);\n"
                                         "}\n";

// It ends only if the maximum is right.
static const char CHASE[] = PREAMBLE "void main() {\n"
                                     "    int most = 0;\n"
                                     "    while (most != 3) {\n"
                                     "        most = subgroupMax(most + 1);\n"
                                     "    }\n"
                                     "    o[gl_LocalInvocationIndex] = uint(most);\n"
                                     "}\n";

static Simulation simulated(const Case *test) {
    Error error;
    Simulation simulation;
    REQUIRE_OK(simulate(test, NULL, &simulation, &error), error);
    return simulation;
}

static void counters_change_no_result(void **state) {
    (void)state;
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    options.workgroups = 2;
    size_t guarded = 0;
    for (uint64_t index = 0; guarded < 25; index++) {
        REQUIRE(index < 2000);
        Reducer reducer = {.best = generate(3, index, &target, &options), .simulated = true};
        Candidate candidate = candidate_open(&reducer);
        candidate.test.spirv = module_write(candidate.module);
        if (!guard_has_counters(&reducer.best)) {
            Error error;
            assert_true(guard_secure(&candidate));
            REQUIRE_OK(spirv_validate(&candidate.test.spirv, &error), error);
            assert_true(guard_has_counters(&candidate.test));
            Simulation before = simulated(&reducer.best);
            Simulation after = simulated(&candidate.test);
            assert_false(after.unproved);
            assert_int_equal(compare_outputs(&before, &after.buffers).verdict, VERDICT_AGREE);
            simulation_free(&before);
            simulation_free(&after);
            guarded++;
        }
        candidate_drop(&candidate);
        case_free(&reducer.best);
    }
}

static void check_only_counted_loops_run(const char *source) {
    for (int fragile = 0; fragile < 2; fragile++) {
        FaultyDevice device = {SpvOpLoopMerge, .companion = SpvOpGroupNonUniformSMax,
                               .is_compute = true, .fragile = fragile};
        Reduction reduction = reduce_on(&device, compute_case(source, 1), 0);
        assert_int_equal(reduction.stop, REDUCE_MINIMAL);
        assert_in_range(reduction.progress.instructions, 1, 16);
        assert_int_equal(device.uncounted_loops == 0, fragile);
        assert_true(!fragile || device.unforced_accesses == 0);
        case_free(&reduction.best);
    }
    FaultyDevice device = {SpvOpLoopMerge, .is_compute = true, .fragile = true,
                           .needs_uncounted_loop = true};
    Reduction reduction = reduce_on(&device, compute_case(source, 1), 0);
    assert_int_equal(reduction.stop, REDUCE_TOO_RISKY);
    assert_int_equal(reduction.progress.tests, 2);
    case_free(&reduction.best);
}

static void runs_only_counted_loops_on_a_real_gpu(void **state) {
    (void)state;
    check_only_counted_loops_run(WATERFALL);
    check_only_counted_loops_run(CHASE);
}

static void sees_the_counters_of_generated_loops(void **state) {
    (void)state;
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    options.workgroups = 1;
    options.avoided = TRAIT_BIT(TRAIT_UNCOUNTED_LOOP);
    for (uint64_t index = 0; index < 200; index++) {
        Case test = generate(4, index, &target, &options);
        Hazards hazards;
        assert_true(guard_find_hazards(&test, &hazards));
        assert_int_equal(hazards.uncounted_loops.count + hazards.unforced_accesses, 0);
        case_free(&test);
    }
}

static void keeps_a_counter_in_its_variable_on_a_real_gpu(void **state) {
    (void)state;
    static const char SOURCE[] = PREAMBLE "void main() {\n"
                                          "    for (uint k = 0u; k < 3u; k++) {\n"
                                          "        o[gl_LocalInvocationIndex] += k;\n"
                                          "    }\n"
                                          "}\n";
    FaultyDevice device = {SpvOpLoopMerge, .is_compute = true, .fragile = true,
                           .needs_no_phi = true};
    Reduction reduction = reduce_on(&device, compute_case(SOURCE, 1), 0);
    assert_int_equal(reduction.stop, REDUCE_MINIMAL);
    assert_int_equal(device.uncounted_loops, 0);
    case_free(&reduction.best);
}

static void says_why_it_stopped(void **state) {
    (void)state;
    FaultyDevice device = unsigned_maximum();
    device.runs_allowed = 8;
    Reduction reduction = reduce_on(&device, compute_case(BURIED_MAXIMUM, 1), 0);
    assert_int_equal(reduction.stop, REDUCE_INTERRUPTED);
    assert_int_equal(reduction.progress.tests, 8);
    assert_true(reduction.progress.instructions < reduction.progress.original_instructions);
    assert_false(reduction.examined);
    case_free(&reduction.best);

    device = unsigned_maximum();
    reduction = reduce_on(&device, compute_case(BURIED_MAXIMUM, 1), 1e-9);
    assert_int_equal(reduction.stop, REDUCE_TIME_LIMIT);
    case_free(&reduction.best);

    device.right = SpvOpGroupNonUniformSMin;
    reduction = reduce_on(&device, compute_case(BURIED_MAXIMUM, 1), 0);
    assert_int_equal(reduction.stop, REDUCE_NOT_REPRODUCED);
    assert_int_equal(reduction.progress.instructions, reduction.progress.original_instructions);
    case_free(&reduction.best);
}

static void recognises_a_bug_by_its_right_results(void **state) {
    (void)state;
    const FoundBug known[] = {
        {.trigger = {BREADTH_OP, {.op = GROUP_IADD, .type = TYPE_U32}}},
        {.trigger = {BREADTH_OP, {.op = GROUP_SMIN, .type = TYPE_U32}}},
    };
    Error error;
    FaultyDevice device = unsigned_maximum();
    Case test = compute_case(BURIED_MAXIMUM, 1);
    Symptom symptom = {0};
    assert_int_equal(run_device(&device, &test, &symptom, &error), TRIAL_SAME);
    ReduceTest trial = {.run = run_device, .context = &device};

    // The sum is in the wrong word's slice too, but is not to blame.
    Reduction reduction =
        reduce_recognise(&test, &symptom.mismatch, known, 1, &trial, NULL, &error);
    assert_int_equal(reduction.stop, REDUCE_MINIMAL);
    assert_int_equal(count_op(&reduction.best, SpvOpGroupNonUniformIAdd), 0);
    case_free(&reduction.best);

    reduction = reduce_recognise(&test, &symptom.mismatch, known, 2, &trial, NULL, &error);
    assert_int_equal(reduction.stop, REDUCE_RECOGNISED);
    assert_int_equal(reduction.recognised, 1);
    assert_in_range(reduction.progress.tests, 1, 4);
    case_free(&reduction.best);
    case_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_extension_stays_while_its_instruction_set_does),
        cmocka_unit_test(strips_all_but_the_faulty_op),
        cmocka_unit_test(keeps_the_one_workgroup_that_fails),
        cmocka_unit_test(keeps_the_construct_that_a_crash_needs),
        cmocka_unit_test(reduces_generated_programs_within_the_rules),
        cmocka_unit_test(reduces_what_the_simulator_cannot_run),
        cmocka_unit_test(counters_change_no_result),
        cmocka_unit_test(runs_only_counted_loops_on_a_real_gpu),
        cmocka_unit_test(sees_the_counters_of_generated_loops),
        cmocka_unit_test(keeps_a_counter_in_its_variable_on_a_real_gpu),
        cmocka_unit_test(says_why_it_stopped),
        cmocka_unit_test(recognises_a_bug_by_its_right_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

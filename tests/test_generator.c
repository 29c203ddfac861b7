#include "cli/case_files.h"
#include "cli/generator_flags.h"
#include "oracle/soundness.h"
#include "program/source.h"
#include "tests/support/support.h"
#include "triage/reduce/inspect.h"

static GeneratorOptions small_dispatch(void) {
    GeneratorOptions options = generator_defaults();
    options.workgroups = 2;
    return options;
}

static void require_sound(Case *test, uint64_t index, Coverage *coverage) {
    Error why;
    SoundnessCheck check = {.seed = index, .schedules = 2, .coverage = coverage};
    Soundness soundness = soundness_check(test, &check, &why);
    if (soundness != SOUND) {
        fail_because(__FILE__, __LINE__, "program %u is %s: %s", (unsigned)index,
                     soundness_name(soundness), why.message);
    }
}

static Module *module_of(const Case *test) {
    Error error;
    Module *module = module_read(&test->spirv, &error);
    REQUIRE_OK(module, error);
    return module;
}

static bool cases_equal(const Case *a, const Case *b) {
    Bytes first = {0};
    Bytes second = {0};
    json_decref(case_pack(a, &first));
    json_decref(case_pack(b, &second));
    bool equal = first.count == second.count && memcmp(first.items, second.items, first.count) == 0;
    VEC_FREE(&first);
    VEC_FREE(&second);
    return equal;
}

static void programs_are_sound_and_can_convict(void **state) {
    (void)state;
    static Coverage coverage;
    GeneratorOptions options = small_dispatch();
    Target target = target_everything();
    for (uint32_t index = 0; index < 320; index++) {
        target.subgroup_size = 1U << index % 8;
        Case test = generate(1, index, &target, &options);
        // Devices have at least 4 lanes, and one lane cannot diverge.
        require_sound(&test, index, test.subgroup.size >= 4 ? &coverage : NULL);
        case_free(&test);
    }
    // A few long loops can sway a share, so more programs count for it.
    for (uint32_t index = 320; index < 1600; index++) {
        target.subgroup_size = 4U << index % 4;
        Case test = generate(1, index, &target, &options);
        Simulation simulation;
        Error error;
        REQUIRE_OK(simulate(&test, &(SimOptions){.coverage = &coverage}, &simulation, &error),
                   error);
        simulation_free(&simulation);
        case_free(&test);
    }
    assert_true(tally_exact_share(coverage.tallies[MODE_CORE][CONTEXT_ANYWHERE]) >= 0.6);
    if (target_has(&target, FEATURE_MAXIMAL_RECONVERGENCE)) {
        assert_true(tally_exact_share(coverage.tallies[MODE_MAXIMAL][CONTEXT_ANYWHERE]) >= 0.9);
    }
    assert_true(tally_divergent_share(coverage_total(&coverage, CONTEXT_ANYWHERE)) >= 0.5);
    for (OpContext context = 0; context < CONTEXT_COUNT; context++) {
        assert_true(coverage_total(&coverage, context).exact > 0);
    }
}

// A mutator makes tapes that no seed does: short ones, and runs of one byte.
static void any_tape_gives_a_sound_program(void **state) {
    (void)state;
    static const size_t SIZES[] = {0, 1, TAPE_RECORD_BYTES + 3, (size_t)40 * TAPE_RECORD_BYTES};
    GeneratorOptions options = small_dispatch();
    Target target = target_everything();
    for (uint32_t index = 0; index < 64; index++) {
        Bytes tape = generator_tape(2, index, &options);
        tape.count = index < COUNT_OF(SIZES) ? SIZES[index] : tape.count / (1 + index % 5);
        size_t start =
            index % 2 ? 0 : MIN(tape.count, (size_t)TAPE_PLAN_RECORDS * TAPE_RECORD_BYTES);
        memset(tape.items + start, index < 8 ? 0 : (int)(index * 37 % 256), tape.count - start);
        Case test = generate_from_tape(&tape, &target, &options);
        require_sound(&test, index, NULL);
        case_free(&test);
        VEC_FREE(&tape);
    }
}

static void a_program_depends_only_on_its_seed_and_number(void **state) {
    (void)state;
    GeneratorOptions options = small_dispatch();
    Target target = target_everything();
    Case tests[] = {generate(3, 5, &target, &options), generate(3, 6, &target, &options),
                    generate(4, 5, &target, &options), generate(3, 5, &target, &options)};
    assert_true(cases_equal(&tests[0], &tests[3]));
    assert_false(cases_equal(&tests[0], &tests[1]));
    assert_false(cases_equal(&tests[0], &tests[2]));
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        case_free(&tests[i]);
    }
}

static Target random_target(Random *random) {
    Target target = target_everything();
    target.features &= random_next(random) | FEATURE_BIT(FEATURE_BASIC);
    if (!target_has(&target, FEATURE_ROTATE)) { // the two share one capability
        target.features &= ~FEATURE_BIT(FEATURE_ROTATE_CLUSTERED);
    }
    target.max_spirv_version = SPIRV_VERSION(3 + random_below(random, 4));
    target.subgroup_size = 1U << random_below(random, 8);
    target.min_subgroup_size = MAX(target.subgroup_size >> random_below(random, 2), 1);
    target.max_subgroup_size = MIN(target.subgroup_size << random_below(random, 2), 128);
    target.max_workgroup_subgroups = 1 + random_below(random, 4);
    target.max_invocations = 128;
    target.max_local_size[2] = 2;
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        uint64_t bits = random_next(random);
        target.ops[op].scalars &= (ScalarSet)(bits | bits >> 16);
        target.ops[op].forms &= (FormSet)(bits >> 32 | bits >> 40);
        target.ops[op].vectors &= bits >> 63;
    }
    return target;
}

static void programs_keep_within_their_target(void **state) {
    (void)state;
    GeneratorOptions options = small_dispatch();
    Random random = {5};
    for (uint32_t index = 0; index < 150; index++) {
        Target target = random_target(&random);
        Case test = generate(5, index, &target, &options);
        Error why;
        REQUIRE_OK(target_runs(&target, &test, &why), why);
        require_sound(&test, index, NULL);
        case_free(&test);
    }
}

static void avoided_traits_stay_out(void **state) {
    (void)state;
    static const struct {
        TraitSet traits;
        SpvOp op;
    } CASES[] = {
        {TRAIT_BIT(TRAIT_SWITCH), SpvOpSwitch},
        {TRAIT_BIT(TRAIT_LOOP) | TRAIT_BIT(TRAIT_WATERFALL), SpvOpLoopMerge},
        {TRAIT_BIT(TRAIT_CALL), SpvOpFunctionCall},
        {TRAIT_BIT(TRAIT_RELEASE_ACQUIRE), SpvOpAtomicStore},
        {TRAIT_BIT(TRAIT_RELEASE_ACQUIRE) | TRAIT_BIT(TRAIT_FENCE), SpvOpMemoryBarrier},
        {TRAIT_BIT(TRAIT_COMPOSITE), SpvOpCompositeInsert},
        {TRAIT_BIT(TRAIT_BIT_OP), SpvOpBitFieldUExtract},
        {TRAIT_BIT(TRAIT_PHI) | TRAIT_BIT(TRAIT_OPEN_BRANCH), SpvOpPhi},
    };
    Target target = target_everything();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        size_t seen[2] = {0};
        for (uint32_t index = 0; index < 600; index++) {
            GeneratorOptions options = small_dispatch();
            options.avoided = index % 2 ? CASES[i].traits : 0;
            Case test = generate(6, index, &target, &options);
            Module *module = module_of(&test);
            FOR_EACH_MODULE_INST (inst, module) {
                seen[index % 2] += inst->op == CASES[i].op;
            }
            module_free(module);
            case_free(&test);
        }
        assert_true(seen[0] > 0);
        assert_int_equal(seen[1], 0);
    }
}

static bool is_wrapped_op(const Module *module, const Inst *inst) {
    GroupCall call;
    return group_call_read(module, inst, &call) && inst == inst->block->insts.first &&
           inst->next->op == SpvOpReturnValue && inst->block == inst->block->function->first;
}

static bool is_empty_switch(const Module *module, const Inst *inst) {
    (void)module;
    return inst->op == SpvOpSwitch && inst->count == 2 &&
           inst_word(inst, 1) == inst_word(inst->previous, 0);
}

static bool extracts_by_odd_index(const Module *module, const Inst *inst) {
    GroupCall call;
    return group_call_read(module, inst, &call) && call.op == GROUP_BIT_EXTRACT &&
           call_has_odd_index(module, &call);
}

static void a_shape_comes_with_its_trait_and_only_with_it(void **state) {
    (void)state;
    static const struct {
        Trait trait;
        bool (*is_shape)(const Module *module, const Inst *inst);
    } CASES[] = {
        {TRAIT_CALL, is_wrapped_op},
        {TRAIT_EMPTY_ARM, is_empty_switch},
        {TRAIT_MIXED_INTEGERS, extracts_by_odd_index},
    };
    Target target = target_everything();
    for (GroupOp op = GROUP_BIT_EXTRACT + 1; op < GROUP_OP_COUNT; op++) {
        target.ops[op].scalars = 0; // so that bit-extract is common
    }
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        size_t seen[2] = {0};
        for (uint32_t index = 0; index < 1200; index++) {
            GeneratorOptions options = small_dispatch();
            options.avoided = index % 2 ? TRAIT_BIT(CASES[i].trait) : 0;
            Case test = generate(6, index, &target, &options);
            Module *module = module_of(&test);
            FOR_EACH_MODULE_INST (inst, module) {
                seen[index % 2] += CASES[i].is_shape(module, inst);
            }
            module_free(module);
            case_free(&test);
        }
        assert_true(seen[0] > 0);
        assert_int_equal(seen[1], 0);
    }
}

// As if a driver got every read of the first lane wrong, so that no lane's key ever matches.
static bool ends_with_wrong_reads(const Case *test) {
    Module *module = module_of(test);
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (group_call_read(module, inst, &call) && call.type.scalar == SCALAR_U32 &&
            group_op_info(call.op)->shape == SHAPE_READ_FIRST) {
            inst_rewrite(module, inst, SpvOpNot, OPERANDS(ID(call.value)));
        }
    }
    Case broken = case_with_module(test, module_write(module));
    Simulation simulation;
    Error error;
    REQUIRE_OK(simulate(&broken, &(SimOptions){.step_limit = 200000}, &simulation, &error), error);
    bool ends = simulation.outcome != SIM_STEP_LIMIT;
    simulation_free(&simulation);
    case_free(&broken);
    module_free(module);
    return ends;
}

static void counted_loops_end_whatever_an_op_gives(void **state) {
    (void)state;
    Target target = target_everything();
    target.subgroup_size = 4;
    size_t endless[2] = {0};
    for (uint32_t index = 0; index < 200; index++) {
        GeneratorOptions options = small_dispatch();
        options.avoided = index % 2 ? TRAIT_BIT(TRAIT_UNCOUNTED_LOOP) : 0;
        Case test = generate(8, index / 2, &target, &options);
        endless[index % 2] += !ends_with_wrong_reads(&test);
        case_free(&test);
    }
    assert_true(endless[0] > 0);
    assert_int_equal(endless[1], 0);
}

// Makes the releases of that kind relaxed, and says whether there were any.
static bool drop_releases(Case *test, bool of_fences) {
    Module *module = module_of(test);
    bool dropped = false;
    FOR_EACH_MODULE_INST (inst, module) {
        bool is_atomic = inst->op >= SpvOpAtomicLoad && inst->op <= SpvOpAtomicXor;
        uint32_t index = is_atomic ? 2 : 1;
        uint64_t semantics = 0;
        if ((of_fences ? inst->op == SpvOpMemoryBarrier : is_atomic) &&
            module_constant(module, inst_word(inst, index), &semantics) &&
            semantics & SpvMemorySemanticsReleaseMask) {
            inst->operands[index].word = declare_u32(module, 0);
            dropped = true;
        }
    }
    VEC_FREE(&test->spirv);
    test->spirv = module_write(module);
    module_free(module);
    return dropped;
}

static void only_its_release_puts_a_message_in_order(void **state) {
    (void)state;
    Target target = target_everything();
    GeneratorOptions options = small_dispatch();
    uint32_t races[2] = {0}; // by whether fences were dropped, or atomics
    for (uint32_t index = 0; index < 600; index++) {
        Case test = generate(7, index, &target, &options);
        Simulation simulation;
        Error error;
        if (drop_releases(&test, index % 2)) {
            REQUIRE_OK(simulate(&test, NULL, &simulation, &error), error);
            races[index % 2] += simulation.race != NULL;
            simulation_free(&simulation);
        }
        case_free(&test);
    }
    assert_true(races[false] >= 3 && races[true] >= 3);
}

static void programs_are_about_as_long_as_asked(void **state) {
    (void)state;
    Target target = target_everything();
    for (uint32_t size = 100; size <= GENERATOR_MAX_INSTRUCTIONS; size *= 10) {
        GeneratorOptions options = small_dispatch();
        options.min_instructions = options.max_instructions = size;
        for (uint32_t index = 0; index < 3; index++) {
            Case test = generate(7, index, &target, &options);
            Module *module = module_of(&test);
            assert_in_range(module_instruction_count(module), size * 8 / 10, size + 120);
            module_free(module);
            require_sound(&test, index, NULL);
            case_free(&test);
        }
    }
}

static Case read_program(const char *directory, uint32_t index) {
    Case test;
    Error error;
    REQUIRE_OK(case_files_read(scratch_path("%s/%06u.case.json", directory, index), &test, &error),
               error);
    REQUIRE_OK(
        source_load(scratch_path("%s/%06u.spv", directory, index), NULL, &test.spirv, &error),
        error);
    return test;
}

static void gen_writes_programs_that_run(void **state) {
    (void)state;
    Ran ran = RUN("wavefuzz", "gen", "--seed", "9", "--count", "3", "-b", "sim", "--input-sets",
                  "2", "-o", scratch_path("all"));
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "all/000002.spv\n");
    ran_free(&ran);
    ran = RUN("wavefuzz", "gen", "--seed", "9", "--first", "2", "-b", "sim", "--input-sets", "2",
              "-o", scratch_path("one"));
    assert_int_equal(ran.status, 0);
    ran_free(&ran);
    Case all = read_program("all", 2);
    Case one = read_program("one", 2);
    assert_true(cases_equal(&all, &one));
    case_free(&all);
    case_free(&one);

    ran = RUN("wavefuzz", "run", scratch_path("all/000001.spv"), "-b", "sim", "--json");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "\"agree\"");
    ran_free(&ran);
}

static void flags_narrow_ops_forms_and_types(void **state) {
    (void)state;
    Ran ran = RUN("wavefuzz", "gen", "--count", "12", "-b", "sim", "--ops",
                  "shuffle*,no-shuffle-up", "--ops", "IADD", "--forms", "exclusive", "--types",
                  "u8,i64", "--input-sets", "1", "-o", scratch_path("narrow"));
    assert_int_equal(ran.status, 0);
    ran_free(&ran);
    uint64_t ops = 0;
    for (uint32_t index = 0; index < 12; index++) {
        Case test = read_program("narrow", index);
        Module *module = module_of(&test);
        FOR_EACH_MODULE_INST (inst, module) {
            GroupCall call;
            if (group_call_read(module, inst, &call)) {
                ops |= (uint64_t)1 << call.op;
                assert_true(call.type.scalar == SCALAR_U8 || call.type.scalar == SCALAR_I64);
                assert_int_equal(call.form, call.op == GROUP_IADD ? FORM_EXCLUSIVE : FORM_PLAIN);
            }
        }
        module_free(module);
        case_free(&test);
    }
    assert_int_equal(ops, 1U << GROUP_SHUFFLE | 1U << GROUP_SHUFFLE_XOR | 1U << GROUP_SHUFFLE_DOWN |
                              1U << GROUP_IADD);
}

static void bad_flags_name_their_fault(void **state) {
    (void)state;
    static const struct {
        const char *flags[2];
        int status;
        const char *message;
    } CASES[] = {
        {{"--ops=shufle", "--count=1"}, ERROR_INPUT, "did you mean 'shuffle'"},
        {{"--types=u8,", "--count=1"}, ERROR_INPUT, "unknown type ''"},
        {{"--modes=no-*", "--count=1"}, ERROR_INPUT, "leaves no mode"},
        {{"--avoid=goto", "--count=1"}, ERROR_INPUT, "fallthrough"},
        {{"--instructions=500-100", "--count=1"}, ERROR_INPUT, "--instructions"},
        {{"--input-sets=0", "--count=1"}, ERROR_INPUT, "--input-sets"},
        {{"--ops=fadd", "--types=u8"}, ERROR_MACHINE, "no op"},
        {{"--ops=amd-*", "--shader=fragment"}, ERROR_MACHINE, "no op"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Ran ran = RUN("wavefuzz", "gen", "-b", "sim", "-o", scratch_path("bad"), CASES[i].flags[0],
                      CASES[i].flags[1]);
        assert_int_equal(ran.status, CASES[i].status);
        assert_contains(ran.err, CASES[i].message);
        ran_free(&ran);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_are_sound_and_can_convict),
        cmocka_unit_test(any_tape_gives_a_sound_program),
        cmocka_unit_test(a_program_depends_only_on_its_seed_and_number),
        cmocka_unit_test(programs_keep_within_their_target),
        cmocka_unit_test(avoided_traits_stay_out),
        cmocka_unit_test(a_shape_comes_with_its_trait_and_only_with_it),
        cmocka_unit_test(counted_loops_end_whatever_an_op_gives),
        cmocka_unit_test(only_its_release_puts_a_message_in_order),
        cmocka_unit_test(programs_are_about_as_long_as_asked),
        cmocka_unit_test(gen_writes_programs_that_run),
        cmocka_unit_test(flags_narrow_ops_forms_and_types),
        cmocka_unit_test(bad_flags_name_their_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

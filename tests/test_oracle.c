// The rules of docs/oracle.md, each on a few lines of GLSL. Every shader runs one workgroup of 16
// invocations in two subgroups, with input word k = k, and has `r` stored for it at the end.
#include "oracle/compare.h"
#include "program/source.h"
#include "program/target.h"
#include "tests/support/support.h"

enum {
    INVOCATIONS = 16,
    SIZE = 8,
    WORDS = 64,
};

static const char PRELUDE[] =
    "#version 450\n"
    "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
    "#extension GL_KHR_shader_subgroup_ballot : require\n"
    "#extension GL_KHR_shader_subgroup_clustered : require\n"
    "#extension GL_KHR_shader_subgroup_shuffle : require\n"
    "#extension GL_KHR_memory_scope_semantics : require\n"
    "#extension GL_EXT_shader_atomic_float : require\n"
    "layout(local_size_x = 16) in;\n"
    "layout(binding = 0) buffer Out { uint o[]; };\n"
    "layout(binding = 1) buffer In { uint i[]; };\n"
    "layout(binding = 2) buffer Floats { float f[]; };\n"
    "shared uint s[16];\n"
    "uint count() { return subgroupAdd(1u); }\n"
    "uint early(uint x) { if (x < 2u) return 1u; return 2u; }\n"
    "void main() {\n"
    "uint id = gl_LocalInvocationIndex, lane = gl_SubgroupInvocationID, r = 0u;\n";

static Case shader(Reconvergence mode, const char *body) {
    char *text = text_format("%s%s\no[id] = r; }\n", PRELUDE, body);
    Case test = {.groups = {1, 1, 1}, .subgroup.size = SIZE};
    Error error;
    REQUIRE_OK(source_compile(LANGUAGE_GLSL, text, NULL, &test.spirv, &error), error);
    free(text);
    Module *module = module_read(&test.spirv, &error);
    EntryPoint entry;
    REQUIRE_OK(module && reflect_entry(module, &test, &entry, &error), error);
    declare_reconvergence(module, entry.function->def->id, mode);
    VEC_FREE(&test.spirv);
    test.spirv = module_write(module);
    module_free(module);
    for (uint32_t binding = 0; binding < 3; binding++) {
        VEC_PUSH(&test.buffers, buffer_zeroed(binding, WORDS));
    }
    for (uint32_t word = 0; word < WORDS; word++) {
        buffer_set_word(&test.buffers.items[1], word, word);
    }
    return test;
}

// For what GLSL cannot say.
static void decorate_last(Case *test, SpvOp op, SpvDecoration decoration) {
    Error error;
    Module *module = module_read(&test->spirv, &error);
    REQUIRE_OK(module, error);
    Id last = 0;
    FOR_EACH_MODULE_INST (inst, module) {
        last = inst->op == op ? inst->id : last;
    }
    declare_in(module, SECTION_ANNOTATIONS, SpvOpDecorate, OPERANDS(ID(last), LITERAL(decoration)));
    VEC_FREE(&test->spirv);
    test->spirv = module_write(module);
    module_free(module);
}

// Frees the case.
static Simulation finish(Case *test) {
    Simulation simulation;
    Error error;
    REQUIRE_OK(simulate(test, NULL, &simulation, &error), error);
    case_free(test);
    return simulation;
}

static Simulation run(Reconvergence mode, const char *body) {
    Case test = shader(mode, body);
    return finish(&test);
}

// `wanted` has a letter for each lane of the first subgroup: exact, open or poison. No schedule
// may change an exact word, and some schedule must change an open one.
static void expect(Reconvergence mode, const char *wanted, const char *body) {
    Case test = shader(mode, body);
    Simulation oracle;
    Error error;
    REQUIRE_OK(simulate(&test, NULL, &oracle, &error), error);
    assert_int_equal(oracle.outcome, SIM_FINISHED);
    char got[SIZE + 1] = {0};
    for (size_t lane = 0; lane < SIZE; lane++) {
        got[lane] = certainty_name(simulation_word(&oracle, 0, lane).certainty)[0];
    }
    Verdict worst = VERDICT_AGREE;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        Simulation device;
        REQUIRE_OK(simulate(&test, &(SimOptions){.schedule = seed}, &device, &error), error);
        if (device.outcome == SIM_FINISHED) {
            Verdict verdict = compare_outputs(&oracle, &device.buffers).verdict;
            worst = MAX(worst, verdict);
        } else {
            assert_non_null(oracle.unproved);
        }
        simulation_free(&device);
    }
    if (strcmp(got, wanted) != 0 ||
        worst != (strchr(wanted, 'o') ? VERDICT_PORTABILITY : VERDICT_AGREE)) {
        fail_because(__FILE__, __LINE__, "%s is %s, not %s; schedules give %s", body, got, wanted,
                     verdict_name(worst));
    }
    simulation_free(&oracle);
    case_free(&test);
}

static void expect_undefined(NoteKind kind, const char *body) {
    Simulation simulation = run(MODE_CORE, body);
    assert_int_equal(simulation.outcome, SIM_UNDEFINED);
    assert_string_equal(note_kind_name(simulation.stop->kind), note_kind_name(kind));
    simulation_free(&simulation);
}

// `doubt` is the name of a NoteKind, or "proved".
static void expect_proof(const char *doubt, const char *body) {
    Simulation simulation = run(MODE_CORE, body);
    assert_int_equal(simulation.outcome, SIM_FINISHED);
    assert_string_equal(simulation.unproved ? note_kind_name(simulation.unproved->kind) : "proved",
                        doubt);
    simulation_free(&simulation);
}

static const char INNER_MERGE[] = "if (lane < 6u) { if (lane < 2u) r = 1u; r = count(); }";
static const char BREAK_BLOCK[] =
    "for (uint n = 0u;; n++) if (n == lane / 2u) { r = count(); break; }";
static const char TWO_CALL_SITES[] = "if (lane < 3u) r = count(); else r = count();";
static const char AFTER_RETURNS[] = "r = early(lane); r = count();";
static const char ONE_SUBGROUP[] = "if (id < 8u) { if (lane < 2u) r = 1u; r = count(); }";

static void core_rules_promise_little(void **state) {
    (void)state;
    expect(MODE_CORE, "eeeeeeee", "if (lane < 3u) r = subgroupAdd(1u); r += subgroupAdd(2u);");
    expect(MODE_CORE, "eeeeeeee", "for (uint n = 0u; n < lane; n++) r += count();");
    expect(MODE_CORE, "eeeeeeee", "for (uint n = 0u; n < 3u; n++) if (lane > n) r += count();");
    expect(MODE_CORE, "ooooooee", INNER_MERGE);
    expect(MODE_CORE, "oooooooo", BREAK_BLOCK);
    expect(MODE_CORE, "oooooooo", TWO_CALL_SITES);
    expect(MODE_CORE, "oooooooo", AFTER_RETURNS);
    expect(MODE_CORE, "oooooooo", ONE_SUBGROUP);
    expect(MODE_CORE, "oooooooo",
           "for (uint n = 0u; n < 2u; n++) { if (lane % 2u == n) continue; r += count(); }");
}

// Enough workgroups for several batches. Whether lanes meet in count() is known only afterwards,
// and by way of a buffer and an array.
static void each_workgroup_has_its_own_tangles(void **state) {
    (void)state;
    const size_t workgroups = 100;
    Case test = shader(MODE_CORE, "uint group = gl_WorkGroupID.x; id += group * 16u;"
                                  "o[id] = group % 3u; uint a[3] = {3u, 8u, 0u};"
                                  "if (lane < a[o[id]]) r = count(); else r = count();");
    test.groups[0] = (uint32_t)workgroups;
    VEC_FREE(&test.buffers.items[0].data);
    test.buffers.items[0] = buffer_zeroed(0, workgroups * INVOCATIONS);
    Simulation simulation = finish(&test);
    for (size_t word = 0; word < workgroups * INVOCATIONS; word++) {
        bool split = word / INVOCATIONS % 3 == 0;
        uint32_t count = word % SIZE < 3 ? 3 : SIZE - 3;
        assert_int_equal(buffer_word(simulation.buffers.items, word), split ? count : SIZE);
        assert_int_equal(simulation_word(&simulation, 0, word).certainty,
                         split ? CERTAIN_OPEN : CERTAIN_EXACT);
    }
    simulation_free(&simulation);
}

static void a_uniform_subgroup_rejoins_in_its_mode(void **state) {
    (void)state;
    expect(MODE_SUBGROUP_UNIFORM, "eeeeeeee", ONE_SUBGROUP);
    expect(MODE_SUBGROUP_UNIFORM, "ooooooee", INNER_MERGE);
}

static void maximal_reconvergence_leaves_only_switches_open(void **state) {
    (void)state;
    Target target = target_everything();
    if (!target_has(&target, FEATURE_MAXIMAL_RECONVERGENCE)) {
        SKIP("these Khronos libraries predate maximal reconvergence");
    }
    expect(MODE_MAXIMAL, "eeeeeeee", INNER_MERGE);
    expect(MODE_MAXIMAL, "eeeeeeee", BREAK_BLOCK);
    expect(MODE_MAXIMAL, "eeeeeeee", TWO_CALL_SITES);
    expect(MODE_MAXIMAL, "eeeeeeee", AFTER_RETURNS);
    expect(
        MODE_MAXIMAL, "eeoooooo",
        "switch (lane / 2u) { case 0u: r = count(); break; default: r = count(); } r += count();");
    expect(MODE_MAXIMAL, "ooooeeee",
           "switch (lane / 2u) { case 0u: r = 1u; case 1u: r = count(); }");
}

static void reads_are_exact_only_from_lanes_surely_there(void **state) {
    (void)state;
    expect(MODE_CORE, "eepeeeee", "if (lane < 3u) r = subgroupShuffleXor(id, 1u);");
    expect(MODE_CORE, "eeeeeeee", "r = early(lane); r = subgroupShuffleXor(id, 1u);");
    expect(MODE_CORE, "ooooeeee", "r = early(lane); r = subgroupShuffleXor(id, 2u);");
    expect(MODE_CORE, "eeeeeeee",
           "uint v = subgroupShuffle(id, lane + 1u); r = lane < 7u ? v : 0u;");
}

static void an_open_branch_opens_what_either_arm_writes(void **state) {
    (void)state;
    expect(MODE_CORE, "oooooooo", "early(lane); if (count() < 8u) r = 1u;");
    expect(MODE_CORE, "oooooooo", "early(lane); if (count() < 8u) return; r = 1u;");
    Simulation simulation = run(MODE_CORE, "early(lane); if (count() < 8u) i[id] = 1u; r = id;");
    assert_int_equal(simulation_word(&simulation, 0, 0).certainty, CERTAIN_EXACT);
    assert_int_equal(simulation_word(&simulation, 1, 0).certainty, CERTAIN_OPEN);
    assert_int_equal(simulation_word(&simulation, 1, 0).cause->kind, NOTE_OPEN_TANGLE);
    simulation_free(&simulation);
}

static void undefined_behaviour_is_refused(void **state) {
    (void)state;
    expect_undefined(NOTE_BAD_DIVISION, "r = 1u / i[id];");
    expect_undefined(NOTE_BAD_DIVISION, "r = uint(int(0x80000000u) / (int(i[0]) - 1));");
    expect_undefined(NOTE_OUT_OF_BOUNDS, "r = i[id + 60u];");
    expect_undefined(NOTE_OUT_OF_BOUNDS, "uint a[2] = {1u, 2u}; r = a[lane];");
    expect_undefined(NOTE_POISON_BRANCH, "if (subgroupShuffle(id, 8u) > 0u) r = 1u;");
    expect_undefined(NOTE_POISON_ADDRESS, "uint unset; r = i[unset & 1u];");
    expect_undefined(NOTE_BAD_CONVERSION, "r = uint(float(id) - 2.0);");
    expect_undefined(NOTE_BAD_CLUSTER, "r = subgroupClusteredAdd(id, 16u);");
    expect_undefined(NOTE_NOT_UNIFORM, "r = uint(subgroupInverseBallot(uvec4(id)));");
    expect_undefined(NOTE_DIVERGENT_BARRIER, "if (id < 8u) barrier();");
}

static bool wraps(SpvDecoration promise, SpvOp op, const char *expression, int32_t a, int32_t b) {
    char *body = text_format("int a = int(i[0]), b = int(i[1]); r = uint(%s);", expression);
    Case test = shader(MODE_CORE, body);
    free(body);
    buffer_set_word(&test.buffers.items[1], 0, (uint32_t)a);
    buffer_set_word(&test.buffers.items[1], 1, (uint32_t)b);
    decorate_last(&test, op, promise);
    Simulation simulation = finish(&test);
    bool wrapped = simulation.outcome == SIM_UNDEFINED && simulation.stop->kind == NOTE_WRAPPED;
    assert_true(wrapped || !simulation.unproved);
    simulation_free(&simulation);
    return wrapped;
}

static void wrapping_against_a_decoration_is_undefined(void **state) {
    (void)state;
    static const struct {
        const char *expression;
        SpvOp op;
        int32_t a;
        int32_t b;
        bool as_signed;
        bool as_unsigned;
    } ROWS[] = {
        {"a + b", SpvOpIAdd, INT32_MAX - 1, 1, false, false},
        {"a + b", SpvOpIAdd, INT32_MAX, 1, true, false},
        {"a + b", SpvOpIAdd, -1, 1, false, true},
        {"a + b", SpvOpIAdd, INT32_MIN, -1, true, true},
        {"a - b", SpvOpISub, 0, 1, false, true},
        {"a - b", SpvOpISub, INT32_MIN, 1, true, false},
        {"a - b", SpvOpISub, -1, INT32_MIN, false, false},
        {"a * b", SpvOpIMul, 1 << 16, 1 << 15, true, false},
        {"a * b", SpvOpIMul, -(1 << 16), 1 << 15, false, true},
        {"a << b", SpvOpShiftLeftLogical, 1, 31, true, false},
        {"a << b", SpvOpShiftLeftLogical, -1, 31, false, true},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const char *expression = ROWS[i].expression;
        assert_int_equal(
            wraps(SpvDecorationNoSignedWrap, ROWS[i].op, expression, ROWS[i].a, ROWS[i].b),
            ROWS[i].as_signed);
        assert_int_equal(
            wraps(SpvDecorationNoUnsignedWrap, ROWS[i].op, expression, ROWS[i].a, ROWS[i].b),
            ROWS[i].as_unsigned);
    }
    assert_true(wraps(SpvDecorationNoSignedWrap, SpvOpSNegate, "-a", INT32_MIN, 0));
    assert_true(wraps(SpvDecorationNoSignedWrap, SpvOpExtInst, "abs(a)", INT32_MIN, 0));
    assert_false(wraps(SpvDecorationNoSignedWrap, SpvOpExtInst, "abs(a)", -INT32_MAX, 0));
}

static void an_endless_loop_ends_at_the_step_limit(void **state) {
    (void)state;
    Case test = shader(MODE_CORE, "while (i[0] == 0u) r++;");
    Simulation simulation;
    Error error;
    REQUIRE_OK(simulate(&test, &(SimOptions){.step_limit = 1000}, &simulation, &error), error);
    assert_int_equal(simulation.outcome, SIM_STEP_LIMIT);
    assert_contains(simulation.message, "1000 steps");
    simulation_free(&simulation);
    case_free(&test);
}

static void open_values_must_be_forced_into_range(void **state) {
    (void)state;
    expect_proof("proved", "early(lane); r = i[count() & 63u] / (count() | 1u);");
    expect_proof("out-of-bounds", "early(lane); r = i[count()];");
    expect_proof("division", "early(lane); r = 8u / count();");
    expect_proof("division", "early(lane); if (count() < 8u) r = 1u / lane;");
    expect_proof("poison-branch", "early(lane); if (subgroupShuffleXor(id, 2u) > 3u) r = 1u;");
    expect_proof("endless", "early(lane); while (!subgroupElect()) r++;");
    expect_proof("divergent-barrier", "early(lane); barrier();");
    expect_proof("long-loop", "for (uint n = 0u; n < 20000u; n++) r += n;");
}

#define ONLY_WAIT "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0);"

static void races_open_the_words_that_they_could_change(void **state) {
    (void)state;
    expect_proof("proved", "s[id] = id; barrier(); r = s[15u - id];");
    expect_proof("proved", "s[id] = id; subgroupBarrier(); r = s[id ^ 1u];");
    expect_proof("race", "s[id] = id;" ONLY_WAIT "r = s[15u - id];");
    expect_proof("proved", "s[id] = id; memoryBarrierShared();" ONLY_WAIT "r = s[15u - id];");
    expect_proof("idle-race", "i[0] = 7u;");
    expect_proof("race", "i[0] = id;");
    expect_proof("race", "s[id] = id; subgroupBarrier(); r = s[id ^ 8u];");
    expect_proof("race", "i[id] = 99u; barrier(); r = i[15u - id];");
    expect_proof("proved", "i[id] = 99u; memoryBarrierBuffer(); barrier(); r = i[15u - id];");
    expect_proof("race", "if (id == 0u) s[0] = 1u; atomicAdd(s[0], 1u);");
    expect_proof("proved", "if (id == 0u) s[0] = 1u; barrier(); atomicAdd(s[0], 1u);");
    expect_proof("idle-race", "r = i[0]; atomicOr(i[0], 0u);");
    Simulation simulation = run(MODE_CORE, "r = i[id ^ 1u]; i[id] = 99u;");
    assert_int_equal(simulation_word(&simulation, 0, 0).certainty, CERTAIN_OPEN);
    assert_int_equal(simulation_word(&simulation, 0, 0).cause->kind, NOTE_RACE);
    simulation_free(&simulation);
}

static void atomics_of_one_kind_commute(void **state) {
    (void)state;
    Simulation simulation =
        run(MODE_CORE, "r = atomicAdd(i[0], 2u); atomicAdd(i[1], 1u); atomicMax(i[1], 5u);");
    assert_int_equal(buffer_word(&simulation.buffers.items[1], 0), 2 * INVOCATIONS);
    assert_int_equal(simulation_word(&simulation, 1, 0).certainty, CERTAIN_EXACT);
    assert_int_equal(simulation_word(&simulation, 1, 1).certainty, CERTAIN_OPEN);
    assert_int_equal(simulation_word(&simulation, 0, 0).certainty, CERTAIN_OPEN);
    simulation_free(&simulation);
}

static void what_an_atomic_found_is_open_once_another_could_go_first(void **state) {
    (void)state;
    const char *bodies[] = {
        "r = atomicAdd(i[lane / 2u], 1u);",
        "if (id == 0u) r = atomicAdd(i[0], 1u); if (id == 9u) atomicAdd(i[0], 1u);",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Simulation simulation = run(MODE_CORE, bodies[i]);
        assert_int_equal(simulation_word(&simulation, 0, 0).certainty, CERTAIN_OPEN);
        simulation_free(&simulation);
    }
    expect(MODE_CORE, "eeeeeeee", "r = atomicAdd(i[id], 1u); atomicAdd(i[20], 1u);");
}

static Verdict verdict_on_float(const char *body, double value) {
    Simulation simulation = run(MODE_CORE, body);
    Buffers actual = buffers_copy(&simulation.buffers);
    buffer_set_word(&actual.items[2], 1, (uint32_t)float_to_bits(value, 32));
    Verdict verdict = compare_outputs(&simulation, &actual).verdict;
    buffers_free(&actual);
    simulation_free(&simulation);
    return verdict;
}

static void floats_are_exact_or_held_to_a_bound(void **state) {
    (void)state;
    const char *whole = "f[id] = subgroupAdd(float(id));";
    assert_int_equal(verdict_on_float(whole, 28), VERDICT_AGREE);
    assert_int_equal(verdict_on_float(whole, 28.000002), VERDICT_WRONG_RESULT);
    const char *tenths = "f[id] = subgroupAdd(float(id) * 0.1);";
    assert_int_equal(verdict_on_float(tenths, 2.800001), VERDICT_AGREE);
    assert_int_equal(verdict_on_float(tenths, 2.801), VERDICT_WRONG_RESULT);
    const char *atomic = "atomicAdd(f[1], float(id) * 0.1);";
    assert_int_equal(verdict_on_float(atomic, 12.000004), VERDICT_AGREE);
    assert_int_equal(verdict_on_float(atomic, 11.9), VERDICT_WRONG_RESULT);
    const char *reassociated = "float big = float(id) * 1073741824.0; f[id] = big - big + 1.0;";
    assert_int_equal(verdict_on_float(reassociated, 0), VERDICT_AGREE);
    assert_int_equal(verdict_on_float("f[id] = float(i[0]);", -0.0), VERDICT_AGREE);
    expect(MODE_CORE, "oeeeeeee", "r = floatBitsToUint(subgroupExclusiveMin(float(id + 1u)));");
}

static void a_result_that_is_decorated_uniform_must_be_so(void **state) {
    (void)state;
    const char *bodies[] = {"r = ~(id / 64u);", "if (lane == 3u) r = ~id;", "r = ~id;"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Case test = shader(MODE_CORE, bodies[i]);
        decorate_last(&test, SpvOpNot, SpvDecorationUniform);
        Simulation simulation = finish(&test);
        assert_int_equal(simulation.outcome, i < 2 ? SIM_FINISHED : SIM_UNDEFINED);
        assert_true(i < 2 || simulation.stop->kind == NOTE_FALSE_UNIFORM);
        simulation_free(&simulation);
    }
}

static void relaxed_floats_are_held_to_halves(void **state) {
    (void)state;
    const char *cut = "mediump float x = 2049.0; f[id] = subgroupMax(x);";
    assert_int_equal(verdict_on_float(cut, 2048), VERDICT_AGREE);
    assert_int_equal(verdict_on_float(cut, 2040), VERDICT_WRONG_RESULT);
    const char *whole = "mediump float x = 2047.0; f[id] = subgroupMax(x);";
    assert_int_equal(verdict_on_float(whole, 2046), VERDICT_WRONG_RESULT);
    // The product is 1, but in another order a half overflows.
    for (int relaxed = 0; relaxed < 2; relaxed++) {
        Case test =
            shader(MODE_CORE, "f[id] = subgroupMul(lane % 2u == 0u ? 256.0 : 1.0 / 256.0);");
        if (relaxed) {
            decorate_last(&test, SpvOpGroupNonUniformFMul, SpvDecorationRelaxedPrecision);
        }
        Simulation simulation = finish(&test);
        assert_int_equal(simulation_word(&simulation, 2, 0).certainty,
                         relaxed ? CERTAIN_OPEN : CERTAIN_EXACT);
        simulation_free(&simulation);
    }
}

// Results are remembered by their operands, and equal values need not be equally sure.
static void equal_floats_keep_their_own_bounds(void **state) {
    (void)state;
    expect(MODE_CORE, "eeeeeeee", "r = uint(float(lane & 1u) + 2.0);");
    Simulation simulation =
        run(MODE_CORE, "float x = lane < 4u ? 2.0 : sqrt(float(i[4])); r = uint(x);");
    assert_int_equal(simulation_word(&simulation, 0, 0).certainty, CERTAIN_EXACT);
    assert_int_equal(simulation_word(&simulation, 0, 4).certainty, CERTAIN_OPEN);
    simulation_free(&simulation);
}

static void only_results_that_reach_exact_words_count(void **state) {
    (void)state;
    Case test =
        shader(MODE_CORE, "uint lost = subgroupAdd(id); if (lane < 4u) r = subgroupMax(id);");
    Coverage *coverage = mem_zeroed(1, sizeof *coverage);
    Simulation simulation;
    Error error;
    REQUIRE_OK(simulate(&test, &(SimOptions){.coverage = coverage}, &simulation, &error), error);
    OpTally tally = coverage_total(coverage, CONTEXT_ANYWHERE);
    assert_int_equal(tally.executions, 4);
    assert_int_equal(tally.divergent, 2);
    assert_int_equal(tally.results, 24);
    assert_int_equal(tally.exact, 8);
    assert_int_equal(coverage->cells[GROUP_UMAX][SCALAR_U32][false][true], 2);
    free(coverage);
    simulation_free(&simulation);
    case_free(&test);
}

static void lanes_are_where_the_layout_puts_them(void **state) {
    (void)state;
    Case test = shader(MODE_CORE, "r = subgroupAdd(1u << id) << 8 | lane;");
    for (uint64_t seed = 0; seed < 20; seed++) {
        Layout layout = layout_shuffled(INVOCATIONS, SIZE, false, &(Random){seed});
        Simulation simulation;
        Error error;
        REQUIRE_OK(simulate(&test, &(SimOptions){.layout = &layout}, &simulation, &error), error);
        for (uint32_t i = 0; i < INVOCATIONS; i++) {
            Place place = layout_place(&layout, 0, i);
            uint32_t peers = 0;
            for (uint32_t other = 0; other < INVOCATIONS; other++) {
                peers |= (uint32_t)(layout_place(&layout, 0, other).subgroup == place.subgroup)
                         << other;
            }
            assert_int_equal(buffer_word(simulation.buffers.items, i), peers << 8 | place.lane);
        }
        simulation_free(&simulation);
        layout_free(&layout);
    }
    case_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(core_rules_promise_little),
        cmocka_unit_test(each_workgroup_has_its_own_tangles),
        cmocka_unit_test(a_uniform_subgroup_rejoins_in_its_mode),
        cmocka_unit_test(maximal_reconvergence_leaves_only_switches_open),
        cmocka_unit_test(reads_are_exact_only_from_lanes_surely_there),
        cmocka_unit_test(an_open_branch_opens_what_either_arm_writes),
        cmocka_unit_test(undefined_behaviour_is_refused),
        cmocka_unit_test(wrapping_against_a_decoration_is_undefined),
        cmocka_unit_test(an_endless_loop_ends_at_the_step_limit),
        cmocka_unit_test(open_values_must_be_forced_into_range),
        cmocka_unit_test(races_open_the_words_that_they_could_change),
        cmocka_unit_test(atomics_of_one_kind_commute),
        cmocka_unit_test(what_an_atomic_found_is_open_once_another_could_go_first),
        cmocka_unit_test(floats_are_exact_or_held_to_a_bound),
        cmocka_unit_test(a_result_that_is_decorated_uniform_must_be_so),
        cmocka_unit_test(relaxed_floats_are_held_to_halves),
        cmocka_unit_test(equal_floats_keep_their_own_bounds),
        cmocka_unit_test(only_results_that_reach_exact_words_count),
        cmocka_unit_test(lanes_are_where_the_layout_puts_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

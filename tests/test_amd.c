// amd:CHIP, with the real RADV of `./dev targets`: it agrees with the simulator, and finds what is
// planted in the machine code.
#include "backends/executors/amd.h"
#include "backends/executors/executor.h"
#include "campaign/guidance/feedback.h"
#include "corpus/starters.h"
#include "generator/generator.h"
#include "judge/judge.h"
#include "tests/support/campaigns.h"
#include "tests/support/cases.h"
#include "tests/support/drivers.h"

// gfx11's words.
#define S_NOP 0xbf800000
#define S_ENDPGM 0xbfb00000
#define S_BRANCH_TO_ITSELF 0xbfa0ffff

// The executor `edited:EDIT` is amd:gfx1100 with one word of each shader changed.
static char edit[32];

// Gives the word itself where the edit does not apply to it.
static uint32_t edited_word(uint32_t before, uint32_t word) {
    bool after_vop2_dpp = before >> 31 == 0 && (before & 0x1ff) == 0xfa;
    if (strcmp(edit, "dpp") == 0 && after_vop2_dpp && (word >> 8 & 0x1ff) == 0x111) {
        return word + 0x100; // row_shr:1 becomes row_shr:2
    }
    if (strcmp(edit, "exec") == 0 && word >> 8 == 0xbefe00 && (word & 0xff) < 106) {
        return S_NOP; // for s_mov_b32 exec_lo, sN
    }
    if (strcmp(edit, "wait") == 0 && word >> 16 == 0xbf89 && (word >> 10 & 63) == 0) {
        return S_NOP; // for s_waitcnt vmcnt(0)
    }
    if (strcmp(edit, "reload") == 0 && (word >> 16 == 0xdac4 || word >> 16 == 0xdc51)) {
        return word ^ 4; // ds_load_addtid_b32 or scratch_load_b32, from the wrong word
    }
    if (strcmp(edit, "loop") == 0 && word == S_ENDPGM) {
        return S_BRANCH_TO_ITSELF;
    }
    return strcmp(edit, "unknown") == 0 && word == S_ENDPGM ? 0xbf900002 /* s_trap 2 */ : word;
}

// The layout probe, which is short, is left as it is.
static void edit_code(uint32_t *code, size_t count, const struct ShaderCode *decoded) {
    (void)decoded;
    enum {
        PROBE_WORDS = 100
    };
    for (size_t i = 1; i < count && count > PROBE_WORDS; i++) {
        if (strcmp(edit, "abort") == 0) {
            abort();
        }
        uint32_t word = edited_word(code[i - 1], code[i]);
        if (word != code[i]) {
            code[i] = word;
            return;
        }
    }
}

static bool set_up_edited(const Route *route, DriverSetup *setup, Error *error) {
    Route plain = *route;
    plain.executor.argument = "gfx1100";
    return AMD_EXECUTOR.set_up(&plain, setup, error);
}

static void *open_edited(const char *argument, Device *device, Target *target, uint32_t *count,
                         Error *error) {
    snprintf(edit, sizeof edit, "%s", argument);
    amd_link()->inspect = edit_code;
    return AMD_EXECUTOR.open("gfx1100", device, target, count, error);
}

__attribute__((constructor)) static void register_edited(void) {
    static const char *const UNLISTED[] = {NULL};
    static Executor edited;
    edited = AMD_EXECUTOR;
    edited.name = "edited";
    edited.check = NULL;
    edited.listed = UNLISTED;
    edited.set_up = set_up_edited;
    edited.open = open_edited;
    executor_register(&edited);
}

static Backend *open_at_size(const char *test, const char *text, uint32_t size) {
    need_driver(test, "amd:gfx1100");
    Error error;
    Backend *backend =
        backend_open_text(text, &(RouteSettings){.subgroup_size = size}, NULL, &error);
    REQUIRE_OK(backend, error);
    return backend;
}

static Judgement judge_program(Backend *backend, uint64_t index) {
    GeneratorOptions options = generator_defaults();
    options.workgroups = 4;
    Case test = generate(3, index, backend_target(backend), &options);
    Judgement judgement;
    Error error;
    REQUIRE_OK(judge(backend, &test, NULL, &judgement, &error), error);
    case_free(&test);
    return judgement;
}

static Verdict verdict_of(Backend *backend, const Case *test) {
    Judgement judgement;
    Error error;
    REQUIRE_OK(judge(backend, test, NULL, &judgement, &error), error);
    Verdict verdict = judgement.verdict;
    judgement_free(&judgement);
    return verdict;
}

typedef struct {
    const char *route;
    uint32_t size;
} Configuration;

static const Configuration CONFIGURATIONS[] = {
    {"amd:gfx900", 64},  {"amd:gfx1030", 32}, {"amd:gfx1030", 64}, {"amd:gfx1100", 32},
    {"amd:gfx1100", 64}, {"amd:gfx1201", 32}, {"amd:gfx1201", 64},
};

// Mesa keeps changing, and miscompiles about one program in 100. So two of these may be its fault,
// but none ours.
static void a_slice_agrees_on_every_chip_and_wave_size(void **state) {
    (void)state;
    enum {
        PROGRAMS = 20
    };
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(CONFIGURATIONS); i++) {
        Backend *backend = open_at_size(__func__, CONFIGURATIONS[i].route, CONFIGURATIONS[i].size);
        assert_false(backend_route(backend)->device.hardware);
        assert_contains(backend_route(backend)->device.name, "emulated");
        for (uint64_t index = i * PROGRAMS; index < (i + 1) * PROGRAMS; index++) {
            Judgement judgement = judge_program(backend, index);
            if (judgement.verdict != VERDICT_AGREE && judgement.verdict != VERDICT_PORTABILITY) {
                print_message("%s: %s\n", CONFIGURATIONS[i].route, judgement.message);
                assert_true(verdict_fails(judgement.verdict) && !judgement.blame.component.own);
                failures++;
            }
            judgement_free(&judgement);
        }
        backend_close(backend);
    }
    assert_in_range(failures, 0, 2);
}

static void the_prefix_sum_in_8_by_8_runs_at_wave64(void **state) {
    (void)state;
    assert_string_equal(starter_name(0), "prefix-sums");
    for (size_t i = 0; i < COUNT_OF(CONFIGURATIONS); i++) {
        if (CONFIGURATIONS[i].size != 64) {
            continue;
        }
        Backend *backend = open_at_size(__func__, CONFIGURATIONS[i].route, 64);
        Case test;
        Judgement judgement;
        Error error;
        REQUIRE_OK(starter_case(0, backend_target(backend), &test, &error), error);
        REQUIRE_OK(judge(backend, &test, NULL, &judgement, &error), error);
        assert_int_equal(judgement.verdict, VERDICT_AGREE);
        assert_int_equal(judgement.test.subgroup.size, 64);
        judgement_free(&judgement);
        case_free(&test);
        backend_close(backend);
    }
}

// One of a few generated programs must give this.
static void expect_found(const char *test, const char *route, Verdict verdict, const char *culprit,
                         const char *words) {
    Backend *backend = open_at_size(test, route, 32);
    bool found = false;
    for (uint64_t index = 0; index < 30 && !found; index++) {
        Judgement judgement = judge_program(backend, index);
        found = judgement.verdict == verdict;
        if (found) {
            assert_string_equal(judgement.blame.component.name, culprit);
            assert_contains(judgement.message, words);
            assert_int_equal(judgement.step.loss, LOSS_NONE);
        }
        judgement_free(&judgement);
    }
    assert_true(found && backend_usable(backend, &(Error){0}));
    backend_close(backend);
}

static void planted_edits_are_found(void **state) {
    (void)state;
    expect_found(__func__, "edited:dpp", VERDICT_WRONG_RESULT, "radv", "");
    expect_found(__func__, "edited:exec", VERDICT_WRONG_RESULT, "radv", "");
    expect_found(__func__, "edited:wait", VERDICT_CRASH, "radv",
                 "before a wait has covered buffer_load");
    expect_found(__func__, "edited:loop", VERDICT_HANG, "radv", "s_branch");
}

// Only a spill gives these programs such loads, since they have no arrays.
static void programs_spill_and_a_wrong_reload_is_found(void **state) {
    (void)state;
    Backend *backend = open_at_size(__func__, "edited:reload", 32);
    GeneratorOptions options = generator_defaults();
    options.workgroups = 1;
    options.avoided = TRAIT_BIT(TRAIT_LOCAL_ARRAY) | TRAIT_BIT(TRAIT_COMPOSITE);
    Backend *plain = open_at_size(__func__, "amd:gfx1100", 32);
    bool found = false;
    for (uint64_t index = 0; index < 200 && !found; index++) {
        Case test = generate(2, index, backend_target(backend), &options);
        found = verdict_of(backend, &test) == VERDICT_WRONG_RESULT &&
                !verdict_fails(verdict_of(plain, &test));
        case_free(&test);
    }
    assert_true(found);
    backend_close(plain);
    backend_close(backend);
}

// How many of the second shader's features in machine code the first lacks.
static size_t count_new_features(Backend *backend, Feedback *feedback, const char *first,
                                 const char *second) {
    const char *bodies[] = {first, second};
    Words features[2];
    for (size_t i = 0; i < 2; i++) {
        Case test = case_from_body(bodies[i]);
        case_add_layout_record(&test); // else the probe would be the first to run
        feedback_clear(feedback);
        assert_int_equal(verdict_of(backend, &test), VERDICT_AGREE);
        features[i] = feedback_features(feedback);
        assert_true(features[i].count > 0 && features[i].items[0] >= FIRST_CODE_FEATURE);
        case_free(&test);
    }
    size_t fresh = 0;
    FOR_EACH (feature, &features[1]) {
        bool known = false;
        FOR_EACH (other, &features[0]) {
            known |= *other == *feature;
        }
        fresh += !known;
    }
    VEC_FREE(&features[0]);
    VEC_FREE(&features[1]);
    return fresh;
}

static void features_tell_opcodes_and_exec_masks_but_not_constants(void **state) {
    (void)state;
    NEED_DRIVER("amd:gfx1100");
    static Feedback feedback;
    Error error;
    Backend *backend =
        backend_open_text("amd:gfx1100", &(RouteSettings){.subgroup_size = 32},
                          &(BackendOptions){.code_features = &feedback.code}, &error);
    REQUIRE_OK(backend, error);
#define SUM_BELOW(bound) "if (source[i] < " #bound ") result[i] = source[i] + 1000;"
    assert_int_equal(count_new_features(backend, &feedback, SUM_BELOW(9), SUM_BELOW(20)), 0);
    assert_true(count_new_features(backend, &feedback, SUM_BELOW(9), SUM_BELOW(40)) > 0);
    assert_true(count_new_features(backend, &feedback, SUM_BELOW(9),
                                   "if (source[i] < 9) result[i] = source[i] ^ 1000;") > 0);
    backend_close(backend);
}

static void our_own_faults_are_not_radvs(void **state) {
    (void)state;
    expect_found(__func__, "edited:unknown", VERDICT_UNSUPPORTED, "radv", "s_trap");
    expect_found(__func__, "edited:abort", VERDICT_CRASH, "wavefuzz-emulator", "");
}

static void a_wrong_chip_or_program_is_refused(void **state) {
    (void)state;
    NEED_DRIVER("amd:gfx900");
    EXPECT_RUN(2, "choose gfx900, gfx1030", "wavefuzz", "emulate", "gfx906", "true");
    EXPECT_RUN(2, "no program 'absent'", "wavefuzz", "emulate", "gfx900", "absent");
    EXPECT_RUN(3, "lacks subgroup size 32", FUZZ("narrow", "--programs", "1"), "-b", "amd:gfx900",
               "--subgroup-size", "32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slice_agrees_on_every_chip_and_wave_size),
        cmocka_unit_test(the_prefix_sum_in_8_by_8_runs_at_wave64),
        cmocka_unit_test(planted_edits_are_found),
        cmocka_unit_test(programs_spill_and_a_wrong_reload_is_found),
        cmocka_unit_test(features_tell_opcodes_and_exec_masks_but_not_constants),
        cmocka_unit_test(our_own_faults_are_not_radvs),
        cmocka_unit_test(a_wrong_chip_or_program_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

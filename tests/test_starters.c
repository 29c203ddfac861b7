#include "corpus/starters.h"
#include "judge/judge.h"
#include "tests/support/drivers.h"

static void check_proved(const Case *test, const char *name) {
    Error error;
    Simulation simulation;
    REQUIRE_OK(spirv_validate(&test->spirv, &error), error);
    REQUIRE_OK(simulate(test, NULL, &simulation, &error), error);
    if (simulation.outcome != SIM_FINISHED || simulation.unproved) {
        fail_msg("%s is not proved at size %u", name, test->subgroup.size);
    }
    size_t exact = 0;
    const Buffer *output = &simulation.buffers.items[0];
    for (size_t word = 0; word < buffer_words(output); word++) {
        exact += simulation_word(&simulation, 0, word).certainty == CERTAIN_EXACT &&
                 buffer_word(output, word) != 0;
    }
    assert_true(exact * 4 >= buffer_words(output));
    simulation_free(&simulation);
}

static void starters_are_proved_at_narrow_and_wide_sizes(void **state) {
    (void)state;
    assert_int_equal(starter_count(), 5);
    for (uint32_t size = 4; size <= 64; size *= 16) {
        Target target = target_everything();
        target.subgroup_size = target.min_subgroup_size = target.max_subgroup_size = size;
        if (size == 4) {
            target.features &= ~FEATURE_BIT(FEATURE_MAXIMAL_RECONVERGENCE);
        }
        for (size_t i = 0; i < starter_count(); i++) {
            Case test;
            Error why;
            REQUIRE_OK(starter_case(i, &target, &test, &why), why);
            check_proved(&test, starter_name(i));
            case_free(&test);
        }
    }
}

static void starters_fit_the_target(void **state) {
    (void)state;
    Target target = target_everything();
    Case test;
    Error why;
    REQUIRE_OK(starter_case(0, &target, &test, &why), why);
    assert_int_equal(test.subgroup.size, 64);
    case_free(&test);
    target.features = FEATURE_BIT(FEATURE_BASIC) | FEATURE_BIT(FEATURE_ARITHMETIC);
    REQUIRE_OK(starter_case(4, &target, &test, &why), why);
    case_free(&test);
    assert_false(starter_case(2, &target, &test, &why));
    assert_contains(why.message, "rotate");
}

static void a_driver_passes_them(void **state) {
    (void)state;
    Backend *backend = NEED_BACKEND("vulkan:lavapipe-26");
    for (size_t i = 0; i < starter_count(); i++) {
        Case test;
        Error error;
        Judgement judgement;
        REQUIRE_OK(starter_case(i, backend_target(backend), &test, &error), error);
        REQUIRE_OK(judge(backend, &test, &(JudgeOptions){.proved_only = true}, &judgement, &error),
                   error);
        if (judgement.verdict != VERDICT_AGREE) {
            fail_msg("%s: %s", starter_name(i), judgement.message);
        }
        judgement_free(&judgement);
        case_free(&test);
    }
    backend_close(backend);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starters_are_proved_at_narrow_and_wide_sizes),
        cmocka_unit_test(starters_fit_the_target),
        cmocka_unit_test(a_driver_passes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

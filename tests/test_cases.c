// The simulator on tests/cases, whose expected words were confirmed on real drivers.
#include "oracle/compare.h"
#include "program/source.h"
#include "program/target.h"
#include "tests/support/cases.h"
#include "tests/support/support.h"

enum {
    LANES = 32,
};

// Each line of NAME.expected is "SIZE: WORD...", in hex.
static void check_case(const char *name) {
    Case test = case_from_file(keep_text(text_format("tests/cases/%s.comp", name)));
    char *path = text_format("tests/cases/%s.expected", name);
    Error error;
    char *text = source_read_text(path, &error);
    REQUIRE_OK(text, error);
    char *next = text;
    for (int line = 0; line < 3; line++) {
        test.subgroup.size = (uint32_t)strtoul(next, &next, 10);
        next++;
        Simulation simulation;
        REQUIRE_OK(simulate(&test, NULL, &simulation, &error), error);
        assert_int_equal(simulation.outcome, SIM_FINISHED);
        assert_null(simulation.unproved);
        for (size_t word = 0; word < LANES; word++) {
            assert_int_equal(buffer_word(simulation.buffers.items, word), strtoul(next, &next, 16));
            assert_int_equal(simulation_word(&simulation, 0, word).certainty, CERTAIN_EXACT);
        }
        simulation_free(&simulation);
    }
    free(text);
    free(path);
    case_free(&test);
}

static void core_cases_give_their_words_exactly(void **state) {
    (void)state;
    check_case("loop_exit_uniform_value");
    check_case("narrow_shuffle_branch");
    check_case("one_arm_value_broadcast");
}

static void maximal_cases_give_their_words_exactly(void **state) {
    (void)state;
    Target target = target_everything();
    if (!target_has(&target, FEATURE_MAXIMAL_RECONVERGENCE)) {
        SKIP("these Khronos libraries predate maximal reconvergence");
    }
    check_case("break_block_reduce");
    check_case("switch_broadcast_first");
    check_case("waterfall_return_ballot");
}

static void a_break_block_may_run_after_its_loop(void **state) {
    (void)state;
    Case test = case_from_file("tests/cases/break_block_broadcast.comp");
    Simulation oracle;
    Error error;
    REQUIRE_OK(simulate(&test, NULL, &oracle, &error), error);
    Verdict worst = VERDICT_AGREE;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Simulation device;
        REQUIRE_OK(simulate(&test, &(SimOptions){.schedule = seed}, &device, &error), error);
        assert_int_equal(device.outcome, SIM_FINISHED);
        Verdict verdict = compare_outputs(&oracle, &device.buffers).verdict;
        worst = MAX(worst, verdict);
        simulation_free(&device);
    }
    assert_int_equal(worst, VERDICT_PORTABILITY);
    simulation_free(&oracle);
    case_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(core_cases_give_their_words_exactly),
        cmocka_unit_test(maximal_cases_give_their_words_exactly),
        cmocka_unit_test(a_break_block_may_run_after_its_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

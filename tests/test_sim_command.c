// `wavefuzz sim`, whose flags, messages and exit statuses are those of LLVM's spirv-sim.
#include "tests/support/support.h"

#define HALVES "tests/shaders/halves.spvasm"

static void check(Ran ran, int status, const char *out, const char *err) {
    assert_contains(ran.err, err);
    assert_contains(ran.out, out);
    assert_int_equal(ran.status, status);
    ran_free(&ran);
}

static void right_values_pass(void **state) {
    (void)state;
    check(RUN("wavefuzz", "sim", "--function=halves", "--wave=5", "--expects=-1,-1,2,2,2", "-i",
              HALVES),
          0, "", "");
    check(RUN("wavefuzz", "sim", "-f", "halves", "-w", "3", "-e", "-1, -1, 2", "-v", "-i", HALVES),
          0, "Executing with lanes {2}:", "");
}

static void standard_input_is_the_default(void **state) {
    (void)state;
    check(
        RUN("sh", "-c", "\"$0\" sim -f halves -w 1 -e -1 < $1", built_program("wavefuzz"), HALVES),
        0, "", "");
}

static void every_failure_exits_with_1(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"halves", "3", "0,1,2", "Expected != Observed\n[0, 1, 2] != [-1, -1, 2]\n"},
        {"halves", "x", "1", "Invalid format for --wave/-w flag."},
        {"halves", "1", "1,", "Invalid format for --expects/-e flag."},
        {"halves", "2", "1", "Wave size != expected result array size"},
        {"whole", "1", "1",
         "'whole' function not found. Known functions are:\n - main\n - halves\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *row = cases[i];
        check(RUN("wavefuzz", "sim", "-f", row[0], "-w", row[1], "-e", row[2], "-i", HALVES), 1, "",
              row[3]);
    }
    check(RUN("wavefuzz", "sim", "-f", "halves", "-w", "1", "-e", "1", "-i", "absent"), 1,
          "Invalid input.", "absent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_values_pass),
        cmocka_unit_test(standard_input_is_the_default),
        cmocka_unit_test(every_failure_exits_with_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The command line's plumbing, by itself and through both programs.
#include "cli/cli.h"
#include "tests/support/campaigns.h"

static void numbers_are_strict(void **state) {
    (void)state;
    uint64_t number = 0;
    Error error;
    assert_true(cli_parse_number("010", 0, 100, &number, &error));
    assert_int_equal(number, 10);
    assert_true(cli_parse_number("0xffffffffffffffff", 0, UINT64_MAX, &number, &error));
    assert_true(number == UINT64_MAX);
    const char *const bad[] = {"",    "-1",  "+1", " 1",   "1 ",
                               "1.0", "1e3", "0x", "0x-1", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(cli_parse_number(bad[i], 0, UINT64_MAX, &number, &error));
    }
    assert_false(cli_parse_number("101", 1, 100, &number, &error));
    assert_contains(error.message, "from 1 to 100");
}

static void durations_take_units(void **state) {
    (void)state;
    const struct {
        const char *text;
        double seconds;
    } good[] = {{"90", 90}, {"1.5s", 1.5}, {"10m", 600}, {"8h", 28800}, {"2d", 172800}};
    double seconds = 0;
    Error error;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(flag_duration(good[i].text, &seconds, &error));
        assert_true(seconds == good[i].seconds);
    }
    const char *const bad[] = {"",    "0",   "-5",  "m",     "5x",   "1h30m",
                               "1e3", "nan", "inf", "1.2.3", "9999d"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(flag_duration(bad[i], &seconds, &error));
    }
}

static void printed_text_cannot_drive_the_terminal(void **state) {
    (void)state;
    TextStream stream;
    text_open(&stream);
    cli_print(stream.file, "%s\t\n", "\033[2J\r\xc2\x9b caf\xc3\xa9");
    char *text = text_close(&stream);
    assert_string_equal(text, "\\x1b[2J\\x0d\\x9b caf\xc3\xa9\t\n");
    free(text);
}

static void every_command_has_help_with_examples(void **state) {
    (void)state;
    const char *const programs[] = {"wavefuzz", "triage"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        EXPECT_RUN(0, "SPIRV-Tools", programs[i], "--version");
        Ran help = RUN(programs[i], "--help");
        char *rest = strstr(help.out, "Commands:\n");
        REQUIRE(rest);
        strsep(&rest, "\n");
        size_t commands = 0;
        char name[32];
        for (; sscanf(strsep(&rest, "\n"), " %31s", name) == 1; commands++) {
            EXPECT_RUN(0, "Examples:", programs[i], name, "--help");
            EXPECT_RUN(0, "SPIRV-Cross", programs[i], name, "--version");
        }
        assert_true(commands >= 5);
        ran_free(&help);
    }
}

// `script` gives the program a terminal.
static void colour_is_for_terminals_and_heeds_no_color(void **state) {
    (void)state;
    char *help = cli_shell_word(built_program("triage"));
    const char *command = keep_text(text_format("%s --help", help));
    free(help);
    EXPECT_RUN(0, "\033[1mCommands:", "env", "TERM=xterm", "NO_COLOR=", "script", "-qec", command,
               "/dev/null");
    EXPECT_RUN(0, "\nCommands:", "env", "TERM=xterm", "NO_COLOR=1", "script", "-qec", command,
               "/dev/null");
    EXPECT_RUN(0, "\nCommands:", "env", "TERM=xterm", "NO_COLOR=", built_program("triage"), "-h");
}

static void slips_are_named(void **state) {
    (void)state;
    const char *folder = scratch_path("never");
    EXPECT_RUN(2, "did you mean 'fuzz'?", "wavefuzz", "fzuz");
    EXPECT_RUN(2, "did you mean 'list'?", "triage", "lst");
    EXPECT_RUN(2, "did you mean '--version'?", "triage", "--verison");
    EXPECT_RUN(2, "a command must come before '-b'", "wavefuzz", "-b", "sim", "fuzz", folder);
    EXPECT_RUN(2, "did you mean --programs?", "wavefuzz", "fuzz", folder, "--prog", "5");
    EXPECT_RUN(2, "did you mean --json?", "triage", "list", folder, "--jsno");
    EXPECT_RUN(2, "did you mean --programs?", "wavefuzz", "fuzz", folder, "-programs", "5");
    EXPECT_RUN(2, "choose from fuzz, run", "wavefuzz", "export");
    EXPECT_RUN(2, "unknown flag -Z", "triage", "list", folder, "-Z");
    EXPECT_RUN(2, "--json takes no value", "triage", "list", folder, "--json=1");
    EXPECT_RUN(2, "--time needs a value", "wavefuzz", "fuzz", folder, "--time");
    EXPECT_RUN(2, "--jobs: '0'", "wavefuzz", "fuzz", folder, "-j0");
    EXPECT_RUN(2, "is not I/N", "wavefuzz", "fuzz", folder, "--shard", "3/2");
    EXPECT_RUN(2, "too few arguments", "triage", "merge", folder);
    EXPECT_RUN(2, "unexpected argument 'more'", "triage", "list", folder, "more");
    EXPECT_RUN(2, "no campaign at", "triage", "list", folder); // none of the above made it
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_strict),
        cmocka_unit_test(durations_take_units),
        cmocka_unit_test(printed_text_cannot_drive_the_terminal),
        cmocka_unit_test(every_command_has_help_with_examples),
        cmocka_unit_test(colour_is_for_terminals_and_heeds_no_color),
        cmocka_unit_test(slips_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// `triage` destroys none of the user's files, hides no stored command, and calls nothing fixed
// early.
#include "base/json.h"
#include "tests/support/campaigns.h"

#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHADER "tests/cases/one_arm_value_broadcast.comp"

// A tool that leaves a mark in the file `ran`, and refuses the module.
static const char *refusing_tool(const char *name) {
    const char *script = scratch_file("refuse.sh", "echo ran >> \"$1\"; echo error: no; exit 1\n");
    return keep_text(text_format("%s=sh '%s' '%s' {in} {out}", name, script, scratch_path("ran")));
}

static const char *add_finding(const char *folder, const char *tool) {
    const char *route = keep_text(text_format("%.*s+sim", (int)strcspn(tool, "="), tool));
    json_t *added = RUN_JSON(1, "triage", "add", scratch_path("%s", folder), SHADER, "-b", route,
                             "--tool", tool, "--env", "GREETING=hello", "--no-reduce", "--json");
    const char *id = keep_text(text_copy(text_at(json_array_get(added, 0), "id")));
    json_decref(added);
    return id;
}

static bool exists(const char *name) {
    return access(scratch_path("%s", name), F_OK) == 0;
}

static const char *text_of(const char *name) {
    return keep_text(contents_of(scratch_path("%s", name)));
}

static size_t count_files(const char *pattern) {
    glob_t files = {0};
    glob(scratch_path("%s", pattern), 0, NULL, &files);
    size_t count = files.gl_pathc;
    globfree(&files);
    return count;
}

#define EXPORT(folder, id, out) \
    "triage", "export", scratch_path(folder), id, "-o", scratch_path(out), "--no-rerun"

static void export_leaves_the_users_files_alone(void **state) {
    (void)state;
    const char *id = add_finding("a", refusing_tool("first"));
    REQUIRE(directory_make(scratch_path("mine"), &(Error){0}));
    scratch_file("mine/input.spv", "my module");
    scratch_file("mine/issue.md", "my notes");
    scratch_file("mine/finding.json", "{}");
    EXPECT_RUN(2, "would overwrite: issue.md finding.json", EXPORT("a", id, "mine"));
    assert_string_equal(text_of("mine/issue.md"), "my notes");
    assert_int_equal(count_files("mine/*"), 3);

    REQUIRE(!remove(scratch_path("mine/issue.md")) && !remove(scratch_path("mine/finding.json")));
    EXPECT_RUN(0, "", EXPORT("a", id, "mine"));
    assert_true(exists("mine/repro.c"));
    EXPECT_RUN(0, "", EXPORT("a", id, "mine"), "--lean");
    assert_false(exists("mine/repro.c"));
    assert_string_equal(text_of("mine/input.spv"), "my module");
    assert_int_equal(count_files("mine/*/"), 0);
}

static void export_keeps_edits_and_other_findings(void **state) {
    (void)state;
    const char *first = add_finding("b", refusing_tool("first"));
    const char *second = add_finding("b", refusing_tool("second"));
    EXPECT_RUN(0, "", EXPORT("b", first, "bug"));
    scratch_file("bug/issue.md", "polished");
    EXPECT_RUN(0, "replaced-1", EXPORT("b", first, "bug"));
    assert_string_equal(text_of("bug/replaced-1/issue.md"), "polished");
    assert_int_equal(count_files("bug/replaced-1/*"), 1);

    EXPECT_RUN(0, "replaced-2", EXPORT("b", second, "bug"));
    EXPECT_RUN(0, second, "triage", "list", scratch_path("bug"));
    EXPECT_RUN(0, first, "triage", "list", scratch_path("bug/replaced-2"));

    // A finding.json of format 1 need not list the export's files.
    json_t *record = json_load_file(scratch_path("bug/finding.json"), 0, NULL);
    REQUIRE(json_object_del(record, "files") == 0);
    REQUIRE(json_dump_file(record, scratch_path("bug/finding.json"), 0) == 0);
    json_decref(record);
    scratch_file("bug/issue.md", "polished again");
    EXPECT_RUN(0, "replaced-3", EXPORT("b", second, "bug"));
    assert_string_equal(text_of("bug/replaced-3/issue.md"), "polished again");
}

static void a_failed_write_leaves_what_was_there(void **state) {
    (void)state;
    const char *id = add_finding("c", refusing_tool("first"));
    const char *triage = built_program("triage");
    const char *const commands[] = {"baseline", "report"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        EXPECT_RUN(3, "", "prlimit", "--fsize=16", triage, commands[i], scratch_path("c"), "-o",
                   scratch_file("precious", "precious"));
        assert_string_equal(text_of("precious"), "precious");
    }
    EXPECT_RUN(0, "", EXPORT("c", id, "whole"));
    const char *program = text_of("whole/repro.c");
    EXPECT_RUN(3, "cannot write", "prlimit", "--fsize=12000", triage, "export", scratch_path("c"),
               id, "-o", scratch_path("whole"), "--no-rerun");
    assert_string_equal(text_of("whole/repro.c"), program);
    assert_int_equal(count_files("whole/*/"), 0);
}

static void no_output_replaces_a_campaigns_or_an_exports_file(void **state) {
    (void)state;
    const char *id = add_finding("d", refusing_tool("first"));
    EXPECT_RUN(0, "", EXPORT("d", id, "exported"));
    REQUIRE(symlink(scratch_path("d/index.sqlite"), scratch_path("link.html")) == 0);
    const char *const files[] = {"d/index.sqlite", "d/../d/index.sqlite-journal", "link.html",
                                 "exported/finding.json", "exported/repro.spv"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = scratch_path("%s", files[i]);
        EXPECT_RUN(2, "belongs to the", "triage", "report", scratch_path("d"), "-o", path);
        EXPECT_RUN(2, "belongs to the", "triage", "baseline", scratch_path("d"), "-o", path);
    }
    EXPECT_RUN(0, "Wrote", "triage", "report", scratch_path("d"), "-o", scratch_path("d/r.html"));
    EXPECT_RUN(0, id, "triage", "list", scratch_path("d"));
}

// Runs `triage` on a terminal at which `typed` has been typed. Gives its exit status.
#define ON_TERMINAL(typed, ...) on_terminal(typed, (const char *[]){"triage", __VA_ARGS__, NULL})
static int on_terminal(const char *typed, const char *const *arguments) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) {
        SKIP("this machine gives no pseudo-terminal");
    }
    int side = open(ptsname(terminal), O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(side >= 0 && write(terminal, typed, strlen(typed)) > 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, side, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, side, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    REQUIRE(posix_spawn(&child, built_program("triage"), &actions, NULL, (char *const *)arguments,
                        environ) == 0);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status));
    close(side);
    close(terminal);
    return WEXITSTATUS(status);
}

static void become_user(const char *name) {
    setenv("XDG_STATE_HOME", scratch_path("%s", name), 1);
    remove(scratch_path("ran"));
}

static void stored_commands_are_printed_and_scripts_go_on(void **state) {
    (void)state;
    const char *id = add_finding("e", refusing_tool("first"));
    const char *folder = scratch_path("e");
    become_user("script");
    Ran runs[] = {
        RUN("triage", "replay", folder, "--quiet", "--json"),
        RUN("triage", "export", folder, id, "-o", scratch_path("printed"), "--lean"),
        RUN("triage", "replay", scratch_path("printed")),
        RUN("triage", "reduce", folder, "--time", "0.1"),
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_in_range(runs[i].status, 0, 1);
        assert_contains(runs[i].err, "--tool first=sh ");
        assert_contains(runs[i].err, "--env GREETING=hello");
        ran_free(&runs[i]);
    }
    assert_true(exists("ran"));
}

static void a_terminal_is_asked_once(void **state) {
    (void)state;
    become_user("author");
    const char *id = add_finding("f", refusing_tool("first"));
    const char *folder = scratch_path("f");
    assert_int_equal(ON_TERMINAL("n\n", "replay", folder), 1);

    become_user("reader");
    assert_int_equal(ON_TERMINAL("n\n", "replay", folder), 2);
    assert_int_equal(ON_TERMINAL("\n", "replay", folder, "--bisect"), 128);
    assert_int_equal(ON_TERMINAL("n\n", "reduce", folder), 2);
    assert_int_equal(ON_TERMINAL("n\n", "export", folder, id, "-o", scratch_path("asked")), 2);
    // Nor does a campaign finish the reduction with a command that it was not given.
    EXPECT_RUN(0, "", FUZZ("f", "-b", "first+sim", "--tool", "first=cp {in} {out}"), SMALL_SUMS,
               "--programs", "1");
    assert_false(exists("ran"));
    assert_int_equal(ON_TERMINAL("n\n", "replay", folder, "--yes"), 1);
    assert_int_equal(ON_TERMINAL("y\n", "replay", folder), 1);
    assert_int_equal(ON_TERMINAL("n\n", "replay", folder), 1);
}

// A script that does `failure` in each of its first three runs, and then in every third.
static const char *unsteady_script(const char *name, const char *failure, const char *otherwise) {
    const char *count = scratch_path("%s.count", name);
    return scratch_file(
        name, keep_text(text_format("echo >> '%s'; n=$(wc -l < '%s')\n"
                                    "if [ $n -le 3 ] || [ $((n %% 3)) = 0 ]; then %s; fi; %s\n",
                                    count, count, failure, otherwise)));
}

static void a_failure_in_one_run_of_three_is_not_fixed(void **state) {
    (void)state;
    static const char *const ROWS[][2] = {{"refusal", "exit 1"}, {"crash", "kill -SEGV $$"}};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const char *script = unsteady_script(ROWS[i][0], ROWS[i][1], "cp \"$1\" \"$2\"");
        const char *tool = keep_text(text_format("%s=sh '%s' {in} {out}", ROWS[i][0], script));
        const char *id = add_finding("g", tool);
        for (int replay = 0; replay < 3; replay++) {
            EXPECT_RUN(1, "reproduces", "triage", "replay", scratch_path("g"), id, "--bisect");
        }
    }
    const char *test =
        keep_text(text_format("sh '%s'", unsteady_script("test", "exit 0", "exit 1")));
    EXPECT_RUN(1, "", "triage", "add", scratch_path("h"), SHADER, "--test", test, "--no-reduce");
    for (int replay = 0; replay < 4; replay++) {
        EXPECT_RUN(1, "reproduces", "triage", "replay", scratch_path("h"), "--bisect");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(export_leaves_the_users_files_alone),
        cmocka_unit_test(export_keeps_edits_and_other_findings),
        cmocka_unit_test(a_failed_write_leaves_what_was_there),
        cmocka_unit_test(no_output_replaces_a_campaigns_or_an_exports_file),
        cmocka_unit_test(stored_commands_are_printed_and_scripts_go_on),
        cmocka_unit_test(a_terminal_is_asked_once),
        cmocka_unit_test(a_failure_in_one_run_of_three_is_not_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

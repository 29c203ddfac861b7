// `cmake --install` into a folder with a space in its name: the programs, their man pages and
// their completion. .ci/check-packages tries the Debian package and the tarball.
#include "tests/support/campaigns.h"
#include "tests/support/drivers.h"

#include <glob.h>
#include <unistd.h>

#define BASH_COMPLETION "/usr/share/bash-completion/bash_completion"

static const char *installed(const char *path) {
    return scratch_path("moved prefix/%s", path);
}

static int install(void **state) {
    (void)state;
    const char *prefix = scratch_path("prefix");
    EXPECT_RUN(0, "", "cmake", "--install", built_program(".."), "--prefix", prefix);
    return rename(prefix, installed(""));
}

static void programs_need_nothing_of_the_build(void **state) {
    (void)state;
    const char *link = scratch_path("link");
    REQUIRE(symlink(installed("bin/wavefuzz"), link) == 0);
    EXPECT_RUN(0, "agree", link, "run", "tests/shaders/compact.comp", "-b", "glsl+opt+sim");
    const char *const programs[] = {installed("bin/wavefuzz"), installed("bin/triage")};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        Ran libraries = RUN("env", "-u", "LD_LIBRARY_PATH", "ldd", programs[i]);
        assert_contains(libraries.out, "libvulkan.so.1 => /");
        char *rest = NULL;
        for (char *line = strtok_r(libraries.out, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest)) {
            if (strstr(line, "=>") && !strstr(line, "=> /lib") && !strstr(line, "=> /usr/")) {
                assert_contains(line, "moved prefix/bin/../lib");
                REQUIRE(strstr(line, "libglslang") || strcasestr(line, "libspirv"));
            }
        }
        ran_free(&libraries);
    }
}

// Each flag that the command's --help lists has an entry in its page.
static void check_page(const char *path) {
    Ran page = RUN("groff", "-man", "-ww", "-Tutf8", "-P-cbou", path);
    assert_string_equal(page.err, "");
    assert_contains(page.out, "\nSEE ALSO\n");
    const char *file = strrchr(path, '/') + 1;
    char *name = text_format("%.*s", (int)strcspn(file, "."), file);
    const char *own = installed(keep_text(text_format("bin/%s", name)));
    char *command = name;
    const char *program = strsep(&command, "-");
    Ran help = access(own, X_OK) == 0 ? RUN(own, "--help") : RUN(program, command, "--help");
    free(name);
    assert_int_equal(help.status, 0);
    char flag[64];
    for (const char *at = help.out; (at = strstr(at + 1, "\n      --"));) {
        REQUIRE(sscanf(at, "%63s", flag) == 1);
        assert_contains(page.out, keep_text(text_format("\n       %s", flag)));
    }
    ran_free(&help);
    ran_free(&page);
}

static void every_command_has_a_sound_man_page(void **state) {
    (void)state;
    if (access("/usr/bin/groff", X_OK) != 0) {
        SKIP("groff is not installed");
    }
    glob_t pages;
    REQUIRE(glob(installed("share/man/man1/*.1"), 0, NULL, &pages) == 0);
    assert_true(pages.gl_pathc >= 17);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        check_page(pages.gl_pathv[i]);
    }
    globfree(&pages);
}

typedef struct {
    const char *typed; // before the Tab key
    const char *completed;
} Completion;

// Types each line into an interactive bash in the scratch folder, and reads what it has become.
static void check_completions(const Completion *completions, size_t count) {
    if (access(BASH_COMPLETION, R_OK) != 0) {
        SKIP("bash-completion is not installed");
    }
    TextStream keys;
    text_open(&keys);
    fputs("PATH=\"$PWD/moved prefix/bin:$PATH\"; . " BASH_COMPLETION "\n"
          ". moved*/share/bash-completion/completions/triage\n"
          "bind -x '\"\\C-t\": echo \"[$READLINE_LINE]\"; READLINE_LINE='\n",
          keys.file);
    for (size_t i = 0; i < count; i++) {
        fprintf(keys.file, "%s\t\024\n", completions[i].typed);
    }
    scratch_file("keys", keep_text(text_close(&keys)));
    // In a session of its own, it leaves the terminal of whoever runs the tests alone.
    const char *script =
        "cd \"$0\"; HOME=$0 INPUTRC=/dev/null TERM=xterm setsid -w bash --norc -i <keys";
    Ran shell = RUN("sh", "-c", script, scratch_path("."));
    for (size_t i = 0; i < count; i++) {
        assert_contains(shell.out, keep_text(text_format("[%s]\n", completions[i].completed)));
    }
    ran_free(&shell);
}

static void commands_flags_and_values_complete(void **state) {
    (void)state;
    scratch_file("scan.comp", "");
    static const Completion COMPLETIONS[] = {
        {"wavefuzz fu", "wavefuzz fuzz "},
        {"triage help exp", "triage help export "},
        {"wavefuzz fuzz night --prog", "wavefuzz fuzz night --programs "},
        {"wavefuzz fuzz mov", "wavefuzz fuzz moved\\ prefix/"},
        {"wavefuzz fuzz scan", "wavefuzz fuzz scan"},
        {"wavefuzz run -b sim sca", "wavefuzz run -b sim scan.comp "},
        {"wavefuzz gen --types=u8,no-f1", "wavefuzz gen --types=u8,no-f16"},
        {"wavefuzz gen --no-quirk sunk", "wavefuzz gen --no-quirk sunk-op"},
        {"wavefuzz gen -b opt+hl", "wavefuzz gen -b opt+hlsl+"},
        {"wavefuzz gen -b glsl:k", "wavefuzz gen -b glsl:khr+"},
        {"wavefuzz gen --backend=lower+si", "wavefuzz gen --backend=lower+sim "},
        {"wavefuzz gen -b vulkan:./sca", "wavefuzz gen -b vulkan:./scan.comp "},
        {"triage mark night 3f9a du", "triage mark night 3f9a duplicate "},
        {"triage show nowhere ", "triage show nowhere "},
    };
    check_completions(COMPLETIONS, COUNT_OF(COMPLETIONS));
}

static void devices_complete(void **state) {
    (void)state;
    NEED_DRIVER("vulkan:lavapipe");
    EXPECT_RUN(0, "\nglsl+vulkan:lavapipe-2", "wavefuzz", "--complete", "fuzz", "-b",
               "glsl+vulkan:l");
}

static void findings_complete(void **state) {
    (void)state;
    json_t *findings =
        RUN_JSON(1, "triage", "add", scratch_path("my bugs"), "tests/shaders/compact.comp",
                 "--test", "true", "--no-reduce", "--json");
    const char *id = text_at(json_array_get(findings, 0), "id");
    const char *const lines[] = {"triage show 'my bugs' ", "triage export -o out ~/my\\ bugs ",
                                 "triage mark my\\ bugs 0 duplicate "};
    Completion completions[COUNT_OF(lines)];
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        completions[i] = (Completion){lines[i], keep_text(text_format("%s%s ", lines[i], id))};
    }
    json_decref(findings);
    check_completions(completions, COUNT_OF(completions));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_need_nothing_of_the_build),
        cmocka_unit_test(every_command_has_a_sound_man_page),
        cmocka_unit_test(commands_flags_and_values_complete),
        cmocka_unit_test(devices_complete),
        cmocka_unit_test(findings_complete),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}

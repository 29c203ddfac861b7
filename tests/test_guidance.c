// `wavefuzz fuzz --guided` and the plain libFuzzer target, end to end.
#include "campaign/guidance/engine.h"
#include "tests/support/campaigns.h"
#include "tests/support/drivers.h"
#include "tests/support/instrumented.h"

#include <glob.h>
#include <unistd.h>

#define SMALL "--instructions", "60-100", "--input-sets", "2", "--no-starters"
#define GUIDED(folder, ...) "wavefuzz", "fuzz", scratch_path(folder), "--guided", "-j1", __VA_ARGS__

static int64_t query(const char *folder, const char *sql) {
    return strtoll(ask_index(folder, sql), NULL, 10);
}

#define TAPES "SELECT count(*) FROM tapes"
#define HELD "SELECT sum(length(features)) / 4 FROM tapes"

static json_int_t reached(const json_t *summary, size_t route, const char *field) {
    const json_t *tally = json_array_get(json_object_get(summary, "routes"), route);
    return integer_at(json_object_get(tally, "reached"), field);
}

static void the_corpus_is_kept_and_reused(void **state) {
    (void)state;
    need_engine();
#define TWO_ROUTES "-b", "sim", "-b", "scalarize+sim", SMALL, "--json"
    json_t *first = RUN_JSON(0, GUIDED("kept", TWO_ROUTES, "-j2", "--programs", "40"));
    assert_int_equal(integer_at(first, "programs"), 40);
    assert_int_equal(query("kept", "PRAGMA user_version"), 3);
    assert_int_equal(query("kept", "SELECT count(DISTINCT scope) FROM tapes"), 2);
    assert_int_equal(query("kept", TAPES),
                     reached(first, 0, "corpus") + reached(first, 1, "corpus"));
    assert_int_equal(query("kept", HELD),
                     reached(first, 0, "features") + reached(first, 1, "features"));

    json_t *second = RUN_JSON(0, GUIDED("kept", TWO_ROUTES, "--programs", "1"));
    assert_int_equal(reached(second, 1, "features"), reached(first, 1, "features"));
    assert_true(reached(second, 0, "features") >= reached(first, 0, "features"));

    // Neither a narrower run nor an unguided one touches those tapes.
    int64_t before = query("kept", HELD);
    EXPECT_RUN(0, "corpus of", GUIDED("kept", "-b", "sim", SMALL_SUMS, "--programs", "9"));
    query("kept", "DELETE FROM tapes WHERE scope = (SELECT scope FROM tapes ORDER BY rowid DESC)");
    EXPECT_RUN(0, "", GUIDED("kept", TWO_ROUTES, "--no-guided", "--coverage", "--programs", "4"));
    assert_int_equal(query("kept", HELD), before);
    json_decref(first);
    json_decref(second);
}

static void only_emulated_chips_are_guided_by_default(void **state) {
    (void)state;
    need_engine();
    NEED_DRIVER("amd:gfx1100");
#define CHIP_AND_SIM(folder)                                                                \
    "wavefuzz", "fuzz", scratch_path(folder), "-b", "amd:gfx1100", "-b", "sim", SMALL_SUMS, \
        "--programs", "6", "--json"
    json_t *json = RUN_JSON(0, CHIP_AND_SIM("default"));
    assert_true(reached(json, 0, "code_features") > 50);
    assert_true(json_is_null(
        json_object_get(json_array_get(json_object_get(json, "routes"), 1), "reached")));
    assert_int_equal(query("default", HELD),
                     reached(json, 0, "features") + reached(json, 0, "code_features"));
    json_decref(json);
    json_decref(RUN_JSON(0, CHIP_AND_SIM("unguided"), "--no-guided"));
    assert_int_equal(query("unguided", TAPES), 0);
}

static void tapes_are_run_again_after_the_code_under_test_changes(void **state) {
    (void)state;
    need_engine();
    EXPECT_RUN(0, "", GUIDED("stale", "-b", "sim", SMALL, "--programs", "12"));
    int64_t features = query("stale", HELD);
    query("stale", "UPDATE tapes SET stamp = 1, features = x'ffffffff'");
    const char *count = keep_text(text_format("%d", (int)query("stale", TAPES)));
    EXPECT_RUN(0, "", GUIDED("stale", "-b", "sim", SMALL, "--programs", count));
    assert_int_equal(query("stale", TAPES " WHERE stamp = 1"), 0);
    assert_int_equal(query("stale", HELD), features);
}

static void shards_differ_and_their_corpora_merge(void **state) {
    (void)state;
    need_engine();
#define SUMS "-b", "sim", SMALL_SUMS, "--programs"
    EXPECT_RUN(0, "", GUIDED("one", SUMS, "24", "--shard", "1/2"));
    EXPECT_RUN(0, "", GUIDED("again", SUMS, "24", "--shard", "1/2"));
    EXPECT_RUN(0, "", GUIDED("two", SUMS, "24", "--shard", "2/2"));
    for (int i = 0; i < 2; i++) {
        EXPECT_RUN(0, "", "triage", "merge", scratch_path("all"), scratch_path("one"),
                   scratch_path("again"), scratch_path("two"));
        assert_int_equal(query("all", TAPES), query("one", TAPES) + query("two", TAPES));
    }
    json_t *json = RUN_JSON(0, GUIDED("all", SUMS, "1", "--json"));
    assert_true(reached(json, 0, "features") >= query("two", HELD));
    assert_true(query("all", TAPES) < query("one", TAPES) + query("two", TAPES));
    json_decref(json);
}

static void a_folder_of_the_first_format_gets_a_corpus_and_keeps_the_rest(void **state) {
    (void)state;
    need_engine();
    query("old", keep_text(contents_of("tests/data/campaign-v1.sql")));
    EXPECT_RUN(0, "", GUIDED("old", SUMS, "1", "--no-guided"));
    EXPECT_RUN(0, "guided, resuming after 2 programs", GUIDED("old", SUMS, "4"));
    assert_true(query("old", TAPES) > 0);
    EXPECT_RUN(0, "spirv-cross", "triage", "list", scratch_path("old"));
}

static void edges_guide_and_crashes_do_not_end_the_run(void **state) {
    (void)state;
    need_engine();
    const char *preload = keep_text(text_format("LD_PRELOAD=%s", instrumented_library()));
    json_t *json =
        RUN_JSON(1, GUIDED("edges", "-b", "glsl+sim", "--env", preload, "--env", "CRASH_ON_SUMS=1",
                           "--env", ("ASAN_OPTIONS=" PRELOAD_ASAN_OPTIONS), SMALL_SUMS,
                           "--instructions", "150", "--no-reduce", "--programs", "10", "--json"));
    assert_int_equal(integer_at(json, "programs"), 10);
    assert_string_equal(text_at(json_array_get(json_object_get(json, "seen"), 0), "verdict"),
                        "crash");
    assert_in_range(reached(json, 0, "edges"), 4, reached(json, 0, "instrumented_edges"));
    json_decref(json);
}

// Runs a guided campaign on `hook+sim`, whose stage copies each module to `hooked.spv`, and runs
// `action` once, for a mutant. That has the process ids $campaign and $engine.
static Ran run_hooked(const char *folder, const char *action) {
    const char *script = scratch_file(
        "hook.sh",
        keep_text(text_format("cd '%s'; cp \"$1\" \"$2\"; cp \"$1\" hooked.spv; echo >> calls\n"
                              "[ $(wc -l < calls) -ge 12 ] && [ ! -s engine ] || exit 0\n"
                              "grep -q 'guided tape' %s/in-flight || exit 0\n"
                              "campaign=$(cat pid)\n"
                              "engine=$(grep -ls \"^[0-9]* (wavefuzz-libfuz) . $campaign \" "
                              "/proc/*/stat | cut -d/ -f3)\n"
                              "echo $engine > engine; %s\n",
                              scratch_path("."), folder, action)));
    scratch_file("calls", "");
    scratch_file("engine", "");
    return RUN(
        "sh", "-c", "echo $$ > \"$0\"; exec \"$@\"", scratch_path("pid"), built_program("wavefuzz"),
        "fuzz", scratch_path("%s", folder), "--guided", "-j1", "-b", "hook+sim", "--tool",
        keep_text(text_format("hook=sh '%s' {in} {out}", script)), SMALL, "--programs", "26");
}

// Its parent may have left it for init to reap.
static void expect_engine_to_end(void) {
    long engine = strtol(keep_text(contents_of(scratch_path("engine"))), NULL, 10);
    assert_true(engine > 0);
    const char *program = keep_text(text_format("/proc/%ld/exe", engine));
    for (int tries = 0; tries < 1000 && access(program, F_OK) == 0; tries++) {
        usleep(10 * 1000);
    }
    assert_int_not_equal(access(program, F_OK), 0);
}

static void a_killed_engine_is_replaced(void **state) {
    (void)state;
    need_engine();
    expect_ran(0, "Ran 26 programs", run_hooked("replaced", "kill -9 $engine"), __FILE__, __LINE__);
    expect_engine_to_end();
}

static void an_interrupt_saves_the_corpus(void **state) {
    (void)state;
    need_engine();
    expect_ran(0, "Stopped after", run_hooked("stopped", "kill -TERM $campaign; sleep 10"),
               __FILE__, __LINE__);
    expect_engine_to_end();
    assert_true(query("stopped", TAPES) >= 8);
}

static const char *only_file(const char *pattern) {
    glob_t found;
    REQUIRE(glob(scratch_path("%s", pattern), 0, NULL, &found) == 0 && found.gl_pathc == 1);
    const char *path = keep_text(text_copy(found.gl_pathv[0]));
    globfree(&found);
    return path;
}

static void the_tape_in_flight_outlasts_a_kill(void **state) {
    (void)state;
    need_engine();
    expect_ran(128 + SIGKILL, "", run_hooked("killed", "kill -9 $campaign"), __FILE__, __LINE__);
    expect_engine_to_end();
    EXPECT_RUN(0, "died with guided tape", GUIDED("killed", SUMS, "1"));
    EXPECT_RUN(0, "", "cmp", only_file("killed/suspect-*.spv"), scratch_path("hooked.spv"));
}

static void without_libfuzzer_it_says_how_to_get_it(void **state) {
    (void)state;
    EXPECT_RUN(0, "", "cp", built_program("wavefuzz"), scratch_path("lone-wavefuzz"));
    EXPECT_RUN(3, "libclang-rt-dev", scratch_path("lone-wavefuzz"), "fuzz", scratch_path("lone"),
               "--guided", "-b", "sim");
    assert_int_not_equal(access(scratch_path("lone"), F_OK), 0);
}

#define PLAIN(route, flags, ...) \
    "env", ("WAVEFUZZ_ROUTE=" route), flags, built_program(ENGINE_PROGRAM), "-seed=1", __VA_ARGS__

static void the_plain_target_takes_the_usual_flags(void **state) {
    (void)state;
    need_engine();
    const char *flags = "WAVEFUZZ_FLAGS=--instructions 60 --input-sets 2";
    const char *corpus = scratch_path("tapes");
    EXPECT_RUN(0, "", "mkdir", corpus, scratch_path("merged"));
    EXPECT_RUN(0, "CustomCrossOver", PLAIN("sim", flags, "-runs=30", corpus));
    EXPECT_RUN(0, "new files with",
               PLAIN("sim", flags, "-merge=1", scratch_path("merged"), corpus));
    EXPECT_RUN(2, "WAVEFUZZ_FLAGS", PLAIN("sim", flags, "--ops", "iadd"));
    EXPECT_RUN(2, "nowhere", PLAIN("nowhere", flags, "-runs=1"));
}

static void a_crash_file_becomes_a_finding_of_the_same_program(void **state) {
    (void)state;
    need_engine();
    const char *seen = scratch_path("seen.spv");
    const char *script = scratch_file("fail.sh", "cp \"$1\" \"$2\"; exit 1\n");
    const char *tool = keep_text(text_format("no=sh %s {in} %s {out}", script, seen));
    const char *flags = keep_text(text_format("WAVEFUZZ_FLAGS=--tool '%s' --ops iadd", tool));
    const char *prefix = keep_text(text_format("-artifact_prefix=%s/", scratch_path(".")));
    EXPECT_RUN(77, "SUMMARY: wavefuzz: rejected", PLAIN("no+sim", flags, "-runs=30", prefix));
    EXPECT_RUN(0, "", "mv", seen, scratch_path("fuzzed.spv"));
#define ADD "triage", "add", scratch_path("added"), only_file("crash-*")
    EXPECT_RUN(1, "Added", ADD, "-b", "no+sim", "--tool", tool, "--ops", "iadd", "--no-reduce");
    EXPECT_RUN(0, "", "cmp", seen, scratch_path("fuzzed.spv"));
    EXPECT_RUN(2, "needs -b ROUTE", ADD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_is_kept_and_reused),
        cmocka_unit_test(only_emulated_chips_are_guided_by_default),
        cmocka_unit_test(tapes_are_run_again_after_the_code_under_test_changes),
        cmocka_unit_test(shards_differ_and_their_corpora_merge),
        cmocka_unit_test(a_folder_of_the_first_format_gets_a_corpus_and_keeps_the_rest),
        cmocka_unit_test(edges_guide_and_crashes_do_not_end_the_run),
        cmocka_unit_test(a_killed_engine_is_replaced),
        cmocka_unit_test(an_interrupt_saves_the_corpus),
        cmocka_unit_test(the_tape_in_flight_outlasts_a_kill),
        cmocka_unit_test(without_libfuzzer_it_says_how_to_get_it),
        cmocka_unit_test(the_plain_target_takes_the_usual_flags),
        cmocka_unit_test(a_crash_file_becomes_a_finding_of_the_same_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// `wavefuzz fuzz`, end to end.
#include "tests/support/campaigns.h"
#include "tests/support/drivers.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#define FUZZ(folder, ...) "wavefuzz", "fuzz", scratch_path(folder), __VA_ARGS__
#define FAULTY "-b", "xor+sim", "--tool", faulty_tool(), SMALL_SUMS, "-j1"

// A stage `keep` that changes nothing, and copies each module to a folder under its checksum.
static const char *keeper(const char *folder) {
    const char *script = scratch_file(
        "keep.sh", "mkdir -p \"$1\"; cp \"$2\" \"$1/$(cksum < \"$2\").$$\"; cp \"$2\" \"$3\"\n");
    static char definition[4096];
    snprintf(definition, sizeof definition, "keep=sh '%s' '%s' {in} {out}", script,
             scratch_path("%s", folder));
    return definition;
}

// The sorted checksums of the folder's files whose names match.
static char *checksums(const char *folder, const char *pattern) {
    Ran ran = RUN("sh", "-c", "cd \"$0\" && for f in $1; do cksum < \"$f\"; done | sort",
                  scratch_path("%s", folder), pattern);
    assert_int_equal(ran.status, 0);
    free(ran.err);
    return ran.out;
}

static void a_seed_gives_the_same_programs_however_it_is_run(void **state) {
    (void)state;
#define KEEP(folder)                                                                      \
    "-b", "keep+sim", "--tool", keeper(folder), "--seed", "5", "--instructions", "30-60", \
        "--input-sets", "2"
#define EIGHT(campaign, kept, ...) \
    EXPECT_RUN(0, "No findings", FUZZ(campaign, KEEP(kept), "--no-starters", __VA_ARGS__))
    EXPECT_RUN(0, "", "wavefuzz", "gen", KEEP("unused"), "--count", "8", "-o", scratch_path("gen"));
    EIGHT("threads", "by-threads", "--programs", "8", "-j3");
    EIGHT("resumed", "by-resuming", "--programs", "3", "-j1");
    EIGHT("resumed", "by-resuming", "--programs", "5", "-j2");
    EIGHT("shard-1", "by-shards", "--programs", "4", "--shard", "1/2");
    EIGHT("shard-2", "by-shards", "--programs", "4", "--shard", "2/2");
    char *expected = checksums("gen", "*.spv");
    const char *const ways[] = {"by-threads", "by-resuming", "by-shards"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        char *actual = checksums(ways[i], "*");
        assert_string_equal(actual, expected);
        free(actual);
    }
    free(expected);
}

static void json_counts_verdicts_and_coverage(void **state) {
    (void)state;
    json_t *json = RUN_JSON(0, FUZZ("counts", "-b", "sim", "-b", "scalarize+sim", SMALL_SUMS,
                                    "--programs", "6", "--no-guided", "--json"));
    assert_int_equal(integer_at(json, "programs"), 6);
    assert_int_equal(integer_at(json, "findings"), 0);
    assert_true(json_number_value(json_object_get(json, "exact_share")) > 0);
    assert_true(json_number_value(json_object_get(json, "target_seconds")) > 0);
    for (size_t i = 0; i < 2; i++) { // each program ran on both
        assert_int_equal(integer_at(json_array_get(json_object_get(json, "routes"), i), "programs"),
                         6);
    }
    json_int_t sums = 0;
    assert_int_equal(json_unpack(json, "{s{s{s{s{s{sI}}}}}}", "coverage", "ops", "iadd", "types",
                                 "u32", "full", &sums),
                     0);
    assert_true(sums > 0);
    json_decref(json);
    EXPECT_RUN(0, "supported cells",
               FUZZ("counts", "-b", "sim", SMALL_SUMS, "--time", "0.3", "--coverage"));
}

static void starters_run_once(void **state) {
    (void)state;
    const char *const folders[] = {"first", "second"};
    size_t lengths[2];
    for (size_t i = 0; i < 2; i++) {
        EXPECT_RUN(0, "Ran 1 program", FUZZ("starters", KEEP(folders[i]), "--programs", "1"));
        char *sums = checksums(folders[i], "*");
        lengths[i] = 0;
        for (const char *at = sums; *at; at++) {
            lengths[i] += *at == '\n';
        }
        free(sums);
    }
    assert_true(lengths[0] > 5);
    assert_int_equal(lengths[1], 1);
}

static void a_real_miscompile_is_found_and_reduced(void **state) {
    (void)state;
    const char *driver = NEED_DRIVER("vulkan:swiftshader");
    Ran ran = {0};
    for (int round = 0; round < 40 && ran.status == 0; round++) {
        ran_free(&ran);
        ran = RUN(FUZZ("real", "-b", driver, "--no-starters", "--instructions", "40-100",
                       "--input-sets", "4", "--programs", "10", "-j1", "--json"));
    }
    json_t *json = json_of(1, ran);
    const json_t *finding = json_array_get(json_object_get(json, "seen"), 0);
    assert_string_equal(text_at(finding, "blame"), "swiftshader");
    assert_true(json_is_true(json_object_get(finding, "reduced")));
    assert_true(integer_at(finding, "instructions") < integer_at(finding, "original_instructions"));
    EXPECT_RUN(1, "reproduces", "triage", "replay", scratch_path("real"), text_at(finding, "id"));
    json_decref(json);
}

static void a_route_that_fails_on_everything_is_set_aside(void **state) {
    (void)state;
    Ran ran = RUN(FUZZ("broken", "-b", "no+sim", "-b", "sim", "--tool", "no=false {in} {out}",
                       SMALL_SUMS, "--programs", "30", "-j1", "--no-reduce", "--json"));
    const char *notice = strstr(ran.err, "no+sim is set aside");
    REQUIRE(notice);
    assert_null(strstr(notice + 1, "no+sim is set aside"));
    json_t *json = json_of(1, ran);
    assert_int_equal(integer_at(json, "programs"), 30);
    assert_int_equal(integer_at(json, "findings"), 1);
    assert_int_equal(integer_at(json_array_get(json_object_get(json, "routes"), 0), "programs"),
                     20);
    json_decref(json);
    EXPECT_RUN(3, "no-such-device", FUZZ("absent", "-b", "vulkan:no-such-device"));
}

static void only_new_findings_fail_a_run(void **state) {
    (void)state;
    const char *junit = scratch_path("junit.xml");
    const char *baseline = scratch_path("known.txt");
    EXPECT_RUN(1, "[new]",
               FUZZ("ci-1", FAULTY, "--programs", "2", "--against", "sim", "--junit", junit));
    char *xml = contents_of(junit);
    assert_contains(xml, "<failure type=\"wrong-result\"");
    free(xml);
    EXPECT_RUN(0, "", "triage", "baseline", scratch_path("ci-1"), "-o", baseline);
    EXPECT_RUN(0, "in the baseline",
               FUZZ("ci-2", FAULTY, "--programs", "2", "--baseline", baseline));
    EXPECT_RUN(0, "[shared]",
               FUZZ("ci-3", FAULTY, "--programs", "2", "--no-reduce", "--against", "xor+sim"));
    EXPECT_RUN(0, "did not show",
               FUZZ("ci-4", "-b", "sim", SMALL_SUMS, "--programs", "1", "--baseline", baseline));
}

static void pause_for(double seconds) {
    usleep((useconds_t)(seconds * 1e6));
}

// Starts an endless campaign, and waits until its log holds `part`.
static pid_t start_campaign(const char *folder, const char *part) {
    const char *log = scratch_file("campaign.log", "");
    const char *const arguments[] = {
        built_program("wavefuzz"), "fuzz", folder, FAULTY, "-j2", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    REQUIRE(posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) ==
            0);
    posix_spawn_file_actions_destroy(&actions);
    for (bool seen = false; !seen; pause_for(0.02)) {
        REQUIRE(waitpid(child, NULL, WNOHANG) == 0);
        char *text = contents_of(log);
        seen = strstr(text, part) != NULL;
        free(text);
    }
    return child;
}

// Gives its exit status, or -1 if the signal killed it.
static int stop_campaign(pid_t child, int signal) {
    int status = 0;
    kill(child, signal);
    REQUIRE(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void triage_works_meanwhile_and_a_signal_stops_it_cleanly(void **state) {
    (void)state;
    const char *folder = scratch_path("live");
    pid_t child = start_campaign(folder, "found ");
    Ran list = RUN("triage", "list", folder);
    Ran second = RUN("wavefuzz", "fuzz", folder, "-b", "sim", "--programs", "1");
    assert_int_equal(stop_campaign(child, SIGTERM), 1);
    expect_ran(0, "wrong-result", list, __FILE__, __LINE__);
    expect_ran(2, "another campaign is running", second, __FILE__, __LINE__);
    char *log = contents_of(scratch_path("campaign.log"));
    assert_contains(log, "Stopped after");
    assert_null(strstr(log, "set aside"));
    assert_null(strchr(log, '\033'));
    free(log);
    assert_int_not_equal(access(scratch_path("live/in-flight"), F_OK), 0);
}

// WAVEFUZZ_TEST_KILLS=100 makes it a long test.
static void kills_lose_no_reported_finding(void **state) {
    (void)state;
    const char *folder = scratch_path("killed");
    const char *wanted = getenv("WAVEFUZZ_TEST_KILLS");
    long kills = wanted ? strtol(wanted, NULL, 10) : 4;
    Random random = {1};
    for (long i = 0; i < kills; i++) {
        pid_t child = start_campaign(folder, i == 0 ? "found " : "Seed");
        pause_for(random_below(&random, 500) / 1000.0);
        assert_int_equal(stop_campaign(child, SIGKILL), -1);
        char *log = contents_of(scratch_path("campaign.log"));
        char id[16];
        for (const char *at = log; (at = strstr(at, "found ")) && sscanf(at, "found %12s", id) == 1;
             at++) {
            EXPECT_RUN(0, "Repro", "triage", "show", folder, id);
        }
        free(log);
        EXPECT_RUN(0, "wrong-result", "triage", "list", folder);
    }
    EXPECT_RUN(0, "in flight, which is not run again",
               FUZZ("killed", "-b", "sim", SMALL_SUMS, "--programs", "1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_programs_however_it_is_run),
        cmocka_unit_test(json_counts_verdicts_and_coverage),
        cmocka_unit_test(starters_run_once),
        cmocka_unit_test(a_real_miscompile_is_found_and_reduced),
        cmocka_unit_test(a_route_that_fails_on_everything_is_set_aside),
        cmocka_unit_test(only_new_findings_fail_a_run),
        cmocka_unit_test(triage_works_meanwhile_and_a_signal_stops_it_cleanly),
        cmocka_unit_test(kills_lose_no_reported_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// `wavefuzz fuzz`, end to end.
#include "tests/support/campaigns.h"
#include "tests/support/drivers.h"
#include "tests/support/faulty.h"
#include "tests/support/programs.h"

#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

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
               FUZZ("ci-1", FAULTY, "--programs", "8", "--against", "sim", "--junit", junit));
    char *xml = contents_of(junit);
    assert_contains(xml, "<failure type=\"wrong-result\"");
    free(xml);
    EXPECT_RUN(0, "", "triage", "baseline", scratch_path("ci-1"), "-o", baseline);
    EXPECT_RUN(0, "in the baseline",
               FUZZ("ci-2", FAULTY, "--programs", "8", "--baseline", baseline));
    EXPECT_RUN(0, "[shared]",
               FUZZ("ci-3", FAULTY, "--programs", "8", "--no-reduce", "--against-env", "OLD=1"));
    EXPECT_RUN(0, "did not show",
               FUZZ("ci-4", "-b", "sim", SMALL_SUMS, "--programs", "1", "--baseline", baseline));
}

// Stands in for sbatch: it runs a job at once, and each task of an array in turn.
static const char SBATCH[] =
    "#!/bin/bash\n"
    "last=0\n"
    "while [[ $1 == -* ]]; do [[ $1 == --array=* ]] && last=${1##*-}; shift; done\n"
    "for task in $(seq 0 $last); do\n"
    "    SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=1 \"$@\" >&2\n"
    "done\n"
    "echo '7;cluster'\n";

static void the_slurm_script_shards_resumes_and_merges(void **state) {
    (void)state;
    REQUIRE(chmod(scratch_file("sbatch", SBATCH), 0700) == 0);
    const char *path = keep_text(
        text_format("PATH=%s:%s:%s", scratch_path("."), built_program("."), getenv("PATH")));
#define SUBMIT                                                                               \
    "env", path, "packaging/wavefuzz-slurm", scratch_path("a night"), "2", "--time=5", "--", \
        FAULTY, "--programs", "2", "--no-guided"
    EXPECT_RUN(0, "then job 7 merges", SUBMIT);
    EXPECT_RUN(0, "resuming after 2 programs", SUBMIT);
    EXPECT_RUN(0, "wrong-result", "triage", "list", scratch_path("a night/all"));
    assert_int_equal(access(scratch_path("a night/report.html"), F_OK), 0);
    assert_int_equal(access(scratch_path("a night/shard-1-of-2/junit.xml"), F_OK), 0);
    EXPECT_RUN(0, "the campaign has run 9",
               FUZZ("a night/all", "-b", "sim", SMALL_SUMS, "--programs", "1"));
    EXPECT_RUN(2, "SHARDS must be", "packaging/wavefuzz-slurm", scratch_path("none"), "0");
}

static void the_merge_job_gets_no_flag_that_sizes_a_job(void **state) {
    (void)state;
    scratch_script("sbatch", "echo \"$SBATCH_GPUS $*\" >&2; echo 7\n"
                             "case \"$*\" in *--partition=gpu*--run-merge*) exit 1;; esac");
    const char *path = keep_text(
        text_format("PATH=%s:%s:%s", scratch_path("."), built_program("."), getenv("PATH")));
#define SUBMIT_WITH \
    "env", path, "SBATCH_GPUS=2", "packaging/wavefuzz-slurm", scratch_path("sized"), "2"
    Ran ran = RUN(SUBMIT_WITH, "--cpus-per-gpu=8", "-A", "lab", "--gpus", "1", "-G1", "--time=5",
                  "-c", "4", "--mem-per-gpu=8G", "--exclusive", "--qos", "low");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "--cpus-per-gpu=8 -A lab --gpus 1");
    assert_contains(ran.err, "\n --parsable --requeue --open-mode=append -A lab --time=5 --qos low "
                             "--job-name=wavefuzz-merge");
    ran_free(&ran);
    EXPECT_RUN(3, "job 7 fuzzes, but", SUBMIT_WITH, "--partition=gpu");
}

static void a_rebuilt_driver_is_noticed(void **state) {
    (void)state;
    Backend *backend = open_route(NEED_DRIVER("vulkan:swiftshader"), NULL, NULL);
    const char *installed =
        dirname((char *)keep_text(text_copy(backend_route(backend)->device.manifest)));
    backend_close(backend);
    EXPECT_RUN(0, "", "sh", "-c", "cp \"$0\"/*vk_swiftshader* \"$1\"", installed,
               scratch_path("."));
    const char *route =
        keep_text(text_format("vulkan:%s", scratch_path("vk_swiftshader_icd.json")));
    for (int run = 0; run < 3; run++) {
        if (run == 2) {
            EXPECT_RUN(0, "", "touch", "-d", "tomorrow", scratch_path("libvk_swiftshader.so"));
        }
        Ran ran =
            RUN(FUZZ("rebuilt", "-b", route, SMALL_SUMS, "--programs", "1", "-j1", "--no-reduce"));
        assert_in_range(ran.status, 0, 1);
        assert_int_equal(strstr(ran.err, "has changed since the last run") != NULL, run == 2);
        ran_free(&ran);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_programs_however_it_is_run),
        cmocka_unit_test(json_counts_verdicts_and_coverage),
        cmocka_unit_test(starters_run_once),
        cmocka_unit_test(a_real_miscompile_is_found_and_reduced),
        cmocka_unit_test(a_route_that_fails_on_everything_is_set_aside),
        cmocka_unit_test(only_new_findings_fail_a_run),
        cmocka_unit_test(the_slurm_script_shards_resumes_and_merges),
        cmocka_unit_test(the_merge_job_gets_no_flag_that_sizes_a_job),
        cmocka_unit_test(a_rebuilt_driver_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

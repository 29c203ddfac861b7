// What release 0.2 stored keeps its meaning. The files in tests/data/release-0.2/ are its own
// output, and never change.
#include "store/baseline.h"
#include "store/store.h"
#include "tests/support/campaigns.h"

#define RELEASED "tests/data/release-0.2/"
#define BUG(name) ("corpus/bugs/spirv-cross-" name "/repro.spv")
#define FILED "b55d3583242e"
#define REFUSAL "ab3187e59cb5"
#define UNREDUCED "2365b976d0a9"

static const char *restore(const char *name) {
    char *sql = contents_of(RELEASED "campaign.sql");
    ask_index(name, sql);
    free(sql);
    return scratch_path("%s", name);
}

static const json_t *finding_with(const json_t *list, const char *id) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (strcmp(text_at(json_array_get(list, i), "id"), id) == 0) {
            return json_array_get(list, i);
        }
    }
    fail_because(__FILE__, __LINE__, "no finding %s", id);
}

// Each field that the release listed has its value still.
static void expect_whole(const char *folder) {
    json_t *then = json_load_file(RELEASED "list.json", 0, NULL);
    json_t *now = RUN_JSON(0, "triage", "list", folder, "--json");
    assert_int_equal(json_array_size(then), 3);
    assert_int_equal(json_array_size(now), 3);
    for (size_t i = 0; i < json_array_size(then); i++) {
        json_t *old = json_array_get(then, i);
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach (old, name, value) {
            assert_true(
                json_equal(value, json_object_get(finding_with(now, text_at(old, "id")), name)));
        }
    }
    json_decref(then);
    json_decref(now);
}

static void a_folder_opens_whole_and_reading_leaves_it_alone(void **state) {
    (void)state;
    const char *folder = restore("read");
    expect_whole(folder);
    EXPECT_RUN(0, "<- wrong", "triage", "show", folder, FILED);
    EXPECT_RUN(0, "known as spirv-cross-lost-continue", "triage", "list", folder);
    EXPECT_RUN(0, "Wrote", "triage", "report", folder, "-o", scratch_path("report.html"));
    EXPECT_RUN(0, "has 3 findings", "triage", "merge", scratch_path("merged"), folder);
    expect_whole(scratch_path("merged"));
    assert_string_equal(ask_index("merged", "SELECT count(*) FROM tapes"), "1");
    assert_string_equal(ask_index("read", "PRAGMA user_version"), "2");
}

static void writing_upgrades_a_folder_and_loses_nothing(void **state) {
    (void)state;
    const char *folder = restore("written");
    EXPECT_RUN(0, "Seed 7, 1 job, resuming after 1 program", "wavefuzz", "fuzz", folder, "-b",
               "sim", "-j1", "--programs", "1", SMALL_SUMS);
    assert_string_equal(ask_index("written", "PRAGMA user_version"), "3");
    assert_string_equal(ask_index("written", "SELECT count(*) FROM tapes"), "1");
    expect_whole(folder);
}

static void old_findings_keep_their_ids_and_take_their_bugs_hits(void **state) {
    (void)state;
    const char *folder = restore("continued");
    EXPECT_RUN(1, "Already known as " REFUSAL, "triage", "add", folder, BUG("shift-width"), "-b",
               "glsl+sim");
    EXPECT_RUN(1, "Already known as " FILED, "triage", "add", folder, BUG("lost-continue"), "-b",
               "glsl+sim");
    EXPECT_RUN(1, "Added", "triage", "add", folder, BUG("continue-stale-load"), "-b", "glsl+sim");
    EXPECT_RUN(0, "no pass makes it any smaller", "triage", "reduce", folder);
    json_t *list = RUN_JSON(0, "triage", "list", folder, "--json");
    assert_int_equal(json_array_size(list), 4);
    assert_string_equal(text_at(finding_with(list, FILED), "url"), "https://example.org/2");
    assert_string_equal(text_at(finding_with(list, UNREDUCED), "duplicate_of"), FILED);
    assert_contains(text_at(finding_with(list, UNREDUCED), "signature"), "OpAtomicSMin/SMax");
    json_decref(list);
}

static void an_export_opens_whole(void **state) {
    (void)state;
    json_t *json = RUN_JSON(0, "triage", "show", (RELEASED "export"), "--json");
    assert_string_equal(text_at(json, "id"), REFUSAL);
    assert_string_equal(text_at(json, "known"), "spirv-cross-shift-width");
    assert_contains(text_at(json, "assembly"), "OpShiftRightLogical");
    assert_contains(text_at(json, "message"), "pack32");
    json_decref(json);
    EXPECT_RUN(1, "reproduces", "triage", "replay", RELEASED "export");
    EXPECT_RUN(0, "issue.md", "triage", "export", (RELEASED "export"), "--lean", "--no-rerun", "-o",
               scratch_path("again"));
    EXPECT_RUN(0, REFUSAL, "triage", "list", scratch_path("again"));
}

// Whether the baseline excuses the one finding that the shader gives in a fresh folder.
static bool excuses(const char *path, const char *name, const char *shader) {
    EXPECT_RUN(1, "Added", "triage", "add", scratch_path("%s", name), shader, "-b", "glsl+sim");
    Error error;
    Baseline baseline;
    Findings findings;
    Store *store = store_open(scratch_path("%s", name), STORE_READ, &error);
    REQUIRE_OK(store && store_list(store, &findings, &error), error);
    REQUIRE_OK(baseline_read(path, &baseline, &error), error);
    bool has = baseline_has(&baseline, findings.items);
    baseline_free(&baseline);
    findings_free(&findings);
    store_close(store);
    return has;
}

static void a_baseline_excuses_what_it_did(void **state) {
    (void)state;
    assert_true(excuses(RELEASED "baseline.txt", "refusal", BUG("shift-width")));
    assert_true(excuses(RELEASED "baseline.txt", "loop", BUG("lost-continue")));
    assert_false(excuses(RELEASED "baseline.txt", "other", BUG("narrow-switch")));
    // A baseline that we write is exact, though release 0.2 gives these two bugs one id.
    const char *exact = scratch_path("exact.txt");
    EXPECT_RUN(0, "", "triage", "baseline", scratch_path("loop"), "-o", exact);
    assert_true(excuses(exact, "same", BUG("lost-continue")));
    assert_false(excuses(exact, "stale", BUG("continue-stale-load")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_opens_whole_and_reading_leaves_it_alone),
        cmocka_unit_test(writing_upgrades_a_folder_and_loses_nothing),
        cmocka_unit_test(old_findings_keep_their_ids_and_take_their_bugs_hits),
        cmocka_unit_test(an_export_opens_whole),
        cmocka_unit_test(a_baseline_excuses_what_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

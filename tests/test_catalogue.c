// What a folder says of its bug, and what `triage catalogue`, `list` and `replay` make of that.
#include "tests/support/campaigns.h"
#include "tests/support/drivers.h"
#include "triage/export/labels.h"
#include "triage/export/record.h"
#include "triage/identity/catalogue.h"

static const char COMPONENTS[] = "{\"nvidia\": {\"name\": \"NV\", \"current\": [\"580\"]},"
                                 " \"lavapipe\": {\"name\": \"LVP\", \"current\": [\"22.3.60\"]}}";

// Copies bugs of the corpus, up to a NULL, into a new catalogue.
static const char *copy_bugs(const char *name, const char *const *bugs) {
    const char *folder = scratch_path("%s", name);
    EXPECT_RUN(0, "", "mkdir", folder);
    for (; *bugs; bugs++) {
        EXPECT_RUN(0, "", "cp", "-r", keep_text(text_format("corpus/bugs/%s", *bugs)), folder);
    }
    scratch_file(keep_text(text_format("%s/components.json", name)), COMPONENTS);
    return folder;
}

#define COPY_BUGS(name, ...) copy_bugs(name, (const char *const[]){__VA_ARGS__, NULL})

static void each_count_is_part_of_the_one_before(void **state) {
    (void)state;
    const char *folder =
        COPY_BUGS("counted", "nvidia-unrolled-reduction", "nvidia-min-max-nan",
                  "nvidia-vector-division", "nvidia-narrow-negation", "lavapipe-read-first-float");
    EXPECT_RUN(0,
               "- 5 in all: 5 in drivers and 0 in translators\n"
               "- 4 of those 5 are in current versions\n"
               "- 2 of those 4 involve a subgroup op\n"
               "- 1 of those 2 need divergent control flow too\n",
               "triage", "catalogue", folder);
    static const char *const STEPS[][3] = {
        {"nvidia-min-max-nan", "--divergence=yes", "- 2 of those 2 need"},
        {"nvidia-min-max-nan", "--subgroup-op=no", "- 1 of those 4 involve"},
        {"nvidia-min-max-nan", "--subgroup-op=-", "- 2 of those 4 involve"},
        {"lavapipe-read-first-float", "--fixed-in=-", "- 4 of those 5 are"},
        {"lavapipe-read-first-float", "--affects=22.3.60", "- 5 of those 5 are"},
        {"nvidia-unrolled-reduction", "--fixed-in=590", "- 4 of those 5 are"},
        {"nvidia-min-max-nan", "--arguable=Maybe.", "- 4 in all"},
        {"nvidia-narrow-negation", "--duplicate-of=nvidia-vector-division", "- 3 in all"},
    };
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        EXPECT_RUN(0, "", "triage", "rewrite", scratch_path("counted/%s", STEPS[i][0]),
                   STEPS[i][1]);
        EXPECT_RUN(0, STEPS[i][2], "triage", "catalogue", folder);
    }
    EXPECT_RUN(0, "Also as [nvidia-narrow-negation](", "triage", "catalogue", folder);
}

static void a_page_is_filled_between_its_markers(void **state) {
    (void)state;
    const char *folder = COPY_BUGS("paged", "nvidia-vector-division");
    EXPECT_RUN(0, "", "triage", "rewrite", scratch_path("paged/nvidia-vector-division"), "--title",
               "nvidia: `a | b` [x] <b>", "--agrees", "one\n<!-- catalogue: end -->");
    EXPECT_RUN(0, "", "mkdir", scratch_path("pages"));
    const char *page = scratch_file("pages/page.md", "Before\n  <!-- catalogue: counts -->\nold\n"
                                                     "  <!-- catalogue: end -->\nBetween\n"
                                                     "<!-- catalogue: tables -->\n"
                                                     "<!-- catalogue: end -->\nAfter");
    EXPECT_RUN(1, "is out of date", "triage", "catalogue", folder, page, "--check");
    EXPECT_RUN(0, "Wrote", "triage", "catalogue", folder, page);
    EXPECT_RUN(0, "is up to date", "triage", "catalogue", folder, page, "--check");
    const char *text = keep_text(contents_of(page));
    assert_contains(text, "Before\n  <!-- catalogue: counts -->\n  - 1 in all");
    assert_contains(text, "too\n  <!-- catalogue: end -->\nBetween\n");
    assert_contains(text, "| NV | 580.178.04 | [`a \\| b` \\[x\\] \\<b\\>]"
                          "(../paged/nvidia-vector-division/issue.md). | 8 | one \\<!--");
    assert_contains(text, "\n<!-- catalogue: end -->\nAfter");
}

static void bad_input_is_named(void **state) {
    (void)state;
    const char *folder = COPY_BUGS("bad", "nvidia-vector-division");
    const char *bug = scratch_path("bad/nvidia-vector-division");
    EXPECT_RUN(2, "lacks the line <!-- catalogue: counts", "triage", "catalogue", folder,
               scratch_file("bare.md", "Text\n"));
    EXPECT_RUN(2, "lacks the line <!-- catalogue: end", "triage", "catalogue", folder,
               scratch_file("open.md", "<!-- catalogue: counts -->\nText\n"));
    EXPECT_RUN(2, "components.json", "triage", "catalogue", bug);
    EXPECT_RUN(2, "no plain http", "triage", "rewrite", bug, "--reported", "https://a.org/>x");
    EXPECT_RUN(2, "is no date", "triage", "rewrite", bug, "--searched", "today");
    EXPECT_RUN(2, "neither yes nor no", "triage", "rewrite", bug, "--divergence", "maybe");
    EXPECT_RUN(0, "", "triage", "rewrite", bug, "--duplicate-of", "nvidia-vector-division");
    EXPECT_RUN(2, "missing or a duplicate itself", "triage", "catalogue", folder);
    EXPECT_RUN(0, "", "triage", "rewrite", bug, "--shared-with", "nvk");
    EXPECT_RUN(2, "lacks the component 'nvk'", "triage", "catalogue", folder);
}

static void a_report_warns_whoever_would_file_it(void **state) {
    (void)state;
    COPY_BUGS("warned", "nvidia-vector-division");
    const char *bug = scratch_path("warned/nvidia-vector-division");
    EXPECT_RUN(0, "", "triage", "rewrite", bug, "--arguable", "It is *odd*.", "--fixed-in", "590",
               "--reported", "https://example.org/1", "--upstream", "Open.", "--searched",
               "2026-01-31");
    EXPECT_RUN(0, "", "triage", "export", bug, "-o", scratch_path("again"), "--no-rerun", "--lean");
    const char *issue = keep_text(contents_of(scratch_path("again/issue.md")));
    assert_contains(issue, "**Already fixed** in 590.");
    assert_contains(issue, "**Known upstream** as <https://example.org/1>.");
    assert_contains(issue, "**Arguable:** It is \\*odd\\*.");
    assert_contains(issue, "**Upstream, as searched on 2026-01-31:** Open.");
}

static Finding read_bug(const char *name) {
    Finding finding;
    Error error;
    REQUIRE_OK(record_read(keep_text(text_format("corpus/bugs/%s", name)), &finding, &error),
               error);
    return finding;
}

static void labels_follow_the_repro(void **state) {
    (void)state;
    static const struct {
        const char *name;
        BugLabels labels;
    } ROWS[] = {
        {"nvidia-unrolled-reduction", {true, true}},
        {"nvidia-min-max-nan", {true, false}},
        {"radv-write-invocation-halves", {true, false}}, // an extended instruction of AMD's
        {"nvidia-vector-xor-in-loop", {false, false}},   // a loop of one lane
        {"lavapipe-num-subgroups", {false, false}},      // a built-in is no op
        {"lavapipe-lanes-of-rows", {false, false}},      // nor is the layout's record
        {"nvidia-unrolled-ballot-crash", {true, false}}, // its branches are on a counter
        {"nvk-wide-phi", {false, true}},                 // and this one's on the invocation's index
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        Finding finding = read_bug(ROWS[i].name);
        BugLabels labels;
        REQUIRE(labels_derive(&finding, &finding.original.test, &labels));
        assert_int_equal(labels.subgroup_op, ROWS[i].labels.subgroup_op);
        assert_int_equal(labels.divergence, ROWS[i].labels.divergence);
        finding_free(&finding);
    }
}

// Subgroups of one lane cannot diverge, although the code branches on the invocation's index.
static void a_crash_diverges_by_its_code_and_a_wrong_result_by_its_run(void **state) {
    (void)state;
    Finding finding = read_bug("radv-ballot-after-loop");
    Case *test = &finding.original.test;
    layout_free(&test->layout);
    test->subgroup.size = 1;
    BugLabels labels;
    REQUIRE(labels_derive(&finding, test, &labels));
    assert_false(labels.divergence);
    finding.verdict = VERDICT_CRASH;
    REQUIRE(labels_derive(&finding, test, &labels));
    assert_true(labels.divergence);
    finding_free(&finding);
}

static void a_sharer_matches_and_a_duplicate_leads_to_its_original(void **state) {
    (void)state;
    static const char *const ROWS[][3] = {
        {"lavapipe-find-msb-of-float", "radv", "lavapipe-find-msb-of-float"},
        {"lavapipe-find-msb-of-float", "swiftshader", "new"},
        {"nvk-uniform-logical-xor", "turnip", "nvk-uniform-logical-xor"},
        {"spirv-cross-unresolved-type", "spirv-cross", "spirv-cross-continue-stale-load"},
    };
    Error error;
    Catalogue *catalogue = catalogue_open(&error);
    REQUIRE_OK(catalogue, error);
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        Finding finding = read_bug(ROWS[i][0]);
        Component *blamed = &finding.original.blame.component;
        snprintf(blamed->name, sizeof blamed->name, "%s", ROWS[i][1]);
        finding.verdict = strcmp(ROWS[i][1], "turnip") == 0 ? VERDICT_CRASH : finding.verdict;
        const char *known = catalogue_match(catalogue, &finding, &finding.original);
        assert_string_equal(known ? known : "new", ROWS[i][2]);
        finding_free(&finding);
    }
    Finding finding = read_bug("spirv-cross-phi-lost-in-while");
    free(finding.cause);
    finding.cause = NULL;
    catalogue_label(catalogue, &finding);
    assert_contains(finding.cause, "It is fixed in 1.4.350 or earlier.");
    finding_free(&finding);
    catalogue_close(catalogue);
}

static void a_pass_on_an_older_or_affected_driver_is_no_fix(void **state) {
    (void)state;
    const char *route = NEED_DRIVER("vulkan:lavapipe-22.3.6");
    COPY_BUGS("driver", "lavapipe-uniform-load-crash");
    const char *bug = scratch_path("driver/lavapipe-uniform-load-crash");
    EXPECT_RUN(0, "this shows no fix: lavapipe 22.3.6 is older", "triage", "replay", bug, "-b",
               route, "--attempts", "1");
    EXPECT_RUN(0, "", "triage", "rewrite", bug, "--affects", "22.3.6");
    EXPECT_RUN(0, "this shows no fix: lavapipe 22.3.6 has the bug", "triage", "replay", bug, "-b",
               route, "--attempts", "1");
    // With -b it loses the variable that hides AVX-512, so whether it shows depends on the CPU.
    Ran ran = RUN("triage", "replay", "corpus/bugs/lavapipe-shuffle-past-end", "-b", route,
                  "--attempts", "1");
    assert_contains(ran.out, ran.status == 0 ? "it failed with GALLIUM_OVERRIDE_CPU_CAPS=avx"
                                             : "reproduces: 1");
    ran_free(&ran);
}

static void a_pass_of_the_same_translator_with_other_passes_is_no_fix(void **state) {
    (void)state;
    const char *folder = scratch_path("passes");
    EXPECT_RUN(1, "spirv-opt", "triage", "add", folder,
               "corpus/bugs/spirv-opt-fission-store-order/repro.spv", "-b",
               "opt:loop-fission=1+sim", "--no-reduce");
    EXPECT_RUN(0, "it failed with opt:loop-fission=1", "triage", "replay", folder, "-b",
               "opt:ccp+sim", "--attempts", "1", "--record");
    EXPECT_RUN(0, "\"closed\": false", "triage", "list", folder, "--json");
    EXPECT_RUN(0, "closed: fixed by v2", "triage", "replay", folder, "-b", "opt:ccp+sim",
               "--attempts", "1", "--record", "--build", "v2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_count_is_part_of_the_one_before),
        cmocka_unit_test(a_page_is_filled_between_its_markers),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(a_report_warns_whoever_would_file_it),
        cmocka_unit_test(labels_follow_the_repro),
        cmocka_unit_test(a_crash_diverges_by_its_code_and_a_wrong_result_by_its_run),
        cmocka_unit_test(a_sharer_matches_and_a_duplicate_leads_to_its_original),
        cmocka_unit_test(a_pass_on_an_older_or_affected_driver_is_no_fix),
        cmocka_unit_test(a_pass_of_the_same_translator_with_other_passes_is_no_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

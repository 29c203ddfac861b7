// issue.md and `triage show`, as a maintainer reads them.
#include "base/json.h"
#include "program/source.h"
#include "tests/support/campaigns.h"
#include "tests/support/replacing_tool.h"
#include "triage/describe.h"
#include "triage/quote/quote.h"

#include <glob.h>
#include <unistd.h>

#define assert_lacks(text, part) REQUIRE(!strstr(text, part))

static const char *text_of(const char *folder, const char *file) {
    return keep_text(contents_of(keep_text(text_format("%s/%s", folder, file))));
}

static const char *only_id(const char *campaign) {
    json_t *findings = RUN_JSON(0, "triage", "list", campaign, "--json");
    const char *id = keep_text(text_copy(text_at(json_array_get(findings, 0), "id")));
    json_decref(findings);
    return id;
}

// With one or two more flags. Gives the folder.
static const char *export_only(const char *campaign, const char *flag, const char *other) {
    const char *folder = keep_text(text_format("%s-bug", campaign));
    EXPECT_RUN(0, "issue.md", "triage", "export", campaign, only_id(campaign), "--lean", "-o",
               folder, flag, other);
    return folder;
}

static const char *shader_with(const char *name, const char *body) {
    return scratch_file(
        name,
        keep_text(text_format("#version 450\n"
                              "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                              "#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require\n"
                              "layout(local_size_x = 4) in;\n"
                              "layout(binding = 0) buffer In { int given[]; };\n"
                              "layout(binding = 1) buffer Out { int words[4]; };\n"
                              "void main() { uint i = gl_LocalInvocationIndex; %s }\n",
                              body)));
}

static void the_title_names_the_first_instruction_that_goes_wrong(void **state) {
    (void)state;
    const char *campaign = scratch_path("first");
    EXPECT_RUN(1, "OpSDiv of i32", "triage", "add", campaign,
               shader_with("first.comp", "words[i] = (given[i] - 9) / 5 - 1;"), "--tool",
               keep_text(replacing_tool("OpSDiv", "OpIMul")), "-b", "faulty+sim", "--buffer",
               "0=iota:4");
    const char *issue = text_of(export_only(campaign, "--no-rerun", NULL), "issue.md");
    assert_contains(issue, "# faulty: wrong result for OpSDiv of i32\n");
    assert_contains(issue, "The first instruction to go wrong is OpSDiv");
    assert_contains(issue, "- OS: ");
    assert_lacks(issue, "not recorded");
    assert_lacks(issue, scratch_path("%s", ""));

    Ran shown = RUN("triage", "show", campaign, only_id(campaign));
    const char *code = strstr(shown.out, "<- goes wrong first");
    REQUIRE(code && code < strstr(shown.out, "Verdict") &&
            code < strstr(shown.out, "OpCapability"));
    ran_free(&shown);
}

static void bad_output_is_not_called_a_refusal(void **state) {
    (void)state;
    const char *campaign = scratch_path("invalid");
    EXPECT_RUN(1, "faulty: writes invalid SPIR-V: Expected floating", "triage", "add", campaign,
               shader_with("invalid.comp", "words[i] = given[i] / 5;"), "--tool",
               keep_text(replacing_tool("OpSDiv", "OpFDiv")), "-b", "faulty+sim", "--buffer",
               "0=iota:4", "--no-reduce");
    const char *issue = text_of(export_only(campaign, "--no-rerun", NULL), "issue.md");
    assert_contains(issue, "accepts the valid shader below, but writes invalid SPIR-V");
    assert_contains(issue, "spirv-val --target-env vulkan1.1 output.spv  # fails");
}

static void the_inputs_are_those_that_the_shader_reads(void **state) {
    (void)state;
    const char *campaign = scratch_path("inputs");
    EXPECT_RUN(1, "wrong result", "triage", "add", campaign,
               shader_with("inputs.comp", "words[i] = given[i + 80] / 5;"), "--tool",
               keep_text(replacing_tool("OpSDiv", "OpIMul")), "-b", "faulty+sim", "--buffer",
               "0=1..200", "--no-reduce");
    assert_contains(text_of(export_only(campaign, "--no-rerun", NULL), "issue.md"),
                    "buffer 0: 200 words, of which it reads:\n  word 80: 0x51 0x52 0x53 0x54\n");
}

static void a_compilers_report_starts_from_its_source(void **state) {
    (void)state;
    const char *folder = scratch_path("glslang");
    EXPECT_RUN(0, "repro.hlsl", "triage", "export", "corpus/bugs/glslang-hlsl-inclusive-prefix",
               "--no-rerun", "--lean", "-o", folder);
    const char *issue = text_of(folder, "issue.md");
    assert_contains(issue, "```sh\nglslang -D");
    assert_contains(issue, "repro.hlsl -o output.spv");
    assert_contains(issue, "- `WavePrefixSum` combines");
    assert_lacks(issue, "spirv-cross");
    assert_lacks(issue, "SPIRV.html");
    REQUIRE(strstr(issue, "WavePrefixSum(1u)") < strstr(issue, "OpGroupNonUniformIAdd %"));
}

// The quirk extended-types adds a line to any text with a 64-bit integer.
static void a_tools_output_is_its_own(void **state) {
    (void)state;
    Ran found = RUN("sh", "-c", "command -v spirv-cross");
    bool installed = found.status == 0;
    ran_free(&found);
    if (!installed) {
        SKIP("spirv-cross is not installed");
    }
    const char *tool =
        scratch_file("cross.sh", "spirv-cross \"$@\" || exit\n"
                                 "for output; do :; done\n"
                                 "[ ! -f \"$output\" ] || sed -i 's| / | * |' \"$output\"\n");
    const char *campaign = scratch_path("own");
    EXPECT_RUN(1, "spirv-cross: wrong result", "triage", "add", campaign,
               shader_with("own.comp", "words[i] = int(int64_t(given[i]) / 5);"), "--spirv-cross",
               keep_text(text_format("sh %s", tool)), "-b", "glsl+sim", "--buffer", "0=iota:4",
               "--no-reduce");
    const char *folder = export_only(campaign, "--no-rerun", NULL);
    assert_contains(text_of(folder, "output.comp"), "subgroup_extended_types");
    assert_contains(text_of(folder, "issue.md"), "may have edited this output");
    folder = export_only(campaign, "--yes", NULL);
    assert_lacks(text_of(folder, "output.comp"), "subgroup_extended_types");
    assert_lacks(text_of(folder, "issue.md"), "may have edited");
    assert_contains(text_of(folder, "issue.md"), "sh cross.sh repro.spv");
}

static void opengls_fallbacks_are_left_out(void **state) {
    (void)state;
    const char *text = text_of("corpus/bugs/nvidia-gl-double-sum-in-branch", "repro.comp");
    const char *khr = keep_text(source_shorten(text, "khr"));
    assert_lacks(khr, "#if");
    assert_lacks(khr, "NV");
    Words spirv;
    Error error;
    REQUIRE_OK(source_compile(LANGUAGE_GLSL, khr, NULL, &spirv, &error), error);
    VEC_FREE(&spirv);
    const char *nv = keep_text(source_shorten(text, "nv"));
    assert_contains(nv, "double subgroupAdd(double v)");
    assert_contains(nv, "uint subgroupBallotBitCount(");
    assert_lacks(nv, "subgroupBallotInclusiveBitCount");
    assert_lacks(nv, "ARB");
    assert_lacks(nv, "#endif");
    assert_contains(keep_text(source_shorten(text, NULL)), "#elif defined(GL_ARB_shader_ballot)");
}

static void the_line_of_an_error_is_marked(void **state) {
    (void)state;
    static const char *const MESSAGES[] = {"ERROR: 0:5: 'b' : undeclared identifier",
                                           "it does not compile: 0(5) : error C1503",
                                           "output.hlsl:5:13: error: use of undeclared"};
    for (size_t i = 0; i < COUNT_OF(MESSAGES); i++) {
        char *quoted =
            quote_source("#version 450\n\nvoid main()\n{\n    int a = b;\n}\n", NULL, MESSAGES[i]);
        assert_string_equal(quoted,
                            "#version 450\nvoid main() {\n    int a = b; // <- the error\n}\n");
        free(quoted);
    }
}

static void paths_are_cut_down_to_their_names(void **state) {
    (void)state;
    static const char *const PAIRS[][2] = {
        {"/home/me/bin/tool -I/opt/sdk/include a.spv", "tool -Iinclude a.spv"},
        {"export ICD=/tmp/x/icd.json '/home/my files/t.sh' x", "export ICD=icd.json 't.sh' x"},
        {"at ../src/nak/from_nir.rs:18: 1 / 2 // https://example.org/a/b", NULL},
        {"H100 80GB HBM3/PCIe/SSE2, 3/4", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        assert_string_equal(keep_text(describe_without_paths(PAIRS[i][0])),
                            PAIRS[i][PAIRS[i][1] != NULL]);
    }
}

static void a_rewrite_keeps_what_was_seen_and_what_was_said(void **state) {
    (void)state;
    const char *folder = scratch_path("kept");
    EXPECT_RUN(0, "", "cp", "-r", "corpus/bugs/nvidia-vector-division", folder);
    EXPECT_RUN(0, "My <title>", "triage", "rewrite", folder, "--title", "My <title>", "--cause",
               "`fold_div` skips @one *step*.");
    const char *issue = text_of(folder, "issue.md");
    assert_contains(issue, "# My \\<title\\>\n");
    assert_contains(issue, "**Cause:** `fold_div` skips \\@one \\*step\\*.");
    assert_contains(issue, "| `repro.comp` | in GLSL, by SPIRV-Cross | shows the bug |");
    assert_contains(issue, "| nvidia-gl 580.178.04 | OpenGL 4.5.0 | 32 | passes |");
    const char *record = text_of(folder, "finding.json");
    EXPECT_RUN(0, "My <title>", "triage", "rewrite", folder);
    assert_string_equal(text_of(folder, "issue.md"), issue);
    assert_string_equal(text_of(folder, "finding.json"), record);
    assert_int_not_equal(access(scratch_path("kept/replaced-1"), F_OK), 0);

    EXPECT_RUN(0, "wrong result for OpSDiv of i64x2, then OpISub", "triage", "rewrite", folder,
               "--title", "-", "--cause", "-");
    assert_lacks(text_of(folder, "issue.md"), "Cause");
    EXPECT_RUN(0, "", "cp", "corpus/bugs/nvidia-narrow-negation/repro.spv", folder);
    EXPECT_RUN(2, "has been replaced", "triage", "rewrite", folder);
    EXPECT_RUN(2, "is no exported folder", "triage", "rewrite", "docs");
}

static void a_known_bugs_cause_is_stated(void **state) {
    (void)state;
    const char *campaign = scratch_path("known");
    EXPECT_RUN(1, "glslang", "triage", "add", campaign, "tests/shaders/picture/large_floats.comp",
               "-b", "hlsl+sim", "--buffer", "0=zero:4");
    const char *cause = "known bug `glslang-hlsl-inclusive-prefix`: It is given `InclusiveScan`";
    EXPECT_RUN(0, cause, "triage", "show", campaign, only_id(campaign), "--brief");
    assert_contains(text_of(export_only(campaign, "--no-rerun", NULL), "issue.md"), cause);
    export_only(campaign, "--no-rerun", "--cause=Mine.");
    assert_contains(text_of(export_only(campaign, "--no-rerun", NULL), "issue.md"),
                    "**Cause:** Mine.");
}

static void a_uniform_decoration_is_quoted_with_the_code(void **state) {
    (void)state;
    const char *folder = scratch_path("uniform");
    EXPECT_RUN(0, "", "cp", "-r", "corpus/bugs/spirv-opt-merge-blocks-uniform", folder);
    EXPECT_RUN(0, "", "triage", "rewrite", folder);
    assert_contains(text_of(folder, "issue.md"), "\nOpDecorate %phi Uniform\n%entry = OpLabel");
}

static void check_citations(const char *issue, const char *assembly) {
    static const char *const MODES[] = {"SignedZeroInfNanPreserve", "MaximallyReconvergesKHR",
                                        "SubgroupUniformControlFlowKHR"};
    const char *start = strstr(issue, "## What the specifications require");
    REQUIRE(start);
    const char *rules =
        keep_text(text_format("%.*s", (int)(strstr(start, "## Versions") - start), start));
    assert_contains(rules, "](https://");
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        REQUIRE(!strstr(rules, MODES[i]) || strstr(assembly, MODES[i]));
    }
    if (strstr(issue, "- API: OpenGL")) {
        assert_lacks(rules, "Vulkan");
        assert_lacks(rules, "SPIR-V");
    }
}

static void the_catalogues_reports_are_fit_to_file(void **state) {
    (void)state;
    glob_t folders;
    REQUIRE(glob("corpus/bugs/*/", 0, NULL, &folders) == 0);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const char *issue = text_of(folders.gl_pathv[i], "issue.md");
        check_citations(issue, text_of(folders.gl_pathv[i], "repro.spvasm"));
        REQUIRE(strstr(issue, "\n```") < strstr(issue, "\n## "));
        REQUIRE(!strstr(issue, "--disable-spirv-val") || strstr(issue, "Amber cannot ask for"));
        assert_lacks(issue, " /tmp/");
        // Only where the choice among OpenGL's paths is itself the bug.
        REQUIRE(!strstr(issue, "#elif defined(GL_NV_shader_thread") ||
                strstr(issue, "subgroup feature. // <- the error"));
    }
    globfree(&folders);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_names_the_first_instruction_that_goes_wrong),
        cmocka_unit_test(bad_output_is_not_called_a_refusal),
        cmocka_unit_test(the_inputs_are_those_that_the_shader_reads),
        cmocka_unit_test(a_compilers_report_starts_from_its_source),
        cmocka_unit_test(a_tools_output_is_its_own),
        cmocka_unit_test(opengls_fallbacks_are_left_out),
        cmocka_unit_test(the_line_of_an_error_is_marked),
        cmocka_unit_test(paths_are_cut_down_to_their_names),
        cmocka_unit_test(a_rewrite_keeps_what_was_seen_and_what_was_said),
        cmocka_unit_test(a_known_bugs_cause_is_stated),
        cmocka_unit_test(a_uniform_decoration_is_quoted_with_the_code),
        cmocka_unit_test(the_catalogues_reports_are_fit_to_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// compile:DRIVER. The faults are planted, since those of the present Mesa will be fixed.
#include "backends/executors/complaint.h"
#include "base/json.h"
#include "tests/support/campaigns.h"
#include "tests/support/drivers.h"
#include "tests/support/meddler.h"

#define SHADER "tests/shaders/compact.comp"

static void compiles_and_never_agrees(void **state) {
    const char *route = NEED_DRIVER(*state);
    Backend *backend = NEED_BACKEND(route);
    const Device *device = &backend_route(backend)->device;
    assert_contains(route, device->driver);
    assert_contains(device->name, "on a shim");
    assert_false(device->hardware);
    backend_close(backend);

    json_t *summary = RUN_JSON(0, FUZZ("plain", "-b", route, "--programs", "2", "--seed", "1",
                                       SMALL_SUMS, "-j1", "--json"));
    const json_t *verdicts =
        json_object_get(json_array_get(json_object_get(summary, "routes"), 0), "verdicts");
    assert_int_equal(integer_at(verdicts, "compiled"), 2);
    assert_int_equal(integer_at(verdicts, "agree"), 0);
    json_decref(summary);
}

static void the_chip_is_the_one_named(void **state) {
    (void)state;
    static const char *const CHIPS[][2] = {
        {"compile:radv:gfx900", "VEGA10"},
        {"compile:anv:tgl", "TGL"},
        {"compile:turnip:a630", "(TM) 630"},
    };
    for (size_t i = 0; i < COUNT_OF(CHIPS); i++) {
        Backend *backend = NEED_BACKEND(CHIPS[i][0]);
        assert_contains(backend_route(backend)->device.name, CHIPS[i][1]);
        backend_close(backend);
    }
}

static void bad_arguments_list_the_choices(void **state) {
    (void)state;
    EXPECT_RUN(2, "as in compile:radv", "wavefuzz", "run", SHADER, "-b", "compile");
    EXPECT_RUN(2, "radv, anv, nvk", "wavefuzz", "run", SHADER, "-b", "compile:rad");
    EXPECT_RUN(2, "choose from a750, ", "wavefuzz", "run", SHADER, "-b", "compile:turnip:gfx900");
}

static const char *only_finding(const char *folder, const char *verdict, const char *title) {
    json_t *findings = RUN_JSON(0, "triage", "list", scratch_path("%s", folder), "--json");
    assert_int_equal(json_array_size(findings), 1);
    const json_t *finding = json_array_get(findings, 0);
    assert_string_equal(text_at(finding, "verdict"), verdict);
    assert_contains(text_at(finding, "title"), title);
    assert_in_range(integer_at(finding, "instructions"), 1, 12);
    const char *id = keep_text(text_copy(text_at(finding, "id")));
    json_decref(findings);
    return id;
}

static void a_validators_complaint_is_reduced_replayed_and_exported(void **state) {
    (void)state;
    const char *route = NEED_DRIVER("compile:radv:gfx1030");
    EXPECT_RUN(
        1, "rejected",
        FUZZ("complaint", "-b", route, "--programs", "3", SMALL_SUMS, "-j1", MEDDLING("complain")));
    const char *id =
        only_finding("complaint", "rejected", "ACO's validator: Planted rule: v_planted_b32");
    const char *folder = scratch_path("complaint");
    EXPECT_RUN(1, "Planted rule: v1", "triage", "replay", folder);
    EXPECT_RUN(0, "it failed with MEDDLE=", "triage", "replay", folder, "--env", "MEDDLE=");
    EXPECT_RUN(0, "repro.c        shows the bug", "triage", "export", folder, id, "-o",
               scratch_path("bug"));
    assert_contains(keep_text(contents_of(scratch_path("bug/issue.md"))),
                    "LD_PRELOAD=libamdgpu_noop_drm_shim.so AMDGPU_GPU_ID=navi21 ACO_DEBUG=");
}

static void a_call_through_a_bad_pointer_keeps_its_caller(void **state) {
    (void)state;
    EXPECT_RUN(1, "vkCreateShaderModule",
               FUZZ("crash", "-b", NEED_DRIVER("compile:anv"), "--until-finding", "--programs",
                    "50", SMALL_SUMS, "-j1", "--no-reduce", MEDDLING("bad-call")));
}

static void complaints_lose_what_varies_by_case(void **state) {
    (void)state;
    static const char *const OUTPUTS[][2] = {
        {"noise\nACO ERROR:\n    In file ../src/amd/compiler/aco_validate.cpp:9\n"
         "    Definition has wrong size: v2: %0:v[4-5] = v_permlane64_b32 %0:v[2]\n\n",
         "ACO's validator: Definition has wrong size: v_permlane64_b32"},
        {"\nthread '<unnamed>' (7) panicked at ../src/nouveau/compiler/nak/from_nir.rs:20:18:\n"
         "Unsupported ALU instruction: u2u1\nnote: run with `RUST_BACKTRACE=1`\n",
         "panic in from_nir.rs: Unsupported ALU instruction: u2u1"},
        {"MESA: error: impl main {\nMESA: error:  con 1 %18 = u2u1 %17 Unhandled ALU op: u2u1\n",
         "Unhandled ALU op: u2u1"},
        {"ACO ERROR:", "ACO's validator: "},
    };
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
        assert_string_equal(keep_text(complaint_find(OUTPUTS[i][0])), OUTPUTS[i][1]);
    }
    assert_null(complaint_find("DRM_IOCTL_GET_CAP: unhandled 0x10\n"));
}

#define ON(route) \
    { route, compiles_and_never_agrees, NULL, NULL, route }

int main(void) {
    const struct CMUnitTest tests[] = {
        ON("compile:radv"),
        ON("compile:anv"),
        ON("compile:nvk"),
        ON("compile:turnip"),
        ON("compile:asahi"),
        cmocka_unit_test(the_chip_is_the_one_named),
        cmocka_unit_test(bad_arguments_list_the_choices),
        cmocka_unit_test(a_validators_complaint_is_reduced_replayed_and_exported),
        cmocka_unit_test(a_call_through_a_bad_pointer_keeps_its_caller),
        cmocka_unit_test(complaints_lose_what_varies_by_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

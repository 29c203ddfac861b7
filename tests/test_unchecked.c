// Nothing passes that was not checked, or was checked on something else.
#include "judge/judge.h"
#include "tests/support/campaigns.h"
#include "tests/support/cases.h"
#include "tests/support/drivers.h"
#include "tests/support/faulty.h"

#include <sys/wait.h>
#include <unistd.h>

static void a_run_stuck_in_its_first_program_is_an_error(void **state) {
    (void)state;
    const char *junit = scratch_path("junit.xml");
    EXPECT_RUN(3, "stuck+sim finished no program",
               FUZZ("stuck", "-b", "sim", "-b", "stuck+sim", "--tool",
                    "stuck=sh -c 'sleep 999' {in} {out}", SMALL_SUMS, "-j1", "--time", "1",
                    "--timeout", "1h", "--junit", junit));
    assert_contains(keep_text(contents_of(junit)), "errors=\"1\"");
}

static void junit_replaces_neither_the_index_nor_the_baseline(void **state) {
    (void)state;
#define ONE_PROGRAM FUZZ("kept", "-b", "sim", SMALL_SUMS, "--programs", "1")
    EXPECT_RUN(2, "belongs to the campaign", ONE_PROGRAM, "--junit",
               scratch_path("kept/index.sqlite"));
    const char *baseline = scratch_file("known.txt", "# mine\n");
    EXPECT_RUN(2, "overwrite the baseline", ONE_PROGRAM, "--baseline", baseline, "--junit",
               baseline);
    assert_string_equal(keep_text(contents_of(baseline)), "# mine\n");
    Ran ran = RUN(ONE_PROGRAM, "--junit", "/dev/stdout");
    assert_contains(ran.out, "Ran 1 program");
    assert_contains(ran.out, "errors=\"0\"");
    assert_null(strstr(ran.out, "did not finish"));
    ran_free(&ran);
}

static const char *manifest_of(const char *name, const char *library) {
    return scratch_file(name, keep_text(text_format("{\"file_format_version\": \"1.0.0\", \"ICD\": "
                                                    "{\"library_path\": \"%s\", \"api_version\": "
                                                    "\"1.3.0\"}}",
                                                    library)));
}

static Ran run_among(const char *first, const char *second, const char *route) {
    const char *drivers = keep_text(text_format("VK_DRIVER_FILES=%s:%s", first, second));
    return RUN("wavefuzz", "gen", "-o", scratch_path("programs"), "-b", route, "--env", drivers);
}

static void a_broken_driver_does_not_pass_its_index_on(void **state) {
    (void)state;
    const char *sound = strchr(NEED_DRIVER("vulkan:lavapipe"), ':') + 1;
    const char *library = scratch_file("libbroken.so", "not a library");
    const char *broken = manifest_of("broken.json", library);
    expect_ran(3, "broken.json, which fails to open", run_among(broken, sound, "vulkan:0"),
               __FILE__, __LINE__);
    expect_ran(3, "fails to open",
               run_among(sound, manifest_of("radeon_icd.json", library), "vulkan"), __FILE__,
               __LINE__);
    expect_ran(0, "", run_among(broken, sound, "vulkan:lavapipe"), __FILE__, __LINE__);
    expect_ran(0, "", run_among(sound, broken, "vulkan:0"), __FILE__, __LINE__);

    // The header of a library for another processor, as on a machine with 32-bit drivers too.
    const uint8_t header[1024] = {0x7f, 'E', 'L', 'F', 1, 1, 1};
    REQUIRE(file_write(library, header, sizeof header, &(Error){0}));
    expect_ran(0, "", run_among(broken, sound, "vulkan:0"), __FILE__, __LINE__);
}

static void a_stored_driver_that_fails_to_open_has_no_stand_in(void **state) {
    (void)state;
    Backend *backend = NEED_BACKEND("vulkan:lavapipe");
    Route route = route_copy(backend_route(backend));
    backend_close(backend);
    snprintf(route.device.manifest, sizeof route.device.manifest, "%s",
             manifest_of("rebuilt.json", scratch_file("librebuilt.so", "half written")));
    Error error;
    assert_null(backend_open(&route, NULL, &error));
    assert_contains(error.message, "rebuilt.json, fails to open");
    route_free(&route);
}

static void running_out_of_memory_exits_with_3(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    SKIP("the sanitizer needs more address space than the limit leaves");
#endif
    EXPECT_RUN(3, "out of memory", "prlimit", "--data=100000000", built_program("wavefuzz"), "run",
               "tests/cases/one_arm_value_broadcast.comp", "-b", "sim", "--buffer",
               "0=zero:16000000");
}

static void a_worker_without_memory_makes_no_finding(void **state) {
    (void)state;
    Case test = case_from_body("result[i] = i;");
    pid_t child = fork();
    if (child == 0) {
        Backend *backend = open_route("faulty:starved", NULL, NULL);
        _exit(judge(backend, &test, NULL, &(Judgement){0}, &(Error){0}));
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), 3);
    case_free(&test);
}

static Backend *open_swap(const char *body, const BackendOptions *options) {
    Case output = case_from_body(body);
    const char *path = scratch_path("output.spv");
    Error error;
    REQUIRE_OK(file_write(path, output.spirv.items, output.spirv.count * 4, &error), error);
    case_free(&output);
    RouteSettings settings = {0};
    const char *tool = keep_text(text_format("swap=sh -c 'cp \"$0\" \"$2\"' %s {in} {out}", path));
    REQUIRE_OK(stage_settings_add_tool(&settings.stages, tool, &error), error);
    Backend *backend = backend_open_text("swap+sim", &settings, options, &error);
    REQUIRE_OK(backend, error);
    route_settings_free(&settings);
    return backend;
}

static const char ENDLESS[] = "while (source[i] < 99u) { result[i]++; }";

static void an_endless_translation_is_bounded_by_its_input(void **state) {
    (void)state;
    Backend *backend = open_swap(ENDLESS, NULL);
    Case test = case_from_body("result[i] = subgroupAdd(source[i]);");
    Judgement judgement;
    Error error;
    REQUIRE_OK(judge(backend, &test, NULL, &judgement, &error), error);
    assert_int_equal(judgement.verdict, VERDICT_WRONG_RESULT);
    assert_contains(judgement.message, "limit of ");
    uint64_t limit =
        strtoull(strstr(judgement.message, "limit of ") + strlen("limit of "), NULL, 10);
    assert_in_range(limit, 1000, 200000);
    judgement_free(&judgement);
    case_free(&test);
    backend_close(backend);
}

// `lower` turns each subgroup op into code for each lane, about the most that any translator adds.
static void the_bound_leaves_room_for_lowered_ops(void **state) {
    (void)state;
    Backend *backend = NEED_BACKEND("scalarize+lower+glsl+sim");
    Case test = case_from_body("uvec4 v = uvec4(i); for (uint k = 0u; k < 40u; k++) {"
                               " v = subgroupInclusiveAdd(subgroupExclusiveXor(subgroupMax(v))); }"
                               "result[i] = v.x + v.y + v.z + v.w;");
    test.subgroup.size = 128;
    Judgement judgement;
    Error error;
    REQUIRE_OK(judge(backend, &test, &(JudgeOptions){.no_reruns = true}, &judgement, &error),
               error);
    assert_int_equal(judgement.verdict, VERDICT_AGREE);
    judgement_free(&judgement);
    case_free(&test);
    backend_close(backend);
}

static void an_interruption_ends_a_simulation_without_a_verdict(void **state) {
    (void)state;
    volatile sig_atomic_t interrupted = 0;
    Backend *backend = open_swap(ENDLESS, &(BackendOptions){.interrupted = &interrupted});
    interrupted = 1;
    const char *const bodies[] = {ENDLESS, "result[i] = i;"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Case test = case_from_body(bodies[i]);
        Judgement judgement;
        Error error;
        assert_false(
            judge(backend, &test, &(JudgeOptions){.step_limit = UINT64_MAX}, &judgement, &error));
        assert_int_equal(error.kind, ERROR_MACHINE);
        case_free(&test);
    }
    interrupted = 0;
    Case test = case_from_body(bodies[1]);
    JudgeOptions late = {.step_limit = UINT64_MAX, .deadline = clock_seconds()};
    assert_false(judge(backend, &test, &late, &(Judgement){0}, &(Error){0}));
    case_free(&test);
    backend_close(backend);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_stuck_in_its_first_program_is_an_error),
        cmocka_unit_test(junit_replaces_neither_the_index_nor_the_baseline),
        cmocka_unit_test(a_broken_driver_does_not_pass_its_index_on),
        cmocka_unit_test(a_stored_driver_that_fails_to_open_has_no_stand_in),
        cmocka_unit_test(running_out_of_memory_exits_with_3),
        cmocka_unit_test(a_worker_without_memory_makes_no_finding),
        cmocka_unit_test(an_endless_translation_is_bounded_by_its_input),
        cmocka_unit_test(the_bound_leaves_room_for_lowered_ops),
        cmocka_unit_test(an_interruption_ends_a_simulation_without_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

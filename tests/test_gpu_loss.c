// Campaigns on a GPU that hangs or is lost. The GPU is the faulty executor, which lives in this
// program, so the campaigns must run in it too.
#include "campaign/campaign.h"
#include "tests/support/campaigns.h"
#include "tests/support/faulty.h"

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <sys/wait.h>

enum {
    JOBS = 3,
    PROGRAMS = 12,
    RESETTER = 4, // the program that resets a `gpushared`
};

typedef struct {
    const char *folder;
    CampaignRun run;
    Findings findings;
    const char *notices;
    uint64_t resetter; // its module's hash
} Aftermath;

static CampaignOptions small_campaign(uint32_t max_resets) {
    CampaignOptions options = {
        .command = "test",
        .backend = {.timeout = 0.8, .max_resets = max_resets},
        .generator = generator_settings_defaults(),
        .stream.shards = 1,
        .jobs = JOBS,
        .programs = PROGRAMS,
        .no_reduce = true,
        .no_starters = true,
        .no_steering = true,
    };
    options.generator.options.workgroups = 2;
    options.generator.options.min_instructions = 30;
    options.generator.options.max_instructions = 60;
    return options;
}

// Gives the hash of the module that resets the GPU.
static uint64_t add_route(CampaignOptions *options, const char *text) {
    Backend *backend = open_route(text, NULL, NULL);
    Case resetter = generate(0, RESETTER, backend_target(backend), &options->generator.options);
    uint64_t hash = faulty_module_hash(&resetter);
    Route route = route_copy(backend_route(backend));
    Settings *environment = &route.settings.environment;
    settings_set(environment, "FAULTY_RESETTER", keep_text(text_format("%" PRIu64, hash)));
    settings_set(environment, "FAULTY_RESETS", scratch_path("%s.resets", text));
    settings_set(environment, "FAULTY_DIARY", scratch_file("diary", ""));
    VEC_PUSH(&options->routes, route);
    case_free(&resetter);
    backend_close(backend);
    return hash;
}

static const char *poll_to_the_end(Campaign *campaign) {
    TextStream notices;
    text_open(&notices);
    for (bool running = true; running;) {
        CampaignStatus status;
        running = campaign_poll(campaign, &status);
        FOR_EACH (news, &status.news) {
            fprintf(notices.file, "%s\n", news->notice ? news->notice : "");
        }
        news_free(&status.news);
    }
    return keep_text(text_close(&notices));
}

// Adds a last route to the options, and frees them all.
static Aftermath fuzz(CampaignOptions options, const char *route) {
    Aftermath after = {.folder = scratch_path("%s", route), .resetter = add_route(&options, route)};
    Error error;
    Store *store = store_open(after.folder, STORE_CAMPAIGN, &error);
    Campaign *campaign = store ? campaign_start(store, &options, &error) : NULL;
    REQUIRE_OK(campaign, error);
    after.notices = poll_to_the_end(campaign);
    REQUIRE_OK(campaign_finish(campaign, &after.run, &error) &&
                   store_list(store, &after.findings, &error),
               error);
    store_close(store);
    routes_free(&options.routes);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1); // no worker is left, alive or dead
    assert_int_equal(errno, ECHILD);
    return after;
}

static void aftermath_free(Aftermath *after) {
    campaign_run_free(&after->run);
    findings_free(&after->findings);
}

// Counts the cases kept in the folder, and how many of them are the one that resets the GPU.
static size_t count_lost_cases(const Aftermath *after, size_t *resetters) {
    glob_t files = {0};
    glob(keep_text(text_format("%s/lost-*.spv", after->folder)), 0, NULL, &files);
    size_t count = files.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        assert_contains(after->notices, files.gl_pathv[i]);
        EXPECT_RUN(0, "agree", "wavefuzz", "run", files.gl_pathv[i], "-b", "sim");
        Bytes bytes;
        Error error;
        REQUIRE_OK(file_read(files.gl_pathv[i], SIZE_MAX, &bytes, &error), error);
        Case test = {.spirv = {(uint32_t *)bytes.items, bytes.count / sizeof(uint32_t)}};
        *resetters += faulty_module_hash(&test) == after->resetter;
        VEC_FREE(&bytes);
    }
    globfree(&files);
    return count;
}

static void assert_resetter_alone_is_blamed(const Aftermath *after, Verdict verdict) {
    REQUIRE(after->findings.count == 1);
    const Finding *finding = &after->findings.items[0];
    assert_int_equal(finding->verdict, verdict);
    assert_int_equal(finding->hits, 1);
    assert_false(finding->original.unconfirmed);
    assert_int_equal(faulty_module_hash(&finding->original.test), after->resetter);
    assert_int_equal(finding->original.failures, 2);
    // Other dispatches were in flight at the first reset, and none at the second.
    const char *diary = keep_text(contents_of(scratch_path("diary")));
    const char *second = strrchr(diary, '!');
    REQUIRE(second && second > strchr(diary, '!'));
    int running = 0;
    for (const char *at = diary; at < second; at++) {
        running += (*at == '(') - (*at == ')');
    }
    assert_int_equal(running, 1);
    assert_int_equal(second[1], ')');
}

static void a_loss_is_confirmed_with_the_others_paused(void **state) {
    (void)state;
    const char *const routes[] = {"faulty:gpushared", "faulty:gpusharedhang"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        Aftermath after = fuzz(small_campaign(2), routes[i]);
        assert_resetter_alone_is_blamed(&after, i == 0 ? VERDICT_CRASH : VERDICT_HANG);
        assert_null(after.run.routes.items[0].set_aside);
        assert_int_equal(after.run.programs, PROGRAMS);
        aftermath_free(&after);
    }
}

static void confirming_may_spend_the_last_reset(void **state) {
    (void)state;
    Aftermath after = fuzz(small_campaign(1), "faulty:gpushared1");
    assert_resetter_alone_is_blamed(&after, VERDICT_CRASH);
    assert_contains(after.run.routes.items[0].set_aside, "--max-resets");
    assert_string_equal(strrchr(keep_text(contents_of(scratch_path("diary"))), '!'), "!)");
    aftermath_free(&after);
}

static void with_no_reset_allowed_all_in_flight_are_suspects(void **state) {
    (void)state;
    const char *const routes[] = {"faulty:gpushared0", "faulty:gpusharedhang0"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        Aftermath after = fuzz(small_campaign(0), routes[i]);
        REQUIRE(after.findings.count == 1);
        const Finding *finding = &after.findings.items[0];
        assert_true(finding->original.unconfirmed);
        assert_contains(finding->title, "unconfirmed suspect");
        size_t resetters = 0;
        assert_int_equal(count_lost_cases(&after, &resetters), finding->hits);
        assert_int_equal(resetters, 1);
        assert_in_range(finding->hits, 1, JOBS);
        assert_int_equal(strlen(keep_text(contents_of(scratch_path("%s.resets", routes[i])))), 1);
        assert_contains(after.run.routes.items[0].set_aside, "--max-resets");
        aftermath_free(&after);
    }
}

static void a_loss_with_one_job_has_no_bystander(void **state) {
    (void)state;
    CampaignOptions options = small_campaign(0);
    options.jobs = 1;
    Aftermath after = fuzz(options, "faulty:gpusharedalone");
    REQUIRE(after.findings.count == 1);
    assert_false(after.findings.items[0].original.unconfirmed);
    assert_int_equal(faulty_module_hash(&after.findings.items[0].original.test), after.resetter);
    assert_string_equal(strchr(keep_text(contents_of(scratch_path("diary"))), '!'), "!)");
    aftermath_free(&after);
}

static void every_route_to_a_lost_gpu_is_set_aside_and_the_rest_go_on(void **state) {
    (void)state;
    CampaignOptions options = small_campaign(0);
    add_route(&options, "sim");
    add_route(&options, "scalarize+faulty:gpulost");
    Aftermath after = fuzz(options, "faulty:gpulost");
    assert_int_equal(after.run.programs, PROGRAMS);
    assert_null(after.run.routes.items[0].set_aside);
    assert_non_null(after.run.routes.items[1].set_aside);
    assert_non_null(after.run.routes.items[2].set_aside);
    REQUIRE(after.findings.count == 1);
    assert_int_equal(after.findings.items[0].verdict, VERDICT_CRASH);
    aftermath_free(&after);
}

static void a_candidate_that_loses_the_gpu_is_kept(void **state) {
    (void)state;
    CampaignOptions options = small_campaign(0);
    options.jobs = 1;
    options.no_reduce = false;
    Aftermath after = fuzz(options, "faulty:gpufragile");
    REQUIRE(after.findings.count == 1);
    assert_int_equal(after.findings.items[0].verdict, VERDICT_WRONG_RESULT);
    assert_int_equal(count_lost_cases(&after, &(size_t){0}), 1);
    aftermath_free(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loss_is_confirmed_with_the_others_paused),
        cmocka_unit_test(confirming_may_spend_the_last_reset),
        cmocka_unit_test(with_no_reset_allowed_all_in_flight_are_suspects),
        cmocka_unit_test(a_loss_with_one_job_has_no_bystander),
        cmocka_unit_test(every_route_to_a_lost_gpu_is_set_aside_and_the_rest_go_on),
        cmocka_unit_test(a_candidate_that_loses_the_gpu_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

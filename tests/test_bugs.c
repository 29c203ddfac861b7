// The real bugs of corpus/bugs, each an exported folder: two tests for each.
#include "backends/discover.h"
#include "backends/places.h"
#include "program/source.h"
#include "tests/support/campaigns.h"
#include "triage/describe.h"
#include "triage/export/record.h"
#include "triage/replay.h"

#include <glob.h>

enum {
    HANG_SECONDS = 3
};

typedef struct {
    const char *folder;
    const char *name;
    Finding finding;
    json_t *record;
} Bug;

static int read_bug(void **state) {
    Bug *bug = *state;
    Error error;
    REQUIRE_OK(record_read(bug->folder, &bug->finding, &error), error);
    bug->record = json_load_file(keep_text(text_format("%s/" RECORD_NAME, bug->folder)), 0, NULL);
    return 0;
}

static int drop_bug(void **state) {
    Bug *bug = *state;
    finding_free(&bug->finding);
    json_decref(bug->record);
    return 0;
}

static void need_libraries(const Bug *bug) {
    const Case *test = &bug->finding.original.test;
    Error error;
    Module *module = module_read(&test->spirv, &error);
    bool was_read = module != NULL;
    FeatureSet features = module ? case_features(test, module) : 0;
    module_free(module);
    Target known = target_everything();
    if (!was_read && !target_has(&known, FEATURE_MAXIMAL_RECONVERGENCE)) {
        skip_because(bug->name, "these Khronos libraries are too old for it: %s", error.message);
    }
    if (features & ~known.features) {
        skip_because(bug->name, "these Khronos libraries predate one of its features");
    }
}

static void check_wrong_words(const Bug *bug, const Repro *repro) {
    LaneTable table;
    Error error;
    REQUIRE_OK(describe_lanes(repro, &table, &error), error);
    const json_t *recorded = json_object_get(bug->record, "wrong_words");
    size_t count = 0;
    FOR_EACH (row, &table.rows) {
        if (row->verdict == VERDICT_WRONG_RESULT) {
            json_t *word = describe_lane_json(row);
            assert_true(json_equal(word, json_array_get(recorded, count++)));
            json_decref(word);
        }
    }
    assert_int_equal(count, json_array_size(recorded));
    VEC_FREE(&table.rows);
}

static void is_valid_and_gives_the_expected_words(void **state) {
    const Bug *bug = *state;
    need_libraries(bug);
    Repro repro = bug->finding.original;
    Error error;
    REQUIRE_OK(spirv_validate(&repro.test.spirv, &error), error);
    if (repro.impossible_layout) {
        Layout layout;
        const Bytes *record = &repro.actual.items[0].data;
        assert_false(layout_from_record(record, (uint32_t)record->count / 4, &layout, &error));
        return;
    }
    // OpenGL's driver is judged on the Vulkan twin of its text; any other step on repro.spv itself.
    if (!repro.blame.executor || repro.route.stages.count == 0) {
        repro.input = repro.test;
    }
    Simulation simulation;
    REQUIRE_OK(describe_simulate(&repro, NULL, &simulation, &error), error);
    assert_int_equal(simulation.outcome, SIM_FINISHED);
    assert_null(simulation.unproved);
    simulation_free(&simulation);
    check_wrong_words(bug, &repro);
}

// SwiftShader keeps its version for years, so a later build of the same version may have the fix.
static bool may_be_fixed(const Device *found_on, const Device *device) {
    return strcmp(found_on->version, device->version) == 0 &&
           strcmp(found_on->build, device->build) != 0;
}

// Whether the blamed translator has one of these versions on the route.
static bool is_affected(const Repro *repro, const Route *route, const json_t *versions) {
    Error error;
    Backend *backend = backend_open(route, NULL, &error);
    StepResult result;
    bool ran = backend && backend_translate(backend, route->stages.items, route_wanted(route, 0),
                                            &repro->test, &result, &error);
    backend_close(backend);
    if (!ran) {
        return false;
    }
    const char *blamed = repro->blame.component.name;
    const char *found = strcmp(result.component.name, blamed) == 0 ? result.component.version : "";
    FOR_EACH (artefact, &result.translation.artefacts) {
        found = strcmp(artefact->maker.name, blamed) == 0 ? artefact->maker.version : found;
    }
    bool affected = false;
    for (size_t i = 0; i < json_array_size(versions); i++) {
        const char *version = json_string_value(json_array_get(versions, i));
        affected |= text_starts_with(found, version);
    }
    step_result_free(&result);
    return affected;
}

// REPLAY_REPRODUCES only where the same component is blamed.
static ReplayOutcome replay_bug(const Bug *bug, const Route *route) {
    bool hangs = bug->finding.verdict == VERDICT_HANG;
    ReplayOptions options = {.backend.timeout = hangs ? HANG_SECONDS : 0};
    Replay replay = replay_finding(&bug->finding, route, &options);
    const char *blamed = bug->finding.original.blame.component.name;
    ReplayOutcome outcome = replay.outcome;
    if (outcome == REPLAY_REPRODUCES && strcmp(replay.repro.blame.component.name, blamed) != 0) {
        outcome = REPLAY_CHANGED;
    }
    replay_free(&replay);
    return outcome;
}

// Mesa's software drivers compile for the CPU, and a bug may need one without the widest vectors:
// LLVM splits eight 64-bit lanes unless it has AVX-512. So it must show with some of them hidden.
static ReplayOutcome replay_on_each_cpu(const Bug *bug, Route *route) {
    static const char *const NARROWER[] = {"avx", "sse4.1"};
    ReplayOutcome outcome = replay_bug(bug, route);
    bool compiles_for_cpu = strstr(route->device.name, "llvmpipe");
    for (size_t i = 0; compiles_for_cpu && i < COUNT_OF(NARROWER); i++) {
        if (outcome != REPLAY_REPRODUCES) {
            settings_set(&route->settings.environment, "GALLIUM_OVERRIDE_CPU_CAPS", NARROWER[i]);
            outcome = replay_bug(bug, route) == REPLAY_REPRODUCES ? REPLAY_REPRODUCES : outcome;
        }
    }
    // No variable adds instructions. lavapipe has half floats only with F16C, for one.
    if (compiles_for_cpu && outcome != REPLAY_REPRODUCES && !__builtin_cpu_supports("avx2")) {
        route_free(route);
        skip_because(bug->name, "it was found on a CPU with AVX2, and does not show on this one");
    }
    return outcome;
}

// The next three say whether the bug showed, and fail the test where it should have.
static bool shows_on_driver(const Bug *bug, const char *version) {
    const Device *found_on = &bug->finding.original.route.device;
    Route route = route_copy(&bug->finding.original.route);
    free(route.executor.argument);
    route.executor.argument = text_format("%s-%s", found_on->driver, version);
    route.device = (Device){0};
    Device device;
    bool here = discover_route_device(&route, &device, &(Error){0}) &&
                !(device.hardware && bug->finding.verdict == VERDICT_HANG);
    route.device = here ? device : route.device;
    ReplayOutcome outcome = here ? replay_on_each_cpu(bug, &route) : REPLAY_CANNOT_TELL;
    route_free(&route);
    if (here && !(outcome == REPLAY_FIXED && may_be_fixed(found_on, &device))) {
        assert_string_equal(replay_outcome_name(outcome), "reproduces");
    }
    return outcome == REPLAY_REPRODUCES;
}

// On whichever Mesa of `./dev targets`, or the machine's own, has that version. Only the very
// package that it was found on must fail, since Debian patches sid's. It may fail in another way:
// what a compiler does after undefined behaviour differs with the sanitizers.
static bool shows_on_mesa(const Bug *bug, const char *version) {
    const Route *stored = &bug->finding.original.route;
    Route route = route_copy(stored);
    route.settings.mesa = places_target(keep_text(text_format("%.4s", version)));
    Backend *backend = backend_open(&route, NULL, &(Error){0});
    route.device = backend ? backend_route(backend)->device : (Device){0};
    backend_close(backend);
    bool here = strcmp(route.device.version, version) == 0;
    bool same_package = here && strcmp(route.device.info, stored->device.info) == 0;
    ReplayOutcome outcome = here ? replay_bug(bug, &route) : REPLAY_CANNOT_TELL;
    route_free(&route);
    if (same_package && outcome != REPLAY_CHANGED) {
        assert_string_equal(replay_outcome_name(outcome), "reproduces");
    }
    return outcome == REPLAY_REPRODUCES;
}

static bool lacks_version(const Bug *bug, const Route *route) {
    Backend *backend = backend_open(route, NULL, &(Error){0});
    bool lacks = backend && backend_target(backend)->max_spirv_version <
                                bug->finding.original.test.spirv.items[1];
    backend_close(backend);
    return lacks;
}

static bool shows_on_translator(const Bug *bug, const Route *route, const json_t *versions) {
    ReplayOutcome outcome = replay_bug(bug, route);
    // An older compiler after the blamed translator may lack the repro's version of SPIR-V.
    if (outcome != REPLAY_REPRODUCES && !lacks_version(bug, route) &&
        is_affected(&bug->finding.original, route, versions)) {
        assert_string_equal(replay_outcome_name(outcome), "reproduces");
    }
    return outcome == REPLAY_REPRODUCES;
}

// An older validator lacks some rules, and so cannot see a bug that only breaks one of those.
static void need_validator(const Bug *bug) {
    const Repro *repro = &bug->finding.original;
    const Artefact *output = artefacts_latest(&repro->translation.artefacts, LANGUAGE_SPIRV);
    if (output && repro->message && text_starts_with(repro->message, "its output is invalid")) {
        Words spirv = artefact_words(output);
        if (spirv_validate(&spirv, &(Error){0})) {
            skip_because(bug->name, "this SPIRV-Tools accepts the invalid output that is stored");
        }
    }
}

static void shows_on_each_affected_version(void **state) {
    const Bug *bug = *state;
    need_libraries(bug);
    need_validator(bug);
    const Repro *repro = &bug->finding.original;
    const json_t *versions = json_object_get(bug->record, "affected_versions");
    REQUIRE(json_array_size(versions) > 0);
    bool shown = false;
    for (size_t i = 0; repro->blame.executor && i < json_array_size(versions); i++) {
        const char *version = json_string_value(json_array_get(versions, i));
        shown |= route_executor(&repro->route)->set_up ? shows_on_mesa(bug, version)
                                                       : shows_on_driver(bug, version);
    }
    if (!repro->blame.executor) {
        // The linked libraries first; then the programs that the finding names, from the PATH.
        Route linked = repro->route;
        memset(linked.settings.stages.executables, 0, sizeof linked.settings.stages.executables);
        linked.settings.stages.executables[TRANSLATOR_DXC] = // DXC is never linked
            repro->route.settings.stages.executables[TRANSLATOR_DXC];
        shown = shows_on_translator(bug, &linked, versions) ||
                shows_on_translator(bug, &repro->route, versions);
    }
    if (!shown) {
        skip_because(bug->name, "it needs an affected build of %s %s", repro->blame.component.name,
                     keep_text(json_dumps(versions, 0)));
    }
}

static void the_docs_are_up_to_date(void **state) {
    (void)state;
    EXPECT_RUN(0, "docs/bugs.md is up to date", "triage", "catalogue", "corpus/bugs", "README.md",
               "docs/bugs.md", "--check");
}

int main(void) {
    glob_t folders;
    if (glob("corpus/bugs/*/", 0, NULL, &folders) != 0) {
        fputs("corpus/bugs is missing or empty\n", stderr);
        return EXIT_FAILURE;
    }
    Bug *bugs = mem_zeroed(folders.gl_pathc, sizeof *bugs);
    VEC(struct CMUnitTest) tests = {0};
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const char *name = folders.gl_pathv[i] + strlen("corpus/bugs/");
        name = keep_text(text_format("%.*s", (int)strlen(name) - 1, name));
        bugs[i] = (Bug){.folder = folders.gl_pathv[i], .name = name};
        VEC_PUSH(&tests, (struct CMUnitTest){keep_text(text_format("%s is valid", name)),
                                             is_valid_and_gives_the_expected_words, read_bug,
                                             drop_bug, &bugs[i]});
        VEC_PUSH(&tests,
                 (struct CMUnitTest){keep_text(text_format("%s shows", name)),
                                     shows_on_each_affected_version, read_bug, drop_bug, &bugs[i]});
    }
    VEC_PUSH(&tests, (struct CMUnitTest)cmocka_unit_test(the_docs_are_up_to_date));
    // The usual macro needs an array of a fixed size.
    int failures = _cmocka_run_group_tests("bugs", tests.items, tests.count, NULL, NULL);
    VEC_FREE(&tests);
    free(bugs);
    globfree(&folders);
    return failures;
}

// Routes as text and as JSON, and how they find their devices.
#include "backends/discover.h"
#include "cli/route_flags.h"
#include "tests/support/drivers.h"

static Route parse(const char *text, const RouteSettings *settings) {
    Route route;
    Error error;
    REQUIRE_OK(route_parse(text, settings, &route, &error), error);
    return route;
}

static Device find(const Route *route) {
    Device device;
    Error error;
    REQUIRE_OK(discover_route_device(route, &device, &error), error);
    return device;
}

static void text_is_split_into_steps(void **state) {
    (void)state;
    Route route = parse("opt:-Os+glsl+vulkan:/opt/c++/icd.json", NULL);
    assert_int_equal(route.stages.count, 2);
    assert_string_equal(route.stages.items[0].argument, "-Os");
    assert_null(route.stages.items[1].argument);
    assert_string_equal(route.executor.argument, "/opt/c++/icd.json");
    route_truncate(&route, 1);
    assert_string_equal(keep_text(route_text(&route)), "opt:-Os+sim");
    route_free(&route);

    route = parse("gl:0", NULL);
    assert_string_equal(keep_text(route_text(&route)), "glsl+gl:0");
    route_free(&route);
}

static void bad_routes_name_their_fault(void **state) {
    (void)state;
    static const char *const BAD[][2] = {
        {"", "ends with an executor"},      {"glsl", "not with 'glsl'"},
        {"glsl+", "ends with an"},          {"+sim", "no stage is named ''"},
        {"sim+glsl+sim", "must come last"}, {"vulkan:", "nothing follows"},
        {"sim:fast", "schedule"},           {"sim:schedule=0", "from 1"},
        {"opt+gl", "opt+glsl+gl"},
    };
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        Route route;
        Error error;
        assert_false(route_parse(BAD[i][0], NULL, &route, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, BAD[i][1]);
    }
}

static void json_keeps_everything(void **state) {
    (void)state;
    RouteSettings settings = {.subgroup_size = 16};
    Error error;
    settings_set(&settings.environment, "DEBUG", "a b");
    REQUIRE_OK(stage_settings_add_tool(&settings.stages, "copy=cp {in} {out}", &error), error);
    REQUIRE_OK(stage_settings_disable_quirks(&settings.stages, "sunk-op", &error), error);
    Route route = parse("copy+vulkan:3", &settings);
    route.device = (Device){.driver = "radv", .version = "25.1", .ordinal = 2, .hardware = true};
    json_t *json = route_to_json(&route);
    Route read;
    REQUIRE_OK(route_from_json(json, &read, &error), error);
    assert_memory_equal(&read.device, &route.device, offsetof(Device, hardware) + 1);
    assert_int_equal(read.settings.subgroup_size, 16);
    assert_string_equal(keep_text(route_flags_text(&read)), keep_text(route_flags_text(&route)));
    assert_contains(keep_text(route_flags_text(&read)), "--env 'DEBUG=a b' --tool");
    route_free(&read);

    json_object_set_new(json, "format", json_integer(2));
    assert_false(route_from_json(json, &read, &error));
    assert_contains(error.message, "newer");
    json_decref(json);
    route_free(&route);
    route_settings_free(&settings);
}

static void stored_route_finds_its_driver_again(void **state) {
    (void)state;
    Route route = parse(NEED_DRIVER("vulkan:lavapipe"), NULL);
    Device device = find(&route);
    route_free(&route);

    route = parse("vulkan:99", NULL);
    route.device = device;
    assert_string_equal(find(&route).manifest, device.manifest);
    snprintf(route.device.manifest, sizeof route.device.manifest, "/another/machine.json");
    assert_string_equal(find(&route).version, device.version);
    snprintf(route.device.version, sizeof route.device.version, "0.1");
    assert_string_equal(find(&route).driver, "lavapipe");

    Error error;
    snprintf(route.device.driver, sizeof route.device.driver, "other");
    assert_false(discover_route_device(&route, &device, &error));
    assert_contains(error.message, "no vulkan device matches 'other'");
    route_free(&route);
}

static void loader_variable_chooses_the_drivers(void **state) {
    (void)state;
    const char *manifest = NEED_DRIVER("vulkan:lavapipe") + strlen("vulkan:");
    const char *broken = scratch_file("broken.json", "{");
    Settings environment = {0};
    settings_set(&environment, "VK_DRIVER_FILES",
                 keep_text(text_format("%s:/missing.json:%s", broken, manifest)));
    Discovery discovery = {0};
    discover_devices("vulkan", &environment, &discovery);
    assert_int_equal(discovery.devices.count, 1);
    assert_string_equal(discovery.devices.items[0].device.manifest, manifest);
    assert_int_equal(discovery.failures.count, 2);
    assert_contains(settings_get(&discovery.failures, "/missing.json"), "No such file");
    discovery_free(&discovery);
    settings_free(&environment);
}

static void every_listed_route_names_its_own_device(void **state) {
    (void)state;
    Discovery discovery = {0};
    discover_devices(NULL, NULL, &discovery);
    assert_true(discovery.devices.count > 0);
    FOR_EACH (found, &discovery.devices) {
        Route route = parse(found->route, NULL);
        assert_string_equal(find(&route).manifest, found->device.manifest);
        route_free(&route);
    }
    discovery_free(&discovery);

    Bytes maps;
    Error error;
    REQUIRE_OK(file_read("/proc/self/maps", 1 << 24, &maps, &error), error);
    assert_null(strstr((const char *)maps.items, "libvulkan_lvp"));
    VEC_FREE(&maps);
}

static void backends_command_says_what_is_missing(void **state) {
    (void)state;
    Ran ran = RUN("env", "VK_DRIVER_FILES=/missing.json", "__EGL_VENDOR_LIBRARY_FILENAMES=/none",
                  built_program("wavefuzz"), "backends", "--json");
    assert_int_equal(ran.status, 0);
    json_t *machine = json_loads(ran.out, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(machine, "executors")), 1);
    assert_contains(ran.out, "mesa-vulkan-drivers");
    json_t *ruled_out = json_object_get(machine, "ruled_out_by_libraries");
    Target everything = target_everything();
    assert_int_equal(json_array_size(ruled_out) == 0, everything.features == FEATURES_ALL);
    json_decref(machine);
    ran_free(&ran);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_split_into_steps),
        cmocka_unit_test(bad_routes_name_their_fault),
        cmocka_unit_test(json_keeps_everything),
        cmocka_unit_test(stored_route_finds_its_driver_again),
        cmocka_unit_test(loader_variable_chooses_the_drivers),
        cmocka_unit_test(every_listed_route_names_its_own_device),
        cmocka_unit_test(backends_command_says_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

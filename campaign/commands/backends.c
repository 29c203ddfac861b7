// wavefuzz backends: what this machine can run, and how to get what it lacks.
#include "backends/discover.h"
#include "backends/executors/executor.h"
#include "base/json.h"
#include "campaign/commands/commands.h"
#include "cli/route_flags.h"
#include "program/source.h"

enum {
    LINE_WIDTH = 100,
    INDENT = 6,
};

typedef struct {
    RouteSettings settings;
    bool json;
} Options;

static const Flag FLAGS[] = {
    {"mesa", 0, "PATH", "list what your own Mesa gives `amd` and `compile`", flag_mesa,
     offsetof(Options, settings.mesa)},
    {"json", 0, NULL, "print JSON", flag_true, offsetof(Options, json)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "[--mesa PATH] [--json]",
    .description =
        "Lists the executors, stages and quirks that routes are made of on this machine,\n"
        "and says how to get what it lacks.\n",
    .examples = "wavefuzz backends\n"
                "VK_DRIVER_FILES=my_icd.json wavefuzz backends --json\n",
};

static const char LIBRARY_REMEDY[] =
    "put micromamba, mamba or conda on the PATH and run ./dev build again: it then takes current "
    "SPIRV-Tools, glslang and lavapipe from conda-forge";

static json_t *feature_names(FeatureSet features) {
    json_t *names = json_array();
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (features & FEATURE_BIT(feature)) {
            json_array_append_new(names, json_string(feature_name(feature)));
        }
    }
    return names;
}

static json_t *describe_device(const FoundDevice *found) {
    const Target *target = &found->target;
    json_t *sizes = json_array();
    for (uint32_t size = 1; size <= MAX_SUBGROUP_SIZE; size *= 2) {
        if (device_offers_size(&found->device, target, size)) {
            json_array_append_new(sizes, json_integer(size));
        }
    }
    json_t *json = json_pack(
        "{s:o, s:s, s:i, s:i, s:o, s:o, s:o}", "route", json_text(found->route), "executor",
        found->executor, "index", (int)found->index, "subgroup_size", (int)target->subgroup_size,
        "subgroup_sizes", sizes, "features", feature_names(target->features), "lacks",
        feature_names(target_everything().features & ~target->features));
    json_object_update_new(json, device_to_json(&found->device));
    json_object_set_new(json, "uuid", json_string(found->device.uuid));
    return json;
}

static void add_missing(json_t *missing, const char *what, const char *remedy) {
    json_array_append_new(missing, json_pack("{s:s, s:s}", "what", what, "remedy", remedy));
}

static json_t *describe_missing(const Discovery *discovery) {
    json_t *missing = json_array();
    for (size_t i = 0; executor_at(i); i++) {
        const Executor *executor = executor_at(i);
        bool present = false;
        FOR_EACH (found, &discovery->devices) {
            present |= strcmp(found->executor, executor->name) == 0;
        }
        if (!present && executor->remedy) {
            add_missing(missing, executor->name, executor->remedy);
        }
    }
    bool swiftshader = false;
    FOR_EACH (found, &discovery->devices) {
        swiftshader |= strcmp(found->device.driver, "swiftshader") == 0;
    }
    if (!swiftshader) {
        add_missing(missing, "swiftshader",
                    "install chromium-common, or name its manifest: -b vulkan:FILE.json");
    }
    return missing;
}

// A stage is tried in front of `sim`, which limits nothing, so whatever is unsupported is due to
// the stage.
static json_t *describe_stage(const Stage *stage) {
    char *text = text_format("%s+%s", stage->name, SIM_EXECUTOR.name);
    Error error;
    Backend *backend = backend_open_text(text, NULL, NULL, &error);
    FeatureSet kept = backend ? backend_target(backend)->features : FEATURES_ALL;
    json_t *json = json_pack("{s:s, s:s, s:s, s:o, s:o?}", "name", stage->name, "usage",
                             stage->usage, "summary", stage->summary, "lacks",
                             feature_names(target_everything().features & ~kept), "problem",
                             backend ? NULL : json_text(error.message));
    backend_close(backend);
    free(text);
    return json;
}

static json_t *describe_machine(const Discovery *discovery) {
    json_t *executors = json_array();
    FOR_EACH (found, &discovery->devices) {
        json_array_append_new(executors, describe_device(found));
    }
    json_t *unusable = json_array();
    FOR_EACH (failure, &discovery->failures) {
        json_array_append_new(unusable,
                              json_pack("{s:o, s:o}", "manifest", json_text(failure->name),
                                        "problem", json_text(failure->value)));
    }
    json_t *stages = json_array();
    for (size_t i = 0; stage_at(i); i++) {
        json_array_append_new(stages, describe_stage(stage_at(i)));
    }
    json_t *quirks = json_array();
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        const QuirkInfo *info = quirk_info(quirk);
        json_array_append_new(quirks,
                              json_pack("{s:s, s:s, s:s, s:s, s:s}", "name", info->name,
                                        "component", info->component, "versions", info->versions,
                                        "defect", info->defect, "workaround", info->workaround));
    }
    FeatureSet ruled_out = FEATURES_ALL & ~target_everything().features;
    json_t *missing = describe_missing(discovery);
    if (ruled_out) {
        add_missing(missing, "current Khronos libraries", LIBRARY_REMEDY);
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:{s:s, s:s}, s:o, s:o}", "executors", executors,
                     "unusable_drivers", unusable, "stages", stages, "quirks", quirks, "libraries",
                     "spirv-tools", spirv_tools_version(), "glslang", source_compiler_version(),
                     "ruled_out_by_libraries", feature_names(ruled_out), "missing", missing);
}

// Names or numbers after a label, wrapped; nothing for an empty list.
static void print_list(const char *label, const json_t *list) {
    if (json_array_size(list) == 0) {
        return;
    }
    int column = printf("%*s%s:", INDENT, "", label);
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (list, index, item) {
        if (column + (int)json_string_length(item) + 2 > LINE_WIDTH) {
            column = printf("\n%*s", INDENT + 1, "") - 1;
        }
        column += json_is_string(item) ? printf(" %s", json_string_value(item))
                                       : printf(" %lld", json_integer_value(item));
    }
    putchar('\n');
}

static void print_executors(const json_t *machine) {
    size_t index = 0;
    const json_t *item = NULL;
    cli_print_heading("Executors", false);
    json_array_foreach (json_object_get(machine, "executors"), index, item) {
        cli_print(stdout, "  %s", json_text_at(item, "route"));
        if (*json_text_at(item, "manifest")) {
            cli_print(
                stdout, "  (%s:%lld)  %s, %s\n%*smanifest: %s\n", json_text_at(item, "executor"),
                json_integer_value(json_object_get(item, "index")), json_text_at(item, "name"),
                json_text_at(item, "api"), INDENT, "", json_text_at(item, "manifest"));
        } else if (executor_find(json_text_at(item, "executor"))->set_up) {
            cli_print(stdout, "  %s, %s\n", json_text_at(item, "name"), json_text_at(item, "info"));
        } else {
            cli_print(stdout, "  %s\n", json_text_at(item, "name"));
        }
        char *label = text_format("subgroup size %lld, of",
                                  json_integer_value(json_object_get(item, "subgroup_size")));
        print_list(label, json_object_get(item, "subgroup_sizes"));
        free(label);
        bool few = json_array_size(json_object_get(item, "features")) <
                   json_array_size(json_object_get(item, "lacks"));
        print_list(few ? "has only" : "lacks", json_object_get(item, few ? "features" : "lacks"));
    }
    json_array_foreach (json_object_get(machine, "unusable_drivers"), index, item) {
        cli_print(stdout, "  not usable: %s: %s\n", json_text_at(item, "manifest"),
                  json_text_at(item, "problem"));
    }
}

static void print_machine(const json_t *machine) {
    size_t index = 0;
    const json_t *item = NULL;
    print_executors(machine);
    cli_print_heading("Stages", true);
    json_array_foreach (json_object_get(machine, "stages"), index, item) {
        printf("  %s  %s\n", json_text_at(item, "usage"), json_text_at(item, "summary"));
        print_list("lacks", json_object_get(item, "lacks"));
        if (json_text_at(item, "problem")) {
            cli_print(stdout, "%*snot usable: %s\n", INDENT, "", json_text_at(item, "problem"));
        }
    }
    cli_print_heading("Quirks", true);
    json_array_foreach (json_object_get(machine, "quirks"), index, item) {
        printf("  %s  %s %s\n%*s%s\n", json_text_at(item, "name"), json_text_at(item, "component"),
               json_text_at(item, "versions"), INDENT, "", json_text_at(item, "defect"));
    }
    const json_t *libraries = json_object_get(machine, "libraries");
    cli_print_heading("Libraries", true);
    printf("  SPIRV-Tools %s, glslang %s\n", json_text_at(libraries, "spirv-tools"),
           json_text_at(libraries, "glslang"));
    print_list("too old, on every route, for", json_object_get(machine, "ruled_out_by_libraries"));
    json_array_foreach (json_object_get(machine, "missing"), index, item) {
        if (index == 0) {
            cli_print_heading("Missing", true);
        }
        printf("  %s: %s\n", json_text_at(item, "what"), json_text_at(item, "remedy"));
    }
    printf("\nA route is [STAGE+]...EXECUTOR, as in: wavefuzz fuzz DIR -b glsl+sim\n");
}

int command_backends(int argc, char **argv) {
    Options options = {0};
    cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &options}));
    Discovery discovery = {0};
    for (size_t i = 0; executor_at(i); i++) {
        discover_executor(executor_at(i), &options.settings, &discovery);
    }
    route_settings_free(&options.settings);
    json_t *machine = describe_machine(&discovery);
    int status = discovery.devices.count ? EXIT_NOTHING_FOUND : ERROR_MACHINE;
    discovery_free(&discovery);
    if (options.json) {
        cli_print_json(machine);
    } else {
        print_machine(machine);
        json_decref(machine);
    }
    return status;
}

#include "cli/route_flags.h"

#include "backends/default_routes.h"
#include "backends/executors/executor.h"
#include "backends/mesa.h"

bool flag_variable(const char *text, void *field, Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        return FAIL(error, ERROR_INPUT, "'%s' is not NAME=VALUE", text);
    }
    char *name = text_format("%.*s", (int)(equals - text), text);
    settings_set(field, name, equals + 1);
    free(name);
    return true;
}

static bool parse_tool(const char *text, void *field, Error *error) {
    return stage_settings_add_tool(field, text, error);
}

bool flag_mesa(const char *text, void *field, Error *error) {
    char **mesa = field;
    free(*mesa);
    *mesa = mesa_resolve(text, error);
    return *mesa != NULL;
}

static bool parse_quirks(const char *text, void *field, Error *error) {
    return stage_settings_disable_quirks(field, text, error);
}

#define X(suffix, name)                                                                \
    static bool parse_##suffix(const char *text, void *field, Error *error) {          \
        return stage_settings_set_executable(field, TRANSLATOR_##suffix, text, error); \
    }
TRANSLATORS(X)
#undef X

#define STAGES offsetof(RouteFlags, settings.stages)

// clang-format off
static const Flag FLAGS[] = {
    {"backend", 'b', "ROUTE",
     "[STAGE+]...EXECUTOR, such as vulkan:0 or glsl+sim; may be repeated; `wavefuzz backends` "
     "lists the parts", flag_texts, offsetof(RouteFlags, routes)},
    {"env", 0, "NAME=VALUE", "set a variable for drivers and tools; findings store it",
     flag_variable, offsetof(RouteFlags, settings.environment)},
    {"mesa", 0, "PATH",
     "your own Mesa for `amd` and `compile`: a build folder, a prefix or an unpacked tree",
     flag_mesa, offsetof(RouteFlags, settings.mesa)},
    {"tool", 0, "NAME='COMMAND {in} {out}'",
     "define a stage that reads and writes a file: SPIR-V or, as NAME:TAKES:GIVES, each of spirv, "
     "glsl, hlsl and dxil",
     parse_tool, STAGES},
#define X(suffix, name) \
    {name, 0, TRANSLATOR_##suffix == TRANSLATOR_VKD3D ? "LIBRARY" : "'PATH [FLAG]...'", \
     "use your own " name " in the stages", parse_##suffix, STAGES},
    TRANSLATORS(X)
#undef X
    {"no-quirk", 0, "NAME,...", "do not work around these known defects, or `all`", parse_quirks,
     STAGES},
    {"timeout", 0, "TIME",
     "a step that computes or is blocked for longer is a hang (default 20s)", flag_duration,
     offsetof(RouteFlags, options.timeout)},
    {"max-resets", 0, "N", "go on using a real GPU after N hangs or lost devices (default 0)",
     flag_u32, offsetof(RouteFlags, options.max_resets)},
    {0},
};
// clang-format on

FlagGroup route_flags(RouteFlags *flags) {
    return (FlagGroup){"Routes", FLAGS, flags};
}

// Prefers the SPIRV-Cross of `./dev targets`: the linked library may be old, and upstream wants
// reports against its latest.
static void choose_cross(Route *route) {
    StageSettings *stages = &route->settings.stages;
    const char *usual = getenv("WAVEFUZZ_SPIRV_CROSS");
    if (stages->cross != CROSS_UNCHOSEN || (usual && strcmp(usual, "linked") == 0) ||
        !route_uses_translator(route, TRANSLATOR_SPIRV_CROSS)) {
        return;
    }
    stages->cross = CROSS_CURRENT;
    char *path = stage_settings_current_cross(stages);
    stages->cross = path ? CROSS_CURRENT : CROSS_UNCHOSEN;
    free(path);
}

bool route_flags_resolve(const RouteFlags *flags, Routes *routes, Error *error) {
    *routes = flags->routes.count ? (Routes){0} : default_routes(flags->defaults, &flags->settings);
    FOR_EACH (text, &flags->routes) {
        Route route;
        if (!route_parse(*text, &flags->settings, &route, error)) {
            routes_free(routes);
            return false;
        }
        VEC_PUSH(routes, route);
    }
    FOR_EACH (route, routes) {
        choose_cross(route);
    }
    return routes->count > 0 || FAIL(error, ERROR_MACHINE, "no worker could be started");
}

static void replace_text(char **text, const char *replacement) {
    if (replacement) {
        free(*text);
        *text = text_copy(replacement);
    }
}

void route_flags_apply(const RouteFlags *flags, Route *route) {
    FOR_EACH (variable, &flags->settings.environment) {
        settings_set(&route->settings.environment, variable->name, variable->value);
    }
    if (route->executor.name && executor_find(route->executor.name)->set_up) {
        replace_text(&route->settings.mesa, flags->settings.mesa);
    }
    const StageSettings *given = &flags->settings.stages;
    StageSettings *stored = &route->settings.stages;
    FOR_EACH (tool, &given->tools) {
        FOR_EACH (old, &stored->tools) {
            replace_text(&old->command, strcmp(old->name, tool->name) == 0 ? tool->command : NULL);
        }
    }
    if (given->cross != CROSS_UNCHOSEN) {
        stored->cross = given->cross;
        free(stored->executables[TRANSLATOR_SPIRV_CROSS]);
        stored->executables[TRANSLATOR_SPIRV_CROSS] = NULL;
    }
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        replace_text(&stored->executables[translator], given->executables[translator]);
    }
    stored->disabled_quirks |= given->disabled_quirks;
    if (flags->settings.subgroup_size) {
        route->settings.subgroup_size = flags->settings.subgroup_size;
    }
}

static void add_stage_flags(const StageSettings *stages, Arguments *words) {
    FOR_EACH (tool, &stages->tools) {
        arguments_add(words, "--tool");
        char *declaration = tool_declaration(tool);
        arguments_add(words, "%s=%s", declaration, tool->command);
        free(declaration);
    }
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        if (stages->executables[translator]) {
            arguments_add(words, "--%s", translator_name(translator));
            arguments_add(words, "%s", stages->executables[translator]);
        }
    }
    if (stages->cross != CROSS_UNCHOSEN && !stages->executables[TRANSLATOR_SPIRV_CROSS]) {
        arguments_add(words, "--%s", translator_name(TRANSLATOR_SPIRV_CROSS));
        arguments_add(words, stages->cross == CROSS_CURRENT ? "current" : "linked");
    }
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        if (stages->disabled_quirks & QUIRK_BIT(quirk)) {
            arguments_add(words, "--no-quirk");
            arguments_add(words, "%s", quirk_info(quirk)->name);
        }
    }
}

void route_flags_add_settings(const RouteSettings *settings, Arguments *words) {
    FOR_EACH (variable, &settings->environment) {
        arguments_add(words, "--env");
        arguments_add(words, "%s=%s", variable->name, variable->value);
    }
    if (settings->mesa) {
        arguments_add(words, "--mesa");
        arguments_add(words, "%s", settings->mesa);
    }
    add_stage_flags(&settings->stages, words);
}

char *route_flags_text(const Route *route) {
    Arguments words = {0};
    arguments_add(&words, "-b");
    VEC_PUSH(&words, route_text(route));
    route_flags_add_settings(&route->settings, &words);
    char *text = arguments_join(&words);
    arguments_free(&words);
    return text;
}

void route_flags_free(RouteFlags *flags) {
    VEC_FREE(&flags->routes);
    route_settings_free(&flags->settings);
}

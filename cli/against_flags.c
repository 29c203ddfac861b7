#include "cli/against_flags.h"

#include "base/arguments.h"

// Given in place of a translator's path, this means the one that is used without any flag.
static const char USUAL_TRANSLATOR[] = "default";

static bool parse_tool(const char *text, void *field, Error *error) {
    return stage_settings_add_tool(field, text, error);
}

#define X(suffix, name)                                                                \
    static bool parse_##suffix(const char *text, void *field, Error *error) {          \
        return stage_settings_set_executable(field, TRANSLATOR_##suffix, text, error); \
    }
TRANSLATORS(X)
#undef X

#define STAGES offsetof(AgainstFlags, settings.stages)

// clang-format off
static const Flag FLAGS[] = {
    {"against", 0, "ROUTE", "the old side's route (default: the same as the new side's)",
     flag_texts, offsetof(AgainstFlags, routes)},
#define X(suffix, name)                                                                   \
    {"against-" name, 0, "'PATH [FLAG]...'", "the old side's " name ", or `default`", \
     parse_##suffix, STAGES},
    TRANSLATORS(X)
#undef X
    {"against-tool", 0, "NAME='COMMAND {in} {out}'", "the old side's command for a tool",
     parse_tool, STAGES},
    {"against-mesa", 0, "PATH", "the old side's Mesa for `amd` and `compile`", flag_mesa,
     offsetof(AgainstFlags, settings.mesa)},
    {"against-env", 0, "NAME=VALUE", "set a variable on the old side only", flag_variable,
     offsetof(AgainstFlags, settings.environment)},
    {0},
};
// clang-format on

FlagGroup against_flags(AgainstFlags *flags) {
    return (FlagGroup){"Old against new: findings that the old side shares do not fail the run",
                       FLAGS, flags};
}

const char *against_flags_route(const AgainstFlags *flags) {
    return flags->routes.count ? flags->routes.items[flags->routes.count - 1] : NULL;
}

char *against_flags_text(const AgainstFlags *flags) {
    const char *route = against_flags_route(flags);
    Arguments words = {0};
    route_flags_add_settings(&flags->settings, &words);
    char *settings = arguments_join(&words);
    char *text = route || *settings ? text_format("%s%s%s", route ? route : "",
                                                  route && *settings ? " " : "", settings)
                                    : NULL;
    free(settings);
    arguments_free(&words);
    return text;
}

RouteSettings against_flags_settings(const AgainstFlags *flags, const RouteSettings *new_side) {
    Route old = route_copy(&(Route){.settings = *new_side});
    route_flags_apply(flags, &old);
    StageSettings *stages = &old.settings.stages;
    FOR_EACH (tool, &flags->settings.stages.tools) {
        if (!stage_settings_tool(stages, tool->name)) {
            VEC_PUSH(&stages->tools, tool_copy(tool));
        }
    }
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        char **executable = &stages->executables[translator];
        if (*executable && strcmp(*executable, USUAL_TRANSLATOR) == 0) {
            free(*executable);
            *executable = NULL;
        }
    }
    if (flags->settings.mesa) {
        free(old.settings.mesa);
        old.settings.mesa = text_copy(flags->settings.mesa);
    }
    return old.settings;
}

#include "backends/places.h"
#include "backends/stages/stage.h"
#include "base/arguments.h"
#include "base/json.h"

#include <ctype.h>
#include <unistd.h>

const char *translator_name(Translator translator) {
    static const char *const names[] = {
#define X(suffix, name) name,
        TRANSLATORS(X)
#undef X
    };
    return names[translator];
}

// A finding stores the command, and is replayed from other folders.
static char *anchored_command(const char *command, Error *error) {
    Arguments arguments = {0};
    char *anchored = NULL;
    if (arguments_split(command, &arguments, error)) {
        char *program = arguments.items[0];
        char *here = program[0] != '/' && strchr(program, '/') ? getcwd(NULL, 0) : NULL;
        if (here) {
            arguments.items[0] = text_format("%s/%s", here, program);
            free(program);
            free(here);
        }
        anchored = arguments_join(&arguments);
    }
    arguments_free(&arguments);
    return anchored;
}

static bool check_tool_name(const StageSettings *settings, const char *name, Error *error) {
    bool plain = *name && strlen(name) < sizeof(((Component *)NULL)->name);
    for (const char *at = name; *at; at++) {
        plain &= isalnum((unsigned char)*at) || strchr("-_.", *at);
    }
    if (!plain) {
        return FAIL(error, ERROR_INPUT,
                    "a tool's name is 1 to 63 letters, digits, '-', '_' and '.', not '%s'", name);
    }
    return !stage_find(settings, name) ||
           FAIL(error, ERROR_INPUT, "there is a stage named '%s' already", name);
}

// Languages follow one another as in the stages `glsl` and `dxil`.
static bool read_languages(char *text, Tool *tool, Error *error) {
    bool ok = language_from_name(strsep(&text, ":"), &tool->takes) &&
              language_from_name(text, &tool->gives);
    unsigned both = (1U << tool->takes | 1U << tool->gives) & ~(1U << LANGUAGE_SPIRV);
    ok &= both == 1U << LANGUAGE_GLSL || !(both & ~(1U << LANGUAGE_HLSL | 1U << LANGUAGE_DXIL));
    ok &= tool->takes != LANGUAGE_DXIL || tool->gives != LANGUAGE_HLSL;
    return ok || FAIL(error, ERROR_INPUT,
                      "a tool's languages are TAKES:GIVES, along spirv, hlsl, dxil, spirv or along "
                      "spirv, glsl, spirv");
}

static bool add_tool(StageSettings *settings, const char *declaration, const char *command,
                     Error *error) {
    char *languages = text_copy(declaration);
    Tool tool = {.name = strsep(&languages, ":")};
    bool ok = check_tool_name(settings, tool.name, error) &&
              (!languages || read_languages(languages, &tool, error)) &&
              ((strstr(command, "{in}") && strstr(command, "{out}")) ||
               FAIL(error, ERROR_INPUT,
                    "the command of tool '%s' needs {in} and {out}, for the files that it reads "
                    "and writes",
                    tool.name)) &&
              (tool.command = anchored_command(command, error));
    if (ok) {
        VEC_PUSH(&settings->tools, tool);
    } else {
        free(tool.name);
    }
    return ok;
}

Tool tool_copy(const Tool *tool) {
    return (Tool){text_copy(tool->name), text_copy(tool->command), tool->takes, tool->gives};
}

char *tool_declaration(const Tool *tool) {
    if (tool->takes == LANGUAGE_SPIRV && tool->gives == LANGUAGE_SPIRV) {
        return text_format("%s", tool->name);
    }
    return text_format("%s:%s:%s", tool->name, language_name(tool->takes),
                       language_name(tool->gives));
}

bool stage_settings_add_tool(StageSettings *settings, const char *definition, Error *error) {
    const char *equals = strchr(definition, '=');
    if (!equals) {
        return FAIL(error, ERROR_INPUT, "a tool is NAME='COMMAND {in} {out}', not '%s'",
                    definition);
    }
    char *name = text_format("%.*s", (int)(equals - definition), definition);
    bool ok = add_tool(settings, name, equals + 1, error);
    free(name);
    return ok;
}

bool stage_settings_set_executable(StageSettings *settings, Translator translator,
                                   const char *command, Error *error) {
    bool linked = strcmp(command, "linked") == 0;
    if (translator == TRANSLATOR_SPIRV_CROSS && (linked || strcmp(command, "current") == 0)) {
        settings->cross = linked ? CROSS_LINKED : CROSS_CURRENT;
        free(settings->executables[translator]);
        settings->executables[translator] = NULL;
        return true;
    }
    char *anchored = anchored_command(command, error);
    if (anchored) {
        free(settings->executables[translator]);
        settings->executables[translator] = anchored;
    }
    return anchored != NULL;
}

char *stage_settings_current_cross(const StageSettings *settings) {
    bool chosen =
        settings->cross == CROSS_CURRENT && !settings->executables[TRANSLATOR_SPIRV_CROSS];
    return chosen ? places_target("current/bin/spirv-cross") : NULL;
}

static bool fail_unknown_quirk(const char *name, Error *error) {
    TextStream names;
    text_open(&names);
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        fprintf(names.file, "%s, ", quirk_info(quirk)->name);
    }
    char *known = text_close(&names);
    error_set(error, ERROR_INPUT, "no quirk is named '%s': choose from %sor all", name, known);
    free(known);
    return false;
}

bool stage_settings_disable_quirks(StageSettings *settings, const char *names, Error *error) {
    char *list = text_copy(names);
    char *rest = list;
    bool ok = true;
    for (const char *name; ok && (name = strsep(&rest, ","));) {
        Quirk quirk;
        if (strcmp(name, "all") == 0) {
            settings->disabled_quirks = QUIRK_BIT(QUIRK_COUNT) - 1;
        } else if (quirk_from_name(name, &quirk)) {
            settings->disabled_quirks |= QUIRK_BIT(quirk);
        } else {
            ok = fail_unknown_quirk(name, error);
        }
    }
    free(list);
    return ok;
}

const Tool *stage_settings_tool(const StageSettings *settings, const char *name) {
    FOR_EACH (tool, &settings->tools) {
        if (strcmp(tool->name, name) == 0) {
            return tool;
        }
    }
    return NULL;
}

StageSettings stage_settings_copy(const StageSettings *settings) {
    StageSettings copy = {.cross = settings->cross, .disabled_quirks = settings->disabled_quirks};
    FOR_EACH (tool, &settings->tools) {
        VEC_PUSH(&copy.tools, tool_copy(tool));
    }
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        copy.executables[translator] = text_copy(settings->executables[translator]);
    }
    return copy;
}

void stage_settings_free(StageSettings *settings) {
    FOR_EACH (tool, &settings->tools) {
        free(tool->name);
        free(tool->command);
    }
    VEC_FREE(&settings->tools);
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        free(settings->executables[translator]);
    }
    *settings = (StageSettings){0};
}

json_t *stage_settings_pack(const StageSettings *settings) {
    json_t *tools = settings->tools.count > 0 ? json_object() : NULL;
    FOR_EACH (tool, &settings->tools) {
        char *declaration = tool_declaration(tool);
        json_object_set_new(tools, declaration, json_string(tool->command));
        free(declaration);
    }
    json_t *quirks = settings->disabled_quirks ? json_array() : NULL;
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        if (settings->disabled_quirks & QUIRK_BIT(quirk)) {
            json_array_append_new(quirks, json_string(quirk_info(quirk)->name));
        }
    }
    json_t *description = json_pack("{s:o*, s:o*}", "tools", tools, "disabled_quirks", quirks);
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        if (settings->executables[translator]) {
            json_object_set_new(description, translator_name(translator),
                                json_string(settings->executables[translator]));
        } else if (translator == TRANSLATOR_SPIRV_CROSS && settings->cross == CROSS_CURRENT) {
            json_object_set_new(description, translator_name(translator), json_string("current"));
        }
    }
    return description;
}

bool stage_settings_unpack(const json_t *description, StageSettings *settings, Error *error) {
    *settings = (StageSettings){0};
    bool ok = true;
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(description, "tools"), name, value) {
        ok = ok &&
             add_tool(settings, name, json_is_string(value) ? json_string_value(value) : "", error);
    }
    for (Translator translator = 0; ok && translator < TRANSLATOR_COUNT; translator++) {
        const char *command = json_text_at(description, translator_name(translator));
        ok = !command || stage_settings_set_executable(settings, translator, command, error);
    }
    size_t index;
    json_array_foreach (json_object_get(description, "disabled_quirks"), index, value) {
        // A stored quirk that this release lacks is ignored.
        Quirk quirk;
        if (json_is_string(value) && quirk_from_name(json_string_value(value), &quirk)) {
            settings->disabled_quirks |= QUIRK_BIT(quirk);
        }
    }
    if (!ok) {
        stage_settings_free(settings);
    }
    return ok;
}

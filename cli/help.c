// --help and --version.
#include "cli/syntax.h"
#include "program/source.h"

#include <spirv_cross_c.h>
#include <sqlite3.h>
#include <vulkan/vulkan.h>
#include <xxhash.h>

enum {
    HELP_COLUMN = 30,
    HELP_WIDTH = 100,
};

static void print_heading(const char *title) {
    char *heading = text_format("%s:", title);
    cli_print_heading(heading, true);
    free(heading);
}

static void print_examples(const char *examples) {
    if (examples) {
        print_heading("Examples");
        cli_print_indented(examples, 2);
    }
}

static void print_flag_help(const Flag *flag) {
    int column = flag->letter ? printf("  -%c, ", flag->letter) : printf("      ");
    column +=
        printf("--%s%s%s", flag->name, flag->value ? " " : "", flag->value ? flag->value : "");
    bool overlong = column + 2 > HELP_COLUMN;
    for (const char *word = flag->help; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (overlong || column + 1 + length > HELP_WIDTH) {
            putchar('\n');
            column = 0;
            overlong = false;
        }
        column += printf("%*s%.*s", MAX(HELP_COLUMN - column, 1), "", length, word);
        word += length;
    }
    putchar('\n');
}

void help_print_command(const Syntax *syntax) {
    const Usage *usage = syntax->usage;
    printf("Usage: %s %s\n\n%s", cli_invocation(), usage->synopsis, usage->description);
    for (size_t i = 0; i < syntax->group_count; i++) {
        print_heading(syntax->groups[i].title);
        for (const Flag *flag = syntax->groups[i].flags; flag->name; flag++) {
            print_flag_help(flag);
        }
    }
    print_examples(usage->examples);
}

void help_print_program(const Program *program) {
    printf("Usage: %s " PROGRAM_SYNOPSIS "\n\n%s", program->name, program->description);
    print_heading("Commands");
    for (size_t i = 0; i < program->command_count; i++) {
        printf("  %-10s %s\n", program->commands[i].name, program->commands[i].summary);
    }
    print_examples(program->examples);
    printf("\n'%s COMMAND --help' describes a command, and '%s --version' the build.\n"
           "Exit status: " EXIT_STATUSES,
           program->name, program->name);
}

void help_print_version(void) {
    printf("%.*s %s\n", (int)strcspn(cli_invocation(), " "), cli_invocation(), WAVEFUZZ_VERSION);
    printf("SPIRV-Tools %s\n", spirv_tools_version());
    printf("glslang %s\n", source_compiler_version());
    unsigned major;
    unsigned minor;
    unsigned patch;
    spvc_get_version(&major, &minor, &patch);
    printf("SPIRV-Cross C API %u.%u.%u\n", major, minor, patch);
    printf("Vulkan headers %u.%u.%d\n", VK_API_VERSION_MAJOR(VK_HEADER_VERSION_COMPLETE),
           VK_API_VERSION_MINOR(VK_HEADER_VERSION_COMPLETE), VK_HEADER_VERSION);
    printf("SQLite %s\n", sqlite3_libversion());
    printf("Jansson %s\n", jansson_version_str());
    unsigned xxhash = XXH_versionNumber();
    printf("xxHash %u.%u.%u\n", xxhash / 10000, xxhash / 100 % 100, xxhash % 100);
}

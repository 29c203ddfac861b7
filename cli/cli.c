// A program made of commands: choosing one, help, versions, errors and interrupts.
#include "cli/help.h"
#include "program/source.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <time.h>
#include <xxhash.h>

static char invocation[64] = "wavefuzz";
static volatile sig_atomic_t interrupted;

const char *cli_invocation(void) {
    return invocation;
}

static void print_message(const char *label, Style style, const char *format, va_list arguments) {
    Error line;
    vsnprintf(line.message, sizeof line.message, format, arguments);
    fprintf(stderr, "%s: %s%s:%s ", invocation, cli_style(stderr, style), label,
            cli_style(stderr, STYLE_PLAIN));
    cli_print(stderr, "%s\n", line.message);
}

int cli_fail(const Error *error) {
    fprintf(stderr, "%s: %serror:%s ", invocation, cli_style(stderr, STYLE_BAD),
            cli_style(stderr, STYLE_PLAIN));
    cli_print(stderr, "%s\n", error->message);
    return (int)error->kind;
}

int cli_usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("error", STYLE_BAD, format, arguments);
    va_end(arguments);
    fprintf(stderr, "See '%s --help'.\n", invocation);
    return ERROR_INPUT;
}

void cli_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("warning", STYLE_WARNING, format, arguments);
    va_end(arguments);
}

static void note_interrupt(int number) {
    // `timeout` sends its signal twice, to the program and to its group, so only one that comes
    // well after the first shows impatience.
    static time_t first;
    time_t now = time(NULL);
    if (!interrupted) {
        first = now;
    } else if (now - first > 1) {
        signal(number, SIG_DFL);
        raise(number);
    }
    interrupted = 1;
}

const volatile sig_atomic_t *cli_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) { // as `nohup` leaves it
        sigaction(SIGHUP, &action, NULL);
    }
    return &interrupted;
}

// Insertions, deletions, substitutions and swaps of neighbours that turn one into the other.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a) + 1;
    size_t width = strlen(b) + 1;
    size_t *cost = mem_zeroed(rows * width, sizeof *cost);
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < width; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = MIN(cost[(i - 1) * width + j], cost[i * width + j - 1]) + 1;
                best = MIN(best, cost[(i - 1) * width + j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = MIN(best, cost[(i - 2) * width + j - 2] + 1);
            }
            cost[i * width + j] = best;
        }
    }
    size_t distance = cost[rows * width - 1];
    free(cost);
    return distance;
}

const char *cli_nearest(const char *typed, const char *const *names, size_t count) {
    size_t length = strlen(typed);
    const char *nearest = NULL;
    size_t least = length > 4 ? 3 : 2;
    for (size_t i = 0; i < count; i++) {
        bool begins = length > 1 && strncmp(names[i], typed, length) == 0;
        size_t distance = begins ? 1 : edit_distance(typed, names[i]);
        if (distance < least) {
            least = distance;
            nearest = names[i];
        }
    }
    return nearest;
}

void cli_print_heading(const char *title) {
    printf("\n%s%s:%s\n", cli_style(stdout, STYLE_BOLD), title, cli_style(stdout, STYLE_PLAIN));
}

void cli_print_examples(const char *examples) {
    if (!examples) {
        return;
    }
    cli_print_heading("Examples");
    while (*examples) {
        size_t length = strcspn(examples, "\n");
        printf("%s%.*s\n", length ? "  " : "", (int)length, examples);
        examples += length + (examples[length] != 0);
    }
}

static void print_program_help(const Program *program) {
    printf("Usage: %s COMMAND [ARGUMENTS]\n\n%s", program->name, program->description);
    cli_print_heading("Commands");
    for (size_t i = 0; i < program->command_count; i++) {
        printf("  %-10s %s\n", program->commands[i].name, program->commands[i].summary);
    }
    cli_print_examples(program->examples);
    printf("\n'%s COMMAND --help' describes a command, and '%s --version' the build.\n"
           "Exit status: 0 nothing found, 1 something found, 2 bad usage or input, 3 the machine\n"
           "lacks something.\n",
           program->name, program->name);
}

static void print_version(const Program *program) {
    printf("%s %s\n", program->name, WAVEFUZZ_VERSION);
    printf("SPIRV-Tools %s\n", spirv_tools_version());
    printf("glslang %s\n", source_compiler_version());
    printf("SQLite %s\n", sqlite3_libversion());
    printf("Jansson %s\n", jansson_version_str());
    unsigned xxhash = XXH_versionNumber();
    printf("xxHash %u.%u.%u\n", xxhash / 10000, xxhash / 100 % 100, xxhash % 100);
}

static int run_command(const Program *program, int argc, char **argv) {
    Texts names = {0};
    for (size_t i = 0; i < program->command_count; i++) {
        const Command *command = &program->commands[i];
        if (strcmp(command->name, argv[0]) == 0) {
            VEC_FREE(&names);
            snprintf(invocation, sizeof invocation, "%s %s", program->name, command->name);
            return command->run(argc, argv);
        }
        VEC_PUSH(&names, command->name);
    }
    const char *nearest = cli_nearest(argv[0], names.items, names.count);
    VEC_FREE(&names);
    return nearest ? cli_usage_error("unknown command '%s'; did you mean '%s'?", argv[0], nearest)
                   : cli_usage_error("unknown command '%s'", argv[0]);
}

static int dispatch(const Program *program, int argc, char **argv) {
    if (argc < 2) {
        print_program_help(program);
        return ERROR_INPUT;
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2) {
        return run_command(program, 2, (char *[]){argv[2], "--help", NULL});
    }
    if (strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 ||
        strcmp(argv[1], "-h") == 0) {
        print_program_help(program);
        return EXIT_NOTHING_FOUND;
    }
    if (strcmp(argv[1], "--version") == 0) {
        print_version(program);
        return EXIT_NOTHING_FOUND;
    }
    return run_command(program, argc - 1, argv + 1);
}

int cli_main(const Program *program, int argc, char **argv) {
    snprintf(invocation, sizeof invocation, "%s", program->name);
    int status = dispatch(program, argc, argv);
    if (fflush(stdout) != 0) {
        Error error;
        error_set(&error, ERROR_MACHINE, "cannot write the results: %s", strerror(errno));
        return cli_fail(&error);
    }
    return status;
}

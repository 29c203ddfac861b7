// A program made of commands: choosing one, errors and interrupts.
#include "cli/syntax.h"

#include <errno.h>
#include <stdarg.h>
#include <time.h>

static char invocation[64];
static const char *place;
static const Command *chosen;
static volatile sig_atomic_t interrupted;

const char *cli_invocation(void) {
    return *invocation ? invocation : program_invocation_short_name;
}

const Command *cli_command(void) {
    return chosen;
}

void cli_set_place(const char *text) {
    place = text;
}

static void print_line(const char *label, Style style, const char *message) {
    fprintf(stderr, "%s: %s%s:%s ", cli_invocation(), cli_style(stderr, style), label,
            cli_style(stderr, STYLE_PLAIN));
    cli_print(stderr, "%s%s%s\n", place ? place : "", place ? ": " : "", message);
}

static void print_message(const char *label, Style style, const char *format, va_list arguments) {
    Error line;
    vsnprintf(line.message, sizeof line.message, format, arguments);
    print_line(label, style, line.message);
}

int cli_fail(const Error *error) {
    print_line("error", STYLE_BAD, error->message);
    return (int)error->kind;
}

int cli_usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("error", STYLE_BAD, format, arguments);
    va_end(arguments);
    fprintf(stderr, "See '%s --help'.\n", cli_invocation());
    return ERROR_INPUT;
}

void cli_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("warning", STYLE_WARNING, format, arguments);
    va_end(arguments);
}

static void note_interrupt(int number) {
    // `timeout` sends its signal twice, to the program and to its group, so only a signal that
    // comes well after the first ends the program at once.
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

const Command *syntax_find_command(const Program *program, const char *name) {
    for (size_t i = 0; i < program->command_count; i++) {
        if (strcmp(program->commands[i].name, name) == 0) {
            return &program->commands[i];
        }
    }
    return NULL;
}

static int refuse_command(const Program *program, const char *typed) {
    Texts names = {0};
    TextStream list;
    text_open(&list);
    for (size_t i = 0; i < program->command_count; i++) {
        VEC_PUSH(&names, program->commands[i].name);
        fprintf(list.file, "%s%s", i ? ", " : "", program->commands[i].name);
    }
    char *commands = text_close(&list);
    VEC_PUSH(&names, "--help");
    VEC_PUSH(&names, "--version");
    const char *nearest = cli_nearest(typed, names.items, names.count);
    if (nearest) {
        cli_usage_error("unknown command '%s'; did you mean '%s'?", typed, nearest);
    } else if (*typed == '-') {
        cli_usage_error("a command must come before '%s': one of %s", typed, commands);
    } else {
        cli_usage_error("unknown command '%s'; choose from %s", typed, commands);
    }
    free(commands);
    VEC_FREE(&names);
    return ERROR_INPUT;
}

static int dispatch(const Program *program, int argc, char **argv) {
    const char *first = argc > 1 ? argv[1] : "help";
    bool help =
        strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0;
    if (help && argc <= 2) {
        help_print_program(program);
        return argc > 1 ? EXIT_NOTHING_FOUND : ERROR_INPUT;
    }
    if (strcmp(first, "--version") == 0) {
        help_print_version();
        return EXIT_NOTHING_FOUND;
    }
    if (strcmp(first, "--man") == 0) {
        manual_print_program(program);
        return EXIT_NOTHING_FOUND;
    }
    if (strcmp(first, "--complete") == 0) {
        complete_print(program, (Operands){argv + 2, (size_t)argc - 2});
        return EXIT_NOTHING_FOUND;
    }
    const char *name = help ? argv[2] : first;
    chosen = syntax_find_command(program, name);
    if (!chosen) {
        return refuse_command(program, name);
    }
    snprintf(invocation, sizeof invocation, "%s %s", program->name, chosen->name);
    return help ? chosen->run(2, (char *[]){argv[2], "--help", NULL})
                : chosen->run(argc - 1, argv + 1);
}

int cli_finish(int status) {
    if (fflush(stdout) != 0) {
        Error error;
        error_set(&error, ERROR_MACHINE, "cannot write the results: %s", strerror(errno));
        return cli_fail(&error);
    }
    return status;
}

// std::set_new_handler. SPIRV-Tools and glslang would abort on std::bad_alloc.
typedef void NewHandler(void);
NewHandler *set_new_handler(NewHandler *handler) __asm__("_ZSt15set_new_handlerPFvvE");

static void *allocate_json(size_t size) {
    return mem_zeroed(size, 1);
}

int cli_main(const Program *program, int argc, char **argv) {
    snprintf(invocation, sizeof invocation, "%s", program->name);
    signal(SIGXFSZ, SIG_IGN); // so that a write past `ulimit -f` fails, and gets its message
    set_new_handler(out_of_memory);
    json_set_alloc_funcs(allocate_json, free);
    return cli_finish(dispatch(program, argc, argv));
}

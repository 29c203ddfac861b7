// Man pages, in the macros of man(7), from the same tables as --help.
#include "cli/syntax.h"

#include <ctype.h>

// groff_char(7): these characters would come out as typographer's marks, which no shell reads.
static void print_character(char character) {
    static const char *const ESCAPES[128] = {
        ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['`'] = "\\(ga",
        ['"'] = "\\(dq", ['~'] = "\\(ti", ['^'] = "\\(ha",
    };
    const char *escape = isascii(character) ? ESCAPES[(int)character] : NULL;
    if (escape) {
        fputs(escape, stdout);
    } else {
        putchar(character);
    }
}

// Whole lines. In prose, `this` becomes bold and an empty line begins a paragraph.
static void print_lines(const char *text, bool prose) {
    bool bold = false;
    char previous = '\n';
    for (; *text; previous = *text++) {
        if (previous == '\n' && (*text == '.' || (*text == '\n' && prose))) {
            fputs(*text == '.' ? "\\&" : ".PP", stdout);
        }
        if (prose && *text == '`') {
            bold = !bold;
            fputs(bold ? "\\fB" : "\\fR", stdout);
        } else {
            print_character(*text);
        }
    }
    if (previous != '\n') {
        putchar('\n');
    }
}

static void print_opening(const char *summary, const Usage *usage) {
    char *page = text_copy(cli_invocation());
    text_replace(&page, " ", "-");
    printf(".TH ");
    for (const char *letter = page; *letter; letter++) {
        putchar(toupper((unsigned char)*letter));
    }
    // Neither stretched nor hyphenated: much of the text is there to be copied.
    printf(" 1 \"\" \"wavefuzz %s\"\n.nr HY 0\n.nh\n.ds AD l\n.ad l\n", WAVEFUZZ_VERSION);
    printf(".SH NAME\n%s \\- ", page);
    free(page);
    print_lines(summary, true);
    printf(".SH SYNOPSIS\n.B %s\n", cli_invocation());
    print_lines(usage->synopsis, false);
    printf(".SH DESCRIPTION\n");
    print_lines(usage->description, true);
}

static void print_examples(const char *examples) {
    if (examples) {
        printf(".SH EXAMPLES\n.EX\n");
        print_lines(examples, false);
        printf(".EE\n");
    }
}

static void print_flag(const Flag *flag) {
    printf(".TP\n");
    if (flag->letter) {
        printf("\\fB\\-%c\\fR, ", flag->letter);
    }
    char *term = text_format("`--%s`%s%s", flag->name, flag->value ? " " : "",
                             flag->value ? flag->value : "");
    print_lines(term, true);
    free(term);
    print_lines(flag->help, true);
}

void manual_print_command(const Syntax *syntax) {
    // A program without commands is summed up by the first clause of its description.
    const char *description = syntax->usage->description;
    char *clause = text_format("%.*s", (int)strcspn(description, ",.;:\n"), description);
    print_opening(cli_command() ? cli_command()->summary : clause, syntax->usage);
    free(clause);
    for (size_t i = 0; i < syntax->group_count; i++) {
        printf("%s", i == 0 ? ".SH OPTIONS\n" : "");
        if (strcmp(syntax->groups[i].title, "Options") != 0) {
            printf(".SS %s\n", syntax->groups[i].title);
        }
        for (const Flag *flag = syntax->groups[i].flags; flag->name; flag++) {
            print_flag(flag);
        }
    }
    print_examples(syntax->usage->examples);
    printf(".SH SEE ALSO\n.BR wavefuzz (1),\n.BR triage (1)\n");
}

void manual_print_program(const Program *program) {
    static const Flag FLAGS[] = {
        {.name = "help", .letter = 'h', .help = "print a summary, or after a command its options"},
        {.name = "version", .help = "print the version, and those of the libraries"},
        {.name = "man", .help = "print this page, or after a command its page, in roff"},
        {.name = "complete",
         .value = "WORD...",
         .help = "print what the last word could become, for the shell's completion"},
    };
    print_opening(program->summary,
                  &(Usage){.synopsis = PROGRAM_SYNOPSIS, .description = program->description});
    printf(".SH COMMANDS\n");
    for (size_t i = 0; i < program->command_count; i++) {
        printf(".TP\n.BR %s\\-%s (1)\n", program->name, program->commands[i].name);
        print_lines(program->commands[i].summary, true);
    }
    printf(".SH OPTIONS\n");
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        print_flag(&FLAGS[i]);
    }
    printf(".SH EXIT STATUS\n" EXIT_STATUSES ".SH ENVIRONMENT\n"
           ".TP\n.B NO_COLOR\nIf it is set and not empty, output has no colour.\n"
           ".TP\n.B TMPDIR\nWhere the files that are handed to other programs go.\n"
           ".TP\n.BR VK_DRIVER_FILES \", \" __EGL_VENDOR_LIBRARY_FILENAMES\n"
           "Use only the drivers with these manifests, for Vulkan and for OpenGL.\n");
    print_examples(program->examples);
    printf(".SH SEE ALSO\nThe manual is in\n.I share/doc/wavefuzz\nunder the install's prefix.\n");
}

// What every command shares: flags, help, errors, exit statuses and output for terminals.
//
//     static const Flag FLAGS[] = {
//         {"count", 'n', "K", "how many programs", flag_count, offsetof(Options, count)},
//         {0},
//     };
//     Operands operands = cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &options}));
#pragma once

#include "base/base.h"

#include <jansson.h>
#include <signal.h>

// The other two exit statuses are the ErrorKinds.
enum {
    EXIT_NOTHING_FOUND = 0,
    EXIT_FOUND = 1,
};

// Reads a flag's value into `field`. `text` lives as long as the program, and is NULL for a flag
// without a value. cli_parse puts the flag's name before an error.
typedef bool FlagParser(const char *text, void *field, Error *error);

typedef struct {
    const char *name;  // without the dashes; NULL ends a table
    char letter;       // or 0
    const char *value; // what --help calls its value; NULL if it takes none
    const char *help;  // one phrase; it is wrapped as needed
    FlagParser *parse;
    size_t offset; // of `field` in the group's settings; 0 gives a parser the whole of them
} Flag;

typedef VEC(const char *) Texts;

FlagParser flag_true;     // bool
FlagParser flag_false;    // bool
FlagParser flag_text;     // const char *
FlagParser flag_texts;    // Texts, for a flag that may be repeated; the command frees the array
FlagParser flag_u32;      // uint32_t
FlagParser flag_count;    // uint32_t, from 1
FlagParser flag_u64;      // uint64_t
FlagParser flag_duration; // double: more than 0 seconds, as in "90", "1.5s", "10m", "8h", "2d"

// Flags that belong together, and where their values go. Commands compose them.
typedef struct {
    const char *title; // its heading in --help
    const Flag *flags;
    void *settings;
} FlagGroup;

// Expands to the two arguments `groups, count`.
#define FLAG_GROUPS(...) (FlagGroup[]){__VA_ARGS__}, COUNT_OF(((FlagGroup[]){__VA_ARGS__}))

typedef struct {
    const char *synopsis;    // what follows the command's name: "DIR [ID] [OPTIONS]"
    const char *description; // whole lines, printed as they are
    const char *examples;    // likewise, but indented
    size_t min_operands;
    size_t max_operands;
} Usage;

// The arguments that are not flags. items[count] is NULL.
typedef struct {
    char **items;
    size_t count;
} Operands;

// argv[0] is the command's name. After --help, --man or --version it exits with 0, and after bad
// usage with 2. A command calls it before it does anything else: completion also ends here.
Operands cli_parse(int argc, char **argv, const Usage *usage, const FlagGroup *groups,
                   size_t group_count);

// Decimal or 0x hexadecimal, from `least` to `most`, with no sign and nothing around it.
bool cli_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                      Error *error);
// The name that `typed` is probably a typo for, or NULL.
const char *cli_nearest(const char *typed, const char *const *names, size_t count);

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} Command;

typedef struct {
    const char *name;
    const char *summary;
    const char *description;
    const char *examples;
    const Command *commands;
    size_t command_count;
} Program;

// Runs the command that argv[1] names, or answers --help, --version, --man or --complete. Gives
// the exit status.
int cli_main(const Program *program, int argc, char **argv);

// These print a line on stderr, after the program's and the command's name. The first two give the
// exit status: `return cli_fail(&error);`.
int cli_fail(const Error *error);
int cli_usage_error(const char *format, ...) PRINTF_LIKE(1);
void cli_warn(const char *format, ...) PRINTF_LIKE(1);
// Until it is given NULL, they name this place, such as FILE:LINE, for flags that come from a file.
void cli_set_place(const char *text);

// From now on SIGINT, SIGTERM and SIGHUP set the flag that this returns; a later one ends the
// program.
const volatile sig_atomic_t *cli_catch_interrupts(void);

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_BAD,
} Style;

// Whether a line may be redrawn there.
bool cli_is_terminal(FILE *stream);
// Its columns; 80 where that is not known.
int cli_width(FILE *stream);
// The escape sequence; "" unless the stream is a terminal and NO_COLOR is unset or empty.
const char *cli_style(FILE *stream, Style style);
// As fprintf, for text from users or drivers: control characters other than newline and tab are
// spelled out as \xNN, so that they cannot drive the terminal.
void cli_print(FILE *stream, const char *format, ...) PRINTF_LIKE(2);
// These print on stdout: a bold line, after an empty one if `spaced`; and each line of a text.
void cli_print_heading(const char *title, bool spaced);
void cli_print_indented(const char *text, int indent);
// One word for a POSIX shell, quoted only if it must be, for commands that users copy.
ALLOCATOR char *cli_shell_word(const char *text);
// Prints it on stdout, and drops the reference.
void cli_print_json(json_t *value);

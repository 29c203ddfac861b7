// A command's usage and flags, and the three ways to tell users of them: --help, man pages and
// completion. Private to cli/.
#pragma once

#include "cli/cli.h"

#define PROGRAM_SYNOPSIS "COMMAND [ARGUMENTS]"
#define EXIT_STATUSES                                                           \
    "0 nothing found, 1 something found, 2 bad usage or input, 3 the machine\n" \
    "lacks something.\n"

// What a command gives to cli_parse.
typedef struct {
    const Usage *usage;
    const FlagGroup *groups;
    size_t group_count;
} Syntax;

// "wavefuzz fuzz", or just "wavefuzz" before a command is chosen.
const char *cli_invocation(void);
// NULL until one is chosen, and in a program that has no commands.
const Command *cli_command(void);
// Gives `status`, unless what was printed on stdout cannot be written.
int cli_finish(int status);
// NULL for an unknown name.
const Command *syntax_find_command(const Program *program, const char *name);

typedef void Describer(const Syntax *syntax, const void *context);
// Only a running command knows its flags. This runs it as far as cli_parse, which then calls
// `describe` and exits.
void syntax_describe(const Command *command, Describer *describe, const void *context);

void help_print_program(const Program *program);
void help_print_command(const Syntax *syntax);
void help_print_version(void);

// These print a page in roff.
void manual_print_program(const Program *program);
void manual_print_command(const Syntax *syntax);

// `words` follow the program's name, still quoted as they were typed, and the last is to be
// completed. Prints "files", "directories", or "words" and then one on each line, with a space
// after it unless more must follow.
void complete_print(const Program *program, Operands words);

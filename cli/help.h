// What the help of a program and that of its commands share. Private to cli/.
#pragma once

#include "cli/cli.h"

// "wavefuzz fuzz", or just "wavefuzz" before a command is chosen.
const char *cli_invocation(void);
void cli_print_heading(const char *title);
// Nothing for NULL.
void cli_print_examples(const char *examples);

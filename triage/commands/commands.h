// The commands of `triage`. Each gets its own name as argv[0], and gives the exit status.
#pragma once

#include "cli/cli.h"

int command_add(int argc, char **argv);
int command_baseline(int argc, char **argv);
int command_catalogue(int argc, char **argv);
int command_export(int argc, char **argv);
int command_list(int argc, char **argv);
int command_mark(int argc, char **argv);
int command_merge(int argc, char **argv);
int command_reduce(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_report(int argc, char **argv);
int command_rewrite(int argc, char **argv);
int command_show(int argc, char **argv);

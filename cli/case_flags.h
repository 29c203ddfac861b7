// A user's file and the flags that describe its dispatch, as `wavefuzz run` and `triage add` take.
#pragma once

#include "program/case.h"
#include "program/source.h"

// {0} is no flags. The strings are the command line's own.
typedef struct {
    SourceOptions source;
    Strings buffers;
    Strings push_constants;
    Strings spec_constants;
    Strings addresses;
    uint32_t groups[3]; // 0: not given
    SubgroupControl subgroup;
} CaseFlags;

// Loads the file, validates it, and gives it every buffer and constant that it uses.
bool case_from_flags(const char *path, const CaseFlags *flags, Case *test, Error *error);
void case_flags_free(CaseFlags *flags);

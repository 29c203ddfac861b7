// A finding as a folder for a bug report, which needs nothing of ours. See docs/reports.md.
#pragma once

#include "store/finding.h"
#include "triage/export/remarks.h"

typedef struct {
    BackendOptions backend;
    bool no_rerun;        // run no driver, translator of the finding's, or compiler
    bool lean;            // leave out repro.c and repro.hlsl
    const char *compiler; // the command for repro.c; NULL: "cc"
    const char *amber;    // Amber's executable; NULL: "amber", if there is one
    // The exported folder that the finding was read from, or NULL. What was seen of it then is kept
    // where it cannot be checked again.
    const char *former;
    bool only_rewrites; // with `former` and `no_rerun`: translate nothing that the folder lacks
    Remarks remarks;
} ExportOptions;

// Makes the directory, and treats what it holds as export_install does. `summary` gets a line for
// each file, which says whether it shows the bug. Unless the finding's title was given, it is
// worded anew, for the repro as it is exported.
bool export_finding(Finding *finding, const char *directory, const ExportOptions *options,
                    char **summary, Error *error);

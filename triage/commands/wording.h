// --title, --cause and the remarks: what a person has found out about a bug, for its report.
#pragma once

#include "cli/cli.h"
#include "store/finding.h"
#include "triage/export/remarks.h"

typedef struct {
    const char *title;
    const char *cause;
    const char *remarks[REMARK_COUNT];
    Texts versions;
} Wording;

FlagGroup wording_flags(Wording *wording);
// "-" takes back what was given before.
void wording_apply(const Wording *wording, Finding *finding);
// The remarks of an exported folder, or none for NULL, with these applied likewise.
Remarks wording_remarks(const Wording *wording, const char *folder);

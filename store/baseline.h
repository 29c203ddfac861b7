// A text file of accepted findings, one a line. docs/formats.md describes it.
#pragma once

#include "store/finding.h"

typedef struct {
    FindingId id;
    // It stands for that id alone. Otherwise, as on a line in release 0.2's format, it also stands
    // for each finding that has it among its coarse ids.
    bool exact;
    FindingIds coarse_ids; // of an exact one: all that a failure has until it is reduced
} BaselineEntry;

typedef VEC(BaselineEntry) Baseline;

bool baseline_read(const char *path, Baseline *baseline, Error *error);
void baseline_free(Baseline *baseline);
bool baseline_entry_matches(const BaselineEntry *entry, const Finding *finding);
bool baseline_has(const Baseline *baseline, const Finding *finding);
// Closed findings are left out, so that their return fails a run.
ALLOCATOR char *baseline_text(const Findings *findings);

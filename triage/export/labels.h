// What a reduced repro shows its bug to need. docs/bugs.md has the rules.
#pragma once

#include "store/finding.h"

typedef struct {
    bool subgroup_op;
    bool divergence; // lanes of one subgroup take different paths
} BugLabels;

// `test` is what the blamed step gets. False where its module cannot be read.
bool labels_derive(const Finding *finding, const Case *test, BugLabels *labels);
json_t *labels_to_json(BugLabels labels);
// False where the finding.json has none.
bool labels_from_record(const json_t *record, BugLabels *labels);

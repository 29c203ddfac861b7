// What a reduced repro shows its bug to need. docs/bugs.md has the rules.
#pragma once

#include "store/finding.h"

typedef struct {
    bool subgroup_op;
    bool divergence; // lanes of one subgroup take different paths
} Traits;

// `test` is what the blamed step gets. False where its module cannot be read.
bool traits_derive(const Finding *finding, const Case *test, Traits *traits);
json_t *traits_to_json(Traits traits);
// False where the finding.json has none.
bool traits_from_record(const json_t *record, Traits *traits);

// What people have found out about a bug, beside its title and cause. Only its folder keeps that.
#pragma once

#include "base/arguments.h"

#include <jansson.h>

typedef enum {
    REMARK_NOTE,
    REMARK_AGREES,
    REMARK_ARGUABLE,
    REMARK_FIXED_IN,
    REMARK_REPORTED,     // a web address
    REMARK_UPSTREAM,     // what a search of upstream found
    REMARK_SEARCHED,     // its date
    REMARK_SHARED_WITH,  // components, with commas between
    REMARK_DUPLICATE_OF, // a folder's name
    REMARK_SUBGROUP_OP,  // "yes" or "no", in place of the derived label
    REMARK_DIVERGENCE,   // likewise
    REMARK_COUNT,
} Remark;

// It owns its texts. {0} is none.
typedef struct {
    char *texts[REMARK_COUNT]; // NULL where nothing is said
    Arguments versions;        // that are affected too, for an export to add to those that it knows
} Remarks;

// Whether the text has the form that this remark takes.
bool remark_check(Remark remark, const char *text, Error *error);
// Those of a finding.json, which may be NULL. One of the wrong form is left out.
Remarks remarks_from_record(const json_t *record);
json_t *remarks_to_json(const Remarks *remarks);
// The components of REMARK_SHARED_WITH.
Arguments remarks_sharers(const Remarks *remarks);
void remarks_free(Remarks *remarks);

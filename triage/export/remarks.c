#include "triage/export/remarks.h"

#include "base/json.h"
#include "store/finding.h"

#include <time.h>

static const char *const KEYS[REMARK_COUNT] = {
    [REMARK_NOTE] = "note",
    [REMARK_AGREES] = "agrees",
    [REMARK_ARGUABLE] = "arguable",
    [REMARK_FIXED_IN] = "fixed_in",
    [REMARK_REPORTED] = "reported",
    [REMARK_UPSTREAM] = "upstream",
    [REMARK_SEARCHED] = "searched",
    [REMARK_SHARED_WITH] = "shared_with",
    [REMARK_DUPLICATE_OF] = "duplicate_of",
    [REMARK_SUBGROUP_OP] = "subgroup_op",
    [REMARK_DIVERGENCE] = "divergence",
};

static bool is_date(const char *text) {
    const char *end = strptime(text, "%Y-%m-%d", &(struct tm){0});
    return end && !*end;
}

bool remark_check(Remark remark, const char *text, Error *error) {
    if (!*text) {
        return FAIL(error, ERROR_INPUT, "it is empty; '-' takes it back");
    }
    switch (remark) {
    case REMARK_REPORTED:
        return (is_web_address(text) && !strpbrk(text, "<>()|\\`\"")) ||
               FAIL(error, ERROR_INPUT, "'%.80s' is no plain http or https address", text);
    case REMARK_SEARCHED:
        return is_date(text) ||
               FAIL(error, ERROR_INPUT, "'%.80s' is no date such as 2026-01-31", text);
    case REMARK_SUBGROUP_OP:
    case REMARK_DIVERGENCE:
        return strcmp(text, "yes") == 0 || strcmp(text, "no") == 0 ||
               FAIL(error, ERROR_INPUT, "'%.80s' is neither yes nor no", text);
    default:
        return true;
    }
}

Remarks remarks_from_record(const json_t *record) {
    Remarks remarks = {0};
    for (Remark remark = 0; remark < REMARK_COUNT; remark++) {
        const char *text = json_text_at(json_object_get(record, "remarks"), KEYS[remark]);
        if (text && remark_check(remark, text, &(Error){0})) {
            remarks.texts[remark] = text_copy(text);
        }
    }
    return remarks;
}

json_t *remarks_to_json(const Remarks *remarks) {
    json_t *json = json_object();
    for (Remark remark = 0; remark < REMARK_COUNT; remark++) {
        if (remarks->texts[remark]) {
            json_object_set_new(json, KEYS[remark], json_text(remarks->texts[remark]));
        }
    }
    return json;
}

Arguments remarks_sharers(const Remarks *remarks) {
    Arguments names = {0};
    char *list = text_copy(remarks->texts[REMARK_SHARED_WITH]);
    for (char *rest = list; rest;) {
        const char *name = strsep(&rest, ", ");
        if (*name) {
            arguments_add(&names, "%s", name);
        }
    }
    free(list);
    return names;
}

void remarks_free(Remarks *remarks) {
    for (Remark remark = 0; remark < REMARK_COUNT; remark++) {
        free(remarks->texts[remark]);
    }
    arguments_free(&remarks->versions);
    *remarks = (Remarks){0};
}

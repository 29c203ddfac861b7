// Closing findings that a build has fixed, and splitting those that it has fixed in part.
#include "store/findings_table.h"

#include <time.h>

static void close_finding(Store *store, FindingId id, const char *build) {
    db_execute(store,
               "INSERT INTO fixes VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET"
               " (build, time, regressed) = (excluded.build, excluded.time, 0) WHERE regressed",
               WITH(SQL_TEXT(id.text), SQL_TEXT(build), SQL_INTEGER(time(NULL))));
}

bool store_fix(Store *store, FindingId id, const char *build, Error *error) {
    close_finding(store, findings_begin_change(store, id), build);
    return db_end(store, error);
}

bool store_reopen(Store *store, FindingId id, Error *error) {
    id = findings_begin_change(store, id);
    db_execute(store, "UPDATE fixes SET regressed = 1 WHERE finding = ?", WITH(SQL_TEXT(id.text)));
    return db_end(store, error);
}

static bool holds(const Finding *finding, const Repro *repro) {
    for (size_t i = 0; i < finding_variant_count(finding); i++) {
        if (repro_is_same(finding_variant(finding, i), repro)) {
            return true;
        }
    }
    return false;
}

bool store_split(Store *store, FindingId from, const Finding *part, Error *error) {
    from = findings_begin_change(store, from);
    Finding whole = findings_read_one(store, from);
    ChosenRepros kept = {0};
    FOR_EACH (variant, &whole.variants) {
        if (!holds(part, variant)) {
            VEC_PUSH(&kept, variant);
        }
    }
    findings_write_variants(store, from, &kept);
    // The stored output hashes could belong to either finding, so they are dropped.
    db_execute(store, "DELETE FROM outputs WHERE finding = ?", WITH(SQL_TEXT(from.text)));
    bool is_new = false;
    FindingId id = findings_put(store, part, &is_new);
    for (size_t i = 0; i < finding_variant_count(part); i++) {
        findings_count_hit(store, id, &finding_variant(part, i)->route);
    }
    if (part->fixed_by) {
        close_finding(store, id, part->fixed_by);
    }
    VEC_FREE(&kept);
    finding_free(&whole);
    return db_end(store, error);
}

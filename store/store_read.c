// Reading findings from the index.
#include "store/findings_table.h"

#define FINDING_COLUMNS                                                                      \
    "id, verdict, signature, title, origin, test_command, hints, reduced, stop, first_seen," \
    " last_seen, status, reference, note, against, shared"

FindingId findings_column_id(Query *row, int column) {
    FindingId id = {0};
    const unsigned char *text = sqlite3_column_text(row, column);
    snprintf(id.text, sizeof id.text, "%s", text ? (const char *)text : "");
    return id;
}

FindingId findings_resolve(Store *store, FindingId id) {
    FindingId found = {0};
    for (Query *row = db_query(store,
                               "SELECT id FROM findings WHERE id = ?1"
                               " UNION SELECT finding FROM aliases WHERE id = ?1",
                               WITH(SQL_TEXT(id.text)));
         db_next(store, row);) {
        found = findings_column_id(row, 0);
    }
    return found;
}

static void read_repros(Store *store, Finding *finding) {
    for (Query *row = db_query(
             store, "SELECT description, data, kind FROM repros WHERE finding = ? ORDER BY rowid",
             WITH(SQL_TEXT(finding->id.text)));
         db_next(store, row);) {
        json_t *description = db_json(row, 0);
        Bytes blob = {0};
        const void *data = sqlite3_column_blob(row, 1);
        VEC_APPEND(&blob, data, (size_t)sqlite3_column_bytes(row, 1));
        const char *kind = (const char *)sqlite3_column_text(row, 2);
        Repro repro;
        Error error;
        if (!repro_unpack(description, &blob, &repro, &error)) {
            error_prefix(&error, "finding %s", finding->id.text);
            db_damaged(store, error.message);
        } else if (strcmp(kind, "original") == 0) {
            finding->original = repro;
        } else if (strcmp(kind, "smallest") == 0) {
            finding->smallest = repro;
        } else {
            VEC_PUSH(&finding->variants, repro);
        }
        json_decref(description);
        VEC_FREE(&blob);
    }
}

static void read_coarse_ids(Store *store, Finding *finding) {
    for (Query *row = db_query(store, "SELECT id FROM coarse_ids WHERE finding = ? ORDER BY id",
                               WITH(SQL_TEXT(finding->id.text)));
         db_next(store, row);) {
        VEC_PUSH(&finding->coarse_ids, findings_column_id(row, 0));
    }
}

static void read_former_ids(Store *store, Finding *finding) {
    for (Query *row = db_query(store, "SELECT id FROM aliases WHERE finding = ? ORDER BY id",
                               WITH(SQL_TEXT(finding->id.text)));
         db_next(store, row);) {
        VEC_PUSH(&finding->former_ids, findings_column_id(row, 0));
    }
}

static void read_fix(Store *store, Finding *finding) {
    for (Query *row = db_query(store, "SELECT build, time, regressed FROM fixes WHERE finding = ?",
                               WITH(SQL_TEXT(finding->id.text)));
         db_next(store, row);) {
        finding->fixed_by = db_text(row, 0);
        finding->fixed_at = sqlite3_column_int64(row, 1);
        finding->regression = db_count(row, 2) != 0;
    }
}

static void read_sightings(Store *store, Finding *finding) {
    for (Query *row = db_query(store,
                               "SELECT route, sum(hits), sum(hits * (writer = ?)) FROM sightings"
                               " WHERE finding = ? GROUP BY route ORDER BY 2 DESC, 1",
                               WITH(SQL_TEXT(store->writer), SQL_TEXT(finding->id.text)));
         db_next(store, row);) {
        VEC_PUSH(&finding->sightings, (Sighting){db_text(row, 0), db_count(row, 1)});
        finding->hits += db_count(row, 1);
        finding->own_hits += db_count(row, 2);
    }
}

// `row` has the FINDING_COLUMNS.
static Finding read_finding(Store *store, Query *row) {
    Finding finding = {
        .id = findings_column_id(row, 0),
        .signature = db_text(row, 2),
        .title = db_text(row, 3),
        .origin = db_text(row, 4),
        .test_command = db_text(row, 5),
        .hints = db_json(row, 6),
        .reduced = db_count(row, 7) != 0,
        .stop = db_text(row, 8),
        .first_seen = sqlite3_column_int64(row, 9),
        .last_seen = sqlite3_column_int64(row, 10),
        .reference = db_text(row, 12),
        .note = db_text(row, 13),
        .against = db_text(row, 14),
        .shared = db_count(row, 15) != 0,
    };
    read_repros(store, &finding);
    read_sightings(store, &finding);
    if (db_has_fixes(store)) {
        read_coarse_ids(store, &finding);
        read_former_ids(store, &finding);
        read_fix(store, &finding);
    }
    if (!verdict_from_name((const char *)sqlite3_column_text(row, 1), &finding.verdict) ||
        !finding_status_from_name((const char *)sqlite3_column_text(row, 11), &finding.status) ||
        finding.original.test.spirv.count == 0) {
        db_damaged(store, "a finding lacks its verdict, its status or its case");
    }
    return finding;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    if (a->verdict != b->verdict) {
        return a->verdict > b->verdict ? -1 : 1;
    }
    int blame = strcmp(a->original.blame.component.name, b->original.blame.component.name);
    if (blame != 0 || a->first_seen == b->first_seen) {
        return blame != 0 ? blame : strcmp(a->id.text, b->id.text);
    }
    return a->first_seen < b->first_seen ? -1 : 1;
}

Findings findings_read(Store *store, const char *beginning) {
    Findings findings = {0};
    // Former ids are many, and seldom meant, so they count only where no present id matches.
    static const char *const QUERIES[] = {
        "SELECT " FINDING_COLUMNS " FROM findings WHERE instr(id, lower(?)) = 1",
        "SELECT " FINDING_COLUMNS " FROM findings"
        " WHERE id IN (SELECT finding FROM aliases WHERE instr(aliases.id, lower(?)) = 1)",
    };
    for (size_t i = 0; i < COUNT_OF(QUERIES) && findings.count == 0; i++) {
        for (Query *row = db_query(store, QUERIES[i], WITH(SQL_TEXT(beginning)));
             db_next(store, row);) {
            VEC_PUSH(&findings, read_finding(store, row));
        }
    }
    return findings;
}

Finding findings_read_one(Store *store, FindingId id) {
    Finding finding = {0};
    id = findings_resolve(store, id);
    for (Query *row = db_query(store, "SELECT " FINDING_COLUMNS " FROM findings WHERE id = ?",
                               WITH(SQL_TEXT(id.text)));
         db_next(store, row);) {
        finding = read_finding(store, row);
    }
    return finding;
}

bool store_find(Store *store, FindingId id, Finding *finding, Error *error) {
    db_begin_read(store);
    *finding = findings_read_one(store, id);
    if (!db_end(store, error)) {
        finding_free(finding);
        return false;
    }
    return true;
}

static bool read_findings(Store *store, const char *beginning, Findings *findings, Error *error) {
    db_begin_read(store);
    *findings = findings_read(store, beginning);
    if (!db_end(store, error)) {
        findings_free(findings);
        return false;
    }
    if (findings->count > 1) {
        qsort(findings->items, findings->count, sizeof *findings->items, compare_findings);
    }
    return true;
}

bool store_list(Store *store, Findings *findings, Error *error) {
    return read_findings(store, "", findings, error);
}

bool store_get(Store *store, const char *id, Finding *finding, Error *error) {
    Findings matches;
    if (!read_findings(store, id, &matches, error)) {
        return false;
    }
    if (matches.count == 1) {
        *finding = matches.items[0];
        VEC_FREE(&matches);
        return true;
    }
    if (matches.count == 0) {
        error_set(error, ERROR_INPUT, "%s has no finding '%s'; `triage list` gives the ids",
                  store->directory, id);
    } else {
        error_set(error, ERROR_INPUT, "'%s' begins the ids of %zu findings, such as %s and %s", id,
                  matches.count, matches.items[0].id.text, matches.items[1].id.text);
    }
    findings_free(&matches);
    return false;
}

bool store_select(Store *store, const char *id, Findings *findings, Error *error) {
    if (!id) {
        return store_list(store, findings, error);
    }
    *findings = (Findings){0};
    Finding finding;
    if (!store_get(store, id, &finding, error)) {
        return false;
    }
    VEC_PUSH(findings, finding);
    return true;
}

bool store_find_output(Store *store, uint64_t hash, FindingId *id, Error *error) {
    *id = (FindingId){0};
    db_begin_read(store);
    for (Query *row =
             db_query(store, "SELECT finding FROM outputs WHERE hash = ?", WITH(SQL_INTEGER(hash)));
         db_next(store, row);) {
        *id = findings_column_id(row, 0);
    }
    return db_end(store, error);
}

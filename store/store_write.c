// Adding findings to the index, and changing them.
#include "store/findings_table.h"

#include <time.h>

enum {
    MAX_OUTPUTS = 256 // for each finding
};

static void write_repro(Store *store, FindingId id, const char *kind, const Repro *repro) {
    Bytes blob;
    char *description = db_json_text(repro_pack(repro, &blob));
    db_execute(store, "INSERT OR REPLACE INTO repros VALUES (?, ?, ?, ?, ?)",
               WITH(SQL_TEXT(id.text), SQL_TEXT(kind), SQL_INTEGER(repro->instructions),
                    SQL_TEXT(description), SQL_BLOB(&blob)));
    free(description);
    VEC_FREE(&blob);
}

void findings_write_variants(Store *store, FindingId id, const ChosenRepros *variants) {
    db_execute(store, "DELETE FROM repros WHERE finding = ? AND kind LIKE 'variant %'",
               WITH(SQL_TEXT(id.text)));
    for (size_t i = 0; i < variants->count; i++) {
        char *kind = text_format("variant %zu", i + 2);
        write_repro(store, id, kind, variants->items[i]);
        free(kind);
    }
}

static bool has_smallest(const Finding *finding) {
    return finding_repro(finding) == &finding->smallest;
}

// What a reduction changes, but for the repro and its title.
static void write_reduction(Store *store, FindingId id, const Finding *finding) {
    char *hints = db_json_text(json_incref(finding->hints));
    db_execute(store, "UPDATE findings SET hints = ?, reduced = ?, stop = ? WHERE id = ?",
               WITH(SQL_TEXT(hints), SQL_INTEGER(finding->reduced), SQL_TEXT(finding->stop),
                    SQL_TEXT(id.text)));
    free(hints);
}

static void write_coarse_ids(Store *store, FindingId id, const Finding *finding) {
    FOR_EACH (coarse, &finding->coarse_ids) {
        db_execute(store, "INSERT OR IGNORE INTO coarse_ids VALUES (?, ?)",
                   WITH(SQL_TEXT(id.text), SQL_TEXT(coarse->text)));
    }
}

// Where a repro that is offered to a stored finding comes from.
typedef enum {
    ORIGIN_OTHER_FAILURE,
    ORIGIN_OWN_REDUCTION, // of the stored finding's first repro
} ReproOrigin;

static bool is_better(const Finding *offered, const Finding *stored, ReproOrigin offer) {
    if (offered->reduced != stored->reduced) {
        return offered->reduced;
    }
    size_t size = finding_repro(offered)->instructions;
    size_t present = finding_repro(stored)->instructions;
    return size == present
               ? offer == ORIGIN_OWN_REDUCTION
               : size < present && finding_is_signed(offered) >= finding_is_signed(stored) &&
                     (has_smallest(offered) || offered->reduced);
}

static bool keeps_first_repro(const Finding *stored, ReproOrigin offer) {
    return offer == ORIGIN_OWN_REDUCTION
               ? stored->status == STATUS_FILED
               : finding_is_marked(stored) || finding_repro(stored)->pinned;
}

// The better of the two first repros comes first, and the other may stay as a variant.
static void offer_repros(Store *store, FindingId id, const Finding *offered, ReproOrigin offer) {
    Finding stored = findings_read_one(store, id);
    Repro newcomer = *finding_repro(offered);
    bool better = is_better(offered, &stored, offer);
    // A marked finding that is merged in keeps the repro that was marked.
    bool marked = offer == ORIGIN_OTHER_FAILURE && finding_is_marked(offered);
    bool replaces =
        marked ? !finding_is_marked(&stored) : better && !keeps_first_repro(&stored, offer);
    newcomer.pinned |= marked;
    if (replaces || (better && offer == ORIGIN_OWN_REDUCTION)) {
        write_reduction(store, id, offered);
        newcomer.pinned |= !replaces;
    }
    if (replaces) {
        db_execute(store, "UPDATE findings SET title = ? WHERE id = ?",
                   WITH(SQL_TEXT(offered->title), SQL_TEXT(id.text)));
    }
    if (replaces && (has_smallest(offered) || offer == ORIGIN_OTHER_FAILURE)) {
        write_repro(store, id, "smallest", &newcomer);
    }
    const Repro *first = replaces ? &newcomer : finding_repro(&stored);
    const Repro *second = replaces ? finding_repro(&stored) : &newcomer;
    ChosenRepros variants = {0};
    FOR_EACH (variant, &stored.variants) {
        variants_offer(&variants, first, variant);
    }
    if (offer == ORIGIN_OWN_REDUCTION
            ? better && !replaces
            : second->pinned || finding_is_signed(replaces ? &stored : offered)) {
        variants_offer(&variants, first, second);
    }
    FOR_EACH (variant, &offered->variants) {
        variants_offer(&variants, first, variant);
    }
    findings_write_variants(store, id, &variants);
    write_coarse_ids(store, id, offered);
    VEC_FREE(&variants);
    finding_free(&stored);
}

static void add_alias(Store *store, FindingId alias, FindingId id) {
    db_execute(store, "INSERT OR REPLACE INTO aliases VALUES (?, ?)",
               WITH(SQL_TEXT(alias.text), SQL_TEXT(id.text)));
}

static void insert_finding(Store *store, const Finding *finding) {
    FindingId id = finding->id;
    db_execute(store,
               "INSERT INTO findings (id, verdict, signature, title, origin, test_command,"
               " reduced, first_seen, last_seen) VALUES (?, ?, ?, ?, ?, ?, 0, ?7, ?7)",
               WITH(SQL_TEXT(id.text), SQL_TEXT(verdict_name(finding->verdict)),
                    SQL_TEXT(finding->signature), SQL_TEXT(finding->title),
                    SQL_TEXT(finding->origin), SQL_TEXT(finding->test_command),
                    SQL_INTEGER(time(NULL))));
    write_repro(store, id, "original", &finding->original);
    if (has_smallest(finding)) {
        write_repro(store, id, "smallest", &finding->smallest);
    }
    write_reduction(store, id, finding);
    write_coarse_ids(store, id, finding);
    ChosenRepros variants = {0};
    FOR_EACH (variant, &finding->variants) {
        VEC_PUSH(&variants, variant);
    }
    findings_write_variants(store, id, &variants);
    VEC_FREE(&variants);
}

FindingId findings_put(Store *store, const Finding *finding, bool *is_new) {
    FindingId id = findings_resolve(store, finding->id);
    *is_new = !*id.text;
    if (*is_new) {
        insert_finding(store, finding);
        return finding->id;
    }
    offer_repros(store, id, finding, ORIGIN_OTHER_FAILURE);
    return id;
}

void findings_fold(Store *store, FindingId from, FindingId into) {
    static const char *const STEPS[] = {
        "INSERT INTO sightings SELECT ?2, route, writer, hits FROM sightings WHERE finding = ?1"
        " ON CONFLICT DO UPDATE SET hits = hits + excluded.hits",
        "UPDATE outputs SET finding = ?2 WHERE finding = ?1",
        "UPDATE aliases SET finding = ?2 WHERE finding = ?1",
        "UPDATE fixes SET regressed = 1 WHERE finding = ?2"
        " AND time <= (SELECT last_seen FROM findings WHERE id = ?1)",
        "UPDATE findings SET (first_seen, last_seen) = (SELECT min(first_seen), max(last_seen)"
        " FROM findings WHERE id IN (?1, ?2)) WHERE id = ?2",
        "UPDATE findings SET reference = ?2 WHERE status = 'duplicate' AND reference = ?1",
        "UPDATE findings SET status = 'open', reference = NULL WHERE id = ?2 AND reference = ?2",
        "DELETE FROM findings WHERE id = ?1 AND id != ?2",
    };
    Finding folded = findings_read_one(store, from);
    if (finding_is_signed(&folded)) {
        offer_repros(store, into, &folded, ORIGIN_OTHER_FAILURE);
    }
    finding_free(&folded);
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        db_execute(store, STEPS[i], WITH(SQL_TEXT(from.text), SQL_TEXT(into.text)));
    }
    add_alias(store, from, into);
}

void findings_count_hit(Store *store, FindingId id, const Route *route) {
    char *text = route->executor.name ? route_text(route) : NULL;
    db_execute(store,
               "INSERT INTO sightings VALUES (?, coalesce(?, 'test-command'), ?, 1)"
               " ON CONFLICT DO UPDATE SET hits = hits + 1",
               WITH(SQL_TEXT(id.text), SQL_TEXT(text), SQL_TEXT(store->writer)));
    db_execute(store, "UPDATE findings SET last_seen = ? WHERE id = ?",
               WITH(SQL_INTEGER(time(NULL)), SQL_TEXT(id.text)));
    db_execute(store, "UPDATE fixes SET regressed = 1 WHERE finding = ?", WITH(SQL_TEXT(id.text)));
    free(text);
}

FindingId findings_begin_change(Store *store, FindingId id) {
    db_begin_write(store);
    FindingId present = findings_resolve(store, id);
    if (!*present.text) {
        Error error;
        error_set(&error, ERROR_INPUT, "%s has no finding '%s'", store->directory, id.text);
        db_fail(store, &error);
    }
    return present;
}

bool store_add(Store *store, Finding *finding, bool *is_new, Error *error) {
    bool made = false;
    db_begin_write(store);
    finding->id = findings_put(store, finding, &made);
    findings_count_hit(store, finding->id, &finding->original.route);
    if (is_new) {
        *is_new = made;
    }
    return db_end(store, error);
}

static bool is_marked(Store *store, FindingId id) {
    Finding finding = findings_read_one(store, id);
    bool marked = finding_is_marked(&finding);
    finding_free(&finding);
    return marked;
}

// A marked finding takes its new signature, but keeps its id. Says whether it stays alone: another
// finding of that signature is folded into it, unless that is marked too.
static bool sign_marked(Store *store, FindingId id, const Finding *finding) {
    db_execute(store, "UPDATE findings SET signature = ? WHERE id = ?",
               WITH(SQL_TEXT(finding->signature), SQL_TEXT(id.text)));
    db_execute(store, "DELETE FROM coarse_ids WHERE finding = ?", WITH(SQL_TEXT(id.text)));
    offer_repros(store, id, finding, ORIGIN_OWN_REDUCTION);
    FindingId other = finding_is_signed(finding) ? findings_resolve(store, finding->id) : id;
    if (!*other.text) {
        add_alias(store, finding->id, id);
    } else if (!finding_id_equals(other, id) && !is_marked(store, other)) {
        findings_fold(store, other, id);
        return false;
    }
    return true;
}

bool store_update(Store *store, FindingId former, Finding *finding, bool *is_new, Error *error) {
    former = findings_begin_change(store, former);
    bool alone = true;
    FindingId id = former;
    if (finding_id_equals(findings_resolve(store, finding->id), former)) {
        offer_repros(store, former, finding, ORIGIN_OWN_REDUCTION);
    } else if (is_marked(store, former)) {
        alone = sign_marked(store, former, finding);
    } else {
        id = findings_put(store, finding, &alone);
        findings_fold(store, former, id);
    }
    finding->id = id;
    if (is_new) {
        *is_new = alone;
    }
    return db_end(store, error);
}

bool store_name(Store *store, FindingId id, FindingId name, Error *error) {
    id = findings_begin_change(store, id);
    if (!*findings_resolve(store, name).text) {
        add_alias(store, name, id);
    }
    return db_end(store, error);
}

bool store_hit(Store *store, FindingId id, const Route *route, bool *regressed, Error *error) {
    id = findings_begin_change(store, id);
    *regressed = db_integer(store, "SELECT NOT regressed FROM fixes WHERE finding = ?",
                            WITH(SQL_TEXT(id.text)));
    findings_count_hit(store, id, route);
    return db_end(store, error);
}

bool store_add_output(Store *store, uint64_t hash, FindingId id, Error *error) {
    id = findings_begin_change(store, id);
    db_execute(store,
               "INSERT OR IGNORE INTO outputs SELECT ?1, ?2"
               " WHERE (SELECT count(*) FROM outputs WHERE finding = ?2) < ?3",
               WITH(SQL_INTEGER(hash), SQL_TEXT(id.text), SQL_INTEGER(MAX_OUTPUTS)));
    return db_end(store, error);
}

bool store_mark(Store *store, FindingId id, FindingStatus status, const char *reference,
                const char *note, Error *error) {
    id = findings_begin_change(store, id);
    db_execute(
        store,
        "UPDATE findings SET status = ?, reference = ?, note = coalesce(?, note) WHERE id = ?",
        WITH(SQL_TEXT(finding_status_name(status)), SQL_TEXT(reference), SQL_TEXT(note),
             SQL_TEXT(id.text)));
    db_execute(store, "DELETE FROM fixes WHERE finding = ? AND ?",
               WITH(SQL_TEXT(id.text), SQL_INTEGER(status == STATUS_OPEN)));
    return db_end(store, error);
}

bool store_label(Store *store, FindingId id, const char *against, bool shared, Error *error) {
    id = findings_begin_change(store, id);
    db_execute(store, "UPDATE findings SET against = ?, shared = ? WHERE id = ?",
               WITH(SQL_TEXT(against), SQL_INTEGER(shared), SQL_TEXT(id.text)));
    return db_end(store, error);
}

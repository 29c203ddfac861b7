#include "store/progress.h"

#include "base/json.h"
#include "store/database.h"

// Each sample lies this much further into the run than the last, so that a week needs about 500.
#define SAMPLE_GROWTH 1.025

uint64_t route_tally_programs(const RouteTally *tally) {
    uint64_t programs = 0;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        programs += tally->verdicts[verdict];
    }
    return programs;
}

double route_tally_unsupported_share(const RouteTally *tally) {
    return (double)tally->verdicts[VERDICT_UNSUPPORTED] /
           (double)MAX(route_tally_programs(tally), 1);
}

static json_t *reached_to_json(const Reached *reached) {
    if (!reached->counted) {
        return json_null();
    }
    return json_pack("{sI sI sI sI sI}", "features", (json_int_t)reached->features, "code_features",
                     (json_int_t)reached->code_features, "edges", (json_int_t)reached->edges,
                     "instrumented_edges", (json_int_t)reached->instrumented_edges, "corpus",
                     (json_int_t)reached->corpus);
}

static json_t *tally_to_json(const RouteTally *tally) {
    json_t *verdicts = json_object();
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        json_object_set_new(verdicts, verdict_name(verdict),
                            json_integer((json_int_t)tally->verdicts[verdict]));
    }
    uint64_t programs = route_tally_programs(tally);
    double unsupported = route_tally_unsupported_share(tally);
    return json_pack("{so so so sI so sf sf sb so so}", "route", json_text(tally->route), "driver",
                     json_text(tally->driver), "build", json_text(tally->build), "programs",
                     (json_int_t)programs, "verdicts", verdicts, "unsupported_share", unsupported,
                     "target_seconds", tally->target_seconds, "starters_run", tally->started,
                     "set_aside", json_text(tally->set_aside), "reached",
                     reached_to_json(&tally->reached));
}

json_t *route_tallies_to_json(const RouteTallies *tallies) {
    json_t *array = json_array();
    FOR_EACH (tally, tallies) {
        json_array_append_new(array, tally_to_json(tally));
    }
    return array;
}

static RouteTally tally_from_json(const json_t *json) {
    RouteTally tally = {
        .route = text_copy(json_text_or_empty(json, "route")),
        .driver = text_copy(json_text_or_empty(json, "driver")),
        .build = text_copy(json_text_or_empty(json, "build")),
        .set_aside = text_copy(json_text_at(json, "set_aside")),
        .started = json_is_true(json_object_get(json, "starters_run")),
        .target_seconds = json_number_value(json_object_get(json, "target_seconds")),
    };
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        tally.verdicts[verdict] =
            json_count_at(json_object_get(json, "verdicts"), verdict_name(verdict));
    }
    return tally;
}

void campaign_run_free(CampaignRun *run) {
    free(run->command);
    VEC_FREE(&run->position.pending);
    FOR_EACH (tally, &run->routes) {
        free(tally->route);
        free(tally->driver);
        free(tally->build);
        free(tally->set_aside);
    }
    VEC_FREE(&run->routes);
    VEC_FREE(&run->samples);
}

void campaign_runs_free(CampaignRuns *runs) {
    FOR_EACH (run, runs) {
        campaign_run_free(run);
    }
    VEC_FREE(runs);
}

static void read_samples(Store *store, const char *id, CampaignRun *run) {
    for (Query *row =
             db_query(store, "SELECT seconds, programs FROM samples WHERE run = ? ORDER BY seconds",
                      WITH(SQL_TEXT(id)));
         db_next(store, row);) {
        VEC_PUSH(&run->samples, (Sample){sqlite3_column_double(row, 0), db_count(row, 1)});
    }
}

static CampaignRun read_run(Store *store, Query *row) {
    CampaignRun run = {
        .started = sqlite3_column_double(row, 1),
        .command = db_text(row, 2),
        .stream = {db_count(row, 3), (uint32_t)db_count(row, 4), (uint32_t)db_count(row, 5)},
        .position.next = db_count(row, 6),
        .seconds = sqlite3_column_double(row, 8),
        .programs = db_count(row, 9),
    };
    json_t *pending = db_json(row, 7);
    json_t *routes = db_json(row, 10);
    json_t *coverage = db_json(row, 11);
    for (size_t i = 0; i < json_array_size(pending); i++) {
        VEC_PUSH(&run.position.pending, (uint64_t)json_integer_value(json_array_get(pending, i)));
    }
    for (size_t i = 0; i < json_array_size(routes); i++) {
        VEC_PUSH(&run.routes, tally_from_json(json_array_get(routes, i)));
    }
    reach_from_json(coverage, &run.reach);
    json_decref(pending);
    json_decref(routes);
    json_decref(coverage);
    read_samples(store, (const char *)sqlite3_column_text(row, 0), &run);
    return run;
}

bool store_runs(Store *store, CampaignRuns *runs, Error *error) {
    *runs = (CampaignRuns){0};
    db_begin_read(store);
    for (Query *row =
             db_query(store, "SELECT " RUN_COLUMNS " FROM runs ORDER BY started", NO_VALUES);
         db_next(store, row);) {
        VEC_PUSH(runs, read_run(store, row));
    }
    if (!db_end(store, error)) {
        campaign_runs_free(runs);
        return false;
    }
    return true;
}

bool store_save_run(Store *store, const CampaignRun *run, Error *error) {
    json_t *numbers = json_array();
    FOR_EACH (number, &run->position.pending) {
        json_array_append_new(numbers, json_integer((json_int_t)*number));
    }
    char *pending = db_json_text(numbers);
    char *routes = db_json_text(route_tallies_to_json(&run->routes));
    char *coverage = db_json_text(reach_to_json(&run->reach));
    db_begin_write(store);
    db_execute(store, "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               WITH(SQL_TEXT(store->writer), SQL_REAL(run->started), SQL_TEXT(run->command),
                    SQL_INTEGER(run->stream.seed), SQL_INTEGER(run->stream.shard),
                    SQL_INTEGER(run->stream.shards), SQL_INTEGER(run->position.next),
                    SQL_TEXT(pending), SQL_REAL(run->seconds), SQL_INTEGER(run->programs),
                    SQL_TEXT(routes), SQL_TEXT(coverage)));
    db_execute(store,
               "INSERT INTO samples SELECT ?1, ?2, ?3"
               " WHERE ?2 > (SELECT coalesce(max(seconds), 0) FROM samples WHERE run = ?1) * ?4",
               WITH(SQL_TEXT(store->writer), SQL_REAL(run->seconds), SQL_INTEGER(run->programs),
                    SQL_REAL(SAMPLE_GROWTH)));
    free(pending);
    free(routes);
    free(coverage);
    return db_end(store, error);
}

bool store_count_findings(Store *store, size_t *count, Error *error) {
    db_begin_read(store);
    *count = (size_t)db_integer(store, "SELECT count(*) FROM findings", NO_VALUES);
    return db_end(store, error);
}

bool store_add_suspect(Store *store, const char *task, Error *error) {
    db_begin_write(store);
    db_execute(store, "INSERT OR IGNORE INTO suspects VALUES (?)", WITH(SQL_TEXT(task)));
    return db_end(store, error);
}

bool store_suspects(Store *store, Suspects *suspects, Error *error) {
    *suspects = (Suspects){0};
    db_begin_read(store);
    for (Query *row = db_query(store, "SELECT task FROM suspects", NO_VALUES);
         db_next(store, row);) {
        VEC_PUSH(suspects, db_text(row, 0));
    }
    if (!db_end(store, error)) {
        suspects_free(suspects);
        return false;
    }
    return true;
}

void suspects_free(Suspects *suspects) {
    FOR_EACH (task, suspects) {
        free(*task);
    }
    VEC_FREE(suspects);
}

// Expected against actual, by lane.
#include "triage/describe.h"

enum {
    MAX_ROWS = 32,
    MOST_TRACED_STEPS = 20000,
    MOST_TRACED_LANE_STEPS = 1 << 22,
};

typedef struct {
    const Repro *repro;
    const Simulation *expected;
    Simulation produced; // of a stage's output
    bool has_produced;
} ComparedOutputs;

Trace describe_trace(const Case *test, uint32_t workgroup) {
    uint32_t invocations = test->layout.invocations ? test->layout.invocations : MAX_INVOCATIONS;
    return (Trace){.workgroup = workgroup,
                   .step_limit = MIN(MOST_TRACED_LANE_STEPS / invocations, MOST_TRACED_STEPS),
                   .with_accesses = true};
}

bool describe_simulate(const Repro *repro, Trace *trace, Simulation *simulation, Error *error) {
    SimOptions options = {.limit_mode = true, .mode = repro->mode, .trace = trace};
    return simulate(&repro->input, &options, simulation, error);
}

static void simulate_stage_output(ComparedOutputs *outputs) {
    const Repro *repro = outputs->repro;
    if (repro->blame.executor || repro->translation.spirv.count == 0) {
        return;
    }
    Case output = repro->input;
    output.spirv = repro->translation.spirv;
    Error error;
    outputs->has_produced = simulate(&output, NULL, &outputs->produced, &error);
}

static uint8_t find_bad_bytes(const ComparedOutputs *outputs, const LaneRow *row) {
    Certainty least = row->verdict == VERDICT_PORTABILITY ? CERTAIN_OPEN : CERTAIN_BOUNDED;
    uint8_t bad = 0;
    for (uint32_t byte = 0; byte < 4; byte++) {
        size_t offset = row->word * 4 + byte;
        bool differs = ((row->expected ^ row->actual) >> 8 * byte & 0xff) != 0 ||
                       (row->actual_poison &&
                        simulation_byte(&outputs->produced, row->buffer_index, offset).certainty ==
                            CERTAIN_POISON);
        bool counts =
            simulation_byte(outputs->expected, row->buffer_index, offset).certainty <= least;
        bad |= (uint8_t)((differs && counts) << byte);
    }
    return bad;
}

static LaneRow make_row(const ComparedOutputs *outputs, size_t buffer, size_t word) {
    const Simulation *expected = outputs->expected;
    const Buffers *actual = &outputs->repro->actual;
    LaneRow row = {
        .buffer = buffer_name(&actual->items[buffer]),
        .buffer_index = buffer,
        .word = word,
        .expected = buffer_word(&expected->buffers.items[buffer], word),
        .certainty = simulation_word(expected, buffer, word).certainty,
        .actual = buffer_word(&actual->items[buffer], word),
        .verdict = compare_word(expected, actual, buffer, word),
    };
    if (outputs->has_produced && outputs->produced.outcome == SIM_FINISHED) {
        row.actual_poison =
            simulation_word(&outputs->produced, buffer, word).certainty == CERTAIN_POISON;
    }
    if (row.actual_poison && row.certainty <= CERTAIN_BOUNDED) {
        row.verdict = VERDICT_WRONG_RESULT;
    }
    Note writer;
    row.bad_bytes = row.verdict == VERDICT_AGREE ? 0 : find_bad_bytes(outputs, &row);
    size_t byte = row.bad_bytes ? (size_t)__builtin_ctz(row.bad_bytes) : 0;
    row.written = simulation_writer(expected, buffer, word * 4 + byte, &writer);
    if (row.written) {
        row.position = writer.position;
        row.workgroup = writer.workgroup;
        row.invocation = writer.invocation;
        row.place = layout_place(&expected->layout, writer.workgroup, writer.invocation);
    }
    return row;
}

// The other lanes' words show the pattern: those that the same store wrote in the same subgroup.
static bool is_neighbour(const LaneRow *row, const LaneRow *first) {
    return row->written && first->written && row->position == first->position &&
           row->workgroup == first->workgroup && row->place.subgroup == first->place.subgroup;
}

const LaneRow *describe_first_wrong(const LaneRows *rows) {
    const LaneRow *first = NULL;
    FOR_EACH (row, rows) {
        first = row->verdict > (first ? first->verdict : VERDICT_AGREE) ? row : first;
    }
    return first;
}

static void fill_table(const LaneRows *all, LaneTable *table) {
    const LaneRow *found = describe_first_wrong(all);
    LaneRow first = found ? *found : (LaneRow){.verdict = VERDICT_AGREE};
    Verdict worst = first.verdict;
    size_t neighbours = 0;
    FOR_EACH (row, all) {
        neighbours += is_neighbour(row, &first);
    }
    size_t room = MAX_ROWS - MIN(neighbours, MAX_ROWS);
    size_t shown_neighbours = 0;
    FOR_EACH (row, all) {
        bool wrong = worst != VERDICT_AGREE && row->verdict == worst;
        bool shown = false;
        if (is_neighbour(row, &first)) {
            shown = shown_neighbours++ < MAX_ROWS || (wrong && table->wrong_words < MAX_ROWS / 2);
        } else if (wrong && room > 0) {
            shown = true;
            room--;
        }
        if (shown) {
            VEC_PUSH(&table->rows, *row);
        }
        table->wrong_words += wrong;
        table->omitted_words += wrong && !shown;
        table->wrong_lanes[row->place.lane] |= wrong && row->written && first.written &&
                                               row->workgroup == first.workgroup &&
                                               row->place.subgroup == first.place.subgroup;
    }
}

static bool same_shape(const Buffers *a, const Buffers *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = a->items[i].data.count == b->items[i].data.count;
    }
    return same;
}

static bool has_output(const Repro *repro) {
    return repro->actual.count > 0 && !repro->impossible_layout;
}

LaneRows describe_words(const Repro *repro, const Simulation *expected) {
    LaneRows all = {0};
    if (!has_output(repro) || expected->outcome != SIM_FINISHED ||
        !same_shape(&expected->buffers, &repro->actual)) {
        return all;
    }
    ComparedOutputs outputs = {.repro = repro, .expected = expected};
    simulate_stage_output(&outputs);
    for (size_t buffer = 0; buffer < repro->actual.count; buffer++) {
        for (size_t word = 0; word < buffer_words(&repro->actual.items[buffer]); word++) {
            LaneRow row = make_row(&outputs, buffer, word);
            if (row.written || row.verdict != VERDICT_AGREE) {
                VEC_PUSH(&all, row);
            }
        }
    }
    if (outputs.has_produced) {
        simulation_free(&outputs.produced);
    }
    return all;
}

bool describe_lanes(const Repro *repro, LaneTable *table, Error *error) {
    *table = (LaneTable){0};
    if (!has_output(repro)) {
        return true;
    }
    Simulation expected;
    if (!describe_simulate(repro, NULL, &expected, error)) {
        return false;
    }
    LaneRows all = describe_words(repro, &expected);
    fill_table(&all, table);
    VEC_FREE(&all);
    simulation_free(&expected);
    return true;
}

static void print_word(FILE *file, uint32_t word, bool poison) {
    if (poison) {
        fprintf(file, "  %10s", "undefined");
    } else {
        fprintf(file, "  0x%08x", word);
    }
}

static const char *remark(const LaneRow *row) {
    if (row->verdict == VERDICT_WRONG_RESULT) {
        return "  <- wrong";
    }
    return row->verdict == VERDICT_PORTABILITY ? "  differs, as it may" : "";
}

// The table holds only half of a wide subgroup, so this lists all the wrong lanes.
static void print_wrong_lanes(FILE *file, const bool *wrong) {
    const char *separator = "; the lanes with one, in the subgroup of the first: ";
    for (uint32_t lane = 0; lane < MAX_SUBGROUP_SIZE; lane++) {
        uint32_t first = lane;
        while (wrong[lane] && lane + 1 < MAX_SUBGROUP_SIZE && wrong[lane + 1]) {
            lane++;
        }
        if (wrong[first]) {
            fprintf(file, first == lane ? "%s%u" : "%s%u to %u", separator, first, lane);
            separator = ", ";
        }
    }
}

char *describe_lane_table(const LaneTable *table) {
    bool many_workgroups = false;
    FOR_EACH (row, &table->rows) {
        many_workgroups |= row->workgroup != 0;
    }
    TextStream text;
    text_open(&text);
    fprintf(text.file, "buffer   word%s  invocation  subgroup  lane    expected      actual\n",
            many_workgroups ? "  workgroup" : "");
    FOR_EACH (row, &table->rows) {
        fprintf(text.file, "%6s  %5zu", row->buffer.text, row->word);
        if (!row->written) {
            fprintf(text.file, "%*s", many_workgroups ? 39 : 28, "(should not be written)");
        } else {
            if (many_workgroups) {
                fprintf(text.file, "  %9u", row->workgroup);
            }
            fprintf(text.file, "  %10u  %8u  %4u", row->invocation, row->place.subgroup,
                    row->place.lane);
        }
        print_word(text.file, row->expected, row->certainty == CERTAIN_POISON);
        print_word(text.file, row->actual, row->actual_poison);
        fprintf(text.file, "%s\n", remark(row));
    }
    if (table->omitted_words > 0) {
        fprintf(text.file, "... and %zu more that differ", table->omitted_words);
        print_wrong_lanes(text.file, table->wrong_lanes);
        fputc('\n', text.file);
    }
    return text_close(&text);
}

json_t *describe_lane_json(const LaneRow *row) {
    json_t *json = json_pack(
        "{ss sI so so ss ss}", "buffer", row->buffer.text, "word", (json_int_t)row->word,
        "expected", row->certainty == CERTAIN_POISON ? json_null() : json_integer(row->expected),
        "actual", row->actual_poison ? json_null() : json_integer(row->actual), "certainty",
        certainty_name(row->certainty), "verdict", verdict_name(row->verdict));
    if (row->written) {
        json_object_update_new(
            json, json_pack("{sI sI sI sI}", "workgroup", (json_int_t)row->workgroup, "invocation",
                            (json_int_t)row->invocation, "subgroup",
                            (json_int_t)row->place.subgroup, "lane", (json_int_t)row->place.lane));
    }
    return json;
}

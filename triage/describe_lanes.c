// Expected against actual, by lane.
#include "triage/describe.h"

enum {
    MAX_ROWS = 32
};

typedef struct {
    const Repro *repro;
    Simulation expected;
    Simulation produced; // of a stage's output
    bool has_produced;
} Outputs;

bool describe_simulate(const Repro *repro, Trace *trace, Simulation *simulation, Error *error) {
    SimOptions options = {.limit_mode = true, .mode = repro->mode, .trace = trace};
    return simulate(&repro->input, &options, simulation, error);
}

static void simulate_stage_output(Outputs *outputs) {
    const Repro *repro = outputs->repro;
    if (repro->blame.executor || repro->translation.spirv.count == 0) {
        return;
    }
    Case output = repro->input;
    output.spirv = repro->translation.spirv;
    Error error;
    outputs->has_produced = simulate(&output, NULL, &outputs->produced, &error);
}

static LaneRow make_row(const Outputs *outputs, size_t buffer, size_t word) {
    const Simulation *expected = &outputs->expected;
    const Buffers *actual = &outputs->repro->actual;
    LaneRow row = {
        .buffer = buffer_name(&actual->items[buffer]),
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
    if (row.actual_poison && row.certainty == CERTAIN_EXACT) {
        row.verdict = VERDICT_WRONG_RESULT;
    }
    Note writer;
    row.written = simulation_writer(expected, buffer, word * 4, &writer);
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

static void fill_table(const Outputs *outputs, LaneTable *table) {
    VEC(LaneRow) all = {0};
    const Buffers *actual = &outputs->repro->actual;
    Verdict worst = VERDICT_AGREE;
    LaneRow first = {0};
    for (size_t buffer = 0; buffer < actual->count; buffer++) {
        for (size_t word = 0; word < buffer_words(&actual->items[buffer]); word++) {
            LaneRow row = make_row(outputs, buffer, word);
            if (row.verdict > worst) {
                worst = row.verdict;
                first = row;
            }
            if (row.written || row.verdict != VERDICT_AGREE) {
                VEC_PUSH(&all, row);
            }
        }
    }
    size_t neighbours = 0;
    FOR_EACH (row, &all) {
        neighbours += is_neighbour(row, &first);
    }
    size_t room = MAX_ROWS - MIN(neighbours, MAX_ROWS);
    size_t shown_neighbours = 0;
    FOR_EACH (row, &all) {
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
    }
    VEC_FREE(&all);
}

static bool same_shape(const Buffers *a, const Buffers *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = a->items[i].data.count == b->items[i].data.count;
    }
    return same;
}

bool describe_lanes(const Repro *repro, LaneTable *table, Error *error) {
    *table = (LaneTable){0};
    if (repro->actual.count == 0 || repro->impossible_layout) {
        return true;
    }
    Outputs outputs = {.repro = repro};
    if (!describe_simulate(repro, NULL, &outputs.expected, error)) {
        return false;
    }
    simulate_stage_output(&outputs);
    if (outputs.expected.outcome == SIM_FINISHED &&
        same_shape(&outputs.expected.buffers, &repro->actual)) {
        fill_table(&outputs, table);
    }
    simulation_free(&outputs.expected);
    if (outputs.has_produced) {
        simulation_free(&outputs.produced);
    }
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
        fprintf(text.file, "... and %zu more that differ\n", table->omitted_words);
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

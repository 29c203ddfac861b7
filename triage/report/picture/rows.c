// One subgroup's rows: a step's lanes and values, and under a store what really came of it.
#include "triage/reduce/inspect.h"
#include "triage/report/picture/parts.h"

#include <inttypes.h>
#include <math.h>

enum {
    ROWS_AFTER_FAULT = 6,
    ROWS_BEFORE_LATER_FAULTS = 3,
    CELLS_OF_RESULT = 8, // it takes that much more room than a value
    LARGEST_DECIMAL = 1 << 24,
    ABSENT = -1,
};

typedef struct {
    const TraceStep *step;
    uint32_t run; // which execution of its instruction it is in this subgroup, from 1
    bool shown;
} PictureRow;

typedef struct {
    Scene *scene;
    int32_t invocations[MAX_SUBGROUP_SIZE]; // by lane, or ABSENT
    uint32_t lanes;                         // up to the last that is there
    VEC(PictureRow) rows;
    uint32_t *runs; // by position
    json_t *json;   // the array of rows
} Subgroup;

// With the fewest digits that tell it from every other float.
static void print_float(FILE *file, uint64_t value, uint32_t bits) {
    double number = float_from_bits(value, bits);
    char text[32] = "NaN";
    for (int digits = 1; !isnan(number) && digits <= 17; digits++) {
        bool is_whole = fabs(number) < 1e9 && number == trunc(number);
        snprintf(text, sizeof text, "%.*g", is_whole ? 10 : digits, number);
        if (float_to_bits(strtod(text, NULL), bits) == value) {
            break;
        }
    }
    fputs(text, file);
}

static void print_scalar(FILE *file, Scalar scalar, uint64_t value) {
    int64_t as_signed = bits_signed(value, scalar_bits(scalar));
    if (scalar == SCALAR_BOOL) {
        fputs(value ? "T" : "F", file);
    } else if (scalar_is_float(scalar)) {
        print_float(file, value, scalar_bits(scalar));
    } else if (scalar_is_signed(scalar) && as_signed < 0 && as_signed > -LARGEST_DECIMAL) {
        fprintf(file, "%" PRId64, as_signed);
    } else {
        fprintf(file, value < LARGEST_DECIMAL ? "%" PRIu64 : "0x%" PRIx64, value);
    }
}

// The step that gave the value to show for a lane: the step itself or, for a store or a branch,
// the last that computed its operand. NULL where there is none, as for a constant.
static const TraceStep *value_source(const Scene *scene, const TraceStep *step, size_t invocation) {
    const Inst *inst = scene->insts[step->position];
    if (inst->op != SpvOpStore && inst->op != SpvOpBranchConditional && inst->op != SpvOpSwitch) {
        return step;
    }
    const Inst *def = module_def(scene->module, inst_word(inst, inst->op == SpvOpStore ? 1 : 0));
    while (def && def->block && step-- > scene->trace.steps.items) {
        if (step->id == def->id && step->active[invocation]) {
            return step;
        }
    }
    return NULL;
}

static char *value_text(const Scene *scene, const TraceStep *source, size_t invocation,
                        Certainty *certainty) {
    TextStream text;
    text_open(&text);
    for (size_t i = 0; source && i < source->type.components; i++) {
        size_t at = i * scene->trace.invocations + invocation;
        fputs(i > 0 ? ", " : "", text.file);
        if (source->certainties[at] == CERTAIN_POISON) {
            fputs("?", text.file);
        } else {
            print_scalar(text.file, source->type.scalar, source->values[at]);
        }
        *certainty = MAX(*certainty, (Certainty)source->certainties[at]);
    }
    return text_close(&text);
}

static json_t *row_of_instruction(Subgroup *subgroup, uint32_t position) {
    Scene *scene = subgroup->scene;
    char key[16];
    snprintf(key, sizeof key, "%u", position);
    if (!json_object_get(scene->labels, key)) {
        json_object_set_new(scene->labels, key, printable_json(scene->lines->items[position]));
    }
    json_t *row = json_pack("{si}", "at", (int)position);
    GroupCall call;
    if (group_call_read(scene->module, scene->insts[position], &call)) {
        json_object_set_new(row, "subgroup_op", json_true());
    }
    json_array_append_new(subgroup->json, row);
    return row;
}

// The index of the text among the distinct ones, which it joins if it is new.
static size_t index_of(json_t *distinct, const char *text) {
    size_t index = 0;
    while (index < json_array_size(distinct) &&
           strcmp(json_string_value(json_array_get(distinct, index)), text) != 0) {
        index++;
    }
    if (index == json_array_size(distinct)) {
        json_array_append_new(distinct, json_string(text));
    }
    return index;
}

static void add_step(Subgroup *subgroup, const PictureRow *row) {
    Scene *scene = subgroup->scene;
    const TraceStep *step = row->step;
    char states[MAX_SUBGROUP_SIZE + 1] = "";
    json_t *distinct = json_array();
    json_t *indices = json_array();
    for (uint32_t lane = 0; lane < subgroup->lanes; lane++) {
        int32_t invocation = subgroup->invocations[lane];
        states[lane] = invocation == ABSENT ? ' ' : '.';
        if (invocation == ABSENT || !step->active[invocation]) {
            continue;
        }
        Certainty certainty = CERTAIN_EXACT;
        char *text = value_text(scene, value_source(scene, step, (size_t)invocation),
                                (size_t)invocation, &certainty);
        bool is_helper = step->helper && step->helper[invocation];
        states[lane] = (is_helper ? "hH" : "aA")[certainty >= CERTAIN_OPEN];
        json_array_append_new(indices, json_integer((json_int_t)index_of(distinct, text)));
        free(text);
    }
    json_t *json = row_of_instruction(subgroup, step->position);
    json_object_update_new(
        json, json_pack("{ss so so}", "lanes", states, "values", distinct, "indices", indices));
    if (subgroup->runs[step->position] > 1) {
        json_object_set_new(json, "run", json_integer(row->run));
    }
    scene->cells += subgroup->lanes;
}

// The type of what the instruction stores; no components where that is no scalar or vector.
static ValueType stored_type(const Scene *scene, const Stored *stored) {
    const Inst *inst = scene->insts[stored->position];
    ValueType type;
    bool known =
        stored->access.step != STEP_UNTRACED &&
        value_type_of(scene->module, inst->op == SpvOpStore ? inst_word(inst, 1) : inst->id, &type);
    return known && scalar_bits(type.scalar) == stored->access.bits ? type : (ValueType){0};
}

static json_t *stored_value(const Scene *scene, const Stored *stored, const Buffers *buffers,
                            bool is_poison) {
    const TraceAccess *access = &stored->access;
    ValueType type = stored_type(scene, stored);
    Scalar scalar = type.components > 0 ? type.scalar
                    : access->is_float  ? scalar_float_of(access->bits)
                                        : scalar_unsigned_of(access->bits);
    uint64_t bits = 0;
    memcpy(&bits, buffers->items[access->buffer].data.items + access->offset,
           (access->bits + 7U) / 8);
    TextStream text;
    text_open(&text);
    print_scalar(text.file, scalar, bits);
    if (scalar_is_float(scalar) && isnan(float_from_bits(bits, access->bits))) {
        fprintf(text.file, " (0x%" PRIx64 ")", bits);
    }
    char *printed = text_close(&text);
    json_t *json = json_string(is_poison ? "undefined" : printed);
    free(printed);
    return json;
}

static json_t *result_cell(const Scene *scene, const Stored *stored) {
    const LaneRow *row = stored->words[0] ? stored->words[0] : stored->row;
    const char *state = stored->verdict == VERDICT_WRONG_RESULT  ? "wrong"
                        : stored->verdict == VERDICT_PORTABILITY ? "differs"
                        : row->certainty >= CERTAIN_OPEN         ? "unchecked"
                                                                 : "right";
    json_t *words = json_pack("[I]", (json_int_t)row->word);
    if (stored->words[1]) {
        json_array_append_new(words, json_integer((json_int_t)stored->words[1]->word));
    }
    Place place =
        layout_place(&scene->simulation.layout, scene->trace.workgroup, stored->access.invocation);
    return json_pack(
        "[is oo so]", (int)place.lane, state,
        stored_value(scene, stored, &scene->simulation.buffers, row->certainty == CERTAIN_POISON),
        stored_value(scene, stored, &scene->repro->actual, row->actual_poison), row->buffer.text,
        words);
}

static bool is_same_store(const Stored *a, const Stored *b) {
    return a->access.step == b->access.step && a->position == b->position;
}

static json_t *component_name(const Scene *scene, const Stored *stored, bool has_several) {
    uint32_t component = stored->access.component;
    if (stored_type(scene, stored).components > 1) {
        return json_sprintf("component %u (%c)", component, "xyzw"[component % 4]);
    }
    return has_several && stored->access.step != STEP_UNTRACED
               ? json_sprintf("component %u", component)
               : json_null();
}

// A row for each component that is wrong in some lane. Gives the first store of the next step.
static const Stored *add_results(Subgroup *subgroup, const Stored *first, const Stored *limit) {
    Scene *scene = subgroup->scene;
    const Stored *end = first;
    while (end < limit && is_same_store(first, end)) {
        end++;
    }
    for (const Stored *next = first; first < end; first = next) {
        bool is_wrong = false;
        for (; next < end && next->access.component == first->access.component; next++) {
            is_wrong |= next->words[0] != NULL;
        }
        if (!is_wrong) {
            continue;
        }
        json_t *cells = json_array();
        for (const Stored *stored = first; stored < next; stored++) {
            json_array_append_new(cells, result_cell(scene, stored));
            scene->cells += CELLS_OF_RESULT;
        }
        json_array_append_new(subgroup->json,
                              json_pack("{so so}", "component",
                                        component_name(scene, first, end[-1].access.component > 0),
                                        "results", cells));
    }
    return end;
}

static void find_lanes(Subgroup *subgroup, uint32_t index) {
    const Scene *scene = subgroup->scene;
    for (size_t lane = 0; lane < MAX_SUBGROUP_SIZE; lane++) {
        subgroup->invocations[lane] = ABSENT;
    }
    for (uint32_t invocation = 0; invocation < scene->trace.invocations; invocation++) {
        Place place = layout_place(&scene->simulation.layout, scene->trace.workgroup, invocation);
        if (place.subgroup == index) {
            subgroup->invocations[place.lane] = (int32_t)invocation;
            subgroup->lanes = MAX(subgroup->lanes, place.lane + 1);
        }
    }
}

// Jumps and addresses would only make the picture longer.
static void find_rows(Subgroup *subgroup) {
    const Scene *scene = subgroup->scene;
    FOR_EACH (step, &scene->trace.steps) {
        bool active = false;
        for (uint32_t lane = 0; lane < subgroup->lanes; lane++) {
            int32_t invocation = subgroup->invocations[lane];
            active |= invocation != ABSENT && step->active[invocation];
        }
        SpvOp op = scene->insts[step->position]->op;
        if (active && op != SpvOpBranch && op != SpvOpAccessChain) {
            VEC_PUSH(&subgroup->rows, (PictureRow){step, ++subgroup->runs[step->position], false});
        }
    }
}

static void show_rows(Subgroup *subgroup, size_t end, size_t count) {
    end = MIN(end, subgroup->rows.count);
    for (size_t i = end - MIN(count, end); i < end; i++) {
        subgroup->rows.items[i].shown = true;
    }
}

// A short run is shown whole, and so is the start of one with no wrong store in it.
static void choose_rows(Subgroup *subgroup, const Stores *stores, size_t context) {
    const TraceStep *steps = subgroup->scene->trace.steps.items;
    bool is_first = true;
    size_t at = 0;
    FOR_EACH (stored, stores) {
        if (!stored->words[0] || stored->access.step == STEP_UNTRACED) {
            continue;
        }
        while (subgroup->rows.items[at].step < &steps[stored->access.step]) {
            at++;
        }
        show_rows(subgroup, at + 1, 1 + ROWS_BEFORE_LATER_FAULTS);
        show_rows(subgroup, at + 1 + ROWS_AFTER_FAULT, is_first ? context : 0);
        is_first = false;
    }
    if (is_first || subgroup->rows.count <= context) {
        show_rows(subgroup, context, context);
    }
}

static void add_gap(Subgroup *subgroup, size_t *skipped) {
    if (*skipped > 0) {
        json_array_append_new(subgroup->json, json_pack("{sI}", "skipped", (json_int_t)*skipped));
    }
    *skipped = 0;
}

static void add_rows(Subgroup *subgroup, const Stores *stores) {
    const Trace *trace = &subgroup->scene->trace;
    const Stored *next = stores->items;
    const Stored *end = stores->count ? next + stores->count : next;
    size_t skipped = 0;
    FOR_EACH (row, &subgroup->rows) {
        skipped += !row->shown;
        if (row->shown) {
            add_gap(subgroup, &skipped);
            add_step(subgroup, row);
        }
        if (next != end && next->access.step == row->step - trace->steps.items) {
            next = add_results(subgroup, next, end);
        }
    }
    add_gap(subgroup, &skipped);
    if (trace->truncated) {
        json_array_append_new(subgroup->json, json_pack("{sn}", "skipped"));
    }
    while (next != end) {
        row_of_instruction(subgroup, next->position);
        next = add_results(subgroup, next, end);
    }
}

// By lane: "invocation 5" or, in a draw, "pixel (3, 4)".
static json_t *name_invocations(const Subgroup *subgroup) {
    const Quads *quads = &subgroup->scene->quads;
    json_t *names = json_array();
    for (uint32_t lane = 0; lane < subgroup->lanes; lane++) {
        uint32_t invocation = (uint32_t)subgroup->invocations[lane];
        const Quad *quad =
            invocation / QUAD_SIZE < quads->count ? &quads->items[invocation / QUAD_SIZE] : NULL;
        json_array_append_new(names, subgroup->invocations[lane] == ABSENT ? json_null()
                                     : quad
                                         ? json_sprintf("pixel (%u, %u)", quad_x(quad, invocation),
                                                        quad_y(quad, invocation))
                                         : json_sprintf("invocation %u", invocation));
    }
    return names;
}

json_t *subgroup_to_json(Scene *scene, uint32_t index, const Stores *stores, size_t context) {
    Subgroup subgroup = {scene, .runs = mem_zeroed(scene->lines->count, sizeof(uint32_t)),
                         .json = json_array()};
    find_lanes(&subgroup, index);
    find_rows(&subgroup);
    choose_rows(&subgroup, stores, context);
    add_rows(&subgroup, stores);
    json_t *invocations = name_invocations(&subgroup);
    VEC_FREE(&subgroup.rows);
    free(subgroup.runs);
    return json_pack("{si si so so}", "workgroup", (int)scene->trace.workgroup, "subgroup",
                     (int)index, "invocations", invocations, "rows", subgroup.json);
}

// Which lanes are active at each step, where their values part from one another, and where the
// actual values part from the expected ones.
#include "program/ops.h"
#include "triage/report/parts.h"

#include <inttypes.h>

enum {
    TRACE_STEPS = 20000,
    MAX_SHOWN_STEPS = 150,
    STEPS_AFTER_FAULT = 10,
    COLOURS = 6,
};

typedef struct {
    FILE *page;
    const Repro *repro;
    const LaneTable *table;
    Module *module;
    VEC(const Inst *) insts; // by position
    Trace trace;
    const LaneRow *fault;         // the first wrong word; NULL where there is none
    VEC(uint32_t) invocations;    // of the subgroup shown, by lane
    VEC(const TraceStep *) steps; // those that one of them executed
    const Layout *layout;
} Picture;

static void index_instructions(Picture *picture) {
    FOR_EACH_MODULE_INST (inst, picture->module) {
        while (picture->insts.count <= inst->position) {
            VEC_PUSH(&picture->insts, NULL);
        }
        picture->insts.items[inst->position] = inst;
    }
}

static const Inst *inst_at(const Picture *picture, uint32_t position) {
    return position < picture->insts.count ? picture->insts.items[position] : NULL;
}

static uint32_t lane_of(const Picture *picture, uint32_t invocation) {
    return layout_place(picture->layout, picture->trace.workgroup, invocation).lane;
}

// Jumps and addresses would only make the picture longer.
static void choose_steps(Picture *picture) {
    uint32_t subgroup = picture->fault ? picture->fault->place.subgroup : 0;
    for (uint32_t lane = 0; lane < MAX_SUBGROUP_SIZE; lane++) {
        for (uint32_t invocation = 0; invocation < picture->trace.invocations; invocation++) {
            Place place = layout_place(picture->layout, picture->trace.workgroup, invocation);
            if (place.subgroup == subgroup && place.lane == lane) {
                VEC_PUSH(&picture->invocations, invocation);
            }
        }
    }
    FOR_EACH (step, &picture->trace.steps) {
        bool active = false;
        FOR_EACH (invocation, &picture->invocations) {
            active |= step->active[*invocation];
        }
        const Inst *inst = inst_at(picture, step->position);
        if (active && inst && inst->op != SpvOpBranch && inst->op != SpvOpAccessChain) {
            VEC_PUSH(&picture->steps, step);
        }
    }
}

// The step that gave the value to show for a lane: the step itself or, for a store or a branch,
// the last that computed its operand. NULL where there is none, as for a constant.
static const TraceStep *value_source(const Picture *picture, size_t index, uint32_t invocation) {
    const TraceStep *step = picture->steps.items[index];
    const Inst *inst = step->id ? NULL : inst_at(picture, step->position);
    if (!inst ||
        (inst->op != SpvOpStore && inst->op != SpvOpBranchConditional && inst->op != SpvOpSwitch)) {
        return step->type.components > 0 ? step : NULL;
    }
    Id operand = inst_word(inst, inst->op == SpvOpStore ? 1 : 0);
    while (index-- > 0) {
        const TraceStep *earlier = picture->steps.items[index];
        if (earlier->id == operand && earlier->active[invocation]) {
            return earlier->type.components > 0 ? earlier : NULL;
        }
    }
    return NULL;
}

static void print_scalar(FILE *file, Scalar scalar, uint64_t value) {
    int64_t as_signed = bits_signed(value, scalar_bits(scalar));
    if (scalar == SCALAR_BOOL) {
        fputs(value ? "T" : "F", file);
    } else if (scalar_is_float(scalar)) {
        fprintf(file, "%g", float_from_bits(value, scalar_bits(scalar)));
    } else if (scalar_is_signed(scalar) && as_signed < 0 && as_signed > -10000) {
        fprintf(file, "%" PRId64, as_signed);
    } else {
        fprintf(file, value < 10000 ? "%" PRIu64 : "%#" PRIx64, value);
    }
}

// `certainty` gets that of the least certain component.
static char *value_text(const Picture *picture, const TraceStep *source, uint32_t invocation,
                        Certainty *certainty) {
    TextStream text;
    text_open(&text);
    *certainty = CERTAIN_EXACT;
    for (uint32_t component = 0; source && component < source->type.components; component++) {
        size_t at = (size_t)component * picture->trace.invocations + invocation;
        fputs(component > 0 ? "," : "", text.file);
        if (source->certainties[at] == CERTAIN_POISON) {
            fputs("?", text.file);
        } else {
            print_scalar(text.file, source->type.scalar, source->values[at]);
        }
        *certainty = MAX(*certainty, (Certainty)source->certainties[at]);
    }
    return text_close(&text);
}

// Lanes with equal values get the same colour.
static void write_cells(const Picture *picture, size_t index) {
    VEC(char *) seen = {0};
    FOR_EACH (invocation, &picture->invocations) {
        if (!picture->steps.items[index]->active[*invocation]) {
            fputs("<td class=idle>", picture->page);
            continue;
        }
        Certainty certainty = CERTAIN_EXACT;
        char *text =
            value_text(picture, value_source(picture, index, *invocation), *invocation, &certainty);
        size_t colour = 0;
        while (colour < seen.count && strcmp(seen.items[colour], text) != 0) {
            colour++;
        }
        if (certainty >= CERTAIN_OPEN) {
            fprintf(picture->page, "<td class=unsure>%s", text);
        } else {
            fprintf(picture->page, "<td class=v%zu>%s", colour % COLOURS, text);
        }
        if (colour == seen.count) {
            VEC_PUSH(&seen, text);
        } else {
            free(text);
        }
    }
    FOR_EACH (text, &seen) {
        free(*text);
    }
    VEC_FREE(&seen);
}

// The execution of the faulty store that wrote the first wrong word: the last that stored the
// expected value, else just the last. The count of steps if there is none.
static size_t find_faulty_step(const Picture *picture) {
    const LaneRow *fault = picture->fault;
    size_t last = picture->steps.count;
    size_t last_match = picture->steps.count;
    for (size_t i = 0; fault && i < picture->steps.count; i++) {
        const TraceStep *step = picture->steps.items[i];
        if (step->position == fault->position && step->active[fault->invocation]) {
            const TraceStep *source = value_source(picture, i, fault->invocation);
            last = i;
            last_match =
                source && source->values[fault->invocation] == fault->expected ? i : last_match;
        }
    }
    return last_match < picture->steps.count ? last_match : last;
}

// The word that the faulty store wrote for this invocation, a wrong one if any; or NULL.
static const LaneRow *stored_word(const Picture *picture, uint32_t invocation) {
    const LaneRow *found = NULL;
    FOR_EACH (row, &picture->table->rows) {
        bool matches = row->written && row->position == picture->fault->position &&
                       row->workgroup == picture->fault->workgroup && row->invocation == invocation;
        if (matches && (!found || row->verdict > found->verdict)) {
            found = row;
        }
    }
    return found;
}

static void write_outcome(const Picture *picture, bool actual) {
    fprintf(picture->page, "<tr class=actual><th>&nbsp;&nbsp;%s word",
            actual ? "actual" : "expected");
    FOR_EACH (invocation, &picture->invocations) {
        const LaneRow *row = stored_word(picture, *invocation);
        fputs(row && actual && row->verdict != VERDICT_AGREE ? "<td class=wrong>" : "<td>",
              picture->page);
        if (row && (actual ? row->actual_poison : row->certainty == CERTAIN_POISON)) {
            fputs("?", picture->page);
        } else if (row) {
            print_scalar(picture->page, SCALAR_U32, actual ? row->actual : row->expected);
        }
    }
    fputs("\n", picture->page);
}

static void write_step(const Picture *picture, size_t index) {
    uint32_t position = picture->steps.items[index]->position;
    const Inst *inst = inst_at(picture, position);
    GroupCall call;
    char *text = spirv_instruction_text(&picture->repro->input.spirv, position);
    fputs(inst && group_call_read(picture->module, inst, &call) ? "<tr class=group>" : "<tr>",
          picture->page);
    markup_element(picture->page, "th", text ? text : "");
    write_cells(picture, index);
    fputs("\n", picture->page);
    free(text);
}

static void write_table(const Picture *picture) {
    FILE *page = picture->page;
    size_t faulty = find_faulty_step(picture);
    size_t wanted = faulty < picture->steps.count ? faulty + STEPS_AFTER_FAULT : MAX_SHOWN_STEPS;
    size_t end = MIN(wanted, picture->steps.count);
    size_t start = end - MIN(end, MAX_SHOWN_STEPS);
    fprintf(page,
            "<div><h4>Subgroup %u of workgroup %u, step by step</h4>\n"
            "<div class=scroll><table class=lanes><thead><tr><th>lane",
            picture->fault ? picture->fault->place.subgroup : 0, picture->trace.workgroup);
    FOR_EACH (invocation, &picture->invocations) {
        fprintf(page, "<th>%u", lane_of(picture, *invocation));
    }
    fputs("</thead>\n", page);
    for (size_t i = start; i < end; i++) {
        write_step(picture, i);
        if (i == faulty) {
            write_outcome(picture, false);
            write_outcome(picture, true);
        }
    }
    fputs("</table></div>\n<p class=\"key quiet\">The values are the simulator's; within a row, "
          "equal ones share a colour. <span class=idle>inactive</span> "
          "<span class=unsure>not promised</span> <span class=wrong>wrong</span>",
          page);
    if (end - start < picture->steps.count || picture->trace.truncated) {
        fprintf(page, " Only steps %zu to %zu are shown.", start + 1, end);
    }
    fputs("</p></div>\n", page);
}

static const LaneRow *first_fault(const LaneTable *table) {
    const LaneRow *fault = NULL;
    FOR_EACH (row, &table->rows) {
        if (row->written && row->verdict > (fault ? fault->verdict : VERDICT_AGREE)) {
            fault = row;
        }
    }
    return fault;
}

void report_picture(FILE *page, const Repro *repro, const LaneTable *table) {
    Picture picture = {.page = page, .repro = repro, .table = table, .fault = first_fault(table)};
    picture.trace = (Trace){.workgroup = picture.fault ? picture.fault->workgroup : 0,
                            .step_limit = TRACE_STEPS};
    Simulation simulation;
    Error error;
    picture.module = module_read(&repro->input.spirv, &error);
    if (picture.module && describe_simulate(repro, &picture.trace, &simulation, &error)) {
        picture.layout = &simulation.layout;
        if (simulation.outcome != SIM_UNSUPPORTED) {
            index_instructions(&picture);
            choose_steps(&picture);
            write_table(&picture);
        }
        simulation_free(&simulation);
    }
    VEC_FREE(&picture.invocations);
    VEC_FREE(&picture.steps);
    VEC_FREE(&picture.insts);
    trace_free(&picture.trace);
    module_free(picture.module);
}

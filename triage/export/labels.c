#include "triage/export/labels.h"

#include "triage/describe.h"
#include "triage/identity/trigger.h"
#include "triage/reduce/inspect.h"

enum {
    MOST_TRACED_WORKGROUPS = 16
};

static bool records_layout(const Case *test) {
    FOR_EACH (buffer, &test->buffers) {
        if (buffer->role == ROLE_LAYOUT) {
            return true;
        }
    }
    return false;
}

// A reduction leaves only the ops that the failure needs, unless it stopped early or its
// examination cleared them. Without an examination, the ops of a layout record cannot be told from
// the shader's own.
static bool needs_subgroup_op(const Finding *finding, const Case *test, const Module *module) {
    Trigger trigger;
    bool is_cleared = trigger_from_json(finding->hints, &trigger) ? trigger.breadth == BREADTH_NO_OP
                                                                  : records_layout(test);
    // MbcntAMD is a subgroup op, but no GroupCall.
    return (!is_cleared && trigger_inst(module) != NULL) ||
           inspect_has_import(module, AMD_BALLOT_EXTENSION);
}

static bool is_choice(SpvOp op) {
    return op == SpvOpBranchConditional || op == SpvOpSwitch;
}

// Where the invocation goes after that step, as an Inst.position; 0 where the trace ends first.
static uint32_t next_position(const Trace *trace, size_t step, uint32_t invocation) {
    for (size_t i = step + 1; i < trace->steps.count; i++) {
        if (trace->steps.items[i].active[invocation]) {
            return trace->steps.items[i].position;
        }
    }
    return 0;
}

static bool step_splits_subgroup(const Trace *trace, size_t step, const Layout *layout) {
    uint32_t *targets = mem_zeroed(trace->invocations, sizeof *targets); // by subgroup
    bool splits = false;
    for (uint32_t i = 0; i < trace->invocations && !splits; i++) {
        uint32_t target = trace->steps.items[step].active[i] ? next_position(trace, step, i) : 0;
        uint32_t subgroup = layout_place(layout, trace->workgroup, i).subgroup;
        if (target && subgroup < trace->invocations) {
            splits = targets[subgroup] && targets[subgroup] != target;
            targets[subgroup] = target;
        }
    }
    free(targets);
    return splits;
}

static bool workgroup_diverges(const Case *test, const Module *module, uint32_t workgroup) {
    Trace trace = describe_trace(test, workgroup);
    Simulation simulation;
    bool diverges = false;
    if (simulate(test, &(SimOptions){.trace = &trace}, &simulation, &(Error){0})) {
        FOR_EACH_MODULE_INST (inst, module) {
            for (size_t i = 0; is_choice(inst->op) && i < trace.steps.count && !diverges; i++) {
                diverges = trace.steps.items[i].position == inst->position &&
                           step_splits_subgroup(&trace, i, &simulation.layout);
            }
        }
        simulation_free(&simulation);
    }
    trace_free(&trace);
    return diverges;
}

static bool run_diverges(const Case *test, const Module *module) {
    uint64_t workgroups = (uint64_t)test->groups[0] * test->groups[1] * test->groups[2];
    bool diverges = false;
    for (uint32_t i = 0; i < MIN(MAX(workgroups, 1), MOST_TRACED_WORKGROUPS) && !diverges; i++) {
        diverges = workgroup_diverges(test, module, i);
    }
    return diverges;
}

static bool is_varying_input(const Module *module, const Inst *inst) {
    if (inst->op != SpvOpVariable || inst_word(inst, 0) != SpvStorageClassInput) {
        return false;
    }
    uint32_t built_in = SpvBuiltInMax;
    reflect_decoration(module, inst->id, SpvDecorationBuiltIn, &built_in);
    return built_in != SpvBuiltInWorkgroupId && built_in != SpvBuiltInNumWorkgroups &&
           built_in != SpvBuiltInSubgroupId && built_in != SpvBuiltInNumSubgroups &&
           built_in != SpvBuiltInSubgroupSize;
}

static bool has_varying_operand(const Inst *inst, const bool *varies) {
    bool found = false;
    for (uint32_t i = 0; i < inst->count; i++) {
        found |= inst->operands[i].is_id && varies[inst->operands[i].word];
    }
    return found;
}

static bool call_varies(const GroupCall *call, const Inst *inst, const bool *varies) {
    bool is_of_subgroup = call->form == FORM_PLAIN && !group_op_is_quad(call->op);
    switch (group_op_info(call->op)->shape) {
    case SHAPE_ELECT:
    case SHAPE_INVERSE_BALLOT:
    case SHAPE_SWIZZLE:
    case SHAPE_WRITE:
        return true;
    case SHAPE_ARITHMETIC:
    case SHAPE_BIT_COUNT:
        return call->form != FORM_PLAIN ||
               (shape_is_query(group_op_info(call->op)->shape) && varies[call->value]);
    case SHAPE_VOTE:
    case SHAPE_ALL_EQUAL:
    case SHAPE_BALLOT:
    case SHAPE_READ_FIRST:
        return !is_of_subgroup && varies[call->value];
    case SHAPE_READ:
        return call->op != GROUP_BROADCAST && call->op != GROUP_KHR_READ && varies[call->value];
    default:
        return has_varying_operand(inst, varies);
    }
}

static bool result_varies(const Module *module, const Inst *inst, const bool *varies) {
    GroupCall call;
    if (group_call_read(module, inst, &call)) {
        return call_varies(&call, inst, varies);
    }
    bool is_atomic = inst->op >= SpvOpAtomicExchange && inst->op <= SpvOpAtomicXor;
    return is_atomic || inst->op == SpvOpIsHelperInvocationEXT || has_varying_operand(inst, varies);
}

// Says whether that is news.
static bool mark(bool *varies, Id id, bool condition) {
    bool is_news = condition && id && !varies[id];
    varies[id] |= is_news;
    return is_news;
}

// A variable stands for its contents, and a function for its result.
static bool spread_from(const Module *module, const Inst *inst, bool *varies) {
    bool changed = false;
    if (inst->op == SpvOpStore) {
        const Inst *root = pointer_root(module, inst_word(inst, 0));
        bool is_own = root && variable_is_internal(root);
        changed = is_own && mark(varies, root->id, has_varying_operand(inst, varies));
    } else if (inst->op == SpvOpReturnValue) {
        changed = mark(varies, inst->block->function->def->id, has_varying_operand(inst, varies));
    } else if (inst->op == SpvOpFunctionCall) {
        const Function *callee = module_function(module, inst_word(inst, 0));
        const Inst *parameter = callee ? callee->parameters.first : NULL;
        for (uint32_t i = 1; parameter && i < inst->count; i++, parameter = parameter->next) {
            changed |= mark(varies, parameter->id, varies[inst_word(inst, i)]);
        }
        return mark(varies, inst->id, varies[inst_word(inst, 0)]) || changed;
    }
    return mark(varies, inst->id, result_varies(module, inst, varies)) || changed;
}

// As a compiler sees it, whatever the inputs are. Values also vary by the path that led to them,
// but only after some branch that this finds.
static bool branches_on_varying_value(const Module *module) {
    bool *varies = mem_zeroed(module->defs.count, sizeof *varies);
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        mark(varies, inst->id, is_varying_input(module, inst));
    }
    bool found = false;
    for (bool changed = true; changed && !found;) {
        changed = false;
        FOR_EACH_MODULE_INST (inst, module) {
            changed |= spread_from(module, inst, varies);
            found |= is_choice(inst->op) && varies[inst_word(inst, 0)];
        }
    }
    free(varies);
    return found;
}

bool labels_derive(const Finding *finding, const Case *test, BugLabels *labels) {
    Module *module = module_read(&test->spirv, &(Error){0});
    if (!module) {
        return false;
    }
    bool is_of_a_run = finding->verdict == VERDICT_WRONG_RESULT ||
                       finding->verdict == VERDICT_FLAKY || finding->verdict == VERDICT_PORTABILITY;
    // The analysis of values trusts the module's ids, which only a valid one deserves.
    *labels = (BugLabels){
        .subgroup_op = needs_subgroup_op(finding, test, module),
        .divergence = is_of_a_run ? run_diverges(test, module)
                                  : spirv_validate(&test->spirv, &(Error){0}) &&
                                        branches_on_varying_value(module),
    };
    module_free(module);
    return true;
}

json_t *labels_to_json(BugLabels labels) {
    return json_pack("{sb sb}", "subgroup_op", labels.subgroup_op, "divergence", labels.divergence);
}

bool labels_from_record(const json_t *record, BugLabels *labels) {
    const json_t *json = json_object_get(record, "labels");
    *labels = (BugLabels){json_is_true(json_object_get(json, "subgroup_op")),
                          json_is_true(json_object_get(json, "divergence"))};
    return json_is_object(json);
}

#include "triage/reduce/cost.h"

#include "program/launch.h"
#include "triage/reduce/inspect.h"

// Whatever a signature names weighs more than the plain code that can stand in for it, so it stays
// only if the bug needs it.
enum {
    WEIGHT_INSTRUCTION = 10,
    WEIGHT_SELECTION = 10,
    WEIGHT_SWITCH = 40,
    WEIGHT_CALL = 60,
    WEIGHT_DISCARD = 60,
    WEIGHT_DERIVATIVE = 60,
    WEIGHT_LOOP = 100,
    WEIGHT_LEAVES_LOOP = 40,
    WEIGHT_GROUP_OP = 60,
    WEIGHT_GROUP_COMPLICATION = 50, // each of: a form, a vector, a float, a width other than 32
};

static uint64_t group_call_weight(const GroupCall *call) {
    Scalar scalar = call->type.scalar;
    bool vector = call->type.components > 1 && group_op_takes_vectors(call->op);
    uint64_t traits = (uint64_t)(call->form != FORM_PLAIN) + vector + scalar_is_float(scalar) +
                      (scalar_bits(scalar) != 32 && group_op_takes_vectors(call->op));
    return WEIGHT_GROUP_OP + traits * WEIGHT_GROUP_COMPLICATION + call->form * 3ULL +
           call->type.components + scalar_is_signed(scalar);
}

static uint64_t op_weight(const Module *module, const Inst *inst) {
    GroupCall call;
    switch (inst->op) {
    case SpvOpSelectionMerge:
    case SpvOpSelect:
        return WEIGHT_SELECTION;
    case SpvOpSwitch:
        return WEIGHT_SWITCH;
    case SpvOpFunctionCall:
        return WEIGHT_CALL;
    case SpvOpLoopMerge:
        return WEIGHT_LOOP;
    case SpvOpKill:
    case SpvOpTerminateInvocation:
    case SpvOpDemoteToHelperInvocation:
        return WEIGHT_DISCARD;
    default:
        if (inst_is_derivative(inst)) {
            return WEIGHT_DERIVATIVE;
        }
        return group_call_read(module, inst, &call) ? group_call_weight(&call) : 0;
    }
}

static uint64_t bit_length(uint32_t word) {
    return word == 0 ? 0 : 32 - (uint64_t)__builtin_clz(word);
}

static void add_inst(Cost *cost, const Module *module, const Cfg *cfg, const Inst *inst) {
    cost->parts[COST_CODE] += WEIGHT_INSTRUCTION + op_weight(module, inst);
    for (uint32_t i = 0; i < inst->count; i++) {
        uint64_t bits = 0;
        if (!inst->operands[i].is_id) {
            cost->parts[COST_NUMBERS] += bit_length(inst_word(inst, i));
        } else if (!value_is_constant(module, inst_word(inst, i))) {
            bool leaves = cfg && operand_leaves_loop(module, cfg, inst, i);
            cost->parts[COST_CODE] += leaves ? WEIGHT_LEAVES_LOOP : 1;
        } else if (module_constant(module, inst_word(inst, i), &bits)) {
            cost->parts[COST_NUMBERS] += bit_length((uint32_t)bits) + bit_length(bits >> 32 != 0);
        }
    }
}

static void add_function(Cost *cost, const Module *module, const Function *function) {
    Error ignored;
    Cfg cfg;
    bool has_cfg = cfg_build(module, function, &cfg, &ignored);
    FOR_EACH_BLOCK (block, function) {
        cost->parts[COST_CODE] += WEIGHT_INSTRUCTION;
        FOR_EACH_INST (inst, &block->insts) {
            add_inst(cost, module, has_cfg ? &cfg : NULL, inst);
        }
    }
    if (has_cfg) {
        cfg_free(&cfg);
    }
}

static void add_resources(Cost *cost, const Case *test) {
    const SubgroupControl *subgroup = &test->subgroup;
    cost->parts[COST_RESOURCES] =
        test->push_constants.count + subgroup->required + subgroup->varying + subgroup->full;
    FOR_EACH (buffer, &test->buffers) {
        cost->parts[COST_RESOURCES] += buffer->data.count + (buffer->role == ROLE_LAYOUT);
        for (size_t i = 0; i < buffer_words(buffer); i++) {
            cost->parts[COST_NUMBERS] += bit_length(buffer_word(buffer, i));
        }
    }
}

static void add_draw(Cost *cost, const Draw *draw) {
    Quads quads;
    draw_rasterize(draw, &quads, &(Error){0});
    cost->parts[COST_LAUNCH] = 2ULL * draw_triangles(draw) + draw_has_helpers(draw);
    cost->parts[COST_INVOCATIONS] = quads.count * QUAD_SIZE + (uint64_t)draw->width * draw->height;
    cost->parts[COST_RESOURCES] += draw->vertices.count * sizeof(uint32_t);
    VEC_FREE(&quads);
}

Cost cost_of(const Case *test, const Module *module) {
    Cost cost = {.parts[COST_LAUNCH] = case_workgroups(test)};
    FOR_EACH_FUNCTION (function, module) {
        add_function(&cost, module, function);
    }
    Error ignored;
    EntryPoint entry;
    if (reflect_entry(module, test, &entry, &ignored)) {
        // A row is simpler than a grid of as many.
        cost.parts[COST_INVOCATIONS] =
            2ULL * entry.invocations + (entry.local_size[0] != entry.invocations);
    }
    for (size_t section = 0; section < SECTION_COUNT; section++) {
        FOR_EACH_INST (inst, &module->sections[section]) {
            cost.parts[COST_DECLARATIONS] += !value_is_constant(module, inst->id);
        }
    }
    add_resources(&cost, test);
    if (case_stage(test) == SHADER_FRAGMENT) {
        add_draw(&cost, &test->draw);
    }
    return cost;
}

bool cost_less(Cost a, Cost b) {
    for (size_t i = 0; i < COST_PARTS; i++) {
        if (a.parts[i] != b.parts[i]) {
            return a.parts[i] < b.parts[i];
        }
    }
    return false;
}

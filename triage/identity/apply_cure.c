#include "triage/identity/apply_cure.h"

#include "triage/identity/feed.h"
#include "triage/reduce/edit.h"

// Changes one instruction of a block, or gives false.
typedef bool CureEdit(LaneTables *tables, Inst *inst);

static void rebuild_call(Module *module, Inst *inst, const GroupCall *call) {
    Builder builder = builder_before(module, inst);
    edit_replace(module, inst, build_group_call(&builder, call));
}

// For the ops of SPV_KHR_shader_ballot and SPV_KHR_subgroup_vote, their successors.
static bool use_standard_op(LaneTables *tables, Inst *inst) {
    static const GroupOp SUCCESSORS[][2] = {
        {GROUP_KHR_BALLOT, GROUP_BALLOT}, {GROUP_KHR_READ_FIRST, GROUP_BROADCAST_FIRST},
        {GROUP_KHR_READ, GROUP_SHUFFLE},  {GROUP_KHR_ALL, GROUP_ALL},
        {GROUP_KHR_ANY, GROUP_ANY},       {GROUP_KHR_ALL_EQUAL, GROUP_ALL_EQUAL},
    };
    Module *module = tables->candidate->module;
    GroupCall call;
    for (size_t i = 0; i < COUNT_OF(SUCCESSORS) && group_call_read(module, inst, &call); i++) {
        if (SUCCESSORS[i][0] == call.op) {
            call.op = SUCCESSORS[i][1];
            rebuild_call(module, inst, &call);
            return true;
        }
    }
    return false;
}

static bool use_word_index(LaneTables *tables, Inst *inst) {
    Module *module = tables->candidate->module;
    GroupCall call;
    if (!group_call_read(module, inst, &call) || !call_has_odd_index(module, &call)) {
        return false;
    }
    Builder builder = builder_before(module, inst);
    uint64_t bits = 0;
    call.index = module_constant(module, call.index, &bits)
                     ? declare_u32(module, (uint32_t)bits)
                     : edit_convert(&builder, call.index, TYPE_U32);
    rebuild_call(module, inst, &call);
    return true;
}

// Replaces a load of a variable, which cures a bug that reorders loads and stores.
static bool feed_variable(LaneTables *tables, Inst *inst) {
    const Module *module = tables->candidate->module;
    return inst->op == SpvOpLoad &&
           variable_is_internal(pointer_root(module, inst_word(inst, 0))) &&
           feed_is_possible(tables->candidate->reducer) && feed_result(tables, inst, false);
}

// Puts a block on the edges from `from` to `to`.
static void split_edge(Module *module, Block *from, Id to) {
    Builder builder = {module, block_new(module), NULL};
    Id between = builder.block->label->id;
    block_place(from->function, from, builder.block);
    EMIT(&builder, SpvOpBranch, ID(to));
    Inst *branch = from->insts.last;
    for (uint32_t i = 1; i < branch->count; i++) {
        if (branch->operands[i].is_id && inst_word(branch, i) == to) {
            branch->operands[i].word = between;
        }
    }
    FOR_EACH_INST (phi, &module_block(module, to)->insts) {
        for (uint32_t i = 1; phi->op == SpvOpPhi && i < phi->count; i += 2) {
            phi->operands[i].word =
                inst_word(phi, i) == from->label->id ? between : inst_word(phi, i);
        }
    }
}

// An empty block at the start of each arm of an `if`, so that a compiler's patterns on adjacent
// blocks do not match.
static bool add_empty_blocks(LaneTables *tables, Inst *inst) {
    const Inst *merge = inst->op == SpvOpBranchConditional ? block_merge(inst->block) : NULL;
    if (!merge || merge->op != SpvOpSelectionMerge) {
        return false;
    }
    Id targets[] = {inst_word(inst, 1), inst_word(inst, 2)};
    for (size_t i = 0; i < (targets[0] == targets[1] ? 1 : 2); i++) {
        if (targets[i] != inst_word(merge, 0)) {
            split_edge(tables->candidate->module, inst->block, targets[i]);
        }
    }
    return true;
}

static bool reads_call(const LaneTables *tables, const Inst *inst, GroupCall *call) {
    return reducer_has_lanes(tables->candidate->reducer) && inst->id != 0 &&
           group_call_read(tables->candidate->module, inst, call);
}

// A second use right after the op, so that a compiler cannot sink it towards the first.
static bool store_result(LaneTables *tables, Inst *inst) {
    GroupCall call;
    if (!reads_call(tables, inst, &call)) {
        return false;
    }
    Builder builder = edit_after(tables->candidate->module, inst);
    LaneArray array = lane_array_new(tables, group_call_result_type(&call), 1);
    lane_array_store(tables, &builder, array, 0, inst->id);
    return true;
}

static bool has_helpers(const Candidate *candidate) {
    return draw_has_helpers(&candidate->test.draw) ||
           inspect_has_op(candidate->module, SpvOpDemoteToHelperInvocation);
}

static Id build_opaque(LaneTables *tables, Builder *builder, Id value, ValueType type) {
    LaneArray array = lane_array_new(tables, type, 1);
    lane_array_store(tables, builder, array, 0, value);
    return lane_array_load(tables, builder, array, 0);
}

static bool hide_constants(LaneTables *tables, Inst *phi) {
    Module *module = tables->candidate->module;
    ValueType type;
    bool changed = false;
    for (uint32_t i = 0; i < phi->count; i += 2) {
        if (value_is_constant(module, inst_word(phi, i)) && value_type_of(module, phi->id, &type)) {
            Builder builder = edit_at_use(module, phi, i);
            phi->operands[i].word = build_opaque(tables, &builder, inst_word(phi, i), type);
            changed = true;
        }
    }
    return changed;
}

// The operand goes through memory right before the op, which then cannot move up, nor be taken for
// another. So do a phi's constants, which then cannot be folded. A helper cannot store, and would
// lose its operand.
static bool hide_operand(LaneTables *tables, Inst *inst) {
    if (inst->op == SpvOpPhi) {
        return reducer_has_lanes(tables->candidate->reducer) && !has_helpers(tables->candidate) &&
               hide_constants(tables, inst);
    }
    GroupCall call;
    if (!reads_call(tables, inst, &call) || call.value == 0 || has_helpers(tables->candidate)) {
        return false;
    }
    Builder builder = builder_before(tables->candidate->module, inst);
    call.value = build_opaque(tables, &builder, call.value, call.type);
    rebuild_call(builder.module, inst, &call);
    return true;
}

static bool drop_demote(LaneTables *tables, Inst *inst) {
    bool demotes = inst->op == SpvOpDemoteToHelperInvocation;
    if (demotes) {
        inst_remove(tables->candidate->module, inst);
    }
    return demotes;
}

static bool return_instead(LaneTables *tables, Inst *inst) {
    return edit_return_instead(tables->candidate->module, inst);
}

// Then no invocation starts as a helper, and no subgroup has two triangles.
static bool cover_target(Candidate *candidate) {
    Draw *draw = &candidate->test.draw;
    if (candidate->reducer->test->module_only ||
        (draw_triangles(draw) <= 1 && !draw_has_helpers(draw))) {
        return false;
    }
    draw_cover(draw);
    layout_free(&candidate->test.layout);
    return true;
}

static CureEdit *const EDITS[CURE_COUNT] = {
    [CURE_STANDARD_OPS] = use_standard_op, [CURE_WORD_INDEX] = use_word_index,
    [CURE_NO_VARIABLES] = feed_variable,   [CURE_EMPTY_BLOCKS] = add_empty_blocks,
    [CURE_STORED_RESULTS] = store_result,  [CURE_OPAQUE_OPERANDS] = hide_operand,
    [CURE_NO_DEMOTE] = drop_demote,        [CURE_NO_TERMINATION] = return_instead,
};

const char *cure_name(Cure cure) {
#define X(suffix, name) name,
    static const char *const NAMES[] = {CURES(X)};
#undef X
    return NAMES[cure];
}

bool cures_apply(Candidate *candidate, CureSet cures) {
    LaneTables tables = {.candidate = candidate};
    bool changed = cures & CURE_BIT(CURE_FULL_COVERAGE) && cover_target(candidate);
    for (Cure cure = 0; cure < CURE_COUNT; cure++) {
        bool edits = cures & CURE_BIT(cure) && EDITS[cure];
        Insts insts = edits ? inspect_all(candidate->module) : (Insts){0};
        FOR_EACH (inst, &insts) {
            changed |= (*inst)->block && (*inst)->list && EDITS[cure](&tables, *inst);
        }
        VEC_FREE(&insts);
    }
    return changed;
}

CandidateResult cure_test(Reducer *reducer, Cure cure) {
    Candidate candidate = candidate_open(reducer);
    if (!cures_apply(&candidate, CURE_BIT(cure))) {
        candidate_drop(&candidate);
        return CANDIDATE_SCREENED;
    }
    return candidate_test_as_is(&candidate);
}

#include "triage/reduce/witness.h"

#include "triage/reduce/edit.h"
#include "triage/reduce/lane_data.h"
#include "triage/reduce/substitute.h"

// One op that fails in another's place may have a bug of its own; two hardly do.
enum {
    QUORUM = 2
};

// One of each shape that notices which lanes are with it.
static const GroupOp STRANGERS[] = {GROUP_IADD, GROUP_BALLOT, GROUP_BROADCAST_FIRST,
                                    GROUP_ALL_EQUAL, GROUP_ELECT};
static const GroupOp ARITHMETIC[] = {
    GROUP_IADD, GROUP_XOR,  GROUP_IMUL,        GROUP_UMAX,        GROUP_AND,       GROUP_FADD,
    GROUP_FMUL, GROUP_FMAX, GROUP_LOGICAL_XOR, GROUP_LOGICAL_AND, GROUP_LOGICAL_OR};
static const GroupOp READS[] = {GROUP_SHUFFLE_XOR, GROUP_SHUFFLE_DOWN, GROUP_SHUFFLE,
                                GROUP_SHUFFLE_UP, GROUP_BROADCAST};

static bool fails_in_place(Reducer *reducer, GroupCall call) {
    uint32_t position = suspect_inst(reducer->module)->position;
    // In straight code, nothing can be moved towards the op's uses.
    bool is_straight = suspect_read(reducer->module).enclosure == ENCLOSURE_NONE;
    uint32_t ways = is_straight && reducer_has_lanes(reducer) ? SOURCE_COUNT : 2 * SOURCE_COUNT;
    for (uint32_t way = 0; way < ways; way++) {
        Candidate candidate = candidate_open(reducer);
        Inst *inst = candidate_inst(&candidate, position);
        if (!substitute(&candidate, inst, call, way % SOURCE_COUNT, way < SOURCE_COUNT)) {
            candidate_drop(&candidate);
        } else if (candidate_probe(&candidate) == ATTEMPT_FAILS) {
            return true;
        }
    }
    return false;
}

static bool strangers_fail(Reducer *reducer, const GroupCall *own) {
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(STRANGERS) && failures < QUORUM; i++) {
        const GroupOpInfo *info = group_op_info(STRANGERS[i]);
        GroupCall call = {.op = STRANGERS[i],
                          .type = info->scalars == SCALARS_BOOL ? TYPE_BOOL : TYPE_U32};
        failures += info->shape != group_op_info(own->op)->shape && fails_in_place(reducer, call);
    }
    return failures >= QUORUM;
}

static bool siblings_fail(Reducer *reducer, const GroupCall *own, const GroupOp *ops,
                          size_t count) {
    size_t failures = 0;
    for (size_t i = 0; i < count && failures < QUORUM; i++) {
        GroupCall call = *own;
        call.op = ops[i];
        failures += ops[i] != own->op && fails_in_place(reducer, call);
    }
    return failures >= QUORUM;
}

Suspect witness_examine(Reducer *reducer) {
    Suspect suspect = suspect_read(reducer->module);
    const GroupCall *own = &suspect.call;
    if (!suspect_blames_op(&suspect) || !reducer->simulated) {
        return suspect;
    }
    OpShape shape = group_op_info(own->op)->shape;
    if (strangers_fail(reducer, own)) {
        suspect.breadth = BREADTH_ANY;
    } else if ((shape == SHAPE_ARITHMETIC &&
                siblings_fail(reducer, own, ARITHMETIC, COUNT_OF(ARITHMETIC))) ||
               (shape == SHAPE_READ && siblings_fail(reducer, own, READS, COUNT_OF(READS)))) {
        suspect.breadth = BREADTH_FAMILY;
    }
    return suspect;
}

static bool use_standard_ops(Candidate *candidate) {
    static const GroupOp TWINS[][2] = {
        {GROUP_KHR_BALLOT, GROUP_BALLOT}, {GROUP_KHR_READ_FIRST, GROUP_BROADCAST_FIRST},
        {GROUP_KHR_READ, GROUP_SHUFFLE},  {GROUP_KHR_ALL, GROUP_ALL},
        {GROUP_KHR_ANY, GROUP_ANY},       {GROUP_KHR_ALL_EQUAL, GROUP_ALL_EQUAL},
    };
    bool found = false;
    Insts insts = inspect_all(candidate->module);
    FOR_EACH (inst, &insts) {
        GroupCall call;
        if (!group_call_read(candidate->module, *inst, &call) || !op_is_legacy(call.op)) {
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(TWINS); i++) {
            call.op = TWINS[i][0] == call.op ? TWINS[i][1] : call.op;
        }
        Builder builder = builder_before(candidate->module, *inst);
        edit_replace(candidate->module, *inst, build_group_call(&builder, &call));
        found = true;
    }
    VEC_FREE(&insts);
    return found;
}

// Whether the case has legacy ops, and passes with the standard ones in their place.
static bool needs_legacy_ops(Reducer *reducer) {
    Candidate candidate = candidate_open(reducer);
    if (!use_standard_ops(&candidate)) {
        candidate_drop(&candidate);
        return false;
    }
    return candidate_probe(&candidate) == ATTEMPT_PASSES;
}

// pass_narrow keeps a case only where it is smaller, and a conversion may make it larger.
static void widen_call(Reducer *reducer, GroupCall *call) {
    GroupCall other = *call;
    other.type.scalar = SCALAR_U32;
    if (call->type.scalar == SCALAR_I32 && fails_in_place(reducer, other)) {
        *call = other;
    }
    // Compilers tend to share one loop over the lanes among scans and clusters.
    other = *call;
    other.form = FORM_INCLUSIVE;
    if (call->form > FORM_INCLUSIVE && fails_in_place(reducer, other)) {
        *call = other;
    }
}

// Whether the failure goes when the instruction's right results come from a buffer instead.
static bool is_cured_by_replay(Reducer *reducer, const Inst *value) {
    Candidate candidate = candidate_open(reducer);
    Inst *inst = candidate_inst(&candidate, value->position);
    Builder builder = edit_after(candidate.module, inst);
    Id replayed = lane_replay(&candidate, &builder, inst);
    if (replayed == 0) {
        candidate_drop(&candidate);
        return false;
    }
    edit_replace(candidate.module, inst, replayed);
    return candidate_probe(&candidate) == ATTEMPT_PASSES;
}

static bool is_narrow_arithmetic(const Module *module, const Inst *inst) {
    GroupCall call;
    ValueType type;
    return plain_op_computes(module, inst) && !group_call_read(module, inst, &call) &&
           value_type_of(module, inst->id, &type) && type.scalar != SCALAR_BOOL &&
           !scalar_is_float(type.scalar) && scalar_bits(type.scalar) < 32;
}

// Compilers keep narrow integers in wide registers. The stray bits that one op leaves there show
// only in some later op, which stays in the case and would give the bug its name. The culprit is
// the first whose replay cures the failure. NULL where that is no such op.
static const Inst *find_narrow_culprit(Reducer *reducer) {
    const Module *module = reducer->module;
    bool has_narrow = false;
    FOR_EACH_MODULE_INST (inst, module) {
        has_narrow |= is_narrow_arithmetic(module, inst);
    }
    FOR_EACH_MODULE_INST (inst, module) {
        bool ran_once = has_narrow && !seen_step(reducer_seen(reducer), inst, 1);
        if (ran_once && inst_is_value(module, inst) && plain_op_computes(module, inst) &&
            is_cured_by_replay(reducer, inst)) {
            return is_narrow_arithmetic(module, inst) ? inst : NULL;
        }
    }
    return NULL;
}

Suspect witness_generalise(Reducer *reducer, const Suspect *specific) {
    Suspect suspect = *specific;
    suspect.plain = plain_op_family(suspect.plain);
    if (!reducer->simulated) {
        return suspect;
    }
    const Inst *culprit = find_narrow_culprit(reducer);
    if (culprit) {
        return (Suspect){.plain = plain_op_family(plain_op_of(reducer->module, culprit))};
    }
    if (suspect.enclosure != ENCLOSURE_NONE && needs_legacy_ops(reducer)) {
        return (Suspect){BREADTH_LEGACY, {.type = TYPE_U32}, .enclosure = ENCLOSURE_BRANCH};
    }
    if (suspect_blames_op(&suspect)) {
        widen_call(reducer, &suspect.call);
    }
    return suspect;
}

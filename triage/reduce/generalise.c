#include "triage/reduce/generalise.h"

#include "triage/reduce/edit.h"
#include "triage/reduce/lane_data.h"
#include "triage/reduce/witness.h"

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

// A stranger of another type needs a conversion, and that can keep a compiler from moving it as it
// moved the op. These take the op's own type.
static bool strangers_of_its_type_fail(Reducer *reducer, const GroupCall *own) {
    GroupCall call = {.op = GROUP_BROADCAST_FIRST, .type = own->type};
    OpShape shape = group_op_info(own->op)->shape;
    if (shape == SHAPE_ARITHMETIC && !witness_fails(reducer, call)) {
        return false;
    }
    call.op = own->op;
    return (shape == SHAPE_ARITHMETIC || shape == SHAPE_READ_FIRST) &&
           witness_arithmetic_fails(reducer, &call);
}

static bool fails_on_component(Reducer *reducer, uint32_t component) {
    Candidate candidate = candidate_open(reducer);
    Module *module = candidate.module;
    Inst *inst = candidate_inst(&candidate, suspect_inst(reducer->module)->position);
    GroupCall call;
    group_call_read(module, inst, &call);
    edit_erase_outputs(module, NULL);
    Builder builder = builder_before(module, inst);
    call.type.components = 1;
    call.value = BUILD(&builder, SpvOpCompositeExtract, declare_type(module, call.type),
                       ID(call.value), LITERAL(component));
    lane_output(&candidate, &builder, build_group_call(&builder, &call));
    return candidate_probe(&candidate) == ATTEMPT_FAILS;
}

// pass_narrow keeps a case only where it is smaller, and a conversion may make it larger.
static void widen_type(Reducer *reducer, GroupCall *call) {
    bool is_vector = group_op_takes_vectors(call->op) && reducer_has_lanes(reducer);
    for (uint32_t i = 0; is_vector && call->type.components > MAX(i, 1); i++) {
        call->type.components = fails_on_component(reducer, i) ? 1 : call->type.components;
    }
    GroupCall other = *call;
    other.type.scalar = SCALAR_U32;
    if (call->type.scalar == SCALAR_I32 && witness_fails(reducer, other)) {
        *call = other;
    }
}

// Scans and clusters tend to share the code that combines two values, and so a bug that needs
// particular ones. A scan that fails on any values has a bug of its own.
static void widen_form(Reducer *reducer, GroupCall *call) {
    GroupCall scan = *call;
    scan.form = FORM_INCLUSIVE;
    if (call->form > FORM_INCLUSIVE && witness_fails_with(reducer, scan, SOURCE_OWN, true) &&
        !witness_fails_with(reducer, scan, SOURCE_BITS, true) &&
        !witness_fails_with(reducer, scan, SOURCE_LANE, true)) {
        *call = scan;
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

Suspect generalise_suspect(Reducer *reducer, const Suspect *specific) {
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
    if (suspect_blames_op(&suspect) && suspect.enclosure == ENCLOSURE_BRANCH &&
        strangers_of_its_type_fail(reducer, &suspect.call)) {
        suspect.breadth = BREADTH_ANY;
    } else if (suspect_blames_op(&suspect)) {
        widen_type(reducer, &suspect.call);
        widen_form(reducer, &suspect.call);
    }
    return suspect;
}

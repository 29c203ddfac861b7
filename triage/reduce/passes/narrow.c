// Gives each subgroup op the plainest type and form with which it still fails, so that one bug
// ends in one repro whichever of them the generator drew.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/substitute.h"

typedef bool Narrowing(GroupCall *call);

// The same operation on integers.
static GroupOp integer_op_of(GroupOp op) {
    static const GroupOp PAIRS[][2] = {
        {GROUP_FADD, GROUP_IADD},       {GROUP_FMUL, GROUP_IMUL},
        {GROUP_FMIN, GROUP_UMIN},       {GROUP_FMAX, GROUP_UMAX},
        {GROUP_LOGICAL_AND, GROUP_AND}, {GROUP_LOGICAL_OR, GROUP_OR},
        {GROUP_LOGICAL_XOR, GROUP_XOR},
    };
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        if (PAIRS[i][0] == op) {
            return PAIRS[i][1];
        }
    }
    return op;
}

static bool to_scalar(GroupCall *call) {
    bool changes = call->type.components > 1;
    call->type.components = 1;
    return changes;
}

static bool to_pair(GroupCall *call) {
    bool changes = call->type.components > 2;
    call->type.components = 2;
    return changes;
}

static bool to_u32(GroupCall *call) {
    bool changes = call->type.scalar != SCALAR_U32;
    call->op = integer_op_of(call->op);
    call->type.scalar = SCALAR_U32;
    return changes;
}

static bool to_f32(GroupCall *call) {
    bool changes = call->type.scalar == SCALAR_F16 || call->type.scalar == SCALAR_F64;
    call->type.scalar = SCALAR_F32;
    return changes;
}

static bool to_unsigned(GroupCall *call) {
    Scalar old = call->type.scalar;
    uint32_t bits = scalar_bits(old);
    call->op = integer_op_of(call->op);
    call->type.scalar = scalar_unsigned_of(bits);
    return old != SCALAR_BOOL && bits != 32 && call->type.scalar != old;
}

static bool to_plain(GroupCall *call) {
    bool changes = call->form != FORM_PLAIN;
    call->form = FORM_PLAIN;
    return changes;
}

static bool to_unpartitioned(GroupCall *call) {
    bool changes = call->form > FORM_PARTITIONED;
    call->form = call->form == FORM_PARTITIONED_INCLUSIVE ? FORM_INCLUSIVE : FORM_EXCLUSIVE;
    return changes;
}

static Narrowing *const NARROWINGS[] = {to_scalar,   to_pair,  to_u32,          to_f32,
                                        to_unsigned, to_plain, to_unpartitioned};

enum {
    WAYS = 2 * SOURCE_COUNT // for the old uses, or as the output
};

static bool is_group_op(Reducer *reducer, const Inst *inst) {
    GroupCall call;
    return group_call_read(reducer->module, inst, &call) &&
           (group_op_takes_vectors(call.op) || call.form != FORM_PLAIN);
}

static bool narrow(Candidate *candidate, Inst *inst, uint32_t alternative) {
    GroupCall call;
    group_call_read(candidate->module, inst, &call);
    ValueType type = call.type;
    return NARROWINGS[alternative / WAYS](&call) &&
           (group_op_takes_vectors(call.op) || call.type.components == type.components) &&
           substitute(candidate, inst, call, alternative % SOURCE_COUNT,
                      alternative % WAYS < SOURCE_COUNT);
}

bool pass_narrow(Reducer *reducer) {
    return search_each(reducer, is_group_op, narrow, COUNT_OF(NARROWINGS) * WAYS, ORDER_BACKWARD);
}

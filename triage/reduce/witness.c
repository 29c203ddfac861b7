#include "triage/reduce/witness.h"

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

bool witness_fails_with(Reducer *reducer, GroupCall call, Source source, bool as_output) {
    Candidate candidate = candidate_open(reducer);
    Inst *inst = candidate_inst(&candidate, suspect_inst(reducer->module)->position);
    if (!substitute(&candidate, inst, call, source, as_output)) {
        candidate_drop(&candidate);
        return false;
    }
    return candidate_probe(&candidate) == ATTEMPT_FAILS;
}

bool witness_fails(Reducer *reducer, GroupCall call) {
    // In straight code, nothing can be moved towards the op's uses.
    bool is_straight = suspect_read(reducer->module).enclosure == ENCLOSURE_NONE;
    uint32_t ways = is_straight && reducer_has_lanes(reducer) ? SOURCE_COUNT : 2 * SOURCE_COUNT;
    for (uint32_t way = 0; way < ways; way++) {
        if (witness_fails_with(reducer, call, way % SOURCE_COUNT, way < SOURCE_COUNT)) {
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
        failures += info->shape != group_op_info(own->op)->shape && witness_fails(reducer, call);
    }
    return failures >= QUORUM;
}

static bool siblings_fail(Reducer *reducer, const GroupCall *own, const GroupOp *ops,
                          size_t count) {
    size_t failures = 0;
    for (size_t i = 0; i < count && failures < QUORUM; i++) {
        GroupCall call = *own;
        call.op = ops[i];
        failures += ops[i] != own->op && witness_fails(reducer, call);
    }
    return failures >= QUORUM;
}

bool witness_arithmetic_fails(Reducer *reducer, const GroupCall *own) {
    return siblings_fail(reducer, own, ARITHMETIC, COUNT_OF(ARITHMETIC));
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
    } else if ((shape == SHAPE_ARITHMETIC && witness_arithmetic_fails(reducer, own)) ||
               (shape == SHAPE_READ && siblings_fail(reducer, own, READS, COUNT_OF(READS)))) {
        suspect.breadth = BREADTH_FAMILY;
    }
    return suspect;
}

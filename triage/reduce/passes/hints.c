// Drops hints such as Unroll and Flatten from loops and selections.
#include "triage/reduce/passes/passes.h"

static uint32_t control_operand(const Inst *merge) {
    return merge->op == SpvOpLoopMerge ? 2 : 1;
}

static bool has_hint(Reducer *reducer, const Inst *inst) {
    (void)reducer;
    return inst_is_merge(inst) && inst_word(inst, control_operand(inst)) != 0;
}

static bool drop(Candidate *candidate, Inst *merge, uint32_t alternative) {
    (void)candidate;
    (void)alternative;
    merge->operands[control_operand(merge)].word = 0;
    merge->count = control_operand(merge) + 1; // some hints have parameters
    return true;
}

bool pass_hints(Reducer *reducer) {
    return search_chunks(reducer, has_hint, drop);
}

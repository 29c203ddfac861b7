// Simplifies one operand at a time, where its value's other uses must stay: an index becomes the
// lane's, a constant becomes 0 or 1.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/stand_in.h"

enum {
    OPERANDS_TRIED = 4
};

// With other scopes or semantics it would promise less, and a reader would doubt the repro.
static bool is_barrier(const Inst *inst) {
    return inst->op == SpvOpControlBarrier || inst->op == SpvOpMemoryBarrier;
}

static bool has_operands(Reducer *reducer, const Inst *inst) {
    (void)reducer;
    return inst->block && inst->count > 0 && !inst_is_merge(inst) && inst->op != SpvOpBranch &&
           inst->op != SpvOpLoad && inst->op != SpvOpVariable && !is_barrier(inst);
}

static bool simplify(Candidate *candidate, Inst *inst, uint32_t alternative) {
    Module *module = candidate->module;
    uint32_t skipped = alternative / STAND_IN_COUNT;
    for (uint32_t i = 0; i < inst->count; i++) {
        const Inst *def = inst->operands[i].is_id ? module_def(module, inst_word(inst, i)) : NULL;
        ValueType type;
        if (def && def->op != SpvOpFunction && value_type_of(module, def->id, &type) &&
            skipped-- == 0) {
            Builder builder = edit_at_use(module, inst, i);
            inst->operands[i].word =
                stand_in(candidate, &builder, def, alternative % STAND_IN_COUNT);
            return inst_word(inst, i) != 0;
        }
    }
    return false;
}

bool pass_operands(Reducer *reducer) {
    return search_each(reducer, has_operands, simplify, OPERANDS_TRIED * STAND_IN_COUNT,
                       ORDER_BACKWARD);
}

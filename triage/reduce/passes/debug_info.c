// Drops source text and line numbers. Names stay, since they help whoever reads the repro.
#include "triage/reduce/passes/passes.h"

static bool is_non_semantic(const Module *module, const Inst *inst) {
    if (inst->op != SpvOpExtInst) {
        return false;
    }
    char *set = inst_string(module_def(module, inst_word(inst, 0)), 0);
    bool matches = text_starts_with(set, "NonSemantic.");
    free(set);
    return matches;
}

static bool is_debug_info(Reducer *reducer, const Inst *inst) {
    const Module *module = reducer->module;
    return inst->op == SpvOpLine || inst->op == SpvOpNoLine || is_non_semantic(module, inst) ||
           inst->list == &module->sections[SECTION_SOURCES] ||
           inst->list == &module->sections[SECTION_PROCESSES];
}

static bool drop(Candidate *candidate, Inst *inst, uint32_t alternative) {
    (void)alternative;
    inst_remove(candidate->module, inst);
    return true;
}

bool pass_debug_info(Reducer *reducer) {
    return search_chunks(reducer, is_debug_info, drop);
}

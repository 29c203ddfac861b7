// Finds the counter that ends a loop however its other exits go.
#include "oracle/code/analyses.h"
#include "oracle/code/loop.h"

static bool is_increment_of(const Module *module, Id id, Id phi) {
    const Inst *sum = module_def(module, id);
    for (uint32_t side = 0; sum && sum->op == SpvOpIAdd && side < 2; side++) {
        uint64_t step = 0;
        if (inst_word(sum, side) == phi && module_constant(module, inst_word(sum, !side), &step)) {
            return step == 1;
        }
    }
    return false;
}

// Whether `id` is a phi of the header that counts up from a constant, or its next value.
static bool is_counter(const Loop *loop, Id id) {
    const Module *module = loop->code->module;
    FOR_EACH_INST (phi, &loop->header->block->insts) {
        bool counts =
            phi->op == SpvOpPhi && (id == phi->id || is_increment_of(module, id, phi->id));
        for (uint32_t i = 0; counts && i < phi->count; i += 2) {
            uint64_t start = 0;
            counts = inst_word(phi, i + 1) == loop->back->block->label->id
                         ? is_increment_of(module, inst_word(phi, i), phi->id)
                         : module_constant(module, inst_word(phi, i), &start) &&
                               start < SIM_PROVED_ITERATIONS;
        }
        if (counts) {
            return true;
        }
    }
    return false;
}

// For `counter < limit` or `counter <= limit`, signed or not.
static uint64_t counter_bound(const Loop *loop, const Inst *comparison, bool stays) {
    Id counter = 0;
    Id limit = 0;
    if (!loop_inequality(comparison, stays, &counter, &limit) ||
        !module_def(loop->code->module, limit) || !is_counter(loop, counter)) {
        return 0;
    }
    const SlotInfo *range = range_of_id(loop->code, limit);
    bool small = range->high < MIN(SIM_PROVED_ITERATIONS, bits_mask(range->bits) >> 1);
    return small && range->bits > 8 ? range->high + 2 : 0;
}

uint64_t loop_bound(const Code *code, const CodeBlock *header) {
    return loop_bound_by(code, header, counter_bound);
}

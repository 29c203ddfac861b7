// Finds the loops and accesses that could hang or fault a GPU if a driver miscomputed a value.
#include "oracle/code/analyses.h"
#include "oracle/code/loop.h"

// Every 8-bit counter of such numbers gets past its end before it wraps.
enum {
    SMALL = 60,
    MAX_DEPTH = 5,
};

// How far from 0 a signed integer can be, whatever it is computed from; over SMALL if unknown.
static uint64_t magnitude(const Code *code, Id id, uint32_t depth) {
    const Inst *inst = module_def(code->module, id);
    if (!inst || depth > MAX_DEPTH) {
        return SMALL + 1;
    }
    const SlotInfo *range = range_of_id(code, id);
    uint64_t most = MIN(range->high, SMALL + 1);
    if (range->constant && range->low > 0) {
        return MIN(most, bits_mask(range->bits) - range->low + 1);
    }
    if (inst->op == SpvOpSConvert ||
        (inst->op == SpvOpBitcast && range_of_id(code, inst_word(inst, 0))->bits == range->bits)) {
        return MIN(most, magnitude(code, inst_word(inst, 0), depth + 1));
    }
    if (inst->op != SpvOpIAdd && inst->op != SpvOpIMul) {
        return most;
    }
    uint64_t a = magnitude(code, inst_word(inst, 0), depth + 1);
    uint64_t b = magnitude(code, inst_word(inst, 1), depth + 1);
    return MIN(most, inst->op == SpvOpIAdd ? a + b : a * b);
}

// 1 or -1 if `id` is the phi plus or minus a small constant; else 0.
static int direction_from(const Code *code, Id id, Id phi) {
    const Inst *sum = module_def(code->module, id);
    if (!sum || (sum->op != SpvOpIAdd && sum->op != SpvOpISub) || inst_word(sum, 0) != phi ||
        magnitude(code, inst_word(sum, 1), 0) > SMALL) {
        return 0;
    }
    const SlotInfo *step = range_of_id(code, inst_word(sum, 1));
    if (!step->constant || step->low == 0) {
        return 0;
    }
    return (step->low <= SMALL) == (sum->op == SpvOpIAdd) ? 1 : -1;
}

// Whether `id` is a phi of the header that steps that way from a small number, or its next value.
static bool counts(const Loop *loop, Id id, int direction) {
    const Inst *phi = module_def(loop->code->module, id);
    if (phi && direction_from(loop->code, id, inst_word(phi, 0)) == direction) {
        phi = module_def(loop->code->module, inst_word(phi, 0));
    }
    bool steps = phi && phi->op == SpvOpPhi && phi->block == loop->header->block;
    for (uint32_t i = 0; steps && i < phi->count; i += 2) {
        steps = inst_word(phi, i + 1) == loop->back->block->label->id
                    ? direction_from(loop->code, inst_word(phi, i), phi->id) == direction
                    : magnitude(loop->code, inst_word(phi, i), 0) <= SMALL;
    }
    return steps;
}

static bool is_signed_comparison(SpvOp op) {
    return op == SpvOpSLessThan || op == SpvOpSLessThanEqual || op == SpvOpSGreaterThan ||
           op == SpvOpSGreaterThanEqual;
}

// Unlike the oracle's plain counter, this one may fall, stride, be narrow or start below 0.
static uint64_t stepped_bound(const Loop *loop, const Inst *comparison, bool stays) {
    const Code *code = loop->code;
    Id lesser = 0;
    Id greater = 0;
    if (!loop_inequality(comparison, stays, &lesser, &greater)) {
        return 0;
    }
    bool is_signed = is_signed_comparison(comparison->op);
    bool rises = counts(loop, lesser, 1) && magnitude(code, greater, 0) <= SMALL &&
                 (is_signed || range_of_id(code, greater)->high <= SMALL);
    bool falls = is_signed && counts(loop, greater, -1) && magnitude(code, lesser, 0) <= SMALL;
    return rises || falls ? 2 * SMALL + 2 : 0;
}

// A waterfall has no counter: it spins for ever if its read of the first lane is miscompiled.
static bool has_counter(const Code *code, const CodeBlock *header) {
    return loop_bound(code, header) || loop_bound_by(code, header, stepped_bound);
}

static bool is_unforced_access(const Op *op) {
    bool accesses = op->kind == OP_LOAD || op->kind == OP_STORE || op->kind == OP_ATOMIC ||
                    (op->kind == OP_IMAGE && op->code == IMAGE_FETCH) ||
                    (op->kind == OP_REQUIRE &&
                     (op->code == NOTE_OUT_OF_BOUNDS || op->code == NOTE_OUTSIDE_IMAGE));
    return accesses && !op->forced;
}

Hazards code_hazards(const Code *code) {
    Hazards hazards = {0};
    FOR_EACH (routine, &code->routines) {
        for (uint32_t i = 0; i < (*routine)->cfg.count; i++) {
            const CodeBlock *block = &(*routine)->blocks[i];
            if (block->node->continue_target && !has_counter(code, block)) {
                VEC_PUSH(&hazards.uncounted_loops, block->node->block->label->id);
            }
            FOR_EACH_OP (op, block) {
                hazards.unforced_accesses += is_unforced_access(op);
            }
        }
    }
    return hazards;
}

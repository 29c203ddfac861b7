#include "generator/amd_ballot.h"

#include "generator/alu.h"
#include "generator/subgroup.h"

enum {
    MASKED_LANES = 32, // a masked swizzle reads within so many
};

// Half of the patterns are those of a standard op: a broadcast, or an exchange.
static Value pick_quad_pattern(Generator *gen) {
    uint32_t form = below(gen, 4);
    uint32_t chosen = below(gen, QUAD_SIZE);
    Value lanes[QUAD_SIZE];
    for (uint32_t i = 0; i < QUAD_SIZE; i++) {
        lanes[i] = word(form == 0 ? chosen : form == 1 ? i ^ chosen : below(gen, QUAD_SIZE));
    }
    return constant_vector(gen, (ValueType){SCALAR_U32, QUAD_SIZE}, lanes);
}

// A lane reads the one at ((lane & first) | second) ^ third. Chips have other instructions for each
// size of the row that this stays within.
static Value pick_masks(Generator *gen) {
    uint32_t row = (uint32_t)MASKED_LANES >> below(gen, 4);
    uint32_t form = below(gen, 4);
    uint32_t cleared = form < 2 ? 0 : form == 2 ? row - 1 : below(gen, row);
    Value masks[3] = {word((MASKED_LANES - 1) & ~cleared)};
    masks[1] = word(chance(gen, 60) ? 0 : below(gen, row));
    masks[2] = word(chance(gen, 20) ? row - 1 : below(gen, row));
    return constant_vector(gen, (ValueType){SCALAR_U32, COUNT_OF(masks)}, masks);
}

Value gen_swizzle(Generator *gen, const OpRequest *request) {
    Value pattern = request->op == GROUP_AMD_SWIZZLE ? pick_quad_pattern(gen) : pick_masks(gen);
    return gen_request(gen, request, &pattern, NULL);
}

Value gen_write(Generator *gen, const OpRequest *request) {
    uint32_t size = gen->plan.smallest_size;
    Value written = pick(gen, request->operand.type, needs_uniform(gen));
    Value lane =
        chance(gen, 50) ? word(below(gen, size)) : pick_masked(gen, size - 1, needs_uniform(gen));
    return gen_request(gen, request, &lane, &written);
}

Value fold_swizzles(Generator *gen, const OpRequest *request) {
    Value result = gen_swizzle(gen, request);
    if (!trait_chance(gen, TRAIT_RELATED_OP, 30) || request->operand.facts.special) {
        return result;
    }
    uint32_t operation = pick_operation(gen);
    for (uint32_t more = 1 + below(gen, 3); more > 0; more--) {
        result = combine(gen, operation, result, gen_swizzle(gen, request));
    }
    return result;
}

#include "generator/ballots.h"

#include "generator/conditions.h"
#include "generator/convert.h"
#include "generator/inputs.h"
#include "generator/integers.h"
#include "generator/subgroup.h"

static bool can_ballot(const Generator *gen) {
    return can_use(gen, GROUP_BALLOT, SCALAR_BOOL);
}

static Value own_bit(Generator *gen) {
    return gen_builtin(gen, SpvBuiltInSubgroupEqMask, TYPE_BALLOT, (Facts){0});
}

// Some lanes of this tangle, this one among them.
static Value present_lanes(Generator *gen) {
    return can_ballot(gen) ? gen_op(gen, GROUP_BALLOT, constant(TYPE_BOOL, 1)) : own_bit(gen);
}

// The specs disagree on the bits of absent lanes in a count or a find. Clearing those bits
// satisfies them all.
static Value keep_present(Generator *gen, Value ballot) {
    return gen_binary(gen, SpvOpBitwiseAnd, ballot, present_lanes(gen));
}

static Value pick_mask(Generator *gen, bool present_only) {
    static const SpvBuiltIn MASKS[] = {SpvBuiltInSubgroupEqMask, SpvBuiltInSubgroupLtMask,
                                       SpvBuiltInSubgroupLeMask, SpvBuiltInSubgroupGtMask,
                                       SpvBuiltInSubgroupGeMask};
    SpvBuiltIn builtin = ONE_OF(gen, MASKS);
    Value mask = gen_builtin(gen, builtin, TYPE_BALLOT, (Facts){0});
    bool reaches_end = builtin == SpvBuiltInSubgroupGtMask || builtin == SpvBuiltInSubgroupGeMask;
    present_only |= reaches_end && !has_trait(gen, TRAIT_WHOLE_MASK);
    return present_only ? keep_present(gen, mask) : mask;
}

static Value pick_ballot(Generator *gen, bool present_only) {
    uint32_t form = below(gen, 10);
    if (form < 6 && can_ballot(gen)) {
        return gen_op(gen, GROUP_BALLOT, pick(gen, TYPE_BOOL, needs_data(gen)));
    }
    if (form < 8) {
        return pick_mask(gen, present_only);
    }
    Value ballot = pick(gen, TYPE_BALLOT, needs_data(gen));
    return present_only ? keep_present(gen, ballot) : ballot;
}

// All the specs have a count or a find ignore the bits past the subgroup's size.
static Value set_bits_past_subgroup(Generator *gen, Value ballot) {
    if (!trait_chance(gen, TRAIT_WHOLE_MASK, 25)) {
        return ballot;
    }
    Value words[4];
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        uint32_t lanes = gen->plan.largest_size - MIN(gen->plan.largest_size, 32 * i);
        words[i] = word(lanes < 32 ? UINT32_MAX << lanes : 0);
    }
    return gen_binary(gen, SpvOpBitwiseOr, ballot, constant_vector(gen, TYPE_BALLOT, words));
}

// SPV 3.3.24: a find is undefined where no bit is set.
static Value find_bit(Generator *gen, GroupOp op) {
    Value ballot;
    if (chance(gen, 40)) {
        ballot = present_lanes(gen);
    } else {
        ballot = pick_ballot(gen, true);
        ballot = gen_binary(gen, SpvOpBitwiseOr, ballot, own_bit(gen));
    }
    Value result = gen_op(gen, op, set_bits_past_subgroup(gen, ballot));
    result.facts.poison = result.facts.open;
    return result;
}

static Value extract_bit(Generator *gen, GroupOp op) {
    OpRequest request = {op, FORM_PLAIN, pick_ballot(gen, false)};
    Value index = frame_value(gen, FRAME_LANE);
    if (chance(gen, 75)) {
        index = pick(gen, TYPE_U32, needs_safe(gen));
        index = gen_binary(gen, SpvOpUMod, index, frame_value(gen, FRAME_SIZE));
    }
    index = convert_integer(gen, index, pick_index_scalar(gen));
    Value result = gen_request(gen, &request, &index, NULL);
    result.facts.poison = index.facts.open;
    return result;
}

static Value pick_uniform_ballot(Generator *gen) {
    if (chance(gen, 50) && can_ballot(gen) && !ops_are_open(gen)) {
        return gen_op(gen, GROUP_BALLOT, pick_condition(gen, VARIES_BY_LANE));
    }
    return pick(gen, TYPE_BALLOT, needs_uniform(gen));
}

Value query_ballot(Generator *gen, GroupOp op, GroupForm form) {
    switch (group_op_info(op)->shape) {
    case SHAPE_BIT_FIND:
        return find_bit(gen, op);
    case SHAPE_BIT_EXTRACT:
        return extract_bit(gen, op);
    case SHAPE_INVERSE_BALLOT:
        return gen_op(gen, op, pick_uniform_ballot(gen));
    default: {
        // A scan counts no bit past the lane's own, which is all that the specs disagree on.
        bool whole = form != FORM_PLAIN && has_trait(gen, TRAIT_WHOLE_MASK);
        Value ballot = set_bits_past_subgroup(gen, pick_ballot(gen, !whole));
        return gen_request(gen, &(OpRequest){op, form, ballot}, NULL, NULL);
    }
    }
}

bool can_partition(const Generator *gen) {
    return can_use(gen, GROUP_PARTITION, SCALAR_U32) || target_has(gen->target, FEATURE_BALLOT);
}

Value pick_partition(Generator *gen) {
    bool by_value = chance(gen, 70) || !target_has(gen->target, FEATURE_BALLOT);
    if (by_value && can_use(gen, GROUP_PARTITION, SCALAR_U32)) {
        Needs needs = {.exact = true, .varying = true};
        return gen_op(gen, GROUP_PARTITION, pick_masked(gen, 1 + 2 * below(gen, 2), needs));
    }
    if (!can_ballot(gen)) {
        return own_bit(gen);
    }
    Value side = pick_condition(gen, VARIES_BY_LANE);
    Value these = gen_op(gen, GROUP_BALLOT, side);
    Value those = gen_binary(gen, SpvOpBitwiseXor, these, present_lanes(gen));
    return gen_select(gen, side, these, those);
}

bool statement_mask(Generator *gen) {
    if (!can_ballot(gen)) {
        return false;
    }
    produce(gen, pick_mask(gen, false), NULL);
    return true;
}

static Value query_word(Generator *gen, Value bits) {
    switch (below(gen, 6)) {
    case 0:
    case 1:
        return APPLY(gen, SpvOpBitCount, TYPE_U32, bits);
    case 2:
        return EXTENDED(gen, chance(gen, 50) ? GLSLstd450FindILsb : GLSLstd450FindUMsb, bits);
    case 3:
        return gen_compare(gen, chance(gen, 50) ? SpvOpIEqual : SpvOpINotEqual, bits, word(0));
    case 4:
        return gen_compare(gen, SpvOpIEqual, bits, gen_extract(gen, present_lanes(gen), 0));
    default: {
        Value place = gen_immediate(gen, SpvOpBitwiseAnd, frame_value(gen, FRAME_LANE), 31);
        bits = gen_binary(gen, SpvOpShiftRightLogical, bits, place);
        return gen_immediate(gen, SpvOpBitwiseAnd, bits, 1);
    }
    }
}

bool statement_ballot_arithmetic(Generator *gen) {
    static const SpvOp FILTERS[] = {SpvOpBitwiseAnd, SpvOpBitwiseAnd, SpvOpBitwiseXor};
    if (!has_trait(gen, TRAIT_BALLOT_ARITHMETIC) || !can_ballot(gen)) {
        return false;
    }
    Value ballot = pick_ballot(gen, false);
    if (chance(gen, 50)) {
        Value mask = pick_mask(gen, false);
        ballot = gen_binary(gen, ONE_OF(gen, FILTERS), ballot, mask);
    }
    uint32_t words = (gen->plan.subgroup.size + 31) / 32;
    produce(gen, query_word(gen, gen_extract(gen, ballot, below(gen, words))), NULL);
    return true;
}

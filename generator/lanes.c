#include "generator/lanes.h"

#include "generator/alu.h"
#include "generator/conditions.h"
#include "generator/convert.h"
#include "generator/inputs.h"
#include "generator/integers.h"
#include "generator/subgroup.h"

typedef struct {
    const OpRequest *request;
    Value index;
    Value cluster; // 0 components: none
} Read;

// The older extension's index has 32 bits.
static Value gen_read(Generator *gen, const Read *read) {
    Scalar scalar = read->request->op == GROUP_KHR_READ ? SCALAR_U32 : pick_index_scalar(gen);
    Value index = read->index.id ? convert_integer(gen, read->index, scalar)
                                 : constant((ValueType){scalar, 1}, read->index.bits);
    const Value *cluster = read->cluster.type.components ? &read->cluster : NULL;
    return gen_request(gen, read->request, &index, cluster);
}

static bool index_may_be_computed(const Generator *gen, IndexRule rule) {
    // VUID-RuntimeSpirv-subgroupBroadcastDynamicId-06276 and 06277
    return rule == INDEX_BROADCAST ? gen->plan.version >= SPIRV_VERSION(5) &&
                                         target_has(gen->target, FEATURE_BROADCAST_DYNAMIC_ID)
                                   : rule != INDEX_CONSTANT;
}

// Constant and uniform indices matter: drivers have other code for them.
static Value pick_index(Generator *gen, GroupOp op) {
    const GroupOpInfo *info = group_op_info(op);
    uint32_t size = gen->plan.subgroup.size;
    uint32_t bound = info->feature == FEATURE_QUAD ? 4 : chance(gen, 50) ? size : MIN(size, 4);
    uint32_t form = below(gen, 10);
    if (form < 4 || !index_may_be_computed(gen, info->index)) {
        return word(below(gen, op == GROUP_QUAD_SWAP ? 3 : bound));
    }
    // Some devices have instructions for an index that is a simple function of the lane.
    if (info->index == INDEX_ANY && trait_chance(gen, TRAIT_ID_TEST, 45)) {
        Value other = word(below(gen, size));
        uint32_t operation = pick_operation(gen);
        Value lane = integer_combine(gen, operation, frame_value(gen, FRAME_LANE), other);
        return gen_immediate(gen, SpvOpBitwiseAnd, lane, size - 1);
    }
    Needs needs = info->index == INDEX_ANY && form >= 6 ? needs_safe(gen) : needs_uniform(gen);
    // A rotation wraps round, however far it goes.
    return pick_masked(gen, op == GROUP_ROTATE && form == 9 ? 0xFF : bound - 1, needs);
}

// SPV 3.3.24. A lane before the first wraps round to one past any subgroup's size.
static Value source_lane(Generator *gen, const Read *read) {
    Value lane = frame_value(gen, FRAME_LANE);
    switch (read->request->op) {
    case GROUP_SHUFFLE_XOR:
        return gen_binary(gen, SpvOpBitwiseXor, lane, read->index);
    case GROUP_SHUFFLE_UP:
        return gen_binary(gen, SpvOpISub, lane, read->index);
    case GROUP_SHUFFLE_DOWN:
        return gen_binary(gen, SpvOpIAdd, lane, read->index);
    case GROUP_QUAD_SWAP:
        return gen_immediate(gen, SpvOpBitwiseXor, lane, read->index.bits + 1);
    case GROUP_QUAD_BROADCAST: {
        Value quad = gen_immediate(gen, SpvOpBitwiseAnd, lane, ~3U);
        return gen_binary(gen, SpvOpBitwiseOr, quad, read->index);
    }
    case GROUP_ROTATE: {
        Value size = read->cluster.type.components ? read->cluster : frame_value(gen, FRAME_SIZE);
        Value first = gen_binary(gen, SpvOpISub, lane, gen_binary(gen, SpvOpUMod, lane, size));
        Value ahead = gen_binary(gen, SpvOpIAdd, lane, read->index);
        return gen_binary(gen, SpvOpIAdd, first, gen_binary(gen, SpvOpUMod, ahead, size));
    }
    default:
        return read->index;
    }
}

bool can_guard_reads(const Generator *gen) {
    return !tangle_is_open(gen) && can_use(gen, GROUP_BALLOT, SCALAR_BOOL) &&
           can_use(gen, GROUP_BIT_EXTRACT, SCALAR_U32);
}

// Whether the lane that this one reads is in the tangle, and has `wanted` true.
static Value source_is(Generator *gen, const Read *read, Value wanted) {
    OpRequest extract = {GROUP_BIT_EXTRACT, FORM_PLAIN, gen_op(gen, GROUP_BALLOT, wanted)};
    Value source = source_lane(gen, read);
    if (read->request->op == GROUP_ROTATE) {
        return gen_request(gen, &extract, &source, NULL);
    }
    Value size = frame_value(gen, FRAME_SIZE);
    Value exists = gen_compare(gen, SpvOpULessThan, source, size);
    Value bit = gen_binary(gen, SpvOpUMod, source, size);
    return gen_binary(gen, SpvOpLogicalAnd, exists, gen_request(gen, &extract, &bit, NULL));
}

// A lane whose source is absent reads itself instead.
static Value read_redirected(Generator *gen, Read read) {
    Value present = source_is(gen, &read, constant(TYPE_BOOL, 1));
    Value own = read.request->op == GROUP_SHUFFLE ? frame_value(gen, FRAME_LANE) : word(0);
    read.index = gen_select(gen, present, read.index, own);
    return gen_read(gen, &read);
}

// A lane whose source is absent, or not `wanted`, drops what it read.
static Value read_selected(Generator *gen, const Read *read, Value wanted, Value fallback) {
    Value result = gen_read(gen, read);
    result = gen_select(gen, source_is(gen, read, wanted), result, fallback);
    result.facts.poison = false;
    return result;
}

static Read pick_read(Generator *gen, const OpRequest *request) {
    Read read = {.request = request, .index = pick_index(gen, request->op)};
    if (request->form == FORM_CLUSTERED) {
        read.cluster = pick_cluster_size(gen);
    }
    return read;
}

// The first or the last of the lanes that are present, where the op can name it.
static bool read_present_lane(Generator *gen, const OpRequest *request, Value *result) {
    GroupOp op = request->op;
    GroupOp find = chance(gen, 50) ? GROUP_FIND_MSB : GROUP_FIND_LSB;
    bool absolute = op == GROUP_BROADCAST || op == GROUP_SHUFFLE || op == GROUP_KHR_READ;
    if (!absolute || !index_may_be_computed(gen, group_op_info(op)->index) ||
        !can_use(gen, find, SCALAR_U32) || helpers_in_doubt(gen)) {
        return false;
    }
    Value present = gen_op(gen, GROUP_BALLOT, constant(TYPE_BOOL, 1));
    *result = gen_read(gen, &(Read){.request = request, .index = gen_op(gen, find, present)});
    return true;
}

Value read_unguarded(Generator *gen, const OpRequest *request, Value *present) {
    bool any_index = group_op_info(request->op)->index == INDEX_ANY;
    bool avoids_absent = chance(gen, gen->context.spread == VARIES_BY_LANE ? 85 : 35);
    Value result;
    if (avoids_absent && !any_index && read_present_lane(gen, request, &result)) {
        return result;
    }
    Read read = pick_read(gen, request);
    if (avoids_absent && any_index) {
        return read_redirected(gen, read);
    }
    *present = source_is(gen, &read, constant(TYPE_BOOL, 1));
    return gen_read(gen, &read);
}

// Reads of one value from several lanes, folded or chosen between before any is guarded: the steps
// of a reduction written by hand, which a compiler may merge.
static Value read_several(Generator *gen, const OpRequest *request) {
    uint32_t count = 1 + below(gen, request->op == GROUP_QUAD_BROADCAST ? 4 : 2);
    bool in_turn = chance(gen, 50);
    bool chooses = chance(gen, 35);
    uint32_t operation = pick_operation(gen);
    Value result = request->operand;
    Value present = {0};
    for (uint32_t i = 0; i < count; i++) {
        Read read = pick_read(gen, request);
        read.index = in_turn && !read.index.id && count > 1 ? word(i) : read.index;
        Value next = gen_read(gen, &read);
        if (i == 0 && count > 1) {
            result = next;
        } else if (chooses) {
            result = gen_select(gen, pick_condition(gen, VARIES_BY_LANE), result, next);
        } else {
            result = combine(gen, operation, result, next);
        }
        Value here = source_is(gen, &read, constant(TYPE_BOOL, 1));
        present = i == 0 ? here : gen_binary(gen, SpvOpLogicalAnd, present, here);
    }
    result = gen_select(gen, present, result, request->operand);
    result.facts.poison = false;
    return result;
}

Value read_lane(Generator *gen, const OpRequest *request) {
    if (has_whole_quads(gen) && group_op_is_quad(request->op)) {
        Read read = pick_read(gen, request);
        return gen_read(gen, &read);
    }
    if (trait_chance(gen, TRAIT_RELATED_OP, 20) && can_guard_reads(gen) &&
        !request->operand.facts.special) {
        return read_several(gen, request);
    }
    IndexRule rule = group_op_info(request->op)->index;
    uint32_t guard = can_guard_reads(gen) ? below(gen, 10) : 0;
    Value result;
    if (guard >= (rule == INDEX_ANY ? 8 : 4) && read_present_lane(gen, request, &result)) {
        return result;
    }
    Read read = pick_read(gen, request);
    if (guard >= 3 && rule == INDEX_ANY) {
        return read_redirected(gen, read);
    }
    // Unguarded, the read stands as people write it; but among few lanes most of it is poison.
    if (guard >= (gen->context.spread == VARIES_BY_LANE ? 1 : 5)) {
        return read_selected(gen, &read, constant(TYPE_BOOL, 1), request->operand);
    }
    result = gen_read(gen, &read);
    result.facts.poison = true;
    return result;
}

void read_defined_lanes(Generator *gen, Value partial, Value defined) {
    uint64_t reads = ops_taking(gen, SHAPE_READ, partial.type);
    Value fallback = pick_constant(gen, partial.type);
    Value result;
    if (reads && can_guard_reads(gen)) {
        OpRequest request = {(GroupOp)tape_member(gen->tape, reads), FORM_PLAIN, partial};
        Read read = pick_read(gen, &request);
        result = read_selected(gen, &read, defined, fallback);
    } else {
        result = gen_select(gen, defined, partial, fallback);
        result.facts.poison = false;
    }
    produce(gen, result, NULL);
}

#include "generator/subgroup.h"

#include "generator/alu.h"
#include "generator/ballots.h"
#include "generator/floats.h"
#include "generator/lanes.h"
#include "generator/outputs.h"

bool can_use(const Generator *gen, GroupOp op, Scalar scalar) {
    return target_has_call(gen->target, &(GroupCall){.op = op, .type = {scalar, 1}});
}

// Queries of a ballot value look at no other lane.
static bool is_query(OpShape shape) {
    return shape == SHAPE_INVERSE_BALLOT || shape == SHAPE_BIT_EXTRACT ||
           shape == SHAPE_BIT_COUNT || shape == SHAPE_BIT_FIND;
}

static Uniformity result_uniformity(const Request *request, Facts operands) {
    const GroupOpInfo *info = group_op_info(request->op);
    if (request->form != FORM_PLAIN || info->feature == FEATURE_QUAD ||
        info->feature == FEATURE_QUAD_CONTROL) {
        return VARIES_BY_LANE;
    }
    switch (info->shape) {
    case SHAPE_VOTE:
    case SHAPE_ALL_EQUAL:
    case SHAPE_BALLOT:
    case SHAPE_READ_FIRST:
    case SHAPE_ARITHMETIC:
        return UNIFORM_IN_TANGLE;
    case SHAPE_BIT_EXTRACT:
    case SHAPE_BIT_COUNT:
    case SHAPE_BIT_FIND:
        return MIN(operands.uniformity, UNIFORM_IN_TANGLE);
    default:
        return request->op == GROUP_BROADCAST ? UNIFORM_IN_TANGLE : VARIES_BY_LANE;
    }
}

Value gen_request(Generator *gen, const Request *request, const Value *index,
                  const Value *grouping) {
    OpShape shape = group_op_info(request->op)->shape;
    GroupCall call = {.op = request->op, .form = request->form, .type = request->operand.type};
    Facts facts = request->operand.facts;
    if (shape != SHAPE_ELECT && shape != SHAPE_BARRIER) {
        call.value = value_id(gen, request->operand);
    }
    if (index) {
        call.index = value_id(gen, *index);
        facts = facts_merge(facts, index->facts);
    }
    if (grouping) {
        call.grouping = value_id(gen, *grouping);
        facts = facts_merge(facts, grouping->facts);
    }
    facts.uniformity = result_uniformity(request, facts);
    facts.fixed = false;
    facts.from_op = true;
    facts.open |= gen->context.tangle == TANGLE_OPEN && !is_query(shape);
    facts.tainted |= index || shape == SHAPE_BIT_FIND;
    return emitted(gen, build_group_call(&gen->builder, &call), group_call_result_type(&call),
                   facts);
}

Value gen_op(Generator *gen, GroupOp op, Value operand) {
    return gen_request(gen, &(Request){op, FORM_PLAIN, operand}, NULL, NULL);
}

// Mostly small, so that the program can run on routes with smaller subgroups.
Value pick_cluster_size(Generator *gen) {
    uint32_t most = chance(gen, 50) ? gen->plan.smallest_size : MIN(gen->plan.smallest_size, 4);
    uint32_t sizes = 2 * most - 1; // a bit for each
    return word(1U << tape_member(gen->tape, chance(gen, 80) && most > 1 ? sizes - 1 : sizes));
}

Needs needs_uniform(const Generator *gen) {
    Needs needs = needs_safe(gen);
    needs.uniformity = UNIFORM_IN_TANGLE;
    needs.fixed = gen->context.tangle == TANGLE_OPEN;
    return needs;
}

Value pick_branch_condition(Generator *gen, Uniformity uniformity) {
    bool varies = uniformity == VARIES_BY_LANE;
    GroupOp op = varies ? GROUP_ELECT : chance(gen, 50) ? GROUP_ANY : GROUP_ALL;
    if (!chance(gen, varies ? 10 : 40) || uniformity == UNIFORM_IN_WORKGROUP ||
        gen->context.tangle == TANGLE_OPEN || !gen->plan.op_weights[op]) {
        return pick_condition(gen, uniformity);
    }
    Value operand = varies ? constant(TYPE_BOOL, 1) : pick_condition(gen, VARIES_BY_LANE);
    Value condition = gen_op(gen, op, operand);
    if (!trait_chance(gen, TRAIT_SINGLE_USE, 50)) {
        produce(gen, condition, NULL);
    }
    return condition;
}

Value pick_open_condition(Generator *gen) {
    static const GroupOp VOTES[] = {GROUP_ELECT, GROUP_ANY, GROUP_ALL, GROUP_BROADCAST_FIRST};
    GroupOp op = ONE_OF(gen, VOTES);
    Value condition = pick(gen, TYPE_BOOL, (Needs){.untainted = true, .varying = true});
    if (can_use(gen, op, SCALAR_BOOL)) {
        condition = gen_op(gen, op, op == GROUP_ELECT ? constant(TYPE_BOOL, 1) : condition);
    }
    condition.facts.uniformity = VARIES_BY_LANE;
    return condition;
}

static Value arithmetic(Generator *gen, const Request *request) {
    Value grouping = {0};
    if (request->form == FORM_CLUSTERED) {
        grouping = pick_cluster_size(gen);
    } else if (request->form >= FORM_PARTITIONED) {
        grouping = pick_partition(gen);
        produce(gen, grouping, NULL);
    }
    Value result = gen_request(gen, request, NULL, grouping.type.components ? &grouping : NULL);
    if (!scalar_is_float(result.type.scalar)) {
        return result;
    }
    float_account(gen, request, &result.facts);
    // In an exclusive scan of ordinary numbers, only the first lane gets an infinity.
    if (result.facts.poison && request->form == FORM_EXCLUSIVE && !result.facts.special &&
        gen->context.tangle != TANGLE_OPEN && can_use(gen, GROUP_ELECT, SCALAR_BOOL)) {
        Value first = gen_op(gen, GROUP_ELECT, constant(TYPE_BOOL, 1));
        result = gen_select(gen, first, float_constant(result.type, 0), result);
        result.facts.poison = false;
    }
    return result;
}

static Value pick_operand(Generator *gen, GroupOp op, ValueType type) {
    OpShape shape = group_op_info(op)->shape;
    if (shape == SHAPE_ELECT || shape == SHAPE_BARRIER || is_query(shape) ||
        (shape == SHAPE_BALLOT && chance(gen, 30))) {
        return constant(TYPE_BOOL, 1);
    }
    Needs needs = needs_data(gen);
    // Compilers rewrite arithmetic on a uniform or constant operand in terms of a count of lanes.
    if (shape == SHAPE_ARITHMETIC && chance(gen, 18)) {
        if (chance(gen, 45) && op != GROUP_FMUL) {
            return pick_constant(gen, type);
        }
        needs.varying = false;
        needs.uniformity = UNIFORM_IN_TANGLE;
    }
    if (scalar_is_float(type.scalar)) {
        return float_operand(gen, op, type, needs);
    }
    Value value = pick(gen, type, needs);
    uint32_t flavour = scalar_is_integer(type.scalar) ? below(gen, 8) : 0;
    if (flavour == 7) { // edges in some lanes only
        Value edge = pick_constant(gen, type);
        return gen_select(gen, pick(gen, TYPE_BOOL, needs), edge, value);
    }
    // A product of many lanes is soon 0 unless they are odd.
    return flavour > 2 && op == GROUP_IMUL ? gen_immediate(gen, SpvOpBitwiseOr, value, 1) : value;
}

// Partition masks must be exact, in an exact tangle.
static FormSet usable_forms(const Generator *gen, GroupOp op) {
    bool partitions = gen->context.tangle != TANGLE_OPEN && can_partition(gen);
    return gen->plan.ops[op].forms & (partitions ? 0xFF : FORM_BIT(FORM_PARTITIONED) - 1);
}

static bool pick_request(Generator *gen, Request *request) {
    // The same op on the same operand, in another tangle, is not the same value. A compiler that
    // merges common subexpressions has to know that.
    const Request *earlier = chance(gen, 8) ? pick_earlier_request(gen) : NULL;
    if (earlier && usable_forms(gen, earlier->op) & FORM_BIT(earlier->form)) {
        *request = *earlier;
        request->operand.facts.uniformity = VARIES_BY_LANE;
        return true;
    }
    GroupOp op = (GroupOp)tape_weighted(gen->tape, gen->plan.op_weights, GROUP_OP_COUNT);
    const OpSupport *support = &gen->plan.ops[op];
    FormSet forms = usable_forms(gen, op);
    if (!forms) {
        return false;
    }
    bool usual = chance(gen, 20) && support->scalars & SCALAR_BIT(SCALAR_U32);
    ValueType type = {usual ? SCALAR_U32 : (Scalar)tape_member(gen->tape, support->scalars), 1};
    if (chance(gen, 30) && support->vectors) {
        type.components = 2 + below(gen, 3);
    }
    request->op = op;
    bool plain = chance(gen, 20) && forms & FORM_BIT(FORM_PLAIN);
    request->form = plain ? FORM_PLAIN : (GroupForm)tape_member(gen->tape, forms);
    request->operand = pick_operand(gen, op, type);
    return true;
}

// What is no use as an operand is sunk at once.
static void keep_result(Generator *gen, Value value, const Request *origin) {
    if (value.facts.poison || value.facts.special) {
        sink(gen, value);
    } else {
        produce(gen, value, origin);
    }
}

bool statement_op(Generator *gen) {
    Request *request = POOL_NEW(&gen->pool, Request, 1);
    if (!pick_request(gen, request)) {
        return false;
    }
    OpShape shape = group_op_info(request->op)->shape;
    Value result = is_query(shape)             ? query_ballot(gen, request->op, request->form)
                   : shape == SHAPE_READ       ? read_lane(gen, request)
                   : shape == SHAPE_ARITHMETIC ? arithmetic(gen, request)
                                               : gen_request(gen, request, NULL, NULL);
    if (shape == SHAPE_BARRIER) {
        return true;
    }
    if (trait_chance(gen, TRAIT_SINGLE_USE, 8)) {
        result = use_conditionally(gen, result);
    }
    keep_result(gen, result, request);
    return true;
}

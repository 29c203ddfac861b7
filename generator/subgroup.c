#include "generator/subgroup.h"

#include "generator/alu.h"
#include "generator/amd_ballot.h"
#include "generator/ballots.h"
#include "generator/convert.h"
#include "generator/floats.h"
#include "generator/helpers.h"
#include "generator/lanes.h"
#include "generator/outputs.h"
#include "generator/wrappers.h"
#include "program/combine.h"

enum {
    SUMMED_MAGNITUDE = 15, // a sum of these over 128 lanes is exact in any float type
};

bool can_use(const Generator *gen, GroupOp op, Scalar scalar) {
    return target_has_call(gen->target, &(GroupCall){.op = op, .type = {scalar, 1}});
}

uint64_t ops_taking(const Generator *gen, OpShape shape, ValueType type) {
    uint64_t ops = 0;
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        bool takes = group_op_info(op)->shape == shape &&
                     (type.components == 1 || group_op_takes_vectors(op)) &&
                     target_has_call(gen->target, &(GroupCall){.op = op, .type = type});
        ops |= (uint64_t)takes << op;
    }
    return ops;
}

static Uniformity result_uniformity(const OpRequest *request, Facts operands) {
    const GroupOpInfo *info = group_op_info(request->op);
    if (request->form != FORM_PLAIN || group_op_is_quad(request->op)) {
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

static Value emit_request(Generator *gen, const OpRequest *request, const Value *index,
                          const Value *extra) {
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
    if (extra) {
        *(shape == SHAPE_WRITE ? &call.written : &call.grouping) = value_id(gen, *extra);
        facts = facts_merge(facts, extra->facts);
    }
    facts.uniformity = result_uniformity(request, facts);
    facts.fixed = false;
    facts.from_op = true;
    facts.open |= tangle_is_open(gen) && !shape_is_query(shape);
    facts.tainted |= index || shape == SHAPE_BIT_FIND;
    bool wraps = gen->plan.wraps_ops && shape != SHAPE_BARRIER && !ops_are_open(gen);
    facts.tainted |= wraps;
    Id id = wraps ? gen_wrapped_call(gen, call) : build_group_call(&gen->builder, &call);
    return emitted(gen, id, group_call_result_type(&call), facts);
}

// A helper that may stay out of an op may get any result from it.
Value gen_request(Generator *gen, const OpRequest *request, const Value *index,
                  const Value *extra) {
    gen->drawing.votes_in_quads |= group_op_info(request->op)->feature == FEATURE_QUAD_CONTROL;
    if (!helpers_in_doubt(gen) || group_op_is_quad(request->op) || request->op == GROUP_BARRIER) {
        return emit_request(gen, request, index, extra);
    }
    OpRequest changed = *request;
    bool exact = neutralize_helpers(gen, &changed);
    Value result = emit_request(gen, &changed, index, extra);
    result.facts.uniformity = VARIES_BY_LANE;
    result.facts.open |= !exact;
    return exact ? clear_in_helpers(gen, result) : result;
}

Value gen_op(Generator *gen, GroupOp op, Value operand) {
    return gen_request(gen, &(OpRequest){op, FORM_PLAIN, operand}, NULL, NULL);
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
    needs.fixed = ops_are_open(gen);
    return needs;
}

static Value gen_arithmetic(Generator *gen, const OpRequest *request) {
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
        !ops_are_open(gen) && can_use(gen, GROUP_ELECT, SCALAR_BOOL)) {
        Value first = gen_op(gen, GROUP_ELECT, constant(TYPE_BOOL, 1));
        result = gen_select(gen, first, float_constant(result.type, 0), result);
        result.facts.poison = false;
    }
    return result;
}

Value gen_completed(Generator *gen, const OpRequest *request) {
    switch (group_op_info(request->op)->shape) {
    case SHAPE_ARITHMETIC:
        return gen_arithmetic(gen, request);
    case SHAPE_SWIZZLE:
        return gen_swizzle(gen, request);
    case SHAPE_WRITE:
        return gen_write(gen, request);
    default:
        return gen_request(gen, request, NULL, NULL);
    }
}

// A compiler can turn an op on one of two uniform values into a ballot or a vote on the choice.
static Value pick_two_valued(Generator *gen, ValueType type, Needs needs) {
    needs.uniformity = VARIES_BY_LANE;
    needs.varying = true;
    Value condition = pick(gen, TYPE_BOOL, needs);
    Needs uniform = {
        .uniformity = UNIFORM_IN_TANGLE, .exact = needs.exact, .magnitude = SUMMED_MAGNITUDE};
    Value values[2];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        int32_t unit = i == 1 ? 0 : chance(gen, 30) ? -1 : 1;
        values[i] = chance(gen, 55)                ? pick(gen, type, uniform)
                    : scalar_is_float(type.scalar) ? float_constant(type, unit)
                                                   : integer_constant(type, unit);
    }
    return gen_select(gen, condition, values[0], values[1]);
}

// Lanes mostly differ in every component, and a comparison across them then has one answer however
// little of the value it looks at.
static Value pick_partly_uniform(Generator *gen, ValueType type, Needs needs) {
    Needs uniform = {.uniformity = UNIFORM_IN_TANGLE, .exact = needs.exact};
    uint32_t varied = below(gen, type.components);
    Value parts[4];
    for (uint32_t i = 0; i < type.components; i++) {
        parts[i] = pick(gen, (ValueType){type.scalar, 1}, i == varied ? needs : uniform);
    }
    return gen_instruction(gen, SpvOpCompositeConstruct, type, parts, type.components);
}

static Value pick_operand(Generator *gen, GroupOp op, ValueType type) {
    OpShape shape = group_op_info(op)->shape;
    if (shape == SHAPE_ELECT || shape == SHAPE_BARRIER || shape_is_query(shape) ||
        (shape == SHAPE_BALLOT && chance(gen, 30))) {
        return constant(TYPE_BOOL, 1);
    }
    Needs needs = needs_data(gen);
    if (trait_chance(gen, TRAIT_TWO_VALUED, 30) && type.scalar != SCALAR_BOOL && op != GROUP_FMUL) {
        return pick_two_valued(gen, type, needs);
    }
    if ((shape == SHAPE_ALL_EQUAL || shape == SHAPE_PARTITION) && type.components > 1 &&
        !scalar_is_float(type.scalar) && chance(gen, 70)) {
        return pick_partly_uniform(gen, type, needs);
    }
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

// Partition masks must be exact, in an exact tangle. A swizzle in an open one could read anything.
FormSet usable_forms(const Generator *gen, GroupOp op) {
    if (ops_are_open(gen) && group_op_info(op)->feature == FEATURE_AMD_BALLOT) {
        return 0;
    }
    bool partitions = !ops_are_open(gen) && can_partition(gen);
    return gen->plan.ops[op].forms & (partitions ? 0xFF : FORM_BIT(FORM_PARTITIONED) - 1);
}

bool op_takes_value(const Generator *gen, GroupOp op, Value value) {
    const OpSupport *support = &gen->plan.ops[op];
    return support->scalars & SCALAR_BIT(value.type.scalar) &&
           (value.type.components == 1 || support->vectors) && op != GROUP_FMUL &&
           (op != GROUP_FADD || value.facts.magnitude <= SUMMED_MAGNITUDE);
}

// The operand or the result of an earlier op, where this one can take it. Compilers merge ops that
// share an operand, and drop an op on another's result.
static bool pick_related_operand(Generator *gen, GroupOp op, Value *operand) {
    const LiveValue *earlier = pick_earlier_result(gen);
    OpShape shape = group_op_info(op)->shape;
    if (!earlier || shape_is_query(shape) || shape == SHAPE_ELECT || shape == SHAPE_BARRIER) {
        return false;
    }
    *operand = chance(gen, 50) ? earlier->value : earlier->origin->operand;
    operand->facts.uniformity = VARIES_BY_LANE;
    return op_takes_value(gen, op, *operand) &&
           needs_met((Needs){.exact = !gen->context.in_region}, operand->facts);
}

static ValueType pick_op_type(Generator *gen, GroupOp op) {
    const OpSupport *support = &gen->plan.ops[op];
    bool usual = chance(gen, 20) && support->scalars & SCALAR_BIT(SCALAR_U32);
    ValueType type = {usual ? SCALAR_U32 : (Scalar)tape_member(gen->tape, support->scalars), 1};
    if (chance(gen, 30) && support->vectors) {
        type.components = 2 + below(gen, 3);
    }
    return type;
}

static bool pick_request(Generator *gen, const uint32_t *weights, OpRequest *request) {
    // The same op on the same operand, in another tangle, is not the same value. A compiler that
    // merges common subexpressions has to know that.
    const LiveValue *earlier = chance(gen, 8) ? pick_earlier_result(gen) : NULL;
    if (earlier && usable_forms(gen, earlier->origin->op) & FORM_BIT(earlier->origin->form)) {
        *request = *earlier->origin;
        request->operand.facts.uniformity = VARIES_BY_LANE;
        return true;
    }
    GroupOp op = (GroupOp)tape_weighted(gen->tape, weights, GROUP_OP_COUNT);
    FormSet forms = usable_forms(gen, op);
    if (!forms) {
        return false;
    }
    ValueType type = pick_op_type(gen, op);
    request->op = op;
    bool plain = chance(gen, 20) && forms & FORM_BIT(FORM_PLAIN);
    request->form = plain ? FORM_PLAIN : (GroupForm)tape_member(gen->tape, forms);
    if (!trait_chance(gen, TRAIT_RELATED_OP, 35) ||
        !pick_related_operand(gen, op, &request->operand)) {
        request->operand = pick_operand(gen, op, type);
    }
    return true;
}

// Compilers know identities between an op's result and its operand, such as that an exclusive scan
// and one more step make an inclusive scan.
static Value relate_to_operand(Generator *gen, const OpRequest *request, Value result) {
    Value operand = request->operand;
    if (!types_equal(result.type, operand.type) || result.facts.poison || result.facts.special) {
        return result;
    }
    uint32_t form = below(gen, 10);
    if (form < 6 && group_op_info(request->op)->shape == SHAPE_ARITHMETIC &&
        request->op != GROUP_FADD && request->op != GROUP_FMUL) {
        Id own = value_id(gen, operand);
        Id id = build_combination(&gen->builder, request->op, result.type, result.id, own);
        return emitted(gen, id, result.type, facts_merge(result.facts, operand.facts));
    }
    if (form >= 8 && result.type.scalar != SCALAR_BOOL) {
        return pick_comparison(gen, operand, result);
    }
    return combine(gen, pick_operation(gen), result, operand);
}

Value pass_through_op(Generator *gen, Value value) {
    OpShape shape = chance(gen, 35) ? SHAPE_READ_FIRST : SHAPE_ARITHMETIC;
    uint64_t ops = ops_taking(gen, shape, value.type);
    if (!trait_chance(gen, TRAIT_SINGLE_USE, 35) || !ops || ops_are_open(gen) ||
        scalar_is_float(value.type.scalar)) {
        return value;
    }
    GroupOp op = (GroupOp)tape_member(gen->tape, ops);
    FormSet forms = gen->plan.ops[op].forms & (FORM_BIT(FORM_CLUSTERED) - 1);
    OpRequest request = {op, (GroupForm)tape_member(gen->tape, forms), value};
    return gen_request(gen, &request, NULL, NULL);
}

// A result that cannot serve as an operand is stored to the output at once.
static void keep_result(Generator *gen, Value value, const OpRequest *origin) {
    if (value.facts.poison || value.facts.special) {
        sink(gen, value);
    } else {
        produce(gen, value, origin);
    }
}

bool statement_op(Generator *gen) {
    return statement_op_among(gen, gen->plan.op_weights);
}

bool statement_op_among(Generator *gen, const uint32_t *weights) {
    OpRequest *request = POOL_NEW(&gen->pool, OpRequest, 1);
    if (!pick_request(gen, weights, request)) {
        return false;
    }
    OpShape shape = group_op_info(request->op)->shape;
    Value result = shape_is_query(shape)    ? query_ballot(gen, request->op, request->form)
                   : shape == SHAPE_READ    ? read_lane(gen, request)
                   : shape == SHAPE_SWIZZLE ? fold_swizzles(gen, request)
                                            : gen_completed(gen, request);
    if (shape == SHAPE_BARRIER) {
        return true;
    }
    if (trait_chance(gen, TRAIT_RELATED_OP, 20)) {
        result = relate_to_operand(gen, request, result);
    }
    if (trait_chance(gen, TRAIT_SINGLE_USE, 8)) {
        result = use_conditionally(gen, result);
    }
    keep_result(gen, result, request);
    return true;
}

// A program that relies on helpers keeps every quad alive. One covered lane of each, its *keeper*,
// is never demoted and never leaves early; and no helper leaves early either, since the keeper
// could then end before the helper has run its ops (docs/oracle.md, Helper invocations).
#include "generator/helpers.h"

#include "generator/conditions.h"
#include "generator/drawing.h"
#include "generator/inputs.h"
#include "generator/outputs.h"
#include "generator/selection.h"
#include "generator/statements.h"

// From SPIR-V 1.6 on, a volatile load shows a demote too. The Vulkan memory model forbids the
// decoration, and has an operand for it.
static Value load_volatile_helper(Generator *gen) {
    Module *module = gen->builder.module;
    Id variable = declare_builtin(module, SpvBuiltInHelperInvocation, TYPE_BOOL);
    bool by_operand = has_trait(gen, TRAIT_MEMORY_MODEL);
    if (!by_operand && !reflect_decoration(module, variable, SpvDecorationVolatile, NULL)) {
        declare_in(module, SECTION_ANNOTATIONS, SpvOpDecorate,
                   OPERANDS(ID(variable), LITERAL(SpvDecorationVolatile)));
    }
    Operand operands[] = {ID(variable), LITERAL(SpvMemoryAccessVolatileMask)};
    Inst *load =
        build(&gen->builder, SpvOpLoad, type_id(gen, TYPE_BOOL), operands, 1U + by_operand);
    return emitted(gen, load->id, TYPE_BOOL, (Facts){0});
}

Value gen_is_helper(Generator *gen) {
    if (!has_trait(gen, TRAIT_DEMOTE)) {
        return gen_builtin(gen, SpvBuiltInHelperInvocation, TYPE_BOOL, (Facts){0});
    }
    declare_feature(gen->builder.module, FEATURE_DEMOTE);
    if (chance(gen, 40) && gen->plan.version >= SPIRV_VERSION(6)) {
        return load_volatile_helper(gen);
    }
    Inst *query =
        build(&gen->builder, SpvOpIsHelperInvocationEXT, type_id(gen, TYPE_BOOL), NULL, 0);
    return emitted(gen, query->id, TYPE_BOOL, (Facts){0});
}

Value clear_in_helpers(Generator *gen, Value value) {
    if (!is_fragment(gen) || gen->context.no_helpers) {
        return value;
    }
    return gen_select(gen, gen_is_helper(gen), constant(value.type, 0), value);
}

// A read is guarded by a ballot, which leaves the helpers out; a query looks at no other lane.
bool neutralize_helpers(Generator *gen, OpRequest *request) {
    OpShape shape = group_op_info(request->op)->shape;
    ValueType type = request->operand.type;
    uint64_t neutral = 0;
    if (shape_is_query(shape) || tangle_is_open(gen)) {
        return shape_is_query(shape);
    }
    if (!group_call_neutral(&(GroupCall){request->op, request->form, .type = type}, &neutral)) {
        return shape == SHAPE_READ;
    }
    request->operand =
        gen_select(gen, gen_is_helper(gen), constant(type, neutral), request->operand);
    return true;
}

static Value and_not(Generator *gen, Value condition, Value excluded) {
    Value others = APPLY(gen, SpvOpLogicalNot, TYPE_BOOL, excluded);
    return gen_binary(gen, SpvOpLogicalAnd, condition, others);
}

static bool can_branch(const Generator *gen) {
    return has_trait(gen, TRAIT_IF) && can_nest(gen) && !gen->context.keep_together &&
           !gen->context.in_region;
}

bool statement_without_helpers(Generator *gen) {
    if (!helpers_in_doubt(gen) || tangle_is_open(gen) || !can_branch(gen)) {
        return false;
    }
    Value condition = chance(gen, 65) ? pick_condition(gen, VARIES_BY_LANE) : (Value){0};
    Value helper = gen_is_helper(gen);
    condition = condition.type.components ? and_not(gen, condition, helper)
                                          : APPLY(gen, SpvOpLogicalNot, TYPE_BOOL, helper);
    Selection selection;
    arm_begin(gen, &selection, condition);
    gen->context.no_helpers = true;
    fill_arm(gen, &selection, 7);
    arm_end(gen, &selection);
    return true;
}

// Whether a quad may from here on be left with only helpers. No lane of it may have run, on another
// path, or come back to, ops that rely on helpers.
static bool can_let_quads_die(const Generator *gen) {
    return has_whole_quads(gen) && gen->context.repeats == 1 &&
           gen->instructions > gen->plan.instructions / 2;
}

static void let_quads_die(Generator *gen) {
    gen->drawing.quads_may_die = true;
    gen->callees.count = 0;
}

static bool keeps_quads_alive(const Generator *gen) {
    return gen->plan.relies_on_helpers && !gen->drawing.quads_may_die;
}

// A lane that is discarded stores no more, so the condition is mostly a rare one.
static Value pick_discard_condition(Generator *gen) {
    Value condition = pick_branch_condition(gen, VARIES_BY_LANE);
    if (chance(gen, 60)) {
        condition = and_not(gen, condition, pick_condition(gen, VARIES_BY_LANE));
    }
    if (keeps_quads_alive(gen)) {
        Value keepers = load_location(gen, LOCATION_KEEPERS);
        Value own = frame_value(gen, FRAME_LOCAL_INDEX);
        keepers = gen_binary(gen, SpvOpShiftRightLogical, keepers, own);
        keepers = gen_immediate(gen, SpvOpBitwiseAnd, keepers, 1);
        condition = and_not(gen, condition, gen_compare(gen, SpvOpINotEqual, keepers, word(0)));
    }
    condition.facts.uniformity = VARIES_BY_LANE;
    return condition;
}

// Stores all of this function's pending values to the output.
static void flush_for_discard(Generator *gen) {
    uint32_t writable = gen->context.writable;
    flush_for_return(gen);
    gen->context.writable = writable;
}

bool statement_demote(Generator *gen) {
    if (!has_trait(gen, TRAIT_DEMOTE) || !can_branch(gen) || gen->context.no_helpers ||
        gen->context.shared) {
        return false;
    }
    if (trait_chance(gen, TRAIT_DEAD_QUAD, 70) && can_let_quads_die(gen)) {
        let_quads_die(gen);
    }
    Selection selection;
    arm_begin(gen, &selection, pick_discard_condition(gen));
    statements(gen, below(gen, 2));
    flush_for_discard(gen);
    declare_feature(gen->builder.module, FEATURE_DEMOTE);
    gen_effect(gen, SpvOpDemoteToHelperInvocation, NULL, 0);
    if (chance(gen, 50)) {
        fill_arm(gen, &selection, 2);
    }
    arm_end(gen, &selection);
    return true;
}

// Whether lanes that diverge here may leave every construct, in the callers too.
static bool can_leave_shader(const Generator *gen) {
    for (const Construct *at = gen->context.construct; at; at = at->outer.construct) {
        bool holds = at->kind == CONSTRUCT_LOOP || at->kind == CONSTRUCT_FUNCTION;
        if (at->sealed || (holds && at->exit_needs > VARIES_BY_LANE)) {
            return false;
        }
    }
    return !gen->context.shared;
}

// OpNop if there is none. After OpKill no op is exact, and after the others only under maximal
// reconvergence; so those come late.
static SpvOp pick_ending(Generator *gen) {
    bool late = gen->instructions > gen->plan.instructions / 3 * 2;
    if (trait_chance(gen, TRAIT_KILL, 70) && late && can_let_quads_die(gen)) {
        return SpvOpKill;
    }
    if (trait_chance(gen, TRAIT_RETURN, 30) && gen->frame->is_main && keeps_quads_alive(gen)) {
        return SpvOpReturn;
    }
    return has_trait(gen, TRAIT_TERMINATE) && (late || gen->plan.mode == MODE_MAXIMAL)
               ? SpvOpTerminateInvocation
               : SpvOpNop;
}

bool statement_terminate(Generator *gen) {
    SpvOp op = can_branch(gen) && can_leave_shader(gen) ? pick_ending(gen) : SpvOpNop;
    if (op == SpvOpNop) {
        return false;
    }
    if ((trait_chance(gen, TRAIT_DEAD_QUAD, 70) || op == SpvOpKill) && can_let_quads_die(gen)) {
        let_quads_die(gen);
    }
    bool spares_helpers = keeps_quads_alive(gen);
    Value condition = pick_discard_condition(gen);
    if (spares_helpers) {
        condition = and_not(gen, condition, gen_is_helper(gen));
    }
    Selection selection;
    arm_begin(gen, &selection, condition);
    gen->context.no_helpers |= spares_helpers;
    selection.construct.sealed = true;
    statements(gen, below(gen, 3));
    flush_for_return(gen);
    gen_effect(gen, op, NULL, 0);
    if (op == SpvOpTerminateInvocation && gen->plan.version < SPIRV_VERSION(6)) {
        declare_extension(gen->builder.module, "SPV_KHR_terminate_invocation");
    }
    for (Construct *at = &selection.construct; at; at = at->outer.construct) {
        at->split = VARIES_BY_LANE;
        at->escaped = true;
    }
    gen->drawing.killed |= op == SpvOpKill;
    selection_end(gen, &selection);
    return true;
}

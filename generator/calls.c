#include "generator/calls.h"

#include "generator/jumps.h"
#include "generator/loops.h"
#include "generator/lvalues.h"
#include "generator/outputs.h"
#include "generator/statements.h"

enum {
    REUSABLE_MAGNITUDE = 127, // of a float argument
    MAX_REPEATS_OF_CALL = 4,
};

typedef struct {
    Value values[MAX_PARAMETERS];
    uint32_t count;
    const Lvalue *variable; // passed by pointer after the values, or NULL
} CallArguments;

static void function_begin(Generator *gen, Construct *function) {
    construct_begin(gen, function, CONSTRUCT_FUNCTION, UNIFORM_IN_WORKGROUP);
    gen->context = function->inner;
    gen->context.unflushed = 0;
    gen->context.lvalue_count = 0;
    gen->context.writable = 0;
    gen->context.carry = NO_LVALUE;
    gen->context.condition = gen->context.counter = (Value){0};
    checksum_begin(gen);
}

void write_main(Generator *gen) {
    Construct function;
    function_begin(gen, &function);
    statements(gen, UINT32_MAX);
    gen_jump(gen, JUMP_RETURN);
}

static Value pick_argument(Generator *gen, ValueType type, bool reusable) {
    Needs needs =
        reusable ? (Needs){.exact = true, .magnitude = REUSABLE_MAGNITUDE} : needs_data(gen);
    return pick(gen, type, needs);
}

static const Lvalue *pick_variable(Generator *gen) {
    for (uint32_t index = 0; index < gen->context.lvalue_count; index++) {
        const Lvalue *lvalue = &gen->frame->lvalues[index];
        if (lvalue->kind != LVALUE_PHI && lvalue->storage == SpvStorageClassFunction &&
            !lvalue->reserved && lvalue_is_writable(gen, index)) {
            return lvalue;
        }
    }
    return NULL;
}

static Id result_type_id(Generator *gen, Value result) {
    return result.type.components ? type_id(gen, result.type) : declare_void(gen->builder.module);
}

// Moves the cursor into a new function, whose parameters become its first entries.
static Id enter_function(Generator *gen, const CallArguments *arguments, bool reusable,
                         Construct *function) {
    Module *module = gen->builder.module;
    Id types[MAX_PARAMETERS + 1];
    Id ids[MAX_PARAMETERS + 1];
    size_t count = 0;
    for (; count < arguments->count; count++) {
        types[count] = type_id(gen, arguments->values[count].type);
    }
    if (arguments->variable) {
        types[count++] = module_type_of(module, arguments->variable->value.id);
    }
    Id result_type = result_type_id(gen, gen->frame->result);
    gen->builder = builder_new_function(module, result_type, types, count, ids);
    if (trait_chance(gen, TRAIT_CONTROL_HINT, 60)) {
        gen->builder.block->function->def->operands[0].word =
            chance(gen, 50) ? SpvFunctionControlInlineMask : SpvFunctionControlDontInlineMask;
    }
    function_begin(gen, function);
    for (size_t i = 0; i < arguments->count; i++) {
        Value parameter = arguments->values[i];
        parameter.id = ids[i];
        parameter.facts = facts_forget(parameter.facts);
        if (reusable) {
            parameter.facts.open = false;
            parameter.facts.magnitude = REUSABLE_MAGNITUDE;
        } else {
            parameter.facts.uniformity = arguments->values[i].facts.uniformity;
        }
        produce(gen, parameter, NULL);
    }
    if (arguments->variable) {
        Lvalue *lvalue = &gen->frame->lvalues[gen->context.lvalue_count];
        *lvalue = *arguments->variable;
        lvalue->value.id = ids[count - 1];
        gen->context.writable |= 1U << gen->context.lvalue_count++;
    }
    return gen->builder.block->function->def->id;
}

static void write_callee(Generator *gen, const CallArguments *arguments, bool reusable,
                         Callee *callee) {
    Builder caller_cursor = gen->builder;
    Frame *caller = gen->frame;
    Context context = gen->context;
    uint32_t iterations = gen->iterations;
    Frame frame = {.result = callee->result};
    gen->frame = &frame;
    if (reusable) {
        gen->context.repeats *= 2;
        gen->context.shared = true;
        gen->context.no_helpers = gen->context.whole_quads = false;
        // Lanes from another call could join, unless both calls are converged.
        gen->context.tangle = context.tangle == TANGLE_CONVERGED ? TANGLE_CONVERGED : TANGLE_OPEN;
    }
    callee->entry = gen->context.tangle;
    Construct function;
    callee->id = enter_function(gen, arguments, reusable, &function);
    // A return promises no rejoin, and a loop around the call may count on staying converged.
    if (context.spread >= rejoin_uniformity(gen)) {
        function.exit_needs = MAX(function.exit_needs, rejoin_uniformity(gen));
    }
    statements(gen, 2 + below(gen, 5));
    if (!trait_chance(gen, TRAIT_RETURN, 40) || !gen_fork(gen, JUMP_RETURN, JUMP_RETURN)) {
        gen_jump(gen, JUMP_RETURN);
    }

    bool together = function.split >= UNIFORM_IN_TANGLE;
    callee->exit = gen->plan.mode == MODE_MAXIMAL ? context.tangle
                   : together                     ? function.merge.tangle
                                                  : TANGLE_OPEN;
    callee->result = frame.result;
    callee->iterations = gen->iterations - iterations;
    VEC_FREE(&frame.entries);
    gen->frame = caller;
    gen->builder = caller_cursor;
    gen->context = context;
    gen->context.whole_quads &= !function.escaped; // some lanes terminated in it
}

static void gen_call(Generator *gen, const Callee *callee, const CallArguments *arguments) {
    Operand operands[MAX_PARAMETERS + 2] = {ID(callee->id)};
    size_t count = 1;
    for (size_t i = 0; i < arguments->count; i++) {
        operands[count++] = ID(value_id(gen, arguments->values[i]));
    }
    if (arguments->variable) {
        operands[count++] = ID(arguments->variable->value.id);
    }
    Id type = result_type_id(gen, callee->result);
    Id id = build(&gen->builder, SpvOpFunctionCall, type, operands, count)->id;
    Value result = emitted(gen, id, callee->result.type, callee->result.facts);
    if (result.type.components) {
        produce(gen, result, NULL);
    }
    gen->context.tangle = MIN(gen->context.tangle, callee->exit);
}

static bool can_share_functions(const Generator *gen) {
    return !gen->context.keep_together && !gen->context.in_region &&
           gen->context.repeats <= MAX_REPEATS_OF_CALL;
}

bool statement_call(Generator *gen) {
    if (!has_trait(gen, TRAIT_CALL) || !can_nest(gen)) {
        return false;
    }
    bool reusable =
        chance(gen, gen->context.tangle == TANGLE_EXACT ? 20 : 60) && can_share_functions(gen);
    Callee callee = {.parameter_count = below(gen, MAX_PARAMETERS + 1)};
    CallArguments arguments = {.count = callee.parameter_count};
    for (size_t i = 0; i < arguments.count; i++) {
        callee.parameters[i] = pick_type(gen);
        arguments.values[i] = pick_argument(gen, callee.parameters[i], reusable);
    }
    arguments.variable = reusable ? NULL : pick_variable(gen);
    if (chance(gen, 75)) {
        callee.result.type = pick_type(gen);
    }
    write_callee(gen, &arguments, reusable, &callee);
    gen_call(gen, &callee, &arguments);
    if (reusable) {
        VEC_PUSH(&gen->callees, callee);
    }
    return true;
}

// Only main calls again, so that the work cannot double with each level.
bool statement_call_again(Generator *gen) {
    const Context *context = &gen->context;
    if (gen->callees.count == 0 || !gen->frame->is_main || !can_share_functions(gen)) {
        return false;
    }
    Callee callee = gen->callees.items[below(gen, (uint32_t)gen->callees.count)];
    bool converged = context->tangle == TANGLE_CONVERGED;
    bool may_diverge = gen->plan.mode == MODE_MAXIMAL || context->spread < rejoin_uniformity(gen);
    if (converged != (callee.entry == TANGLE_CONVERGED) || !(converged || may_diverge) ||
        !spend_iterations(gen, callee.iterations)) {
        return false;
    }
    CallArguments arguments = {.count = callee.parameter_count};
    for (size_t i = 0; i < arguments.count; i++) {
        arguments.values[i] = pick_argument(gen, callee.parameters[i], true);
    }
    gen_call(gen, &callee, &arguments);
    return true;
}

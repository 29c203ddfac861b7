#include "generator/switches.h"

#include "generator/convert.h"
#include "generator/integers.h"
#include "generator/selection.h"

enum {
    MAX_CASES = 4,
    MAX_SELECTOR_VALUES = 8,
};

typedef struct {
    uint32_t value_count; // that the selector may have
    uint64_t first;       // the first of those values
    uint64_t stride;      // between them; it is odd, so they differ at any width
    uint32_t case_count;
    uint32_t default_case;               // case_count: the merge block
    uint32_t cases[MAX_SELECTOR_VALUES]; // by selector value
    uint32_t values_in[MAX_CASES + 1];   // how many selector values lead to each
    Join arms[MAX_CASES];
} Switch;

// Mostly one value a case, since how several values that share one are grouped is left open.
static void plan_cases(Generator *gen, Switch *table) {
    table->case_count = 2 + below(gen, MAX_CASES - 1);
    table->default_case = below(gen, table->case_count + 1);
    bool has_default = table->default_case < table->case_count;
    table->value_count = table->case_count + (chance(gen, 18) ? 1 + below(gen, 3) : !has_default);
    uint32_t turn = below(gen, table->case_count);
    for (uint32_t value = 0; value < table->value_count; value++) {
        uint32_t target = (value + turn) % table->case_count;
        if (value >= table->case_count) {
            target = chance(gen, 30) ? below(gen, table->case_count) : table->default_case;
        }
        table->cases[value] = target;
        table->values_in[target]++;
    }
}

static Value pick_selector(Generator *gen, Switch *table) {
    Needs needs = needs_safe(gen);
    needs.uniformity = pick_uniformity(gen);
    needs.varying = needs.uniformity == VARIES_BY_LANE;
    Value selector = gen_immediate(gen, SpvOpUMod, pick(gen, TYPE_U32, needs), table->value_count);
    selector = convert_integer(gen, selector, pick_integer_scalar(gen, SCALARS_INTEGER));
    table->stride = 1;
    if (!trait_chance(gen, TRAIT_SPARSE_SWITCH, 75)) {
        return selector;
    }
    if (chance(gen, 60)) {
        table->stride = pick_constant(gen, selector.type).bits | 1;
        selector = gen_immediate(gen, SpvOpIMul, selector, table->stride);
    }
    table->first = pick_constant(gen, selector.type).bits;
    return gen_immediate(gen, SpvOpIAdd, selector, table->first);
}

static size_t write_literal(Operand *operands, Scalar scalar, uint64_t bits) {
    bits = scalar_literal(scalar, bits);
    operands[0] = LITERAL(bits);
    operands[1] = LITERAL(bits >> 32);
    return scalar_bits(scalar) == 64 ? 2 : 1;
}

// SPV 2.11.3: a case comes just before the one that it falls through to.
static void gen_switch(Generator *gen, Value selector, Switch *table, Join *merge) {
    Operand operands[2 + 3 * MAX_SELECTOR_VALUES] = {ID(selector.id)};
    size_t count = 2;
    for (uint32_t target = 0; target < table->case_count; target++) {
        table->arms[target] = join_new(gen);
        join_add(gen, &table->arms[target]);
        for (uint32_t value = 0; value < table->value_count; value++) {
            if (table->cases[value] == target && target != table->default_case) {
                uint64_t bits = table->first + value * table->stride;
                count += write_literal(operands + count, selector.type.scalar, bits);
                operands[count++] = ID(table->arms[target].block->label->id);
            }
        }
    }
    Join *fallback = merge;
    if (table->default_case < table->case_count) {
        fallback = &table->arms[table->default_case];
    } else {
        join_add(gen, merge);
    }
    operands[1] = ID(fallback->block->label->id);
    gen_effect(gen, SpvOpSwitch, operands, count);
}

// What is left of a switch whose cases were all optimized away.
static void gen_empty_switch(Generator *gen) {
    Needs needs = needs_safe(gen);
    needs.uniformity = UNIFORM_IN_WORKGROUP;
    Id selector = value_id(gen, pick(gen, TYPE_U32, needs));
    Construct construct;
    construct_begin(gen, &construct, CONSTRUCT_SWITCH, UNIFORM_IN_WORKGROUP);
    join_add(gen, &construct.merge);
    gen_selection_merge(gen, &construct);
    EFFECT(gen, SpvOpSwitch, ID(selector), ID(construct.merge.block->label->id));
    construct_end(gen, &construct);
}

bool statement_switch(Generator *gen) {
    if (!has_trait(gen, TRAIT_SWITCH) || !can_nest(gen)) {
        return false;
    }
    if (trait_chance(gen, TRAIT_EMPTY_ARM, 12)) {
        gen_empty_switch(gen);
        return true;
    }
    Switch table = {0};
    plan_cases(gen, &table);
    Value selector = pick_selector(gen, &table);
    Selection selection;
    Construct *construct = &selection.construct;
    selection_begin(gen, &selection, CONSTRUCT_SWITCH, selector.facts.uniformity, false);
    gen_selection_merge(gen, construct);
    gen_switch(gen, selector, &table, &construct->merge);

    for (uint32_t target = 0; target < table.case_count; target++) {
        const Join *arm = &table.arms[target];
        construct_enter(gen, construct, arm);
        bool fallen_into = arm->edge_count > 1;
        if (construct->split == VARIES_BY_LANE && (fallen_into || table.values_in[target] > 1)) {
            gen->context.tangle = TANGLE_OPEN;
        } else if (fallen_into) {
            gen->context.tangle = construct->split < rejoin_uniformity(gen)
                                      ? MIN(arm->tangle, TANGLE_EXACT)
                                      : MIN(arm->tangle, gen->context.tangle);
        }
        fill_arm(gen, &selection, gen->context.tangle == TANGLE_OPEN ? 1 : 3);
        bool last = target + 1 == table.case_count;
        bool falls = !last && trait_chance(gen, TRAIT_FALLTHROUGH, 25);
        end_arm(gen, falls ? &table.arms[target + 1] : &construct->merge, last ? 0 : 10);
    }
    selection_end(gen, &selection);
    return true;
}

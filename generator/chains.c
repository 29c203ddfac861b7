#include "generator/chains.h"

#include "generator/alu.h"
#include "generator/conditions.h"
#include "generator/convert.h"
#include "generator/moves.h"
#include "generator/statements.h"

enum {
    LINK_INSTRUCTIONS = 8, // about
};

typedef struct {
    Value latest;
    Value earlier; // some link before it
} Chain;

static Needs needs_of_link(Generator *gen) {
    bool uniform = chance(gen, 55);
    return (Needs){.uniformity = uniform ? UNIFORM_IN_TANGLE : VARIES_BY_LANE,
                   .exact = !gen->context.in_region,
                   .varying = !uniform};
}

// The earlier link, where it has the type.
static Value pick_partner(Generator *gen, const Chain *chain) {
    if (chance(gen, 30) && types_equal(chain->earlier.type, chain->latest.type)) {
        return chain->earlier;
    }
    return pick(gen, chain->latest.type, needs_of_link(gen));
}

static Value combine_either_way(Generator *gen, Value a, Value b) {
    uint32_t operation = pick_operation(gen);
    return chance(gen, 50) ? combine(gen, operation, a, b) : combine(gen, operation, b, a);
}

static Value link_combined(Generator *gen, const Chain *chain) {
    return combine_either_way(gen, chain->latest, pick_partner(gen, chain));
}

static Value link_modified(Generator *gen, const Chain *chain) {
    return modify(gen, chain->latest, needs_of_link(gen));
}

static Value link_selected(Generator *gen, const Chain *chain) {
    Value other = pick_partner(gen, chain);
    Value condition = pick_condition(gen, chance(gen, 50) ? UNIFORM_IN_TANGLE : VARIES_BY_LANE);
    return gen_select(gen, condition, chain->latest, other);
}

static Value link_converted(Generator *gen, const Chain *chain) {
    ValueType type = retyped(chain->latest.type, pick_type(gen).scalar);
    return convert(gen, chain->latest, type, needs_of_link(gen));
}

// The value decides between two others.
static Value link_tested(Generator *gen, const Chain *chain) {
    ValueType type = chain->latest.type;
    Value condition = convert(gen, chain->latest, retyped(type, SCALAR_BOOL), needs_of_link(gen));
    if (chance(gen, 40)) {
        condition = move_and_guard(gen, condition, MOVE_ANY);
    }
    Value if_true = pick_partner(gen, chain);
    Value if_false = chance(gen, 50) ? chain->latest : pick_constant(gen, type);
    return gen_select(gen, condition, if_true, if_false);
}

static Value link_made_uniform(Generator *gen, const Chain *chain) {
    return move_and_guard(gen, chain->latest, MOVE_TO_UNIFORM);
}

static Value link_moved(Generator *gen, const Chain *chain) {
    Value other = chance(gen, 50) ? pick_partner(gen, chain) : (Value){0};
    Moved moved = move_across_lanes(gen, chain->latest, MOVE_ANY);
    bool combines = other.type.components > 0;
    Value result = moved_guard(
        gen, &moved, combines ? combine_either_way(gen, moved.value, other) : moved.value);
    if (chance(gen, 70) && result.id != chain->latest.id) {
        produce(gen, result, NULL);
    }
    return result;
}

// Some links go to an output as well, since a later one may lose what they computed.
static Value extend(Generator *gen, Chain chain, uint32_t links) {
    static Value (*const LINKS[])(Generator * gen, const Chain *chain) = {
        link_combined, link_combined,     link_modified,     link_selected, link_converted,
        link_tested,   link_made_uniform, link_made_uniform, link_moved,    link_moved};
    for (; links > 0 && instructions_left(gen) > LINK_INSTRUCTIONS; links--) {
        Value next = ONE_OF(gen, LINKS)(gen, &chain);
        if (chance(gen, 12) && chain.latest.id) {
            produce(gen, chain.latest, NULL);
        }
        chain.earlier = chance(gen, 50) ? chain.latest : chain.earlier;
        chain.latest = next;
    }
    return chain.latest;
}

Value maybe_chain(Generator *gen, Value value) {
    if (!trait_chance(gen, TRAIT_MIXED_CHAIN, 45) || !needs_met((Needs){0}, value.facts) ||
        ops_are_open(gen) || instructions_left(gen) == 0) {
        return value;
    }
    Chain chain = {value, value};
    if (chance(gen, 40)) {
        chain.latest = chance(gen, 50) ? link_combined(gen, &chain) : link_tested(gen, &chain);
    }
    chain.latest = link_moved(gen, &chain);
    return extend(gen, chain, below(gen, 2));
}

bool statement_chain(Generator *gen) {
    if (!has_trait(gen, TRAIT_MIXED_CHAIN) || ops_are_open(gen)) {
        return false;
    }
    ValueType type = pick_type(gen);
    Value first = pick(gen, type, needs_of_link(gen));
    produce(gen, extend(gen, (Chain){first, first}, 4 + below(gen, 9)), NULL);
    return true;
}

#include "generator/values.h"

#include "generator/conditions.h"
#include "generator/convert.h"
#include "generator/inputs.h"
#include "generator/lvalues.h"

enum {
    // A search looks at no more entries, so that its cost does not grow with the program.
    SEARCH_WINDOW = 40,
};

Needs needs_safe(const Generator *gen) {
    return (Needs){.exact = !gen->context.in_region, .untainted = gen->context.in_region};
}

Needs needs_data(Generator *gen) {
    Needs needs = {.exact = chance(gen, 96) && !gen->context.in_region};
    uint32_t choice = below(gen, 10);
    // Compilers keep uniform values in scalar registers, and have a second set of code for those.
    bool uniform = has_trait(gen, TRAIT_UNIFORM_DATA);
    needs.varying = choice < (uniform ? 2 : 6);
    needs.uniformity = choice >= (uniform ? 4 : 9) ? UNIFORM_IN_TANGLE : VARIES_BY_LANE;
    return needs;
}

bool needs_met(Needs needs, Facts facts) {
    return facts.uniformity >= needs.uniformity && (facts.fixed || !needs.fixed) &&
           !(facts.open && needs.exact) && !(facts.tainted && needs.untainted) &&
           !(needs.varying && facts.uniformity != VARIES_BY_LANE) && !facts.poison &&
           !facts.special;
}

void remember(Generator *gen, Value value) {
    VEC_PUSH(&gen->frame->entries, (LiveValue){.value = value});
}

void produce(Generator *gen, Value value, const OpRequest *origin) {
    VEC_PUSH(&gen->frame->entries, (LiveValue){.value = value, .pending = true, .origin = origin});
}

static LiveValue take_result(Generator *gen) {
    uint32_t choice = below(gen, 100);
    size_t index = has_trait(gen, TRAIT_SINGLE_USE) ? gen->frame->entries.count : 0;
    while (index > gen->context.unflushed) {
        LiveValue *entry = &gen->frame->entries.items[--index];
        if (entry->pending && entry->origin && choice >= (entry->held_over ? 20 : 80)) {
            entry->pending = false;
            return *entry;
        }
    }
    return (LiveValue){0};
}

Value postpone_result(Generator *gen) {
    return take_result(gen).value;
}

bool hold_result_over(Generator *gen, bool (*write)(Generator *gen)) {
    LiveValue entry = take_result(gen);
    bool written = write(gen);
    if (entry.value.id) {
        entry.pending = true;
        entry.held_over |= written;
        VEC_PUSH(&gen->frame->entries, entry);
    }
    return written;
}

void resume_result(Generator *gen, Value postponed) {
    if (postponed.id) {
        postponed.facts.uniformity = VARIES_BY_LANE;
        produce(gen, postponed, NULL);
    }
}

typedef bool EntryFilter(const LiveValue *entry, const void *wanted);

// Mostly a recent entry, so that values form chains; sometimes one made long ago.
static LiveValue *search(Generator *gen, EntryFilter *filter, const void *wanted) {
    LiveValue *entries = gen->frame->entries.items;
    size_t end = gen->frame->entries.count;
    uint32_t choice = below(gen, 1 << 16);
    if (end > SEARCH_WINDOW && choice % 8 == 7) {
        end = SEARCH_WINDOW + choice / 8 % (end - SEARCH_WINDOW);
    }
    LiveValue *found[SEARCH_WINDOW];
    size_t count = 0;
    for (size_t back = 1; back <= MIN(end, SEARCH_WINDOW); back++) {
        if (filter(&entries[end - back], wanted)) {
            found[count++] = &entries[end - back];
        }
    }
    return count ? found[choice / 8 % (choice % 2 ? count : MIN(count, 3))] : NULL;
}

static bool has_origin(const LiveValue *entry, const void *wanted) {
    (void)wanted;
    return entry->origin != NULL;
}

const LiveValue *pick_earlier_result(Generator *gen) {
    return search(gen, has_origin, NULL);
}

typedef struct {
    Needs needs;
    const ValueType *type; // NULL: any
} Wanted;

static bool is_wanted(const LiveValue *entry, const void *data) {
    const Wanted *wanted = data;
    return needs_met(wanted->needs, entry->value.facts) &&
           (!wanted->type || types_equal(*wanted->type, entry->value.type));
}

// A use may hide a wrong value, so an op's result mostly goes to an output as well. But compilers
// treat a value with a single use differently: they move it, or fold it into its user.
static Value use(Generator *gen, LiveValue *entry, Needs needs) {
    bool same_scope = (size_t)(entry - gen->frame->entries.items) >= gen->context.unflushed;
    if (!entry->value.facts.from_op) {
        entry->pending = false;
    } else if (entry->pending && needs.exact && gen->context.tangle != TANGLE_OPEN) {
        entry->pending = !trait_chance(gen, TRAIT_SINGLE_USE, same_scope ? 10 : 2);
    }
    return entry->value;
}

uint64_t edge_bits(Random *random, uint32_t width) {
    uint64_t sign = (uint64_t)1 << (width - 1);
    const uint64_t edges[] = {0, 1, 2, sign, sign - 1, sign + 1, UINT64_MAX, UINT64_MAX - 1};
    return edges[random_below(random, COUNT_OF(edges))] & bits_mask(width);
}

// A run of ones, alone or repeated: a power of two, a field's mask, or every so many lanes.
static uint64_t pattern_bits(Random *random, uint32_t width) {
    bool repeats = random_below(random, 2);
    uint32_t halvings = random_below(random, 5);
    uint32_t period = MAX(width >> (repeats ? halvings : 0), 2);
    uint32_t length = random_below(random, 2) ? 1 : 1 + random_below(random, period);
    uint64_t bits = bits_mask(length) << random_below(random, period - length + 1);
    for (; period < width; period *= 2) {
        bits |= bits << period;
    }
    return bits;
}

static Value pick_scalar_constant(Generator *gen, ValueType type) {
    if (scalar_is_float(type.scalar)) {
        return float_constant(type, (int32_t)below(gen, 15) - 7);
    }
    uint32_t width = scalar_bits(type.scalar);
    uint32_t choice = below(gen, 36);
    Random random = tape_stream(gen->tape);
    uint64_t bits = choice < 16   ? choice
                    : choice < 27 ? edge_bits(&random, width)
                    : choice < 32 ? pattern_bits(&random, width)
                                  : random_next(&random);
    return constant(type, bits & bits_mask(width));
}

static Value null_constant(Generator *gen, ValueType type) {
    Value zero = scalar_is_float(type.scalar) ? float_constant(type, 0) : constant(type, 0);
    zero.id = declare_global(gen->builder.module, SpvOpConstantNull, type_id(gen, type), NULL, 0);
    return zero;
}

Value pick_constant(Generator *gen, ValueType type) {
    if (has_trait(gen, TRAIT_COMPOSITE) && chance(gen, 6)) {
        return null_constant(gen, type);
    }
    if (type.components == 1 || chance(gen, 40)) {
        return pick_scalar_constant(gen, type);
    }
    Value components[4];
    for (uint32_t i = 0; i < type.components; i++) {
        components[i] = pick_scalar_constant(gen, scalar_type(type));
    }
    return constant_vector(gen, type, components);
}

ValueType pick_type(Generator *gen) {
    ValueType type = TYPE_U32;
    if (chance(gen, 55)) {
        type.scalar = (Scalar)tape_member(gen->tape, gen->plan.scalars);
    }
    if (trait_chance(gen, TRAIT_VECTOR, 20)) {
        type.components = 2 + below(gen, 3);
    }
    return type;
}

// A value of any type that meets the needs, of the preferred one if it can.
static Value pick_source(Generator *gen, ValueType preferred, Needs needs) {
    uint32_t choice = below(gen, 100);
    LiveValue *entry = choice < 55 ? search(gen, is_wanted, &(Wanted){needs, &preferred}) : NULL;
    if (!entry && choice < 78) {
        entry = search(gen, is_wanted, &(Wanted){needs, NULL});
    }
    if (entry) {
        return use(gen, entry, needs);
    }
    Value value;
    return choice >= 90 && lvalue_read_any(gen, needs, &value) ? value : fresh_input(gen, needs);
}

Value pick(Generator *gen, ValueType type, Needs needs) {
    uint32_t form = below(gen, 100);
    if (form >= 88 && !needs.varying) {
        return pick_constant(gen, type);
    }
    if (form >= 88 && types_equal(type, TYPE_BOOL) && has_trait(gen, TRAIT_ID_TEST)) {
        return pick_id_test(gen);
    }
    return convert(gen, pick_source(gen, type, needs), type, needs);
}

Value pick_masked(Generator *gen, uint32_t mask, Needs needs) {
    return gen_immediate(gen, SpvOpBitwiseAnd, pick(gen, TYPE_U32, needs), mask);
}

#include "generator/outputs.h"

#include "generator/convert.h"
#include "generator/drawing.h"
#include "generator/floats.h"
#include "generator/inputs.h"
#include "generator/lvalues.h"

enum {
    OUTPUT_BINDING = 0,
    CHECKSUM_LVALUE = 0,
    MIXER = 33, // odd, so that multiplying by it loses no bit
};

void outputs_begin(Generator *gen) {
    Outputs *outputs = &gen->outputs;
    outputs->buffer = add_buffer(gen, 1);
    outputs->stride = module_new_id(gen->builder.module);
}

void outputs_end(Generator *gen) {
    Module *module = gen->builder.module;
    uint32_t words = MAX(gen->outputs.word_count, 1);
    Inst *stride = inst_new(module, SpvOpConstant, type_id(gen, TYPE_U32), gen->outputs.stride,
                            OPERANDS(LITERAL(words)));
    inst_append(&module->sections[SECTION_GLOBALS], stride);

    Buffer *buffer = &gen->test.buffers.items[OUTPUT_BINDING];
    uint32_t slice_words = words * gen->plan.invocations;
    VEC_FREE(&buffer->data);
    *buffer = buffer_zeroed(OUTPUT_BINDING, (size_t)slice_words * gen->plan.slices);
    buffer->slice_words = slice_words;
}

void checksum_begin(Generator *gen) {
    gen->frame->has_checksum = chance(gen, 65);
    if (gen->frame->has_checksum) {
        lvalue_declare(gen, pick_lvalue_kind(gen), word(0),
                       (Facts){.tainted = true, .from_op = true});
    }
}

static Value mix(Generator *gen, Value sum, Value more) {
    return gen_binary(gen, SpvOpIAdd, gen_immediate(gen, SpvOpIMul, sum, MIXER), more);
}

// A u32 that changes with any one component or half of the value.
static Value digest(Generator *gen, Value value) {
    if (scalar_is_float(value.type.scalar)) {
        value = float_to_integer(gen, value);
    } else if (value.type.scalar == SCALAR_BOOL) {
        ValueType type = retyped(value.type, SCALAR_U32);
        value = gen_select(gen, value, constant(type, 2), constant(type, 1));
    }
    if (scalar_bits(value.type.scalar) == 64) {
        value = mix(gen, gen_immediate(gen, SpvOpShiftRightLogical, value, 32), value);
    }
    value = convert_integer(gen, value, SCALAR_U32);
    if (value.type.components == 1) {
        return value;
    }
    const Value weights[] = {word(1), word(0x10001), word(0x1003), word(0x1000007)};
    value = gen_binary(gen, SpvOpIMul, value, constant_vector(gen, value.type, weights));
    Value sum = gen_extract(gen, value, 0);
    for (uint32_t i = 1; i < value.type.components; i++) {
        sum = gen_binary(gen, SpvOpIAdd, sum, gen_extract(gen, value, i));
    }
    return sum;
}

static void accumulate(Generator *gen, Id pointer, Value value) {
    Value old = gen_load(gen, pointer, TYPE_U32, (Facts){0});
    gen_store(gen, pointer, mix(gen, old, value));
}

// A store under open control flow opens its whole buffer, so those have one to themselves.
static void store_in_region(Generator *gen, Value value) {
    Outputs *outputs = &gen->outputs;
    if (!outputs->region_buffer) {
        outputs->region_buffer = add_buffer(gen, gen->plan.invocations);
    }
    Value index = frame_value(gen, FRAME_INVOCATION);
    accumulate(gen, gen_word_pointer(gen, outputs->region_buffer, index), value);
}

static void store_word(Generator *gen, WordClass class, Value value) {
    Outputs *outputs = &gen->outputs;
    if (gen->context.in_region) {
        store_in_region(gen, value);
        return;
    }
    if (gen->drawing.color && class == WORD_EXACT && chance(gen, 20)) {
        accumulate(gen, pick_color_word(gen), value);
        return;
    }
    bool fresh = outputs->stores[class] < WORDS_PER_CLASS;
    uint32_t *offset = &outputs->words[class][outputs->stores[class]++ % WORDS_PER_CLASS];
    if (fresh) {
        *offset = outputs->word_count++;
    }
    Value index = gen_immediate(gen, SpvOpIAdd, frame_value(gen, FRAME_OUTPUT_BASE), *offset);
    Id pointer = gen_word_pointer(gen, outputs->buffer, index);
    // A plain store that runs again would show only its last value.
    if (fresh && gen->context.repeats == 1) {
        gen_store(gen, pointer, value);
    } else {
        accumulate(gen, pointer, value);
    }
}

static WordClass class_of(Facts facts) {
    return facts.poison ? WORD_POISON : facts.open ? WORD_OPEN : WORD_EXACT;
}

void sink(Generator *gen, Value value) {
    store_word(gen, class_of(value.facts), digest(gen, value));
}

// Exact values share a word. Each that may be open gets its own, since the simulator may find it
// exact.
static void sink_entries(Generator *gen, size_t first, bool only_from_ops, Value sum) {
    for (size_t i = first; i < gen->frame->entries.count; i++) {
        LiveValue entry = gen->frame->entries.items[i];
        if (!entry.pending || (only_from_ops && !entry.value.facts.from_op)) {
            continue;
        }
        if (entry.value.facts.open && !gen->context.in_region) {
            sink(gen, entry.value);
        } else {
            Value more = digest(gen, entry.value);
            sum = sum.type.components ? mix(gen, sum, more) : more;
        }
    }
    if (sum.type.components == 0) {
        return;
    }
    if (gen->frame->has_checksum && lvalue_is_writable(gen, CHECKSUM_LVALUE) && chance(gen, 75)) {
        lvalue_write(gen, CHECKSUM_LVALUE, mix(gen, lvalue_read(gen, CHECKSUM_LVALUE), sum));
    } else {
        store_word(gen, WORD_EXACT, sum);
    }
}

void flush(Generator *gen) {
    sink_entries(gen, gen->context.unflushed, false, (Value){0});
    for (size_t i = gen->context.unflushed; i < gen->frame->entries.count; i++) {
        gen->frame->entries.items[i].pending = false;
    }
    gen->context.unflushed = gen->frame->entries.count;
}

void flush_for_jump(Generator *gen, size_t first) {
    flush(gen);
    sink_entries(gen, first, true, (Value){0});
}

void flush_for_return(Generator *gen) {
    flush(gen);
    Value checksum = gen->frame->has_checksum ? lvalue_read(gen, CHECKSUM_LVALUE) : (Value){0};
    gen->context.writable = 0;
    sink_entries(gen, 0, true, checksum);
}

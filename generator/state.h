// What the generator knows while it writes a program. Its facts mirror the rules of docs/oracle.md,
// statically and on the safe side: "may be open" is often exact when the simulator gets there.
//
// C leaves the order of a call's arguments open. So that a tape gives the same program with every
// compiler, no expression here has two parts side by side that draw choices or emit code.
#pragma once

#include "generator/plan.h"

// Weakest first.
typedef enum {
    VARIES_BY_LANE,
    UNIFORM_IN_TANGLE, // in the one that computed it, and so in those nested in it
    UNIFORM_IN_WORKGROUP,
} Uniformity;

typedef struct {
    Uniformity uniformity;
    bool fixed;         // from constants and dispatch-wide built-ins alone: uniform in any tangle
    bool open;          // may be
    bool poison;        // may be; such a value goes to an output word or an OpSelect, nowhere else
    bool tainted;       // some chain of instructions leads to it from a source of poison
    bool from_op;       // it carries the result of a subgroup op
    bool special;       // a float that may be NaN, infinite or -0
    uint32_t magnitude; // other floats are whole numbers, and their expanded terms total no more
} Facts;

typedef struct {
    Id id; // 0: the constant with `bits` in every component, which is declared when it is used
    uint64_t bits;
    ValueType type;
    Facts facts;
} Value;

// A subgroup op to be emitted. Its index, cluster size or partition is still to choose.
typedef struct {
    GroupOp op;
    GroupForm form;
    Value operand;
} OpRequest;

// A value that dominates the cursor.
typedef struct {
    Value value;
    bool pending;            // nothing that reaches an output has used it yet
    bool held_over;          // it has stayed so across a construct
    const OpRequest *origin; // of a subgroup op's result
} LiveValue;

typedef enum {
    LVALUE_PHI,
    LVALUE_VARIABLE,
    LVALUE_ARRAY,  // or a vector, with a computed index
    LVALUE_MEMBER, // of a struct
    LVALUE_SHARED, // the invocation's own element of an array in shared memory
} LvalueKind;

// A place that is assigned more than once.
typedef struct {
    LvalueKind kind;
    SpvStorageClass storage;
    Value value;   // the current value or the pointer, with facts true of all that it ever holds
    Id container;  // the type of the variable
    bool reserved; // only its declarer assigns it
    bool is_flag;  // see flags.h
} Lvalue;

enum {
    MAX_LVALUES = 12,
    NO_LVALUE = MAX_LVALUES,
};

// Weakest first.
typedef enum {
    TANGLE_OPEN,      // the mode permits other lanes here
    TANGLE_EXACT,     // exact until the next divergent merge
    TANGLE_CONVERGED, // exact, and exact again after any construct that starts here
} TangleKind;

// What holds at the cursor. A construct restores it when it ends.
typedef struct {
    struct Construct *construct;
    TangleKind tangle;
    Uniformity spread;  // of the least uniform branch that leads here
    bool keep_together; // a loop around here counts on its lanes not to split and merge again
    bool in_region;     // a branch on an open value leads here
    bool single_block;  // no construct may start here
    bool shared;        // in a function that may be called again
    bool no_helpers;    // in a fragment shader: a branch has kept them out
    bool whole_quads;   // likewise: no branch so far has split a derivative group
    uint32_t depth;
    uint32_t repeats; // how often a lane may get here
    size_t unflushed; // the entries from here on may be pending in this scope
    uint32_t lvalue_count;
    uint32_t writable; // a bit for each lvalue
    uint32_t carry;    // the lvalue that takes a value out of the innermost loop, or NO_LVALUE
    Value condition;   // of the latest branch that dominates the cursor; it may have no id
    Value counter;     // of the innermost loop, likewise
} Context;

// Values that a function computes in its first block, when they are first needed.
typedef enum {
    FRAME_LANE,
    FRAME_SIZE,
    FRAME_LOCAL_INDEX,
    FRAME_WORKGROUP,  // or the triangle
    FRAME_INVOCATION, // in the dispatch
    FRAME_INPUT_BASE,
    FRAME_OUTPUT_BASE,
    FRAME_TILE_X, // a fragment's pixel, within its tile
    FRAME_TILE_Y,
    FRAME_VALUE_COUNT,
} FrameValue;

// Values of one type that are kept live, to press on the registers.
typedef struct {
    Value *values;
    uint32_t count;
} Held;

// Words of shared memory that one kind of atomic updates, until a barrier.
typedef struct {
    Id array; // or 0
    SpvOp op;
} Tallies;

// The function being written.
typedef struct {
    VEC(LiveValue) entries;
    Lvalue lvalues[MAX_LVALUES];
    Value values[FRAME_VALUE_COUNT];
    Held held[2]; // many, and a few of another type
    Tallies tallies;
    bool has_checksum; // in lvalue 0
    bool is_main;
    Value result; // its type, with 0 components for void, and the facts of what it has returned
} Frame;

enum {
    MAX_PARAMETERS = 3,
};

// A finished function that may be called again.
typedef struct {
    Id id;
    ValueType parameters[MAX_PARAMETERS];
    uint32_t parameter_count;
    Value result;
    TangleKind entry;
    TangleKind exit;
    uint32_t iterations;
} Callee;

// Output words are kept apart by what they may hold, so that exact ones stay exact.
typedef enum {
    WORD_EXACT,
    WORD_OPEN,
    WORD_POISON,
    WORD_CLASS_COUNT,
} WordClass;

enum {
    WORDS_PER_CLASS = 8,
};

typedef struct {
    Id buffer;
    Id stride; // a constant that is set once the words are counted
    uint32_t word_count;
    uint32_t words[WORD_CLASS_COUNT][WORDS_PER_CLASS];
    uint32_t stores[WORD_CLASS_COUNT];
    Id region_buffer;
} Outputs;

// Each of these two is declared at its first use.
typedef struct {
    Id variable;
    Id type;
    SpvImageFormat format;
    SpvOp common_atomic; // the one kind that updates the texel which all invocations share
} StorageImage;

typedef struct {
    Id variable;
    uint32_t length;
} BufferArray;

// A fragment shader's inputs, by location.
typedef enum {
    LOCATION_TRIANGLE, // its number
    LOCATION_KEEPERS,  // a bit for each pixel of the tile: in each quad, one that is covered
    LOCATION_DATA,
    LOCATION_RAMP, // interpolated: at a pixel's centre, whole numbers and a half
    LOCATION_COUNT,
} InputLocation;

typedef struct {
    Id inputs[LOCATION_COUNT]; // each is declared at its first use
    Id color;                  // or 0
    uint32_t color_components;
    bool quads_may_die; // from here on, a quad may have nothing but helpers
    bool killed;        // and lanes that ran OpKill may be anywhere
    bool votes_in_quads;
} Drawing;

typedef struct {
    Tape *tape;
    const Target *target;
    Plan plan;
    Case test;
    Builder builder;
    Context context;
    Frame *frame;
    VEC(Callee) callees;
    uint32_t instructions; // so far
    uint32_t iterations;   // of all loops so far, for one subgroup
    Outputs outputs;
    Drawing drawing;
    Id input;
    Id uniform_buffer;
    Id atomics;
    Id messages;
    StorageImage image;
    BufferArray buffer_array;
    uint32_t shared_words;
    Id push_constants;
    ScalarSet preserved_floats; // those that need SignedZeroInfNanPreserve
    Id types[SCALAR_COUNT][4];
    Pool pool;
} Generator;

static inline bool has_trait(const Generator *gen, Trait trait) {
    return (gen->plan.traits & TRAIT_BIT(trait)) != 0;
}

static inline bool is_fragment(const Generator *gen) {
    return gen->plan.stage == SHADER_FRAGMENT;
}

// Whether lanes may be here that a device could leave out of a subgroup op.
static inline bool helpers_in_doubt(const Generator *gen) {
    return is_fragment(gen) && !gen->context.no_helpers &&
           (!gen->plan.relies_on_helpers || gen->drawing.quads_may_die);
}

static inline bool tangle_is_open(const Generator *gen) {
    return gen->context.tangle == TANGLE_OPEN || gen->drawing.killed;
}

// Whether an op here may be open, or differ between lanes that ought to agree.
static inline bool ops_are_open(const Generator *gen) {
    return tangle_is_open(gen) || helpers_in_doubt(gen);
}

static inline bool has_whole_quads(const Generator *gen) {
    return gen->context.whole_quads && !tangle_is_open(gen);
}

static inline uint32_t below(Generator *gen, uint32_t bound) {
    return tape_below(gen->tape, bound);
}

static inline bool chance(Generator *gen, uint32_t percent) {
    return tape_chance(gen->tape, percent);
}

static inline bool trait_chance(Generator *gen, Trait trait, uint32_t percent) {
    return chance(gen, percent) && has_trait(gen, trait);
}

#define ONE_OF(gen, array) TAPE_ONE_OF((gen)->tape, array)

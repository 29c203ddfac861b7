// Choices to a case: valid, terminating and defined under every reconvergence that its mode
// permits. docs/generator.md describes the programs.
#pragma once

#include "generator/tape.h"
#include "program/reflect.h"
#include "program/target.h"

// What a program may contain, besides ops and types. Each program draws a random subset (swarm
// testing), and a campaign can rule some out to steer away from a known bug.
// X(enum suffix, name, percent of programs that have it)
#define TRAITS(X)                                     \
    X(IF, "if", 95)                                   \
    X(SWITCH, "switch", 40)                           \
    X(FALLTHROUGH, "fallthrough", 50)                 \
    X(LOOP, "loop", 70)                               \
    X(DIVERGENT_EXIT, "divergent-loop-exit", 85)      \
    X(LOOP_VALUE, "value-after-loop", 85)             \
    X(CONTINUE_WORK, "continue-work", 50)             \
    X(BREAK, "break", 60)                             \
    X(CONTINUE, "continue", 40)                       \
    X(RETURN, "early-return", 30)                     \
    X(CALL, "call", 40)                               \
    X(WATERFALL, "waterfall", 25)                     \
    X(OPEN_BRANCH, "open-branch", 15)                 \
    X(CONTROL_HINT, "control-hint", 25)               \
    X(PHI, "phi", 85)                                 \
    X(VARIABLE, "variable", 55)                       \
    X(SINGLE_USE, "single-use", 60)                   \
    X(VECTOR, "vector", 50)                           \
    X(UNDEFINED, "undefined-value", 20)               \
    X(FLOAT_SPECIAL, "float-special", 40)             \
    X(LOCAL_ARRAY, "local-array", 20)                 \
    X(SHARED_MEMORY, "shared-memory", 20)             \
    X(ATOMIC, "atomic", 20)                           \
    X(PUSH_CONSTANT, "push-constant", 30)             \
    X(SPEC_CONSTANT, "spec-constant", 25)             \
    X(MULTI_DIMENSIONAL, "multi-dimensional", 15)     \
    X(PARTIAL_SUBGROUP, "partial-subgroup", 25)       \
    X(SIZE_CONTROL, "size-control", 40)               \
    X(UNCOUNTED_LOOP, "uncounted-loop", 60)           \
    X(LOOP_FORM, "loop-form", 50)                     \
    X(JUMP_FORM, "jump-form", 45)                     \
    X(BREAKABLE_BLOCK, "breakable-block", 25)         \
    X(EMPTY_ARM, "empty-arm", 35)                     \
    X(SPARSE_SWITCH, "sparse-switch", 35)             \
    X(ID_TEST, "id-test", 45)                         \
    X(RELATED_CONDITION, "related-condition", 45)     \
    X(RELATED_OP, "related-op", 50)                   \
    X(TWO_VALUED, "two-valued", 40)                   \
    X(UNIFORM_DATA, "uniform-data", 25)               \
    X(WHOLE_MASK, "whole-mask", 50)                   \
    X(BALLOT_ARITHMETIC, "ballot-arithmetic", 30)     \
    X(EXPRESSION, "expression", 35)                   \
    X(BIT_OP, "bit-op", 35)                           \
    X(MIXED_INTEGERS, "mixed-integers", 20)           \
    X(COMPOSITE, "composite", 30)                     \
    X(UNIFORM_BUFFER, "uniform-buffer", 20)           \
    X(DOT_PRODUCT, "dot-product", 15)                 \
    X(STORAGE_IMAGE, "storage-image", 12)             \
    X(DESCRIPTOR_INDEXING, "descriptor-indexing", 15) \
    X(FENCE, "fence", 15)                             \
    X(RELEASE_ACQUIRE, "release-acquire", 15)         \
    X(MEMORY_MODEL, "vulkan-memory-model", 20)        \
    X(REGISTER_PRESSURE, "register-pressure", 12)     \
    X(MIXED_CHAIN, "mixed-chain", 35)                 \
    X(BOOL_PHI, "bool-phi", 30)                       \
    X(UNIFORM_ATOMIC, "uniform-atomic", 15)           \
    X(PACKED_MOVE, "packed-move", 25)                 \
    /* Only fragment shaders have the rest. */        \
    X(DEMOTE, "demote", 60)                           \
    X(TERMINATE, "terminate", 40)                     \
    X(KILL, "kill", 12)                               \
    X(DEAD_QUAD, "dead-quad", 25)                     \
    X(DERIVATIVE, "derivative", 60)                   \
    X(INTERPOLATION, "interpolation", 40)             \
    X(COLOR_OUTPUT, "color-output", 60)

typedef enum {
#define X(suffix, name, percent) TRAIT_##suffix,
    TRAITS(X)
#undef X
    TRAIT_COUNT
} Trait;

typedef uint64_t TraitSet;
_Static_assert(TRAIT_COUNT <= 64, "a trait has a bit of a set, and a byte of one record");
#define TRAIT_BIT(trait) ((TraitSet)1 << (trait))

const char *trait_name(Trait trait);

enum {
    GENERATOR_MAX_INSTRUCTIONS = 10000,
    GENERATOR_MAX_WORKGROUPS = 4096,
    GENERATOR_MAX_TRIANGLES = 1024, // so that a draw keeps within its limits
};

// Plain data: it may be copied, and sent between processes. Ops, forms and types are narrowed
// through the Target.
typedef struct {
    uint32_t min_instructions; // a program aims for a size in this range
    uint32_t max_instructions;
    ShaderStage stage;
    // Or triangles. Each has its own inputs, and so its own pattern of divergence.
    uint32_t workgroups;
    uint32_t modes; // 1 << Reconvergence for each; core where the target has none of them
    TraitSet avoided;
} GeneratorOptions;

// No fragment shader has these ops: AMD's extension does not say whether helpers count as active.
#define COMPUTE_ONLY_OPS FEATURE_BIT(FEATURE_AMD_BALLOT)

GeneratorOptions generator_defaults(void);
// What programs for this target can have: 1 << Reconvergence for each mode; an op's types and
// forms.
uint32_t generator_modes(const Target *target);
OpSupport generator_op_support(const Target *target, GroupOp op);

// As many as any program with these options needs.
size_t generator_tape_records(const GeneratorOptions *options);
// The tape of program number `index` of the campaign with this seed.
Bytes generator_tape(uint64_t seed, uint64_t index, const GeneratorOptions *options);
// A pure function of its arguments. A short tape gives a short program.
Case generate_from_tape(const Bytes *bytes, const Target *target, const GeneratorOptions *options);
// Cuts off the records that the program does not read.
void generator_trim(Bytes *bytes, const Target *target, const GeneratorOptions *options);
// generator_tape, then generate_from_tape.
Case generate(uint64_t seed, uint64_t index, const Target *target, const GeneratorOptions *options);

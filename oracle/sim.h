// The simulator: what a case must give, and how sure that is. docs/oracle.md has the rules.
#pragma once

#include "oracle/coverage.h"
#include "oracle/situations.h"
#include "oracle/trace.h"
#include "program/reflect.h"

enum {
    SIM_DEFAULT_SUBGROUP_SIZE = 32,
    SIM_DEFAULT_STEP_LIMIT = 20 * 1000 * 1000,
    // lavapipe 22 silently ends loops after about 65,535 iterations, summed over a subgroup.
    SIM_PROVED_ITERATIONS = 16384,
};

typedef enum {
    SIM_FINISHED,
    SIM_UNDEFINED,   // undefined behaviour: Simulation.stop says which
    SIM_STEP_LIMIT,  // Simulation.stop says where
    SIM_UNSUPPORTED, // an instruction or a size that the simulator lacks: see Simulation.message
} SimOutcome;

// X(enum suffix, name, what happened)
#define NOTE_KINDS(X)                                                                              \
    /* Causes of open words. */                                                                    \
    X(OPEN_TANGLE, "reconvergence", "relies on reconvergence that the mode does not promise")      \
    X(RACE, "race", "races with another invocation's access to the same memory")                   \
    X(ATOMIC_ORDER, "atomic-order", "depends on the order of atomic operations")                   \
    X(ROUNDING, "rounding", "depends on how floats are rounded")                                   \
    X(BALLOT_CUTOFF, "ballot-cutoff",                                                              \
      "reads bits past its tangle, which SPIR-V and GLSL treat differently")                       \
    X(ADDRESS, "device-address", "gives a device address, which the device chooses")               \
    X(RELAXED, "relaxed-precision", "has RelaxedPrecision (mediump), and 16 bits may not do")      \
    X(GLSL_PRECISION, "glsl-precision", "calls a function that has no precision in OpenGL")        \
    X(NOT_FINITE, "not-finite",                                                                    \
      "meets infinity or NaN, which a driver may assume away (use a finite number such as "        \
      "-3.4e38, or declare FPFastMathDefault without NotInf and NotNaN; "                          \
      "SignedZeroInfNanPreserve does for core arithmetic, but not for GLSL's functions)")          \
    X(CLOCK, "clock", "reads a clock")                                                             \
    X(HELPER, "helper",                                                                            \
      "depends on whether helper invocations take part, which the device chooses")                 \
    /* Causes of poison. */                                                                        \
    X(ABSENT_LANE, "inactive-lane", "reads from a lane that is inactive or does not exist")        \
    X(UNINITIALIZED, "uninitialized", "reads a value that was never set")                          \
    X(BAD_OPERAND, "operand-range", "has an operand outside the range that defines its result")    \
    X(HELPER_ATOMIC, "helper-atomic",                                                              \
      "is an atomic in a helper invocation, which returns anything")                               \
    X(STALE_HELPER, "stale-helper", "reads HelperInvocation after a demote, without Volatile")     \
    X(DIVERGENT_DERIVATIVE, "divergent-derivative",                                                \
      "takes a derivative in control flow that is not uniform")                                    \
    /* Undefined behaviour. */                                                                     \
    X(POISON_BRANCH, "poison-branch", "branches on an undefined value")                            \
    X(POISON_ADDRESS, "poison-address", "addresses memory with an undefined value")                \
    X(OUT_OF_BOUNDS, "out-of-bounds", "accesses memory out of bounds")                             \
    X(OUTSIDE_IMAGE, "outside-image",                                                              \
      "reads a texel outside its image, without robustImageAccess")                                \
    X(FILTERED_INTEGERS, "filtered-integers", "samples an image of integers with a linear filter") \
    X(MISALIGNED, "misaligned",                                                                    \
      "accesses memory through a pointer that is not aligned as it must be")                       \
    X(DIVERGENT_DESCRIPTOR, "divergent-descriptor",                                                \
      "uses a descriptor that differs within the subgroup, without NonUniform (nonuniformEXT)")    \
    X(PART_OF_SUBGROUP, "part-of-subgroup", "must be reached by the whole subgroup and is not")    \
    X(PARTIAL_MATRIX, "partial-matrix",                                                            \
      "works on a cooperative matrix without every lane of a full subgroup")                       \
    X(BAD_DIVISION, "division", "divides by zero, or the signed minimum by -1")                    \
    X(WRAPPED, "wrap", "wraps around, though NoSignedWrap or NoUnsignedWrap says that it cannot")  \
    X(BAD_CONVERSION, "conversion", "converts a float that the integer type cannot hold")          \
    X(NOT_UNIFORM, "not-uniform", "has an operand that must be uniform and is not")                \
    X(FALSE_UNIFORM, "false-uniform", "is decorated Uniform, and differs within the subgroup")     \
    X(BAD_CLUSTER, "cluster-size",                                                                 \
      "has a cluster size that is no power of two up to the subgroup's")                           \
    X(BAD_PARTITION, "partition", "is given masks that are not a partition")                       \
    X(DIVERGENT_BARRIER, "divergent-barrier",                                                      \
      "is a barrier that only part of the workgroup reaches")                                      \
    X(UNREACHABLE, "unreachable", "executes OpUnreachable")                                        \
    X(OPEN_DISCARD, "open-discard", "discards other fragments in another permitted execution")     \
    X(ENDLESS, "endless", "is in a loop with no exact bound")                                      \
    /* Lesser doubts: no run is known to give another result, but a repro should do without. */    \
    X(IDLE_RACE, "idle-race", "races, but changes no value, with another invocation's access")     \
    X(ORDERS_TRIED, "orders-tried",                                                                \
      "synchronizes by atomics, and only some of their orders were tried")                         \
    X(WAITS_IN_WORKGROUP, "waits-in-workgroup",                                                    \
      "waits for another invocation, and so relies on forward progress within a workgroup, "       \
      "which Vulkan does not promise")                                                             \
    X(WAITS_FOR_WORKGROUP, "waits-for-workgroup",                                                  \
      "waits for another workgroup that has started, and so relies on forward progress between "   \
      "workgroups, which Vulkan does not promise")                                                 \
    X(WAITS_FOR_START, "waits-for-start",                                                          \
      "waits for a workgroup that may not have started, and so relies on forward progress and an " \
      "order of workgroups, which Vulkan does not promise")                                        \
    X(LONG_LOOP, "long-loop", "runs past 16,384 loop iterations, and some drivers cut loops short")

typedef enum {
#define X(suffix, name, text) NOTE_##suffix,
    NOTE_KINDS(X)
#undef X
    NOTE_KIND_COUNT
} NoteKind;

// Something that an instruction did, with the first invocation seen to do it.
typedef struct Note {
    NoteKind kind;
    bool possible;     // not in this run, but perhaps in another permitted one
    uint32_t position; // Inst.position
    uint32_t workgroup;
    uint32_t invocation; // its number in the group (launch.h)
    uint32_t subgroup;
    uint32_t lane;
    bool drawn; // it is a fragment's, at this pixel
    uint32_t x;
    uint32_t y;
    const struct Note *cause; // why its operand was open or poison; a race's other access; or NULL
    const char *hint;         // what would mend it, or NULL
} Note;

const char *note_kind_name(NoteKind kind);
// One sentence without its full stop: place, lane, what happened and its cause. Caller frees.
ALLOCATOR char *note_describe(const Note *note, const Words *spirv);

// What is known of some bytes of a buffer after the dispatch.
typedef struct {
    Certainty certainty;
    const Note *cause; // of open and poison bytes
    // For CERTAIN_BOUNDED: the float or normalized component that holds the byte, and how far off
    // it may be.
    size_t float_offset;
    uint32_t float_bits;
    double tolerance;
} Knowledge;

// Whose rules for floats hold.
typedef enum {
    PRECISION_VULKAN,
    PRECISION_OPENGL, // GLSL's: no float controls, and no precision for trigonometry
} Precision;

typedef struct {
    // NULL: the case's own or, if it has none, a linear one at its subgroup size or the default.
    const Layout *layout;
    bool limit_mode; // judge by `mode` where that is weaker than the module's
    Reconvergence mode;
    Precision precision;
    uint64_t step_limit; // instructions for one workgroup; 0: the default
    // Not 0: play a device that uses, by this seed, every freedom that the mode leaves. The
    // result is one permitted outcome, not an oracle: nothing in it is open, and poison is garbage.
    uint64_t schedule;
    Coverage *coverage;     // if not NULL, the first workgroup's or subgroups' ops are added to it
    Trace *trace;           // if not NULL, filled for Trace.workgroup
    Situations *situations; // if not NULL, those of all workgroups are added to it
    Interruption interruption;
} SimOptions;

typedef struct {
    SimOutcome outcome;
    const Note *stop;
    char *message; // for people, unless SIM_FINISHED
    // NULL: the case is proved defined, terminating and free of races under every reconvergence
    // that its mode permits. Else the first doubt. Generator and reducer emit only proved cases.
    const Note *unproved;
    // The first data race in an execution that Vulkan permits, whatever the outcome; or NULL. It is
    // NOTE_IDLE_RACE only if none was seen to change a value.
    const Note *race;
    const Note *waits;      // a loop that ends only if another invocation makes progress; or NULL
    Reconvergence mode;     // as judged
    Layout layout;          // as simulated
    Buffers buffers;        // in the case's order; under maximal reconvergence, if SIM_FINISHED
    uint64_t lane_steps;    // instructions executed, summed over lanes
    uint64_t step_bound;    // a step limit within which any sound translation of the case ends
    struct SimState *state; // private
} Simulation;

// Fails only where the case is malformed (ERROR_INPUT), as when it lacks a buffer that the module
// uses, or on an interruption (ERROR_MACHINE). The module need not be valid. `options` may be NULL.
// Only success leaves something to free.
bool simulate(const Case *test, const SimOptions *options, Simulation *simulation, Error *error);
void simulation_free(Simulation *simulation);
Knowledge simulation_byte(const Simulation *simulation, size_t buffer, size_t offset);
// That of the word's least certain byte.
Knowledge simulation_word(const Simulation *simulation, size_t buffer, size_t word);

// False only if no byte of the buffer is poison.
bool simulation_has_poison(const Simulation *simulation, size_t buffer);
// The last store or atomic to a byte, as a Note without a kind. False where there was none.
bool simulation_writer(const Simulation *simulation, size_t buffer, size_t offset, Note *writer);

// Whether the subgroup op at an Inst.position ran, always with an exact tangle.
bool simulation_tangle_exact(const Simulation *simulation, uint32_t position);

// What is safe in a program only for as long as a driver computes its values right.
typedef struct {
    Words uncounted_loops;      // their headers; the caller frees it
    uint32_t unforced_accesses; // whose address is not forced into range
} Hazards;

Hazards simulation_hazards(const Simulation *simulation);

// Runs one function, which takes nothing and returns an integer or a bool, on `lanes` lanes of
// one subgroup under maximal reconvergence. `results` gets a value for each lane, sign-extended
// if signed. Anything but a finished run with no poison result is an error. `trace` may be NULL.
bool simulate_function(const Words *spirv, Id function, uint32_t lanes, int64_t *results,
                       Trace *trace, Error *error);

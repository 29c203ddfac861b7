// The subgroup ops. Generator, simulator, stages and reports all read this one table.
#pragma once

#include "program/builder.h"
#include "program/features.h"

// What an op takes and gives. T is any type of the row's `scalars`, with 1 to 4 components.
typedef enum {
    SHAPE_ELECT,          // -> bool
    SHAPE_VOTE,           // bool -> bool
    SHAPE_ALL_EQUAL,      // T -> bool
    SHAPE_BALLOT,         // bool -> ballot
    SHAPE_INVERSE_BALLOT, // uniform ballot -> bool
    SHAPE_BIT_EXTRACT,    // ballot, index -> bool
    SHAPE_BIT_COUNT,      // operation, ballot -> uint
    SHAPE_BIT_FIND,       // ballot -> uint
    SHAPE_READ_FIRST,     // T -> T
    SHAPE_READ,           // T, index -> T; rotate may add a cluster size
    SHAPE_ARITHMETIC,     // operation, T -> T; plus a cluster size or a partition
    SHAPE_PARTITION,      // T -> ballot
    SHAPE_BARRIER,        // OpControlBarrier of Subgroup scope
    SHAPE_SWIZZLE,        // T, pattern -> T; an absent lane gives 0
    SHAPE_WRITE,          // T, uniform T, index -> T
} OpShape;

// A query of a ballot value looks at no other lane.
static inline bool shape_is_query(OpShape shape) {
    return shape >= SHAPE_INVERSE_BALLOT && shape <= SHAPE_BIT_FIND;
}

// What the index operand (lane, mask, delta or direction) must be.
typedef enum {
    INDEX_NONE,
    INDEX_ANY,
    INDEX_UNIFORM,
    INDEX_BROADCAST, // constant; uniform with SPIR-V 1.5 and FEATURE_BROADCAST_DYNAMIC_ID
    INDEX_CONSTANT,
    INDEX_PATTERN, // a constant vector
} IndexRule;

// The value that leaves an arithmetic op's other operand unchanged.
typedef enum {
    IDENTITY_NONE,
    IDENTITY_ZERO,
    IDENTITY_ONE,
    IDENTITY_ALL_ONES,
    IDENTITY_LARGEST,  // signed, or +Inf
    IDENTITY_SMALLEST, // signed, or -Inf
} Identity;

// X(enum suffix, name, opcode, shape, scalars, index rule, identity, feature, takes a scope)
// clang-format off
#define GROUP_OPS(X) \
    X(ELECT, "elect", NU(Elect), ELECT, BOOL, NONE, NONE, BASIC, true) \
    X(ALL, "all", NU(All), VOTE, BOOL, NONE, NONE, VOTE, true) \
    X(ANY, "any", NU(Any), VOTE, BOOL, NONE, NONE, VOTE, true) \
    X(ALL_EQUAL, "all-equal", NU(AllEqual), ALL_EQUAL, ALL, NONE, NONE, VOTE, true) \
    X(BALLOT, "ballot", NU(Ballot), BALLOT, BOOL, NONE, NONE, BALLOT, true) \
    X(INVERSE_BALLOT, "inverse-ballot", NU(InverseBallot), \
      INVERSE_BALLOT, U32, NONE, NONE, BALLOT, true) \
    X(BIT_EXTRACT, "bit-extract", NU(BallotBitExtract), BIT_EXTRACT, U32, ANY, NONE, BALLOT, true) \
    X(BIT_COUNT, "bit-count", NU(BallotBitCount), BIT_COUNT, U32, NONE, NONE, BALLOT, true) \
    X(FIND_LSB, "find-lsb", NU(BallotFindLSB), BIT_FIND, U32, NONE, NONE, BALLOT, true) \
    X(FIND_MSB, "find-msb", NU(BallotFindMSB), BIT_FIND, U32, NONE, NONE, BALLOT, true) \
    X(BROADCAST, "broadcast", NU(Broadcast), READ, ALL, BROADCAST, NONE, BALLOT, true) \
    X(BROADCAST_FIRST, "broadcast-first", NU(BroadcastFirst), \
      READ_FIRST, ALL, NONE, NONE, BALLOT, true) \
    X(SHUFFLE, "shuffle", NU(Shuffle), READ, ALL, ANY, NONE, SHUFFLE, true) \
    X(SHUFFLE_XOR, "shuffle-xor", NU(ShuffleXor), READ, ALL, ANY, NONE, SHUFFLE, true) \
    X(SHUFFLE_UP, "shuffle-up", NU(ShuffleUp), READ, ALL, ANY, NONE, SHUFFLE_RELATIVE, true) \
    X(SHUFFLE_DOWN, "shuffle-down", NU(ShuffleDown), READ, ALL, ANY, NONE, SHUFFLE_RELATIVE, true) \
    X(IADD, "iadd", NU(IAdd), ARITHMETIC, INTEGER, NONE, ZERO, ARITHMETIC, true) \
    X(IMUL, "imul", NU(IMul), ARITHMETIC, INTEGER, NONE, ONE, ARITHMETIC, true) \
    X(SMIN, "smin", NU(SMin), ARITHMETIC, INTEGER, NONE, LARGEST, ARITHMETIC, true) \
    X(SMAX, "smax", NU(SMax), ARITHMETIC, INTEGER, NONE, SMALLEST, ARITHMETIC, true) \
    X(UMIN, "umin", NU(UMin), ARITHMETIC, UNSIGNED, NONE, ALL_ONES, ARITHMETIC, true) \
    X(UMAX, "umax", NU(UMax), ARITHMETIC, UNSIGNED, NONE, ZERO, ARITHMETIC, true) \
    X(AND, "and", NU(BitwiseAnd), ARITHMETIC, INTEGER, NONE, ALL_ONES, ARITHMETIC, true) \
    X(OR, "or", NU(BitwiseOr), ARITHMETIC, INTEGER, NONE, ZERO, ARITHMETIC, true) \
    X(XOR, "xor", NU(BitwiseXor), ARITHMETIC, INTEGER, NONE, ZERO, ARITHMETIC, true) \
    X(LOGICAL_AND, "logical-and", NU(LogicalAnd), \
      ARITHMETIC, BOOL, NONE, ALL_ONES, ARITHMETIC, true) \
    X(LOGICAL_OR, "logical-or", NU(LogicalOr), ARITHMETIC, BOOL, NONE, ZERO, ARITHMETIC, true) \
    X(LOGICAL_XOR, "logical-xor", NU(LogicalXor), ARITHMETIC, BOOL, NONE, ZERO, ARITHMETIC, true) \
    X(FADD, "fadd", NU(FAdd), ARITHMETIC, FLOAT, NONE, ZERO, ARITHMETIC, true) \
    X(FMUL, "fmul", NU(FMul), ARITHMETIC, FLOAT, NONE, ONE, ARITHMETIC, true) \
    X(FMIN, "fmin", NU(FMin), ARITHMETIC, FLOAT, NONE, LARGEST, ARITHMETIC, true) \
    X(FMAX, "fmax", NU(FMax), ARITHMETIC, FLOAT, NONE, SMALLEST, ARITHMETIC, true) \
    X(QUAD_BROADCAST, "quad-broadcast", NU(QuadBroadcast), READ, ALL, BROADCAST, NONE, QUAD, true) \
    X(QUAD_SWAP, "quad-swap", NU(QuadSwap), READ, ALL, CONSTANT, NONE, QUAD, true) \
    X(QUAD_ALL, "quad-all", SPV_OP_QUAD_ALL, VOTE, BOOL, NONE, NONE, QUAD_CONTROL, false) \
    X(QUAD_ANY, "quad-any", SPV_OP_QUAD_ANY, VOTE, BOOL, NONE, NONE, QUAD_CONTROL, false) \
    X(ROTATE, "rotate", NU(RotateKHR), READ, ALL, UNIFORM, NONE, ROTATE, true) \
    X(PARTITION, "partition", NU(PartitionNV), PARTITION, ALL, NONE, NONE, PARTITIONED, false) \
    X(KHR_BALLOT, "khr-ballot", SpvOpSubgroupBallotKHR, \
      BALLOT, BOOL, NONE, NONE, KHR_BALLOT, false) \
    X(KHR_READ_FIRST, "khr-read-first", SpvOpSubgroupFirstInvocationKHR, \
      READ_FIRST, WORD, NONE, NONE, KHR_BALLOT, false) \
    X(KHR_READ, "khr-read", SpvOpSubgroupReadInvocationKHR, \
      READ, WORD, UNIFORM, NONE, KHR_BALLOT, false) \
    X(KHR_ALL, "khr-all", SpvOpSubgroupAllKHR, VOTE, BOOL, NONE, NONE, KHR_VOTE, false) \
    X(KHR_ANY, "khr-any", SpvOpSubgroupAnyKHR, VOTE, BOOL, NONE, NONE, KHR_VOTE, false) \
    X(KHR_ALL_EQUAL, "khr-all-equal", SpvOpSubgroupAllEqualKHR, \
      ALL_EQUAL, BOOL, NONE, NONE, KHR_VOTE, false) \
    X(BARRIER, "barrier", SpvOpControlBarrier, BARRIER, BOOL, NONE, NONE, BASIC, true) \
    X(AMD_SWIZZLE, "amd-swizzle", AMD(SwizzleInvocations), \
      SWIZZLE, ALL, PATTERN, NONE, AMD_BALLOT, false) \
    X(AMD_SWIZZLE_MASKED, "amd-swizzle-masked", AMD(SwizzleInvocationsMasked), \
      SWIZZLE, ALL, PATTERN, NONE, AMD_BALLOT, false) \
    X(AMD_WRITE, "amd-write", AMD(WriteInvocation), WRITE, ALL, UNIFORM, NONE, AMD_BALLOT, false)
// clang-format on

typedef enum {
#define X(suffix, ...) GROUP_##suffix,
    GROUP_OPS(X)
#undef X
    GROUP_OP_COUNT
} GroupOp;

typedef struct {
    const char *name;
    SpvOp opcode;
    uint32_t extended; // with OpExtInst, its number in the set of AMD_BALLOT_EXTENSION
    OpShape shape;
    IndexRule index;
    Identity identity;
    Feature feature;   // of its plain form; see group_call_feature
    ScalarSet scalars; // of the value operand; bool where there is none
    bool has_scope;
} GroupOpInfo;

const GroupOpInfo *group_op_info(GroupOp op);
bool group_op_from_name(const char *name, GroupOp *op);
// Whether the value operand's component count is free to choose, from 1 to 4.
bool group_op_takes_vectors(GroupOp op);
// Whether it looks no further than its quad.
bool group_op_is_quad(GroupOp op);
// The only arithmetic that HLSL can scan, and that SPIRV-Cross offers OpenGL.
bool group_op_is_sum_or_product(GroupOp op);
uint64_t group_op_identity(GroupOp op, Scalar scalar);

// The forms that an op comes in. Ops without a group operation have FORM_PLAIN; rotate also has
// FORM_CLUSTERED.
typedef enum {
    FORM_PLAIN, // or Reduce
    FORM_INCLUSIVE,
    FORM_EXCLUSIVE,
    FORM_CLUSTERED,
    FORM_PARTITIONED,
    FORM_PARTITIONED_INCLUSIVE,
    FORM_PARTITIONED_EXCLUSIVE,
    FORM_COUNT,
} GroupForm;

typedef uint8_t FormSet;
#define FORM_BIT(form) ((FormSet)(1U << (form)))

FormSet group_op_forms(GroupOp op);
const char *group_form_name(GroupForm form);

// One use of an op, with its operands by role. Those that the op lacks are 0.
typedef struct {
    GroupOp op;
    GroupForm form;
    ValueType type; // of `value`; bool where there is none
    Id value;
    Id index;
    Id grouping; // the cluster size or the partition
    Id written;  // the value that the lane at `index` gets
} GroupCall;

// False where the instruction is not a subgroup op.
bool group_call_read(const Module *module, const Inst *inst, GroupCall *call);
// Whether a lane with `bits` in each component of its value changes no other lane's result.
bool group_call_neutral(const GroupCall *call, uint64_t *bits);
ValueType group_call_result_type(const GroupCall *call);
Feature group_call_feature(const GroupCall *call);
// Declares the capabilities and extensions that the call needs. A barrier orders shared memory,
// and gives 0.
Id build_group_call(Builder *builder, const GroupCall *call);

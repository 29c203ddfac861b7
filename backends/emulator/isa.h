// The instruction set: a row of the tables in ops/, and an instruction once it is decoded.
#pragma once

#include "backends/emulator/chip.h"

typedef struct Wave Wave;
typedef struct Instruction Instruction;

// X(the short name that the tables use, the manuals' name)
#define ENCODINGS(X) \
    X(S1, "SOP1")    \
    X(S2, "SOP2")    \
    X(SK, "SOPK")    \
    X(SC, "SOPC")    \
    X(SP, "SOPP")    \
    X(SM, "SMEM")    \
    X(V1, "VOP1")    \
    X(V2, "VOP2")    \
    X(VC, "VOPC")    \
    X(V3, "VOP3")    \
    X(VP, "VOP3P")   \
    X(DS, "DS")      \
    X(BU, "MUBUF")   \
    X(GL, "GLOBAL")  \
    X(SR, "SCRATCH")

typedef enum {
    ENCODING_NONE,
#define X(suffix, name) ENCODING_##suffix,
    ENCODINGS(X)
#undef X
    ENCODING_COUNT
} Encoding;

// Where one generation has an op. A VOP1, VOP2 or VOPC op also has a VOP3 form.
typedef uint16_t Opcode; // its Encoding times OPCODE_LIMIT, plus its number
enum {
    OPCODE_LIMIT = 1024
};

// What an operand holds. Widths and signs decide how constants and modifiers are read.
typedef enum {
    TYPE_NO,
    TYPE_U16,
    TYPE_I16,
    TYPE_B16, // bits that are only moved, which take neg and abs
    TYPE_H16, // the same, with a half's inline constants
    TYPE_F16,
    TYPE_U32,
    TYPE_I32,
    TYPE_B32,
    TYPE_F32,
    TYPE_U64,
    TYPE_I64,
    TYPE_B64,
    TYPE_F64,
    TYPE_BIT, // one for each lane, in one or two SGPRs
} OperandType;

static inline uint32_t type_bits(OperandType type) {
    return type <= TYPE_F16 ? 16 : type <= TYPE_F32 ? 32 : 64;
}

static inline bool type_rounds(OperandType type) {
    return type == TYPE_F16 || type == TYPE_F32 || type == TYPE_F64;
}

typedef enum {
    SATURATES = 1 << 0,     // its meaning includes the clamp bit
    ACCUMULATES = 1 << 1,   // the last source is the destination
    ADDS_LITERAL = 1 << 2,  // the third source is the next word
    TIMES_LITERAL = 1 << 3, // the second source is, and the encoded one comes third
    WRITES_MASK = 1 << 4,   // a bit for each lane: a comparison's or a carry
    WRITES_EXEC = 1 << 5,
    SCALAR_RESULT = 1 << 6, // a vector op whose destination is an SGPR
    // On gfx9, 16-bit ops of VOP3 keep the rest of their register and others clear it, but for:
    KEEPS_HIGH = 1 << 7,
    CLEARS_HIGH = 1 << 8,
    MIXES = 1 << 9,         // op_sel_hi makes a source a half
    WRITES_HIGH = 1 << 10,  // the high half of its register
    SIGNS_IN_NEG = 1 << 11, // a dot product whose neg bits say which sources are signed
    OWN_OPSEL = 1 << 12,    // op_sel means something of the op's own
    PAIRS = 1 << 13,        // a VOP2 op that works on both halves
    NO_EFFECT = 1 << 14,    // it is left out of the decoded program
    JUMPS = 1 << 15,        // to Instruction.target
    ENDS_BLOCK = 1 << 16,   // the next instruction does not follow it
} OpFlag;

typedef enum {
    ATOMIC_SWAP,
    ATOMIC_COMPARE_SWAP,
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_REVERSE_SUB,
    ATOMIC_INC,
    ATOMIC_DEC,
    ATOMIC_SMIN,
    ATOMIC_SMAX,
    ATOMIC_UMIN,
    ATOMIC_UMAX,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MASK_OR,
    ATOMIC_FADD,
    ATOMIC_FMIN,
    ATOMIC_FMAX,
} AtomicOp;

typedef enum {
    ACCESS_LOAD = 1 << 0,
    ACCESS_STORE = 1 << 1,
    ACCESS_ATOMIC = 1 << 2, // with ACCESS_LOAD where the op itself says that it returns a value
    ACCESS_SIGNED = 1 << 3,
    ACCESS_LOW = 1 << 4, // only that half of the register
    ACCESS_HIGH = 1 << 5,
    ACCESS_TWO = 1 << 6,        // LDS: two addresses, whose offsets count elements
    ACCESS_STRIDE64 = 1 << 7,   // and count them in 64s
    ACCESS_NO_ADDRESS = 1 << 8, // LDS: the offset is the address
    ACCESS_BUFFER = 1 << 9,     // SMEM: through a descriptor
    ACCESS_BY_LANE = 1 << 10,   // LDS: the lane's own word, counted from M0's low half
} AccessFlag;

typedef struct {
    uint16_t flags; // of AccessFlag
    uint8_t size;   // in bytes, for each lane and address
    uint8_t atomic; // an AtomicOp
} MemoryAccess;

// Gives the instruction to run next, or NULL where the wave must wait or has ended.
typedef const Instruction *Handler(Wave *wave, const Instruction *instruction);
// Computes 32 lanes, writes those that `mask` has, and gives a bit for each: see WRITES_MASK. The
// high words of 64-bit values lie in the next row. `options` is of KernelOption.
typedef uint32_t Kernel(uint32_t *result, const uint32_t *a, const uint32_t *b, const uint32_t *c,
                        const uint32_t *mask, uint32_t options);

typedef enum {
    // The MODE register's own bits.
    OPTION_DENORMAL_IN_32 = 1 << 4,
    OPTION_DENORMAL_OUT_32 = 1 << 5,
    OPTION_DENORMAL_IN_16_64 = 1 << 6,
    OPTION_DENORMAL_OUT_16_64 = 1 << 7,
    OPTION_CLAMP = 1 << 8,
    OPTION_HIGH_HALF = 1 << 9, // these are lanes 32 to 63
    OPTION_VARIANT_SHIFT = 10, // above: a comparison's condition, or bits of neg or op_sel
} KernelOption;

typedef struct {
    const char *name; // as gfx11 spells it, if it has the op
    Opcode opcodes[GENERATION_COUNT];
    uint8_t variants; // if not 0, the row stands for this many opcodes in a run
    uint8_t result;   // an OperandType
    uint8_t sources[3];
    uint32_t flags; // of OpFlag
    MemoryAccess access;
    Handler *run; // NULL for a vector op that has a kernel
    Kernel *kernel;
} IsaOp;

typedef struct {
    const IsaOp *rows;
    size_t count;
} OpTable;

// NULL past the last one.
const IsaOp *isa_op_at(size_t index);
// NULL where the tables have none.
const IsaOp *isa_op_find(Generation generation, Encoding encoding, uint32_t number);
const char *encoding_name(Encoding encoding);

// SGPRs go by gfx10's numbers. Those from 128 up are the emulator's own.
enum {
    SGPR_VCC = 106,
    SGPR_TTMP0 = 108,
    SGPR_M0 = 124,
    SGPR_NULL = 125,
    SGPR_EXEC = 126,
    SGPR_SCC = 128,  // followed by a zero
    SGPR_ZERO = 130, // two of them: what a constant reads
    SGPR_SINK = 132, // takes what is written to null
    SGPR_ROOM = SGPR_SINK + 16,
    SPARE_VGPRS = 1, // after the wave's own: it holds half of a dual issue
};

typedef enum {
    FILE_NONE,
    FILE_CONSTANT,
    FILE_SCALAR,
    FILE_VECTOR,
} RegisterFile;

typedef enum {
    MODIFIER_ABS = 1 << 0,
    MODIFIER_NEG = 1 << 1,
    MODIFIER_PART = 1 << 2,      // only `width` bits from `shift` up
    MODIFIER_SIGNED = 1 << 3,    // the part is sign-extended
    MODIFIER_KEEP = 1 << 4,      // a result keeps the bits outside its part
    MODIFIER_FROM_HALF = 1 << 5, // a half that becomes a float
    // For the high halves of a packed op, whose low ones go by `shift` and MODIFIER_NEG.
    MODIFIER_HIGH_FROM_HIGH = 1 << 6,
    MODIFIER_HIGH_NEG = 1 << 7,
    MODIFIER_HALVES = 1 << 8, // a word of two halves that are chosen in that way
} Modifier;

typedef struct {
    uint64_t constant;  // 0 for a register
    uint16_t number;    // of the first register; SGPR_ZERO for a constant
    uint8_t file;       // a RegisterFile
    uint8_t count;      // of registers
    uint8_t type;       // an OperandType
    uint16_t modifiers; // of Modifier
    uint8_t shift;
    uint8_t width;
} Operand;

// Which lane each lane takes its first source from.
typedef struct {
    uint32_t from[64];
    uint64_t enabled;  // by the row and bank masks
    uint64_t in_range; // has a lane to read
    uint16_t kind;     // DPP16's control; but 1 for every DPP8, and 2 for every quad_perm
    bool fetch_inactive;
    bool zero_if_invalid; // else the lane is not written
} Dpp;

// What a memory instruction's sources are.
enum {
    SOURCE_ADDRESS,
    SOURCE_DATA,
    SOURCE_DATA_2,      // LDS only
    SOURCE_BASE = 2,    // an address or a descriptor, in SGPRs
    SOURCE_SOFFSET = 3, // a scalar offset
    SOURCE_COUNT
};

struct Instruction {
    Handler *run;
    Kernel *kernel;
    uint64_t touched; // the union of register_hash over its operands
    uint32_t options; // for the kernel, less the MODE register's
    int32_t immediate;
    Operand result;
    Operand sources[SOURCE_COUNT];
    Operand mask_result; // see WRITES_MASK
    union {
        const Instruction *target; // of a branch
        const Dpp *dpp;            // or NULL
        const char *unknown;       // why it is unsupported
    };
    Handler *unshared;    // what `run` wraps, where the result is a shared VGPR
    const IsaOp *op;      // NULL for an unknown one
    uint64_t result_hash; // its part of `touched`
    uint32_t offset;      // in bytes, from the entry point
    uint8_t encoding;     // an Encoding
    uint8_t word_count;
    uint8_t output_modifier;
    bool indexed; // MUBUF: idxen
    bool offset_in_vgpr;
};

// A bit for each of the operand's registers. Few registers share one.
uint64_t register_hash(const Operand *operand);

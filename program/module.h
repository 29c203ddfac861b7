// A SPIR-V module in memory, to read, edit and write back.
#pragma once

#include "program/spirv.h"

typedef struct Block Block;
typedef struct Function Function;
typedef struct Inst Inst;

// One word after an instruction's result type and id.
typedef struct {
    uint32_t word;
    bool is_id;
} Operand;

#define ID(id) ((Operand){(id), true})
#define LITERAL(value) ((Operand){(uint32_t)(value), false})
// Expands to the two arguments `operands, count`.
#define OPERANDS(...) (Operand[]){__VA_ARGS__}, COUNT_OF(((Operand[]){__VA_ARGS__}))

typedef struct {
    Inst *first;
    Inst *last;
} InstList;

struct Inst {
    SpvOp op;
    Id type;
    Id id;
    uint32_t count;
    Operand *operands;
    uint32_t position; // index among the instructions of the binary it was read from; else 0
    Inst *previous;
    Inst *next;
    InstList *list; // NULL once removed
    Block *block;   // NULL outside blocks
};

struct Block {
    Inst *label;    // not in `insts`; label->block is this block
    InstList insts; // ends with the merge instruction, if any, and the terminator
    Function *function;
    Block *previous;
    Block *next;
};

struct Function {
    Inst *def; // the OpFunction
    InstList parameters;
    Block *first;
    Block *last;
    Function *next;
};

// SPV 2.4, in order.
typedef enum {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_MEMORY_MODEL,
    SECTION_ENTRY_POINTS,
    SECTION_EXECUTION_MODES,
    SECTION_SOURCES,
    SECTION_NAMES,
    SECTION_PROCESSES,
    SECTION_ANNOTATIONS,
    SECTION_GLOBALS,
    SECTION_COUNT,
} Section;

typedef struct {
    uint32_t version;
    InstList sections[SECTION_COUNT];
    Function *functions;
    VEC(Inst *) defs; // by id; its count is the id bound
    Pool pool;        // everything above lives here, removed instructions too
} Module;

// The loop body may remove the current element, but not the one after it.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a declarator.
#define FOR_EACH_LINKED(Type, item, first)                                             \
    for (Type *item = (first), *item##_next; item && (item##_next = item->next, true); \
         item = item##_next)
#define FOR_EACH_INST(inst, list) FOR_EACH_LINKED(Inst, inst, (list)->first)
#define FOR_EACH_BLOCK(block, function) FOR_EACH_LINKED(Block, block, (function)->first)
#define FOR_EACH_FUNCTION(function, module) FOR_EACH_LINKED(Function, function, (module)->functions)
// Every instruction of every block; not the labels.
#define FOR_EACH_MODULE_INST(inst, module)                     \
    for (Inst *inst = module_first_inst(module), *inst##_next; \
         inst && (inst##_next = module_next_inst(inst), true); inst = inst##_next)
// NOLINTEND(bugprone-macro-parentheses)

Inst *module_first_inst(const Module *module);
Inst *module_next_inst(const Inst *inst);

ALLOCATOR Module *module_new(uint32_t version);
// Checks the grammar, not validity. NULL on failure.
Module *module_read(const Words *spirv, Error *error);
Words module_write(const Module *module);
void module_free(Module *module);

Id module_new_id(Module *module);
// These give NULL for an id that is not defined, or not of that kind.
Inst *module_def(const Module *module, Id id);
Block *module_block(const Module *module, Id label);
Function *module_function(const Module *module, Id id);
// The result type of the id's definition, or 0.
Id module_type_of(const Module *module, Id id);
// Those inside functions, as `triage list` counts them: from each OpLabel to its terminator.
size_t module_instruction_count(const Module *module);

// An operand's word, or 0 past the last one.
static inline uint32_t inst_word(const Inst *inst, uint32_t index) {
    return index < inst->count ? inst->operands[index].word : 0;
}

// The literal string that starts at an operand; the caller frees it.
ALLOCATOR char *inst_string(const Inst *inst, uint32_t index);
bool inst_string_equals(const Inst *inst, uint32_t index, const char *text);

// Makes an instruction that defines `id`, if not 0, and is in no list yet.
Inst *inst_new(Module *module, SpvOp op, Id type, Id id, const Operand *operands, size_t count);
// Changes the opcode and operands in place. `operands` may point into the old ones.
void inst_rewrite(Module *module, Inst *inst, SpvOp op, const Operand *operands, size_t count);
void inst_add_operand(Module *module, Inst *inst, Operand operand);
void inst_add_string(Module *module, Inst *inst, const char *text);
// Appends to a section or to a function's parameters.
void inst_append(InstList *list, Inst *inst);
// Inserts before `before`, or at the end where that is NULL, taking it out of any list it was in.
void block_insert(Block *block, Inst *before, Inst *inst);
// Unlinks and undefines it. Its uses, names and decorations are the caller's business.
void inst_remove(Module *module, Inst *inst);

Function *function_new(Module *module, Inst *def);
// With its blocks.
void function_remove(Module *module, Function *function);
// A block with a fresh label, in no function yet.
Block *block_new(Module *module);
// Puts it after `after`, or last where that is NULL, taking it out of any function it was in.
void block_place(Function *function, Block *after, Block *block);
// With its instructions.
void block_remove(Module *module, Block *block);
// Its OpSelectionMerge or OpLoopMerge, or NULL.
Inst *block_merge(const Block *block);

// In functions and globals; names and decorations stay with `from`.
void module_replace_uses(Module *module, Id from, Id to);
// Drops names, decorations and entry-point interface entries of ids that are no longer defined.
void module_drop_dangling(Module *module);

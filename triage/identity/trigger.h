// What a reduced case needs in order to fail: the faulty op, what encloses it, and what cures it.
#pragma once

#include "program/case.h"
#include "program/ops.h"
#include "triage/identity/cure.h"
#include "triage/identity/plain_op.h"

// X(enum suffix, name in signatures, words for titles); the later ones say more about a bug.
#define ENCLOSURES(X)                                              \
    X(NONE, "straight", "in straight code")                        \
    X(BRANCH, "branch", "with a branch")                           \
    X(SELECT, "select", "as an operand of a select, && or ||")     \
    X(SWITCH, "switch", "with a switch")                           \
    X(CALL, "call", "with a call")                                 \
    X(LOOP, "loop", "with a loop")                                 \
    X(BREAK_BLOCK, "break-block", "in a block that leaves a loop") \
    X(AFTER_LOOP, "after-loop", "made in a loop and used after it")

typedef enum {
#define X(suffix, name, words) ENCLOSURE_##suffix,
    ENCLOSURES(X)
#undef X
    ENCLOSURE_COUNT
} Enclosure;

// Which ops fail in the faulty op's place.
typedef enum {
    BREADTH_NO_OP,  // the failure needs no subgroup op
    BREADTH_OP,     // that op alone
    BREADTH_FAMILY, // others of its shape too
    BREADTH_ANY,    // ops of other shapes too: the op only shows the bug
    BREADTH_LEGACY, // it needs an op of SPV_KHR_shader_ballot or SPV_KHR_subgroup_vote
    BREADTH_INDEX,  // it needs a lane index of other than 32 bits
    BREADTH_COUNT,
} Breadth;

typedef struct {
    Breadth breadth;
    GroupCall call; // its op, form and type, unless BREADTH_NO_OP
    Enclosure enclosure;
    PlainOp plain;   // with BREADTH_NO_OP: the faulty instruction, if any stands out
    bool needs_more; // a refusal takes `plain` and some other code, which may be of many kinds
    CureSet cures;
    CureSet failed_cures; // tried in vain
} Trigger;

// What a reduced case says of its bug.
typedef struct {
    Trigger own;       // as the case has it
    Trigger coarse;    // with the simplest type and form of its op that still fail
    Trigger general;   // with the faulty op and the cures: the same for all repros of the bug
    PlainOp faulty_op; // one of find_faulty_ops
} Examination;

const char *enclosure_name(Enclosure enclosure);
const char *enclosure_words(Enclosure enclosure);

// Whether many bugs of one compiler need this enclosure and nothing more.
bool enclosure_is_vague(Enclosure enclosure);

// Reads a reduced module. The op is its subgroup barrier or else its last subgroup op, if any, and
// the breadth BREADTH_OP.
Trigger trigger_read(const Module *module);
// That op, or NULL.
Inst *trigger_inst(const Module *module);
// Whether the bug is in the op itself, and not one that the op only shows.
bool trigger_blames_op(const Trigger *trigger);
// Whether it blames a subgroup op or names another instruction.
bool trigger_names_instruction(const Trigger *trigger);
// Whether the instruction is of the family of Trigger.plain.
bool trigger_matches_plain(const Trigger *trigger, const Module *module, const Inst *inst);
// Whether a use of an op is of the kind that the trigger blames, whatever encloses it.
bool trigger_matches(const Trigger *trigger, const GroupCall *call);
// That kind, as signatures name it: "arithmetic inclusive 64-bit". The caller frees it.
ALLOCATOR char *trigger_kind(const Trigger *trigger);

// Whether a signature names both alike.
bool trigger_equals(const Trigger *a, const Trigger *b);
// As Finding.hints holds it.
json_t *trigger_to_json(const Trigger *trigger);
bool trigger_from_json(const json_t *json, Trigger *trigger);

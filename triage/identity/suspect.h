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
} Suspect;

// What a reduced case says of its bug.
typedef struct {
    Suspect own;       // as the case has it
    Suspect coarse;    // with the simplest type and form of its op that still fail
    Suspect general;   // with the faulty op and the cures: the same for all repros of the bug
    PlainOp faulty_op; // one of find_faulty_ops
} Examination;

const char *enclosure_name(Enclosure enclosure);
const char *enclosure_words(Enclosure enclosure);

// Whether many bugs of one compiler need this enclosure and nothing more.
bool enclosure_is_vague(Enclosure enclosure);

// Reads a reduced module. The op is its subgroup barrier or else its last subgroup op, if any, and
// the breadth BREADTH_OP.
Suspect suspect_read(const Module *module);
// That op, or NULL.
Inst *suspect_inst(const Module *module);
// Whether the bug is in the op itself, and not one that the op only shows.
bool suspect_blames_op(const Suspect *suspect);
// Whether it blames a subgroup op or names another instruction.
bool suspect_names_instruction(const Suspect *suspect);
// Whether the instruction is of the family of Suspect.plain.
bool suspect_covers_plain(const Suspect *suspect, const Module *module, const Inst *inst);
// Whether a use of an op is of the kind that the suspect blames, whatever encloses it.
bool suspect_covers(const Suspect *suspect, const GroupCall *call);
// That kind, as signatures name it: "arithmetic inclusive 64-bit". The caller frees it.
ALLOCATOR char *suspect_kind(const Suspect *suspect);

// Whether a signature names both alike.
bool suspect_equals(const Suspect *a, const Suspect *b);
// As Finding.hints holds it.
json_t *suspect_to_json(const Suspect *suspect);
bool suspect_from_json(const json_t *json, Suspect *suspect);

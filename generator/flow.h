// Structured control flow: constructs, the edges that meet at a block, and jumps. This is where
// the generator follows tangles, by the rules of docs/oracle.md.
#pragma once

#include "generator/values.h"

typedef struct Edge {
    Block *from;
    Id lvalues[MAX_LVALUES];
    struct Edge *next;
} Edge;

// A block that is yet to be entered, and what its predecessors bring to it.
typedef struct {
    Block *block;
    Edge *edges;
    uint32_t edge_count;
    size_t first_entry; // the entries before this one dominate it in any case
    uint32_t lvalue_count;
    LiveValue *common; // the later entries that dominate every edge
    size_t common_count;
    TangleKind tangle; // the weakest of the edges'
} Join;

typedef enum {
    CONSTRUCT_SELECTION,
    CONSTRUCT_SWITCH,
    CONSTRUCT_LOOP,
    CONSTRUCT_FUNCTION,
} ConstructKind;

typedef struct Construct {
    ConstructKind kind;
    Context outer;
    Context inner; // at the start of each arm
    Join merge;
    Join *next_iteration;  // where a continue goes; NULL while there may be none
    Uniformity split;      // of its branch, and of the jumps so far that leave it or a part of it
    Uniformity exit_needs; // of a jump that leaves it
    Uniformity continue_needs;
    bool sealed;  // no jump may leave the cursor's part of it
    bool escaped; // a jump leaves it other than through its merge block
} Construct;

typedef enum {
    JUMP_BREAK,
    JUMP_CONTINUE,
    JUMP_SWITCH_BREAK,
    JUMP_RETURN,
    JUMP_NONE,
} Jump;

// How uniform a branch must be to leave a converged tangle converged.
Uniformity rejoin_uniformity(const Generator *gen);
bool can_nest(const Generator *gen);
// Whether a construct that starts here may branch on open values.
bool can_open_region(const Generator *gen);

void block_begin(Generator *gen, Block *block);
// The join sees the entries and lvalues that are there now.
Join join_new(Generator *gen);
// Records an edge from the cursor's block, but does not emit the branch.
void join_add(Generator *gen, Join *join);
// Stores the pending values to the output, and branches there.
void join_branch(Generator *gen, Join *join);
// Enters the block and makes its phis. Entries that dominate it stay available.
void join_enter(Generator *gen, const Join *join);
// Records both edges, too.
void branch_conditional(Generator *gen, Value condition, Join *if_true, Join *if_false);

// Fills in the construct for a branch that is as uniform as `split`. The cursor stays outside.
void construct_begin(Generator *gen, Construct *construct, ConstructKind kind, Uniformity split);
// All of it is open control flow, and no jump leaves it.
void construct_open_region(Construct *construct);
void construct_enter(Generator *gen, const Construct *construct, const Join *arm);
void construct_end(Generator *gen, const Construct *construct);
void gen_selection_merge(Generator *gen, const Construct *construct);
void gen_loop_merge(Generator *gen, const Construct *construct, const Block *continue_target);

// Whether the jump may be made under one more branch, as uniform as `condition`.
bool can_jump(const Generator *gen, Jump jump, Uniformity condition);
// One of those that the program's traits and can_jump allow, or JUMP_NONE.
Jump pick_jump(Generator *gen, Uniformity condition);
// For any jump but a return: all of it up to the branch, whose target it gives.
Join *jump_begin(Generator *gen, Jump jump);
// Ends the cursor's block.
void gen_jump(Generator *gen, Jump jump);

// A function's control-flow graph and its constructs (SPV 2.11). Stale once the function changes.
#pragma once

#include "program/module.h"

typedef struct CfgNode CfgNode;

struct CfgNode {
    Block *block;
    uint32_t order; // its index in Cfg.nodes
    uint32_t successor_count;
    CfgNode **successors; // as the terminator lists them, repeats included; default first
    uint32_t predecessor_count;
    CfgNode **predecessors;   // each once
    CfgNode *merge;           // if it is a header
    CfgNode *continue_target; // if it is a loop header
    CfgNode *parent;          // header of the innermost construct around it, not itself; or NULL
    CfgNode *dominator;       // the immediate one; NULL for the entry and for unreachable blocks
    bool reachable;           // by real branches, not just as a merge or continue target
};

// The nodes are in structured order: a construct is the run of nodes from its header up to its
// merge block, and a loop's continue construct is the tail of that run. Only back edges go back.
typedef struct {
    CfgNode **nodes;
    uint32_t count;
    CfgNode **by_label; // by id; NULL for blocks that nothing leads to
    size_t id_bound;
    Pool pool;
} Cfg;

// Fails on a function that has no blocks or branches to something else than its own blocks.
bool cfg_build(const Module *module, const Function *function, Cfg *cfg, Error *error);
void cfg_free(Cfg *cfg);
CfgNode *cfg_node(const Cfg *cfg, Id label);
bool cfg_dominates(const CfgNode *a, const CfgNode *b);
// Whether `node` is `header` or lies within its construct.
bool cfg_contains(const CfgNode *header, const CfgNode *node);
// The header of the innermost loop that holds `node`, which may be that header; or NULL.
CfgNode *cfg_loop_of(CfgNode *node);
// The block that branches back to a loop header, or NULL where none can be reached.
const CfgNode *cfg_back_edge(const CfgNode *header);

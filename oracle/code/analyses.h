// What can be told of decoded code without running it.
#pragma once

#include "oracle/code/code.h"

// taint.c: by slot, whether any chain of ops leads to it from a source of poison. Caller frees.
bool *find_tainted(const Code *code);
// branch_inputs.c: by Op.index, whether any branch could depend on the op. Caller frees.
bool *find_branch_inputs(const Code *code);
// counters.c: how often the loop's header can run, whatever open values do; 0 if that is unknown.
uint64_t loop_bound(const Code *code, const CodeBlock *header);
// hazards.c
Hazards code_hazards(const Code *code);

// What holds for any invocation that is a helper from its start, in a quad of nothing else.
typedef struct {
    bool *sites;      // by GroupSite.ordinal: it may run that op
    bool *known;      // by slot: it has one value there, whatever its inputs
    uint64_t *values; // by slot
} HelperPaths;

// helper_paths.c
HelperPaths find_helper_paths(const Code *code);
void helper_paths_free(HelperPaths *paths);

// A finding in words, as `triage show`, the HTML report and exported bug reports give it. All is
// plain text without a final newline, unless it says otherwise.
#pragma once

#include "corpus/finding.h"

// "lavapipe 22.3.6"
ALLOCATOR char *describe_blame(const Repro *repro);
// "glsl+vulkan:0", or the user's test command.
ALLOCATOR char *describe_route(const Finding *finding);
// "1 workgroup of 8x1x1, subgroup size 8 (required), core reconvergence"
ALLOCATOR char *describe_dispatch(const Repro *repro);
// "invocation i is lane i % 8 of subgroup i / 8", or each one's place. NULL without a layout.
char *describe_layout(const Layout *layout);
// "3 of 3 runs"
ALLOCATOR char *describe_rate(const Repro *repro);
// What trying the `lower` stage proved, as a sentence; NULL if it was not tried.
const char *describe_lowered(const Repro *repro);
// A line for each buffer, push constant block and specialization constant that the case starts with.
ALLOCATOR char *describe_inputs(const Case *test);

// One word of output.
typedef struct {
    BufferName buffer;
    size_t word;
    bool written; // if not, the next three are 0
    uint32_t workgroup;
    uint32_t invocation; // that wrote it
    Place place;
    uint32_t expected;
    Certainty certainty; // of `expected`
    uint32_t actual;
    bool actual_poison; // a stage's output leaves it undefined
    Verdict verdict;    // agree, portability or wrong-result
} LaneRow;

// Expected against actual: the wrong words, and right ones around them.
typedef struct {
    VEC(LaneRow) rows;
    size_t wrong_words;   // in all the output
    size_t omitted_words; // wrong ones that have no row
} LaneTable;

// Simulates the repro. The table is empty where it has no output, as after a crash. The caller
// frees the rows.
bool describe_lanes(const Repro *repro, LaneTable *table, Error *error);
// In columns of fixed width, with a heading; each line ends in a newline.
ALLOCATOR char *describe_lane_table(const LaneTable *table);

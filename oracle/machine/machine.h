// The machine that runs decoded code. It holds a batch of whole workgroups side by side: lane
// (workgroup * subgroups + subgroup) * size + id. Each op runs once for all active lanes.
#pragma once

#include "oracle/code/analyses.h"
#include "oracle/code/regions.h"
#include "oracle/code/rows.h"
#include "oracle/machine/interleaving.h"
#include "oracle/machine/lanes.h"

typedef struct {
    VEC(Note *) causes; // by a State's index; 0 is none
    uint16_t *indices;  // by position and kind
    Pool pool;
} Notes;

typedef struct Memories Memories;
typedef struct Tangles Tangles;
typedef struct Helpers Helpers;
typedef struct ResultGraph ResultGraph;
typedef struct FloatResult FloatResult;

typedef struct {
    const Code *code;
    const Case *test;
    const Layout *layout;
    Reconvergence mode;
    uint64_t step_limit;
    Random *schedule; // not NULL: one permitted run is being played, and nothing is open
    Interleaving interleaving;
    Trace *trace;
    Situations *situations;
    ResultGraph *graph; // not NULL while the first batch runs, if coverage is wanted

    uint32_t size;            // of a subgroup
    uint32_t workgroup_lanes; // with those that no invocation has
    uint32_t workgroups;      // in a batch
    uint32_t subgroups;       // in a batch
    uint32_t lanes;           // in a batch
    uint32_t first_workgroup; // of this batch

    RowPlan plan;
    Row **rows;            // by slot
    Pool storage;          // of these arrays by lane, and of the rows
    Mask *present;         // the lanes that are invocations
    uint32_t *populations; // how many there are in each subgroup
    uint32_t *invocations; // each lane's number in its workgroup
    uint32_t *sources;     // after a read from another lane, that lane
    Active active;
    Memories *memories;
    Tangles *tangles;
    Helpers *helpers;           // NULL for a dispatch
    FloatResult *float_results; // NULL until needed
    Notes notes;

    // Something was called exact that a later step of the run showed not to be. What was learnt
    // is kept, and the run is made again.
    bool run_again;
    // Not NULL: the rest of this run only looks for lanes that meet at subgroup ops, so it skips
    // the ops that are false here, by Op.index.
    bool *feeds_branch;
    bool met_others; // a reason to run again that each batch must find for itself
    SimOutcome outcome;
    const Note *stop;
    const Note *unproved; // the first doubt; a lesser one gives way to any other
    InterleavingFacts facts;
    uint64_t steps; // of this batch
    uint64_t lane_steps;
    uint64_t allowance;  // the steps that a translation may take for this batch so far
    uint64_t step_bound; // the greatest allowance of any batch
    Interruption interruption;
    uint32_t unasked_ops; // since the interruption was last asked
    bool interrupted;     // the run then ends as at the step limit
} Machine;

static inline uint64_t *values_of(const Machine *machine, Slot slot) {
    return machine->rows[slot]->values;
}

static inline State *states_of(const Machine *machine, Slot slot) {
    return machine->rows[slot]->states;
}

static inline const SlotInfo *info_of(const Machine *machine, Slot slot) {
    return &machine->code->slots.items[slot];
}

static inline bool machine_running(const Machine *machine) {
    return machine->outcome == SIM_FINISHED;
}

// Whether the run stands for only the order of atomics that it takes.
static inline bool follows_one_order(const Machine *machine) {
    return machine->interleaving.kind != INTERLEAVING_ANY;
}

// The active lanes of one subgroup.
typedef struct {
    const uint32_t *lanes;
    uint32_t count;
    uint32_t subgroup; // in the batch
    uint32_t base;     // its lane 0
} Tangle;

static inline Tangle active_in(const Machine *machine, uint32_t subgroup) {
    const uint32_t *start = &machine->active.starts[subgroup];
    return (Tangle){machine->active.lanes + start[0], start[1] - start[0], subgroup,
                    subgroup * machine->size};
}

// machine.c. The caller sets the first group of fields.
bool machine_start(Machine *machine, Error *error);
// Runs the whole dispatch.
void machine_run(Machine *machine, Coverage *coverage);
void machine_free(Machine *machine);

// lanes.c
void lanes_start(Machine *machine);
// Keeps only what tells the results.
void machine_free_lanes(Machine *machine);
// Zeroed, with room for whole chunks, and aligned for vectors. It lasts as long as the rows.
void *lane_array(Machine *machine, size_t item_size);
void machine_activate(Machine *machine, const Mask *mask);
Rounding *roundings_of(Machine *machine, Slot slot);
void copy_lane(Machine *machine, Slot to, uint32_t to_lane, Slot from, uint32_t from_lane);
void fill_active(Machine *machine, Slot slot, uint64_t value, State state);
// The least certain state of a slot among the active lanes.
State worst_state(const Machine *machine, Slot slot);
// Whether it has a Rounding in any active lane.
bool any_rounding(const Machine *machine, Slot slot);

// batch.c: places the invocations of the workgroups from `first_workgroup` on.
void batch_load(Machine *machine);
// How many lanes a workgroup of the batch starts with.
uint32_t batch_population(const Machine *machine, uint32_t workgroup);

// fragments.c: after the places, gives a draw's lanes their inputs.
void fragments_load(Machine *machine);

// notes.c
void notes_start(Machine *machine);
void notes_free(Notes *notes);
// Where a lane of the dispatch is: `lane` counts on from workgroup to workgroup.
Note note_place(const Machine *machine, uint32_t position, uint64_t lane);
// A state that blames the instruction.
State blame(Machine *machine, Level level, NoteKind kind, uint32_t position, uint32_t lane);
const Note *cause_of(const Machine *machine, State state);
bool is_caused_by(const Machine *machine, State state, NoteKind kind);
// Ends the run for undefined behaviour. `why` is the operand at fault.
void undefined(Machine *machine, NoteKind kind, const Inst *inst, uint32_t lane, State why);
bool wants_doubt(const Machine *machine, NoteKind kind);
// Records that another permitted run might have undefined behaviour.
void doubt(Machine *machine, NoteKind kind, const Inst *inst, uint32_t lane, State why);
// Counts the block's instructions, and says whether the run may go on.
bool count_steps(Machine *machine, const CodeBlock *block);

// step.c: runs any op but a call.
void step(Machine *machine, const Op *op);
// Stops or doubts where the block's selector is poison. Says whether it is open in any lane.
bool check_selector(Machine *machine, const CodeBlock *block);
// The successor that a lane takes.
uint32_t chosen_edge(const Machine *machine, const CodeBlock *block, uint32_t lane);

void run_integer(Machine *machine, const Op *op);     // integers.c
void run_move(Machine *machine, const Op *op);        // integers.c
void run_select(Machine *machine, const Op *op);      // integers.c
void run_float(Machine *machine, const Op *op);       // float_cache.c
void run_group_op(Machine *machine, const Op *op);    // subgroup.c
void visit_group_op(Machine *machine, const Op *op);  // visits.c: but does not run it
void run_barrier(Machine *machine, const Op *op);     // barriers.c
void run_collective(Machine *machine, const Op *op);  // collectives.c
void run_matrix(Machine *machine, const Op *op);      // collectives.c
void run_address(Machine *machine, const Op *op);     // addresses.c
void run_image(Machine *machine, const Op *op);       // images.c
void run_fragment(Machine *machine, const Op *op);    // helpers.c
void run_derivative(Machine *machine, const Op *op);  // derivatives.c
void run_trace(Machine *machine, const Op *op);       // trace.c
void trace_accesses(Machine *machine, const Op *op);  // trace.c: before a memory op runs
void note_situations(Machine *machine, const Op *op); // situations.c

// The two ways to order the blocks of a batch.
void run_maximal(Machine *machine);   // flow.c
void run_scheduled(Machine *machine); // schedule.c

// result_graph.c: follows the first workgroup's subgroup results into the buffers.
ResultGraph *result_graph_new(const Machine *machine);
void result_graph_follow(Machine *machine, const Op *op);
void result_graph_count(const ResultGraph *graph, const Machine *machine, Coverage *coverage);
void result_graph_free(ResultGraph *graph);

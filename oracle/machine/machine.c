// The size of a batch, the loop over a dispatch's batches, and the loop over its runs.
#include "oracle/machine/helpers.h"
#include "oracle/machine/memory.h"
#include "oracle/machine/tangles.h"

enum {
    BATCH_LANES = 256,
    BATCH_CELLS = 1 << 19, // rows times lanes; more would not stay in the cache
    SCHEDULED_WORKGROUPS = 4,
    RESIDENT_LANES = 8192,
    MAX_CELLS = 1 << 26,
    MAX_DISPATCH_LANES = 1 << 24,
    MAX_RUNS = 32,
};

static void choose_batch(Machine *machine, uint32_t dispatched) {
    const Code *code = machine->code;
    size_t lanes = MIN(BATCH_LANES, MAX(BATCH_CELLS / machine->plan.count, 64));
    size_t workgroups = lanes / machine->workgroup_lanes;
    if (machine->interleaving.all_resident) {
        lanes = MIN(RESIDENT_LANES, MAX_CELLS / (machine->plan.count + code->block_count));
        workgroups = lanes / machine->workgroup_lanes;
    } else if (machine->schedule) { // without atomics, the order of workgroups cannot show
        workgroups = code->model.has_atomics ? SCHEDULED_WORKGROUPS : 1;
        workgroups = MIN(workgroups, MAX_CELLS / (machine->plan.count + code->block_count) /
                                         machine->workgroup_lanes);
    } else if (machine->interleaving.kind == INTERLEAVING_SERIAL) {
        workgroups = 1;
    }
    machine->workgroups = (uint32_t)MAX(MIN(workgroups, dispatched), 1);
    machine->subgroups = machine->workgroups * code->geometry.subgroups;
    machine->lanes = machine->workgroups * machine->workgroup_lanes;
}

bool machine_start(Machine *machine, Error *error) {
    const Code *code = machine->code;
    const uint32_t *groups = code->geometry.groups;
    machine->size = code->geometry.subgroup_size;
    machine->workgroup_lanes = machine->size * code->geometry.subgroups;
    if ((double)groups[0] * groups[1] * groups[2] * machine->workgroup_lanes > MAX_DISPATCH_LANES) {
        return FAIL(error, ERROR_INPUT, "the simulator runs at most %d lanes in a dispatch",
                    MAX_DISPATCH_LANES);
    }
    if (code->entry_point.quads != QUADS_NONE && machine->size < QUAD_SIZE) {
        return FAIL(error, ERROR_INPUT, "a subgroup of %u lanes cannot hold a quad", machine->size);
    }
    machine->plan = plan_rows(code);
    choose_batch(machine, groups[0] * groups[1] * groups[2]);
    if (((size_t)machine->plan.count + code->block_count) * machine->lanes > MAX_CELLS) {
        return FAIL(error, ERROR_INPUT, "the simulator holds at most %d scalars for a workgroup",
                    MAX_CELLS);
    }
    notes_start(machine);
    lanes_start(machine);
    machine->tangles = tangles_new(machine);
    machine->helpers = code->geometry.quads.count > 0 ? helpers_new(machine) : NULL;
    machine->memories = memories_new(machine);
    return true;
}

// With `measured`, gives the graph of the first batch's subgroup results.
static ResultGraph *run_once(Machine *machine, bool measured, bool may_scout) {
    machine->run_again = false;
    machine->met_others = false;
    machine->outcome = SIM_FINISHED;
    machine->stop = NULL;
    machine->lane_steps = 0;
    machine->facts.stuck = false;
    machine->facts.left_out = SPREAD_INVOCATION;
    if (machine->trace) {
        trace_free(machine->trace);
        machine->trace->invocations = machine->code->geometry.invocations;
    }
    memories_start_run(machine);
    ResultGraph *graph = measured ? result_graph_new(machine) : NULL;
    uint64_t dispatched = case_workgroups(machine->test);
    uint32_t batches = (uint32_t)((dispatched + machine->workgroups - 1) / machine->workgroups);
    bool reversed = machine->interleaving.kind == INTERLEAVING_REVERSED;
    for (uint32_t batch = 0; batch < batches && machine_running(machine); batch++) {
        uint32_t first = (reversed ? batches - 1 - batch : batch) * machine->workgroups;
        machine->first_workgroup = first;
        machine->graph = first == 0 ? graph : NULL;
        machine->steps = 0;
        machine->allowance = 0;
        if (may_scout && machine->met_others && !machine->feeds_branch) {
            machine->feeds_branch = find_branch_inputs(machine->code);
        }
        batch_load(machine);
        tangles_start_batch(machine);
        memories_start_batch(machine);
        (machine->schedule ? run_scheduled : run_maximal)(machine);
    }
    if (machine->feeds_branch) { // this run skipped ops, so its outcome does not count
        machine->outcome = SIM_FINISHED;
    }
    free(machine->feeds_branch);
    machine->feeds_branch = NULL;
    machine->graph = NULL;
    return graph;
}

void machine_run(Machine *machine, Coverage *coverage) {
    ResultGraph *graph = NULL;
    uint32_t runs = 0;
    do {
        result_graph_free(graph);
        graph = run_once(machine, coverage != NULL, runs == 0);
    } while (machine->run_again && machine->outcome != SIM_STEP_LIMIT && !machine->interrupted &&
             ++runs < MAX_RUNS);
    if (runs == MAX_RUNS) {
        machine->outcome = SIM_UNSUPPORTED;
    }
    memories_finish_run(machine);
    if (graph && machine_running(machine)) {
        result_graph_count(graph, machine, coverage);
    }
    result_graph_free(graph);
}

void machine_free(Machine *machine) {
    machine_free_lanes(machine);
    row_plan_free(&machine->plan);
    memories_free(machine->memories);
    tangles_free(machine->tangles);
    helpers_free(machine->helpers);
    notes_free(&machine->notes);
}

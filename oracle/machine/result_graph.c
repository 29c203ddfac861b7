// Finds which subgroup results flow, as data, into an exact word. Each value that depends on such
// results is a node of a graph. A result that only decides a branch or an address is not counted,
// so the share errs low.
#include "oracle/machine/helpers.h"
#include "oracle/machine/memory.h"

enum {
    MAX_NODES = 1 << 24,
    DRAW_LANES = 64, // of a draw, only the subgroups with that many are followed
};

typedef uint32_t NodeIndex; // 0: it depends on no subgroup result

typedef struct {
    NodeIndex parents[2];
    const GroupSite *site; // if it is a subgroup op's result
} Node;

struct ResultGraph {
    VEC(Node) nodes;
    uint32_t lanes;   // of the first workgroup
    NodeIndex *slots; // by slot and lane
    bool *touched;    // by slot: it may have a node in some lane
    Words *cells;     // by object and cell, as far as any has been reached
    size_t objects;
    Coverage executed;
};

ResultGraph *result_graph_new(const Machine *machine) {
    ResultGraph *graph = mem_zeroed(1, sizeof *graph);
    graph->lanes = MIN(machine->workgroup_lanes,
                       machine->helpers ? MAX(DRAW_LANES, machine->size) : UINT32_MAX);
    graph->slots = mem_zeroed(machine->code->slots.count * graph->lanes, sizeof(NodeIndex));
    graph->touched = mem_zeroed(machine->code->slots.count, sizeof(bool));
    graph->objects = machine->code->objects.count;
    graph->cells = mem_zeroed(graph->objects, sizeof(Words));
    VEC_PUSH(&graph->nodes, (Node){0});
    return graph;
}

void result_graph_free(ResultGraph *graph) {
    if (graph) {
        for (size_t i = 0; i < graph->objects; i++) {
            VEC_FREE(&graph->cells[i]);
        }
        free(graph->cells);
        free(graph->slots);
        free(graph->touched);
        VEC_FREE(&graph->nodes);
        free(graph);
    }
}

static const NodeIndex *node_of(const ResultGraph *graph, Slot slot, uint32_t lane) {
    return &graph->slots[(size_t)slot * graph->lanes + lane];
}

static NodeIndex *node_to_set(ResultGraph *graph, Slot slot, uint32_t lane) {
    graph->touched[slot] = true;
    return &graph->slots[(size_t)slot * graph->lanes + lane];
}

static NodeIndex add_node(ResultGraph *graph, Node node) {
    if (graph->nodes.count == MAX_NODES) {
        return 0;
    }
    VEC_PUSH(&graph->nodes, node);
    return (NodeIndex)graph->nodes.count - 1;
}

static NodeIndex both(ResultGraph *graph, NodeIndex a, NodeIndex b) {
    return a && b && a != b ? add_node(graph, (Node){{a, b}, NULL}) : a ? a : b;
}

static NodeIndex *node_at(ResultGraph *graph, const Location *location, const Leaf *leaf,
                          uint32_t lane) {
    size_t offset = location->offset + leaf->offset;
    if (!location->memory) {
        return node_to_set(graph, location->object->first + (Slot)(offset / SCALAR_STRIDE), lane);
    }
    Words *cells = &graph->cells[location->object->memory];
    size_t cell = offset >> location->memory->shift;
    if (cell >= cells->count) {
        size_t more = MAX(cell + 1, 2 * cells->count) - cells->count;
        VEC_RESERVE(cells, more);
        memset(cells->items + cells->count, 0, more * sizeof(NodeIndex));
        cells->count += more;
    }
    return &cells->items[cell];
}

static void follow_memory(Machine *machine, const Op *op, uint32_t lane) {
    ResultGraph *graph = machine->graph;
    Location location;
    if (!locate(machine, op, lane, &location)) {
        return;
    }
    for (uint32_t i = 0; i < op->leaf_count; i++) {
        NodeIndex *held = node_at(graph, &location, &op->leaves[i], lane);
        if (op->kind == OP_STORE) {
            *held = *node_of(graph, op->values[i], lane);
            continue;
        }
        *node_to_set(graph, op->result + i, lane) = *held;
        if (op->kind == OP_ATOMIC) {
            *held =
                both(graph, op->code == ATOMIC_EXCHANGE ? 0 : *held, *node_of(graph, op->b, lane));
        }
    }
}

// Of the lanes that a result is made from, only one is followed: its own, or the one it read.
static void follow_group_op(Machine *machine, const Op *op, uint32_t lane) {
    ResultGraph *graph = machine->graph;
    const GroupCall *call = &op->site->call;
    OpShape shape = group_op_info(call->op)->shape;
    bool reads = shape == SHAPE_READ || shape == SHAPE_READ_FIRST || shape == SHAPE_SWIZZLE;
    uint32_t source = reads ? machine->sources[lane] : lane;
    bool uses_own = shape != SHAPE_ARITHMETIC ||
                    (call->form != FORM_EXCLUSIVE && call->form != FORM_PARTITIONED_EXCLUSIVE);
    NodeIndex operands = 0;
    for (uint32_t i = 0; uses_own && i < op->value_count; i++) {
        operands = both(graph, operands, *node_of(graph, op->values[i], source));
    }
    if (op->result_count == 0) {
        return;
    }
    const GroupSite *counted = is_helper(machine, lane) ? NULL : op->site;
    NodeIndex node = add_node(graph, (Node){{operands, *node_of(graph, op->a, lane)}, counted});
    // The words of a ballot that lie past the subgroup are 0 whatever the op does.
    bool is_ballot = shape == SHAPE_BALLOT || shape == SHAPE_PARTITION;
    for (uint32_t i = 0; i < op->result_count; i++) {
        *node_to_set(graph, op->result + i, lane) = is_ballot && i * 32 >= machine->size ? 0 : node;
    }
}

static void count_executions(Machine *machine, const GroupSite *site) {
    Coverage *executed = &machine->graph->executed;
    const GroupCall *call = &site->call;
    bool vector = call->type.components > 1 && group_op_takes_vectors(call->op);
    for (uint32_t subgroup = 0; subgroup < machine->graph->lanes / machine->size; subgroup++) {
        Tangle tangle = active_in(machine, subgroup);
        if (tangle.count == 0) {
            continue;
        }
        bool divergent = tangle.count < machine->populations[subgroup];
        bool with_helpers = false;
        FOR_EACH_LANE (lane, &tangle) {
            with_helpers |= is_helper(machine, lane);
        }
        executed->cells[call->op][call->type.scalar][vector][divergent]++;
        executed->forms[call->op][call->form][divergent]++;
        for (OpContext context = 0; context < CONTEXT_COUNT; context++) {
            bool applies = site->contexts >> context & 1;
            executed->tallies[machine->mode][context].executions += applies;
            executed->tallies[machine->mode][context].divergent += applies && divergent;
            executed->tallies[machine->mode][context].with_helpers += applies && with_helpers;
        }
    }
}

static void follow_operands(Machine *machine, const Op *op, Slot result, const Tangle *lanes) {
    ResultGraph *graph = machine->graph;
    if (!graph->touched[op->a] && !graph->touched[op->b] && !graph->touched[op->c] &&
        !graph->touched[result]) {
        return;
    }
    const uint64_t *conditions = values_of(machine, op->a);
    const NodeIndex *a = node_of(graph, op->a, 0);
    const NodeIndex *others[] = {node_of(graph, op->kind == OP_SELECT ? op->c : op->b, 0),
                                 node_of(graph, op->b, 0)}; // by condition
    NodeIndex *results = node_to_set(graph, result, 0);
    FOR_EACH_LANE (lane, lanes) {
        results[lane] = both(graph, a[lane], others[conditions[lane] & 1][lane]);
    }
}

void result_graph_follow(Machine *machine, const Op *op) {
    Tangle workgroup = {machine->active.lanes,
                        .count = machine->active.starts[machine->graph->lanes / machine->size]};
    if (op->kind == OP_GROUP) {
        count_executions(machine, op->site);
    }
    const Object *object = op->kind == OP_LOAD ? code_object_at(machine->code, op->root) : NULL;
    if (object && object->elements == 1 && object->kind != STORE_SLOTS &&
        !machine->memories->objects[object->memory].cells) {
        return; // nothing is stored there
    }
    if (op->leaves || op->kind == OP_GROUP) {
        FOR_EACH_LANE (lane, &workgroup) {
            (op->leaves ? follow_memory : follow_group_op)(machine, op, lane);
        }
        return;
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        follow_operands(machine, op, op->result + i, &workgroup);
    }
}

void result_graph_count(const ResultGraph *graph, const Machine *machine, Coverage *coverage) {
    bool *seen = mem_zeroed(graph->nodes.count, sizeof *seen);
    bool *recorded = mem_zeroed(graph->nodes.count, sizeof *recorded); // and so not counted
    for (size_t buffer = 0; buffer < machine->test->buffers.count; buffer++) {
        const Memory *memory = &machine->memories->objects[buffer_object(buffer)];
        const Words *cells = &graph->cells[buffer_object(buffer)];
        bool is_record = machine->test->buffers.items[buffer].role == ROLE_LAYOUT;
        for (size_t cell = 0; cell < cells->count; cell++) {
            NodeIndex node = cells->items[cell];
            recorded[node] |= is_record;
            seen[node] |= node && memory_state(memory, cell << memory->shift) < STATE_BOUNDED;
        }
    }
    coverage_add(coverage, &graph->executed);
    for (size_t i = graph->nodes.count; i-- > 1;) { // parents come before their children
        const Node *node = &graph->nodes.items[i];
        seen[node->parents[0]] |= seen[i];
        seen[node->parents[1]] |= seen[i];
        recorded[node->parents[0]] |= recorded[i];
        recorded[node->parents[1]] |= recorded[i];
        for (OpContext context = 0; node->site && !recorded[i] && context < CONTEXT_COUNT;
             context++) {
            bool applies = node->site->contexts >> context & 1;
            coverage->tallies[machine->mode][context].results += applies;
            coverage->tallies[machine->mode][context].exact += applies && seen[i];
        }
    }
    free(seen);
    free(recorded);
}

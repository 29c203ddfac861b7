#include "oracle/code/regions.h"

#include "oracle/code/analyses.h"

typedef struct {
    const Code *code;
    const bool *tainted;
    Region *region;
    uint64_t *iterations; // by Routine.index, plus one; 0 until the routine is added
} Survey;

// Marks the blocks that the branch leads to without passing `end`. Says whether every way gets
// to `end` without leaving the construct of `header`; with neither, it marks all.
static bool reach(const CodeBlock *branch, const CfgNode *header, const CfgNode *end,
                  bool *reached) {
    memset(reached, 0, branch->routine->cfg.count * sizeof *reached);
    VEC(const CfgNode *) pending = {0};
    VEC_PUSH(&pending, branch->node);
    bool contained = true;
    while (pending.count > 0) {
        const CfgNode *node = pending.items[--pending.count];
        contained &= node->successor_count > 0 || node->block->insts.last->op == SpvOpUnreachable;
        for (uint32_t edge = 0; edge < node->successor_count; edge++) {
            const CfgNode *next = node->successors[edge];
            if (next != end && !reached[next->order]) {
                contained &= end && next->order >= header->order && next->order < end->order;
                reached[next->order] = true;
                VEC_PUSH(&pending, next);
            }
        }
    }
    VEC_FREE(&pending);
    return contained;
}

static const CfgNode *find_end(const CodeBlock *branch, bool *reached) {
    const CfgNode *node = branch->node;
    for (const CfgNode *header = node->merge ? node : node->parent; header;
         header = header->parent) {
        const CfgNode *target = header->continue_target;
        if (target && target->order > node->order && reach(branch, header, target, reached)) {
            return target;
        }
        if (reach(branch, header, header->merge, reached)) {
            return header->merge;
        }
    }
    reach(branch, NULL, NULL, reached);
    return NULL;
}

static void require(Survey *survey, bool safe, const Inst *inst, NoteKind kind) {
    if (!safe && !survey->region->hazard) {
        survey->region->hazard = inst;
        survey->region->hazard_kind = kind;
    }
}

static void check_group_op(Survey *survey, const Op *op) {
    const SlotInfo *slots = survey->code->slots.items;
    const GroupSite *site = op->site;
    const GroupOpInfo *info = group_op_info(site->call.op);
    bool uniform = info->index <= INDEX_ANY || (slots[op->a].uniform && !survey->tainted[op->a]);
    for (uint32_t i = 0; info->shape == SHAPE_INVERSE_BALLOT && i < op->value_count; i++) {
        uniform &= slots[op->values[i]].uniform && !survey->tainted[op->values[i]];
    }
    require(survey, uniform, op->inst, NOTE_NOT_UNIFORM);
    require(survey, site->call.form < FORM_PARTITIONED, op->inst, NOTE_BAD_PARTITION);
    require(survey, site->cluster <= survey->code->geometry.subgroup_size, op->inst,
            NOTE_BAD_CLUSTER);
}

// Whether a lane stores anything, or takes part in anything, is open from then on.
static void add_discard(Survey *survey, const Inst *inst) {
    require(survey, false, inst, NOTE_OPEN_DISCARD);
    survey->region->discards = true;
    VEC_PUSH(&survey->region->roots, 0);
}

static void check_op(Survey *survey, const Op *op) {
    switch (op->kind) {
    case OP_REQUIRE:
        require(survey, op->forced && !survey->tainted[op->a], op->inst, op->code);
        break;
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC:
        require(survey, op->forced && !survey->tainted[op->a], op->inst, NOTE_OUT_OF_BOUNDS);
        break;
    case OP_FLOAT:
        require(survey,
                (op->code != FLOAT_TO_SIGNED && op->code != FLOAT_TO_UNSIGNED) ||
                    op_converts_coordinate(survey->code, op),
                op->inst, NOTE_BAD_CONVERSION);
        break;
    case OP_BARRIER:
        require(survey, op->code != BARRIER_WORKGROUP, op->inst, NOTE_DIVERGENT_BARRIER);
        break;
    case OP_GROUP:
        check_group_op(survey, op);
        break;
    case OP_COLLECTIVE:
        require(survey, false, op->inst, op->detail);
        break;
    case OP_IMAGE:
        require(survey, op->code != IMAGE_FETCH, op->inst, NOTE_OUTSIDE_IMAGE);
        break;
    case OP_FRAGMENT:
        if (op->code == FRAGMENT_DEMOTE) {
            add_discard(survey, op->inst);
        }
        break;
    default:
        break;
    }
}

// A callee's own parameters are left to the call, which counts all that it passes as stored to.
static void add_root(Survey *survey, Slot root, bool in_callee) {
    if (!in_callee || root == 0 || code_object_at(survey->code, root)) {
        VEC_PUSH(&survey->region->roots, root);
    }
}

static uint64_t add_blocks(Survey *survey, const Routine *routine, const bool *reached);

// Gives the loop iterations that the op may take.
static uint64_t add_op(Survey *survey, const Op *op, bool in_callee) {
    Region *region = survey->region;
    check_op(survey, op);
    for (uint32_t i = 0; i < op->result_count; i++) {
        VEC_PUSH(&region->slots, op->result + i);
    }
    if (op->kind == OP_STORE || (op->kind == OP_ATOMIC && op->code != ATOMIC_LOAD)) {
        add_root(survey, op->root, in_callee);
    } else if (op->site) {
        VEC_PUSH(&region->group_ops, op);
    }
    if (op->kind != OP_CALL) {
        return 0;
    }
    for (uint32_t i = 0; i < op->value_count; i++) {
        add_root(survey, op->values[i], in_callee);
    }
    uint64_t *known = &survey->iterations[op->callee->index];
    if (*known == 0) {
        *known = add_blocks(survey, op->callee, NULL) + 1;
    }
    return *known - 1;
}

// Adds the blocks in `reached`, or all of them where that is NULL, and gives their iterations.
static uint64_t add_blocks(Survey *survey, const Routine *routine, const bool *reached) {
    uint64_t *runs = mem_zeroed(routine->cfg.count, sizeof *runs); // of each block, at most
    uint64_t total = 0;
    for (uint32_t i = 0; i < routine->cfg.count; i++) {
        const CodeBlock *block = &routine->blocks[i];
        const CfgNode *node = block->node;
        runs[i] = node->parent ? runs[node->parent->order] : 1;
        if (reached ? !reached[i] : !node->reachable) {
            continue;
        }
        if (node->continue_target) {
            uint64_t bound = loop_bound(survey->code, block);
            require(survey, bound > 0, block->terminator, NOTE_ENDLESS);
            runs[i] = MIN(runs[i] * bound, SIM_PROVED_ITERATIONS);
            total += runs[i];
        }
        FOR_EACH_OP (op, block) {
            total += runs[i] * add_op(survey, op, !reached);
        }
        require(survey, !survey->tainted[block->selector], block->terminator, NOTE_POISON_BRANCH);
        require(survey, block->terminator->op != SpvOpUnreachable, block->terminator,
                NOTE_UNREACHABLE);
        if (block_terminates(block)) {
            add_discard(survey, block->terminator);
        }
    }
    free(runs);
    return MIN(total, SIM_PROVED_ITERATIONS);
}

const Region *region_after(Regions *regions, const CodeBlock *block) {
    const Code *code = regions->code;
    if (!regions->regions) {
        regions->tainted = find_tainted(code);
        regions->regions = mem_zeroed(code->block_count, sizeof(Region *));
    }
    if (!regions->regions[block->index]) {
        Survey survey = {code, regions->tainted, mem_zeroed(1, sizeof(Region)),
                         mem_zeroed(code->routines.count, sizeof(uint64_t))};
        bool *reached = mem_zeroed(block->routine->cfg.count, sizeof *reached);
        survey.region->end = block_of(block->routine, find_end(block, reached));
        survey.region->iterations = add_blocks(&survey, block->routine, reached);
        regions->regions[block->index] = survey.region;
        free(reached);
        free(survey.iterations);
    }
    return regions->regions[block->index];
}

void regions_free(Regions *regions) {
    for (uint32_t i = 0; regions->regions && i < regions->code->block_count; i++) {
        Region *region = regions->regions[i];
        if (region) {
            VEC_FREE(&region->slots);
            VEC_FREE(&region->roots);
            VEC_FREE(&region->group_ops);
            free(region);
        }
    }
    free(regions->regions);
    free(regions->tainted);
}

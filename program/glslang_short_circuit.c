// Before it is legalized, glslang's code follows the text: a condition's instructions, then those
// of each further operand in turn, then the OpSelect, OpLogicalAnd or OpLogicalOr. So an operand is
// the run from the first instruction that its value needs to the start of the next operand, and
// that run can move into an arm of a branch. A run that defines a value for anything else is not
// an operand of ?:, && or ||, but an argument of a function such as lerp, and stays.
#include "program/builder.h"
#include "program/glslang_hlsl.h"

typedef struct {
    Module *module;
    Words uses; // by id, as the module came
} Pass;

// Something that takes one of two values by a scalar condition.
typedef struct {
    Inst *end; // follows the operands' code
    Id condition;
    Id values[2]; // where it holds, and where it does not
} TwoWayChoice;

// By position, which is in the order of the text.
static const Inst *earlier_of(const Inst *a, const Inst *b) {
    return !a || (b && b->position < a->position) ? b : a;
}

// The first instruction after `after`, in its block, that the value needs; or NULL. Arguments and
// parts of a composite reach their user through a variable.
static const Inst *find_start(const Module *module, Id value, const Inst *after) {
    const Inst *def = module_def(module, value);
    if (!def || def->block != after->block || def->position <= after->position) {
        return NULL;
    }
    Words needed = {0};
    VEC_PUSH(&needed, value);
    const Inst *start = NULL;
    for (const Inst *inst = def; inst != after; inst = inst->previous) {
        Id defined = inst->op == SpvOpStore ? inst_word(inst, 0) : inst->id;
        bool is_needed = false;
        FOR_EACH (id, &needed) {
            is_needed |= *id == defined;
        }
        for (uint32_t i = 0; is_needed && i < inst->count; i++) {
            const Inst *operand =
                inst->operands[i].is_id ? module_def(module, inst_word(inst, i)) : NULL;
            if (operand && operand->block &&
                (operand->op != SpvOpVariable || inst->op == SpvOpFunctionCall)) {
                VEC_PUSH(&needed, operand->id);
            }
        }
        start = is_needed ? inst : start;
    }
    VEC_FREE(&needed);
    return start;
}

// Whether nothing but `value`, once, is used outside the run.
static bool is_closed(const Pass *pass, const Inst *start, const Inst *end, Id value) {
    size_t outside = 0;
    for (const Inst *inst = start; inst != end; inst = inst->next) {
        outside += inst->id && inst->id < pass->uses.count ? pass->uses.items[inst->id] : 0;
        for (uint32_t i = 0; i < inst->count; i++) {
            const Inst *def =
                inst->operands[i].is_id ? module_def(pass->module, inst_word(inst, i)) : NULL;
            outside -= def && def->block == start->block && def->position >= start->position;
        }
    }
    return outside == 1 && module_def(pass->module, value)->position >= start->position;
}

// Moves the run to the start of the block.
static void move_run(Inst *start, const Inst *end, Block *block) {
    Inst *before = block->insts.first;
    for (Inst *inst = start, *next; inst != end; inst = next) {
        next = inst->next;
        block_insert(block, before, inst);
    }
}

// `bounds` gets the start of each operand's run, and then the end of both. False where there is
// nothing to move, or something that may not.
static bool find_runs(const Pass *pass, const TwoWayChoice *choice, Inst *bounds[3]) {
    const Module *module = pass->module;
    const Inst *condition = module_def(module, choice->condition);
    if (condition->block != choice->end->block) {
        return false;
    }
    const Inst *first = find_start(module, choice->values[0], condition);
    const Inst *second = find_start(module, choice->values[1],
                                    first ? module_def(module, choice->values[0]) : condition);
    bounds[2] = choice->end;
    bounds[1] = (Inst *)earlier_of(second, choice->end);
    bounds[0] = (Inst *)earlier_of(first, bounds[1]);
    return (first || second) && (second || !find_start(module, choice->values[1], condition)) &&
           (!first || is_closed(pass, bounds[0], bounds[1], choice->values[0])) &&
           (!second || is_closed(pass, bounds[1], bounds[2], choice->values[1]));
}

static bool read_choice(Module *module, Inst *inst, TwoWayChoice *choice) {
    *choice = (TwoWayChoice){inst, inst_word(inst, 0), {inst_word(inst, 1), inst_word(inst, 2)}};
    if (inst->op == SpvOpLogicalAnd) {
        choice->values[1] = declare_constant(module, TYPE_BOOL, 0);
    } else if (inst->op == SpvOpLogicalOr) {
        choice->values[1] = choice->values[0];
        choice->values[0] = declare_constant(module, TYPE_BOOL, 1);
    } else if (inst->op != SpvOpSelect) {
        return false;
    }
    // Before SPIR-V 1.4, a choice of vectors has its condition in each component.
    Inst *spread = module_def(module, choice->condition);
    bool is_spread = spread == inst->previous && spread->op == SpvOpCompositeConstruct;
    for (uint32_t i = 1; is_spread && i < spread->count; i++) {
        is_spread = inst_word(spread, i) == inst_word(spread, 0);
    }
    if (is_spread) {
        choice->end = spread;
        choice->condition = inst_word(spread, 0);
    }
    return module_def(module, module_type_of(module, choice->condition))->op == SpvOpTypeBool;
}

// The result passes through a variable, so that no phi has to follow a later split of its block.
static void branch_for(Module *module, Inst *inst, const TwoWayChoice *choice, Inst *bounds[3]) {
    Block *head = inst->block;
    Builder builder = {module, head, NULL};
    Id result = build_local(&builder, inst->type);
    Block *arms[] = {block_new(module), block_new(module)};
    Block *merge = block_new(module);
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        builder_enter(&builder, arms[i]);
        move_run(bounds[i], bounds[i + 1], arms[i]);
        EMIT(&builder, SpvOpStore, ID(result), ID(choice->values[i]));
        EMIT(&builder, SpvOpBranch, ID(merge->label->id));
    }
    builder_enter(&builder, merge);
    move_run(choice->end, NULL, merge);
    inst_rewrite(module, inst, SpvOpLoad, OPERANDS(ID(result)));
    builder.block = head;
    EMIT(&builder, SpvOpSelectionMerge, ID(merge->label->id), LITERAL(0));
    EMIT(&builder, SpvOpBranchConditional, ID(choice->condition), ID(arms[0]->label->id),
         ID(arms[1]->label->id));
}

// The store of a block that holds nothing else; or NULL.
static const Inst *only_store(const Block *block) {
    const Inst *inst = block->insts.first;
    while (inst->op == SpvOpLine) {
        inst = inst->next;
    }
    return inst->op == SpvOpStore && inst->next == block->insts.last ? inst : NULL;
}

// For matrices and structures glslang does branch, but only after it has evaluated both operands.
static void sink_into_branch(const Pass *pass, Block *block) {
    Inst *branch = block->insts.last;
    if (branch->op != SpvOpBranchConditional || !block_merge(block)) {
        return;
    }
    TwoWayChoice choice = {.end = block_merge(block), .condition = inst_word(branch, 0)};
    Block *arms[2];
    for (uint32_t i = 0; i < COUNT_OF(arms); i++) {
        arms[i] = module_block(pass->module, inst_word(branch, 1 + i));
        if (!only_store(arms[i])) {
            return;
        }
        choice.values[i] = inst_word(only_store(arms[i]), 1);
    }
    Inst *bounds[3];
    if (find_runs(pass, &choice, bounds)) {
        move_run(bounds[0], bounds[1], arms[0]);
        move_run(bounds[1], bounds[2], arms[1]);
    }
}

// From the end, so that an operand moves whole before the choices within it are met.
static void short_circuit_block(const Pass *pass, Block *block) {
    sink_into_branch(pass, block);
    for (Inst *inst = block->insts.last; inst; inst = inst->previous) {
        TwoWayChoice choice;
        Inst *bounds[3];
        if (read_choice(pass->module, inst, &choice) && find_runs(pass, &choice, bounds)) {
            branch_for(pass->module, inst, &choice, bounds);
            inst = block_merge(block);
        }
    }
}

void glslang_short_circuit(Module *module) {
    size_t bound = module->defs.count;
    Pass pass = {module, {mem_zeroed(bound, sizeof(uint32_t)), bound, bound}};
    FOR_EACH_MODULE_INST (inst, module) {
        for (uint32_t i = 0; i < inst->count; i++) {
            if (inst->operands[i].is_id && inst_word(inst, i) < bound) {
                pass.uses.items[inst_word(inst, i)]++;
            }
        }
    }
    FOR_EACH_FUNCTION (function, module) {
        for (Block *block = function->first; block; block = block->next) {
            short_circuit_block(&pass, block);
        }
    }
    VEC_FREE(&pass.uses);
}

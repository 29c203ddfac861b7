// Puts a function's body in the place of a call to it.
#include "triage/reduce/passes/passes.h"

#include "triage/reduce/lane_data.h"

// What becomes of the callee's returns.
typedef enum {
    RETURNS_BRANCH, // they go on after the call, which is valid for one outside all constructs
    RETURNS_BREAK,  // the same from within a switch of one case, for those outside all loops
    RETURNS_END,    // they output their value and return from the caller
    RETURNS_COUNT,
} Returns;

typedef struct {
    Candidate *candidate;
    Inst *call;
    Returns returns;
    Id *copies;  // by the callee's ids; 0 for those that stay
    Block *rest; // what follows the call
} Inlining;

static bool is_call(Reducer *reducer, const Inst *inst) {
    (void)reducer;
    return inst->op == SpvOpFunctionCall;
}

// A loop's header must keep its merge instruction, so it branches to the rest of its code.
static void leave_loop_header(Module *module, Inst *call) {
    Block *header = call->block;
    Inst *merge = block_merge(header);
    if (merge && merge->op == SpvOpLoopMerge) {
        Block *rest = edit_split(module, call);
        if (inst_word(merge, 1) == header->label->id) {
            merge->operands[1].word = rest->label->id;
        }
        block_insert(header, NULL, merge);
        EMIT(&((Builder){module, header, NULL}), SpvOpBranch, ID(rest->label->id));
    }
}

static void copy_inst(const Inlining *inlining, const Inst *inst, Block *block) {
    Module *module = inlining->candidate->module;
    Inst *copy = inst_new(module, inst->op, inst->type, inlining->copies[inst->id], inst->operands,
                          inst->count);
    for (uint32_t i = 0; i < copy->count; i++) {
        if (copy->operands[i].is_id && inlining->copies[inst_word(copy, i)] != 0) {
            copy->operands[i].word = inlining->copies[inst_word(copy, i)];
        }
    }
    Block *entry = block->function->first;
    if (copy->op == SpvOpVariable) {
        block_insert(entry, entry->insts.first, copy);
    } else {
        block_insert(block, NULL, copy);
    }
}

static void redirect_return(const Inlining *inlining, Block *block) {
    Module *module = inlining->candidate->module;
    Inst *exit = block->insts.last;
    Id value = inst_word(exit, 0);
    ValueType type;
    if (exit->op != SpvOpReturn && exit->op != SpvOpReturnValue) {
        return;
    }
    if (inlining->returns == RETURNS_END) {
        if (value_type_of(module, value, &type)) {
            Builder builder = builder_before(module, exit);
            lane_output(inlining->candidate, &builder, value);
        }
        inst_rewrite(module, exit, SpvOpReturn, NULL, 0);
        return;
    }
    if (value != 0) {
        inst_add_operand(module, inlining->call, ID(value));
        inst_add_operand(module, inlining->call, ID(block->label->id));
    }
    edit_branch(module, block, inlining->rest->label->id);
}

// Places copies of the callee's blocks after `previous`, and names their results.
static void prepare_copies(const Inlining *inlining, const Function *callee, Block *previous) {
    Module *module = inlining->candidate->module;
    uint32_t argument = 1;
    FOR_EACH_INST (parameter, &callee->parameters) {
        inlining->copies[parameter->id] = inst_word(inlining->call, argument++);
    }
    FOR_EACH_BLOCK (block, callee) {
        Block *copy = block_new(module);
        block_place(previous->function, previous, copy);
        previous = copy;
        inlining->copies[block->label->id] = copy->label->id;
        FOR_EACH_INST (inst, &block->insts) {
            inlining->copies[inst->id] = inst->id != 0 ? module_new_id(module) : 0;
        }
    }
}

static bool inline_call(Candidate *candidate, Inst *call, uint32_t returns) {
    Module *module = candidate->module;
    const Function *callee = module_function(module, inst_word(call, 0));
    if (returns == RETURNS_END && !reducer_has_lanes(candidate->reducer)) {
        return false;
    }
    leave_loop_header(module, call);
    Builder builder = {module, call->block, NULL};
    Block *rest = edit_split(module, call);
    Inlining inlining = {candidate, call, returns, mem_zeroed(module->defs.count, sizeof(Id)),
                         rest};
    prepare_copies(&inlining, callee, builder.block);
    Id start = inlining.copies[callee->first->label->id];
    if (returns == RETURNS_BREAK) {
        EMIT(&builder, SpvOpSelectionMerge, ID(rest->label->id), LITERAL(0));
        EMIT(&builder, SpvOpSwitch, ID(declare_u32(module, 0)), ID(start));
    } else {
        EMIT(&builder, SpvOpBranch, ID(start));
    }
    // The call stays as the phi of the returned values.
    inst_rewrite(module, call, SpvOpPhi, NULL, 0);
    FOR_EACH_BLOCK (block, callee) {
        FOR_EACH_INST (inst, &block->insts) {
            copy_inst(&inlining, inst, module_block(module, inlining.copies[block->label->id]));
        }
    }
    FOR_EACH_BLOCK (block, callee) {
        redirect_return(&inlining, module_block(module, inlining.copies[block->label->id]));
    }
    if (!inst_is_value(module, call)) {
        inst_remove(module, call);
    }
    free(inlining.copies);
    return true;
}

bool pass_inline(Reducer *reducer) {
    return search_each(reducer, is_call, inline_call, RETURNS_COUNT, ORDER_FORWARD);
}

#include "triage/identity/faulty_op.h"

#include "program/reflect.h"
#include "triage/identity/feed.h"
#include "triage/reduce/lane_data.h"

static bool is_cured_by_feeding(Reducer *reducer, const Inst *inst) {
    Candidate candidate = candidate_open(reducer);
    Inst *own = candidate_inst(&candidate, inst->position);
    if (own->id == 0) {
        inst_remove(candidate.module, own);
    } else {
        feed_result(&(LaneTables){.candidate = &candidate}, own, false);
    }
    return candidate_test(&candidate) == CANDIDATE_PASSES;
}

// Constants stay, and other operands come from inputs. 0 where neither will do.
static Id operand_alone(Candidate *candidate, Builder *builder, Id id) {
    const Inst *def = module_def(candidate->reducer->module, id);
    ValueType type;
    if (!def->block && def->op != SpvOpFunctionParameter) {
        return id;
    }
    if (!value_type_of(candidate->reducer->module, id, &type)) {
        return 0;
    }
    Id input = lane_replay(candidate, builder, def);
    return input != 0 ? input : edit_one(candidate->module, type);
}

static bool fails_alone(Reducer *reducer, const Inst *inst) {
    Candidate candidate = candidate_open(reducer);
    Module *module = candidate.module;
    EntryPoint entry;
    ValueType type;
    bool is_pair = inst->op >= SpvOpIAddCarry && inst->op <= SpvOpSMulExtended;
    Id shown = is_pair ? inst_word(inst, 0) : inst->id;
    bool whole = value_type_of(module, shown, &type) &&
                 reflect_entry(module, &candidate.test, &entry, &(Error){0});
    if (whole) {
        FOR_EACH_BLOCK (block, entry.function) {
            block_remove(module, block);
        }
        Builder builder = {module, block_new(module), NULL};
        block_place(entry.function, NULL, builder.block);
        Operand *operands = mem_copy(inst->operands, inst->count * sizeof *operands);
        for (uint32_t i = 0; whole && i < inst->count; i++) {
            if (operands[i].is_id) {
                operands[i].word = operand_alone(&candidate, &builder, operands[i].word);
                whole = operands[i].word != 0;
            }
        }
        if (whole) {
            Id result = build(&builder, inst->op, inst->type, operands, inst->count)->id;
            if (is_pair) {
                result = BUILD(&builder, SpvOpCompositeExtract, declare_type(module, type),
                               ID(result), LITERAL(1));
            }
            lane_output(&candidate, &builder, result);
            build(&builder, SpvOpReturn, 0, NULL, 0);
        }
        free(operands);
    }
    if (!whole) {
        candidate_drop(&candidate);
        return false;
    }
    return candidate_test(&candidate) == CANDIDATE_FAILS;
}

FaultyOps find_faulty_ops(Reducer *reducer, bool alone) {
    const Module *module = reducer->module;
    FaultyOps found = {0};
    FOR_EACH_MODULE_INST (inst, module) {
        bool is_value = inst_is_value(module, inst);
        bool as_first =
            found.first.op == SpvOpNop && is_value && plain_op_can_be_faulty(module, inst);
        bool as_unusual = found.unusual.op == SpvOpNop && reducer->test->stops &&
                          (is_value || inst->id == 0) && plain_op_is_unusual(module, inst);
        GroupCall call;
        if (!(as_first || as_unusual) || group_call_read(module, inst, &call) ||
            !feed_is_possible(reducer)) {
            continue;
        }
        as_first = as_first && (!alone || fails_alone(reducer, inst));
        if ((as_first || as_unusual) && is_cured_by_feeding(reducer, inst)) {
            found.first = as_first ? plain_op_of(module, inst) : found.first;
            found.unusual = as_unusual ? plain_op_of(module, inst) : found.unusual;
        }
    }
    return found;
}

bool fails_without_group_ops(Reducer *reducer) {
    if (!feed_is_possible(reducer)) {
        return false;
    }
    Candidate candidate = candidate_open(reducer);
    LaneTables tables = {.candidate = &candidate};
    bool fed = true;
    FOR_EACH_MODULE_INST (inst, reducer->module) {
        GroupCall call;
        if (group_call_read(reducer->module, inst, &call)) {
            fed = fed && feed_result(&tables, candidate_inst(&candidate, inst->position), false);
        }
    }
    if (!fed) {
        candidate_drop(&candidate);
        return false;
    }
    return candidate_test(&candidate) == CANDIDATE_FAILS;
}

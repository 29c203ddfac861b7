// The walk over a module: its globals, then each function that the entry point can reach.
#include "oracle/code/decoder.h"

enum {
    MAX_CALL_DEPTH = 64
};

static bool decode_value(Decoder *decoder) {
    return decode_arithmetic(decoder) || decode_access(decoder) ||
           decode_cooperative_matrix(decoder) || decode_composite(decoder) ||
           decode_matrix(decoder) || decode_image(decoder) || decode_dot_product(decoder);
}

static void refuse_instruction(Decoder *decoder) {
    decode_unsupported(decoder, "the instruction Op%s", spirv_op_name(decoder->inst->op));
}

// Ops on constants fold, so the operation is decoded like any other and must leave no op.
static void decode_spec_constant_op(Decoder *decoder) {
    const Inst *inst = decoder->inst;
    Inst inner = *inst;
    inner.op = (SpvOp)inst_word(inst, 0);
    inner.operands++;
    inner.count--;
    size_t before = decoder->ops.count;
    decoder->inst = &inner;
    if (!decode_value(decoder) || decoder->ops.count != before) {
        decode_unsupported(decoder, "this Op%s on specialization constants",
                           spirv_op_name(inner.op));
    }
    decoder->ops.count = before;
    decoder->inst = inst;
}

static void decode_global(Decoder *decoder) {
    const Inst *inst = decoder->inst;
    uint64_t bits = 0;
    if (inst->op == SpvOpTypeForwardPointer || (inst->id && !inst->type)) {
        decode_type(decoder, inst);
    } else if (reflect_constant(decoder->code->module, decoder->test, inst->id, &bits)) {
        Slot slot = slot_constant(decoder, type_of_id(decoder, inst->type)->bits, bits);
        define_as(decoder, &slot, 1);
    } else if (inst->op == SpvOpSpecConstantOp) {
        decode_spec_constant_op(decoder);
    } else if (inst->op == SpvOpVariable) {
        // The ops that set these up start the entry point. Others wait for their first use.
        uint32_t storage = type_of_id(decoder, inst->type)->storage;
        if (storage == SpvStorageClassPrivate || storage == SpvStorageClassOutput) {
            decode_variable(decoder);
        }
    } else if (inst->id && inst->op != SpvOpExtInst && !decode_cooperative_matrix(decoder) &&
               !decode_composite(decoder)) {
        refuse_instruction(decoder);
    }
}

static void decode_call(Decoder *decoder) {
    const Inst *inst = decoder->inst;
    const Routine *callee = decoder->ids[inst_word(inst, 0)].routine;
    Slot *roots = POOL_NEW(&decoder->code->pool, Slot, inst->count);
    Op op = {.kind = OP_CALL, .callee = callee, .values = roots};
    uint32_t passed = 0;
    for (uint32_t i = 1; i < inst->count; i++) {
        const Value *argument = operand(decoder, i);
        for (uint32_t k = 0; k < argument->count && passed < callee->parameter_slots; k++) {
            emit_move(decoder, callee->parameters + passed++, argument->slots[k]);
        }
        if (argument->type->op == SpvOpTypePointer) {
            roots[op.value_count++] = argument->root;
        }
    }
    emit(decoder, op);
    const Value *result =
        define_row(decoder, inst, slots_for(decoder, type_of_id(decoder, inst->type)));
    if (passed != callee->parameter_slots || result->count != callee->result_slots) {
        decode_malformed(decoder, "does not fit its function");
        return;
    }
    for (uint32_t i = 0; i < result->count; i++) {
        emit_move(decoder, result->slots[i], callee->result + i);
    }
}

// Each predecessor leaves a phi's next value in slots apart, so that all phis change at once.
static Slot incoming_slots(Decoder *decoder, const Inst *phi) {
    IdInfo *binding = &decoder->ids[phi->id];
    if (!binding->incoming) {
        binding->incoming = slots_for(decoder, type_of_id(decoder, phi->type));
    }
    return binding->incoming;
}

static void decode_phi(Decoder *decoder) {
    const Inst *phi = decoder->inst;
    Slot incoming = incoming_slots(decoder, phi);
    const Value *value =
        define_row(decoder, phi, slots_for(decoder, type_of_id(decoder, phi->type)));
    for (uint32_t i = 0; i < value->count; i++) {
        emit_move(decoder, value->slots[i], incoming + i);
    }
}

static void move_value(Decoder *decoder, Slot to, uint64_t count, const Value *value) {
    for (uint32_t i = 0; i < count && decoder->result == DECODE_DONE; i++) {
        emit_move(decoder, to + i, part(decoder, value, i));
    }
}

// This is done for all successors, whichever a lane takes: the writes of the block that it really
// comes from are the last.
static void feed_phis(Decoder *decoder, const CfgNode *node) {
    for (uint32_t edge = 0; edge < node->successor_count; edge++) {
        FOR_EACH_INST (phi, &node->successors[edge]->block->insts) {
            for (uint32_t i = 0; phi->op == SpvOpPhi && i < phi->count; i += 2) {
                if (inst_word(phi, i + 1) == node->block->label->id) {
                    move_value(decoder, incoming_slots(decoder, phi),
                               type_of_id(decoder, phi->type)->slots,
                               value_of(decoder, inst_word(phi, i)));
                }
            }
        }
    }
}

static const uint64_t *case_values(Decoder *decoder, const CodeBlock *block) {
    const Inst *inst = block->terminator;
    uint64_t *values = POOL_NEW(&decoder->code->pool, uint64_t, inst->count);
    uint64_t mask = bits_mask(slot_info(decoder, block->selector)->bits);
    uint32_t successor = 1;
    for (uint32_t i = 2; i < inst->count; i++) {
        if (inst->operands[i].is_id) {
            values[successor++] &= mask;
        } else {
            bool high = !inst->operands[i - 1].is_id;
            values[successor] |= (uint64_t)inst->operands[i].word << (high ? 32 : 0);
        }
    }
    return values;
}

static void decode_terminator(Decoder *decoder, CodeBlock *block) {
    SpvOp op = decoder->inst->op;
    if (op == SpvOpBranchConditional || op == SpvOpSwitch) {
        block->selector = part(decoder, operand(decoder, 0), 0);
    }
    if (op == SpvOpSwitch) {
        block->case_values = case_values(decoder, block);
        decoder->code->has_switch = true;
    } else if (op == SpvOpReturnValue) {
        move_value(decoder, block->routine->result, block->routine->result_slots,
                   operand(decoder, 0));
    } else if (op == SpvOpReturn && block->routine->index == 0 && is_drawn(decoder)) {
        emit_color_stores(decoder);
    } else if (block->node->successor_count == 0 && op != SpvOpReturn && op != SpvOpUnreachable &&
               !(block_terminates(block) && is_drawn(decoder))) {
        refuse_instruction(decoder);
    }
    feed_phis(decoder, block->node);
}

// Says whether the instruction is a step of the run.
static bool decode_inst(Decoder *decoder) {
    switch (decoder->inst->op) {
    case SpvOpNop:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpSelectionMerge:
    case SpvOpLoopMerge:
        return false;
    case SpvOpVariable:
        decode_variable(decoder);
        return false;
    case SpvOpPhi:
        decode_phi(decoder);
        return true;
    case SpvOpFunctionCall:
        decode_call(decoder);
        return true;
    case SpvOpExtInst:
        decode_extended(decoder);
        return true;
    default:
        if (decode_fragment(decoder)) {
            return true;
        }
        check_descriptors(decoder);
        if (!decode_value(decoder) && !decode_synchronization(decoder) &&
            !decode_amd_core(decoder)) {
            refuse_instruction(decoder);
        }
        return true;
    }
}

static void emit_trace(Decoder *decoder) {
    const Value *value = decoder->inst->id ? decoder->ids[decoder->inst->id].value : NULL;
    Op op = {.kind = OP_TRACE};
    ValueType type;
    if (value && module_value_type(decoder->code->module, decoder->inst->type, &type)) {
        op.code = type.scalar;
        op.values = value->slots;
        op.value_count = value->count;
    }
    emit(decoder, op);
}

static void decode_block(Decoder *decoder, CodeBlock *block) {
    FOR_EACH_INST (inst, &block->node->block->insts) {
        decoder->inst = inst;
        bool step = true;
        if (inst == block->terminator) {
            decode_terminator(decoder, block);
        } else {
            step = decode_inst(decoder);
            relax_result(decoder);
            check_uniform_result(decoder);
        }
        if (decoder->result != DECODE_DONE) {
            return;
        }
        block->instructions += step;
        if (step && decoder->traced) {
            emit_trace(decoder);
        }
    }
    Op *ops = POOL_NEW(&decoder->code->pool, Op, decoder->ops.count);
    FOR_EACH (op, &decoder->ops) {
        ops[block->op_count++] = *op;
    }
    block->ops = ops;
    decoder->ops.count = 0;
}

static uint8_t contexts_of(const CodeBlock *block) {
    unsigned contexts = 1U << CONTEXT_ANYWHERE;
    contexts |= block->routine->index > 0 ? 1U << CONTEXT_IN_CALL : 0;
    contexts |=
        cfg_loop_of(block->routine->cfg.nodes[block->node->order]) ? 1U << CONTEXT_IN_LOOP : 0;
    for (const CfgNode *node = block->node; node; node = node->dominator) {
        const CodeBlock *header = block->routine->blocks[node->order].merge_of;
        contexts |= header && header->node->continue_target ? 1U << CONTEXT_AFTER_LOOP : 0;
    }
    return (uint8_t)contexts;
}

static void lay_out_blocks(Decoder *decoder, Routine *routine) {
    routine->blocks = POOL_NEW(&decoder->code->pool, CodeBlock, routine->cfg.count);
    for (uint32_t i = 0; i < routine->cfg.count; i++) {
        const CfgNode *node = routine->cfg.nodes[i];
        CodeBlock *block = &routine->blocks[i];
        block->node = node;
        block->routine = routine;
        block->index = decoder->code->block_count++;
        block->terminator = node->block->insts.last;
        if (node->merge) {
            routine->blocks[node->merge->order].merge_of = block;
        }
        if (node->continue_target) {
            routine->blocks[node->continue_target->order].continue_of = block;
        }
    }
}

static void bind_signature(Decoder *decoder, const Function *function, Routine *routine) {
    routine->result = slots_for(decoder, type_of_id(decoder, function->def->type));
    routine->parameters = (Slot)decoder->code->slots.count;
    routine->result_slots = routine->parameters - routine->result;
    FOR_EACH_INST (parameter, &function->parameters) {
        Slot first = slots_for(decoder, type_of_id(decoder, parameter->type));
        Value *value = define_row(decoder, parameter, first);
        value->root = first;
        value->pointee.relaxed = decoder->ids[parameter->id].relaxed;
    }
    routine->parameter_slots = (uint32_t)decoder->code->slots.count - routine->parameters;
}

// Makes a routine, without ops, for the function and for all that it calls. Gives how deep its
// calls go; `depths` remembers that by id, so that recursion shows as a depth that is not yet
// known.
static uint32_t add_routine(Decoder *decoder, Id id, uint32_t above, uint32_t *depths) {
    Code *code = decoder->code;
    const Function *function = module_function(code->module, id);
    if (!function || (decoder->ids[id].routine && depths[id] == 0)) {
        decode_malformed(decoder, "calls what is no function, or recurses");
        return 0;
    }
    if (above + depths[id] > MAX_CALL_DEPTH) {
        decode_unsupported(decoder, "calls nested more than %d deep", MAX_CALL_DEPTH);
    }
    if (depths[id] || decoder->result != DECODE_DONE) {
        return depths[id];
    }
    Routine *routine = POOL_NEW(&code->pool, Routine, 1);
    if (!cfg_build(code->module, function, &routine->cfg, decoder->error)) {
        decoder->result = DECODE_MALFORMED;
        return 0;
    }
    routine->index = (uint32_t)code->routines.count;
    VEC_PUSH(&code->routines, routine);
    decoder->ids[id].routine = routine;
    decoder->inst = function->def;
    bind_signature(decoder, function, routine);
    lay_out_blocks(decoder, routine);
    uint32_t deepest = 0;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (inst, &block->insts) {
            if (inst->op == SpvOpFunctionCall) {
                decoder->inst = inst;
                uint32_t depth = add_routine(decoder, inst_word(inst, 0), above + 1, depths);
                deepest = MAX(deepest, depth);
            }
        }
    }
    depths[id] = deepest + 1;
    return depths[id];
}

// The decoration is operand `index`.
static void note_decoration(Decoder *decoder, const Inst *inst, uint32_t index) {
    IdInfo *binding = &decoder->ids[inst_word(inst, 0)];
    uint32_t decoration = inst_word(inst, index);
    binding->relaxed |= decoration == SpvDecorationRelaxedPrecision;
    binding->coherent |= decoration == SpvDecorationCoherent || decoration == SpvDecorationVolatile;
    binding->no_signed_wrap |= decoration == SpvDecorationNoSignedWrap;
    binding->no_unsigned_wrap |= decoration == SpvDecorationNoUnsignedWrap;
    binding->no_contraction |= decoration == SpvDecorationNoContraction;
    binding->uniform |= decoration == SpvDecorationUniform;
    if (decoration == SpvDecorationFPFastMathMode) {
        decoder->code->floats.has_any = binding->has_fast_math = true;
        binding->fast_math = inst_word(inst, index + 1);
    }
}

static void survey(Decoder *decoder) {
    const Module *module = decoder->code->module;
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        bool on_member = inst->op == SpvOpMemberDecorate;
        if ((inst->op == SpvOpDecorate || on_member) && module_def(module, inst_word(inst, 0))) {
            note_decoration(decoder, inst, 1U + on_member);
        }
    }
    const Inst *model = module->sections[SECTION_MEMORY_MODEL].first;
    decoder->code->model.is_vulkan = model && inst_word(model, 1) == SpvMemoryModelVulkan;
    const Inst *last_global = module->sections[SECTION_GLOBALS].last;
    decoder->code->positions = last_global ? last_global->position + 1 : 1;
    FOR_EACH_MODULE_INST (inst, module) {
        decoder->code->positions = MAX(decoder->code->positions, inst->position + 1);
        for (uint32_t i = 0; i < inst->count; i++) {
            if (inst->operands[i].is_id && module_def(module, inst->operands[i].word)) {
                decoder->ids[inst->operands[i].word].used = true;
            }
        }
    }
}

static void decode_routines(Decoder *decoder, const Function *entry) {
    Code *code = decoder->code;
    uint32_t *depths = mem_zeroed(code->module->defs.count, sizeof *depths);
    add_routine(decoder, entry->def->id, 0, depths);
    free(depths);
    code->entry = decoder->ids[entry->def->id].routine;
    FOR_EACH (routine, &code->routines) {
        for (uint32_t i = 0; i < (*routine)->cfg.count && decoder->result == DECODE_DONE; i++) {
            CodeBlock *block = &(*routine)->blocks[i];
            if (block->node->reachable) {
                decoder->contexts = contexts_of(block);
                decode_block(decoder, block);
            }
        }
    }
}

DecodeResult code_decode(Code *code, const Case *test, bool traced, Error *error) {
    const Function *entry = code->entry_point.function;
    size_t ids = code->module->defs.count;
    Decoder decoder = {code,       test,          traced, mem_zeroed(ids, sizeof(IdInfo)),
                       entry->def, .error = error};
    code->smallest_leaf = 4;
    code->needs_helpers = code->entry_point.full_quads;
    slot_constant(&decoder, 32, 0);
    survey(&decoder);
    decode_case_objects(&decoder);
    FOR_EACH_INST (inst, &code->module->sections[SECTION_GLOBALS]) {
        decoder.inst = inst;
        if (decoder.result == DECODE_DONE) {
            decode_global(&decoder);
        }
    }
    read_float_defaults(&decoder, entry);
    decode_routines(&decoder, entry);
    code->first_slots = POOL_NEW(&code->pool, Slot, ids);
    for (Id id = 1; id < ids; id++) {
        const Value *value = decoder.ids[id].value;
        code->first_slots[id] = value ? value->slots[0] : 0;
    }
    VEC_FREE(&decoder.ops);
    free(decoder.ids);
    return decoder.result;
}

void code_free(Code *code) {
    FOR_EACH (routine, &code->routines) {
        cfg_free(&(*routine)->cfg);
    }
    VEC_FREE(&code->routines);
    VEC_FREE(&code->slots);
    VEC_FREE(&code->objects);
    VEC_FREE(&code->builtins);
    VEC_FREE(&code->fragment_inputs);
    VEC_FREE(&code->geometry.quads);
    pool_free(&code->pool);
}

// Splits vector ops by component, as DXIL lowering does.
#include "backends/stages/steps.h"

// SPV 3.3.11 to 3.3.15: those whose result's components follow from the same ones of the operands.
static bool is_componentwise(SpvOp op) {
    return (op >= SpvOpConvertFToU && op <= SpvOpFConvert) ||
           (op >= SpvOpSNegate && op <= SpvOpFMod) ||
           (op >= SpvOpLogicalEqual && op <= SpvOpFUnordGreaterThanEqual) ||
           (op >= SpvOpShiftRightLogical && op <= SpvOpBitCount);
}

static Id scalar_type(Module *module, Scalar scalar) {
    return declare_type(module, (ValueType){scalar, 1});
}

// A scalar stands for all its components. Looking through a vector that was just put together lets
// the simulator still see the range of a shift count or a divisor.
static Id build_component(Builder *builder, Id value, uint32_t component) {
    Module *module = builder->module;
    const Inst *def = module_def(module, value);
    ValueType type;
    if (!module_value_type(module, def->type, &type) || type.components == 1) {
        return value;
    }
    if ((def->op == SpvOpCompositeConstruct || def->op == SpvOpConstantComposite) &&
        def->count == type.components) {
        return inst_word(def, component);
    }
    return BUILD(builder, SpvOpCompositeExtract, scalar_type(module, type.scalar), ID(value),
                 LITERAL(component));
}

static void split_alu(Module *module, Inst *inst, ValueType type) {
    Builder builder = builder_before(module, inst);
    Operand parts[4];
    for (uint32_t component = 0; component < type.components; component++) {
        Operand operands[4];
        for (uint32_t i = 0; i < inst->count; i++) {
            operands[i] = ID(build_component(&builder, inst_word(inst, i), component));
        }
        Id part_type = scalar_type(module, type.scalar);
        parts[component] = ID(build(&builder, inst->op, part_type, operands, inst->count)->id);
    }
    inst_rewrite(module, inst, SpvOpCompositeConstruct, parts, type.components);
}

static void split_group_call(Module *module, Inst *inst, const GroupCall *call) {
    Builder builder = builder_before(module, inst);
    uint32_t count = call->type.components;
    Operand parts[4] = {0};
    for (uint32_t component = 0; component < count; component++) {
        GroupCall part = *call;
        part.type.components = 1;
        part.value = build_component(&builder, call->value, component);
        part.written = call->written ? build_component(&builder, call->written, component) : 0;
        parts[component] = ID(build_group_call(&builder, &part));
    }
    OpShape shape = group_op_info(call->op)->shape;
    if (shape != SHAPE_ALL_EQUAL && shape != SHAPE_PARTITION) {
        inst_rewrite(module, inst, SpvOpCompositeConstruct, parts, count);
        return;
    }
    // Vectors are equal where all their components are.
    SpvOp conjunction = shape == SHAPE_PARTITION ? SpvOpBitwiseAnd : SpvOpLogicalAnd;
    for (uint32_t i = 2; i < count; i++) {
        parts[0] = ID(BUILD(&builder, conjunction, inst->type, parts[0], parts[i]));
    }
    inst_rewrite(module, inst, conjunction, parts, 2);
}

// Decorations such as NoContraction would end up on the wrong instruction.
static bool *find_decorated(const Module *module) {
    bool *decorated = mem_zeroed(module->defs.count, sizeof *decorated);
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        decorated[inst_word(inst, 0)] = true;
    }
    return decorated;
}

static void scalarize(Module *module) {
    bool *decorated = find_decorated(module);
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        ValueType type;
        if (decorated[inst->id]) {
            continue;
        }
        if (group_call_read(module, inst, &call)) {
            if (group_op_takes_vectors(call.op) && call.type.components > 1) {
                split_group_call(module, inst, &call);
            }
        } else if (is_componentwise(inst->op) && module_value_type(module, inst->type, &type) &&
                   type.components > 1) {
            split_alu(module, inst, type);
        }
    }
    free(decorated);
}

static bool translate(const StageCall *call, const Case *test, const Artefact *input, Bytes *output,
                      Translation *translation) {
    (void)input;
    step_begin(call, translation, call->name, WAVEFUZZ_VERSION);
    Module *module = step_read(&test->spirv, translation);
    if (module) {
        scalarize(module);
        step_give_module(module, output);
    }
    module_free(module);
    return translation->verdict == VERDICT_AGREE;
}

static Chain chain(const StageCall *call) {
    return chain_of_rewrite(call->name, translate);
}

const Stage SCALARIZE_STAGE = {
    .name = "scalarize",
    .usage = "scalarize",
    .summary = "splits vector ops by component, as DXIL lowering does",
    .chain = chain,
};

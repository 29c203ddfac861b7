#include "backends/stages/folding.h"

#include "backends/stages/dialect.h"

// SPV 3.3.11 to 3.3.15, and extended instructions. Bitcasts and selects are left out, since
// SPIRV-Cross has code of its own for those of constants.
static bool is_calculation(SpvOp op) {
    return op == SpvOpExtInst || (op >= SpvOpConvertFToU && op <= SpvOpFConvert) ||
           (op >= SpvOpSNegate && op <= SpvOpBitCount && op != SpvOpSelect);
}

static Operand *first_of_constant_operands(const Inst *inst, const bool *constants, size_t count) {
    Operand *first = NULL;
    for (uint32_t i = inst->op == SpvOpExtInst ? 1 : 0; i < inst->count; i++) {
        Operand *operand = &inst->operands[i];
        if (operand->is_id && (operand->word >= count || !constants[operand->word])) {
            return NULL;
        }
        first = !first && operand->is_id ? operand : first;
    }
    return first;
}

bool without_foldable_code(const Words *spirv, Words *changed) {
    Module *module = module_read(spirv, &(Error){0});
    if (!module) {
        return false;
    }
    size_t count = module->defs.count;
    bool *constants = mem_zeroed(count, sizeof *constants); // by id: a constant expression in text
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        constants[inst->id] = inst->op >= SpvOpConstantTrue && inst->op <= SpvOpConstantNull;
    }
    bool found = false;
    FOR_EACH_MODULE_INST (inst, module) {
        Operand *operand = inst->id ? first_of_constant_operands(inst, constants, count) : NULL;
        GroupCall call;
        if (operand && is_calculation(inst->op)) {
            pass_through_variable(module, inst, operand);
            found = true;
        } else if (operand && inst->op != SpvOpVariable && !group_call_read(module, inst, &call)) {
            constants[inst->id] = true;
        }
    }
    if (found) {
        *changed = module_write(module);
    }
    free(constants);
    module_free(module);
    return found;
}

#include "triage/quote/lines.h"
#include "triage/quote/quote.h"

#include <math.h>

#define MARK "  ;" QUOTE_MARK

// The disassembler names a type, a scalar constant or a built-in by what it is, and a buffer has
// its binding for a name.
static bool needs_definition(const Inst *global) {
    if (global->op == SpvOpVariable) {
        return inst_word(global, 0) == SpvStorageClassWorkgroup ||
               inst_word(global, 0) == SpvStorageClassPrivate;
    }
    return global->op == SpvOpUndef || global->op == SpvOpConstantComposite ||
           (global->op >= SpvOpConstantNull && global->op <= SpvOpSpecConstantOp);
}

// For a float constant whose name, its digits in hexadecimal, hides what it is. Else NULL.
static const char *special_float(const Module *module, const Inst *global) {
    ValueType type;
    uint64_t bits = 0;
    if (global->op != SpvOpConstant || !module_value_type(module, global->type, &type) ||
        !scalar_is_float(type.scalar) || !module_constant(module, global->id, &bits)) {
        return NULL;
    }
    double value = float_from_bits(bits, scalar_bits(type.scalar));
    return isnan(value) ? "NaN" : isinf(value) ? "infinity" : NULL;
}

static void mark_operands(const Module *module, const Inst *inst, bool *used) {
    for (uint32_t i = 0; i < inst->count; i++) {
        if (inst->operands[i].is_id && inst_word(inst, i) < module->defs.count) {
            used[inst_word(inst, i)] = true;
        }
    }
}

static void add_globals(Lines *quoted, const Lines *all, const Module *module) {
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        arguments_add(quoted, "%s", all->items[inst->position]);
    }
    // A compiler may rely on this promise, which the code does not show.
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        if (inst->op == SpvOpDecorate && inst_word(inst, 1) == SpvDecorationUniform) {
            arguments_add(quoted, "%s", all->items[inst->position]);
        }
    }
    bool *used = mem_zeroed(module->defs.count, sizeof *used);
    FOR_EACH_MODULE_INST (inst, module) {
        mark_operands(module, inst, used);
    }
    const InstList *globals = &module->sections[SECTION_GLOBALS];
    for (const Inst *inst = globals->last; inst; inst = inst->previous) {
        if (used[inst->id] && needs_definition(inst)) {
            mark_operands(module, inst, used);
        }
    }
    FOR_EACH_INST (inst, globals) {
        const char *special = special_float(module, inst);
        if (used[inst->id] && (special || needs_definition(inst))) {
            arguments_add(quoted, "%s%s%s", all->items[inst->position], special ? "  ; " : "",
                          special ? special : "");
        }
    }
    free(used);
}

static const char *remark_on(const FaultSite *site, const Inst *inst) {
    if (inst == site->store) {
        return MARK "the first wrong word";
    }
    if (inst != site->inst || site->earlier[0]) {
        return "";
    }
    switch (site->kind) {
    case SITE_FED:
        return MARK "goes wrong first";
    case SITE_AFTER_LOOP:
        return MARK "used after the loop";
    default:
        return MARK "it shows here";
    }
}

char *quote_assembly(const FaultSite *site) {
    Lines all = lines_of_module(site->spirv);
    const Module *module = site->module;
    if (!module || all.count == 0) {
        return lines_window(&all, ";");
    }
    Lines quoted = {0};
    add_globals(&quoted, &all, module);
    FOR_EACH_FUNCTION (function, module) {
        bool is_only = !module->functions->next;
        if (!is_only) {
            arguments_add(&quoted, "%s", all.items[function->def->position]);
        }
        FOR_EACH_INST (parameter, &function->parameters) {
            arguments_add(&quoted, "%s", all.items[parameter->position]);
        }
        FOR_EACH_BLOCK (block, function) {
            arguments_add(&quoted, "%s", all.items[block->label->position]);
            FOR_EACH_INST (inst, &block->insts) {
                arguments_add(&quoted, "    %s%s", all.items[inst->position],
                              remark_on(site, inst));
            }
        }
    }
    arguments_free(&all);
    return lines_window(&quoted, ";");
}

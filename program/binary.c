// A module from and to its words. SPIRV-Tools knows the grammar, and so which operands are ids.
#include "program/module.h"

#include <spirv-tools/libspirv.h>

enum {
    MAX_ID_BOUND = 0x3fffff // SPV 2.17
};

typedef struct {
    Module *module;
    Function *function;
    Block *block;
    uint32_t position;
    const char *problem;
} Reader;

static Section section_of(SpvOp op) {
    switch (op) {
    case SpvOpCapability:
        return SECTION_CAPABILITIES;
    case SpvOpExtension:
        return SECTION_EXTENSIONS;
    case SpvOpExtInstImport:
        return SECTION_IMPORTS;
    case SpvOpMemoryModel:
        return SECTION_MEMORY_MODEL;
    case SpvOpEntryPoint:
        return SECTION_ENTRY_POINTS;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        return SECTION_EXECUTION_MODES;
    case SpvOpString:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
        return SECTION_SOURCES;
    case SpvOpName:
    case SpvOpMemberName:
        return SECTION_NAMES;
    case SpvOpModuleProcessed:
        return SECTION_PROCESSES;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpDecorationGroup:
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
        return SECTION_ANNOTATIONS;
    default:
        return SECTION_GLOBALS;
    }
}

static bool ends_block(SpvOp op) {
    switch (op) {
    case SpvOpBranch:
    case SpvOpBranchConditional:
    case SpvOpSwitch:
    case SpvOpReturn:
    case SpvOpReturnValue:
    case SpvOpUnreachable:
    case SpvOpKill:
    case SpvOpTerminateInvocation:
    case SpvOpIgnoreIntersectionKHR:
    case SpvOpTerminateRayKHR:
    case SpvOpEmitMeshTasksEXT:
        return true;
    default:
        return false;
    }
}

static bool is_id(spv_operand_type_t type) {
    return type == SPV_OPERAND_TYPE_ID || type == SPV_OPERAND_TYPE_TYPE_ID ||
           type == SPV_OPERAND_TYPE_SCOPE_ID || type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID;
}

static Inst *convert(Module *module, const spv_parsed_instruction_t *parsed) {
    while (module->defs.count <= parsed->result_id) {
        module_new_id(module);
    }
    Inst *inst =
        inst_new(module, (SpvOp)parsed->opcode, parsed->type_id, parsed->result_id, NULL, 0);
    inst->operands = POOL_NEW(&module->pool, Operand, parsed->num_words);
    for (size_t i = (size_t)(inst->type != 0) + (inst->id != 0); i < parsed->num_operands; i++) {
        const spv_parsed_operand_t *operand = &parsed->operands[i];
        for (size_t word = 0; word < operand->num_words; word++) {
            inst->operands[inst->count++] =
                (Operand){parsed->words[operand->offset + word], is_id(operand->type)};
        }
    }
    return inst;
}

// Gives what is wrong with the instruction's place, or NULL.
static const char *place(Reader *reader, Inst *inst) {
    Module *module = reader->module;
    if (reader->block) {
        if (inst->op == SpvOpLabel || inst->op == SpvOpFunction || inst->op == SpvOpFunctionEnd) {
            return "a block has no terminator";
        }
        block_insert(reader->block, NULL, inst);
        reader->block = ends_block(inst->op) ? NULL : reader->block;
    } else if (module->functions && (inst->op == SpvOpLine || inst->op == SpvOpNoLine)) {
        return NULL; // it describes only a function's head or a label
    } else if (!reader->function) {
        if (inst->op == SpvOpFunction) {
            reader->function = function_new(module, inst);
        } else if (inst->op == SpvOpLabel || inst->op == SpvOpFunctionEnd || ends_block(inst->op)) {
            return "control flow lies outside a function";
        } else {
            inst_append(&module->sections[section_of(inst->op)], inst);
        }
    } else if (inst->op == SpvOpFunctionParameter) {
        inst_append(&reader->function->parameters, inst);
    } else if (inst->op == SpvOpLabel) {
        reader->block = POOL_NEW(&module->pool, Block, 1);
        reader->block->label = inst;
        inst->block = reader->block;
        block_place(reader->function, NULL, reader->block);
    } else if (inst->op == SpvOpFunctionEnd) {
        reader->function = NULL;
    } else {
        return "an instruction lies outside the blocks of its function";
    }
    return NULL;
}

static spv_result_t read_instruction(void *data, const spv_parsed_instruction_t *parsed) {
    Reader *reader = data;
    if (parsed->result_id >= MAX_ID_BOUND) {
        reader->problem = "an id is past the limit of 4,194,303";
    } else {
        Inst *inst = convert(reader->module, parsed);
        inst->position = reader->position++;
        reader->problem = place(reader, inst);
    }
    return reader->problem ? SPV_ERROR_INVALID_LAYOUT : SPV_SUCCESS;
}

Module *module_read(const Words *spirv, Error *error) {
    if (spirv->count < 2 || spirv->items[0] != SpvMagicNumber) {
        error_set(error, ERROR_INPUT, "not SPIR-V: it does not start with the magic number");
        return NULL;
    }
    Reader reader = {.module = module_new(spirv->items[1])};
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_diagnostic diagnostic = NULL;
    spv_result_t result = spvBinaryParse(context, &reader, spirv->items, spirv->count, NULL,
                                         read_instruction, &diagnostic);
    if (result != SPV_SUCCESS && !reader.problem) {
        reader.problem = diagnostic ? diagnostic->error : "it cannot be parsed";
    } else if (reader.function && !reader.problem) {
        reader.problem = "it ends inside a function";
    }
    if (reader.problem) {
        error_set(error, ERROR_INPUT, "damaged SPIR-V: %s", reader.problem);
        module_free(reader.module);
        reader.module = NULL;
    }
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return reader.module;
}

static void write_inst(Words *spirv, const Inst *inst) {
    uint32_t length = 1U + (inst->type != 0) + (inst->id != 0) + inst->count;
    VEC_RESERVE(spirv, length);
    uint32_t *word = spirv->items + spirv->count;
    spirv->count += length;
    *word++ = length << SpvWordCountShift | (uint32_t)inst->op;
    if (inst->type) {
        *word++ = inst->type;
    }
    if (inst->id) {
        *word++ = inst->id;
    }
    for (uint32_t i = 0; i < inst->count; i++) {
        *word++ = inst->operands[i].word;
    }
}

static void write_list(Words *spirv, const InstList *list) {
    FOR_EACH_INST (inst, list) {
        write_inst(spirv, inst);
    }
}

Words module_write(const Module *module) {
    Words spirv = {0};
    uint32_t header[] = {SpvMagicNumber, module->version, 0, (uint32_t)module->defs.count, 0};
    VEC_APPEND(&spirv, header, COUNT_OF(header));
    for (Section section = 0; section < SECTION_COUNT; section++) {
        write_list(&spirv, &module->sections[section]);
    }
    FOR_EACH_FUNCTION (function, module) {
        write_inst(&spirv, function->def);
        write_list(&spirv, &function->parameters);
        FOR_EACH_BLOCK (block, function) {
            write_inst(&spirv, block->label);
            write_list(&spirv, &block->insts);
        }
        write_inst(&spirv, &(Inst){.op = SpvOpFunctionEnd});
    }
    return spirv;
}

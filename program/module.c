// Looking into a module and editing it.
#include "program/module.h"

Module *module_new(uint32_t version) {
    Module *module = mem_zeroed(1, sizeof *module);
    module->version = version;
    module_new_id(module); // 0, which is no id
    return module;
}

void module_free(Module *module) {
    if (module) {
        VEC_FREE(&module->defs);
        pool_free(&module->pool);
        free(module);
    }
}

Id module_new_id(Module *module) {
    VEC_PUSH(&module->defs, NULL);
    return (Id)module->defs.count - 1;
}

Inst *module_def(const Module *module, Id id) {
    return id < module->defs.count ? module->defs.items[id] : NULL;
}

Block *module_block(const Module *module, Id label) {
    const Inst *def = module_def(module, label);
    return def && def->op == SpvOpLabel ? def->block : NULL;
}

Function *module_function(const Module *module, Id id) {
    FOR_EACH_FUNCTION (function, module) {
        if (function->def->id == id) {
            return function;
        }
    }
    return NULL;
}

Id module_type_of(const Module *module, Id id) {
    const Inst *def = module_def(module, id);
    return def ? def->type : 0;
}

// The first instruction at or after `block`, which may be NULL, and then in `functions`.
static Inst *first_inst_from(const Block *block, const Function *functions) {
    for (;;) {
        for (; block; block = block->next) {
            if (block->insts.first) {
                return block->insts.first;
            }
        }
        if (!functions) {
            return NULL;
        }
        block = functions->first;
        functions = functions->next;
    }
}

Inst *module_first_inst(const Module *module) {
    return first_inst_from(NULL, module->functions);
}

Inst *module_next_inst(const Inst *inst) {
    return inst->next ? inst->next
                      : first_inst_from(inst->block->next, inst->block->function->next);
}

size_t module_instruction_count(const Module *module) {
    size_t count = 0;
    FOR_EACH_MODULE_INST (inst, module) {
        bool follows_label = inst->previous == NULL;
        count += follows_label ? 2 : 1;
    }
    return count;
}

char *inst_string(const Inst *inst, uint32_t index) {
    size_t room = index < inst->count ? (size_t)(inst->count - index) * 4 : 0;
    char *text = mem_zeroed(room + 1, 1);
    for (size_t i = 0; i < room; i++) {
        text[i] = (char)(inst->operands[index + i / 4].word >> i % 4 * 8);
    }
    return text;
}

bool inst_string_equals(const Inst *inst, uint32_t index, const char *text) {
    char *own = inst_string(inst, index);
    bool equal = strcmp(own, text) == 0;
    free(own);
    return equal;
}

Inst *inst_new(Module *module, SpvOp op, Id type, Id id, const Operand *operands, size_t count) {
    Inst *inst = POOL_NEW(&module->pool, Inst, 1);
    inst->type = type;
    inst->id = id;
    inst_rewrite(module, inst, op, operands, count);
    if (id) {
        module->defs.items[id] = inst;
    }
    return inst;
}

// Gives the instruction `count` operands, the first `kept` of them from `operands`.
static void set_operands(Module *module, Inst *inst, const Operand *operands, size_t kept,
                         size_t count) {
    inst->operands = POOL_NEW(&module->pool, Operand, count);
    inst->count = (uint32_t)count;
    if (kept > 0) {
        memcpy(inst->operands, operands, kept * sizeof *operands);
    }
}

void inst_rewrite(Module *module, Inst *inst, SpvOp op, const Operand *operands, size_t count) {
    inst->op = op;
    set_operands(module, inst, operands, count, count);
}

void inst_add_operand(Module *module, Inst *inst, Operand operand) {
    set_operands(module, inst, inst->operands, inst->count, (size_t)inst->count + 1);
    inst->operands[inst->count - 1] = operand;
}

void inst_add_string(Module *module, Inst *inst, const char *text) {
    size_t start = inst->count;
    size_t length = strlen(text);
    set_operands(module, inst, inst->operands, start, start + length / 4 + 1);
    for (size_t i = 0; i < length; i++) {
        inst->operands[start + i / 4].word |= (uint32_t)(uint8_t)text[i] << i % 4 * 8;
    }
}

static void inst_unlink(Inst *inst) {
    if (inst->list) {
        *(inst->previous ? &inst->previous->next : &inst->list->first) = inst->next;
        *(inst->next ? &inst->next->previous : &inst->list->last) = inst->previous;
    }
    inst->list = NULL;
}

static void inst_link(InstList *list, Inst *before, Inst *inst) {
    inst_unlink(inst);
    inst->list = list;
    inst->next = before;
    inst->previous = before ? before->previous : list->last;
    *(inst->previous ? &inst->previous->next : &list->first) = inst;
    *(before ? &before->previous : &list->last) = inst;
}

void inst_append(InstList *list, Inst *inst) {
    inst_link(list, NULL, inst);
    inst->block = NULL;
}

void block_insert(Block *block, Inst *before, Inst *inst) {
    inst_link(&block->insts, before, inst);
    inst->block = block;
}

void inst_remove(Module *module, Inst *inst) {
    inst_unlink(inst);
    if (inst->id && module->defs.items[inst->id] == inst) {
        module->defs.items[inst->id] = NULL;
    }
}

Function *function_new(Module *module, Inst *def) {
    Function **link = &module->functions;
    while (*link) {
        link = &(*link)->next;
    }
    *link = POOL_NEW(&module->pool, Function, 1);
    (*link)->def = def;
    return *link;
}

void function_remove(Module *module, Function *function) {
    FOR_EACH_BLOCK (block, function) {
        block_remove(module, block);
    }
    FOR_EACH_INST (parameter, &function->parameters) {
        inst_remove(module, parameter);
    }
    inst_remove(module, function->def);
    Function **link = &module->functions;
    while (*link && *link != function) {
        link = &(*link)->next;
    }
    *link = function->next;
}

Block *block_new(Module *module) {
    Block *block = POOL_NEW(&module->pool, Block, 1);
    block->label = inst_new(module, SpvOpLabel, 0, module_new_id(module), NULL, 0);
    block->label->block = block;
    return block;
}

static void block_unlink(Block *block) {
    if (block->function) {
        *(block->previous ? &block->previous->next : &block->function->first) = block->next;
        *(block->next ? &block->next->previous : &block->function->last) = block->previous;
    }
    block->function = NULL;
}

void block_place(Function *function, Block *after, Block *block) {
    block_unlink(block);
    block->function = function;
    block->previous = after ? after : function->last;
    block->next = after ? after->next : NULL;
    *(block->previous ? &block->previous->next : &function->first) = block;
    *(block->next ? &block->next->previous : &function->last) = block;
}

void block_remove(Module *module, Block *block) {
    FOR_EACH_INST (inst, &block->insts) {
        inst_remove(module, inst);
    }
    inst_remove(module, block->label);
    block_unlink(block);
}

Inst *block_merge(const Block *block) {
    Inst *inst = block->insts.last ? block->insts.last->previous : NULL;
    return inst && (inst->op == SpvOpSelectionMerge || inst->op == SpvOpLoopMerge) ? inst : NULL;
}

static void replace_operands(Inst *inst, Id from, Id to) {
    inst->type = inst->type == from ? to : inst->type;
    for (uint32_t i = 0; i < inst->count; i++) {
        if (inst->operands[i].is_id && inst->operands[i].word == from) {
            inst->operands[i].word = to;
        }
    }
}

void module_replace_uses(Module *module, Id from, Id to) {
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        replace_operands(inst, from, to);
    }
    FOR_EACH_FUNCTION (function, module) {
        replace_operands(function->def, from, to);
        FOR_EACH_INST (parameter, &function->parameters) {
            replace_operands(parameter, from, to);
        }
    }
    FOR_EACH_MODULE_INST (inst, module) {
        replace_operands(inst, from, to);
    }
}

void module_drop_dangling(Module *module) {
    static const Section TARGETING[] = {SECTION_NAMES, SECTION_ANNOTATIONS};
    for (size_t i = 0; i < COUNT_OF(TARGETING); i++) {
        FOR_EACH_INST (inst, &module->sections[TARGETING[i]]) {
            if (!inst->id && !module_def(module, inst_word(inst, 0))) {
                inst_remove(module, inst);
            }
        }
    }
    FOR_EACH_INST (entry, &module->sections[SECTION_ENTRY_POINTS]) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < entry->count; i++) {
            Operand operand = entry->operands[i];
            if (i < 2 || !operand.is_id || module_def(module, operand.word)) {
                entry->operands[kept++] = operand;
            }
        }
        entry->count = kept;
    }
}

#include "bench/faults/code_pairs.h"

#include "backends/emulator/wave.h"

#include <xxhash.h>

enum {
    VGPR_COUNT = 256
};

static uint64_t hash_form(const Instruction *instruction, const Operand *operand, uint64_t seed) {
    bool is_vector = instruction->encoding >= ENCODING_V1 && instruction->encoding <= ENCODING_VP;
    uint32_t details[] = {instruction->op->variants ? instruction->options : 0,
                          is_vector && instruction->dpp, operand->modifiers, operand->shift};
    const char *name = instruction->op->name;
    return XXH3_64bits_withSeed(details, sizeof details,
                                XXH3_64bits_withSeed(name, strlen(name), seed));
}

// Its first register, with SGPRs after the VGPRs; or -1.
static int register_of(const Operand *operand) {
    if (operand->file == FILE_VECTOR && operand->number < VGPR_COUNT) {
        return operand->number;
    }
    return operand->file == FILE_SCALAR && operand->number < SGPR_M0 ? VGPR_COUNT + operand->number
                                                                     : -1;
}

void code_pairs_visit(uint32_t *code, const ShaderCode *shader, PairVisitor *visit) {
    const Instruction *makers[VGPR_COUNT + SGPR_M0] = {0};
    for (size_t i = 0; i < shader->count && shader->instructions[i].op; i++) {
        const Instruction *instruction = &shader->instructions[i];
        for (const Operand *source = instruction->sources;
             source < instruction->sources + SOURCE_COUNT; source++) {
            int read = register_of(source);
            if (read >= 0 && makers[read]) {
                const Instruction *maker = makers[read];
                visit(hash_form(instruction, source, hash_form(maker, &maker->result, 0)),
                      code + maker->offset / 4, maker->word_count);
                makers[read] = NULL;
            }
        }
        const Operand *results[] = {&instruction->result, &instruction->mask_result};
        for (size_t j = 0; j < COUNT_OF(results); j++) {
            int written = register_of(results[j]);
            if (written >= 0) {
                makers[written] = instruction;
            }
        }
    }
}

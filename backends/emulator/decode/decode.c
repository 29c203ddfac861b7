// Walks a shader's words from its entry point, and tells the encodings apart.
#include "backends/emulator/decode/decoder.h"
#include "backends/emulator/run/vector.h"

// The first row whose bits start the word, and whose generations include the chip's, decides.
static const struct {
    const char *bits;
    Generation first;
    Generation last;
    void (*decode)(Decoder *decoder);
} PREFIXES[] = {
    {"0111111", GFX9, GFX12, decode_vop1},   {"0111110", GFX9, GFX12, decode_vopc},
    {"0", GFX9, GFX12, decode_vop2},         {"101111101", GFX9, GFX12, decode_sop1},
    {"101111110", GFX9, GFX12, decode_sopc}, {"101111111", GFX9, GFX12, decode_sopp},
    {"1011", GFX9, GFX12, decode_sopk},      {"10", GFX9, GFX12, decode_sop2},
    {"110100111", GFX9, GFX9, decode_vop3p}, {"110100", GFX9, GFX9, decode_vop3},
    {"110101", GFX10, GFX12, decode_vop3},   {"11001100", GFX10, GFX12, decode_vop3p},
    {"110010", GFX11, GFX12, decode_vopd},   {"110000", GFX9, GFX9, decode_smem},
    {"111101", GFX10, GFX12, decode_smem},   {"110110", GFX9, GFX12, decode_ds},
    {"111000", GFX9, GFX11, decode_mubuf},   {"110001", GFX12, GFX12, decode_mubuf},
    {"110111", GFX9, GFX11, decode_flat},    {"111011", GFX12, GFX12, decode_flat},
};

static bool starts_with_bits(uint32_t word, const char *bits) {
    for (; *bits && (word >> 31) == (*bits == '1'); bits++) {
        word <<= 1;
    }
    return !*bits;
}

static const Instruction *run_unknown(Wave *wave, const Instruction *instruction) {
    wave_unsupported(wave, instruction, instruction->unknown);
}

static const Instruction *run_past_vgprs(Wave *wave, const Instruction *instruction) {
    const Dispatch *dispatch = wave->dispatch;
    wave_fault(wave, instruction, FAULT_BAD_ACCESS, "a VGPR that is not allocated",
               "uses a VGPR beyond the wave's %u",
               dispatch->private_vgprs + dispatch->shared_vgprs);
}

void decoder_lacks(Decoder *decoder, const char *what) {
    decoder->unknown = decoder->unknown ? decoder->unknown : what;
}

const IsaOp *decoder_begin(Decoder *decoder, Encoding encoding, uint32_t number) {
    static const IsaOp UNKNOWN = {.name = "an instruction"};
    const IsaOp *op = isa_op_find(decoder->generation, encoding, number);
    uint32_t variant = 0;
    if (!op) {
        enum {
            NAME_SIZE = 32
        };
        char *name = dispatch_alloc(decoder->dispatch->chip, NAME_SIZE);
        snprintf(name, NAME_SIZE, "%s opcode %u", encoding_name(encoding), number);
        decoder_lacks(decoder, name);
        op = &UNKNOWN;
    } else if (op->variants) {
        variant = number - op->opcodes[decoder->generation] % OPCODE_LIMIT + 1;
    }
    const Operand none = {.number = SGPR_ZERO};
    decoder->instruction = (Instruction){
        .run = op->run,
        .kernel = op->kernel,
        .options = variant << OPTION_VARIANT_SHIFT,
        .sources = {none, none, none, none},
        .op = op,
        .encoding = (uint8_t)encoding,
    };
    return op;
}

void decoder_emit(Decoder *decoder) {
    Instruction *instruction = &decoder->instruction;
    if (instruction->op->flags & NO_EFFECT) {
        decoder->unknown = NULL;
        return;
    }
    instruction->result_hash = register_hash(&instruction->result);
    instruction->touched = instruction->result_hash | register_hash(&instruction->mask_result);
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        instruction->touched |= register_hash(&instruction->sources[i]);
    }
    const Dispatch *dispatch = decoder->dispatch;
    const Operand *result = &instruction->result;
    if (dispatch->shared_vgprs && result->file == FILE_VECTOR &&
        result->number + result->count > dispatch->private_vgprs) {
        instruction->unshared = instruction->run;
        instruction->run = run_into_shared_vgpr;
    }
    VEC_PUSH(&decoder->program, *instruction);
}

// Gives whether the words that follow can be found.
static bool decode_words(Decoder *decoder) {
    decoder->has_literal = false;
    decoder->unknown = NULL;
    decoder->vgprs_named = 0;
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (decoder->generation >= PREFIXES[i].first && decoder->generation <= PREFIXES[i].last &&
            starts_with_bits(decoder->words[0], PREFIXES[i].bits)) {
            PREFIXES[i].decode(decoder);
            return true;
        }
    }
    decoder->length = MAX_WORDS;
    decoder->unknown = "image instructions and other encodings of graphics";
    VEC_PUSH(&decoder->program, (Instruction){0});
    return false;
}

static int64_t target_offset(const Instruction *branch) {
    return branch->offset + 4 + 4 * (int64_t)branch->immediate;
}

// The code ends at the first instruction that does not fall through and that no branch jumps past.
static void decode_all(Decoder *decoder, size_t available) {
    Dispatch *dispatch = decoder->dispatch;
    ShaderCode *shader = &dispatch->shader;
    int64_t furthest = 0;
    bool goes_on = true;
    decoder->program.count = shader->word_count = 0;
    while (goes_on && shader->word_count + MAX_WORDS <= available) {
        memcpy(decoder->words, shader->code + shader->word_count, sizeof decoder->words);
        size_t first = decoder->program.count;
        goes_on = decode_words(decoder);
        for (size_t i = first; i < decoder->program.count; i++) {
            Instruction *instruction = &decoder->program.items[i];
            instruction->offset = (uint32_t)shader->word_count * 4;
            instruction->word_count = (uint8_t)(decoder->length + decoder->has_literal);
            if (decoder->unknown) {
                instruction->run = run_unknown;
                instruction->unknown = decoder->unknown;
                instruction->touched = 0;
            } else if (decoder->vgprs_named > dispatch->private_vgprs + dispatch->shared_vgprs) {
                instruction->run = run_past_vgprs;
            } else {
                uint32_t flags = instruction->op->flags;
                furthest = flags & JUMPS ? MAX(furthest, target_offset(instruction)) : furthest;
                goes_on = !(flags & ENDS_BLOCK) || furthest > instruction->offset;
            }
        }
        shader->word_count += decoder->length + decoder->has_literal;
    }
    // It stands for all that was not decoded, and so is named as the last that was.
    Instruction beyond = {.run = run_unknown, .unknown = "the code after this", .word_count = 1};
    if (decoder->program.count) {
        const Instruction *last = &decoder->program.items[decoder->program.count - 1];
        beyond = last->run == run_unknown ? *last : beyond;
        beyond.offset = last->offset;
    }
    VEC_PUSH(&decoder->program, beyond);
}

const Instruction *instruction_at(const ShaderCode *shader, uint64_t offset) {
    size_t low = 0;
    for (size_t high = shader->count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (shader->instructions[middle].offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &shader->instructions[low];
}

void decode_shader(Dispatch *dispatch, uint64_t address) {
    Chip *chip = dispatch->chip;
    ShaderCode *shader = &dispatch->shader;
    shader->address = gpu_address(address);
    shader->code = (uint32_t *)chip_bytes(chip, address, sizeof(uint32_t));
    if (!shader->code) {
        chip_fault(chip, FAULT_BAD_ACCESS, "a shader in unmapped memory",
                   "the shader at 0x%llx is not mapped", (unsigned long long)address);
    }
    const Mapping *mapping = chip_mapping(chip, address);
    size_t available = (mapping->address + mapping->size - shader->address) / sizeof(uint32_t);
    Decoder decoder = {.dispatch = dispatch, .generation = chip->generation};
    decode_all(&decoder, available);
    if (chip->link->inspect) {
        shader->instructions = decoder.program.items;
        shader->count = decoder.program.count;
        chip->link->inspect(shader->code, shader->word_count, shader);
        decode_all(&decoder, available);
    }
    size_t size = decoder.program.count * sizeof(Instruction);
    Instruction *instructions = memcpy(dispatch_alloc(chip, size), decoder.program.items, size);
    shader->instructions = instructions;
    shader->count = decoder.program.count;
    VEC_FREE(&decoder.program);
    for (Instruction *branch = instructions; branch < instructions + shader->count; branch++) {
        if (branch->run != run_unknown && branch->op->flags & JUMPS) {
            branch->target = instruction_at(shader, (uint64_t)target_offset(branch));
        }
    }
}

// The encodings of LDS, buffer, global and scratch instructions.
#include "backends/emulator/decode/decoder.h"

static uint32_t word_count(MemoryAccess access) {
    return (access.size + 3U) / 4;
}

void decode_ds(Decoder *decoder) {
    const uint32_t *words = decoder->words;
    uint32_t opcode_bit = decoder->generation == GFX9 ? 17 : 18;
    decoder->length = 2;
    const IsaOp *op = decoder_begin(decoder, ENCODING_DS, field(words[0], opcode_bit, 8));
    if (field(words[0], opcode_bit - 1, 1)) {
        decoder_lacks(decoder, "the global data share");
    }
    Instruction *instruction = &decoder->instruction;
    Operand *sources = instruction->sources;
    MemoryAccess access = op->access;
    uint32_t count = MAX(word_count(access), 1); // ops between lanes have no size
    instruction->immediate = (int32_t)field(words[0], 0, 16);
    if (!(access.flags & (ACCESS_NO_ADDRESS | ACCESS_BY_LANE))) {
        sources[SOURCE_ADDRESS] = vgpr_operand(decoder, field(words[1], 0, 8), 1);
    }
    if (access.flags & ACCESS_LOAD || op->result != TYPE_NO) {
        instruction->result = vgpr_operand(decoder, field(words[1], 24, 8),
                                           access.flags & ACCESS_TWO ? count * 2 : count);
    }
    if (access.flags & (ACCESS_STORE | ACCESS_ATOMIC) || op->sources[1] != TYPE_NO) {
        sources[SOURCE_DATA] = vgpr_operand(decoder, field(words[1], 8, 8), count);
    }
    bool compares = access.flags & ACCESS_ATOMIC && access.atomic == ATOMIC_COMPARE_SWAP;
    if (compares || (access.flags & ACCESS_ATOMIC && access.atomic == ATOMIC_MASK_OR) ||
        (access.flags & ACCESS_STORE && access.flags & ACCESS_TWO)) {
        sources[SOURCE_DATA_2] = vgpr_operand(decoder, field(words[1], 16, 8), count);
    }
    if (compares && decoder->generation < GFX11) { // there the expected value comes first
        Operand expected = sources[SOURCE_DATA];
        sources[SOURCE_DATA] = sources[SOURCE_DATA_2];
        sources[SOURCE_DATA_2] = expected;
    }
    decoder_emit(decoder);
}

// `returns` is the bit that asks an atomic for the old value.
static void add_data(Decoder *decoder, uint32_t data, uint32_t result, bool returns) {
    Instruction *instruction = &decoder->instruction;
    MemoryAccess access = instruction->op->access;
    uint32_t count = word_count(access);
    bool atomic = access.flags & ACCESS_ATOMIC;
    if (access.flags & ACCESS_LOAD || (atomic && returns)) {
        instruction->result = vgpr_operand(decoder, result, count);
    }
    if (access.flags & ACCESS_STORE || atomic) {
        instruction->sources[SOURCE_DATA] = vgpr_operand(
            decoder, data, atomic && access.atomic == ATOMIC_COMPARE_SWAP ? count * 2 : count);
    }
}

typedef struct {
    uint32_t opcode;
    uint32_t address;
    uint32_t data;
    uint32_t descriptor;
    uint32_t soffset;
    uint32_t offset;
    uint32_t offen_idxen; // a bit each
    bool returns;
    bool tfe_or_lds;
} BufferFields;

static BufferFields buffer_fields(Generation generation, const uint32_t *words) {
    if (generation == GFX12) {
        return (BufferFields){
            .opcode = field(words[0], 14, 8),
            .address = field(words[2], 0, 8),
            .data = field(words[1], 0, 8),
            .descriptor = field(words[1], 9, 7),
            .soffset = field(words[0], 0, 7),
            .offset = field(words[2], 8, 24),
            .offen_idxen = field(words[1], 30, 2),
            .returns = field(words[1], 20, 1),
            .tfe_or_lds = field(words[0], 22, 1),
        };
    }
    bool old = generation < GFX11;
    return (BufferFields){
        .opcode = field(words[0], 18, generation == GFX9 ? 7 : 8),
        .address = field(words[1], 0, 8),
        .data = field(words[1], 8, 8),
        .descriptor = field(words[1], 16, 5) * 4,
        .soffset = field(words[1], 24, 8),
        .offset = field(words[0], 0, 12),
        .offen_idxen = old ? field(words[0], 12, 2) : field(words[1], 22, 2),
        .returns = field(words[0], 14, 1),
        .tfe_or_lds =
            old ? field(words[1], 23, 1) || field(words[0], 16, 1) : field(words[1], 21, 1),
    };
}

void decode_mubuf(Decoder *decoder) {
    BufferFields fields = buffer_fields(decoder->generation, decoder->words);
    decoder->length = decoder->generation == GFX12 ? 3 : 2;
    decoder_begin(decoder, ENCODING_BU, fields.opcode);
    if (fields.tfe_or_lds) {
        decoder_lacks(decoder, "the tfe and lds bits");
    }
    Instruction *instruction = &decoder->instruction;
    Operand *sources = instruction->sources;
    instruction->immediate = (int32_t)fields.offset;
    instruction->offset_in_vgpr = fields.offen_idxen & 1;
    instruction->indexed = fields.offen_idxen & 2;
    if (fields.offen_idxen) {
        sources[SOURCE_ADDRESS] =
            vgpr_operand(decoder, fields.address, fields.offen_idxen == 3 ? 2 : 1);
    }
    sources[SOURCE_BASE] = source_operand(decoder, fields.descriptor, TYPE_U32);
    sources[SOURCE_BASE].count = 4;
    sources[SOURCE_SOFFSET] = source_operand(decoder, fields.soffset, TYPE_U32);
    add_data(decoder, fields.data, fields.data, fields.returns);
    decoder_emit(decoder);
}

typedef struct {
    uint32_t opcode;
    uint32_t segment;
    uint32_t address;
    uint32_t data;
    uint32_t result;
    uint32_t base;
    int32_t offset;
    bool returns;
    bool scratch_vgpr; // SVE, from gfx11 on
} FlatFields;

static FlatFields flat_fields(Generation generation, const uint32_t *words) {
    if (generation == GFX12) {
        return (FlatFields){
            .opcode = field(words[0], 14, 8),
            .segment = field(words[0], 24, 2),
            .address = field(words[2], 0, 8),
            .data = field(words[1], 23, 8),
            .result = field(words[1], 0, 8),
            .base = field(words[0], 0, 7),
            .offset = signed_field(words[2], 8, 24),
            .returns = field(words[1], 20, 1),
            .scratch_vgpr = field(words[1], 17, 1),
        };
    }
    return (FlatFields){
        .opcode = field(words[0], 18, 7),
        .segment = field(words[0], generation == GFX11 ? 16 : 14, 2),
        .address = field(words[1], 0, 8),
        .data = field(words[1], 8, 8),
        .result = field(words[1], 24, 8),
        .base = field(words[1], 16, 7),
        .offset = signed_field(words[0], 0, generation == GFX10 ? 12 : 13),
        .returns = field(words[0], generation == GFX11 ? 14 : 16, 1),
        .scratch_vgpr = field(words[1], 23, 1),
    };
}

void decode_flat(Decoder *decoder) {
    enum {
        SEGMENT_SCRATCH = 1,
        SEGMENT_GLOBAL = 2,
        BASE_OFF = 0x7f, // on gfx10 it turns a scratch access's VGPR off too
    };
    Generation generation = decoder->generation;
    FlatFields fields = flat_fields(generation, decoder->words);
    bool scratch = fields.segment == SEGMENT_SCRATCH;
    decoder->length = generation == GFX12 ? 3 : 2;
    if (!scratch && fields.segment != SEGMENT_GLOBAL) {
        decoder_lacks(decoder, "flat addresses");
    }
    decoder_begin(decoder, scratch ? ENCODING_SR : ENCODING_GL, fields.opcode);
    Instruction *instruction = &decoder->instruction;
    Operand *sources = instruction->sources;
    instruction->immediate = fields.offset;
    if (fields.base != BASE_OFF) {
        sources[SOURCE_BASE] = source_operand(decoder, fields.base, scratch ? TYPE_U32 : TYPE_U64);
    }
    bool based = sources[SOURCE_BASE].file == FILE_SCALAR;
    if (generation < GFX11) {
        fields.scratch_vgpr = !based && (generation == GFX9 || fields.base != BASE_OFF);
    }
    if (!scratch || fields.scratch_vgpr) {
        sources[SOURCE_ADDRESS] = vgpr_operand(decoder, fields.address, scratch || based ? 1 : 2);
    }
    add_data(decoder, fields.data, fields.result, fields.returns);
    decoder_emit(decoder);
}

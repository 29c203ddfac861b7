#include "backends/emulator/run/features.h"

typedef enum {
    MASK_FULL,
    MASK_EMPTY,
    MASK_ONE_LANE,
    MASK_ONE_HALF, // of a wave64, which has lanes in no other
    MASK_WITH_FIRST,
    MASK_WITHOUT_FIRST,
    MASK_SHAPE_COUNT,
} MaskShape;

typedef enum {
    SPILLS_TO_SCRATCH = 1 << 0, // or has an array there
    SPILLS_TO_LDS = 1 << 1,
    SPILLS_TO_LANES = 1 << 2, // SGPRs, into a VGPR's
} Spill;

typedef enum {
    KIND_FORM_AND_MASK,
    KIND_NEIGHBOURS,
    KIND_AMID_SPILLS,
} FeatureKind;

enum {
    CROWDED_SGPR = 96, // a shader that comes to this one has about run out
};

void features_start(Dispatch *dispatch) {
    dispatch->masks_seen = dispatch_alloc(dispatch->chip, dispatch->shader.count);
}

static MaskShape mask_shape(uint64_t exec, uint32_t size) {
    if (exec == UINT64_MAX >> (MAX_LANES - size)) {
        return MASK_FULL;
    }
    if ((exec & (exec - 1)) == 0) {
        return exec ? MASK_ONE_LANE : MASK_EMPTY;
    }
    if (size == MAX_LANES && (exec >> HALF_LANES == 0 || exec << HALF_LANES == 0)) {
        return MASK_ONE_HALF;
    }
    return exec & 1 ? MASK_WITH_FIRST : MASK_WITHOUT_FIRST;
}

void features_step(const Wave *wave, const Instruction *instruction) {
    const Dispatch *dispatch = wave->dispatch;
    dispatch->masks_seen[instruction - dispatch->shader.instructions] |=
        (uint8_t)(1U << mask_shape(wave_exec(wave), wave->size));
}

static uint64_t mix(uint64_t hash, uint64_t more) {
    return random_next(&(Random){hash * 0x100000001b3 + more});
}

static const Dpp *dpp_of(const Instruction *instruction) {
    bool is_vector = instruction->encoding >= ENCODING_V1 && instruction->encoding <= ENCODING_VP;
    return is_vector ? instruction->dpp : NULL;
}

// The opcode, and whether it crosses lanes or takes parts of registers.
static uint64_t hash_opcode(const Instruction *instruction, Generation generation) {
    uint64_t parts = instruction->result.shift;
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        parts |= instruction->sources[i].shift;
    }
    uint64_t opcode =
        mix(instruction->op->opcodes[generation],
            instruction->op->variants ? instruction->options >> OPTION_VARIANT_SHIFT : 0);
    return mix(opcode, (dpp_of(instruction) ? 1U : 0U) | (parts ? 2U : 0U));
}

static uint64_t hash_operand(uint64_t hash, const Operand *operand) {
    return mix(hash, (uint64_t)operand->file << 32 | (uint64_t)operand->modifiers << 16 |
                         (uint64_t)operand->shift << 8 | operand->width);
}

// All but the numbers of its registers and the values of its constants.
static uint64_t hash_form(const Instruction *instruction, Generation generation) {
    const Dpp *dpp = dpp_of(instruction);
    uint64_t hash = mix(hash_opcode(instruction, generation), instruction->encoding);
    hash = mix(hash, (uint64_t)instruction->options << 8 | instruction->output_modifier);
    hash = hash_operand(mix(hash, dpp ? dpp->kind : 0), &instruction->result);
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        hash = hash_operand(hash, &instruction->sources[i]);
    }
    return hash;
}

// A set of Spill.
static uint32_t spills_of(const Dispatch *dispatch) {
    uint32_t spills = dispatch->scratch_size > 0 ? SPILLS_TO_SCRATCH : 0;
    bool crowded = false;
    bool writes_lanes = false;
    const ShaderCode *shader = &dispatch->shader;
    for (size_t i = 0; i < shader->count && shader->instructions[i].op; i++) {
        const Instruction *at = &shader->instructions[i];
        const Operand *result = &at->result;
        spills |= at->op->access.flags & ACCESS_BY_LANE ? SPILLS_TO_LDS : 0;
        crowded |= result->file == FILE_SCALAR && result->number >= CROWDED_SGPR &&
                   result->number < SGPR_VCC;
        writes_lanes = writes_lanes || (crowded && strcmp(at->op->name, "v_writelane_b32") == 0);
    }
    return spills | (writes_lanes ? SPILLS_TO_LANES : 0);
}

static void add(CodeFeatures *features, FeatureKind kind, uint64_t first, uint64_t second) {
    if (features->count < MOST_CODE_FEATURES) {
        features->items[features->count++] =
            (uint32_t)(mix(mix(first, kind), second) % CODE_FEATURE_SLOTS);
    }
}

void features_finish(const Dispatch *dispatch) {
    CodeFeatures *features = dispatch->chip->link->features;
    Generation generation = dispatch->chip->generation;
    uint32_t spills = spills_of(dispatch);
    uint64_t before = 0;
    features->instructions += dispatch->shader.count;
    for (size_t i = 0; i < dispatch->shader.count; i++) {
        const Instruction *instruction = &dispatch->shader.instructions[i];
        if (!dispatch->masks_seen[i]) {
            before = 0;
            continue;
        }
        uint64_t opcode = hash_opcode(instruction, generation);
        uint64_t form = mix(hash_form(instruction, generation), dispatch->wave_size);
        FOR_EACH_BIT (shape, dispatch->masks_seen[i]) {
            add(features, KIND_FORM_AND_MASK, form, shape);
        }
        add(features, KIND_NEIGHBOURS, before, opcode);
        if (spills) {
            add(features, KIND_AMID_SPILLS, opcode, spills);
        }
        before = opcode;
    }
}

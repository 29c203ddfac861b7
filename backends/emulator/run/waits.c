#include "backends/emulator/run/waits.h"

static const char *const COUNTER_NAMES[] = {
    [COUNTER_VMEM] = "a vector memory load",
    [COUNTER_LDS] = "an LDS op",
    [COUNTER_SMEM] = "a scalar load",
};

uint64_t register_hash(const Operand *operand) {
    enum {
        VECTOR_BITS = 40,
        SCALAR_BITS = 24
    };
    uint64_t hash = 0;
    for (uint32_t number = operand->number; number < operand->number + operand->count; number++) {
        if (operand->file == FILE_VECTOR) {
            hash |= UINT64_C(1) << number % VECTOR_BITS;
        } else if (operand->file == FILE_SCALAR && number < SGPR_SCC) {
            hash |= UINT64_C(1) << (VECTOR_BITS + number % SCALAR_BITS);
        }
    }
    return hash;
}

void waits_issue(Wave *wave, const Instruction *instruction, WaitCounter counter) {
    uint64_t sequence = ++wave->issued[counter];
    if (instruction->result.file == FILE_NONE) {
        return;
    }
    if (wave->pending_count == MAX_PENDING) { // no counter is so wide: hardware would have stalled
        memmove(wave->pending, wave->pending + 1, --wave->pending_count * sizeof *wave->pending);
    }
    wave->pending[wave->pending_count++] =
        (PendingLoad){instruction, wave_exec(wave), sequence, counter};
    wave->awaited |= instruction->result_hash;
}

// Scalar loads return in any order, so only a count of 0 covers one. The others return in order.
void waits_drain(Wave *wave, WaitCounts counts) {
    if (counts.most[COUNTER_SMEM] > 0) {
        counts.most[COUNTER_SMEM] = NO_WAIT;
    }
    uint32_t kept = 0;
    wave->awaited = 0;
    for (uint32_t i = 0; i < wave->pending_count; i++) {
        PendingLoad pending = wave->pending[i];
        if (wave->issued[pending.counter] - pending.sequence < counts.most[pending.counter]) {
            wave->pending[kept++] = pending;
            wave->awaited |= pending.load->result_hash;
        }
    }
    wave->pending_count = kept;
}

static bool overlaps(const Operand *a, const Operand *b) {
    return a->file == b->file && a->number < b->number + b->count &&
           b->number < a->number + a->count;
}

// A select uses each of its values only in the lanes that choose it. A shuffle fills shared VGPRs
// from every lane of a half, and then drops what came from the inactive ones.
static uint64_t lanes_read(const Wave *wave, const Instruction *instruction, size_t source) {
    if (instruction->unshared) {
        return 0;
    }
    const Operand *condition = &instruction->sources[2];
    uint64_t lanes = wave_exec(wave);
    if (condition->type == TYPE_BIT && !(instruction->op->flags & WRITES_MASK)) {
        lanes &= source == 0 ? ~scalar_pair(wave, condition) : scalar_pair(wave, condition);
    }
    return lanes;
}

static bool returns_after(const Instruction *instruction, const PendingLoad *pending) {
    Encoding encoding = instruction->encoding;
    return pending->counter == COUNTER_LDS
               ? encoding == ENCODING_DS
               : pending->counter == COUNTER_VMEM && encoding >= ENCODING_BU;
}

static _Noreturn void report(const Wave *wave, const Instruction *instruction, const char *verb,
                             const Operand *operand, const PendingLoad *pending) {
    char key[sizeof(((ChipFault *)0)->key)];
    snprintf(key, sizeof key, "%s the result of %s before its wait", verb,
             COUNTER_NAMES[pending->counter]);
    wave_fault(wave, instruction, FAULT_EARLY_USE, key, "%s %c%u before a wait has covered %s",
               verb, operand->file == FILE_VECTOR ? 'v' : 's',
               MAX(operand->number, pending->load->result.number),
               instruction_text(wave->dispatch, pending->load).text);
}

// A VGPR is pending only in the lanes that loaded it: the other arm of a branch may use it freely.
void waits_check(const Wave *wave, const Instruction *instruction) {
    for (uint32_t i = 0; i < wave->pending_count; i++) {
        const PendingLoad *pending = &wave->pending[i];
        if (!(pending->load->result_hash & instruction->touched)) {
            continue;
        }
        const Operand *filled = &pending->load->result;
        bool scalar = filled->file == FILE_SCALAR;
        for (size_t s = 0; s < SOURCE_COUNT; s++) {
            if (overlaps(&instruction->sources[s], filled) &&
                (scalar || lanes_read(wave, instruction, s) & pending->lanes)) {
                report(wave, instruction, "reads", &instruction->sources[s], pending);
            }
        }
        if (overlaps(&instruction->result, filled) && !returns_after(instruction, pending) &&
            (scalar || wave_exec(wave) & pending->lanes)) {
            report(wave, instruction, "overwrites", &instruction->result, pending);
        }
        if (overlaps(&instruction->mask_result, filled)) {
            report(wave, instruction, "overwrites", &instruction->mask_result, pending);
        }
    }
}

// Finds what only right values keep safe in a program.
#include "oracle/code/regions.h"

static bool is_unforced_access(const Op *op) {
    bool accesses = op->kind == OP_LOAD || op->kind == OP_STORE || op->kind == OP_ATOMIC ||
                    (op->kind == OP_REQUIRE && op->code == NOTE_OUT_OF_BOUNDS);
    return accesses && !op->forced;
}

Hazards code_hazards(const Code *code) {
    Hazards hazards = {0};
    FOR_EACH (routine, &code->routines) {
        for (uint32_t i = 0; i < (*routine)->cfg.count; i++) {
            const CodeBlock *block = &(*routine)->blocks[i];
            if (block->node->continue_target && loop_bound(code, block) == 0) {
                VEC_PUSH(&hazards.uncounted_loops, block->node->block->label->id);
            }
            FOR_EACH_OP (op, block) {
                hazards.unforced_accesses += is_unforced_access(op);
            }
        }
    }
    return hazards;
}

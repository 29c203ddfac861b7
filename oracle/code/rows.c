// Gives each slot a row of the machine's storage. Slots share rows wherever they can, so that a
// run stays in the processor's nearest cache however long the program is.
#include "oracle/code/code.h"

#include <xxhash.h>

typedef struct {
    const CodeBlock *block; // that writes it
    const Op *last;         // to use it; NULL for the block's terminator
    bool read;
    bool lasting; // it may be wanted outside its block
} Life;

typedef struct {
    const Code *code;
    Life *lives; // by slot
    RowPlan plan;
    Words temporaries; // the rows that the blocks of one routine share
    Words vacant;      // those of them that hold nothing now
} Planner;

typedef void VisitSlot(Planner *planner, const CodeBlock *block, const Op *op, Slot slot);

static void visit_operands(Planner *planner, const CodeBlock *block, const Op *op,
                           VisitSlot *visit) {
    const Slot named[] = {op->a, op->b, op->c, op->root};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        visit(planner, block, op, named[i]);
    }
    for (uint32_t i = 0; i < op->value_count; i++) {
        visit(planner, block, op, op->values[i]);
    }
    for (size_t i = 0; op->site && i < COUNT_OF(op->site->partition); i++) {
        visit(planner, block, op, op->site->partition[i]);
    }
}

static void visit_results(Planner *planner, const CodeBlock *block, const Op *op,
                          VisitSlot *visit) {
    for (uint32_t i = 0; i < op->result_count; i++) {
        visit(planner, block, op, op->result + i);
    }
}

static void note_read(Planner *planner, const CodeBlock *block, const Op *op, Slot slot) {
    Life *life = &planner->lives[slot];
    life->lasting |= life->block != block;
    life->read = true;
    life->last = op;
}

static void note_write(Planner *planner, const CodeBlock *block, const Op *op, Slot slot) {
    Life *life = &planner->lives[slot];
    life->lasting |= life->block != NULL;
    life->block = block;
    life->last = op;
}

static void keep_slots(Planner *planner, Slot first, uint32_t count) {
    for (Slot slot = first; slot < first + count; slot++) {
        planner->lives[slot].lasting = true;
    }
}

static void find_lives(Planner *planner) {
    FOR_EACH (routine, &planner->code->routines) {
        for (uint32_t i = 0; i < (*routine)->cfg.count; i++) {
            const CodeBlock *block = &(*routine)->blocks[i];
            FOR_EACH_OP (op, block) {
                visit_operands(planner, block, op, note_read);
                visit_results(planner, block, op, note_write);
            }
            note_read(planner, block, NULL, block->selector);
        }
        keep_slots(planner, (*routine)->result, (*routine)->result_slots);
    }
    FOR_EACH (object, &planner->code->objects) {
        if (object->kind == STORE_SLOTS) {
            keep_slots(planner, object->first, object->size / SCALAR_STRIDE);
        }
    }
}

static bool is_temporary(const Life *life) {
    return life->block && !life->lasting;
}

static void occupy(Planner *planner, const CodeBlock *block, const Op *op, Slot slot) {
    (void)block;
    (void)op;
    if (!is_temporary(&planner->lives[slot])) {
        return;
    }
    if (planner->vacant.count == 0) {
        VEC_PUSH(&planner->temporaries, planner->plan.count);
        VEC_PUSH(&planner->vacant, planner->plan.count++);
    }
    planner->plan.rows[slot] = planner->vacant.items[--planner->vacant.count];
}

static void vacate(Planner *planner, const CodeBlock *block, const Op *op, Slot slot) {
    Life *life = &planner->lives[slot];
    if (is_temporary(life) && life->block == block && life->last == op) {
        life->last = NULL; // the op may name it twice
        VEC_PUSH(&planner->vacant, planner->plan.rows[slot]);
    }
}

// A call comes in the middle of a block, so each routine has rows of its own.
static void place_temporaries(Planner *planner, const Routine *routine) {
    planner->temporaries.count = 0;
    for (uint32_t i = 0; i < routine->cfg.count; i++) {
        const CodeBlock *block = &routine->blocks[i];
        planner->vacant.count = 0;
        VEC_APPEND(&planner->vacant, planner->temporaries.items, planner->temporaries.count);
        FOR_EACH_OP (op, block) {
            visit_results(planner, block, op, occupy);
            visit_operands(planner, block, op, vacate);
            visit_results(planner, block, op, vacate);
        }
    }
}

// Equal constants share a row. Those that no op reads stay in row 0, with slot 0.
static void place_lasting(Planner *planner) {
    const SlotInfo *slots = planner->code->slots.items;
    size_t capacity = 2 * planner->code->slots.count;
    Slot *constants = mem_zeroed(capacity, sizeof *constants); // hashed by value
    uint32_t *rows = planner->plan.rows;
    for (Slot slot = 1; slot < planner->code->slots.count; slot++) {
        const SlotInfo *info = &slots[slot];
        if (info->constant && planner->lives[slot].read) {
            size_t place = XXH3_64bits(&info->low, sizeof info->low) % capacity;
            while (constants[place] && slots[constants[place]].low != info->low) {
                place = (place + 1) % capacity;
            }
            rows[slot] = constants[place] ? rows[constants[place]] : planner->plan.count++;
            constants[place] = slot;
        } else if (!info->constant && !is_temporary(&planner->lives[slot])) {
            rows[slot] = planner->plan.count++;
        }
    }
    free(constants);
}

RowPlan plan_rows(const Code *code) {
    Planner planner = {code, mem_zeroed(code->slots.count, sizeof(Life)),
                       .plan = {mem_zeroed(code->slots.count, sizeof(uint32_t)), .count = 1}};
    find_lives(&planner);
    place_lasting(&planner);
    planner.plan.lasting = planner.plan.count;
    FOR_EACH (routine, &code->routines) {
        place_temporaries(&planner, *routine);
    }
    free(planner.lives);
    VEC_FREE(&planner.temporaries);
    VEC_FREE(&planner.vacant);
    return planner.plan;
}

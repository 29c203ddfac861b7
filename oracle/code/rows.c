#include "oracle/code/rows.h"

#include <xxhash.h>

typedef struct {
    const CodeBlock *born; // the first block to write it
    const CodeBlock *used; // the last block to read or write it
    const Op *last;        // in that block; NULL for the terminator
    Slot next_starting;    // in the lists of place_spanning
    Slot next_ending;
} Life;

typedef struct {
    const Code *code;
    Life *lives; // by slot
    RowPlan plan;
    const CodeBlock *block; // being visited
    Words temporaries;      // the rows that one routine has for values that die within their block
    Words vacant;
} Planner;

static void note_read(void *context, const Op *op, Slot slot) {
    Planner *planner = context;
    Life *life = &planner->lives[slot];
    planner->plan.slots[slot].pinned |=
        !life->born || life->born->routine != planner->block->routine;
    life->used = planner->block;
    life->last = op;
}

static void note_uses(Planner *planner, const CodeBlock *block) {
    planner->block = block;
    FOR_EACH_OP (op, block) {
        op_visit_operands(op, note_read, planner);
        for (Slot slot = op->result; slot < op->result + op->result_count; slot++) {
            Life *life = &planner->lives[slot];
            life->born = life->born ? life->born : block;
            note_read(planner, op, slot);
        }
    }
    note_read(planner, NULL, block->selector);
}

static void pin_slots(Planner *planner, Slot first, uint32_t count) {
    for (Slot slot = first; slot < first + count; slot++) {
        planner->plan.slots[slot].pinned = true;
    }
}

static void find_lives(Planner *planner) {
    FOR_EACH (routine, &planner->code->routines) {
        for (uint32_t i = 0; i < (*routine)->cfg.count; i++) {
            note_uses(planner, &(*routine)->blocks[i]);
        }
        pin_slots(planner, (*routine)->result, (*routine)->result_slots);
    }
    FOR_EACH (object, &planner->code->objects) {
        if (object->kind == STORE_SLOTS) {
            pin_slots(planner, object->first, object->size / SCALAR_STRIDE);
        }
    }
}

// A value from before a loop is needed in every iteration.
static uint32_t last_block(const Life *life) {
    const Routine *routine = life->used->routine;
    uint32_t last = life->used->index;
    for (const CfgNode *header = life->used->node;
         header && header->order > life->born->node->order; header = header->parent) {
        if (header->continue_target) {
            last = MAX(last, block_of(routine, header->merge)->index);
        }
    }
    return last;
}

static uint32_t take_row(Planner *planner) {
    Words *vacant = &planner->vacant;
    return vacant->count > 0 ? vacant->items[--vacant->count] : planner->plan.count++;
}

// Values that outlive their block. Writes leave inactive lanes alone, and each lane goes through
// the blocks in order but for back edges, so this is a compiler's linear scan.
static void place_spanning(Planner *planner) {
    const Code *code = planner->code;
    Tenancy *tenancies = planner->plan.slots;
    Slot *starting = mem_zeroed(code->block_count, sizeof *starting);
    Slot *ending = mem_zeroed(code->block_count, sizeof *ending);
    for (Slot slot = 1; slot < code->slots.count; slot++) {
        Life *life = &planner->lives[slot];
        if (!tenancies[slot].pinned && life->born != life->used) {
            tenancies[slot] = (Tenancy){.first = life->born->index, .last = last_block(life)};
            life->next_starting = starting[tenancies[slot].first];
            life->next_ending = ending[tenancies[slot].last];
            starting[tenancies[slot].first] = ending[tenancies[slot].last] = slot;
        }
    }
    FOR_EACH (routine, &code->routines) {
        planner->vacant.count = 0;
        for (uint32_t i = 0; i < (*routine)->cfg.count; i++) {
            uint32_t block = (*routine)->blocks[i].index;
            for (Slot slot = starting[block]; slot; slot = planner->lives[slot].next_starting) {
                tenancies[slot].row = take_row(planner);
            }
            for (Slot slot = ending[block]; slot; slot = planner->lives[slot].next_ending) {
                VEC_PUSH(&planner->vacant, tenancies[slot].row);
            }
        }
    }
    free(starting);
    free(ending);
}

static bool is_temporary(const Planner *planner, Slot slot) {
    const Life *life = &planner->lives[slot];
    return !planner->plan.slots[slot].pinned && life->born == life->used;
}

static void occupy(Planner *planner, uint32_t block, Slot slot) {
    Tenancy *tenancy = &planner->plan.slots[slot];
    if (is_temporary(planner, slot) && tenancy->row == 0) {
        if (planner->vacant.count == 0) {
            VEC_PUSH(&planner->temporaries, planner->plan.count);
        }
        *tenancy = (Tenancy){take_row(planner), .first = block, .last = block};
    }
}

static void vacate(void *context, const Op *op, Slot slot) {
    Planner *planner = context;
    Life *life = &planner->lives[slot];
    if (is_temporary(planner, slot) && life->last == op) {
        life->last = NULL; // the op may name it twice
        VEC_PUSH(&planner->vacant, planner->plan.slots[slot].row);
    }
}

// A call comes in the middle of a block, so each routine has rows of its own.
static void place_temporaries(Planner *planner, const Routine *routine) {
    planner->temporaries.count = 0;
    for (const CodeBlock *block = routine->blocks; block < routine->blocks + routine->cfg.count;
         block++) {
        planner->vacant.count = 0;
        VEC_APPEND(&planner->vacant, planner->temporaries.items, planner->temporaries.count);
        FOR_EACH_OP (op, block) {
            for (uint32_t i = 0; i < op->result_count; i++) {
                occupy(planner, block->index, op->result + i);
            }
            op_visit_operands(op, vacate, planner);
            for (uint32_t i = 0; i < op->result_count; i++) {
                vacate(planner, op, op->result + i);
            }
        }
    }
}

// Equal constants share a row. Slots that no op names stay in row 0, with slot 0.
static void place_pinned(Planner *planner) {
    const SlotInfo *slots = planner->code->slots.items;
    size_t capacity = 2 * planner->code->slots.count;
    Slot *constants = mem_zeroed(capacity, sizeof *constants); // hashed by value
    Tenancy *tenancies = planner->plan.slots;
    for (Slot slot = 1; slot < planner->code->slots.count; slot++) {
        const SlotInfo *info = &slots[slot];
        if (tenancies[slot].pinned && info->constant) {
            size_t place = XXH3_64bits(&info->low, sizeof info->low) % capacity;
            while (constants[place] && slots[constants[place]].low != info->low) {
                place = (place + 1) % capacity;
            }
            tenancies[slot].row =
                constants[place] ? tenancies[constants[place]].row : planner->plan.count++;
            constants[place] = slot;
        } else if (tenancies[slot].pinned) {
            tenancies[slot].row = planner->plan.count++;
        }
    }
    free(constants);
}

RowPlan plan_rows(const Code *code) {
    Planner planner = {code, mem_zeroed(code->slots.count, sizeof(Life)),
                       .plan = {mem_zeroed(code->slots.count, sizeof(Tenancy)), .count = 1}};
    find_lives(&planner);
    place_pinned(&planner);
    place_spanning(&planner);
    planner.plan.lasting = planner.plan.count;
    FOR_EACH (routine, &code->routines) {
        place_temporaries(&planner, *routine);
    }
    free(planner.lives);
    VEC_FREE(&planner.temporaries);
    VEC_FREE(&planner.vacant);
    return planner.plan;
}

void row_plan_free(RowPlan *plan) {
    free(plan->slots);
}

// Which ops can affect a branch: the backward slice of the branches.
#include "oracle/code/analyses.h"

typedef struct {
    const Code *code;
    bool *slots;
    bool *buffers;   // by object: an op of the slice reads it
    bool any_buffer; // one reads through a pointer that could lead anywhere
    bool changed;
} Slice;

static void mark(Slice *slice, bool *flag) {
    slice->changed |= !*flag;
    *flag = true;
}

// NULL unless the op's pointer surely leads into one buffer.
static bool *buffer_flag(const Slice *slice, const Op *op) {
    const Object *object = code_object_at(slice->code, op->root);
    bool single = object && object->kind == STORE_BUFFER && object->elements == 1;
    return single ? &slice->buffers[object->memory] : NULL;
}

static bool can_feed_branch(const Slice *slice, const Op *op) {
    if (op->kind == OP_STORE) {
        const bool *read = buffer_flag(slice, op);
        return !read || *read || slice->any_buffer;
    }
    bool needed = op->kind == OP_ATOMIC || op->kind == OP_CALL ||
                  (op->result_count == 0 && (op->kind == OP_BARRIER || op->site));
    for (uint32_t i = 0; i < op->result_count; i++) {
        needed |= slice->slots[op->result + i];
    }
    return needed;
}

static void add_operand(void *slice, const Op *op, Slot slot) {
    (void)op;
    mark(slice, &((Slice *)slice)->slots[slot]);
}

static void add_read(Slice *slice, const Op *op) {
    const Object *object = code_object_at(slice->code, op->root);
    bool *read = buffer_flag(slice, op);
    if (read || !object || object->kind == STORE_BUFFER) {
        mark(slice, read ? read : &slice->any_buffer);
    }
    FOR_EACH (variable, &slice->code->objects) {
        bool reached = variable->kind == STORE_SLOTS && (!object || variable == object);
        for (uint32_t i = 0; reached && i < variable->size / SCALAR_STRIDE; i++) {
            mark(slice, &slice->slots[variable->first + i]);
        }
    }
}

static void add_block(Slice *slice, const CodeBlock *block, bool *feeds_branch) {
    mark(slice, &slice->slots[block->selector]);
    for (uint32_t i = block->op_count; i-- > 0;) {
        const Op *op = &block->ops[i];
        if (!feeds_branch[op->index] && can_feed_branch(slice, op)) {
            feeds_branch[op->index] = true;
            op_visit_operands(op, add_operand, slice);
            if (op->kind == OP_LOAD || op->kind == OP_ATOMIC) {
                add_read(slice, op);
            }
        }
    }
}

bool *find_branch_inputs(const Code *code) {
    bool *feeds_branch = mem_zeroed(code->op_count, sizeof *feeds_branch);
    Slice slice = {code, mem_zeroed(code->slots.count, sizeof(bool)),
                   mem_zeroed(code->objects.count, sizeof(bool)), .changed = true};
    while (slice.changed) {
        slice.changed = false;
        FOR_EACH (routine, &code->routines) {
            for (uint32_t i = (*routine)->cfg.count; i-- > 0;) {
                add_block(&slice, &(*routine)->blocks[i], feeds_branch);
            }
        }
    }
    free(slice.slots);
    free(slice.buffers);
    return feeds_branch;
}

#include "triage/reduce/substitute.h"

#include "triage/reduce/lane_data.h"

static Id varied_input(Candidate *candidate, Builder *builder, ValueType type) {
    size_t count = (size_t)type.components * candidate->reducer->invocations;
    uint32_t width = scalar_bits(type.scalar);
    uint64_t *values = mem_zeroed(count, sizeof *values);
    Random random = {1};
    for (size_t i = 0; i < count; i++) {
        values[i] = random_next(&random) & bits_mask(width);
        if (scalar_is_float(type.scalar)) {
            // Sums and products of these are exact.
            static const double POWERS[] = {1, -1, 2, -2, 0.5, -0.5};
            values[i] = float_to_bits(POWERS[values[i] % COUNT_OF(POWERS)], width);
        }
    }
    Id input = lane_input(candidate, builder, type, values);
    free(values);
    return input;
}

// Made as early as it can be, so that an optimiser is as free to move the new op as the old.
static Id make_value(Candidate *candidate, const Inst *inst, Id old, ValueType type,
                     OperandSource source) {
    Module *module = candidate->module;
    Builder builder = edit_top(module, inst->block->function->first);
    if (source == SOURCE_LANE) {
        return edit_convert(&builder, lane_index(candidate, &builder), type);
    }
    if (source == SOURCE_BITS) {
        return varied_input(candidate, &builder, type);
    }
    if (old == 0 || value_is_constant(module, old)) {
        return edit_one(module, type);
    }
    Inst *def = module_def(module, old);
    builder = def->block ? edit_after(module, def) : builder;
    return edit_convert(&builder, old, type);
}

// Likewise, each use gets its own conversion, as late as can be.
static void convert_for_uses(Module *module, Inst *old, Id result) {
    ValueType type = TYPE_U32;
    value_type_of(module, old->id, &type);
    Insts insts = inspect_all(module);
    FOR_EACH (user, &insts) {
        for (uint32_t i = 0; (*user)->block && i < (*user)->count; i++) {
            if ((*user)->operands[i].is_id && inst_word(*user, i) == old->id) {
                Builder builder = edit_at_use(module, *user, i);
                (*user)->operands[i].word = edit_convert(&builder, result, type);
            }
        }
    }
    VEC_FREE(&insts);
    inst_remove(module, old);
}

bool substitute(Candidate *candidate, Inst *inst, GroupCall call, OperandSource source,
                bool as_output) {
    Module *module = candidate->module;
    const GroupOpInfo *info = group_op_info(call.op);
    if (inst->id == 0 || !(info->scalars & SCALAR_BIT(call.type.scalar)) ||
        !(group_op_forms(call.op) & FORM_BIT(call.form)) ||
        ((as_output || source != SOURCE_OWN) && !reducer_has_lanes(candidate->reducer))) {
        return false;
    }
    if (as_output) {
        edit_erase_outputs(module, NULL);
    }
    Insts duplicates = inspect_duplicates(module, inst);
    GroupCall previous = {0};
    FOR_EACH (duplicate, &duplicates) {
        GroupCall old;
        group_call_read(module, *duplicate, &old);
        if (duplicate == duplicates.items || old.value != previous.value) {
            call.value = info->shape != SHAPE_ELECT
                             ? make_value(candidate, *duplicate, old.value, call.type, source)
                             : 0;
        }
        previous = old;
        call.index = info->index == INDEX_NONE ? 0
                     : call.op == old.op       ? old.index
                                               : declare_u32(module, 1);
        call.grouping = call.form >= FORM_CLUSTERED ? old.grouping : 0;
        Builder builder = builder_before(module, *duplicate);
        call.written =
            call.op == old.op && old.written ? edit_convert(&builder, old.written, call.type) : 0;
        Id result = build_group_call(&builder, &call);
        if (as_output) {
            lane_output(candidate, &builder, result);
        }
        convert_for_uses(module, *duplicate, result);
    }
    VEC_FREE(&duplicates);
    return true;
}

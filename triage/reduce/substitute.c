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

static Id make_value(Candidate *candidate, Builder *builder, const GroupCall *old, ValueType type,
                     Source source) {
    if (source == SOURCE_OWN) {
        return old->value != 0 ? edit_convert(builder, old->value, type)
                               : declare_constant(builder->module, type, 1);
    }
    if (source == SOURCE_LANE) {
        return edit_convert(builder, lane_index(builder), type);
    }
    return varied_input(candidate, builder, type);
}

bool substitute(Candidate *candidate, Inst *inst, GroupCall call, Source source, bool as_output) {
    Module *module = candidate->module;
    const GroupOpInfo *info = group_op_info(call.op);
    GroupCall old;
    if (inst->id == 0 || !group_call_read(module, inst, &old) ||
        !(info->scalars & SCALAR_BIT(call.type.scalar)) ||
        !(group_op_forms(call.op) & FORM_BIT(call.form)) ||
        ((as_output || source != SOURCE_OWN) && !reducer_has_lanes(candidate->reducer))) {
        return false;
    }
    if (as_output) {
        edit_erase_outputs(module, NULL);
        group_call_read(module, inst, &old);
    }
    Builder builder = builder_before(module, inst);
    if (info->shape != SHAPE_ELECT) {
        call.value = make_value(candidate, &builder, &old, call.type, source);
    }
    if (info->index != INDEX_NONE && call.index == 0) {
        call.index = declare_u32(module, 1);
    }
    Id result = build_group_call(&builder, &call);
    if (as_output) {
        lane_output(candidate, &builder, result);
    }
    edit_replace(module, inst, edit_convert(&builder, result, group_call_result_type(&old)));
    return true;
}

#include "generator/wrappers.h"

Id gen_wrapped_call(Generator *gen, GroupCall call) {
    Module *module = gen->builder.module;
    Id *const operands[] = {&call.value, &call.written, &call.index, &call.grouping};
    Id *passed[COUNT_OF(operands)];
    Id types[COUNT_OF(operands)];
    Operand arguments[1 + COUNT_OF(operands)];
    size_t count = 0;
    // Constants stay where they are, since some operands have to be constants.
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        const Inst *def = module_def(module, *operands[i]);
        if (def && def->list != &module->sections[SECTION_GLOBALS]) {
            passed[count] = operands[i];
            types[count++] = def->type;
            arguments[count] = ID(def->id);
        }
    }
    Id type = type_id(gen, group_call_result_type(&call));
    Id parameters[COUNT_OF(operands)];
    Builder wrapper = builder_new_function(module, type, types, count, parameters);
    for (size_t i = 0; i < count; i++) {
        *passed[i] = parameters[i];
    }
    Id result = build_group_call(&wrapper, &call);
    EMIT(&wrapper, SpvOpReturnValue, ID(result));
    gen->instructions += 3; // its label, the op and the return
    arguments[0] = ID(wrapper.block->function->def->id);
    return build(&gen->builder, SpvOpFunctionCall, type, arguments, 1 + count)->id;
}

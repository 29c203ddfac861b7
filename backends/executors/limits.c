#include "backends/executors/limits.h"

#include "program/reflect.h"

double limit_array_length(const Module *module, const Case *test, const Inst *array) {
    uint64_t length = 1;
    return reflect_constant(module, test, inst_word(array, 1), &length) ? (double)length : 1;
}

// Of a type in shared memory, without padding.
static double packed_size(const Module *module, const Case *test, Id id) {
    const Inst *type = module_def(module, id);
    switch (type->op) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return inst_word(type, 0) / 8.0;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return inst_word(type, 1) * packed_size(module, test, inst_word(type, 0));
    case SpvOpTypeArray:
        return limit_array_length(module, test, type) *
               packed_size(module, test, inst_word(type, 0));
    case SpvOpTypeStruct: {
        double size = 0;
        for (uint32_t i = 0; i < type->count; i++) {
            size += packed_size(module, test, inst_word(type, i));
        }
        return size;
    }
    default:
        return 4;
    }
}

bool limit_holds(double amount, uint32_t limit, const char *what, Error *why) {
    return amount <= limit ||
           FAIL(why, ERROR_MACHINE, "it allows %u %s, not %.0f", limit, what, amount);
}

bool limits_hold_dispatch(const Case *test, const Module *module, const uint32_t max_groups[3],
                          uint32_t max_shared_bytes, Error *why) {
    for (size_t i = 0; i < 3; i++) {
        if (!limit_holds(test->groups[i], max_groups[i], "workgroups in a row", why)) {
            return false;
        }
    }
    double shared_bytes = 0;
    FOR_EACH_INST (inst, &module->sections[SECTION_GLOBALS]) {
        if (inst->op == SpvOpVariable && inst_word(inst, 0) == SpvStorageClassWorkgroup) {
            shared_bytes += packed_size(module, test, inst_word(module_def(module, inst->type), 1));
        }
    }
    return limit_holds(shared_bytes, max_shared_bytes, "bytes of shared memory", why);
}

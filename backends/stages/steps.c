#include "backends/stages/steps.h"

#include <stdarg.h>

void step_begin(const StageCall *call, Translation *translation, const char *name,
                const char *version) {
    translation->component = component_named(name, version);
    if (call->announce) {
        call->announce(call->context, &translation->component);
    }
}

void step_refuse(Translation *translation, Verdict verdict, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *message = text_format_list(format, values);
    va_end(values);
    free(translation->message);
    translation->message = message;
    translation->verdict = verdict;
}

Module *step_read(const Words *spirv, Translation *translation) {
    Error error;
    Module *module = module_read(spirv, &error);
    if (!module) {
        step_refuse(translation, VERDICT_UNSUPPORTED, "%s", error.message);
    }
    return module;
}

void step_give_module(const Module *module, Bytes *output) {
    Words spirv = module_write(module);
    VEC_APPEND(output, spirv.items, spirv.count * 4);
    VEC_FREE(&spirv);
}

void step_mend_output(Bytes *output, void (*mend)(Module *module)) {
    Words spirv = bytes_as_words(output);
    Module *module = module_read(&spirv, &(Error){0});
    if (module) {
        mend(module);
        output->count = 0;
        step_give_module(module, output);
    }
    module_free(module);
}

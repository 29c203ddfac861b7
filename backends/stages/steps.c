#include "backends/stages/steps.h"

#include <stdarg.h>

void step_begin(const StageCall *call, Translation *translation, const char *name,
                const char *version) {
    Component *component = &translation->component;
    snprintf(component->name, sizeof component->name, "%s", name);
    snprintf(component->version, sizeof component->version, "%s", version);
    if (call->announce) {
        call->announce(call->context, component);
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

bool step_validate(Translation *translation) {
    Error error;
    return spirv_validate(&translation->spirv, &error) ||
           STEP_FAIL(translation, VERDICT_REJECTED, "its output is invalid: %s", error.message);
}

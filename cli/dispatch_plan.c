#include "cli/dispatch_plan.h"

#include "cli/case_buffers.h"
#include "cli/random_inputs.h"
#include "cli/shared_buffers.h"

static const Flag FLAGS[] = {
    {"expect", 0, "BUFFER=CONTENTS", "", flag_texts, offsetof(DispatchFlags, expectations)},
    {"bind", 0, "BUFFER=NAME", "", flag_texts, offsetof(DispatchFlags, binds)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "SHADER [FLAGS]",
    .description = "",
    .min_operands = 1,
    .max_operands = 1,
};

void dispatch_flags_free(DispatchFlags *flags) {
    case_flags_free(&flags->shader);
    VEC_FREE(&flags->expectations);
    VEC_FREE(&flags->binds);
}

// Whatever is of another stage must be refused before a driver is opened.
static bool check_entry(const Case *test, Error *error) {
    Module *module = module_read(&test->spirv, error);
    EntryPoint entry;
    bool ok = module && reflect_entry(module, test, &entry, error);
    module_free(module);
    return ok;
}

// Loads the shader of the plan's last flags.
static bool add_dispatch(DispatchPlan *plan, const char *path, SharedBuffers *shared,
                         Error *error) {
    DispatchFlags *flags = &plan->flags.items[plan->flags.count - 1];
    Dispatch dispatch = {.path = path, .resources = &flags->shader.resources};
    if (!case_from_flags(path, &flags->shader, &dispatch.test, error)) {
        return false;
    }
    dispatch.is_hlsl = flags->shader.facts.language == LANGUAGE_HLSL;
    VEC_PUSH(&plan->given, dispatch);
    return check_entry(&dispatch.test, error) &&
           shared_buffers_add(shared, &plan->given, flags, error);
}

static bool add_expectation(Dispatch *dispatch, const char *text, Error *error) {
    Buffer given;
    if (!case_buffers_parse(dispatch->resources, text, &given, error)) {
        return false;
    }
    const Buffers *buffers = &dispatch->test.buffers;
    int index = buffers_find(buffers, given.set, given.binding, given.element);
    if (index >= 0 && given.data.count <= buffers->items[index].data.count) {
        VEC_PUSH(&dispatch->expectations, (Expectation){(size_t)index, given.data});
        return true;
    }
    VEC_FREE(&given.data);
    return index < 0 ? FAIL(error, ERROR_INPUT, "the shader has no such buffer")
                     : FAIL(error, ERROR_INPUT, "it is longer than the buffer's %zu bytes",
                            buffers->items[index].data.count);
}

// Gives it to the last of dispatches `first` to `last` that has the buffer, by its shared name or
// by the shader's own.
static bool place_expectation(DispatchPlan *plan, const SharedBuffers *shared, size_t first,
                              size_t last, const char *text, Error *error) {
    const char *equals = strchr(text, '=');
    char *name = text_format("%.*s", (int)strcspn(text, "="), text);
    Dispatch *dispatch = &plan->given.items[last];
    const Buffer *buffer = NULL;
    for (size_t i = last + 1; equals && !buffer && i-- > first;) {
        Dispatch *candidate = &plan->given.items[i];
        buffer = first < last ? shared_buffers_find(shared, candidate, name) : NULL;
        buffer = buffer ? buffer : case_buffers_find(candidate->resources, &candidate->test, name);
        buffer = buffer ? buffer : shared_buffers_find(shared, candidate, name);
        dispatch = buffer ? candidate : dispatch;
    }
    char *resolved =
        buffer ? text_format("%s%s", buffer_name(buffer).text, equals) : text_copy(text);
    bool ok = add_expectation(dispatch, resolved, error);
    if (!ok) {
        error_prefix(error, "--expect %.80s", text);
    }
    free(resolved);
    free(name);
    return ok;
}

static void add_random(DispatchPlan *plan) {
    InputSurvey survey = {0};
    for (size_t i = 0; i < plan->given.count; i++) {
        const Dispatch *dispatch = &plan->given.items[i];
        inputs_survey(&plan->flags.items[i].shader, &dispatch->test, dispatch->sharing.items,
                      &survey);
    }
    plan->zeros = inputs_describe_zeros(&survey);
    bool any = false;
    for (size_t i = 0; plan->zeros && i < plan->given.count; i++) {
        Dispatch random = plan->given.items[i]; // it borrows the sharing
        random.test = case_copy(&random.test);
        random.expectations = (Expectations){0};
        any |= inputs_randomize(&plan->flags.items[i].shader, &random.test);
        VEC_PUSH(&plan->random, random);
    }
    while (!any && plan->random.count > 0) {
        case_free(&plan->random.items[--plan->random.count].test);
    }
}

static bool finish(DispatchPlan *plan, const DispatchFlags *common, const SharedBuffers *shared,
                   Error *error) {
    size_t count = plan->given.count;
    if (!shared_buffers_settle(shared, plan, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (text, &plan->flags.items[i].expectations) {
            if (!place_expectation(plan, shared, i, i, *text, error)) {
                return false;
            }
        }
    }
    FOR_EACH (text, &common->expectations) {
        if (!place_expectation(plan, shared, 0, count - 1, *text, error)) {
            return false;
        }
    }
    add_random(plan);
    return true;
}

bool dispatch_plan_shader(const char *path, const DispatchFlags *flags, DispatchPlan *plan,
                          Error *error) {
    *plan = (DispatchPlan){0};
    VEC_PUSH(&plan->flags, (DispatchFlags){.shader = case_flags_copy(&flags->shader)});
    SharedBuffers shared = {0};
    bool ok = add_dispatch(plan, path, &shared, error) && finish(plan, flags, &shared, error);
    shared_buffers_free(&shared);
    return ok;
}

static bool add_from_file(DispatchPlan *plan, const DispatchWords *dispatch,
                          const DispatchFlags *common, SharedBuffers *shared, Error *error) {
    VEC_PUSH(&plan->flags, (DispatchFlags){.shader = case_flags_copy(&common->shader)});
    DispatchFlags *flags = &plan->flags.items[plan->flags.count - 1];
    flags->shader.buffers.count = 0;
    const Arguments *words = &dispatch->words;
    char **copy = mem_zeroed(words->count + 1, sizeof *copy);
    memcpy(copy, words->items, words->count * sizeof *copy);
    const char *path =
        cli_parse((int)words->count, copy, &USAGE,
                  FLAG_GROUPS({"", FLAGS, flags}, source_flags(&flags->shader.source),
                              case_flags(&flags->shader)))
            .items[0];
    free(copy);
    return shared_buffers_offer(shared, flags, &plan->texts, error) &&
           add_dispatch(plan, path, shared, error);
}

bool dispatch_plan_file(const DispatchFile *file, const DispatchFlags *common, DispatchPlan *plan,
                        Error *error) {
    *plan = (DispatchPlan){0};
    VEC_RESERVE(&plan->flags, file->dispatches.count); // each dispatch points at its resources
    SharedBuffers shared = shared_buffers_new(&common->shader.buffers);
    bool ok = true;
    for (size_t i = 0; ok && i < file->dispatches.count; i++) {
        const DispatchWords *dispatch = &file->dispatches.items[i];
        char *place = text_format("%s:%zu", file->common.items[0], dispatch->line);
        cli_set_place(place);
        ok = add_from_file(plan, dispatch, common, &shared, error);
        cli_set_place(NULL);
        if (!ok) {
            error_prefix(error, "%s", place);
        }
        free(place);
    }
    ok = ok && finish(plan, common, &shared, error);
    shared_buffers_free(&shared);
    return ok;
}

Inputs dispatch_plan_inputs(const DispatchPlan *plan) {
    return (Inputs){&plan->given, plan->zeros, plan->random.count > 0 ? &plan->random : NULL};
}

void dispatch_plan_free(DispatchPlan *plan) {
    FOR_EACH (dispatch, &plan->random) {
        case_free(&dispatch->test);
    }
    VEC_FREE(&plan->random);
    FOR_EACH (dispatch, &plan->given) {
        case_free(&dispatch->test);
        expectations_free(&dispatch->expectations);
        VEC_FREE(&dispatch->sharing);
    }
    VEC_FREE(&plan->given);
    FOR_EACH (flags, &plan->flags) {
        dispatch_flags_free(flags);
    }
    VEC_FREE(&plan->flags);
    arguments_free(&plan->texts);
}

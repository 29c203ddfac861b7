#include "triage/export/rerun.h"

#include "backends/discover.h"
#include "backends/executors/complaint.h"
#include "backends/executors/executor.h"
#include "base/process.h"
#include "base/scratch.h"
#include "triage/identity/signature.h"
#include "triage/replay.h"

enum {
    PROGRAM_TIMEOUT = 60, // seconds; longer than repro.c's own limit
};

static bool may_rerun(const Bundle *bundle, Form *form) {
    if (bundle->not_rerun) {
        form_set(form, SHOWS_UNKNOWN, bundle->not_rerun);
    }
    return !bundle->not_rerun;
}

// Replays the finding with another module in its case. The caller frees the result.
static Replay replay_module(const Bundle *bundle, const Case *test, const Words *spirv,
                            const Route *route, Form *form) {
    Finding variant = *bundle->finding;
    variant.original = *finding_repro(bundle->finding);
    variant.smallest = (Repro){0};
    variant.original.test = *test;
    variant.original.test.spirv = *spirv;
    Replay replay =
        replay_finding(&variant, route, &(ReplayOptions){.backend = bundle->options->backend});
    if (replay.outcome == REPLAY_REPRODUCES) {
        form_set(form, SHOWS_YES, NULL);
    } else {
        form_set(form, replay.outcome == REPLAY_CANNOT_TELL ? SHOWS_UNKNOWN : SHOWS_NO,
                 replay.outcome == REPLAY_FIXED ? NULL : replay.detail);
    }
    return replay;
}

static bool fails_alike(const Repro *a, const Repro *b) {
    char *keys[] = {signature_key_of(a), signature_key_of(b)};
    bool alike = strcmp(a->blame.component.name, b->blame.component.name) == 0 &&
                 strcmp(keys[0], keys[1]) == 0 && a->actual.count == b->actual.count;
    for (size_t i = 0; alike && i < a->actual.count; i++) {
        const Bytes *x = &a->actual.items[i].data;
        const Bytes *y = &b->actual.items[i].data;
        alike = x->count == y->count && (!x->count || memcmp(x->items, y->items, x->count) == 0);
    }
    free(keys[0]);
    free(keys[1]);
    return alike;
}

// The repro keeps its route, on which other versions of the translator may need the quirks.
static bool rerun_without(const Bundle *bundle, QuirkSet quirks, Repro *repro) {
    Finding variant = {.verdict = bundle->finding->verdict, .original = *repro};
    Route route = repro->route;
    route.settings.stages.disabled_quirks |= quirks;
    ReplayOptions options = {.backend = bundle->options->backend, .attempts = 1};
    Replay replay = replay_finding(&variant, &route, &options);
    bool alike = replay.outcome == REPLAY_REPRODUCES && fails_alike(repro, &replay.repro);
    if (alike) {
        replay.repro.route.settings.stages.disabled_quirks =
            repro->route.settings.stages.disabled_quirks;
        variant.original = replay.repro;
        replay.repro = *repro;
        *repro = variant.original;
    }
    replay_free(&replay);
    return alike;
}

static void shed_quirks(Bundle *bundle, Repro *repro) {
    StageCall call = route_stage_call(&repro->route, repro->blame.step);
    QuirkSet active = 0;
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        active |= stage_uses_quirk(&call, quirk) ? QUIRK_BIT(quirk) : 0;
    }
    active &= ~repro->route.settings.stages.disabled_quirks;
    QuirkSet needed = !active || rerun_without(bundle, active, repro) ? 0 : active;
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        if (needed & QUIRK_BIT(quirk) &&
            rerun_without(bundle, (active & ~needed) | QUIRK_BIT(quirk), repro)) {
            needed &= ~QUIRK_BIT(quirk);
        }
    }
    bundle->is_unedited = true;
    bundle->needed_quirks = needed;
}

bool rerun_finding(Bundle *bundle, Repro *fresh, Form *form) {
    if (!may_rerun(bundle, form)) {
        return false;
    }
    const Repro *stored = finding_repro(bundle->finding);
    Words named = export_name_ids(&stored->test.spirv);
    Replay replay = replay_module(bundle, &stored->test, &named, &stored->route, form);
    VEC_FREE(&named);
    bool again = replay.outcome == REPLAY_REPRODUCES && repro_has_route(&replay.repro);
    if (again) {
        *fresh = replay.repro;
        fresh->lowered = stored->lowered;
        replay.repro = (Repro){0};
    }
    if (again && !fresh->blame.executor) {
        shed_quirks(bundle, fresh);
    }
    replay_free(&replay);
    return again;
}

void rerun_module(const Bundle *bundle, const Words *spirv, Form *form) {
    if (!may_rerun(bundle, form)) {
        return;
    }
    Route route = bundle_route(bundle);
    Replay replay = replay_module(bundle, &bundle->subject, spirv, &route, form);
    replay_free(&replay);
}

void rerun_add_environment(const Bundle *bundle, Arguments *arguments) {
    const Route *route = &bundle->repro->route;
    FOR_EACH (setting, &route->settings.environment) {
        arguments_add(arguments, "%s=%s", setting->name, setting->value);
    }
}

// The blamed driver; or, to run a translator's output, a Vulkan driver that passes its input, at
// the finding's subgroup size if there is one. NULL leaves the choice to the loader.
static const char *choose_manifest(const Bundle *bundle) {
    if (bundle->repro->blame.executor) {
        return bundle->repro->route.device.manifest;
    }
    const Layout *layout = &bundle->subject.layout;
    uint32_t size = layout_subgroup_size(layout);
    const char *manifest = NULL;
    FOR_EACH (other, &bundle->others) {
        if (other->vulkan && !verdict_fails(other->verdict) &&
            (!manifest || other->subgroup_size == size)) {
            manifest = other->device.manifest;
        }
    }
    return manifest;
}

// Frees the arguments.
static bool run(Arguments *arguments, ProcessResult *result, Form *form) {
    Error error;
    bool ran = process_run(arguments, PROGRAM_TIMEOUT, result, &error);
    if (!ran) {
        form_set(form, SHOWS_UNKNOWN, error.message);
    }
    arguments_free(arguments);
    return ran;
}

// The driver is loaded as in a worker. Empty where it cannot be, which `form` then says.
static Arguments on_driver(const Bundle *bundle, const char *program, Form *form) {
    Route route = bundle->repro->route;
    if (!bundle->repro->blame.executor || !route_executor(&route)->set_up) {
        const char *manifest = choose_manifest(bundle);
        route.executor =
            (RouteStep){.name = (char *)(bundle->through_gl ? GL_EXECUTOR : VULKAN_EXECUTOR).name};
        snprintf(route.device.manifest, sizeof route.device.manifest, "%s",
                 manifest ? manifest : "");
    }
    DriverSetup setup;
    Error error;
    if (!driver_setup(&route, &setup, &error)) {
        form_set(form, SHOWS_UNKNOWN, error.message);
        return (Arguments){0};
    }
    Arguments arguments = driver_command(&setup, program);
    driver_setup_free(&setup);
    return arguments;
}

static const char *last_line(char *output) {
    size_t length = strlen(output);
    while (length > 0 && output[length - 1] == '\n') {
        output[--length] = 0;
    }
    return strrchr(output, '\n') ? strrchr(output, '\n') + 1 : output;
}

static bool compile(const Bundle *bundle, const char *program, Form *form) {
    Arguments arguments = {0};
    Error error;
    if (!arguments_split(bundle->options->compiler ? bundle->options->compiler : "cc", &arguments,
                         &error)) {
        form_set(form, SHOWS_UNKNOWN, error.message);
        arguments_free(&arguments);
        return false;
    }
    arguments_add(&arguments, "%s/repro.c", bundle->directory);
    arguments_add(&arguments, "-o%s", program);
    arguments_add(&arguments, bundle->through_gl ? "-lEGL" : "-lvulkan");
    ProcessResult result;
    if (!run(&arguments, &result, form)) {
        return false;
    }
    bool ok = result.end == PROCESS_EXITED && result.status == 0;
    if (!ok) {
        const char *first = strstr(result.output, "error: ");
        char *why = text_format("it does not compile here: %s", first ? first : result.output);
        form_set(form, SHOWS_UNKNOWN, why);
        free(why);
    }
    free(result.output);
    return ok;
}

// `module` replaces the embedded one, if it is not NULL.
static void run_c_program(const Bundle *bundle, const char *program, const char *module,
                          Form *form) {
    Arguments arguments = on_driver(bundle, program, form);
    if (arguments.count == 0) {
        return;
    }
    if (module) {
        arguments_add(&arguments, "%s/%s", bundle->directory, module);
    }
    ProcessResult result;
    if (run(&arguments, &result, form)) {
        bool told = result.end == PROCESS_EXITED && result.status <= 1;
        bool complains =
            bundle->finding->verdict == VERDICT_REJECTED && complaint_locate(result.output) != NULL;
        form_set(form,
                 !told                        ? SHOWS_UNKNOWN
                 : result.status || complains ? SHOWS_YES
                                              : SHOWS_NO,
                 told ? NULL : last_line(result.output));
        free(result.output);
    }
}

// After `done` runs of a form.
static bool needs_another_run(const Bundle *bundle, const Form *form, uint32_t done) {
    return done == 0 || (form->shows == SHOWS_NO && done < replay_usual_attempts(bundle->finding));
}

static void rerun_program_on(const Bundle *bundle, const char *shader, Form *form) {
    Error error;
    char *scratch = may_rerun(bundle, form) ? scratch_make(&error) : NULL;
    char *program = scratch ? text_format("%s/repro", scratch) : NULL;
    if (program && compile(bundle, program, form)) {
        for (uint32_t i = 0; needs_another_run(bundle, form, i); i++) {
            run_c_program(bundle, program, shader, form);
        }
        // The driver only serves to show a translator's bug, so it must get the translator's input
        // right.
        if (form->shows == SHOWS_YES && bundle_dispatched(bundle) != &bundle->subject.spirv) {
            Form control = {0};
            run_c_program(bundle, program, "repro.spv", &control);
            if (control.shows != SHOWS_NO) {
                form_set(form, SHOWS_UNKNOWN, "the driver here does not pass repro.spv either");
            }
            free(control.remark);
        }
    }
    free(program);
    scratch_remove(scratch);
}

void rerun_c_program(const Bundle *bundle, Form *form) {
    rerun_program_on(bundle, NULL, form);
}

void rerun_gl_text(const Bundle *bundle, Form *form) {
    rerun_program_on(bundle, form->file, form);
}

static void judge_amber(const Bundle *bundle, const ProcessResult *result, Form *form) {
    enum {
        NOT_FOUND = 127
    }; // as env(1) says it
    Verdict verdict = bundle->finding->verdict;
    bool exited = result->end == PROCESS_EXITED;
    if (exited && result->status == 0) {
        form_set(form, SHOWS_NO, NULL);
    } else if (exited && result->status == NOT_FOUND) {
        form_set(form, SHOWS_UNKNOWN, "Amber was not found");
    } else if (exited
                   ? strstr(result->output, "Verifier failed") ||
                         (verdict == VERDICT_REJECTED &&
                          strstr(result->output, "vkCreateComputePipelines"))
                   : verdict == (result->end == PROCESS_TIMED_OUT ? VERDICT_HANG : VERDICT_CRASH)) {
        form_set(form, SHOWS_YES, NULL);
    } else {
        char *why = text_format("Amber fails for another reason: %s",
                                exited ? result->output : "it crashes or hangs");
        form_set(form, SHOWS_UNKNOWN, why);
        free(why);
    }
}

void rerun_amber(const Bundle *bundle, Form *form) {
    if (!may_rerun(bundle, form)) {
        return;
    }
    for (uint32_t i = 0; needs_another_run(bundle, form, i); i++) {
        Arguments arguments =
            on_driver(bundle, bundle->options->amber ? bundle->options->amber : "amber", form);
        if (arguments.count == 0) {
            return;
        }
        arguments_split(export_amber_flags(bundle), &arguments, &(Error){0});
        arguments_add(&arguments, "%s/repro.amber", bundle->directory);
        ProcessResult result;
        if (run(&arguments, &result, form)) {
            judge_amber(bundle, &result, form);
            free(result.output);
        }
    }
}

// At the finding's subgroup size if the device has it, else at the device's own.
static void judge_elsewhere(Bundle *bundle, const Route *route) {
    Error ignored;
    Backend *backend = backend_open(route, &bundle->options->backend, &ignored);
    Case test = bundle->subject;
    test.layout = (Layout){0};
    for (int attempt = 0; backend && attempt < 2; attempt++) {
        Judgement judgement;
        if (!judge(backend, &test, NULL, &judgement, &ignored)) {
            break;
        }
        bool told = judgement.verdict != VERDICT_UNSUPPORTED && judgement.kind != JUDGED_COMPILED &&
                    (judgement.blame.executor || !verdict_fails(judgement.verdict));
        if (told) {
            const Layout *layout = &judgement.test.layout;
            VEC_PUSH(&bundle->others,
                     (OtherBackend){backend_route(backend)->device,
                                    route_executor(route) == &VULKAN_EXECUTOR, judgement.verdict,
                                    layout_subgroup_size(layout)});
        }
        judgement_free(&judgement);
        if (told) {
            break;
        }
        test.subgroup.size = 0;
        test.subgroup.required = false;
    }
    backend_close(backend);
}

static bool is_blamed_device(const Bundle *bundle, const Device *device) {
    const Device *own = &bundle->repro->route.device;
    return bundle->repro->blame.executor && strcmp(own->driver, device->driver) == 0 &&
           strcmp(own->version, device->version) == 0 && strcmp(own->api, device->api) == 0 &&
           own->ordinal == device->ordinal;
}

void rerun_elsewhere(Bundle *bundle) {
    if (bundle->options->no_rerun || !bundle->dispatchable) {
        return;
    }
    Discovery discovery = {0};
    for (size_t i = 0; executor_at(i); i++) {
        if (executor_at(i)->gives == LANGUAGE_BUFFERS) {
            discover_executor(executor_at(i), &(RouteSettings){0}, &discovery);
        }
    }
    FOR_EACH (found, &discovery.devices) {
        Route route;
        bool risky = bundle->finding->verdict == VERDICT_HANG && found->device.hardware;
        if (!executor_find(found->executor)->simulated && !risky &&
            !is_blamed_device(bundle, &found->device) &&
            route_parse(found->route, NULL, &route, &(Error){0})) {
            judge_elsewhere(bundle, &route);
            route_free(&route);
        }
    }
    discovery_free(&discovery);
}

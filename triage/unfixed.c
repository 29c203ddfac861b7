#include "triage/unfixed.h"

#include "backends/executors/executor.h"
#include "base/host.h"
#include "triage/export/record.h"

char *translator_version(const Repro *repro, Backend *backend) {
    if (repro->blame.step >= repro->route.stages.count) {
        return NULL;
    }
    const Route *route = backend_route(backend);
    const char *stage = repro->route.stages.items[repro->blame.step].name;
    JudgeOptions options = {.no_reruns = true};
    for (size_t i = 0; i < route->stages.count; i++) {
        if (strcmp(route->stages.items[i].name, stage) == 0 && i <= repro->blame.step) {
            options.stage_limit = i + 1;
        }
    }
    Judgement judgement;
    if (!judge(backend, &repro->test, &options, &judgement, &(Error){0})) {
        return NULL;
    }
    const char *name = repro->blame.component.name;
    const Component *found = &judgement.blame.component;
    const Artefacts *lists[] = {&judgement.step.earlier, &judgement.step.translation.artefacts};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (artefact, lists[i]) {
            found = strcmp(artefact->maker.name, name) == 0 ? &artefact->maker : found;
        }
    }
    bool is_known = strcmp(found->name, name) == 0 && *found->version;
    char *version = is_known ? text_copy(found->version) : NULL;
    judgement_free(&judgement);
    return version;
}

static bool is_same_text(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

// What differs from the run that failed, apart from the component's build; or NULL.
static char *find_difference(const Repro *repro, const Route *route, const Device *device) {
    const Route *own = &repro->route;
    FOR_EACH (setting, &own->settings.environment) {
        if (!is_same_text(setting->value,
                          settings_get(&route->settings.environment, setting->name))) {
            return text_format("it failed with %s=%s", setting->name, setting->value);
        }
    }
    if (!repro->blame.executor) {
        const RouteStep *blamed = &own->stages.items[repro->blame.step];
        bool has_stage = false;
        FOR_EACH (stage, &route->stages) {
            has_stage |= is_same_text(stage->name, blamed->name) &&
                         is_same_text(stage->argument, blamed->argument);
        }
        return has_stage
                   ? NULL
                   : text_format("it failed with %s%s%s", blamed->name, blamed->argument ? ":" : "",
                                 blamed->argument ? blamed->argument : "");
    }
    bool compiles_for_cpu = !device->hardware && !route_executor(route)->shell_prefix;
    if (compiles_for_cpu) {
        return repro->processor && !is_same_text(repro->processor, host_processor())
                   ? text_format("it failed on another CPU (%s)", repro->processor)
                   : NULL;
    }
    return is_same_text(device->name, own->device.name)
               ? NULL
               : text_format("it failed on %s", own->device.name);
}

// Whether a patch could be what made it pass, although the version is that on which it failed.
static bool may_be_rebuilt(const Repro *repro, const Route *route, const Device *device) {
    if (repro->blame.executor) {
        return !*device->build || !is_same_text(device->build, repro->route.device.build);
    }
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        if (strcmp(repro->blame.component.name, translator_name(translator)) == 0) {
            return route->settings.stages.executables[translator] != NULL;
        }
    }
    return true;
}

static char *version_on(const Repro *repro, const Route *route, const Device *device,
                        const BackendOptions *options) {
    if (repro->blame.executor) {
        return *device->version ? text_copy(device->version) : NULL;
    }
    Backend *backend = backend_open(route, options, &(Error){0});
    char *version = backend ? translator_version(repro, backend) : NULL;
    backend_close(backend);
    return version;
}

// Only plain release numbers have an order: a commit's hash has none.
static bool is_older(const char *version, const char *than) {
    static const char RELEASE[] = "0123456789.";
    return version && !version[strspn(version, RELEASE)] && !than[strspn(than, RELEASE)] &&
           strverscmp(version, than) < 0;
}

void unfixed_check(const Repro *repro, const Route *route, const Arguments *affected,
                   const BackendOptions *options, Replay *replay) {
    // A fault of wavefuzz's own is mended without any change to the route.
    if (replay->outcome != REPLAY_FIXED || !repro_has_route(repro) || !route->executor.name ||
        repro->blame.component.own) {
        return;
    }
    char *version = version_on(repro, route, &replay->device, options);
    bool is_own_version = version && is_same_text(version, repro->blame.component.version);
    bool is_affected = is_own_version;
    FOR_EACH (other, affected) {
        is_affected |= version_is_within(version, *other);
    }
    char *difference = is_affected ? find_difference(repro, route, &replay->device) : NULL;
    bool may_be_patched =
        is_own_version && !difference && may_be_rebuilt(repro, route, &replay->device);
    const Component *blamed = &repro->blame.component;
    char *why = NULL;
    if (is_affected && !may_be_patched) {
        why = text_format("has the bug%s%s", difference ? ", and " : "",
                          difference ? difference : "");
    } else if (is_older(version, blamed->version)) {
        why = text_format("is older than the %s that failed", blamed->version);
    }
    if (why) {
        replay->outcome = REPLAY_PASSES;
        free(replay->detail);
        replay->detail = text_format("this shows no fix: %s %s %s", blamed->name, version, why);
    }
    free(why);
    free(difference);
    free(version);
}

#include "triage/identity/fix.h"

#include "base/arguments.h"
#include "triage/identity/signature.h"
#include "triage/unfixed.h"

#include <inttypes.h>
#include <xxhash.h>

enum {
    PROGRAM_SIZE_LIMIT = 1 << 30
};

// The variants that went the other way than the first repro, smallest first. It borrows them.
static bool split_off(Store *store, const Finding *finding, const ReplayOutcome *outcomes,
                      const char *build, Fix *fix, Error *error) {
    bool is_fixed = outcomes[0] != REPLAY_FIXED;
    Finding part = {.verdict = finding->verdict,
                    .signature = text_copy(finding->signature),
                    .title = text_copy(finding->title),
                    .test_command = finding->test_command,
                    .hints = finding->hints,
                    .coarse_ids = finding->coarse_ids,
                    .reduced = finding->reduced,
                    .origin = text_format("a variant of %s", finding->id.text),
                    .fixed_by = is_fixed ? text_copy(build) : NULL};
    for (size_t i = 1; i < finding_variant_count(finding); i++) {
        Repro repro = *finding_variant(finding, i);
        if ((outcomes[i] == REPLAY_FIXED) != is_fixed) {
            continue;
        }
        if (part.original.instructions == 0 || repro.instructions < part.original.instructions) {
            Repro larger = part.original;
            part.original = repro;
            repro = larger;
        }
        if (repro.test.spirv.count > 0) {
            VEC_PUSH(&part.variants, repro);
        }
    }
    signature_split(&part, is_fixed ? "fixed by" : "not fixed by", build);
    fix->split = part.id;
    bool stored = store_split(store, finding->id, &part, error);
    VEC_FREE(&part.variants);
    free(part.signature);
    free(part.title);
    free(part.origin);
    free(part.fixed_by);
    return stored;
}

bool fix_record(Store *store, const Finding *finding, const ReplayOutcome *outcomes,
                const char *build, Fix *fix, Error *error) {
    size_t counts[REPLAY_OUTCOME_COUNT] = {0};
    size_t variants = finding_variant_count(finding);
    for (size_t i = 0; i < variants; i++) {
        counts[outcomes[i]]++;
    }
    *fix = (Fix){FIX_NONE};
    if (finding_is_closed(finding)) {
        fix->kind = counts[REPLAY_REPRODUCES] > 0 ? FIX_REGRESSION : FIX_NONE;
        return fix->kind == FIX_NONE || store_reopen(store, finding->id, error);
    }
    // A variant that has not run on this build may belong on either side.
    if (counts[REPLAY_FIXED] == 0 || counts[REPLAY_PASSES] + counts[REPLAY_CANNOT_TELL] > 0) {
        return true;
    }
    fix->kind = counts[REPLAY_FIXED] == variants ? FIX_CLOSED : FIX_SPLIT;
    fix->closed = outcomes[0] == REPLAY_FIXED;
    return (fix->kind == FIX_CLOSED || split_off(store, finding, outcomes, build, fix, error)) &&
           (!fix->closed || store_fix(store, finding->id, build, error));
}

// The user's own command for the component, or NULL.
static const char *command_of(const char *component, const StageSettings *settings) {
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        if (strcmp(component, translator_name(translator)) == 0) {
            return settings->executables[translator];
        }
    }
    const Tool *tool = stage_settings_tool(settings, component);
    return tool ? tool->command : NULL;
}

static void write_command(FILE *name, const char *command) {
    Arguments words = {0};
    Bytes program = {0};
    Error ignored;
    fprintf(name, " `%s`", command);
    if (arguments_split(command, &words, &ignored) &&
        file_read(words.items[0], PROGRAM_SIZE_LIMIT, &program, &ignored)) {
        fprintf(name, " (build %08" PRIx32 ")",
                (uint32_t)XXH3_64bits(program.items, program.count));
    }
    VEC_FREE(&program);
    arguments_free(&words);
}

char *fix_build_name(const Finding *finding, const Route *route, const BackendOptions *options) {
    const Repro *repro = finding_repro(finding);
    const char *component = repro->blame.component.name;
    const char *command = route->executor.name ? command_of(component, &route->settings.stages)
                                               : finding->test_command;
    TextStream name;
    text_open(&name);
    fputs(component, name.file);
    Backend *backend = route->executor.name ? backend_open(route, options, &(Error){0}) : NULL;
    if (backend && repro->blame.executor) {
        const Device *device = &backend_route(backend)->device;
        fprintf(name.file, " %s", device->version);
        if (*device->build) {
            fprintf(name.file, " (build %s)", device->build);
        }
    } else if (command) {
        write_command(name.file, command);
    } else if (backend) {
        char *version = translator_version(repro, backend);
        fprintf(name.file, "%s%s", version ? " " : "", version ? version : "");
        free(version);
    }
    backend_close(backend);
    return text_close(&name);
}

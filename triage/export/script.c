// The commands of a report, on the files of its folder.
#include "backends/executors/complaint.h"
#include "backends/executors/executor.h"
#include "triage/blamed.h"
#include "triage/export/rerun.h"

static const char *vulkan_of(const Words *spirv) {
    static const char *const NAMES[] = {"1.1", "1.1spv1.4", "1.2", "1.3"};
    uint32_t version = spirv->count > 1 ? spirv->items[1] >> 8 & 0xff : 0;
    return NAMES[MIN(MAX(version, 3), 6) - 3];
}

// A compiler's report starts from its source, so it does without the tool that wrote that.
static void print_translator_commands(FILE *script, const Bundle *bundle) {
    const Translation *translation = &bundle->repro->translation;
    const Artefact *source = blamed_source(bundle->repro);
    const char *written = source ? strstr(translation->command, source->name) : NULL;
    const char *rest = written ? strchr(written, '\n') : NULL;
    char *commands = text_copy(rest ? rest + 1 : translation->command);
    if (source) {
        text_replace(&commands, source->name, bundle->source_file);
    }
    if (!bundle_form(bundle, TRANSLATION_INPUT)) {
        text_replace(&commands, TRANSLATION_INPUT, "repro.spv");
    }
    fprintf(script, "%s%s", commands,
            *commands && commands[strlen(commands) - 1] == '\n' ? "" : "\n");
    free(commands);
    if (translation->spirv.count > 0 && !spirv_validate(&translation->spirv, &(Error){0})) {
        fprintf(script, "spirv-val --target-env vulkan%s " TRANSLATION_OUTPUT "  # fails\n",
                vulkan_of(&translation->spirv));
    }
}

static bool is_worth_running(const Bundle *bundle, const char *file) {
    const Form *form = bundle_form(bundle, file);
    return form && (form->shows == SHOWS_YES || form->shows == SHOWS_UNKNOWN);
}

// Executor.shell_prefix of the blamed device, or NULL.
static char *shell_prefix_of(const Repro *repro) {
    const Executor *executor = repro->blame.executor ? route_executor(&repro->route) : NULL;
    return executor && executor->shell_prefix
               ? executor->shell_prefix(repro->route.executor.argument)
               : NULL;
}

static void print_c_commands(FILE *script, const Bundle *bundle) {
    const Repro *repro = bundle->repro;
    fprintf(script, "cc repro.c %s -o repro\n", bundle->through_gl ? "-lEGL" : "-lvulkan");
    if (!repro->blame.executor) {
        fputs("./repro repro.spv   # passes on a Vulkan driver\n./repro output.spv  # fails\n",
              script);
        return;
    }
    char *shell_prefix = shell_prefix_of(repro);
    const char *outcome =
        bundle->finding->verdict == VERDICT_REJECTED && repro->log && complaint_locate(repro->log)
            ? "prints the compiler's complaint where the bug shows"
            : "exits with 1 where the bug shows, and 0 where it does not";
    // A compile-only bug needs the prefix even on a real GPU, since it turns the compiler's checks
    // on.
    if (!shell_prefix || route_executor(&repro->route)->gives == LANGUAGE_BUFFERS) {
        fprintf(script, "./repro  # %s\n", outcome);
        outcome = "the same";
    }
    if (shell_prefix) {
        fprintf(script, "%s ./repro  # with no GPU: %s\n", shell_prefix, outcome);
    }
    free(shell_prefix);
}

static void print_amber_command(FILE *script, const Bundle *bundle) {
    char *shell_prefix = shell_prefix_of(bundle->repro);
    const char *excuse = export_amber_excuse(bundle);
    if (excuse) {
        fprintf(script, "# %s\n", excuse);
    }
    fprintf(script, "%s%samber %s repro.amber  # fails where the bug shows\n",
            shell_prefix ? shell_prefix : "", shell_prefix ? " " : "", export_amber_flags(bundle));
    free(shell_prefix);
}

static void print_environment(FILE *script, const Bundle *bundle) {
    Arguments environment = {0};
    rerun_add_environment(bundle, &environment);
    if (environment.count > 0) {
        char *line = arguments_join(&environment);
        fprintf(script, "export %s\n", line);
        free(line);
    }
    arguments_free(&environment);
}

char *export_script(const Bundle *bundle) {
    const Repro *repro = bundle->repro;
    TextStream script;
    text_open(&script);
    print_environment(script.file, bundle);
    if (bundle->finding->test_command) {
        fprintf(script.file, "%s  # given repro.spv, it exits with 0 where the bug shows\n",
                bundle->finding->test_command);
    } else if (!repro->blame.executor && repro->translation.command) {
        print_translator_commands(script.file, bundle);
    }
    if (is_worth_running(bundle, "repro.c")) {
        print_c_commands(script.file, bundle);
    }
    if (repro->blame.executor && is_worth_running(bundle, "repro.amber")) {
        print_amber_command(script.file, bundle);
    }
    // A translator's own commands are all that its maintainer needs.
    if (bundle->options->lean && repro->blame.executor) {
        fputs("triage replay .  # with wavefuzz; exits with 1 where the bug shows\n", script.file);
        fputs(bundle->dispatchable ? "triage export . -o full  # adds repro.c, which stands alone\n"
                                   : "",
              script.file);
    }
    char *text = text_close(&script);
    char *portable = describe_without_paths(*text ? text : "# give it repro.spv");
    free(text);
    return portable;
}

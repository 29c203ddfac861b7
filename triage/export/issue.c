// issue.md: a report that can be pasted into a bug tracker as it stands.
#include "backends/executors/executor.h"
#include "base/excerpt.h"
#include "program/source.h"
#include "triage/blamed.h"
#include "triage/explain.h"
#include "triage/export/bundle.h"
#include "triage/export/markdown.h"
#include "triage/quote/quote.h"

enum {
    MOST_QUOTED_OUTPUT = 4096, // bytes
};

static bool is_about_results(const Bundle *bundle) {
    return bundle->repro->actual.count > 0 && !bundle->repro->impossible_layout;
}

static void print_symptom(FILE *out, const Bundle *bundle) {
    const Repro *repro = bundle->repro;
    Verdict verdict = bundle->finding->verdict;
    size_t wrong = bundle->lanes.wrong_words;
    const char *bad_output = explain_bad_output(bundle->finding, repro);
    markdown_text(out, repro->blame.component.name);
    if (repro->impossible_layout) {
        fputs(" lays out the lanes of the shader below in a way that no device may", out);
    } else if (is_about_results(bundle)) {
        fprintf(out, " %s%s the shader below: %zu word%s of its output %s %s",
                verdict == VERDICT_FLAKY ? "sometimes " : "",
                verdict == VERDICT_PORTABILITY ? "runs"
                : repro->blame.executor        ? "gives a wrong result for"
                                               : "changes the result of",
                wrong, plural(wrong), wrong == 1 ? "is" : "are",
                verdict == VERDICT_PORTABILITY ? "not as under maximal reconvergence" : "wrong");
    } else if (verdict == VERDICT_WRONG_RESULT) {
        fputs(" turns the well-defined shader below into one that is not", out);
    } else if (bad_output) {
        fprintf(out, " accepts the valid shader below, but %s", bad_output);
    } else {
        fprintf(out, " %s the valid shader below",
                verdict == VERDICT_CRASH  ? "crashes on"
                : verdict == VERDICT_HANG ? "hangs on"
                                          : "fails on");
    }
    if (repro->runs > 0) {
        fputs(", in ", out);
        markdown_owned(out, describe_rate(repro));
    }
    fputs(bundle->finding->reduced ? "." : ". It has not been fully reduced.", out);
}

// Frees it.
static void print_sentence(FILE *out, char *sentence) {
    fputs(sentence ? " " : "", out);
    markdown_owned(out, sentence);
}

static void print_remark(FILE *out, const char *heading, const char *text, const char *end) {
    if (text) {
        fprintf(out, "\n\n%s ", heading);
        markdown_prose(out, text);
        fputs(end, out);
    }
}

// First those that may spare someone the filing.
static void print_remarks(FILE *out, const Remarks *remarks) {
    char *const *said = remarks->texts;
    print_remark(out, "**Already fixed** in", said[REMARK_FIXED_IN], ".");
    if (said[REMARK_REPORTED]) {
        fprintf(out, "\n\n**Known upstream** as <%s>.", said[REMARK_REPORTED]);
    }
    print_remark(out, "**Arguable:**", said[REMARK_ARGUABLE], "");
    print_remark(out, "**The same bug** as", said[REMARK_DUPLICATE_OF], ", so file them together.");
    Arguments sharers = remarks_sharers(remarks);
    FOR_EACH (sharer, &sharers) {
        fputs(sharer == sharers.items ? "\n\n**Also in:** " : ", ", out);
        markdown_text(out, *sharer);
    }
    arguments_free(&sharers);
    print_remark(out, "**Note:**", said[REMARK_NOTE], "");
    print_remark(out, "**Second opinion:**", said[REMARK_AGREES], ".");
    char *heading = said[REMARK_SEARCHED]
                        ? text_format("**Upstream, as searched on %s:**", said[REMARK_SEARCHED])
                        : text_copy("**Upstream:**");
    print_remark(out, heading, said[REMARK_UPSTREAM], "");
    free(heading);
}

static void print_summary(FILE *out, const Bundle *bundle, const FaultSite *site) {
    const Repro *repro = bundle->repro;
    print_symptom(out, bundle);
    print_sentence(out, explain_site(site));
    print_sentence(out, explain_cures(bundle->finding, repro));
    char *cause = explain_cause(bundle->finding);
    // A given title and cause settle who is at fault, so the caveat is left out.
    if (!cause || !bundle->finding->has_given_title) {
        print_sentence(out, blame_caveat(&repro->blame));
    }
    if (cause) {
        fputs("\n\n**Cause:** ", out);
        markdown_prose(out, cause);
    }
    free(cause);
    print_remarks(out, &bundle->options->remarks);
    const Executor *executor = repro->blame.executor ? route_executor(&repro->route) : NULL;
    if (executor && executor->shell_prefix) {
        fputs(
            executor->gives == LANGUAGE_BUFFERS
                ? "\n\nNo GPU was involved: the unmodified driver compiled the shader, and "
                  "wavefuzz's emulator ran the machine code."
                : "\n\nNo GPU was involved: the driver compiled the shader for a stand-in device.",
            out);
    }
    fputs("\n\n", out);
}

static const char *fence_name(Language language) {
    return language == LANGUAGE_HLSL      ? "hlsl"
           : language == LANGUAGE_DXIL    ? "llvm"
           : language_is_source(language) ? "glsl"
                                          : "";
}

static void print_glsl_form(FILE *out, const Bundle *bundle) {
    const Form *form = bundle_form(bundle, bundle->glsl_file);
    char *path = text_format("%s/%s", bundle->directory, bundle->glsl_file);
    char *text = form ? source_read_text(path, &(Error){0}) : NULL;
    if (text) {
        char *quoted = quote_source(text, NULL, NULL);
        fprintf(out, "The same in GLSL, %s (`%s`):\n\n",
                form->shows == SHOWS_YES  ? "which shows the bug too"
                : form->shows == SHOWS_NO ? "for reading only: it does not show the bug"
                                          : "for reading",
                bundle->glsl_file);
        markdown_block(out, "glsl", quoted);
        free(quoted);
    }
    free(text);
    free(path);
}

static bool uses_quirks(const Repro *repro) {
    StageCall call = route_stage_call(&repro->route, repro->blame.step);
    bool uses = false;
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        uses |=
            stage_uses_quirk(&call, quirk) && !(call.settings->disabled_quirks & QUIRK_BIT(quirk));
    }
    return uses;
}

static void print_workarounds(FILE *out, const Bundle *bundle) {
    if (!bundle->is_unedited && uses_quirks(bundle->repro)) {
        fputs("wavefuzz's workarounds for other defects were on, and may have edited this "
              "output.\n\n",
              out);
    }
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        const QuirkInfo *info = quirk_info(quirk);
        if (bundle->needed_quirks & QUIRK_BIT(quirk)) {
            markdown_owned(out, text_format("Another defect of %s would hide this one: %s. So for "
                                            "this report, %s.",
                                            info->component, info->defect, info->workaround));
            fputs("\n\n", out);
        }
    }
}

static void print_code(FILE *out, const Bundle *bundle, const Lead *lead) {
    const char *file =
        bundle_form(bundle, bundle->short_file) ? bundle->short_file : bundle->source_file;
    if (file) {
        fprintf(out, "The shader (`%s`):\n\n", file);
    } else {
        fputs("The shader's code (all of it is in `repro.spvasm`):\n\n", out);
    }
    markdown_block(out, fence_name(lead->input.language), lead->input.text);
    if (bundle->repro->blame.executor && !file) {
        print_glsl_form(out, bundle);
    }
    if (lead->output.text) {
        const Artefact *output = blamed_output(bundle->repro);
        fputs("What ", out);
        markdown_text(out, output->maker.name);
        fprintf(out, " makes of it (`%s`):\n\n",
                output->language == LANGUAGE_SPIRV ? "output.spvasm" : output->name);
        markdown_block(out, fence_name(lead->output.language), lead->output.text);
        print_workarounds(out, bundle);
    }
}

static void print_dispatch(FILE *out, const Bundle *bundle) {
    char *dispatch = describe_dispatch(&(Repro){.test = bundle->subject});
    char *layout = describe_layout(&bundle->subject.layout);
    char *inputs = describe_inputs(bundle->repro);
    char *text = text_format(
        "%s: %s\n%s%s%s%s", case_stage(&bundle->subject) == SHADER_FRAGMENT ? "draw" : "dispatch",
        dispatch, layout ? "lanes: " : "", layout ? layout : "", layout ? "\n" : "", inputs);
    fputs("It is run with:\n\n", out);
    markdown_block(out, "", text);
    free(text);
    free(inputs);
    free(layout);
    free(dispatch);
}

static void print_output(FILE *out, const char *heading, const char *text) {
    if (text && *text) {
        char *excerpt = output_excerpt(text, MOST_QUOTED_OUTPUT);
        char *portable = describe_without_paths(excerpt);
        fprintf(out, "%s:\n\n", heading);
        markdown_block(out, "", portable);
        free(portable);
        free(excerpt);
    }
}

static void print_results(FILE *out, const Bundle *bundle) {
    const Repro *repro = bundle->repro;
    bool has_table = bundle->lanes.rows.count > 0;
    fputs(has_table ? "## Expected and actual\n\n" : "## What happens\n\n", out);
    if (has_table) {
        char *table = describe_lane_table(&bundle->lanes);
        markdown_block(out, "", table);
        free(table);
        fputs(repro->blame.executor ? ""
                                    : "Both columns come from simulating SPIR-V, before and after "
                                      "the translation, so no driver is involved.\n\n",
              out);
    } else {
        char *frames = describe_frames(repro->frames);
        print_output(out, "The failure", repro->message);
        print_output(out, "The stack, innermost first", frames);
        print_output(out, "What it prints", repro->log);
        free(frames);
    }
    if (bundle->dispatchable && (repro->blame.executor || is_about_results(bundle))) {
        print_dispatch(out, bundle);
    }
}

// A maintainer's first question is whether the shader has undefined behaviour.
static void print_definedness(FILE *out, const Bundle *bundle) {
    Simulation simulation;
    bool matters =
        bundle->repro->blame.executor || bundle->finding->verdict <= VERDICT_WRONG_RESULT;
    if (!matters || !bundle->dispatchable || bundle->repro->impossible_layout ||
        !describe_simulate(bundle->repro, NULL, &simulation, &(Error){0})) {
        return;
    }
    if (simulation.outcome == SIM_FINISHED && !simulation.unproved) {
        fputs("- A simulator has checked that, with these inputs, the shader has no undefined "
              "behaviour or data race under any permitted reconvergence.",
              out);
        fputs(is_about_results(bundle) && bundle->finding->verdict != VERDICT_PORTABILITY
                  ? " Only values that no such choice changes are compared.\n"
                  : "\n",
              out);
    } else {
        fputs("- Caution: the shader is not proved free of undefined behaviour: ", out);
        markdown_owned(out, simulation.outcome == SIM_FINISHED
                                ? note_describe(simulation.unproved, &bundle->repro->input.spirv)
                                : text_copy(simulation.message));
        fputs(".\n", out);
    }
    simulation_free(&simulation);
}

static void print_row(FILE *out, const char *name, const char *value) {
    if (value && *value) {
        fprintf(out, "- %s: ", name);
        markdown_text(out, value);
        fputc('\n', out);
    }
}

static void print_versions(FILE *out, const Bundle *bundle) {
    const Repro *repro = bundle->repro;
    fputs("## Versions\n\n", out);
    if (repro->blame.executor) {
        print_row(out, "Driver", repro->route.device.info);
        print_row(out, "Device", repro->route.device.name);
        print_row(out, "API", repro->route.device.api);
    } else {
        char *blame = describe_blame(repro);
        print_row(out, "Tool", blame);
        free(blame);
    }
    print_row(out, "OS", repro->system ? repro->system : "Linux; its version was not recorded");
    print_row(out, "CPU", repro->processor ? repro->processor : "not recorded");
    print_row(out, "SPIRV-Tools, which validated it", observed_version(bundle, "validator"));
    char *finder = text_format("wavefuzz %s, as finding %s", observed_version(bundle, "wavefuzz"),
                               bundle->finding->id.text);
    print_row(out, "Found by", finder);
    free(finder);
    fputc('\n', out);
}

// Other drivers' results are left out where a translator fails before there is anything to run.
static void print_others(FILE *out, const Bundle *bundle) {
    if (bundle->others.count == 0 ||
        (!bundle->repro->blame.executor && !is_about_results(bundle))) {
        return;
    }
    fputs("## `repro.spv` on other drivers\n\n| Driver | API | Subgroup size | Result "
          "|\n|---|---|---|---|\n",
          out);
    FOR_EACH (other, &bundle->others) {
        const Device *device = &other->device;
        fputs("| ", out);
        markdown_owned(out, text_format("%s %s%s%s", device->driver, device->version,
                                        *device->name ? ", on " : "", device->name));
        fputs(" | ", out);
        markdown_text(out, device->api);
        bool fails = verdict_fails(other->verdict);
        fprintf(out, " | %u | %s%s |\n", other->subgroup_size, fails ? "fails: " : "passes",
                fails ? verdict_name(other->verdict) : "");
    }
    fputc('\n', out);
}

static void print_files(FILE *out, const Bundle *bundle) {
    fputs("## Files\n\n| File | What it is | On the reporter's machine |\n|---|---|---|\n", out);
    FOR_EACH (form, &bundle->forms) {
        if (form->shows != SHOWS_LEFT_OUT) {
            fprintf(out, "| `%s` | %s | ", form->file, form->what);
            markdown_owned(out, form->shows == SHOWS_UNKNOWN ? text_copy("not checked")
                                                             : form_status(form));
            fputs(" |\n", out);
        }
    }
}

char *export_issue(const Bundle *bundle) {
    Lead lead;
    lead_open(bundle->finding, bundle->repro, &lead);
    char *script = export_script(bundle);
    char *rules = export_rules(bundle);
    TextStream text;
    text_open(&text);
    FILE *out = text.file;
    fputs("# ", out);
    (bundle->finding->has_given_title ? markdown_prose : markdown_text)(out,
                                                                        bundle->finding->title);
    fputs("\n\n", out);
    print_summary(out, bundle, &lead.site);
    print_code(out, bundle, &lead);
    print_results(out, bundle);
    fputs("## To reproduce\n\n", out);
    markdown_block(out, "sh", script);
    fprintf(out, "## What the specifications require\n\n%s", rules);
    print_definedness(out, bundle);
    fputc('\n', out);
    print_versions(out, bundle);
    print_others(out, bundle);
    print_files(out, bundle);
    free(rules);
    free(script);
    lead_close(&lead);
    char *raw = text_close(&text);
    char *issue = text_printable(raw);
    free(raw);
    return issue;
}

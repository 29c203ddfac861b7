// Writes the folder, a form at a time.
#include "base/scratch.h"
#include "cli/case_files.h"
#include "program/resources.h"
#include "program/source.h"
#include "triage/blamed.h"
#include "triage/export/install.h"
#include "triage/export/record.h"
#include "triage/export/rerun.h"
#include "triage/quote/quote.h"
#include "triage/title.h"

static const char NOT_DISPATCHABLE[] =
    "it is not a compute or fragment shader that uses only buffers and images";
static const char NOT_LEAN[] = "a lean folder does without it";

void form_set(Form *form, Shows shows, const char *remark) {
    char *line = remark ? text_format("%.*s", (int)MIN(strcspn(remark, "\n"), 200), remark) : NULL;
    free(form->remark);
    form->shows = shows;
    form->remark = line;
}

char *form_status(const Form *form) {
    static const char *const words[] = {
        [SHOWS_NOT_A_REPRO] = "",      [SHOWS_UNKNOWN] = "not checked",
        [SHOWS_YES] = "shows the bug", [SHOWS_NO] = "does not show the bug",
        [SHOWS_LEFT_OUT] = "left out",
    };
    bool both = form->remark && *words[form->shows];
    return text_format("%s%s%s", words[form->shows], both ? ": " : "",
                       form->remark ? form->remark : "");
}

const Form *bundle_form(const Bundle *bundle, const char *file) {
    FOR_EACH (form, &bundle->forms) {
        if (strcmp(form->file, file) == 0 && form->shows != SHOWS_LEFT_OUT) {
            return form;
        }
    }
    return NULL;
}

static bool has_faulty_output(const Bundle *bundle) {
    const Repro *repro = bundle->repro;
    return !repro->blame.executor && repro->translation.spirv.count > 0 && repro->actual.count > 0;
}

const Words *bundle_dispatched(const Bundle *bundle) {
    return has_faulty_output(bundle) ? &bundle->repro->translation.spirv : &bundle->subject.spirv;
}

Route bundle_route(const Bundle *bundle) {
    Route route = bundle->repro->route;
    size_t skipped = bundle->through_gl ? 0 : MIN(bundle->repro->blame.step, route.stages.count);
    if (skipped > 0) {
        route.stages.items += skipped;
        route.stages.count -= skipped;
    }
    return route;
}

// The pointer lasts until the next form is added.
static Form *add_form(Bundle *bundle, const char *file, const char *what) {
    VEC_PUSH(&bundle->forms, (Form){.file = file, .what = what});
    return &bundle->forms.items[bundle->forms.count - 1];
}

bool bundle_put(const Bundle *bundle, const char *file, const void *data, size_t size,
                Error *error) {
    char *path = text_format("%s/%s", bundle->directory, file);
    bool ok = !data || file_write(path, data, size, error);
    free(path);
    return ok;
}

static bool put_text(const Bundle *bundle, const char *file, const char *text, Error *error) {
    return bundle_put(bundle, file, text, text ? strlen(text) : 0, error);
}

// A driver's module gets readable names here. A translator's does not, since it must match the
// stored output.
static void choose_subject(Bundle *bundle) {
    const Repro *repro = bundle->repro;
    bool routed = repro_has_route(repro);
    const Case *subject = blamed_case(repro);
    const Artefact *source = blamed_source(repro);
    bundle->through_gl = blamed_is_opengl(repro);
    bool drawn = case_stage(subject) == SHADER_FRAGMENT;
    bundle->glsl_file = drawn ? "repro.frag" : "repro.comp";
    bundle->short_file = drawn ? "short.frag" : "short.comp";
    bundle->source_file = !source                             ? NULL
                          : source->language == LANGUAGE_HLSL ? "repro.hlsl"
                                                              : bundle->glsl_file;
    bundle->subject = repro->blame.executor
                          ? case_with_module(subject, export_name_ids(&subject->spirv))
                          : case_copy(subject);
    Error ignored;
    bundle->module = module_read(&bundle->subject.spirv, &ignored);
    if (bundle->module &&
        reflect_entry(bundle->module, &bundle->subject, &bundle->entry, &ignored)) {
        Resources resources = resources_bind(bundle->module, &bundle->subject);
        bundle->dispatchable = !resources.unsupported;
        resources_free(&resources);
    }
    if (routed && bundle->dispatchable && (repro->actual.count > 0 || !repro->blame.executor)) {
        bundle->outcomes = export_outcomes(repro);
    }
}

static bool write_assembly(Bundle *bundle, Error *error) {
    Words named = export_name_ids(&bundle->subject.spirv);
    char *text = describe_assembly(&named);
    VEC_FREE(&named);
    Form *form = add_form(bundle, "repro.spvasm", "its assembly");
    Words assembled;
    if (source_assemble(text, 0, &assembled, &(Error){0})) {
        rerun_module(bundle, &assembled, form);
        VEC_FREE(&assembled);
    }
    bool ok = put_text(bundle, form->file, text, error);
    free(text);
    return ok;
}

static bool write_module(Bundle *bundle, Error *error) {
    Form *form = add_form(bundle, "repro.spv",
                          bundle->source_file ? "the SPIR-V that the source was written from"
                          : bundle->repro->blame.executor ? "the shader"
                                                          : "the input");
    rerun_module(bundle, &bundle->subject.spirv, form);
    char *stem = text_format("%s/repro", bundle->directory);
    bool ok = case_files_write(stem, &bundle->subject, error) && write_assembly(bundle, error);
    free(stem);
    return ok;
}

// SPIRV-Cross drops the reconvergence mode. This puts it back, in the text and in its module.
static void restore_mode(Reconvergence mode, char **glsl, Case *compiled) {
    static const char signature[] = "\nvoid main()";
    const char *second_line = strchr(*glsl, '\n');
    const char *found = strstr(*glsl, signature);
    Module *module = module_read(&compiled->spirv, &(Error){0});
    EntryPoint entry;
    if (found && module && reflect_entry(module, compiled, &entry, &(Error){0}) &&
        entry.mode < mode) {
        bool maximal = mode == MODE_MAXIMAL;
        const char *body = found + strlen(signature);
        char *text = text_format(
            "%.*s\n#extension GL_EXT_%s : require%.*s [[%s]]%s", (int)(second_line - *glsl), *glsl,
            maximal ? "maximal_reconvergence" : "subgroup_uniform_control_flow",
            (int)(body - second_line), second_line,
            maximal ? "maximally_reconverges" : "subgroup_uniform_control_flow", body);
        free(*glsl);
        *glsl = text;
        declare_reconvergence(module, entry.function->def->id, mode);
        VEC_FREE(&compiled->spirv);
        compiled->spirv = module_write(module);
    }
    module_free(module);
}

// SPIRV-Cross's text, if the simulator finds that it means the same. Else `form` says why not.
static char *decompile(const Bundle *bundle, bool glsl, Form *form) {
    Error error = {0};
    Backend *backend = backend_open_text(glsl ? "glsl+sim" : "hlsl+sim", NULL, NULL, &error);
    Judgement judgement;
    char *text = NULL;
    if (!backend || !judge(backend, &bundle->subject, NULL, &judgement, &error)) {
        form_set(form, SHOWS_LEFT_OUT, error.message);
    } else {
        text = judgement.blame.executor ? text_copy(artefacts_source_text(&judgement.step.earlier))
                                        : NULL;
        if (text && glsl) {
            restore_mode(bundle->entry.mode, &text, &judgement.step.input);
        }
        if (text) {
            rerun_module(bundle, &judgement.step.input.spirv, form);
        } else {
            form_set(form, SHOWS_LEFT_OUT, judgement.message);
        }
        judgement_free(&judgement);
    }
    backend_close(backend);
    return text;
}

// The text that was checked, which another version of SPIRV-Cross might not write again.
static char *recall_text(const Bundle *bundle, Form *form) {
    char *path = text_format("%s/%s", bundle->options->former, form->file);
    char *text = source_read_text(path, &(Error){0});
    form_set(form, SHOWS_UNKNOWN, bundle->not_rerun);
    free(path);
    return text;
}

static bool write_decompiled(Bundle *bundle, Language language, Error *error) {
    bool glsl = language == LANGUAGE_GLSL;
    Form *form = glsl ? add_form(bundle, bundle->glsl_file, "in GLSL, by SPIRV-Cross")
                      : add_form(bundle, "repro.hlsl", "in HLSL, by SPIRV-Cross");
    char *text = NULL;
    if (!bundle->dispatchable) {
        form_set(form, SHOWS_LEFT_OUT, NOT_DISPATCHABLE);
    } else if (!glsl && bundle->options->lean) {
        form_set(form, SHOWS_LEFT_OUT, NOT_LEAN);
    } else {
        text = bundle->former && bundle->not_rerun ? recall_text(bundle, form) : NULL;
        if (!text && bundle->options->only_rewrites) {
            form_set(form, SHOWS_LEFT_OUT, "the folder did without it");
        } else if (!text) {
            text = decompile(bundle, glsl, form);
        }
    }
    bool ok = put_text(bundle, form->file, text, error);
    free(text);
    return ok;
}

static bool write_sources(Bundle *bundle, Error *error) {
    if (!bundle->source_file) {
        return write_decompiled(bundle, LANGUAGE_GLSL, error) &&
               write_decompiled(bundle, LANGUAGE_HLSL, error);
    }
    Form *form = add_form(bundle, bundle->source_file,
                          bundle->through_gl ? "the GLSL that the driver gets" : "the source");
    form_set(form, bundle->forms.items[0].shows, bundle->forms.items[0].remark);
    return put_text(bundle, form->file, artefact_text(blamed_source(bundle->repro)), error);
}

// After repro.c, which checks it.
static bool write_short_source(Bundle *bundle, Error *error) {
    const Artefact *source = bundle->through_gl ? blamed_source(bundle->repro) : NULL;
    if (!source || !strstr(artefact_text(source), "\n#elif")) {
        return true;
    }
    char *text = source_shorten(artefact_text(source), blamed_path(bundle->repro));
    Form *form = add_form(bundle, bundle->short_file,
                          "the source without the fallbacks that this driver does not take");
    bool ok = put_text(bundle, form->file, text, error);
    if (ok && bundle_form(bundle, "repro.c")) {
        rerun_gl_text(bundle, form);
    } else {
        form_set(form, SHOWS_UNKNOWN, NULL);
    }
    free(text);
    return ok;
}

static bool write_artefact(Bundle *bundle, const Artefact *artefact, const char *what,
                           Error *error) {
    add_form(bundle, artefact->name, what);
    return bundle_put(bundle, artefact->name, artefact->data.items, artefact->data.count, error);
}

static const char *role_in_blamed_stage(const Artefact *artefact) {
    if (strcmp(artefact->name, TRANSLATION_INPUT) == 0) {
        return "repro.spv as the tool gets it, with its bindings or code prepared";
    }
    if (artefact->language == LANGUAGE_SPIRV) {
        return "the module that comes of it";
    }
    if (artefact->maker.own) {
        return "the text as a driver would get it";
    }
    return language_is_source(artefact->language) ? "the tool's output"
                                                  : "what passed between the tools";
}

static bool write_artefacts(Bundle *bundle, Error *error) {
    const Repro *repro = bundle->repro;
    bool ok = true;
    const Artefact *source = blamed_source(repro);
    FOR_EACH (artefact, &repro->earlier) {
        ok = ok && (artefact == source ||
                    write_artefact(bundle, artefact, "from an earlier stage of the route", error));
    }
    // The artefacts before the blamed compiler's source text are left out.
    bool is_past_source = !source;
    FOR_EACH (artefact, &repro->translation.artefacts) {
        ok = ok && (!is_past_source ||
                    write_artefact(bundle, artefact, role_in_blamed_stage(artefact), error));
        is_past_source |= artefact == source;
    }
    if (ok && repro->translation.spirv.count > 0) {
        char *assembly = describe_assembly(&repro->translation.spirv);
        ok = put_text(bundle, add_form(bundle, "output.spvasm", "its assembly")->file, assembly,
                      error);
        free(assembly);
    }
    FOR_EACH (artefact, &repro->attachments) {
        ok = ok && write_artefact(bundle, artefact,
                                  artefact->maker.own ? "what the emulator recorded of the run"
                                                      : "what the driver makes of the shader",
                                  error);
    }
    return ok;
}

// Whether running on a driver can show the bug at all.
static bool shows_on_driver(const Bundle *bundle) {
    return bundle->repro->blame.executor || has_faulty_output(bundle);
}

static bool write_c_program(Bundle *bundle, Error *error) {
    Form *form =
        add_form(bundle, "repro.c",
                 bundle->through_gl          ? "a program for EGL that runs and checks the source"
                 : has_faulty_output(bundle) ? "a Vulkan program that runs and checks output.spv"
                                             : "a Vulkan program that runs and checks repro.spv");
    char *text = bundle->dispatchable && !bundle->options->lean ? export_c_program(bundle) : NULL;
    bool ok = put_text(bundle, form->file, text, error);
    if (!text) {
        form_set(form, SHOWS_LEFT_OUT, bundle->dispatchable ? NOT_LEAN : NOT_DISPATCHABLE);
    } else if (ok && shows_on_driver(bundle)) {
        rerun_c_program(bundle, form);
    }
    free(text);
    return ok;
}

static bool write_amber_script(Bundle *bundle, Error *error) {
    Form *form =
        add_form(bundle, "repro.amber",
                 bundle->through_gl ? "repro.spv as an AmberScript, for comparison on Vulkan"
                 : has_faulty_output(bundle) ? "an AmberScript that runs and checks output.spv"
                                             : "an AmberScript that runs repro.spv");
    bool spared = bundle->through_gl && bundle->options->lean;
    const char *why = spared ? NOT_LEAN : NOT_DISPATCHABLE;
    char *text = bundle->dispatchable && !spared ? export_amber_script(bundle, &why) : NULL;
    bool ok = put_text(bundle, form->file, text, error);
    if (!text) {
        form_set(form, SHOWS_LEFT_OUT, why);
    } else if (ok && shows_on_driver(bundle) && !bundle->through_gl) {
        rerun_amber(bundle, form);
        if (!form->remark) {
            form_set(form, form->shows, why);
        }
    }
    free(text);
    return ok;
}

static char *summarize(const Bundle *bundle, const char *kept) {
    TextStream text;
    text_open(&text);
    int width = 14;
    FOR_EACH (form, &bundle->forms) {
        width = MAX(width, (int)strlen(form->file));
    }
    FOR_EACH (form, &bundle->forms) {
        char *status = form_status(form);
        fprintf(text.file, "%-*s %s\n", width, form->file, *status ? status : form->what);
        free(status);
    }
    if (kept) {
        fprintf(text.file, "\nFiles that may be your own work were moved to %s.\n", kept);
    }
    return text_close(&text);
}

static bool write_bundle(Bundle *bundle, Error *error) {
    rerun_elsewhere(bundle);
    if (!write_module(bundle, error) || !write_sources(bundle, error) ||
        !write_artefacts(bundle, error) || !write_c_program(bundle, error) ||
        !write_short_source(bundle, error) || !write_amber_script(bundle, error)) {
        return false;
    }
    observed_recall(bundle);
    if (!record_write(bundle, error)) {
        return false;
    }
    add_form(bundle, RECORD_NAME, "with finding.bin, what `triage replay` reads");
    char *issue = export_issue(bundle);
    bool ok = put_text(bundle, add_form(bundle, "issue.md", "the report")->file, issue, error);
    free(issue);
    return ok;
}

static void bundle_free(Bundle *bundle) {
    FOR_EACH (form, &bundle->forms) {
        free(form->remark);
    }
    VEC_FREE(&bundle->forms);
    VEC_FREE(&bundle->others);
    VEC_FREE(&bundle->lanes.rows);
    outcomes_free(&bundle->outcomes);
    json_decref(bundle->former);
    module_free(bundle->module);
    case_free(&bundle->subject);
}

bool export_finding(Finding *finding, const char *directory, const ExportOptions *options,
                    char **summary, Error *error) {
    if (!directory_make(directory, error)) {
        return false;
    }
    // Programs must not take it for an option.
    char *path = text_format("%s%s", directory[0] == '-' ? "./" : "", directory);
    char *draft = scratch_make_in(path, error);
    free(path);
    if (!draft) {
        return false;
    }
    Bundle bundle = {.finding = finding,
                     .options = options,
                     .directory = draft,
                     .repro = finding_repro(finding),
                     .former = options->former ? record_of_unchanged(options->former) : NULL};
    if (options->no_rerun) {
        bundle.not_rerun = "reruns were turned off";
    } else if (finding->verdict == VERDICT_HANG && bundle.repro->blame.executor &&
               bundle.repro->route.device.hardware) {
        bundle.not_rerun = "it would hang a real GPU";
    }
    Repro fresh = {0};
    Form whole = {0};
    if (rerun_finding(&bundle, &fresh, &whole)) {
        bundle.repro = &fresh;
    } else if (whole.shows == SHOWS_UNKNOWN && !bundle.not_rerun) {
        bundle.not_rerun = whole.remark ? whole.remark : "its route cannot be run here";
    }
    if (!finding->has_given_title) {
        free(finding->title);
        finding->title = title_of(finding, bundle.repro);
    }
    choose_subject(&bundle);
    describe_lanes(bundle.repro, &bundle.lanes, &(Error){0});
    char *kept = NULL;
    bool ok = write_bundle(&bundle, error) && export_install(draft, directory, &kept, error);
    *summary = ok ? summarize(&bundle, kept) : NULL;
    free(kept);
    bundle_free(&bundle);
    repro_free(&fresh);
    free(whole.remark);
    scratch_remove(draft);
    return ok;
}

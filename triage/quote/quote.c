#include "triage/quote/quote.h"

#include "triage/blamed.h"
#include "triage/export/names.h"
#include "triage/quote/lines.h"

const char *quote_language_name(Language language) {
    switch (language) {
    case LANGUAGE_GLSL:
    case LANGUAGE_OPENGL_GLSL:
        return "GLSL";
    case LANGUAGE_HLSL:
        return "HLSL";
    case LANGUAGE_DXIL:
        return "DXIL";
    default:
        return "SPIR-V";
    }
}

static Quote quote_text(const Repro *repro, const Artefact *source) {
    const char *error = repro->translation.spirv.count == 0 ? repro->message : NULL;
    return (Quote){source->language,
                   quote_source(artefact_text(source), blamed_path(repro), error)};
}

static Quote quote_input(const Repro *repro, const FaultSite *site) {
    const Artefact *source = blamed_source(repro);
    return source ? quote_text(repro, source) : (Quote){LANGUAGE_SPIRV, quote_assembly(site)};
}

// The definitions of a listing in LLVM's assembly; all of any other.
static char *quote_listing(const char *text) {
    const char *start = strstr(text, "\ndefine ");
    const char *end = start ? strstr(start, "\n}\n") : NULL;
    char *part = end ? text_format("%.*s", (int)(end + 1 - start), start + 1) : text_copy(text);
    Lines lines = lines_split(part);
    free(part);
    return lines_window(&lines, ";");
}

static Quote quote_output(const Repro *repro) {
    const Artefact *output = blamed_output(repro);
    if (!output || language_is_source(output->language)) {
        return output ? quote_text(repro, output) : (Quote){0};
    }
    if (output->language != LANGUAGE_SPIRV) {
        const Artefact *listing = artefacts_latest(&repro->translation.artefacts, LANGUAGE_LISTING);
        return (Quote){output->language, listing ? quote_listing(artefact_text(listing)) : NULL};
    }
    Words spirv = artefact_words(output);
    FaultSite unmarked = {.module = module_read(&spirv, &(Error){0}), .spirv = &spirv};
    Quote quote = {LANGUAGE_SPIRV, quote_assembly(&unmarked)};
    fault_site_free(&unmarked);
    return quote;
}

void lead_open(const Finding *finding, const Repro *repro, Lead *lead) {
    const Case *test = blamed_case(repro);
    lead->named = case_with_module(test, export_name_ids(&test->spirv));
    lead->site = fault_site_find(finding, repro, &lead->named);
    // A user's title overrides a fault site that the reduction only suggests.
    if (finding->has_given_title && lead->site.kind != SITE_FED) {
        lead->site.kind = SITE_NONE;
        lead->site.inst = NULL;
    }
    lead->input = quote_input(repro, &lead->site);
    lead->output = quote_output(repro);
}

void lead_close(Lead *lead) {
    free(lead->output.text);
    free(lead->input.text);
    fault_site_free(&lead->site);
    case_free(&lead->named);
}

#include "triage/details.h"

#include "cli/route_flags.h"
#include "triage/describe.h"
#include "triage/explain.h"
#include "triage/listing.h"

#include <inttypes.h>
#include <time.h>

// It takes over the text, and leaves out one that is NULL or empty.
static void add(Details *details, const char *label, char *text) {
    if (text && *text) {
        VEC_PUSH(details, (Detail){label, text, NULL});
    } else {
        free(text);
    }
}

static char *describe_device(const Device *device) {
    if (!*device->api) {
        return NULL;
    }
    return text_format("%s; %s; %s%s%s", device->name, device->info, device->api,
                       *device->build ? "; build " : "", device->build);
}

static char *describe_hits(const Finding *finding) {
    TextStream text;
    text_open(&text);
    FOR_EACH (sighting, &finding->sightings) {
        fprintf(text.file, "%s%" PRIu64 " on %s", sighting == finding->sightings.items ? "" : ", ",
                sighting->hits, sighting->route);
    }
    return text_close(&text);
}

static char *describe_origin(const Finding *finding) {
    if (finding->first_seen == 0) {
        return NULL;
    }
    char date[32] = "";
    time_t seen = (time_t)finding->first_seen;
    struct tm parts;
    if (gmtime_r(&seen, &parts)) {
        strftime(date, sizeof date, "%Y-%m-%d %H:%M UTC", &parts);
    }
    return finding->origin ? text_format("%s, %s", date, finding->origin) : text_copy(date);
}

static char *describe_size(const Finding *finding, const Repro *repro) {
    TextStream text;
    text_open(&text);
    fprintf(text.file, "%zu instructions", repro->instructions);
    if (repro != &finding->original && repro != &finding->smallest) {
        return text_close(&text);
    }
    if (repro != &finding->original) {
        fprintf(text.file, ", reduced from %zu", finding->original.instructions);
    } else if (!finding->reduced || finding->smallest.test.spirv.count > 0) {
        fputs(", as found", text.file);
    }
    if (!finding->reduced && finding->stop) {
        fprintf(text.file, "; reduction stopped because %s", finding->stop);
    }
    return text_close(&text);
}

static char *describe_variants(const Finding *finding, const Repro *repro) {
    size_t count = finding_variant_count(finding);
    TextStream text;
    text_open(&text);
    for (size_t i = 0; count > 1 && i < count; i++) {
        const Repro *variant = finding_variant(finding, i);
        fprintf(text.file, "%s%zu (%s%zu instructions)", i == 0 ? "" : ", ", i + 1,
                variant == repro ? "this one, " : "", variant->instructions);
    }
    return text_close(&text);
}

Details details_of(const Finding *finding, const Repro *repro) {
    Details details = {0};
    add(&details, "Verdict", text_copy(verdict_name(finding->verdict)));
    add(&details, "Blame", describe_blame(repro));
    add(&details, "Caveat", blame_caveat(&repro->blame));
    if (repro_has_route(repro)) {
        add(&details, "Route", route_flags_text(&repro->route));
        add(&details, "Device", describe_device(&repro->route.device));
    }
    add(&details, "System", text_copy(repro->system));
    add(&details, "Processor", text_copy(repro->processor));
    add(&details, "Test", text_copy(finding->test_command));
    add(&details, "Hits", describe_hits(finding));
    add(&details, "Found", describe_origin(finding));
    add(&details, "Size", describe_size(finding, repro));
    add(&details, "Variants", describe_variants(finding, repro));
    add(&details, "Fails in", repro->runs > 0 ? describe_rate(repro) : NULL);
    add(&details, case_stage(&repro->test) == SHADER_FRAGMENT ? "Draw" : "Dispatch",
        describe_dispatch(repro));
    add(&details, "Layout", describe_layout(&repro->test.layout));
    add(&details, "Signature", text_copy(finding->signature));
    add(&details, "Status", listing_marks(finding));
    add(&details, "Was fixed",
        finding->regression ? text_format("by %s", finding->fixed_by) : NULL);
    add(&details, "Known",
        text_copy(finding->known ? NULL : "no: nothing in the catalogue matches"));
    if (finding->status == STATUS_FILED && finding->reference) {
        VEC_PUSH(
            &details,
            (Detail){"Filed at", text_copy(finding->reference),
                     text_copy(is_web_address(finding->reference) ? finding->reference : NULL)});
    } else if (finding->status == STATUS_DUPLICATE && finding->reference) {
        VEC_PUSH(&details, (Detail){"Same as", text_copy(finding->reference),
                                    text_format("#%s", finding->reference)});
    }
    add(&details, "Against", text_copy(finding->against));
    add(&details, "Note", text_copy(finding->note));
    return details;
}

Details details_of_fault(const Finding *finding, const Repro *repro, const FaultSite *site) {
    Details details = {0};
    add(&details, "Where", explain_site(site));
    add(&details, "Cure", explain_cures(finding, repro));
    add(&details, "Cause", explain_cause(finding));
    return details;
}

void details_free(Details *details) {
    FOR_EACH (detail, details) {
        free(detail->text);
        free(detail->link);
    }
    VEC_FREE(details);
}

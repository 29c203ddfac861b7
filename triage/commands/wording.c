#include "triage/commands/wording.h"

#include "triage/export/record.h"

static bool flag_remark(Remark remark, const char *text, void *field, Error *error) {
    return (strcmp(text, "-") == 0 || remark_check(remark, text, error)) &&
           flag_text(text, field, error);
}

static bool flag_prose(const char *text, void *field, Error *error) {
    return flag_remark(REMARK_NOTE, text, field, error);
}

static bool flag_address(const char *text, void *field, Error *error) {
    return flag_remark(REMARK_REPORTED, text, field, error);
}

static bool flag_date(const char *text, void *field, Error *error) {
    return flag_remark(REMARK_SEARCHED, text, field, error);
}

static bool flag_yes_or_no(const char *text, void *field, Error *error) {
    return flag_remark(REMARK_SUBGROUP_OP, text, field, error);
}

#define AT(remark) offsetof(Wording, remarks[REMARK_##remark])

FlagGroup wording_flags(Wording *wording) {
    static const Flag FLAGS[] = {
        {"title", 0, "TEXT", "your own title, which the folder then keeps; '-' takes it back",
         flag_text, offsetof(Wording, title)},
        {"cause", 0, "TEXT", "the bug's cause, if you know it; likewise", flag_text,
         offsetof(Wording, cause)},
        {"note", 0, "TEXT", "anything else that its reader should know; likewise, as are the rest",
         flag_prose, AT(NOTE)},
        {"agrees", 0, "TEXT", "a second implementation that gives what is expected", flag_prose,
         AT(AGREES)},
        {"arguable", 0, "TEXT", "why a maintainer could fairly dispute it; it is then not counted",
         flag_prose, AT(ARGUABLE)},
        {"fixed-in", 0, "TEXT", "the version or commit that has fixed it", flag_prose,
         AT(FIXED_IN)},
        {"reported", 0, "URL", "upstream's issue or pull request for this very bug", flag_address,
         AT(REPORTED)},
        {"upstream", 0, "TEXT", "where you searched upstream, and what you found", flag_prose,
         AT(UPSTREAM)},
        {"searched", 0, "DATE", "when you did, as in 2026-01-31", flag_date, AT(SEARCHED)},
        {"shared-with", 0, "LIST",
         "other components that have the bug, as in radv,nvk; their findings then match it",
         flag_prose, AT(SHARED_WITH)},
        {"duplicate-of", 0, "NAME", "the folder beside it that has the same bug", flag_prose,
         AT(DUPLICATE_OF)},
        {"subgroup-op", 0, "yes|no", "whether the bug involves one, where its repro misleads",
         flag_yes_or_no, AT(SUBGROUP_OP)},
        {"divergence", 0, "yes|no",
         "whether it needs divergent control flow, where its repro misleads", flag_yes_or_no,
         AT(DIVERGENCE)},
        {"affects", 0, "VERSION",
         "add a version on which you saw it; may be repeated, but not taken back", flag_texts,
         offsetof(Wording, versions)},
        {0},
    };
    return (FlagGroup){"Your own words", FLAGS, wording};
}

void wording_apply(const Wording *wording, Finding *finding) {
    if (wording->title) {
        free(finding->title);
        finding->title = text_format("%.*s", (int)strcspn(wording->title, "\r\n"), wording->title);
        finding->has_given_title = strcmp(wording->title, "-") != 0;
    }
    if (wording->cause) {
        free(finding->cause);
        finding->cause = text_copy(strcmp(wording->cause, "-") != 0 ? wording->cause : NULL);
    }
}

Remarks wording_remarks(const Wording *wording, const char *folder) {
    Finding finding = {0};
    json_t *record = folder ? record_read_whole(folder, &finding, &(Error){0}) : NULL;
    Remarks remarks = remarks_from_record(record);
    json_decref(record);
    finding_free(&finding);
    for (Remark remark = 0; remark < REMARK_COUNT; remark++) {
        const char *text = wording->remarks[remark];
        if (text) {
            free(remarks.texts[remark]);
            remarks.texts[remark] = text_copy(strcmp(text, "-") != 0 ? text : NULL);
        }
    }
    FOR_EACH (version, &wording->versions) {
        arguments_add(&remarks.versions, "%s", *version);
    }
    return remarks;
}

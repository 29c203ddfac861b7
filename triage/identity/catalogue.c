#include "triage/identity/catalogue.h"

#include "backends/places.h"
#include "base/json.h"
#include "store/variants.h"
#include "triage/export/record.h"
#include "triage/identity/shape.h"
#include "triage/identity/signature.h"

#include <unistd.h>

typedef struct {
    char *name;
    Finding finding; // its repro has a shape
    Remarks remarks;
    Arguments sharers; // the other components that have the bug
} Entry;

struct Catalogue {
    VEC(Entry) entries;
};

static bool read_entry(Catalogue *catalogue, const char *directory, Error *error) {
    Entry entry;
    json_t *record = record_read_whole(directory, &entry.finding, error);
    if (!record) {
        return false;
    }
    entry.remarks = remarks_from_record(record);
    entry.sharers = remarks_sharers(&entry.remarks);
    json_decref(record);
    char *real = realpath(directory, NULL);
    entry.name = text_copy(basename(real ? real : directory));
    free(real);
    shape_set(&entry.finding.original);
    VEC_PUSH(&catalogue->entries, entry);
    return true;
}

static bool read_folder(Catalogue *catalogue, const char *directory, Error *error) {
    Arguments folders = {0};
    bool ok = record_list_folders(directory, &folders, error);
    FOR_EACH (folder, &folders) {
        ok = ok && read_entry(catalogue, *folder, error);
    }
    arguments_free(&folders);
    return ok;
}

Catalogue *catalogue_open(Error *error) {
    Catalogue *catalogue = mem_zeroed(1, sizeof *catalogue);
    char *list = text_copy(getenv("WAVEFUZZ_CATALOGUE"));
    bool ok = true;
    for (char *rest = list; ok && rest;) {
        const char *directory = strsep(&rest, ":");
        ok = !*directory || read_folder(catalogue, directory, error);
    }
    free(list);
    if (!ok) {
        error_prefix(error, "WAVEFUZZ_CATALOGUE");
    }
    // Programs that were copied out of their installation do without it.
    char *installed = places_catalogue();
    ok = ok && (access(installed, F_OK) != 0 || read_folder(catalogue, installed, error));
    free(installed);
    if (!ok) {
        catalogue_close(catalogue);
        return NULL;
    }
    return catalogue;
}

void catalogue_close(Catalogue *catalogue) {
    if (!catalogue) {
        return;
    }
    FOR_EACH (entry, &catalogue->entries) {
        free(entry->name);
        finding_free(&entry->finding);
        remarks_free(&entry->remarks);
        arguments_free(&entry->sharers);
    }
    VEC_FREE(&catalogue->entries);
    free(catalogue);
}

// How well an entry fits, weakest first.
typedef enum {
    FIT_NONE,
    FIT_INSTRUCTION, // the faulty instruction is all that the entry needs, though it fails
                     // otherwise
    FIT_SHAPE,       // it fails alike, on the same unusual code
    FIT_SIGNATURE,
    FIT_MODULE,
} Fit;

// What is looked up.
typedef struct {
    const Finding *finding;
    const Repro *repro;
    char *shape;
    bool has_trigger;
    Trigger trigger;
} Lookup;

static bool is_in_component(const Entry *entry, const char *component) {
    bool found = strcmp(component, entry->finding.original.blame.component.name) == 0;
    FOR_EACH (sharer, &entry->sharers) {
        found |= strcmp(component, *sharer) == 0;
    }
    return found;
}

// The entry's signature is taken as it would read on the finding's component.
static bool shares_an_id(const Lookup *lookup, const Finding *entry) {
    char *own = text_format("| %s |", entry->original.blame.component.name);
    char *other = text_format("| %s |", lookup->repro->blame.component.name);
    char *signature = text_copy(entry->signature);
    text_replace(&signature, own, other);
    bool shares = strcmp(lookup->finding->signature, signature) == 0 ||
                  finding_ids_have(&lookup->finding->coarse_ids, finding_id(signature));
    free(signature);
    free(other);
    free(own);
    return shares;
}

static bool is_same_version(const Repro *repro, const Repro *entry) {
    return strcmp(repro->blame.component.version, entry->blame.component.version) == 0;
}

// Whether two failures with this signature are one bug, whatever else their repros have. An
// enclosure alone says that only within one version, and only if it is a rare one.
static bool signature_suffices(const Lookup *lookup, const Repro *entry) {
    const Trigger *trigger = &lookup->trigger;
    if (signature_needs_no_repro(lookup->finding)) {
        return !lookup->repro->unconfirmed;
    }
    return lookup->has_trigger &&
           (trigger_blames_op(trigger) ||
            (trigger->enclosure != ENCLOSURE_NONE && !enclosure_is_vague(trigger->enclosure) &&
             is_same_version(lookup->repro, entry)));
}

static bool has_same_op(const Trigger *trigger, Trigger entry) {
    if (entry.breadth == BREADTH_NO_OP || entry.enclosure != trigger->enclosure) {
        return false;
    }
    entry.breadth = trigger->breadth;
    return trigger_matches(trigger, &entry.call) && trigger_matches(&entry, &trigger->call);
}

// Whether the entry's repro has the instruction that the finding blames.
static bool has_faulty_op(const Lookup *lookup, const Repro *entry) {
    if (lookup->trigger.breadth == BREADTH_INDEX) {
        return strstr(entry->shape, SHAPE_ODD_INDEX) != NULL;
    }
    Module *module = module_read(&entry->test.spirv, &(Error){0});
    bool found = false;
    if (module && trigger_blames_op(&lookup->trigger)) {
        found = has_same_op(&lookup->trigger, trigger_read(module));
    } else if (module && lookup->trigger.plain.op != SpvOpNop) {
        FOR_EACH_MODULE_INST (inst, module) {
            found |= trigger_matches_plain(&lookup->trigger, module, inst) &&
                     plain_op_is_unusual(module, inst);
        }
    }
    module_free(module);
    return found;
}

static bool has_same_key(const Repro *repro, const Repro *entry) {
    char *key = signature_key_of(repro);
    char *known = signature_key_of(entry);
    bool same = strcmp(key, known) == 0;
    free(key);
    free(known);
    return same;
}

// A reduced repro has a loop only if its bug needs one.
static bool lacks_its_loop(const Lookup *lookup, const Repro *entry) {
    return shape_has_word(entry->shape, "loop", strlen("loop")) &&
           !shape_has_word(lookup->shape, "loop", strlen("loop"));
}

static bool stops_compiler(Verdict verdict) {
    return verdict == VERDICT_CRASH || verdict == VERDICT_REJECTED;
}

static Fit fit_of(const Lookup *lookup, const Finding *entry) {
    const Finding *finding = lookup->finding;
    const Repro *repro = lookup->repro;
    const Repro *known = &entry->original;
    // Bad code from a shared pass crashes one backend, and is refused by another.
    bool is_shared = strcmp(repro->blame.component.name, known->blame.component.name) != 0;
    bool same_verdict =
        finding->verdict == entry->verdict ||
        (is_shared && stops_compiler(finding->verdict) && stops_compiler(entry->verdict));
    if (same_verdict && repro_has_same_module(repro, known)) {
        return FIT_MODULE;
    }
    // A bug of helpers or of a discard is none that a compute shader shows.
    if (lookup->has_trigger && lookup->trigger.cures & CURES_OF_DRAW &&
        case_stage(&known->test) != SHADER_FRAGMENT) {
        return FIT_NONE;
    }
    bool has_needs = finding_is_signed(finding) && shape_has_needs_of(lookup->shape, known->shape);
    if (shares_an_id(lookup, entry) && (has_needs || signature_suffices(lookup, known))) {
        return FIT_SIGNATURE;
    }
    if (!has_needs || !shape_has_route_of(lookup->shape, known->shape) ||
        lacks_its_loop(lookup, known) ||
        (lookup->has_trigger && lookup->trigger.needs_more && !has_same_key(repro, known))) {
        return FIT_NONE;
    }
    // A stack of offsets, or an export's signature, may be of another build or release.
    bool is_named = lookup->has_trigger && trigger_names_instruction(&lookup->trigger);
    if (is_named ? same_verdict && has_faulty_op(lookup, known)
                 : same_verdict && finding->verdict == VERDICT_CRASH && *known->shape == '+' &&
                       shape_has_needs_of(known->shape, lookup->shape) &&
                       repro->signal == known->signal && !is_same_version(repro, known)) {
        return FIT_SHAPE;
    }
    // Source text with a mistyped expression is sometimes refused, and sometimes gives a wrong
    // result.
    bool by_text = artefacts_source_text(&repro->translation.artefacts) &&
                   finding->verdict <= VERDICT_REJECTED && entry->verdict <= VERDICT_REJECTED;
    return is_named && by_text && lookup->trigger.plain.op != SpvOpNop &&
                   has_faulty_op(lookup, known)
               ? FIT_INSTRUCTION
               : FIT_NONE;
}

// The entry that this one duplicates, or else itself.
static const Entry *original_of(const Catalogue *catalogue, const Entry *duplicate) {
    const char *name = duplicate->remarks.texts[REMARK_DUPLICATE_OF];
    FOR_EACH (entry, &catalogue->entries) {
        if (name && strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return duplicate;
}

static const Entry *find_entry(const Catalogue *catalogue, const Finding *finding,
                               const Repro *repro) {
    Lookup lookup = {finding, repro, .shape = shape_of(repro)};
    lookup.has_trigger = trigger_from_json(finding->hints, &lookup.trigger);
    const Entry *found = NULL;
    double best = 0;
    FOR_EACH (entry, &catalogue->entries) {
        Fit fit = is_in_component(entry, repro->blame.component.name)
                      ? fit_of(&lookup, &entry->finding)
                      : FIT_NONE;
        const Repro *known = &entry->finding.original;
        double score = 4 * fit + 2 * is_same_version(repro, known) -
                       shape_distance(lookup.shape, known->shape);
        if (fit != FIT_NONE && score > best) {
            best = score;
            found = entry;
        }
    }
    free(lookup.shape);
    return found ? original_of(catalogue, found) : NULL;
}

const char *catalogue_match(const Catalogue *catalogue, const Finding *finding,
                            const Repro *repro) {
    const Entry *entry = find_entry(catalogue, finding, repro);
    return entry ? entry->name : NULL;
}

// The entry's cause, and what someone about to file the bug should know. NULL where it has neither.
static char *cause_from(const Entry *entry) {
    char *const *said = entry->remarks.texts;
    const char *cause = entry->finding.cause;
    if (!cause && !said[REMARK_ARGUABLE] && !said[REMARK_REPORTED] && !said[REMARK_FIXED_IN]) {
        return NULL;
    }
    TextStream text;
    text_open(&text);
    fprintf(text.file, "Probably that of wavefuzz's known bug `%s`%s%s", entry->name,
            cause ? ": " : ".", cause ? cause : "");
    if (said[REMARK_ARGUABLE]) {
        fprintf(text.file, " That bug is arguable. %s", said[REMARK_ARGUABLE]);
    }
    if (said[REMARK_REPORTED]) {
        fprintf(text.file, " Upstream knows it as %s.", said[REMARK_REPORTED]);
    }
    if (said[REMARK_FIXED_IN]) {
        fprintf(text.file, " It is fixed in %s.", said[REMARK_FIXED_IN]);
    }
    return text_close(&text);
}

void catalogue_label_by(const Catalogue *catalogue, Finding *finding, const Repro *repro) {
    const Entry *entry = find_entry(catalogue, finding, repro);
    free(finding->known);
    finding->known = entry ? text_copy(entry->name) : NULL;
    if (entry && !finding->cause) {
        finding->cause = cause_from(entry);
    }
}

void catalogue_label(const Catalogue *catalogue, Finding *finding) {
    catalogue_label_by(catalogue, finding, finding_repro(finding));
}

static int rank_of_standing(const Finding *finding) {
    return finding_is_closed(finding)                         ? 4
           : finding->status == STATUS_DUPLICATE              ? 3
           : finding->regression                              ? 0
           : finding->known || finding->status != STATUS_OPEN ? 2
                                                              : 1;
}

// Wrong results first: a silent failure does most harm.
static int rank_of_verdict(Verdict verdict) {
    static const Verdict ORDER[] = {VERDICT_WRONG_RESULT, VERDICT_FLAKY, VERDICT_HANG,
                                    VERDICT_CRASH, VERDICT_REJECTED};
    int rank = 0;
    while (rank < (int)COUNT_OF(ORDER) && ORDER[rank] != verdict) {
        rank++;
    }
    return rank;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    const int differences[] = {
        rank_of_standing(a) - rank_of_standing(b),
        finding_is_closed(a) && finding_is_closed(b) ? strcmp(a->fixed_by, b->fixed_by) : 0,
        rank_of_verdict(a->verdict) - rank_of_verdict(b->verdict),
        strcmp(a->original.blame.component.name, b->original.blame.component.name),
        (a->first_seen > b->first_seen) - (a->first_seen < b->first_seen),
    };
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return strcmp(a->id.text, b->id.text);
}

bool catalogue_rank_all(Findings *findings, Error *error) {
    Catalogue *catalogue = catalogue_open(error);
    if (!catalogue) {
        return false;
    }
    FOR_EACH (finding, findings) {
        catalogue_label(catalogue, finding);
    }
    if (findings->count > 1) {
        qsort(findings->items, findings->count, sizeof *findings->items, compare_findings);
    }
    catalogue_close(catalogue);
    return true;
}

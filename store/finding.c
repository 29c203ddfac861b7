#include "store/finding.h"

#include "backends/executors/executor.h"
#include "base/host.h"
#include "base/json.h"
#include "store/repro_artefacts.h"

#include <inttypes.h>
#include <xxhash.h>

static const char *const STATUS_NAMES[STATUS_COUNT] = {"open", "known", "filed", "duplicate"};
static const char *const LOWERED_NAMES[] = {
    [LOWERED_NOT_TRIED] = "not-tried", [LOWERED_PASSES] = "passes", [LOWERED_FAILS] = "fails"};

const char *finding_status_name(FindingStatus status) {
    return STATUS_NAMES[status];
}

bool finding_status_from_name(const char *name, FindingStatus *status) {
    for (*status = 0; *status < STATUS_COUNT; (*status)++) {
        if (strcmp(name, STATUS_NAMES[*status]) == 0) {
            return true;
        }
    }
    return false;
}

bool is_web_address(const char *text) {
    return (strncasecmp(text, "https://", 8) == 0 || strncasecmp(text, "http://", 7) == 0) &&
           !strpbrk(text, " \t\r\n");
}

FindingId finding_id(const char *signature) {
    FindingId id;
    uint64_t hash = XXH3_64bits(signature, strlen(signature));
    snprintf(id.text, sizeof id.text, "%012" PRIx64, hash >> (64 - 4 * FINDING_ID_LENGTH));
    return id;
}

bool finding_id_equals(FindingId a, FindingId b) {
    return strcmp(a.text, b.text) == 0;
}

bool finding_ids_have(const FindingIds *ids, FindingId id) {
    FOR_EACH (own, ids) {
        if (finding_id_equals(*own, id)) {
            return true;
        }
    }
    return false;
}

static size_t count_instructions(const Case *test) {
    Error error;
    Module *module = module_read(&test->spirv, &error);
    if (!module) {
        return 0;
    }
    size_t count = module_instruction_count(module);
    module_free(module);
    return count;
}

Repro repro_from_judgement(const Judgement *judgement, const Route *route) {
    const JudgedStep *step = &judgement->step;
    // An impossible layout does not depend on the program, and the probe shows it as well.
    bool by_probe = judgement->kind == JUDGED_IMPOSSIBLE_LAYOUT;
    const Case *test = by_probe ? &step->input : &judgement->test;
    Repro repro = {
        .test = case_copy(test),
        .route = route_copy(route),
        .instructions = count_instructions(test),
        .blame = judgement->blame,
        .message = text_copy(judgement->message),
        .input = case_copy(&step->input),
        .mode = step->expected ? step->expected->mode : MODE_CORE,
        .earlier = artefacts_copy(&step->earlier),
        .translation = translation_copy(&step->translation),
        .actual = buffers_copy(by_probe ? &judgement->impossible_layout.record
                                        : judgement_buffers(judgement)),
        .impossible_layout = by_probe,
        .unconfirmed = step->loss == LOSS_UNCONFIRMED,
        .log = text_copy(step->log),
        .runs = step->runs,
        .failures = step->failures,
        .system = text_copy(host_system()),
        .processor = text_copy(host_processor()),
    };
    if (judgement->kind == JUDGED_STOPPED) {
        repro.signal = judgement->stopped.signal;
        repro.frames = text_copy(judgement->stopped.frames);
        repro.fault = text_copy(judgement->stopped.fault);
    } else if (judgement->kind == JUDGED_COMPARED) {
        repro.lowered = judgement->compared.lowered;
    }
    return repro;
}

Repro repro_from_case(const Case *test, const char *blame, const char *message) {
    Repro repro = {
        .test = case_copy(test),
        .instructions = count_instructions(test),
        .message = text_copy(message),
        .runs = 1,
        .failures = 1,
        .system = text_copy(host_system()),
        .processor = text_copy(host_processor()),
    };
    snprintf(repro.blame.component.name, sizeof repro.blame.component.name, "%s", blame);
    return repro;
}

void repro_attach(Repro *repro, Backend *backend) {
    // A worker that crashes or hangs returns no attachments.
    bool answers = repro->actual.count > 0 || repro->fault;
    if (!repro->blame.executor || !answers || repro->attachments.count > 0 ||
        !route_executor(backend_route(backend))->attaches) {
        return;
    }
    Execution execution = {
        .test = &repro->input, .source = artefacts_source_text(&repro->earlier), .attach = true};
    StepResult result;
    if (backend_execute(backend, &execution, &result, &(Error){0})) {
        repro->attachments = artefacts_copy(&result.attachments);
        step_result_free(&result);
    }
}

void repro_free(Repro *repro) {
    case_free(&repro->test);
    route_free(&repro->route);
    free(repro->message);
    case_free(&repro->input);
    artefacts_free(&repro->earlier);
    artefacts_free(&repro->attachments);
    free(repro->fault);
    translation_free(&repro->translation);
    buffers_free(&repro->actual);
    free(repro->frames);
    free(repro->log);
    free(repro->system);
    free(repro->processor);
    free(repro->shape);
    *repro = (Repro){0};
}

// A part is something with a description and a blob of its own, which lies within the repro's.
static void add_part(json_t *repro, const char *name, json_t *description, Bytes *part,
                     Bytes *blob) {
    json_object_set_new(repro, name,
                        json_pack("{so sI sI}", "description", description, "offset",
                                  (json_int_t)blob->count, "size", (json_int_t)part->count));
    VEC_APPEND(blob, part->items, part->count);
    VEC_FREE(part);
}

static void add_case(json_t *repro, const char *name, const Case *test, Bytes *blob) {
    if (test->spirv.count > 0) {
        Bytes part = {0};
        add_part(repro, name, case_pack(test, &part), &part, blob);
    }
}

static json_t *pack_blame(const Blame *blame) {
    json_t *json = component_to_json(&blame->component);
    json_object_update_new(json, json_pack("{si sb so}", "step", (int)blame->step, "executor",
                                           blame->executor, "others",
                                           components_to_json(&blame->others)));
    return json;
}

json_t *repro_pack(const Repro *repro, Bytes *blob) {
    json_t *json =
        json_pack("{si ss ss sb si si si}", "instructions", (int)repro->instructions, "mode",
                  reconvergence_name(repro->mode), "lowered", LOWERED_NAMES[repro->lowered],
                  "impossible_layout", repro->impossible_layout, "signal", repro->signal, "runs",
                  (int)repro->runs, "failures", (int)repro->failures);
    json_object_set_new(json, "blame", pack_blame(&repro->blame));
    json_object_set_new(json, "unconfirmed", json_boolean(repro->unconfirmed));
    json_object_set_new(json, "message", json_text(repro->message));
    json_object_set_new(json, "fault", json_text(repro->fault));
    json_object_set_new(json, "frames", json_text(repro->frames));
    json_object_set_new(json, "log", json_text(repro->log));
    json_object_set_new(json, "system", json_text(repro->system));
    json_object_set_new(json, "processor", json_text(repro->processor));
    json_object_set_new(json, "shape", json_text(repro->shape));
    json_object_set_new(json, "pinned", json_boolean(repro->pinned));
    if (repro_has_route(repro)) {
        json_object_set_new(json, "route", route_to_json(&repro->route));
    }
    *blob = (Bytes){0};
    add_case(json, "case", &repro->test, blob);
    add_case(json, "input", &repro->input, blob);
    if (repro->actual.count > 0) {
        Case after = repro->input;
        after.buffers = repro->actual;
        add_case(json, "actual", &after, blob);
    }
    Bytes part = {0};
    add_part(json, "translation", stored_translation_pack(&repro->translation, &part), &part, blob);
    repro_artefacts_pack(repro, json, blob);
    return json;
}

// `view` points into `blob`.
static bool find_part(const json_t *part, const Bytes *blob, Bytes *view, Error *error) {
    uint64_t offset = json_count_at(part, "offset");
    uint64_t size = json_count_at(part, "size");
    if (!part || offset > blob->count || size > blob->count - offset) {
        return FAIL(error, ERROR_INPUT, "a part of a repro is missing");
    }
    *view = (Bytes){.items = blob->items + offset, .count = size};
    return true;
}

static bool unpack_case(const json_t *part, const Bytes *blob, Case *test, Error *error) {
    Bytes view;
    return find_part(part, blob, &view, error) &&
           case_unpack(json_object_get(part, "description"), &view, test, error);
}

static bool unpack_parts(const json_t *json, const Bytes *blob, Repro *repro, Error *error) {
    const json_t *input = json_object_get(json, "input");
    const json_t *actual = json_object_get(json, "actual");
    const json_t *translation = json_object_get(json, "translation");
    const json_t *route = json_object_get(json, "route");
    Case after = {0};
    Bytes view;
    bool ok = unpack_case(json_object_get(json, "case"), blob, &repro->test, error) &&
              (!input || unpack_case(input, blob, &repro->input, error)) &&
              (!actual || unpack_case(actual, blob, &after, error)) &&
              (!route || route_from_json(route, &repro->route, error)) &&
              find_part(translation, blob, &view, error) &&
              stored_translation_unpack(json_object_get(translation, "description"), &view,
                                        &repro->translation, error) &&
              repro_artefacts_unpack(json, blob, repro, error);
    repro->actual = buffers_copy(&after.buffers);
    case_free(&after);
    return ok;
}

static Blame unpack_blame(const json_t *json) {
    return (Blame){
        .component = component_from_json(json),
        .others = components_from_json(json_object_get(json, "others")),
        .step = json_count_at(json, "step"),
        .executor = json_is_true(json_object_get(json, "executor")),
    };
}

bool repro_unpack(const json_t *description, const Bytes *blob, Repro *repro, Error *error) {
    *repro = (Repro){
        .instructions = json_count_at(description, "instructions"),
        .blame = unpack_blame(json_object_get(description, "blame")),
        .message = text_copy(json_text_at(description, "message")),
        .fault = text_copy(json_text_at(description, "fault")),
        .impossible_layout = json_is_true(json_object_get(description, "impossible_layout")),
        .unconfirmed = json_is_true(json_object_get(description, "unconfirmed")),
        .signal = (int)json_count_at(description, "signal"),
        .frames = text_copy(json_text_at(description, "frames")),
        .log = text_copy(json_text_at(description, "log")),
        .runs = (uint32_t)json_count_at(description, "runs"),
        .failures = (uint32_t)json_count_at(description, "failures"),
        .system = text_copy(json_text_at(description, "system")),
        .processor = text_copy(json_text_at(description, "processor")),
        .shape = text_copy(json_text_at(description, "shape")),
        .pinned = json_is_true(json_object_get(description, "pinned")),
    };
    for (Reconvergence mode = 0; mode < MODE_COUNT; mode++) {
        repro->mode = strcmp(json_text_or_empty(description, "mode"), reconvergence_name(mode)) == 0
                          ? mode
                          : repro->mode;
    }
    for (LoweredCheck check = 0; check < COUNT_OF(LOWERED_NAMES); check++) {
        if (strcmp(json_text_or_empty(description, "lowered"), LOWERED_NAMES[check]) == 0) {
            repro->lowered = check;
        }
    }
    if (!unpack_parts(description, blob, repro, error)) {
        repro_free(repro);
        return false;
    }
    return true;
}

const Repro *finding_repro(const Finding *finding) {
    return finding->smallest.test.spirv.count > 0 ? &finding->smallest : &finding->original;
}

size_t finding_variant_count(const Finding *finding) {
    return 1 + finding->variants.count;
}

const Repro *finding_variant(const Finding *finding, size_t index) {
    return index == 0 ? finding_repro(finding) : &finding->variants.items[index - 1];
}

bool finding_is_signed(const Finding *finding) {
    return finding->reduced || finding->hints;
}

bool finding_is_closed(const Finding *finding) {
    return finding->fixed_by && !finding->regression;
}

bool finding_is_marked(const Finding *finding) {
    return finding->status != STATUS_OPEN || finding->note || finding->fixed_by;
}

void finding_free(Finding *finding) {
    free(finding->signature);
    free(finding->title);
    free(finding->cause);
    free(finding->origin);
    free(finding->test_command);
    json_decref(finding->hints);
    repro_free(&finding->original);
    repro_free(&finding->smallest);
    FOR_EACH (variant, &finding->variants) {
        repro_free(variant);
    }
    VEC_FREE(&finding->variants);
    VEC_FREE(&finding->coarse_ids);
    free(finding->stop);
    FOR_EACH (sighting, &finding->sightings) {
        free(sighting->route);
    }
    VEC_FREE(&finding->sightings);
    VEC_FREE(&finding->former_ids);
    free(finding->reference);
    free(finding->note);
    free(finding->against);
    free(finding->fixed_by);
    free(finding->known);
    *finding = (Finding){0};
}

void findings_free(Findings *findings) {
    FOR_EACH (finding, findings) {
        finding_free(finding);
    }
    VEC_FREE(findings);
}

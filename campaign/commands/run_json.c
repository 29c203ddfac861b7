// The JSON of `wavefuzz run`, which docs/shaders.md describes.
#include "base/json.h"
#include "campaign/commands/run_output.h"

// The bits of a word that have each certainty.
static void word_masks(const Simulation *oracle, size_t buffer, size_t word, uint32_t *masks) {
    if (!oracle || simulation_word(oracle, buffer, word).certainty == CERTAIN_EXACT) {
        masks[CERTAIN_EXACT] = UINT32_MAX;
        return;
    }
    for (uint32_t byte = 0; byte < 4; byte++) {
        masks[simulation_byte(oracle, buffer, word * 4 + byte).certainty] |= 0xffU << 8 * byte;
    }
}

static json_t *masks_to_json(const Simulation *oracle, size_t buffer) {
    json_t *arrays = json_object();
    for (Certainty certainty = CERTAIN_EXACT; certainty <= CERTAIN_POISON; certainty++) {
        json_t *array = json_array();
        for (size_t word = 0; word < buffer_words(&oracle->buffers.items[buffer]); word++) {
            uint32_t masks[CERTAIN_POISON + 1] = {0};
            word_masks(oracle, buffer, word, masks);
            json_array_append_new(array, json_integer(masks[certainty]));
        }
        json_object_set_new(arrays, certainty_name(certainty), array);
    }
    return arrays;
}

// Sets "buffers" and "masks". `oracle` may be NULL.
static void set_buffers(json_t *object, const Buffers *buffers, const Simulation *oracle) {
    oracle = oracle && oracle->outcome == SIM_FINISHED ? oracle : NULL;
    json_t *all_words = json_object();
    json_t *all_masks = json_object();
    for (size_t index = 0; index < buffers->count; index++) {
        const Buffer *buffer = &buffers->items[index];
        json_t *words = json_array();
        bool exact = true;
        for (size_t word = 0; word < buffer_words(buffer); word++) {
            uint32_t masks[CERTAIN_POISON + 1] = {0};
            word_masks(oracle, index, word, masks);
            exact &= masks[CERTAIN_EXACT] == UINT32_MAX;
            uint32_t defined = ~masks[CERTAIN_POISON];
            json_array_append_new(words, defined ? json_integer(buffer_word(buffer, word) & defined)
                                                 : json_null());
        }
        json_object_set_new(all_words, buffer_name(buffer).text, words);
        if (oracle && !exact) {
            json_object_set_new(all_masks, buffer_name(buffer).text, masks_to_json(oracle, index));
        }
    }
    json_object_set_new(object, "buffers", all_words);
    json_object_set_new(object, "masks", all_masks);
}

// Null where `words` is 0.
static json_t *mismatch_to_json(const Case *test, size_t words, Mismatch first) {
    if (words == 0) {
        return json_null();
    }
    return json_pack("{sI ss sI sI sI}", "words", (json_int_t)words, "buffer",
                     buffer_name(&test->buffers.items[first.buffer]).text, "word",
                     (json_int_t)first.word, "expected", (json_int_t)first.expected, "actual",
                     (json_int_t)first.actual);
}

static json_t *result_to_json(const Case *test, const RouteRun *run, const RouteAnswer *answer) {
    const Judgement *judgement = &run->judgement;
    Comparison comparison = judgement_comparison(judgement);
    const Component *blamed = &judgement->blame.component;
    bool fails = verdict_fails(answer->verdict);
    json_t *result = json_pack(
        "{so ss so si so so so so so so so}", "route", json_text(run->route), "verdict",
        verdict_name(answer->verdict), "message", json_text(judgement->message), "subgroup_size",
        (int)(judgement->reference ? layout_subgroup_size(&judgement->reference->layout) : 0),
        "blame", json_text(fails ? blamed->name : NULL), "blame_version",
        json_text(fails ? blamed->version : NULL), "wrong",
        mismatch_to_json(test, comparison.wrong_words, comparison.first), "open",
        mismatch_to_json(test, comparison.wrong_words ? 0 : comparison.open_words,
                         comparison.first),
        "missed", mismatch_to_json(test, answer->fulfilment.missed, answer->fulfilment.first),
        "peer", json_text(answer->peer ? answer->peer->route : NULL), "differs_from_peer",
        mismatch_to_json(test, answer->differing_words, answer->difference));
    json_object_set_new(result, "blame_others", components_to_json(&judgement->blame.others));
    json_object_set_new(result, "only_a_note", json_boolean(answer->aside));
    set_buffers(result, judgement_buffers(judgement), judgement->step.expected);
    return result;
}

static json_t *remark_to_json(const Case *test, const DiagnosisRemark *remark) {
    static const char *const effects[] = {"stop", "output", "unproved"};
    const Note *note = &remark->note;
    char *location = reflect_location(&test->spirv, note->position);
    json_t *json = json_pack(
        "{ss ss so so si si si si si sI}", "kind", note_kind_name(note->kind), "effect",
        effects[remark->kind], "location", json_text(location), "text", json_text(remark->text),
        "subgroup_size", (int)layout_subgroup_size(&remark->source->layout), "workgroup",
        (int)note->workgroup, "invocation", (int)note->invocation, "subgroup", (int)note->subgroup,
        "lane", (int)note->lane, "words", (json_int_t)remark->words);
    free(location);
    return json;
}

static json_t *swept_to_json(const Case *test, const Swept *swept) {
    return json_pack("{si si ss ss so so so}", "subgroup_size", (int)swept->size, "lanes",
                     (int)swept->lanes, "layout", arrangement_name(swept->arrangement), "outcome",
                     swept_outcome_name(swept->outcome), "detail", json_text(swept->detail),
                     "location", json_text(swept->location), "missed",
                     mismatch_to_json(test, swept->fulfilment.missed, swept->fulfilment.first));
}

static json_t *oracle_to_json(const Simulation *oracle) {
    static const char *const outcomes[] = {"finished", "undefined", "step-limit", "unsupported"};
    bool finished = oracle->outcome == SIM_FINISHED;
    json_t *json = json_pack(
        "{ss so si ss sb}", "outcome", outcomes[oracle->outcome], "message",
        json_text(oracle->message), "subgroup_size", (int)layout_subgroup_size(&oracle->layout),
        "mode", reconvergence_name(oracle->mode), "proved", finished && !oracle->unproved);
    set_buffers(json, finished ? &oracle->buffers : &(Buffers){0}, oracle);
    return json;
}

static json_t *diagnosed_to_json(const Diagnosed *diagnosed) {
    const Question *question = &diagnosed->question;
    const Diagnosis *diagnosis = &diagnosed->diagnosis;
    json_t *results = json_array();
    for (size_t i = 0; i < question->runs.count; i++) {
        json_array_append_new(results, result_to_json(question->test, &question->runs.items[i],
                                                      &diagnosis->answers[i]));
    }
    json_t *notes = json_array();
    FOR_EACH (remark, &diagnosis->remarks) {
        json_array_append_new(notes, remark_to_json(question->test, remark));
    }
    FOR_EACH (reliance, &diagnosed->reliances) {
        json_array_append_new(notes,
                              json_pack("{ss ss so so si}", "kind", reliance->kind, "effect",
                                        "direct3d", "location", json_text(reliance->location),
                                        "text", json_text(reliance->text), "subgroup_size",
                                        (int)reliance->subgroup_size));
    }
    json_t *sweep = json_array();
    FOR_EACH (swept, &diagnosis->sweep) {
        json_array_append_new(sweep, swept_to_json(question->test, swept));
    }
    char *sentence = text_format("%s: %s.", diagnosis->opening, diagnosis->reason);
    json_t *json = json_pack(
        "{so ss ss so so sb so so so so}", "shader", json_text(diagnosed->dispatch->path),
        "verdict", verdict_name(diagnosis->verdict), "culprit", culprit_name(diagnosis->culprit),
        "location", json_text(diagnosis->location), "conclusion", json_text(sentence), "checked",
        diagnosis->checked == CHECKED_WORDS, "notes", notes, "sweep", sweep, "oracle",
        oracle_to_json(diagnosis->oracle), "results", results);
    free(sentence);
    return json;
}

// The deciding dispatch, and with it all of them if there are several.
static json_t *sequence_to_json(const Sequence *sequence) {
    json_t *all = json_array();
    FOR_EACH (diagnosed, sequence) {
        json_array_append_new(all, diagnosed_to_json(diagnosed));
    }
    size_t deciding = (size_t)(sequence_deciding(sequence) - sequence->items);
    json_t *json = json_copy(json_array_get(all, deciding));
    json_object_set_new(json, "dispatch", json_integer((json_int_t)deciding));
    json_object_set(json, "dispatches", sequence->count > 1 ? all : json_null());
    json_decref(all);
    return json;
}

json_t *run_to_json(const Answer *answer) {
    const Diagnosis *deciding = &answer->deciding->diagnosis;
    json_t *json = sequence_to_json(&answer->given);
    json_object_update_new(
        json,
        json_pack("{ss ss so so sb sb so}", "verdict", verdict_name(deciding->verdict), "culprit",
                  culprit_name(answer->culprit), "location", json_text(deciding->location),
                  "conclusion", json_text(answer->sentence), "checked",
                  deciding->checked == CHECKED_WORDS, "zero_inputs", answer->zero_inputs, "random",
                  answer->random.count > 0 ? sequence_to_json(&answer->random) : json_null()));
    return json;
}

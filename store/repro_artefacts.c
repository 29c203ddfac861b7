#include "store/repro_artefacts.h"

#include "backends/executors/executor.h"
#include "base/json.h"

// A component as format 1's fields hold it. The sizes are part of the format.
typedef struct {
    char name[64];
    char version[128];
} StoredComponent;

// In format 1, all source text is this translator's.
static const Translator FIRST_WRITER = TRANSLATOR_SPIRV_CROSS;

// A span is [offset, size], or null.
static json_t *add_component(const Component *component, Bytes *blob) {
    StoredComponent stored = {0};
    snprintf(stored.name, sizeof stored.name, "%s", component->name);
    snprintf(stored.version, sizeof stored.version, "%s", component->version);
    json_t *span = json_pack("[II]", (json_int_t)blob->count, (json_int_t)sizeof stored);
    VEC_APPEND(blob, &stored, sizeof stored);
    return span;
}

// Of the data that is in the blob already. That of a text takes in the NUL.
static json_t *span_of(const Artefact *artefact, const Artefacts *all, const json_t *packed) {
    if (!artefact) {
        return json_null();
    }
    const json_t *entry = json_array_get(packed, (size_t)(artefact - all->items));
    size_t size = artefact->data.count + language_is_source(artefact->language);
    return json_pack("[II]", (json_int_t)json_count_at(entry, "offset"), (json_int_t)size);
}

json_t *stored_translation_pack(const Translation *translation, Bytes *blob) {
    json_t *json = translation_pack(translation, blob);
    const json_t *packed = json_object_get(json, "artefacts");
    const Artefacts *all = &translation->artefacts;
    const Artefact *source = artefacts_source(all);
    const Artefact *module = artefacts_named(all, TRANSLATION_OUTPUT);
    json_object_set_new(json, "hlsl", json_boolean(source && source->language == LANGUAGE_HLSL));
    json_object_set_new(json, "component", add_component(&translation->component, blob));
    json_object_set_new(json, "source", span_of(source, all, packed));
    json_object_set_new(json, "spirv", span_of(module, all, packed));
    json_object_set_new(json, "input",
                        span_of(artefacts_named(all, TRANSLATION_INPUT), all, packed));
    json_object_set_new(json, "compiler",
                        source && module ? add_component(&module->maker, blob) : json_null());
    return json;
}

// A view into the blob; empty where the span is absent or lies outside.
static Bytes find_span(const json_t *description, const char *key, const Bytes *blob) {
    const json_t *span = json_object_get(description, key);
    size_t start = (size_t)json_integer_value(json_array_get(span, 0));
    size_t size = (size_t)json_integer_value(json_array_get(span, 1));
    bool inside = size > 0 && start <= blob->count && size <= blob->count - start;
    return inside ? (Bytes){.items = blob->items + start, .count = size} : (Bytes){0};
}

static bool find_component(const json_t *description, const char *key, const Bytes *blob,
                           Component *component) {
    Bytes span = find_span(description, key, blob);
    StoredComponent stored;
    if (span.count != sizeof stored) {
        return false;
    }
    memcpy(&stored, span.items, sizeof stored);
    stored.name[sizeof stored.name - 1] = stored.version[sizeof stored.version - 1] = 0;
    *component = component_named(stored.name, stored.version);
    return true;
}

static void add_first_release_artefacts(const json_t *description, const Bytes *blob,
                                        Translation *translation) {
    Bytes input = find_span(description, "input", blob);
    if (input.count > 0) {
        Component maker = component_named("wavefuzz", "");
        maker.own = true;
        translation_add(translation, TRANSLATION_INPUT, LANGUAGE_SPIRV, &maker, input.items,
                        input.count);
    }
    Bytes source = find_span(description, "source", blob);
    if (source.count > 0) {
        bool hlsl = json_is_true(json_object_get(description, "hlsl"));
        Component writer = component_named(translator_name(FIRST_WRITER), "");
        bool blamed = strcmp(writer.name, translation->component.name) == 0;
        translation_add(translation, hlsl ? "output.hlsl" : "output.comp",
                        hlsl ? LANGUAGE_HLSL : LANGUAGE_GLSL,
                        blamed ? &translation->component : &writer, source.items, source.count - 1);
    }
    Bytes module = find_span(description, "spirv", blob);
    if (module.count > 0) {
        Component maker = translation->component;
        find_component(description, "compiler", blob, &maker);
        translation_add(translation, TRANSLATION_OUTPUT, LANGUAGE_SPIRV, &maker, module.items,
                        module.count);
    }
}

bool stored_translation_unpack(const json_t *description, const Bytes *blob,
                               Translation *translation, Error *error) {
    if (!translation_unpack(description, blob, translation, error)) {
        return false;
    }
    if (json_object_get(description, "artefacts")) {
        return true;
    }
    if (!find_component(description, "component", blob, &translation->component)) {
        translation_free(translation);
        return FAIL(error, ERROR_INPUT, "a repro's translation is damaged");
    }
    add_first_release_artefacts(description, blob, translation);
    return true;
}

void repro_artefacts_pack(const Repro *repro, json_t *description, Bytes *blob) {
    json_object_set_new(description, "input_source",
                        json_text(artefacts_source_text(&repro->earlier)));
    json_object_set_new(description, "earlier", artefacts_pack(&repro->earlier, blob));
    json_object_set_new(description, "attachments", artefacts_pack(&repro->attachments, blob));
}

static void add_first_release_source(const char *text, Repro *repro) {
    Language language = text_starts_with(text, "#version") ? LANGUAGE_GLSL : LANGUAGE_HLSL;
    if (repro->blame.executor && repro_has_route(repro) &&
        route_executor(&repro->route)->takes != LANGUAGE_SPIRV) {
        language = route_executor(&repro->route)->takes;
    }
    Component writer = component_named(translator_name(FIRST_WRITER), "");
    artefacts_add(&repro->earlier, language == LANGUAGE_HLSL ? "earlier.hlsl" : "earlier.comp",
                  language, &writer, text, strlen(text));
}

bool repro_artefacts_unpack(const json_t *description, const Bytes *blob, Repro *repro,
                            Error *error) {
    const json_t *earlier = json_object_get(description, "earlier");
    const char *source = json_text_at(description, "input_source");
    if (!earlier && source) {
        add_first_release_source(source, repro);
    }
    return artefacts_unpack(earlier, blob, &repro->earlier, error) &&
           artefacts_unpack(json_object_get(description, "attachments"), blob, &repro->attachments,
                            error);
}

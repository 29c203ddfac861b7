#include "backends/stages/translation.h"

#include "base/json.h"

static void find_module(Translation *translation) {
    const Artefact *module = artefacts_named(&translation->artefacts, TRANSLATION_OUTPUT);
    translation->spirv = module ? artefact_words(module) : (Words){0};
}

void translation_add(Translation *translation, const char *name, Language language,
                     const Component *maker, const void *data, size_t size) {
    artefacts_add(&translation->artefacts, name, language, maker, data, size);
    find_module(translation);
}

void translation_blame_from(Translation *translation, size_t artefact) {
    translation->others = (Components){0};
    bool has_first = false;
    for (size_t i = artefact; i < translation->artefacts.count; i++) {
        const Component *maker = &translation->artefacts.items[i].maker;
        if (i > artefact &&
            strcmp(maker->name, translation->artefacts.items[i - 1].maker.name) == 0) {
            continue; // one component made both
        }
        if (!maker->own && has_first) {
            components_add(&translation->others, maker);
        } else if (!maker->own) {
            translation->component = *maker;
            has_first = true;
        }
    }
}

Translation translation_copy(const Translation *translation) {
    Translation copy = *translation;
    copy.message = text_copy(translation->message);
    copy.argument = text_copy(translation->argument);
    copy.command = text_copy(translation->command);
    copy.artefacts = artefacts_copy(&translation->artefacts);
    find_module(&copy);
    return copy;
}

void translation_free(Translation *translation) {
    free(translation->message);
    free(translation->argument);
    free(translation->command);
    artefacts_free(&translation->artefacts);
    *translation = (Translation){0};
}

// Text travels in the blob, since a tool's words need not be UTF-8.
static json_t *pack_text(const char *text, Bytes *blob) {
    if (!text) {
        return json_null();
    }
    size_t size = strlen(text) + 1;
    json_t *span = json_pack("[II]", (json_int_t)blob->count, (json_int_t)size);
    VEC_APPEND(blob, text, size);
    return span;
}

static char *unpack_text(const json_t *span, const Bytes *blob) {
    size_t start = (size_t)json_integer_value(json_array_get(span, 0));
    size_t size = (size_t)json_integer_value(json_array_get(span, 1));
    if (size == 0 || start > blob->count || size > blob->count - start) {
        return NULL;
    }
    return memcpy(mem_zeroed(size + 1, 1), blob->items + start, size);
}

json_t *translation_pack(const Translation *translation, Bytes *blob) {
    json_t *json = json_pack("{ss so so}", "verdict", verdict_name(translation->verdict), "blamed",
                             component_to_json(&translation->component), "others",
                             components_to_json(&translation->others));
    json_object_set_new(json, "artefacts", artefacts_pack(&translation->artefacts, blob));
    json_object_set_new(json, "message", pack_text(translation->message, blob));
    json_object_set_new(json, "argument", pack_text(translation->argument, blob));
    json_object_set_new(json, "command", pack_text(translation->command, blob));
    return json;
}

bool translation_unpack(const json_t *description, const Bytes *blob, Translation *translation,
                        Error *error) {
    *translation = (Translation){
        .message = unpack_text(json_object_get(description, "message"), blob),
        .component = component_from_json(json_object_get(description, "blamed")),
        .others = components_from_json(json_object_get(description, "others")),
        .argument = unpack_text(json_object_get(description, "argument"), blob),
        .command = unpack_text(json_object_get(description, "command"), blob),
    };
    bool ok =
        (verdict_from_name(json_text_or_empty(description, "verdict"), &translation->verdict) ||
         FAIL(error, ERROR_MACHINE, "a stage's answer is damaged")) &&
        artefacts_unpack(json_object_get(description, "artefacts"), blob, &translation->artefacts,
                         error);
    find_module(translation);
    if (!ok) {
        translation_free(translation);
    }
    return ok;
}

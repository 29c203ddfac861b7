// Artefacts: what the steps of a route give to one another, and what a finding keeps of them.
#pragma once

#include "program/language.h"
#include "program/module.h"

#include <jansson.h>

// Something that can be blamed. Plain data.
typedef struct {
    char name[64]; // "spirv-cross", "glslang", "dxc", "spirv-opt", a tool's name, "radv", ...
    char version[128];
    char part[32]; // the part at fault by a detour, such as "DXIL optimiser"; or empty
    bool own;      // a part of wavefuzz that only serves to test another: its faults are ours
} Component;

Component component_named(const char *name, const char *version);
Component component_own(const char *name);
json_t *component_to_json(const Component *component);
Component component_from_json(const json_t *json);

// A few of them. Plain data.
typedef struct {
    Component items[3];
    size_t count;
} Components;

void components_add(Components *components, const Component *component);
json_t *components_to_json(const Components *components);
Components components_from_json(const json_t *json);
// "dxc 1.9 or vkd3d 2.1"
ALLOCATOR char *components_text(const Components *components);

typedef struct {
    char name[64]; // of its file in an export: letters, digits and ".-_"
    Language language;
    Component maker;
    Bytes data; // a NUL follows, uncounted
} Artefact;

// In the order in which they were made.
typedef VEC(Artefact) Artefacts;

static inline const char *artefact_text(const Artefact *artefact) {
    return (const char *)artefact->data.items;
}

// These two are views of SPIR-V: they own nothing.
static inline Words bytes_as_words(const Bytes *bytes) {
    return (Words){.items = (void *)bytes->items, .count = bytes->count / 4};
}

static inline Words artefact_words(const Artefact *artefact) {
    return bytes_as_words(&artefact->data);
}

// It copies the data.
void artefacts_add(Artefacts *artefacts, const char *name, Language language,
                   const Component *maker, const void *data, size_t size);
void artefacts_add_copies(Artefacts *artefacts, const Artefacts *from);
Artefacts artefacts_copy(const Artefacts *artefacts);
void artefacts_free(Artefacts *artefacts);

// These two give the last that fits, or NULL.
const Artefact *artefacts_named(const Artefacts *artefacts, const char *name);
const Artefact *artefacts_latest(const Artefacts *artefacts, Language language);
// The source text that comes last, or that the last module was compiled from. Else NULL.
const Artefact *artefacts_source(const Artefacts *artefacts);
// Its text, or NULL.
const char *artefacts_source_text(const Artefacts *artefacts);

// An array that describes them. Their data is added to `blob`.
json_t *artefacts_pack(const Artefacts *artefacts, Bytes *blob);
// Adds to `artefacts`, also where it fails. NULL describes none.
bool artefacts_unpack(const json_t *description, const Bytes *blob, Artefacts *artefacts,
                      Error *error);

// A repro's artefacts in its stored form. That keeps the fields in which format 1 holds a few of
// them, and a repro that has only those fields gets its artefacts from them.
#pragma once

#include "store/finding.h"

// The "translation" part.
json_t *stored_translation_pack(const Translation *translation, Bytes *blob);
bool stored_translation_unpack(const json_t *description, const Bytes *blob,
                               Translation *translation, Error *error);

// Repro.earlier and Repro.attachments, as fields of the repro's description.
void repro_artefacts_pack(const Repro *repro, json_t *description, Bytes *blob);
// The repro's route and blame are unpacked already.
bool repro_artefacts_unpack(const json_t *description, const Bytes *blob, Repro *repro,
                            Error *error);

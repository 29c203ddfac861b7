// What came of one stage on one case.
#pragma once

#include "backends/artefact.h"
#include "oracle/compare.h"

// Strings are NULL where they do not apply. All that was known before a failure is still set.
typedef struct {
    Verdict verdict; // agree: it gave a valid module. Else unsupported, rejected, crash or hang
    char *message;   // why, unless it agrees
    // The likeliest to be at fault if it failed, or if its module turns out wrong; and the rest
    // that could be.
    Component component;
    Components others;
    // What its steps gave. They start with "input.spv" where the first translator got the case's
    // module only after wavefuzz had prepared it, as a quirk may.
    Artefacts artefacts;
    // A view of "output.spv", which runs with the input's buffers, constants and dispatch: see
    // case_with_module. Empty where no step gave one.
    Words spirv;
    // The argument with which this stage does the same again, whatever the module: for opt:random,
    // the passes that it drew.
    char *argument;
    // For bug reports: the translators' own command lines, one a line. They read "input.spv", and
    // write the artefacts.
    char *command;
} Translation;

#define TRANSLATION_INPUT "input.spv"
#define TRANSLATION_OUTPUT "output.spv"

// It copies the data, and keeps Translation.spirv up to date.
void translation_add(Translation *translation, const char *name, Language language,
                     const Component *maker, const void *data, size_t size);
// Blames the makers of the artefacts from that index on, wavefuzz aside. The first of them counts
// as the likeliest, since no later one is known to have had a sound input.
void translation_blame_from(Translation *translation, size_t artefact);

Translation translation_copy(const Translation *translation);
void translation_free(Translation *translation);
// For passing between processes, and for storing. Its data is added to `blob`.
json_t *translation_pack(const Translation *translation, Bytes *blob);
// Only success leaves something to free.
bool translation_unpack(const json_t *description, const Bytes *blob, Translation *translation,
                        Error *error);

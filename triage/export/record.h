// finding.json and finding.bin: the part of an export that `triage` itself can read back.
#pragma once

#include "store/finding.h"
#include "triage/export/remarks.h"

#define RECORD_NAME "finding.json"

// The finding of an exported folder, with the module that repro.spv holds now.
bool record_read(const char *directory, Finding *finding, Error *error);
// The same, and it gives the folder's finding.json; NULL on failure.
json_t *record_read_whole(const char *directory, Finding *finding, Error *error);
// The folder's finding.json, unless it cannot be read or repro.spv has been replaced since.
json_t *record_of_unchanged(const char *directory);
// Adds the paths of the exports among a directory's folders, by name; or its own, if it is one.
bool record_list_folders(const char *directory, Arguments *folders, Error *error);
// None where the directory is no export.
Arguments record_affected_versions(const char *directory);
// 26.2.3 is within 26.2, but 2.10 is not within 2.1. Either may be NULL.
bool version_is_within(const char *version, const char *release);

// A case as loose files: STEM.spv, with its dispatch and inputs beside it in STEM.case.json and
// STEM.case.bin (the two parts of case_pack). `wavefuzz run` finds them by itself.
#pragma once

#include "program/case.h"

bool case_files_write(const char *stem, const Case *test, Error *error);
// The STEM.case.json beside a shader STEM.EXTENSION, or NULL if there is none.
char *case_files_find(const char *shader_path);
// Reads STEM.case.json and its STEM.case.bin. The case has no module.
bool case_files_read(const char *json_path, Case *test, Error *error);
// A JSON file as people save it. NULL on failure.
json_t *json_file_read(const char *path, Error *error);

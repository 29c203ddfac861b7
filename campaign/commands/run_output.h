// What `wavefuzz run` prints.
#pragma once

#include "judge/diagnosis/diagnose.h"

// For people, on stdout. Of `entry`, only the size and the mode are read.
void run_print(const char *path, const EntryPoint *entry, const Question *question,
               const Diagnosis *diagnosis);
json_t *run_to_json(const Question *question, const Diagnosis *diagnosis);

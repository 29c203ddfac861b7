// Cases in the shape of those in tests/cases: one workgroup; binding 0 is 32 zeroed words of
// output, and binding 1 is input with word k = k.
#pragma once

#include "program/case.h"

Case case_from_file(const char *path);
// `body` is that of main, in a workgroup of 32 with the subgroup extensions enabled. It has the
// arrays `result` and `source`, and `i`, the LocalInvocationIndex.
Case case_from_body(const char *body);
// A whole shader, with no buffers yet.
Case case_from_glsl(const char *text);
// Adds the buffer and the code that record the lane layout, as a generated case has.
void case_add_layout_record(Case *test);

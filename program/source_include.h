// #include for GLSL and HLSL. glslang 12's C interface takes no include callbacks.
#pragma once

#include "program/source.h"

// The text of `options->path` with its includes in place, and with #line directives that name
// every file. An include that is not found becomes an #error, which an #if may still skip.
char *source_splice_includes(Language language, const char *text, const SourceOptions *options,
                             Error *error);

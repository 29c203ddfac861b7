// Text within HTML or XML.
#pragma once

#include "base/base.h"

// As fprintf, but all that it prints is text, in an element or in a quoted attribute.
void markup_text(FILE *file, const char *format, ...) PRINTF_LIKE(2);
// <TAG>text</TAG>
void markup_element(FILE *file, const char *tag, const char *text);

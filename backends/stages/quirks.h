// Known defects of translators, each worked around so that it does not hide the code behind it.
#pragma once

#include "base/base.h"

typedef enum {
    QUIRK_SUNK_OP,
    QUIRK_ARB_INT64_NAME,
    QUIRK_ARB_DOUBLE,
    QUIRK_COUNT,
} Quirk;

typedef uint64_t QuirkSet;
#define QUIRK_BIT(quirk) ((QuirkSet)1 << (quirk))

typedef struct {
    const char *name;
    const char *component;
    const char *versions; // those in which the defect was seen
    const char *defect;
    const char *workaround;
} QuirkInfo;

const QuirkInfo *quirk_info(Quirk quirk);
bool quirk_from_name(const char *name, Quirk *quirk);

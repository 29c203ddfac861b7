#include "program/features.h"

const char *feature_name(Feature feature) {
    static const char *const NAMES[] = {
#define X(suffix, name) name,
        FEATURES(X)
#undef X
    };
    return NAMES[feature];
}

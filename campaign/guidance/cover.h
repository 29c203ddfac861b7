// A minimised set of tapes. Each coverage feature that has been reached is held by exactly one of
// them, and each holds a feature. A tape that has all that another holds takes that one's place.
#pragma once

#include "campaign/guidance/feedback.h"

// Its bytes are only in the store.
typedef struct {
    Words held; // features; none once it has been displaced
    uint64_t id;
} KeptTape;

// {0} is empty.
typedef struct {
    VEC(KeptTape) kept; // it only grows, so an index stays valid
    uint32_t *kept_for; // by feature: an index plus one, or 0
    size_t tapes;
    size_t situations;
    size_t edges;
    size_t code_features;
} Cover;

typedef VEC(uint64_t) TapeIds;

// Keeps the tape if it has a new feature, or can take the place of two others, and adds
// to `displaced` those that it does. Gives its entry, which lasts until the next call, or NULL.
const KeptTape *cover_offer(Cover *cover, uint64_t id, const Words *features, TapeIds *displaced);

static inline size_t cover_features(const Cover *cover) {
    return cover->situations + cover->edges + cover->code_features;
}

void cover_free(Cover *cover);

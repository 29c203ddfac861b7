// A minimised set of tapes. Each feature that has been reached is held by exactly one of them, and
// each holds a feature. A tape that has all that another holds takes that one's place.
#pragma once

#include "campaign/guidance/feedback.h"

typedef struct {
    Bytes tape;
    Words held; // features; none once it has been displaced, and then it has no tape either
    uint64_t id;
} Holder;

// {0} is empty.
typedef struct {
    VEC(Holder) holders; // it only grows, so an index is for good
    uint32_t *holder_of; // by feature: an index plus one, or 0
    size_t tapes;
    size_t situations;
    size_t edges;
} Cover;

typedef VEC(uint64_t) TapeIds;

// Keeps a copy of the tape if it has a new feature, or can take the place of two others, and adds
// to `displaced` those that it does. Gives its holder until the next call, or NULL.
const Holder *cover_offer(Cover *cover, uint64_t id, const Bytes *tape, const Words *features,
                          TapeIds *displaced);
void cover_free(Cover *cover);

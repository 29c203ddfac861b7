// Which repros a finding keeps beside its first: a few, as far apart in structure as can be.
#pragma once

#include "store/finding.h"

enum {
    MAX_VARIANTS = 6 // of one finding, with its first repro; pinned ones may exceed it
};

bool shape_has_word(const char *words, const char *word, size_t length);
// The share of two shapes' words that only one of them has: 0 if they are equal, and 1 if they have
// none in common or one is NULL.
double shape_distance(const char *a, const char *b);
bool repro_has_same_module(const Repro *a, const Repro *b);
// Whether they have the same shape too.
bool repro_is_same(const Repro *a, const Repro *b);

// It borrows the repros.
typedef VEC(const Repro *) ChosenRepros;

// Adds the repro to the variants that go with `first`, unless one as small has its shape. Past the
// cap, the one that is nearest to another goes. A pinned repro is always added, and never goes.
void variants_offer(ChosenRepros *variants, const Repro *first, const Repro *repro);

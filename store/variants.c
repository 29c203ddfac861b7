#include "store/variants.h"

bool shape_has_word(const char *words, const char *word, size_t length) {
    for (size_t own = 0; (own = strcspn(words, " ")) > 0; words += own + (words[own] == ' ')) {
        if (own == length && memcmp(words, word, length) == 0) {
            return true;
        }
    }
    return false;
}

// Counts the words of `a`, and those of them that `b` lacks.
static void count_words(const char *a, const char *b, size_t *all, size_t *lacking) {
    for (size_t length = 0; (length = strcspn(a, " ")) > 0; a += length + (a[length] == ' ')) {
        ++*all;
        *lacking += !shape_has_word(b, a, length);
    }
}

double shape_distance(const char *a, const char *b) {
    if (!a || !b) {
        return 1;
    }
    size_t all = 0;
    size_t lacking = 0;
    count_words(a, b, &all, &lacking);
    count_words(b, a, &all, &lacking);
    size_t distinct = lacking + (all - lacking) / 2;
    return lacking == 0 ? 0 : (double)lacking / (double)distinct;
}

bool repro_has_same_module(const Repro *a, const Repro *b) {
    const Words *first = &a->test.spirv;
    const Words *second = &b->test.spirv;
    return first->count == second->count &&
           memcmp(first->items, second->items, first->count * sizeof(uint32_t)) == 0;
}

bool repro_is_same(const Repro *a, const Repro *b) {
    return repro_has_same_module(a, b) &&
           (!a->shape || !b->shape || strcmp(a->shape, b->shape) == 0);
}

static double distance_to_nearest(const ChosenRepros *variants, const Repro *first,
                                  const Repro *repro) {
    double least = shape_distance(first->shape, repro->shape);
    FOR_EACH (other, variants) {
        if (*other != repro) {
            double distance = shape_distance((*other)->shape, repro->shape);
            least = MIN(least, distance);
        }
    }
    return least;
}

// Of two that are equally near, the larger goes.
static void drop_nearest(ChosenRepros *variants, const Repro *first) {
    const Repro **worst = NULL;
    double least = 0;
    FOR_EACH (variant, variants) {
        double distance = distance_to_nearest(variants, first, *variant);
        if (!(*variant)->pinned &&
            (!worst || distance < least ||
             (distance == least && (*variant)->instructions >= (*worst)->instructions))) {
            worst = variant;
            least = distance;
        }
    }
    if (worst) {
        size_t after = (size_t)(variants->items + --variants->count - worst);
        memmove((void *)worst, (const void *)(worst + 1), after * sizeof *worst);
    }
}

void variants_offer(ChosenRepros *variants, const Repro *first, const Repro *repro) {
    if (repro_is_same(first, repro) ||
        (!repro->pinned && shape_distance(first->shape, repro->shape) == 0)) {
        return;
    }
    FOR_EACH (variant, variants) {
        if (repro_is_same(*variant, repro)) {
            *variant = repro->pinned ? repro : *variant;
            return;
        }
        if (!repro->pinned && shape_distance((*variant)->shape, repro->shape) == 0) {
            bool replaces = !(*variant)->pinned && repro->instructions < (*variant)->instructions;
            *variant = replaces ? repro : *variant;
            return;
        }
    }
    VEC_PUSH(variants, repro);
    if (variants->count >= MAX_VARIANTS) {
        drop_nearest(variants, first);
    }
}

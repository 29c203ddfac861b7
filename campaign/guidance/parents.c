#include "campaign/guidance/parents.h"

#include <math.h>

enum {
    MOST_PARENTS = 12,
    COMMON_HITS = 64,
};

Words parents_count(Parents *parents, const Words *features) {
    if (!parents->hits) {
        parents->hits = mem_zeroed(COVERAGE_FEATURE_LIMIT, sizeof *parents->hits);
    }
    Words rare = {0};
    FOR_EACH (feature, features) {
        if (*feature < COVERAGE_FEATURE_LIMIT && parents->hits[*feature] < COMMON_HITS) {
            parents->hits[*feature]++;
            VEC_PUSH(&rare, *feature);
        }
    }
    return rare;
}

static double worth_of(const Parents *parents, const Words *rare, double cost) {
    double sum = 0;
    FOR_EACH (feature, rare) {
        double hits = parents->hits[*feature];
        sum += 1 / (hits * sqrt(hits));
    }
    return sum / cost;
}

static void parent_free(Parent *parent) {
    VEC_FREE(&parent->tape);
    VEC_FREE(&parent->rare);
}

bool parents_offer(Parents *parents, const Bytes *tape, const Words *rare, double cost) {
    Parent *least = NULL;
    FOR_EACH (parent, &parents->kept) {
        parent->worth = worth_of(parents, &parent->rare, parent->cost);
        least = !least || parent->worth < least->worth ? parent : least;
    }
    Parent offered = {.cost = cost, .worth = worth_of(parents, rare, cost)};
    bool full = least && parents->kept.count == MOST_PARENTS;
    if (rare->count == 0 || (full && offered.worth <= least->worth)) {
        return false;
    }
    offered.number = ++parents->ever_kept;
    VEC_APPEND(&offered.tape, tape->items, tape->count);
    VEC_APPEND(&offered.rare, rare->items, rare->count);
    if (full) {
        parent_free(least);
        *least = offered;
    } else {
        VEC_PUSH(&parents->kept, offered);
    }
    return true;
}

static int compare_worth(const void *a, const void *b) {
    const Parent *first = a;
    const Parent *second = b;
    return first->worth != second->worth ? (first->worth < second->worth ? -1 : 1)
                                         : (first->number < second->number ? -1 : 1);
}

void parents_sort(Parents *parents) {
    if (parents->kept.count > 0) {
        qsort(parents->kept.items, parents->kept.count, sizeof(Parent), compare_worth);
    }
}

void parents_free(Parents *parents) {
    FOR_EACH (parent, &parents->kept) {
        parent_free(parent);
    }
    VEC_FREE(&parents->kept);
    free(parents->hits);
}

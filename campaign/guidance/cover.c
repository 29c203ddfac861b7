#include "campaign/guidance/cover.h"

// Adds to `fresh` the features that no kept tape holds, and gives the kept tapes that hold none but
// `features`.
static Words find_redundant(const Cover *cover, const Words *features, Words *fresh) {
    Words redundant = {0};
    uint32_t *shared = mem_zeroed(cover->kept.count + 1, sizeof *shared);
    FOR_EACH (feature, features) {
        if (*feature >= COVERAGE_FEATURE_LIMIT) { // only in a damaged index
            continue;
        }
        uint32_t kept = cover->kept_for[*feature];
        if (kept == 0) {
            VEC_PUSH(fresh, *feature);
        } else if (++shared[kept] == cover->kept.items[kept - 1].held.count) {
            VEC_PUSH(&redundant, kept - 1);
        }
    }
    free(shared);
    return redundant;
}

const KeptTape *cover_offer(Cover *cover, uint64_t id, const Words *features, TapeIds *displaced) {
    if (!cover->kept_for) {
        cover->kept_for = mem_zeroed(COVERAGE_FEATURE_LIMIT, sizeof *cover->kept_for);
    }
    KeptTape kept = {.id = id};
    Words redundant = find_redundant(cover, features, &kept.held);
    if (kept.held.count == 0 && redundant.count < 2) {
        VEC_FREE(&redundant);
        return NULL;
    }
    FOR_EACH (feature, &kept.held) {
        ++*(*feature < FIRST_EDGE_FEATURE   ? &cover->situations
            : *feature < FIRST_CODE_FEATURE ? &cover->edges
                                            : &cover->code_features);
    }
    FOR_EACH (index, &redundant) {
        KeptTape *former = &cover->kept.items[*index];
        VEC_APPEND(&kept.held, former->held.items, former->held.count);
        VEC_PUSH(displaced, former->id);
        VEC_FREE(&former->held);
    }
    cover->tapes = cover->tapes + 1 - redundant.count;
    VEC_FREE(&redundant);
    VEC_PUSH(&cover->kept, kept);
    FOR_EACH (feature, &kept.held) {
        cover->kept_for[*feature] = (uint32_t)cover->kept.count;
    }
    return &cover->kept.items[cover->kept.count - 1];
}

void cover_free(Cover *cover) {
    FOR_EACH (kept, &cover->kept) {
        VEC_FREE(&kept->held);
    }
    VEC_FREE(&cover->kept);
    free(cover->kept_for);
}

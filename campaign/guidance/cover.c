#include "campaign/guidance/cover.h"

// Adds to `fresh` the features that have no holder, and gives the holders that have no others.
static Words find_redundant(const Cover *cover, const Words *features, Words *fresh) {
    Words redundant = {0};
    uint32_t *shared = mem_zeroed(cover->holders.count + 1, sizeof *shared);
    FOR_EACH (feature, features) {
        if (*feature >= FEATURE_LIMIT) { // only in a damaged index
            continue;
        }
        uint32_t holder = cover->holder_of[*feature];
        if (holder == 0) {
            VEC_PUSH(fresh, *feature);
        } else if (++shared[holder] == cover->holders.items[holder - 1].held.count) {
            VEC_PUSH(&redundant, holder - 1);
        }
    }
    free(shared);
    return redundant;
}

static void holder_free(Holder *holder) {
    VEC_FREE(&holder->tape);
    VEC_FREE(&holder->held);
}

const Holder *cover_offer(Cover *cover, uint64_t id, const Bytes *tape, const Words *features,
                          TapeIds *displaced) {
    if (!cover->holder_of) {
        cover->holder_of = mem_zeroed(FEATURE_LIMIT, sizeof *cover->holder_of);
    }
    Holder holder = {.id = id};
    Words redundant = find_redundant(cover, features, &holder.held);
    if (holder.held.count == 0 && redundant.count < 2) {
        VEC_FREE(&redundant);
        return NULL;
    }
    FOR_EACH (feature, &holder.held) {
        ++*(*feature < FIRST_EDGE_FEATURE ? &cover->situations : &cover->edges);
    }
    FOR_EACH (index, &redundant) {
        Holder *former = &cover->holders.items[*index];
        VEC_APPEND(&holder.held, former->held.items, former->held.count);
        VEC_PUSH(displaced, former->id);
        holder_free(former);
    }
    cover->tapes = cover->tapes + 1 - redundant.count;
    VEC_FREE(&redundant);
    VEC_APPEND(&holder.tape, tape->items, tape->count);
    VEC_PUSH(&cover->holders, holder);
    FOR_EACH (feature, &holder.held) {
        cover->holder_of[*feature] = (uint32_t)cover->holders.count;
    }
    return &cover->holders.items[cover->holders.count - 1];
}

void cover_free(Cover *cover) {
    FOR_EACH (holder, &cover->holders) {
        holder_free(holder);
    }
    VEC_FREE(&cover->holders);
    free(cover->holder_of);
}

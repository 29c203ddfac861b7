#include "oracle/machine/accesses.h"

enum {
    CROWD_LANES = 64
};

static bool same_mode(const Access *a, const Access *b) {
    return a->scope == b->scope && a->is_private == b->is_private;
}

static uint32_t lowest_who(const Crowd *crowd) {
    return crowd->access.who + (uint32_t)__builtin_ctzll(crowd->lanes);
}

static bool is_running(const Crowds *crowds, uint32_t who) {
    return who > crowds->batch.first && who <= crowds->batch.end;
}

static void unlink_crowd(Crowds *crowds, uint32_t *link) {
    uint32_t index = *link;
    *link = crowds->all.items[index].access.others;
    crowds->all.items[index].access.others = crowds->vacant;
    crowds->vacant = index;
}

static void link_crowd(Crowds *crowds, uint32_t *list, Crowd crowd) {
    uint32_t index = crowds->vacant;
    if (index) {
        crowds->vacant = crowds->all.items[index].access.others;
    } else {
        index = MAX((uint32_t)crowds->all.count, 1);
        VEC_RESERVE(&crowds->all, 2);
        crowds->all.count = index + 1;
    }
    crowd.access.others = *list;
    crowds->all.items[index] = crowd;
    *list = index;
}

// Where workgroups cannot synchronize, a finished batch's latest access conflicts with all that its
// others of the same or a wider scope do. So those are dropped.
static void forget_finished(Crowds *crowds, Access *accesses) {
    for (uint32_t *link = &accesses->others; *link;) {
        Access *other = &crowds->all.items[*link].access;
        if (other->scope >= accesses->scope) {
            unlink_crowd(crowds, link);
        } else {
            link = &other->others;
        }
    }
}

// Takes the lane out of the crowds of its earlier such accesses. Says whether it was added to one.
static bool join_crowd(Crowds *crowds, uint32_t *link, const Crowd *single) {
    while (*link && is_running(crowds, lowest_who(&crowds->all.items[*link]))) {
        Crowd *crowd = &crowds->all.items[*link];
        const Access *access = &crowd->access;
        if (access->who == single->access.who && same_mode(access, &single->access)) {
            if (access->clock == single->access.clock &&
                access->position == single->access.position) {
                crowd->lanes |= single->lanes;
                return true;
            }
            crowd->lanes &= ~single->lanes;
        }
        if (crowd->lanes) {
            link = &crowd->access.others;
        } else {
            unlink_crowd(crowds, link);
        }
    }
    return false;
}

// Moves the latest access among the others, which are listed by batch, the newest first.
static void retire_latest(Crowds *crowds, Access *accesses) {
    uint32_t bit = (accesses->who - 1) % CROWD_LANES;
    Crowd single = {(uint64_t)1 << bit, *accesses};
    single.access.who -= bit;
    bool running = is_running(crowds, accesses->who);
    if (!running && crowds->isolated) {
        forget_finished(crowds, accesses);
    }
    if (!running || !join_crowd(crowds, &accesses->others, &single)) {
        link_crowd(crowds, &accesses->others, single);
    }
}

void accesses_add(Crowds *crowds, Access *accesses, Access now) {
    if (accesses->who && (accesses->who != now.who || !same_mode(accesses, &now))) {
        retire_latest(crowds, accesses);
    }
    now.others = accesses->others;
    now.changed = now.changed || accesses->changed;
    *accesses = now;
}

void accesses_clear(Crowds *crowds, Access *accesses) {
    while (accesses->others) {
        unlink_crowd(crowds, &accesses->others);
    }
    *accesses = (Access){0};
}

static bool crowd_all(const Crowd *crowd, AccessTest *test, const void *context,
                      Access *exception) {
    Access one = crowd->access;
    uint32_t end = one.who - 1 + CROWD_LANES - (uint32_t)__builtin_clzll(crowd->lanes);
    if (test(context, &one, (LaneSpan){lowest_who(crowd) - 1, end, one.clock + 1})) {
        return true;
    }
    for (uint64_t left = crowd->lanes; left; left &= left - 1) {
        one.who = crowd->access.who + (uint32_t)__builtin_ctzll(left);
        if (!test(context, &one, access_span(&one))) {
            *exception = one;
            return false;
        }
    }
    return true;
}

bool accesses_all(const Crowds *crowds, const Access *accesses, AccessTest *test,
                  const void *context, Access *exception) {
    if (accesses->who && !test(context, accesses, access_span(accesses))) {
        *exception = *accesses;
        return false;
    }
    for (uint32_t index = accesses->others; index; index = crowds->all.items[index].access.others) {
        if (!crowd_all(&crowds->all.items[index], test, context, exception)) {
            return false;
        }
    }
    return true;
}

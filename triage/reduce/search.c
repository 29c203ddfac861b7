// The orders in which a pass's edits are tried.
#include "triage/reduce/reducer.h"

#include "triage/reduce/inspect.h"

// Positions, which a candidate shares with the best case.
static Words find_sites(Reducer *reducer, SiteFilter *filter) {
    Words sites = {0};
    Insts insts = inspect_all(reducer->module);
    FOR_EACH (inst, &insts) {
        if (filter(reducer, *inst)) {
            VEC_PUSH(&sites, (*inst)->position);
        }
    }
    VEC_FREE(&insts);
    return sites;
}

Inst *candidate_inst(const Candidate *candidate, uint32_t position) {
    Inst *found = NULL;
    Insts insts = inspect_all(candidate->module);
    FOR_EACH (inst, &insts) {
        if (!found && (*inst)->position == position) {
            found = *inst;
        }
    }
    VEC_FREE(&insts);
    return found;
}

static bool try_site(Reducer *reducer, uint32_t position, SiteEdit *edit, uint32_t alternatives) {
    for (uint32_t alternative = 0; alternative < alternatives && !reducer_stopped(reducer);
         alternative++) {
        Candidate candidate = candidate_open(reducer);
        if (!edit(&candidate, candidate_inst(&candidate, position), alternative)) {
            candidate_drop(&candidate);
        } else if (candidate_try(&candidate)) {
            return true;
        }
    }
    return false;
}

// While the case is large, tests are slow and other passes may do better, so it stops at eighths.
static bool try_halving(Reducer *reducer, const Words *sites, SiteEdit *edit,
                        uint32_t alternatives) {
    enum {
        FEW_SITES = 16
    };
    size_t finest = sites->count <= FEW_SITES ? 2 * FEW_SITES : 8;
    uint32_t tried = 0; // a bit for each of few sites
    for (size_t parts = 2; parts <= finest; parts *= 2) {
        for (size_t part = 1; part < parts; part += 2) {
            size_t index = part * sites->count / parts;
            uint32_t bit = sites->count <= FEW_SITES ? 1U << index : 0;
            if (!(tried & bit) && try_site(reducer, sites->items[index], edit, alternatives)) {
                return true;
            }
            tried |= bit;
        }
    }
    return false;
}

bool search_each(Reducer *reducer, SiteFilter *filter, SiteEdit *edit, uint32_t alternatives,
                 SiteOrder order) {
    bool changed = false;
    Words sites = find_sites(reducer, filter);
    for (size_t done = 0; done < sites.count && !reducer_stopped(reducer);) {
        size_t index = order == ORDER_BACKWARD ? sites.count - 1 - done : done;
        if (order == ORDER_HALVING ? try_halving(reducer, &sites, edit, alternatives)
                                   : try_site(reducer, sites.items[index], edit, alternatives)) {
            changed = true;
            VEC_FREE(&sites);
            sites = find_sites(reducer, filter);
        } else {
            done = order == ORDER_HALVING ? sites.count : done + 1;
        }
    }
    VEC_FREE(&sites);
    return changed;
}

static bool try_chunk(Reducer *reducer, const uint32_t *positions, size_t count, SiteEdit *edit) {
    Candidate candidate = candidate_open(reducer);
    Insts insts = inspect_all(candidate.module);
    size_t next = 0;
    bool edited = false;
    FOR_EACH (inst, &insts) {
        if (next < count && (*inst)->position == positions[next]) {
            next++;
            // An earlier edit of this chunk may have removed it.
            edited |= (*inst)->list && edit(&candidate, *inst, 0);
        }
    }
    VEC_FREE(&insts);
    if (!edited) {
        candidate_drop(&candidate);
        return false;
    }
    return candidate_try(&candidate);
}

bool search_chunks(Reducer *reducer, SiteFilter *filter, SiteEdit *edit) {
    bool changed = false;
    Words sites = find_sites(reducer, filter);
    for (size_t size = sites.count; size > 0; size = size == 1 ? 0 : (size + 1) / 2) {
        for (size_t first = 0; first < sites.count && !reducer_stopped(reducer);) {
            if (try_chunk(reducer, sites.items + first, MIN(size, sites.count - first), edit)) {
                changed = true;
                VEC_FREE(&sites);
                sites = find_sites(reducer, filter);
            } else {
                first += size;
            }
        }
        size = MIN(size, MAX(sites.count, 1));
    }
    VEC_FREE(&sites);
    return changed;
}

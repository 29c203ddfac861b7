// Without maximal reconvergence, lanes that run an op at different times may run it together, if
// no promised rejoin lies between. The one safe series of visits is a shrinking one: each by lanes
// that were all in the last one, surely together, as in a loop that lanes leave one by one.
#include "oracle/machine/tangles.h"

static size_t dispatch_subgroup(const Machine *machine, uint32_t subgroup) {
    return (size_t)machine->first_workgroup * machine->code->geometry.subgroups + subgroup;
}

static Visit *visit_of(const Machine *machine, const Op *op, uint32_t subgroup) {
    return &machine->tangles->visits[(size_t)op->site->ordinal * machine->subgroups + subgroup];
}

static void note_poison(Machine *machine, SiteFacts *facts) {
    machine->run_again |= !facts->saw_poison && facts->was_open;
    facts->saw_poison = true;
}

void contest(Machine *machine, const Op *op, uint32_t subgroup, bool poisoned) {
    SiteFacts *facts = &machine->tangles->sites[op->site->ordinal];
    if (poisoned) {
        note_poison(machine, facts);
    }
    facts->was_open = true;
    if (machine->mode == MODE_MAXIMAL) {
        return;
    }
    if (!facts->contested) {
        size_t subgroups = case_workgroups(machine->test) * machine->code->geometry.subgroups;
        facts->contested = POOL_NEW(&machine->tangles->pool, bool, subgroups);
    }
    facts->contested[dispatch_subgroup(machine, subgroup)] = true;
    const Visit *visit = visit_of(machine, op, subgroup);
    machine->met_others |= visit->granted && visit->epoch == machine->tangles->epochs[subgroup];
    machine->run_again |= machine->met_others;
}

// Records the visit, and says whether no other lane could join it.
static bool visit_alone(Machine *machine, const Op *op, const Tangle *tangle, bool together) {
    const Tangles *tangles = machine->tangles;
    Visit *visit = visit_of(machine, op, tangle->subgroup);
    Mask *visitors = tangles->visitors + (size_t)op->site->ordinal * machine->lanes;
    if (visit->epoch == tangles->epochs[tangle->subgroup]) {
        bool shrinks = true;
        FOR_EACH_LANE (lane, tangle) {
            shrinks &= visitors[lane] != 0;
        }
        if (!shrinks) {
            contest(machine, op, tangle->subgroup, false);
        }
    } else {
        *visit = (Visit){tangles->epochs[tangle->subgroup], false};
    }
    if (together) {
        memcpy(visitors + tangle->base, machine->active.mask + tangle->base, machine->size);
    } else {
        memset(visitors + tangle->base, 0, machine->size);
    }
    if (tangle->count == machine->populations[tangle->subgroup]) {
        return true;
    }
    const bool *contested = tangles->sites[op->site->ordinal].contested;
    bool alone = !contested || !contested[dispatch_subgroup(machine, tangle->subgroup)];
    visit->granted |= alone && together;
    return alone;
}

void visit_group_op(Machine *machine, const Op *op) {
    for (uint32_t subgroup = 0; subgroup < machine->subgroups; subgroup++) {
        Tangle tangle = active_in(machine, subgroup);
        if (tangle.count > 0) {
            visit_alone(machine, op, &tangle, tangle_together(machine, &tangle));
        }
    }
}

State tangle_state(Machine *machine, const Op *op, const Tangle *tangle) {
    if (machine->schedule) {
        return 0;
    }
    SiteFacts *facts = &machine->tangles->sites[op->site->ordinal];
    facts->ran = true;
    facts->position = op->inst->position;
    bool together = tangle_together(machine, tangle);
    bool alone = machine->mode == MODE_MAXIMAL || visit_alone(machine, op, tangle, together);
    if (together && alone) {
        return 0;
    }
    for (uint32_t i = 0; !facts->saw_poison && i < op->value_count; i++) {
        const State *states = states_of(machine, op->values[i]);
        FOR_EACH_LANE (lane, tangle) {
            if (states[lane] >= STATE_RISKY) {
                note_poison(machine, facts);
            }
        }
    }
    facts->was_open = true;
    return blame(machine, facts->saw_poison ? LEVEL_RISKY : LEVEL_OPEN, NOTE_OPEN_TANGLE,
                 op->inst->position, tangle->lanes[0]);
}

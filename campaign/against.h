// Old against new: the old side of each of a campaign's routes, and of each finding's.
#pragma once

#include "cli/against_flags.h"
#include "store/finding.h"

// Both sides of one route of the campaign. They are {0} where the route cannot be opened.
typedef struct {
    Route new_side;
    Route old_side;
    bool aligned;    // step for step, with the same kind of executor: they differ only in builds
    bool same_build; // they do not differ at all
} RoutePair;

typedef struct {
    char *text;             // as against_flags_text; NULL where the run compares nothing
    const char *route;      // of --against, or NULL
    RouteSettings settings; // of the old side
    VEC(RoutePair) pairs;   // by route of the campaign
    char *caution;          // what the comparison cannot show; or NULL
} Against;

// Opens both sides of each route, so that a mistake shows before a long run and not after it. Fails
// where the old side cannot be opened, or where a build would be compared with itself. Free it in
// either case.
bool against_open(const AgainstFlags *flags, const RouteFlags *new_side, const Routes *routes,
                  Against *against, Error *error);
void against_free(Against *against);

// The old build of the campaign's route at that index; NULL where there is none.
const Route *against_control(const Against *against, size_t route);
// The route on which a repro shows whether the old side shares its bug. A reduction may have
// shortened the repro's own, and this one is shortened alike.
bool against_route(const Against *against, const Repro *repro, Route *route, Error *error);

// A finding's details as labelled lines, for `triage show` and the HTML report.
#pragma once

#include "triage/fault_site.h"

typedef struct {
    const char *label;
    char *text;
    char *link; // where the text leads on a page: a web address, or # and an id; else NULL
} Detail;

typedef VEC(Detail) Details;

// Those that apply. `repro` is one of the finding's.
Details details_of(const Finding *finding, const Repro *repro);
// Those that explain the bug, and so come before its code: its place, its cures and its cause.
Details details_of_fault(const Finding *finding, const Repro *repro, const FaultSite *site);
void details_free(Details *details);

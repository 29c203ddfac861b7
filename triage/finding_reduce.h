// Writes a reduction's result into its finding.
#pragma once

#include "triage/route_reduce.h"

// Reduces the pinned trial, and updates the finding and `triaged` as finding_reduce does.
void finding_reduce_trial(Finding *finding, RouteTrial *trial, const TriageOptions *options,
                          Triaged *triaged);

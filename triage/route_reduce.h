// Reduces a failure on a route: its case, the route's stages, and a stage's list of passes.
#pragma once

#include "triage/process.h"
#include "triage/route_trial.h"

// A stage that draws its passes by the module would draw others for each candidate. This moves the
// trial to a route where they are fixed, or gone.
void route_pin(RouteTrial *trial, const TriageOptions *options);
// The trial has been pinned. The result is its best case; Reduction.best is left empty.
Reduction route_reduce(RouteTrial *trial, const TriageOptions *options, Error *error);

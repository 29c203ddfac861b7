// Chooses a campaign's tapes by what earlier ones reached. Each route has a corpus, since a tape
// gives another program for another target; each job has an engine for each route.
#pragma once

#include "campaign/campaign.h"
#include "campaign/guidance/feedback.h"
#include "campaign/recipe.h"

// Threads may share it, each with a `job` of its own.
typedef struct Guidance Guidance;

// On a route that the options do not guide, it at most counts what programs reach.

Guidance *guidance_new(Store *store, const CampaignOptions *options,
                       const volatile sig_atomic_t *interrupted);
// NULL is fine.
void guidance_free(Guidance *guidance);
// Reads the route's corpus. `instrumented` is as in Edges, once the backend is open.
bool guidance_open_route(Guidance *guidance, size_t route, const Backend *backend,
                         uint64_t instrumented, Error *error);

// Leaves the recipe as the seed has it, or gives it a tape: a stored one whose features are out of
// date, or libFuzzer's next.
bool guidance_choose(Guidance *guidance, size_t job, size_t route, Recipe *recipe, Error *error);
// Tells what the recipe's program reached, if it ran. One that `failed` becomes no parent, since
// its mutants would mostly meet the same bug.
void guidance_learn(Guidance *guidance, size_t job, size_t route, const Recipe *recipe,
                    const Feedback *feedback, bool failed);

// Brings the stored corpus up to date. One thread at a time may call it.
bool guidance_save(Guidance *guidance, Error *error);
Reached guidance_reached(Guidance *guidance, size_t route);

// What each thread is running, kept in a file so that it outlives a crash of the whole machine. A
// run that ends in order removes the file; the next run takes what it finds there for suspects.
#pragma once

#include "campaign/campaign.h"
#include "campaign/recipe.h"

// A task of a run that did not end in order.
typedef struct {
    char *task;
    char *file; // where its program was saved; or NULL
} Casualty;

typedef VEC(Casualty) Casualties;

void casualties_free(Casualties *casualties);

typedef struct {
    char *path;
    int descriptor;
} InFlight;

// Adds what the last run left to the store's suspects and to `casualties`, and starts afresh.
bool in_flight_open(InFlight *in_flight, Store *store, Casualties *casualties, Error *error);
// `task` is "" for none. `recipe` may be NULL. Threads use a slot each.
bool in_flight_note(const InFlight *in_flight, size_t slot, const char *task, const Recipe *recipe,
                    Error *error);
// Waits for the disk: worth it only before work that may take the whole machine down.
bool in_flight_sync(const InFlight *in_flight, Error *error);
// Removes the file. {0} is fine.
void in_flight_close(InFlight *in_flight);

// What each thread is running, kept in a file so that it outlives a crash of the whole machine. A
// run that ends cleanly removes the file. Tasks that the next run finds there are *suspects*: one
// of them may have caused the crash.
#pragma once

#include "campaign/campaign.h"
#include "campaign/recipe.h"

// A task of a run that did not end cleanly.
typedef struct {
    char *task;
    char *file; // where its program was saved; or NULL
} UnfinishedTask;

typedef VEC(UnfinishedTask) UnfinishedTasks;

void unfinished_tasks_free(UnfinishedTasks *unfinished);

typedef struct {
    char *path;
    int descriptor;
} InFlight;

// Adds what the last run left to the store's suspects and to `unfinished`, and starts afresh.
bool in_flight_open(InFlight *in_flight, Store *store, UnfinishedTasks *unfinished, Error *error);
// `task` is "" for none. `recipe` may be NULL. Threads use an entry each.
bool in_flight_note(const InFlight *in_flight, size_t entry, const char *task, const Recipe *recipe,
                    Error *error);
// Waits for the disk: worth it only before work that may take the whole machine down.
bool in_flight_sync(const InFlight *in_flight, Error *error);
// Removes the file. {0} is fine.
void in_flight_close(InFlight *in_flight);

// The buffers that the dispatches of a plan share. Each has a name: that of --bind, or else its
// binding, or the name of the pointer that leads to it.
#pragma once

#include "cli/dispatch_plan.h"

// A --buffer from before the first dispatch.
typedef struct {
    const char *text;
    bool used;
} CommonBuffer;

typedef struct {
    bool several; // there may be more than one dispatch
    VEC(CommonBuffer) common;
    Arguments names; // by Sharing.index
    size_t offered;  // how many of the current dispatch's --buffer flags are not its own
} SharedBuffers;

SharedBuffers shared_buffers_new(const Texts *common);
// Before a dispatch is loaded: puts the common buffers that it may take among its flags. `texts`
// gets the strings that this makes.
bool shared_buffers_offer(SharedBuffers *shared, DispatchFlags *flags, Arguments *texts,
                          Error *error);
// After it is loaded, as the last of `dispatches`: sets its sharing.
bool shared_buffers_add(SharedBuffers *shared, Dispatches *dispatches, DispatchFlags *flags,
                        Error *error);
// After all are loaded: gives a shared buffer one length in all of them.
bool shared_buffers_settle(const SharedBuffers *shared, DispatchPlan *plan, Error *error);
// The dispatch's buffer with that shared name, or NULL.
const Buffer *shared_buffers_find(const SharedBuffers *shared, const Dispatch *dispatch,
                                  const char *name);
void shared_buffers_free(SharedBuffers *shared);

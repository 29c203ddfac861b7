// A replay that passes shows a fix only if the blamed component has changed since it failed.
#pragma once

#include "base/arguments.h"
#include "triage/replay.h"

// Turns REPLAY_FIXED into REPLAY_PASSES, with the reason, where the route has a build that is known
// to have the bug, or is older than the repro's. `affected` are the versions that have it, beside
// the repro's own. docs/triage.md has the rules.
void unfixed_check(const Repro *repro, const Route *route, const Arguments *affected,
                   const BackendOptions *options, Replay *replay);

// That of the translator which the repro blames, as the backend has it; or NULL. It takes a run.
char *translator_version(const Repro *repro, Backend *backend);

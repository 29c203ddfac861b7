// What puts two failures in one finding: the verdict, the blamed component, what provokes the
// failure or where it crashes, and what cures it. Never values or versions.
#pragma once

#include "store/finding.h"
#include "triage/identity/trigger.h"

// These set the finding's signature, id, coarse ids, title and hints from its verdict and
// finding_repro.

// After a reduction. `route_cure` is as route_cure_find gives it.
void signature_sign(Finding *finding, const Examination *examination, const char *route_cure);
// Before one. `number` tells it from others that wait; with 0, a failure that has a key goes by
// that alone.
void signature_sign_unreduced(Finding *finding, uint64_t number);

// Gives a finding that has been split from another a signature and an id of its own.
void signature_split(Finding *finding, const char *reason, const char *build);

// Whether the failure says which bug it is without a reduction: a crash in a library, an impossible
// layout, or a lost device that is not confirmed.
bool signature_needs_no_repro(const Finding *finding);

// The last pass of a stage whose list has been reduced, or NULL. Those before it only produce its
// input.
const char *signature_faulty_pass(const Repro *repro);

static inline bool verdict_has_key(Verdict verdict) {
    return verdict == VERDICT_CRASH || verdict == VERDICT_REJECTED;
}

// What tells a crash or a refusal from others: the signal and the top stack frames, or else the
// message without its numbers.
ALLOCATOR char *signature_key(int signal, const char *frames, const char *message);
// The same, where an emulated chip's fault stands in for the message.
ALLOCATOR char *signature_key_of(const Repro *repro);

// What makes two failures one bug: the verdict, the blamed component, and the faulty op with what
// encloses it, or a crash's key. Never values or versions.
#pragma once

#include "corpus/finding.h"
#include "triage/reduce/suspect.h"

typedef struct {
    char *text;  // finding_id hashes it
    char *title; // one line
    // False for a wrong result or a hang that has not been reduced: nothing yet says which bug it
    // is, so its text holds a hash of the case instead.
    bool final;
} Signature;

// `suspect` is that of a reduction that ran to its end, or NULL.
Signature signature_of(Verdict verdict, const Repro *repro, const Suspect *suspect);
void signature_free(Signature *signature);

// What tells a crash or a refusal from others: the signal and the top stack frames, or else the
// message without its numbers.
ALLOCATOR char *signature_key(int signal, const char *frames, const char *message);
